//! `ascii`, `json`, and JSON import.

use std::assert_matches;

use serde_json::{Value, json};
use undercroft::{Dungeon, ImportError, Recipe};

use crate::{SPECIAL_CHARACTERS, generate_dungeon, generate_samples};

const TWO_ROOMS: &str = "map w=12 h=5
room x=1 y=1 w=3 h=3 name=hall
room x=8 y=1 w=3 h=3
connect hv
doors
start
exit";

#[test]
fn ascii_marks_the_start_and_the_exit() {
    let expected = "\
#####  #####
#...####...#
#.<.+,,+.>.#
#...####...#
#####  #####
";
    assert_eq!(generate_dungeon(TWO_ROOMS, "1").to_ascii(), expected);
}

#[test]
fn ascii_shifts_the_odd_rows_of_hexes() {
    let text = generate_dungeon("map hex w=4 h=4\nroom x=1 y=1 w=2 h=2", "1").to_ascii();
    let expected = ["  # # # ", " # . . #", "# . . # ", " # # #  "];
    assert_eq!(text.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn json_has_the_documented_fields() {
    let dungeon = Recipe::parse(TWO_ROOMS).unwrap().generate_level("007", 2);
    let mut actual: Value = serde_json::from_str(&dungeon.unwrap().to_json()).unwrap();
    let second = actual["rooms"].as_array_mut().unwrap().pop().unwrap();
    assert_eq!(second.get("name"), Some(&Value::Null));
    let cells = [1, 2, 3].map(|y| [1, 2, 3].map(|x| [x, y])).concat();
    let expected = json!({
        "format": 1, "recipe": TWO_ROOMS, "seed": "007", "level": 2,
        "grid": "square", "width": 12, "height": 5,
        "rows": ["#####  #####", "#...####...#", "#...+,,+...#", "#...####...#", "#####  #####"],
        "rooms": [{
            "id": 0, "name": "hall", "shape": "rect", "x": 1, "y": 1, "w": 3, "h": 3,
            "center": { "x": 2, "y": 2 }, "cells": cells,
            "number": 1, "depth": 0, "neighbours": [1], "turn": 0, "mirror": false, "slot": null,
        }],
        "doors": ([4, 7].map(|x| json!({
            "x": x, "y": 2, "kind": "plain", "group": null,
            "sides": [{ "x": x - 1, "y": 2 }, { "x": x + 1, "y": 2 }], "rooms": [0, 1],
        }))),
        "windows": [],
        "start": { "x": 2, "y": 2 }, "exit": { "x": 9, "y": 2 }, "things": [],
        "metrics": {
            "rooms": 2, "floor": 36, "regions": 1, "loops": 0, "dead_ends": 0,
            "doors": 2, "locks": 0, "path": 7,
        },
        "notes": [],
    });
    assert_eq!(actual, expected);
}

#[test]
fn json_import_ignores_formatting_and_unknown_fields() {
    for dungeon in generate_samples() {
        let json = dungeon.to_json();
        let mut value: Value = serde_json::from_str(&json).unwrap();
        assert_eq!(value["seed"], SPECIAL_CHARACTERS);
        value["added"] = "by a game".into();
        let saved_on_windows = format!("\u{feff}{value:#}\n").replace('\n', "\r\n");
        for text in [&json, &saved_on_windows] {
            assert_eq!(Dungeon::from_json(text).unwrap().to_json(), json);
        }
    }
}

#[test]
fn json_import_errors_name_the_cause() {
    let json = generate_dungeon(TWO_ROOMS, "1").to_json();
    let replace_first = |old, new| json.replacen(old, new, 1);
    for (text, expected) in [
        (replace_first("+,,+", "+,#+"), "other `rows`"),
        (replace_first("plain", "secret"), "other `doors`"),
        (replace_first("w=12", "w=13"), "other `width`"),
        (replace_first("\"format\":1", "\"format\":2"), "format 2"),
        (replace_first("connect", "conect"), "line 4"),
        (replace_first("\"seed\":\"1\"", "\"seed\":1"), "`seed` must be a string"),
        (format!("{json}\n{json}\n"), "more than one map"),
        (json[..json.len() / 2].to_owned(), "cut short"),
        (String::new(), "empty"),
        (r#"{"name":"other"}"#.to_owned(), "not a map in Undercroft's JSON"),
    ] {
        let message = Dungeon::from_json(&text).err().unwrap().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let deeply_nested = Dungeon::from_json(&"[".repeat(100_000));
    assert_matches!(deeply_nested, Err(ImportError::Malformed(_)));
}
