//! Keeps every route open while `avoidable` things are added as obstacles.
//!
//! An obstacle is accepted only if the free cells beside it stay connected within one cell of it. That test takes
//! constant time, and preserves every loop as well as every region.

use crate::geometry::{Cell, Grid, Mask, Rect};
use crate::graph::{Bfs, Visit};
use crate::level::{Level, StepResult};

pub(super) struct ObstacleMap {
    /// The floor without doors and obstacles.
    free_cells: Mask,
    /// The cells that no obstacle may cover.
    reserved: Mask,
    /// With a clearance above 1: the positions at which its body fits and can walk to the start.
    body_positions: Option<Mask>,
}

impl ObstacleMap {
    pub(super) fn new(level: &Level) -> StepResult<Self> {
        level.charge_all_cells()?;
        let (mut free_cells, mut reserved) = (level.floor().clone(), level.floor().create_empty());
        for door in level.doors() {
            free_cells.remove(door.cell);
            level.grid().touching(door.cell).for_each(|cell| reserved.insert(cell));
        }
        let body_positions = (level.clearance() > 1).then(|| find_body_positions(level)).transpose()?;
        let mut map = Self { free_cells, reserved, body_positions };
        let keys = level.things().iter().filter(|thing| thing.is_key()).map(|key| key.cell);
        for cell in keys.chain(level.start()).chain(level.exit()) {
            map.reserve_body(level, Rect::spanning(cell, cell));
        }
        for room in level.rooms().iter().filter(|_| level.clearance() > 1) {
            _ = [room.center]
                .into_iter()
                .chain(room.cells())
                .any(|cell| map.reserve_body(level, Rect::spanning(cell, cell)));
        }
        Ok(map)
    }

    /// A position of the clearance body that encloses `rect` and can walk to the start.
    pub(super) fn find_body(&self, level: &Level, rect: Rect) -> Option<Rect> {
        let (positions, body) = (self.body_positions.as_ref()?, level.body());
        let positions =
            body.iterate_covering_positions(rect.top_left()).filter(|&position| positions.contains(position));
        positions.map(|position| body.get_rect(position)).find(|cells| cells.encloses(rect))
    }

    /// Keeps obstacles off [`Self::find_body`], and returns whether there is one.
    pub(super) fn reserve_body(&mut self, level: &Level, rect: Rect) -> bool {
        self.find_body(level, rect).inspect(|&body| self.reserved.fill_rect(body)).is_some()
    }

    /// Adds an obstacle on the floor cells of `rect`, unless it would cut a route.
    pub(super) fn try_add_obstacle(&mut self, level: &Level, rect: Rect) -> bool {
        let (grid, side) = (level.grid(), level.clearance());
        let blocked_positions = Rect::new(rect.x - side / 2, rect.y - side / 2, rect.w + side - 1, rect.h + side - 1);
        if self.reserved.intersects_rect(rect)
            || !preserves_connectivity(grid, &self.free_cells, rect)
            || self
                .body_positions
                .as_ref()
                .is_some_and(|positions| !preserves_connectivity(grid, positions, blocked_positions))
        {
            return false;
        }
        // One neighbour stays free, so that the thing and its room can be reached.
        let is_in_room = |cell| level.room_cells().contains_unchecked(cell);
        let neighbours = iterate_neighbours(grid, &self.free_cells, rect);
        let neighbours = neighbours.filter(|&cell| is_in_room(cell) || !rect.cells().any(is_in_room));
        let Some(access) = neighbours.max_by_key(|&cell| self.reserved.contains_unchecked(cell)) else { return false };
        self.reserved.insert(access);
        self.free_cells.erase_rect(rect);
        if let Some(positions) = &mut self.body_positions {
            positions.erase_rect(blocked_positions.intersection(level.interior()));
        }
        true
    }
}

fn find_body_positions(level: &Level) -> StepResult<Mask> {
    level.charge_all_cells()?;
    let mut positions = level.body().find_positions(level.floor());
    if let Some(start) = level.start() {
        let sources = level.body().iterate_covering_positions(start).filter(|&position| positions.contains(position));
        let mut unreached = positions.clone();
        Bfs::frontier_only().search_cells(level.grid(), &mut unreached, sources, |_, _| Visit::Spread);
        positions.difference_with(&unreached);
    }
    Ok(positions)
}

/// The cells of `mask` outside `rect` that share a side with one of its cells inside. Some are repeated.
fn iterate_neighbours(grid: Grid, mask: &Mask, rect: Rect) -> impl Iterator<Item = Cell> {
    let neighbours = rect.cells().filter(|&cell| mask.contains(cell)).flat_map(move |cell| grid.neighbours(cell));
    neighbours.filter(move |&cell| !rect.contains(cell) && mask.contains(cell))
}

/// Whether the neighbours of `rect` in `mask` are connected through the ring of cells round it.
fn preserves_connectivity(grid: Grid, mask: &Mask, rect: Rect) -> bool {
    let window = rect.expand(1);
    let mut reached: Vec<Cell> = iterate_neighbours(grid, mask, rect).take(1).collect();
    let mut index = 0;
    while let Some(&cell) = reached.get(index) {
        for next in grid.neighbours(cell) {
            if window.contains(next) && !rect.contains(next) && mask.contains(next) && !reached.contains(&next) {
                reached.push(next);
            }
        }
        index += 1;
    }
    iterate_neighbours(grid, mask, rect).all(|cell| reached.contains(&cell))
}
