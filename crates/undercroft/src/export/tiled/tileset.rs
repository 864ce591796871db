//! One flat-coloured tile per `Tile`, as a placeholder for a game's own art.

use super::Lattice;
use super::objects::{Property, Value};
use crate::Tile;
use crate::draw::{self, Bitmap};
use crate::export::{File, Format, png};

/// From left to right in the image, which is also the order of their values.
pub(super) const TILES: [(Tile, &str); 6] = [
    (Tile::Rock, "rock"),
    (Tile::Wall, "wall"),
    (Tile::Floor, "floor"),
    (Tile::Corridor, "corridor"),
    (Tile::Door, "door"),
    (Tile::Water, "water"),
];

pub(super) const NAME: &str = "undercroft";

/// A tile's global ID in the layer; 0 means no tile.
pub(super) fn get_gid(tile: Tile) -> u8 {
    tile as u8 + 1
}

pub(super) fn get_tile_properties(tile: Tile) -> [Property<'static>; 1] {
    [("walkable", Value::Bool(tile.is_walkable()))]
}

/// The name encodes every parameter of the image, so maps in one directory can share it.
pub(super) fn get_image_name(lattice: Lattice) -> String {
    let shape = lattice.hex_side.map_or("tiles", |_| "hexes");
    format!("{NAME}-{shape}-{}.png", lattice.width)
}

pub(super) fn get_image_width(lattice: Lattice) -> u32 {
    lattice.width * TILES.len() as u32
}

pub(in crate::export) fn render_tileset(lattice: Lattice) -> File {
    let mut rgba = Vec::new();
    for y in 0..lattice.height {
        for (tile, _) in TILES {
            let color = draw::get_tile_color(tile).0;
            let row = (0..lattice.width).map(|x| lattice.contains_pixel(x, y));
            rgba.extend(row.flat_map(|is_inside| if is_inside { color } else { [0; 4] }));
        }
    }
    let image = Bitmap { width: get_image_width(lattice), height: lattice.height, rgba };
    File { name: get_image_name(lattice), media_type: Format::Png.media_type(), bytes: png::encode_bitmap(&image) }
}
