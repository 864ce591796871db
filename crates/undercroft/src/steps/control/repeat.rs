//! `repeat` ... `end`.

use crate::schema::{Block, Line, Param, Stage, StepSpec};
use crate::steps::{Action, Step, StepContext};

static COUNT: Param = Param::number("count", [0, 20, 1_000_000], "How many times.").with_default("2");

static SPEC: StepSpec = StepSpec {
    verb: "repeat",
    help: "Runs the steps up to its `end` several times.",
    stage: Stage::Structure,
    params: &[&COUNT],
    block: Block::Steps,
    get_max_iterations,
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Iterate(roll_iteration_count) };

fn roll_iteration_count(context: &mut StepContext) -> u32 {
    context.roll_param(&COUNT) as u32
}

fn get_max_iterations(line: &Line) -> u64 {
    line.get_square_value(&COUNT).map_or(1, |count| count.bounds().1 as u64)
}
