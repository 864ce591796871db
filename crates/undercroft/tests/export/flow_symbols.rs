//! One-way doors, small doors and keys, windows and large things in text, pictures and Tiled maps.

use std::collections::HashSet;

use serde_json::{Value, json};
use undercroft::draw::{self, Audience, Drawing, Overlay, Style, Theme};
use undercroft::export::{Format, Options, export};
use undercroft::{Cell, Door, DoorKind, Dungeon, Grid};

use crate::{Image, create_options, export_files, generate_crypt, generate_dungeon};

const CELL_PIXELS: u32 = 24;

fn render_png(dungeon: &Dungeon, theme: Theme, audience: Audience) -> Image {
    let options = Options { theme, audience, ..create_options(CELL_PIXELS) };
    Image::decode(&export(dungeon, Format::Png, &options).unwrap().map.bytes)
}

/// The pixels of the middle two thirds of `cell`.
fn crop_cell(image: &Image, grid: Grid, cell: Cell) -> Vec<[u8; 4]> {
    let center = draw::get_cell_center(grid, cell);
    let [x, y] = [center.x, center.y].map(|coordinate| (coordinate * f64::from(CELL_PIXELS)) as u32);
    (y - 8..y + 8).flat_map(|y| (x - 8..x + 8).map(move |x| image.get_pixel(x, y))).collect()
}

fn find_door(dungeon: &Dungeon, kind: DoorKind) -> &Door {
    dungeon.doors().iter().find(|door| door.kind == kind).unwrap()
}

/// Rooms `a` and `b` at fixed positions, with `joins` between them.
fn generate_pair(grid: &str, joins: &str) -> Dungeon {
    let rooms = "room rect name=a x=4 y=4 w=5 h=5\nroom rect name=b x=10 y=4 w=5 h=5";
    generate_dungeon(&format!("map {grid} w=22 h=14\nflow\n{rooms}\n{joins}\nend"), "1")
}

fn get_legend_labels(dungeon: &Dungeon, style: Style) -> Vec<String> {
    Drawing::new(dungeon).build_legend(style, 24).into_iter().map(|entry| entry.label).collect()
}

#[test]
fn ascii_has_a_character_for_each_kind_and_direction() {
    let mut arrows = HashSet::new();
    for seed in 1..=30 {
        let dungeon = generate_crypt("square", seed);
        let text = dungeon.to_ascii();
        let get_character = |Cell { x, y }| text.lines().nth(y as usize).unwrap().as_bytes()[x as usize] as char;
        let door = find_door(&dungeon, DoorKind::OneWay);
        let step = door.sides[1] - door.cell;
        arrows.insert((step.x, step.y, get_character(door.cell)));
        assert_eq!(get_character(find_door(&dungeon, DoorKind::Small).cell), 'X');
        assert_eq!(get_character(dungeon.windows()[0]), 'W');
        assert_eq!(text.matches('F').count(), 1);
    }
    assert_eq!(arrows, HashSet::from([(0, -1, 'A'), (0, 1, 'V'), (-1, 0, '{'), (1, 0, '}')]));
}

#[test]
fn every_kind_of_opening_has_its_own_pixels_in_every_theme() {
    for (grid, theme) in ["square", "hex"].into_iter().flat_map(|grid| Theme::ALL.map(|theme| (grid, theme))) {
        let dungeon = generate_crypt(grid, 1);
        let (master, fog) = (render_png(&dungeon, theme, Audience::Master), render_png(&dungeon, theme, Audience::Fog));
        let kinds = [DoorKind::OneWay, DoorKind::Small, DoorKind::Locked(1), DoorKind::Plain];
        let cells = kinds.map(|kind| find_door(&dungeon, kind).cell).into_iter().chain([dungeon.windows()[0]]);
        let crops: HashSet<_> = cells.clone().map(|cell| crop_cell(&master, dungeon.grid(), cell)).collect();
        assert_eq!(crops.len(), 5, "{grid} {theme:?}");
        let is_redacted = |cell| crop_cell(&master, dungeon.grid(), cell) != crop_cell(&fog, dungeon.grid(), cell);
        assert!(cells.take(3).all(is_redacted), "{grid} {theme:?}");
    }
}

#[test]
fn the_arrow_is_widest_towards_the_allowed_side() {
    for (seed, theme) in (1..=6).flat_map(|seed| Theme::ALL.map(|theme| (seed, theme))) {
        let dungeon = generate_crypt("square", seed);
        let door = find_door(&dungeon, DoorKind::OneWay);
        let pixels = crop_cell(&render_png(&dungeon, theme, Audience::Master), Grid::Square, door.cell);
        let is_green = |[red, green, blue, _]: [u8; 4]| green > 180 && green - 40 > red.max(blue);
        let step = door.sides[1] - door.cell;
        // In `glyphs` the arrow is dark on green.
        let arrow = (0..).zip(pixels).filter(|&(_, pixel)| is_green(pixel) != (theme == Theme::Glyphs));
        let balance: i32 =
            arrow.map(|(index, _)| ((index % 16 * 2 - 15) * step.x + (index / 16 * 2 - 15) * step.y).signum()).sum();
        assert!(balance > 10, "seed {seed}, {theme:?}: {balance}");
    }
}

#[test]
fn players_see_windows_and_plain_doors_only() {
    for (grid, audience) in
        ["square", "hex"].into_iter().flat_map(|grid| [(grid, Audience::Player), (grid, Audience::Fog)])
    {
        let style = Style { audience, ..Style::default() };
        let mut labels = get_legend_labels(&generate_crypt(grid, 1), style);
        labels.retain(|label| !["Floor", "Wall", "Start", "Exit"].contains(&label.as_str()));
        assert_eq!(labels, ["Door", "Window"]);

        let export_svg = |joins| {
            let options = Options { audience, ..Options::default() };
            export(&generate_pair(grid, joins), Format::Svg, &options).unwrap()
        };
        let plain = export_svg("join a, b");
        assert!(export_svg("join a, b door=oneway") == plain && export_svg("join a, b door=small") == plain);
        assert!(export_svg("join a, b door=locked label=\"Bone key\"") == plain);
    }
}

#[test]
fn the_legend_and_descriptions_name_each_kind_and_the_label() {
    let dungeon = generate_crypt("square", 1);
    let legend = Drawing::new(&dungeon).render_printout(Style::default()).legend;
    for expected in ["One-way door", "Door for a small key", "Small key", "Window", "Key 1 (Bone <key>)"] {
        assert!(legend.iter().any(|entry| entry.label == expected), "{expected}");
    }
    let cells = [dungeon.windows()[0], find_door(&dungeon, DoorKind::Locked(1)).cell, dungeon.things()[1].cell];
    let descriptions = cells.map(|cell| dungeon.describe(cell).unwrap());
    assert_eq!(descriptions, ["window", "door locked by key 1 (Bone <key>)", "small key"]);
}

#[test]
fn the_graph_overlay_lists_each_kind_of_link() {
    for map in ["square", "hex", "clearance=2"] {
        let style = Style { overlay: Some(Overlay::Graph), ..Style::default() };
        let mut labels = get_legend_labels(&generate_crypt(map, 1), style)[..7].to_vec();
        labels.sort();
        let expected =
            "Link for a small key, Links: 9, Locked link, One-way link, Rooms: 8, Secret link, View through a window";
        assert_eq!(labels.join(", "), expected);
    }
}

#[test]
fn the_solution_overlay_has_a_leg_for_each_key_on_the_walk_in_its_order() {
    let flow = "flow
join entry, hall
join hall, crypt door=locked key=study label=\"Iron\"
join entry, study door=locked key=entry label=\"Brass\"
join crypt, vault door=locked key=attic
join crypt, attic
end";
    for seed in 1..=10 {
        let dungeon = generate_dungeon(&format!("{flow}\nstart\nexit in=crypt"), &seed.to_string());
        let labels = get_legend_labels(&dungeon, Style { overlay: Some(Overlay::Solution), ..Style::default() });
        let legs: Vec<_> = labels.iter().filter_map(|label| label.strip_prefix("To ")?.split_once(": ")).collect();
        assert!(legs[0].0.ends_with("(Brass)") && legs[1].0.ends_with("(Iron)") && legs[2].0 == "the exit", "{legs:?}");
        let step_count: usize = legs.iter().map(|leg| leg.1.split(' ').next().unwrap().parse::<usize>().unwrap()).sum();
        assert_eq!(step_count + 1, dungeon.solution().unwrap().len());
    }
}

#[test]
fn a_large_thing_covers_its_cells_in_text_and_pictures() {
    let [empty, occupied] = ["", "place monster size=2"]
        .map(|step| generate_dungeon(&format!("map w=14 h=14\nroom x=2 y=2 w=9 h=9\n{step}"), "1"));
    assert_eq!(occupied.to_ascii().matches("MM").count(), 2);
    for theme in Theme::ALL {
        let [before, after] = [&empty, &occupied].map(|dungeon| render_png(dungeon, theme, Audience::Master));
        let is_changed = |cell| crop_cell(&before, Grid::Square, cell) != crop_cell(&after, Grid::Square, cell);
        assert!(occupied.things()[0].bounds().cells().all(is_changed), "{theme:?}");
    }
}

#[test]
fn tiled_objects_have_windows_labels_and_directions() {
    let dungeon = generate_crypt("square", 1);
    let map: Value = serde_json::from_slice(&export_files(&dungeon, Format::Tmj, 32).map.bytes).unwrap();
    let objects = map["layers"].as_array().unwrap().iter().filter_map(|layer| layer["objects"].as_array()).flatten();
    let get_property = |object_name: &str, name: &str| {
        let object = objects.clone().find(|object| object["name"] == object_name).unwrap();
        object["properties"].as_array().unwrap().iter().find(|property| property["name"] == name).unwrap()["value"]
            .clone()
    };
    let (window, behind) = (dungeon.windows()[0], find_door(&dungeon, DoorKind::OneWay).sides[1]);
    assert_eq!(["column", "row"].map(|name| get_property("window", name)), [json!(window.x), json!(window.y)]);
    assert_eq!(["to_column", "to_row"].map(|name| get_property("oneway", name)), [json!(behind.x), json!(behind.y)]);
    assert_eq!(get_property("oneway", "from_room"), get_property("tomb", "room"));
    assert_eq!(get_property("treasury", "number"), 8);
    assert_eq!(get_property("key", "label"), "Bone <key>");
    assert_eq!(get_property("small_key", "hidden"), true);
}
