//! Highlights hovered, selected or dragged cells.

use super::canvas::Canvas;
use super::outline::add_outlines;
use super::palette::HIGHLIGHT;
use super::picture::{Color, Picture};
use super::viewport::Viewport;
use super::wall_style::WallStyle;
use super::window::TileWindow;
use crate::{Cell, Grid, Rect, Tile};

/// The outline of the union of `cells` on a transparent background, for compositing over a map.
pub fn render_highlight(grid: Grid, cells: &[Cell], viewport: Viewport) -> Picture {
    let bounds = cells.iter().map(|&cell| Rect::spanning(cell, cell)).reduce(Rect::union);
    let mut window = TileWindow::filled_with_rock(grid, viewport.clip_area(grid, bounds.unwrap_or_default(), 2));
    cells.iter().for_each(|&cell| window.set_tile(cell, Tile::Floor));
    let mut canvas = Canvas::new(viewport, Color::TRANSPARENT);
    let path = add_outlines(canvas.create_path(), &window, &|cell| window.is_walkable(cell), &|_| WallStyle::Exact, 1);
    canvas.fill_path(path.clone(), HIGHLIGHT.with_opacity(22));
    canvas.stroke_path(path, HIGHLIGHT, canvas.pixels_to_plane(2.0).max(0.08));
    canvas.picture
}
