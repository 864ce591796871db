//! The occupancy of the cells that touch a cell: the local test for doors and corridor clearance.

use super::{Cell, Direction, Grid, Mask};

/// Which of the cells that touch a cell are in a mask: a bit each, in the order of [`Grid::touching`].
#[derive(Clone, Copy)]
pub(crate) struct NeighbourMask {
    grid: Grid,
    bits: u8,
}

/// From the nine bits of a 3x3 block to the bits of the ring, for a cell on row `y`.
const fn build_ring_table(grid: Grid, y: i32) -> [u8; 512] {
    let offsets = grid.touching_offsets(y);
    let mut table = [0; 512];
    let mut entry = 0;
    while entry < 512 * offsets.len() {
        let (block, position) = (entry % 512, entry / 512);
        let Cell { x, y } = offsets[position];
        table[block] |= ((block >> (3 * y + x + 4) & 1) as u8) << position;
        entry += 1;
    }
    table
}

static SQUARE_TABLE: [u8; 512] = build_ring_table(Grid::Square, 0);
static HEX_TABLE: [[u8; 512]; 2] = [build_ring_table(Grid::Hex, 0), build_ring_table(Grid::Hex, 1)];

impl Mask {
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn get_neighbour_mask(&self, grid: Grid, cell: Cell) -> NeighbourMask {
        let table = match grid {
            Grid::Square => &SQUARE_TABLE,
            Grid::Hex => &HEX_TABLE[(cell.y & 1) as usize],
        };
        NeighbourMask { grid, bits: table[self.read_3x3_bits(cell)] }
    }
}

impl NeighbourMask {
    #[inline]
    fn side_bit(self, direction: Direction) -> u8 {
        match self.grid {
            Grid::Square => 1 << (2 * direction),
            Grid::Hex => 1 << direction,
        }
    }

    /// `bits` with each moved one place clockwise around the ring.
    #[inline]
    fn rotate_clockwise(self, bits: u8) -> u8 {
        match self.grid {
            Grid::Square => bits.rotate_left(1),
            Grid::Hex => (bits << 1 | bits >> 5) & 0x3f,
        }
    }

    #[inline]
    fn rotate_counterclockwise(self, bits: u8) -> u8 {
        match self.grid {
            Grid::Square => bits.rotate_right(1),
            Grid::Hex => (bits >> 1 | bits << 5) & 0x3f,
        }
    }

    #[inline]
    pub(crate) fn contains_side(self, direction: Direction) -> bool {
        self.bits & self.side_bit(direction) != 0
    }

    /// A bit for each direction in which the neighbour is in the mask.
    #[inline]
    pub(crate) fn side_bits(self) -> u8 {
        match self.grid {
            Grid::Square => self.bits & 1 | self.bits >> 1 & 2 | self.bits >> 2 & 4 | self.bits >> 3 & 8,
            Grid::Hex => self.bits,
        }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.bits == 0
    }

    /// How many of the cell's neighbours are in the mask.
    pub(crate) fn side_count(self) -> usize {
        self.side_bits().count_ones() as usize
    }

    /// The number of contiguous arcs of the ring that are in the mask; 0 for a full ring.
    pub(crate) fn count_arcs(self) -> u32 {
        (self.bits & !self.rotate_clockwise(self.bits)).count_ones()
    }

    /// The ring without the floor that a corridor meets head on when it passes through this side.
    #[inline]
    pub(crate) fn without_opening(self, direction: Direction) -> Self {
        let side = self.bits & self.side_bit(direction);
        Self { bits: self.bits & !(side | self.rotate_clockwise(side) | self.rotate_counterclockwise(side)), ..self }
    }

    /// The directions of the flanks, if a door fits here: floor on two opposite sides, and wall to the left
    /// and to the right of that way. On hex the walls need not be opposite, but are if they can be.
    pub(crate) fn find_door_flanks(self) -> Option<[Direction; 2]> {
        let (grid, half) = (self.grid, self.grid.side_count() / 2);
        let passage_axis = self.find_through_axis()?;
        let find_walls = |from: Direction| {
            (from + 1..from + half).map(|side| side % grid.side_count()).filter(|&side| !self.contains_side(side))
        };
        let facing = find_walls(passage_axis)
            .find(|&side| !self.contains_side(grid.opposite(side)))
            .map(|side| [grid.opposite(side), side]);
        facing.or_else(|| Some([find_walls(passage_axis + half).next()?, find_walls(passage_axis).next()?]))
    }

    /// The first direction whose neighbour and opposite neighbour are both in the mask.
    pub(crate) fn find_through_axis(self) -> Option<Direction> {
        let half = self.grid.side_count() / 2;
        (0..half).find(|&axis| self.contains_side(axis) && self.contains_side(axis + half))
    }
}
