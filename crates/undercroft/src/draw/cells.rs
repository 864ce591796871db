//! Fills and grid lines that follow exact cell boundaries.

use super::canvas::Canvas;
use super::contour::trace_borders;
use super::path_builder::PathBuilder;
use super::picture::Color;
use super::plane::{Edge, Point};
use super::window::TileWindow;
use crate::{Cell, Grid, Rect};

/// Fills each cell with the entry of `colors` at `get_color_index(cell)`, if any.
pub(super) fn fill_cells(
    canvas: &mut Canvas,
    window: &TileWindow,
    colors: &[Color],
    get_color_index: &dyn Fn(Cell) -> Option<usize>,
) {
    let color_indices: Vec<_> = window.area.cells().map(get_color_index).collect();
    for (color_index, &color) in
        colors.iter().enumerate().filter(|&(color_index, _)| color_indices.contains(&Some(color_index)))
    {
        let mut path = canvas.create_path();
        for border in trace_borders(window, |cell| {
            window.get_index(cell).is_some_and(|index| color_indices[index] == Some(color_index))
        }) {
            let runs = border.chunk_by(|edge, next| edge.side == next.side);
            path.add_cell_polygon(window.grid, runs.map(|run| run[0].get_endpoints(window.grid)[0]).collect());
        }
        canvas.fill_path(path, color);
    }
}

/// Adds every side of the cells for which `has_grid` is true.
pub(super) fn add_grid_lines(path: &mut PathBuilder, window: &TileWindow, has_grid: &dyn Fn(Cell) -> bool) {
    let grid = window.grid;
    let get_segment = |cell, side| {
        let edge = Edge { cell, side };
        (has_grid(cell) || has_grid(edge.get_opposite_cell(grid))).then(|| edge.get_endpoints(grid))
    };
    let Rect { x, y, w, h } = window.area;
    match grid {
        Grid::Square => {
            for y in y..y + h {
                add_merged_edges(path, &mut (x..=x + w).map(|x| get_segment(Cell { x, y }, 3)));
            }
            for x in x..x + w {
                add_merged_edges(path, &mut (y..=y + h).map(|y| get_segment(Cell { x, y }, 0)));
            }
        }
        Grid::Hex => {
            let mut cursor = None;
            for cell in window.area.cells() {
                for [from, to] in [4, 5, 0].into_iter().filter_map(|side| get_segment(cell, side)) {
                    if cursor != Some(from) {
                        path.move_to(from);
                    }
                    path.line_to(to);
                    cursor = Some(to);
                }
            }
        }
    }
}

/// Merges consecutive `edges` into single segments, snapped to pixel centres.
fn add_merged_edges(path: &mut PathBuilder, edges: &mut dyn Iterator<Item = Option<[Point; 2]>>) {
    let mut segment: Option<[Point; 2]> = None;
    for edge in edges {
        match (edge, &mut segment) {
            (Some([_, to]), Some([_, end])) => *end = to,
            (None, Some([from, to])) => {
                path.add_line(path.snap_to_pixel_center(*from), path.snap_to_pixel_center(*to));
                segment = None;
            }
            _ => segment = edge,
        }
    }
}
