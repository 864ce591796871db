//! The steps that add to finished terrain. They run by stage, whatever the order of their lines.

pub(super) mod doors;
pub(super) mod exit;
pub(super) mod lock;
mod named_cells;
pub(super) mod place;
pub(super) mod secret_doors;
pub(super) mod solvability;
pub(super) mod start;
pub(super) mod water;
