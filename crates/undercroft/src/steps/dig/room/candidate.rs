//! A room without a final position. A layout moves it until it fits, and then builds it there.

use super::access::preserves_access;
use super::growth::grow_cells;
use super::outline::Outline;
use super::plan::{RoomPlan, ShapeSpec};
use crate::geometry::{Cell, Grid, Rect};
use crate::level::{Level, StepResult};
use crate::rng::Rng;

pub(super) struct Candidate<'a> {
    pub plan: RoomPlan<'a>,
    grid: Grid,
    outline: Outline,
    /// On hex a shape differs between even and odd rows.
    other_parity_outline: Option<Box<Outline>>,
    /// The cells that a cave or tunnel grew at the last origin tried.
    pub grown_cells: Vec<Cell>,
}

impl<'a> Candidate<'a> {
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn new(grid: Grid, plan: RoomPlan<'a>) -> Self {
        Self {
            plan,
            grid,
            outline: Outline::new(grid, &plan, Cell::default()),
            other_parity_outline: None,
            grown_cells: Vec::new(),
        }
    }

    /// Builds the room if `find_position` succeeds, and returns whether it did.
    pub(super) fn try_place(
        level: &mut Level,
        plan: RoomPlan<'a>,
        find_position: &mut dyn FnMut(&mut Level, &mut Self) -> StepResult<bool>,
    ) -> StepResult<bool> {
        let mut candidate = Self::new(level.grid(), plan);
        if find_position(level, &mut candidate)? { candidate.build_room(level).map(|()| true) } else { Ok(false) }
    }

    #[inline]
    pub(super) fn outline(&self) -> &Outline {
        &self.outline
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn move_to(&mut self, origin: Cell) {
        if (origin.y - self.outline.origin.y) & (self.grid.row_period() - 1) != 0 {
            self.swap_row_parity(origin);
        }
        self.outline.translate_by(origin - self.outline.origin);
    }

    fn swap_row_parity(&mut self, origin: Cell) {
        let other =
            self.other_parity_outline.get_or_insert_with(|| Box::new(Outline::new(self.grid, &self.plan, origin)));
        std::mem::swap(&mut self.outline, other);
    }

    /// Moves to `origin`, and returns whether the outline fits there.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn test_fit_at(&mut self, level: &mut Level, origin: Cell) -> StepResult<bool> {
        level.budget.charge(4 + self.outline.extent.h as usize / 4)?;
        level.budget.charge_overhead(self.outline.get_test_overhead())?;
        self.move_to(origin);
        Ok(self.outline.fits(level, &self.plan) && preserves_access(level, &self.plan, &self.outline)?)
    }

    /// As [`Self::test_fit_at`], but a cave or tunnel must also grow to its full size.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn try_origin(&mut self, level: &mut Level, origin: Cell, rng: &mut Rng) -> StepResult<bool> {
        let fits = self.test_fit_at(level, origin)?;
        let (true, ShapeSpec::Grown { cells, .. }) = (fits, self.plan.shape_spec) else { return Ok(fits) };
        self.grown_cells = grow_cells(level, &self.plan, origin, rng)?;
        Ok(self.grown_cells.len() == cells as usize)
    }

    /// The origins at which the body lies inside `rect`. On hex, some at the edges may be invalid.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn compute_origins_within(&self, rect: Rect) -> Rect {
        let (body, is_boxed) = (
            self.outline.body.bounds(),
            matches!(self.plan.shape_spec, ShapeSpec::Rect { .. } | ShapeSpec::Prefab { .. }),
        );
        let margin = if is_boxed { 0 } else { self.grid.row_period() - 1 };
        let corner = rect.top_left() + self.outline.origin - body.top_left();
        Rect::new(corner.x - margin, corner.y, rect.w - body.w + 1 + 2 * margin, rect.h - body.h + 1)
    }

    /// Builds the room at its current origin.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn build_room(mut self, level: &mut Level) -> StepResult {
        if !self.grown_cells.is_empty() {
            self.outline =
                Outline::from_body(self.grid, &self.plan, self.outline.origin, self.grown_cells.into_iter().collect());
        }
        self.outline.build_room(level, &self.plan)
    }
}
