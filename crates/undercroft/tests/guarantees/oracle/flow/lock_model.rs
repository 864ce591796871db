//! A brute-force search of every state of a lock-and-key graph. It takes no shortcut: each key may be taken or
//! walked past, and each small door opened or not.

use std::collections::{BTreeSet, HashMap};

use undercroft::DoorKind;

#[derive(Clone, Debug, Default)]
pub struct LockModel {
    pub zone_count: usize,
    /// A one-way door leads from its first zone to its second.
    pub doors: Vec<([usize; 2], DoorKind)>,
    /// Each key's zone, and its number or `None` for a small key.
    pub keys: Vec<(usize, Option<u32>)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub zone: usize,
    /// Bits by index in [`LockModel::keys`].
    taken_keys: u128,
    /// Bits by index among the small doors.
    opened_doors: u128,
}

/// The states that a player can get into.
pub struct StateGraph {
    states: Vec<State>,
    predecessors: Vec<Vec<usize>>,
}

impl LockModel {
    pub fn search_states(&self, start: usize, finds_secrets: bool) -> StateGraph {
        let states = vec![State { zone: start, ..State::default() }];
        let mut indices = HashMap::from([(states[0], 0)]);
        let mut graph = StateGraph { states, predecessors: vec![Vec::new()] };
        let mut index = 0;
        while let Some(&state) = graph.states.get(index) {
            for next in self.list_successors(state, finds_secrets) {
                let next_index = *indices.entry(next).or_insert_with(|| {
                    graph.states.push(next);
                    graph.predecessors.push(Vec::new());
                    graph.states.len() - 1
                });
                graph.predecessors[next_index].push(index);
            }
            index += 1;
        }
        graph
    }

    fn list_successors(&self, state: State, finds_secrets: bool) -> Vec<State> {
        let keys = self.keys.iter().enumerate();
        let count_taken =
            |number| keys.clone().filter(|&(bit, key)| state.taken_keys >> bit & 1 == 1 && key.1 == number).count();
        let keys_here = keys.clone().filter(|(_, key)| key.0 == state.zone);
        let mut successors: Vec<_> =
            keys_here.map(|(bit, _)| State { taken_keys: state.taken_keys | 1 << bit, ..state }).collect();
        let mut small_door_count = 0;
        for &([first, second], kind) in &self.doors {
            let bit = u128::from(kind == DoorKind::Small) << small_door_count;
            small_door_count += u32::from(kind == DoorKind::Small);
            let zone = match state.zone {
                zone if zone == first => second,
                zone if zone == second && kind != DoorKind::OneWay => first,
                _ => continue,
            };
            let can_pass = match kind {
                DoorKind::Secret => finds_secrets,
                DoorKind::Locked(number) => count_taken(Some(number)) > 0,
                DoorKind::Small => {
                    state.opened_doors & bit != 0 || count_taken(None) > state.opened_doors.count_ones() as usize
                }
                _ => true,
            };
            successors.extend(can_pass.then_some(State { zone, opened_doors: state.opened_doors | bit, ..state }));
        }
        successors
    }
}

impl StateGraph {
    pub fn collect_zones(&self) -> BTreeSet<usize> {
        self.states.iter().map(|state| state.zone).collect()
    }

    /// A state from which `exit` cannot be reached.
    pub fn find_lost_state(&self, exit: usize) -> Option<State> {
        let mut can_win: Vec<bool> = self.states.iter().map(|state| state.zone == exit).collect();
        let mut stack: Vec<usize> = (0..can_win.len()).filter(|&index| can_win[index]).collect();
        while let Some(index) = stack.pop() {
            let predecessors = self.predecessors[index].iter().copied();
            stack.extend(predecessors.filter(|&previous| !std::mem::replace(&mut can_win[previous], true)));
        }
        can_win.iter().position(|&can_win| !can_win).map(|index| self.states[index])
    }
}
