//! Widens every neck of the floor, so that the body can follow any walk.
//!
//! Each floor cell is assigned a nearby body position. Where two adjacent cells have positions that are not connected
//! locally, the floor has a neck, and the cheapest way between the positions is dug. Shallow recesses, such as the
//! tips of a round room, take the position of their neighbour and stay as they are.

use std::collections::{BTreeMap, VecDeque};

use super::contact::{count_entered_rock, get_step, has_contact};
use super::search::{BodySearch, Query};
use super::validation::is_grown;
use crate::dungeon::Shape;
use crate::geometry::{Body, Cell, Grid, Mask, Rect};
use crate::graph::Regions;
use crate::level::{Level, StepResult};

/// Relative to a step, which costs 1.
const ROCK_COST: u32 = 20;
const CONTACT_COST: u32 = 60;
/// In body sizes. Only walls that may not be dug leave a cell farther from its position, and the limit keeps each
/// search local.
const MAX_SEARCH_DISTANCE: i32 = 8;

struct Widener<'a> {
    level: &'a mut Level,
    body: Body,
    /// The positions at which the body may be dug.
    diggable_positions: Mask,
    /// The cells that may not remain recesses: corridors, tunnels and the centres of cave rooms.
    required_cells: Mask,
    /// The index of the cave or tunnel room that owns a cell.
    grown_room_indices: BTreeMap<Cell, usize>,
    room_additions: BTreeMap<usize, Vec<Cell>>,
    /// For each map cell, its packed position, or 0.
    assigned_positions: Vec<u32>,
    queue: VecDeque<Cell>,
    search: BodySearch,
    has_dug: bool,
}

pub(super) fn widen_floor(level: &mut Level) -> StepResult {
    let mut widener = Widener::new(level);
    // Digging can complete a position by chance, which the next pass connects.
    while widener.run_pass()? {}
    for (index, cells) in widener.room_additions {
        level.extend_room(index, &cells);
    }
    Ok(())
}

/// The interior without barriers and without the walls of a flow.
fn find_diggable_cells(level: &Level) -> Mask {
    let mut diggable = level.floor().create_from_rect(level.interior());
    level.barriers().iter().for_each(|barriers| diggable.difference_with(barriers));
    if let Some(flow) = level.flow() {
        let mut cells = flow.passages.clone();
        level.rooms()[flow.rooms.clone()].iter().for_each(|room| cells.fill_set(&room.cell_set));
        diggable.difference_with(&cells.map_neighbourhoods(Grid::Square, |neighbourhood| neighbourhood.any_touching()));
    }
    diggable.union_with(level.floor());
    diggable
}

impl<'a> Widener<'a> {
    fn new(level: &'a mut Level) -> Self {
        let (body, mut required_cells, mut grown_room_indices) = (level.body(), level.corridors().clone(), Vec::new());
        for (index, room) in level.rooms().iter().enumerate().filter(|(_, room)| is_grown(room)) {
            grown_room_indices.extend(room.cells().map(|cell| (cell, index)));
            required_cells.insert(room.center);
            if room.shape == Shape::Tunnel {
                required_cells.fill_set(&room.cell_set);
            }
        }
        Self {
            body,
            diggable_positions: body.find_positions(&find_diggable_cells(level)),
            required_cells,
            grown_room_indices: grown_room_indices.into_iter().collect(),
            room_additions: BTreeMap::new(),
            assigned_positions: vec![0; level.floor().bounds().area() as usize],
            queue: VecDeque::new(),
            search: BodySearch::default(),
            has_dug: false,
            level,
        }
    }

    /// Returns whether it dug anything.
    fn run_pass(&mut self) -> StepResult<bool> {
        self.level.charge_all_cells()?;
        self.level.budget.charge(4 * self.level.floor().count() as usize)?;
        self.assigned_positions.fill(0);
        let positions = self.body.find_positions(self.level.floor());
        positions.cells().for_each(|position| self.assign_position(position, position));
        for position in positions.cells() {
            self.body.get_rect(position).cells().for_each(|cell| self.assign_position(cell, position));
        }
        self.seed_or_fill_regions(&positions);
        while let Some(cell) = self.queue.pop_front() {
            let position = self.get_position(cell).expect("a queued cell has a position");
            for neighbour in Grid::Square.neighbours(cell) {
                match self.get_position(neighbour) {
                    Some(other) => self.connect_positions(position, other, [cell, neighbour])?,
                    None if self.level.floor().contains_unchecked(neighbour) => self.enter_cell(position, neighbour)?,
                    None => {}
                }
            }
        }
        Ok(std::mem::take(&mut self.has_dug))
    }

    fn get_position(&self, cell: Cell) -> Option<Cell> {
        let packed = self.assigned_positions[self.level.floor().bounds().index_of(cell)];
        (packed != 0).then(|| Cell::unpack(packed))
    }

    /// Does nothing if `cell` has a position.
    fn assign_position(&mut self, cell: Cell, position: Cell) {
        let assigned = &mut self.assigned_positions[self.level.floor().bounds().index_of(cell)];
        if *assigned == 0 {
            *assigned = position.pack();
            self.queue.push_back(cell);
        }
    }

    fn find_diggable_position(&self, cell: Cell) -> Option<Cell> {
        self.body.iterate_covering_positions(cell).find(|&position| self.diggable_positions.contains(position))
    }

    /// Digs a first position in each region that has none. Small cave pockets are filled instead.
    fn seed_or_fill_regions(&mut self, positions: &Mask) {
        let regions = Regions::label_by_sides(self.level.floor(), Grid::Square);
        let areas = regions.compute_areas();
        let max_area = areas.iter().copied().max().unwrap_or(0);
        let min_area = (2 * self.body.size * self.body.size) as u32;
        let mut is_kept: Vec<bool> = areas.iter().map(|&area| area >= min_area.min(max_area)).collect();
        let mut has_position = vec![false; areas.len()];
        for (run, region) in regions.runs() {
            let masks = [positions, self.level.room_cells(), self.level.corridors()];
            is_kept[region as usize] |= masks.iter().any(|mask| mask.intersects_rect(run.rect()));
            has_position[region as usize] |= positions.intersects_rect(run.rect());
        }
        for (run, _) in regions.runs().filter(|&(_, region)| !is_kept[region as usize]) {
            self.level.fill_cave_rect(run.rect());
        }
        for (run, region) in regions.runs().filter(|&(_, region)| is_kept[region as usize]) {
            let cell = run.rect().center();
            if !has_position[region as usize]
                && let Some(position) = self.find_diggable_position(cell)
            {
                has_position[region as usize] = true;
                self.dig_body(position, cell);
            }
        }
    }

    /// Assigns a position to `cell`, whose neighbour has `position`.
    fn enter_cell(&mut self, position: Cell, cell: Cell) -> StepResult {
        let body = self.body;
        let is_recess =
            !self.required_cells.contains_unchecked(cell) && body.get_rect(position).expand(body.size).contains(cell);
        if !is_recess && self.find_diggable_position(cell).is_some() {
            self.dig_path(position, cell, cell, &|goal| body.get_rect(goal).contains(cell))?;
        }
        self.assign_position(cell, position);
        Ok(())
    }

    /// Connects the positions of the adjacent `cells`.
    fn connect_positions(&mut self, from: Cell, to: Cell, cells: [Cell; 2]) -> StepResult {
        let is_open = || Rect::spanning(from, to).cells().all(|position| self.level.is_body_position(position));
        if Grid::Square.distance(from, to) <= 1 || is_open() {
            return Ok(());
        }
        let owner = cells[usize::from(self.level.room_cells().contains_unchecked(cells[0]))];
        self.dig_path(from, to, owner, &|goal| goal == to)
    }

    /// Digs the cheapest path from `from` to a goal near `target`, if there is one. The new floor is of the same
    /// kind as the cell `owner`.
    fn dig_path(&mut self, from: Cell, target: Cell, owner: Cell, is_goal: &dyn Fn(Cell) -> bool) -> StepResult {
        if Grid::Square.distance(from, target) as i32 > MAX_SEARCH_DISTANCE * self.body.size {
            return Ok(());
        }
        // The wider window is only for detours around walls that may not be dug.
        for margin in [1, self.body.size + 1] {
            let (level, window) = (&*self.level, Rect::spanning(from, target).expand(margin));
            let get_step_cost = |position, arrival, departure| {
                let next = position + get_step(departure);
                (window.contains(next) && self.diggable_positions.contains(next)).then(|| {
                    let rock_count = count_entered_rock(level, next, departure);
                    let is_touching =
                        !level.is_body_position(position) && has_contact(level, position, arrival, departure);
                    1 + ROCK_COST * rock_count + CONTACT_COST * u32::from(is_touching)
                })
            };
            let query =
                Query { from, max_cost: u32::MAX, is_goal, estimate_cost: &|_| 0, get_step_cost: &get_step_cost };
            if let Some(path) = self.search.find_path(level, &query)? {
                path.into_iter().for_each(|(position, _)| self.dig_body(position, owner));
                break;
            }
        }
        Ok(())
    }

    fn dig_body(&mut self, position: Cell, owner: Cell) {
        for cell in self.body.get_rect(position).cells() {
            if !self.level.floor().contains_unchecked(cell) {
                self.has_dug = true;
                self.dig_cell(cell, owner);
            }
            self.assign_position(cell, position);
        }
    }

    fn dig_cell(&mut self, cell: Cell, owner: Cell) {
        if let Some(&index) = self.grown_room_indices.get(&owner) {
            self.grown_room_indices.insert(cell, index);
            self.room_additions.entry(index).or_default().push(cell);
            self.level.carve_floor(cell);
        } else if self.level.corridors().contains_unchecked(owner) || self.level.room_cells().contains_unchecked(owner)
        {
            self.level.carve_corridor(cell);
        } else {
            self.level.carve_floor(cell);
        }
    }
}
