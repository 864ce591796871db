//! Top-k selection of rows by a metric.

use serde::Deserialize;

use super::Row;
use crate::Metric;

/// How to sort rows. Ties go to the lower seed, and rows that lack the metric come last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Order {
    /// What to sort by; with none, rows are in seed order.
    pub metric: Option<Metric>,
    /// Whether the metric's greatest value comes first.
    pub descending: bool,
}

/// Collects rows and keeps the first `limit` of them in some [`Order`].
pub struct Ranking {
    order: Order,
    limit: usize,
    rows: Vec<Row>,
    /// The smallest key dropped so far; a row with a larger key cannot be among the first `limit`.
    cutoff: Option<(u32, u64)>,
}

impl Order {
    fn get_sort_key(self, row: &Row) -> (u32, u64) {
        let rank = match self.metric.and_then(|metric| row.get(metric)) {
            Some(value) if self.descending => u32::MAX - 1 - value,
            Some(value) => value,
            None => u32::MAX,
        };
        (rank, row.seed())
    }
}

impl Ranking {
    /// An empty ranking, which never holds more than about twice `limit` rows.
    pub fn new(order: Order, limit: usize) -> Self {
        Self { order, limit, rows: Vec::new(), cutoff: None }
    }

    /// Adds `row` as a candidate.
    pub fn push(&mut self, row: Row) {
        if self.cutoff.is_none_or(|key| self.order.get_sort_key(&row) < key) {
            self.rows.push(row);
            if self.rows.len() / 2 > self.limit {
                self.truncate_rows();
            }
        }
    }

    /// The first `limit` rows, sorted.
    pub fn into_rows(mut self) -> Vec<Row> {
        self.truncate_rows();
        self.rows
    }

    fn truncate_rows(&mut self) {
        self.rows.sort_unstable_by_key(|row| self.order.get_sort_key(row));
        self.cutoff = self.rows.get(self.limit).map(|row| self.order.get_sort_key(row));
        self.rows.truncate(self.limit);
    }
}
