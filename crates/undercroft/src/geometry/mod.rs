//! Cells, the two grids, and sets of cells. Knows nothing of dungeons.

mod body;
mod cell;
mod grid;
mod mask;
mod neighbour_mask;
mod run_length_set;
mod window;

pub(crate) use body::Body;
pub use cell::{Cell, Rect};
pub(crate) use grid::Direction;
pub use grid::Grid;
pub(crate) use mask::{Mask, WordNeighbourhood, iterate_set_bits};
pub(crate) use run_length_set::{Run, RunLengthSet};
