//! Searches that respect one-way doors.
//!
//! Cuts are found in an undirected graph, where a one-way door that leads back towards the start would count as a
//! way round a lock. So such doors are treated as solid, and the resulting locks are verified afterwards.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::Lock;
use crate::dungeon::DoorKind;
use crate::geometry::{Cell, Mask};
use crate::graph::Bfs;
use crate::level::{Level, StepResult};

/// The cells of the one-way doors whose second side is reached from `start` before their first.
pub(super) fn find_return_doors(level: &Level, start: Cell) -> StepResult<Vec<Cell>> {
    let doors = level.doors().iter().filter(|door| door.kind == DoorKind::OneWay);
    let mut visit_order: BTreeMap<Cell, Option<u32>> =
        doors.clone().flat_map(|door| door.sides).map(|side| (side, None)).collect();
    if !visit_order.is_empty() {
        let mut visit_count = 0;
        flood_directed(level, &mut level.floor().clone(), [start], 0, |cell| {
            visit_count += 1;
            visit_order.entry(cell).and_modify(|order| *order = Some(visit_count));
            true
        })?;
    }
    let return_doors = doors.filter(
        |door| matches!(door.sides.map(|side| visit_order[&side]), [Some(first), Some(second)] if second < first),
    );
    Ok(return_doors.map(|door| door.cell).collect())
}

/// Removes each lock without whose key a player could reach the exit or a later key.
pub(super) fn remove_bypassed_locks(level: &Level, chain: &mut Vec<Lock>, [start, exit]: [Cell; 2]) -> StepResult {
    for index in (0..chain.len()).rev() {
        let mut unvisited = level.floor().clone();
        chain[index]
            .gates
            .iter()
            .flat_map(|gate| gate.crossing.cells(level.grid()))
            .for_each(|cell| _ = unvisited.remove(cell));
        let reached = flood_directed(level, &mut unvisited, [start], 0, |_| true)?;
        if chain[index + 1..].iter().map(|lock| lock.key).chain([exit]).any(|cell| reached.contains_unchecked(cell)) {
            chain.remove(index);
        }
    }
    Ok(())
}

/// Moves the cells that `sources` reach, by side and diagonal steps, from `unvisited` to the result. A one-way
/// door is entered only from the side at index `entry_side`, so 1 searches backwards.
pub(super) fn flood_directed(
    level: &Level,
    unvisited: &mut Mask,
    sources: impl IntoIterator<Item = Cell>,
    entry_side: usize,
    mut should_spread: impl FnMut(Cell) -> bool,
) -> StepResult<Mask> {
    level.budget.charge(8 * level.floor().count() as usize + level.floor().words().len())?;
    let grid = level.grid();
    let one_way_doors = level.doors().iter().filter(|door| door.kind == DoorKind::OneWay);
    let sides_by_cell: BTreeMap<Cell, [Cell; 2]> = one_way_doors.map(|door| (door.cell, door.sides)).collect();
    let mut visited = unvisited.create_empty();
    let sources: Vec<u32> = sources.into_iter().filter(|&cell| unvisited.remove(cell)).map(Cell::pack).collect();
    Bfs::frontier_only().search_nodes(sources, |node, _, queue| {
        let cell = Cell::unpack(node);
        visited.insert(cell);
        if should_spread(cell) {
            for next in grid.touching(cell) {
                let can_enter = sides_by_cell.get(&next).is_none_or(|sides| {
                    let distances = sides.map(|side| grid.scaled_squared_distance(cell, side));
                    distances[entry_side] < distances[1 - entry_side]
                });
                if can_enter && unvisited.remove(next) {
                    queue.push(next.pack());
                }
            }
        }
        ControlFlow::Continue(())
    });
    Ok(visited)
}
