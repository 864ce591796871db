//! One step of a parsed recipe, with its values.

use std::sync::Arc;

use super::spec::{Param, ParamType, StepSpec};
use super::value::Value;
use crate::analysis::Rule;
use crate::error::Error;
use crate::geometry::Grid;
use crate::rng::RngSeed;
use crate::syntax::Token;

/// A source position and its text, kept for errors that are found after parsing.
#[derive(Clone, Debug)]
pub(crate) struct SourceSpan {
    line: u32,
    column: u32,
    text: Box<str>,
}

impl SourceSpan {
    pub(super) fn from_token(token: Token) -> Self {
        Self { line: token.line, column: token.column, text: token.text.into() }
    }

    pub(crate) fn create_error(&self, message: impl Into<String>) -> Error {
        Error { line: self.line, column: self.column, text: self.text.to_string(), message: message.into() }
    }
}

/// The alternatives of one entry of a list of names.
pub(crate) type Choice = Vec<Arc<str>>;

#[derive(Clone, Debug)]
pub(crate) enum Setting {
    Number(Value),
    /// A default that depends on the grid: square, then hex.
    NumberByGrid([Value; 2]),
    Names(Vec<Choice>),
    Text(Arc<str>),
}

/// What a line's kind stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    /// An index into `StepSpec::kinds`.
    Listed(usize),
    /// An index into `Program::prefabs`.
    Prefab(usize),
    Word(Arc<str>),
    /// One entry of a list of names. A line has one for each entry, not for each alternative.
    Name(Choice),
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub spec: &'static StepSpec,
    /// The index of `spec` among the declarations of its scope.
    pub spec_index: usize,
    /// The span of the verb.
    pub span: SourceSpan,
    /// The span of the kind, or else of the verb.
    pub kind_span: SourceSpan,
    /// The alternatives; empty if the step has no kinds.
    pub kinds: Vec<LineKind>,
    /// The explicit settings with their spans, and then the defaults.
    pub settings: Vec<(&'static Param, Setting, Option<SourceSpan>)>,
    pub rules: Vec<(Rule, SourceSpan)>,
    /// The number of following lines that its block encloses.
    pub body_length: usize,
    /// The maximum number of dice in one roll of each of its values.
    pub dice_count: usize,
    /// Distinguishes its RNG from those of other lines.
    pub seed: RngSeed,
}

impl Line {
    pub(crate) fn number(&self) -> u32 {
        self.span.line
    }

    #[inline]
    fn find_setting(&self, param: &'static Param) -> Option<&(&'static Param, Setting, Option<SourceSpan>)> {
        self.settings.iter().find(|(known, ..)| std::ptr::eq(*known, param))
    }

    /// The span of `param`, if it is explicit.
    pub(crate) fn get_written_span(&self, param: &'static Param) -> Option<&SourceSpan> {
        self.find_setting(param)?.2.as_ref()
    }

    /// The span of `param`, or else of the verb.
    pub(crate) fn get_span(&self, param: &'static Param) -> &SourceSpan {
        self.get_written_span(param).unwrap_or(&self.span)
    }

    #[inline]
    pub(crate) fn get_value(&self, param: &'static Param, grid: Grid) -> Option<&Value> {
        match &self.find_setting(param)?.1 {
            Setting::Number(value) => Some(value),
            Setting::NumberByGrid(values) => Some(&values[grid as usize]),
            Setting::Names(_) | Setting::Text(_) => None,
        }
    }

    /// A value that was written out or that is the same on both grids.
    pub(crate) fn get_square_value(&self, param: &'static Param) -> Option<&Value> {
        self.get_value(param, Grid::Square)
    }

    pub(crate) fn get_text(&self, param: &'static Param) -> Option<&Arc<str>> {
        if let Setting::Text(text) = &self.find_setting(param)?.1 { Some(text) } else { None }
    }

    /// The entries of a [`KindForm::NameList`](super::KindForm::NameList).
    pub(crate) fn iterate_listed_names(&self) -> impl Iterator<Item = &Choice> {
        self.kinds.iter().filter_map(|kind| if let LineKind::Name(choice) = kind { Some(choice) } else { None })
    }

    /// Every name that the line can give to a room, apart from its prefabs' names.
    pub(super) fn iterate_defined_names(&self) -> impl Iterator<Item = (&Arc<str>, &SourceSpan)> {
        let params =
            self.spec.params.iter().filter(|param| matches!(param.param_type, ParamType::Name | ParamType::Names));
        let given =
            params.flat_map(|param| self.get_names(param).iter().flatten().map(|name| (name, self.get_span(param))));
        given.chain(self.iterate_listed_names().flatten().map(|name| (name, &self.kind_span)))
    }

    /// The entries of a list of names; none if it was not given.
    pub(crate) fn get_names(&self, param: &'static Param) -> &[Choice] {
        match self.find_setting(param) {
            Some((_, Setting::Names(names), _)) => names,
            _ => &[],
        }
    }
}
