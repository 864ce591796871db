//! Minimum-cost flow by successive shortest paths.
//!
//! Maps depend on which of several optimal solutions it returns, so it cannot come from a library.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Arc `2i` is the `i`th added, and arc `2i + 1` is its residual.
struct Arc {
    head: u32,
    /// The next arc with the same tail, or `NO_ARC`.
    next: u32,
    capacity: i32,
    cost: i32,
}

const NO_ARC: u32 = u32::MAX;

pub(crate) struct FlowNetwork {
    arcs: Vec<Arc>,
    first_arcs: Vec<u32>,
    supplies: Vec<i32>,
    /// Invariant: `cost + potentials[head] - potentials[tail] >= 0` for every arc with capacity.
    potentials: Vec<i32>,
}

impl FlowNetwork {
    pub(crate) const UNLIMITED: i32 = i32::MAX / 2;

    /// One node for each potential. Unlimited arcs must have a non-negative reduced cost under these.
    pub(crate) fn new(potentials: Vec<i32>) -> Self {
        let node_count = potentials.len();
        Self { arcs: Vec::new(), first_arcs: vec![NO_ARC; node_count], supplies: vec![0; node_count], potentials }
    }

    pub(crate) fn add_supply(&mut self, node: usize, amount: i32) {
        self.supplies[node] += amount;
    }

    /// Returns the arc's index, for [`Self::get_flow`].
    pub(crate) fn add_arc(&mut self, tail: usize, head: usize, capacity: i32, cost: i32) -> usize {
        let index = self.arcs.len();
        let flow = if cost + self.potentials[head] - self.potentials[tail] < 0 { capacity } else { 0 };
        self.supplies[tail] -= flow;
        self.supplies[head] += flow;
        for (from, to, capacity, cost) in [(tail, head, capacity - flow, cost), (head, tail, flow, -cost)] {
            let next = std::mem::replace(&mut self.first_arcs[from], self.arcs.len() as u32);
            self.arcs.push(Arc { head: to as u32, next, capacity, cost });
        }
        index
    }

    pub(crate) fn get_flow(&self, arc: usize) -> i32 {
        self.arcs[arc + 1].capacity
    }

    /// After [`Self::solve`], the optimal solution of the dual problem.
    pub(crate) fn potentials(&self) -> &[i32] {
        &self.potentials
    }

    /// Routes all supplies, which must be feasible. Returns the number of nodes visited.
    pub(crate) fn solve(&mut self) -> usize {
        let mut search = PathSearch::new(self.supplies.len());
        let mut visit_count = 0;
        for source in 0..self.supplies.len() {
            while self.supplies[source] > 0 {
                let sink = search.find_nearest_sink(self, source);
                visit_count += search.reached.len();
                let limit = search.distances[sink];
                for &node in &search.reached {
                    self.potentials[node as usize] += (limit - search.distances[node as usize]).max(0);
                }
                self.augment(source, sink, &search.parent_arcs);
            }
        }
        visit_count
    }

    fn augment(&mut self, source: usize, sink: usize, parent_arcs: &[u32]) {
        let (mut amount, mut node) = (self.supplies[source].min(-self.supplies[sink]), sink);
        while node != source {
            amount = amount.min(self.arcs[parent_arcs[node] as usize].capacity);
            node = self.arcs[parent_arcs[node] as usize ^ 1].head as usize;
        }
        node = sink;
        while node != source {
            let arc = parent_arcs[node] as usize;
            self.arcs[arc].capacity -= amount;
            self.arcs[arc ^ 1].capacity += amount;
            node = self.arcs[arc ^ 1].head as usize;
        }
        self.supplies[source] -= amount;
        self.supplies[sink] += amount;
    }
}

/// Dijkstra's algorithm over reduced costs. It resets only what it reached, so local searches stay cheap.
struct PathSearch {
    distances: Vec<i32>,
    parent_arcs: Vec<u32>,
    reached: Vec<u32>,
    heap: BinaryHeap<Reverse<(i32, u32)>>,
    /// The nodes at the current distance. Most arcs cost 0, and a queue is cheaper than the heap.
    ties: Vec<u32>,
}

impl PathSearch {
    fn new(node_count: usize) -> Self {
        let (distances, parent_arcs) = (vec![i32::MAX; node_count], vec![NO_ARC; node_count]);
        Self { distances, parent_arcs, reached: Vec::new(), heap: BinaryHeap::new(), ties: Vec::new() }
    }

    fn find_nearest_sink(&mut self, network: &FlowNetwork, source: usize) -> usize {
        self.reached.drain(..).for_each(|node| self.distances[node as usize] = i32::MAX);
        self.heap.clear();
        self.distances[source] = 0;
        self.reached.push(source as u32);
        self.heap.push(Reverse((0, source as u32)));
        loop {
            let Reverse((distance, first)) = self.heap.pop().expect("the supplies are feasible");
            if distance > self.distances[first as usize] {
                continue;
            }
            if network.supplies[first as usize] < 0 {
                return first as usize;
            }
            self.ties.clear();
            self.ties.push(first);
            let mut tie_index = 0;
            while let Some(&node) = self.ties.get(tie_index) {
                tie_index += 1;
                let mut index = network.first_arcs[node as usize];
                while let Some(arc) = network.arcs.get(index as usize) {
                    let head = arc.head as usize;
                    let total = distance + arc.cost + network.potentials[head] - network.potentials[node as usize];
                    if arc.capacity > 0 && total < self.distances[head] {
                        if self.distances[head] == i32::MAX {
                            self.reached.push(arc.head);
                        }
                        (self.distances[head], self.parent_arcs[head]) = (total, index);
                        if total > distance {
                            self.heap.push(Reverse((total, arc.head)));
                        } else if network.supplies[head] < 0 {
                            return head;
                        } else {
                            self.ties.push(arc.head);
                        }
                    }
                    index = arc.next;
                }
            }
        }
    }
}
