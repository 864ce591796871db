//! The symbols that basic recipes never need, so the lean build does not link them: one-way doors, small doors,
//! windows, things of several cells and held keys.

use super::canvas::Canvas;
use super::doorway::Doorway;
use super::glyphs::{GLYPH_HEIGHT, draw_reverse_video};
use super::icons::{ICON_INK, ICON_LIGHT, draw_glyphs, draw_icon};
use super::palette::{ONE_WAY, Palette, SMALL_KEY, WINDOW};
use super::path_builder::PathBuilder;
use super::picture::{Color, rgb};
use super::plane::{FastClamp, Point, get_bounds_center, get_cell_center, vec2};
use super::scene::{DoorAppearance, Scene};
use super::style::{Style, Theme};
use super::symbol::Symbol;
use crate::ascii::SMALL_DOOR_GLYPH;
use crate::{Door, Grid, Rect, Tile};

/// A held key's offset from its cell's centre, and its size.
const HELD_KEY_OFFSET: Point = vec2(0.26, 0.34);
const HELD_KEY_SIZE: f64 = 0.8;
/// Of medium lightness, so that bars contrast with it on both a light and a dark floor.
const PANE_COLOR: Color = rgb(0x2fa8d0);

pub(super) fn draw_large_things(canvas: &mut Canvas, scene: &Scene, style: Style) {
    let (grid, palette) = (scene.window.grid, Palette::for_style(style));
    for &(symbol, bounds) in &scene.large_symbols {
        let (center, size) = (get_bounds_center(grid, bounds), f64::from(bounds.w.min(bounds.h)));
        let mut footprint = canvas.create_path();
        footprint.add_cells(grid, bounds);
        if style.theme == Theme::Glyphs {
            canvas.fill_path(footprint, palette.background().blend_with(symbol.color().with_opacity(25)));
            draw_glyphs(canvas, symbol.glyph(), &[center], GLYPH_HEIGHT * size, symbol.color());
        } else {
            canvas.fill_path(footprint, symbol.color().with_opacity(30));
            draw_icon(canvas, symbol, &[center], if grid == Grid::Hex { size * 0.85 } else { size });
        }
    }
}

/// Draws over the doors and things that the theme has drawn.
pub(super) fn draw_markers(canvas: &mut Canvas, scene: &Scene, style: Style) {
    let (grid, palette) = (scene.window.grid, Palette::for_style(style));
    for (door, appearance) in &scene.doors {
        let draw_marker = match appearance {
            DoorAppearance::OneWay => draw_one_way_door,
            DoorAppearance::Small => draw_small_door,
            DoorAppearance::Window => draw_window,
            _ => continue,
        };
        let is_ink = style.theme == Theme::Ink;
        let doorway = if is_ink { Doorway::new(&scene.window, door) } else { Doorway::from_cells(grid, door) };
        draw_marker(canvas, &Marker { grid, door, doorway, theme: style.theme, palette });
    }
    for &(key, cell) in &scene.held_keys {
        let (symbol, center) = (Symbol::Key(key), get_cell_center(grid, cell) + HELD_KEY_OFFSET);
        if style.theme == Theme::Glyphs {
            let mut disc = canvas.create_path();
            disc.add_circle(center, 0.3);
            canvas.fill_path(disc, symbol.color());
            draw_glyphs(canvas, symbol.glyph(), &[center], 0.34, palette.contrast);
        } else {
            draw_icon(canvas, symbol, &[center], HELD_KEY_SIZE);
        }
    }
}

struct Marker<'a> {
    grid: Grid,
    door: &'a Door,
    doorway: Doorway,
    theme: Theme,
    palette: &'a Palette,
}

impl Marker<'_> {
    fn create_cell_path(&self, canvas: &Canvas) -> PathBuilder {
        let mut path = canvas.create_path();
        path.add_cells(self.grid, self.door.bounds());
        path
    }

    /// Draws the closed leaf of a door in `ink`.
    fn draw_leaf(&self, canvas: &mut Canvas) {
        if self.theme == Theme::Ink {
            let mut leaf = canvas.create_path();
            self.doorway.add_leaf(&mut leaf, 0.17, 0.17);
            super::doorway::paint_plain_leaves(canvas, leaf, self.palette);
        }
    }

    /// At small scales a symbol overflows its cell by up to 30%, as icons do. A character never does.
    fn get_symbol_size(&self, canvas: &Canvas) -> f64 {
        if self.theme == Theme::Ink { canvas.pixels_to_plane(19.0).fast_clamp(1.0, 1.3) } else { 0.85 }
    }
}

fn draw_one_way_door(canvas: &mut Canvas, marker: &Marker) {
    let [from, to] = marker.door.sides.map(|side| get_cell_center(marker.grid, side));
    let (center, direction) = (marker.doorway.center, (to - from).normalize());
    if marker.theme == Theme::Glyphs {
        canvas.fill_path(marker.create_cell_path(canvas), ONE_WAY);
        let mut arrow = canvas.create_path();
        let (tip, across) = (center + direction * 0.33, direction.perpendicular() * 0.27);
        arrow.add_line(center - direction * 0.33, tip);
        arrow.add_polyline(&[center + across, tip, center - across]);
        return canvas.stroke_path(arrow, marker.palette.contrast, 0.13);
    }
    marker.draw_leaf(canvas);
    draw_arrow(canvas, center, direction, marker.get_symbol_size(canvas));
}

/// Draws a solid arrow, `size` long, along the unit vector `direction`.
pub(super) fn draw_arrow(canvas: &mut Canvas, center: Point, direction: Point, size: f64) {
    let corners = [(0.54, 0.0), (0.0, 0.4), (0.0, 0.14), (-0.5, 0.14), (-0.5, -0.14), (0.0, -0.14), (0.0, -0.4)];
    let mut arrow = canvas.create_path();
    arrow.add_polygon(&corners.map(|(x, y)| center + (direction * x + direction.perpendicular() * y) * size));
    canvas.fill_path(arrow.clone(), ONE_WAY);
    canvas.stroke_path(arrow, ICON_INK, 0.07 * size);
}

fn draw_small_door(canvas: &mut Canvas, marker: &Marker) {
    if marker.theme == Theme::Glyphs {
        let centers: Vec<_> = marker.door.bounds().cells().map(|cell| get_cell_center(marker.grid, cell)).collect();
        return draw_reverse_video(canvas, marker.grid, SMALL_DOOR_GLYPH, &centers, SMALL_KEY, marker.palette);
    }
    marker.draw_leaf(canvas);
    draw_padlock(canvas, marker.doorway.center, marker.get_symbol_size(canvas));
}

/// Draws a padlock, whose shape distinguishes a small door from a numbered lock in monochrome too.
pub(super) fn draw_padlock(canvas: &mut Canvas, center: Point, size: f64) {
    let [shackle, body, keyhole] =
        ["M-19-8L-19-22Q-18-41 0-41Q18-41 19-22L19-8", "M-32-10L32-10L32 38L-32 38Z", "M-6 3L6 3L6 26L-6 26Z"].map(
            |path_data| {
                let mut path = canvas.create_path();
                path.add_stamp(&path.compile_stamp(path_data, size / 100.0), center);
                path
            },
        );
    canvas.stroke_path(shackle.clone(), ICON_LIGHT, 0.2 * size);
    canvas.stroke_path(shackle, ICON_INK, 0.11 * size);
    canvas.fill_path(body.clone(), SMALL_KEY);
    canvas.stroke_path(body, ICON_INK, 0.07 * size);
    canvas.fill_path(keyhole, ICON_INK);
}

/// Draws three bars a cell on a rail that runs from wall to wall.
fn draw_window(canvas: &mut Canvas, marker: &Marker) {
    let Marker { doorway, palette, .. } = marker;
    let (bar_color, bar_length) = match marker.theme {
        Theme::Ink => {
            let mut pane = canvas.create_path();
            doorway.add_leaf(&mut pane, 0.0, 0.26);
            canvas.fill_path(pane, palette.get_tile_color(Tile::Floor).blend_with(PANE_COLOR.with_opacity(35)));
            (palette.ink, 0.24)
        }
        Theme::Tiles => {
            canvas.fill_path(marker.create_cell_path(canvas), WINDOW);
            (palette.ink, 0.33)
        }
        Theme::Glyphs => (WINDOW, 0.33),
    };
    let Rect { w, h, .. } = marker.door.bounds();
    let (bar_count, mut bars) = (4 * w * h - 1, canvas.create_path());
    bars.add_line(doorway.to_plane(-0.46, 0.0), doorway.to_plane(0.46, 0.0));
    for index in 1..=bar_count {
        let x = f64::from(index) / f64::from(bar_count + 1) - 0.5;
        bars.add_line(doorway.to_plane(x, -bar_length), doorway.to_plane(x, bar_length));
    }
    canvas.stroke_path(bars, bar_color, 0.09);
}
