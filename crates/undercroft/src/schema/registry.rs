//! The declarations that a parser knows.

use super::spec::{Block, ParamType, StepSpec};
use crate::syntax::Grammar;

pub(crate) struct Registry {
    /// The steps that may stand outside any block.
    pub(super) specs: Vec<&'static StepSpec>,
}

impl Registry {
    pub(crate) fn new(specs: Vec<&'static StepSpec>) -> Self {
        Self { specs }
    }

    /// The declarations of this verb, outside blocks and inside them.
    pub(super) fn find_specs(&self, verb: &str) -> impl Iterator<Item = &'static StepSpec> {
        let nested =
            self.specs.iter().flat_map(|spec| if let Block::Lines(nested) = spec.block { nested } else { &[] });
        self.specs.iter().chain(nested).copied().filter(move |spec| spec.verb.eq_ignore_ascii_case(verb))
    }
}

impl Grammar for Registry {
    fn takes_art(&self, verb: &str) -> bool {
        self.find_specs(verb).any(|spec| spec.block == Block::Art)
    }

    fn takes_text(&self, verb: &str, param: &str) -> bool {
        self.find_specs(verb).filter_map(|spec| spec.find_param(param)).any(|param| param.param_type == ParamType::Text)
    }
}
