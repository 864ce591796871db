//! `water`: thresholds a value-noise height field, so pools have natural outlines and grow with `cover`.

use super::named_cells::roll_target_cells;
use crate::geometry::{Cell, Rect};
use crate::level::{Level, StepResult};
use crate::rng::RngSeed;
use crate::schema::{Param, ParamType, Stage, StepSpec};
use crate::steps::{Action, Step, StepContext};

static COVER: Param =
    Param::new("cover", ParamType::Share, "About how much of the floor is under water.").with_default("15%");
static IN: Param = Param::new("in", ParamType::Rooms, "Keep to the rooms of these names; `cover` is then of them.");

static SPEC: StepSpec = StepSpec {
    verb: "water",
    help: "Adds shallow pools that can be walked through.",
    stage: Stage::Water,
    params: &[&COVER, &IN],
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Run(run) };

/// The distance between samples of the coarse noise, in cells.
const LATTICE_SPACING: i32 = 6;
const HEIGHT_COUNT: usize = 512;

fn run(level: &mut Level, context: &mut StepContext) -> StepResult {
    let cover = context.roll_param(&COVER) as u64;
    level.charge_all_cells()?;
    level.budget.charge_overhead(3 * level.floor().count() as usize)?;
    let mut dry = level.floor().clone();
    if let Some(rooms) = roll_target_cells(level, context, &IN)? {
        dry.intersect_with(&rooms);
    }
    for excluded in level.door_cells().into_iter().chain(level.water()).chain(level.thing_cells()) {
        dry.difference_with(excluded);
    }
    let (coarse_noise, fine_noise) = (
        HeightField::<LATTICE_SPACING>::new(context.seed, dry.bounds()),
        HeightField::<{ LATTICE_SPACING / 2 }>::new(context.seed.derive(0), dry.bounds()),
    );
    // Corridors are raised, so that rooms are submerged first.
    let height = |cell| {
        coarse_noise.get_height(cell)
            + fine_noise.get_height(cell) / 2
            + if level.corridors().contains_unchecked(cell) { 128 } else { 0 }
    };
    let heights: Vec<u16> = dry.cells().map(|cell| height(cell) as u16).collect();
    let mut histogram = [0; HEIGHT_COUNT];
    heights.iter().for_each(|&height| histogram[usize::from(height)] += 1);
    let mut remaining_count = heights.len() as u64 * cover / 100;
    let submerged_heights = histogram.iter().take_while(|&&cells| {
        let is_submerged = remaining_count > 0;
        remaining_count = remaining_count.saturating_sub(cells);
        is_submerged
    });
    let water_level = submerged_heights.count() as u16;

    let mut pools = dry.create_empty();
    dry.cells().zip(heights).filter(|&(_, height)| height < water_level).for_each(|(cell, _)| pools.insert(cell));
    // Removes one-cell pools, which look like artefacts.
    pools.intersect_with(&pools.find_adjacent_cells(level.grid()));
    level.add_water(&pools);
    level.log.record_event()
}

/// Value noise: random heights from 0 to 255 at every `STEP`th cell, interpolated bilinearly.
struct HeightField<const STEP: i32> {
    lattice: Rect,
    samples: Vec<u8>,
}

impl<const STEP: i32> HeightField<STEP> {
    fn new(seed: RngSeed, map: Rect) -> Self {
        let lattice = Rect::new(0, 0, map.w / STEP + 2, map.h / STEP + 2);
        Self { lattice, samples: lattice.cells().map(|Cell { x, y }| seed.derive_at(x, y).bits() as u8).collect() }
    }

    #[inline]
    fn get_height(&self, Cell { x, y }: Cell) -> i32 {
        let get_sample = |right: i32, down: i32| {
            i32::from(self.samples[self.lattice.index_of(Cell::new(x / STEP + right, y / STEP + down))])
        };
        let interpolate_row = |down| get_sample(0, down) * (STEP - x % STEP) + get_sample(1, down) * (x % STEP);
        (interpolate_row(0) * (STEP - y % STEP) + interpolate_row(1) * (y % STEP)) / (STEP * STEP)
    }
}
