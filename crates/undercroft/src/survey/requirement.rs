//! Turns a search into a `require` line whose `tries` suits the measured match rate.

use serde::Serialize;

use super::text::{format_count, format_percentage};
use super::{Accumulator, Summary};
use crate::editor::{self, EditError};
use crate::level::Budget;
use crate::steps::{ConstraintChecker, MAX_TRIES, get_max_cell_count, get_metric_cost};
use crate::{Error, Metric, Recipe};

/// `tries` is chosen so that at most this fraction of seeds fails.
const TARGET_FAILURE_RATE: f64 = 0.001;
/// A search is rejected if more than this fraction of seeds would fail at the roll limit.
const MAX_FAILURE_RATE: f64 = 0.01;
/// The z-score of a 95% confidence interval.
const Z_SCORE: f64 = 1.96;

/// A recipe that requires a search of every map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Requirement {
    /// The new recipe text.
    pub recipe: String,
    /// Describes the change to the user.
    pub message: String,
}

/// Why a search cannot become a `require` line.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RequirementError {
    /// No surveyed seed matches, so there is no rate to derive `tries` from.
    #[error(
        "No match in {} surveyed, so no `tries` value is known to be enough. Survey more seeds or relax the search.",
        format_count(*.seed_count, "seed")
    )]
    NoMatches {
        /// The number of seeds surveyed.
        seed_count: u64,
    },
    /// Matches are too rare for the rolls that `tries` and the work budget allow.
    #[error(
        "No `tries` value is enough: this recipe is limited to about {} per seed, so about {} of seeds would fail. \
         Relax the search, or use the matching seeds.",
        format_count(*.max_roll_count, "roll"),
        format_percentage((.failure_rate * 1000.0) as u64, 1000)
    )]
    TooRare {
        /// The estimated maximum number of rolls for one seed.
        max_roll_count: u64,
        /// The estimated fraction of seeds that would fail, from 0 to 1.
        failure_rate: f64,
    },
    /// The recipe would not parse with the search's rules.
    #[error(transparent)]
    InvalidEdit(#[from] EditError),
}

impl From<Error> for RequirementError {
    fn from(error: Error) -> Self {
        EditError::from(error).into()
    }
}

impl Accumulator {
    /// Adds the search to `recipe_text`, which must be the surveyed recipe, as a `require` line.
    pub fn require_search(&self, recipe_text: &str) -> Result<Requirement, RequirementError> {
        let mut edited = editor::add_requirement(recipe_text, &super::search::format_rules(&self.rules))?;
        let recipe = Recipe::parse(&edited.text)?;
        let summary = self.build_summary();
        if summary.matches == 0 {
            return Err(RequirementError::NoMatches { seed_count: summary.seeds });
        }

        // Per roll, not per seed: a recipe that already rerolls spends several rolls on a seed.
        let (match_count, roll_count) = (summary.matches as f64, self.roll_count as f64);
        let max_roll_count = self.estimate_max_roll_count(&recipe, &summary);
        let failure_rate = (1.0 - match_count / roll_count).powf(max_roll_count as f64);
        if failure_rate > MAX_FAILURE_RATE {
            return Err(RequirementError::TooRare { max_roll_count, failure_rate });
        }

        // A few matches may overstate the rate, and unused tries cost nothing.
        let min_match_rate = get_wilson_lower_bound(match_count, roll_count);
        let tries = round_up_to_one_digit(TARGET_FAILURE_RATE.log(1.0 - min_match_rate)).min(MAX_TRIES);
        let mut message = format!("Line {} now requires that of every map", edited.line);
        if tries > ConstraintChecker::new(&recipe.program).max_attempts() {
            edited = editor::set_field(&edited.text, edited.line, "tries", &tries.to_string())?;
            let mean_rolls = format_count(self.roll_count.div_ceil(summary.matches), "roll");
            message += &format!(", with `tries={tries}`: a match takes about {mean_rolls}");
        }
        Ok(Requirement { recipe: edited.text, message })
    }

    /// How many rolls of `recipe` fit in the work budget, including the cost of checking the search.
    fn estimate_max_roll_count(&self, recipe: &Recipe, summary: &Summary) -> u64 {
        let locks = summary.histograms.iter().find(|histogram| histogram.metric == Metric::Locks);
        let lock_count = locks.map_or(0, |histogram| histogram.mean.ceil() as u32);
        let check_cost: u64 = Metric::ALL
            .into_iter()
            .filter(|&metric| self.rules.iter().any(|rule| rule.metric == metric))
            .map(|metric| get_metric_cost(metric, get_max_cell_count(&recipe.program), Some(lock_count)))
            .sum();
        let roll_cost = self.roll_cost_sum.div_ceil(summary.seeds - summary.failed) + check_cost;
        (Budget::LIMIT / roll_cost).clamp(1, MAX_TRIES.into())
    }
}

/// The lower end of the Wilson score interval for a success rate.
fn get_wilson_lower_bound(success_count: f64, trial_count: f64) -> f64 {
    let z_squared = Z_SCORE * Z_SCORE;
    let variance = success_count * (trial_count - success_count) / trial_count;
    (success_count + z_squared / 2.0 - Z_SCORE * (variance + z_squared / 4.0).sqrt()) / (trial_count + z_squared)
}

/// Rounds up to one significant digit: 3,120 becomes 4,000.
fn round_up_to_one_digit(value: f64) -> u32 {
    let magnitude = 10f64.powf(value.max(1.0).log10().floor());
    ((value / magnitude).ceil() * magnitude) as u32
}
