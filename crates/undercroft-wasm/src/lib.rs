//! Undercroft for JavaScript. These bindings convert values and errors, and nothing else.
//!
//! There are two builds. The lean one is optimised for size and holds what the page needs for its
//! first map. The one with the feature `full` is optimised for speed and holds everything: the page
//! fetches it next, and the npm package ships it.

mod argument;
pub mod convert;
mod draw_arguments;
pub mod link;
pub mod picture;
pub mod presets;
pub mod scene;
pub mod seed;
mod typescript;

#[cfg(feature = "full")]
pub mod dungeon;
#[cfg(feature = "full")]
pub mod edit;
#[cfg(feature = "full")]
pub mod export;
#[cfg(feature = "full")]
pub mod import;
#[cfg(feature = "full")]
pub mod queries;
#[cfg(feature = "full")]
pub mod survey;
#[cfg(feature = "full")]
pub mod walk;
