//! `map clearance`: after the digging, makes all floor passable for a square body.
//!
//! `connect`, `maze` and `prune` already work at the body's width, so the pass mostly widens caves.

pub(super) mod contact;
mod doorways;
pub(super) mod search;
pub(super) mod validation;
mod widening;

use crate::level::carve::find_wide_door_cell;
use crate::level::{ClearanceHooks, Level, StepResult};
use crate::schema::{Program, Stage};

pub(in crate::steps) static HOOKS: ClearanceHooks =
    ClearanceHooks { finish_digging, find_door_cell: find_wide_door_cell };

fn finish_digging(level: &mut Level, program: &Program) -> StepResult {
    level.log.line = program.filter_lines(Stage::Map).next().expect("`map` has set the clearance").number();
    validation::check_room_sizes(level, program)?;
    let doorways = doorways::open_or_fill_doorways(level);
    widening::widen_floor(level)?;
    validation::check_connectivity(level, program)?;
    level.log.record_event()?;
    doorways::add_doors(level, &doorways);
    Ok(())
}
