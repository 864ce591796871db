//! A comparison of a metric with a number, as in `require` and in searches.

use std::fmt;

use strum::{VariantArray, VariantNames};

use super::Metric;

/// How a rule compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
pub enum Comparison {
    /// `>=`
    #[strum(serialize = ">=")]
    AtLeast,
    /// `<=`
    #[strum(serialize = "<=")]
    AtMost,
    /// `=`
    #[strum(serialize = "=")]
    Exactly,
    /// `>`
    #[strum(serialize = ">")]
    Above,
    /// `<`
    #[strum(serialize = "<")]
    Below,
}

impl Comparison {
    /// Every comparison; those of two characters come first.
    pub const ALL: [Self; 5] = *<Self as VariantArray>::VARIANTS.as_array().unwrap();

    /// How it is written.
    pub const fn symbol(self) -> &'static str {
        <Self as VariantNames>::VARIANTS[self as usize]
    }
}

/// A constraint on a map, such as `path>=120`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    /// What is measured.
    pub metric: Metric,
    /// How it is compared.
    pub comparison: Comparison,
    /// What it is compared with.
    pub value: u32,
}

impl Rule {
    /// Whether `measurement` satisfies the rule. `None` satisfies no rule.
    pub fn holds(&self, measurement: Option<u32>) -> bool {
        measurement.is_some_and(|measurement| match self.comparison {
            Comparison::AtLeast => measurement >= self.value,
            Comparison::AtMost => measurement <= self.value,
            Comparison::Exactly => measurement == self.value,
            Comparison::Above => measurement > self.value,
            Comparison::Below => measurement < self.value,
        })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}{}", self.metric.name(), self.comparison.symbol(), self.value)
    }
}
