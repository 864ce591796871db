//! Random numbers for decoration.

use super::plane::{Point, vec2};
use crate::rng::RngSeed;

/// Selects the random stream, so that decorations are uncorrelated.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Rock,
    Bump,
    Hatch,
    Ripple,
    Debris,
}

/// A generator seeded only by purpose and position: it cannot affect generation, is independent of the viewport,
/// and is unchanged by edits to other rooms.
pub(super) struct DecorationRng(RngSeed);

impl DecorationRng {
    pub fn new(purpose: Purpose, x: i32, y: i32) -> Self {
        Self(RngSeed::default().derive(purpose as u64).derive_at(x, y))
    }

    /// A uniform value in `0..1`.
    pub fn next_fraction(&mut self) -> f64 {
        self.0 = self.0.derive(0);
        f64::from((self.0.bits() >> 40) as u32) / f64::from(1 << 24)
    }

    /// A uniform value in `-amplitude..amplitude`.
    pub fn next_offset(&mut self, amplitude: f64) -> f64 {
        (self.next_fraction() * 2.0 - 1.0) * amplitude
    }

    pub fn next_jitter(&mut self, amplitude: f64) -> Point {
        vec2(self.next_offset(amplitude), self.next_offset(amplitude))
    }
}
