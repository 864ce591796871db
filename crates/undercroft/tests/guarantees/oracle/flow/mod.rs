//! The guarantees of `flow`.

pub mod joins;
pub mod lock_model;
pub mod passages;
mod playability;
mod room_graph;

use joins::FlowText;
pub use playability::{check_solution, iterate_keys};
use undercroft::Dungeon;

use super::CheckResult;
use super::board::Board;

pub fn check_flow(dungeon: &Dungeon, board: &Board, flow: &FlowText) -> CheckResult {
    room_graph::check_room_graph(dungeon, flow, passages::find_passages(dungeon, board, flow)?)?;
    playability::check_level_cannot_be_lost(dungeon, board, flow)
}
