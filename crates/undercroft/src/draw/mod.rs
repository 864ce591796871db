//! Turns a dungeon, a [`Style`] and a [`Viewport`] into styled paths, once for every output: the
//! canvas paints them, SVG wraps them and PNG rasterises them.
//!
//! ```
//! use undercroft::draw::{Drawing, Style, Viewport};
//!
//! let dungeon = undercroft::Recipe::parse("room count=6\nconnect")?.generate("42")?;
//! let viewport = Viewport::fit(&dungeon, 800, 700);
//! let picture = Drawing::new(&dungeon).render_frame(Style::default(), viewport);
//! assert!(picture.layers.iter().all(|layer| layer.path.starts_with('M')));
//! # Ok::<(), undercroft::Error>(())
//! ```

mod canvas;
mod cells;
mod contour;
mod dead_ends;
mod decoration_rng;
mod doorway;
mod fog;
mod font;
mod glyphs;
mod graph_overlay;
mod hatch;
mod highlight;
mod icons;
mod ink;
mod legend;
mod markers;
mod outline;
mod overlay;
mod palette;
mod path_builder;
mod picture;
mod plane;
mod printout;
mod raster;
mod redact;
mod scene;
mod style;
mod symbol;
mod theme;
mod tiles;
mod viewport;
mod wall_style;
mod walls;
mod window;

use std::borrow::{Borrow, Cow};
use std::sync::OnceLock;

pub use fog::{DoorState, FogOfWar, Visibility};
pub use highlight::render_highlight;
pub use legend::LegendEntry;
pub use palette::get_tile_color;
#[cfg(feature = "export")]
pub(crate) use path_builder::parse_path_commands;
pub use picture::{Backdrop, Bitmap, Color, Layer, Picture, UNIT};
pub use plane::{Point, get_cell_at, get_cell_center, get_cell_corners, get_map_extent};
pub use printout::Printout;
pub(crate) use redact::redact_dungeon;
pub use style::{Audience, Overlay, Style, Theme};
pub use viewport::Viewport;
pub use walls::{Walls, build_walls};

use crate::Dungeon;
use canvas::Canvas;
use overlay::OverlayData;
use palette::Palette;
use raster::CellRasterizer;
use scene::Scene;
use wall_style::{WallStyle, WallStyleResolver};
use window::TileWindow;

/// Cells up to this distance outside the viewport can overlap it, or affect an outline that does.
const CULLING_MARGIN: i32 = 5;

/// A dungeon and its rendering caches. Keep it for as long as the map is displayed.
pub struct Drawing<D> {
    dungeon: D,
    /// Indexed by `Audience as usize`.
    redactions: [OnceLock<Option<Box<Dungeon>>>; Audience::ALL.len()],
    caches: [RenderCache; Audience::ALL.len()],
}

/// Results whose cost is proportional to the map, cached so that a frame's cost depends only on its viewport.
#[derive(Default)]
struct RenderCache {
    is_all_cave: OnceLock<bool>,
    overlays: [OnceLock<OverlayData>; Overlay::ALL.len()],
}

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Pixels,
    Plain,
    Decorated,
}

/// The minimum pixels per cell for `Detail::Plain` and `Detail::Decorated`.
pub(crate) const MIN_PLAIN_SCALE: u32 = 5;
pub(crate) const MIN_DECORATED_SCALE: u32 = 8;

impl Detail {
    /// The highest detail that is legible at `scale` and paints `cell_count` cells within one frame.
    fn for_view(theme: Theme, scale: f64, cell_count: f64) -> Self {
        let max_cell_count = if theme == Theme::Glyphs { 12_000.0 } else { 17_000.0 };
        if scale < MIN_PLAIN_SCALE.into() || cell_count > max_cell_count {
            Self::Pixels
        } else if scale < MIN_DECORATED_SCALE.into() || cell_count > 8_000.0 {
            Self::Plain
        } else {
            Self::Decorated
        }
    }
}

impl<D: Borrow<Dungeon>> Drawing<D> {
    /// Takes a dungeon, or a reference or pointer to one. Caches are filled lazily.
    pub fn new(dungeon: D) -> Self {
        Self { dungeon, redactions: Default::default(), caches: Default::default() }
    }

    /// The dungeon that is drawn.
    pub fn dungeon(&self) -> &Dungeon {
        self.dungeon.borrow()
    }

    /// Renders a frame for a screen. Detail decreases with the number of cells in `viewport`.
    pub fn render_frame(&self, style: Style, viewport: Viewport) -> Picture {
        self.create_renderer(style).render_frame(viewport)
    }

    /// As [`Self::render_frame`], for a program whose download size matters: it links no redaction, overlays or
    /// symbols that basic recipes never need, and returns `None` if `style` or the map needs any.
    pub fn render_basic_frame(&self, style: Style, viewport: Viewport) -> Option<Picture> {
        let cache = &self.caches[Audience::Master as usize];
        let is_basic =
            style.audience == Audience::Master && style.overlay.is_none() && scene::is_basic_dungeon(self.dungeon());
        is_basic.then(|| Renderer::<false> { dungeon: self.dungeon(), cache, style }.render_frame(viewport))
    }

    /// Renders for a file: detail depends on `viewport.scale` only, not on the cell count.
    pub fn render_for_export(&self, style: Style, viewport: Viewport) -> Picture {
        let renderer = self.create_renderer(style);
        let canvas = Canvas { is_realtime: false, ..renderer.create_canvas(viewport) };
        renderer.draw_map(canvas, Detail::for_view(style.theme, viewport.scale, 0.0)).picture
    }

    /// The whole map for white paper, with its doors, things and numbers at any map size.
    pub fn render_printout(&self, style: Style) -> Printout {
        self.create_renderer(Style { dark: false, ..style }).render_printout()
    }

    /// Renders a frame of a walk, showing only what `fog_of_war` reveals. `style.audience` and `style.overlay` are
    /// ignored.
    pub fn render_walk_frame(&self, style: Style, viewport: Viewport, fog_of_war: &dyn FogOfWar) -> Picture {
        self.create_renderer(Style { audience: Audience::Master, overlay: None, ..style })
            .render_walk_frame(viewport, fog_of_war)
    }

    /// Renders the whole map as a bitmap of exactly `width` x `height` pixels.
    pub fn render_thumbnail(&self, style: Style, width: u32, height: u32) -> Bitmap {
        self.create_renderer(style).create_rasterizer().render_thumbnail(width, height, style.theme == Theme::Ink)
    }

    /// The legend of this map in `style`, with samples of `size` x `size` pixels.
    pub fn build_legend(&self, style: Style, size: u32) -> Vec<LegendEntry> {
        self.create_renderer(style).build_legend(size)
    }

    /// The renderer gets only the redacted dungeon, so it cannot draw a secret.
    fn create_renderer(&self, style: Style) -> Renderer<'_> {
        let index = style.audience as usize;
        let redacted = self.redactions[index].get_or_init(|| match redact_dungeon(self.dungeon(), style.audience) {
            Cow::Owned(dungeon) => Some(Box::new(dungeon)),
            Cow::Borrowed(_) => None,
        });
        Renderer { dungeon: redacted.as_deref().unwrap_or(self.dungeon()), cache: &self.caches[index], style }
    }
}

/// Draws one dungeon in one style. Without `IS_FULL`, it links only what `render_basic_frame` needs.
struct Renderer<'a, const IS_FULL: bool = true> {
    dungeon: &'a Dungeon,
    cache: &'a RenderCache,
    style: Style,
}

impl<'a, const IS_FULL: bool> Renderer<'a, IS_FULL> {
    fn render_frame(&self, viewport: Viewport) -> Picture {
        let detail = Detail::for_view(self.style.theme, viewport.scale, viewport.estimate_cell_count(self.dungeon));
        let mut canvas = self.draw_map(self.create_canvas(viewport), detail);
        if detail == Detail::Pixels {
            self.create_rasterizer().draw_stair_markers(&mut canvas);
        }
        canvas.picture
    }

    fn draw_map(&self, mut canvas: Canvas, detail: Detail) -> Canvas {
        let viewport = canvas.viewport;
        let scene = (detail != Detail::Pixels).then(|| self.build_scene(&viewport));
        match &scene {
            Some(scene) => self.draw_terrain(&mut canvas, scene, detail),
            None => canvas.picture.bitmap = self.create_rasterizer().render_backdrop(&viewport),
        }
        if let Some(overlay_data) = self.get_overlay_data() {
            if let Some(scene) = &scene {
                overlay_data.draw_tints(&mut canvas, &scene.window, self.dungeon.floor.bounds());
            }
            overlay_data.draw_polylines(&mut canvas);
        }
        if let Some(scene) = &scene {
            let draw_features = if IS_FULL { theme::draw_features } else { theme::draw_basic_features };
            draw_features(&mut canvas, scene, self.style);
        }
        if let Some(overlay_data) = self.get_overlay_data() {
            overlay_data.draw_badges(&mut canvas);
        }
        canvas
    }

    fn render_walk_frame(&self, viewport: Viewport, fog_of_war: &dyn FogOfWar) -> Picture {
        let mut canvas = self.create_canvas(viewport);
        let scene = fog::build_known_scene(self.dungeon, &self.copy_window(&viewport), fog_of_war);
        let detail = Detail::for_view(self.style.theme, viewport.scale, viewport.estimate_cell_count(self.dungeon));
        self.draw_terrain(&mut canvas, &scene, detail);
        theme::draw_features(&mut canvas, &scene, self.style);
        let fog_color = canvas.picture.background;
        fog::draw_fog(&mut canvas, &scene.window, fog_of_war, fog_color, self.style.theme == Theme::Ink);
        canvas.picture
    }

    fn draw_terrain(&self, canvas: &mut Canvas, scene: &Scene, detail: Detail) {
        let all_cave = *self.cache.is_all_cave.get_or_init(|| wall_style::is_all_cave(self.dungeon));
        let resolver = WallStyleResolver { dungeon: self.dungeon, is_all_cave: all_cave };
        // Tinted cells would not fill a rounded room.
        let is_exact = self.get_overlay_data().is_some_and(OverlayData::has_cell_tints);
        let get_wall_style =
            |edge| if is_exact { WallStyle::Exact } else { resolver.resolve_style(&scene.window, edge) };
        theme::draw_terrain(canvas, scene, self.style, &get_wall_style, detail == Detail::Decorated);
    }

    fn create_canvas(&self, viewport: Viewport) -> Canvas {
        Canvas::new(viewport, Palette::for_style(self.style).background())
    }

    fn copy_window(&self, viewport: &Viewport) -> TileWindow {
        let dungeon = self.dungeon;
        let mut window = TileWindow::from_area(
            dungeon.grid(),
            dungeon.tiles(),
            dungeon.floor.bounds(),
            viewport.get_visible_cells(dungeon, CULLING_MARGIN),
        );
        if IS_FULL {
            window.open_windows(dungeon);
            window.straightens_columns = wall_style::has_straight_columns(dungeon, self.style.theme)
                && !self.get_overlay_data().is_some_and(OverlayData::has_cell_tints);
        }
        window
    }

    fn build_scene(&self, viewport: &Viewport) -> Scene {
        let mut scene = Scene::from_dungeon::<IS_FULL>(self.dungeon, self.copy_window(viewport));
        if self.style.audience == Audience::Master {
            scene.add_room_numbers(self.dungeon, |room| {
                if IS_FULL { self.dungeon.get_room_number(room) } else { room.id + 1 }
            });
        }
        scene
    }

    fn build_legend(&self, size: u32) -> Vec<LegendEntry> {
        legend::build_legend(self.dungeon, self.get_overlay_data(), self.style, size)
    }

    fn create_rasterizer(&self) -> CellRasterizer<'a> {
        CellRasterizer::new(self.dungeon, Palette::for_style(self.style), self.get_overlay_data())
    }

    fn get_overlay_data(&self) -> Option<&'a OverlayData> {
        if !IS_FULL {
            return None;
        }
        let overlay = self.style.get_visible_overlay()?;
        Some(self.cache.overlays[overlay as usize].get_or_init(|| OverlayData::new(self.dungeon, overlay)))
    }
}
