//! Adding, moving and removing rooms.

use std::sync::Arc;

use super::STORAGE_COST;
use crate::dungeon::{Pose, Room, Shape};
use crate::geometry::{Cell, RunLengthSet};
use crate::level::{FlowRecord, Level, StepResult, Terrain};

pub(crate) struct NewRoom {
    pub shape: Shape,
    pub name: Option<Arc<str>>,
    pub center: Cell,
    pub circle: Option<(Cell, i32)>,
    pub gap: i32,
    pub pose: Pose,
    pub cells: RunLengthSet,
}

impl Level {
    pub(crate) fn reserve_room_capacity(&mut self, additional: usize) {
        self.features.rooms.reserve(additional);
    }

    /// Adds a room. `halo` is its cells and its gap; cave inside the gap becomes wall.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn add_room(&mut self, room: NewRoom, halo: &RunLengthSet) -> StepResult {
        let NewRoom { shape, name, center, circle, gap, pose, cells } = room;
        self.budget.charge(STORAGE_COST + halo.bounds().area() as usize / 16)?;
        let Terrain { floor, room_cells, corridors, reserved, has_cave, min_gap, has_irregular_rooms, .. } =
            &mut self.terrain;
        cells.for_each_rect(|block| floor.fill_rect_in_both(block, room_cells));
        reserved.fill_set(halo);
        if *has_cave {
            halo.for_each_rect(|block| floor.erase_rect_except(block, [room_cells, corridors]));
        }
        *min_gap = gap.min(*min_gap);
        *has_irregular_rooms |= gap == 0;
        let (id, line) = (self.features.rooms.len() as u32, self.log.line);
        self.features.rooms.push(Room {
            id,
            name,
            shape,
            center,
            line,
            slot: None,
            cell_set: cells,
            circle,
            gap: gap as u8,
            pose,
        });
        Ok(())
    }

    /// Records the lattice slot of the newest room.
    pub(crate) fn set_room_slot(&mut self, slot: Cell) {
        self.features.rooms.last_mut().expect("a room was added").slot = Some(slot);
    }

    pub(crate) fn set_flow(&mut self, flow: FlowRecord) {
        self.features.flow = Some(flow);
    }

    /// Records that some room may touch another or consist of several parts.
    pub(crate) fn mark_irregular_rooms(&mut self) {
        self.terrain.has_irregular_rooms = true;
    }

    /// Makes a prefab's wall a barrier, unless a room or corridor owns the cell.
    pub(crate) fn add_barrier(&mut self, cell: Cell) {
        let Terrain { floor, room_cells, corridors, barriers, .. } = &mut self.terrain;
        if !room_cells.contains_unchecked(cell) && !corridors.contains_unchecked(cell) {
            barriers.get_or_insert_with(|| floor.create_empty()).insert(cell);
        }
    }

    /// Gives the room at `index` these floor cells, which have no owner.
    pub(crate) fn extend_room(&mut self, index: usize, cells: &[Cell]) {
        let room = &mut self.features.rooms[index];
        room.cell_set = room.cells().chain(cells.iter().copied()).collect();
        self.terrain.room_cells.fill_set(&room.cell_set);
    }

    /// Attributes the room at `index` to the running line.
    pub(crate) fn adopt_room(&mut self, index: usize) {
        self.features.rooms[index].line = self.log.line;
    }

    /// Makes these cells solid, whoever owns them. Their rooms stay listed until they are replaced or removed.
    pub(crate) fn clear_cells(&mut self, cells: &RunLengthSet) {
        self.terrain.room_cells.erase_set(cells);
        cells.cells().for_each(|cell| self.fill_cell(cell));
        self.features.doorways.retain(|&(cell, _)| !cells.contains(cell));
    }

    /// Replaces all gaps and barriers by those of the rooms that remain, given as halos and walls.
    pub(crate) fn reset_reservations<'a, Walls: Iterator<Item = Cell>>(
        &mut self,
        footprints: impl Iterator<Item = (&'a RunLengthSet, Walls)>,
    ) {
        self.terrain.reserved.erase_rect(self.interior());
        self.terrain.barriers = None;
        for (halo, walls) in footprints {
            self.terrain.reserved.fill_set(halo);
            walls.for_each(|wall| self.add_barrier(wall));
        }
    }

    /// Moves the newest room into the list position of the cleared room at `index`. `merge` receives both,
    /// to copy what the new one inherits.
    pub(crate) fn replace_room_by_last(&mut self, index: usize, merge: impl FnOnce(&mut Room, Room)) {
        let cleared = self.features.rooms.swap_remove(index);
        let room = &mut self.features.rooms[index];
        room.id = cleared.id;
        merge(room, cleared);
    }

    /// Removes the cleared rooms with these sorted ids, and renumbers the rest.
    pub(crate) fn remove_rooms(&mut self, ids: &[u32]) {
        self.features.rooms.retain(|room| ids.binary_search(&room.id).is_err());
        self.features.rooms.iter_mut().zip(0..).for_each(|(room, id)| room.id = id);
    }
}
