//! The only operations that change a level. Each keeps its masks consistent:
//!
//! - room cells and corridors are disjoint subsets of the floor;
//! - water lies on floor that has no door, thing or stairs;
//! - the outer ring is reserved and never floor.

mod doorways;
mod features;
mod narrowing;
mod rooms;
mod wide_doors;

pub(crate) use narrowing::Crossing;
pub(crate) use rooms::NewRoom;
pub(crate) use wide_doors::find_wide_door_cell;

use super::{ClearanceHooks, Level, StepResult, Terrain};
use crate::geometry::{Cell, Grid, Mask, Rect};
use crate::graph::{Bfs, Visit};

/// The charge for storing a room: high enough that the budget also bounds memory.
const STORAGE_COST: usize = 1500;

impl Level {
    /// Creates the map, all rock.
    pub(crate) fn initialize(&mut self, grid: Grid, width: i32, height: i32) -> StepResult {
        let floor = Mask::new(width, height);
        // This includes converting the masks to tiles, so that it is charged before the work.
        self.budget.charge_mask_passes(&floor, 16)?;
        let mut reserved = floor.create_from_rect(floor.bounds());
        reserved.erase_rect(floor.bounds().expand(-1));
        let (room_cells, corridors) = (floor.create_empty(), floor.create_empty());
        self.terrain = Terrain {
            grid,
            floor,
            room_cells,
            corridors,
            reserved,
            min_gap: i32::MAX,
            clearance: 1,
            ..Terrain::default()
        };
        self.log.record_event()
    }

    pub(crate) fn set_clearance(&mut self, clearance: i32, hooks: &'static ClearanceHooks) {
        self.terrain.clearance = clearance;
        self.terrain.clearance_hooks = (clearance > 1).then_some(hooks);
    }

    /// Makes a solid cell corridor. Floor keeps its owner.
    #[inline]
    pub(crate) fn carve_corridor(&mut self, cell: Cell) {
        if self.terrain.floor.insert_if_absent(cell) {
            self.terrain.corridors.insert(cell);
            self.terrain.has_corridors = true;
        }
    }

    /// [`Self::carve_corridor`] for every cell of a rectangle.
    #[inline]
    pub(crate) fn carve_corridor_rect(&mut self, rect: Rect) {
        self.terrain.floor.fill_rect_tracking_added(rect, &mut self.terrain.corridors);
        self.terrain.has_corridors = true;
    }

    /// Makes corridor of the cells of a mask cropped at `origin`, which must all be solid.
    pub(crate) fn carve_corridors(&mut self, cells: &Mask, origin: Cell) {
        self.terrain.floor.add_cropped(cells, origin);
        self.terrain.corridors.add_cropped(cells, origin);
        self.terrain.has_corridors = true;
    }

    /// Makes floor of the free cells of a mask cropped at `origin`.
    pub(crate) fn carve_cave(&mut self, cells: &Mask, origin: Cell) {
        self.terrain.floor.add_cropped(cells, origin);
        self.mark_cave();
    }

    /// Makes a solid cell floor without an owner, until a room claims it. Returns whether it was solid.
    pub(crate) fn carve_floor(&mut self, cell: Cell) -> bool {
        self.terrain.floor.insert_if_absent(cell)
    }

    /// Swaps floor and rock in these free cells.
    pub(crate) fn toggle_cave(&mut self, cells: &Mask) {
        self.terrain.floor.combine(cells, |floor, toggled| floor ^ toggled);
    }

    /// Records that some floor may belong to no room or corridor.
    pub(crate) fn mark_cave(&mut self) {
        self.terrain.has_cave = true;
    }

    /// Records that a `connect` has joined everything.
    pub(crate) fn mark_connected(&mut self) {
        self.terrain.is_connected = true;
    }

    /// Makes a cell that is in no room solid again.
    pub(crate) fn fill_cell(&mut self, cell: Cell) {
        self.terrain.floor.remove(cell);
        self.terrain.corridors.remove(cell);
        self.remove_water(cell);
    }

    /// Makes a rectangle that holds only cave solid again.
    pub(crate) fn fill_cave_rect(&mut self, rect: Rect) {
        self.terrain.floor.erase_rect(rect);
    }

    /// Keeps rooms and caves out of a cell.
    pub(crate) fn reserve_cell(&mut self, cell: Cell) {
        self.terrain.reserved.insert(cell);
    }

    /// Floods these floor cells, which must hold no door.
    pub(crate) fn add_water(&mut self, cells: &Mask) {
        self.terrain.water.get_or_insert_with(|| cells.create_empty()).union_with(cells);
    }

    fn remove_water(&mut self, cell: Cell) {
        if let Some(water) = &mut self.terrain.water {
            water.remove(cell);
        }
    }

    /// Searches the floor in place, so the cost follows the cells visited, and leaves it unchanged.
    pub(crate) fn search_floor(
        &mut self,
        bfs: &mut Bfs,
        from: Cell,
        visit: impl FnMut(Cell, u32) -> Visit,
    ) -> Option<(Cell, u32)> {
        let found = bfs.search_cells(self.terrain.grid, &mut self.terrain.floor, [from], visit);
        bfs.restore_cells(&mut self.terrain.floor);
        found
    }
}
