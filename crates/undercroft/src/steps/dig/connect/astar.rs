//! A* through rock, with costs that make corridors look planned.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::corridor_builder::Endpoint;
use super::route::Route;
use crate::geometry::{Cell, Direction};
use crate::level::{Level, StepResult};
use crate::rng::RngSeed;

pub(super) const ROCK_COST: u32 = 10;
/// Less than `ROCK_COST`, so that corridors merge rather than run in parallel.
pub(super) const FLOOR_COST: u32 = 8;
pub(super) const TURN_COST: u32 = 6;
/// For a cell that would touch floor at a side, or only at a corner, other than head on.
pub(super) const SIDE_CONTACT_COST: u32 = 60;
const CORNER_CONTACT_COST: u32 = 25;
/// Entering another room costs as much as the map's perimeter, clamped to these bounds. If it is unavoidable, all
/// cheaper cells are expanded first, so the upper bound is low.
const OTHER_ROOM_COST_BOUNDS: [u32; 2] = [1000, 4000];
/// With `limits_detour`, the cost allowed beyond four times the initial estimate.
pub(super) const DETOUR_ALLOWANCE: u64 = 300;
/// Just above `ROCK_COST`, so that the search does not expand the whole bounding box of its endpoints.
const HEURISTIC_STEP_COST: u32 = 11;
const NEAR_DISTANCE: u32 = 48;

/// A state packs a cell's cost above the three bits of its arrival direction.
const MAX_COST: u32 = u32::MAX >> 3;
/// The cost that marks a closed cell. The heuristic is inadmissible, so reopening cells could be very slow.
const CLOSED: u32 = 1;

#[derive(Default)]
pub(super) struct AStar {
    /// Whether to reject long detours and routes through other rooms, as shortcuts require.
    pub limits_detour: bool,
    /// One per map cell; 0 if not reached. Only the entries in `touched` are reset after a search.
    states: Vec<u32>,
    touched: Vec<u32>,
    /// Estimated total cost, then the cell.
    frontier: BinaryHeap<Reverse<u64>>,
}

/// A random extra cost of rock, constant over small blocks of cells, which makes corridors wind.
#[derive(Clone, Copy)]
pub(super) struct Wiggle {
    pub percent: u32,
    pub seed: RngSeed,
}

impl Wiggle {
    pub(super) fn get_cost(self, cell: Cell) -> u32 {
        if self.percent == 0 {
            return 0;
        }
        let hardness = (self.seed.derive_at((cell.x + (cell.y >> 1 & 1)) >> 1, cell.y >> 1).bits() >> 58) as u32;
        self.percent * hardness * hardness / 4000
    }
}

/// The heuristic is weighted more beyond `NEAR_DISTANCE`, or wiggle costs would spread the search over the map.
#[inline]
pub(super) fn estimate_cost(steps: u32, wiggle: Wiggle) -> u32 {
    steps * (HEURISTIC_STEP_COST + wiggle.percent / 9) + steps.saturating_sub(NEAR_DISTANCE) * (wiggle.percent / 10)
}

pub(super) fn get_other_room_cost(level: &Level) -> u32 {
    let bounds = level.floor().bounds();
    (2 * ROCK_COST * (bounds.w + bounds.h) as u32).clamp(OTHER_ROOM_COST_BOUNDS[0], OTHER_ROOM_COST_BOUNDS[1])
}

impl AStar {
    /// Writes the cheapest route found from `from` to any cell of `to` into `route`. Returns whether there is one.
    pub(super) fn find_route(
        &mut self,
        level: &mut Level,
        from: Endpoint,
        to: Endpoint,
        wiggle: Wiggle,
        route: &mut Route,
    ) -> StepResult<bool> {
        if self.states.is_empty() {
            level.charge_mask_passes(8)?;
            self.states = vec![0; level.floor().bounds().area() as usize];
        }
        let arrival = self.search_target(level, from, to, wiggle);
        let bounds = level.floor().bounds();
        route.steps.clear();
        let mut next = arrival;
        while let Some(cell) = next {
            let direction = (self.states[bounds.index_of(cell)] & 7) as Direction;
            route.steps.push((cell, direction));
            next = (cell != from.cell).then(|| level.grid().get_neighbour(cell, level.grid().opposite(direction)));
        }
        route.steps.reverse();
        level.budget.charge(16 * self.touched.len())?;
        self.touched.drain(..).for_each(|index| self.states[index as usize] = 0);
        self.frontier.clear();
        Ok(arrival.is_some())
    }

    fn search_target(&mut self, level: &Level, from: Endpoint, to: Endpoint, wiggle: Wiggle) -> Option<Cell> {
        let (grid, bounds) = (level.grid(), level.floor().bounds());
        let index_of = |cell: Cell| bounds.index_of(cell);
        let estimate = |cell| u64::from(estimate_cost(grid.distance(cell, to.cell), wiggle));
        // Ties break by position; the XOR mask removes the bias towards the top left.
        let tie_break_mask = wiggle.seed.bits() as u32;
        let create_entry = |cell: Cell, cost: u32| {
            Reverse((u64::from(cost) + estimate(cell)) << 32 | u64::from(cell.pack() ^ tie_break_mask))
        };
        let is_other_room = |cell| {
            level.room_cells().contains_unchecked(cell) && !from.contains(level, cell) && !to.contains(level, cell)
        };
        let other_room_cost = get_other_room_cost(level);
        let turn_cost = TURN_COST.saturating_sub(wiggle.percent / 8);

        let cost_limit = if self.limits_detour { 4 * estimate(from.cell) + DETOUR_ALLOWANCE } else { u64::MAX };

        self.states[index_of(from.cell)] = (CLOSED + 1) << 3;
        self.touched.push(index_of(from.cell) as u32);
        self.frontier.push(create_entry(from.cell, CLOSED + 1));
        while let Some(popped) = self.frontier.pop().filter(|popped| popped.0 >> 32 <= cost_limit) {
            let cell = Cell::unpack(popped.0 as u32 ^ tie_break_mask);
            let state = self.states[index_of(cell)];
            let (cost, arrival) = (state >> 3, (state & 7) as Direction);
            if cost == CLOSED {
                continue;
            }
            if to.contains(level, cell) {
                return Some(cell);
            }
            self.states[index_of(cell)] = CLOSED << 3 | state & 7;
            let (is_rock, in_other_room) = (!level.floor().contains_unchecked(cell), is_other_room(cell));
            let adjacent_floor = level.floor().get_neighbour_mask(grid, cell).without_opening(grid.opposite(arrival));
            for (direction, next) in grid.neighbours(cell).enumerate() {
                let known_cost = self.states[index_of(next)] >> 3;
                if known_cost == CLOSED || !level.can_dig(next) {
                    continue;
                }
                let mut step_cost =
                    if level.floor().contains_unchecked(next) { FLOOR_COST } else { ROCK_COST + wiggle.get_cost(next) };
                if is_rock {
                    let touched = adjacent_floor.without_opening(direction);
                    step_cost += if touched.is_empty() {
                        0
                    } else if touched.side_count() == 0 {
                        CORNER_CONTACT_COST
                    } else {
                        SIDE_CONTACT_COST
                    };
                    step_cost += if direction == arrival { 0 } else { turn_cost };
                }
                step_cost += if !in_other_room && is_other_room(next) { other_room_cost } else { 0 };
                let total = (cost + step_cost).min(MAX_COST);
                if known_cost == 0 {
                    self.touched.push(index_of(next) as u32);
                } else if total >= known_cost {
                    continue;
                }
                self.states[index_of(next)] = total << 3 | direction as u32;
                self.frontier.push(create_entry(next, total));
            }
        }
        None
    }
}
