//! `wander`: a drunkard's walk.

use std::hint::select_unpredictable;

use super::area;
use crate::geometry::{Cell, Grid, Mask, Rect};
use crate::level::{Level, StepResult};
use crate::rng::Rng;
use crate::schema::{Param, ParamType, StepSpec};
use crate::steps::{Action, Step, StepContext};

static FLOOR: Param =
    Param::new("floor", ParamType::Share, "The share of the area to end up as floor.").with_default("40%");

static SPEC: StepSpec = StepSpec {
    verb: "wander",
    help: "Digs a drunkard's walk until enough is floor.",
    params: &[&FLOOR, &area::X, &area::Y, &area::W, &area::H],
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Run(run) };

/// Steps without carving after which the walker jumps to rock beside its trail. A pure random walk would need time
/// quadratic in a narrow map's length.
const MAX_IDLE_STEPS: u32 = 48;
const EVENT_COUNT: u32 = 20;

fn run(level: &mut Level, context: &mut StepContext) -> StepResult {
    let share = context.roll_param(&FLOOR) as u32;
    let area::Area { bounds: area, window, free: mut rock } = area::roll_area(level, context)?;
    let to_window = Cell::default() - window.top_left();
    let mut existing_floor = level.floor().crop(window);
    rock.difference_with(&existing_floor);
    existing_floor.intersect_with(&existing_floor.create_from_rect(area.translate(to_window)));
    let target_count = (area.area() * share).div_ceil(100).saturating_sub(existing_floor.count());
    let feasible_count = target_count.min(rock.count());
    level.log.record_count(["dug", "cells"], feasible_count, target_count);
    level.budget.charge_mask_passes(&rock, EVENT_COUNT as usize / 2)?;

    let area = area.intersection(level.interior()).translate(to_window);
    let (initial_rock, mut carved) = (rock.clone(), existing_floor);
    let trail = vec![[0; 2]; feasible_count as usize + 1];
    let mut walker = Walker {
        grid: level.grid(),
        area,
        cell: area.center(),
        rock,
        trail,
        trail_length: 0,
        rng: context.create_item_rng(0),
    };
    // For rock that is not adjacent to the trail, such as a corner cut off by rooms.
    let mut fallback_cells = area.cells();
    let mut carved_count = 0;
    for event in 1..=EVENT_COUNT {
        let goal = feasible_count * event / EVENT_COUNT;
        while carved_count < goal {
            let (count, steps) = walker.walk_and_carve(goal - carved_count);
            carved_count += count;
            level.budget.charge(steps as usize)?;
            if carved_count < goal {
                let rock = walker
                    .find_rock_beside_trail()
                    .or_else(|| fallback_cells.find(|&cell| walker.rock.contains_unchecked(cell)));
                walker.cell = rock.expect("no more cells are dug than were counted");
            }
        }
        carved.clone_from(&initial_rock);
        carved.difference_with(&walker.rock);
        level.carve_cave(&carved, window.top_left());
        level.log.record_event()?;
    }
    Ok(())
}

struct Walker {
    grid: Grid,
    area: Rect,
    cell: Cell,
    /// The cells that may still be carved.
    rock: Mask,
    /// Carved cells that may have adjacent rock.
    trail: Vec<[i16; 2]>,
    trail_length: usize,
    rng: Rng,
}

impl Walker {
    /// Walks until `target_count` cells are carved or `MAX_IDLE_STEPS` pass without carving. Returns the cell count
    /// and the step count.
    fn walk_and_carve(&mut self, target_count: u32) -> (u32, u32) {
        let (start, goal) = (self.trail_length, self.trail_length + target_count as usize);
        let (mut length, mut steps, mut last_carve_step, mut cell) = (start, 0, 0, self.cell);
        // No branch depends on the RNG: it would be mispredicted at every other step.
        while length < goal && steps - last_carve_step < MAX_IDLE_STEPS {
            let is_carved = self.rock.remove(cell);
            self.trail[length] = [cell.x as i16, cell.y as i16];
            length += usize::from(is_carved);
            last_carve_step = select_unpredictable(is_carved, steps, last_carve_step);
            let next = self.grid.get_neighbour(cell, self.rng.roll_below(self.grid.side_count()));
            self.cell = cell;
            cell = if self.area.contains(next) { next } else { cell };
            steps += 1;
        }
        self.trail_length = length;
        ((length - start) as u32, steps)
    }

    /// A rock cell adjacent to the most recent trail cell that has one.
    fn find_rock_beside_trail(&mut self) -> Option<Cell> {
        loop {
            let [x, y] = self.trail[self.trail_length.checked_sub(1)?];
            let cell = Cell::new(x.into(), y.into());
            match self.rock.get_neighbour_mask(self.grid, cell).side_bits() {
                0 => self.trail_length -= 1,
                sides => return Some(self.grid.get_neighbour(cell, self.rng.choose_set_bit(sides))),
            }
        }
    }
}
