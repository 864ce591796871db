//! What follows from the passages between rooms: neighbours, depths and numbers. It is built on first use.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::{Door, DoorKind, DoorZones, Dungeon, Room, Tile};
use crate::geometry::{Cell, Mask, Rect};
use crate::graph::{Bfs, Passage, Visit, find_passages};

#[derive(Clone, Debug)]
pub(crate) struct RoomGraph {
    /// A gate is the index of a door that is not plain; of a wide door, that of its first cell.
    #[cfg_attr(not(feature = "draw"), expect(dead_code))]
    pub passages: Vec<Passage>,
    /// By door index.
    door_rooms: Vec<[Option<u32>; 2]>,
    /// This and the following are by room id.
    neighbours: Vec<Vec<u32>>,
    depths: Vec<Option<u32>>,
    /// Empty on a map without a flow.
    numbers: Vec<u32>,
}

impl Dungeon {
    /// The number that pictures show for `room`, from 1: in walking order from the start if the recipe has a
    /// `flow`, otherwise its id plus 1.
    pub fn get_room_number(&self, room: &Room) -> u32 {
        if self.has_flow { self.get_room_graph().numbers[room.id as usize] } else { room.id + 1 }
    }

    /// The fewest passages from the start's room to `room`, through doors of all kinds but never against a
    /// one-way door. `None` if there is no start or no such path.
    pub fn get_room_depth(&self, room: &Room) -> Option<u32> {
        self.get_room_graph().depths[room.id as usize]
    }

    /// The ids of the rooms that share a passage with `room`, in either direction, in rising order.
    pub fn get_room_neighbours(&self, room: &Room) -> &[u32] {
        &self.get_room_graph().neighbours[room.id as usize]
    }

    /// For each of `door.sides`, the id of the nearest room that is reached from there without passing `door`.
    pub fn get_door_rooms(&self, door: &Door) -> [Option<u32>; 2] {
        self.find_door_index(door.cell).map_or([None; 2], |index| self.get_room_graph().door_rooms[index])
    }

    pub(crate) fn get_room_graph(&self) -> &RoomGraph {
        self.room_graph.get_or_init(|| RoomGraph::new(self))
    }

    fn find_door_index(&self, cell: Cell) -> Option<usize> {
        self.doors.binary_search_by_key(&cell, |door| door.cell).ok()
    }

    fn find_gate(&self, cell: Cell) -> Option<u32> {
        let door = (self.tile(cell) == Tile::Door).then(|| self.door_at(cell))??;
        (door.kind != DoorKind::Plain)
            .then(|| self.find_door_index(door.bounds().top_left()))?
            .map(|index| index as u32)
    }
}

/// Searches for the room nearest to a cell. Each search costs only the cells that it visits.
pub(crate) struct RoomFinder<'a> {
    dungeon: &'a Dungeon,
    unvisited: Mask,
    bfs: Bfs,
}

impl<'a> RoomFinder<'a> {
    pub(crate) fn new(dungeon: &'a Dungeon) -> Self {
        Self { dungeon, unvisited: dungeon.floor.clone(), bfs: Bfs::default() }
    }

    /// For each of `door.sides`, the id of the nearest room.
    pub(crate) fn find_door_rooms(&mut self, door: &Door) -> [Option<u32>; 2] {
        door.sides.map(|side| self.find_room(side, door.bounds()))
    }

    fn find_room(&mut self, origin: Cell, obstacle: Rect) -> Option<u32> {
        let (cell, _) = self.find_room_cell(origin, obstacle)?;
        self.dungeon.room_at(cell).map(|room| room.id)
    }

    /// The nearest cell of a room and its distance from `origin`, by a path that avoids `obstacle`.
    fn find_room_cell(&mut self, origin: Cell, obstacle: Rect) -> Option<(Cell, u32)> {
        let dungeon = self.dungeon;
        if dungeon.rooms.is_empty() {
            return None;
        }
        let blocked_cells: Vec<Cell> = obstacle.cells().filter(|&cell| self.unvisited.remove(cell)).collect();
        let visit = |cell, _| if dungeon.room_at(cell).is_some() { Visit::Stop } else { Visit::Spread };
        let found = self.bfs.search_cells(dungeon.grid, &mut self.unvisited, [origin], visit);
        self.bfs.restore_cells(&mut self.unvisited);
        blocked_cells.into_iter().for_each(|cell| self.unvisited.insert(cell));
        found
    }

    /// The passage through `door`, which leads from `rooms[0]` to `rooms[1]`.
    fn trace_passage(&mut self, door: &Door, mut rooms: [u32; 2]) -> Passage {
        let [before, behind] = door.sides.map(|side| {
            let found = self.find_room_cell(side, door.bounds());
            found.map(|(cell, distance)| self.bfs.trace_path(self.dungeon.grid, cell, distance)).unwrap_or_default()
        });
        let cells = before.into_iter().rev().chain([door.cell]).chain(behind);
        let mut gates: Vec<u32> = cells.filter_map(|cell| self.dungeon.find_gate(cell)).collect();
        if rooms[0] > rooms[1] {
            rooms.reverse();
            gates.reverse();
        }
        Passage { rooms, gates, midpoint: door.cell }
    }
}

impl RoomGraph {
    fn new(dungeon: &Dungeon) -> Self {
        let cell_sets = dungeon.rooms.iter().map(|room| &room.cell_set);
        let mut passages = find_passages(dungeon.grid, &dungeon.floor, cell_sets, |cell| dungeon.find_gate(cell));
        let mut finder = RoomFinder::new(dungeon);
        let door_rooms: Vec<_> = dungeon.doors.iter().map(|door| finder.find_door_rooms(door)).collect();
        let mut neighbours = vec![Vec::new(); dungeon.rooms.len()];
        // Returns whether the rooms became neighbours.
        let mut link_rooms = |[first, second]: [u32; 2]| {
            let is_new = first != second && !neighbours[first as usize].contains(&second);
            if is_new {
                neighbours[first as usize].push(second);
                neighbours[second as usize].push(first);
            }
            is_new
        };
        passages.iter().for_each(|passage| _ = link_rooms(passage.rooms));
        // Where a corridor branches, the two searches may break a tie differently.
        for (door, &rooms) in dungeon.doors.iter().zip(&door_rooms) {
            if let [Some(first), Some(second)] = rooms
                && link_rooms([first, second])
            {
                passages.push(finder.trace_passage(door, [first, second]));
            }
        }
        neighbours.iter_mut().for_each(|ids| ids.sort_unstable());

        let exits = list_exits(dungeon, &passages, &door_rooms);
        let start_room = dungeon.start.and_then(|start| finder.find_room(start, Rect::default()));
        let depths = compute_depths(&exits, start_room);
        let numbers = if dungeon.has_flow { compute_walking_order(dungeon, &exits, start_room) } else { Vec::new() };
        Self { passages, door_rooms, neighbours, depths, numbers }
    }
}

/// For each room, the passages that can be entered from it, each with the room at its other end.
fn list_exits<'a>(
    dungeon: &Dungeon,
    passages: &'a [Passage],
    door_rooms: &[[Option<u32>; 2]],
) -> Vec<Vec<(u32, &'a Passage)>> {
    let mut exits = vec![Vec::new(); dungeon.rooms.len()];
    for passage in passages {
        let [first, second] = passage.rooms;
        for (from, to) in [(first, second), (second, first)] {
            let is_against = |&gate: &u32| {
                dungeon.doors[gate as usize].kind == DoorKind::OneWay && door_rooms[gate as usize][1] == Some(from)
            };
            exits[from as usize].extend((!passage.gates.iter().any(is_against)).then_some((to, passage)));
        }
    }
    exits
}

fn compute_depths(exits: &[Vec<(u32, &Passage)>], start_room: Option<u32>) -> Vec<Option<u32>> {
    let mut depths = vec![None; exits.len()];
    start_room.into_iter().for_each(|room| depths[room as usize] = Some(0));
    Bfs::frontier_only().search_nodes(start_room, |room, depth, queue| {
        for &(next, _) in &exits[room as usize] {
            if depths[next as usize].is_none() {
                depths[next as usize] = Some(depth + 1);
                queue.push(next);
            }
        }
        ControlFlow::Continue(())
    });
    depths
}

/// Each room's position in a depth-first search that takes dead ends first. It defers one-way and small doors,
/// then locks in the order in which their keys are found, then secret doors. Unreachable rooms come last.
fn compute_walking_order(dungeon: &Dungeon, exits: &[Vec<(u32, &Passage)>], start_room: Option<u32>) -> Vec<u32> {
    let zones = DoorZones::new(dungeon.grid, &dungeon.floor, &dungeon.doors, &dungeon.things);
    let origin = dungeon.start.or(dungeon.rooms.first().map(|room| room.center));
    let origin_zone = origin.and_then(|cell| zones.regions.at(cell));
    let key_order = origin_zone.map(|zone| zones.graph.explore(zone).key_order).unwrap_or_default();
    let get_rank = |&gate: &u32| match dungeon.doors[gate as usize].kind {
        DoorKind::Plain => 0,
        DoorKind::OneWay => 1,
        DoorKind::Small => 2,
        DoorKind::Locked(key) => key_order.iter().position(|&found| found == key).map_or(usize::MAX, |index| index + 3),
        DoorKind::Secret => usize::MAX - 1,
    };

    let (mut numbers, mut room_count) = (vec![0; exits.len()], 0);
    let mut pending = BinaryHeap::new();
    for root in start_room.into_iter().chain(0..exits.len() as u32) {
        pending.push((Reverse(0), 0, Reverse((0, root))));
        while let Some((.., Reverse((_, room)))) = pending.pop() {
            if numbers[room as usize] != 0 {
                continue;
            }
            room_count += 1;
            numbers[room as usize] = room_count;
            for &(next, passage) in &exits[room as usize] {
                let rank = passage.gates.iter().map(get_rank).max().unwrap_or(0);
                pending.push((Reverse(rank), room_count, Reverse((exits[next as usize].len(), next))));
            }
        }
    }
    numbers
}
