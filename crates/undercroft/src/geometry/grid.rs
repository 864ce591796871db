//! The geometry of square and hex grids: neighbours, distance and straight lines.

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::{Cell, Rect};

/// How the cells of a map lie against each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Grid {
    /// Four neighbours to a cell, and four more that touch it at a corner.
    #[default]
    Square,
    /// Six neighbours to a cell: pointy top, odd rows shifted right by half a cell.
    Hex,
}

/// One of a cell's sides, counted clockwise from east.
pub(crate) type Direction = usize;

const fn offset(x: i32, y: i32) -> Cell {
    Cell::new(x, y)
}

const SQUARE_SIDES: [Cell; 4] = [offset(1, 0), offset(0, 1), offset(-1, 0), offset(0, -1)];
const SQUARE_RING: [Cell; 8] = [
    offset(1, 0),
    offset(1, 1),
    offset(0, 1),
    offset(-1, 1),
    offset(-1, 0),
    offset(-1, -1),
    offset(0, -1),
    offset(1, -1),
];
const HEX_SIDES: [[Cell; 6]; 2] = [
    [offset(1, 0), offset(0, 1), offset(-1, 1), offset(-1, 0), offset(-1, -1), offset(0, -1)],
    [offset(1, 0), offset(1, 1), offset(0, 1), offset(-1, 0), offset(0, -1), offset(1, -1)],
];

impl Grid {
    /// The word for this grid in recipes and JSON.
    pub const fn name(self) -> &'static str {
        <Self as VariantNames>::VARIANTS[self as usize]
    }

    /// The cells that share a side with `cell`, clockwise from east: four or six.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.side_offsets(cell.y).iter().map(move |&offset| cell + offset)
    }

    /// The cells that share a side or a corner with `cell`, clockwise from east: eight or six.
    pub fn touching(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.touching_offsets(cell.y).iter().map(move |&offset| cell + offset)
    }

    /// The number of steps from `a` to `b` on open ground.
    pub fn distance(self, a: Cell, b: Cell) -> u32 {
        let Cell { x, y } = self.to_axial(b) - self.to_axial(a);
        match self {
            Self::Square => x.unsigned_abs() + y.unsigned_abs(),
            Self::Hex => (x.unsigned_abs() + y.unsigned_abs() + (x + y).unsigned_abs()) / 2,
        }
    }

    pub(crate) const fn side_offsets(self, y: i32) -> &'static [Cell] {
        match self {
            Self::Square => &SQUARE_SIDES,
            Self::Hex => &HEX_SIDES[(y & 1) as usize],
        }
    }

    pub(crate) const fn touching_offsets(self, y: i32) -> &'static [Cell] {
        match self {
            Self::Square => &SQUARE_RING,
            Self::Hex => &HEX_SIDES[(y & 1) as usize],
        }
    }

    pub(crate) const fn side_count(self) -> usize {
        self.side_offsets(0).len()
    }

    pub(crate) const fn opposite(self, direction: Direction) -> Direction {
        let half = self.side_count() / 2;
        if direction < half { direction + half } else { direction - half }
    }

    /// A bit for each side whose neighbour is also a neighbour of the one on this side.
    pub(crate) const fn get_adjacent_side_bits(self, side: Direction) -> u8 {
        match self {
            Self::Square => 0,
            Self::Hex => (0b10_0010u16 << side | 0b10_0010 >> (6 - side)) as u8 & 0x3f,
        }
    }

    #[inline]
    pub(crate) fn get_neighbour(self, cell: Cell, direction: Direction) -> Cell {
        cell + self.side_offsets(cell.y)[direction]
    }

    /// The cell `steps` cells from `cell` in `direction`.
    #[inline]
    pub(crate) fn get_cell_along(self, cell: Cell, direction: Direction, steps: i32) -> Cell {
        let unit = self.to_axial(self.side_offsets(0)[direction]);
        self.to_offset(self.to_axial(cell) + offset(unit.x * steps, unit.y * steps))
    }

    /// Whether `test` holds for any of the rectangles that make up a straight line, both ends included.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn any_line_rect(
        self,
        start: Cell,
        direction: Direction,
        steps: i32,
        mut test: impl FnMut(Rect) -> bool,
    ) -> bool {
        let end = self.get_cell_along(start, direction, steps);
        if self == Self::Square || end.y == start.y {
            return test(Rect::spanning(start, end));
        }
        (0..=steps).map(|step| self.get_cell_along(start, direction, step)).any(|cell| test(Rect::spanning(cell, cell)))
    }

    /// A set of cells keeps its shape when moved down by a multiple of this many rows.
    pub(crate) const fn row_period(self) -> i32 {
        match self {
            Self::Square => 1,
            Self::Hex => 2,
        }
    }

    /// How far a row's columns are sheared against [`Self::to_axial`] coordinates.
    const fn shear(self, y: i32) -> i32 {
        match self {
            Self::Square => 0,
            Self::Hex => y >> 1,
        }
    }

    /// Coordinates in which a step is the same offset on every row.
    pub(crate) const fn to_axial(self, cell: Cell) -> Cell {
        offset(cell.x - self.shear(cell.y), cell.y)
    }

    /// The cell at these [`Self::to_axial`] coordinates.
    pub(crate) const fn to_offset(self, axial: Cell) -> Cell {
        offset(axial.x + self.shear(axial.y), axial.y)
    }

    /// How far left and right the cells within `rings` touches of a cell on row `y` extend on row `y + dy`.
    pub(crate) fn get_halo_extent(self, y: i32, dy: i32, rings: i32) -> (i32, i32) {
        match self {
            Self::Square => (rings, rings),
            Self::Hex => {
                let shift = self.shear(y + dy) - self.shear(y);
                (rings + dy.min(0) - shift, rings - dy.max(0) + shift)
            }
        }
    }

    /// How far left and right the neighbours of a cell on row `y` extend on the rows above and below.
    pub(crate) fn get_side_extent(self, y: i32) -> (i32, i32) {
        match self {
            Self::Square => (0, 0),
            Self::Hex => self.get_halo_extent(y, 1, 1),
        }
    }

    /// Four times the square of the straight distance between two cells' centres, which keeps it whole.
    pub(crate) fn scaled_squared_distance(self, a: Cell, b: Cell) -> i64 {
        let Cell { x, y } = self.to_axial(b) - self.to_axial(a);
        let (x, y) = (i64::from(x), i64::from(y));
        match self {
            Self::Square => 4 * (x * x + y * y),
            Self::Hex => 4 * (x * x + x * y + y * y),
        }
    }

    /// The two straight legs, as direction and length, of a shortest way from `from` to `to`. A leg
    /// along the row comes first.
    #[inline]
    pub(crate) fn split_into_legs(self, from: Cell, to: Cell) -> [(Direction, i32); 2] {
        let Cell { x, y } = self.to_axial(to) - self.to_axial(from);
        let leg =
            |length: i32, forward: Direction| (forward + usize::from(length < 0) * self.side_count() / 2, length.abs());
        match self {
            Self::Square => [leg(x, 0), leg(y, 1)],
            Self::Hex if x * y >= 0 => [leg(x, 0), leg(y, 1)],
            Self::Hex if x.abs() >= y.abs() => [leg(x + y, 0), leg(y, 2)],
            Self::Hex => [leg(x + y, 1), leg(-x, 2)],
        }
    }
}
