//! Resolves the room names of `in` and `avoid` to cells.

use std::sync::Arc;

use crate::geometry::{Mask, RunLengthSet};
use crate::level::{Level, StepResult};
use crate::schema::Param;
use crate::steps::StepContext;

/// The radius that the names `start` and `exit` denote when the stairs are outside every room.
const STAIRS_RADIUS: i32 = 5;

/// The cells of the rooms in `names`, or for stairs outside every room, the cells within `STAIRS_RADIUS`.
pub(super) fn collect_named_cells(level: &Level, names: &[Arc<str>]) -> StepResult<Mask> {
    let mut cells = level.floor().create_empty();
    for name in names {
        level.budget.charge(level.rooms().len() + level.floor().words().len())?;
        level.find_rooms_named(name).for_each(|room| cells.fill_set(&room.cell_set));
        if let Some(stairs) =
            level.find_stairs_named(name).filter(|&stairs| !level.room_cells().contains_unchecked(stairs))
        {
            cells.fill_set(&RunLengthSet::from_circle(level.grid(), stairs, STAIRS_RADIUS));
        }
    }
    Ok(cells)
}

/// The cells that `param` names, if it is given. It has its own RNG, so it changes no other roll of the line.
pub(super) fn roll_named_cells(
    level: &Level,
    context: &StepContext,
    param: &'static Param,
) -> StepResult<Option<Mask>> {
    let names = context.roll_names(param, &mut context.create_item_rng(u32::MAX));
    (!names.is_empty()).then(|| collect_named_cells(level, &names)).transpose()
}

/// As [`roll_named_cells`], with a note if no room has the name.
pub(super) fn roll_target_cells(
    level: &mut Level,
    context: &StepContext,
    param: &'static Param,
) -> StepResult<Option<Mask>> {
    let cells = roll_named_cells(level, context, param)?;
    if cells.as_ref().is_some_and(Mask::is_empty) {
        level.log.add_note("no room that `in` names has been placed");
    }
    Ok(cells)
}

/// The index of the first room that `param` names and that is not in `avoided`, if `param` is given.
pub(super) fn find_allowed_room(
    level: &Level,
    context: &mut StepContext,
    param: &'static Param,
    avoided: Option<&Mask>,
) -> StepResult<Option<usize>> {
    let first = context.find_room(level, param)?;
    let (Some(first), Some(avoided)) = (first, avoided) else { return Ok(first) };
    let is_named_by_stairs =
        context.line.get_names(param).iter().flatten().any(|name| level.find_stairs_named(name).is_some());
    let rooms = if is_named_by_stairs { &level.rooms()[first..=first] } else { &level.rooms()[first..] };
    match rooms.iter().find(|room| room.name == rooms[0].name && !avoided.contains_unchecked(room.center)) {
        Some(room) => Ok(Some(room.id as usize)),
        None => context.fail_attempt("`avoid` excludes every room that `in` names; remove one of them"),
    }
}
