//! Prefabs' doorways, which are corridor until the digging ends.

use crate::dungeon::DoorKind;
use crate::geometry::Cell;
use crate::level::Level;

impl Level {
    pub(crate) fn add_doorway(&mut self, cell: Cell) {
        self.terrain.floor.remove(cell);
        self.carve_corridor(cell);
        self.features.doorways.push((cell, self.log.line));
    }

    pub(crate) fn take_doorways(&mut self) -> Vec<(Cell, u32)> {
        std::mem::take(&mut self.features.doorways)
    }

    /// Walls up the doorways that `connect` did not use, and gives each other one a door if it fits.
    pub(crate) fn finalize_doorways(&mut self) {
        let doorways = self.take_doorways();
        for &(cell, _) in &doorways {
            let is_dead_end = self.corridors().contains_unchecked(cell)
                && self.floor().get_neighbour_mask(self.grid(), cell).side_count() == 1;
            if self.terrain.is_connected && is_dead_end {
                self.fill_cell(cell);
            }
        }
        for &(cell, line) in &doorways {
            if self.corridors().contains_unchecked(cell) {
                self.log.line = line;
                self.add_door(cell, DoorKind::Plain);
            }
        }
    }
}
