//! `require`: constraints on the finished map, which is regenerated until it satisfies them.

use crate::analysis::{Metric, Rule};
use crate::dungeon::Dungeon;
use crate::error::Error;
use crate::level::Budget;
use crate::schema::{Line, Param, Program, SourceSpan, Stage, StepSpec};
use crate::steps::{Action, Step};

pub(crate) const MAX_TRIES: u32 = 1_000_000;

static TRIES: Param =
    Param::number("tries", [1, 1000, MAX_TRIES as i32], "How many rolls to try before failing.").with_default("100");

/// The attempt limit of a recipe without `require`.
const DEFAULT_MAX_ATTEMPTS: u32 = 100;

static SPEC: StepSpec = StepSpec {
    verb: "require",
    help: "Rerolls until the finished map keeps rules such as `rooms>=10 path>=40`.",
    stage: Stage::Check,
    params: &[&TRIES],
    takes_rules: true,
    validate,
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::None };

fn validate(line: &Line, program: &Program) -> Result<(), Error> {
    if line.rules.is_empty() {
        return Err(line.span.create_error("`require` needs a rule, as in `require rooms>=10`"));
    }
    if line.get_square_value(&TRIES).is_some_and(|tries| tries.as_constant().is_none()) {
        return Err(line.get_span(&TRIES).create_error("`require` takes constants; give `tries` one number"));
    }
    match line.rules.iter().find(|(rule, _)| rule.metric == Metric::Path && !program.has_stage(Stage::Exit)) {
        Some((_, span)) => {
            Err(span.create_error("there is no `path` without a start and an exit; add the steps `start` and `exit`"))
        }
        None => Ok(()),
    }
}

/// The work units charged for measuring `metric` in one attempt.
pub(crate) fn get_metric_cost(metric: Metric, cell_count: usize, lock_count: Option<u32>) -> u64 {
    let pass_count = lock_count.filter(|_| metric == Metric::Path).map_or(1, |lock_count| 4 * lock_count + 4);
    cell_count as u64 * u64::from(pass_count) / 4
}

/// The failure statistics of one rule over all attempts.
struct RuleRecord<'a> {
    rule: Rule,
    span: &'a SourceSpan,
    failure_count: u32,
    closest: Option<u32>,
}

/// Checks each attempt against a recipe's rules, and records failures for the error message.
pub(crate) struct ConstraintChecker<'a> {
    records: Vec<RuleRecord<'a>>,
    tries: Option<i32>,
}

impl<'a> ConstraintChecker<'a> {
    pub(crate) fn new(program: &'a Program) -> Self {
        let mut checker = Self { records: Vec::new(), tries: None };
        for line in program.filter_lines(Stage::Check) {
            let record = |(rule, span): &'a (Rule, SourceSpan)| RuleRecord {
                rule: *rule,
                span,
                failure_count: 0,
                closest: None,
            };
            checker.records.extend(line.rules.iter().map(record));
            checker.tries = checker.tries.max(line.get_square_value(&TRIES).and_then(|tries| tries.as_constant()));
        }
        checker
    }

    pub(crate) fn max_attempts(&self) -> u32 {
        self.tries.map_or(DEFAULT_MAX_ATTEMPTS, |tries| tries as u32)
    }

    /// An error for the first rule that `dungeon` violates. Charges `budget` for the measurements.
    pub(crate) fn find_violation(&mut self, dungeon: &Dungeon, budget: &Budget) -> Option<Error> {
        let mut measurements = [None; Metric::ALL.len()];
        let mut violated_span = None;
        for record in &mut self.records {
            let Rule { metric, value, .. } = record.rule;
            let measurement = *measurements[metric as usize].get_or_insert_with(|| {
                budget.charge_deferred(get_metric_cost(metric, dungeon.tiles().len(), dungeon.metric(Metric::Locks)));
                dungeon.metric(metric)
            });
            budget.charge_deferred(2);
            if !record.rule.holds(measurement) {
                record.failure_count += 1;
                record.closest =
                    record.closest.into_iter().chain(measurement).min_by_key(|measurement| measurement.abs_diff(value));
                violated_span = violated_span.or(Some(record.span));
            }
        }
        violated_span.map(|span| span.create_error("the map violates this rule"))
    }

    /// An error for the rule that failed most often, if any failed.
    pub(crate) fn explain_failures(&self, attempt_count: u32, is_budget_exhausted: bool) -> Option<Error> {
        let worst = self
            .records
            .iter()
            .rev()
            .filter(|record| record.failure_count > 0)
            .max_by_key(|record| record.failure_count)?;
        let RuleRecord { rule, failure_count, .. } = worst;
        let closest = worst.closest.map_or_else(|| "none".to_owned(), |measurement| measurement.to_string());
        let advice = if is_budget_exhausted {
            ", and the limit of the work budget allows no more; relax the rule"
        } else {
            "; relax the rule or raise `tries`"
        };
        Some(worst.span.create_error(format!(
            "`{rule}` failed in {failure_count} of {attempt_count} rolls (the closest was {closest}){advice}"
        )))
    }
}
