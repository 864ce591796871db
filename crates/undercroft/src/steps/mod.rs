//! The steps of the recipe language. A new step is a file and an entry of the registry here.

mod context;
mod control;
mod dig;
mod furnish;

pub(crate) use context::StepContext;
pub(crate) use control::require::ConstraintChecker;
#[cfg(feature = "survey")]
pub(crate) use control::{map::get_max_cell_count, require::MAX_TRIES, require::get_metric_cost};
#[cfg(feature = "editor")]
pub(crate) use dig::room::find_pinned_lines;
pub(crate) use dig::room::is_displacing;
pub(crate) use furnish::secret_doors::reveal_required_secret_doors;
pub(crate) use furnish::solvability::check_solvability;

use crate::level::{Level, StepResult};
use crate::schema::Registry;
pub use crate::schema::{Block, Kind, KindForm, Param, ParamType, Stage, StepSpec};
use crate::syntax::{self, Statement};

/// A step's declaration, and the code behind it.
#[derive(Debug)]
pub(crate) struct Step {
    pub spec: &'static StepSpec,
    pub action: Action,
}

#[derive(Debug)]
pub(crate) enum Action {
    /// The line is only read, by the parser or by another stage.
    None,
    Run(fn(&mut Level, &mut StepContext) -> StepResult),
    /// Runs the steps of its block as many times as the function returns.
    Iterate(fn(&mut StepContext) -> u32),
}

/// Work that a step leaves in the level's scratch space, to run when the digging ends.
pub(crate) struct AfterDigging(pub Box<dyn FnOnce(&mut Level) -> StepResult>);

/// Every step, in the order of the reference.
pub(crate) static STEPS: &[&Step] = &[
    &control::map::STEP,
    &dig::room::STEP,
    &dig::flow::STEP,
    &dig::noise::STEP,
    &dig::smooth::STEP,
    &dig::wander::STEP,
    &dig::maze::STEP,
    &dig::cull::STEP,
    &dig::connect::STEP,
    &dig::prune::STEP,
    &furnish::doors::STEP,
    &furnish::water::STEP,
    &furnish::start::STEP,
    &furnish::exit::STEP,
    &furnish::lock::STEP,
    &furnish::place::STEP,
    &control::repeat::STEP,
    &control::prefab::STEP,
    &control::require::STEP,
];

/// The steps of the default preset. A program that uses only this registry links no other step.
pub(crate) static BASIC_STEPS: &[&Step] = &[
    &control::map::BASIC_STEP,
    &dig::room::BASIC_STEP,
    &dig::connect::BASIC_STEP,
    &furnish::doors::BASIC_STEP,
    &furnish::start::BASIC_STEP,
    &furnish::exit::BASIC_STEP,
    &furnish::place::BASIC_STEP,
];

/// The declaration of every step, in the order of the reference.
pub fn specs() -> impl Iterator<Item = &'static StepSpec> + Clone {
    STEPS.iter().map(|step| step.spec)
}

/// The declaration of this verb, in any letter case.
pub fn find_spec(verb: &str) -> Option<&'static StepSpec> {
    specs().find(|spec| spec.verb.eq_ignore_ascii_case(verb))
}

pub(crate) fn create_registry(steps: &[&Step]) -> Registry {
    Registry::new(steps.iter().map(|step| step.spec).collect())
}

/// The statements of any text, under the grammar of all steps.
pub(crate) fn tokenize(text: &str) -> Vec<Statement<'_>> {
    syntax::parse_statements(text, &create_registry(STEPS))
}
