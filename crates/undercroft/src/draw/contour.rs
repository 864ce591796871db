//! Contour tracing of a set of cells.

use super::plane::Edge;
use super::window::TileWindow;
use crate::{Cell, Grid};

/// The closed contours of the cells of `window` for which `is_inside` is true, with the interior on the right.
/// Cells that share only a corner are not adjacent, so they get separate contours.
pub(super) fn trace_borders(window: &TileWindow, is_inside: impl Fn(Cell) -> bool) -> Vec<Vec<Edge>> {
    let grid = window.grid;
    let is_inside = |cell| window.get_index(cell).is_some() && is_inside(cell);
    // Every contour includes the left side of some cell, so only left sides are marked as visited.
    let left = grid.opposite(0);
    let mut is_visited = vec![false; window.cell_count()];
    let mut borders = Vec::new();
    for (index, cell) in window.area.cells().enumerate() {
        let first = Edge { cell, side: left };
        if is_visited[index] || !is_inside(cell) || is_inside(first.get_opposite_cell(grid)) {
            continue;
        }
        let (mut edge, mut border) = (first, Vec::new());
        while border.is_empty() || edge != first {
            if let Some(index) = window.get_index(edge.cell).filter(|_| edge.side == left) {
                is_visited[index] = true;
            }
            border.push(edge);
            edge = find_next_edge(grid, edge, is_inside);
        }
        // Starting at a corner keeps every straight run contiguous.
        let run_length = border.iter().take_while(|edge| edge.side == left).count();
        border.rotate_left(run_length);
        borders.push(border);
    }
    borders
}

/// The contour's next edge, found by rotating around the endpoint of `edge`.
fn find_next_edge(grid: Grid, edge: Edge, is_inside: impl Fn(Cell) -> bool) -> Edge {
    let get_next_side = |side: usize| if side + 1 < grid.side_count() { side + 1 } else { 0 };
    let mut next = Edge { side: get_next_side(edge.side), ..edge };
    while is_inside(next.get_opposite_cell(grid)) {
        next = Edge { cell: next.get_opposite_cell(grid), side: get_next_side(grid.opposite(next.side)) };
    }
    next
}
