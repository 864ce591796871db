//! Counts of seeds by every pair of metrics, in fixed memory.
//!
//! A metric's values are sorted into at most [`MAX_BIN_COUNT`] bins. When a value falls too far out, the
//! bins double in width and neighbours merge. A histogram is the plot of a metric against itself.

use serde::Serialize;

use super::Row;
use crate::{Cell, Metric, Rect};

const MAX_BIN_COUNT: u32 = 40;
const BIN_GRID: Rect = Rect::new(0, 0, MAX_BIN_COUNT as i32, MAX_BIN_COUNT as i32);
const METRIC_COUNT: usize = Metric::ALL.len();

/// The first few maps in a bin are its examples: more for a bar than for a point, as there are
/// far fewer bars.
pub(super) const MAX_BAR_EXAMPLES: u64 = 24;
const MAX_POINT_EXAMPLES: u64 = 6;

/// The values `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Span {
    /// The minimum.
    pub low: u32,
    /// The maximum.
    pub high: u32,
}

/// A bar of a histogram, where `x` and `y` are equal, or a point of a scatter plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Bin {
    /// The values of the first metric that fall here.
    pub x: Span,
    /// The values of the second metric that fall here.
    pub y: Span,
    /// How many maps fall here.
    pub maps: u64,
    /// How many of those match the search.
    pub matches: u64,
}

/// The distribution of one metric over the maps that have it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Histogram {
    /// The metric.
    pub metric: Metric,
    /// Its help text.
    pub help: &'static str,
    /// The least and greatest values seen.
    pub range: Span,
    /// The exact mean.
    pub mean: f64,
    /// Bins of one width from the least value to the greatest, empty ones included.
    pub bars: Vec<Bin>,
}

pub(super) struct Plots {
    axes: [Option<Axis>; METRIC_COUNT],
    /// One for each pair of metrics, as numbered by [`locate_bin`].
    histograms: Vec<Histogram2d>,
}

#[derive(Clone, Copy)]
struct Axis {
    range: Span,
    /// A value's bin is `value >> shift`.
    shift: u32,
    sum: u64,
    count: u64,
}

#[derive(Clone, Copy, Default)]
struct Count {
    maps: u64,
    matches: u64,
}

/// Indexed modulo `MAX_BIN_COUNT`, so an axis can grow at either end without moving a count.
type Histogram2d = Vec<Count>;

fn create_histogram_2d() -> Histogram2d {
    vec![Count::default(); (MAX_BIN_COUNT * MAX_BIN_COUNT) as usize]
}

/// The index of the histogram of a pair of metrics, in either order, and the index in it of a pair of their bins.
fn locate_bin(x: (Metric, u32), y: (Metric, u32)) -> (usize, usize) {
    let (x, y) = ((x.0 as usize, x.1 % MAX_BIN_COUNT), (y.0 as usize, y.1 % MAX_BIN_COUNT));
    let (first, second) = (x.min(y), x.max(y));
    let histogram_index = second.0 * (second.0 + 1) / 2 + first.0;
    (histogram_index, BIN_GRID.index_of(Cell::new(second.1 as i32, first.1 as i32)))
}

impl Axis {
    fn get_bin_range(self) -> std::ops::RangeInclusive<u32> {
        self.range.low >> self.shift..=self.range.high >> self.shift
    }

    fn get_bin_span(self, bin: u32) -> Span {
        let low = bin << self.shift;
        let high = low | ((1 << self.shift) - 1);
        Span { low: low.max(self.range.low), high: high.min(self.range.high) }
    }
}

impl Plots {
    pub fn new() -> Self {
        Self {
            axes: [None; METRIC_COUNT],
            histograms: vec![create_histogram_2d(); METRIC_COUNT * (METRIC_COUNT + 1) / 2],
        }
    }

    /// Counts `row`, and returns whether it is an example of any bin.
    pub fn add_row(&mut self, row: &Row, is_match: bool) -> bool {
        let bins = Metric::ALL.map(|metric| Some((metric, self.extend_axis(metric, row.get(metric)?))));
        let mut is_example = false;
        for (index, &x) in bins.iter().flatten().enumerate() {
            for &y in bins.iter().flatten().skip(index) {
                let (histogram_index, bin_index) = locate_bin(x, y);
                let count = &mut self.histograms[histogram_index][bin_index];
                is_example |= count.maps < if x == y { MAX_BAR_EXAMPLES } else { MAX_POINT_EXAMPLES };
                count.maps += 1;
                count.matches += u64::from(is_match);
            }
        }
        is_example
    }

    pub fn build_histogram(&self, metric: Metric) -> Option<Histogram> {
        let axis = self.axes[metric as usize]?;
        Some(Histogram {
            metric,
            help: metric.help(),
            range: axis.range,
            mean: axis.sum as f64 / axis.count as f64,
            bars: axis.get_bin_range().map(|bin| self.get_bin((metric, axis, bin), (metric, axis, bin))).collect(),
        })
    }

    pub fn build_scatter_plot(&self, x: Metric, y: Metric) -> Vec<Bin> {
        let (Some(x_axis), Some(y_axis)) = (self.axes[x as usize], self.axes[y as usize]) else {
            return Vec::new();
        };
        x_axis
            .get_bin_range()
            .flat_map(|column| y_axis.get_bin_range().map(move |row| (column, row)))
            .map(|(column, row)| self.get_bin((x, x_axis, column), (y, y_axis, row)))
            .filter(|bin| bin.maps > 0)
            .collect()
    }

    fn get_bin(&self, x: (Metric, Axis, u32), y: (Metric, Axis, u32)) -> Bin {
        let (histogram_index, bin_index) = locate_bin((x.0, x.2), (y.0, y.2));
        let Count { maps, matches } = self.histograms[histogram_index][bin_index];
        Bin { x: x.1.get_bin_span(x.2), y: y.1.get_bin_span(y.2), maps, matches }
    }

    /// Extends the axis of `metric` to include `value`, and returns the bin of `value`.
    fn extend_axis(&mut self, metric: Metric, value: u32) -> u32 {
        let old_axis = self.axes[metric as usize].unwrap_or(Axis {
            range: Span { low: value, high: value },
            shift: 0,
            sum: 0,
            count: 0,
        });
        let mut axis = Axis {
            range: Span { low: old_axis.range.low.min(value), high: old_axis.range.high.max(value) },
            sum: old_axis.sum + u64::from(value),
            count: old_axis.count + 1,
            ..old_axis
        };
        while axis.get_bin_range().end() - axis.get_bin_range().start() >= MAX_BIN_COUNT {
            axis.shift += 1;
        }
        if axis.shift > old_axis.shift {
            self.merge_bins(metric, old_axis, axis.shift - old_axis.shift);
        }
        self.axes[metric as usize] = Some(axis);
        value >> axis.shift
    }

    fn merge_bins(&mut self, metric: Metric, old_axis: Axis, shift_increase: u32) {
        for other in Metric::ALL {
            let (histogram_index, _) = locate_bin((metric, 0), (other, 0));
            let old_counts = std::mem::replace(&mut self.histograms[histogram_index], create_histogram_2d());
            for bin in old_axis.get_bin_range() {
                let merged = bin >> shift_increase;
                let mut add_count = |from, to| {
                    let count = old_counts[locate_bin((metric, bin), (other, from)).1];
                    let total = &mut self.histograms[histogram_index][locate_bin((metric, merged), (other, to)).1];
                    total.maps += count.maps;
                    total.matches += count.matches;
                };
                if other == metric {
                    add_count(bin, merged);
                } else {
                    (0..MAX_BIN_COUNT).for_each(|other_bin| add_count(other_bin, other_bin));
                }
            }
        }
    }
}

impl Span {
    pub(super) fn contains(self, value: u32) -> bool {
        (self.low..=self.high).contains(&value)
    }
}
