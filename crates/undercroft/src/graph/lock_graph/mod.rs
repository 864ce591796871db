//! The lock-and-key solver: which keys a player needs to reach each zone of a graph.

mod state_search;
mod walk_search;

use std::collections::{BTreeSet, VecDeque};

pub(crate) use state_search::{MAX_IRREVERSIBLE_LOCKS, MAX_SMALL_DOORS, StateSpace};
pub(crate) use walk_search::EdgeWeight;

/// What it takes to cross an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gate {
    Open,
    /// Needs the key of this number, from 1.
    Locked(u32),
    Secret,
    /// From the edge's first zone to its second only.
    OneWay,
    /// Uses up any small key, and then stays open.
    Small,
}

/// Zones, the gates between them, and the keys in them.
#[derive(Clone, Debug, Default)]
pub(crate) struct LockGraph {
    /// For each zone, its edges as (edge index, the zone behind it).
    exits: Vec<Vec<(u32, u32)>>,
    gates: Vec<Gate>,
    ends: Vec<[u32; 2]>,
    /// The zone of each small key.
    small_keys: Vec<u32>,
    /// As (zone, key number), sorted.
    keys: BTreeSet<(u32, u32)>,
}

/// How a player first reaches a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrival {
    /// The edge crossed and the zone before it; `None` for the start zone.
    pub via: Option<(u32, u32)>,
    /// The highest key number used on the way, or 0.
    pub highest_key: u32,
}

/// The result of [`LockGraph::explore`].
pub(crate) struct Exploration {
    /// By zone; `None` if it cannot be reached.
    pub arrivals: Vec<Option<Arrival>>,
    /// The numbers of the reachable keys, in the order found.
    pub key_order: Vec<u32>,
}

impl LockGraph {
    pub(crate) fn new(zone_count: u32) -> Self {
        Self { exits: vec![Vec::new(); zone_count as usize], ..Self::default() }
    }

    /// Edges are numbered from 0 in the order added.
    pub(crate) fn add_edge(&mut self, [first, second]: [u32; 2], gate: Gate) {
        let index = self.gates.len() as u32;
        self.gates.push(gate);
        self.exits[first as usize].push((index, second));
        self.ends.push([first, second]);
        self.exits[second as usize].extend((gate != Gate::OneWay).then_some((index, first)));
    }

    pub(crate) fn add_key(&mut self, zone: u32, key: u32) {
        self.keys.insert((zone, key));
    }

    pub(crate) fn add_small_key(&mut self, zone: u32) {
        self.small_keys.push(zone);
    }

    /// Explores from `start` as a player would: open edges first, then locks by rising key number, and
    /// secret edges only when nothing else is left. Ties go to the edge found first. Format 1 depends on
    /// this order.
    ///
    /// It is optimistic: small doors count as open, and no key is out of reach behind the player.
    pub(crate) fn explore(&self, start: u32) -> Exploration {
        let highest_lock = self.gates.iter().map(|gate| if let Gate::Locked(key) = gate { *key } else { 0 }).max();
        let secret_rank = highest_lock.unwrap_or(0) + 1;
        // Edges not yet crossed, by rank: 0 for open ones, then the key number, then `secret_rank`.
        let mut pending = vec![VecDeque::new(); secret_rank as usize + 1];
        let mut is_usable = vec![false; pending.len()];
        (is_usable[0], is_usable[secret_rank as usize]) = (true, true);
        let mut usable_ranks = BTreeSet::from([0]);
        let mut exploration = Exploration { arrivals: vec![None; self.exits.len()], key_order: Vec::new() };
        pending[0].push_back((start, Arrival { via: None, highest_key: 0 }));

        while let Some(&rank) = usable_ranks.first() {
            let Some((zone, arrival)) = pending[rank as usize].pop_front() else {
                usable_ranks.remove(&rank);
                continue;
            };
            if exploration.arrivals[zone as usize].is_some() {
                continue;
            }
            exploration.arrivals[zone as usize] = Some(arrival);
            for &(_, key) in self.keys.range((zone, 0)..(zone + 1, 0)) {
                exploration.key_order.push(key);
                if key < secret_rank {
                    is_usable[key as usize] = true;
                    usable_ranks.insert(key);
                }
            }
            for &(edge, next_zone) in &self.exits[zone as usize] {
                let (rank, key) = match self.gates[edge as usize] {
                    Gate::Open | Gate::OneWay | Gate::Small => (0, 0),
                    Gate::Locked(key) => (key, key),
                    Gate::Secret => (secret_rank, 0),
                };
                let next = Arrival { via: Some((edge, zone)), highest_key: arrival.highest_key.max(key) };
                pending[rank as usize].push_back((next_zone, next));
                usable_ranks.extend(is_usable[rank as usize].then_some(rank));
            }
        }
        exploration
    }
}
