//! How a step describes itself. Parsing, the page's controls, completion and the reference all read this.

use super::{Line, Program};
use crate::error::Error;
use crate::geometry::Grid;

/// When a step runs. Digging goes top to bottom; furnishing follows it in the order given here, whatever
/// the order of its lines, so that a door never lands on a key or a chest on the stairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Sets the grid and size.
    Map,
    /// Defines or groups, and may stand anywhere.
    Structure,
    /// Shapes terrain.
    Dig,
    /// Adds doors.
    Doors,
    /// Adds water.
    Water,
    /// Chooses the start.
    Start,
    /// Chooses the exit.
    Exit,
    /// Adds locks and keys.
    Lock,
    /// Places things.
    Place,
    /// Checks the finished map, and may appear anywhere.
    Check,
    /// Changes the map that passed the checks, and may stand anywhere.
    Edit,
}

impl Stage {
    /// Whether no digging may follow a step of this stage.
    pub fn is_furnishing(self) -> bool {
        (Self::Doors..=Self::Place).contains(&self)
    }
}

/// What may follow a verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KindForm {
    /// One of the step's kinds, if it has any. The first is the default.
    Listed,
    /// As [`Self::Listed`], or a prefab's name.
    ListedOrPrefab,
    /// Any word, which must be given. The step's kinds are suggestions.
    AnyWord,
    /// A list of room names, which must be given. It defines them.
    NameList,
}

/// What a step encloses, up to its `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    /// Nothing; it has no `end`.
    None,
    /// Other steps.
    Steps,
    /// Text art.
    Art,
    /// Lines with these verbs, which exist nowhere else. The step reads them itself.
    Lines(&'static [&'static StepSpec]),
}

/// A variant of a step.
#[derive(Debug)]
pub struct Kind {
    /// Its word.
    pub name: &'static str,
    /// A line of help.
    pub help: &'static str,
}

/// What a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamType {
    /// A whole number.
    Number {
        /// The minimum value.
        min: i32,
        /// The maximum value.
        max: i32,
        /// The largest common value, at which a slider ends.
        usual_max: i32,
    },
    /// A percentage from 0 to 100.
    Share,
    /// One of these words.
    Word(&'static [&'static str]),
    /// A name to give.
    Name,
    /// A list of names to give.
    Names,
    /// A room's name.
    Room,
    /// A list of rooms' names.
    Rooms,
    /// Text in double quotes.
    Text,
}

/// A `name=value` that a step takes.
#[derive(Debug)]
pub struct Param {
    /// Its word.
    pub name: &'static str,
    /// A line of help.
    pub help: &'static str,
    /// What it takes.
    pub param_type: ParamType,
    /// Its value when not given, as it would be written.
    pub default: Option<&'static str>,
    /// Its default on hex maps, where that differs.
    pub hex_default: Option<&'static str>,
    /// The kinds that use it, with [`Param::PREFABS`] for any prefab; empty for all.
    pub kinds: &'static [&'static str],
    /// The parameter that must be given whenever this one is.
    pub required_param: Option<&'static str>,
    /// Whether editors offer it only on lines that already have it.
    pub is_advanced: bool,
}

impl Param {
    /// Stands for every prefab in [`Param::kinds`].
    pub const PREFABS: &str = "prefab";

    pub(crate) const fn new(name: &'static str, form: ParamType, help: &'static str) -> Self {
        Self {
            name,
            help,
            param_type: form,
            default: None,
            hex_default: None,
            kinds: &[],
            required_param: None,
            is_advanced: false,
        }
    }

    pub(crate) const fn number(name: &'static str, [min, usual_max, max]: [i32; 3], help: &'static str) -> Self {
        Self::new(name, ParamType::Number { min, max, usual_max }, help)
    }

    pub(crate) const fn with_default(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    pub(crate) const fn with_hex_default(self, default: &'static str) -> Self {
        Self { hex_default: Some(default), ..self }
    }

    pub(crate) const fn with_kinds(self, kinds: &'static [&'static str]) -> Self {
        Self { kinds, ..self }
    }

    pub(crate) const fn mark_advanced(self) -> Self {
        Self { is_advanced: true, ..self }
    }

    pub(crate) const fn with_required_param(self, partner: &'static str) -> Self {
        Self { required_param: Some(partner), ..self }
    }

    /// Its default on a grid.
    pub fn get_default(&self, grid: Grid) -> Option<&'static str> {
        self.hex_default.filter(|_| grid == Grid::Hex).or(self.default)
    }
}

/// A verb of the recipe language.
#[derive(Debug)]
pub struct StepSpec {
    /// Its word.
    pub verb: &'static str,
    /// A line of help.
    pub help: &'static str,
    /// When it runs.
    pub stage: Stage,
    /// What may follow the verb.
    pub kind_form: KindForm,
    /// Its variants.
    pub kinds: &'static [Kind],
    /// What it takes.
    pub params: &'static [&'static Param],
    /// What it encloses.
    pub block: Block,
    /// Whether it also takes rules such as `path>=40`.
    pub takes_rules: bool,
    /// The stages that a recipe with this step must also have.
    pub required_stages: &'static [Stage],
    /// Checks the constraints that the parameters' declarations cannot express.
    pub(crate) validate: fn(&Line, &Program) -> Result<(), Error>,
    /// The maximum number of times that a line runs its block.
    pub(crate) get_max_iterations: fn(&Line) -> u64,
    /// Whether a line is numbered apart from the step's other lines when their seeds are derived.
    pub(crate) has_separate_seed: fn(&Line) -> bool,
    /// The names that the step itself may give to rooms.
    pub implied_names: &'static [&'static str],
}

/// Each declaration is a single static, so identity is equality.
impl PartialEq for StepSpec {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for StepSpec {}

impl StepSpec {
    /// The defaults for fields that a declaration omits.
    pub(crate) const DEFAULT: Self = Self {
        verb: "",
        help: "",
        stage: Stage::Dig,
        kind_form: KindForm::Listed,
        kinds: &[],
        params: &[],
        block: Block::None,
        takes_rules: false,
        required_stages: &[],
        validate: |_, _| Ok(()),
        get_max_iterations: |_| 1,
        has_separate_seed: |_| false,
        implied_names: &[],
    };

    /// Its parameter of this name, in any letter case.
    pub fn find_param(&self, name: &str) -> Option<&'static Param> {
        self.params.iter().copied().find(|param| param.name.eq_ignore_ascii_case(name))
    }
}
