//! Seeded random number generators. Range sampling is implemented here because `rand` may change its output between
//! releases, and a map must never change.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};
use xxhash_rust::xxh64::xxh64;

use crate::geometry::{Cell, Rect};

/// The seed of an [`Rng`]. Seeds derived with different `part` values are independent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RngSeed(u64);

impl RngSeed {
    pub(crate) fn from_text(text: &str) -> Self {
        Self(xxh64(text.as_bytes(), 0))
    }

    /// The child seed for `part`: the output function of SplitMix64.
    #[inline]
    pub(crate) const fn derive(self, part: u64) -> Self {
        let mut bits = self.0.wrapping_add(part.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ bits >> 31)
    }

    /// The child seed for a position, for values that must not depend on the order in which cells are visited.
    #[inline]
    pub(crate) const fn derive_at(self, x: i32, y: i32) -> Self {
        self.derive((y as u64) << 32 | x as u32 as u64)
    }

    /// One Bernoulli trial, without the cost of creating an [`Rng`].
    pub(crate) const fn roll_chance(self, percent: i32) -> bool {
        (scale_to_range((self.0 >> 32) as u32, 100) as i32) < percent
    }

    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub(crate) fn create_rng(self) -> Rng {
        let state = [0, 1, 2, 3].map(|word| self.derive(u64::MAX - word).0.to_le_bytes());
        let mut seed = [0; 32];
        seed.copy_from_slice(state.as_flattened());
        Rng(Xoshiro256PlusPlus::from_seed(seed))
    }
}

/// Scales 32 random bits to `0..limit`. The bias, below `limit` in 2³², is too small to see on any map.
#[inline]
pub(crate) const fn scale_to_range(bits: u32, limit: u32) -> u32 {
    ((bits as u64 * limit as u64) >> 32) as u32
}

/// The position of the nth set bit of each number below 64.
static SET_BIT_POSITIONS: [[u8; 6]; 64] = {
    let mut table = [[0; 6]; 64];
    let mut entry = 0;
    while entry < 64 * 6 {
        let (bits, position) = (entry / 6, entry % 6);
        if bits >> position & 1 == 1 {
            table[bits][(bits & ((1usize << position) - 1)).count_ones() as usize] = position as u8;
        }
        entry += 1;
    }
    table
};

pub(crate) struct Rng(Xoshiro256PlusPlus);

impl Rng {
    #[inline]
    pub(crate) fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub(crate) fn next_seed(&mut self) -> RngSeed {
        RngSeed(self.next_u64())
    }

    /// A number in `0..limit`.
    #[inline]
    pub(crate) fn roll_below(&mut self, limit: usize) -> usize {
        scale_to_range((self.next_u64() >> 32) as u32, limit as u32) as usize
    }

    /// A number in `low..=high`.
    #[inline]
    pub(crate) fn roll_between(&mut self, low: i32, high: i32) -> i32 {
        low + self.roll_below((high - low + 1) as usize) as i32
    }

    /// A random cell of `rect`, which must not be empty.
    #[inline]
    pub(crate) fn roll_cell_in(&mut self, rect: Rect) -> Cell {
        let word = self.next_u64();
        rect.top_left()
            + Cell::new(
                scale_to_range(word as u32, rect.w as u32) as i32,
                scale_to_range((word >> 32) as u32, rect.h as u32) as i32,
            )
    }

    #[inline]
    pub(crate) fn roll_chance(&mut self, percent: i32) -> bool {
        (self.roll_below(100) as i32) < percent
    }

    /// The position of a random set bit among the low six of `bits`.
    #[inline]
    pub(crate) fn choose_set_bit(&mut self, bits: u8) -> usize {
        SET_BIT_POSITIONS[usize::from(bits & 63)][self.roll_below(bits.count_ones() as usize)].into()
    }

    /// Removes and returns a random element of `items`.
    pub(crate) fn take_random<Item>(&mut self, items: &mut Vec<Item>) -> Option<Item> {
        let index = self.roll_below(items.len());
        (!items.is_empty()).then(|| items.swap_remove(index))
    }
}
