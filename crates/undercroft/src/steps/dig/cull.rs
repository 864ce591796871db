//! `cull`: fills cave regions of fewer than `below` cells.

use crate::graph::Regions;
use crate::level::{Level, StepResult};
use crate::schema::{MAX_SIDE_LENGTH, Param, StepSpec};
use crate::steps::{Action, Step, StepContext};

static BELOW: Param =
    Param::number("below", [0, 300, MAX_SIDE_LENGTH * MAX_SIDE_LENGTH], "Pockets of fewer cells are filled in.")
        .with_default("20");

static SPEC: StepSpec = StepSpec {
    verb: "cull",
    help: "Fills in small cave pockets. One that a room or a corridor is part of stays.",
    params: &[&BELOW],
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Run(run) };

fn run(level: &mut Level, context: &mut StepContext) -> StepResult {
    let below = context.roll_param(&BELOW) as u32;
    level.charge_mask_passes(32)?;
    let regions = Regions::label_by_sides(level.floor(), level.grid());
    let mut should_fill: Vec<bool> = regions.compute_areas().into_iter().map(|area| area < below).collect();
    for (run, region) in regions.runs() {
        let should_fill = &mut should_fill[region as usize];
        *should_fill = *should_fill
            && !level.room_cells().intersects_rect(run.rect())
            && !level.corridors().intersects_rect(run.rect());
    }
    for (run, _) in regions.runs().filter(|&(_, region)| should_fill[region as usize]) {
        level.fill_cave_rect(run.rect());
    }
    level.log.record_event()
}
