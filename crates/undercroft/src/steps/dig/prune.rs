//! `prune`: removes dead-end corridors.

use crate::geometry::{Cell, Grid};
use crate::level::{Level, StepResult};
use crate::schema::{Param, ParamType, StepSpec};
use crate::steps::{Action, Step, StepContext};

static CHANCE: Param =
    Param::new("chance", ParamType::Share, "The chance that a dead end is taken back.").with_default("100%");

static SPEC: StepSpec = StepSpec {
    verb: "prune",
    help: "Fills in corridors' dead ends, each back to its junction.",
    params: &[&CHANCE],
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Run(run) };

fn run(level: &mut Level, context: &mut StepContext) -> StepResult {
    let (chance, grid) = (context.roll_param(&CHANCE), level.grid());
    level.charge_mask_passes(4)?;
    if level.clearance() > 1 {
        return prune_wide_corridors(level, context, chance);
    }
    let mut ends = level.floor().find_dead_ends(grid);
    ends.intersect_with(level.corridors());
    for end in ends.cells() {
        let mut next = context.seed.derive_at(end.x, end.y).roll_chance(chance).then_some(end);
        level.budget.charge(2)?;
        while let Some(cell) = next.filter(|&cell| {
            level.corridors().contains_unchecked(cell) && level.floor().get_neighbour_mask(grid, cell).side_count() <= 1
        }) {
            level.fill_cell(cell);
            next = grid.neighbours(cell).find(|&neighbour| level.floor().contains_unchecked(neighbour));
        }
        if !level.floor().contains_unchecked(end) {
            level.log.record_event()?;
        }
    }
    Ok(())
}

/// As `run`, with the body's positions in place of cells.
fn prune_wide_corridors(level: &mut Level, context: &StepContext, chance: i32) -> StepResult {
    for end in level.body().find_positions(level.floor()).find_dead_ends(Grid::Square).cells() {
        let mut next = context.seed.derive_at(end.x, end.y).roll_chance(chance).then_some(end);
        while let Some(position) = next {
            level.budget.charge(40)?;
            next = fill_wide_dead_end(level, position);
        }
        if !level.is_body_position(end) {
            level.log.record_event()?;
        }
    }
    Ok(())
}

/// Fills the cells that only the body at `position` covers, if they are a corridor's end. Returns the adjacent
/// position if it did and there is one.
fn fill_wide_dead_end(level: &mut Level, position: Cell) -> Option<Cell> {
    let (body, rect) = (level.body(), level.body().get_rect(position));
    let mut neighbours = Grid::Square.neighbours(position).filter(|&neighbour| level.is_body_position(neighbour));
    let next = neighbours.next();
    let cells = next.map_or(rect, |next| body.get_face(position, position - next));
    let is_end = |cell| {
        level.corridors().contains_unchecked(cell)
            && Grid::Square.neighbours(cell).all(|other| rect.contains(other) || !level.floor().contains(other))
    };
    if neighbours.count() > 0 || !level.is_body_position(position) || !cells.cells().all(is_end) {
        return None;
    }
    cells.cells().for_each(|cell| level.fill_cell(cell));
    next
}
