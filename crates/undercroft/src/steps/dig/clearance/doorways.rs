//! Prefabs' doorways under a clearance: a run of `+` between two walls is one wide doorway.

use crate::dungeon::DoorKind;
use crate::geometry::{Cell, Rect};
use crate::level::Level;

pub(super) struct Doorway {
    cells: Rect,
    /// The offset of one step through it.
    step: Cell,
    /// The line that placed its prefab.
    line: u32,
}

impl Doorway {
    /// The rows of cells before and behind it.
    fn get_sides(&self) -> [Rect; 2] {
        [Cell::default() - self.step, self.step].map(|offset| self.cells.translate(offset))
    }

    fn count_open_sides(&self, level: &Level) -> usize {
        self.get_sides().into_iter().filter(|&side| level.floor().intersects_rect(side)).count()
    }

    fn has_solid_flanks(&self, level: &Level) -> bool {
        let across = Cell::new(self.step.y, self.step.x);
        let flanks = [self.cells.top_left() - across, Cell::new(self.cells.right(), self.cells.bottom()) - self.step];
        !flanks.into_iter().any(|flank| level.floor().contains(flank))
    }
}

/// Walls up the doorways that `connect` did not use, and digs the full width of both sides of the used ones.
/// Returns the used ones.
pub(super) fn open_or_fill_doorways(level: &mut Level) -> Vec<Doorway> {
    let mut doorways = take_doorways(level);
    for doorway in &doorways {
        if level.is_connected() && doorway.count_open_sides(level) == 1 {
            doorway.cells.cells().for_each(|cell| level.fill_cell(cell));
        }
    }
    doorways.retain(|doorway| level.floor().intersects_rect(doorway.cells) && doorway.count_open_sides(level) == 2);
    for cell in doorways.iter().flat_map(Doorway::get_sides).flat_map(Rect::cells) {
        if level.can_dig(cell) {
            level.carve_corridor(cell);
        }
    }
    doorways
}

/// Gives each doorway a door if one fits.
pub(super) fn add_doors(level: &mut Level, doorways: &[Doorway]) {
    for doorway in doorways {
        let has_floor = doorway.get_sides().into_iter().flat_map(Rect::cells).all(|cell| level.floor().contains(cell));
        if has_floor && doorway.has_solid_flanks(level) && !doorway.cells.cells().any(|cell| level.is_near_door(cell)) {
            level.log.line = doorway.line;
            level.add_door_across(doorway.cells, doorway.step, DoorKind::Plain);
        }
    }
}

fn take_doorways(level: &mut Level) -> Vec<Doorway> {
    let cells = level.take_doorways();
    let mut mask = level.floor().create_empty();
    cells.iter().for_each(|&(cell, _)| mask.insert(cell));
    mask.intersect_with(level.corridors());
    let mut doorways = Vec::new();
    for (first, line) in cells {
        for across in [Cell::new(1, 0), Cell::new(0, 1)].into_iter().filter(|&across| !mask.contains(first - across)) {
            let run = std::iter::successors(Some(first), |&cell| Some(cell + across));
            let Some(last) = run.take_while(|&cell| mask.contains(cell)).last() else { continue };
            let doorway = Doorway { cells: Rect::spanning(first, last), step: Cell::new(across.y, across.x), line };
            if doorway.cells.area() >= level.clearance() as u32 && doorway.has_solid_flanks(level) {
                doorways.push(doorway);
            }
        }
    }
    doorways
}
