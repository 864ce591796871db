//! `tmj` and `tmx`, read by Tiled itself and by the `tiled` crate.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{assert_matches, fs};

use tiled::{Loader, Map, ObjectShape, PropertyValue};
use undercroft::export::Format;
use undercroft::{DoorKind, Dungeon, Grid, Recipe};

use crate::{Image, export_files, generate_dungeon, generate_samples, iter_cells};

/// Returns the map's path and the tileset.
fn save_map(dungeon: &Dungeon, format: Format, cell: u32, directory: &Path) -> (PathBuf, Image) {
    let export = export_files(dungeon, format, cell);
    let tileset = export.tileset.unwrap();
    let path = directory.join(format!("map.{format}"));
    fs::write(&path, export.map.bytes).unwrap();
    fs::write(directory.join(tileset.name), &tileset.bytes).unwrap();
    (path, Image::decode(&tileset.bytes))
}

fn run_tiled_tool(program: &str, options: &[&str], input: &Path, output: &Path) {
    let result = Command::new(program)
        .args(options)
        .args([input, output])
        .env("QT_QPA_PLATFORM", "offscreen")
        .env("XDG_CONFIG_HOME", input.parent().unwrap())
        .output()
        .unwrap_or_else(|error| panic!("{program}, of the package `tiled`, must be on PATH: {error}"));
    assert!(result.status.success(), "{result:?}");
}

#[test]
fn tiled_renders_every_cell_at_its_position_without_gaps() {
    let hide_arguments = ["rooms", "doors", "stairs", "things"].map(|layer| ["--hide-layer", layer]);
    for dungeon in generate_samples() {
        for (format, size) in [(Format::Tmj, 32), (Format::Tmx, 32), (Format::Tmx, 14)] {
            let directory = tempfile::tempdir().unwrap();
            let (path, tileset) = save_map(&dungeon, format, size, directory.path());
            let picture = directory.path().join("drawn.png");
            run_tiled_tool("tmxrasterizer", hide_arguments.as_flattened(), &path, &picture);
            let rendered = Image::decode(&fs::read(picture).unwrap());

            let hex = u32::from(dungeon.grid() == Grid::Hex);
            let (height, pitch) = (tileset.height, tileset.height * (4 - hex) / 4);
            assert_eq!(rendered.width, 47 * size + hex * size / 2);
            assert_eq!(rendered.height, 35 * pitch + height);
            let colors = [0, 1, 2, 3, 4, 5].map(|id| tileset.get_pixel(id * size + size / 2, height / 2));
            assert!((1..6).all(|id| !colors[..id].contains(&colors[id])));

            for cell in iter_cells(&dungeon) {
                let (x, y) = (cell.x as u32, cell.y as u32);
                let expected = colors[" #.,+~".find(dungeon.tile(cell).glyph()).unwrap()];
                let left = x * size + (y & hex) * size / 2;
                for x_offset in [0, size / 2, size - 1] {
                    let actual = rendered.get_pixel(left + x_offset, y * pitch + height / 2);
                    assert_eq!(actual, expected, "{format} {cell:?}");
                }
            }
            for y in height..rendered.height - height {
                assert!((size..rendered.width - size).all(|x| rendered.get_pixel(x, y)[3] == 255));
            }
        }
    }
}

#[test]
fn the_tiled_crate_reads_the_tmx() {
    for dungeon in generate_samples() {
        let directory = tempfile::tempdir().unwrap();
        let (path, _) = save_map(&dungeon, Format::Tmx, 32, directory.path());
        assert_map_matches(&Loader::new().load_tmx_map(path).unwrap(), &dungeon);
    }
}

#[test]
fn tmj_converted_by_tiled_matches_the_dungeon() {
    for dungeon in generate_samples() {
        let directory = tempfile::tempdir().unwrap();
        let (path, _) = save_map(&dungeon, Format::Tmj, 32, directory.path());
        let converted = path.with_extension("tmx");
        run_tiled_tool("tiled", &["--export-map", "tmx"], &path, &converted);
        assert_map_matches(&Loader::new().load_tmx_map(converted).unwrap(), &dungeon);
    }
}

/// Exports `dungeon`, has Tiled load and save it, and returns the saved map's properties.
fn get_properties_after_round_trip(dungeon: &Dungeon, format: Format) -> tiled::Properties {
    let directory = tempfile::tempdir().unwrap();
    let (path, _) = save_map(dungeon, format, 32, directory.path());
    let converted_path = directory.path().join("converted.tmx");
    run_tiled_tool("tiled", &["--export-map", "tmx"], &path, &converted_path);
    Loader::new().load_tmx_map(converted_path).unwrap().properties
}

#[test]
fn tiled_reads_levels_beyond_its_int_range() {
    let recipe = Recipe::parse("map w=12 h=12\nroom w=3 h=3").unwrap();
    for (level, expected) in [
        (2_147_483_647, PropertyValue::IntValue(2_147_483_647)),
        (2_147_483_648, PropertyValue::StringValue("2147483648".into())),
        (4_294_967_295, PropertyValue::StringValue("4294967295".into())),
    ] {
        for format in [Format::Tmj, Format::Tmx] {
            let dungeon = recipe.generate_level("1", level).unwrap();
            assert_eq!(get_properties_after_round_trip(&dungeon, format)["level"], expected, "{format}");
        }
    }
}

#[test]
fn both_formats_have_tiledversion() {
    let dungeon = generate_dungeon("room", "1");
    let tmx = String::from_utf8(export_files(&dungeon, Format::Tmx, 32).map.bytes).unwrap();
    assert_eq!(roxmltree::Document::parse(&tmx).unwrap().root_element().attribute("tiledversion"), Some("1.8.2"));
    let tmj: serde_json::Value = serde_json::from_slice(&export_files(&dungeon, Format::Tmj, 32).map.bytes).unwrap();
    assert_eq!(tmj["tiledversion"], "1.8.2");
}

#[test]
fn characters_forbidden_in_xml_are_replaced_and_all_others_round_trip() {
    let forbidden: String = ('\0'..' ').filter(|c| !"\t\n\r".contains(*c)).chain(['\u{fffe}', '\u{ffff}']).collect();
    let allowed = "\t\n\r\n<>&'\"]]>&#1;\u{7f}\u{85}\u{2028}\u{d7ff}\u{e000}\u{10ffff}";
    let dungeon = generate_dungeon(&format!("room # {forbidden}"), &format!("a{forbidden}{allowed}z"));
    let expected = format!("a{}{allowed}z", "\u{fffd}".repeat(31));

    let tmx = String::from_utf8(export_files(&dungeon, Format::Tmx, 32).map.bytes).unwrap();
    let document = roxmltree::Document::parse(&tmx).unwrap();
    let seed = document.descendants().find(|node| node.attribute("name") == Some("seed")).unwrap();
    assert_eq!(seed.attribute("value"), Some(&*expected));
    let properties = get_properties_after_round_trip(&dungeon, Format::Tmx);
    assert_eq!(properties["recipe"], PropertyValue::StringValue(format!("room # {}", "\u{fffd}".repeat(31))));
}

fn assert_map_matches(map: &Map, dungeon: &Dungeon) {
    let text = |name: &str| match &map.properties[name] {
        PropertyValue::StringValue(text) => text.replace('\r', ""),
        other => panic!("{other:?}"),
    };
    assert_eq!(text("seed"), dungeon.seed());
    assert_eq!(text("recipe"), dungeon.recipe().replace('\r', ""));
    assert!(map.tilesets()[0].image.as_ref().unwrap().source.exists());
    assert!(map.layers().all(|layer| layer.visible && layer.opacity == 1.0));

    let layer = |name: &str| map.layers().find(|layer| layer.name == name).unwrap();
    let tiles = layer("tiles").as_tile_layer().unwrap();
    for cell in iter_cells(dungeon) {
        let tile = tiles.get_tile(cell.x, cell.y).unwrap().get_tile().unwrap();
        let name = format!("{:?}", dungeon.tile(cell)).to_lowercase();
        assert_eq!(tile.user_type, name);
        let walkable = PropertyValue::BoolValue(dungeon.is_walkable(cell));
        assert_eq!(tile.properties["walkable"], walkable);
    }

    let hex = i32::from(dungeon.grid() == Grid::Hex);
    let get_center = |cell: undercroft::Cell| {
        let x = cell.x * 32 + 16 + (cell.y & hex) * 16;
        let y = if hex == 1 { cell.y * 27 + 18 } else { cell.y * 32 + 16 };
        (x as f32, y as f32)
    };
    let objects = |name| layer(name).as_object_layer().unwrap().objects();
    let points = |name| -> Vec<_> {
        let key = |object: &tiled::Object| object.properties.get("key").cloned();
        objects(name)
            .inspect(|object| assert_matches!(object.shape, ObjectShape::Point(..)))
            .map(|object| (object.name.clone(), (object.x, object.y), key(&object)))
            .collect()
    };
    let point = |name: &str, cell, key: Option<u32>| {
        let key = key.map(|key| PropertyValue::IntValue(key as i32));
        (name.to_owned(), get_center(cell), key)
    };

    let doors = dungeon.doors().iter().map(|door| match door.kind {
        DoorKind::Plain => point("plain", door.cell, None),
        DoorKind::Secret => point("secret", door.cell, None),
        DoorKind::Locked(key) => point("locked", door.cell, Some(key)),
        other => panic!("unexpected door kind {other:?}"),
    });
    assert_eq!(points("doors"), doors.collect::<Vec<_>>());
    let things = dungeon.things().iter();
    let things = things.map(|thing| point(&thing.kind, thing.cell, thing.key));
    assert_eq!(points("things"), things.collect::<Vec<_>>());
    let (start, exit) = (dungeon.start().unwrap(), dungeon.exit().unwrap());
    assert_eq!(points("stairs"), [point("start", start, None), point("exit", exit, None)]);

    assert_eq!(objects("rooms").len(), dungeon.rooms().len());
    for (object, room) in objects("rooms").zip(dungeon.rooms()) {
        assert_eq!(object.name, room.name.as_deref().unwrap_or(""));
        assert_eq!(object.properties["godot_node_type"], PropertyValue::StringValue("area".into()));
        assert_eq!(object.properties["unity:IsTrigger"], PropertyValue::BoolValue(true));
        let ObjectShape::Rect { width, .. } = object.shape else {
            panic!("{:?}", object.shape);
        };
        let iter_center_xs = || room.cells().map(|cell| get_center(cell).0);
        assert_eq!(iter_center_xs().reduce(f32::min), Some(object.x + 16.0));
        assert_eq!(iter_center_xs().reduce(f32::max), Some(object.x + width - 16.0));
    }
}
