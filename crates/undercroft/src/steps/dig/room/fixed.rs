//! A room at a constant `x` and `y`, clipped to the free cells there.

use super::growth::{grow_cells, is_free};
use super::outline::{Outline, iterate_marked_cells};
use super::plan::{RoomPlan, ShapeSpec};
use crate::geometry::{Cell, Rect, RunLengthSet};
use crate::level::{Level, StepResult};
use crate::rng::Rng;
use crate::schema::Mark;
use crate::steps::StepContext;

pub(super) fn compute_fixed_outline(
    level: &mut Level,
    context: &StepContext,
    plan: &RoomPlan,
    origin: Cell,
    rng: &mut Rng,
) -> StepResult<Outline> {
    let (grid, outline) = (level.grid(), create_outline(level, context, plan, origin)?);
    level.budget.charge_overhead(outline.get_test_overhead())?;
    let body: RunLengthSet = if let ShapeSpec::Grown { cells: target_count, .. } = plan.shape_spec {
        let start = find_nearest_free_cell(level, origin, plan.gap)?;
        let cells = start.map(|start| grow_cells(level, plan, start, rng)).transpose()?.unwrap_or_default();
        level.log.record_count(["grew", "cells"], cells.len() as u32, target_count as u32);
        cells.into_iter().collect()
    } else if outline.fits(level, plan) {
        return Ok(outline);
    } else {
        level.budget.charge(outline.body.area() as usize * (2 + 2 * plan.gap as usize))?;
        level.mark_irregular_rooms();
        let inside = outline.body.cells().filter(|&cell| level.interior().contains(cell));
        level.log.record_count(
            ["kept", "cells; the outer ring of the map stays solid"],
            inside.count() as u32,
            outline.body.area(),
        );
        // Existing corridors may cross the room; they need no gap.
        let is_near_room =
            |cell| plan.gap > level.min_gap() && level.room_cells().intersects_near(grid, cell, plan.gap);
        outline
            .body
            .cells()
            .filter(|&cell| {
                !level.reserved().contains_unchecked(cell)
                    && !level.corridors().contains_unchecked(cell)
                    && !is_near_room(cell)
            })
            .collect()
    };
    restrict_outline(level, context, plan, origin, body)
}

/// The unclipped outline. Fails the attempt unless it lies within the map.
pub(super) fn create_outline(
    level: &Level,
    context: &StepContext,
    plan: &RoomPlan,
    origin: Cell,
) -> StepResult<Outline> {
    let (outline, map, Cell { x, y }) = (Outline::new(level.grid(), plan, origin), level.floor().bounds(), origin);
    if !map.encloses(outline.body.bounds())
        || !iterate_marked_cells(plan, origin, Mark::Wall).all(|wall| map.contains(wall))
    {
        let (Rect { w, h, .. }, map_w, map_h) = (outline.body.bounds(), map.w, map.h);
        return context.fail_attempt(if w > map_w || h > map_h {
            format!(
                "the {w}x{h} room is larger than the {map_w}x{map_h} map; shrink it, or raise the map's `w` and `h`"
            )
        } else {
            format!("the room at x={x} y={y} is off the {map_w}x{map_h} map; move it, shrink it or enlarge the map")
        });
    }
    Ok(outline)
}

/// The room with only the cells of `body`, which must include some of its floor.
pub(super) fn restrict_outline(
    level: &Level,
    context: &StepContext,
    plan: &RoomPlan,
    origin: Cell,
    body: RunLengthSet,
) -> StepResult<Outline> {
    let (grid, Cell { x, y }) = (level.grid(), origin);
    if body.is_empty()
        || iterate_marked_cells(plan, origin, Mark::Floor).map(|cell| body.contains(cell)).max() == Some(false)
    {
        return context.fail_attempt(format!(
            "the room at x={x} y={y} has no free cell; move it, or place it before the rooms in its way"
        ));
    }
    let mut outline = Outline::from_body(grid, plan, origin, body);
    outline.add_walls(plan);
    Ok(outline)
}

/// The free cell nearest to `origin`, so that a cave can grow beside a room that covers its origin.
fn find_nearest_free_cell(level: &mut Level, origin: Cell, gap: i32) -> StepResult<Option<Cell>> {
    if is_free(level, origin, gap) {
        return Ok(Some(origin));
    }
    level.budget.charge(level.interior().area() as usize * (1 + gap as usize))?;
    let free = level.interior().cells().filter(|&cell| is_free(level, cell, gap));
    Ok(free.min_by_key(|&cell| level.grid().scaled_squared_distance(cell, origin)))
}
