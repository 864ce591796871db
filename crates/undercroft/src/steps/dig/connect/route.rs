//! The centre line of a corridor that is not dug yet.

use crate::geometry::{Cell, Direction, Grid};
use crate::level::Level;

/// Cells one step apart, each with the direction of the step onto it. The first cell has the second's.
#[derive(Default)]
pub(super) struct Route {
    pub steps: Vec<(Cell, Direction)>,
}

/// Whether a corridor through this cell of rock would touch floor only straight ahead and behind.
#[inline]
pub(super) fn meets_head_on(level: &Level, cell: Cell, arrival: Direction, departure: Direction) -> bool {
    let neighbours = level.floor().get_neighbour_mask(level.grid(), cell);
    neighbours.without_opening(level.grid().opposite(arrival)).without_opening(departure).is_empty()
}

impl Route {
    #[inline]
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.steps.iter().map(|&(cell, _)| cell)
    }

    /// Whether the route meets floor only head on, and so runs alongside no room or corridor.
    #[inline]
    pub(super) fn has_clearance(&self, level: &Level) -> bool {
        self.steps.array_windows().skip(1).all(|&[(cell, arrival), (_, departure)]| {
            level.floor().contains_unchecked(cell) || meets_head_on(level, cell, arrival, departure)
        })
    }

    pub(super) fn find_rock_segments(&self, level: &Level) -> Vec<Vec<Cell>> {
        let segments =
            self.steps.split(|&(cell, _)| level.is_body_position(cell)).filter(|segment| !segment.is_empty());
        segments.map(|segment| segment.iter().map(|&(cell, _)| cell).collect()).collect()
    }

    /// Trims the route to its rock span plus one floor cell at each end. Returns whether that span is all rock.
    pub(super) fn trim_to_rock(&mut self, level: &Level) -> bool {
        let is_rock = |&(cell, _): &(Cell, Direction)| !level.is_body_position(cell);
        let (Some(first), Some(last)) = (self.steps.iter().position(is_rock), self.steps.iter().rposition(is_rock))
        else {
            return false;
        };
        // Only a body of several cells can start or end in rock.
        if first == 0 || last + 1 == self.steps.len() {
            return false;
        }
        self.steps.truncate(last + 2);
        self.steps.drain(..first - 1);
        self.steps[1..=last + 1 - first].iter().all(is_rock)
    }

    /// Appends `next`, which starts at this route's end, and removes any spur at the joint.
    pub(super) fn append_route(&mut self, grid: Grid, next: &Self) {
        /// How far from the joint a spur is looked for.
        const MAX_SPUR_LENGTH: usize = 16;
        let near_end = self.steps.len().saturating_sub(MAX_SPUR_LENGTH)..self.steps.len();
        let mut pairs = near_end
            .flat_map(|kept| (1..next.steps.len().min(MAX_SPUR_LENGTH)).rev().map(move |resumed| (kept, resumed)));
        let joint = pairs.find_map(|(kept, resumed)| {
            let direction = grid.neighbours(self.steps[kept].0).position(|cell| cell == next.steps[resumed].0)?;
            Some((kept, resumed, direction))
        });
        if let Some((kept, resumed, direction)) = joint {
            self.steps.truncate(kept + 1);
            self.steps.push((next.steps[resumed].0, direction));
            self.steps.extend(&next.steps[resumed + 1..]);
        }
    }
}
