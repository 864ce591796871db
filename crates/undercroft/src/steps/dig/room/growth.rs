//! Random region growing for caves and tunnels, whose shape depends on the free space.

use super::plan::{RoomPlan, ShapeSpec};
use crate::geometry::{Cell, Mask, iterate_set_bits};
use crate::level::{Level, StepResult};
use crate::rng::Rng;

/// Whether a room with `gap` may occupy `cell`.
#[inline]
pub(super) fn is_free(level: &Level, cell: Cell, gap: i32) -> bool {
    !(level.reserved().contains_unchecked(cell)
        || gap > level.min_gap() && level.room_cells().intersects_near(level.grid(), cell, gap)
        || level.has_corridors() && level.corridors().intersects_near(level.grid(), cell, gap))
}

/// The chance that a cave grows from one of its newest few cells, which gives it lobes.
const LOBE_CHANCE: i32 = 55;
const LOBE_WINDOW_SIZE: usize = 5;
/// The final percentage of a cave's cells, which prefer concavities and the sides of protrusions.
const SMOOTHING_PERCENT: usize = 22;
/// The maximum number of consecutive cells rejected while smoothing.
const MAX_REJECTIONS: u32 = 30;
/// The chance that a tunnel prefers a cell that touches no other part of it.
const SELF_AVOIDANCE_CHANCE: i32 = 80;

/// A mask that is empty between calls.
struct GrowthBuffer(Mask);

/// Grows from the free cell `origin` until the plan's cell count is reached or the frontier is empty.
pub(super) fn grow_cells(level: &mut Level, plan: &RoomPlan, origin: Cell, rng: &mut Rng) -> StepResult<Vec<Cell>> {
    let ShapeSpec::Grown { cells: target_count, is_tunnel } = plan.shape_spec else { return Ok(Vec::new()) };
    let (grid, target_count) = (level.grid(), target_count as usize);
    let mut buffer = level.scratch.take().unwrap_or_else(|| Box::new(GrowthBuffer(level.floor().create_empty())));
    let occupied = &mut buffer.0;
    // Each cell that may still have a free neighbour, with a bit for each side that is not yet ruled out.
    let all_sides = (1u8 << grid.side_count()) - 1;
    let (mut cells, mut frontier, mut rejection_count, mut iteration_count) =
        (vec![origin], vec![(origin, all_sides)], 0, 0);
    occupied.insert(origin);
    while cells.len() < target_count && !frontier.is_empty() {
        iteration_count += 1;
        let is_smoothing = !is_tunnel && 100 * (target_count - cells.len()) < SMOOTHING_PERCENT * target_count;
        let has_lobes = !is_smoothing & rng.roll_chance(LOBE_CHANCE);
        let window_size = if is_tunnel {
            1
        } else if has_lobes {
            LOBE_WINDOW_SIZE
        } else {
            usize::MAX
        };
        let index = frontier.len() - 1 - rng.roll_below(frontier.len().min(window_size));
        let (parent, sides) = &mut frontier[index];
        let (parent, neighbours) = (*parent, occupied.get_neighbour_mask(grid, *parent));
        *sides &= !neighbours.side_bits();
        if *sides == 0 {
            frontier.swap_remove(index);
            continue;
        }
        let count_occupied_neighbours =
            |side| occupied.get_neighbour_mask(grid, grid.get_neighbour(parent, side)).side_count();
        let mut side = rng.choose_set_bit(*sides);
        if is_tunnel && rng.roll_chance(SELF_AVOIDANCE_CHANCE) {
            let clear = iterate_set_bits((*sides).into())
                .filter(|&side| count_occupied_neighbours(side as usize) == 1)
                .fold(0, |clear, side| clear | 1 << side);
            side = if clear == 0 { side } else { rng.choose_set_bit(clear) };
        }
        let half = grid.side_count() / 2;
        if is_smoothing
            && rejection_count < MAX_REJECTIONS
            && count_occupied_neighbours(side) <= if neighbours.side_count() < half { 1 } else { half }
        {
            rejection_count += 1;
            continue;
        }
        *sides &= !(1 << side);
        let cell = grid.get_neighbour(parent, side);
        if is_free(level, cell, plan.gap) {
            rejection_count = 0;
            occupied.insert(cell);
            cells.push(cell);
            frontier.push((cell, all_sides));
        }
    }
    for &cell in &cells {
        occupied.remove(cell);
    }
    level.scratch.store(buffer);
    level.budget.charge(2 * iteration_count + 4 * cells.len() * plan.gap as usize)?;
    level.budget.charge_overhead(iteration_count * (6 + 2 * plan.gap as usize))?;
    Ok(cells)
}
