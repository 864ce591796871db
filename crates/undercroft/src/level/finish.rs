//! Turns a level into a dungeon.

use std::sync::{Arc, OnceLock};

use super::{Features, Level, Terrain};
use crate::dungeon::{Dungeon, Note, SolutionPlanner, Tile, compute_tiles};

/// What a dungeon records of its origin.
pub(crate) struct Provenance<'a> {
    pub recipe: &'a Arc<str>,
    pub seed: &'a str,
    pub level: u32,
    /// The notes on the recipe's text.
    pub notes: &'a [Note],
    pub solution_planner: Option<SolutionPlanner>,
}

impl Level {
    pub(crate) fn into_dungeon(self, provenance: Provenance) -> Dungeon {
        let Terrain { grid, floor, corridors, water, .. } = self.terrain;
        let Features { rooms, mut doors, mut things, mut windows, flow, start, exit, .. } = self.features;
        let mut tiles = compute_tiles(grid, &floor, &corridors);
        let water_tiles = water.iter().flat_map(|water| water.cells()).map(|cell| (cell, Tile::Water));
        let door_tiles = doors.iter().map(|door| (door.cell, Tile::Door));
        water_tiles.chain(door_tiles).for_each(|(cell, tile)| tiles[floor.bounds().index_of(cell)] = tile);
        doors.sort_unstable_by_key(|door| door.cell);
        windows.sort_unstable();
        if flow.is_some() {
            // Its small keys were added before the keys of `lock`.
            let (mut keys, others): (Vec<_>, Vec<_>) = things.into_iter().partition(|thing| thing.key.is_some());
            keys.extend(others);
            things = keys;
        }
        let events = self.log.event_count;
        let mut notes: Vec<Note> = provenance.notes.iter().cloned().chain(self.log.into_notes()).collect();
        notes.sort_by_key(|note| note.line);
        Dungeon {
            recipe: provenance.recipe.clone(),
            seed: provenance.seed.to_owned(),
            level: provenance.level,
            grid,
            notes,
            floor,
            tiles,
            rooms,
            doors,
            things,
            windows,
            has_flow: flow.is_some(),
            solution_planner: provenance.solution_planner,
            start,
            exit,
            rerolled_by: Vec::new(),
            event_count: events,
            mean_roll_cost: 0,
            attempt_options: self.options,
            room_index: OnceLock::new(),
            thing_index: OnceLock::new(),
            room_graph: OnceLock::new(),
        }
    }
}
