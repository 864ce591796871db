//! Path distances from one cell, in time and memory proportional to the cells reached instead of the map's size.

use std::collections::HashMap;
use std::ops::ControlFlow;

use crate::graph::Bfs;
use crate::{Cell, Grid};

pub(super) struct SparseDistances {
    grid: Grid,
    distances: HashMap<Cell, u32>,
    bfs: Bfs,
}

impl SparseDistances {
    /// Searches from `source` by the steps that `can_step` accepts, given their two cells and the second one's
    /// distance. It must accept none that leaves the map.
    pub fn new(grid: Grid, source: Cell, can_step: impl Fn(Cell, Cell, u32) -> bool) -> Self {
        let (mut distances, mut bfs) = (HashMap::from([(source, 0)]), Bfs::default());
        bfs.search_nodes([source.pack()], |node, distance, queue| {
            for neighbour in grid.neighbours(Cell::unpack(node)) {
                if !distances.contains_key(&neighbour) && can_step(Cell::unpack(node), neighbour, distance + 1) {
                    distances.insert(neighbour, distance + 1);
                    queue.push(neighbour.pack());
                }
            }
            ControlFlow::Continue(())
        });
        Self { grid, distances, bfs }
    }

    /// The cells reached, nearest first.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.bfs.cells()
    }

    pub fn get_distance(&self, cell: Cell) -> Option<u32> {
        self.distances.get(&cell).copied()
    }

    /// The neighbours of `cell` that are one step nearer to the source; none if `cell` was not reached.
    pub fn iter_predecessors(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let distance = self.get_distance(cell);
        let is_predecessor = move |other_distance: u32| Some(other_distance + 1) == distance;
        self.grid.neighbours(cell).filter(move |&other| self.get_distance(other).is_some_and(is_predecessor))
    }
}
