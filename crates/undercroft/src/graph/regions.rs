//! Connected-component labelling of a mask, by merging runs that overlap between adjacent rows.

use super::UnionFind;
use crate::geometry::{Cell, Grid, Mask, Run, iterate_set_bits};

/// The connected components of a map, numbered from 0 in row-major order of their first cells.
#[derive(Clone, Debug)]
pub struct Regions {
    /// Each run's first column and the column past its last, row after row.
    spans: Vec<[u16; 2]>,
    /// The start index of each row in `spans`, followed by the total length.
    row_starts: Vec<u32>,
    labels: Vec<u32>,
    count: u32,
    hole_count: u32,
}

impl Regions {
    /// The components under side adjacency. The outer ring of `mask` must be empty.
    pub(crate) fn label_by_sides(mask: &Mask, grid: Grid) -> Self {
        Self::new(mask, [0, 1].map(|y| grid.get_side_extent(y)))
    }

    /// The components under side and diagonal adjacency.
    pub(crate) fn label_by_touch(mask: &Mask, grid: Grid) -> Self {
        Self::new(mask, [0, 1].map(|y| grid.get_halo_extent(y, 1, 1)))
    }

    /// `extents` gives the left and right adjacency range into the next row, for even and odd rows.
    fn new(mask: &Mask, extents: [(i32, i32); 2]) -> Self {
        let (spans, row_starts) = extract_runs(mask);
        let mut union_find = UnionFind::new(spans.len());
        let mut overlap_count = 0;
        for (y, bounds) in row_starts.array_windows::<3>().enumerate() {
            let (left, right) = extents[y & 1];
            let (mut upper, mut lower) = (bounds[0], bounds[1]);
            while upper < bounds[1] && lower < bounds[2] {
                let [from, to] = spans[upper as usize].map(i32::from);
                let [lower_from, lower_to] = spans[lower as usize].map(i32::from);
                if from - left < lower_to && lower_from < to + right {
                    union_find.union(upper, lower);
                    overlap_count += 1;
                }
                let upper_ends_first = to + right <= lower_to;
                upper += u32::from(upper_ends_first);
                lower += u32::from(!upper_ends_first);
            }
        }
        let (labels, count) = union_find.into_labels();
        // Euler's formula: each overlap that merges no components closes a cycle around a hole.
        let hole_count = overlap_count + count - spans.len() as u32;
        Self { spans, row_starts, labels, count, hole_count }
    }

    /// The number of regions.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The number of the region that holds the cell, if any does.
    pub fn at(&self, cell: Cell) -> Option<u32> {
        let y = usize::try_from(cell.y).ok()?;
        let (start, end) = (*self.row_starts.get(y)? as usize, *self.row_starts.get(y + 1)? as usize);
        let index = start + self.spans[start..end].partition_point(|span| i32::from(span[1]) <= cell.x);
        (index < end && i32::from(self.spans[index][0]) <= cell.x).then(|| self.labels[index])
    }

    /// The number of solid islands that the regions enclose.
    pub(crate) fn hole_count(&self) -> u32 {
        self.hole_count
    }

    /// Every run with its region, in row-major order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Run, u32)> {
        self.row_starts.array_windows().zip(0..).flat_map(move |(&[start, end], y)| {
            (start as usize..end as usize).map(move |index| {
                let [from, to] = self.spans[index].map(i32::from);
                (Run { y, start: from, end: to }, self.labels[index])
            })
        })
    }

    /// The number of cells in each region.
    pub(crate) fn compute_areas(&self) -> Vec<u32> {
        let mut areas = vec![0; self.count as usize];
        for ([from, to], &label) in self.spans.iter().zip(&self.labels) {
            areas[label as usize] += u32::from(to - from);
        }
        areas
    }
}

fn extract_runs(mask: &Mask) -> (Vec<[u16; 2]>, Vec<u32>) {
    let height = mask.bounds().h;
    let find_transitions = |word: u64, previous_word: u64| word ^ (word << 1 | previous_word >> 63);
    let words = mask.words();
    let edge_count: u32 =
        words.array_windows().map(|&[previous, word]| find_transitions(word, previous).count_ones()).sum();
    let mut spans = vec![[0; 2]; edge_count as usize / 2];
    let columns = spans.as_flattened_mut();
    let mut row_starts = Vec::with_capacity(height as usize + 1);
    let mut column_count = 0;
    for y in 0..height {
        row_starts.push(column_count as u32 / 2);
        let mut previous_word = 0;
        for (&word, base) in mask.row(y).iter().zip((0..).step_by(64)) {
            for bit in iterate_set_bits(find_transitions(word, previous_word)) {
                columns[column_count] = (base + bit) as u16;
                column_count += 1;
            }
            previous_word = word;
        }
    }
    row_starts.push(column_count as u32 / 2);
    (spans, row_starts)
}
