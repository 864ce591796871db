//! Plans corridors for a body of the level's clearance. A route's cells are the body's positions.

use super::astar::{
    DETOUR_ALLOWANCE, FLOOR_COST, ROCK_COST, SIDE_CONTACT_COST, TURN_COST, Wiggle, estimate_cost, get_other_room_cost,
};
use super::corridor_builder::{CorridorBuilder, CorridorKind, CorridorStyle, Endpoint};
use super::elbow::Elbow;
use super::route::Route;
use crate::geometry::{Cell, Grid};
use crate::graph::{Bfs, Visit};
use crate::level::{Level, StepResult};
use crate::steps::dig::clearance::contact::{can_dig_body, count_entered_rock, get_step, has_contact};
use crate::steps::dig::clearance::search::{BodySearch, Query};
use crate::steps::dig::clearance::validation::check_room_sizes;

/// For a step that enters both rock and floor, and so cuts into a wall lengthwise.
const OVERLAP_COST: u32 = 40;

/// Computes the route of `builder`, and returns whether there is one. A shortcut's route is trimmed to its rock.
pub(super) fn plan_route(
    builder: &mut CorridorBuilder,
    level: &mut Level,
    style: CorridorStyle,
    ends: [Endpoint; 2],
    requires_clearance: bool,
) -> StepResult<bool> {
    level.budget.charge(8 * (8 + Grid::Square.distance(ends[0].cell, ends[1].cell) as usize))?;
    let (route, is_shortcut) = (&mut builder.route, builder.astar.limits_detour);
    let is_found = match ends.map(|end| find_end_position(level, end.cell)) {
        [Some(from), Some(to)] => {
            plan_elbow(level, style, ends, [from, to], requires_clearance, route)
                || search_route(level, style.wiggle, ends, [from, to], is_shortcut, route)?
        }
        _ => false,
    };
    if is_shortcut {
        return Ok(is_found && route.trim_to_rock(level) && has_clearance(level, route));
    }
    if !is_found {
        check_room_sizes(level, builder.context.program)?;
    }
    Ok(is_found)
}

/// The position with the least rock that covers `cell`, or else the nearest floor that a position covers.
fn find_end_position(level: &Level, cell: Cell) -> Option<Cell> {
    let body = level.body();
    let find_covering_position = |cell| {
        let positions = body.iterate_covering_positions(cell).filter(|&position| can_dig_body(level, position));
        positions.min_by_key(|&position| {
            let rock = body.get_rect(position).cells().filter(|&cell| !level.floor().contains_unchecked(cell));
            (rock.count(), Grid::Square.distance(position, cell))
        })
    };
    find_covering_position(cell).or_else(|| {
        level.budget.charge_deferred(level.floor().words().len() as u64);
        let visit = |cell, _| if find_covering_position(cell).is_some() { Visit::Stop } else { Visit::Spread };
        find_covering_position(Bfs::default().search_cells(Grid::Square, &mut level.floor().clone(), [cell], visit)?.0)
    })
}

/// Writes an elbow into `route`, and returns whether `style` accepts it.
fn plan_elbow(
    level: &Level,
    style: CorridorStyle,
    ends: [Endpoint; 2],
    [from, to]: [Cell; 2],
    requires_clearance: bool,
    route: &mut Route,
) -> bool {
    let mut try_elbow = |is_horizontal_first, requires_clearance: bool| {
        Elbow::new(Grid::Square, from, to, is_horizontal_first).write_route(route);
        route.cells().all(|position| can_dig_body(level, position))
            && (!requires_clearance
                || has_clearance(level, route) && !route.cells().any(|cell| is_in_other_room(level, ends, cell)))
    };
    let preferred = style.is_horizontal_first;
    match style.kind {
        _ if style.wiggle.percent > 0 => false,
        CorridorKind::Path | CorridorKind::Grow => false,
        CorridorKind::Hv | CorridorKind::Vh => try_elbow(preferred, false),
        CorridorKind::Elbow => {
            try_elbow(preferred, true)
                || try_elbow(!preferred, true)
                || !requires_clearance && try_elbow(preferred, false)
        }
    }
}

fn is_in_other_room(level: &Level, ends: [Endpoint; 2], cell: Cell) -> bool {
    level.room_cells().contains_unchecked(cell) && !ends.iter().any(|end| end.contains(level, cell))
}

/// Whether the body meets floor only head on. It may overlap a curved wall for a few steps.
fn has_clearance(level: &Level, route: &Route) -> bool {
    let size = level.clearance() as u32;
    let is_overlap = |&&(position, arrival): &&_| (1..size).contains(&count_entered_rock(level, position, arrival));
    let mut steps = route.steps.array_windows().skip(1);
    steps.all(|&[(position, arrival), (_, departure)]| !has_contact(level, position, arrival, departure))
        && route.steps.iter().skip(1).filter(is_overlap).count() as u32 <= size
}

fn search_route(
    level: &mut Level,
    wiggle: Wiggle,
    ends: [Endpoint; 2],
    [from, to]: [Cell; 2],
    limits_detour: bool,
    route: &mut Route,
) -> StepResult<bool> {
    let mut search = level.scratch.take::<BodySearch>().unwrap_or_default();
    let (size, turn_cost) = (level.clearance() as u32, TURN_COST.saturating_sub(wiggle.percent / 8));
    let estimate = |position| estimate_cost(Grid::Square.distance(position, to), wiggle);
    let get_step_cost = |position, arrival, departure| {
        let next = position + get_step(departure);
        can_dig_body(level, next).then(|| {
            let mut cost = match count_entered_rock(level, next, departure) {
                0 => FLOOR_COST,
                // The noise is scaled with the body, or its bends would be narrower than the corridor.
                count if count == size => {
                    ROCK_COST + wiggle.get_cost(Cell::new(next.x / size as i32, next.y / size as i32))
                }
                _ => OVERLAP_COST,
            };
            if !level.is_body_position(position) {
                cost += SIDE_CONTACT_COST * u32::from(has_contact(level, position, arrival, departure));
                cost += (turn_cost + size) * u32::from(arrival != departure);
            }
            let enters_other_room = is_in_other_room(level, ends, next) && !is_in_other_room(level, ends, position);
            cost + get_other_room_cost(level) * u32::from(enters_other_room)
        })
    };
    let query = Query {
        from,
        max_cost: if limits_detour { 4 * estimate(from) + DETOUR_ALLOWANCE as u32 } else { u32::MAX },
        is_goal: &|position| position == to || ends[1].contains(level, position) && level.is_body_position(position),
        estimate_cost: &estimate,
        get_step_cost: &get_step_cost,
    };
    route.steps = search.find_path(level, &query)?.unwrap_or_default();
    level.scratch.store(search);
    Ok(!route.steps.is_empty())
}
