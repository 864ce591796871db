//! The theme `tiles`: each cell in its tile's flat colour.

use super::canvas::Canvas;
use super::cells::{add_grid_lines, fill_cells};
use super::icons::{draw_glyphs, draw_keyhole};
use super::palette::{Palette, SECRET, get_key_color};
use super::plane::get_bounds_center;
use super::scene::{DoorAppearance, Scene};
use super::window::TileWindow;
use crate::Tile;

pub(super) fn draw_terrain(canvas: &mut Canvas, window: &TileWindow, palette: &Palette, is_decorated: bool) {
    fill_cells(canvas, window, &palette.tiles[1..], &|cell| (window.get_tile(cell) as usize).checked_sub(1));
    if is_decorated {
        let mut grid_lines = canvas.create_path();
        add_grid_lines(&mut grid_lines, window, &|cell| window.get_tile(cell) != Tile::Rock);
        canvas.stroke_hairline(grid_lines, palette.ink.with_opacity(14), canvas.pixels_to_plane(1.0));
    }
}

pub(super) fn draw_doors(canvas: &mut Canvas, scene: &Scene, palette: &Palette) {
    let grid = scene.window.grid;
    for (door, appearance) in &scene.doors {
        let color = match *appearance {
            DoorAppearance::Open => palette.get_tile_color(Tile::Corridor).with_opacity(65),
            DoorAppearance::Secret => SECRET,
            DoorAppearance::Locked(key) => get_key_color(key),
            // This covers the grid lines inside a wide door.
            _ if door.group.is_some() => palette.get_tile_color(Tile::Door),
            _ => continue,
        };
        let (mut path, center) = (canvas.create_path(), get_bounds_center(grid, door.bounds()));
        path.add_cells(grid, door.bounds());
        canvas.fill_path(path, color);
        match *appearance {
            DoorAppearance::Secret => draw_glyphs(canvas, 'S', &[center], 0.56, palette.contrast),
            DoorAppearance::Locked(key) => draw_keyhole(canvas, key, center, 1.0),
            _ => {}
        }
    }
}
