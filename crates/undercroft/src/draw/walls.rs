//! The drawn walls as polylines, for virtual tabletops.

use std::collections::HashSet;

use super::outline::build_outlines;
use super::plane::{Point, get_cell_center};
use super::style::Theme;
use super::wall_style::{WallStyle, WallStyleResolver, has_straight_columns, is_all_cave};
use super::window::TileWindow;
use crate::{Cell, Door, Dungeon};

/// Segments between two knots of a curve.
const CURVE_SUBDIVISIONS: u32 = 2;

/// The segments that block line of sight, in plane coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct Walls {
    /// Merged polylines that end at doors. A closed one ends with its first point.
    pub lines: Vec<Vec<Point>>,
    /// The endpoints of each door, in the order of `Dungeon::doors`. A wide door is listed once.
    pub doors: Vec<[Point; 2]>,
    /// The same for the windows, at which `lines` end too.
    pub windows: Vec<[Point; 2]>,
}

/// The walls as `theme` draws them for the game master.
pub fn build_walls(dungeon: &Dungeon, theme: Theme) -> Walls {
    let mut window = TileWindow::from_dungeon(dungeon);
    window.open_windows(dungeon);
    window.straightens_columns = has_straight_columns(dungeon, theme);
    let resolver = WallStyleResolver { dungeon, is_all_cave: is_all_cave(dungeon) };
    let get_wall_style =
        |edge| if theme == Theme::Ink { resolver.resolve_style(&window, edge) } else { WallStyle::Exact };
    let find_endpoints =
        |door: Door| (door.cell == door.bounds().top_left()).then(|| get_door_endpoints(&window, &door));
    let doors: Vec<_> = dungeon.doors().iter().copied().filter_map(find_endpoints).collect();
    let openings = dungeon.windows().iter().map(|&cell| dungeon.get_window_opening(cell));
    let windows: Vec<_> = openings.filter_map(find_endpoints).collect();
    // A door in a hex corridor touches more walls than the two at its endpoints.
    let door_ends: HashSet<_> = doors.iter().chain(&windows).flatten().copied().map(quantize_point).collect();
    let mut lines = Vec::new();
    for outline in build_outlines(&window, &|cell| window.is_walkable(cell), &get_wall_style) {
        let knot_count = outline.0.len();
        let mut split_indices: Vec<_> =
            (0..knot_count).filter(|&index| door_ends.contains(&quantize_point(outline.0[index].point))).collect();
        if split_indices.is_empty() {
            split_indices.push(0);
        }
        split_indices.push(split_indices[0] + knot_count);
        lines.extend(alternate_directions(
            split_indices
                .array_windows()
                .map(|&[first, last]| outline.tessellate_range(first, last, CURVE_SUBDIVISIONS))
                .collect(),
        ));
    }
    Walls { lines, doors, windows }
}

fn quantize_point(point: Point) -> [i64; 2] {
    [point.x, point.y].map(|coordinate| (coordinate * 64.0).round() as i64)
}

/// Reverses every other polyline of `ring`, since Foundry adds a zero-length wall wherever one ends at another's
/// start. That needs an even count, so with an odd count two are merged.
fn alternate_directions(mut ring: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    if ring.len() > 1 && ring.len() % 2 == 1 {
        let first = ring.swap_remove(0);
        ring[0].extend(&first[1..]);
    }
    ring.iter_mut().skip(1).step_by(2).for_each(|line| line.reverse());
    ring
}

/// The points where `door` meets the walls of its flanks.
pub(super) fn get_door_endpoints(window: &TileWindow, door: &Door) -> [Point; 2] {
    let bounds = door.bounds();
    door.flanks.map(|flank| {
        let end =
            Cell::new(flank.x.max(bounds.x).min(bounds.right() - 1), flank.y.max(bounds.y).min(bounds.bottom() - 1));
        get_cell_center(window.grid, end)
            .lerp(get_cell_center(window.grid, flank), window.get_wall_fraction(end, flank))
    })
}
