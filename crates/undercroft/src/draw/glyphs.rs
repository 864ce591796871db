//! The theme `glyphs`: one character and colour per cell, as in a terminal.

use super::canvas::Canvas;
use super::cells::fill_cells;
use super::font::create_glyph_stamp;
use super::icons::draw_glyphs;
use super::palette::{Palette, SECRET, get_key_color};
use super::picture::{Color, rgb};
use super::plane::{Point, get_cell_at, get_cell_center, vec2};
use super::scene::{DoorAppearance, Scene};
use super::window::TileWindow;
use crate::{Grid, Tile};

pub(super) const GLYPH_HEIGHT: f64 = 0.68;
/// Each tile's foreground and background colour. Its character is `Tile::glyph`.
const TERRAIN_COLORS: [(Tile, Color, Color); 4] = [
    (Tile::Wall, rgb(0xb3a78f), rgb(0x2b2823)),
    (Tile::Floor, rgb(0x8d96a8), rgb(0x12141a)),
    (Tile::Corridor, rgb(0xb08d52), rgb(0x12141a)),
    (Tile::Water, rgb(0x58b0f5), rgb(0x0f2440)),
];

pub(super) fn draw_terrain(canvas: &mut Canvas, scene: &Scene) {
    let Scene { window, symbols, .. } = scene;
    let get_terrain_index =
        |window: &TileWindow, cell| TERRAIN_COLORS.iter().position(|&(tile, ..)| tile == window.get_tile(cell));
    let mut paths = vec![canvas.create_path(); TERRAIN_COLORS.len()];
    fill_cells(canvas, window, &TERRAIN_COLORS.map(|(.., background)| background), &|cell| {
        get_terrain_index(window, cell)
    });

    let mut covered = vec![false; window.cell_count()];
    for &point in symbols.iter().flat_map(|(_, points)| points) {
        if let Some(index) = window.get_index(get_cell_at(window.grid, point)) {
            covered[index] = true;
        }
    }
    let thin_stroke = canvas.plan_thin_stroke(canvas.pixels_to_plane(0.8).max(0.08));
    let stamps = TERRAIN_COLORS.map(|(tile, ..)| create_glyph_stamp(&paths[0], tile.glyph(), GLYPH_HEIGHT));
    for (cell, covered) in window.area.cells().zip(covered) {
        if let Some(terrain_index) = get_terrain_index(window, cell).filter(|_| !covered) {
            // Snapped to pixels, so that identical glyphs are anti-aliased identically.
            let center = paths[terrain_index].snap_to_pixel_center(get_cell_center(window.grid, cell));
            thin_stroke.iter_pass_offsets().for_each(|offset| {
                paths[terrain_index].add_stamp(&stamps[terrain_index], center + vec2(offset, offset))
            });
        }
    }
    for (path, (_, color, _)) in paths.into_iter().zip(TERRAIN_COLORS) {
        canvas.stroke_hairline(path, color, thin_stroke.width);
    }
}

pub(super) fn draw_features(canvas: &mut Canvas, scene: &Scene, palette: &Palette) {
    let (grid, mut plain_doors) = (scene.window.grid, Vec::new());
    for (door, appearance) in &scene.doors {
        let centers: Vec<_> = door.bounds().cells().map(|cell| get_cell_center(grid, cell)).collect();
        match *appearance {
            DoorAppearance::Plain => plain_doors.extend(centers),
            DoorAppearance::Open => {
                draw_glyphs(canvas, '\'', &centers, GLYPH_HEIGHT, palette.get_tile_color(Tile::Door))
            }
            DoorAppearance::Secret => draw_glyphs(canvas, 'S', &centers, GLYPH_HEIGHT, SECRET),
            DoorAppearance::Locked(key) => draw_reverse_video(canvas, grid, '+', &centers, get_key_color(key), palette),
            DoorAppearance::OneWay | DoorAppearance::Small | DoorAppearance::Window => {}
        }
    }
    draw_glyphs(canvas, Tile::Door.glyph(), &plain_doors, GLYPH_HEIGHT, palette.get_tile_color(Tile::Door));
    for (symbol, points) in &scene.symbols {
        if matches!(symbol.glyph(), '<' | '>' | '@') {
            draw_reverse_video(canvas, grid, symbol.glyph(), points, symbol.color(), palette);
        } else {
            draw_glyphs(canvas, symbol.glyph(), points, GLYPH_HEIGHT, symbol.color());
        }
    }
}

/// Draws `glyph` in reverse video, for emphasis.
pub(super) fn draw_reverse_video(
    canvas: &mut Canvas,
    grid: Grid,
    glyph: char,
    points: &[Point],
    color: Color,
    palette: &Palette,
) {
    let mut cells = canvas.create_path();
    points.iter().for_each(|&point| cells.add_cell(grid, get_cell_at(grid, point)));
    canvas.fill_path(cells, color);
    draw_glyphs(canvas, glyph, points, GLYPH_HEIGHT, palette.contrast);
}
