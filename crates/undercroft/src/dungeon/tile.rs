//! The terrain type of a cell.

use strum::VariantArray;

use crate::geometry::{Cell, Grid, Mask};

/// What a cell is made of. The numbers are those of the JavaScript `tiles` array.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, VariantArray)]
#[repr(u8)]
pub enum Tile {
    /// Solid, and touching nothing walkable.
    #[default]
    Rock = 0,
    /// Solid, and touching a walkable cell at a side or a corner.
    Wall = 1,
    /// The floor of a room or a cave.
    Floor = 2,
    /// The floor of a corridor or a maze.
    Corridor = 3,
    /// A door of any kind.
    Door = 4,
    /// Shallow water.
    Water = 5,
    /// What lies outside the map.
    OutOfBounds = 6,
}

impl Tile {
    /// Every tile, indexed by its number.
    pub const ALL: [Self; 7] = *Self::VARIANTS.as_array().unwrap();

    /// Whether one can stand here. Doors count, locked and secret ones too.
    pub const fn is_walkable(self) -> bool {
        matches!(self, Self::Floor | Self::Corridor | Self::Door | Self::Water)
    }

    /// The tile's character in ASCII and JSON rows.
    pub const fn glyph(self) -> char {
        match self {
            Self::Rock | Self::OutOfBounds => ' ',
            Self::Wall => '#',
            Self::Floor => '.',
            Self::Corridor => ',',
            Self::Door => '+',
            Self::Water => '~',
        }
    }
}

/// Lookup table for four tiles: the index's low four bits mark walls and corridors, the high four walkable cells.
static TILE_QUADS: [[Tile; 4]; 256] = {
    let tiles = [Tile::Rock, Tile::Wall, Tile::Floor, Tile::Corridor];
    let mut table = [[Tile::Rock; 4]; 256];
    let mut entry = 0;
    while entry < 1024 {
        let (bits, position) = (entry / 4, entry % 4);
        table[bits][position] = tiles[(bits >> position & 1) | (bits >> (position + 3) & 2)];
        entry += 1;
    }
    table
};

/// Rock, wall, floor and corridor for every cell, row by row.
pub(crate) fn compute_tiles(grid: Grid, floor: &Mask, corridors: &Mask) -> Vec<Tile> {
    const NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    let bounds = floor.bounds();
    let mut marked =
        floor.map_neighbourhoods(grid, |neighbourhood| neighbourhood.any_touching() & !neighbourhood.cells);
    marked.union_with(corridors);
    // A row's last word spills into the next row, which then writes over it.
    let mut tiles = vec![Tile::Rock; bounds.area() as usize + 64];
    for y in 0..bounds.h {
        let blocks = tiles[bounds.index_of(Cell::new(0, y))..].as_chunks_mut::<64>().0;
        for ((block, &walkable), &marked) in blocks.iter_mut().zip(floor.row(y)).zip(marked.row(y)) {
            let first = (marked & NIBBLES | (walkable & NIBBLES) << 4).to_le_bytes();
            let second = (marked >> 4 & NIBBLES | walkable & !NIBBLES).to_le_bytes();
            for (byte, chunk) in block.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                chunk[..4].copy_from_slice(&TILE_QUADS[usize::from(first[byte])]);
                chunk[4..].copy_from_slice(&TILE_QUADS[usize::from(second[byte])]);
            }
        }
    }
    tiles.truncate(bounds.area() as usize);
    tiles
}
