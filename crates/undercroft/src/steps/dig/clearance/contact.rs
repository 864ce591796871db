//! How a body that digs through rock meets the existing floor.

use crate::geometry::{Cell, Direction, Grid};
use crate::level::Level;

/// The unit vector of a direction on the square grid.
pub(in crate::steps::dig) fn get_step(direction: Direction) -> Cell {
    Grid::Square.get_neighbour(Cell::default(), direction)
}

/// Whether the body at `position` lies inside the outer ring and covers no barrier.
pub(in crate::steps::dig) fn can_dig_body(level: &Level, position: Cell) -> bool {
    let rect = level.body().get_rect(position);
    level.interior().encloses(rect) && !level.barriers().is_some_and(|barriers| barriers.intersects_rect(rect))
}

/// The number of solid cells that the body newly covers when it arrives at `position`.
pub(in crate::steps::dig) fn count_entered_rock(level: &Level, position: Cell, arrival: Direction) -> u32 {
    let face = level.body().get_face(position, get_step(arrival));
    face.cells().filter(|&cell| !level.floor().contains_unchecked(cell)).count() as u32
}

/// Whether digging the body at `position` would open floor other than straight ahead and behind: at a side, or
/// only at a corner.
pub(in crate::steps::dig) fn has_contact(
    level: &Level,
    position: Cell,
    arrival: Direction,
    departure: Direction,
) -> bool {
    let (body, is_floor) = (level.body(), |cell| level.floor().contains_unchecked(cell));
    if !level.floor().intersects_rect(body.get_rect(position).expand(1)) {
        return false;
    }
    (0..4).any(|side| {
        let (step, across) = (get_step(side), get_step((side + 1) % 4));
        let face = body.get_face(position, step);
        let corner = face.intersection(body.get_face(position, across)).top_left();
        let is_flank = side != departure && side != Grid::Square.opposite(arrival);
        is_flank && face.cells().any(|cell| !is_floor(cell) && is_floor(cell + step))
            || is_floor(corner + step + across) && ![corner, corner + step, corner + across].into_iter().any(is_floor)
    })
}
