//! A solver that assumes nothing about the order of keys: it searches (cell, keys held).

use std::collections::{BTreeMap, VecDeque};

use undercroft::{DoorKind, Dungeon};

use super::board::{Adjacency, Board, Point, to_point};

/// A set of key numbers, as bits, so the oracle cannot check a level with more than 127 locks.
pub type KeySet = u128;

pub struct Solver<'a> {
    board: &'a Board<'a>,
    doors: Vec<Option<DoorKind>>,
    keys_by_cell: Vec<KeySet>,
}

impl<'a> Solver<'a> {
    pub fn new(dungeon: &Dungeon, board: &'a Board<'a>) -> Self {
        let mut doors = vec![None; board.area()];
        for door in dungeon.doors() {
            doors[board.get_index(to_point(door.cell))] = Some(door.kind);
        }
        let mut keys_by_cell = vec![0; board.area()];
        for thing in dungeon.things() {
            keys_by_cell[board.get_index(to_point(thing.cell))] |= thing.key.map_or(0, |key| 1 << key);
        }
        Self { board, doors, keys_by_cell }
    }

    /// The shortest walk by side steps that fetches the keys it needs and uses no secret door.
    pub fn find_path_length(&self, from: Point, to: Point) -> Option<u32> {
        let mut visited = BTreeMap::new();
        let mut queue = VecDeque::from([(from, 0, 0)]);
        while let Some((point, held_keys, distance)) = queue.pop_front() {
            if point == to {
                return Some(distance);
            }
            let held_keys = held_keys | self.keys_by_cell[self.board.get_index(point)];
            let visited = visited.entry(held_keys).or_insert_with(|| vec![false; self.board.area()]);
            for next in self.board.iterate_neighbours(point, Adjacency::Sides) {
                if self.can_enter(next, held_keys, false)
                    && !std::mem::replace(&mut visited[self.board.get_index(next)], true)
                {
                    queue.push_back((next, held_keys, distance + 1));
                }
            }
        }
        None
    }

    /// Whether `to` is reachable from `from` with `keys`, diagonal steps and every secret door.
    pub fn can_reach_permissively(&self, from: Point, to: Point, keys: KeySet) -> bool {
        let distances =
            self.board.compute_distances(from, Adjacency::Diagonals, |point| self.can_enter(point, keys, true));
        distances[self.board.get_index(to)].is_some()
    }

    fn can_enter(&self, point: Point, keys: KeySet, finds_secrets: bool) -> bool {
        self.board.is_walkable(point)
            && match self.doors[self.board.get_index(point)] {
                Some(DoorKind::Secret) => finds_secrets,
                Some(DoorKind::Locked(key)) => keys >> key & 1 == 1,
                Some(DoorKind::Plain) | None => true,
                other => panic!("unexpected door kind {other:?}"),
            }
    }
}
