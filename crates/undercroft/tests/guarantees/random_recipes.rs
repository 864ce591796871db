//! Any recipe yields a map that satisfies the invariants, or an error that names its line.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rayon::prelude::*;
use undercroft::Recipe;
use undercroft::steps::specs;

use crate::flow_strategy::create_flow_strategy;
use crate::recipe_strategy::create_recipe_strategy;
use crate::{get_case_count, oracle, snapshot_contents, try_generate};

const BATCH_SIZE: u32 = 250;
const DIGGING_VERBS: [&str; 7] = ["room", "noise", "smooth", "wander", "maze", "connect", "end"];
const FURNISHING_VERBS: [&str; 7] = ["doors", "water", "start", "exit", "lock", "place", "require"];

pub fn create_runner(cases: u32, seed: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(seed.into()),
        failure_persistence: None,
        max_shrink_iters: 2000,
        ..Config::default()
    })
}

/// Whether the recipe itself allows the step on `line` to fail, judged without the step's own message.
/// Otherwise an error or a reroll could hide any fault.
fn can_fail(recipe: &str, line: u32, seed: u8) -> bool {
    let lines: Vec<&str> = recipe.lines().collect();
    let (above, step) = (&lines[..line as usize - 1], lines[line as usize - 1].trim());
    let verb = step.split(' ').next().unwrap();
    let is_connected_last = above.iter().rfind(|line| DIGGING_VERBS.iter().any(|verb| line.trim().starts_with(verb)));
    let is_connected_last =
        is_connected_last.is_some_and(|line| line.starts_with("connect") && !line.contains("from="));
    // A named room may not fit: the lines above, which make the same rooms on the first roll, show whether it did.
    let lacks_named_room = || {
        let mut names = ["hall", "vault"].into_iter().filter(|name| step.contains(&format!("={name}")));
        let digging = lines.iter().filter(|line| !FURNISHING_VERBS.contains(&line.split(' ').next().unwrap()));
        let prefix: Vec<&str> = if verb == "connect" { above.to_vec() } else { digging.copied().collect() };
        let rooms = try_generate(&prefix.join("\n"), seed).ok().filter(|dungeon| dungeon.rerolls() == 0);
        names.any(|name| rooms.iter().flat_map(|map| map.rooms()).all(|room| room.name.as_deref() != Some(name)))
    };
    // Only a prefab with walls at a fixed position can be blocked on every roll.
    let has_fixed_walls =
        above.iter().any(|line| is_walled_prefab(line) && line.contains(" x=") && !line.contains("x=1.."));
    match verb {
        // Whether an aim can be met depends on the map; aimed_steps.rs checks recipes where it can.
        _ if is_fallible_aim(step) => true,
        "lock" => recipe.contains("lock in="),
        "doors" | "water" | "place" => false,
        "start" => lacks_named_room(),
        "exit" => lacks_named_room() || step.contains("in=") && !is_connected_last,
        "connect" => has_fixed_walls || lacks_named_room(),
        _ => true,
    }
}

fn is_fallible_aim(line: &str) -> bool {
    match line.split(' ').next() {
        Some("lock") => line.contains("in="),
        Some("doors") => line.contains("in=") && line.contains("secret=100%"),
        Some("start" | "exit") => line.contains("avoid="),
        _ => false,
    }
}

fn is_walled_prefab(line: &str) -> bool {
    line.starts_with("room cell") || line.starts_with("room pair")
}

/// Whether every line that can add floor leaves the first roll without any.
fn has_no_floor(recipe: &str, seed: u8) -> bool {
    // With this room at the end, the roll cannot fail for lack of floor, and nothing else changes.
    let digging = recipe.lines().filter(|line| !FURNISHING_VERBS.contains(&line.split(' ').next().unwrap()));
    // The first roll is made without the displacing rooms.
    let digging = digging.filter(|line| !line.contains("displace=1") && !line.contains("replace="));
    let probe = format!("{}\nroom w=1 h=1 gap=0 name=probe", digging.collect::<Vec<_>>().join("\n"));
    try_generate(&probe, seed).is_ok_and(|map| {
        let walkable_count = map.tiles().iter().filter(|tile| tile.is_walkable()).count();
        walkable_count == map.rooms().iter().filter(|room| room.name.as_deref() == Some("probe")).count()
    })
}

fn check_recipe(recipe: &str, seed: u8) -> Result<(), TestCaseError> {
    let is_connect = |line: u32| recipe.lines().nth(line as usize - 1).unwrap().trim().starts_with("connect");
    match try_generate(recipe, seed) {
        Ok(dungeon) => {
            oracle::check_invariants(&dungeon).map_err(TestCaseError::fail)?;
            let again = try_generate(recipe, seed)?;
            prop_assert!(snapshot_contents(&dungeon) == snapshot_contents(&again), "two runs differ");
            // Format 1 rerolls when randomly placed prefabs block each other.
            let is_blocked = |line| is_connect(line) && recipe.lines().any(is_walled_prefab);
            if let Some(&line) = dungeon.rerolled_by().first().filter(|&&line| !is_blocked(line)) {
                prop_assert!(can_fail(recipe, line, seed) || has_no_floor(recipe, seed), "rerolled by line {line}");
            }
        }
        Err(error) => {
            let line = recipe.lines().nth((error.line as usize).wrapping_sub(1));
            prop_assert!(line.is_some_and(|line| line.contains(&error.text)), "misplaced: {error}");
            if Recipe::parse(recipe).is_ok() {
                // The error is the last roll's and `can_fail` checks the first, which an aim may have rejected.
                let aimless: Vec<&str> =
                    recipe.lines().map(|line| if is_fallible_aim(line) { "" } else { line }).collect();
                if error.message.contains("no room named") && recipe.lines().any(is_fallible_aim) {
                    return check_recipe(&aimless.join("\n"), seed);
                }
                prop_assert!(can_fail(recipe, error.line, seed) || has_no_floor(recipe, seed), "{error}");
            }
        }
    }
    Ok(())
}

fn check_random_recipes(grid: &'static str) {
    let batch_count = get_case_count("SOAK_RECIPES", 3000).div_ceil(2 * BATCH_SIZE);
    let failures = (0..batch_count).into_par_iter().filter_map(|batch| {
        let cases = (create_recipe_strategy(grid), any::<u8>());
        let outcome = create_runner(BATCH_SIZE, batch).run(&cases, |(text, seed)| check_recipe(&text, seed));
        Some(outcome.err()?.to_string())
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn invariants_hold_on_square_grids() {
    check_random_recipes("square");
}

#[test]
fn invariants_hold_on_hex_grids() {
    check_random_recipes("hex");
}

/// Errors satisfy the property, so it is only meaningful if most recipes generate a map.
#[test]
fn most_recipes_generate_and_cover_every_parameter() {
    let (mut runner, recipes) = (create_runner(1, 0), create_recipe_strategy("square"));
    let texts = (0..1000).map(|_| recipes.new_tree(&mut runner).unwrap().current());
    let mut valid_recipes: Vec<_> = texts.filter(|text| try_generate(text, 1).is_ok()).collect();
    assert!(valid_recipes.len() > 500, "only {} of 1000 gave a map", valid_recipes.len());
    let flows = create_flow_strategy("square");
    let texts = (0..100).map(|_| flows.new_tree(&mut runner).unwrap().current());
    valid_recipes.extend(texts.filter(|text| try_generate(text, 1).is_ok()));

    let mut used = BTreeSet::new();
    for line in valid_recipes.iter().flat_map(|text| text.lines()) {
        let words: Vec<_> = line.trim().split([' ', '=', '|']).collect();
        used.extend(words.iter().map(|&word| (words[0], word)));
    }
    for step in specs() {
        let parameters = step.params.iter().map(|param| param.name);
        for word in parameters.chain([step.verb]) {
            assert!(used.contains(&(step.verb, word)), "never generated: {} {word}", step.verb);
        }
    }
}
