//! The steps that shape terrain. They run from top to bottom.

mod area;
pub(super) mod clearance;
pub(super) mod connect;
pub(super) mod cull;
pub(super) mod flow;
pub(super) mod maze;
mod maze_scale;
pub(super) mod noise;
pub(super) mod prune;
pub(super) mod room;
pub(super) mod smooth;
pub(super) mod wander;
