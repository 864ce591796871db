//! Seeds are text, and editing a line changes only that line's output.

use std::collections::BTreeSet;

use undercroft::{Dungeon, PRESETS, Recipe};

use crate::oracle::collect_room_cells;
use crate::presets::replace_grid;
use crate::{GRIDS, generate_checked, snapshot_contents, try_generate};

fn collect_rooms(dungeon: &Dungeon) -> Vec<BTreeSet<(i32, i32)>> {
    dungeon.rooms().iter().map(collect_room_cells).collect()
}

#[test]
fn seeds_and_levels_are_independent() {
    let recipe = Recipe::parse("noise").unwrap();
    let seeds =
        ["0", "-1", "1", "123", "124", "", "a", "A", "龍's lair", "12", "5164812597112276993", "5164812597112276992"];
    let floors = seeds.iter().flat_map(|seed| [1, 2, 23].map(|level| (seed, level)));
    let maps: Vec<_> = floors.map(|(seed, level)| recipe.generate_level(seed, level).unwrap()).collect();
    for (index, one) in maps.iter().enumerate() {
        for other in &maps[..index] {
            // Unrelated noise agrees in half of its 3348 inner cells, give or take 29.
            let pairs = one.tiles().iter().zip(other.tiles());
            let differing = pairs.filter(|(a, b)| a.is_walkable() != b.is_walkable()).count();
            assert!(differing.abs_diff(1674) < 170, "{} and {}", one.seed(), other.seed());
        }
    }
}

#[test]
fn a_seed_is_trimmed_and_zero_is_not_special() {
    assert_eq!(
        snapshot_contents(&generate_checked("noise", " 0\t\n")),
        snapshot_contents(&generate_checked("noise", "0"))
    );
}

#[test]
fn adding_monsters_moves_nothing_else() {
    for preset in PRESETS.iter().filter(|preset| preset.name != "vast") {
        for grid in GRIDS {
            let text = replace_grid(preset.text, grid);
            let before = try_generate(&text, 7).unwrap();
            let after = try_generate(&format!("{text}\nplace monster count=3"), 7).unwrap();
            assert_eq!(before.tiles(), after.tiles(), "{}", preset.name);
            assert_eq!((before.start(), before.exit()), (after.start(), after.exit()));
            assert!(before.things().iter().all(|thing| after.things().contains(thing)));
        }
    }
}

#[test]
fn adding_smooth_does_not_change_the_noise() {
    for grid in GRIDS {
        // Nothing is born and all survives but lone cells, so what is left is part of the noise.
        let noise = generate_checked(&format!("map {grid}\nnoise floor=20%"), 1);
        let kept = generate_checked(&format!("map {grid}\nnoise floor=20%\nsmooth passes=1 birth=6 survive=0"), 1);
        let pairs = noise.tiles().iter().zip(kept.tiles());
        assert_eq!(pairs.filter(|(a, b)| a.is_walkable() && !b.is_walkable()).count(), 0);
    }
}

#[test]
fn one_more_scattered_room_keeps_the_others() {
    for grid in GRIDS {
        for kind in ["rect", "round", "diamond", "cave", "tunnel", "rect|round|cave"] {
            for seed in 0..10 {
                let generate_rooms = |count| {
                    collect_rooms(&generate_checked(&format!("map {grid} w=90 h=80\nroom {kind} count={count}"), seed))
                };
                assert_eq!(generate_rooms(12), generate_rooms(13)[..12], "{grid} {kind}, seed {seed}");
            }
        }
    }
}

#[test]
fn a_line_of_another_name_or_kind_does_not_change_other_seeds() {
    // The added lines create nothing, so only a changed seed could change the map.
    let plain = generate_checked("room count=5\nconnect\nplace chest count=4", 1);
    let padded = "room count=0 name=spare\nroom count=5\nconnect\nplace trap count=0\nplace chest count=4";
    assert_eq!(snapshot_contents(&plain), snapshot_contents(&generate_checked(padded, 1)));
}

#[test]
fn identical_lines_and_repeat_iterations_have_distinct_seeds() {
    let room = "room w=1..40 h=1\n";
    for steps in [room.repeat(8), format!("repeat count=8\n{room}end")] {
        let widths: BTreeSet<_> = collect_rooms(&generate_checked(&steps, 1)).iter().map(BTreeSet::len).collect();
        assert!(widths.len() > 3, "{widths:?}");
    }
}

#[test]
fn more_monsters_move_no_chest_but_one_whose_cell_they_take() {
    for seed in 0..30 {
        let [few, many] = [2, 40].map(|count| {
            generate_checked(&format!("room count=9\nconnect\nplace monster count={count}\nplace chest count=10"), seed)
        });
        for chest in few.things().iter().filter(|thing| &*thing.kind == "chest") {
            assert!(many.thing_at(chest.cell).is_some(), "seed {seed}: the chest at {:?} moved", chest.cell);
        }
    }
}

#[test]
fn a_recipe_without_dig_steps_gets_a_note() {
    for recipe in ["", "# only a comment"] {
        assert!(generate_checked(recipe, 1).notes()[0].message.contains("nothing digs"));
    }
}
