//! Field of view by symmetric shadowcasting, after Albert Ford.
//!
//! The plane around the viewer is cut into a sector for each side of a cell, and each sector is
//! scanned row by row, outwards. A wall narrows or splits the beam that goes on to the next row:
//!
//! ```text
//! depth 3   . . .       .     A wall shadows the half cell on either side of its centre.
//! depth 2     . . . # .       Floor is seen when its centre is in the beam, and so sees back;
//! depth 1       . . .         a wall is seen when the beam touches it at all.
//!                 @
//! ```

use crate::dungeon::{Dungeon, Tile};
use crate::geometry::{Cell, Grid};

impl Dungeon {
    /// The cells that can be seen from `from`, in row-major order, walls included. Solid cells and
    /// doors block sight, but windows do not. Among the other cells sight is mutual: if A sees B, then B sees A.
    ///
    /// `radius` bounds the view like a round room; `u32::MAX` sees as far as the map allows. The
    /// cost follows the cells seen, not the size of the map.
    ///
    /// ```
    /// use undercroft::{Cell, Recipe};
    ///
    /// let dungeon = Recipe::parse("room x=2 y=2 w=5 h=3")?.generate("1")?;
    /// let view = dungeon.field_of_view(Cell::new(3, 3), 8);
    /// assert_eq!(view.len(), 7 * 5);
    /// assert!(view.binary_search(&Cell::new(6, 4)).is_ok());
    /// # Ok::<(), undercroft::Error>(())
    /// ```
    pub fn field_of_view(&self, from: Cell, radius: u32) -> Vec<Cell> {
        self.field_of_view_with(from, radius, &|cell| !self.is_walkable(cell) || self.tile(cell) == Tile::Door)
    }

    /// Like [`Self::field_of_view`], but `is_opaque` says which cells of the map stop sight, as when
    /// doors have been opened or pillars cast shadows. Sight passes a window whatever it says.
    pub fn field_of_view_with(&self, from: Cell, radius: u32, is_opaque: &dyn Fn(Cell) -> bool) -> Vec<Cell> {
        let is_inside = |cell| self.tile(cell) != Tile::OutOfBounds;
        if !is_inside(from) {
            return Vec::new();
        }
        let grid = self.grid();
        let radius = i64::from(radius).min((self.width() + self.height()).into());
        let mut visible_cells = vec![from];
        for side in 0..grid.side_count() {
            // A hex sector's rows lie sqrt(3)/2 apart, so more of them are within the radius.
            let max_depth = (radius + radius / 6 + 1) as i32;
            let is_solid = |cell| !is_inside(cell) || is_opaque(cell);
            let is_window = |cell| self.has_window(cell);
            Sector::new(grid, from, side).scan_rows(max_depth, is_solid, is_window, |cell| {
                if is_inside(cell) && grid.scaled_squared_distance(from, cell) <= 4 * radius * (radius + 1) {
                    visible_cells.push(cell);
                }
            });
        }
        // Neighbouring sectors share their edges.
        visible_cells.sort_unstable();
        visible_cells.dedup();
        visible_cells
    }
}

/// A wedge of the plane, in the grid's axial coordinates.
struct Sector {
    grid: Grid,
    origin: Cell,
    outward: Cell,
    along_row: Cell,
    /// The first column of the row at depth 1, whose last column is 1.
    first_column: i32,
}

/// Columns for each unit of depth, as an exact fraction with a positive denominator.
#[derive(Clone, Copy)]
struct Slope {
    columns: i32,
    depth: i32,
}

/// The part of a row that lies between two slopes.
#[derive(Clone, Copy)]
struct Beam {
    depth: i32,
    start: Slope,
    end: Slope,
}

impl Sector {
    fn new(grid: Grid, from: Cell, side: usize) -> Self {
        let step = |side| grid.to_axial(grid.get_neighbour(Cell::default(), side % grid.side_count()));
        let (along_row, first_column) = match grid {
            Grid::Square => (step(side + 1), -1),
            Grid::Hex => (step(side + 2), 0),
        };
        Self { grid, origin: grid.to_axial(from), outward: step(side), along_row, first_column }
    }

    fn get_cell(&self, depth: i32, column: i32) -> Cell {
        let scale = |step: Cell, count| Cell::new(step.x * count, step.y * count);
        let offset = scale(self.outward, depth) + scale(self.along_row, column);
        self.grid.to_offset(self.origin + offset)
    }

    fn scan_rows(
        &self,
        max_depth: i32,
        is_solid: impl Fn(Cell) -> bool,
        is_window: impl Fn(Cell) -> bool,
        mut on_visible: impl FnMut(Cell),
    ) {
        let slope = |columns| Slope { columns, depth: 1 };
        let mut beams = vec![Beam { depth: 1, start: slope(self.first_column), end: slope(1) }];
        while let Some(beam) = beams.pop() {
            let mut push_next_row = |start, end| {
                if beam.depth < max_depth {
                    let depth = beam.depth + 1;
                    beams.push(Beam { depth, start, end });
                }
            };
            // The start slope of the current run of transparent cells.
            let mut open_run_start = None;
            let columns = beam.columns();
            for column in columns.clone() {
                let cell = self.get_cell(beam.depth, column);
                let is_wall = is_solid(cell);
                if is_wall || beam.contains_center(column) {
                    on_visible(cell);
                }
                let edge = Slope { columns: 2 * column - 1, depth: 2 * beam.depth };
                if !is_wall || is_window(cell) {
                    open_run_start.get_or_insert(if column == *columns.start() { beam.start } else { edge });
                } else if let Some(start) = open_run_start.take() {
                    push_next_row(start, edge);
                }
            }
            if let Some(start) = open_run_start {
                push_next_row(start, beam.end);
            }
        }
    }
}

impl Beam {
    /// The cells that the beam touches; grazing one's very edge does not count.
    fn columns(self) -> std::ops::RangeInclusive<i32> {
        let round_column = |columns: i32, depth: i32| (2 * self.depth * columns + depth).div_euclid(2 * depth);
        round_column(self.start.columns, self.start.depth)..=-round_column(-self.end.columns, self.end.depth)
    }

    fn contains_center(self, column: i32) -> bool {
        column * self.start.depth >= self.depth * self.start.columns
            && column * self.end.depth <= self.depth * self.end.columns
    }
}
