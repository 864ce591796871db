//! Adding doors, things and stairs.

use super::STORAGE_COST;
use crate::dungeon::{Door, DoorKind, Thing};
use crate::geometry::{Cell, Rect};
use crate::level::{Level, StepResult};

impl Level {
    /// Adds a door on a walkable cell, if one fits there. Under a clearance, `cell` must come from
    /// [`Crossing::find_door_cell`](super::Crossing::find_door_cell), and the crossing must have been narrowed to it.
    pub(crate) fn add_door(&mut self, cell: Cell, kind: DoorKind) {
        if self.clearance() > 1 {
            let is_step_horizontal = self.floor().contains_unchecked(cell - Cell::new(1, 0));
            let (w, h, step) =
                if is_step_horizontal { (1, self.clearance(), (1, 0)) } else { (self.clearance(), 1, (0, 1)) };
            return self.add_door_across(Rect::new(cell.x, cell.y, w, h), step.into(), kind);
        }
        let grid = self.grid();
        let neighbours = self.floor().get_neighbour_mask(grid, cell);
        let (Some(axis), Some(flanks)) = (neighbours.find_through_axis(), neighbours.find_door_flanks()) else {
            return;
        };
        if !self.is_near_door(cell) {
            let [flanks, sides] =
                [flanks, [grid.opposite(axis), axis]].map(|pair| pair.map(|side| grid.get_neighbour(cell, side)));
            self.push_door(Door { cell, kind, flanks, sides, group: None, line: self.log.line });
        }
    }

    /// Adds a door across an orthogonal passage. `cells` is its cross-section, one cell thick, and `step` is
    /// the offset of one step through it.
    pub(crate) fn add_door_across(&mut self, cells: Rect, step: Cell, kind: DoorKind) {
        let across = Cell::new(step.y.abs(), step.x.abs());
        let flanks = [cells.top_left() - across, Cell::new(cells.right() - 1, cells.bottom() - 1) + across];
        let group = (cells.area() > 1).then_some(self.features.doors.len() as u32);
        for cell in cells.cells() {
            self.push_door(Door { cell, kind, flanks, sides: [cell - step, cell + step], group, line: self.log.line });
        }
    }

    fn push_door(&mut self, door: Door) {
        self.features.doors.push(door);
        self.features.door_cells.get_or_insert_with(|| self.terrain.floor.create_empty()).insert(door.cell);
        self.remove_water(door.cell);
    }

    /// Lets sight pass a solid cell.
    pub(crate) fn add_window(&mut self, cell: Cell) {
        self.features.windows.push(cell);
    }

    /// Changes every cell of a wide door.
    pub(crate) fn set_door_kind(&mut self, index: usize, kind: DoorKind) {
        let doors = &mut self.features.doors;
        doors[index].kind = kind;
        // A group's number is the index of its first cell, and its cells are consecutive.
        if let group @ Some(first) = doors[index].group {
            doors[first as usize..].iter_mut().take_while(|door| door.group == group).for_each(|door| door.kind = kind);
        }
    }

    pub(crate) fn add_thing(&mut self, thing: Thing) -> StepResult {
        for cell in thing.bounds().cells() {
            self.features.thing_cells.get_or_insert_with(|| self.terrain.floor.create_empty()).insert(cell);
            self.remove_water(cell);
        }
        self.features.things.push(Thing { line: self.log.line, ..thing });
        self.budget.charge(STORAGE_COST / 2)
    }

    pub(crate) fn annotate_thing(&mut self, index: usize, hidden: bool, label: Option<std::sync::Arc<str>>) {
        let thing = &mut self.features.things[index];
        (thing.hidden, thing.label) = (hidden, label);
    }

    /// Moves the key at `index` to `cell`. Its holder must cover both positions.
    pub(crate) fn move_held_key(&mut self, index: usize, cell: Cell) {
        self.features.things[index].cell = cell;
    }

    pub(crate) fn set_start(&mut self, cell: Cell) {
        self.features.start = Some(cell);
        self.remove_water(cell);
    }

    pub(crate) fn set_exit(&mut self, cell: Cell) {
        self.features.exit = Some(cell);
        self.remove_water(cell);
    }
}
