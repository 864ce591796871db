//! Bitmap rendering at small scales: one pixel per cell, or per block of cells.

use super::canvas::Canvas;
use super::overlay::OverlayData;
use super::palette::Palette;
use super::picture::{Backdrop, Bitmap, Color};
use super::plane::{FastClamp, Point, get_cell_at, get_cell_center, get_row_pitch, vec2};
use super::symbol::Symbol;
use super::viewport::Viewport;
use crate::{Cell, Dungeon, Grid, Tile};

/// Maps each cell to one colour.
pub(super) struct CellRasterizer<'a> {
    dungeon: &'a Dungeon,
    palette: &'a Palette,
    tiles: &'a [Tile],
    tints: &'a [u8],
    /// Indexed by tint, then by tile.
    colors: Vec<[Color; 8]>,
}

impl<'a> CellRasterizer<'a> {
    pub fn new(dungeon: &'a Dungeon, palette: &'a Palette, overlay_data: Option<&'a OverlayData>) -> Self {
        let (tints, tint_colors) =
            overlay_data.map_or((&[][..], &[][..]), |overlay_data| (&overlay_data.tints, &overlay_data.colors));
        let blend_tiles =
            |tint: &Color| std::array::from_fn(|tile| palette.tiles[tile % palette.tiles.len()].blend_with(*tint));
        let colors = [Color::TRANSPARENT].iter().chain(tint_colors).map(blend_tiles).collect();
        Self { dungeon, palette, tiles: dungeon.tiles(), tints, colors }
    }

    #[inline]
    fn get_color(&self, index: usize) -> Color {
        self.colors[self.tints.get(index).map_or(0, |&tint| tint.into())][self.tiles[index] as usize]
    }

    /// The bitmap's pixel count is bounded by about that of `viewport`. Blocks are aligned to the map, so panning
    /// causes no temporal aliasing.
    pub fn render_backdrop(&self, viewport: &Viewport) -> Option<Backdrop> {
        let (grid, area) = (self.dungeon.grid(), viewport.get_visible_cells(self.dungeon, 1));
        if area.is_empty() {
            return None;
        }
        // Blocks may be 1.3 pixels wide, which halves the work with no visible loss.
        let block_size = if viewport.scale >= 1.0 { 1 } else { ((1.3 / viewport.scale).ceil() as i32).clamp(1, 1024) };
        let columns = area.x / block_size..(area.right() + block_size - 1) / block_size;
        let rows = area.y / block_size..(area.bottom() + block_size - 1) / block_size;
        // At two pixels per hex, odd rows can be offset by one pixel.
        let is_staggered = grid == Grid::Hex && viewport.scale >= 2.0;
        let width = if is_staggered { 2 * columns.len() + 1 } else { columns.len() };
        let mut pixels = vec![self.palette.background().0; width * rows.len()];
        for (y, pixels) in rows.clone().zip(pixels.chunks_mut(width)) {
            let first_index = self.dungeon.floor.bounds().index_of(Cell::new(area.x, y));
            if block_size > 1 {
                self.downsample_row(pixels, Cell::new(columns.start, y), block_size);
            } else if is_staggered {
                for (index, pair) in (first_index..).zip(pixels[y as usize & 1..].as_chunks_mut::<2>().0) {
                    pair.fill(self.get_color(index).0);
                }
            } else {
                (first_index..).zip(pixels).for_each(|(index, pixel)| *pixel = self.get_color(index).0);
            }
        }
        let pitch = get_row_pitch(grid);
        let first_row_top = get_cell_center(grid, Cell::new(0, 0)).y - pitch / 2.0;
        let block_extent = vec2(1.0, pitch) * f64::from(block_size);
        let corner =
            vec2(f64::from(columns.start) * block_extent.x, f64::from(rows.start) * block_extent.y + first_row_top);
        let Point { x, y } = viewport.to_pixels(corner);
        let w = width as f64 * block_extent.x * viewport.scale / if is_staggered { 2.0 } else { 1.0 };
        let h = rows.len() as f64 * block_extent.y * viewport.scale;
        let image = Bitmap { width: width as u32, height: rows.len() as u32, rgba: pixels.into_flattened() };
        Some(Backdrop { image, x, y, w, h })
    }

    /// Writes the row of blocks that starts at `first_block`, each the mean of four sampled cells.
    fn downsample_row(&self, pixels: &mut [[u8; 4]], first_block: Cell, block_size: i32) {
        let (width, height) = (self.dungeon.width(), self.dungeon.height());
        // Samples lie on distinct rows and columns where `block_extent` allows, so that corridors are not missed.
        let samples = [(0, 1), (1, 3), (2, 0), (3, 2)].map(|(x, y)| {
            (x * block_size / 4, (first_block.y * block_size + y * block_size / 4).min(height - 1) * width)
        });
        // Restores the bits that division by 4 truncates, so that rock equals the background colour.
        let truncated_bits = u32::from_le_bytes(self.palette.background().0) & 0xff03_0303;
        pixels.fill(truncated_bits.to_le_bytes());
        for (x, row) in samples {
            let cells = ((row + first_block.x * block_size + x) as usize..).step_by(block_size as usize);
            for (index, pixel) in cells.zip(&mut *pixels) {
                let color = self.get_color(index.min((row + width - 1) as usize));
                let quarter = u32::from_le_bytes(color.0) >> 2 & 0x003f_3f3f;
                *pixel = (u32::from_le_bytes(*pixel) + quarter).to_le_bytes();
            }
        }
    }

    /// Renders the whole map at exactly `width` x `height`. `has_thin_walls` draws walls as a line.
    pub fn render_thumbnail(&self, width: u32, height: u32, has_thin_walls: bool) -> Bitmap {
        let viewport = Viewport::fit(self.dungeon, width, height);
        let mut pixels = vec![self.palette.background().0; width as usize * height as usize];
        let get_pixel_center =
            |index: usize| vec2((index % width as usize) as f64 + 0.5, (index / width as usize) as f64 + 0.5);
        if viewport.scale >= 2.0 {
            let cell = |index| get_cell_at(self.dungeon.grid(), viewport.to_plane(get_pixel_center(index)));
            let tiles: Vec<Tile> = (0..pixels.len()).map(|index| self.get_tile(cell(index))).collect();
            let wall_thickness = (viewport.scale / 3.0).max(1.0) as isize;
            let neighbour_offsets = [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| (y * width as isize + x) * wall_thickness));
            let shade = self.palette.background().blend_with(self.palette.get_tile_color(Tile::Wall).with_opacity(22));
            for (index, (pixel, &tile)) in pixels.iter_mut().zip(&tiles).enumerate() {
                let is_floor_at =
                    |&step| tiles.get(index.wrapping_add_signed(step)).is_some_and(|tile| tile.is_walkable());
                let is_shaded =
                    has_thin_walls && tile == Tile::Wall && !neighbour_offsets.as_flattened().iter().any(is_floor_at);
                *pixel = if is_shaded { shade } else { self.palette.get_tile_color(tile) }.0;
            }
        } else if let Some(backdrop) = self.render_backdrop(&viewport) {
            backdrop.blit_scaled(&mut pixels, width);
        }
        let radius = (viewport.scale * 0.8).max(f64::from(width.min(height)) / 55.0);
        for (symbol, point) in self.iter_stairs() {
            let center = viewport.to_pixels(point);
            let [top, end] = [-radius, radius + 1.0].map(|y| (center.y + y) as usize * width as usize);
            for (index, pixel) in pixels.iter_mut().enumerate().take(end).skip(top) {
                let coverage = (radius + 0.5 - (get_pixel_center(index) - center).length()).fast_clamp(0.0, 1.0);
                *pixel = Color(*pixel).blend_with(symbol.color().with_opacity((coverage * 100.0) as u32)).0;
            }
        }
        Bitmap { width, height, rgba: pixels.into_flattened() }
    }

    /// Draws discs at the start and exit, which are not visible as single pixels.
    pub fn draw_stair_markers(&self, canvas: &mut Canvas) {
        for (symbol, point) in self.iter_stairs() {
            let mut path = canvas.create_path();
            path.add_circle(point, canvas.pixels_to_plane(4.5).max(0.9));
            canvas.stroke_path(path.clone(), Color([0xff; 4]), canvas.pixels_to_plane(3.0));
            canvas.fill_path(path, symbol.color());
        }
    }

    fn iter_stairs(&self) -> impl Iterator<Item = (Symbol, Point)> {
        Symbol::iter_stairs(self.dungeon).map(|(symbol, cell)| (symbol, get_cell_center(self.dungeon.grid(), cell)))
    }

    fn get_tile(&self, cell: Cell) -> Tile {
        match self.dungeon.tile(cell) {
            Tile::OutOfBounds => Tile::Rock,
            tile => tile,
        }
    }
}
