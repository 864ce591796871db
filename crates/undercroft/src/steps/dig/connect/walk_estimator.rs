//! Estimates path lengths between rooms on the room graph.

use crate::graph::AdjacencyList;
use crate::level::{Level, StepResult};

pub(super) struct WalkEstimator {
    graph: AdjacencyList,
    /// For each room, the shortest distance found so far; `u32::MAX` between searches.
    distances: Vec<u32>,
    queue: Vec<u32>,
}

impl WalkEstimator {
    pub(super) fn new(rooms: usize, links: impl Iterator<Item = [u32; 2]>) -> Self {
        Self { graph: AdjacencyList::from_edges(rooms, links), distances: vec![u32::MAX; rooms], queue: Vec::new() }
    }

    pub(super) fn add_edge(&mut self, one: u32, other: u32) {
        self.graph.add_edge([one, other]);
    }

    /// Whether a centre-to-centre path of at most `steps` leads from `from` to `to`.
    pub(super) fn is_within(&mut self, level: &mut Level, from: u32, to: u32, steps: u32) -> StepResult<bool> {
        let get_center_distance = |one: u32, other: u32| {
            level.grid().distance(level.rooms()[one as usize].center, level.rooms()[other as usize].center)
        };
        self.distances[from as usize] = 0;
        self.queue.push(from);
        let mut next = 0;
        while let Some(&room) = self.queue.get(next).filter(|_| self.distances[to as usize] > steps) {
            for &other in self.graph.neighbours(room) {
                let distance = self.distances[room as usize] + get_center_distance(room, other);
                if distance < self.distances[other as usize] && distance + get_center_distance(other, to) <= steps {
                    self.distances[other as usize] = distance;
                    self.queue.push(other);
                }
            }
            next += 1;
        }
        let is_within = self.distances[to as usize] <= steps;
        self.queue.drain(..).for_each(|room| self.distances[room as usize] = u32::MAX);
        level.budget.charge(4 + 4 * next).map(|()| is_within)
    }
}
