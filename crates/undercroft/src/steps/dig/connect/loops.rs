//! Shortcuts: corridors between cells with a small grid distance and a large path distance.

use super::corridor_builder::{CorridorBuilder, Endpoint, choose_elbow};
use super::walk_estimator::WalkEstimator;
use crate::geometry::Cell;
use crate::graph::{Bfs, Visit};
use crate::level::{Level, StepResult};

/// A shortcut of n steps must replace a path longer than 2n plus this. Larger savings are tried first.
const MIN_SAVINGS: [u32; 3] = [40, 20, 8];
/// A centre-to-centre path overestimates the true path, which cuts the rooms' corners.
const ESTIMATE_MARGIN: u32 = 8;
/// The number of random rays cast per missing loop, and their length.
const PROBES_PER_LOOP: u32 = 60;
const PROBE_LENGTH: usize = 24;
const MAX_ROCK_THICKNESS: usize = 10;

/// Adds up to `target_count` shortcuts: between the `pairs` of rooms, and where a random ray crosses thin rock.
pub(super) fn add_loops(
    level: &mut Level,
    builder: &mut CorridorBuilder,
    mut estimator: WalkEstimator,
    pairs: &[[u32; 2]],
    has_non_room_floor: bool,
    target_count: u32,
) -> StepResult {
    let (mut added_count, mut bfs) = (0, Bfs::default());
    builder.astar.limits_detour = true;
    for saving in MIN_SAVINGS {
        for &[from, to] in pairs {
            let ends = [from, to].map(|room| Endpoint::from_room(level, room as usize));
            // The room graph gives a cheap estimate that rejects pairs with a short path.
            let max_distance = level.grid().distance(ends[0].cell, ends[1].cell) + saving + ESTIMATE_MARGIN;
            if added_count < target_count
                && !estimator.is_within(level, from, to, max_distance)?
                && try_shortcut(level, builder, &mut bfs, ends, saving)?
            {
                estimator.add_edge(from, to);
                added_count += 1;
            }
        }
        // Room-to-room shortcuts look best, so on a map of only rooms, rays are the last resort.
        let probe_count = if has_non_room_floor || saving == MIN_SAVINGS[2] {
            (target_count - added_count) * PROBES_PER_LOOP
        } else {
            0
        };
        for _ in 0..probe_count {
            if added_count == target_count {
                break;
            }
            level.budget.charge(PROBE_LENGTH)?;
            if let Some(ends) = cast_probe(level, builder) {
                added_count += u32::from(try_shortcut(level, builder, &mut bfs, ends, saving)?);
            }
        }
    }
    level.log.record_count(["added", "loops"], added_count, target_count);
    Ok(())
}

/// The floor on both sides of the first thin rock on a random line.
fn cast_probe(level: &Level, builder: &mut CorridorBuilder) -> Option<[Endpoint; 2]> {
    let (start, direction) =
        (builder.rng.roll_cell_in(level.interior()), builder.rng.roll_below(level.grid().side_count()));
    let line = std::iter::successors(Some(start), |&cell| Some(level.grid().get_neighbour(cell, direction)));
    let mut line = line
        .take(PROBE_LENGTH)
        .take_while(|&cell| level.can_dig(cell))
        .skip_while(|&cell| !level.floor().contains_unchecked(cell));
    let before = line.by_ref().take_while(|&cell| level.floor().contains_unchecked(cell)).last()?;
    let behind = line.take(MAX_ROCK_THICKNESS).find(|&cell| level.floor().contains_unchecked(cell))?;
    Some([Endpoint::from_cell(before), Endpoint::from_cell(behind)])
}

fn try_shortcut(
    level: &mut Level,
    builder: &mut CorridorBuilder,
    bfs: &mut Bfs,
    [from, to]: [Endpoint; 2],
    saving: u32,
) -> StepResult<bool> {
    let style = builder.roll_style();
    let is_found = if let Some(plan_route) = builder.wide_planner {
        plan_route(builder, level, style, [from, to], false)?
    } else {
        let elbow = choose_elbow(level, style, from, to, false)?;
        builder.plan_route(level, style, elbow, from, to)?
            && builder.route.trim_to_rock(level)
            && builder.route.has_clearance(level)
    };
    if !is_found {
        return Ok(false);
    }
    let steps = &builder.route.steps;
    let max_distance = 2 * (steps.len() as u32 - 1) + saving;
    if is_within(level, bfs, steps[0].0, steps[steps.len() - 1].0, max_distance)? {
        return Ok(false);
    }
    builder.carve_route(level, style).map(|()| true)
}

/// Whether the path from `from` to `to` is at most `steps` long. Prunes cells that cannot be on such a path.
fn is_within(level: &mut Level, bfs: &mut Bfs, from: Cell, to: Cell, steps: u32) -> StepResult<bool> {
    let grid = level.grid();
    let found = level.search_floor(bfs, from, |cell, distance| match grid.distance(cell, to) {
        remaining if distance + remaining > steps => Visit::Skip,
        0 => Visit::Stop,
        _ => Visit::Spread,
    });
    level.budget.charge(2 * bfs.cells().len())?;
    Ok(found.is_some())
}
