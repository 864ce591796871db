//! `start`: places the start stairs.

use super::exit::find_farthest_cell;
use super::named_cells::{find_allowed_room, roll_named_cells};
use crate::dungeon::Room;
use crate::geometry::{Cell, Mask};
use crate::graph::Regions;
use crate::level::{Level, StepResult};
use crate::schema::{Param, ParamType, Stage, StepSpec};
use crate::steps::dig::room::is_added_by_displacement;
use crate::steps::{Action, Step, StepContext};

static IN: Param = Param::new("in", ParamType::Room, "The room to start in, in place of the first.");
static AVOID: Param = Param::new("avoid", ParamType::Rooms, "Keep out of the rooms of these names.");

static SPEC: StepSpec = StepSpec {
    verb: "start",
    help: "Puts the start at the centre of the first room, or with no rooms at a far end of the largest region.",
    stage: Stage::Start,
    params: &[&IN, &AVOID],
    required_stages: &[Stage::Dig],
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Run(run::<false>) };

/// The step without `avoid` and flows, so that a program with only this one links less.
pub(in crate::steps) static BASIC_STEP: Step =
    Step { spec: &StepSpec { params: &[&IN], ..SPEC }, action: Action::Run(run::<true>) };

fn run<const IS_BASIC: bool>(level: &mut Level, context: &mut StepContext) -> StepResult {
    let avoided = if IS_BASIC { None } else { roll_named_cells(level, context, &AVOID)? };
    let is_allowed = |cell| !avoided.as_ref().is_some_and(|avoided| avoided.contains_unchecked(cell));
    let room = find_allowed_room(level, context, &IN, avoided.as_ref())?.or_else(|| {
        let flow = level.flow().filter(|_| !IS_BASIC)?;
        let other_rooms = flow.rooms.clone().filter(|&room| room != flow.exit_room);
        [flow.start_room].into_iter().chain(other_rooms).find(|&room| is_allowed(level.rooms()[room].center))
    });
    let mut start = match (room, level.options.start_hint) {
        (Some(room), _) => level.rooms()[room].center,
        (None, Some(hint)) => find_nearest_floor(level, hint)?,
        (None, None) => {
            let mut rooms = level.rooms().iter().filter(|room| is_allowed(room.center));
            let is_original = |room: &&Room| !is_added_by_displacement(context.program.find_line(room.line));
            match rooms.clone().find(is_original).or_else(|| rooms.next()) {
                Some(room) => room.center,
                None => find_peripheral_cell(level, context)?,
            }
        }
    };
    if !IS_BASIC && (!is_allowed(start) || level.is_occupied(start) || !level.is_within_body_reach(start)) {
        start = relocate_start(level, context, start, avoided.as_ref())?;
    }
    level.set_start(start);
    level.log.record_event()
}

/// The nearest vacant cell to `start` that is not in `avoided`, in the same room if possible.
fn relocate_start(level: &Level, context: &StepContext, start: Cell, avoided: Option<&Mask>) -> StepResult<Cell> {
    level.charge_all_cells()?;
    let mut cells = level.floor().clone();
    [avoided, level.door_cells(), level.thing_cells()]
        .into_iter()
        .flatten()
        .for_each(|excluded| cells.difference_with(excluded));
    let room = level.room_at(start);
    let get_cost = |&cell: &Cell| {
        (!room.is_some_and(|room| room.contains(cell)), level.grid().scaled_squared_distance(cell, start))
    };
    let nearest = cells.cells().filter(|&cell| level.is_within_body_reach(cell)).min_by_key(get_cost);
    nearest
        .map_or_else(|| context.fail_attempt("no vacant cell is left for the start; shorten `avoid`, or dig more"), Ok)
}

fn find_nearest_floor(level: &mut Level, target: Cell) -> StepResult<Cell> {
    level.charge_all_cells()?;
    let cells = level.floor().cells().filter(|&cell| !level.has_door(cell));
    Ok(cells
        .min_by_key(|&cell| level.grid().scaled_squared_distance(cell, target))
        .expect("a map without floor is not furnished"))
}

/// A peripheral cell of the largest region, which maximises the path length to the exit.
fn find_peripheral_cell(level: &mut Level, context: &mut StepContext) -> StepResult<Cell> {
    level.charge_all_cells()?;
    level.budget.charge_overhead(3 * level.floor().count() as usize)?;
    let regions = Regions::label_by_sides(level.floor(), level.grid());
    let largest = regions.compute_areas().into_iter().zip(0..).max().map(|(_, region)| region);
    let runs = || regions.runs().filter(|&(_, region)| Some(region) == largest);
    let (run, _) = runs().nth(context.rng.roll_below(runs().count())).expect("a map without floor is not furnished");
    Ok(find_farthest_cell(level, Cell::new(run.start, run.y), |_| true).0)
}
