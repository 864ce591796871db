//! Decides whether a level can be lost, by searching the states that a player can get into.
//!
//! A state is a position, the keys taken and the small doors opened. Every play ends in a *final* state, from
//! which no further key can be taken and no further door opened. The level cannot be lost if the exit can be
//! reached from every final state.
//!
//! Usually every one-way door has a way back. Position and ordinary keys then do not matter, and a state is
//! just its set of opened small doors.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::{Gate, LockGraph};
use crate::graph::Bfs;

/// The search is exponential in these numbers.
pub(crate) const MAX_SMALL_DOORS: usize = 10;
/// With a one-way door that has no way back: the keys, plus two for each small door.
pub(crate) const MAX_IRREVERSIBLE_LOCKS: usize = 12;

/// Something that a player does once.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    TakeKey { zone: u32, key: u32 },
    TakeSmallKey { zone: u32 },
    OpenSmallDoor { edge: u32 },
}

#[derive(Clone, Copy)]
struct State {
    zone: u32,
    /// A bit for each action that is done.
    done: u32,
    /// The index of the state before it.
    parent: usize,
}

/// Every state that can be reached from a start zone.
pub(crate) struct StateSpace<'a> {
    graph: &'a LockGraph,
    /// Whether keys are taken as soon as they are within reach, instead of being actions.
    is_reversible: bool,
    actions: Vec<Action>,
    states: Vec<State>,
    /// By zone: whether some state reaches it.
    reachable: Vec<bool>,
    /// By zone: the first final state that cannot reach it.
    stranding_states: Vec<Option<usize>>,
    /// The number of zones visited.
    pub work: usize,
}

/// By zone: the zone before it on a shortest route, or `None` if there is no route.
type Predecessors = Vec<Option<u32>>;

impl LockGraph {
    /// `None` past [`MAX_SMALL_DOORS`] or [`MAX_IRREVERSIBLE_LOCKS`].
    pub(crate) fn search_states(&self, start: u32) -> Option<StateSpace<'_>> {
        let small_edges = (0..self.gates.len() as u32).filter(|&edge| self.gates[edge as usize] == Gate::Small);
        let mut actions: Vec<Action> = small_edges.map(|edge| Action::OpenSmallDoor { edge }).collect();
        let (small_door_count, mut work) = (actions.len(), 0);
        let is_reversible = self.can_reverse_one_way_edges(start, &mut work);
        if !is_reversible {
            actions.extend(self.keys.iter().map(|&(zone, key)| Action::TakeKey { zone, key }));
            actions.extend(self.small_keys.iter().take(small_door_count).map(|&zone| Action::TakeSmallKey { zone }));
        }
        if small_door_count > MAX_SMALL_DOORS || actions.len() > MAX_IRREVERSIBLE_LOCKS {
            return None;
        }
        let (reachable, stranding_states) = (vec![false; self.exits.len()], vec![None; self.exits.len()]);
        let states = vec![State { zone: start, done: 0, parent: 0 }];
        let mut space = StateSpace { graph: self, is_reversible, actions, states, reachable, stranding_states, work };
        space.expand_states();
        Some(space)
    }

    /// By zone: whether `source` reaches it without passing any lock.
    pub(crate) fn find_zones_without_keys(&self, source: u32) -> Vec<bool> {
        let routes = self.find_routes(source, |_| false, |_, gate| !matches!(gate, Gate::Locked(_) | Gate::Small));
        routes.iter().map(Option::is_some).collect()
    }

    /// The zones that `source` reaches. Keys on the way are taken if `takes_key` accepts them.
    fn find_routes(
        &self,
        source: u32,
        takes_key: impl Fn(u32) -> bool,
        mut can_cross: impl FnMut(u32, Gate) -> bool,
    ) -> Predecessors {
        let mut predecessors = vec![None; self.exits.len()];
        predecessors[source as usize] = Some(source);
        // `blocked` holds the locked edges met so far, as (key, zone before, zone behind).
        let (mut taken, mut blocked) = (BTreeSet::new(), BTreeSet::new());
        Bfs::frontier_only().search_nodes([source], |zone, _, queue| {
            let mut enter = |from: u32, to: u32| {
                if predecessors[to as usize].is_none() {
                    predecessors[to as usize] = Some(from);
                    queue.push(to);
                }
            };
            for &(_, key) in self.keys.range((zone, 0)..(zone + 1, 0)).filter(|(_, key)| takes_key(*key)) {
                taken.insert(key);
                blocked.range((key, 0, 0)..(key + 1, 0, 0)).for_each(|&(_, from, to)| enter(from, to));
            }
            for &(edge, next) in &self.exits[zone as usize] {
                match self.gates[edge as usize] {
                    gate if can_cross(edge, gate) => enter(zone, next),
                    Gate::Locked(key) if taken.contains(&key) => enter(zone, next),
                    Gate::Locked(key) => _ = blocked.insert((key, zone, next)),
                    _ => {}
                }
            }
            ControlFlow::Continue(())
        });
        predecessors
    }

    /// Whether a player who passes any one-way edge can return with the keys that got them there.
    fn can_reverse_one_way_edges(&self, start: u32, work: &mut usize) -> bool {
        let is_free = |gate| !matches!(gate, Gate::Locked(_) | Gate::Small);
        let mut without_key: Vec<(u32, Predecessors)> = Vec::new();
        let one_way_ends = self.ends.iter().zip(&self.gates).filter(|&(_, &gate)| gate == Gate::OneWay);
        one_way_ends.into_iter().all(|(&[tail, head], _)| {
            *work += self.exits.len();
            if self.find_routes(head, |_| true, |_, gate| is_free(gate))[tail as usize].is_some() {
                return true;
            }
            if without_key.is_empty() {
                *work += self.exits.len() * self.keys.len();
                let search =
                    |key| self.find_routes(start, |other| other != key, |_, gate| !matches!(gate, Gate::Locked(_)));
                without_key = self.keys.iter().map(|&(_, key)| (key, search(key))).collect();
            }
            let is_held =
                |key| without_key.iter().any(|(other, routes)| *other == key && routes[tail as usize].is_none());
            let can_cross = |_, gate| is_free(gate) || matches!(gate, Gate::Locked(key) if is_held(key));
            self.find_routes(head, |_| true, can_cross)[tail as usize].is_some()
        })
    }
}

impl StateSpace<'_> {
    /// Whether some play reaches the zone.
    pub(crate) fn is_reachable(&self, zone: u32) -> bool {
        self.reachable[zone as usize]
    }

    /// Whether the zone can be reached from every state.
    pub(crate) fn is_always_reachable(&self, zone: u32) -> bool {
        self.stranding_states[zone as usize].is_none()
    }

    /// The zones of a play from the start after which `zone` cannot be reached, if there is one.
    pub(crate) fn find_stranding_route(&self, zone: u32) -> Option<Vec<u32>> {
        let mut index = self.stranding_states[zone as usize]?;
        let mut route = vec![self.states[index].zone];
        while index > 0 {
            let (state, parent) = (self.states[index], self.states[self.states[index].parent]);
            // Without position, a route may need keys from elsewhere, which the player has by then.
            let has_all_keys = |edge, gate| self.can_cross(state, edge, gate) || matches!(gate, Gate::Locked(_));
            let mut predecessors = self.find_routes(State { done: state.done, ..parent });
            if predecessors[state.zone as usize].is_none() {
                predecessors = self.graph.find_routes(parent.zone, |_| false, has_all_keys);
            }
            while let Some(&last) = route.last().filter(|&&last| last != parent.zone) {
                route.push(predecessors[last as usize].expect("a state is reached from its parent"));
            }
            index = state.parent;
        }
        route.reverse();
        Some(route)
    }

    fn iterate_done_actions(&self, state: State) -> impl Iterator<Item = Action> {
        self.actions.iter().enumerate().filter(move |(bit, _)| state.done >> bit & 1 == 1).map(|(_, &action)| action)
    }

    fn can_cross(&self, state: State, edge: u32, gate: Gate) -> bool {
        let mut done = self.iterate_done_actions(state);
        match gate {
            Gate::Open | Gate::Secret | Gate::OneWay => true,
            Gate::Small => done.any(|action| action == Action::OpenSmallDoor { edge }),
            Gate::Locked(key) => {
                done.any(|action| matches!(action, Action::TakeKey { key: taken, .. } if taken == key))
            }
        }
    }

    fn find_routes(&self, state: State) -> Predecessors {
        self.graph.find_routes(state.zone, |_| self.is_reversible, |edge, gate| self.can_cross(state, edge, gate))
    }

    fn expand_states(&mut self) {
        let graph = self.graph;
        let mut seen = BTreeSet::new();
        let mut index = 0;
        while let Some(&state) = self.states.get(index) {
            // Without position, the keys behind the player count too, so routes start at the start.
            let routes =
                self.find_routes(if self.is_reversible { State { zone: self.states[0].zone, ..state } } else { state });
            let is_reached = |zone: u32| routes[zone as usize].is_some();
            let count_done =
                |test: fn(Action) -> bool| self.iterate_done_actions(state).filter(|&action| test(action)).count();
            let small_key_count = if self.is_reversible {
                graph.small_keys.iter().filter(|&&zone| is_reached(zone)).count()
            } else {
                count_done(|action| matches!(action, Action::TakeSmallKey { .. }))
            };
            let has_small_key = small_key_count > count_done(|action| matches!(action, Action::OpenSmallDoor { .. }));

            let mut successors = Vec::new();
            for (bit, &action) in self.actions.iter().enumerate().filter(|(bit, _)| state.done >> bit & 1 == 0) {
                let zones = match action {
                    Action::TakeKey { zone, .. } | Action::TakeSmallKey { zone } => {
                        [Some(zone).filter(|&zone| is_reached(zone)), None]
                    }
                    Action::OpenSmallDoor { edge } => {
                        let [first, second] = graph.ends[edge as usize];
                        [(first, second), (second, first)]
                            .map(|(from, to)| (has_small_key && is_reached(from)).then_some(to))
                    }
                };
                successors.extend(zones.into_iter().flatten().map(|zone| State {
                    zone,
                    done: state.done | 1 << bit,
                    parent: index,
                }));
            }
            for (zone, route) in routes.iter().enumerate() {
                self.reachable[zone] |= route.is_some();
                if route.is_none() && successors.is_empty() {
                    self.stranding_states[zone].get_or_insert(index);
                }
            }
            for (&[tail, head], &gate) in graph.ends.iter().zip(&graph.gates) {
                if !self.is_reversible && gate == Gate::OneWay && is_reached(tail) {
                    successors.push(State { zone: head, parent: index, ..state });
                }
            }
            successors.retain(|next| seen.insert((next.done, if self.is_reversible { 0 } else { next.zone })));
            self.states.extend(successors);
            self.work += routes.len();
            index += 1;
        }
    }
}
