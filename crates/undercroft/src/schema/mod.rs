//! How steps are declared, the parsed form of a recipe, and the parser between the two. It knows no
//! particular step: a [`Registry`] of declarations drives it.

mod advice;
mod line;
mod line_parser;
mod names;
mod parser;
mod prefab;
mod program;
mod registry;
mod spec;
mod validate;
mod value;

pub(crate) use advice::{diagnose_statement, find_suspicious_text};
pub(crate) use line::{Line, LineKind, SourceSpan};
pub(crate) use parser::{MAX_RECIPE_BYTES, check_length, parse_program};
pub(crate) use prefab::{Mark, Prefab};
pub(crate) use program::Program;
pub(crate) use registry::Registry;
pub use spec::{Block, Kind, KindForm, Param, ParamType, Stage, StepSpec};
pub(crate) use validate::RESERVED_NAMES;
#[cfg(feature = "editor")]
pub(crate) use value::Term;
pub(crate) use value::Value;

/// The maximum width or height of a map, in cells.
pub(crate) const MAX_SIDE_LENGTH: i32 = 4096;
