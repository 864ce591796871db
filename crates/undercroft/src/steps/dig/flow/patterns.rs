//! `cycle` and `branch`: rewrite rules on the flow's graph.
//!
//! Each pattern replaces one join by a planar piece with both of its rooms on the outside, so the flow stays
//! planar. Joins point in the direction of travel, and every pattern can be crossed that way from its first
//! room with the keys inside it, so patterns nest without stranding the player.

use super::graph::{FlowGraph, describe_missing_room, roll_join_kind};
use super::specs::{self, JoinKind};
use crate::error::Error;
use crate::rng::Rng;
use crate::schema::{Kind, Line, LineKind};
use crate::steps::StepContext;

pub(super) const PATTERN_KINDS: &[Kind] = &[
    Kind { name: "parallel", help: "Two long ways to the same place." },
    Kind { name: "two_keys", help: "A key on each of two ways, and the goal needs both." },
    Kind { name: "shortcut", help: "A long open way and a short secret one." },
    Kind { name: "danger", help: "A short way through rooms named `danger`, and a long safe one." },
    Kind { name: "foreshadow", help: "The goal is seen early through a window and reached late." },
    Kind { name: "lock", help: "The lock is met first, its key is far off, and a one-way door leads back." },
    Kind { name: "oneway", help: "The way in closes behind you; a long way leads home." },
    Kind { name: "false_goal", help: "The apparent goal, named `decoy`, is false; the true one lies off a side way." },
    Kind { name: "gambit", help: "An optional room named `prize` in sight, behind one named `guard`." },
    Kind { name: "side_key", help: "A lock whose key is up a short side way." },
];

/// In the order of [`PATTERN_KINDS`].
#[derive(Clone, Copy, strum::FromRepr)]
enum Pattern {
    Parallel,
    TwoKeys,
    Shortcut,
    Danger,
    Foreshadow,
    Lock,
    OneWay,
    FalseGoal,
    Gambit,
    SideKey,
}

impl Pattern {
    /// Its joins at its first room and at its last.
    const fn get_end_degrees(self) -> [usize; 2] {
        match self {
            Self::Parallel | Self::Shortcut | Self::Danger | Self::Foreshadow | Self::OneWay => [2, 2],
            Self::TwoKeys | Self::Gambit | Self::SideKey => [2, 1],
            Self::Lock => [3, 1],
            Self::FalseGoal => [1, 1],
        }
    }
}

/// The most joins that patterns and branches give to the room of this name.
pub(super) type GetCapacity<'a> = &'a dyn Fn(Option<&str>) -> usize;

impl<'a> FlowGraph<'a> {
    pub(super) fn apply_cycle_line(
        &mut self,
        context: &mut StepContext<'a>,
        start: usize,
        is_reoriented: bool,
        get_capacity: GetCapacity,
    ) -> Result<(), Error> {
        let (line, count) = (context.line, context.roll_param(&specs::COUNT) as u32);
        if self.joins.is_empty() {
            let rooms = [self.find_or_add_room(&"entry".into(), line)?, self.find_or_add_room(&"goal".into(), line)?];
            self.add_join(rooms, JoinKind::Plain, Vec::new(), line);
        }
        self.orient_plain_joins(start);
        // With `from` and `to`, later patterns nest inside the first, whose joins are the last in the list.
        let mut first_candidate = 0;
        for index in 0..count {
            let mut rng = context.create_item_rng(index);
            let LineKind::Listed(kind) = *context.roll_kind(&mut rng) else {
                unreachable!("the kinds of `cycle` are listed")
            };
            let pattern = Pattern::from_repr(kind).expect("each kind is a pattern");
            let room_count = context.get_value(&specs::CYCLE_ROOMS).roll(&mut rng) as usize;
            let mut ends = match self.take_named_join(context, &mut rng, index == 0)? {
                Some(ends) => {
                    first_candidate = self.joins.len();
                    ends
                }
                None => self.take_random_join(first_candidate, pattern, line, get_capacity, &mut rng)?,
            };
            if is_reoriented && line.get_written_span(&specs::FROM).is_none() && rng.roll_chance(50) {
                ends.reverse();
            }
            // An end that has no doors to spare gets an anteroom.
            for (end, degree) in pattern.get_end_degrees().into_iter().enumerate() {
                if degree > 1 && !self.has_spare_doors(ends[end], degree, get_capacity) {
                    let (outer, anteroom) = (ends[end], self.add_room(None, line)?);
                    self.add_join(
                        if end == 0 { [outer, anteroom] } else { [anteroom, outer] },
                        JoinKind::Plain,
                        Vec::new(),
                        line,
                    );
                    ends[end] = anteroom;
                }
            }
            self.add_pattern(pattern, ends, room_count, line)?;
        }
        Ok(())
    }

    pub(super) fn apply_branch_line(
        &mut self,
        context: &mut StepContext<'a>,
        get_capacity: GetCapacity,
    ) -> Result<(), Error> {
        let (line, count) = (context.line, context.roll_param(&specs::COUNT) as u32);
        // Other branches are a last resort as hosts, and the end of a named one stays a dead end.
        let host_count = self.rooms.len();
        for index in 0..count {
            let mut rng = context.create_item_rng(index);
            let rank_host = |&room: &usize| {
                let is_branch = room >= host_count || *self.rooms[room].line.spec == specs::BRANCH;
                let is_named_end = is_branch && self.rooms[room].name.is_some();
                let is_end = self.rooms[room].degree < 2;
                (
                    is_named_end,
                    !self.has_spare_doors(room, 1, get_capacity),
                    is_branch,
                    self.rooms[room].degree.max(2) + 2 * usize::from(is_end) + rng.roll_below(3),
                    rng.next_u64(),
                )
            };
            let host = (0..self.rooms.len()).min_by_key(rank_host).expect("there is a room");
            let room_count = context.get_value(&specs::BRANCH_ROOMS).roll(&mut rng) as usize;
            let name = context.roll_names(&specs::BRANCH_NAME, &mut rng).pop();
            let first = self.add_room(name.clone().filter(|_| room_count == 1), line)?;
            self.add_join([host, first], roll_join_kind(context), Vec::new(), line);
            let last = self.add_chain(first, room_count.saturating_sub(2), None, line)?;
            self.add_chain(last, usize::from(room_count > 1), name.as_deref(), line)?;
        }
        Ok(())
    }

    fn has_spare_doors(&self, room: usize, count: usize, get_capacity: GetCapacity) -> bool {
        self.rooms[room].degree + count <= get_capacity(self.rooms[room].name.as_deref())
    }

    /// Points the plain joins that `join` lines made away from the room `start`.
    fn orient_plain_joins(&mut self, start: usize) {
        let distances = self.create_adjacency_list().compute_distances(start as u32);
        let plain = self.joins.iter_mut().filter(|join| join.kind == JoinKind::Plain && *join.line.spec == specs::JOIN);
        plain.for_each(|join| join.rooms.sort_by_key(|&room| distances[room]));
    }

    /// The rooms `from` and `to` for a line's first pattern, with any plain join between them removed.
    fn take_named_join(
        &mut self,
        context: &StepContext<'a>,
        rng: &mut Rng,
        is_first: bool,
    ) -> Result<Option<[usize; 2]>, Error> {
        let mut ends = [0; 2];
        for (end, param) in ends.iter_mut().zip([&specs::FROM, &specs::TO]) {
            let Some(name) = context.roll_names(param, rng).pop().filter(|_| is_first) else { return Ok(None) };
            *end = self
                .find_room(&name)
                .ok_or_else(|| context.line.get_span(param).create_error(describe_missing_room(&name) + " above"))?;
        }
        if ends[0] == ends[1] {
            return Err(context.line.get_span(&specs::TO).create_error("`from` and `to` are the same room; name two"));
        }
        let is_between = |rooms: [usize; 2]| rooms == ends || rooms == [ends[1], ends[0]];
        if let Some(index) = self.joins.iter().position(|join| join.kind == JoinKind::Plain && is_between(join.rooms)) {
            self.remove_join(index);
        }
        Ok(Some(ends))
    }

    fn take_random_join(
        &mut self,
        first: usize,
        pattern: Pattern,
        line: &Line,
        get_capacity: GetCapacity,
        rng: &mut Rng,
    ) -> Result<[usize; 2], Error> {
        let candidates: Vec<usize> =
            (first..self.joins.len()).filter(|&index| self.joins[index].kind == JoinKind::Plain).collect();
        // The best of a few: a join with a `length` was meant as it is, and crowded rooms are hard to lay out.
        let samples = (0..3).filter_map(|_| candidates.get(rng.roll_below(candidates.len())).copied());
        let rank_join = |&index: &usize| {
            let (join, degrees) = (&self.joins[index], pattern.get_end_degrees());
            (
                join.length.is_some(),
                (0..2).filter(|&end| !self.has_spare_doors(join.rooms[end], degrees[end] - 1, get_capacity)).count(),
            )
        };
        let index = samples.min_by_key(rank_join).ok_or_else(|| {
            line.span.create_error(
                "the flow has no plain join for this `cycle` to replace; add one, or give `from` and `to`",
            )
        })?;
        Ok(self.remove_join(index))
    }

    fn add_pattern(
        &mut self,
        pattern: Pattern,
        [from, to]: [usize; 2],
        room_count: usize,
        line: &'a Line,
    ) -> Result<(), Error> {
        use JoinKind::{Locked, OneWay, Plain, Secret, Window};
        // Adds a way of `count` rooms whose last door is of `kind`, and returns its last room.
        let add_way = |graph: &mut Self, [start, end]: [usize; 2], count: usize, kind: JoinKind| {
            let last = graph.add_chain(start, count, None, line)?;
            graph.add_join([last, end], kind, Vec::new(), line);
            Ok::<usize, Error>(last)
        };
        let add_lock = |graph: &mut Self, start: usize, key_rooms: &[usize]| {
            let keys = key_rooms.iter().map(|&room| graph.add_key(Some(room), Locked, line)).collect();
            graph.add_join([start, to], Locked, keys, line);
        };
        match pattern {
            Pattern::Parallel => {
                add_way(self, [from, to], (room_count / 2).max(1), Plain)?;
                add_way(self, [from, to], room_count.div_ceil(2), Plain)?;
            }
            Pattern::TwoKeys => {
                let hub = self.add_room(None, line)?;
                let first = add_way(self, [from, hub], ((room_count - 1) / 2).max(1), Plain)?;
                let second = add_way(self, [from, hub], (room_count / 2).max(1), Plain)?;
                add_lock(self, hub, &[first, second]);
            }
            Pattern::Shortcut | Pattern::Foreshadow => {
                add_way(self, [from, to], room_count.max(2), Plain)?;
                add_way(self, [from, to], 0, if matches!(pattern, Pattern::Shortcut) { Secret } else { Window })?;
            }
            Pattern::Danger => {
                let danger_count = (room_count / 4).max(1);
                let last = self.add_chain(from, danger_count, Some("danger"), line)?;
                add_way(self, [last, to], 0, Plain)?;
                add_way(self, [from, to], (room_count - danger_count).max(2), Plain)?;
            }
            Pattern::Lock => {
                let key_room = add_way(self, [from, from], room_count.max(2), OneWay)?;
                add_lock(self, from, &[key_room]);
            }
            Pattern::OneWay => {
                add_way(self, [from, to], 0, OneWay)?;
                add_way(self, [to, from], room_count.max(2), OneWay)?;
            }
            Pattern::FalseGoal => {
                let side_count = (room_count / 3).max(1);
                let fork = self.add_chain(from, 1, None, line)?;
                let last = self.add_chain(fork, room_count.saturating_sub(side_count + 2), None, line)?;
                self.add_chain(last, 1, Some("decoy"), line)?;
                add_way(self, [fork, to], side_count, Plain)?;
            }
            Pattern::Gambit => {
                let fork = self.add_chain(from, 1, None, line)?;
                add_way(self, [fork, to], room_count.saturating_sub(3), Plain)?;
                let guard = self.add_chain(fork, 1, Some("guard"), line)?;
                let prize = self.add_chain(guard, 1, Some("prize"), line)?;
                add_way(self, [from, prize], 0, Window)?;
            }
            Pattern::SideKey => {
                let side_count = room_count.div_ceil(3);
                let key_room = self.add_chain(from, side_count, None, line)?;
                let before_lock = self.add_chain(from, room_count - side_count, None, line)?;
                add_lock(self, before_lock, &[key_room]);
            }
        }
        Ok(())
    }
}
