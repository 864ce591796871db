//! The tiles under a viewport.

use crate::{Cell, Dungeon, Grid, Rect, Tile};

/// A copy of part of a map. Every cell outside `area` is rock, so every outline is closed.
pub(super) struct TileWindow {
    pub grid: Grid,
    pub area: Rect,
    /// Whether a corridor that zigzags along a column of hexes gets straight walls.
    pub straightens_columns: bool,
    tiles: Vec<Tile>,
}

impl TileWindow {
    /// Copies `area` from `map`, the row-major tiles of `map_bounds`.
    pub fn from_area(grid: Grid, map: &[Tile], map_bounds: Rect, area: Rect) -> Self {
        let mut tiles = Vec::with_capacity((area.w * area.h) as usize);
        for y in area.y..area.y + area.h {
            tiles.extend_from_slice(&map[map_bounds.index_of(Cell::new(area.x, y))..][..area.w as usize]);
        }
        Self { grid, area, tiles, straightens_columns: false }
    }

    pub fn from_dungeon(dungeon: &Dungeon) -> Self {
        Self::from_area(dungeon.grid(), dungeon.tiles(), dungeon.floor.bounds(), dungeon.floor.bounds())
    }

    pub fn filled_with_rock(grid: Grid, area: Rect) -> Self {
        Self { grid, area, tiles: vec![Tile::Rock; (area.w * area.h) as usize], straightens_columns: false }
    }

    /// Gives the windows of `dungeon` the tile of a door, so that the walls are drawn with an opening there.
    pub fn open_windows(&mut self, dungeon: &Dungeon) {
        dungeon.windows().iter().for_each(|&cell| self.set_tile(cell, Tile::Door));
    }

    /// The fraction of the way from the centre of `cell` to that of the adjacent `solid` at which a constructed
    /// wall passes. Beside a column of hexes it alternates, which cancels the zigzag.
    pub fn get_wall_fraction(&self, cell: Cell, solid: Cell) -> f64 {
        let is_open = |x, y| self.is_walkable(cell + Cell::new(x, y));
        let is_in_column = self.straightens_columns
            && solid.y == cell.y
            && [is_open(0, -1), is_open(0, 1), is_open(-1, 0), is_open(1, 0)] == [true, true, false, false]
            && self.grid.neighbours(cell).filter(|&neighbour| self.is_walkable(neighbour)).count() < 4;
        match (is_in_column, (cell.y & 1 == 1) == (solid.x > cell.x)) {
            (false, _) => 0.5,
            (true, true) => 0.25,
            (true, false) => 0.75,
        }
    }

    pub fn cell_count(&self) -> usize {
        self.tiles.len()
    }

    pub fn get_index(&self, cell: Cell) -> Option<usize> {
        self.area.contains(cell).then(|| self.area.index_of(cell))
    }

    pub fn get_tile(&self, cell: Cell) -> Tile {
        self.get_index(cell).map_or(Tile::Rock, |index| self.tiles[index])
    }

    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.get_tile(cell).is_walkable()
    }

    pub fn set_tile(&mut self, cell: Cell, tile: Tile) {
        if let Some(index) = self.get_index(cell) {
            self.tiles[index] = tile;
        }
    }
}
