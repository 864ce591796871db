//! The pixel size of an export, and its limits.

use serde::Serialize;

use super::tiled::Lattice;
use super::{ExportError, Format, Options, Setting};
use crate::draw::{self, Viewport};
use crate::{Dungeon, Grid, Tile};

const MAX_CELL: u32 = 1024;
const MAX_MARGIN: u32 = 256;

/// 32,768 square. Decoded, that is 4 GiB, which few programs open.
const MAX_PNG_PIXELS: u64 = 1 << 30;
/// libpng, and so most programs, refuse a longer side.
const MAX_PNG_SIDE: u32 = 1_000_000;
/// Tabletops redraw the picture on a browser's canvas.
const MAX_UVTT_SIDE: u32 = 16_384;
/// The smallest grid that Foundry accepts.
pub(super) const MIN_UVTT_CELL: u32 = 20;
/// Encounter+ shrinks a picture with a longer side, and its grid then drifts.
const DEFAULT_UVTT_SIDE: u32 = 8192;
/// Owlbear Rodeo shrinks a picture with more pixels, and its walls then drift.
const OWLBEAR_MAX_PIXELS: u64 = 70_254_592;
/// The longest side of WebP, to which the web importers convert.
const WEBP_MAX_SIDE: u32 = 16_383;

/// SVG size grows with the number of drawn cells and with their detail, which depends on `cell`. Each entry is a
/// cell count and the maximum `cell` above it: that of a bitmap, then that of plain lines.
const SVG_LIMITS: [(usize, u32); 2] = [(1 << 21, draw::MIN_PLAIN_SCALE - 1), (1 << 20, SVG_PLAIN_CELL)];
const SVG_PLAIN_CELL: u32 = draw::MIN_DECORATED_SCALE - 1;
/// Hatching more cells than this makes paths longer than the 10 MB that libxml2 reads.
const MAX_DECORATED_SVG_CELLS: usize = 1 << 15;

/// The maximum number of wall cells or objects in a file: the cell count of a 1024x1024 map.
const MAX_FEATURES: usize = 1 << 20;

/// The maximum pixel count without an explicit `cell`, so that the picture is quick to render and open.
const MAX_DEFAULT_PIXELS: u64 = 100_000_000;

/// The size of a picture, or of a Tiled map when drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ExportSize"))]
pub struct Size {
    /// Pixels per cell; on a hex grid, the distance between a hex's flat sides.
    pub cell: u32,
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
}

impl Size {
    fn pixel_count(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    fn longer_side(self) -> u32 {
        self.width.max(self.height)
    }
}

/// The size or the error that [`export`](super::export) would give, computed without rendering. `None` for `ascii`
/// and `json`, which have no pixels.
pub fn get_export_size(dungeon: &Dungeon, format: Format, options: &Options) -> Result<Option<Size>, ExportError> {
    let dungeon = &draw::redact_dungeon(dungeon, options.resolve_audience(format)?);
    let has_pixels = format.settings().contains(&Setting::Cell);
    has_pixels.then(|| resolve_size(dungeon, format, options)).transpose()
}

/// `dungeon` must be redacted, or the size would depend on secrets.
pub(super) fn resolve_size(dungeon: &Dungeon, format: Format, options: &Options) -> Result<Size, ExportError> {
    if options.margin > MAX_MARGIN {
        return Err(ExportError::MarginTooLarge(MAX_MARGIN));
    }
    check_feature_count(dungeon, format)?;
    let get_size = |cell| measure_size(dungeon, format, cell, options.margin);
    let find_max_cell = |upper_bound, fits: &dyn Fn(Size) -> bool| {
        (1..=upper_bound).rev().find(|&cell| fits(get_size(cell))).unwrap_or(1)
    };
    let drawn_cell_count = if format == Format::Svg { count_tiles(dungeon, |tile| tile != Tile::Rock) } else { 0 };
    let is_tiled = matches!(format, Format::Tmj | Format::Tmx);
    let largest = match format {
        Format::Png => {
            find_max_cell(MAX_CELL, &|size| size.pixel_count() <= MAX_PNG_PIXELS && size.longer_side() <= MAX_PNG_SIDE)
        }
        Format::Uvtt => find_max_cell(MAX_CELL, &|size| size.longer_side() <= MAX_UVTT_SIDE),
        Format::Svg => {
            SVG_LIMITS.iter().find(|(cells, _)| drawn_cell_count > *cells).map_or(MAX_CELL, |&(_, cell)| cell)
        }
        _ => MAX_CELL,
    };
    let min_cell = if is_tiled { Lattice::MIN_WIDTH } else { 1 };

    let cell = match (options.cell, format) {
        (Some(cell), _) => cell,
        // 70 and 100 are the grids that Roll20 and Foundry start with.
        (None, Format::Png) => find_max_cell(largest.min(70), &|size| size.pixel_count() <= MAX_DEFAULT_PIXELS),
        (None, Format::Uvtt) => {
            let max_cell = find_max_cell(100, &|size| {
                size.pixel_count() <= OWLBEAR_MAX_PIXELS && size.longer_side() <= WEBP_MAX_SIDE
            });
            if max_cell < MIN_UVTT_CELL {
                return Err(ExportError::NoTabletopSize { max_cell });
            }
            find_max_cell(max_cell, &|size| size.longer_side() <= DEFAULT_UVTT_SIDE).max(MIN_UVTT_CELL)
        }
        (None, Format::Svg) if drawn_cell_count > MAX_DECORATED_SVG_CELLS => largest.min(SVG_PLAIN_CELL),
        (None, _) => 32,
    };
    if cell > largest {
        Err(ExportError::TooLarge { format, cell, largest })
    } else if cell < min_cell {
        Err(ExportError::TooSmall(min_cell))
    } else if is_tiled && dungeon.grid() == Grid::Hex && cell % 2 == 1 {
        Err(ExportError::OddHexSize(cell))
    } else {
        Ok(get_size(cell))
    }
}

fn measure_size(dungeon: &Dungeon, format: Format, cell: u32, margin: u32) -> Size {
    let [width, height] = match format {
        Format::Tmj | Format::Tmx => Lattice::new(dungeon.grid(), cell).get_map_extent(dungeon),
        // Universal VTT counts whole squares, even for hexes, and Roll20 fits its walls to a separate PNG.
        Format::Uvtt | Format::Png => {
            let extent = draw::get_map_extent(dungeon);
            let margin = if format == Format::Png { margin } else { 0 };
            [extent.x, extent.y].map(|side| (side.ceil() as u32 + 2 * margin) * cell)
        }
        _ => {
            let viewport = Viewport::for_whole_map(dungeon, cell, margin);
            [viewport.width, viewport.height]
        }
    };
    Size { cell, width, height }
}

/// The number of walls or objects does not depend on `cell`, so it limits the map's size.
fn check_feature_count(dungeon: &Dungeon, format: Format) -> Result<(), ExportError> {
    let (features, feature_count) = match format {
        Format::Uvtt => ("wall cells", count_tiles(dungeon, |tile| tile == Tile::Wall)),
        Format::Tmj | Format::Tmx => (
            "objects",
            dungeon.rooms().len() + dungeon.doors().len() + dungeon.windows().len() + dungeon.things().len(),
        ),
        _ => return Ok(()),
    };
    if feature_count > MAX_FEATURES {
        return Err(ExportError::TooMany { features, limit: MAX_FEATURES });
    }
    Ok(())
}

fn count_tiles(dungeon: &Dungeon, predicate: impl Fn(Tile) -> bool) -> usize {
    dungeon.tiles().iter().filter(|&&tile| predicate(tile)).count()
}
