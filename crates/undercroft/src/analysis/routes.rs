//! Distances and shortest paths.

use crate::dungeon::{DoorKind, DoorZones, Dungeon};
use crate::geometry::{Cell, Rect};
use crate::graph::{Bfs, Regions, Visit};

/// The number of steps from one cell to every other.
#[derive(Clone, Debug)]
pub struct Distances {
    bounds: Rect,
    /// The distance plus 1, so that zeroed memory means unreachable.
    biased_distances: Vec<u32>,
    longest: u32,
}

impl Distances {
    /// The steps to the cell, if it can be reached.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<u32> {
        let is_on_map = self.bounds.contains(cell);
        is_on_map.then(|| self.biased_distances[self.bounds.index_of(cell)])?.checked_sub(1)
    }

    /// The steps to each cell, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Option<u32>> {
        self.biased_distances.iter().map(|biased| biased.checked_sub(1))
    }

    /// The steps to the farthest cell that can be reached.
    pub fn longest(&self) -> u32 {
        self.longest
    }
}

impl Dungeon {
    /// The steps from `from` to every cell, through doors of all kinds.
    pub fn distances(&self, from: Cell) -> Distances {
        let bounds = self.floor.bounds();
        let (mut biased_distances, mut longest) = (vec![0; bounds.area() as usize], 0);
        let sources = self.is_walkable(from).then_some(from);
        Bfs::frontier_only().search_cells(self.grid, &mut self.floor.clone(), sources, |cell, distance| {
            biased_distances[bounds.index_of(cell)] = distance + 1;
            longest = distance;
            Visit::Spread
        });
        Distances { bounds, biased_distances, longest }
    }

    /// A shortest path between two cells, both included, through doors of all kinds.
    pub fn path(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        if !self.is_walkable(from) || !self.is_walkable(to) {
            return None;
        }
        let mut bfs = Bfs::default();
        let distance = bfs.find_distance(self.grid, &mut self.floor.clone(), from, to)?;
        Some(bfs.trace_path(self.grid, to, distance))
    }

    /// The shortest walk from the start to the exit. It fetches the keys that it uses, and passes a secret door only
    /// if no walk avoids it. With more than about ten keys that can be fetched in any order, a shorter one may exist.
    pub fn solution(&self) -> Option<Vec<Cell>> {
        let mut walk = vec![self.start?];
        self.walk_key_chain(|bfs, target, distance| walk.extend(&bfs.trace_path(self.grid, target, distance)[1..]))
            .map(|_| walk)
            .or_else(|| self.solution_planner?(self))
    }

    /// The number of steps of [`Self::solution`].
    pub(super) fn measure_solution(&self) -> Option<u32> {
        self.walk_key_chain(|_, _, _| {}).or_else(|| Some(self.solution_planner?(self)?.len() as u32 - 1))
    }

    /// The parts of the map that are joined by side steps.
    pub fn regions(&self) -> Regions {
        Regions::label_by_sides(&self.floor, self.grid)
    }

    /// Walks to each key in turn and then to the exit, and returns the number of steps. `None` unless that is the
    /// shortest walk, and needs no secret door.
    fn walk_key_chain(&self, mut on_leg: impl FnMut(&Bfs, Cell, u32)) -> Option<u32> {
        let (mut position, exit) = (self.start?, self.exit?);
        let key_cells: Vec<Cell> = self.things.iter().map_while(|thing| thing.key.map(|_| thing.cell)).collect();
        if !self.has_key_chain(position, &key_cells, exit) {
            return None;
        }
        let mut open = self.floor.clone();
        let mut doors_by_key = vec![Vec::new(); key_cells.len()];
        for door in self.doors.iter().filter(|door| door.kind != DoorKind::Plain) {
            open.remove(door.cell);
            if let Some(key) = door.kind.key() {
                doors_by_key.get_mut(key as usize - 1)?.push(door.cell);
            }
        }
        let (mut bfs, mut step_count) = (Bfs::default(), 0u32);
        let legs = key_cells.iter().copied().zip(doors_by_key.iter().map(Vec::as_slice));
        for (target, unlocked_doors) in legs.chain([(exit, &[][..])]) {
            let distance = bfs.find_distance(self.grid, &mut open, position, target)?;
            on_leg(&bfs, target, distance);
            bfs.restore_cells(&mut open);
            unlocked_doors.iter().for_each(|&door| open.insert(door));
            step_count = step_count.saturating_add(distance);
            position = target;
        }
        Some(step_count)
    }

    /// Whether each key is needed for the next and the last for the exit, with no one-way or small door about.
    fn has_key_chain(&self, start: Cell, key_cells: &[Cell], exit: Cell) -> bool {
        if self.has_flow && self.doors.iter().any(|door| matches!(door.kind, DoorKind::OneWay | DoorKind::Small)) {
            return false;
        }
        if key_cells.is_empty() {
            return true;
        }
        let zones = DoorZones::new(self.grid, &self.floor, &self.doors, &self.things);
        let Some(start_zone) = zones.regions.at(start) else { return false };
        let arrivals = zones.graph.explore(start_zone).arrivals;
        let find_highest_key = |cell| Some(arrivals[zones.regions.at(cell)? as usize]?.highest_key);
        key_cells
            .iter()
            .chain([&exit])
            .zip(0..)
            .all(|(&cell, previous_key)| find_highest_key(cell) == Some(previous_key))
    }
}
