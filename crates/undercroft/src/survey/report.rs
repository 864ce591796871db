//! A survey's totals, with the rows that can be listed for each of them.

use serde::{Deserialize, Serialize};

use super::search::{format_rules, narrow_rules};
use super::{Accumulator, Bin, IssueKind, Order, Ranking, Row, Sample, SampleClass};
use crate::{Metric, Rule};

/// An [`Accumulator`] with every match, and a bounded number of other maps as examples for the plots.
pub struct Report {
    accumulator: Accumulator,
    matches: Vec<Row>,
    examples: Vec<Row>,
}

/// Some of a survey's seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Selection {
    /// Those that satisfy the search.
    Matches,
    /// Those in the point that holds these two values; a bar has the same value twice. Bins widen
    /// as a survey goes on, so a value names one better than its edges do.
    Bin((Metric, u32), (Metric, u32)),
    /// Those with one kind of issue at one line.
    Trouble(IssueKind, u32),
}

/// The result of a [`Selection`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Listing {
    /// How many seeds are selected.
    pub selected: u64,
    /// How many of them can be listed: a bin's matches if it has any, and otherwise examples.
    pub available: u64,
    /// The selected bar or point.
    pub bin: Option<Bin>,
    /// The search narrowed to the selected bar or point, if that holds any match.
    pub search: Option<String>,
    /// The first of the available seeds.
    pub rows: Vec<Row>,
}

impl Report {
    /// An empty report. With no rules, every map matches.
    pub fn new(rules: Vec<Rule>) -> Self {
        Self { accumulator: Accumulator::new(rules), matches: Vec::new(), examples: Vec::new() }
    }

    /// Counts the next seed.
    pub fn add_sample(&mut self, sample: &Sample) {
        match self.accumulator.add_sample(sample) {
            SampleClass::Match => self.matches.push(sample.row()),
            SampleClass::Example => self.examples.push(sample.row()),
            SampleClass::Counted => {}
        }
    }

    /// The totals and plots.
    pub fn accumulator(&self) -> &Accumulator {
        &self.accumulator
    }

    /// The first `limit` seeds of a selection.
    pub fn list_seeds(&self, selection: Selection, order: Order, limit: usize) -> Listing {
        let mut listing = Listing::default();
        let mut ranking = Ranking::new(order, limit);
        let mut push_row = |row: &Row| {
            listing.available += 1;
            ranking.push(*row);
        };
        match selection {
            Selection::Matches => {
                listing.selected = self.matches.len() as u64;
                self.matches.iter().for_each(push_row);
            }
            Selection::Trouble(kind, line) => {
                if let Some(issue) = self.accumulator.find_issue(kind, line) {
                    listing.selected = issue.seeds;
                    issue.examples.iter().for_each(push_row);
                }
            }
            Selection::Bin((x, x_value), (y, y_value)) => {
                let is_in_bin = |bin: &Bin, x, y| bin.x.contains(x) && bin.y.contains(y);
                let mut points = self.accumulator.build_scatter_plot(x, y).into_iter();
                listing.bin = points.find(|bin| is_in_bin(bin, x_value, y_value));
                if let Some(bin) = listing.bin {
                    listing.selected = bin.maps;
                    listing.search = (bin.matches > 0)
                        .then(|| format_rules(&narrow_rules(&self.accumulator.rules, [(x, bin.x), (y, bin.y)])));
                    let stored_rows = match bin.matches {
                        0 => &self.examples,
                        _ => &self.matches,
                    };
                    for row in stored_rows {
                        if let (Some(x), Some(y)) = (row.get(x), row.get(y))
                            && is_in_bin(&bin, x, y)
                        {
                            push_row(row);
                        }
                    }
                }
            }
        }
        listing.rows = ranking.into_rows();
        listing
    }
}
