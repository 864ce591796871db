//! Applies the solver's state search to a level under construction.

use crate::dungeon::{Door, DoorKind, DoorZones, Room};
use crate::geometry::{Cell, Mask};
use crate::graph::{MAX_IRREVERSIBLE_LOCKS, MAX_SMALL_DOORS};
use crate::level::{Level, StepResult};
use crate::schema::{Line, Program, Stage};

/// The cells that a player can reach from every state, so that a key or the exit is safe there. The cells of
/// `closed` count as solid, and so do a flow's secret doors unless `allows_secret_doors`.
pub(super) fn find_safe_cells(
    level: &Level,
    start: Cell,
    closed: &[Cell],
    allows_secret_doors: bool,
) -> StepResult<Mask> {
    level.charge_mask_passes(16)?;
    let mut floor = level.floor().clone();
    let flow_secrets =
        level.doors().iter().filter(|door| door.kind == DoorKind::Secret && level.is_flow_passage(door.cell));
    for cell in flow_secrets.filter(|_| !allows_secret_doors).map(|door| door.cell).chain(closed.iter().copied()) {
        floor.remove(cell);
    }
    let doors: Vec<Door> = level.doors().iter().filter(|door| floor.contains_unchecked(door.cell)).copied().collect();
    let zones = DoorZones::new(level.grid(), &floor, &doors, level.things());
    let mut safe_cells = floor.create_empty();
    if let Some(space) = zones.regions.at(start).and_then(|zone| zones.graph.search_states(zone)) {
        level.budget.charge(8 * (space.work + doors.len()))?;
        let safe_runs = zones.regions.runs().filter(|&(_, zone)| space.is_always_reachable(zone));
        safe_runs.for_each(|(run, _)| safe_cells.fill_rect(run.rect()));
    }
    Ok(safe_cells)
}

/// Whether `target` is safe only for a player who passes a flow's secret door.
pub(super) fn needs_secret_door(level: &Level, start: Cell, target: Cell) -> StepResult<bool> {
    Ok(level.flow().is_some() && !find_safe_cells(level, start, &[], false)?.contains_unchecked(target))
}

/// Fails the attempt if a level with a flow or an aimed lock can be lost, or has a room that cannot be reached.
pub(crate) fn check_solvability(level: &Level, program: &Program) -> StepResult {
    let is_checked = level.flow().is_some() || program.filter_lines(Stage::Lock).any(super::lock::is_aimed);
    let Some(start) = level.start().filter(|_| is_checked) else { return Ok(()) };
    level.charge_mask_passes(16)?;
    let zones = DoorZones::new(level.grid(), level.floor(), level.doors(), level.things());
    let fail = |line: &Line, message: String| Err(line.span.create_error(message).into());
    let (line, advice) = find_responsible_line(level, program);
    let Some(start_zone) = zones.regions.at(start) else { return Ok(()) };
    let Some(space) = zones.graph.search_states(start_zone) else {
        return fail(
            line,
            format!(
                "the level has too many locks to verify: the limits are {MAX_SMALL_DOORS} small doors, and {MAX_IRREVERSIBLE_LOCKS} keys if a one-way door has no way back; {advice}"
            ),
        );
    };
    level.budget.charge(8 * (space.work + level.rooms().len()))?;

    let find_zone = |room: &Room| [room.center].into_iter().chain(room.cells()).find_map(|cell| zones.regions.at(cell));
    if let Some(room) = level.rooms().iter().find(|room| find_zone(room).is_some_and(|zone| !space.is_reachable(zone)))
    {
        let (name, regions) = (describe_room(room), crate::graph::Regions::label_by_sides(level.floor(), level.grid()));
        return if regions.at(room.center) == regions.at(start) {
            fail(
                line,
                format!(
                    "{name} cannot be reached: a one-way door or a lock whose key is out of reach is in the way; {advice}"
                ),
            )
        } else {
            fail(
                program.find_line(room.line),
                format!("{name} is not connected to the start; add `connect` below this line"),
            )
        };
    }
    let exit_zone = level.exit().and_then(|exit| zones.regions.at(exit));
    let Some(route) = exit_zone.and_then(|zone| space.find_stranding_route(zone)) else { return Ok(()) };
    let last_room =
        route.iter().rev().find_map(|&zone| level.rooms().iter().find(|room| find_zone(room) == Some(zone)));
    let position = last_room.map_or_else(|| "the start".to_owned(), describe_room);
    fail(line, format!("the level can be lost: a player can get to {position} and then not to the exit; {advice}"))
}

pub(super) fn describe_room(room: &Room) -> String {
    match &room.name {
        Some(name) => format!("the room `{name}`"),
        None => format!("the room at x={} y={}", room.center.x, room.center.y),
    }
}

/// The last line that changed what the flow had verified, and how to correct it.
fn find_responsible_line<'a>(level: &Level, program: &'a Program) -> (&'a Line, &'static str) {
    let find_aimed_line =
        |stage| program.filter_lines(stage).filter(|line| line.settings.iter().any(|(.., span)| span.is_some())).last();
    if let Some(line) = program.filter_lines(Stage::Lock).last() {
        (line, "change or remove a `lock`")
    } else if let Some(line) = find_aimed_line(Stage::Exit).or_else(|| find_aimed_line(Stage::Start)) {
        (line, "choose another room for the start or the exit")
    } else {
        let first_room = level.flow().map_or(0, |flow| flow.rooms.start);
        (program.find_line(level.rooms()[first_room].line), "change the flow's doors")
    }
}
