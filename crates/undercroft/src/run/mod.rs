//! Runs a recipe. Each level goes through the same stages: dig, furnish, check `require`, edit. The first
//! three repeat until an attempt passes.

mod attempt;
mod replay;
mod retry;
#[cfg(test)]
mod tests;

use attempt::Attempt;
pub use replay::{Frame, Origins};
use retry::{ProgressCallback, find_passing_attempt};

use crate::dungeon::{AttemptOptions, Dungeon};
use crate::error::Error;
use crate::level::Budget;
use crate::recipe::Recipe;
use crate::schema::Stage;
use crate::unicode::is_whitespace;

/// How far generation has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Progress {
    /// The recipe line that is about to run, from 1.
    pub line: u32,
    /// Which attempt this is, from 1.
    pub roll: u32,
}

impl Recipe {
    /// The dungeon of this seed: any text, with leading and trailing white space ignored.
    pub fn generate(&self, seed: &str) -> Result<Dungeon, Error> {
        self.generate_level(seed, 1)
    }

    /// A floor of this seed's dungeon. Level 1 is what [`Self::generate`] gives.
    pub fn generate_level(&self, seed: &str, level: u32) -> Result<Dungeon, Error> {
        self.generate_with_progress(seed, level, &mut |_| {})
    }

    /// As [`Self::generate_level`], and calls `on_progress` before each step.
    pub fn generate_with_progress(
        &self,
        seed: &str,
        level: u32,
        on_progress: ProgressCallback,
    ) -> Result<Dungeon, Error> {
        if level == 0 {
            return Err(self.program.lines[0].span.create_error("there is no level 0; levels count from 1"));
        }
        let seed = seed.trim_matches(is_whitespace);
        let first = Attempt { recipe: self, seed, level, index: 0, options: AttemptOptions::default() };
        self.apply_edits(find_passing_attempt(first, on_progress)?)
    }

    /// Repeats the passing attempt with its edits, so that attempts need not keep their levels.
    fn apply_edits(&self, dungeon: Dungeon) -> Result<Dungeon, Error> {
        if !self.program.has_stage(Stage::Edit) {
            return Ok(dungeon);
        }
        let attempt = self.get_attempt(&dungeon);
        let mut level = attempt.create_level(Budget::default());
        attempt
            .run_stages(&mut level, Stage::Edit, &mut |_| {})
            .map_err(|error| attempt.convert_error(error, &level))?;
        Ok(Dungeon {
            rerolled_by: dungeon.rerolled_by.clone(),
            mean_roll_cost: dungeon.mean_roll_cost,
            ..attempt.create_dungeon(level)
        })
    }

    /// The attempt that gave a dungeon of this recipe.
    fn get_attempt<'a>(&'a self, dungeon: &'a Dungeon) -> Attempt<'a> {
        let (seed, level, index) = (dungeon.seed(), dungeon.level(), dungeon.rerolls());
        Attempt { recipe: self, seed, level, index, options: dungeon.attempt_options }
    }
}
