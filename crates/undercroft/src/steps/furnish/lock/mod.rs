//! `lock`: finds chokepoints, chooses cuts that separate the start from the exit, and places a key before each.

mod aimed;
mod cuts;
mod gates;
mod keys;
mod one_way;
mod scope;

use cuts::Zones;
use gates::Gate;
use scope::GateScope;

use crate::dungeon::{DoorKind, Thing, ThingKind};
use crate::error::Error;
use crate::geometry::Cell;
use crate::level::{Level, StepResult};
use crate::schema::{Line, Param, ParamType, Program, Stage, StepSpec};
use crate::steps::{Action, Step, StepContext};

static COUNT: Param = Param::number("count", [0, 8, 1000], "How many locks, each with its own key.").with_default("1");
static IN: Param = Param::new("in", ParamType::Room, "Lock every way into this room, in place of a chain.");
static KEY: Param = Param::new("key", ParamType::Room, "The room that holds the key to `in`.");

static SPEC: StepSpec = StepSpec {
    verb: "lock",
    help: "Locks every way from the start to the exit, in a chain: each key lies beyond the lock before.",
    stage: Stage::Lock,
    params: &[&COUNT, &IN, &KEY],
    required_stages: &[Stage::Start, Stage::Exit],
    validate,
    has_separate_seed: is_aimed,
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Run(run) };

/// The maximum width of a passage that may be narrowed for a door, per iteration. 0 allows only doors and room
/// entrances.
const MAX_WIDTHS: [u8; 4] = [0, 4, 12, 32];

/// The gates that one key opens, and the key's cell.
struct Lock {
    gates: Vec<Gate>,
    key: Cell,
}

/// The sum of the counts of the chain's `lock` lines so far, and the last of those lines.
#[derive(Default)]
struct LockCount {
    count: usize,
    line: u32,
}

pub(super) fn is_aimed(line: &Line) -> bool {
    line.get_written_span(&IN).is_some()
}

fn validate(line: &Line, _: &Program) -> Result<(), Error> {
    if let Some(span) = line.get_written_span(&KEY) {
        if !is_aimed(line) {
            return Err(span.create_error("`key` needs `in`, the room to lock, as in `lock in=tomb key=ossuary`"));
        }
        if matches!(line.get_names(&KEY), [names] if names.len() == 1) && line.get_names(&KEY) == line.get_names(&IN) {
            return Err(span.create_error("the key would lie behind its own lock; give `key` and `in` different rooms"));
        }
    }
    if is_aimed(line) && line.get_square_value(&COUNT).is_some_and(|count| count.bounds().1 > 1) {
        let message = "`in` builds one lock, so `count` is at most 1; write a second `lock` line for a chain";
        return Err(line.get_span(&COUNT).create_error(message));
    }
    Ok(())
}

fn run(level: &mut Level, context: &mut StepContext) -> StepResult {
    // A level has one chain, so several lines add up and the last builds it.
    let mut total = level.scratch.take::<LockCount>().unwrap_or_default();
    let count = context.roll_param(&COUNT) as usize;
    if !is_aimed(context.line) {
        (total.count, total.line) = (total.count + count, context.line.number());
    } else if count > 0 {
        aimed::lock_room(level, context, get_stairs(level, context)?)?;
    }
    if !context.is_last {
        level.scratch.store(total);
        return Ok(());
    }
    if total.count > 0 {
        level.log.line = total.line;
        build_chain(level, get_stairs(level, context)?, total.count)?;
    }
    aimed::build_rear_gates(level);
    Ok(())
}

fn get_stairs(level: &Level, context: &StepContext) -> StepResult<[Cell; 2]> {
    match (level.start(), level.exit()) {
        (Some(start), Some(exit)) => Ok([start, exit]),
        _ => context.fail_attempt("no `start` and `exit` have run; move them out of their `repeat`"),
    }
}

fn build_chain(level: &mut Level, [start, exit]: [Cell; 2], target_count: usize) -> StepResult {
    let mut chain = Vec::new();
    let return_doors = one_way::find_return_doors(level, start)?;
    let mut floor = level.floor().clone();
    return_doors.iter().for_each(|&cell| _ = floor.remove(cell));
    'search: for scope in GateScope::list_scopes(level) {
        for &max_width in &MAX_WIDTHS[usize::from(level.has_cave())..] {
            level.charge_all_cells()?;
            let mut gates = gates::find_gates(level, max_width, [start, exit])?;
            scope.filter_gates(level, &mut gates)?;
            let zones = Zones::new(level, &floor, &gates, start, exit);
            let cuts = zones.choose_cuts(level, target_count)?;
            let mut attempt = keys::place_keys(level, &floor, &zones, &cuts, [start, exit])?;
            if !return_doors.is_empty() {
                one_way::remove_bypassed_locks(level, &mut attempt, [start, exit])?;
            }
            if attempt.len() > chain.len() {
                chain = attempt;
            }
            if chain.len() == target_count {
                break 'search;
            }
        }
    }
    level.log.record_count(["built", "locks"], chain.len() as u32, target_count as u32);
    for (lock, number) in chain.into_iter().zip(find_next_key_number(level)..) {
        for gate in lock.gates {
            gate.build_door(level, DoorKind::Locked(number));
        }
        add_key(level, number, lock.key)?;
    }
    Ok(())
}

fn find_next_key_number(level: &Level) -> u32 {
    level.things().iter().filter_map(|thing| thing.key).max().unwrap_or(0) + 1
}

fn add_key(level: &mut Level, number: u32, cell: Cell) -> StepResult {
    level.add_thing(Thing { key: Some(number), ..Thing::new(ThingKind::Key.into_str().into(), cell) })?;
    level.log.record_event()
}
