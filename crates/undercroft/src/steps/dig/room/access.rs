//! Keeps a prefab's walls from blocking its own doorways or any other room.
//!
//! The test is local: within a window around the prefab, its floor must still reach all the floor and all
//! the window's border that it would reach without its walls. Pockets of bare rock may be sealed.

use super::outline::{Outline, iterate_marked_cells};
use super::plan::{RoomPlan, ShapeSpec};
use crate::geometry::{Cell, Mask};
use crate::graph::{Bfs, Visit};
use crate::level::{Level, StepResult};
use crate::schema::Mark;

/// The diggable cells that corridors can reach.
struct AccessibleCells(Mask);

fn take_accessible_cells(level: &mut Level) -> Box<AccessibleCells> {
    level.scratch.take().unwrap_or_else(|| Box::new(AccessibleCells(level.floor().create_from_rect(level.interior()))))
}

/// Whether placing the room leaves every room accessible. Always true unless the level tracks access.
#[inline]
pub(super) fn preserves_access(level: &mut Level, plan: &RoomPlan, outline: &Outline) -> StepResult<bool> {
    Ok(!level.options.preserves_access || find_sealed_cells(level, plan, outline)?.is_some())
}

/// Records the walls of a room that is being built, and reserves the rock that they seal.
pub(super) fn update_access(level: &mut Level, plan: &RoomPlan, outline: &Outline) -> StepResult {
    let sealed = find_sealed_cells(level, plan, outline)?.unwrap_or_default();
    sealed.iter().for_each(|&cell| level.reserve_cell(cell));
    let mut accessible = take_accessible_cells(level);
    iterate_marked_cells(plan, outline.origin, Mark::Wall).chain(sealed).for_each(|cell| _ = accessible.0.remove(cell));
    level.scratch.store(accessible);
    Ok(())
}

/// The rock that the room's walls would seal, or `None` if they would block floor.
fn find_sealed_cells(level: &mut Level, plan: &RoomPlan, outline: &Outline) -> StepResult<Option<Vec<Cell>>> {
    // A prefab that encloses its own floor is placed regardless, so that `connect` reports the cell.
    let is_checked = matches!(plan.shape_spec, ShapeSpec::Prefab { prefab, .. } if prefab.get_enclosure_error(level.grid()).is_none());
    if !is_checked {
        return Ok(Some(Vec::new()));
    }
    let mut accessible = take_accessible_cells(level);
    let (sealed, visit_count) = search_window(level, &mut accessible.0, plan, outline);
    level.scratch.store(accessible);
    level.budget.charge(20 + 3 * visit_count).map(|()| sealed)
}

/// Leaves `accessible` as it was. Also returns the number of cells visited.
fn search_window(
    level: &Level,
    accessible: &mut Mask,
    plan: &RoomPlan,
    outline: &Outline,
) -> (Option<Vec<Cell>>, usize) {
    let (grid, extent) = (level.grid(), outline.extent);
    let window = extent.expand(extent.w.max(extent.h).clamp(8, 64));
    let is_body_accessible = outline.body.cells().all(|cell| accessible.contains_unchecked(cell));
    let walls: Vec<Cell> =
        iterate_marked_cells(plan, outline.origin, Mark::Wall).filter(|&wall| accessible.remove(wall)).collect();

    let (mut reached, mut separated) = (Bfs::default(), Bfs::default());
    let stay_in_window = |cell, _| if window.contains(cell) { Visit::Spread } else { Visit::Skip };
    reached.search_cells(grid, accessible, outline.body.cells().take(1), stay_in_window);
    let is_body_reached = !accessible.intersects_set(&outline.body);
    let sources = walls.iter().flat_map(|&wall| grid.neighbours(wall));
    let blocked = separated.search_cells(grid, accessible, sources, |cell, _| {
        if level.floor().contains_unchecked(cell) || !window.contains(cell) { Visit::Stop } else { Visit::Spread }
    });

    reached.restore_cells(accessible);
    separated.restore_cells(accessible);
    walls.iter().for_each(|&wall| accessible.insert(wall));
    let (reached_count, sealed_count) = (reached.cells().len(), separated.cells().len());
    let is_valid = is_body_accessible && is_body_reached && blocked.is_none() && sealed_count <= reached_count;
    (is_valid.then(|| separated.cells().collect()), reached_count + sealed_count + walls.len())
}
