//! Undirected graphs.

use std::ops::ControlFlow;

use super::Bfs;

/// An undirected graph. Neighbours are listed in the order in which their edges were added.
#[derive(Clone, Debug, Default)]
pub(crate) struct AdjacencyList {
    neighbours: Vec<Vec<u32>>,
}

impl AdjacencyList {
    pub(crate) fn from_edges(node_count: usize, edges: impl IntoIterator<Item = [u32; 2]>) -> Self {
        let mut graph = Self { neighbours: vec![Vec::new(); node_count] };
        edges.into_iter().for_each(|edge| graph.add_edge(edge));
        graph
    }

    pub(crate) fn add_edge(&mut self, [first, second]: [u32; 2]) {
        self.neighbours[first as usize].push(second);
        self.neighbours[second as usize].push(first);
    }

    pub(crate) fn neighbours(&self, node: u32) -> &[u32] {
        &self.neighbours[node as usize]
    }

    /// For each node, the fewest edges between it and `source`; `u32::MAX` if there is no path.
    pub(crate) fn compute_distances(&self, source: u32) -> Vec<u32> {
        let mut distances = vec![u32::MAX; self.neighbours.len()];
        distances[source as usize] = 0;
        Bfs::frontier_only().search_nodes([source], |node, distance, queue| {
            for &neighbour in self.neighbours(node) {
                if distances[neighbour as usize] == u32::MAX {
                    distances[neighbour as usize] = distance + 1;
                    queue.push(neighbour);
                }
            }
            ControlFlow::Continue(())
        });
        distances
    }
}
