//! Which rooms have a passage between them.

use super::{Bfs, Visit};
use crate::geometry::{Cell, Grid, Mask, RunLengthSet};

/// A path between two rooms that passes no other room.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    /// Room indices, the lower first.
    pub rooms: [u32; 2],
    /// The gates on the path, in order from the first room.
    pub gates: Vec<u32>,
    /// A cell about halfway along the path.
    #[cfg_attr(not(feature = "draw"), expect(dead_code))]
    pub midpoint: Cell,
}

/// The path by which the search reached a cell.
#[derive(Clone, Copy)]
struct Label {
    room: u32,
    /// The last gate passed, and the index of the label before it.
    last_gate: Option<(u32, u32)>,
}

/// The passages, sorted by `rooms`. Those with equal rooms and gates count as one. `get_gate` gives the
/// identifier of the gate on a cell, if it has one.
///
/// All rooms are searched from at once, and two are linked where their frontiers meet, so a long corridor
/// does not link each of its rooms to every other.
pub(crate) fn find_passages<'a>(
    grid: Grid,
    floor: &Mask,
    rooms: impl Iterator<Item = &'a RunLengthSet> + Clone,
    get_gate: impl Fn(Cell) -> Option<u32>,
) -> Vec<Passage> {
    const UNVISITED: u32 = u32::MAX;
    let bounds = floor.bounds();
    let (mut labels, mut label_indices) = (Vec::new(), vec![UNVISITED; bounds.area() as usize]);
    for (cell_set, room) in rooms.clone().zip(0..) {
        cell_set.cells().for_each(|cell| label_indices[bounds.index_of(cell)] = room);
        labels.push(Label { room, last_gate: None });
    }
    let mut contacts: Vec<([u32; 2], Cell)> = Vec::new();
    Bfs::frontier_only().search_cells(grid, &mut floor.clone(), rooms.flat_map(RunLengthSet::cells), |cell, _| {
        let index = label_indices[bounds.index_of(cell)];
        let room = labels[index as usize].room;
        for neighbour in grid.neighbours(cell).filter(|&neighbour| floor.contains_unchecked(neighbour)) {
            let other = &mut label_indices[bounds.index_of(neighbour)];
            if *other == UNVISITED {
                *other = get_gate(neighbour).map_or(index, |gate| {
                    labels.push(Label { room, last_gate: Some((gate, index)) });
                    labels.len() as u32 - 1
                });
            } else if labels[*other as usize].room > room
                && contacts.last().is_none_or(|last| last.0 != [index, *other])
            {
                contacts.push(([index, *other], cell));
            }
        }
        Visit::Spread
    });

    let trace_gates = |index: u32| -> Vec<u32> {
        let steps =
            std::iter::successors(labels[index as usize].last_gate, |&(_, before)| labels[before as usize].last_gate);
        steps.map(|(gate, _)| gate).collect()
    };
    let create_passage = |(ends, midpoint): ([u32; 2], Cell)| {
        let mut gates: Vec<u32> = trace_gates(ends[0]).into_iter().rev().chain(trace_gates(ends[1])).collect();
        // The frontiers may meet inside a gate of several cells.
        gates.dedup();
        Passage { rooms: ends.map(|index| labels[index as usize].room), gates, midpoint }
    };
    let mut passages: Vec<Passage> = contacts.into_iter().map(create_passage).collect();
    // The sort is stable, so the shortest of equal passages remains.
    passages.sort_by(|first, second| (first.rooms, &first.gates).cmp(&(second.rooms, &second.gates)));
    passages.dedup_by(|next, previous| next.rooms == previous.rooms && next.gates == previous.gates);
    passages
}
