//! Positions and rectangles.

use std::cmp::Ordering;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// A position on the map. Cells count from 0, x to the right and y down, and sort in row-major order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Both coordinates in 16 bits each. Packed offsets can be added to packed cells.
    pub(crate) const fn pack(self) -> u32 {
        ((self.y << 16) + self.x) as u32
    }

    pub(crate) const fn unpack(packed: u32) -> Self {
        Self::new(packed as i32 & 0xffff, packed as i32 >> 16)
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, offset: Self) -> Self {
        Self::new(self.x + offset.x, self.y + offset.y)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, offset: Self) -> Self {
        Self::new(self.x - offset.x, self.y - offset.y)
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub w: i32,
    /// The number of rows.
    pub h: i32,
}

impl Rect {
    /// The rectangle of `w` by `h` cells whose top left is (`x`, `y`).
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: Cell, b: Cell) -> Self {
        Self::new(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1)
    }

    /// The column just past the rectangle.
    pub const fn right(self) -> i32 {
        self.x + self.w
    }

    /// The row just past the rectangle.
    pub const fn bottom(self) -> i32 {
        self.y + self.h
    }

    /// Whether the cell lies inside.
    pub const fn contains(self, cell: Cell) -> bool {
        // Unsigned, what lies before the corner counts as far beyond it.
        ((cell.x.wrapping_sub(self.x) as u32) < self.w as u32)
            & ((cell.y.wrapping_sub(self.y) as u32) < self.h as u32)
            & !self.is_empty()
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| Cell::new(x, y)))
    }

    /// The row-major index of a cell inside the rectangle.
    #[inline]
    pub(crate) const fn index_of(self, cell: Cell) -> usize {
        ((cell.y - self.y) * self.w + cell.x - self.x) as usize
    }

    pub(crate) const fn top_left(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    pub(crate) const fn center(self) -> Cell {
        Cell::new(self.x + self.w / 2, self.y + self.h / 2)
    }

    pub(crate) const fn is_empty(self) -> bool {
        (self.w <= 0) | (self.h <= 0)
    }

    pub(crate) const fn area(self) -> u32 {
        if self.is_empty() { 0 } else { (self.w * self.h) as u32 }
    }

    /// Larger by `margin` on every side.
    pub(crate) const fn expand(self, margin: i32) -> Self {
        Self::new(self.x - margin, self.y - margin, self.w + 2 * margin, self.h + 2 * margin)
    }

    pub(crate) const fn translate(self, offset: Cell) -> Self {
        Self::new(self.x + offset.x, self.y + offset.y, self.w, self.h)
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        (self.x <= other.x) & (self.y <= other.y) & (other.right() <= self.right()) & (other.bottom() <= self.bottom())
    }
}
