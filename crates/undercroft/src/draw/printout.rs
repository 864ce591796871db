//! A map and its legend as one printed page.

use super::legend::LegendEntry;
use super::picture::{Color, Picture, rgb};
use super::plane::get_map_extent;
use super::style::{Audience, Style, Theme};
use super::viewport::Viewport;
use super::{Canvas, Detail, MIN_DECORATED_SCALE, Renderer, theme};

/// The longer side of the map's picture: about 300 pixels an inch.
const DEFAULT_SIDE: f64 = 3000.0;
/// The maximum to which that side grows to keep the scale at which room numbers are drawn.
const MAX_SIDE: f64 = 8400.0;
/// Above these cell counts, hatching and then wall outlines are finer than a printer resolves.
const MAX_DECORATED_CELLS: f64 = 40_000.0;
const MAX_PLAIN_CELLS: f64 = 300_000.0;
const LEGEND_SAMPLE_SIZE: u32 = 64;
const WHITE: Color = rgb(0xffffff);

/// Everything on one printed page.
#[derive(Clone, Debug, PartialEq)]
pub struct Printout {
    /// The whole map, on white.
    pub picture: Picture,
    /// The symbols in `picture`.
    pub legend: Vec<LegendEntry>,
    /// The level, and for the game master the seed.
    pub caption: String,
}

impl Renderer<'_> {
    pub(super) fn render_printout(&self) -> Printout {
        let size = get_map_extent(self.dungeon);
        let side = size.x.max(size.y);
        let scale = (DEFAULT_SIDE / side).max((MAX_SIDE / side).min(MIN_DECORATED_SCALE.into()));
        let viewport = Viewport::for_whole_map(self.dungeon, scale.ceil() as u32, 0);
        let detail = match viewport.estimate_cell_count(self.dungeon) {
            ..=MAX_DECORATED_CELLS => Detail::Decorated,
            ..=MAX_PLAIN_CELLS => Detail::Plain,
            _ => Detail::Pixels,
        };
        let mut canvas = self.draw_map(Canvas { is_realtime: false, ..self.create_canvas(viewport) }, detail);
        if detail == Detail::Pixels {
            theme::draw_features(&mut canvas, &self.build_scene(&viewport), self.style);
        }
        let (mut picture, mut legend) = (canvas.picture, self.build_legend(LEGEND_SAMPLE_SIZE));
        for picture in legend.iter_mut().map(|entry| &mut entry.picture).chain([&mut picture]) {
            recolor_for_paper(picture, self.style);
        }
        let caption = match self.style.audience {
            Audience::Master => format!("Seed {}, level {}", self.dungeon.seed(), self.dungeon.level()),
            _ => format!("Level {}", self.dungeon.level()),
        };
        Printout { picture, legend, caption }
    }
}

/// Makes the background white. `glyphs` is light on dark throughout, so all its colours are inverted.
fn recolor_for_paper(picture: &mut Picture, style: Style) {
    let background = std::mem::replace(&mut picture.background, WHITE);
    let recolor = |color| if style.theme == Theme::Glyphs { invert_lightness(color) } else { color };
    picture.layers.iter_mut().for_each(|layer| layer.color = recolor(layer.color));
    for pixel in picture.bitmap.iter_mut().flat_map(|backdrop| backdrop.image.rgba.as_chunks_mut().0) {
        *pixel = if *pixel == background.0 { WHITE } else { recolor(Color(*pixel)) }.0;
    }
}

/// Mirrors HSL lightness, and keeps hue, saturation and opacity.
fn invert_lightness(Color([red, green, blue, opacity]): Color) -> Color {
    let (lowest, highest) = (red.min(green).min(blue), red.max(green).max(blue));
    let shift = |channel: u8| channel - lowest + (u8::MAX - highest);
    Color([shift(red), shift(green), shift(blue), opacity])
}
