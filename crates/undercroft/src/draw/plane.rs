//! Plane coordinates of cells, on both grids.
//!
//! Neighbouring centres are one unit apart, y runs down, and the map's top left is the origin.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use crate::geometry::Direction;
use crate::{Cell, Dungeon, Grid, Rect};

/// The vertical distance between rows of hexes.
pub(super) const HEX_PITCH: f64 = 0.866_025_403_784_438_6;
/// The distance from a hex's centre to a corner.
const HEX_RADIUS: f64 = HEX_PITCH / 1.5;

const SQUARE_CORNERS: [Point; 4] = [vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5), vec2(-0.5, -0.5)];
const HEX_CORNERS: [Point; 6] = [
    vec2(0.5, -HEX_RADIUS / 2.0),
    vec2(0.5, HEX_RADIUS / 2.0),
    vec2(0.0, HEX_RADIUS),
    vec2(-0.5, HEX_RADIUS / 2.0),
    vec2(-0.5, -HEX_RADIUS / 2.0),
    vec2(0.0, -HEX_RADIUS),
];

/// A point in plane or pixel coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Down.
    pub y: f64,
}

pub(super) const fn vec2(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(super) fn normalize(self) -> Self {
        self * (1.0 / self.length().max(1e-9))
    }

    /// The vector rotated 90 degrees clockwise on the screen.
    pub(crate) fn perpendicular(self) -> Self {
        vec2(-self.y, self.x)
    }

    pub(super) fn lerp(self, other: Self, fraction: f64) -> Self {
        self + (other - self) * fraction
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        vec2(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        vec2(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        vec2(self.x * factor, self.y * factor)
    }
}

/// The centre of a cell.
pub fn get_cell_center(grid: Grid, cell: Cell) -> Point {
    let (x, y) = (f64::from(cell.x), f64::from(cell.y));
    match grid {
        Grid::Square => vec2(x + 0.5, y + 0.5),
        Grid::Hex => vec2(x + 0.5 + 0.5 * f64::from(cell.y & 1), y * HEX_PITCH + HEX_RADIUS),
    }
}

/// The mean of the centres of the cells in `bounds`.
pub(super) fn get_bounds_center(grid: Grid, bounds: Rect) -> Point {
    let sum = bounds.cells().fold(Point::default(), |sum, cell| sum + get_cell_center(grid, cell));
    sum * (1.0 / f64::from(bounds.area()))
}

/// The cell that contains `point`; it may be outside the map.
pub fn get_cell_at(grid: Grid, point: Point) -> Cell {
    match grid {
        Grid::Square => Cell { x: point.x.floor() as i32, y: point.y.floor() as i32 },
        Grid::Hex => {
            let find_nearest_in_row = |y: i32| {
                let cell = Cell { x: (point.x - 0.5 * f64::from(y & 1)).floor() as i32, y };
                let offset = get_cell_center(grid, cell) - point;
                (cell, offset.dot(offset))
            };
            let row = ((point.y - HEX_RADIUS) / HEX_PITCH).floor() as i32;
            let (above, below) = (find_nearest_in_row(row), find_nearest_in_row(row.saturating_add(1)));
            if above.1 <= below.1 { above.0 } else { below.0 }
        }
    }
}

/// The corners of a cell, clockwise.
pub fn get_cell_corners(grid: Grid, cell: Cell) -> impl Iterator<Item = Point> {
    let center = get_cell_center(grid, cell);
    get_corner_offsets(grid).iter().map(move |&offset| center + offset)
}

/// The width and height of `dungeon` in plane units.
pub fn get_map_extent(dungeon: &Dungeon) -> Point {
    let (width, height) = (f64::from(dungeon.width()), f64::from(dungeon.height()));
    match dungeon.grid() {
        Grid::Square => vec2(width, height),
        Grid::Hex => vec2(width + 0.5, height * HEX_PITCH + HEX_RADIUS / 2.0),
    }
}

/// The corners' offsets from a cell's centre, clockwise. Side `n` runs from corner `n` to the next.
pub(super) fn get_corner_offsets(grid: Grid) -> &'static [Point] {
    match grid {
        Grid::Square => &SQUARE_CORNERS,
        Grid::Hex => &HEX_CORNERS,
    }
}

pub(super) fn get_row_pitch(grid: Grid) -> f64 {
    match grid {
        Grid::Square => 1.0,
        Grid::Hex => HEX_PITCH,
    }
}

/// One side of one cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    pub cell: Cell,
    pub side: Direction,
}

impl Edge {
    /// The cell on the other side.
    pub fn get_opposite_cell(self, grid: Grid) -> Cell {
        grid.get_neighbour(self.cell, self.side)
    }

    /// The two endpoints, in clockwise order around `cell`.
    pub fn get_endpoints(self, grid: Grid) -> [Point; 2] {
        let (center, offsets) = (get_cell_center(grid, self.cell), get_corner_offsets(grid));
        [center + offsets[self.side], center + *offsets.get(self.side + 1).unwrap_or(&offsets[0])]
    }
}

/// `f64::clamp` without its panic message, whose printing of floats would add 8 KB to the page.
pub(super) trait FastClamp {
    fn fast_clamp(self, low: f64, high: f64) -> f64;
}

impl FastClamp for f64 {
    fn fast_clamp(self, low: f64, high: f64) -> f64 {
        self.max(low).min(high)
    }
}
