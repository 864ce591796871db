//! `layout=split`: binary space partitioning, with one leaf per room.

use std::hint::select_unpredictable;

use super::candidate::Candidate;
use super::origin_constraints::OriginConstraints;
use super::outline::Outline;
use super::plan::{RoomParams, RoomPlan, ShapeSpec};
use super::scatter::ScatterSearch;
use crate::geometry::Rect;
use crate::level::{Level, StepResult};
use crate::rng::Rng;
use crate::steps::StepContext;

const ATTEMPTS_PER_LEAF: u32 = 12;

/// Up to `count` leaves, `gap` cells apart and each large enough for the line's smallest room.
pub(super) fn partition_area(
    level: &mut Level,
    context: &mut StepContext,
    params: &RoomParams,
    constraints: OriginConstraints,
    count: u32,
) -> StepResult<Vec<Rect>> {
    level.budget.charge(8 * count as usize)?;
    let ((w, h), gap) = (params.compute_min_extent(context), params.get_max_gap());
    let allowed_area =
        constraints.bounds().map(|origins| Rect { w: origins.w + w - 1, h: origins.h + h - 1, ..origins });
    let area = allowed_area.map_or(level.interior(), |allowed_area| allowed_area.intersection(level.interior()));
    // Each node includes the gap on its right and bottom edges until it becomes a leaf.
    let area = Rect { w: area.w + gap, h: area.h + gap, ..area };
    let mut partition = Partition { min_size: [w + gap, h + gap], gap, rng: &mut context.rng, leaves: Vec::new() };
    let count = (count as i32).min((area.w / (w + gap)) * (area.h / (h + gap)));
    partition.leaves.reserve(count as usize);
    partition.split_area(area, count);
    Ok(partition.leaves)
}

struct Partition<'a> {
    /// The minimum width and height of a leaf.
    min_size: [i32; 2],
    gap: i32,
    rng: &'a mut Rng,
    leaves: Vec<Rect>,
}

impl Partition<'_> {
    /// Produces exactly `count` leaves. Requires that `area` has the capacity for them.
    fn split_area(&mut self, area: Rect, count: i32) {
        if count <= 1 {
            self.leaves.extend((count == 1).then_some(Rect { w: area.w - self.gap, h: area.h - self.gap, ..area }));
            return;
        }
        let [min_w, min_h] = self.min_size;
        let is_long =
            i64::from(area.w * min_h) * i64::from(self.rng.roll_between(80, 125)) >= i64::from(area.h * min_w) * 100;
        let cuts_width = (area.h < 2 * min_h) | (area.w >= 2 * min_w) & is_long;
        // Transposes a horizontal split, so that the code below always splits the width.
        let transpose_if_needed =
            |rect: Rect| select_unpredictable(cuts_width, rect, Rect::new(rect.y, rect.x, rect.h, rect.w));
        let (area, min_size) = (transpose_if_needed(area), transpose_if_needed(Rect::new(0, 0, min_w, min_h)));
        let rows = area.h / min_size.h;

        let first_count = self.rng.roll_between((count * 2 + 2) / 5, count - (count * 2 + 2) / 5);
        let proportional_cut = (i64::from(area.w) * i64::from(first_count) / i64::from(count)) as i32;
        let jitter = area.w / (4 + 2 * count.isqrt());
        let mut cut =
            (proportional_cut + self.rng.roll_between(-jitter, jitter)).clamp(min_size.w, area.w - min_size.w);
        let capacities = |cut: i32| [cut / min_size.w * rows, (area.w - cut) / min_size.w * rows];
        let [mut first_capacity, mut second_capacity] = capacities(cut);
        if first_capacity + second_capacity < count {
            cut -= cut % min_size.w;
            [first_capacity, second_capacity] = capacities(cut);
        }
        let first_count = first_count.clamp(count - second_capacity, first_capacity);
        let first = transpose_if_needed(Rect { w: cut, ..area });
        let second = transpose_if_needed(Rect { x: area.x + cut, w: area.w - cut, ..area });
        let mut halves = [(first, first_count), (second, count - first_count)];
        // Otherwise the first room, which holds the start, would always be the top left one.
        halves.swap(0, self.rng.roll_below(2));
        for (half, count) in halves {
            self.split_area(half, count);
        }
    }
}

/// Tries random origins in `leaf`, and returns whether `candidate` fits at one.
#[cfg_attr(not(optimize_for_size), inline(always))]
pub(super) fn try_origins_in_leaf(
    level: &mut Level,
    candidate: &mut Candidate,
    leaf: Rect,
    constraints: OriginConstraints,
    rng: &mut Rng,
) -> StepResult<bool> {
    let origins = match candidate.plan.shape_spec {
        ShapeSpec::Grown { .. } => leaf.expand(-leaf.w.min(leaf.h) / 3),
        _ => candidate.compute_origins_within(leaf),
    };
    let attempt_count = if origins.is_empty() { 0 } else { ATTEMPTS_PER_LEAF };
    constraints.try_origins(level, candidate, rng, attempt_count, |rng| rng.roll_cell_in(origins))
}

/// Places a room that is obstructed in `leaf`: smaller if `params` allow, or else outside the leaf.
pub(super) fn place_with_fallback<'a>(
    level: &mut Level,
    mut plan: RoomPlan<'a>,
    params: &RoomParams,
    leaf: Rect,
    scatter: &mut ScatterSearch<'a>,
    rng: &mut Rng,
) -> StepResult<bool> {
    let (mut space, constraints) = (leaf, scatter.constraints);
    while space.area() > 1 {
        let longer = if space.w > space.h { &mut space.w } else { &mut space.h };
        *longer -= *longer / 6 + 1;
        let previous_hash = plan.compute_hash();
        plan.shrink_to(space, params);
        if plan.compute_hash() != previous_hash {
            level.budget.charge(Outline::estimate_cost(&plan))?;
            level.budget.charge_overhead(Outline::estimate_overhead(level.grid(), &plan))?;
            if Candidate::try_place(level, plan, &mut |level, candidate| {
                try_origins_in_leaf(level, candidate, leaf, constraints, rng)
            })? {
                return Ok(true);
            }
        }
    }
    level.budget.charge(100)?;
    Ok(!scatter.is_known_infeasible(level, &plan)?
        && Candidate::try_place(level, plan, &mut |level, candidate| scatter.find_position(level, candidate, rng))?)
}
