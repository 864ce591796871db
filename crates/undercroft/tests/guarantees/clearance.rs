//! `map clearance`. The oracle walks the body; these tests supply the recipes.

use proptest::prelude::*;
use rayon::prelude::*;
use undercroft::{Cell, Dungeon, Metric, PRESETS, Preset, Tile};

use crate::random_recipes::create_runner;
use crate::recipe_strategy::create_recipe_strategy;
use crate::{expect_error, generate_checked, get_case_count, oracle, snapshot_contents, try_generate};

const BATCH_SIZE: u32 = 250;

fn add_clearance(recipe: &str, clearance: i32) -> String {
    let map_line = recipe.lines().find(|line| line.starts_with("map")).expect("the recipe has a `map` line");
    recipe.replacen(
        map_line,
        &format!("{} clearance={clearance}", map_line.split('#').next().unwrap().trim_end_matches(" clearance=1")),
        1,
    )
}

/// Enlarges the strategy's narrow rooms and prefabs, which would make most recipes an error.
fn enlarge_rooms(recipe: &str, clearance: i32) -> String {
    let size = clearance as usize;
    let (wall, floor, doorway) = ("#".repeat(size), ".".repeat(size), "+".repeat(size));
    let arts = [
        ("cell", format!("##{wall}#\n{}##{wall}#\n", format!("#.{floor}+\n").repeat(size))),
        ("cross", format!(" {floor}\n{} {floor}\n", format!(".{floor}.\n").repeat(size))),
        ("pair", format!("##{doorway}##\n{}##{doorway}##\n", format!("#.{floor}.#\n").repeat(size + 1))),
    ];
    let (mut text, mut lines) = (String::new(), recipe.lines());
    while let Some(line) = lines.next() {
        text += &format!("{line}\n");
        if let Some((_, art)) = arts.iter().find(|(name, _)| line.strip_prefix("prefab ") == Some(name)) {
            text += &format!("{art}end\n");
            lines.find(|&line| line == "end");
        }
    }
    let sizes = format!("w={size}..{0} h={size}..{0}", size + 2);
    let narrow_sizes = ["w=1..4 h=1..4", "w=3..9 h=2|7", "w=2..5 h=2..5", "w=1..3 h=1..3", "w=1 h=1 "];
    let text = narrow_sizes.into_iter().fold(text, |text, narrow| text.replace(narrow, &format!("{sizes} ")));
    text.replace("radius=1..6", "radius=3..6").replace("radius=2 ", "radius=3 ")
}

/// Returns whether the recipe gave a map.
fn check_recipe(recipe: &str, clearance: i32, seed: u8) -> Result<bool, TestCaseError> {
    let recipe = add_clearance(&enlarge_rooms(recipe, clearance), clearance);
    match try_generate(&recipe, seed) {
        Ok(dungeon) => {
            let describe = |failure| TestCaseError::fail(format!("{failure}\nseed {seed} of\n{recipe}"));
            oracle::check_invariants(&dungeon).map_err(describe).map(|()| true)
        }
        Err(error) => {
            let line = recipe.lines().nth(error.line as usize - 1).unwrap().trim();
            // Without prefabs every wall can be dug, so nothing but a room's size may make the clearance fail.
            prop_assert!(!error.message.contains("cannot be dug") || recipe.contains("prefab"), "{error}\n{recipe}");
            prop_assert!(line.contains(&error.text), "misplaced: {error}");
            Ok(false)
        }
    }
}

#[test]
fn the_body_reaches_everything_in_random_recipes() {
    let batch_count = get_case_count("SOAK_RECIPES", 500).div_ceil(BATCH_SIZE);
    let failures = (0..batch_count).into_par_iter().filter_map(|batch| {
        let map_count = std::cell::Cell::new(0);
        let cases = (create_recipe_strategy("square"), 2..=4, any::<u8>());
        let outcome = create_runner(BATCH_SIZE, batch).run(&cases, |(text, clearance, seed)| {
            check_recipe(&text, clearance, seed).map(|is_map| map_count.update(|count| count + u32::from(is_map)))
        });
        let shortfall =
            (map_count.get() < BATCH_SIZE / 4).then(|| format!("only {} recipes gave a map", map_count.get()));
        outcome.err().map(|failure| failure.to_string()).or(shortfall)
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn the_body_reaches_everything_in_the_presets() {
    let names = ["classic", "learning", "grotto", "shrine", "caves", "keep", "catacombs", "cistern", "mines", "ruins"];
    names.into_par_iter().for_each(|name| {
        for seed in 0..get_case_count("SOAK_SEEDS", 4) {
            generate_checked(&add_clearance(Preset::named(name).unwrap().text, 2 + seed as i32 % 2), seed);
        }
    });
}

#[test]
fn locks_and_secret_doors_hold_for_every_digging_step() {
    let diggings = [
        "room count=12 gap=1..3\nconnect elbow|hv|path loops=30% width=1..6",
        "room rect|round|cave count=14 gap=0..1 layout=attach\nconnect path loops=30%",
        "room count=8 gap=4\nconnect grow loops=20%",
        "room count=6\nmaze\nconnect loops=20%\nprune chance=50%",
        "room count=3\nnoise floor=50%\nsmooth\ncull\nconnect path wiggle=50%",
    ];
    diggings.into_par_iter().for_each(|digging| {
        for seed in 0..get_case_count("SOAK_SEEDS", 9) {
            let furnishing = "doors secret=50%\nstart\nexit\nlock count=2\nrequire locks>=1 doors>=2";
            generate_checked(&format!("map w=80 h=64 clearance={}\n{digging}\n{furnishing}", 2 + seed % 3), seed);
        }
    });
}

#[test]
fn a_diagonal_gap_in_raw_noise_is_no_way_round_a_lock() {
    for seed in 200..400 {
        generate_checked("map square w=65 h=9 clearance=2\nnoise\nconnect vh\nstart\nexit\nlock count=2", seed);
    }
}

#[test]
fn clearance_1_changes_no_map() {
    for preset in PRESETS.iter().filter(|preset| preset.name != "vast" && !preset.text.contains("clearance=")) {
        let [plain, explicit] =
            [preset.text, &add_clearance(preset.text, 1)].map(|text| try_generate(text, 1).unwrap());
        assert!(snapshot_contents(&plain) == snapshot_contents(&explicit), "{}", preset.name);
    }
}

fn count_walkable_cells(dungeon: &Dungeon) -> usize {
    dungeon.tiles().iter().filter(|tile| tile.is_walkable()).count()
}

#[test]
fn a_maze_is_perfect_with_wide_passages_and_thin_walls() {
    for size in 2..=4 {
        let side = 10 * (size + 1) + 1;
        let recipe = format!("map w={side} h={side} clearance={size}\nmaze");
        let dungeon = generate_checked(&recipe, 1);
        // 100 nodes, and the 99 openings of a spanning tree.
        assert_eq!(count_walkable_cells(&dungeon), 100 * size * size + 99 * size);
        assert_eq!([Metric::Regions, Metric::Loops].map(|metric| dungeon.metric(metric)), [Some(1), Some(0)]);
        let pruned = generate_checked(&format!("{recipe}\nprune\nroom w=4 h=4"), 1);
        assert_eq!(count_walkable_cells(&pruned), 16);
    }
}

#[test]
fn a_run_of_doorway_marks_is_one_door_and_an_unused_run_is_walled_up() {
    let recipe = "map w=30 h=9 clearance=2\nprefab cell\n#####\n+...+\n+...+\n+...+\n#####\nend\n\
                  room cell x=3 y=2\nroom w=5 h=5 x=20 y=2\nconnect path\nstart\nexit";
    let dungeon = generate_checked(recipe, 1);
    let cells: Vec<_> = dungeon.doors().iter().map(|door| (door.cell.x, door.cell.y)).collect();
    assert_eq!(cells, [(7, 3), (7, 4), (7, 5)]);
    assert_eq!(dungeon.metric(Metric::Doors), Some(1));
    assert!((3..6).all(|y| dungeon.tile(Cell { x: 3, y }) == Tile::Wall));
}

#[test]
fn errors_name_what_is_too_narrow() {
    let with_prefab = |art: &str| format!("map clearance=2\nprefab crypt\n{art}\nend\nroom crypt\nroom\nconnect");
    let cases = [
        ("map hex clearance=2\nroom".to_owned(), "needs a square grid"),
        ("map square|hex clearance=1..2\nroom".to_owned(), "needs a square grid"),
        ("map w=5 clearance=4\nnoise".to_owned(), "at least 6"),
        ("map clearance=3\nroom w=2 h=9 name=hall".to_owned(), "the 2x9 room `hall`"),
        (with_prefab("#++#\n#..#\n####"), "`crypt` is too narrow for `clearance=2`: it has no 2x2 block"),
        (with_prefab("##+#\n#..#\n#..#\n####"), "the doorway in row 1, column 3"),
        (with_prefab("##.#\n#..#\n#..#\n####"), "every gap in its walls"),
        (with_prefab("#++####\n#..#..#\n#.....#\n#######"), "a passage inside it"),
    ];
    for (recipe, expected) in cases {
        let error = expect_error(&recipe);
        assert!(error.message.contains(expected), "{error}\n{recipe}");
    }
}

#[test]
fn the_body_reaches_everything_in_flows_and_their_surroundings() {
    let rooms = ["rect w=5..9 h=5..7", "round|diamond cells=61 radius=4", "cave cells=70"];
    let surroundings = ["", "room count=6\nconnect\n", "noise floor=50%\nsmooth\nconnect\n", "maze\nconnect\nprune\n"];
    (0..get_case_count("SOAK_SEEDS", 12)).into_par_iter().for_each(|seed| {
        let (clearance, index) = (2 + seed / 4 % 2, seed as usize);
        let flow = format!("flow\nroom {}\njoin a, b, c, d, a\njoin c, e door=locked\nend", rooms[index % 3]);
        let recipe =
            format!("map w=100 h=80 clearance={clearance}\n{flow}\n{}doors\nstart\nexit", surroundings[index % 4]);
        generate_checked(&recipe, seed);
    });
}
