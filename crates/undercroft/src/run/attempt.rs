//! One attempt at a level, as a list of stages.

use crate::dungeon::{AttemptOptions, Dungeon};
use crate::error::Error;
use crate::level::{Budget, Level, Provenance, StepError, StepResult};
use crate::recipe::Recipe;
use crate::rng::RngSeed;
use crate::schema::{Line, Stage};
use crate::steps::{Action, AfterDigging, StepContext, is_displacing, reveal_required_secret_doors};

#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub recipe: &'a Recipe,
    pub seed: &'a str,
    pub level: u32,
    /// The number of earlier attempts.
    pub index: u32,
    pub options: AttemptOptions,
}

/// Is called with the level before each step.
pub(super) type Observer<'a> = &'a mut dyn FnMut(&Level);

/// A line that runs in a later stage, with the seed of its run.
type DeferredLine<'a> = (&'a Line, RngSeed);

impl<'a> Attempt<'a> {
    pub(super) fn create_level(&self, budget: Budget) -> Level {
        Level::new(self.options, budget)
    }

    /// Runs the stages up to `last_stage`: [`Stage::Check`] for the map that `require` checks, or
    /// [`Stage::Edit`] for the final one.
    pub(super) fn run_stages(&self, level: &mut Level, last_stage: Stage, observer: Observer) -> StepResult {
        let seed = RngSeed::from_text(self.seed).derive(u64::from(self.level) << 32 | u64::from(self.index));
        let mut deferred = Vec::new();
        self.run_digging(&self.recipe.program.lines, seed, level, &mut deferred, observer)?;
        if let Some(work) = level.scratch.take::<AfterDigging>() {
            work.0(level)?;
        }
        self.check_floor(level)?;
        level.finish_digging(&self.recipe.program)?;

        deferred.sort_by_key(|(line, _)| line.spec.stage);
        let (furnishing, edits) =
            deferred.split_at(deferred.partition_point(|(line, _)| line.spec.stage.is_furnishing()));
        self.run_deferred(furnishing, level, observer)?;
        reveal_required_secret_doors(level)?;
        (self.recipe.check_level)(level, &self.recipe.program)?;

        if last_stage == Stage::Edit {
            self.run_deferred(edits, level, observer)?;
        }
        Ok(())
    }

    pub(super) fn create_dungeon(&self, level: Level) -> Dungeon {
        let Recipe { text, notes, .. } = self.recipe;
        let solution_planner = self.recipe.solution_planner;
        level.into_dungeon(Provenance { recipe: text, seed: self.seed, level: self.level, notes, solution_planner })
    }

    pub(super) fn convert_error(&self, error: StepError, level: &Level) -> Error {
        let line = self.recipe.program.find_line(level.log.line);
        match error {
            StepError::Failed(error) | StepError::PrefabBlocked(error) | StepError::Infeasible(error) => *error,
            StepError::OverBudget => line.span.create_error(format!(
                "the recipe passed the limit of its work budget, {} units, in this `{}`; make the map or a `count` smaller",
                Budget::LIMIT,
                line.spec.verb
            )),
            StepError::Paused => unreachable!("only a replay pauses"),
        }
    }

    /// Runs the lines that dig, and appends those of later stages to `deferred`.
    fn run_digging(
        &self,
        mut lines: &'a [Line],
        block_seed: RngSeed,
        level: &mut Level,
        deferred: &mut Vec<DeferredLine<'a>>,
        observer: Observer,
    ) -> StepResult {
        while let [line, rest @ ..] = lines {
            let body;
            (body, lines) = rest.split_at(line.body_length);
            let seed = block_seed.derive(line.seed.bits());
            level.log.line = line.number();
            level.budget.charge(40)?;
            level.budget.charge_overhead(line.dice_count)?;
            if line.spec.stage.is_furnishing() || line.spec.stage == Stage::Edit {
                deferred.push((line, seed));
                continue;
            }
            if self.options.skips_displacing_rooms && is_displacing(line) {
                continue;
            }
            let mut context = StepContext::new(&self.recipe.program, line, level.grid(), seed);
            let Action::Iterate(roll_iteration_count) = self.recipe.get_action(line) else {
                self.run_step(level, context, observer)?;
                continue;
            };
            for iteration in 0..roll_iteration_count(&mut context) {
                level.budget.charge(4)?;
                self.run_digging(body, block_seed.derive(iteration.into()), level, deferred, observer)?;
            }
        }
        Ok(())
    }

    fn check_floor(&self, level: &Level) -> StepResult {
        let program = &self.recipe.program;
        let Some(line) = program.filter_lines(Stage::Dig).last().filter(|_| level.floor().is_empty()) else {
            return Ok(());
        };
        let unexplained = (line.number(), "no floor is left after this step; dig more, or make the map larger");
        let (number, message) = level.log.first_note().unwrap_or(unexplained);
        Err(program.find_line(number).span.create_error(message).into())
    }

    fn run_deferred(&self, lines: &[DeferredLine<'a>], level: &mut Level, observer: Observer) -> StepResult {
        for (index, &(line, seed)) in lines.iter().enumerate() {
            let is_last = lines.get(index + 1).is_none_or(|(next, _)| next.spec.stage != line.spec.stage);
            let context = StepContext { is_last, ..StepContext::new(&self.recipe.program, line, level.grid(), seed) };
            self.run_step(level, context, observer)?;
        }
        Ok(())
    }

    fn run_step(&self, level: &mut Level, mut context: StepContext, observer: Observer) -> StepResult {
        level.log.line = context.line.number();
        observer(level);
        match self.recipe.get_action(context.line) {
            Action::Run(run) => run(level, &mut context),
            Action::None | Action::Iterate(_) => Ok(()),
        }
    }
}
