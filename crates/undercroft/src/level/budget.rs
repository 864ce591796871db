//! Bounds the work of one map by counting, so that no recipe hangs and no clock decides a map.

use std::cell::Cell;

use super::{StepError, StepResult};
use crate::geometry::Mask;

/// The work done so far, over all attempts. A unit is about one visit to a cell or to a word of 64.
///
/// The counters are cells so that a step can charge them while it reads the level.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    ordinary: Cell<u64>,
    /// What extreme values, such as wide gaps or many dice, add to a step's ordinary charge. It has its own
    /// limit, so it takes nothing from `ordinary`.
    overhead: Cell<u64>,
}

impl Budget {
    /// May only grow, and a step's charges may only shrink, because stored recipes must keep working.
    pub(crate) const LIMIT: u64 = 2_000_000_000;

    #[inline]
    pub(crate) fn charge(&self, units: usize) -> StepResult {
        Self::add_units(&self.ordinary, units as u64)
    }

    #[inline]
    pub(crate) fn charge_overhead(&self, units: usize) -> StepResult {
        Self::add_units(&self.overhead, units as u64)
    }

    /// Charges for `pass_count` passes over every word of `mask`.
    pub(crate) fn charge_mask_passes(&self, mask: &Mask, pass_count: usize) -> StepResult {
        self.charge((mask.words().len() + 8) * pass_count)
    }

    /// Charges for finished work. If that exceeds the limit, the next charge fails.
    pub(crate) fn charge_deferred(&self, units: u64) {
        self.ordinary.update(|total| total + units);
    }

    /// The counter that is closer to [`Self::LIMIT`].
    pub(crate) fn get_max_spent(&self) -> u64 {
        self.ordinary.get().max(self.overhead.get())
    }

    #[inline]
    fn add_units(counter: &Cell<u64>, units: u64) -> StepResult {
        counter.update(|total| total + units);
        if counter.get() > Self::LIMIT { Err(StepError::OverBudget) } else { Ok(()) }
    }
}
