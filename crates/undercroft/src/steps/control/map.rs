//! `map`: the grid, the size and the clearance.

use crate::error::Error;
use crate::geometry::Grid;
use crate::level::{Level, StepResult};
use crate::schema::{Kind, Line, LineKind, MAX_SIDE_LENGTH, Param, Program, Stage, StepSpec};
use crate::steps::dig::clearance;
use crate::steps::{Action, Step, StepContext};

static W: Param = Param::number("w", [3, 256, MAX_SIDE_LENGTH], "The width in cells.").with_default("64");
static H: Param = Param::number("h", [3, 256, MAX_SIDE_LENGTH], "The height in cells.").with_default("56");
static CLEARANCE: Param = Param::number(
    "clearance",
    [1, 4, 4],
    "A body of this many cells a side reaches every room, key, start and exit. Square grids only.",
)
.with_default("1");

static SPEC: StepSpec = StepSpec {
    verb: "map",
    help: "Sets the grid and the size of the map, which starts as rock. Optional, and always first.",
    stage: Stage::Map,
    kinds: &[
        Kind { name: "square", help: "Square cells with four neighbours." },
        Kind { name: "hex", help: "Hexagons with six neighbours: pointy top, odd rows shifted right." },
    ],
    params: &[&W, &H, &CLEARANCE],
    validate,
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Run(run) };

/// The step without `clearance`, so that a program with only this one links none of its code.
pub(in crate::steps) static BASIC_STEP: Step =
    Step { spec: &StepSpec { validate: validate_basic, ..SPEC }, action: Action::Run(run_basic) };

const HEX: LineKind = LineKind::Listed(1);

pub(in crate::steps) fn may_be_hex(program: &Program) -> bool {
    program.filter_lines(Stage::Map).any(|line| line.kinds.contains(&HEX))
}

/// The cell count of the largest map that `program` can roll.
#[cfg(feature = "survey")]
pub(crate) fn get_max_cell_count(program: &Program) -> usize {
    let get_max_length = |param| {
        let value = program.filter_lines(Stage::Map).find_map(|line| line.get_square_value(param));
        value.map_or(MAX_SIDE_LENGTH, |value| value.bounds().1) as usize
    };
    get_max_length(&W) * get_max_length(&H)
}

fn validate_basic(line: &Line, _: &Program) -> Result<(), Error> {
    let span = line.get_written_span(&CLEARANCE);
    span.map_or(Ok(()), |span| Err(span.create_error("this parameter needs `Recipe::parse`")))
}

fn validate(line: &Line, _: &Program) -> Result<(), Error> {
    if line.kinds.contains(&HEX) && line.get_square_value(&CLEARANCE).is_some_and(|value| value.bounds().1 > 1) {
        let message = "a `clearance` above 1 needs a square grid; remove `clearance`, or use `map square`";
        return Err(line.get_span(&CLEARANCE).create_error(message));
    }
    Ok(())
}

fn run(level: &mut Level, context: &mut StepContext) -> StepResult {
    run_basic(level, context)?;
    let (clearance, map) = (context.roll_param(&CLEARANCE), level.floor().bounds());
    if map.w.min(map.h) < clearance + 2 {
        let message = format!(
            "a body of `clearance={clearance}` does not fit inside the outer wall of the {}x{} map; raise `w` and `h` to at least {}",
            map.w,
            map.h,
            clearance + 2
        );
        return Err(context.line.get_span(&CLEARANCE).create_error(message).into());
    }
    level.set_clearance(clearance, &clearance::HOOKS);
    Ok(())
}

fn run_basic(level: &mut Level, context: &mut StepContext) -> StepResult {
    let grid = if *context.roll_kind(&mut context.create_item_rng(0)) == HEX { Grid::Hex } else { Grid::Square };
    level.initialize(grid, context.roll_param(&W), context.roll_param(&H))
}
