//! A dungeon as a file for a game, an editor, a virtual tabletop or a printer.
//!
//! [`Dungeon::to_ascii`](crate::Dungeon::to_ascii) and [`Dungeon::to_json`](crate::Dungeon::to_json)
//! are always there. `export`, which writes every format, needs the cargo feature `export`.

mod file;
mod format;
mod png;
mod size;
mod svg;
mod tiled;
mod uvtt;
mod xml;

pub use file::{Export, File, export, get_file_stem};
pub use format::{ExportError, Format, Options, SecretDoors, Setting};
pub use size::{Size, get_export_size};
