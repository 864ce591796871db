//! The breadth-first search. Its cost follows the nodes that it reaches, not the size of the graph.

use std::ops::ControlFlow;

use crate::geometry::{Cell, Grid, Mask};

/// What a search over cells does at a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Visit {
    /// Enqueue its neighbours.
    Spread,
    /// Continue, but not through this cell.
    Skip,
    Stop,
}

/// The nodes that a search has discovered, nearest first. A cell is a node in packed form.
#[derive(Default)]
pub(crate) struct Queue {
    /// Valid up to `length`.
    nodes: Vec<u32>,
    length: usize,
}

impl Queue {
    pub(crate) fn as_slice(&self) -> &[u32] {
        &self.nodes[..self.length]
    }

    #[inline]
    pub(crate) fn push(&mut self, node: u32) {
        self.reserve_slots(1)[0] = node;
        self.length += 1;
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn reserve_slots(&mut self, count: usize) -> &mut [u32] {
        if self.nodes.len() < self.length + count {
            self.grow();
        }
        &mut self.nodes[self.length..][..count]
    }

    /// Grows by a quarter instead of doubling, because the queue can be the largest allocation of a run.
    #[cold]
    fn grow(&mut self) {
        let additional = self.nodes.len() / 4 + 512;
        self.nodes.reserve_exact(additional);
        self.nodes.resize(self.nodes.len() + additional, 0);
    }

    /// Moves the neighbours of `cell` from `unvisited` to the queue. It always writes and counts only
    /// unvisited cells, because a branch here would be mispredicted half the time.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn push_neighbours(&mut self, grid: Grid, unvisited: &mut Mask, cell: Cell) {
        let (slots, bit, mut count) = (self.reserve_slots(grid.side_count()), unvisited.get_bit_index(cell), 0);
        for &offset in grid.side_offsets(cell.y) {
            slots[count] = cell.pack().wrapping_add(offset.pack());
            count += usize::from(unvisited.remove_bit(bit, offset));
        }
        self.length += count;
    }
}

/// A reusable search.
#[derive(Default)]
pub(crate) struct Bfs {
    queue: Queue,
    /// For each distance, the index in `queue` of its first node.
    layer_starts: Vec<usize>,
    discards_visited: bool,
}

impl Bfs {
    /// A search that keeps only its frontier, so it cannot list its cells or trace paths afterwards.
    pub(crate) fn frontier_only() -> Self {
        Self { discards_visited: true, ..Self::default() }
    }

    /// Calls `expand` with each node and its distance; `expand` pushes the node's undiscovered neighbours.
    /// Returns the node and distance at which `expand` broke off.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn search_nodes(
        &mut self,
        sources: impl IntoIterator<Item = u32>,
        expand: impl FnMut(u32, u32, &mut Queue) -> ControlFlow<()>,
    ) -> Option<(u32, u32)> {
        self.queue.length = 0;
        sources.into_iter().for_each(|source| self.queue.push(source));
        self.drain_queue(expand)
    }

    /// Visits the cells that `sources` reach through `unvisited`, and removes them from it. Returns the
    /// cell and distance at which `visit` stopped. `unvisited` must leave the outer ring empty.
    #[inline]
    pub(crate) fn search_cells(
        &mut self,
        grid: Grid,
        unvisited: &mut Mask,
        sources: impl IntoIterator<Item = Cell>,
        mut visit: impl FnMut(Cell, u32) -> Visit,
    ) -> Option<(Cell, u32)> {
        self.queue.length = 0;
        sources
            .into_iter()
            .filter(|&source| unvisited.remove(source))
            .for_each(|source| self.queue.push(source.pack()));
        let found = self.drain_queue(
            #[cfg_attr(not(optimize_for_size), inline(always))]
            |node, distance, queue| {
                let cell = Cell::unpack(node);
                match (visit(cell, distance), grid) {
                    (Visit::Stop, _) => return ControlFlow::Break(()),
                    (Visit::Skip, _) => {}
                    // With the grid known, the compiler unrolls the loop over neighbours.
                    (Visit::Spread, Grid::Square) => queue.push_neighbours(Grid::Square, unvisited, cell),
                    (Visit::Spread, Grid::Hex) => queue.push_neighbours(Grid::Hex, unvisited, cell),
                }
                ControlFlow::Continue(())
            },
        );
        found.map(|(node, distance)| (Cell::unpack(node), distance))
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn drain_queue(&mut self, mut expand: impl FnMut(u32, u32, &mut Queue) -> ControlFlow<()>) -> Option<(u32, u32)> {
        self.layer_starts.clear();
        let (queue, mut start, mut distance) = (&mut self.queue, 0, 0);
        while start < queue.length {
            if self.discards_visited {
                queue.nodes.copy_within(start..queue.length, 0);
                (start, queue.length) = (0, queue.length - start);
            } else {
                self.layer_starts.push(start);
            }
            let end = queue.length;
            for index in start..end {
                let node = queue.nodes[index];
                if expand(node, distance, queue).is_break() {
                    return Some((node, distance));
                }
            }
            (start, distance) = (end, distance + 1);
        }
        None
    }

    /// The nodes that the last search discovered, nearest first.
    pub(crate) fn nodes(&self) -> &[u32] {
        self.queue.as_slice()
    }

    /// [`Self::nodes`] of a search over cells.
    pub(crate) fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator {
        self.nodes().iter().copied().map(Cell::unpack)
    }

    /// Adds the cells of the last search to `mask`.
    pub(crate) fn restore_cells(&self, mask: &mut Mask) {
        self.cells().for_each(|cell| mask.insert(cell));
    }

    /// A shortest path from a source to `end`, visited at `distance`, both included. It may pass through
    /// cells that the search skipped.
    pub(crate) fn trace_path(&self, grid: Grid, end: Cell, distance: u32) -> Vec<Cell> {
        self.trace_path_through(grid, end, distance, |_| true)
    }

    /// As [`Self::trace_path`], through cells that `is_allowed` accepts, which must include all that spread.
    pub(crate) fn trace_path_through(
        &self,
        grid: Grid,
        end: Cell,
        distance: u32,
        is_allowed: impl Fn(Cell) -> bool,
    ) -> Vec<Cell> {
        let mut path = vec![end];
        for &[start, end] in self.layer_starts[..=distance as usize].array_windows().rev() {
            let last = path[path.len() - 1];
            let mut layer = self.nodes()[start..end].iter().copied().map(Cell::unpack);
            path.extend(layer.find(|&cell| grid.distance(cell, last) == 1 && is_allowed(cell)));
        }
        path.reverse();
        path
    }

    /// Searches until `target` is visited, and returns its distance.
    pub(crate) fn find_distance(&mut self, grid: Grid, unvisited: &mut Mask, from: Cell, target: Cell) -> Option<u32> {
        let visit = |cell, _| if cell == target { Visit::Stop } else { Visit::Spread };
        self.search_cells(grid, unvisited, [from], visit).map(|(_, distance)| distance)
    }

    /// Removes from `unvisited` everything that `sources` reach.
    pub(crate) fn flood_fill(&mut self, grid: Grid, unvisited: &mut Mask, sources: &[Cell]) {
        self.search_cells(grid, unvisited, sources.iter().copied(), |_, _| Visit::Spread);
    }
}
