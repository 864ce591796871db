//! The measurements of one seed.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Dungeon, Metric, Recipe, Rule};

/// The metrics and issues of one seed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    seed: u64,
    values: Values,
    /// At most one for each kind and line.
    pub(super) issues: Vec<Issue>,
    pub(super) roll_count: u32,
    /// In units of the work budget; 0 for a seed that failed.
    pub(super) mean_roll_cost: u64,
}

/// A seed and its metrics. It serialises as `{"seed": "7", "rooms": 12, ...}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "{ seed: string } & Record<Metric, number | null>"))]
pub struct Row {
    seed: u64,
    values: Values,
}

/// The kinds of issue that a seed can have, most severe first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum IssueKind {
    /// There is no map.
    Failed,
    /// The map has less than a line asked for.
    FellShort,
    /// The first attempt was rejected.
    Rerolled,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Issue {
    pub kind: IssueKind,
    pub line: u32,
    pub message: Option<String>,
}

/// In the order of [`Metric::ALL`]. `Option`s would double the size of a million matches.
type Values = [u32; Metric::ALL.len()];
const MISSING_VALUE: u32 = u32::MAX;

impl Sample {
    /// Generates the map of a numbered seed and measures it.
    pub fn measure(recipe: &Recipe, seed: u64, level: u32) -> Self {
        let mut roll_count = 1;
        let result =
            recipe.generate_with_progress(&seed.to_string(), level, &mut |progress| roll_count = progress.roll);
        let values = [MISSING_VALUE; Metric::ALL.len()];
        let mut sample = Self { seed, values, issues: Vec::new(), roll_count, mean_roll_cost: 0 };
        match result {
            Ok(dungeon) => sample.read_dungeon(&dungeon),
            Err(error) => sample.record_issue(IssueKind::Failed, error.line, Some(&error.message)),
        }
        sample
    }

    /// The seed and its metrics; a seed that failed has none.
    pub fn row(&self) -> Row {
        Row { seed: self.seed, values: self.values }
    }

    /// The bytes that this sample owns on the heap.
    pub fn get_heap_size(&self) -> usize {
        let get_size = |issue: &Issue| size_of::<Issue>() + issue.message.as_ref().map_or(0, String::len);
        self.issues.iter().map(get_size).sum()
    }

    pub(super) fn has_issue(&self, kind: IssueKind) -> bool {
        self.issues.iter().any(|issue| issue.kind == kind)
    }

    fn read_dungeon(&mut self, dungeon: &Dungeon) {
        self.mean_roll_cost = dungeon.mean_roll_cost;
        let metrics = dungeon.metrics();
        for metric in Metric::ALL {
            self.values[metric as usize] = metrics.get(metric).unwrap_or(MISSING_VALUE);
        }
        for note in dungeon.notes() {
            self.record_issue(IssueKind::FellShort, note.line, Some(&note.message));
        }
        for &line in dungeon.rerolled_by() {
            self.record_issue(IssueKind::Rerolled, line, None);
        }
    }

    fn record_issue(&mut self, kind: IssueKind, line: u32, message: Option<&str>) {
        let is_same = |other: &Issue| (other.kind, other.line) == (kind, line);
        if !self.issues.iter().any(is_same) {
            self.issues.push(Issue { kind, line, message: message.map(str::to_owned) });
        }
    }
}

impl Row {
    /// The seed's number.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// One metric, unless the map lacks it.
    pub fn get(&self, metric: Metric) -> Option<u32> {
        Some(self.values[metric as usize]).filter(|&value| value != MISSING_VALUE)
    }

    pub(super) fn satisfies(&self, rules: &[Rule]) -> bool {
        rules.iter().all(|rule| rule.holds(self.get(rule.metric)))
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(1 + Metric::ALL.len()))?;
        // As text, since JavaScript rounds numbers above 2^53.
        map.serialize_entry("seed", &self.seed.to_string())?;
        for metric in Metric::ALL {
            map.serialize_entry(metric.name(), &self.get(metric))?;
        }
        map.end()
    }
}

impl IssueKind {
    /// Every kind, most severe first.
    pub const ALL: [Self; 3] = [Self::Failed, Self::FellShort, Self::Rerolled];

    /// Completes "this seed ...".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::FellShort => "fell short",
            Self::Rerolled => "needed a reroll",
        }
    }
}
