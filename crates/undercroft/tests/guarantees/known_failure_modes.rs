//! Known failure modes of other generators. These recipes provoke them, and the oracle checks for each.

use undercroft::{Dungeon, Metric, Tile};

use crate::oracle::board::{Adjacency, Board, to_point};
use crate::{GRIDS, expect_error, generate_checked, get_case_count};

/// Checked maps of these steps, on both grids.
fn generate_maps(size: &str, steps: &str) -> impl Iterator<Item = Dungeon> {
    let seeds = get_case_count("SOAK_SEEDS", 40).min(1000);
    let recipes = GRIDS.map(|grid| format!("map {grid} {size}\n{steps}"));
    recipes.into_iter().flat_map(move |recipe| (1..=seeds).map(move |seed| generate_checked(&recipe, seed)))
}

#[track_caller]
fn assert_all(size: &str, steps: &str, predicate: impl Fn(&Dungeon) -> bool) {
    for dungeon in generate_maps(size, steps) {
        assert!(predicate(&dungeon), "seed {} of\n{}", dungeon.seed(), dungeon.recipe());
    }
}

fn has_one_region(dungeon: &Dungeon) -> bool {
    dungeon.metric(Metric::Regions) == Some(1)
}

#[test]
fn caves_mazes_and_rooms_are_one_region_by_side_steps() {
    for kind in ["elbow", "path", "grow"] {
        let caves = format!("noise floor=55%\nsmooth passes=4\ncull\nconnect {kind}");
        assert_all("w=64 h=56", &caves, has_one_region);
        assert_all("w=64 h=56", &format!("room count=9\nconnect {kind}"), has_one_region);
    }
    assert_all("w=80 h=50", "maze", has_one_region);
    assert_all("w=80 h=50", "room count=9\nmaze\nconnect\nprune", has_one_region);
}

#[test]
fn small_and_narrow_maps_are_connected() {
    let dig_steps =
        ["room count=9 w=1..3 h=1..3", "room count=4 w=1..3 h=1..3 layout=split", "noise", "wander", "maze"];
    for size in ["w=5 h=5", "w=10 h=10", "w=200 h=7", "w=7 h=200"] {
        for dig in dig_steps {
            assert_all(size, &format!("{dig}\nconnect path\ndoors\nstart"), has_one_region);
        }
    }
}

#[test]
fn a_small_cave_is_never_solid_rock() {
    for steps in ["noise\nsmooth", "noise\nsmooth\nstart"] {
        assert_all("w=10 h=10", steps, |dungeon| dungeon.metric(Metric::Regions) > Some(0));
    }
    assert!(expect_error("noise floor=1%\nsmooth passes=9").message.contains("floor"));
}

#[test]
fn rooms_are_never_smaller_than_requested() {
    for layout in ["scatter", "split", "attach"] {
        assert_all("w=50 h=40", &format!("room count=30 w=4..9 h=4..9 layout={layout}"), |dungeon| {
            dungeon.rooms().iter().all(|room| {
                let (w, h) = (room.bounds().w, room.bounds().h);
                w >= 4 && h >= 4 && room.cells().count() == (w * h) as usize
            })
        });
    }
}

#[test]
fn a_shortfall_is_a_note_on_its_line() {
    let has_note = |dungeon: &Dungeon, line, actual: usize, requested| {
        let words = format!("{actual} of {requested}");
        dungeon.notes().iter().any(|note| note.line == line && note.message.contains(&words))
    };
    for layout in ["scatter", "split", "attach"] {
        let steps =
            format!("room count=500 layout={layout}\nconnect\nstart\nexit\nlock count=60\nplace loot count=5000");
        assert_all("w=40 h=30", &steps, |dungeon| {
            let count = |kind| dungeon.things().iter().filter(|thing| &*thing.kind == kind).count();
            has_note(dungeon, 2, dungeon.rooms().len(), 500)
                && has_note(dungeon, 6, count("key"), 60)
                && has_note(dungeon, 7, count("loot"), 5000)
        });
    }
    assert_all("w=64 h=56", "room count=3", |dungeon| dungeon.notes().is_empty());
}

#[test]
fn a_room_with_one_valid_position_is_placed() {
    // Four rooms fill the map but for a 7x7 hole, whose outer ring is their gap.
    let frame = "room x=1 y=1 w=88 h=30 gap=0\nroom x=1 y=38 w=88 h=31 gap=0\n\
                 room x=1 y=31 w=60 h=7 gap=0\nroom x=68 y=31 w=21 h=7 gap=0";
    let block = "prefab block\n.....\n.....\n.....\n.....\n.....\nend";
    for last in ["room rect w=5 h=5", "room round radius=2", &format!("{block}\nroom block")] {
        for seed in 0..20 {
            let dungeon = generate_checked(&format!("map w=90 h=70\n{frame}\n{last}"), seed);
            assert_eq!(dungeon.rooms().get(4).map(|room| to_point(room.center)), Some((64, 34)), "{last}");
        }
    }
}

#[test]
fn a_prefab_never_disconnects_the_level() {
    let wall = "prefab wall\n#######+#######\n#.............#\n###############\nend";
    for kind in ["elbow", "hv", "vh", "path", "grow"] {
        let steps = format!("{wall}\nroom wall x=8 y=12\nroom count=6 w=3..5 h=3..5\nconnect {kind}");
        assert_all("w=31 h=28", &steps, |dungeon| {
            let board = Board::new(dungeon);
            has_one_region(dungeon) && (8..23).all(|x| !board.is_walkable((x, 14)))
        });
    }
    let tomb = "prefab tomb\n###\n#.#\n###\nend\nroom tomb\nroom\nconnect";
    assert!(expect_error(tomb).message.contains("tomb"));
}

#[test]
fn locks_hold_with_loops_in_caves_and_among_secret_doors() {
    let levels = [
        "room count=12\nconnect path loops=50%\ndoors secret=50%",
        "room count=20 layout=attach\nconnect loops=30%\ndoors",
        "room count=10\nconnect width=2 loops=20%",
        "room cave count=10 cells=80\nconnect grow",
        "noise\nsmooth\nconnect path",
        "maze",
    ];
    for level in levels {
        let steps = format!("{level}\nstart\nexit\nlock count=2");
        let maps = generate_maps("w=64 h=56", &steps);
        let locked: Vec<_> = maps.map(|dungeon| dungeon.metric(Metric::Locks) > Some(0)).collect();
        let share = locked.iter().filter(|&&locked| locked).count() * 100 / locked.len();
        assert!(share >= 90, "{share}% have a lock:\n{level}");
    }
}

#[test]
fn corridors_widen_and_doors_narrow_them() {
    let rooms = "room x=2 y=10 w=7 h=7\nroom x=30 y=10 w=7 h=7";
    for (kind, width) in ["hv", "path"].into_iter().flat_map(|kind| (1..=3).map(move |width| (kind, width))) {
        let dungeon = generate_checked(&format!("{rooms}\nconnect {kind} width={width}\ndoors"), 1);
        let board = Board::new(&dungeon);
        assert_eq!((0..56).filter(|&y| board.is_walkable((20, y))).count(), width, "{kind}");
        assert_eq!(dungeon.doors().len(), 2, "{kind} width={width}");
        let is_open_floor = |point| board.is_walkable(point) && board.tile(point) != Tile::Door;
        assert_eq!(board.count_components(Adjacency::Diagonals, is_open_floor), 3, "{kind} width={width}");
    }
}

#[test]
fn a_rule_is_met_by_rerolling_or_named_with_the_closest_value() {
    assert_all("w=64 h=56", "room count=1..6\nrequire rooms=6", |dungeon| dungeon.rooms().len() == 6);
    let error = expect_error("room count=3..7\nrequire rooms>=9");
    assert!(error.line == 2 && error.message.contains("rooms>=9") && error.message.contains('7'), "{error}");
    assert_eq!(expect_error("room\nrequire path>0").line, 2);
}

#[test]
fn rooms_that_meet_at_a_corner_are_two_regions() {
    let corner = "room x=2 y=2 w=3 h=3 gap=0\nroom x=5 y=5 w=3 h=3 gap=0";
    assert_eq!(generate_checked(corner, 1).metric(Metric::Regions), Some(2));
    assert!(has_one_region(&generate_checked(&format!("{corner}\nconnect"), 1)));
}
