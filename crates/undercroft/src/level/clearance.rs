//! Queries for the body that `map clearance` promises a way for.

use super::{Level, StepResult};
use crate::geometry::{Body, Cell, Mask, Rect};
use crate::schema::Program;

/// The code that only a clearance above 1 needs. It is called through pointers, so that a program whose `map` step
/// cannot set one does not link it.
pub(crate) struct ClearanceHooks {
    pub finish_digging: fn(&mut Level, &Program) -> StepResult,
    pub find_door_cell: fn(&Level, Rect) -> Option<Cell>,
}

impl Level {
    #[inline]
    pub(crate) fn body(&self) -> Body {
        Body { size: self.clearance() }
    }

    /// Whether every cell of the body at `position` is floor.
    #[inline]
    pub(crate) fn is_body_position(&self, position: Cell) -> bool {
        self.floor().contains_unchecked(position)
            && (self.clearance() == 1 || self.body().fits_at(self.floor(), position))
    }

    /// Whether the body can cover the walkable `cell` without overlapping a door. Always true at clearance 1.
    #[inline]
    pub(crate) fn is_within_body_reach(&self, cell: Cell) -> bool {
        let body = self.body();
        body.size == 1
            || body.iterate_covering_positions(cell).any(|position| {
                body.fits_at(self.floor(), position)
                    && !self.door_cells().is_some_and(|doors| doors.intersects_rect(body.get_rect(position)))
            })
    }

    /// `floor` without its doors, or `None` at clearance 1.
    pub(crate) fn find_body_floor(&self, floor: &Mask) -> Option<Mask> {
        let mut floor = (self.clearance() > 1).then(|| floor.clone())?;
        self.door_cells().into_iter().for_each(|doors| floor.difference_with(doors));
        Some(floor)
    }

    /// Runs after the last step that digs.
    pub(crate) fn finish_digging(&mut self, program: &Program) -> StepResult {
        if let Some(hooks) = self.terrain.clearance_hooks {
            return (hooks.finish_digging)(self, program);
        }
        self.finalize_doorways();
        Ok(())
    }
}
