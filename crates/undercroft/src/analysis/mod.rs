//! Queries on a finished dungeon: distances, paths, metrics and rules about them.

mod fov;
mod metrics;
mod routes;
mod rule;
mod waypoints;

pub use metrics::{Metric, Metrics};
pub use routes::Distances;
pub use rule::{Comparison, Rule};
pub(crate) use waypoints::plan_solution;
