//! Replays a dungeon's generation by running it again, so that ordinary runs keep no history.

use crate::dungeon::{Dungeon, Tile};
use crate::geometry::{Cell, Mask, Rect};
use crate::level::{Budget, Level};
use crate::recipe::Recipe;
use crate::schema::Stage;
use crate::steps::is_displacing;

/// The state of a dungeon after one generation event.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The map so far.
    pub dungeon: Dungeon,
    /// The recipe line that was running, from 1.
    pub line: u32,
}

/// The recipe line that produced each cell of a dungeon.
#[derive(Clone, Debug)]
pub struct Origins {
    bounds: Rect,
    /// 0 for rock that was never touched.
    lines: Vec<u32>,
}

impl Origins {
    /// The line that last changed the terrain, room, water or door of `cell`.
    pub fn line(&self, cell: Cell) -> Option<u32> {
        let is_on_map = self.bounds.contains(cell);
        is_on_map.then(|| self.lines[self.bounds.index_of(cell)]).filter(|&line| line != 0)
    }

    fn set_line(&mut self, cell: Cell, line: u32) {
        self.lines[self.bounds.index_of(cell)] = line;
    }
}

impl Recipe {
    /// A dungeon of this recipe as it stood after an event, from 1 (bare rock) to [`Dungeon::events`].
    pub fn replay(&self, dungeon: &Dungeon, event: u32) -> Frame {
        let attempt = self.get_attempt(dungeon);
        let mut level = attempt.create_level(Budget::default());
        level.log.last_event = Some(event.clamp(1, dungeon.events()));
        // This attempt succeeded before, so only reaching `last_event` can stop it.
        let _paused = attempt.run_stages(&mut level, Stage::Edit, &mut |_| {});
        let line = level.log.line;
        Frame { dungeon: if event >= dungeon.events() { dungeon.clone() } else { attempt.create_dungeon(level) }, line }
    }

    /// The line that made each cell of a dungeon of this recipe.
    pub fn origins(&self, dungeon: &Dungeon) -> Origins {
        let (attempt, bounds) = (self.get_attempt(dungeon), dungeon.floor.bounds());
        let mut origins = Origins { bounds, lines: vec![0; bounds.area() as usize] };
        let mut previous: [Mask; 2] = std::array::from_fn(|_| dungeon.floor.create_empty());
        let (mut known_room_count, mut last_line) = (0, 0);
        let mut record_changes = |level: &Level| {
            let line = std::mem::replace(&mut last_line, level.log.line);
            // Comparing whole masks after each of many rooms would cost rooms times cells.
            let new_rooms =
                level.rooms().get(std::mem::replace(&mut known_room_count, level.rooms().len())..).unwrap_or_default();
            for cell in new_rooms.iter().flat_map(|room| room.cells()) {
                origins.set_line(cell, line);
                previous[0].insert(cell);
            }
            if !new_rooms.is_empty()
                && !level.has_cave()
                && !is_displacing(self.program.find_line(line))
                && level.doorways().is_empty()
            {
                return;
            }
            for (previous, current) in previous.iter_mut().zip([Some(level.floor()), level.water()]) {
                if let Some(current) = current.filter(|current| current.bounds() == bounds && *current != previous) {
                    previous.combine(current, |previous, current| previous ^ current);
                    previous.cells().for_each(|cell| origins.set_line(cell, line));
                    previous.clone_from(current);
                }
            }
        };
        let mut level = attempt.create_level(Budget::default());
        let _finished = attempt.run_stages(&mut level, Stage::Edit, &mut record_changes);
        record_changes(&level);
        let has_displacing_room = self.program.lines.iter().any(is_displacing);
        // A displaced or replaced room still belongs to its own line.
        for room in dungeon.rooms().iter().filter(|_| has_displacing_room) {
            room.cells()
                .filter(|&cell| dungeon.tile(cell) != Tile::Water)
                .for_each(|cell| origins.set_line(cell, room.line));
        }
        dungeon.doors().iter().for_each(|door| origins.set_line(door.cell, door.line));
        origins
    }
}
