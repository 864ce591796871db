//! A flow's level cannot be lost, and its solution is a valid and shortest walk.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};

use undercroft::{Door, DoorKind, Dungeon, Thing};

use super::joins::FlowText;
use super::lock_model::LockModel;
use crate::oracle::board::{Adjacency, Board, Point, to_cell, to_point};
use crate::oracle::{CheckResult, ensure};

/// Up to this many keys, `solution` must be a shortest walk.
const MAX_EXACT_KEY_COUNT: usize = 8;

pub fn iterate_keys(dungeon: &Dungeon) -> impl Iterator<Item = &Thing> {
    dungeon.things().iter().filter(|thing| thing.key.is_some() || &*thing.kind == "small_key")
}

pub fn check_level_cannot_be_lost(dungeon: &Dungeon, board: &Board, flow: &FlowText) -> CheckResult {
    let Some(start) = dungeon.start() else { return Ok(()) };
    let get_gated_door = |point| dungeon.door_at(to_cell(point)).filter(|door| door.kind != DoorKind::Plain);
    let labels =
        board.label_components(Adjacency::Sides, |point| board.is_walkable(point) && get_gated_door(point).is_none());
    let get_zone = |cell| labels[board.get_index(to_point(cell))].ok_or(format!("{cell:?} is not open floor"));

    let mut model = LockModel::default();
    let mut seen_doors = BTreeSet::new();
    for door in
        dungeon.doors().iter().filter(|door| door.kind != DoorKind::Plain && seen_doors.insert(get_door_id(door)))
    {
        model.doors.push(([get_zone(door.sides[0])?, get_zone(door.sides[1])?], door.kind));
    }
    for thing in iterate_keys(dungeon) {
        model.keys.push((get_zone(thing.cell)?, thing.key));
    }
    let states = model.search_states(get_zone(start)?, true);
    let zones = states.collect_zones();
    for room in dungeon.rooms().iter().filter(|room| flow.lines.contains(&room.line)) {
        ensure!(zones.contains(&get_zone(room.center)?), "room {} ({:?}) cannot be reached", room.id, room.name);
    }
    let Some(exit) = dungeon.exit() else { return Ok(()) };
    let lost_state = states.find_lost_state(get_zone(exit)?);
    ensure!(lost_state.is_none(), "the exit cannot be reached from {lost_state:?} of {model:?}");
    if flow.joins.iter().all(|join| !join.doors.contains(&"secret".into())) {
        let lost_state = model.search_states(get_zone(start)?, false).find_lost_state(get_zone(exit)?);
        ensure!(lost_state.is_none(), "only a secret door leads to the exit from {lost_state:?} of {model:?}");
    }
    Ok(())
}

/// The same for the cells of one wide door, and different for all others.
fn get_door_id(door: &Door) -> Result<u32, Point> {
    door.group.ok_or(to_point(door.cell))
}

/// A player who takes every key that they step on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Player {
    point: Point,
    taken_keys: u128,
    opened_doors: u128,
}

struct Rules<'a> {
    dungeon: &'a Dungeon,
    board: &'a Board<'a>,
    keys: Vec<&'a Thing>,
    small_door_bits: BTreeMap<Result<u32, Point>, u128>,
}

impl Rules<'_> {
    /// `None` if the step is not allowed.
    fn take_step(&self, mut player: Player, to: Point, finds_secrets: bool) -> Option<Player> {
        let is_adjacent = |from, to| self.board.iterate_neighbours(from, Adjacency::Sides).any(|next| next == to);
        let keys = self.keys.iter().enumerate();
        if let Some((bit, _)) = keys.clone().find(|(_, key)| to_point(key.cell) == player.point) {
            player.taken_keys |= 1 << bit;
        }
        let taken_keys = player.taken_keys;
        let count_taken =
            |number| keys.clone().filter(|&(bit, key)| taken_keys >> bit & 1 == 1 && key.key == number).count();
        let can_enter = self.dungeon.door_at(to_cell(to)).is_none_or(|door| match door.kind {
            DoorKind::Secret => finds_secrets,
            DoorKind::Locked(number) => count_taken(Some(number)) > 0,
            DoorKind::OneWay => {
                let behind = to_point(door.sides[1]);
                player.point != behind && !is_adjacent(player.point, behind)
            }
            DoorKind::Small => {
                player.opened_doors |= self.small_door_bits[&get_door_id(door)];
                count_taken(None) >= player.opened_doors.count_ones() as usize
            }
            _ => true,
        });
        (can_enter && self.board.is_walkable(to) && is_adjacent(player.point, to))
            .then_some(Player { point: to, ..player })
    }

    /// The steps of the shortest walk that passes no secret door.
    fn find_shortest_length(&self, player: Player, exit: Point) -> Option<usize> {
        let (mut queue, mut seen) = (VecDeque::from([(player, 0)]), HashSet::from([player]));
        while let Some((player, length)) = queue.pop_front() {
            if player.point == exit {
                return Some(length);
            }
            let neighbours = self.board.iterate_neighbours(player.point, Adjacency::Sides);
            let successors = neighbours.filter_map(|to| self.take_step(player, to, false));
            queue.extend(successors.filter(|&next| seen.insert(next)).map(|next| (next, length + 1)));
        }
        None
    }
}

/// Returns the number of steps of the solution.
pub fn check_solution(dungeon: &Dungeon, board: &Board) -> Result<Option<u32>, String> {
    let Some((start, exit)) = dungeon.start().zip(dungeon.exit()) else { return Ok(None) };
    let small_doors = dungeon.doors().iter().filter(|door| door.kind == DoorKind::Small);
    let small_door_bits = small_doors.enumerate().map(|(bit, door)| (get_door_id(door), 1 << bit)).collect();
    let rules = Rules { dungeon, board, keys: iterate_keys(dungeon).collect(), small_door_bits };
    let walk = dungeon.solution().ok_or("the level has no solution")?;
    ensure!((walk[0], walk[walk.len() - 1]) == (start, exit), "the solution does not join the stairs");

    let player = Player { point: to_point(start), taken_keys: 0, opened_doors: 0 };
    let is_valid = |finds_secrets| {
        walk[1..]
            .iter()
            .try_fold(player, |player, &cell| rules.take_step(player, to_point(cell), finds_secrets))
            .is_some()
    };
    ensure!(is_valid(true), "the solution takes a step that is not allowed");
    if let Some(shortest) = rules.find_shortest_length(player, to_point(exit)) {
        let length = walk.len() - 1;
        ensure!(is_valid(false), "the solution passes a secret door that it can avoid");
        ensure!(
            length == shortest || rules.keys.len() > MAX_EXACT_KEY_COUNT,
            "the solution has {length} steps, not {shortest}"
        );
    }
    Ok(Some(walk.len() as u32 - 1))
}
