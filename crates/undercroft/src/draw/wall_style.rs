//! Resolves the wall style of each boundary edge of the floor.

use super::plane::{Edge, Point, get_cell_center};
use super::style::Theme;
use super::window::TileWindow;
use crate::{Cell, Dungeon, Grid, Room, Shape, Tile};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum WallStyle {
    /// Exactly along the edge.
    Exact,
    /// Crosses the segment from the floor cell's centre to the solid cell's at this fraction, so a staircase of
    /// cells becomes one diagonal wall.
    Beveled(f64),
    /// An arc of this circle.
    Round(Circle),
    /// Natural rock.
    Rough,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Circle {
    pub center: Point,
    pub radius: f64,
}

const BEVELED: WallStyle = WallStyle::Beveled(0.5);

/// Whether every room is natural and the map has floor, in which case corridors are drawn rough too.
pub(super) fn is_all_cave(dungeon: &Dungeon) -> bool {
    dungeon.rooms().iter().all(is_natural) && dungeon.tiles().contains(&Tile::Floor)
}

fn is_natural(room: &Room) -> bool {
    matches!(room.shape, Shape::Cave | Shape::Tunnel)
}

/// Derives a wall's style from the shape of its room.
pub(super) struct WallStyleResolver<'a> {
    pub dungeon: &'a Dungeon,
    pub is_all_cave: bool,
}

impl WallStyleResolver<'_> {
    pub fn resolve_style(&self, window: &TileWindow, edge: Edge) -> WallStyle {
        let grid = window.grid;
        let room = self.dungeon.room_at(edge.cell);
        match (window.get_tile(edge.cell), room) {
            (Tile::Door, _) => get_corridor_style(window, edge),
            (_, Some(room)) => self.resolve_room_wall(room, edge),
            (Tile::Floor, None) => WallStyle::Rough,
            _ if self.is_all_cave || grid.touching(edge.cell).any(|neighbour| self.is_cave(window, neighbour)) => {
                WallStyle::Rough
            }
            _ => get_corridor_style(window, edge),
        }
    }

    /// A water tile does not record what it replaced, so it counts as cave unless it is corridor-width.
    fn is_cave(&self, window: &TileWindow, cell: Cell) -> bool {
        let grid = window.grid;
        let is_natural_floor = |cell| window.is_walkable(cell) && self.dungeon.room_at(cell).is_none_or(is_natural);
        let is_wide = || {
            let ring = grid.touching(cell).chain(grid.touching(cell).take(2));
            let mut run_lengths = ring.scan(0, |count, neighbour| {
                *count = if is_natural_floor(neighbour) { *count + 1 } else { 0 };
                Some(*count)
            });
            run_lengths.any(|count| count == if grid == Grid::Square { 3 } else { 2 })
        };
        match window.get_tile(cell) {
            Tile::Floor => is_natural_floor(cell),
            Tile::Water => is_natural_floor(cell) && is_wide(),
            _ => false,
        }
    }

    fn resolve_room_wall(&self, room: &Room, edge: Edge) -> WallStyle {
        let grid = self.dungeon.grid();
        let solid = edge.get_opposite_cell(grid);
        match room.shape {
            Shape::Cave | Shape::Tunnel => WallStyle::Rough,
            Shape::Diamond => BEVELED,
            Shape::Rect if grid == Grid::Hex => resolve_hex_rect_wall(room, edge),
            Shape::Round => match room.circle() {
                Some((origin, radius)) => {
                    let circle = fit_separating_circle(get_cell_center(grid, origin), radius.into(), grid);
                    let is_outside = (get_cell_center(grid, solid) - circle.center).length() > circle.radius;
                    if is_outside { WallStyle::Round(circle) } else { self.resolve_overlap_wall(room, solid) }
                }
                None => BEVELED,
            },
            _ => get_constructed_style(grid),
        }
    }

    /// Where another room overlaps the round `room`, the wall takes that room's style.
    fn resolve_overlap_wall(&self, room: &Room, solid: Cell) -> WallStyle {
        let grid = self.dungeon.grid();
        let mut rooms = grid.touching(solid).filter_map(|cell| self.dungeon.room_at(cell));
        match rooms.find(|other| other.id != room.id).map(|other| &other.shape) {
            Some(Shape::Rect | Shape::Prefab(_)) => get_constructed_style(grid),
            Some(Shape::Cave | Shape::Tunnel) => WallStyle::Rough,
            _ => BEVELED,
        }
    }
}

fn get_corridor_style(window: &TileWindow, edge: Edge) -> WallStyle {
    match window.grid {
        Grid::Square => WallStyle::Exact,
        Grid::Hex => WallStyle::Beveled(window.get_wall_fraction(edge.cell, edge.get_opposite_cell(Grid::Hex))),
    }
}

/// Whether `theme` straightens the columns of hexes that a flow digs. Other steps dig along the grid's axes.
pub(super) fn has_straight_columns(dungeon: &Dungeon, theme: Theme) -> bool {
    dungeon.has_flow && dungeon.grid() == Grid::Hex && theme == Theme::Ink
}

/// On hexes, bevelling makes a corridor along an axis straight.
fn get_constructed_style(grid: Grid) -> WallStyle {
    match grid {
        Grid::Square => WallStyle::Exact,
        Grid::Hex => BEVELED,
    }
}

/// Alternate rows of a hex rectangle protrude; its side walls run midway between the two extents.
fn resolve_hex_rect_wall(room: &Room, edge: Edge) -> WallStyle {
    let (bounds, solid) = (room.bounds(), edge.get_opposite_cell(Grid::Hex));
    let is_side = solid.y == edge.cell.y && !(bounds.x..bounds.x + bounds.w).contains(&solid.x);
    if !is_side || bounds.h < 2 {
        return BEVELED;
    }
    let is_protruding = (edge.cell.y & 1 == 1) == (solid.x > edge.cell.x);
    WallStyle::Beveled(if is_protruding { 0.25 } else { 0.75 })
}

/// The circle that separates the centres of a round room's cells from all other centres.
fn fit_separating_circle(center: Point, radius: f64, grid: Grid) -> Circle {
    // Squared distances between centres are integers on both grids.
    let limit = radius * radius + radius;
    let skew = if grid == Grid::Hex { 1.0 } else { 0.0 };
    let (mut inner, mut outer) = (0.0_f64, f64::MAX);
    for a in (0..=radius as i32 + 1).map(f64::from) {
        let b = ((limit - a * a * (1.0 - skew / 4.0)).max(0.0).sqrt() - skew * a / 2.0).floor();
        for b in [b, b + 1.0] {
            match a * a + b * b + skew * a * b {
                squared if squared <= limit => inner = inner.max(squared),
                squared => outer = outer.min(squared),
            }
        }
    }
    // Biased towards the solid centres, since the wall's stroke lies on that side.
    let (inner, outer) = (inner.sqrt(), outer.sqrt());
    Circle { center, radius: inner + ((outer - inner) * 0.7).min(0.36) }
}
