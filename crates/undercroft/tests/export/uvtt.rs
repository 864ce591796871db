//! `uvtt`: line of sight as a tabletop computes it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use undercroft::draw::{Audience, Theme};
use undercroft::export::{ExportError, Format, Options, SecretDoors, export, get_export_size};
use undercroft::{Cell, DoorKind, Dungeon, Grid, PRESETS};

use crate::{Image, create_options, generate_crypt, generate_dungeon, generate_sample, generate_samples, iter_cells};

type Point = [f64; 2];
type Segment = [Point; 2];

fn export_uvtt(dungeon: &Dungeon, options: Options) -> Value {
    serde_json::from_slice(&export(dungeon, Format::Uvtt, &options).unwrap().map.bytes).unwrap()
}

fn parse_point(value: &Value) -> Point {
    ["x", "y"].map(|axis| value[axis].as_f64().unwrap())
}

fn iter_array(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

fn parse_lines(file: &Value) -> Vec<Vec<Point>> {
    let lines = iter_array(&file["line_of_sight"]);
    lines.map(|line| iter_array(line).map(parse_point).collect()).collect()
}

/// The segments left after Foundry's importer has thinned the lines as far as it can: it drops the
/// first vertex of each segment under 0.3 cell, except in a line's first and last segment.
fn import_into_foundry(file: &Value) -> Vec<Segment> {
    let mut segments = Vec::new();
    for line in parse_lines(file) {
        let is_kept = |index: &usize| {
            *index == 0 || index + 2 >= line.len() || measure_distance(line[*index], line[index + 1]) >= 0.3
        };
        let kept: Vec<Point> = (0..line.len()).filter(is_kept).map(|index| line[index]).collect();
        assert_eq!(kept, line, "Foundry would drop vertices");
        segments.extend(kept.array_windows::<2>());
    }
    segments
}

/// Whether a token can stand on `cell`, given that secret doors are walls.
fn is_open(dungeon: &Dungeon, cell: Cell) -> bool {
    dungeon.is_walkable(cell) && dungeon.door_at(cell).is_none_or(|door| door.kind != DoorKind::Secret)
}

fn parse_portals(file: &Value) -> Vec<Segment> {
    let ends = |portal: &Value| [0, 1].map(|end| parse_point(&portal["bounds"][end]));
    iter_array(&file["portals"]).map(ends).collect()
}

fn get_cell_center(grid: Grid, cell: Cell) -> Point {
    let (x, y) = (f64::from(cell.x), f64::from(cell.y));
    match grid {
        Grid::Square => [x + 0.5, y + 0.5],
        Grid::Hex => [x + 0.5 + y % 2.0 / 2.0, (1.5 * y + 1.0) / 3f64.sqrt()],
    }
}

fn measure_distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn get_orientation([a, b]: Segment, p: Point) -> f64 {
    (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
}

fn segments_intersect(a: Segment, b: Segment) -> bool {
    let separates = |line, [p, q]: Segment| (get_orientation(line, p) > 0.0) != (get_orientation(line, q) > 0.0);
    separates(a, b) && separates(b, a)
}

fn is_near([a, b]: Segment, p: Point, margin: f64) -> bool {
    (0..2).all(|i| a[i].min(b[i]) - margin <= p[i] && p[i] <= a[i].max(b[i]) + margin)
}

/// Exports of rooms with doors, and of unsmoothed caves with many diagonally adjacent cells.
fn export_varied_maps() -> impl Iterator<Item = (Dungeon, Value)> {
    let maps = ["square", "hex"].into_iter().flat_map(|grid| {
        let rooms = (1..=6).map(move |seed| generate_sample(grid, &seed.to_string()));
        rooms.chain(
            ["noise", "noise\nsmooth\nconnect", "room round count=3\nmaze\nconnect\ndoors"]
                .map(|steps| generate_dungeon(&format!("map {grid} w=31 h=23\n{steps}"), "1")),
        )
    });
    maps.flat_map(|dungeon| {
        [Theme::Ink, Theme::Tiles].map(|theme| {
            let file = export_uvtt(&dungeon, Options { theme, ..create_options(2) });
            (dungeon.clone(), file)
        })
    })
}

/// Caves of 100x100, whose drawn outline has more segments than CozyVTT imports.
fn export_large_caves() -> impl Iterator<Item = (Dungeon, Value)> {
    let caves = [("square", Theme::Ink), ("square", Theme::Tiles), ("hex", Theme::Ink), ("hex", Theme::Tiles)];
    caves.into_iter().map(|(grid, theme)| {
        let dungeon = generate_dungeon(&format!("map {grid} w=100 h=100\nnoise\nsmooth passes=2\nconnect"), "1");
        let file = export_uvtt(&dungeon, Options { theme, ..create_options(1) });
        (dungeon, file)
    })
}

#[test]
fn a_large_cave_has_at_most_5000_segments() {
    for (dungeon, file) in export_large_caves() {
        let segment_count = import_into_foundry(&file).len();
        assert!(segment_count <= 5000, "{segment_count} segments on {:?}", dungeon.grid());
    }
}

#[test]
fn foundry_drops_no_vertex_of_any_preset() {
    for preset in PRESETS.iter().filter(|preset| preset.name != "vast") {
        for seed in ["1", "2", "3"] {
            assert!(
                !import_into_foundry(&export_uvtt(&generate_dungeon(preset.text, seed), create_options(1))).is_empty()
            );
        }
    }
}

#[test]
fn a_secret_door_is_an_unbroken_wall_unless_portals_are_requested() {
    let rooms = "map w=20 h=11\nroom x=2 y=2 w=7 h=7\nroom x=10 y=2 w=7 h=7";
    let joined = generate_dungeon(&format!("{rooms}\nconnect hv\ndoors secret=100%"), "1");
    assert_eq!(
        export_uvtt(&joined, create_options(10)),
        export_uvtt(&generate_dungeon(rooms, "2"), create_options(10))
    );

    let options = Options { secret_doors: SecretDoors::Portal, ..create_options(10) };
    assert_eq!(parse_portals(&export_uvtt(&joined, options)).len(), 1);
    let result = export(&joined, Format::Uvtt, &Options { audience: Audience::Player, ..options });
    assert_eq!(result, Err(ExportError::PortalsRevealSecrets(Audience::Player)));
}

#[test]
fn the_default_size_suits_every_tabletop_or_is_refused() {
    for (width, height, expected) in [
        (64, 56, Ok(100)),
        (100, 100, Ok(81)),
        (419, 419, Ok(20)),
        (819, 40, Ok(20)),
        (420, 420, Err(ExportError::NoTabletopSize { max_cell: 19 })),
        (1024, 9, Err(ExportError::NoTabletopSize { max_cell: 15 })),
    ] {
        let dungeon = generate_dungeon(&format!("map w={width} h={height}\nroom w=3 h=3"), "1");
        assert_eq!(
            get_export_size(&dungeon, Format::Uvtt, &Options::default()).map(|size| size.unwrap().cell),
            expected
        );
    }
}

#[test]
fn no_sight_line_leaks_from_floor_into_rock_and_none_is_blocked_between_floors() {
    for (dungeon, file) in export_varied_maps().chain(export_large_caves()) {
        let walls = import_into_foundry(&file);
        let get_center = |cell| get_cell_center(dungeon.grid(), cell);

        for from in iter_cells(&dungeon).filter(|&cell| is_open(&dungeon, cell)) {
            // Off centre, so that no line runs exactly through a corner.
            let origin = [get_center(from)[0] + 0.013, get_center(from)[1] + 0.029];
            let nearby: Vec<_> = walls.iter().filter(|&&wall| is_near(wall, origin, 4.0)).collect();
            for (dx, dy) in (-3..=3).flat_map(|dx| (-3..=3).map(move |dy| (dx, dy))) {
                let to = Cell { x: from.x + dx, y: from.y + dy };
                let target = get_center(Cell { y: to.y.max(0), ..to });
                let is_blocked = nearby.iter().any(|&&wall| segments_intersect(wall, [origin, target]));
                let seed = dungeon.seed();
                if !is_open(&dungeon, to) {
                    assert!(is_blocked, "seed {seed}: {from:?} sees {to:?}");
                } else if measure_distance(get_center(from), target) < 1.01 {
                    assert!(!is_blocked, "seed {seed}: a wall parts {from:?} from {to:?}");
                }
            }
        }
    }
}

#[test]
fn walls_are_merged_and_have_no_loose_ends() {
    for (_, file) in export_varied_maps() {
        let door_ends = parse_portals(&file).concat();
        let lines = parse_lines(&file);
        for line in &lines {
            let (first, last) = (line[0], line[line.len() - 1]);
            let is_sealed =
                |end| door_ends.contains(&end) || lines.iter().any(|other| other != line && other.contains(&end));
            assert!(first == last || (is_sealed(first) && is_sealed(last)));
            assert!(line.len() >= 2 && line.array_windows().all(|[from, to]| from != to));
            assert!(lines.iter().all(|other| other == line || other[0] != last), "a chain at {last:?}");
            for run in line.array_windows::<3>().filter(|run| !door_ends.contains(&run[1])) {
                assert_ne!(get_orientation([run[0], run[1]], run[2]), 0.0, "{run:?} is one wall");
            }
        }
    }
}

#[test]
fn every_door_is_a_closed_portal_from_wall_to_wall() {
    for (dungeon, file) in export_varied_maps() {
        let corners = parse_lines(&file).concat();
        let doors: Vec<_> = dungeon.doors().iter().filter(|door| door.kind != DoorKind::Secret).collect();
        assert_eq!(parse_portals(&file).len(), doors.len());
        let entries = iter_array(&file["portals"]).zip(parse_portals(&file));
        for ((entry, [a, b]), door) in entries.zip(doors) {
            let center = get_cell_center(dungeon.grid(), door.cell);
            assert_eq!(entry["closed"], true);
            let position = parse_point(&entry["position"]);
            assert!(measure_distance(position, [0, 1].map(|axis| a[axis].midpoint(b[axis]))) < 0.001);
            assert!([a, b].iter().all(|&end| (measure_distance(end, center) - 0.5).abs() < 0.001));
            assert!(corners.contains(&a) && corners.contains(&b));
            let (sin, cos) = entry["rotation"].as_f64().unwrap().sin_cos();
            let length = measure_distance(a, b);
            assert!(measure_distance([a[0] + cos * length, a[1] + sin * length], b) < 0.001);

            let floors = iter_cells(&dungeon).filter(|&cell| dungeon.is_walkable(cell));
            let sides: Vec<f64> = floors
                .map(|cell| get_cell_center(dungeon.grid(), cell))
                .filter(|&floor| (measure_distance(floor, center) - 1.0).abs() < 0.01)
                .map(|floor| get_orientation([a, b], floor))
                .collect();
            assert!(sides.iter().any(|&s| s > 0.1) && sides.iter().any(|&s| s < -0.1));
        }
    }
}

#[test]
fn the_file_has_every_field_and_the_fog_picture() {
    for dungeon in generate_samples() {
        let file = export_uvtt(&dungeon, create_options(20));
        let is_hex = dungeon.grid() == Grid::Hex;
        let (column_count, row_count) = if is_hex { (48, 32) } else { (47, 36) };
        let resolution = json!({
            "map_origin": { "x": 0, "y": 0 },
            "map_size": { "x": column_count, "y": row_count },
            "pixels_per_grid": 20,
        });
        assert_eq!(file["format"], 0.3);
        assert_eq!(file["resolution"], resolution);
        assert_eq!(file["lights"], json!([]));
        assert_eq!(file["objects_line_of_sight"], json!([]));
        assert_eq!(file["environment"]["ambient_light"], "ffffffff");

        let image = Image::decode(&STANDARD.decode(file["image"].as_str().unwrap()).unwrap());
        assert_eq!((image.width, image.height), (column_count * 20, row_count * 20));
        // Roll20 fits the walls to a separately uploaded PNG.
        let options = Options { audience: Audience::Fog, ..create_options(20) };
        let png = Image::decode(&export(&dungeon, Format::Png, &options).unwrap().map.bytes);
        assert!(png.width == image.width && png.rgba == image.rgba);
    }
}

#[test]
fn in_a_flow_each_door_and_window_is_one_portal_that_seals_its_passage() {
    for (map, seed) in ["square", "hex", "clearance=2"].into_iter().flat_map(|map| (1..=8).map(move |seed| (map, seed)))
    {
        let dungeon = generate_crypt(map, seed);
        for theme in [Theme::Ink, Theme::Tiles] {
            let file = export_uvtt(&dungeon, Options { theme, ..create_options(2) });
            let (walls, portals) = (import_into_foundry(&file), parse_portals(&file));
            let closed_flags: Vec<_> = iter_array(&file["portals"]).map(|portal| portal["closed"] == true).collect();
            assert_eq!(closed_flags, [[true; 8].as_slice(), &[false]].concat(), "{map} {seed}");
            assert!(portals.concat().iter().all(|end| walls.concat().contains(end)), "{map} {seed}");

            // Off centre, so that no line runs exactly along a portal.
            let get_point = |cell| {
                let [x, y] = get_cell_center(dungeon.grid(), cell);
                [x + 0.013, y + 0.029]
            };
            let crosses = |segments: &[Segment], from, to| {
                segments.iter().any(|&segment| segments_intersect(segment, [get_point(from), get_point(to)]))
            };
            let is_transparent = |cell| is_open(&dungeon, cell) || dungeon.windows().contains(&cell);
            for from in iter_cells(&dungeon).filter(|&cell| is_transparent(cell)) {
                for to in dungeon.grid().neighbours(from) {
                    assert_eq!(crosses(&walls, from, to), !is_transparent(to), "{map} {seed}: {from:?} to {to:?}");
                }
            }
            for door in dungeon.doors().iter().filter(|door| door.kind != DoorKind::Secret) {
                assert!(door.sides.iter().any(|&side| crosses(&portals, side, door.cell)), "{map} {seed}: {door:?}");
            }
        }
    }
}
