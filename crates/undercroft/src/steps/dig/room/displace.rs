//! `displace` and `replace`: a fixed room that takes its cells from earlier rooms.
//!
//! The other rooms are laid out as if it were absent, so only those in its way change. Each moves to the
//! nearest position where it fits, or else keeps the cells that are left.

use super::fixed::{create_outline, restrict_outline};
use super::origin_constraints::OriginConstraints;
use super::outline::{Outline, iterate_marked_cells};
use super::plan::{RoomPlan, ShapeSpec};
use super::{COUNT, DISPLACE, NAME, REPLACE, SNAP, SPEC, X, Y, get_fixed_origin};
use crate::dungeon::{Pose, Room};
use crate::error::Error;
use crate::geometry::{Cell, RunLengthSet};
use crate::level::{Level, StepResult};
use crate::schema::{Line, LineKind, Mark, ParamType, Program};
use crate::steps::StepContext;

/// The maximum Manhattan distance that a room may move.
const MAX_SHIFT: i32 = 64;

pub(crate) fn is_displacing(line: &Line) -> bool {
    line.get_written_span(&REPLACE).is_some() || is_added_by_displacement(line)
}

pub(in crate::steps) fn is_added_by_displacement(line: &Line) -> bool {
    line.get_written_span(&REPLACE).is_none()
        && line.get_square_value(&DISPLACE).is_some_and(|displace| displace.can_roll(1))
}

/// Whether `line` creates exactly one room and has no random parameter.
fn is_constant_room(line: &Line) -> bool {
    // A default that is random is irrelevant to the kinds that do not use it.
    let kind = match line.kinds[..] {
        _ if !std::ptr::eq(line.spec, &SPEC) => return false,
        [LineKind::Listed(index @ 0..=2)] => SPEC.kinds[index].name,
        [LineKind::Prefab(_)] => super::PREFABS[0],
        _ => return false,
    };
    let numbers = SPEC.params.iter().filter(|param| matches!(param.param_type, ParamType::Number { .. }));
    let used = numbers.filter(|param| param.kinds.is_empty() || param.kinds.contains(&kind));
    get_fixed_origin(line).is_some()
        && line.get_square_value(&COUNT).and_then(|count| count.as_constant()) == Some(1)
        && used.filter_map(|param| line.get_square_value(param)).all(|value| value.as_constant().is_some())
}

/// The lines whose rooms have the same cells on every seed: constant rooms that precede all random digging,
/// and displacing rooms.
pub(crate) fn find_pinned_lines(program: &Program) -> Vec<u32> {
    let claims_cells = |line: &&Line| ["room", "maze", "connect", "repeat", "flow"].contains(&line.spec.verb);
    let mut is_leading = true;
    let pinned = program.lines.iter().filter(claims_cells).filter(|line| {
        is_leading &= is_constant_room(line);
        is_leading || is_displacing(line)
    });
    pinned.map(Line::number).collect()
}

pub(super) fn validate(line: &Line) -> Result<(), Error> {
    let Some(param) = [&REPLACE, &DISPLACE].into_iter().find(|param| line.get_written_span(param).is_some()) else {
        return Ok(());
    };
    if is_displacing(line) && !is_constant_room(line) {
        return Err(line.get_span(param).create_error(format!(
            "`{}` needs one rect, round, diamond or prefab room whose `x`, `y` and sizes are all constant",
            param.name
        )));
    }
    Ok(())
}

pub(super) fn place_displacing_room(
    level: &mut Level,
    context: &StepContext,
    plan: &RoomPlan,
    origin: Cell,
) -> StepResult {
    let (grid, program) = (level.grid(), context.program);
    level.budget.charge(8 * program.lines.len() + level.rooms().len() * (8 + program.prefabs.len()))?;
    let pinned_lines = find_pinned_lines(program);
    let is_pinned = |room: &Room| pinned_lines.binary_search(&room.line).is_ok();
    let whole = create_outline(level, context, plan, origin)?;
    if !level.interior().encloses(whole.body.bounds()) {
        let Cell { x, y } = origin;
        return context.fail_attempt(format!(
            "the room at x={x} y={y} overlaps the map's outer wall; move it or enlarge the map"
        ));
    }
    level.budget.charge(8 * whole.halo.area() as usize)?;

    let replaced = find_replaced_room(level, context, plan, &whole, is_pinned);
    if let Some(index) = replaced.filter(|&index| is_same_room(&level.rooms()[index], plan, &whole)) {
        level.adopt_room(index);
        return Ok(());
    }

    // Other pinned rooms keep their cells.
    let mut denied = level.floor().create_empty();
    level.charge_mask_passes(1)?;
    for room in level.rooms().iter().filter(|room| is_pinned(room)) {
        let other = Footprint::from_room(level, program, room);
        denied.fill_set(&other.outline.body.dilate(grid, plan.gap));
        other.iterate_walls().for_each(|wall| denied.insert(wall));
    }
    let body = whole.body.cells().filter(|&cell| !denied.contains_unchecked(cell));
    let outline = restrict_outline(level, context, plan, origin, body.collect())?;

    let mut evicted: Vec<usize> = (0..level.rooms().len()).collect();
    evicted.retain(|&index| {
        let room = &level.rooms()[index];
        Some(index) == replaced || !is_pinned(room) && is_obstructing(level, program, room, &outline)
    });
    clear_rooms(level, program, &evicted)?;
    level.clear_cells(&outline.body);
    if outline.body.area() < whole.body.area() {
        level.mark_irregular_rooms();
    }
    outline.build_room(level, plan)?;
    if let Some(index) = replaced {
        level.replace_room_by_last(index, |room, replaced| room.name = replaced.name);
        evicted.retain(|&other| other != index);
    }

    let mut removed = Vec::new();
    // Rooms that must stay where they are choose their cells first.
    evicted.sort_by_key(|&index| get_fixed_origin(program.find_line(level.rooms()[index].line)).is_none());
    for index in evicted {
        if !relocate_room(level, program, index)? {
            removed.push(index as u32);
        }
    }
    level.log.line = context.line.number();
    if !removed.is_empty() {
        level.log.add_note(&format!("removed {} of the rooms in its way, for lack of space", removed.len()));
        removed.sort_unstable();
        level.remove_rooms(&removed);
    }
    Ok(())
}

/// The room of the given number, or else the last of the same name. Random counts shift the numbers.
fn find_replaced_room(
    level: &Level,
    context: &StepContext,
    plan: &RoomPlan,
    outline: &Outline,
    is_pinned: impl Fn(&Room) -> bool,
) -> Option<usize> {
    let number = context.find_value(&REPLACE)?.as_constant()?;
    // A prefab's own name counts only if some room has it; otherwise the prefab stands for an unnamed room.
    let is_name_used = || level.rooms().iter().any(|room| room.name.as_ref() == plan.name);
    let name = plan.name.filter(|_| context.line.get_written_span(&NAME).is_some() || is_name_used());
    let is_candidate = |room: &&Room| {
        let is_fixed_elsewhere =
            get_fixed_origin(context.program.find_line(room.line)).is_some() && !room.cell_set.overlaps(&outline.body);
        room.name.as_ref() == name && !is_pinned(room) && !is_fixed_elsewhere
    };
    let numbered = level.rooms().get(number as usize - 1).filter(is_candidate);
    numbered.or_else(|| level.rooms().iter().rfind(is_candidate)).map(|room| room.id as usize)
}

fn is_same_room(room: &Room, plan: &RoomPlan, outline: &Outline) -> bool {
    let has_same_pose = match plan.shape_spec {
        ShapeSpec::Prefab { turns, is_mirrored, .. } if room.shape == plan.shape() => {
            room.pose == Pose { origin: outline.origin, turns: turns as u8, is_mirrored }
        }
        _ => true,
    };
    let doorways: RunLengthSet = iterate_marked_cells(plan, outline.origin, Mark::Doorway).collect();
    has_same_pose && room.cells().eq(outline.body.cells().filter(|&cell| !doorways.contains(cell)))
}

fn is_obstructing(level: &Level, program: &Program, room: &Room, outline: &Outline) -> bool {
    if program.find_prefab(&room.shape).is_none() {
        return room.cell_set.overlaps(&outline.halo);
    }
    let footprint = Footprint::from_room(level, program, room);
    footprint.outline.body.overlaps(&outline.halo) || footprint.iterate_walls().any(|wall| outline.body.contains(wall))
}

/// The cells that an existing room occupies, and a plan that rebuilds it.
struct Footprint<'a> {
    plan: RoomPlan<'a>,
    outline: Outline,
}

impl<'a> Footprint<'a> {
    fn from_room(level: &Level, program: &'a Program, room: &Room) -> Self {
        let Pose { origin, turns, is_mirrored } = room.pose;
        let shape_spec = match program.find_prefab(&room.shape) {
            Some(prefab) => ShapeSpec::Prefab { prefab, turns: turns.into(), is_mirrored },
            None => ShapeSpec::Grown { cells: 0, is_tunnel: false },
        };
        let plan = RoomPlan { shape_spec, gap: room.gap.into(), name: None };
        let doorways = iterate_marked_cells(&plan, origin, Mark::Doorway)
            .filter(|&cell| level.corridors().contains_unchecked(cell));
        let mut outline = Outline::from_body(level.grid(), &plan, origin, room.cells().chain(doorways).collect());
        outline.add_walls(&plan);
        Self { plan, outline }
    }

    fn iterate_walls(&self) -> impl Iterator<Item = Cell> {
        iterate_marked_cells(&self.plan, self.outline.origin, Mark::Wall)
    }
}

/// Clears the rooms at the sorted `indices` from the masks. They stay in `Level::rooms`.
fn clear_rooms(level: &mut Level, program: &Program, indices: &[usize]) -> StepResult {
    if indices.is_empty() {
        return Ok(());
    }
    level.charge_all_cells()?;
    let footprints: Vec<_> = level.rooms().iter().map(|room| Footprint::from_room(level, program, room)).collect();
    level.budget.charge(footprints.iter().map(|footprint| 100 + footprint.outline.halo.area() as usize).sum())?;
    indices.iter().for_each(|&index| level.clear_cells(&footprints[index].outline.body));
    // Halos and walls may be shared, so both are rebuilt from the remaining rooms.
    let remaining = footprints.iter().enumerate().filter(|(index, _)| indices.binary_search(index).is_err());
    level.reset_reservations(remaining.map(|(_, footprint)| (&footprint.outline.halo, footprint.iterate_walls())));
    Ok(())
}

/// Builds a cleared room again under its own number, and returns whether there was space for it.
fn relocate_room(level: &mut Level, program: &Program, index: usize) -> StepResult<bool> {
    let room = level.rooms()[index].clone();
    let Footprint { plan, mut outline } = Footprint::from_room(level, program, &room);
    let (line, is_prefab) = (program.find_line(room.line), matches!(plan.shape_spec, ShapeSpec::Prefab { .. }));
    if is_prefab {
        outline = Outline::new(level.grid(), &plan, room.pose.origin);
    }
    let is_fixed = get_fixed_origin(line).is_some();
    let constraints = OriginConstraints {
        ranges: line.get_square_value(&X).zip(line.get_square_value(&Y)).filter(|_| !is_fixed),
        snap: line.get_square_value(&SNAP).and_then(|snap| snap.as_constant()).unwrap_or(1),
    };
    // A prefab cannot lose cells, so even a fixed one moves.
    let offset =
        if is_fixed && !is_prefab { None } else { shift_to_free_space(level, &plan, &mut outline, constraints)? };
    if offset.is_none() {
        let gap = plan.gap.min(1);
        let is_free = |&cell: &Cell| {
            let is_barrier = level.barriers().is_some_and(|barriers| barriers.contains_unchecked(cell));
            !is_barrier
                && !level.corridors().contains_unchecked(cell)
                && !level.room_cells().intersects_near(level.grid(), cell, gap)
        };
        let body: RunLengthSet = room.cells().filter(is_free).collect();
        if is_prefab || body.is_empty() {
            return Ok(false);
        }
        outline = Outline::from_body(level.grid(), &plan, room.pose.origin, body);
        level.mark_irregular_rooms();
    }
    level.log.line = room.line;
    outline.build_room(level, &plan)?;
    let (grid, offset) = (level.grid(), offset.unwrap_or_default());
    level.replace_room_by_last(index, |moved, original| {
        moved.center = moved.cell_set.find_nearest_cell(grid, original.center + offset);
        moved.circle = original.circle.map(|(center, radius)| (center + offset, radius));
        (moved.name, moved.shape) = (original.name, original.shape);
    });
    Ok(true)
}

/// Moves the outline to the nearest position where it fits, and returns the offset.
fn shift_to_free_space(
    level: &mut Level,
    plan: &RoomPlan,
    outline: &mut Outline,
    constraints: OriginConstraints,
) -> StepResult<Option<Cell>> {
    let (origin, row_period) = (outline.origin, level.grid().row_period());
    for distance in 1..=MAX_SHIFT {
        level.budget.charge(4 * distance as usize * (8 + outline.extent.h as usize + outline.get_test_overhead()))?;
        // On hex, only an even number of rows preserves the shape.
        for y in (-distance..=distance).filter(|y| y % row_period == 0) {
            for offset in [Cell::new(distance - y.abs(), y), Cell::new(y.abs() - distance, y)] {
                outline.translate_by(origin + offset - outline.origin);
                if constraints.allows_origin(outline.origin) && outline.fits(level, plan) {
                    return Ok(Some(offset));
                }
            }
        }
    }
    Ok(None)
}
