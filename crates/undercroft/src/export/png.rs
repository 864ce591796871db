//! PNG output, rasterised in horizontal strips so that memory does not grow with the image.

use std::io::Write;

use png::{ColorType, Compression, Encoder, EncodingError};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::Dungeon;
use crate::draw::{Bitmap, Color, Drawing, Layer, Picture, Style, UNIT, Viewport, parse_path_commands};

/// The approximate pixel count of a strip.
const STRIP_PIXELS: u32 = 1 << 23;
/// Strips are rasterised in chunks of at most this side, since rasterisation time grows with the number of edges
/// that cross a row.
const MAX_CHUNK_SIDE: u32 = 1024;

pub(super) fn render_png(dungeon: &Dungeon, style: Style, viewport: Viewport) -> Vec<u8> {
    let mut bytes = Vec::new();
    stream_png(&mut bytes, dungeon, style, viewport).expect("the size was checked, and writing to memory cannot fail");
    bytes
}

pub(super) fn encode_bitmap(image: &Bitmap) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, image.width, image.height);
    encoder.set_color(ColorType::Rgba);
    let result = encoder.write_header().and_then(|mut writer| writer.write_image_data(&image.rgba));
    result.expect("a bitmap has all its pixels, and writing to memory cannot fail");
    bytes
}

fn stream_png(bytes: &mut Vec<u8>, dungeon: &Dungeon, style: Style, full_view: Viewport) -> Result<(), EncodingError> {
    let mut encoder = Encoder::new(bytes, full_view.width, full_view.height);
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(Compression::Balanced);
    // Both are empty in a redacted dungeon.
    if !dungeon.recipe().is_empty() {
        encoder.add_itxt_chunk("Recipe".into(), dungeon.recipe().into())?;
        encoder.add_itxt_chunk("Seed".into(), dungeon.seed().into())?;
    }
    encoder.add_itxt_chunk("Level".into(), dungeon.level().to_string())?;
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 16)?;

    let drawing = Drawing::new(dungeon);
    let (row_bytes, strip_height) =
        (full_view.width as usize * 3, (STRIP_PIXELS / full_view.width).clamp(1, MAX_CHUNK_SIDE));
    for top in (0..full_view.height).step_by(strip_height as usize) {
        let height = strip_height.min(full_view.height - top);
        let mut strip = vec![0; row_bytes * height as usize];
        for left in (0..full_view.width).step_by(MAX_CHUNK_SIDE as usize) {
            let width = MAX_CHUNK_SIDE.min(full_view.width - left);
            let chunk = rasterize_picture(&drawing.render_for_export(style, full_view.crop(left, top, width, height)));
            for (row, pixels) in strip.chunks_mut(row_bytes).zip(chunk.data().chunks(width as usize * 4)) {
                for (rgb, rgba) in
                    row[left as usize * 3..].as_chunks_mut::<3>().0.iter_mut().zip(pixels.as_chunks::<4>().0)
                {
                    rgb.copy_from_slice(&rgba[..3]);
                }
            }
        }
        rows.write_all(&strip)?;
    }
    rows.finish()?;
    writer.finish()
}

fn rasterize_picture(picture: &Picture) -> Pixmap {
    let mut pixmap = Pixmap::new(picture.width, picture.height).expect("a chunk's sides are from 1 to MAX_CHUNK_SIDE");
    pixmap.fill(to_skia_color(picture.background));
    if let Some(backdrop) = &picture.bitmap {
        backdrop.blit_scaled(pixmap.data_mut().as_chunks_mut().0, picture.width);
    }
    let transform = Transform::from_scale(UNIT as f32, UNIT as f32);
    for layer in &picture.layers {
        let Some(path) = to_skia_path(layer) else { continue };
        let mut paint = Paint::default();
        paint.set_color(to_skia_color(layer.color));
        match layer.stroke {
            Some(width) => {
                let line_cap = if layer.round { LineCap::Round } else { LineCap::Butt };
                let stroke = Stroke { width: width as f32, line_cap, line_join: LineJoin::Round, ..Stroke::default() };
                pixmap.stroke_path(&path, &paint, &stroke, transform, None);
            }
            None => pixmap.fill_path(&path, &paint, FillRule::Winding, transform, None),
        }
    }
    pixmap
}

fn to_skia_color(Color([red, green, blue, opacity]): Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, opacity)
}

fn to_skia_path(layer: &Layer) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for (letter, numbers) in parse_path_commands(&layer.path) {
        let [a, b, c, d] = numbers.map(|number| number as f32);
        let tiny_skia::Point { x, y } = builder.last_point().unwrap_or_default();
        match letter {
            b'M' => builder.move_to(a, b),
            b'h' => builder.line_to(x + a, y),
            b'v' => builder.line_to(x, y + a),
            b'l' => builder.line_to(x + a, y + b),
            b'q' => builder.quad_to(x + a, y + b, x + c, y + d),
            _ => builder.close(),
        }
    }
    builder.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Recipe;
    use crate::draw::Theme;

    /// This keeps the chunks of a PNG seamless, and a panned view stable.
    #[test]
    fn cropped_viewport_matches_the_same_region_of_the_full_render() {
        for grid in ["square", "hex"] {
            let steps = "room rect|round|cave count=9\nconnect path\ndoors\nwater\nstart\nplace loot count=30";
            let recipe = Recipe::parse(&format!("map {grid} w=40 h=36\n{steps}")).unwrap();
            let drawing = Drawing::new(recipe.generate("1").unwrap());
            for (theme, cell) in Theme::ALL.into_iter().flat_map(|theme| [(theme, 3), (theme, 17)]) {
                let style = Style { theme, ..Style::default() };
                let viewport = Viewport::for_whole_map(drawing.dungeon(), cell, 0);
                let full_view = rasterize_picture(&drawing.render_for_export(style, viewport));
                let (left, top, side) = (13 * cell + 1, 11 * cell + 2, 14 * cell);
                let cropped =
                    rasterize_picture(&drawing.render_for_export(style, viewport.crop(left, top, side, side)));
                let mismatches = (0..side * side).filter(|index| {
                    let (x, y) = (index % side, index / side);
                    let green = |pixmap: &Pixmap, x, y| pixmap.pixel(x, y).unwrap().green();
                    // Clipping a path changes its anti-aliasing a little.
                    green(&cropped, x, y).abs_diff(green(&full_view, left + x, top + y)) > 48
                });
                let mismatch_count = mismatches.count() as u32;
                assert!(
                    mismatch_count * 1000 < side * side,
                    "{mismatch_count} pixels of {theme:?} on {grid} at {cell}"
                );
            }
        }
    }
}
