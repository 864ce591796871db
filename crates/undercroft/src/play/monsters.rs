//! Monsters wait until they see the player, and then chase.

use super::distances::SparseDistances;
use super::world::{MonsterId, World};
use crate::{Cell, Rect};

/// A monster stops chasing beyond this path distance from the player.
const MAX_CHASE_DISTANCE: u32 = 16;

/// The chasing monsters, in turn order.
#[derive(Default)]
pub(super) struct Chasers(Vec<MonsterId>);

impl Chasers {
    /// Starts the chase for the monsters on `visible_cells`, which see the player because the field of view is
    /// symmetric. Returns whether any was not already chasing.
    pub fn alert_monsters(&mut self, world: &World, visible_cells: &[Cell]) -> bool {
        let previous_count = self.0.len();
        for id in visible_cells.iter().filter_map(|&cell| world.get_state(cell).monster) {
            if !self.0.contains(&id) {
                self.0.push(id);
            }
        }
        self.0.len() > previous_count
    }

    /// Each chaser attacks or moves one cell. Returns the number of attacks.
    pub fn run_turn(&mut self, world: &mut World, player: Cell) -> u32 {
        if self.0.is_empty() {
            return 0;
        }
        let distances = SparseDistances::new(world.dungeon.grid(), player, |_, cell, distance| {
            distance <= MAX_CHASE_DISTANCE && world.is_passable_for_monsters(cell)
        });
        // A visible monster without a path stays in the list, so that it is not reported again.
        self.0.retain(|&id| {
            let mut cells = world.get_monster(id).bounds().cells();
            world.is_monster_alive(id)
                && cells.any(|cell| distances.get_distance(cell).is_some() || world.is_visible(cell))
        });
        let mut attack_count = 0;
        for &id in &self.0 {
            let body = world.get_monster(id).bounds();
            if measure_body_distance(&distances, body) == Some(1) {
                attack_count += 1;
            } else if let Some(top_left) = find_next_position(world, id, body, &distances) {
                world.move_monster(id, top_left);
            }
        }
        attack_count
    }
}

/// The steps from the player to the nearest cell of `body`.
fn measure_body_distance(distances: &SparseDistances, body: Rect) -> Option<u32> {
    body.cells().filter_map(|cell| distances.get_distance(cell)).min()
}

/// The top left cell to which monster `id` moves, given the `distances` from the player.
fn find_next_position(world: &World, id: MonsterId, body: Rect, distances: &SparseDistances) -> Option<Cell> {
    let is_free = |cell| world.get_state(cell).monster.is_none_or(|other| other == id);
    let origin = body.top_left();
    if body.area() == 1 {
        return distances.iter_predecessors(origin).find(|&cell| is_free(cell));
    }
    // The player's way may be too narrow for the body, so it searches the positions where it fits.
    let move_body = |top_left: Cell| body.translate(top_left - origin);
    let is_vacant =
        |cell| world.is_passable_for_monsters(cell) && is_free(cell) && distances.get_distance(cell) != Some(0);
    let positions = SparseDistances::new(world.dungeon.grid(), origin, |_, top_left, distance| {
        distance <= MAX_CHASE_DISTANCE && move_body(top_left).cells().all(is_vacant)
    });
    let target =
        positions.cells().min_by_key(|&cell| measure_body_distance(distances, move_body(cell)).unwrap_or(u32::MAX));
    let path = std::iter::successors(target, |&cell| positions.iter_predecessors(cell).next());
    path.take_while(|&cell| cell != origin).last()
}
