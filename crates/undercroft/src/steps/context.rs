//! The context of one execution of a line: its parameter values and its RNGs.

use std::sync::Arc;

use crate::geometry::Grid;
use crate::level::{Level, StepResult};
use crate::rng::{Rng, RngSeed};
use crate::schema::{Line, LineKind, Param, Program, Value};

pub(crate) struct StepContext<'a> {
    pub program: &'a Program,
    pub line: &'a Line,
    pub grid: Grid,
    /// The seed of this execution; the RNGs of its rooms, corridors and cells derive from it.
    pub seed: RngSeed,
    /// For values that are rolled once per execution.
    pub rng: Rng,
    /// Whether this is the last execution of its furnishing stage.
    pub is_last: bool,
}

impl<'a> StepContext<'a> {
    pub(crate) fn new(program: &'a Program, line: &'a Line, grid: Grid, seed: RngSeed) -> Self {
        Self { program, line, grid, seed, rng: seed.create_rng(), is_last: false }
    }

    /// The lines that this line's block encloses.
    pub(crate) fn get_body(&self) -> &'a [Line] {
        let index = self.program.lines.element_offset(self.line).expect("the line belongs to the program");
        &self.program.lines[index + 1..][..self.line.body_length]
    }

    /// The context of a line of [`Self::get_body`].
    pub(crate) fn create_nested<'b>(&self, line: &'b Line, seed: RngSeed) -> StepContext<'b>
    where
        'a: 'b,
    {
        StepContext::new(self.program, line, self.grid, seed.derive(line.seed.bits()))
    }

    /// The value of a parameter that has a default.
    #[inline]
    pub(crate) fn get_value(&self, param: &'static Param) -> &'a Value {
        self.find_value(param).expect("the parameter is declared by the step, with a default")
    }

    #[inline]
    pub(crate) fn find_value(&self, param: &'static Param) -> Option<&'a Value> {
        self.line.get_value(param, self.grid)
    }

    /// Rolls a parameter that has a default.
    #[inline]
    pub(crate) fn roll_param(&mut self, param: &'static Param) -> i32 {
        self.get_value(param).roll(&mut self.rng)
    }

    /// Consumes one RNG output even if `param` is absent, so that adding it changes no other roll.
    pub(crate) fn roll_optional(&mut self, param: &'static Param) -> Option<i32> {
        let rolled = self.find_value(param).map(|value| value.roll(&mut self.rng));
        if rolled.is_none() {
            self.rng.next_u64();
        }
        rolled
    }

    /// Rolls each entry of a list of names.
    pub(crate) fn roll_names(&self, param: &'static Param, rng: &mut Rng) -> Vec<Arc<str>> {
        self.line.get_names(param).iter().map(|choice| choice[rng.roll_below(choice.len())].clone()).collect()
    }

    #[inline]
    pub(crate) fn roll_kind(&self, rng: &mut Rng) -> &'a LineKind {
        &self.line.kinds[rng.roll_below(self.line.kinds.len())]
    }

    /// An independent RNG for the room, corridor or thing at `index`.
    #[inline]
    pub(crate) fn create_item_rng(&self, index: u32) -> Rng {
        self.seed.derive(index.into()).create_rng()
    }

    /// The index of the first room of the name that `param` gives, if it is given.
    pub(crate) fn find_room(&mut self, level: &Level, param: &'static Param) -> StepResult<Option<usize>> {
        let mut rng = self.rng.next_seed().create_rng();
        let Some(name) = self.roll_names(param, &mut rng).pop() else { return Ok(None) };
        level.budget.charge(level.rooms().len())?;
        let room = level.find_rooms_named(&name).next().ok_or_else(|| {
            let message = format!("no room named `{name}` has been placed; make sure that one fits, on a line above");
            self.line.get_span(param).create_error(message)
        })?;
        Ok(Some(room.id as usize))
    }

    /// Fails the current attempt with `message`.
    pub(crate) fn fail_attempt<Any>(&self, message: impl Into<String>) -> StepResult<Any> {
        Err(self.line.span.create_error(message).into())
    }
}
