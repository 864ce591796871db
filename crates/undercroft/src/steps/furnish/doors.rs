//! `doors`: where corridors meet rooms.

use super::named_cells::roll_target_cells;
use crate::dungeon::DoorKind;
use crate::geometry::{Cell, Mask};
use crate::graph::{Bfs, Visit};
use crate::level::carve::Crossing;
use crate::level::{Level, StepResult};
use crate::schema::{Param, ParamType, Stage, StepSpec};
use crate::steps::{Action, Step, StepContext};

static CHANCE: Param =
    Param::new("chance", ParamType::Share, "The chance that an opening gets a door.").with_default("100%");
static SECRET: Param =
    Param::new("secret", ParamType::Share, "The chance that a door is secret. None hides a key or the exit.")
        .with_default("0%");
static IN: Param = Param::new(
    "in",
    ParamType::Rooms,
    "Keep to the rooms of these names. `secret` also applies to the doors that they have.",
);

static SPEC: StepSpec = StepSpec {
    verb: "doors",
    help: "Hangs doors where corridors meet rooms, narrowing wide corridors to the map's clearance there.",
    stage: Stage::Doors,
    params: &[&CHANCE, &SECRET, &IN],
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Run(run::<false>) };

/// The step without `in` and flows, so that a program with only this one links less.
pub(in crate::steps) static BASIC_STEP: Step =
    Step { spec: &StepSpec { params: &[&CHANCE, &SECRET], ..SPEC }, action: Action::Run(run::<true>) };

/// The maximum corridor width, plus a margin for two adjacent corridors.
const MAX_OPENING_WIDTH: u8 = 12;

fn run<const IS_BASIC: bool>(level: &mut Level, context: &mut StepContext) -> StepResult {
    let (chance, secret, grid) = (context.roll_param(&CHANCE), context.roll_param(&SECRET), level.grid());
    level.charge_mask_passes(4)?;
    let rooms = if IS_BASIC { None } else { roll_target_cells(level, context, &IN)? };
    let mut entrances = rooms.as_ref().unwrap_or(level.room_cells()).find_adjacent_cells(grid);
    entrances.intersect_with(level.corridors());
    if entrances.is_empty() {
        level.log.add_note("no corridor meets a room, so there is no place for a door");
    }
    if let Some(flow) = level.flow().filter(|_| !IS_BASIC) {
        let entrance_count = entrances.count();
        entrances.difference_with(&flow.passages);
        if (rooms.is_some() || entrances.is_empty()) && entrances.count() < entrance_count {
            level.log.add_note("a flow's passages keep their doors; write `door` on a `join` to change one");
        }
    }
    for entrance in entrances.clone().cells() {
        level.budget.charge(30)?;
        // An entrance with several corridor neighbours is searched for wider crossings.
        level.budget.charge_overhead(if level.corridors().get_neighbour_mask(grid, entrance).side_count() > 1 {
            100
        } else {
            0
        })?;
        let opening = entrances.contains_unchecked(entrance).then(|| find_opening(level, entrance)).flatten();
        let Some((crossing, door)) = opening else { continue };
        // `chance` is rolled once per opening, however many of its cells touch a room.
        for cell in crossing.cells(grid).chain(grid.touching(door)) {
            entrances.remove(cell);
        }
        let seed = context.seed.derive_at(door.x, door.y);
        if seed.roll_chance(chance) {
            crossing.narrow_to(level, door);
            level.add_door(door, if seed.derive(0).roll_chance(secret) { DoorKind::Secret } else { DoorKind::Plain });
            find_stub_end(level, door).into_iter().for_each(|cell| _ = entrances.remove(cell));
            level.log.record_event()?;
        }
    }
    if let Some(rooms) = rooms {
        let is_enclosed = reroll_door_kinds(level, context, &rooms, secret)?;
        if !is_enclosed && chance == 100 && secret == 100 {
            return context.fail_attempt(
                "a way into a room that `in` names has no space for a secret door; give the room a larger `gap`",
            );
        }
    }
    Ok(())
}

/// Rolls `secret` for every door of `rooms`, whichever line added it. Returns whether all their ways have a door.
fn reroll_door_kinds(level: &mut Level, context: &StepContext, rooms: &Mask, secret: i32) -> StepResult<bool> {
    /// A corridor this short has one door, which serves both of its ends.
    const MAX_DOOR_DISTANCE: u32 = 2;
    level.budget.charge(4 * rooms.count() as usize + level.doors().len())?;
    let (mut doors, mut is_enclosed) = (rooms.create_empty(), true);
    Bfs::frontier_only().search_cells(level.grid(), &mut level.floor().clone(), rooms.cells(), |cell, distance| {
        if level.is_flow_passage(cell) {
            Visit::Skip
        } else if level.has_door(cell) {
            doors.insert(cell);
            Visit::Skip
        } else if distance >= MAX_DOOR_DISTANCE || distance > 0 && level.room_cells().contains_unchecked(cell) {
            is_enclosed = false;
            Visit::Skip
        } else {
            Visit::Spread
        }
    });
    for index in 0..level.doors().len() {
        let door = level.doors()[index];
        if doors.contains_unchecked(door.cell) {
            // The cells of a wide door share their flanks, and so their roll.
            let is_secret = context.seed.derive_at(door.flanks[0].x, door.flanks[0].y).roll_chance(secret);
            level.set_door_kind(index, if is_secret { DoorKind::Secret } else { DoorKind::Plain });
        }
    }
    Ok(is_enclosed)
}

/// The cell two steps from `door` along an unbranched corridor: a second door there would enclose one cell.
fn find_stub_end(level: &Level, door: Cell) -> Option<Cell> {
    let is_stub = |&cell: &Cell| {
        level.corridors().contains_unchecked(cell)
            && level.floor().get_neighbour_mask(level.grid(), cell).side_count() == 2
    };
    let between = level.grid().neighbours(door).find(is_stub)?;
    level.grid().neighbours(between).find(|&cell| cell != door && level.floor().contains_unchecked(cell))
}

/// The narrowest corridor crossing at `entrance` that can hold a door, and the door's cell.
fn find_opening(level: &mut Level, entrance: Cell) -> Option<(Crossing, Cell)> {
    let grid = level.grid();
    if let Some(door) = Crossing::from_cell(entrance).find_door_cell(level) {
        return Some((Crossing::from_cell(entrance), door));
    }
    let openings = (0..grid.side_count() / 2).filter_map(|axis| {
        let crossing = Crossing::find_through(level, entrance, axis, MAX_OPENING_WIDTH)?;
        let is_corridor = crossing.cells(grid).all(|cell| level.corridors().contains_unchecked(cell));
        Some((crossing, is_corridor.then(|| crossing.find_door_cell(level))??))
    });
    openings.min_by_key(|(crossing, _)| crossing.length)
}
