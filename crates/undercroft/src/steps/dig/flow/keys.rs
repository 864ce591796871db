//! Chooses rooms for the keys that the recipe left free.

use super::graph::FlowGraph;
use super::specs::JoinKind;
use crate::graph::{Gate, LockGraph};
use crate::rng::Rng;

/// How the solver's graph treats a flow's doors.
#[derive(Clone, Copy)]
pub(super) struct DoorRules {
    pub has_secret_doors: bool,
    /// Whether each small door needs the very key that was placed for it.
    pub pairs_small_keys: bool,
}

/// Where free keys go, from the most interesting to the safest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeyPlacement {
    /// Off the direct way to the lock.
    Distant,
    /// Also on the lock's side of every other lock, so that a player cannot lose the key or spend it elsewhere.
    Cautious,
    /// In either room of the lock, for a player whom a one-way door brings to its far side.
    BesideLock,
}

impl FlowGraph<'_> {
    /// Zones are the rooms, followed by the spaces between doors in a row. Key `i` has the number `i + 1`.
    pub(super) fn create_lock_graph(&self, rules: DoorRules) -> LockGraph {
        let extra_count: usize = self.joins.iter().map(|join| join.keys.len().saturating_sub(1)).sum();
        let (mut graph, mut next_zone) =
            (LockGraph::new((self.rooms.len() + extra_count) as u32), self.rooms.len() as u32);
        let is_numbered = |key: usize| rules.pairs_small_keys || !self.keys[key].is_small;
        for join in &self.joins {
            let [mut from, to] = join.rooms.map(|room| room as u32);
            match join.kind {
                JoinKind::Plain | JoinKind::Open => graph.add_edge([from, to], Gate::Open),
                JoinKind::OneWay => graph.add_edge([from, to], Gate::OneWay),
                JoinKind::Secret if rules.has_secret_doors => graph.add_edge([from, to], Gate::Secret),
                JoinKind::Secret | JoinKind::Window | JoinKind::Locked | JoinKind::Small => {}
            }
            for (index, &key) in join.keys.iter().enumerate() {
                let behind = if index + 1 == join.keys.len() { to } else { next_zone };
                graph.add_edge(
                    [from, behind],
                    if is_numbered(key) { Gate::Locked(key as u32 + 1) } else { Gate::Small },
                );
                (from, next_zone) = (behind, next_zone + u32::from(behind != to));
            }
        }
        for (key, room) in self.keys.iter().enumerate().filter_map(|(index, key)| Some((index, key.room? as u32))) {
            if is_numbered(key) { graph.add_key(room, key as u32 + 1) } else { graph.add_small_key(room) }
        }
        graph
    }

    /// By key: its number, counted in the order in which keys are found, or `None` for a small key.
    pub(super) fn number_keys(&self, start: usize) -> Vec<Option<u32>> {
        let mut numbers = vec![None; self.keys.len()];
        if !self.keys.is_empty() {
            let graph = self.create_lock_graph(DoorRules { has_secret_doors: true, pairs_small_keys: false });
            graph
                .explore(start as u32)
                .key_order
                .into_iter()
                .zip(1..)
                .for_each(|(key, number)| numbers[key as usize - 1] = Some(number));
        }
        numbers
    }

    /// Gives each free key a room that is reached before its lock.
    /// A key whose lock cannot be reached stays free. Returns the work done.
    pub(super) fn place_free_keys(
        &mut self,
        start: usize,
        exit: Option<usize>,
        placement: KeyPlacement,
        rng: &mut Rng,
    ) -> usize {
        let adjacency = self.create_adjacency_list();
        let from_start = adjacency.compute_distances(start as u32);
        let has_secret_doors = placement == KeyPlacement::BesideLock;
        let (mut rules, mut work) = (DoorRules { has_secret_doors, pairs_small_keys: true }, 0);
        while self.keys.iter().any(|key| key.room.is_none()) {
            work += 100 * self.joins.len();
            let graph = self.create_lock_graph(rules);
            let arrivals = graph.explore(start as u32).arrivals;
            let is_reached = |room: usize| arrivals[room].is_some();
            let free = self
                .joins
                .iter()
                .filter_map(|join| Some((join, *join.keys.iter().find(|&&key| self.keys[key].room.is_none())?)));
            let locks = free.filter_map(|(join, key)| {
                Some((
                    join.rooms,
                    *join.rooms.iter().filter(|&&room| is_reached(room)).min_by_key(|&&room| from_start[room])?,
                    key,
                ))
            });
            let Some((lock_rooms, near, key)) = locks.min_by_key(|&(_, near, _)| from_start[near]) else {
                // The remaining locks lie behind a secret door, or a small door that another's key must open.
                if rules.has_secret_doors && !std::mem::replace(&mut rules.pairs_small_keys, false) {
                    break;
                }
                rules.has_secret_doors = true;
                continue;
            };
            if placement == KeyPlacement::BesideLock {
                let room = lock_rooms[rng.roll_below(2)];
                self.keys[key].room = Some(if is_reached(room) { room } else { near });
                continue;
            }
            let (from_lock, is_unlocked) =
                (adjacency.compute_distances(near as u32), graph.find_zones_without_keys(near as u32));
            let mut key_counts = vec![0; self.rooms.len()];
            self.keys.iter().filter_map(|key| key.room).for_each(|room| key_counts[room] += 1);
            let rank_room = |&room: &usize| {
                let detour = (from_start[room] + from_lock[room] - from_start[near]) as usize;
                let score = 2 * detour.min(6)
                    + 3 * usize::from(self.rooms[room].degree == 1)
                    + 4 * usize::from(is_unlocked[room])
                    + rng.roll_below(4);
                let is_allowed = room != start && !lock_rooms.contains(&room);
                (
                    is_unlocked[room] || placement == KeyPlacement::Distant,
                    is_allowed,
                    Some(room) != exit,
                    -key_counts[room],
                    detour > 0,
                    score,
                )
            };
            self.keys[key].room = (0..self.rooms.len()).filter(|&room| is_reached(room)).max_by_key(rank_room);
        }
        work
    }
}
