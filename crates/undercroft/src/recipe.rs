//! A recipe: its text, parsed against the steps.

use std::str::FromStr;
use std::sync::Arc;

use crate::analysis::plan_solution;
use crate::dungeon::{Note, SolutionPlanner};
use crate::error::Error;
use crate::level::{Level, StepResult};
use crate::schema::{self, Line, Program, Stage};
use crate::steps::{self, Action, BASIC_STEPS, STEPS, Step};
use crate::{syntax, unicode};

/// A recipe that has been parsed and validated. Parse it once, and generate from it as often as you like.
///
/// ```
/// let recipe = undercroft::Recipe::parse("room count=8\nconnect\nstart\nexit")?;
/// let dungeon = recipe.generate("42")?;
/// assert_eq!(dungeon.metrics().regions, 1);
/// # Ok::<(), undercroft::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(crate) text: Arc<str>,
    pub(crate) program: Program,
    /// On valid text that is probably a mistake. Every map of the recipe carries them.
    pub(crate) notes: Vec<Note>,
    /// The registry that `program` was parsed against.
    steps: &'static [&'static Step],
    /// Verifies a furnished level. A pointer, so that `parse_basic` does not link the state search.
    pub(crate) check_level: fn(&Level, &Program) -> StepResult,
    /// The basic steps need none.
    pub(crate) solution_planner: Option<SolutionPlanner>,
}

impl Recipe {
    /// The most bytes that a recipe may have.
    pub const MAX_BYTES: usize = schema::MAX_RECIPE_BYTES;

    /// Parses a recipe. The error gives the line and column of the first fault, and a remedy.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::parse_with_steps(text, STEPS)
    }

    /// As [`Self::parse`], for a program whose download size matters: it links only the steps of the default
    /// preset, without `room`'s positions and layouts, and no diagnostics.
    ///
    /// A recipe that it accepts gives the same maps, with fewer notes.
    pub fn parse_basic(text: &str) -> Option<Self> {
        schema::check_length(text).ok()?;
        let registry = steps::create_registry(BASIC_STEPS);
        let program = schema::parse_program(&syntax::parse_statements(text, &registry), &registry, None).ok()?;
        Some(Self {
            text: text.into(),
            program,
            notes: Vec::new(),
            steps: BASIC_STEPS,
            check_level: |_, _| Ok(()),
            solution_planner: None,
        })
    }

    pub(crate) fn parse_with_steps(text: &str, steps: &'static [&'static Step]) -> Result<Self, Error> {
        schema::check_length(text)?;
        let registry = steps::create_registry(steps);
        let statements = syntax::parse_statements(text, &registry);
        let normalize = (!text.is_ascii()).then_some(unicode::to_comparison_form as _);
        let program = schema::parse_program(&statements, &registry, normalize).map_err(|error| {
            let statement = statements.iter().find(|statement| statement.line.line == error.line);
            statement.and_then(|statement| schema::diagnose_statement(statement, &registry)).unwrap_or(error)
        })?;
        let mut notes = Vec::new();
        if !program.has_stage(Stage::Dig) {
            notes.push(Note { line: 1, message: "nothing digs; add a step such as `room`".to_owned() });
        }
        notes.extend(statements.iter().flat_map(|statement| schema::find_suspicious_text(statement, &registry)));
        Ok(Self {
            text: text.into(),
            program,
            notes,
            steps,
            check_level: steps::check_solvability,
            solution_planner: Some(plan_solution),
        })
    }

    /// The text that it was parsed from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The code behind a line that is not inside a block with its own verbs.
    pub(crate) fn get_action(&self, line: &Line) -> &'static Action {
        &self.steps[line.spec_index].action
    }
}

impl FromStr for Recipe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text)
    }
}

#[cfg(test)]
mod tests {
    use super::Recipe;
    use crate::PRESETS;

    #[test]
    fn parse_basic_accepts_the_default_preset_and_generates_the_same_maps() {
        let text = PRESETS[0].text;
        let (basic, full) = (Recipe::parse_basic(text).unwrap(), Recipe::parse(text).unwrap());
        for seed in (0..50).map(|seed| seed.to_string()) {
            assert_eq!(basic.generate(&seed).unwrap().to_json(), full.generate(&seed).unwrap().to_json());
        }
    }

    #[test]
    fn parse_basic_generates_the_same_maps_for_every_room_shape() {
        for grid in ["square", "hex"] {
            let text = format!("map {grid}\nroom rect|round|diamond|cave|tunnel count=40 snap=1..2\nroom\nconnect");
            let (basic, full) = (Recipe::parse_basic(&text).unwrap(), Recipe::parse(&text).unwrap());
            for seed in (0..20).map(|seed| seed.to_string()) {
                assert_eq!(basic.generate(&seed).unwrap().to_json(), full.generate(&seed).unwrap().to_json());
            }
        }
    }

    #[test]
    fn parse_basic_rejects_other_steps_and_invalid_text() {
        for text in [
            "noise",
            "map clearance=2\nroom",
            "room\nrequire rooms>=1",
            "room dimond",
            "room x=1 y=1",
            "room layout=split",
            "room layout=attach",
        ] {
            assert!(Recipe::parse_basic(text).is_none(), "{text}");
        }
    }
}
