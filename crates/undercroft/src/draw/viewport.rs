//! The part of the plane that a picture shows.

use serde::{Deserialize, Serialize};

use super::plane::{Point, get_cell_at, get_map_extent, vec2};
use crate::{Cell, Dungeon, Grid, Rect};

/// A rectangle of the plane, measured in device pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Viewport {
    /// The plane's x at the left edge.
    pub x: f64,
    /// The plane's y at the top edge.
    pub y: f64,
    /// Pixels per cell.
    pub scale: f64,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

impl Viewport {
    /// The whole map, centred at the largest scale that fits `width` x `height`.
    pub fn fit(dungeon: &Dungeon, width: u32, height: u32) -> Self {
        let (map, size) = (get_map_extent(dungeon), vec2(width.max(1).into(), height.max(1).into()));
        let scale = (size.x / map.x).min(size.y / map.y);
        let Point { x, y } = (map - size * (1.0 / scale)) * 0.5;
        Self { x, y, scale, width, height }
    }

    /// The whole map at `pixels_per_cell`, with `margin` cells on each side.
    pub fn for_whole_map(dungeon: &Dungeon, pixels_per_cell: u32, margin: u32) -> Self {
        let (scale, margin) = (f64::from(pixels_per_cell), f64::from(margin));
        let size = (get_map_extent(dungeon) + vec2(margin, margin) * 2.0) * scale;
        Self { x: -margin, y: -margin, scale, width: size.x.ceil() as u32, height: size.y.ceil() as u32 }
    }

    /// The viewport of a sub-rectangle, given in pixels.
    pub fn crop(&self, left: u32, top: u32, width: u32, height: u32) -> Self {
        let Point { x, y } = self.to_plane(vec2(left.into(), top.into()));
        Self { x, y, scale: self.scale, width, height }
    }

    /// Converts `pixel` to plane coordinates.
    pub fn to_plane(&self, pixel: Point) -> Point {
        (pixel + self.offset()) * (1.0 / self.scale)
    }

    /// Converts `point` from plane to pixel coordinates.
    pub fn to_pixels(&self, point: Point) -> Point {
        point * self.scale - self.offset()
    }

    /// Rounded to whole pixels, so that panning translates the picture without changing its anti-aliasing.
    pub(super) fn offset(&self) -> Point {
        vec2((self.x * self.scale + 0.5).floor(), (self.y * self.scale + 0.5).floor())
    }

    pub(super) fn size(&self) -> Point {
        vec2(self.width.into(), self.height.into())
    }

    /// The cells of `dungeon` that are in view or at most `margin` cells outside it.
    pub(super) fn get_visible_cells(&self, dungeon: &Dungeon, margin: i32) -> Rect {
        self.clip_area(dungeon.grid(), dungeon.floor.bounds(), margin)
    }

    pub(super) fn clip_area(&self, grid: Grid, area: Rect, margin: i32) -> Rect {
        let get_corner_cell = |pixel: Point, offset: i32| {
            let cell = get_cell_at(grid, self.to_plane(pixel));
            Cell {
                x: cell.x.saturating_add(offset).clamp(area.x, area.right()),
                y: cell.y.saturating_add(offset).clamp(area.y, area.bottom()),
            }
        };
        let (first, end) = (get_corner_cell(vec2(0.0, 0.0), -margin), get_corner_cell(self.size(), margin + 1));
        Rect { x: first.x, y: first.y, w: (end.x - first.x).max(0), h: (end.y - first.y).max(0) }
    }

    /// The maximum number of cells in view at this scale, at any position. A hex counts as two, since it has twice
    /// as much outline.
    pub(super) fn estimate_cell_count(&self, dungeon: &Dungeon) -> f64 {
        let (map, view) = (get_map_extent(dungeon), self.size() * (1.0 / self.scale));
        map.x.min(view.x) * map.y.min(view.y) * if dungeon.grid() == Grid::Hex { 2.0 } else { 1.0 }
    }
}
