//! Turns a route into floor: a corridor of some width, or tunnel rooms.

use super::route::Route;
use crate::dungeon::{Pose, Shape};
use crate::geometry::{Cell, Rect, RunLengthSet};
use crate::level::carve::NewRoom;
use crate::level::{Level, StepResult};
use crate::rng::Rng;

/// The chance, for each neighbour in a tunnel, that a cell in one of its bends is dug too.
const BEND_WIDENING_CHANCE: i32 = 25;

/// Carves `route` at `width`, narrowing beside rooms that it only passes so that their walls remain.
pub(super) fn carve_corridor(level: &mut Level, route: &Route, width: i32) -> StepResult {
    if width == 1 {
        route.cells().for_each(|cell| level.carve_corridor(cell));
        return Ok(());
    }
    for segment in route.find_rock_segments(level) {
        level.budget.charge(segment.len() * (width * width) as usize)?;
        for (index, &cell) in segment.iter().enumerate() {
            let is_opening = index.min(segment.len() - 1 - index) < width as usize;
            level.carve_corridor_rect(level.body().get_rect(cell));
            let brush = compute_brush(level, cell, width);
            if is_opening || !level.room_cells().intersects_rect(brush.expand(1)) {
                level.carve_corridor_rect(brush);
            }
        }
    }
    Ok(())
}

/// Creates a tunnel room from each segment of `route` that lies in rock.
pub(super) fn carve_tunnels(level: &mut Level, route: &Route, width: i32, rng: &mut Rng) -> StepResult {
    let grid = level.grid();
    for segment in route.find_rock_segments(level) {
        level.budget.charge(segment.len() * 20 * (width * width) as usize)?;
        let mut tunnel = Vec::new();
        for &cell in &segment {
            tunnel.extend(compute_brush(level, cell, width).cells().filter(|&cell| level.carve_floor(cell)));
        }
        for index in 0..tunnel.len() {
            for cell in grid.neighbours(tunnel[index]) {
                if rng.roll_chance(BEND_WIDENING_CHANCE) && is_in_bend(level, cell) {
                    level.carve_floor(cell);
                    tunnel.push(cell);
                }
            }
        }
        let cells: RunLengthSet = tunnel.into_iter().collect();
        if !cells.is_empty() {
            let (center, halo) = (cells.find_nearest_cell(grid, segment[segment.len() / 2]), cells.clone());
            let pose = Pose { origin: center, ..Pose::default() };
            let room = NewRoom { shape: Shape::Tunnel, name: None, center, circle: None, gap: 0, pose, cells };
            level.add_room(room, &halo)?;
        }
    }
    Ok(())
}

/// Whether carving `cell` would widen a passage without creating a protrusion or a new opening.
fn is_in_bend(level: &Level, cell: Cell) -> bool {
    level.can_dig(cell) && !level.floor().contains_unchecked(cell) && {
        let neighbours = level.floor().get_neighbour_mask(level.grid(), cell);
        neighbours.side_count() >= 2
            && neighbours.count_arcs() == 1
            && level.room_cells().get_neighbour_mask(level.grid(), cell).is_empty()
    }
}

/// The cells that a corridor of `width` covers around the centre-line `cell`. Beside a prefab's wall it is only
/// the body at `cell`, so that nothing is carved on the far side.
fn compute_brush(level: &Level, cell: Cell, width: i32) -> Rect {
    let brush =
        Rect::new(cell.x - (width - 1) / 2, cell.y - (width - 1) / 2, width, width).intersection(level.interior());
    if level.barriers().is_some_and(|barriers| barriers.intersects_rect(brush)) {
        level.body().get_rect(cell)
    } else {
        brush
    }
}
