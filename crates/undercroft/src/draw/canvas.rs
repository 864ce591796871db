//! Accumulates the layers of a picture.

use super::path_builder::PathBuilder;
use super::picture::{Color, Layer, Picture, UNIT};
use super::viewport::Viewport;

pub(super) struct Canvas {
    pub viewport: Viewport,
    pub picture: Picture,
    /// Whether it must be painted within one frame. False for files, which may be scaled up later.
    pub is_realtime: bool,
}

/// How to draw a thin line: one of about two pixels is far cheaper as two parallel hairlines.
#[derive(Clone, Copy)]
pub(super) struct ThinStroke {
    pub width: f64,
    pass_spacing: f64,
}

impl ThinStroke {
    /// The perpendicular offset of each pass from the line.
    pub fn iter_pass_offsets(self) -> impl Iterator<Item = f64> {
        [-0.5, 0.5].map(|side| side * self.pass_spacing).into_iter().take(if self.pass_spacing > 0.0 { 2 } else { 1 })
    }
}

impl Canvas {
    pub fn new(viewport: Viewport, background: Color) -> Self {
        let Viewport { width, height, .. } = viewport;
        let picture = Picture { width, height, background, bitmap: None, layers: Vec::new() };
        Self { viewport, picture, is_realtime: true }
    }

    pub fn create_path(&self) -> PathBuilder {
        PathBuilder::new(&self.viewport)
    }

    /// Converts `count` pixels to plane units.
    pub fn pixels_to_plane(&self, count: f64) -> f64 {
        count / self.viewport.scale
    }

    pub fn fill_path(&mut self, path: PathBuilder, color: Color) {
        self.add_layer(path, color, None, false);
    }

    /// Strokes `path` with round caps. `width` is in plane units.
    pub fn stroke_path(&mut self, path: PathBuilder, color: Color, width: f64) {
        self.add_layer(path, color, Some(width), true);
    }

    /// Strokes a path of many thin lines. Rasterisers draw lines of up to 1 pixel many times faster than wider
    /// ones, so in real time a `width` below 1.6 pixels is limited to 1.
    pub fn stroke_hairline(&mut self, path: PathBuilder, color: Color, width: f64) {
        let pixel = self.pixels_to_plane(1.0);
        let width = if self.is_realtime && width < 1.6 * pixel { width.min(pixel) } else { width };
        self.add_layer(path, color, Some(width), !self.is_realtime || width > 4.0 * pixel);
    }

    /// The cheapest way to draw a line of `width`.
    pub fn plan_thin_stroke(&self, width: f64) -> ThinStroke {
        let pixel = self.pixels_to_plane(1.0);
        if self.is_realtime && (1.6 * pixel..2.9 * pixel).contains(&width) {
            ThinStroke { width: pixel, pass_spacing: (width - pixel).min(pixel) }
        } else {
            ThinStroke { width, pass_spacing: 0.0 }
        }
    }

    fn add_layer(&mut self, path: PathBuilder, color: Color, width: Option<f64>, round: bool) {
        if !path.is_empty() {
            let stroke = width.map(|width| (width * self.viewport.scale / UNIT + 0.5).floor().max(1.0));
            self.picture.layers.push(Layer { path: path.into_string(), color, stroke, round });
        }
    }
}
