//! Tiled's pixel coordinates of cells. Tile sizes are integers, so its hexes are not exactly regular.

use crate::{Cell, Dungeon, Grid};

/// The size and spacing of tiles, in pixels.
#[derive(Clone, Copy)]
pub(in crate::export) struct Lattice {
    pub width: u32,
    pub height: u32,
    /// On a hex grid, the length of a tile's two upright sides.
    pub hex_side: Option<u32>,
}

impl Lattice {
    /// The minimum tile width at which a hex's slanted sides have a height.
    pub const MIN_WIDTH: u32 = 4;

    pub fn new(grid: Grid, width: u32) -> Self {
        let (height, hex_side) = match grid {
            Grid::Square => (width, None),
            Grid::Hex => {
                // Even, so that the slopes above and below it are whole pixels high.
                let side = 2 * (f64::from(width) / 12f64.sqrt()).round() as u32;
                (2 * side, Some(side))
            }
        };
        Self { width, height, hex_side }
    }

    pub fn orientation(self) -> &'static str {
        self.hex_side.map_or("orthogonal", |_| "hexagonal")
    }

    /// The top left of the cell's tile.
    pub fn get_top_left(self, cell: Cell) -> [u32; 2] {
        let (x, y) = (cell.x as u32, cell.y as u32);
        match self.hex_side {
            None => [x * self.width, y * self.height],
            Some(side) => [x * self.width + y % 2 * self.width / 2, y * (self.height + side) / 2],
        }
    }

    /// The bottom right of the cell's tile.
    pub fn get_bottom_right(self, cell: Cell) -> [u32; 2] {
        let [x, y] = self.get_top_left(cell);
        [x + self.width, y + self.height]
    }

    pub fn get_map_extent(self, dungeon: &Dungeon) -> [u32; 2] {
        let x = dungeon.width() - 1;
        let y = dungeon.height() - 1;
        // Row 1 is odd, so no row reaches further right.
        [self.get_bottom_right(Cell { x, y: 1 })[0], self.get_bottom_right(Cell { x, y })[1]]
    }

    /// Whether the centre of the tile's pixel (`x`, `y`) is inside its square or hex. A pixel exactly on a slanted
    /// side belongs to both neighbours, so that there are no gaps.
    pub fn contains_pixel(self, x: u32, y: u32) -> bool {
        let Some(side) = self.hex_side else {
            return true;
        };
        // Twice the distance from the tile's centre.
        let x_distance = (2 * x + 1).abs_diff(self.width);
        let y_distance = (2 * y + 1).abs_diff(self.height);
        y_distance * self.width + x_distance * (self.height - side) <= self.height * self.width
    }
}
