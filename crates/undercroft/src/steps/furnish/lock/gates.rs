//! Gates: the candidate positions for locked doors.

use crate::dungeon::{Door, DoorKind, Shape};
use crate::geometry::{Cell, Rect};
use crate::level::carve::Crossing;
use crate::level::{Level, StepResult};

/// The distance in cells between gates, so that building one does not affect another.
const MIN_GATE_SPACING: i32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub crossing: Crossing,
    pub door: Cell,
    /// The index in `Level::doors` of the door that is already there.
    existing_door: Option<u32>,
}

impl Gate {
    /// The cost of the terrain change that building it requires.
    pub(super) fn get_cost(&self) -> i64 {
        if self.existing_door.is_some() { 0 } else { 8 * i64::from(self.crossing.length) - 4 }
    }

    /// The kind of the door that is already there.
    pub(super) fn get_existing_kind(&self, level: &Level) -> Option<DoorKind> {
        self.existing_door.map(|index| level.doors()[index as usize].kind)
    }

    pub(super) fn build_door(self, level: &mut Level, kind: DoorKind) {
        match self.existing_door {
            Some(door) => level.set_door_kind(door as usize, kind),
            None => {
                self.crossing.narrow_to(level, self.door);
                level.add_door(self.door, kind);
            }
        }
    }
}

/// Every door, and spaced crossings of up to `max_width` cells: room entrances first, then by ascending width.
pub(super) fn find_gates(level: &mut Level, max_width: u8, stairs: [Cell; 2]) -> StepResult<Vec<Gate>> {
    let grid = level.grid();
    let create_gate = |(door, index): (&Door, u32)| Gate {
        crossing: Crossing::from_cell(door.cell),
        door: door.cell,
        existing_door: Some(index),
    };
    let mut gates: Vec<Gate> = level.doors().iter().zip(0..).map(create_gate).collect();
    let mut excluded = level.floor().create_empty();
    gates
        .iter()
        .map(|gate| gate.door)
        .chain(stairs)
        .chain(level.things().iter().filter(|_| level.clearance() > 1).map(|key| key.cell))
        .for_each(|cell| excluded.fill_rect(Rect::spanning(cell, cell).expand(1.max(level.clearance() - 1))));

    let mut entrances = level.room_cells().find_adjacent_cells(grid);
    entrances.intersect_with(level.corridors());
    let mut crossings_by_width =
        vec![entrances.cells().map(|cell| Crossing::from_entrance(level, cell)).collect::<Vec<_>>()];
    crossings_by_width.resize(usize::from(max_width) + 1, Vec::new());
    if max_width > 0 {
        // Tunnel rooms count as passages, because `connect grow` creates no corridors.
        let mut passages = level.floor().clone();
        level
            .rooms()
            .iter()
            .filter(|room| room.shape != Shape::Tunnel)
            .for_each(|room| passages.erase_set(&room.cell_set));
        passages.difference_with(&level.floor().erode(grid));
        level.budget.charge(passages.count() as usize * (4 + usize::from(max_width) / 2))?;
        for cell in passages.cells() {
            for crossing in
                (0..grid.side_count() / 2).filter_map(|axis| Crossing::find_starting_at(level, cell, axis, max_width))
            {
                crossings_by_width[usize::from(crossing.length)].push(crossing);
            }
        }
    }
    for crossing in crossings_by_width.into_iter().flatten() {
        let is_clear = !crossing.cells(grid).any(|cell| excluded.contains_unchecked(cell));
        if let Some(door) = is_clear.then(|| crossing.find_door_cell(level)).flatten() {
            excluded.fill_rect(crossing.bounds(grid).expand(MIN_GATE_SPACING.max(level.clearance())));
            gates.push(Gate { crossing, door, existing_door: None });
        }
    }
    Ok(gates)
}
