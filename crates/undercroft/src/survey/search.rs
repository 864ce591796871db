//! Searches as text.

use std::ops::RangeInclusive;

use super::Span;
use crate::{Comparison, Metric, Rule};

pub(super) fn format_rules(rules: &[Rule]) -> String {
    rules.iter().map(Rule::to_string).collect::<Vec<_>>().join(" ")
}

/// Restricts `rules` to the given span of each metric. A rule that another implies is omitted.
pub(super) fn narrow_rules(rules: &[Rule], spans: [(Metric, Span); 2]) -> Vec<Rule> {
    let mut narrowed = rules.to_vec();
    for (metric, Span { low, high }) in spans {
        let bounds: &[_] = if low == high {
            &[(Comparison::Exactly, low)]
        } else {
            &[(Comparison::AtLeast, low), (Comparison::AtMost, high)]
        };
        for &(comparison, value) in bounds {
            let rule = Rule { metric, comparison, value };
            if !narrowed.iter().any(|&other| is_implied_by(rule, other)) {
                narrowed.retain(|&other| !is_implied_by(other, rule));
                narrowed.push(rule);
            }
        }
    }
    narrowed
}

fn is_implied_by(rule: Rule, other: Rule) -> bool {
    let (outer, inner) = (get_accepted_range(rule), get_accepted_range(other));
    rule.metric == other.metric && outer.start() <= inner.start() && inner.end() <= outer.end()
}

fn get_accepted_range(rule: Rule) -> RangeInclusive<i64> {
    let value = i64::from(rule.value);
    match rule.comparison {
        Comparison::AtLeast => value..=i64::MAX,
        Comparison::Above => value + 1..=i64::MAX,
        Comparison::AtMost => 0..=value,
        Comparison::Below => 0..=value - 1,
        Comparison::Exactly => value..=value,
    }
}
