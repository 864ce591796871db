//! Maps for the Tiled editor and for engines that read its two formats.
//!
//! `objects` builds a map's contents; `tmj` and `tmx` only serialise them.

mod lattice;
mod objects;
mod tileset;
mod tmj;
mod tmx;

pub(super) use lattice::Lattice;
pub(super) use tileset::render_tileset;
pub(super) use tmj::write_tmj;
pub(super) use tmx::write_tmx;

/// The version of the formats. Later ones add nothing that these maps need.
const VERSION: &str = "1.8";

/// The editor release that the files are tested with. Excalibur and pytiled_parser require the field.
const TILED_VERSION: &str = "1.8.2";

/// The name of the one tile layer, whose id is 1.
const TILE_LAYER: &str = "tiles";
