//! The origins that a line's `x`, `y` and `snap` allow.

use super::candidate::Candidate;
use crate::geometry::{Cell, Rect};
use crate::level::{Level, StepResult};
use crate::rng::Rng;
use crate::schema::Value;

#[derive(Clone, Copy)]
pub(super) struct OriginConstraints<'a> {
    /// `x` and `y`.
    pub ranges: Option<(&'a Value, &'a Value)>,
    pub snap: i32,
}

impl OriginConstraints<'_> {
    #[inline]
    pub(super) fn allows_row(self, y: i32) -> bool {
        (self.snap == 1 || (y - 1) % self.snap == 0) && self.ranges.is_none_or(|(_, rows)| rows.can_roll(y))
    }

    #[inline]
    pub(super) fn allows_origin(self, origin: Cell) -> bool {
        self.snap_origin(origin) == origin
            && self.ranges.is_none_or(|(x, y)| x.can_roll(origin.x) && y.can_roll(origin.y))
    }

    /// The bounding box of the origins that `x` and `y` can roll.
    pub(super) fn bounds(self) -> Option<Rect> {
        let ((left, right), (top, bottom)) = self.ranges.map(|(x, y)| (x.bounds(), y.bounds()))?;
        Some(Rect::spanning(Cell::new(left, top), Cell::new(right, bottom)))
    }

    #[inline]
    fn snap_origin(self, Cell { x, y }: Cell) -> Cell {
        let snap = |coordinate: i32| coordinate - (coordinate - 1).rem_euclid(self.snap);
        if self.snap == 1 { Cell::new(x, y) } else { Cell::new(snap(x), snap(y)) }
    }

    /// Rolls `x` and `y` if they are given, or else a cell in `origins`.
    #[inline]
    pub(super) fn roll_origin(self, origins: Rect, rng: &mut Rng) -> Cell {
        match self.ranges {
            Some((x, y)) => Cell::new(x.roll(rng), y.roll(rng)),
            None => rng.roll_cell_in(origins),
        }
    }

    /// Tries up to `attempt_count` origins from `propose`, and returns whether `candidate` fits at one.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn try_origins(
        self,
        level: &mut Level,
        candidate: &mut Candidate,
        rng: &mut Rng,
        attempt_count: u32,
        mut propose: impl FnMut(&mut Rng) -> Cell,
    ) -> StepResult<bool> {
        for _ in 0..attempt_count {
            let origin = self.snap_origin(propose(rng));
            if !self.allows_origin(origin) {
                level.budget.charge_overhead(4)?;
            } else if candidate.try_origin(level, origin, rng)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
