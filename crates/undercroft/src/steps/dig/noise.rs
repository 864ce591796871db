//! `noise`: random floor, the initial state for `smooth`.

use super::area;
use crate::level::{Level, StepResult};
use crate::schema::{Param, ParamType, StepSpec};
use crate::steps::{Action, Step, StepContext};

static FLOOR: Param =
    Param::new("floor", ParamType::Share, "The chance that a cell becomes floor.").with_default("50%");

static SPEC: StepSpec = StepSpec {
    verb: "noise",
    help: "Turns each free cell into floor by chance. Follow it with `smooth` for caves.",
    params: &[&FLOOR, &area::X, &area::Y, &area::W, &area::H],
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Run(run) };

/// Each cell draws a number of this many bits, a bit from each of as many random words.
const SAMPLE_BITS: u32 = 8;

fn run(level: &mut Level, context: &mut StepContext) -> StepResult {
    let threshold = ((context.roll_param(&FLOOR) << SAMPLE_BITS) + 50) / 100;
    let area::Area { window, free: mut cells, .. } = area::roll_area(level, context)?;
    let skipped_words = window.x as usize / 64;
    level.budget.charge_mask_passes(&cells, 3)?;
    level.budget.charge(skipped_words * window.h as usize)?;
    let threshold_bit = |bit: u32| 0u64.wrapping_sub((threshold >> bit & 1) as u64);
    for y in window.y..window.bottom() {
        // One RNG per row keeps the noise unchanged when the map is resized.
        let mut rng = context.create_item_rng(y as u32);
        for _ in 0..skipped_words * SAMPLE_BITS as usize {
            rng.next_u64();
        }
        for word in cells.row_mut(y - window.y) {
            // Compares 64 numbers with the threshold at once, lowest bit first.
            let below = (0..SAMPLE_BITS).fold(0, |below, bit| {
                let is_zero = rng.next_u64();
                is_zero & below | threshold_bit(bit) & (is_zero | below)
            });
            *word &= below | threshold_bit(SAMPLE_BITS);
        }
    }
    level.carve_cave(&cells, window.top_left());
    level.log.record_event()
}
