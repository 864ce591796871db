//! Two straight legs from one cell to another, tested and dug a leg at a time.

use super::corridor_builder::Endpoint;
use super::route::{Route, meets_head_on};
use crate::geometry::{Cell, Direction, Grid, Mask, Rect};
use crate::level::Level;

#[derive(Clone, Copy)]
pub(super) struct Elbow {
    grid: Grid,
    start: Cell,
    /// Direction and length, in the order of digging.
    legs: [(Direction, i32); 2],
}

impl Elbow {
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn new(grid: Grid, from: Cell, to: Cell, is_horizontal_first: bool) -> Self {
        let [horizontal, other] = grid.split_into_legs(from, to);
        Self {
            grid,
            start: from,
            legs: std::hint::select_unpredictable(is_horizontal_first, [horizontal, other], [other, horizontal]),
        }
    }

    /// The cell between the legs, if both are non-empty.
    pub(super) fn find_corner(self) -> Option<Cell> {
        let [(direction, length), (_, rest)] = self.legs;
        (length > 0 && rest > 0).then(|| self.grid.get_cell_along(self.start, direction, length))
    }

    /// Whether `test` holds for any of the rectangles that make it up.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn any_rect(self, mut test: impl FnMut(Rect) -> bool) -> bool {
        let mut cell = self.start;
        for (direction, length) in self.legs {
            if self.grid.any_line_rect(cell, direction, length, &mut test) {
                return true;
            }
            cell = self.grid.get_cell_along(cell, direction, length);
        }
        false
    }

    pub(super) fn intersects(self, mask: &Mask) -> bool {
        self.any_rect(|rect| mask.intersects_rect(rect))
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(super) fn can_carve(self, level: &Level) -> bool {
        let is_blocked = level.barriers().is_some_and(|barriers| self.intersects(barriers));
        // Its ends lie inside the outer ring, so only its corner can be out of it.
        !is_blocked && level.interior().contains(self.grid.get_cell_along(self.start, self.legs[0].0, self.legs[0].1))
    }

    /// Whether it meets floor only head on, and stays out of rooms but those at its ends.
    #[inline]
    pub(super) fn has_clearance(self, level: &Level, from: Endpoint, to: Endpoint) -> bool {
        let mut cell = self.start;
        for (arrival, length) in self.legs {
            for remaining in (0..length).rev() {
                cell = self.grid.get_neighbour(cell, arrival);
                let is_clear = if level.floor().contains_unchecked(cell) {
                    from.bounds_contain(cell) || to.bounds_contain(cell) || !level.room_cells().contains_unchecked(cell)
                } else {
                    meets_head_on(level, cell, arrival, if remaining == 0 { self.legs[1].0 } else { arrival })
                };
                if !is_clear {
                    return false;
                }
            }
        }
        true
    }

    #[inline]
    pub(super) fn carve_corridor(self, level: &mut Level) {
        self.any_rect(|rect| {
            level.carve_corridor_rect(rect);
            false
        });
    }

    /// Replaces the steps of `route` with the elbow's cells.
    pub(super) fn write_route(self, route: &mut Route) {
        let mut cell = self.start;
        route.steps.clear();
        route.steps.push((cell, self.legs[0].0));
        for (direction, length) in self.legs {
            route.steps.extend((0..length).map(|_| {
                cell = self.grid.get_neighbour(cell, direction);
                (cell, direction)
            }));
        }
    }
}
