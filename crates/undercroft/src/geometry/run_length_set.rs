//! A small set of cells, such as a room, kept as runs so that its cost follows its outline.

use super::{Cell, Grid, Rect};

/// The cells `start..end` of row `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Run {
    pub y: i32,
    pub start: i32,
    pub end: i32,
}

impl Run {
    pub(crate) const fn rect(self) -> Rect {
        Rect::new(self.start, self.y, self.end - self.start, 1)
    }

    const fn translate(self, offset: Cell) -> Self {
        Self { y: self.y + offset.y, start: self.start + offset.x, end: self.end + offset.x }
    }
}

/// A set of cells that is cheap to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RunLengthSet {
    bounds: Rect,
    /// In row-major order, from the corner of `bounds`. A whole rectangle needs none.
    runs: Vec<Run>,
}

impl From<Rect> for RunLengthSet {
    fn from(bounds: Rect) -> Self {
        Self { bounds, runs: Vec::new() }
    }
}

impl FromIterator<Run> for RunLengthSet {
    fn from_iter<Runs: IntoIterator<Item = Run>>(runs: Runs) -> Self {
        let mut runs: Vec<Run> = runs.into_iter().collect();
        runs.sort_unstable();
        runs.dedup_by(|next, previous| {
            let is_merged = next.y == previous.y && next.start <= previous.end;
            if is_merged {
                previous.end = previous.end.max(next.end);
            }
            is_merged
        });
        let bounds = runs.iter().map(|run| run.rect()).reduce(Rect::union).unwrap_or_default();
        for run in &mut runs {
            *run = run.translate(Cell::default() - bounds.top_left());
        }
        runs.shrink_to_fit();
        Self { bounds, runs }
    }
}

impl FromIterator<Cell> for RunLengthSet {
    fn from_iter<Cells: IntoIterator<Item = Cell>>(cells: Cells) -> Self {
        // Merging adjacent cells on arrival saves memory for large sets, which arrive in row-major order.
        let mut runs: Vec<Run> = Vec::new();
        for Cell { x, y } in cells {
            match runs.last_mut() {
                Some(last) if last.y == y && last.end == x => last.end += 1,
                _ => runs.push(Run { y, start: x, end: x + 1 }),
            }
        }
        runs.into_iter().collect()
    }
}

impl RunLengthSet {
    pub(crate) const fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    pub(crate) fn area(&self) -> u32 {
        let mut area = 0;
        self.for_each_rect(|rect| area += rect.area());
        area
    }

    /// The number of stored runs; 0 for a whole rectangle.
    pub(crate) const fn run_count(&self) -> usize {
        self.runs.len()
    }

    /// The number of whole mask words under its bounds.
    pub(crate) const fn word_count(&self) -> usize {
        (self.bounds.w as usize / 64) * self.bounds.h as usize
    }

    pub(crate) fn translate_by(&mut self, offset: Cell) {
        self.bounds.x += offset.x;
        self.bounds.y += offset.y;
    }

    /// Whether `test` holds for any of the rectangles that make up the set.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn any_rect(&self, mut test: impl FnMut(Rect) -> bool) -> bool {
        if self.runs.is_empty() {
            return test(self.bounds);
        }
        self.runs.iter().any(|run| test(run.translate(self.bounds.top_left()).rect()))
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn for_each_rect(&self, mut visit: impl FnMut(Rect)) {
        self.any_rect(|rect| {
            visit(rect);
            false
        });
    }

    /// The runs in row-major order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> + Clone {
        let whole_rows = if self.runs.is_empty() { self.bounds.h } else { 0 };
        (0..whole_rows)
            .map(|y| Run { y, start: 0, end: self.bounds.w })
            .chain(self.runs.iter().copied())
            .map(|run| run.translate(self.bounds.top_left()))
    }

    /// The cells in row-major order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.runs().flat_map(|run| (run.start..run.end).map(move |x| Cell::new(x, run.y)))
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        if !self.bounds.contains(cell) {
            return false;
        }
        self.runs.is_empty() || self.runs_contain(cell - self.bounds.top_left())
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        !self.bounds.intersection(other.bounds).is_empty() && self.cells().any(|cell| other.contains(cell))
    }

    fn runs_contain(&self, Cell { x, y }: Cell) -> bool {
        let index = self.runs.partition_point(|run| (run.y, run.end) <= (y, x));
        self.runs.get(index).is_some_and(|run| run.y == y && run.start <= x)
    }

    /// The cell of the set nearest to `target`; the first in row-major order among equals.
    pub(crate) fn find_nearest_cell(&self, grid: Grid, target: Cell) -> Cell {
        let nearest_of_runs = self.runs().map(|run| Cell::new(target.x.clamp(run.start, run.end - 1), run.y));
        nearest_of_runs.min_by_key(|&cell| grid.scaled_squared_distance(cell, target)).unwrap_or(target)
    }

    /// The set with `rings` rings of touching cells around it.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn dilate(&self, grid: Grid, rings: i32) -> Self {
        if self.runs.is_empty() && grid.row_period() == 1 {
            return self.bounds.expand(rings).into();
        }
        self.dilate_runs(grid, rings)
    }

    fn dilate_runs(&self, grid: Grid, rings: i32) -> Self {
        let widen_run = |run: Run, dy| {
            let (left, right) = grid.get_halo_extent(run.y, dy, rings);
            Run { y: run.y + dy, start: run.start - left, end: run.end + right }
        };
        self.runs().flat_map(|run| (-rings..=rings).map(move |dy| widen_run(run, dy))).collect()
    }

    /// The cells whose centres lie within `radius` and a half of `center`: dx² + dy² ≤ radius² + radius.
    pub(crate) fn from_circle(grid: Grid, center: Cell, radius: i32) -> Self {
        let limit = 4 * i64::from(radius) * i64::from(radius + 1);
        // Hex rows lie closer together than columns, so a circle spans more of them.
        let rows = radius + radius / 6 + 1;
        (center.y - rows..=center.y + rows)
            .filter_map(|y| {
                let is_inside = |x: &i32| grid.scaled_squared_distance(center, Cell::new(*x, y)) <= limit;
                let mut columns = center.x - radius - 1..=center.x + radius + 1;
                let from = columns.clone().find(is_inside)?;
                Some(Run { y, start: from, end: columns.rfind(is_inside)? + 1 })
            })
            .collect()
    }
}
