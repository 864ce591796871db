//! A set of a map's cells, 64 to a word, so that most work is done on many cells at once.

use super::{Cell, Grid, Rect, RunLengthSet};

/// One bit for each cell of a map. Rows start on a word, and empty guard words lie before and after,
/// so the cells around any cell of the map can be read without a test.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mask {
    width: i32,
    height: i32,
    /// Words to a row.
    stride: usize,
    words: Vec<u64>,
}

/// For each of a word's 64 cells, whether it and each cell that touches it are in a mask.
#[derive(Clone, Copy)]
pub(crate) struct WordNeighbourhood {
    pub cells: u64,
    /// West, east, north and south: neighbours on both grids.
    pub orthogonal: [u64; 4],
    /// The corners of the 3x3 block. On hex the two that do not touch are empty.
    pub diagonal: [u64; 4],
}

impl WordNeighbourhood {
    pub(crate) fn any_touching(self) -> u64 {
        self.orthogonal.iter().chain(&self.diagonal).fold(0, |any, word| any | word)
    }

    /// The cells with at least one neighbour in the mask, and those with at least two.
    pub(crate) fn find_one_and_two_neighbours(self, grid: Grid) -> (u64, u64) {
        let diagonal = if grid.side_count() > 4 { self.diagonal } else { [0; 4] };
        (self.orthogonal.iter().chain(&diagonal)).fold((0, 0), |(one, two), word| (one | word, two | one & word))
    }
}

/// The bits `from..to` of a word, for `from < to <= 64`.
#[inline]
const fn create_bit_range(from: i32, to: i32) -> u64 {
    (u64::MAX << from) & (u64::MAX >> (64 - to))
}

/// The positions of a word's set bits, lowest first.
pub(crate) fn iterate_set_bits(mut word: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as i32)?;
        word &= word - 1;
        Some(bit)
    })
}

impl Mask {
    pub(crate) fn new(width: i32, height: i32) -> Self {
        let stride = (width as usize).div_ceil(64);
        Self { width, height, stride, words: vec![0; (height as usize + 2) * stride + 2] }
    }

    /// An empty mask of the same size.
    pub(crate) fn create_empty(&self) -> Self {
        Self::new(self.width, self.height)
    }

    /// A mask of the same size that holds just this rectangle.
    pub(crate) fn create_from_rect(&self, rect: Rect) -> Self {
        let mut mask = self.create_empty();
        mask.fill_rect(rect);
        mask
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    #[inline]
    fn row_start(&self, y: i32) -> usize {
        (y + 1) as usize * self.stride + 1
    }

    #[inline]
    fn word_index(&self, cell: Cell) -> usize {
        self.row_start(cell.y) + (cell.x as usize >> 6)
    }

    pub(crate) fn row(&self, y: i32) -> &[u64] {
        &self.words[self.row_start(y)..][..self.stride]
    }

    pub(crate) fn row_mut(&mut self, y: i32) -> &mut [u64] {
        let start = self.row_start(y);
        &mut self.words[start..][..self.stride]
    }

    /// All rows, one after another.
    pub(crate) fn words(&self) -> &[u64] {
        &self.words[self.row_start(0)..self.row_start(self.height)]
    }

    /// The cell of a bit of [`Self::words`].
    pub(crate) fn get_cell_at_bit(&self, word: usize, bit: i32) -> Cell {
        Cell::new((word % self.stride) as i32 * 64 + bit, (word / self.stride) as i32)
    }

    /// Whether the mask holds a cell that may lie off the map.
    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.bounds().contains(cell) && self.contains_unchecked(cell)
    }

    /// Whether the mask holds a cell that is known to lie on the map.
    #[inline]
    pub(crate) fn contains_unchecked(&self, cell: Cell) -> bool {
        self.words[self.word_index(cell)] >> (cell.x & 63) & 1 != 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, cell: Cell) {
        let index = self.word_index(cell);
        self.words[index] |= 1 << (cell.x & 63);
    }

    /// Inserts `cell`, and returns whether it was absent.
    pub(crate) fn insert_if_absent(&mut self, cell: Cell) -> bool {
        let is_new = !self.contains_unchecked(cell);
        self.insert(cell);
        is_new
    }

    /// Removes `cell`, and returns whether it was present.
    #[inline]
    pub(crate) fn remove(&mut self, cell: Cell) -> bool {
        self.remove_bit(self.get_bit_index(cell), Cell::default())
    }

    /// The index of `cell` among all bits of the mask.
    #[inline]
    pub(crate) fn get_bit_index(&self, cell: Cell) -> usize {
        self.row_start(cell.y) * 64 + cell.x as usize
    }

    /// [`Self::remove`] for the cell at `offset` from the one at `bit_index`.
    #[inline]
    pub(crate) fn remove_bit(&mut self, bit_index: usize, offset: Cell) -> bool {
        let bit_index =
            bit_index.wrapping_add_signed(offset.y as isize * self.stride as isize * 64 + offset.x as isize);
        let (word, bit) = (&mut self.words[bit_index / 64], 1 << (bit_index % 64));
        let was_present = *word & bit != 0;
        *word &= !bit;
        was_present
    }

    /// The 3x3 block around a cell as nine bits, in row-major order from the lowest.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn read_3x3_bits(&self, cell: Cell) -> usize {
        let first = self.row_start(cell.y - 1) * 64 + cell.x as usize - 1;
        let (index, shift) = (first >> 6, first & 63);
        let read_row_bits = |row: usize| {
            let index = index + row * self.stride;
            let spill = if shift > 61 { self.words[index + 1] << (64 - shift) } else { 0 };
            ((self.words[index] >> shift | spill) & 7) as usize
        };
        read_row_bits(0) | read_row_bits(1) << 3 | read_row_bits(2) << 6
    }

    /// Calls `visit` with the index and the covered bits of each word under `rect`, clipped to `bounds`.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn for_each_word((bounds, stride): (Rect, usize), rect: Rect, mut visit: impl FnMut(usize, u64)) {
        let rect = rect.intersection(bounds);
        let mut x = rect.x;
        while x < rect.right() {
            let base = x & !63;
            let bits = create_bit_range(x - base, (rect.right() - base).min(64));
            let top = (rect.y + 1) as usize * stride + 1 + (x as usize >> 6);
            (0..rect.h as usize).for_each(|row| visit(top + row * stride, bits));
            x = base + 64;
        }
    }

    #[inline]
    fn layout(&self) -> (Rect, usize) {
        (self.bounds(), self.stride)
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn fill_rect(&mut self, rect: Rect) {
        let (layout, words) = (self.layout(), self.words.as_mut_slice());
        Self::for_each_word(layout, rect, |index, bits| words[index] |= bits);
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn fill_rect_in_both(&mut self, rect: Rect, other: &mut Self) {
        let (layout, words, others) = (self.layout(), self.words.as_mut_slice(), other.words.as_mut_slice());
        Self::for_each_word(layout, rect, |index, bits| {
            words[index] |= bits;
            others[index] |= bits;
        });
    }

    /// Adds the rectangle, and to `added` those of its cells that were missing here.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn fill_rect_tracking_added(&mut self, rect: Rect, added: &mut Self) {
        let (layout, words, added) = (self.layout(), self.words.as_mut_slice(), added.words.as_mut_slice());
        Self::for_each_word(layout, rect, |index, bits| {
            added[index] |= bits & !words[index];
            words[index] |= bits;
        });
    }

    pub(crate) fn erase_rect(&mut self, rect: Rect) {
        let (layout, words) = (self.layout(), self.words.as_mut_slice());
        Self::for_each_word(layout, rect, |index, bits| words[index] &= !bits);
    }

    /// Removes the cells of `rect` that are in neither of the `preserved` masks.
    pub(crate) fn erase_rect_except(&mut self, rect: Rect, preserved: [&Self; 2]) {
        Self::for_each_word(self.layout(), rect, |index, bits| {
            self.words[index] &= !bits | preserved[0].words[index] | preserved[1].words[index];
        });
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn intersects_rect(&self, rect: Rect) -> bool {
        let mut intersection = 0;
        Self::for_each_word(self.layout(), rect, |index, bits| intersection |= self.words[index] & bits);
        intersection != 0
    }

    /// The rightmost column in which the rectangle holds a cell of the mask.
    pub(crate) fn find_last_column_in(&self, rect: Rect) -> Option<i32> {
        let rect = rect.intersection(self.bounds());
        let mut right = rect.right();
        while right > rect.x {
            let base = (right - 1) & !63;
            let rows = (rect.y..rect.bottom()).map(|y| self.words[self.word_index(Cell::new(base, y))]);
            let found = rows.fold(0, |any, word| any | word) & create_bit_range((rect.x - base).max(0), right - base);
            if let Some(bit) = found.checked_ilog2() {
                return Some(base + bit as i32);
            }
            right = base;
        }
        None
    }

    /// Whether the mask holds a cell within `rings` touches of this one.
    pub(crate) fn intersects_near(&self, grid: Grid, cell: Cell, rings: i32) -> bool {
        (-rings..=rings).any(|dy| {
            let (left, right) = grid.get_halo_extent(cell.y, dy, rings);
            self.intersects_rect(Rect::new(cell.x - left, cell.y + dy, left + right + 1, 1))
        })
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn fill_set(&mut self, cell_set: &RunLengthSet) {
        cell_set.for_each_rect(|rect| self.fill_rect(rect));
    }

    pub(crate) fn erase_set(&mut self, cell_set: &RunLengthSet) {
        cell_set.for_each_rect(|rect| self.erase_rect(rect));
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn intersects_set(&self, cell_set: &RunLengthSet) -> bool {
        cell_set.any_rect(|rect| self.intersects_rect(rect))
    }

    /// Replaces each word by `combine` of it and the same word of `other`.
    #[inline]
    pub(crate) fn combine(&mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) {
        for (word, &other) in self.words.iter_mut().zip(&other.words) {
            *word = combine(*word, other);
        }
    }

    pub(crate) fn union_with(&mut self, other: &Self) {
        self.combine(other, |word, other| word | other);
    }

    pub(crate) fn difference_with(&mut self, other: &Self) {
        self.combine(other, |word, other| word & !other);
    }

    pub(crate) fn intersect_with(&mut self, other: &Self) {
        self.combine(other, |word, other| word & other);
    }

    pub(crate) fn count(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The cells of the mask in row-major order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| {
            let words = self.row(y).iter().zip((0..).step_by(64));
            words.flat_map(move |(&word, base)| iterate_set_bits(word).map(move |bit| Cell::new(base + bit, y)))
        })
    }

    /// Applies `transform` to each word's neighbourhood. The outer ring of this mask must be empty: rows are treated
    /// as one bit string, and that ring separates them.
    #[inline]
    pub(crate) fn map_neighbourhoods(&self, grid: Grid, transform: impl Fn(WordNeighbourhood) -> u64) -> Self {
        let mut result = self.create_empty();
        // Square rows are all alike, so one long loop does them, which the compiler vectorises.
        let rows_per_batch = if grid.row_period() == 1 { self.height } else { 1 };
        for y in (0..self.height).step_by(rows_per_batch as usize) {
            let (start, count) = (self.row_start(y), rows_per_batch as usize * self.stride);
            let (left, right) = grid.get_halo_extent(y, 1, 1);
            let [left, right] = [left, right].map(|reach| if reach > 0 { u64::MAX } else { 0 });
            let rows = [start - self.stride, start, start + self.stride];
            let [above, middle, below] = rows.map(|row| &self.words[row - 1..row + count + 1]);
            for (index, word) in result.words[start..start + count].iter_mut().enumerate() {
                let west = |row: &[u64]| row[index + 1] << 1 | row[index] >> 63;
                let east = |row: &[u64]| row[index + 1] >> 1 | row[index + 2] << 63;
                *word = transform(WordNeighbourhood {
                    cells: middle[index + 1],
                    orthogonal: [west(middle), east(middle), above[index + 1], below[index + 1]],
                    diagonal: [west(above) & left, west(below) & left, east(above) & right, east(below) & right],
                });
            }
        }
        result
    }

    /// The cells of the mask whose neighbours are all in it too.
    pub(crate) fn erode(&self, grid: Grid) -> Self {
        self.map_neighbourhoods(grid, |neighbourhood| {
            let [west_above, west_below, east_above, east_below] = neighbourhood.diagonal;
            let diagonal =
                if grid.side_count() > 4 { west_above & west_below | east_above & east_below } else { u64::MAX };
            neighbourhood.orthogonal.iter().fold(neighbourhood.cells & diagonal, |all, word| all & word)
        })
    }

    /// The cells of the map that have a neighbour in the mask.
    pub(crate) fn find_adjacent_cells(&self, grid: Grid) -> Self {
        self.map_neighbourhoods(grid, |neighbourhood| neighbourhood.find_one_and_two_neighbours(grid).0)
    }

    /// The cells of the mask with exactly one neighbour in it.
    pub(crate) fn find_dead_ends(&self, grid: Grid) -> Self {
        self.map_neighbourhoods(grid, |neighbourhood| {
            let (one, two) = neighbourhood.find_one_and_two_neighbours(grid);
            neighbourhood.cells & one & !two
        })
    }
}
