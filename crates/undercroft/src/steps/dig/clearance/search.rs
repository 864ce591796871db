//! A* over the positions of a body, with the costs supplied by the caller.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::geometry::{Cell, Direction, Grid};
use crate::level::{Level, StepResult};

/// Positions one step apart, each with the direction of the step onto it.
pub(in crate::steps::dig) type Path = Vec<(Cell, Direction)>;

/// A state packs a position's cost above the two bits of its arrival direction.
const MAX_COST: u32 = u32::MAX >> 2;
const CLOSED: u32 = 1;

pub(in crate::steps::dig) struct Query<'a> {
    pub from: Cell,
    /// The limit of cost plus estimate.
    pub max_cost: u32,
    pub is_goal: &'a dyn Fn(Cell) -> bool,
    pub estimate_cost: &'a dyn Fn(Cell) -> u32,
    /// Takes a position, its arrival direction and the departure direction. `None` forbids the step, and must do so
    /// for every step off the map.
    pub get_step_cost: &'a dyn Fn(Cell, Direction, Direction) -> Option<u32>,
}

/// Reusable, so that a search costs only as much as the positions that it reaches.
#[derive(Default)]
pub(in crate::steps::dig) struct BodySearch {
    /// One per map cell; 0 if not reached.
    states: Vec<u32>,
}

impl BodySearch {
    pub(in crate::steps::dig) fn find_path(&mut self, level: &Level, query: &Query) -> StepResult<Option<Path>> {
        let (grid, bounds) = (Grid::Square, level.floor().bounds());
        if self.states.is_empty() {
            level.charge_mask_passes(8)?;
            self.states = vec![0; bounds.area() as usize];
        }
        let states = &mut self.states;
        states[bounds.index_of(query.from)] = (CLOSED + 1) << 2;
        let (mut touched, mut goal) = (vec![query.from], None);
        let mut frontier = BinaryHeap::from([Reverse((0, query.from.pack()))]);
        while let Some(Reverse((_, packed))) = frontier.pop().filter(|entry| entry.0.0 <= query.max_cost) {
            let position = Cell::unpack(packed);
            let state = states[bounds.index_of(position)];
            let (cost, arrival) = (state >> 2, (state & 3) as Direction);
            if cost == CLOSED {
                continue;
            }
            if (query.is_goal)(position) {
                goal = Some(position);
                break;
            }
            states[bounds.index_of(position)] = CLOSED << 2 | state & 3;
            for (departure, next) in grid.neighbours(position).enumerate() {
                let known_cost = states[bounds.index_of(next)] >> 2;
                let arrival = if position == query.from { departure } else { arrival };
                let step_cost = (known_cost != CLOSED).then(|| (query.get_step_cost)(position, arrival, departure));
                let Some(total) = step_cost.flatten().map(|step_cost| (cost + step_cost).min(MAX_COST)) else {
                    continue;
                };
                if known_cost == 0 || total < known_cost {
                    touched.push(next);
                    states[bounds.index_of(next)] = total << 2 | departure as u32;
                    frontier.push(Reverse((total + (query.estimate_cost)(next), next.pack())));
                }
            }
        }
        let with_arrival = |position: Cell| (position, (states[bounds.index_of(position)] & 3) as Direction);
        let find_predecessor = |&(position, arrival): &(Cell, Direction)| {
            (position != query.from).then(|| with_arrival(grid.get_neighbour(position, grid.opposite(arrival))))
        };
        let mut path: Path = std::iter::successors(goal.map(with_arrival), find_predecessor).collect();
        path.reverse();
        touched.iter().for_each(|&position| states[bounds.index_of(position)] = 0);
        level.budget.charge(16 * level.clearance() as usize * touched.len())?;
        Ok(goal.map(|_| path))
    }
}
