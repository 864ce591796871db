//! Narrows a passage that is too wide for a door.
//!
//! ```text
//! #....#      #....#
//! #....#  ->  ##+###
//! #....#      #....#
//! ```

use crate::geometry::{Cell, Direction, Grid, Rect};
use crate::level::Level;

/// A straight line of walkable cells from one wall to another.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    first: Cell,
    direction: u8,
    pub length: u8,
}

impl Crossing {
    pub(crate) const fn from_cell(cell: Cell) -> Self {
        Self { first: cell, direction: 0, length: 1 }
    }

    /// The crossing at a room's entrance that a door would fill: the cell itself, unless the clearance is above 1.
    pub(crate) fn from_entrance(level: &Level, cell: Cell) -> Self {
        let width = level.clearance() as u8;
        let mut crossings =
            (0..2).filter(|_| width > 1).filter_map(|axis| Self::find_through(level, cell, axis, width));
        crossings.find(|crossing| crossing.length == width).unwrap_or(Self::from_cell(cell))
    }

    /// The crossing that starts at `first`, if there is a wall behind it and another within `max_length` cells.
    pub(crate) fn find_starting_at(level: &Level, first: Cell, direction: Direction, max_length: u8) -> Option<Self> {
        let grid = level.grid();
        if level.terrain.floor.contains_unchecked(grid.get_neighbour(first, grid.opposite(direction))) {
            return None;
        }
        let probe = Self { first, direction: direction as u8, length: max_length + 1 };
        let length = probe.cells(grid).position(|cell| !level.terrain.floor.contains_unchecked(cell))? as u8;
        let crossing = Self { length, ..probe };
        // Walls may not be built in rooms.
        (i32::from(length) == level.clearance()
            || crossing.cells(grid).all(|cell| !level.room_cells().contains_unchecked(cell)))
        .then_some(crossing)
    }

    /// The crossing that `cell` lies on.
    pub(crate) fn find_through(level: &Level, cell: Cell, direction: Direction, max_length: u8) -> Option<Self> {
        let backwards = Self { first: cell, direction: level.grid().opposite(direction) as u8, length: max_length };
        let first =
            backwards.cells(level.grid()).take_while(|&cell| level.terrain.floor.contains_unchecked(cell)).last()?;
        Self::find_starting_at(level, first, direction, max_length)
    }

    pub(crate) fn cells(self, grid: Grid) -> impl Iterator<Item = Cell> {
        let next = move |&cell: &Cell| Some(grid.get_neighbour(cell, self.direction.into()));
        std::iter::successors(Some(self.first), next).take(self.length.into())
    }

    pub(crate) fn bounds(self, grid: Grid) -> Rect {
        Rect::spanning(self.first, self.cells(grid).last().unwrap_or(self.first))
    }

    /// The cell nearest the middle where a door fits if the other cells are filled, without disconnecting any floor.
    /// Of a wide door it is the top left cell. Leaves `level` unchanged.
    pub(crate) fn find_door_cell(self, level: &mut Level) -> Option<Cell> {
        let grid = level.grid();
        if let Some(hooks) = level.terrain.clearance_hooks {
            return (hooks.find_door_cell)(level, self.bounds(grid));
        }
        if self.cells(grid).any(|cell| level.is_near_door(cell)) {
            return None;
        }
        if self.length == 1 {
            return level.terrain.floor.get_neighbour_mask(grid, self.first).find_door_flanks().map(|_| self.first);
        }
        let cells: Vec<Cell> = self.cells(grid).collect();
        let middle = (cells.len() - 1) / 2;
        let door_index = [middle, middle + 1, middle.saturating_sub(1)].into_iter().find(|&door_index| {
            // From each wall inwards. Filling a cell whose adjacent floor is a single arc disconnects nothing.
            let mut filled_cells = cells[..door_index].iter().chain(cells[door_index + 1..].iter().rev());
            let preserves_connectivity = filled_cells.all(|&cell| {
                level.terrain.floor.get_neighbour_mask(grid, cell).count_arcs() == 1 && level.terrain.floor.remove(cell)
            });
            let fits = preserves_connectivity
                && level.terrain.floor.get_neighbour_mask(grid, cells[door_index]).find_door_flanks().is_some();
            cells.iter().for_each(|&cell| level.terrain.floor.insert(cell));
            fits
        });
        door_index.map(|door_index| cells[door_index])
    }

    /// Fills every cell except those of the door at `door`.
    pub(crate) fn narrow_to(self, level: &mut Level, door: Cell) {
        let kept = Rect::new(door.x, door.y, level.clearance(), level.clearance());
        self.cells(level.grid()).filter(|&cell| !kept.contains(cell)).for_each(|cell| level.fill_cell(cell));
    }
}
