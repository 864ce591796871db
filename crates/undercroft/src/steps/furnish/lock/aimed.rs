//! `lock in=`: locks every way into one room.

use super::gates::{Gate, find_gates};
use super::one_way::flood_directed;
use super::scope::GateScope;
use super::{IN, KEY, MAX_WIDTHS, add_key, find_next_key_number};
use crate::dungeon::{DoorKind, Room};
use crate::geometry::{Cell, Mask};
use crate::graph::{Bfs, Visit};
use crate::level::{Level, StepResult};
use crate::steps::StepContext;
use crate::steps::furnish::solvability::{describe_room, find_safe_cells, needs_secret_door};

/// The gates from locked rooms to what lies only behind them, with their key numbers. They are built last,
/// because another lock may need them.
#[derive(Default)]
struct RearGates(Vec<(Gate, u32)>);

/// The gates that enclose a room.
#[derive(Default)]
struct Enclosure {
    /// Those that can be reached from the start without entering the room.
    front_gates: Vec<Gate>,
    rear_gates: Vec<Gate>,
}

pub(super) fn lock_room(level: &mut Level, context: &mut StepContext, stairs @ [start, _]: [Cell; 2]) -> StepResult {
    let room = context.find_room(level, &IN)?.expect("an aimed lock has `in`");
    let room = level.rooms()[room].clone();
    let key_room = context.find_room(level, &KEY)?.map(|index| level.rooms()[index].clone());
    let name = describe_room(&room);
    if room.contains(start) {
        return context
            .fail_attempt(format!("{name} holds the start, so it cannot be locked; write `avoid` on `start`"));
    }
    let mut exterior = level.floor().clone();
    exterior.erase_set(&room.cell_set);
    let outside = flood_directed(level, &mut exterior, [start], 0, |_| true)?;
    if let Some(key_room) = key_room.as_ref().filter(|key_room| !outside.contains_unchecked(key_room.center)) {
        let key_name = describe_room(key_room);
        return context.fail_attempt(format!(
            "the key would lie behind its own lock: {key_name} cannot be reached without entering {name}; choose another room for `key`, or add `loops` to `connect`"
        ));
    }

    let mut enclosure = None;
    for &max_width in &MAX_WIDTHS[1..] {
        level.charge_all_cells()?;
        let mut gates = find_gates(level, max_width, stairs)?;
        GateScope::PlainFlowDoors.filter_gates(level, &mut gates)?;
        enclosure = find_enclosure(level, &room, &gates, &outside, start)?;
        if enclosure.is_some() {
            break;
        }
    }
    let Some(Enclosure { front_gates, rear_gates }) = enclosure else {
        return context.fail_attempt(format!(
            "a way into {name} has no space for a locked door; give the room a larger `gap`, or its joins a larger `length`"
        ));
    };
    if front_gates.is_empty() {
        return context.fail_attempt(format!("{name} is not connected to the start; add `connect` above"));
    }

    let (number, allows_secret_doors) = (find_next_key_number(level), needs_secret_door(level, start, room.center)?);
    front_gates.iter().for_each(|gate| gate.build_door(level, DoorKind::Locked(number)));
    let mut candidates = level.floor().create_empty();
    match &key_room {
        Some(key_room) => candidates.fill_set(&key_room.cell_set),
        None => candidates = find_safe_cells(level, start, &[], allows_secret_doors)?,
    }
    let Some(key) = find_key_cell(level, candidates, &room, start)? else {
        return context
            .fail_attempt(format!("no vacant cell for the key to {name} can be reached; add or enlarge a room"));
    };
    let mut pending = level.scratch.take::<RearGates>().unwrap_or_default();
    pending.0.extend(rear_gates.into_iter().map(|gate| (gate, number)));
    level.scratch.store(pending);
    add_key(level, number, key)
}

/// Whoever reaches one of these has its key, so they do not change the solution.
pub(super) fn build_rear_gates(level: &mut Level) {
    for (gate, number) in level.scratch.take::<RearGates>().unwrap_or_default().0 {
        let is_available = match gate.get_existing_kind(level) {
            Some(kind) => kind == DoorKind::Plain,
            None if level.clearance() > 1 => {
                i32::from(gate.crossing.length) == level.clearance()
                    && gate.crossing.find_door_cell(level).is_some()
                    && !gate.crossing.cells(level.grid()).any(|cell| level.is_occupied(cell))
            }
            None => {
                gate.crossing.length == 1
                    && level.floor().contains_unchecked(gate.door)
                    && !level.is_occupied(gate.door)
            }
        };
        if is_available && !level.is_flow_passage(gate.door) {
            gate.build_door(level, DoorKind::Locked(number));
        }
    }
}

/// The gates nearest to `room`, or `None` if they also enclose the start or another room of `outside`.
fn find_enclosure(
    level: &Level,
    room: &Room,
    gates: &[Gate],
    outside: &Mask,
    start: Cell,
) -> StepResult<Option<Enclosure>> {
    let grid = level.grid();
    let mut unvisited = level.floor().clone();
    for cell in gates.iter().filter(|gate| !room.contains(gate.door)).flat_map(|gate| gate.crossing.cells(grid)) {
        unvisited.remove(cell);
    }
    let mut has_leak = false;
    let inside = flood_directed(level, &mut unvisited, room.cells(), 1, |cell| {
        let is_foreign = cell == start || level.room_cells().contains_unchecked(cell) && !room.contains(cell);
        has_leak |= is_foreign && outside.contains_unchecked(cell);
        !is_foreign
    })?;
    let mut enclosure = Enclosure::default();
    for gate in gates {
        let touches =
            |cells: &Mask| gate.crossing.cells(grid).any(|cell| !cells.get_neighbour_mask(grid, cell).is_empty());
        if !room.contains(gate.door) && touches(&inside) && touches(&unvisited) {
            let is_front = outside.contains_unchecked(gate.door);
            if is_front { &mut enclosure.front_gates } else { &mut enclosure.rear_gates }.push(*gate);
        }
    }
    Ok((!has_leak).then_some(enclosure))
}

/// The vacant candidate that is farthest from the shortest path to `room`, preferring cells in a room other than
/// the start's, then cells clear of doors and walls.
fn find_key_cell(level: &Level, candidates: Mask, room: &Room, start: Cell) -> StepResult<Option<Cell>> {
    level.budget.charge(8 * level.floor().count() as usize)?;
    let (grid, mut bfs) = (level.grid(), Bfs::default());
    let distance = bfs.find_distance(grid, &mut level.floor().clone(), start, room.center);
    let direct_path = distance.map_or_else(|| vec![start], |distance| bfs.trace_path(grid, room.center, distance));
    let (open, start_room, mut best) = (level.floor().erode(grid), level.room_at(start), None);
    bfs.search_cells(grid, &mut level.floor().clone(), direct_path, |cell, detour| {
        let is_vacant =
            !level.is_occupied(cell) && !level.has_door(cell) && cell != start && Some(cell) != level.exit();
        if is_vacant
            && candidates.contains_unchecked(cell)
            && !level.is_flow_passage(cell)
            && level.is_within_body_reach(cell)
        {
            let is_in_room = level.room_cells().contains_unchecked(cell);
            let is_off_start = !start_room.is_some_and(|room| room.contains(cell));
            let rank = [is_in_room, is_off_start, !level.is_near_door(cell), open.contains_unchecked(cell)];
            best = best.max(Some((rank, detour, cell)));
        }
        Visit::Spread
    });
    Ok(best.map(|(.., cell)| cell))
}
