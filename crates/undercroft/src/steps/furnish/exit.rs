//! `exit`: places the exit stairs.

use super::named_cells::{find_allowed_room, roll_named_cells};
use super::solvability::find_safe_cells;
use crate::geometry::{Cell, Mask};
use crate::graph::{Bfs, Visit};
use crate::level::{Level, StepResult};
use crate::schema::{Param, ParamType, Stage, StepSpec};
use crate::steps::{Action, Step, StepContext};

static IN: Param = Param::new("in", ParamType::Room, "The room to put it in.");
static AVOID: Param = Param::new("avoid", ParamType::Rooms, "Keep out of the rooms of these names.");

static SPEC: StepSpec = StepSpec {
    verb: "exit",
    help: "Puts the way down on the open cell outside the start room that is the longest walk from the start.",
    stage: Stage::Exit,
    params: &[&IN, &AVOID],
    required_stages: &[Stage::Start],
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Run(run::<false>) };

/// The step without `avoid` and flows, so that a program with only this one links less.
pub(in crate::steps) static BASIC_STEP: Step =
    Step { spec: &StepSpec { params: &[&IN], ..SPEC }, action: Action::Run(run::<true>) };

fn run<const IS_BASIC: bool>(level: &mut Level, context: &mut StepContext) -> StepResult {
    let Some(start) = level.start() else {
        return context.fail_attempt("no `start` has run; move it out of its `repeat`");
    };
    let avoided = if IS_BASIC { None } else { roll_named_cells(level, context, &AVOID)? };
    let room = find_allowed_room(level, context, &IN, avoided.as_ref())?;
    if !IS_BASIC && let Some(exit) = find_flow_room_center(level, start, room, avoided.as_ref()) {
        level.set_exit(exit);
        return level.log.record_event();
    }
    if !IS_BASIC && room.is_none() && (avoided.is_some() || level.flow().is_some()) {
        let Some(exit) = find_allowed_exit(level, start, avoided)? else {
            return context
                .fail_attempt("no vacant cell within reach is left for the exit; shorten `avoid`, or dig more");
        };
        level.set_exit(exit);
        return level.log.record_event();
    }
    level.charge_all_cells()?;
    level.budget.charge_overhead(2 * level.floor().count() as usize)?;
    let (room, start_room) = (room.map(|room| &level.rooms()[room]), level.room_at(start));
    let (exit, is_preferred_cell) = find_farthest_cell(level, start, |cell| match room {
        Some(room) => room.contains(cell),
        None => !start_room.is_some_and(|room| room.contains(cell)),
    });
    let is_start_room_isolated =
        !is_preferred_cell && room.is_none() && level.floor().count() > start_room.map_or(1, |room| room.area());
    if room.is_some() && !is_preferred_cell {
        let message = "that room cannot be reached from the start; add `connect` above";
        return Err(context.line.get_span(&IN).create_error(message).into());
    }
    level.set_exit(exit);
    if is_start_room_isolated {
        level.log.add_note("nothing outside the start room can be reached; add `connect` above");
    } else if exit == start {
        level.log.add_note("the only cell within reach is the start, so the exit is there too");
    }
    level.log.record_event()
}

/// The centre of `room`, or else of the flow's exit room, if it is vacant. In a flow, the cell farthest from the start
/// may lie right behind a locked door, because a one-way door leads back.
fn find_flow_room_center(level: &Level, start: Cell, room: Option<usize>, avoided: Option<&Mask>) -> Option<Cell> {
    let flow = level.flow()?;
    let room = &level.rooms()[Some(room.unwrap_or(flow.exit_room)).filter(|room| flow.rooms.contains(room))?];
    let is_vacant = !level.is_occupied(room.center) && !avoided.is_some_and(|cells| cells.contains(room.center));
    (is_vacant && !room.contains(start) && level.is_within_body_reach(room.center)).then_some(room.center)
}

/// The farthest cell of the first of these areas that has one outside `avoided`: a flow's exit room; its other rooms
/// that are safe without a secret door, or with one; the floor outside the start room; the start room.
fn find_allowed_exit(level: &Level, start: Cell, avoided: Option<Mask>) -> StepResult<Option<Cell>> {
    let start_room = level.room_at(start);
    let search_area = |is_in_area: &dyn Fn(Cell) -> bool| -> StepResult<Option<Cell>> {
        level.charge_all_cells()?;
        let is_allowed =
            |cell| is_in_area(cell) && !avoided.as_ref().is_some_and(|avoided| avoided.contains_unchecked(cell));
        Ok(Some(find_farthest_cell(level, start, is_allowed).0).filter(|&cell| is_allowed(cell)))
    };
    let is_outside_start_room = |cell| !start_room.is_some_and(|room| room.contains(cell));
    if let Some(flow) = level.flow() {
        let exit_room = &level.rooms()[flow.exit_room];
        if let Some(exit) = search_area(&|cell| exit_room.contains(cell) && is_outside_start_room(cell))? {
            return Ok(Some(exit));
        }
        for allows_secret_doors in [false, true] {
            let mut safe_cells = find_safe_cells(level, start, &[], allows_secret_doors)?;
            safe_cells.intersect_with(level.room_cells());
            if let Some(exit) = search_area(&|cell| safe_cells.contains_unchecked(cell) && is_outside_start_room(cell))?
            {
                return Ok(Some(exit));
            }
        }
    }
    match search_area(&|cell| is_outside_start_room(cell) && !level.is_flow_passage(cell))? {
        None => search_area(&|cell| !is_outside_start_room(cell)),
        exit => Ok(exit),
    }
}

/// The vacant non-door cell with the greatest BFS distance from `from`, by priority: preferred and clear of walls,
/// preferred, any. Also returns whether it satisfies `is_preferred`.
pub(super) fn find_farthest_cell(level: &Level, from: Cell, is_preferred: impl Fn(Cell) -> bool) -> (Cell, bool) {
    let mut open = level.floor().erode(level.grid());
    open.difference_with(level.corridors());
    let mut bfs = Bfs::default();
    bfs.search_cells(level.grid(), &mut level.floor().clone(), [from], |_, _| Visit::Spread);
    let iterate_farthest_first = || {
        bfs.cells()
            .skip(1)
            .rev()
            .filter(|&cell| !level.has_door(cell) && !level.is_occupied(cell) && level.is_within_body_reach(cell))
    };
    let best = iterate_farthest_first()
        .find(|&cell| open.contains_unchecked(cell) && is_preferred(cell))
        .or_else(|| iterate_farthest_first().find(|&cell| is_preferred(cell)));
    let cell = best.or_else(|| iterate_farthest_first().next()).unwrap_or(from);
    (cell, best.is_some() || is_preferred(from))
}
