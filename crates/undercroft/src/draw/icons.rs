//! Icons and numbers, shared by the themes `ink` and `tiles`.

use super::canvas::Canvas;
use super::font::{add_number, create_glyph_stamp};
use super::palette::Palette;
use super::picture::{Color, rgb};
use super::plane::{FastClamp, Point, get_cell_center, vec2};
use super::scene::Scene;
use super::symbol::Symbol;
use crate::Tile;

/// Icons have coloured fills, so their outlines are dark on a dark background too.
pub(super) const ICON_INK: Color = rgb(0x241f1b);
pub(super) const ICON_LIGHT: Color = rgb(0xfffdf6);
/// The minimum pixels per cell at which small text is legible.
const MIN_TEXT_SCALE: f64 = 8.0;

pub(super) fn draw_icons(canvas: &mut Canvas, scene: &Scene) {
    // At small scales, icons overflow their cell by up to 30% to stay recognisable.
    let size = canvas.pixels_to_plane(19.0).fast_clamp(1.0, 1.3);
    scene.symbols.iter().for_each(|(symbol, points)| draw_icon(canvas, *symbol, points, size));
}

/// Draws the icon of `symbol` at each of `points`, `size` cells wide.
pub(super) fn draw_icon(canvas: &mut Canvas, symbol: Symbol, points: &[Point], size: f64) {
    let line_width = canvas.pixels_to_plane(0.9).fast_clamp(0.06, 0.09).max(0.05 * size);
    let icon = symbol.icon();
    let [body, dark_strokes, dark_fills, light_strokes] =
        [icon.body, icon.dark_strokes, icon.dark_fills, icon.light_strokes].map(|path_data| {
            let mut path = canvas.create_path();
            let stamp = path.compile_stamp(path_data, size / 100.0);
            points.iter().for_each(|&point| path.add_stamp(&stamp, point));
            path
        });
    canvas.fill_path(body.clone(), symbol.color());
    canvas.stroke_path(body, ICON_INK, line_width);
    canvas.stroke_path(dark_strokes, ICON_INK, line_width);
    canvas.fill_path(dark_fills, ICON_INK);
    canvas.stroke_path(light_strokes, ICON_LIGHT, 0.085);
    match symbol {
        Symbol::Other(initial) => draw_glyphs(canvas, initial, points, 0.42 * size, ICON_INK),
        Symbol::Key(key) => {
            points.iter().for_each(|&point| draw_key_number(canvas, key, point + vec2(0.2, -0.32) * size, size))
        }
        _ => {}
    }
}

/// Draws `glyph` at each of `points`.
pub(super) fn draw_glyphs(canvas: &mut Canvas, glyph: char, points: &[Point], height: f64, color: Color) {
    let mut path = canvas.create_path();
    let stamp = create_glyph_stamp(&path, glyph, height);
    points.iter().for_each(|&point| path.add_stamp(&stamp, point));
    canvas.stroke_path(path, color, height * 0.18);
}

/// Colour matches a key to its locks; the number does so in monochrome too.
fn draw_key_number(canvas: &mut Canvas, key: u32, center: Point, size: f64) {
    if canvas.viewport.scale * size >= 2.0 * MIN_TEXT_SCALE {
        let mut path = canvas.create_path();
        add_number(&mut path, key, center, 0.3 * size);
        canvas.stroke_path(path.clone(), ICON_LIGHT, 0.15 * size);
        canvas.stroke_path(path, ICON_INK, 0.06 * size);
    }
}

pub(super) fn draw_room_numbers(canvas: &mut Canvas, scene: &Scene, palette: &Palette) {
    if canvas.viewport.scale < MIN_TEXT_SCALE {
        return;
    }
    let height = canvas.pixels_to_plane(10.0).fast_clamp(0.62, 1.0);
    let mut path = canvas.create_path();
    for &(number, cell) in &scene.room_numbers {
        add_number(&mut path, number, get_cell_center(scene.window.grid, cell), height);
    }
    canvas.stroke_path(path.clone(), palette.get_tile_color(Tile::Floor).with_opacity(85), height * 0.5);
    canvas.stroke_path(path, palette.ink, height * 0.16);
}

pub(super) fn draw_keyhole(canvas: &mut Canvas, key: u32, center: Point, size: f64) {
    let mut path = canvas.create_path();
    path.add_stamp(
        &path.compile_stamp("M-4 1Q-11-2-11-9Q-10-19 0-19Q10-19 11-9Q11-2 4 1L9 19L-9 19Z", 0.01 * size),
        center,
    );
    canvas.fill_path(path, ICON_INK);
    draw_key_number(canvas, key, center + vec2(0.36, -0.36) * size, size);
}
