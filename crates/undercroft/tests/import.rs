//! Opening files by their content.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use undercroft::import::{FileContents, parse_file, write_recipe_file};
use undercroft::{Dungeon, PRESETS, Recipe};

const RECIPE: &str = "map w=30 h=20\nroom count=3\nconnect\ndoors\nstart\nplace chest\n";

fn generate_dungeon(recipe: &str) -> Dungeon {
    Recipe::parse(recipe).unwrap().generate_level("7", 2).unwrap()
}

fn create_contents(recipe: &str, seed: &str, level: u32) -> FileContents {
    FileContents { recipe: recipe.into(), seed: Some(seed.into()), level: Some(level) }
}

fn get_error_message(text: &str) -> String {
    parse_file(text).unwrap_err().to_string()
}

#[test]
fn release_1_recipe_files_open_unchanged() {
    let presets = PRESETS.iter().map(|preset| preset.text);
    for text in presets.chain(["room coun", "# undercroft: seedy cellar\r\nROOM\r\n"]) {
        assert_eq!(parse_file(text).unwrap(), FileContents { recipe: text.into(), seed: None, level: None });
    }
}

#[test]
fn a_recipe_file_is_also_a_recipe_for_the_same_map() {
    let text = write_recipe_file(RECIPE, "a\nroom", 2);
    assert_eq!(generate_dungeon(&text).to_ascii(), generate_dungeon(RECIPE).to_ascii());
}

#[test]
fn edited_metadata_is_parsed_or_rejected() {
    for (text, expected) in [
        ("room\r\n# undercroft: seed=\"a b\" level=2\r\n\r\n", create_contents("room", "a b", 2)),
        ("room\n  #Undercroft: Level = 3\tSEED = 42 ", create_contents("room", "42", 3)),
        ("room\n# undercroft: seed=\"龍\"\nconnect", create_contents("room\n\nconnect", "龍", 1)),
    ] {
        assert_eq!(parse_file(text).unwrap(), expected);
    }
    for fields in ["seed=“42”", "seed=\"42", "seed=a b", "seed=1 level=0", "seed=1 seed=2", "seed=", "level=2"] {
        let message = get_error_message(&format!("room\n# undercroft: {fields}\n"));
        assert!(message.starts_with("line 2 has an invalid seed or level"), "{fields}: {message}");
    }
}

#[test]
fn other_files_are_rejected_with_the_cause() {
    // The text export of `vast` is rejected for its size.
    for preset in PRESETS.iter().filter(|preset| preset.name != "vast") {
        let message = get_error_message(&generate_dungeon(preset.text).to_ascii());
        assert!(message.contains("exported as text"), "{}: {message}", preset.name);
    }
    for (text, expected) in [
        ("", "empty"),
        ("\u{feff} \r\n", "empty"),
        (&write_recipe_file("", "1", 1), "empty"),
        ("\u{fffd}PNG\r\n\u{1a}\n\0\0\0\rIHDR", "a picture"),
        ("<svg><desc>\nroom count=5\n</desc></svg>", "SVG"),
        ("seed,rooms\n1,12\n", "not a recipe"),
        ("rom count=5", "`room`"),
        ("{\"format\":0.3,\"resolution\":{}}", "not a map in Undercroft's JSON"),
        (&"room\n".repeat(60_000), "256 KiB"),
    ] {
        let message = get_error_message(text);
        assert!(message.contains(expected), "{expected}: {message}");
    }
}

#[test]
fn json_is_compared_in_the_fields_that_it_has() {
    let original = serde_json::to_value(generate_dungeon(RECIPE)).unwrap();
    let mut document = original.clone();
    document.as_object_mut().unwrap().remove("exit");
    document["rooms"][0].as_object_mut().unwrap().remove("shape");
    document["rooms"][1]["added_later"] = json!([1]);
    document["added_later"] = json!({});
    document["width"] = json!(30.0);
    document["level"] = json!(2.0);
    assert_eq!(parse_file(&format!("{document:#}")).unwrap(), create_contents(RECIPE, "7", 2));

    for (pointer, value, expected) in [
        ("/rooms/1/center/x", json!(-1), "other `rooms`"),
        ("/rooms/0", json!(5), "other `rooms`"),
        ("/things", json!([]), "other `things`"),
        ("/start", Value::Null, "other `start`"),
        ("/exit", json!({ "x": 1, "y": 1 }), "other `exit`"),
        ("/width", json!("30"), "other `width`"),
        ("/level", json!(-1), "`level` must be a whole number"),
        ("/level", json!(0), "`level` must be a whole number"),
        ("/format", json!("1"), "`format` must be a whole number"),
        ("/recipe", Value::Null, "`recipe` must be a string"),
    ] {
        let mut document = original.clone();
        *document.pointer_mut(pointer).unwrap() = value;
        let message = get_error_message(&document.to_string());
        assert!(message.contains(expected) && !message.contains("u32"), "{pointer}: {message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn recipe_files_round_trip(
        recipe in "[a-z#][^\\x00]{0,40}(\n# undercroft: seed=1)?[\r\n ]{0,3}",
        seed in "(?s).{0,20}",
        level in 1u32..,
    ) {
        let contents = parse_file(&write_recipe_file(&recipe, &seed, level)).unwrap();
        prop_assert_eq!(contents, create_contents(&recipe, &seed, level));
    }
}
