//! `place`: places things, such as monsters and chests.

mod constrained;
mod obstacles;
mod sampler;

use std::sync::Arc;

use sampler::CellSampler;
use strum::VariantArray;

use super::named_cells::collect_named_cells;
use crate::dungeon::{Thing, ThingKind};
use crate::error::Error;
use crate::geometry::{Cell, Mask};
use crate::graph::Bfs;
use crate::level::{Level, StepResult};
use crate::rng::Rng;
use crate::schema::{Kind, KindForm, Line, LineKind, Param, ParamType, Program, Stage, StepSpec};
use crate::steps::{Action, Step, StepContext};

static COUNT: Param = Param::number("count", [0, 50, 1_000_000], "How many to place.").with_default("1");
static AVOID: Param = Param::new(
    "avoid",
    ParamType::Rooms,
    "Keep out of the rooms of these names. In a cave, `start` and `exit` mean 5 cells round the stairs.",
);
static IN: Param = Param::new("in", ParamType::Rooms, "Keep to the rooms of these names.");
static ON: Param = Param::new("on", ParamType::Word(&["room", "corridor"]), "Keep to rooms or to corridors.");
static PER: Param = Param::new("per", ParamType::Word(&["room"]), "Place `count` in each room, not on the whole map.");
static HOLDS: Param =
    Param::new("holds", ParamType::Word(&["key"]), "Put each on a key in its rooms, which it then carries.");
static MIN_DISTANCE: Param =
    Param::number("min_distance", [0, 60, 1_000_000], "Keep at least this many steps from the start.");
static AVOIDABLE: Param =
    Param::number("avoidable", [0, 1, 1], "With 1, such things never cut a route or stand before a door.")
        .with_default("0");
static SIZE: Param = Param::number("size", [1, 4, 8], "Each covers this many cells a side.").with_default("1");
static HIDDEN: Param = Param::number(
    "hidden",
    [0, 1, 1],
    "Whether only the game master sees it. Without it, players see only `pillar` and `decor`.",
);
static LABEL: Param = Param::new("label", ParamType::Text, "What the game master's map and files call it.");

const ON_CORRIDOR: i32 = 1;

/// Every built-in kind but the last two, which are keys.
static KINDS: [Kind; ThingKind::VARIANTS.len() - 2] = {
    let mut kinds = [const { Kind { name: "", help: "" } }; _];
    let mut index = 0;
    while index < kinds.len() {
        kinds[index] = Kind { name: ThingKind::VARIANTS[index].into_str(), help: ThingKind::VARIANTS[index].help() };
        index += 1;
    }
    kinds
};

static SPEC: StepSpec = StepSpec {
    verb: "place",
    help: "Spreads things of any kind evenly over dry cells that can be reached, one to a cell.",
    stage: Stage::Place,
    kind_form: KindForm::AnyWord,
    kinds: &KINDS,
    params: &[&COUNT, &AVOID, &IN, &ON, &PER, &HOLDS, &MIN_DISTANCE, &AVOIDABLE, &SIZE, &HIDDEN, &LABEL],
    validate,
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Run(run::<false>) };

/// The step without constraints, labels and flows, so that a program with only this one links less.
pub(in crate::steps) static BASIC_STEP: Step = Step {
    spec: &StepSpec { params: &[&COUNT, &AVOID, &IN, &ON, &PER], validate: validate_basic, ..SPEC },
    action: Action::Run(run::<true>),
};

fn validate(line: &Line, program: &Program) -> Result<(), Error> {
    validate_basic(line, program)?;
    if let Some(span) = line.get_written_span(&MIN_DISTANCE).filter(|_| !program.has_stage(Stage::Start)) {
        return Err(span.create_error("`min_distance` is measured from the start; add the step `start`"));
    }
    let Some(span) = line.get_written_span(&HOLDS) else { return Ok(()) };
    if line.get_square_value(&AVOIDABLE).is_some_and(|avoidable| avoidable.can_roll(1)) {
        return Err(span.create_error("an `avoidable` thing never covers a key; remove `holds` or `avoidable`"));
    }
    if !program.lines.iter().any(|line| matches!(line.spec.verb, "lock" | "flow")) {
        return Err(span.create_error("the recipe has no key to hold; add `lock`, or a `flow` with a locked door"));
    }
    Ok(())
}

fn validate_basic(line: &Line, _: &Program) -> Result<(), Error> {
    if line.kinds.contains(&LineKind::Word(ThingKind::Key.into_str().into())) {
        return Err(line
            .kind_span
            .create_error("the kind `key` is reserved; `lock` places keys, so use that or another word"));
    }
    let on_corridor = line.get_square_value(&ON).is_some_and(|on| on.can_roll(ON_CORRIDOR));
    match [&IN, &PER].into_iter().find(|param| on_corridor && line.get_written_span(param).is_some()) {
        Some(param) => {
            Err(line.get_span(&ON).create_error(format!("no corridor lies in a room; remove `on` or `{}`", param.name)))
        }
        None => Ok(()),
    }
}

/// What one thing rolled for `avoid`, `in` and `on`.
#[derive(PartialEq)]
struct PlacementFilter {
    excluded_names: Vec<Arc<str>>,
    included_names: Vec<Arc<str>>,
    on: Option<i32>,
}

impl PlacementFilter {
    fn roll_filter(context: &StepContext, rng: &mut Rng) -> Self {
        let (excluded_names, included_names) = (context.roll_names(&AVOID, rng), context.roll_names(&IN, rng));
        Self { excluded_names, included_names, on: context.find_value(&ON).map(|on| on.roll(rng)) }
    }

    /// The cells that pass the filter, regardless of their terrain.
    fn compute_mask(&self, level: &mut Level) -> StepResult<Mask> {
        level.charge_mask_passes(4)?;
        let mut cells = match self.on {
            Some(ON_CORRIDOR) => level.corridors().clone(),
            Some(_) => level.room_cells().clone(),
            None => level.floor().clone(),
        };
        if !self.included_names.is_empty() {
            cells.intersect_with(&collect_named_cells(level, &self.included_names)?);
        }
        if !self.excluded_names.is_empty() {
            cells.difference_with(&collect_named_cells(level, &self.excluded_names)?);
        }
        Ok(cells)
    }
}

fn run<const IS_BASIC: bool>(level: &mut Level, context: &mut StepContext) -> StepResult {
    let mut cache = match level.scratch.take() {
        Some(cache) => cache,
        None => {
            let mut eligible_cells = compute_eligible_cells(level)?;
            if !IS_BASIC {
                exclude_window_stubs(level, &mut eligible_cells);
            }
            Box::new(PlacementCache { eligible_cells, entries: Vec::new() })
        }
    };
    let first_index = level.things().len();
    if !IS_BASIC && constrained::has_constraints(context.line) {
        constrained::place_things(level, context, &cache.eligible_cells)?;
        // A sampler counts one cell for each thing added since its creation.
        cache.entries.clear();
    } else if context.find_value(&PER).is_some() {
        place_in_each_room(level, context, &cache.eligible_cells)?;
    } else {
        place_on_map(level, context, &mut cache)?;
    }
    if !IS_BASIC {
        annotate_things(level, context, first_index);
    }
    level.scratch.store(cache);
    level.log.record_event()
}

/// Applies `hidden` and `label` to the things from `first_index`.
fn annotate_things(level: &mut Level, context: &StepContext, first_index: usize) {
    let (hidden, label) = (context.find_value(&HIDDEN), context.line.get_text(&LABEL));
    if hidden.is_none() && label.is_none() {
        return;
    }
    let mut rng = context.create_item_rng(u32::MAX - 2);
    for index in first_index..level.things().len() {
        let hidden = hidden.map_or(level.things()[index].hidden, |hidden| hidden.roll(&mut rng) == 1);
        level.annotate_thing(index, hidden, label.cloned());
    }
}

/// Rolls `count` and each thing's filter. Returns each distinct filter with its number of things.
fn roll_filter_groups(level: &Level, context: &mut StepContext) -> StepResult<Vec<(PlacementFilter, u32)>> {
    let count = context.roll_param(&COUNT) as u32;
    let entries = || [&AVOID, &IN].into_iter().flat_map(|param| context.line.get_names(param));
    let is_random = entries().any(|choice| choice.len() > 1)
        || context.find_value(&ON).is_some_and(|on| on.as_constant().is_none());
    let (roll_count, things_per_roll, cost) =
        if is_random { (count, 1, 8 * (1 + entries().count())) } else { (1, count, 0) };
    // Things with equal filters are placed together, so each distinct mask is computed once.
    let (mut groups, mut rng) = (Vec::<(PlacementFilter, u32)>::new(), context.rng.next_seed().create_rng());
    for _ in 0..roll_count {
        level.budget.charge(cost.saturating_mul(1 + groups.len()))?;
        let filter = PlacementFilter::roll_filter(context, &mut rng);
        match groups.iter_mut().find(|(known, _)| *known == filter) {
            Some((_, thing_count)) => *thing_count += things_per_roll,
            None => groups.push((filter, things_per_roll)),
        }
    }
    Ok(groups)
}

fn place_on_map(level: &mut Level, context: &mut StepContext, cache: &mut PlacementCache) -> StepResult {
    for ((filter, target_count), index) in roll_filter_groups(level, context)?.into_iter().zip(0..) {
        let (sampler, mut rng) = (cache.get_sampler(level, filter)?, context.create_item_rng(index));
        let count = target_count.min(sampler.count_vacant_cells(level));
        level.log.record_count(["placed", "things"], count, target_count);
        for _ in 0..count {
            let cell = sampler.draw_vacant_cell(level, &mut rng)?;
            level.add_thing(create_thing(context, cell))?;
        }
    }
    Ok(())
}

/// State shared by consecutive executions, so that each costs O(things) and not O(cells).
struct PlacementCache {
    eligible_cells: Mask,
    /// Most recently created last.
    entries: Vec<(PlacementFilter, CellSampler)>,
}

impl PlacementCache {
    const CAPACITY: usize = 8;

    fn get_sampler(&mut self, level: &mut Level, filter: PlacementFilter) -> StepResult<&mut CellSampler> {
        level.budget.charge_overhead(8 * (filter.excluded_names.len() + filter.included_names.len()))?;
        if let Some(index) = self.entries.iter().position(|(cached, _)| *cached == filter) {
            return Ok(&mut self.entries[index].1);
        }
        let mut eligible = filter.compute_mask(level)?;
        eligible.intersect_with(&self.eligible_cells);
        if self.entries.len() == Self::CAPACITY {
            self.entries.remove(0);
        }
        Ok(&mut self.entries.push_mut((filter, CellSampler::new(level, eligible))).1)
    }
}

/// The rooms are chosen once, and each rolls its own `count`.
fn place_in_each_room(level: &mut Level, context: &mut StepContext, eligible_cells: &Mask) -> StepResult {
    level.budget.charge_overhead(level.rooms().len())?;
    let allowed = PlacementFilter::roll_filter(context, &mut context.create_item_rng(u32::MAX)).compute_mask(level)?;
    for id in 0..level.rooms().len() {
        let room = &level.rooms()[id];
        if allowed.contains_unchecked(room.center) {
            level.budget.charge(room.area() as usize)?;
            let mut rng = context.create_item_rng(room.id);
            let count = context.get_value(&COUNT).roll(&mut rng) as u32;
            let mut cells: Vec<Cell> = room.cells().filter(|&cell| eligible_cells.contains_unchecked(cell)).collect();
            let draws = std::iter::from_fn(|| rng.take_random(&mut cells));
            let cells: Vec<Cell> = draws.filter(|&cell| !level.is_occupied(cell)).take(count as usize).collect();
            level.log.record_count(["placed", "things"], cells.len() as u32, count);
            cells.into_iter().try_for_each(|cell| level.add_thing(create_thing(context, cell)))?;
        }
    }
    if level.rooms().is_empty() {
        level.log.add_note("there are no rooms; leave out `per`");
    }
    Ok(())
}

/// The dry cells reachable from the start, excluding stairs and doors.
fn compute_eligible_cells(level: &mut Level) -> StepResult<Mask> {
    level.charge_all_cells()?;
    let mut eligible_cells = level.floor().clone();
    if let Some(start) = level.start() {
        let mut unreachable = level.floor().clone();
        Bfs::frontier_only().flood_fill(level.grid(), &mut unreachable, &[start]);
        eligible_cells.difference_with(&unreachable);
    }
    level.door_cells().into_iter().chain(level.water()).for_each(|excluded| eligible_cells.difference_with(excluded));
    for cell in level.start().into_iter().chain(level.exit()) {
        eligible_cells.remove(cell);
    }
    Ok(eligible_cells)
}

/// Removes the passages that end at a window.
fn exclude_window_stubs(level: &Level, cells: &mut Mask) {
    let Some(flow) = level.flow() else { return };
    let (grid, mut bfs) = (level.grid(), Bfs::default());
    let stub_ends: Vec<Cell> = level.windows().iter().flat_map(|&window| grid.neighbours(window)).collect();
    let mut passages = flow.passages.clone();
    passages.intersect_with(level.corridors());
    bfs.flood_fill(grid, &mut passages, &stub_ends);
    bfs.cells().for_each(|cell| _ = cells.remove(cell));
}

fn create_thing(context: &StepContext, cell: Cell) -> Thing {
    match context.roll_kind(&mut context.seed.derive_at(cell.x, cell.y).create_rng()) {
        LineKind::Word(kind) => Thing::new(kind.clone(), cell),
        _ => unreachable!("every kind of `place` is a word"),
    }
}
