//! Any flow yields a map that satisfies the oracle, or an error that is justified and names its cause.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering};

use proptest::prelude::*;
use rayon::prelude::*;
use undercroft::{Cell, DoorKind, Error, Rect};

use crate::flow_strategy::{PATTERNS, create_flow_strategy};
use crate::oracle::board::Board;
use crate::oracle::flow::joins::FlowText;
use crate::oracle::flow::lock_model::LockModel;
use crate::oracle::flow::passages::find_passages;
use crate::random_recipes::create_runner;
use crate::{GRIDS, expect_error, generate_checked, get_case_count, oracle, try_generate};

const BATCH_SIZE: u32 = 50;

/// Whether the joins as written can be reached in full and never lost, with each free key at the start or at
/// either end of its join.
fn is_winnable(recipe: &str, flow: &FlowText) -> bool {
    let names: Vec<&String> = BTreeSet::from_iter(flow.joins.iter().flat_map(|join| &join.rooms)).into_iter().collect();
    let find_zone = |name: &str| names.iter().position(|other| *other == name).unwrap();
    let find_stairs = |prefix| recipe.lines().find_map(|line| line.strip_prefix(prefix)).map(find_zone);
    let start = find_stairs("start in=").unwrap_or_else(|| find_zone(&flow.joins[0].rooms[0]));
    let mut model = LockModel { zone_count: names.len(), ..LockModel::default() };
    let mut free_keys = Vec::new();
    // Of `open|window`, the generator may roll the window.
    for join in flow.joins.iter().filter(|join| !join.doors.contains(&"window".into())) {
        let [mut from, to] = join.rooms.each_ref().map(|name| find_zone(name));
        let is_small = join.doors[0] == "small";
        if !is_small && join.doors[0] != "locked" {
            model.doors.push(([from, to], if join.doors[0] == "oneway" { DoorKind::OneWay } else { DoorKind::Plain }));
            continue;
        }
        for index in 0..join.key_rooms.len().max(1) {
            let key_zone = join.key_rooms.get(index).map(|name| find_zone(name));
            let number = (!is_small).then(|| key_zone.map_or(100 + join.line, |zone| zone as u32));
            let key = (key_zone.unwrap_or(start), number);
            free_keys.extend(key_zone.is_none().then_some((model.keys.len(), [start, from, to])));
            if is_small || !model.keys.contains(&key) {
                model.keys.push(key);
            }
            let behind = if index + 1 < join.key_rooms.len() { model.zone_count } else { to };
            model.zone_count += usize::from(behind != to);
            model.doors.push(([from, behind], number.map_or(DoorKind::Small, DoorKind::Locked)));
            from = behind;
        }
    }
    (0..3_usize.pow(free_keys.len() as u32)).any(|placement| {
        for ((key, zones), digit) in free_keys.iter().zip(0..) {
            model.keys[*key].0 = zones[placement / 3_usize.pow(digit) % 3];
        }
        let states = model.search_states(start, true);
        let mut exits = find_stairs("exit in=").map_or(0..names.len(), |exit| exit..exit + 1);
        let zones = states.collect_zones();
        (0..names.len()).all(|zone| zones.contains(&zone)) && exits.any(|exit| states.find_lost_state(exit).is_none())
    })
}

fn check_error(recipe: &str, seed: u8, error: &Error) -> Result<(), TestCaseError> {
    let flow = FlowText::parse(recipe).unwrap();
    let line = recipe.lines().nth((error.line as usize).wrapping_sub(1)).unwrap_or_default();
    prop_assert!(flow.lines.contains(&error.line) && line.contains(&error.text), "misplaced: {error}");
    let says = |text| error.message.contains(text);
    let names_room = says("`r") || says("an unnamed room");
    let count_joins = |name: &str| flow.joins.iter().filter(|join| join.rooms.iter().any(|room| room == name)).count();
    let named_room = error.message.split('`').nth(1).unwrap_or_default();
    let has_rules = flow.has_inner_verb("cycle") || flow.has_inner_verb("branch");
    let is_justified = if says("cannot be reached") {
        names_room && !is_winnable(recipe, &flow)
    } else if says("is too small") {
        return check_flow(&recipe.replacen("w=90 h=80", named_room.trim_start_matches("map "), 1), seed).map(drop);
    } else if says("a slot of a lattice has four sides") {
        count_joins(named_room) > 4 || has_rules && count_joins(named_room) == 4
    } else if says("doorways") {
        count_joins(named_room) > 4
    } else if says("`length`") {
        names_room && line.contains("length=")
    } else if says("doors in a row") {
        names_room && recipe.contains("lattice") && (line.contains(",r") || line.contains("two_keys"))
    } else if says("anchored") || says("at its `x` and `y`") {
        names_room && recipe.contains(" x=")
    } else if says("no plain join") {
        flow.joins.iter().all(|join| join.doors != ["plain"] && *join.via.start() == 0)
    } else if says("too many locks") {
        recipe.contains("oneway") || recipe.contains("lock") && flow.has_inner_verb("cycle")
    } else if says("no free cell for this key") {
        recipe.contains("w=2..4")
    } else {
        says("earlier steps leave no space") && *flow.lines.start() > 2 && flow.has_other_digging()
    };
    prop_assert!(is_justified, "unjustified: {error}");
    Ok(())
}

/// Returns whether there is a map.
fn check_flow(recipe: &str, seed: u8) -> Result<bool, TestCaseError> {
    match try_generate(recipe, seed) {
        Ok(dungeon) => oracle::check_invariants(&dungeon).map(|()| true).map_err(TestCaseError::fail),
        Err(error) => {
            let is_resized = !recipe.contains("w=90 h=80");
            prop_assert!(!is_resized || !error.message.contains("is too small"), "the advised size fails: {error}");
            check_error(recipe, seed, &error).map(|()| false)
        }
    }
}

fn check_random_flows(grid: &'static str) {
    let batch_count = get_case_count("SOAK_FLOWS", 600).div_ceil(2 * BATCH_SIZE);
    let map_count = AtomicU32::new(0);
    let failures = (0..batch_count).into_par_iter().filter_map(|batch| {
        let outcome =
            create_runner(BATCH_SIZE, batch).run(&(create_flow_strategy(grid), any::<u8>()), |(text, seed)| {
                map_count.fetch_add(check_flow(&text, seed)?.into(), Ordering::Relaxed);
                Ok(())
            });
        Some(outcome.err()?.to_string())
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    // Errors satisfy the property, so it is only meaningful if most flows generate a map.
    let (map_count, case_count) = (map_count.into_inner(), batch_count * BATCH_SIZE);
    println!("{map_count} of {case_count} {grid} flows gave a map");
    assert!(3 * map_count > 2 * case_count, "only {map_count} of {case_count} flows gave a map");
}

#[test]
fn flows_hold_on_square_grids() {
    check_random_flows("square");
}

#[test]
fn flows_hold_on_hex_grids() {
    check_random_flows("hex");
}

#[test]
fn nested_patterns_add_their_loops_doors_and_rooms() {
    // For each pattern: its loops, its doors that are not plain, its windows, and the name of one of its rooms.
    let expected: [(usize, &[&str], usize, &str); 10] = [
        (1, &[], 0, "goal"),
        (1, &["locked", "locked"], 0, "goal"),
        (1, &["secret"], 0, "goal"),
        (1, &[], 0, "danger"),
        (1, &[], 1, "goal"),
        (1, &["locked", "oneway"], 0, "goal"),
        (1, &["oneway", "oneway"], 0, "goal"),
        (0, &[], 0, "decoy"),
        (1, &[], 1, "prize"),
        (0, &["locked"], 0, "goal"),
    ];
    for (pattern, (loop_count, doors, window_count, name)) in PATTERNS.into_iter().zip(expected) {
        for (grid, seed) in GRIDS.into_iter().flat_map(|grid| (0..6).map(move |seed| (grid, seed))) {
            let count = 1 + seed % 3;
            let recipe = format!("map {grid} w=90 h=80\nflow\ncycle {pattern} count={count}\nend\nstart\nexit");
            let dungeon = generate_checked(&recipe, seed);
            let passages = find_passages(&dungeon, &Board::new(&dungeon), &FlowText::parse(&recipe).unwrap()).unwrap();
            let mut expected_doors = doors.repeat(count);
            let mut actual_doors: Vec<_> =
                dungeon.doors().iter().map(|door| door.kind.name()).filter(|&kind| kind != "plain").collect();
            expected_doors.sort_unstable();
            actual_doors.sort_unstable();
            let actual = (passages.len() + 1 - dungeon.rooms().len(), actual_doors, dungeon.windows().len());
            assert_eq!(actual, (count * loop_count, expected_doors, count * window_count), "seed {seed} of\n{recipe}");
            assert!(dungeon.rooms().iter().any(|room| room.name.as_deref() == Some(name)), "seed {seed} of\n{recipe}");
        }
    }
}

/// K5 and K3,3 become planar without any one of their joins, and stay non-planar without any other.
#[test]
fn a_non_planar_flow_names_a_join_whose_removal_repairs_it() {
    let k5: Vec<_> = (0..5).flat_map(|first| (0..first).map(move |second| (first, second))).collect();
    let k33: Vec<_> = (0..3).flat_map(|first| (3..6).map(move |second| (first, second))).collect();
    for (edges, seed) in [k5, k33].iter().flat_map(|edges| (0..12).map(move |seed| (edges, seed))) {
        let mut joins: Vec<_> =
            edges.iter().map(|(first, second)| format!("join k{first}, k{second} via={}", seed % 2)).collect();
        joins.extend(["join k0, hall", "join hall, crypt", "join crypt, k0"].map(String::from));
        joins.rotate_left(seed);
        let format_recipe = |joins: &[String]| format!("map w=120 h=120\nflow\n{}\nend\nstart\nexit", joins.join("\n"));
        let error = expect_error(&format_recipe(&joins));
        let join = joins.remove(error.line as usize - 3);
        let names_a_room = join.split([' ', ',']).any(|word| error.message.contains(&format!("`{word}`")));
        assert!(error.message.contains("not planar") && names_a_room, "{join}: {error}");
        generate_checked(&format_recipe(&joins), seed);
    }
}

#[test]
fn a_free_key_goes_behind_its_lock_if_a_one_way_door_leads_there() {
    let joins =
        "join gate, hall key=gate\njoin hall, pit door=small\njoin gate, pit door=oneway\njoin hall, tomb, gate";
    for seed in 0..20 {
        generate_checked(&format!("flow\n{joins}\nend\nstart\nexit in=tomb"), seed);
    }
}

#[test]
fn patterns_lead_away_from_a_start_that_is_not_the_first_room() {
    for seed in 0..40 {
        let flow = "flow\njoin tomb, hall, gate\ncycle shortcut count=2\ncycle lock|side_key count=2\nend";
        generate_checked(&format!("map w=90 h=80\n{flow}\nstart in=gate\nexit in=tomb"), seed);
    }
}

#[test]
fn patterns_follow_the_way_back_from_a_one_way_door() {
    let joins = "join gate, hall key=gate\njoin gate, crypt\njoin hall, crypt door=oneway";
    for seed in 0..20 {
        generate_checked(&format!("flow\n{joins}\ncycle lock\nend\nstart\nexit in=gate"), seed);
    }
}

#[test]
fn an_unwinnable_flow_names_its_line_and_rooms() {
    for (joins, line, rooms) in [
        ("join gate, hall\njoin hall, tomb door=locked key=crypt\njoin tomb, crypt", 3, &["hall", "tomb", "crypt"][..]),
        ("join gate, hall, tomb\njoin hall, pit door=oneway", 3, &["gate", "hall", "pit", "tomb"]),
        ("join gate, hall\njoin hall, crypt door=oneway\njoin crypt, tomb door=locked key=gate", 3, &["hall", "crypt"]),
        ("join gate, crypt door=small key=tomb\njoin gate, tomb door=small key=gate", 2, &["gate", "crypt", "tomb"]),
        ("join gate, hall\njoin hall, tomb door=window", 3, &["hall", "tomb"]),
    ] {
        let recipe = format!("flow\n{joins}\nend\nstart\nexit in=tomb");
        let error = expect_error(&recipe);
        assert!(!is_winnable(&recipe, &FlowText::parse(&recipe).unwrap()), "{recipe}");
        assert!(error.line == line && rooms.iter().all(|room| error.message.contains(&format!("`{room}`"))), "{error}");
    }
}

#[test]
fn two_doors_in_a_row_fit_a_lattice_with_loops() {
    let flow = "flow lattice w=9 h=7\njoin a, b, c, a, d\njoin d, e door=locked key=b,c\ncycle two_keys count=4\nend";
    for seed in 0..30 {
        generate_checked(&format!("map w=180 h=180\n{flow}\nstart\nexit"), seed);
    }
}

#[test]
fn round_rooms_on_hexes_are_circles_on_every_row() {
    for seed in 0..20 {
        let recipe = "map hex w=120 h=120\nflow\nroom round radius=4\ncycle parallel count=4 rooms=2\nend";
        let dungeon = generate_checked(recipe, seed);
        let round_rooms: Vec<_> = dungeon.rooms().iter().filter(|room| room.shape.name() == "round").collect();
        assert!(round_rooms.len() > 4, "seed {seed}");
        for room in round_rooms {
            // In half cells across, and in rows of √3/2 cells down.
            let get_x = |cell: Cell| 2 * cell.x + cell.y % 2;
            let is_inside =
                |&cell: &Cell| (get_x(cell) - get_x(room.center)).pow(2) + 3 * (cell.y - room.center.y).pow(2) <= 80;
            assert!(room.cells().eq(Rect { x: 0, y: 0, w: 120, h: 120 }.cells().filter(is_inside)), "seed {seed}");
        }
    }
}

#[test]
fn a_loop_meets_a_range_of_lengths() {
    for (grid, seed) in GRIDS.into_iter().flat_map(|grid| (0..30).map(move |seed| (grid, seed))) {
        let joins = "join a, b, c, d, a length=3..12\njoin a, e, c\njoin b, f, g\njoin g, c";
        generate_checked(&format!("map {grid} w=70 h=60\nflow\n{joins}\nend\nstart\nexit"), seed);
    }
}

#[test]
fn a_free_key_is_placed_behind_small_doors_that_swap_their_keys() {
    let small_doors = "join gate, hall door=small key=hall\njoin hall, crypt door=small key=gate";
    for joins in ["join crypt, tomb door=locked", "join crypt, well, tomb\njoin tomb, crypt door=locked"] {
        for seed in 0..10 {
            generate_checked(&format!("flow\n{small_doors}\n{joins}\nend\nstart\nexit"), seed);
        }
    }
}
