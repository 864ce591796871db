//! Movement directions on both grids.

use serde::Deserialize;

use crate::{Cell, Grid};

/// The direction of a move. Square grids have no diagonal moves. Hex grids have no cell due north or south, so there
/// those two zigzag along a column, taking the other diagonal where one is blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "points of the compass, north being up")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Direction {
    North,
    South,
    East,
    West,
    NorthEast,
    NorthWest,
    SouthEast,
    SouthWest,
}

impl Direction {
    /// The neighbour of `from` in this direction.
    pub(super) fn find_neighbour(self, grid: Grid, from: Cell, is_free: impl Fn(Cell) -> bool) -> Option<Cell> {
        let iter_row = |dy| grid.neighbours(from).filter(move |cell| cell.y == from.y + dy);
        // Of the two neighbours in row `dy`, the one that is further in the direction of `dx`.
        let find_lateral =
            |dy, dx: i32| iter_row(dy).find(|cell| iter_row(dy).any(|other| (cell.x - other.x) * dx > 0));
        let find_vertical = |dy| iter_row(dy).min_by_key(|&cell| (!is_free(cell), cell.x != from.x));
        match self {
            Self::North => find_vertical(-1),
            Self::South => find_vertical(1),
            Self::East => find_lateral(0, 1),
            Self::West => find_lateral(0, -1),
            Self::NorthEast => find_lateral(-1, 1),
            Self::NorthWest => find_lateral(-1, -1),
            Self::SouthEast => find_lateral(1, 1),
            Self::SouthWest => find_lateral(1, -1),
        }
    }
}
