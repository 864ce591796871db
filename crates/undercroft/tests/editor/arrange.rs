//! Adding, removing and moving steps.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use undercroft::editor::{
    MoveDirection, add_requirement, add_step, build_controls, list_addable_steps, move_step, remove_step,
};
use undercroft::{PRESETS, Recipe};

use crate::{assert_edit, assert_edit_error};

#[test]
fn add_step_inserts_at_the_conventional_position() {
    let text = "# Title\nroom\n\n# Join\nconnect\nstart\nrequire rooms>0";
    assert_edit(add_step(text, "map"), &text.replace("room\n", "map\nroom\n"), 2);
    assert_edit(add_step(text, "room"), &text.replace("room\n", "room\nroom\n"), 3);
    assert_edit(add_step(text, "maze"), &text.replace("# Join", "maze\n# Join"), 4);
    assert_edit(add_step(text, "prune"), &text.replace("start", "prune\nstart"), 6);
    assert_edit(add_step(text, "place"), &text.replace("start\n", "start\nplace monster\n"), 7);
    assert_edit(add_step("room\r\nstart", "exit"), "room\r\nstart\r\nexit\r\n", 3);
    assert_edit(add_step("room\n", "lock"), "room\nstart\nexit\nlock\n", 4);
    assert_edit_error(add_step("map", "map"), "line 1");
    assert_edit_error(add_step("room name=a\nstart in=a", "start"), "line 2");
}

#[test]
fn any_step_added_to_any_preset_gives_a_map_for_every_seed() {
    let mut failures = Vec::new();
    for preset in PRESETS.iter().filter(|preset| preset.name != "vast") {
        for step in list_addable_steps(preset.text) {
            let edited = add_step(preset.text, step.verb).unwrap();
            assert!(edited.text.lines().nth(edited.line as usize - 1).unwrap().starts_with(step.verb));
            let recipe = Recipe::parse(&edited.text).unwrap();
            // A third lock contradicts that preset's `require locks=2`, and the error has to name the rule.
            let contradicts_rule = (preset.name, step.verb) == ("keep", "lock");
            for seed in 1..=20 {
                match (recipe.generate(&seed.to_string()), contradicts_rule) {
                    (Ok(_), false) => {}
                    (Err(error), true) if error.message.starts_with("`locks=2` failed") => {}
                    (result, _) => failures.push(format!(
                        "`{}` added to {}, seed {seed}: {:?}",
                        step.verb,
                        preset.name,
                        result.err()
                    )),
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn add_requirement_is_idempotent() {
    let with_rules = "room\nstart\nexit\nrequire path>=120 loops>=3\n";
    assert_edit(add_requirement("room\nstart\nexit", " PATH >= 120  loops>=3"), with_rules, 4);
    assert_edit(add_requirement(with_rules, "path>=120 loops>=3"), with_rules, 4);
    assert_edit_error(add_requirement("room", "lops>3"), "loops");
    assert_edit_error(add_requirement("room", ""), "rule");
}

#[test]
fn removing_a_step_keeps_comments_nested_steps_and_references() {
    assert_edit(remove_step("# Title\nroom\n# Caves\nnoise\nconnect", 4), "# Title\nroom\n# Caves\n\nconnect", 4);
    assert_edit(remove_step("room\r\n  noise # Caves\r\nconnect", 2), "room\r\n  # Caves\r\n\r\nconnect", 2);
    assert_edit(remove_step("# Title\nroom\nnoise", 2), "# Title\nnoise", 2);
    assert_edit(remove_step("map\n# Both\nroom w=2\nroom w=3", 3), "map\n# Both\nroom w=3", 3);
    assert_edit(remove_step("maze\nroom round # unused: w=3", 2), "maze\n", 2);
    assert_edit(remove_step("maze\nrepeat count=2\n  room\nend\nprune", 2), "maze\nroom\nprune", 2);
    assert_edit(remove_step("room\nprefab hut # a\n#.#\nend # b", 2), "room\n# a\n# b", 2);
    assert_edit(
        remove_step("room\nstart\nplace trap avoid=start count=2", 2),
        "room\nplace trap count=2 # unused: avoid=start",
        2,
    );
    let joined = "room name=a\nroom name=b\nconnect from=a to=b # c\nstart";
    assert_edit(remove_step(joined, 1), "room name=b\n# unused: connect from=a to=b # c\nstart", 1);
    assert_edit_error(remove_step("room\nstart\nexit", 2), "`exit`");
    assert_edit_error(remove_step("prefab hut\n.\nend\nroom hut", 1), "`room`");
}

#[test]
fn a_step_moves_past_neighbours_and_through_repeats() {
    let states = [
        ("map\n# Mine\nmaze # too\nrepeat count=2\n  room\nend\n", 3),
        ("map\nrepeat count=2\n  # Mine\n  maze # too\n  room\nend\n", 4),
        ("map\nrepeat count=2\n  room\n  # Mine\n  maze # too\nend\n", 5),
        ("map\nrepeat count=2\n  room\nend\n# Mine\nmaze # too\n", 6),
    ];
    for &[(upper, upper_line), (lower, lower_line)] in states.array_windows() {
        assert_edit(move_step(upper, upper_line, MoveDirection::Down), lower, lower_line);
        assert_edit(move_step(lower, lower_line, MoveDirection::Up), upper, upper_line);
    }
    assert_edit(move_step("prefab a\n#.\n##\nend\nroom a", 5, MoveDirection::Up), "room a\nprefab a\n#.\n##\nend\n", 1);
    assert_edit_error(move_step("room\nstart", 1, MoveDirection::Down), "digging");
    assert_edit_error(move_step("map\nroom", 2, MoveDirection::Up), "first");
}

fn sort_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().map(str::trim).collect();
    lines.sort_unstable();
    lines
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Applies random actions. Every enabled action succeeds, and a move preserves all lines.
    #[test]
    fn any_action_sequence_leaves_a_valid_recipe(preset: Index, actions in prop::collection::vec((0..5, any::<Index>()), 40)) {
        let mut text = preset.get(PRESETS).text.to_owned();
        for (action, step_index) in actions {
            let steps = build_controls(&text, usize::MAX)?;
            let edited = match (action, steps.get(step_index.index(steps.len().max(1)))) {
                (0, Some(step)) => remove_step(&text, step.line),
                (1..=3, Some(step)) => {
                    let (direction, is_enabled) = if action == 1 { (MoveDirection::Up, step.can_move_up) } else { (MoveDirection::Down, step.can_move_down) };
                    let moved = move_step(&text, step.line, direction);
                    prop_assert_eq!(moved.is_ok(), is_enabled, "line {} of\n{}\n{:?}", step.line, text, moved);
                    if let Ok(moved) = &moved {
                        prop_assert_eq!(sort_lines(&moved.text), sort_lines(&text));
                        let get_line = |text: &str, line: u32| text.lines().nth(line as usize - 1).map(|line| line.trim().to_owned());
                        prop_assert_eq!(get_line(&moved.text, moved.line), get_line(&text, step.line));
                    }
                    moved
                }
                _ => {
                    let verb = step_index.get(&list_addable_steps("")).verb;
                    let added = add_step(&text, verb);
                    let is_duplicate = steps.iter().any(|step| step.verb == verb) && ["map", "flow", "start", "exit"].contains(&verb);
                    prop_assert!(added.is_ok() || is_duplicate, "{} in\n{}\n{:?}", verb, text, added);
                    added
                }
            };
            text = edited.map_or(text, |edited| edited.text);
        }
        Recipe::parse(&text)?;
    }
}
