//! Running totals of a survey, in memory that does not grow with the seeds.

use serde::Serialize;

use super::plots::{MAX_BAR_EXAMPLES, Plots};
use super::sample::Issue;
use super::{Bin, Histogram, IssueKind, Row, Sample};
use crate::{Metric, Rule};

/// Counts samples and checks them against a search.
pub struct Accumulator {
    pub(super) rules: Vec<Rule>,
    /// Summed over all seeds, including those that failed.
    pub(super) roll_count: u64,
    /// The sum of each map's mean cost per roll.
    pub(super) roll_cost_sum: u64,
    seed_count: u64,
    match_count: u64,
    /// The number of seeds with each kind of issue, on any line.
    issue_seed_counts: [u64; IssueKind::ALL.len()],
    /// Sorted by kind and line.
    issues: Vec<IssueSummary>,
    plots: Plots,
}

/// Whether a sample should be stored for listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SampleClass {
    /// It has a map that satisfies the search.
    Match,
    /// It does not, but is among the first few in some bar or point of the plots.
    Example,
    /// It was only counted.
    Counted,
}

/// The totals so far.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Summary {
    /// How many seeds were tried.
    pub seeds: u64,
    /// How many have a map that satisfies the search.
    pub matches: u64,
    /// How many have no map.
    pub failed: u64,
    /// How many have a map with a note.
    pub fell_short: u64,
    /// How many have a map that took more than one roll.
    pub rerolled: u64,
    /// The breakdown of `failed`, `fell_short` and `rerolled` by recipe line.
    pub troubles: Vec<IssueSummary>,
    /// One for each metric that any map has.
    pub histograms: Vec<Histogram>,
}

/// The seeds that had one kind of issue at one line of the recipe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Trouble"))]
pub struct IssueSummary {
    /// The kind of issue.
    pub kind: IssueKind,
    /// The recipe line, from 1.
    pub line: u32,
    /// The number of affected seeds.
    pub seeds: u64,
    /// The error or note of the first such seed.
    pub message: Option<String>,
    /// The first few such seeds.
    #[serde(skip)]
    pub examples: Vec<Row>,
}

impl Accumulator {
    /// An empty accumulator. With no rules, every map matches.
    pub fn new(rules: Vec<Rule>) -> Self {
        Self {
            rules,
            roll_count: 0,
            roll_cost_sum: 0,
            seed_count: 0,
            match_count: 0,
            issue_seed_counts: [0; IssueKind::ALL.len()],
            issues: Vec::new(),
            plots: Plots::new(),
        }
    }

    /// Counts the next seed.
    pub fn add_sample(&mut self, sample: &Sample) -> SampleClass {
        let row = sample.row();
        let is_match = !sample.has_issue(IssueKind::Failed) && row.satisfies(&self.rules);
        self.seed_count += 1;
        self.roll_count += u64::from(sample.roll_count);
        self.roll_cost_sum += sample.mean_roll_cost;
        self.match_count += u64::from(is_match);
        for kind in IssueKind::ALL {
            self.issue_seed_counts[kind as usize] += u64::from(sample.has_issue(kind));
        }
        for issue in &sample.issues {
            self.add_issue(issue, row);
        }
        match (is_match, self.plots.add_row(&row, is_match)) {
            (true, _) => SampleClass::Match,
            (false, true) => SampleClass::Example,
            (false, false) => SampleClass::Counted,
        }
    }

    /// The totals so far.
    pub fn build_summary(&self) -> Summary {
        let [failed, fell_short, rerolled] = self.issue_seed_counts;
        Summary {
            seeds: self.seed_count,
            matches: self.match_count,
            failed,
            fell_short,
            rerolled,
            troubles: self.issues.clone(),
            histograms: Metric::ALL.into_iter().filter_map(|metric| self.plots.build_histogram(metric)).collect(),
        }
    }

    /// Any two metrics against each other: the bins that hold a map, by `x` and then `y`.
    pub fn build_scatter_plot(&self, x: Metric, y: Metric) -> Vec<Bin> {
        self.plots.build_scatter_plot(x, y)
    }

    pub(super) fn find_issue(&self, kind: IssueKind, line: u32) -> Option<&IssueSummary> {
        self.search_issues(kind, line).ok().map(|index| &self.issues[index])
    }

    fn search_issues(&self, kind: IssueKind, line: u32) -> Result<usize, usize> {
        self.issues.binary_search_by_key(&(kind, line), |issue| (issue.kind, issue.line))
    }

    fn add_issue(&mut self, issue: &Issue, row: Row) {
        let index = self.search_issues(issue.kind, issue.line).unwrap_or_else(|index| {
            let summary = IssueSummary {
                kind: issue.kind,
                line: issue.line,
                seeds: 0,
                message: issue.message.clone(),
                examples: Vec::new(),
            };
            self.issues.insert(index, summary);
            index
        });
        let summary = &mut self.issues[index];
        if summary.seeds < MAX_BAR_EXAMPLES {
            summary.examples.push(row);
        }
        summary.seeds += 1;
    }
}
