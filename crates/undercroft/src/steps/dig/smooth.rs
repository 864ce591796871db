//! `smooth`: a cellular automaton, run on 64 cells at once.

use crate::error::Error;
use crate::geometry::WordNeighbourhood;
use crate::level::{Level, StepResult};
use crate::schema::{Line, Param, Program, StepSpec};
use crate::steps::control::map;
use crate::steps::{Action, Step, StepContext};

static PASSES: Param = Param::number("passes", [0, 15, 1000], "How often to smooth.").with_default("3");
static BIRTH: Param =
    Param::number("birth", [0, 8, 8], "Rock with at least this many walkable cells round it becomes floor.")
        .with_default("5")
        .with_hex_default("4");
static SURVIVE: Param =
    Param::number("survive", [0, 8, 8], "Floor with at least this many walkable cells round it stays.")
        .with_default("4")
        .with_hex_default("3");

static SPEC: StepSpec = StepSpec {
    verb: "smooth",
    help: "Makes each free cell more like the 8 round it (6 on hex), which turns noise into caves.",
    params: &[&PASSES, &BIRTH, &SURVIVE],
    validate,
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Run(run) };

fn validate(line: &Line, program: &Program) -> Result<(), Error> {
    let exceeds_six = |param| line.get_square_value(param).is_some_and(|value| value.bounds().1 > 6);
    match [&BIRTH, &SURVIVE].into_iter().find(|param| exceeds_six(param) && map::may_be_hex(program)) {
        Some(param) => Err(line.get_span(param).create_error(format!(
            "`{}` above 6 has no meaning on a hex map, where a cell has 6 neighbours; lower it",
            param.name
        ))),
        None => Ok(()),
    }
}

fn run(level: &mut Level, context: &mut StepContext) -> StepResult {
    let passes = context.roll_param(&PASSES);
    let [birth, survive] = [&BIRTH, &SURVIVE].map(|param| broadcast_bits(context.roll_param(param)));
    level.charge_mask_passes(2)?;
    let free = level.compute_free_cells();
    level.mark_cave();
    for _ in 0..passes {
        level.charge_mask_passes(3)?;
        let mut changes = level.floor().map_neighbourhoods(level.grid(), |neighbourhood| {
            let count = count_touching(neighbourhood);
            // Compares each cell's count with its own threshold, lowest bit first.
            let meets_threshold = (0..4).fold(u64::MAX, |meets_threshold, bit| {
                let threshold = birth[bit] ^ (neighbourhood.cells & (birth[bit] ^ survive[bit]));
                count[bit] & meets_threshold | !threshold & (count[bit] | meets_threshold)
            });
            meets_threshold ^ neighbourhood.cells
        });
        changes.intersect_with(&free);
        level.toggle_cave(&changes);
        level.log.record_event()?;
    }
    Ok(())
}

/// Each of a number's four bits as a whole word.
fn broadcast_bits(number: i32) -> [u64; 4] {
    [0, 1, 2, 3].map(|bit| 0u64.wrapping_sub((number >> bit & 1) as u64))
}

/// The touching-cell counts of 64 cells, as four bit planes.
#[inline]
fn count_touching(WordNeighbourhood { orthogonal, diagonal, .. }: WordNeighbourhood) -> [u64; 4] {
    let full_adder = |a: u64, b: u64, c: u64| (a ^ b ^ c, a & b | c & (a ^ b));
    let (first, first_carry) = full_adder(orthogonal[0], orthogonal[1], orthogonal[2]);
    let (second, second_carry) = full_adder(orthogonal[3], diagonal[0], diagonal[1]);
    let (third, third_carry) = full_adder(diagonal[2], diagonal[3], 0);
    let (ones, ones_carry) = full_adder(first, second, third);
    let (twos, twos_carry) = full_adder(first_carry, second_carry, third_carry);
    let (twos, last_carry) = full_adder(twos, ones_carry, 0);
    [ones, twos, twos_carry ^ last_carry, twos_carry & last_carry]
}
