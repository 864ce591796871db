//! The order in which rooms are placed: loops first, shortest first, and then the branches.

use std::ops::ControlFlow;

use super::model::Problem;
use crate::graph::Bfs;
use crate::rng::Rng;

/// Half-edges that lead from a placed room through unplaced ones. The last may end at a placed room.
pub(super) type Chain = Vec<usize>;

pub(super) struct Topology {
    /// By room: the half-edges that leave it.
    pub half_edges: Vec<Vec<usize>>,
    /// By room: whether it is on a loop, anchored, or between such rooms. A tree's core is its central room.
    pub is_core: Vec<bool>,
    /// By room outside the core: the number of rooms in its branch, with itself.
    pub branch_sizes: Vec<usize>,
}

impl Topology {
    pub(super) fn new(problem: &Problem) -> Self {
        let room_count = problem.rooms.len();
        let mut half_edges = vec![Vec::new(); room_count];
        (0..2 * problem.links.len()).for_each(|half_edge| half_edges[problem.get_tail(half_edge)].push(half_edge));
        let (mut is_core, mut branch_sizes) = (vec![true; room_count], vec![1; room_count]);
        let mut degrees: Vec<usize> = half_edges.iter().map(Vec::len).collect();
        let is_leaf = |room: usize, degrees: &[usize]| degrees[room] == 1 && problem.rooms[room].anchor.is_none();
        let leaves: Vec<u32> =
            (0..room_count).filter(|&room| is_leaf(room, &degrees)).map(|room| room as u32).collect();
        Bfs::default().search_nodes(leaves, |leaf, _, queue| {
            let mut neighbours = half_edges[leaf as usize].iter().map(|half_edge| problem.get_tail(half_edge ^ 1));
            if let Some(parent) = neighbours.find(|&room| is_core[room]) {
                is_core[leaf as usize] = false;
                branch_sizes[parent] += branch_sizes[leaf as usize];
                degrees[parent] -= 1;
                if is_leaf(parent, &degrees) {
                    queue.push(parent as u32);
                }
            }
            ControlFlow::Continue(())
        });
        Self { half_edges, is_core, branch_sizes }
    }

    /// The chains that complete the core, given the rooms that are placed.
    pub(super) fn list_core_chains(&self, problem: &Problem, is_placed: &mut [bool], rng: &mut Rng) -> Vec<Chain> {
        let mut is_routed: Vec<bool> =
            problem.links.iter().map(|link| link.rooms.iter().any(|&room| !self.is_core[room])).collect();
        let (mut chains, mut bfs) = (Vec::new(), Bfs::default());
        loop {
            let is_open = |half_edge: &usize| !is_routed[half_edge / 2] && is_placed[problem.get_tail(*half_edge)];
            let candidates = (0..2 * problem.links.len())
                .filter(is_open)
                .map(|first| self.find_ear(problem, first, is_placed, &mut bfs));
            // A chain that closes nothing is a bridge to further loops, which wait.
            let rank = |chain: &Chain| {
                if is_placed[problem.get_tail(chain[chain.len() - 1] ^ 1)] { 2 * chain.len() } else { usize::MAX - 4 }
            };
            let Some(chain) = candidates.min_by_key(|chain| rank(chain) + rng.roll_below(3)) else { return chains };
            for &half_edge in &chain {
                is_routed[half_edge / 2] = true;
                is_placed[problem.get_tail(half_edge ^ 1)] = true;
            }
            chains.push(chain);
        }
    }

    /// The shortest chain from `first` to a placed room, or else `first` alone.
    fn find_ear(&self, problem: &Problem, first: usize, is_placed: &[bool], bfs: &mut Bfs) -> Chain {
        let get_head = |half_edge: usize| problem.get_tail(half_edge ^ 1);
        let mut predecessors = vec![None; problem.rooms.len()];
        predecessors[get_head(first)] = Some(first);
        let mut last = first;
        bfs.search_nodes([first as u32], |arrival, _, queue| {
            let room = get_head(arrival as usize);
            if is_placed[room] {
                last = arrival as usize;
                return ControlFlow::Break(());
            }
            for &next in self.half_edges[room].iter().filter(|&&next| next / 2 != first / 2) {
                if self.is_core[get_head(next)] && predecessors[get_head(next)].is_none() {
                    predecessors[get_head(next)] = Some(next);
                    queue.push(next as u32);
                }
            }
            ControlFlow::Continue(())
        });
        let mut chain: Chain = std::iter::successors(Some(last), |&half_edge| {
            predecessors[problem.get_tail(half_edge)].filter(|_| half_edge != first)
        })
        .collect();
        chain.reverse();
        chain
    }

    /// The half-edges to the rooms that hang from `room`, largest branch first.
    pub(super) fn list_children(&self, problem: &Problem, room: usize) -> Vec<usize> {
        let get_size = |half_edge: &usize| self.branch_sizes[problem.get_tail(half_edge ^ 1)];
        let is_child = |half_edge: &usize| {
            !self.is_core[problem.get_tail(half_edge ^ 1)]
                && (self.is_core[room] || get_size(half_edge) < self.branch_sizes[room])
        };
        let mut children: Vec<usize> = self.half_edges[room].iter().copied().filter(is_child).collect();
        children.sort_by_key(|half_edge| std::cmp::Reverse(get_size(half_edge)));
        children
    }

    /// Chains of one for these half-edges and all that hang from them. Siblings are placed together, before any
    /// of their children can take their space.
    pub(super) fn list_branch_chains(&self, problem: &Problem, half_edges: Vec<usize>) -> Vec<Chain> {
        let (mut chains, mut pending) = (Vec::new(), vec![half_edges]);
        while let Some(siblings) = pending.pop() {
            chains.extend(siblings.iter().map(|&half_edge| vec![half_edge]));
            // The smallest branch is finished first, while it is still near open space.
            pending
                .extend(siblings.iter().map(|half_edge| self.list_children(problem, problem.get_tail(half_edge ^ 1))));
        }
        chains
    }
}
