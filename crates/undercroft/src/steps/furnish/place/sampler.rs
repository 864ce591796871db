//! Draws vacant cells of a mask uniformly.

use crate::geometry::{Cell, Mask, iterate_set_bits};
use crate::level::{Level, StepResult};
use crate::rng::Rng;

pub(super) struct CellSampler {
    eligible: Mask,
    /// For each word of `eligible`, the number of cells up to and including it.
    prefix_sums: Vec<u32>,
    /// The eligible cells that hold none of the first `known_thing_count` things.
    vacant_count: u32,
    known_thing_count: usize,
}

impl CellSampler {
    pub(super) fn new(level: &Level, eligible: Mask) -> Self {
        let mut total = 0;
        let prefix_sums = eligible.words().iter().map(|word| {
            total += word.count_ones();
            total
        });
        let prefix_sums = prefix_sums.collect();
        let mut vacant = eligible.clone();
        level.thing_cells().iter().for_each(|occupied| vacant.difference_with(occupied));
        Self { eligible, prefix_sums, vacant_count: vacant.count(), known_thing_count: level.things().len() }
    }

    pub(super) fn count_vacant_cells(&mut self, level: &Level) -> u32 {
        let new_things = &level.things()[std::mem::replace(&mut self.known_thing_count, level.things().len())..];
        self.vacant_count -=
            new_things.iter().filter(|thing| self.eligible.contains_unchecked(thing.cell)).count() as u32;
        self.vacant_count
    }

    /// Requires a vacant cell. Occupied cells are drawn too and rejected, so that adding monsters moves no
    /// chest except one whose cell they take.
    pub(super) fn draw_vacant_cell(&self, level: &mut Level, rng: &mut Rng) -> StepResult<Cell> {
        let total = self.prefix_sums[self.prefix_sums.len() - 1];
        loop {
            level.budget.charge(16)?;
            let rank = rng.roll_below(total as usize) as u32;
            let index = self.prefix_sums.partition_point(|&sum| sum <= rank);
            let bit = iterate_set_bits(self.eligible.words()[index]).nth((self.prefix_sums[index] - rank - 1) as usize);
            let cell = self.eligible.get_cell_at_bit(index, bit.expect("the word holds the cell of this rank"));
            if !level.is_occupied(cell) {
                return Ok(cell);
            }
        }
    }
}
