//! The map's room graph is exactly the recipe's joins.

use std::collections::{BTreeMap, BTreeSet};

use undercroft::{DoorKind, Dungeon};

use super::joins::{FlowText, Join};
use super::passages::Passage;
use crate::oracle::{CheckResult, ensure};

struct Matcher<'a> {
    dungeon: &'a Dungeon,
    flow: &'a FlowText,
    /// Those that no join has claimed yet.
    passages: Vec<Passage>,
}

pub fn check_room_graph(dungeon: &Dungeon, flow: &FlowText, passages: Vec<Passage>) -> CheckResult {
    let mut matcher = Matcher { dungeon, flow, passages };
    let (mut joined_rooms, mut key_numbers) = (BTreeSet::new(), BTreeMap::new());
    let has_cycle = flow.has_inner_verb("cycle");
    // A cycle may replace any plain join, also one on the way of a `via`.
    let is_replaceable =
        |join: &&Join| has_cycle && (*join.via.end() > 0 || join.doors.iter().any(|door| door == "plain"));
    for join in flow.joins.iter().filter(|join| !is_replaceable(join)) {
        let chain =
            matcher.iterate_rooms(&join.rooms[0]).find_map(|room| matcher.find_chain(join, room, &mut Vec::new()));
        let mut chain = chain.ok_or_else(|| format!("no passage matches {join:?} among {:?}", matcher.passages))?;
        check_keys(dungeon, flow, join, &matcher.passages[chain[chain.len() - 1]], &mut key_numbers)?;
        chain.sort_unstable();
        joined_rooms.extend(chain.into_iter().rev().flat_map(|index| matcher.passages.remove(index).rooms));
    }
    for join in flow.joins.iter().filter(is_replaceable) {
        ensure!(matcher.has_way_through_added_rooms(join), "nothing stands for {join:?}");
    }
    if !has_cycle {
        // What remains is the branches, which have one passage for each room.
        let room_count = dungeon.rooms().iter().filter(|room| flow.lines.contains(&room.line)).count();
        let other_count = room_count - joined_rooms.len().max(1);
        ensure!(matcher.passages.len() == other_count, "no join asks for {:?}", matcher.passages);
        ensure!(other_count == 0 || flow.has_inner_verb("branch"), "no join asks for {other_count} of the rooms");
    }
    Ok(())
}

impl Matcher<'_> {
    fn get_name(&self, room: u32) -> Option<&str> {
        self.dungeon.rooms()[room as usize].name.as_deref()
    }

    fn iterate_rooms(&self, name: &str) -> impl Iterator<Item = u32> {
        (0..self.dungeon.rooms().len() as u32).filter(move |&room| self.get_name(room) == Some(name))
    }

    /// Whether `via`, `cycle` or `branch` made the room.
    fn is_added(&self, room: u32) -> bool {
        let is_joined = |name| self.flow.joins.iter().flat_map(|join| &join.rooms).any(|other| other == name);
        !self.get_name(room).is_some_and(is_joined)
    }

    /// Each passage of `room`: its index, and the room at its other end.
    fn iterate_exits(&self, room: u32) -> impl Iterator<Item = (usize, u32)> {
        let passages = self.passages.iter().enumerate().filter(move |(_, passage)| passage.rooms.contains(&room));
        passages.map(move |(index, Passage { rooms: [first, second], .. })| (index, first + second - room))
    }

    /// Extends `chain`, which ends in `room`, to the indices of all passages of `join`.
    fn find_chain(&self, join: &Join, room: u32, chain: &mut Vec<usize>) -> Option<Vec<usize>> {
        for (index, next) in self.iterate_exits(room) {
            let (passage, via_count) = (&self.passages[index], chain.len() as u32);
            if chain.contains(&index) || !join.length.contains(&(passage.cell_count - 1)) {
                continue;
            }
            chain.push(index);
            if self.get_name(next) == Some(&join.rooms[1])
                && join.via.contains(&via_count)
                && self.has_join_door(join, passage, room)
            {
                return Some(chain.clone());
            }
            if self.is_added(next)
                && via_count < *join.via.end()
                && self.has_doors(passage, "plain", 1)
                && let Some(chain) = self.find_chain(join, next, chain)
            {
                return Some(chain);
            }
            chain.pop();
        }
        None
    }

    fn has_join_door(&self, join: &Join, passage: &Passage, from: u32) -> bool {
        join.doors.iter().any(|door| {
            let count = if ["locked", "small"].contains(&&**door) { join.key_rooms.len().max(1) } else { 1 };
            self.has_doors(passage, door, count) && (door != "oneway" || passage.rooms[0] == from)
        })
    }

    fn has_doors(&self, passage: &Passage, word: &str, count: usize) -> bool {
        let expected = if ["open", "window"].contains(&word) { Vec::new() } else { vec![word; count] };
        let mut actual: Vec<&str> = passage.doors.iter().map(|door| door.name()).collect();
        // A `lock` line may add a lock anywhere, and may lock a plain door.
        if self.flow.has_outer_verb(&["lock"]) && actual.contains(&"locked") {
            actual.retain(|&door| door == word);
            return word == "plain" || actual.len() >= expected.len();
        }
        actual == expected && passage.has_window == (word == "window")
    }

    fn has_way_through_added_rooms(&self, join: &Join) -> bool {
        let mut stack: Vec<u32> = self.iterate_rooms(&join.rooms[0]).collect();
        let mut seen = BTreeSet::new();
        while let Some(room) = stack.pop() {
            for (index, next) in self.iterate_exits(room) {
                let has_door = join.doors.iter().any(|door| door == "plain")
                    || self.has_join_door(join, &self.passages[index], room);
                if self.get_name(next) == Some(&join.rooms[1]) && has_door {
                    return true;
                }
                stack.extend((self.is_added(next) && seen.insert(next)).then_some(next));
            }
        }
        false
    }
}

/// `key_numbers` holds the number of the key in each room that a join has named so far.
fn check_keys<'a>(
    dungeon: &Dungeon,
    flow: &FlowText,
    join: &'a Join,
    passage: &Passage,
    key_numbers: &mut BTreeMap<&'a str, u32>,
) -> CheckResult {
    let is_locked = passage.doors.iter().any(|door| matches!(door, DoorKind::Locked(_) | DoorKind::Small));
    for name in join.key_rooms.iter().filter(|_| is_locked) {
        // A `lock` line may put its own key in the same room.
        let mut keys = super::playability::iterate_keys(dungeon).filter(|key| flow.lines.contains(&key.line));
        let key = keys.find(|key| {
            let fits = passage.doors.contains(&key.key.map_or(DoorKind::Small, DoorKind::Locked));
            fits && dungeon.room_at(key.cell).is_some_and(|room| room.name.as_deref() == Some(name))
        });
        let key = key.ok_or_else(|| format!("`{name}` holds no key for {join:?}"))?;
        if let Some(number) = key.key {
            ensure!(*key_numbers.entry(name).or_insert(number) == number, "the key in `{name}` is not shared");
            ensure!(
                join.label.is_none() || key.label.as_deref() == join.label.as_deref(),
                "key {number} has the label {:?}",
                key.label
            );
        }
    }
    Ok(())
}
