//! Tap-to-travel: automatic movement along a planned route.

use super::Game;
use super::distances::SparseDistances;
use crate::Cell;

impl Game {
    /// Takes the first step of the shortest known path to `target`, or to the known cell nearest to it. If `target` is
    /// adjacent, moves into it; if it is the player's cell, searches. A route spends a small key only on `target` itself.
    pub fn start_travel(&mut self, target: Cell) {
        let (grid, from) = (self.dungeon().grid(), self.status.position);
        let target =
            Cell { x: target.x.clamp(-1, self.dungeon().width()), y: target.y.clamp(-1, self.dungeon().height()) };
        self.route = match grid.distance(from, target) {
            0 => return self.search_nearby(),
            1 => vec![target],
            _ => self.plan_route(target),
        };
        self.continue_travel();
    }

    /// Whether the route has steps left. Damage or a newly alerted monster cancels it.
    pub fn is_travelling(&self) -> bool {
        self.status.outcome.is_none() && !self.route.is_empty()
    }

    /// Takes the next step of the route, if there is one.
    pub fn continue_travel(&mut self) {
        if let Some(cell) = self.route.pop() {
            self.move_into_cell(cell);
            if self.status.position != cell {
                self.route.clear();
            }
        }
    }

    fn plan_route(&self, target: Cell) -> Vec<Cell> {
        let (grid, from) = (self.dungeon().grid(), self.status.position);
        // The exit ends the game, so a route to another cell must not cross it.
        let avoided_cell = self.dungeon().exit().filter(|&exit| exit != target);
        let can_step = |from, to| {
            let wastes_small_key = to != target && self.world.has_closed_small_door(to);
            self.world.was_seen(to) && self.can_step(from, to) && Some(to) != avoided_cell && !wastes_small_key
        };
        let distances = SparseDistances::new(grid, from, |from, to, _| can_step(from, to));
        let end = distances.cells().min_by_key(|&cell| grid.distance(cell, target));
        std::iter::successors(end, |&cell| distances.iter_predecessors(cell).find(|&from| can_step(from, cell)))
            .take_while(|&cell| cell != from)
            .collect()
    }
}
