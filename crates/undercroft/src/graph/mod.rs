//! Searches and connectivity, over cells and over abstract graphs.

mod adjacency_list;
mod bfs;
mod lock_graph;
mod min_cost_flow;
mod planarity;
mod regions;
mod room_graph;
mod union_find;

pub(crate) use adjacency_list::AdjacencyList;
pub(crate) use bfs::{Bfs, Visit};
pub(crate) use lock_graph::{EdgeWeight, Gate, LockGraph, MAX_IRREVERSIBLE_LOCKS, MAX_SMALL_DOORS, StateSpace};
pub(crate) use min_cost_flow::FlowNetwork;
pub(crate) use planarity::find_embedding;
pub use regions::Regions;
pub(crate) use room_graph::{Passage, find_passages};
pub(crate) use union_find::UnionFind;
