//! A dungeon from a short text recipe and a seed, the same everywhere.
//!
//! ```
//! use undercroft::{Recipe, Tile};
//!
//! let recipe = Recipe::parse(
//!     "map w=64 h=40
//!      room rect|round count=10
//!      connect path loops=20%
//!      doors
//!      start
//!      exit",
//! )?;
//! let dungeon = recipe.generate("42")?;
//!
//! let start = dungeon.start().unwrap();
//! assert_eq!(dungeon.tile(start), Tile::Floor);
//! assert!(dungeon.distances(start).get(dungeon.exit().unwrap()).is_some());
//! # Ok::<(), undercroft::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod analysis;
mod ascii;
#[cfg(feature = "draw")]
pub mod draw;
mod dungeon;
#[cfg(feature = "editor")]
pub mod editor;
mod error;
#[cfg(feature = "export")]
pub mod export;
mod geometry;
mod graph;
pub mod import;
mod json;
mod level;
mod link;
#[cfg(feature = "play")]
pub mod play;
mod presets;
mod recipe;
mod rng;
mod run;
mod schema;
pub mod steps;
#[cfg(feature = "survey")]
pub mod survey;
mod syntax;
mod unicode;

pub use analysis::{Comparison, Distances, Metric, Metrics, Rule};
pub use dungeon::{Door, DoorKind, Dungeon, Note, Room, Shape, Thing, Tile};
pub use error::Error;
pub use geometry::{Cell, Grid, Rect};
pub use graph::Regions;
pub use json::ImportError;
pub use link::{Link, LinkError};
pub use presets::{PRESETS, Preset};
pub use recipe::Recipe;
pub use run::{Frame, Origins, Progress};

/// The format of links and JSON. A recipe and a seed give the same map in every release that reads it.
pub const FORMAT: u32 = 1;
