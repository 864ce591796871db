//! Tiled's XML.

use std::io::Result;

use quick_xml::events::{BytesDecl, BytesText, Event};

use super::objects::{Layers, Object, Property, get_map_properties};
use super::tileset::{self, TILES};
use super::{Lattice, TILE_LAYER, TILED_VERSION, VERSION};
use crate::Dungeon;
use crate::export::xml::{self, Writer, create_element, to_attribute};

pub(in crate::export) fn write_tmx(dungeon: &Dungeon, lattice: Lattice) -> Vec<u8> {
    xml::write_document(|writer| write_map(writer, dungeon, lattice))
}

fn write_map(writer: &mut Writer, dungeon: &Dungeon, lattice: Lattice) -> Result<()> {
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let Layers { layers, next_layer_id, next_object_id } = Layers::new(dungeon, lattice);
    let mut map = create_element(
        writer,
        "map",
        &[
            ("version", &VERSION),
            ("tiledversion", &TILED_VERSION),
            ("orientation", &lattice.orientation()),
            ("renderorder", &"right-down"),
            ("width", &dungeon.width()),
            ("height", &dungeon.height()),
            ("tilewidth", &lattice.width),
            ("tileheight", &lattice.height),
            ("infinite", &0),
            ("nextlayerid", &next_layer_id),
            ("nextobjectid", &next_object_id),
        ],
    );
    if let Some(side) = lattice.hex_side {
        map = map
            .with_attribute(to_attribute("hexsidelength", side))
            .with_attributes([("staggeraxis", "y"), ("staggerindex", "odd")]);
    }
    map.write_inner_content(|writer| {
        write_properties(writer, &get_map_properties(dungeon))?;
        write_tileset(writer, lattice)?;
        write_tile_layer(writer, dungeon)?;
        for layer in &layers {
            create_element(writer, "objectgroup", &[("id", &layer.id), ("name", &layer.name)]).write_inner_content(
                |writer| layer.objects.iter().try_for_each(|object| write_object(writer, object)),
            )?;
        }
        Ok(())
    })?;
    Ok(())
}

fn write_tileset(writer: &mut Writer, lattice: Lattice) -> Result<()> {
    let element = create_element(
        writer,
        "tileset",
        &[
            ("firstgid", &1),
            ("name", &tileset::NAME),
            ("tilewidth", &lattice.width),
            ("tileheight", &lattice.height),
            ("tilecount", &TILES.len()),
            ("columns", &TILES.len()),
        ],
    );
    element.write_inner_content(|writer| {
        let (source, width) = (tileset::get_image_name(lattice), tileset::get_image_width(lattice));
        create_element(writer, "image", &[("source", &source), ("width", &width), ("height", &lattice.height)])
            .write_empty()?;
        for (tile, name) in TILES {
            create_element(writer, "tile", &[("id", &(tile as u8)), ("type", &name)])
                .write_inner_content(|writer| write_properties(writer, &tileset::get_tile_properties(tile)))?;
        }
        Ok(())
    })?;
    Ok(())
}

fn write_tile_layer(writer: &mut Writer, dungeon: &Dungeon) -> Result<()> {
    let (width, height) = (dungeon.width(), dungeon.height());
    create_element(writer, "layer", &[("id", &1), ("name", &TILE_LAYER), ("width", &width), ("height", &height)])
        .write_inner_content(|writer| {
            let csv = format_csv(dungeon);
            create_element(writer, "data", &[("encoding", &"csv")]).write_text_content(BytesText::new(&csv))?;
            Ok(())
        })?;
    Ok(())
}

fn format_csv(dungeon: &Dungeon) -> String {
    let mut csv = String::from("\n");
    for row in dungeon.tiles().chunks(dungeon.width() as usize) {
        csv.extend(row.iter().flat_map(|&tile| [char::from(b'0' + tileset::get_gid(tile)), ',']));
        csv.push('\n');
    }
    // The `tiled` crate rejects a comma after the last value.
    csv.remove(csv.len() - 2);
    csv
}

fn write_object(writer: &mut Writer, object: &Object) -> Result<()> {
    let Object { id, name, kind, position: [x, y], size, properties } = object;
    let mut element =
        create_element(writer, "object", &[("id", id), ("name", name), ("type", kind), ("x", x), ("y", y)]);
    if let Some([width, height]) = size {
        element = element.with_attributes([to_attribute("width", width), to_attribute("height", height)]);
    }
    element.write_inner_content(|writer| {
        if size.is_none() {
            writer.create_element("point").write_empty()?;
        }
        write_properties(writer, properties)
    })?;
    Ok(())
}

fn write_properties(writer: &mut Writer, properties: &[Property]) -> Result<()> {
    writer.create_element("properties").write_inner_content(|writer| {
        for (name, value) in properties {
            create_element(writer, "property", &[("name", name), ("type", &value.type_name()), ("value", value)])
                .write_empty()?;
        }
        Ok(())
    })?;
    Ok(())
}
