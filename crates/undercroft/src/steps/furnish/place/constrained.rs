//! `place` with `holds`, `min_distance`, `avoidable` or `size`. Each candidate cell is tried once, in random order.

use std::collections::BTreeMap;

use super::obstacles::ObstacleMap;
use super::{AVOIDABLE, COUNT, HOLDS, MIN_DISTANCE, PER, PlacementFilter, SIZE, create_thing, roll_filter_groups};
use crate::dungeon::Thing;
use crate::geometry::{Cell, Mask, Rect};
use crate::graph::{Bfs, Visit};
use crate::level::{Level, StepResult};
use crate::rng::Rng;
use crate::schema::Line;
use crate::steps::StepContext;

pub(super) fn has_constraints(line: &Line) -> bool {
    [&HOLDS, &MIN_DISTANCE, &AVOIDABLE, &SIZE].into_iter().any(|param| line.get_written_span(param).is_some())
}

/// What one thing rolled for `size` and `avoidable`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Footprint {
    size: i32,
    is_avoidable: bool,
}

struct Placer<'a> {
    context: &'a StepContext<'a>,
    obstacles: Box<ObstacleMap>,
    /// With `holds`: the index in `Level::things` of each key that has no holder, by cell.
    keys: Option<BTreeMap<Cell, usize>>,
}

pub(super) fn place_things(level: &mut Level, context: &mut StepContext, eligible_cells: &Mask) -> StepResult {
    level.charge_all_cells()?;
    let keys = context.find_value(&HOLDS).map(|_| find_unheld_keys(level));
    let mut eligible_cells = eligible_cells.clone();
    if let Some(water) = level.water().filter(|_| keys.is_some()) {
        // A holder cannot choose a dry position, so it drains its cells.
        eligible_cells.union_with(water);
    }
    exclude_near_start(level, context, &mut eligible_cells)?;
    let is_per_room = context.find_value(&PER).is_some();
    let groups = if is_per_room {
        vec![(PlacementFilter::roll_filter(context, &mut context.create_item_rng(u32::MAX)), 0)]
    } else {
        roll_filter_groups(level, context)?
    };
    let obstacles = level.scratch.take().map_or_else(|| ObstacleMap::new(level).map(Box::new), Ok)?;
    let mut placer = Placer { context, obstacles, keys };
    for ((filter, target_count), index) in groups.into_iter().zip(0..) {
        let mut allowed = filter.compute_mask(level)?;
        if is_per_room {
            placer.place_in_each_room(level, &allowed, &eligible_cells)?;
        } else {
            allowed.intersect_with(&eligible_cells);
            let (candidates, is_allowed) = (placer.list_candidates(allowed.cells()), |cell| allowed.contains(cell));
            level.budget.charge(allowed.count() as usize)?;
            placer.place_batch(level, &candidates, &is_allowed, target_count, context.create_item_rng(index))?;
        }
    }
    level.scratch.store(placer.obstacles);
    Ok(())
}

fn find_unheld_keys(level: &Level) -> BTreeMap<Cell, usize> {
    let mut keys = BTreeMap::new();
    for (index, thing) in level.things().iter().enumerate() {
        if thing.key.is_some() {
            keys.insert(thing.cell, index);
        } else if thing.held_key.is_some() {
            keys.remove(&thing.cell);
        }
    }
    keys
}

fn exclude_near_start(level: &mut Level, context: &StepContext, cells: &mut Mask) -> StepResult {
    let Some(value) = context.find_value(&MIN_DISTANCE) else { return Ok(()) };
    let min_distance = value.roll(&mut context.create_item_rng(u32::MAX - 1)) as u32;
    let Some(start) = level.start() else {
        return context.fail_attempt("no `start` has run; move it out of its `repeat`");
    };
    level.search_floor(&mut Bfs::default(), start, |cell, distance| {
        if distance >= min_distance {
            return Visit::Stop;
        }
        cells.remove(cell);
        Visit::Spread
    });
    Ok(())
}

impl Placer<'_> {
    fn list_candidates(&self, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
        cells.filter(|cell| self.keys.as_ref().is_none_or(|keys| keys.contains_key(cell))).collect()
    }

    fn place_in_each_room(&mut self, level: &mut Level, allowed: &Mask, eligible_cells: &Mask) -> StepResult {
        for id in 0..level.rooms().len() {
            if allowed.contains_unchecked(level.rooms()[id].center) {
                let room = level.rooms()[id].clone();
                let is_allowed = |cell| room.contains(cell) && eligible_cells.contains_unchecked(cell);
                let candidates = self.list_candidates(room.cells().filter(|&cell| is_allowed(cell)));
                let mut rng = self.context.create_item_rng(room.id);
                let count = self.context.get_value(&COUNT).roll(&mut rng) as u32;
                // A room without a key is no shortfall.
                if self.keys.is_none() || !candidates.is_empty() {
                    self.place_batch(level, &candidates, &is_allowed, count, rng)?;
                }
            }
        }
        if level.rooms().is_empty() {
            level.log.add_note("there are no rooms; leave out `per`");
        }
        Ok(())
    }

    /// Places up to `target_count` things on `candidates`, the largest first. They cover only allowed cells.
    fn place_batch(
        &mut self,
        level: &mut Level,
        candidates: &[Cell],
        is_allowed: &dyn Fn(Cell) -> bool,
        target_count: u32,
        mut rng: Rng,
    ) -> StepResult {
        let (mut footprint_rng, mut counts) = (rng.next_seed().create_rng(), BTreeMap::new());
        level.budget.charge(target_count as usize * (8 + self.context.line.dice_count))?;
        for _ in 0..target_count {
            let [size, avoidable] =
                [&SIZE, &AVOIDABLE].map(|param| self.context.get_value(param).roll(&mut footprint_rng));
            *counts.entry(Footprint { size, is_avoidable: avoidable == 1 }).or_insert(0) += 1;
        }
        let first_index = level.things().len();
        for (footprint, mut remaining_count) in counts.into_iter().rev() {
            level.budget.charge(candidates.len())?;
            let mut candidates = candidates.to_vec();
            while remaining_count > 0
                && let Some(cell) = rng.take_random(&mut candidates)
            {
                level.budget.charge(4 * (footprint.size + level.clearance() + 1).pow(2) as usize)?;
                remaining_count -= u32::from(self.try_place(level, cell, footprint, is_allowed)?);
            }
        }
        level.log.record_count(["placed", "things"], (level.things().len() - first_index) as u32, target_count);
        Ok(())
    }

    /// Places a thing with its top left at `cell`, or with `holds`, in any position that covers the key there.
    fn try_place(
        &mut self,
        level: &mut Level,
        cell: Cell,
        footprint: Footprint,
        is_allowed: &dyn Fn(Cell) -> bool,
    ) -> StepResult<bool> {
        let Footprint { size, is_avoidable } = footprint;
        let key_index = self.keys.as_ref().and_then(|keys| keys.get(&cell).copied());
        let span = if key_index.is_some() { size } else { 1 };
        let origins = Rect::new(cell.x - span + 1, cell.y - span + 1, span, span);
        let must_walk = (2..=level.clearance()).contains(&size);
        let fits = |&rect: &Rect| {
            let is_vacant = |covered| !level.is_occupied(covered) || key_index.is_some() && covered == cell;
            rect.cells().all(|covered| is_allowed(covered) && is_vacant(covered))
                && (!must_walk || self.obstacles.find_body(level, rect).is_some())
        };
        // The last origin is `cell` itself.
        let Some(rect) = origins.cells().map(|Cell { x, y }| Rect::new(x, y, size, size)).filter(fits).last() else {
            return Ok(false);
        };
        if is_avoidable && !self.obstacles.try_add_obstacle(level, rect) {
            return Ok(false);
        }
        if must_walk && !is_avoidable {
            self.obstacles.reserve_body(level, rect);
        }
        let held_key = key_index.and_then(|index| level.things()[index].key);
        level.add_thing(Thing { w: size, h: size, held_key, ..create_thing(self.context, rect.top_left()) })?;
        if let (Some(keys), Some(index)) = (&mut self.keys, key_index) {
            keys.remove(&cell);
            level.move_held_key(index, rect.top_left());
        }
        Ok(true)
    }
}
