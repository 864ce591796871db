//! `layout=scatter`: random origins first, then an exhaustive search. Free space only shrinks, so each search
//! resumes where the last one for an equal plan stopped.

use std::collections::BTreeMap;

use super::access::preserves_access;
use super::candidate::Candidate;
use super::origin_constraints::OriginConstraints;
use super::plan::{RoomPlan, ShapeSpec};
use crate::geometry::{Cell, Mask, Rect, RunLengthSet};
use crate::level::{Level, StepResult};
use crate::rng::{Rng, RngSeed};

const RANDOM_ATTEMPT_COUNT: u32 = 24;

/// Tries a few random origins, and returns whether `candidate` fits at one.
#[cfg_attr(not(optimize_for_size), inline(always))]
pub(super) fn try_random_origins(
    level: &mut Level,
    candidate: &mut Candidate,
    constraints: OriginConstraints,
    rng: &mut Rng,
) -> StepResult<bool> {
    let origins = candidate.compute_origins_within(level.interior());
    Ok(!origins.is_empty()
        && (matches!(candidate.plan.shape_spec, ShapeSpec::Grown { .. })
            && try_origins_with_clearance(level, candidate, constraints, rng)?
            || constraints.try_origins(level, candidate, rng, RANDOM_ATTEMPT_COUNT, |rng| {
                constraints.roll_origin(origins, rng)
            })?))
}

/// A cave that starts beside an obstacle is flat on that side, so origins with clearance are tried first.
fn try_origins_with_clearance(
    level: &mut Level,
    candidate: &mut Candidate,
    constraints: OriginConstraints,
    rng: &mut Rng,
) -> StepResult<bool> {
    let mut clearance = candidate.plan.shape_spec.get_preferred_clearance();
    while clearance > 0 {
        level.budget.charge(RANDOM_ATTEMPT_COUNT as usize * (4 + clearance as usize))?;
        level.budget.charge_overhead((clearance * clearance) as usize / 2)?;
        let is_open = |&origin: &Cell| {
            let space = Rect::spanning(origin, origin).expand(clearance);
            level.interior().encloses(space) && !level.reserved().intersects_rect(space)
        };
        if let Some(origin) =
            (0..RANDOM_ATTEMPT_COUNT).map(|_| constraints.roll_origin(level.interior(), rng)).find(is_open)
            && constraints.try_origins(level, candidate, rng, 1, |_| origin)?
        {
            return Ok(true);
        }
        clearance = clearance * 2 / 3;
    }
    Ok(false)
}

/// The search state shared by the rooms of one line.
pub(super) struct ScatterSearch<'a> {
    pub constraints: OriginConstraints<'a>,
    /// Plans that fit nowhere.
    infeasible_plans: Vec<RoomPlan<'a>>,
    /// The number of rows exhausted, by plan hash.
    searched_row_counts: BTreeMap<u64, usize>,
    /// Decides which row a search starts at.
    seed: RngSeed,
    free_regions: Vec<FreeRegions>,
}

impl<'a> ScatterSearch<'a> {
    pub(super) fn new(constraints: OriginConstraints<'a>, seed: RngSeed) -> Self {
        Self {
            constraints,
            seed,
            infeasible_plans: Vec::new(),
            searched_row_counts: BTreeMap::new(),
            free_regions: Vec::new(),
        }
    }

    /// Whether `plan` dominates a plan that fits nowhere.
    #[inline]
    pub(super) fn is_known_infeasible(&self, level: &mut Level, plan: &RoomPlan) -> StepResult<bool> {
        level.budget.charge(self.infeasible_plans.len())?;
        Ok(self.infeasible_plans.iter().any(|infeasible| plan.dominates(infeasible)))
    }

    /// Tries random origins and then all origins. Returns whether `candidate` fits at one.
    pub(super) fn find_position(
        &mut self,
        level: &mut Level,
        candidate: &mut Candidate<'a>,
        rng: &mut Rng,
    ) -> StepResult<bool> {
        Ok(try_random_origins(level, candidate, self.constraints, rng)?
            || self.search_exhaustively(level, candidate, rng)?)
    }

    /// Tries all origins, and returns whether `candidate` fits at one.
    pub(super) fn search_exhaustively(
        &mut self,
        level: &mut Level,
        candidate: &mut Candidate<'a>,
        rng: &mut Rng,
    ) -> StepResult<bool> {
        let plan = candidate.plan;
        let is_found = match plan.shape_spec {
            ShapeSpec::Grown { cells, .. } => self.search_free_regions(level, candidate, cells as usize, rng)?,
            _ => self.search_rows(level, candidate, rng)?,
        };
        if !is_found {
            self.infeasible_plans.retain(|infeasible| !infeasible.dominates(&plan));
            self.infeasible_plans.push(plan);
        }
        Ok(is_found)
    }

    /// Tries every row, in strided order so that late rooms do not cluster in one band.
    fn search_rows(&mut self, level: &mut Level, candidate: &mut Candidate, rng: &mut Rng) -> StepResult<bool> {
        /// A prime above any map's height, so that stepping by it reaches every row.
        const ROW_STRIDE: usize = 6661;
        let origins = candidate.compute_origins_within(level.interior());
        let origins = self.constraints.bounds().map_or(origins, |bounds| bounds.intersection(origins));
        let (rows, plan_hash) =
            (if origins.is_empty() { 0 } else { origins.h as usize }, candidate.plan.compute_hash().bits());
        let first_row = self.seed.derive(plan_hash).create_rng().roll_below(rows);
        let searched = self.searched_row_counts.entry(plan_hash).or_default();
        while *searched < rows {
            let y = origins.y + ((first_row + *searched * ROW_STRIDE) % rows) as i32;
            let split = rng.roll_between(origins.x, origins.right() - 1);
            for (from, to) in [(split, origins.right()), (origins.x, split)] {
                if self.constraints.allows_row(y)
                    && slide_right(level, candidate, self.constraints, Cell::new(from, y), to)?
                {
                    return Ok(true);
                }
            }
            *searched += 1;
        }
        level.budget.charge(rows).map(|()| false)
    }

    fn search_free_regions(
        &mut self,
        level: &mut Level,
        candidate: &mut Candidate,
        target_count: usize,
        rng: &mut Rng,
    ) -> StepResult<bool> {
        let gap = candidate.plan.gap;
        let index = self
            .free_regions
            .iter()
            .position(|free_regions| free_regions.gap == gap)
            .unwrap_or(self.free_regions.len());
        if index == self.free_regions.len() {
            level.budget.charge(8 * level.interior().area() as usize)?;
            let free = level.compute_free_cells();
            self.free_regions.push(FreeRegions {
                gap,
                untried: free.cells().collect(),
                deferred_cells: free.create_empty(),
                deferred: Vec::new(),
            });
        }
        let free_regions = &mut self.free_regions[index];
        candidate.grown_cells.clear();
        while let Some(origin) = free_regions.next_origin(target_count, rng) {
            if self.constraints.allows_origin(origin) && candidate.try_origin(level, origin, rng)? {
                return Ok(true);
            }
            free_regions.defer_region(std::mem::take(&mut candidate.grown_cells));
        }
        level.budget.charge(free_regions.deferred.len()).map(|()| false)
    }
}

/// Moves `candidate` right until it fits or reaches `end`, skipping past each obstacle.
fn slide_right(
    level: &mut Level,
    candidate: &mut Candidate,
    constraints: OriginConstraints,
    mut origin: Cell,
    end: i32,
) -> StepResult<bool> {
    while origin.x < end {
        candidate.move_to(origin);
        let (outline, plan) = (candidate.outline(), &candidate.plan);
        level.budget.charge(3 + outline.extent.h as usize / 4)?;
        level.budget.charge_overhead(outline.get_test_overhead())?;
        let mut skip = 0;
        let mut collides = |mask: &Mask, cell_set: &RunLengthSet| {
            cell_set.any_rect(|block| mask.find_last_column_in(block).map(|x| skip = x - block.x).is_some())
        };
        let is_blocked = collides(level.reserved(), &outline.body)
            || plan.get_halo_obstacles(level).into_iter().flatten().any(|mask| collides(mask, &outline.halo));
        if !is_blocked
            && constraints.allows_origin(origin)
            && level.floor().bounds().encloses(outline.extent)
            && preserves_access(level, plan, outline)?
        {
            return Ok(true);
        }
        origin.x += skip + 1;
    }
    Ok(false)
}

/// The free space in which a cave or tunnel of one gap might still grow.
struct FreeRegions {
    gap: i32,
    untried: Vec<Cell>,
    /// The cells of `deferred`.
    deferred_cells: Mask,
    /// Regions that were too small for an earlier room.
    deferred: Vec<Vec<Cell>>,
}

impl FreeRegions {
    fn defer_region(&mut self, region: Vec<Cell>) {
        region.iter().for_each(|&cell| self.deferred_cells.insert(cell));
        self.deferred.extend((!region.is_empty()).then_some(region));
    }

    fn next_origin(&mut self, target_count: usize, rng: &mut Rng) -> Option<Cell> {
        loop {
            match rng.take_random(&mut self.untried) {
                Some(cell) if self.deferred_cells.contains_unchecked(cell) => {}
                Some(cell) => return Some(cell),
                None => {
                    self.untried.extend(self.deferred.extract_if(.., |region| region.len() >= target_count).flatten());
                    for &cell in &self.untried {
                        self.deferred_cells.remove(cell);
                    }
                    self.untried.first()?;
                }
            }
        }
    }
}
