//! `svg` and `png`, and size limits.

use undercroft::draw::Audience;
use undercroft::export::{ExportError, Format, Options, export, get_export_size};

use crate::{
    Image, SPECIAL_CHARACTERS, create_options, export_files, generate_dungeon, generate_sample, generate_samples,
};

#[test]
fn pictures_are_whole_cells_with_no_margin_unless_asked() {
    let dungeon = generate_sample("square", "1");
    for (margin, expected) in [(0, (47 * 9, 36 * 9)), (2, (51 * 9, 40 * 9))] {
        let options = Options { margin, ..create_options(9) };
        let export_bytes = |format| export(&dungeon, format, &options).unwrap().map.bytes;
        let png = Image::decode(&export_bytes(Format::Png));
        assert_eq!((png.width, png.height), expected);

        let svg = String::from_utf8(export_bytes(Format::Svg)).unwrap();
        let svg = roxmltree::Document::parse(&svg).unwrap();
        let side = |name| svg.root_element().attribute(name).unwrap().parse().unwrap();
        assert_eq!((side("width"), side("height")), expected);
    }
}

#[test]
fn pictures_record_recipe_and_seed_as_text() {
    for dungeon in generate_samples() {
        let png = Image::decode(&export_files(&dungeon, Format::Png, 6).map.bytes);
        let svg = String::from_utf8(export_files(&dungeon, Format::Svg, 16).map.bytes).unwrap();
        let svg = roxmltree::Document::parse(&svg).unwrap();
        assert!(!svg.descendants().any(|node| node.has_tag_name("b")));
        for text in [SPECIAL_CHARACTERS, dungeon.recipe()] {
            assert!(png.text.iter().any(|chunk| chunk == text));
            assert!(svg.descendants().any(|node| node.text() == Some(text)));
        }
    }
}

#[test]
fn forbidden_xml_characters_are_replaced() {
    let dungeon = generate_sample("square", "a\0b\u{1b}c\u{ffff}");
    for format in [Format::Svg, Format::Tmx] {
        let text = String::from_utf8(export_files(&dungeon, format, 16).map.bytes).unwrap();
        roxmltree::Document::parse(&text).unwrap();
        assert!(text.contains("a\u{fffd}b\u{fffd}c\u{fffd}"));
    }
}

#[test]
fn unredactable_formats_reject_player_audiences() {
    let options = Options { audience: Audience::Player, ..Options::default() };
    for format in [Format::Ascii, Format::Json, Format::Tmj, Format::Tmx] {
        let result = export(&generate_dungeon("room", "1"), format, &options);
        assert_eq!(result, Err(ExportError::NotForPlayers(format)));
        assert_eq!(
            get_export_size(&generate_dungeon("room", "1"), format, &options),
            Err(ExportError::NotForPlayers(format))
        );
    }
}

#[test]
fn a_png_may_be_wider_than_any_canvas() {
    let dungeon = generate_dungeon("map w=4096 h=3\nroom x=4090 y=1 w=4 h=1", "1");
    let png = Image::decode(&export_files(&dungeon, Format::Png, 17).map.bytes);
    assert_eq!((png.width, png.height), (69_632, 51));
    assert_ne!(png.get_pixel(4092 * 17 + 8, 25), png.get_pixel(8, 25));
}

#[test]
fn size_error_names_the_maximum_cell_size() {
    let dungeon = generate_dungeon("map w=4096 h=2048\nroom", "1");
    for (format, max_cell) in [(Format::Png, 11), (Format::Uvtt, 4), (Format::Tmx, 1024)] {
        for cell in [max_cell + 1, u32::MAX] {
            let error = export(&dungeon, format, &create_options(cell)).unwrap_err();
            assert!(error.to_string().ends_with(&format!(": {max_cell} or fewer works")), "{error}");
        }
        assert!(get_export_size(&dungeon, format, &create_options(max_cell)).is_ok());
        assert_eq!(get_export_size(&dungeon, format, &Options::default()).is_ok(), format != Format::Uvtt);
    }
}

#[test]
fn dense_map_gets_less_detail_or_is_rejected() {
    for (side, default_cell, largest) in [(100, 32, 1024), (1000, 7, 1024), (1400, 7, 7), (2000, 4, 4)] {
        let dungeon = generate_dungeon(&format!("map w={side} h={side}\nnoise"), "1");
        assert_eq!(get_export_size(&dungeon, Format::Svg, &Options::default()).unwrap().unwrap().cell, default_cell);
        let result = export(&dungeon, Format::Svg, &create_options(1025));
        assert_eq!(result, Err(ExportError::TooLarge { format: Format::Svg, cell: 1025, largest }));
    }
    let dense_map = generate_dungeon("map w=1600 h=1600\nnoise\nplace loot count=600000\nplace trap count=600000", "1");
    for (format, features) in [(Format::Uvtt, "wall cells"), (Format::Tmx, "objects")] {
        assert_eq!(
            export(&dense_map, format, &create_options(4)),
            Err(ExportError::TooMany { features, limit: 1 << 20 })
        );
    }
}

#[test]
fn invalid_sizes_are_rejected() {
    let hexes = generate_dungeon("map hex\nroom", "1");
    let wide = Options { margin: u32::MAX, ..Options::default() };
    for (format, options, error) in [
        (Format::Png, create_options(0), ExportError::TooSmall(1)),
        (Format::Tmj, create_options(2), ExportError::TooSmall(4)),
        (Format::Tmx, create_options(15), ExportError::OddHexSize(15)),
        (Format::Svg, wide, ExportError::MarginTooLarge(256)),
    ] {
        assert_eq!(export(&hexes, format, &options), Err(error));
    }
}

#[test]
fn file_names_are_safe() {
    let name = export_files(&generate_sample("square", SPECIAL_CHARACTERS), Format::Json, 1).map.name;
    assert_eq!(name, "dungeon-b-1-1-svg-龍-x.json");
}
