//! A finished dungeon: plain data, read by analysis, drawing, export and play.

mod describe;
mod features;
mod openings;
mod room;
mod room_graph;
mod thing_kind;
mod tile;
mod zones;

use std::sync::{Arc, OnceLock};

pub use features::{Door, DoorKind, Note, Thing};
pub(crate) use room::Pose;
pub use room::{Room, Shape};
#[cfg(feature = "draw")]
pub(crate) use room_graph::RoomFinder;
use room_graph::RoomGraph;
pub(crate) use thing_kind::ThingKind;
pub use tile::Tile;
pub(crate) use tile::compute_tiles;
pub(crate) use zones::DoorZones;

use crate::geometry::{Cell, Grid, Mask, Run};

/// What decided a map's successful attempt besides recipe, seed, level and attempt index. Replay needs it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AttemptOptions {
    /// Prefabs are placed only where they block no room.
    pub preserves_access: bool,
    /// Displacing rooms are left out.
    pub skips_displacing_rooms: bool,
    pub start_hint: Option<Cell>,
}

/// Finds the solution of a map whose keys are not a chain. It is a pointer so that a program that links only the
/// basic steps does not link it.
pub(crate) type SolutionPlanner = fn(&Dungeon) -> Option<Vec<Cell>>;

/// A finished map with its rooms, doors and things. [`Recipe::generate`](crate::Recipe::generate) makes one.
#[derive(Clone, Debug)]
pub struct Dungeon {
    pub(crate) recipe: Arc<str>,
    pub(crate) seed: String,
    pub(crate) level: u32,
    pub(crate) grid: Grid,
    pub(crate) floor: Mask,
    pub(crate) tiles: Vec<Tile>,
    pub(crate) rooms: Vec<Room>,
    /// In row-major order.
    pub(crate) doors: Vec<Door>,
    pub(crate) things: Vec<Thing>,
    /// In row-major order.
    pub(crate) windows: Vec<Cell>,
    pub(crate) has_flow: bool,
    pub(crate) solution_planner: Option<SolutionPlanner>,
    pub(crate) start: Option<Cell>,
    pub(crate) exit: Option<Cell>,
    pub(crate) notes: Vec<Note>,
    pub(crate) rerolled_by: Vec<u32>,
    /// The work units spent per attempt, averaged over this attempt and the rejected ones.
    pub(crate) mean_roll_cost: u64,
    pub(crate) event_count: u32,
    pub(crate) attempt_options: AttemptOptions,
    /// The runs of all rooms, and of all things, in row-major order and each with its owner's index. Built on first
    /// use.
    pub(crate) room_index: OnceLock<Vec<(Run, u32)>>,
    pub(crate) thing_index: OnceLock<Vec<(Run, u32)>>,
    pub(crate) room_graph: OnceLock<RoomGraph>,
}

impl Dungeon {
    /// The text of the recipe that made it.
    pub fn recipe(&self) -> &str {
        &self.recipe
    }

    /// Its seed, trimmed.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// Which floor of the seed it is, from 1.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// Square or hex.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.floor.bounds().w
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.floor.bounds().h
    }

    /// The tile of a cell; [`Tile::OutOfBounds`] off the map.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        if self.floor.bounds().contains(cell) {
            self.tiles[self.floor.bounds().index_of(cell)]
        } else {
            Tile::OutOfBounds
        }
    }

    /// Every tile, row by row.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Whether one can stand on the cell. Doors count, locked and secret ones too.
    #[inline]
    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.floor.contains(cell)
    }

    /// The rooms, in the order made.
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    /// The doors, in row-major order.
    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    /// The keys in their order, then the other things in the order placed.
    pub fn things(&self) -> &[Thing] {
        &self.things
    }

    /// The numbered keys, then the small keys. Without a flow, `small_key` is a kind of the user's own.
    pub(crate) fn iterate_keys(&self) -> impl Iterator<Item = &Thing> {
        let key_count = self.things.iter().take_while(|thing| thing.key.is_some()).count();
        let candidates = if self.has_flow { &self.things[key_count..] } else { &[] };
        self.things[..key_count].iter().chain(candidates.iter().filter(|thing| self.is_small_key(thing)))
    }

    pub(crate) fn is_small_key(&self, thing: &Thing) -> bool {
        self.has_flow && thing.built_in_kind() == Some(ThingKind::SmallKey)
    }

    /// The wall cells that sight passes, in row-major order.
    pub fn windows(&self) -> &[Cell] {
        &self.windows
    }

    /// The position of the start stairs.
    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    /// The position of the exit stairs.
    pub fn exit(&self) -> Option<Cell> {
        self.exit
    }

    /// Where the dungeon falls short of its recipe, by line.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The number of attempts rejected before this one.
    pub fn rerolls(&self) -> u32 {
        self.rerolled_by.len() as u32
    }

    /// For each rejected attempt, the recipe line that failed.
    pub fn rerolled_by(&self) -> &[u32] {
        &self.rerolled_by
    }

    /// How many rooms, corridors, passes and other events went into it; see
    /// [`Recipe::replay`](crate::Recipe::replay).
    pub fn events(&self) -> u32 {
        self.event_count
    }

    /// The room that the cell belongs to.
    pub fn room_at(&self, cell: Cell) -> Option<&Room> {
        let index = self.room_index.get_or_init(|| {
            sort_runs(self.rooms.iter().flat_map(|room| room.cell_set.runs().map(|run| (run, room.id))).collect())
        });
        find_owner(index, cell).map(|id| &self.rooms[id])
    }

    /// Whether the cell is one of [`Self::windows`].
    pub fn has_window(&self, cell: Cell) -> bool {
        self.windows.binary_search(&cell).is_ok()
    }

    /// The door on the cell.
    pub fn door_at(&self, cell: Cell) -> Option<&Door> {
        self.doors.binary_search_by_key(&cell, |door| door.cell).ok().map(|index| &self.doors[index])
    }

    /// The thing that covers the cell; of a key and its holder, the holder.
    pub fn thing_at(&self, cell: Cell) -> Option<&Thing> {
        let index = self.thing_index.get_or_init(|| {
            let mut runs = Vec::with_capacity(self.things.len());
            for (thing, index) in self.things.iter().zip(0..) {
                let Thing { cell: Cell { x, y }, w, h, .. } = *thing;
                runs.extend((y..y + h).map(|y| (Run { y, start: x, end: x + w }, index)));
            }
            let mut runs = sort_runs(runs);
            // Only a key and its holder overlap, and the holder is listed later.
            runs.dedup_by(|next, previous| {
                let overlaps = next.0.y == previous.0.y && next.0.start < previous.0.end;
                if overlaps && next.1 > previous.1 {
                    *previous = *next;
                }
                overlaps
            });
            runs
        });
        find_owner(index, cell).map(|index| &self.things[index])
    }
}

fn sort_runs(mut index: Vec<(Run, u32)>) -> Vec<(Run, u32)> {
    index.sort_unstable();
    index
}

fn find_owner(index: &[(Run, u32)], cell: Cell) -> Option<usize> {
    let (run, owner) = index.get(index.partition_point(|(run, _)| (run.y, run.end) <= (cell.y, cell.x)))?;
    run.rect().contains(cell).then_some(*owner as usize)
}
