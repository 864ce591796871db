//! Searches the level lock by lock, and places each key as far from the shortest path as possible.

use super::Lock;
use super::cuts::Zones;
use crate::geometry::{Cell, Mask};
use crate::graph::{Bfs, Visit};
use crate::level::{Level, StepResult};
use crate::steps::furnish::solvability::{find_safe_cells, needs_secret_door};

/// The minimum distance between a key and a door that it opens.
const MIN_DOOR_DISTANCE: u32 = 3;
/// Score bonuses, in detour steps, for a cell in a room and for a cell that touches no wall.
const ROOM_BONUS: u32 = 10;
const OPEN_CELL_BONUS: u32 = 3;

/// A lock for each of `cuts` that has a valid cell for its key.
pub(super) fn place_keys(
    level: &mut Level,
    floor: &Mask,
    zones: &Zones,
    cuts: &[usize],
    [start, exit]: [Cell; 2],
) -> StepResult<Vec<Lock>> {
    let grid = level.grid();
    let gate_cells = |cut| zones.gates(cut).iter().flat_map(move |gate| gate.crossing.cells(grid));
    let mut unvisited = floor.clone();
    for cell in cuts.iter().flat_map(|&cut| gate_cells(cut)) {
        unvisited.remove(cell);
    }
    let body_floor = level.find_body_floor(&unvisited);
    let (mut doors, mut stage, open) = (unvisited.create_empty(), unvisited.create_empty(), level.floor().erode(grid));
    let (mut bfs, mut entrances, mut locks) = (Bfs::default(), vec![start], Vec::new());
    let count_required_keys = zones.count_required_keys(cuts);
    let has_other_locks = level.flow().is_some() || !level.things().is_empty();
    let allows_secret_doors = needs_secret_door(level, start, exit)?;
    for (&cut, earlier_key_count) in cuts.iter().zip(0..) {
        let gates = zones.gates(cut);
        // `zones` treats the doors of a flow or an aimed lock as open, so the solver restricts the key's position.
        let safe_cells = has_other_locks
            .then(|| find_safe_cells(level, start, &gate_cells(cut).collect::<Vec<_>>(), allows_secret_doors))
            .transpose()?;
        let is_safe = |cell| {
            safe_cells.as_ref().is_none_or(|safe_cells| {
                safe_cells.contains_unchecked(cell) && !level.is_occupied(cell) && !level.is_flow_passage(cell)
            })
        };
        for gate in gates {
            unvisited.insert(gate.door);
            doors.insert(gate.door);
        }
        let mut reached = Vec::new();
        bfs.search_cells(grid, &mut unvisited, entrances.iter().copied(), |cell, distance| {
            if !doors.remove(cell) {
                return Visit::Spread;
            }
            reached.push((cell, distance));
            Visit::Skip
        });
        level.budget.charge(4 * bfs.cells().len())?;
        let previous_entrances = std::mem::replace(&mut entrances, reached.iter().map(|&(door, _)| door).collect());
        let shortest_path =
            reached.first().map(|&(door, distance)| bfs.trace_path(grid, door, distance)).unwrap_or_default();

        bfs.restore_cells(&mut stage);
        let mut best = None;
        bfs.search_cells(
            grid,
            &mut stage,
            [shortest_path, previous_entrances, entrances.clone()].concat(),
            |cell, detour| {
                let score = detour
                    + ROOM_BONUS * u32::from(level.room_cells().contains_unchecked(cell))
                    + OPEN_CELL_BONUS * u32::from(open.contains_unchecked(cell));
                let is_better = best.is_none_or(|(best, _)| score > best)
                    && cell != start
                    && cell != exit
                    && !level.is_near_door(cell);
                if is_better
                    && is_safe(cell)
                    && body_floor.as_ref().is_none_or(|floor| level.body().can_cover(floor, cell))
                    && count_required_keys(cell) >= Some(earlier_key_count)
                    && gates.iter().all(|gate| grid.distance(gate.door, cell) >= MIN_DOOR_DISTANCE)
                {
                    best = Some((score, cell));
                }
                Visit::Spread
            },
        );
        locks.extend(best.map(|(_, key)| Lock { gates: gates.to_vec(), key }));

        for gate in gates {
            doors.remove(gate.door);
            unvisited.insert(gate.door);
        }
    }
    Ok(locks)
}
