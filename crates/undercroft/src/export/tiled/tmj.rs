//! Tiled's JSON. Fields that look optional are not: without `opacity` and `visible`
//! Tiled hides a layer, and without `x` Phaser misplaces it.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::objects::{Layers, Object, Property, get_map_properties};
use super::tileset::{self, TILES};
use super::{Lattice, TILE_LAYER, TILED_VERSION, VERSION};
use crate::Dungeon;

/// The few fixed fields are JSON values; the long lists are not, which would take far more memory.
#[derive(Serialize)]
struct Map<'a> {
    #[serde(flatten)]
    header: Value,
    layers: Vec<Layer<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Layer<'a> {
    Tiles {
        #[serde(flatten)]
        header: Value,
        data: Vec<u8>,
    },
    Objects {
        #[serde(flatten)]
        header: Value,
        objects: Vec<ObjectEntry<'a>>,
    },
}

#[derive(Serialize)]
struct ObjectEntry<'a> {
    id: usize,
    name: &'a str,
    r#type: &'a str,
    x: u32,
    y: u32,
    width: u32,
    height: u32,
    rotation: u32,
    visible: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    point: bool,
    properties: Properties<'a>,
}

struct Properties<'a>(&'a [Property<'a>]);

impl Serialize for Properties<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Entry<T> {
            name: &'static str,
            r#type: &'static str,
            value: T,
        }
        serializer.collect_seq(self.0.iter().map(|&(name, value)| Entry { name, r#type: value.type_name(), value }))
    }
}

pub(in crate::export) fn write_tmj(dungeon: &Dungeon, lattice: Lattice) -> Vec<u8> {
    let objects = Layers::new(dungeon, lattice);
    let mut header = json!({
        "type": "map",
        "version": VERSION,
        "tiledversion": TILED_VERSION,
        "orientation": lattice.orientation(),
        "renderorder": "right-down",
        "infinite": false,
        "width": dungeon.width(),
        "height": dungeon.height(),
        "tilewidth": lattice.width,
        "tileheight": lattice.height,
        "nextlayerid": objects.next_layer_id,
        "nextobjectid": objects.next_object_id,
        "properties": Properties(&get_map_properties(dungeon)),
        "tilesets": [create_tileset_entry(lattice)],
    });
    if let Some(side) = lattice.hex_side {
        header["hexsidelength"] = side.into();
        header["staggeraxis"] = "y".into();
        header["staggerindex"] = "odd".into();
    }

    let mut layers = vec![create_tile_layer(dungeon)];
    layers.extend(objects.layers.iter().map(|layer| {
        let mut header = create_layer_header(layer.id, layer.name, "objectgroup");
        header["draworder"] = "topdown".into();
        let objects = layer.objects.iter().map(create_object_entry).collect();
        Layer::Objects { header, objects }
    }));
    serde_json::to_vec(&Map { header, layers }).expect("every key is a string")
}

fn create_tileset_entry(lattice: Lattice) -> Value {
    let tiles = TILES.map(|(tile, name)| {
        let properties = tileset::get_tile_properties(tile);
        json!({ "id": tile as u8, "type": name, "properties": Properties(&properties) })
    });
    json!({
        "firstgid": 1,
        "name": tileset::NAME,
        "image": tileset::get_image_name(lattice),
        "imagewidth": tileset::get_image_width(lattice),
        "imageheight": lattice.height,
        "tilewidth": lattice.width,
        "tileheight": lattice.height,
        "columns": TILES.len(),
        "tilecount": TILES.len(),
        "margin": 0,
        "spacing": 0,
        "tiles": tiles,
    })
}

fn create_layer_header(id: usize, name: &str, kind: &str) -> Value {
    json!({ "id": id, "name": name, "type": kind, "x": 0, "y": 0, "opacity": 1, "visible": true })
}

fn create_tile_layer(dungeon: &Dungeon) -> Layer<'static> {
    let mut header = create_layer_header(1, TILE_LAYER, "tilelayer");
    header["width"] = dungeon.width().into();
    header["height"] = dungeon.height().into();
    let data = dungeon.tiles().iter().copied().map(tileset::get_gid).collect();
    Layer::Tiles { header, data }
}

fn create_object_entry<'a>(object: &'a Object) -> ObjectEntry<'a> {
    let [x, y] = object.position;
    let [width, height] = object.size.unwrap_or_default();
    ObjectEntry {
        id: object.id,
        name: object.name,
        r#type: object.kind,
        x,
        y,
        width,
        height,
        rotation: 0,
        visible: true,
        point: object.size.is_none(),
        properties: Properties(&object.properties),
    }
}
