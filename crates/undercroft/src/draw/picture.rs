//! The renderer's output: styled paths, and a bitmap at small scales.

use std::fmt;

use serde::{Serialize, Serializer};

/// Pixels per unit of path coordinates and stroke widths. Paths hold integers, which are cheap to write and to
/// parse.
pub const UNIT: f64 = 0.125;

/// Paint the background, then the bitmap, then the layers in order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "PictureData"))]
pub struct Picture {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Covers the whole picture.
    pub background: Color,
    /// The cells, when they are too small or too many for paths.
    pub bitmap: Option<Backdrop>,
    /// Bottom first.
    pub layers: Vec<Layer>,
}

/// A path in one style. Fills follow the non-zero rule, and joins are round.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Layer {
    /// SVG path text, in [`UNIT`]s.
    pub path: String,
    /// The colour of the stroke or the fill.
    pub color: Color,
    /// The stroke's width in [`UNIT`]s; without one the path is filled.
    pub stroke: Option<f64>,
    /// Whether the stroke's ends are round.
    pub round: bool,
}

/// A bitmap to stretch, without smoothing, over a rectangle of the picture's pixels.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Backdrop {
    /// The source bitmap.
    pub image: Bitmap,
    /// The rectangle's left.
    pub x: f64,
    /// Its top.
    pub y: f64,
    /// Its width.
    pub w: f64,
    /// Its height.
    pub h: f64,
}

impl Backdrop {
    /// Copies the bitmap, with nearest-neighbour scaling, to `pixels`, whose rows have `width` pixels.
    pub(crate) fn blit_scaled(&self, pixels: &mut [[u8; 4]], width: u32) {
        let to_source_index = |pixel: usize, from: f64, length: f64, count: u32| {
            let fraction = (pixel as f64 + 0.5 - from) / length;
            (0.0..1.0).contains(&fraction).then_some((fraction * f64::from(count)) as usize)
        };
        let Bitmap { width: columns, height: rows, rgba } = &self.image;
        for (y, row) in pixels.chunks_mut(width.max(1) as usize).enumerate() {
            let Some(y) = to_source_index(y, self.y, self.h, *rows) else { continue };
            for (x, pixel) in row.iter_mut().enumerate() {
                if let Some(x) = to_source_index(x, self.x, self.w, *columns) {
                    *pixel = rgba.as_chunks().0[y * *columns as usize + x];
                }
            }
        }
    }
}

/// Opaque pixels.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Bitmap {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Four bytes per pixel, in row-major order. Not serialised: transfer it as a buffer.
    #[serde(skip)]
    pub rgba: Vec<u8>,
}

/// Red, green, blue and opacity. Displayed and serialised as CSS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Color(pub [u8; 4]);

pub(super) const fn rgb(hex: u32) -> Color {
    Color((hex << 8 | 0xff).to_be_bytes())
}

impl Color {
    pub(super) const TRANSPARENT: Self = Self([0; 4]);

    pub(super) const fn with_opacity(self, percent: u32) -> Self {
        let [r, g, b, _] = self.0;
        Self([r, g, b, (percent * 255 / 100) as u8])
    }

    /// The result of alpha-compositing `top` over this colour.
    pub(super) fn blend_with(self, top: Self) -> Self {
        let alpha = u32::from(top.0[3]);
        let mix = |i: usize| ((u32::from(self.0[i]) * (255 - alpha) + u32::from(top.0[i]) * alpha) / 255) as u8;
        Self([mix(0), mix(1), mix(2), self.0[3]])
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match u32::from_be_bytes(self.0) {
            rgba if self.0[3] == 0xff => write!(f, "#{:06x}", rgba >> 8),
            rgba => write!(f, "#{rgba:08x}"),
        }
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
