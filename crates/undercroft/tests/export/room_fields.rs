//! The derived fields of rooms and doors in `json`, compared with the recipe's joins and with the file's own rows.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use serde_json::{Value, json};
use undercroft::{Cell, Dungeon};

use crate::{generate_crypt, generate_dungeon, generate_sample};

fn parse_json(dungeon: &Dungeon) -> Value {
    serde_json::from_str(&dungeon.to_json()).unwrap()
}

fn get_array(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn parse_cell(value: &Value) -> Cell {
    serde_json::from_value(value.clone()).unwrap()
}

fn get_room_name<'a>(map: &'a Value, id: &Value) -> &'a str {
    map["rooms"][id.as_u64().unwrap() as usize]["name"].as_str().unwrap()
}

fn get_room_field(map: &Value, name: &str, field: &str) -> u64 {
    get_array(&map["rooms"]).iter().find(|room| room["name"] == name).unwrap()[field].as_u64().unwrap()
}

fn generate_crypts() -> impl Iterator<Item = Value> {
    ["square", "hex", "clearance=2"]
        .into_iter()
        .flat_map(|map| (1..=20).map(move |seed| parse_json(&generate_crypt(map, seed))))
}

#[test]
fn neighbours_are_exactly_the_walkable_joins() {
    let joins = "gate-guard guard-hall hall-gallery gallery-ossuary ossuary-guard hall-tomb tomb-treasury tomb-gate \
                 gallery-cell";
    let pairs = joins.split(' ').map(|join| join.split_once('-').unwrap());
    let expected: BTreeSet<_> = pairs.flat_map(|(first, second)| [(first, second), (second, first)]).collect();
    for map in generate_crypts() {
        let mut actual = Vec::new();
        for room in get_array(&map["rooms"]) {
            let name = get_room_name(&map, &room["id"]);
            actual.extend(get_array(&room["neighbours"]).iter().map(|id| (name, get_room_name(&map, id))));
        }
        actual.sort_unstable();
        assert_eq!(actual, Vec::from_iter(expected.iter().copied()), "seed {}", map["seed"]);
    }
}

#[test]
fn depth_never_passes_a_one_way_door_backwards() {
    for map in generate_crypts() {
        let names = ["gate", "guard", "hall", "ossuary", "gallery", "tomb", "cell", "treasury"];
        assert_eq!(names.map(|name| get_room_field(&map, name, "depth")), [0, 1, 2, 2, 3, 3, 4, 4]);
    }
}

#[test]
fn numbers_follow_a_walk_that_finds_each_key_before_its_lock() {
    for map in generate_crypts() {
        let get_number = |name| get_room_field(&map, name, "number");
        assert_eq!(["gate", "guard", "gallery", "cell", "tomb", "treasury"].map(get_number), [1, 2, 4, 6, 7, 8]);
        assert_eq!(BTreeSet::from(["hall", "ossuary"].map(get_number)), BTreeSet::from([3, 5]));
    }
}

#[test]
fn a_door_names_the_rooms_of_its_join_in_the_allowed_order() {
    for map in generate_crypts() {
        for (kind, expected) in
            [("oneway", ["tomb", "gate"]), ("locked", ["hall", "tomb"]), ("small", ["cell", "gallery"])]
        {
            let doors: Vec<_> = get_array(&map["doors"]).iter().filter(|door| door["kind"] == kind).collect();
            let is_wide = map["recipe"].as_str().unwrap().contains("clearance");
            assert_eq!(doors.len(), if is_wide { 2 } else { 1 });
            for door in &doors {
                let mut actual = [0, 1].map(|side| get_room_name(&map, &door["rooms"][side]));
                if kind != "oneway" {
                    actual.sort_unstable();
                }
                assert_eq!(actual, expected);
                assert_eq!((&door["group"], door["group"].is_u64()), (&doors[0]["group"], is_wide));
            }
        }
    }
}

/// The ids of the rooms at the least distance from `origin`, by paths that avoid `door`.
fn find_nearest_rooms(dungeon: &Dungeon, origin: Cell, door: Cell) -> Vec<u64> {
    let mut distances_by_room = HashMap::new();
    let (mut queue, mut visited) = (VecDeque::from([(origin, 0)]), HashSet::from([origin, door]));
    while let Some((cell, distance)) = queue.pop_front() {
        if let Some(room) = dungeon.rooms().iter().find(|room| room.contains(cell)) {
            distances_by_room.entry(u64::from(room.id)).or_insert(distance);
            continue;
        }
        let next_cells =
            dungeon.grid().neighbours(cell).filter(|&next| dungeon.is_walkable(next) && visited.insert(next));
        queue.extend(next_cells.map(|next| (next, distance + 1)));
    }
    let least = distances_by_room.values().min();
    distances_by_room.iter().filter(|&(_, distance)| Some(distance) == least).map(|(&id, _)| id).collect()
}

#[test]
fn without_a_flow_doors_lead_to_the_nearest_rooms_which_are_neighbours() {
    for (grid, seed) in
        ["square", "hex"].into_iter().flat_map(|grid| (1..=20).map(move |seed| (grid, seed.to_string())))
    {
        let maze =
            generate_dungeon(&format!("map {grid} w=41 h=31\nroom count=8\nmaze\nconnect loops=50%\ndoors"), &seed);
        for dungeon in [generate_sample(grid, &seed), maze] {
            let map = parse_json(&dungeon);
            assert!((1..).zip(get_array(&map["rooms"])).all(|(number, room)| room["number"] == number));
            assert_eq!(map["rooms"][0]["depth"].is_null(), dungeon.start().is_none());
            for door in get_array(&map["doors"]) {
                let ids = [0, 1].map(|side| door["rooms"][side].as_u64());
                for (id, side) in ids.into_iter().zip(get_array(&door["sides"])) {
                    let expected = find_nearest_rooms(&dungeon, parse_cell(side), parse_cell(door));
                    assert!(id.map_or(expected.is_empty(), |id| expected.contains(&id)), "{grid} {seed}: {door}");
                }
                if let [Some(first), Some(second)] = ids {
                    let neighbours = get_array(&map["rooms"][first as usize]["neighbours"]);
                    assert!(first == second || neighbours.contains(&json!(second)), "{grid} {seed}: {door}");
                }
            }
        }
    }
}

#[test]
fn a_prefab_has_its_pose_and_a_lattice_room_its_slot() {
    let map =
        parse_json(&generate_dungeon("prefab nook\n#####\n#...#\n#.###\n#####\nend\nroom nook turn=3 mirror=1", "1"));
    assert_eq!((&map["rooms"][0]["turn"], &map["rooms"][0]["mirror"]), (&json!(3), &json!(true)));

    let map = parse_json(&generate_dungeon("map w=80 h=60\nflow lattice w=13 h=9\njoin a, b\nend", "1"));
    let [slot_offset, center_offset] =
        ["slot", "center"].map(|field| parse_cell(&map["rooms"][1][field]) - parse_cell(&map["rooms"][0][field]));
    assert_eq!(slot_offset.x.abs() + slot_offset.y.abs(), 1);
    assert!((center_offset.x - 13 * slot_offset.x).abs() <= 1 && (center_offset.y - 9 * slot_offset.y).abs() <= 1);
}

#[test]
fn a_file_with_only_the_fields_of_release_1_opens() {
    let dungeon = generate_sample("square", "1");
    let mut map = parse_json(&dungeon);
    map.as_object_mut().unwrap().remove("windows").unwrap();
    for (list, fields) in
        [("rooms", "id name shape x y w h center cells"), ("doors", "x y kind key"), ("things", "kind x y key")]
    {
        for entry in map[list].as_array_mut().unwrap() {
            entry.as_object_mut().unwrap().retain(|name, _| fields.split(' ').any(|field| field == name));
        }
    }
    assert_eq!(Dungeon::from_json(&map.to_string()).unwrap().to_json(), dungeon.to_json());
}

#[test]
fn a_file_whose_windows_were_edited_is_refused() {
    let mut map = parse_json(&generate_crypt("square", 1));
    assert!(Dungeon::from_json(&map.to_string()).is_ok());
    map["windows"] = json!([]);
    assert!(Dungeon::from_json(&map.to_string()).unwrap_err().to_string().contains("`windows`"));
}
