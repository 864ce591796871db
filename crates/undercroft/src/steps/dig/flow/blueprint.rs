//! A flow with positions, and how it is carved into the level.

use std::sync::Arc;

use super::graph::{FlowGraph, FlowKey};
use super::lattice::Lattice;
use super::layout::model::{Layout, Path, RoomBox, get_heading, get_unit, iterate_segments, scale_cell};
use super::rooms::ShapedRoom;
use super::specs::JoinKind;
use crate::dungeon::{DoorKind, Shape, Thing, ThingKind};
use crate::error::Error;
use crate::geometry::{Cell, Grid, Mask, Rect};
use crate::level::{FlowRecord, Level, StepResult};
use crate::rng::Rng;
use crate::steps::dig::room::template::RoomTemplate;

/// It borrows nothing, so that it can wait for the end of the digging.
pub(super) struct Blueprint {
    /// In walking order from the start.
    pub rooms: Vec<PlacedRoom>,
    passages: Vec<Passage>,
    keys: Vec<PlannedKey>,
    exit_room: usize,
    rng: Rng,
}

pub(super) struct PlacedRoom {
    template: Option<RoomTemplate>,
    pub rect: Rect,
    pub room_box: RoomBox,
    slot: Option<Cell>,
    line: u32,
}

struct Passage {
    /// From floor to floor.
    path: Path,
    doors: Vec<(Slice, Option<DoorKind>)>,
    /// The later of its two rooms in walking order.
    last_room: usize,
    line: u32,
}

/// A cross-section of a straight part of a passage.
#[derive(Clone, Copy)]
struct Slice {
    cells: Rect,
    step: Cell,
}

struct PlannedKey {
    room: usize,
    /// `None` for a small key.
    number: Option<u32>,
    label: Option<Arc<str>>,
    /// Its line, and what to report if its room is full.
    error: Error,
}

/// The rooms in which the walk starts and ends.
pub(super) struct Stairs {
    pub start: usize,
    pub exit: usize,
}

impl Blueprint {
    pub(super) fn new(
        level: &Level,
        graph: &FlowGraph,
        stairs: &Stairs,
        rooms: Vec<ShapedRoom>,
        layout: Layout,
        lattice: Option<Lattice>,
        rng: Rng,
    ) -> Result<Self, Error> {
        let (grid, width) = (level.grid(), level.clearance());
        let distances = graph.create_adjacency_list().compute_distances(stairs.start as u32);
        let mut order: Vec<usize> = (0..rooms.len()).collect();
        order.sort_by_key(|&room| distances[room]);
        let mut ranks = vec![0; rooms.len()];
        order.iter().enumerate().for_each(|(rank, &room)| ranks[room] = rank);
        let key_numbers = graph.number_keys(stairs.start);
        let rects: Vec<Rect> = layout.rects.into_iter().flatten().collect();

        let mut passages = Vec::new();
        for (join, mut path) in graph.joins.iter().zip(layout.paths) {
            let last = path.len() - 1;
            let ends = [(0, get_heading(path[0], path[1])), (last, get_heading(path[last], path[last - 1]))];
            for ((index, side), room) in ends.into_iter().zip(join.rooms) {
                let depth = rooms[room].room_box.get_port_at(rects[room], side, path[index]).depth;
                path[index] = path[index] - scale_cell(get_unit(side), depth);
            }
            let kinds: Vec<Option<DoorKind>> = match join.kind {
                JoinKind::Open => Vec::new(),
                JoinKind::Plain => vec![Some(DoorKind::Plain)],
                JoinKind::Secret => vec![Some(DoorKind::Secret)],
                JoinKind::OneWay => vec![Some(DoorKind::OneWay)],
                JoinKind::Window => vec![None],
                JoinKind::Locked | JoinKind::Small => join
                    .keys
                    .iter()
                    .map(|&key| Some(key_numbers[key].map_or(DoorKind::Small, DoorKind::Locked)))
                    .collect(),
            };
            // A secret door faces the room that is reached first. Any other stands in a prefab's doorway, or
            // else before the room that is reached last.
            let is_prefab = join.rooms.map(|room| matches!(rooms[room].template.room.shape, Shape::Prefab(_)));
            let is_reversed = ranks[join.rooms[0]] > ranks[join.rooms[1]];
            let is_at_start = if join.kind == JoinKind::Secret {
                !is_reversed
            } else if is_prefab[0] != is_prefab[1] {
                is_prefab[0]
            } else {
                is_reversed
            };
            let slices = choose_door_slices(&path, width, kinds.len(), is_at_start).ok_or_else(|| {
                join.line.span.create_error(format!(
                    "the passage {} has no space for {} doors; give it a `length`",
                    graph.describe_join(join),
                    kinds.len()
                ))
            })?;
            let last_room = ranks[join.rooms[0]].max(ranks[join.rooms[1]]);
            passages.push(Passage {
                path,
                doors: slices.into_iter().zip(kinds).collect(),
                last_room,
                line: join.line.number(),
            });
        }
        passages.sort_by_key(|passage| passage.last_room);

        let plan_key = |(key, &number): (&FlowKey, &Option<u32>)| {
            let room = key.room.expect("every lock of a winnable flow has its key");
            let error = key
                .line
                .span
                .create_error(format!("{} has no free cell for this key; enlarge the room", graph.describe_room(room)));
            PlannedKey { room: ranks[room], number, label: key.label.clone(), error }
        };
        let mut keys: Vec<PlannedKey> = graph.keys.iter().zip(&key_numbers).map(plan_key).collect();
        keys.sort_by_key(|key| key.number.unwrap_or(u32::MAX));
        let mut placed: Vec<(usize, PlacedRoom)> = rooms
            .into_iter()
            .zip(rects)
            .map(|(room, rect)| PlacedRoom::new(room, rect, grid, lattice))
            .enumerate()
            .collect();
        placed.sort_by_key(|(room, _)| ranks[*room]);
        Ok(Self {
            rooms: placed.into_iter().map(|(_, room)| room).collect(),
            passages,
            keys,
            exit_room: ranks[stairs.exit],
            rng,
        })
    }

    /// Every room's rectangle and every segment.
    pub(super) fn iterate_rects(&self, width: i32) -> impl Iterator<Item = Rect> {
        self.rooms
            .iter()
            .map(|room| room.rect)
            .chain(self.passages.iter().flat_map(move |passage| iterate_segments(&passage.path, width)))
    }

    /// Adds each room with the passages that lead to it, and then the keys.
    pub(super) fn carve_into(&mut self, level: &mut Level) -> StepResult {
        let (first_room, mut cells) = (level.rooms().len(), level.floor().create_empty());
        let mut passages = self.passages.iter().peekable();
        for (index, room) in self.rooms.iter_mut().enumerate() {
            let template = room.template.take().expect("a blueprint is carved once");
            level.log.line = room.line;
            level.add_room(template.room, &room.rect.expand(1).into())?;
            room.slot.inspect(|&slot| level.set_room_slot(slot));
            while let Some(passage) = passages.next_if(|passage| passage.last_room == index) {
                passage.carve_into(level, &mut cells);
            }
            level.log.record_event()?;
        }
        let rooms = first_room..level.rooms().len();
        level.set_flow(FlowRecord {
            rooms,
            passages: cells,
            start_room: first_room,
            exit_room: first_room + self.exit_room,
        });

        for key in &self.keys {
            let (grid, room, width) = (level.grid(), &level.rooms()[first_room + key.room], level.clearance());
            level.budget.charge(8 * room.area() as usize)?;
            // Away from the walls if possible, and off the centre, where stairs go.
            let is_clear =
                |cell: Cell| Rect::new(cell.x, cell.y, width, width).cells().all(|other| room.contains(other));
            let rank_cell = |&cell: &Cell| {
                (
                    cell != room.center,
                    is_clear(cell),
                    !level.is_near_door(cell),
                    grid.touching(cell).all(|other| room.contains(other)),
                    self.rng.next_u64(),
                )
            };
            let cell = room
                .cells()
                .filter(|&cell| !level.is_occupied(cell))
                .max_by_key(rank_cell)
                .ok_or_else(|| key.error.clone())?;
            let kind = if key.number.is_some() { ThingKind::Key } else { ThingKind::SmallKey };
            level.log.line = key.error.line;
            level.add_thing(Thing {
                key: key.number,
                label: key.label.clone(),
                ..Thing::new(kind.into_str().into(), cell)
            })?;
            level.log.record_event()?;
        }
        Ok(())
    }
}

impl PlacedRoom {
    fn new(
        ShapedRoom { mut template, rect: own_rect, room_box, line, .. }: ShapedRoom,
        rect: Rect,
        grid: Grid,
        lattice: Option<Lattice>,
    ) -> Self {
        template.translate_by(grid, rect.top_left() - own_rect.top_left());
        Self {
            template: Some(template),
            rect,
            room_box,
            slot: lattice.map(|lattice| lattice.get_slot(rect.center())),
            line,
        }
    }
}

impl Passage {
    fn carve_into(&self, level: &mut Level, passage_cells: &mut Mask) {
        level.log.line = self.line;
        for rect in iterate_segments(&self.path, level.clearance()) {
            level.carve_corridor_rect(rect);
            passage_cells.fill_rect(rect);
        }
        for &(Slice { cells, step }, kind) in &self.doors {
            match kind {
                Some(kind) => level.add_door_across(cells, step, kind),
                None => cells.cells().for_each(|cell| {
                    level.fill_cell(cell);
                    level.add_window(cell);
                }),
            }
        }
    }
}

/// `count` slices that do not touch, in the order of the path. Two or more include both ends; a single one is
/// at the start or the end.
fn choose_door_slices(path: &[Cell], width: i32, count: usize, is_at_start: bool) -> Option<Vec<Slice>> {
    let mut slices = path.array_windows().flat_map(|&[from, to]| {
        let (heading, length) = (get_heading(from, to), Grid::Square.distance(from, to) as i32);
        let (step, size) =
            (get_unit(heading), if heading % 2 == 0 { Cell::new(1, width) } else { Cell::new(width, 1) });
        // The slices between the brush at `from` and the brush at `to`.
        let first = from + scale_cell(step, if heading < 2 { width } else { 1 });
        (0..length - width)
            .map(move |index| first + scale_cell(step, index))
            .map(move |cell| Slice { cells: Rect::new(cell.x, cell.y, size.x, size.y), step })
    });
    let mut chosen: Vec<Slice> = Vec::new();
    let last = if count > 1 || count == 1 && !is_at_start { slices.next_back() } else { None };
    while chosen.len() + last.iter().len() < count {
        let slice = slices.next()?;
        if chosen.iter().chain(&last).all(|other| other.cells.expand(1).intersection(slice.cells).is_empty()) {
            chosen.push(slice);
        }
    }
    chosen.extend(last);
    Some(chosen)
}
