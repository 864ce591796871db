//! Changing only secrets changes no byte that players get.

use std::collections::HashSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use undercroft::draw::{self, Audience, Drawing, Style, Theme};
use undercroft::export::{Format, Options, export};
use undercroft::{Cell, DoorKind, Dungeon, PRESETS, Tile};

use crate::{Image, create_options, generate_dungeon, iter_cells};

const PLAYER_AUDIENCES: [Audience; 3] = [Audience::Player, Audience::Handout, Audience::Fog];

/// Asserts that `audiences` get identical files, names and printouts, and that the game master does not.
fn assert_indistinguishable(first: &Dungeon, second: &Dungeon, audiences: &[Audience], case: usize) {
    let theme = Theme::ALL[case % 3];
    let context = format!("{theme:?}\n{}\n-- and --\n{}", first.recipe(), second.recipe()) + "\n" + &second.to_ascii();
    for &audience in audiences {
        // One size for each level of detail.
        for (format, cell) in [(Format::Png, 2), (Format::Svg, 6), (Format::Svg, 24), (Format::Uvtt, 1)] {
            let options = Options { theme, audience, ..create_options(cell) };
            let [a, b] = [first, second].map(|dungeon| export(dungeon, format, &options).unwrap());
            assert!(a == b, "{format} for {audience:?} differs: {context}");
        }
        let style = Style { theme, audience, ..Style::default() };
        let [a, b] = [first, second].map(|dungeon| Drawing::new(dungeon).render_printout(style));
        assert!(a == b, "printout for {audience:?} differs: {context}");
    }
    assert_ne!(first.to_ascii(), second.to_ascii(), "no secret differs: {context}");
}

#[test]
fn comments_and_hidden_things_change_no_byte() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let presets = PRESETS.iter().filter(|preset| preset.name != "vast" && !preset.text.contains("require"));
    for (case, preset) in presets.enumerate() {
        let seed = rng.random::<u32>().to_string();
        let kind = ["skeleton", "traps", "chest", "loot", "monster", "pillars"][rng.random_range(0..6)];
        let count = rng.random_range(1..20);
        let changed = format!("# The lich is in room {count}.\n{}\nplace {kind} count={count}", preset.text);
        assert_indistinguishable(
            &generate_dungeon(preset.text, &seed),
            &generate_dungeon(&changed, &seed),
            &PLAYER_AUDIENCES,
            case,
        );
    }
}

#[test]
fn a_secret_room_its_corridor_and_the_seed_change_no_byte() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for case in 0..36 {
        let grid = ["square", "hex"][case % 2];
        let hall = format!("map {grid} w=44 h=32\nroom x=2 y=2 w=9 h=9 name=hall{case}");
        let shape = ["rect", "round", "cave", "diamond"][rng.random_range(0..4)];
        let (x, y, width) = (rng.random_range(22..32), rng.random_range(8..22), rng.random_range(1..=3));
        let secrets = format!(
            "room {shape} x={x} y={y} name=vault\nconnect hv width={width}\ndoors secret=100%\nstart\nplace pillar|decor|chest count=4 in=vault"
        );
        let with_vault = generate_dungeon(&format!("{hall}\n{secrets}"), &rng.random::<u32>().to_string());
        assert_indistinguishable(
            &generate_dungeon(&format!("{hall}\nstart"), "1"),
            &with_vault,
            &[Audience::Player, Audience::Handout],
            case,
        );
    }
}

#[test]
fn a_corridor_of_any_width_that_ends_at_a_secret_door_is_removed() {
    for (case, grid) in ["square", "hex"].into_iter().enumerate() {
        for width in 1..=4 {
            let hall = format!("map {grid} w=44 h=32\nroom x=2 y=2 w=9 h=9");
            let recipe = format!("{hall}\nroom x=25 y=20 w=9 h=9\nconnect hv width={width}\ndoors secret=50%\nstart");
            // The corridor is open at the hall and secret at the vault.
            let has_dead_end = |dungeon: &Dungeon| {
                dungeon.doors().iter().map(|door| door.kind).eq([DoorKind::Plain, DoorKind::Secret])
            };
            let dungeon = (0..50).map(|seed| generate_dungeon(&recipe, &seed.to_string())).find(has_dead_end).unwrap();
            assert_indistinguishable(
                &generate_dungeon(&format!("{hall}\nstart"), "1"),
                &dungeon,
                &[Audience::Player],
                case,
            );
        }
    }
}

/// The cells that are drawn as walkable in the PNG for `audience`.
fn read_visible_cells(dungeon: &Dungeon, audience: Audience) -> HashSet<Cell> {
    let options = Options { theme: Theme::Tiles, audience, ..create_options(4) };
    let image = Image::decode(&export(dungeon, Format::Png, &options).unwrap().map.bytes);
    let solid_colors = [Tile::Rock, Tile::Wall].map(|tile| draw::get_tile_color(tile).0);
    let is_visible = |&cell: &Cell| {
        let center = draw::get_cell_center(dungeon.grid(), cell);
        !solid_colors.contains(&image.get_pixel((center.x * 4.0) as u32, (center.y * 4.0) as u32))
    };
    iter_cells(dungeon).filter(is_visible).collect()
}

fn find_reachable(dungeon: &Dungeon, from: Cell, is_open: impl Fn(Cell) -> bool) -> HashSet<Cell> {
    let (mut reached, mut pending) = (HashSet::new(), vec![from]);
    while let Some(cell) = pending.pop() {
        if is_open(cell) && reached.insert(cell) {
            pending.extend(dungeon.grid().neighbours(cell));
        }
    }
    reached
}

#[test]
fn players_see_every_open_room_connected_and_no_new_dead_end() {
    let mut hidden_room_count = 0;
    for seed in 0..120 {
        let (grid, width) = (["square", "hex"][seed % 2], [1, 1, 2, 3][seed / 2 % 4]);
        let route = ["elbow", "path", "path wiggle=50%"][seed % 3];
        let steps = format!("room rect|round count=10 gap=3\nconnect {route} loops=30% width={width}");
        let recipe = format!("map {grid} w=64 h=56\n{steps}\ndoors chance=80% secret=30%\nwater\nstart");
        let dungeon = generate_dungeon(&recipe, &seed.to_string());
        let start = dungeon.start().unwrap();
        let is_secret = |cell| dungeon.door_at(cell).is_some_and(|door| door.kind == DoorKind::Secret);
        let is_open = |cell| dungeon.is_walkable(cell) && !is_secret(cell);
        assert_eq!(
            read_visible_cells(&dungeon, Audience::Fog),
            iter_cells(&dungeon).filter(|&cell| is_open(cell)).collect()
        );

        let (reachable, visible) =
            (find_reachable(&dungeon, start, is_open), read_visible_cells(&dungeon, Audience::Player));
        assert!(
            visible == find_reachable(&dungeon, start, |cell| visible.contains(&cell)),
            "seed {seed} is disconnected"
        );
        assert!(visible.is_subset(&reachable), "seed {seed} shows a secret cell");
        for room in dungeon.rooms() {
            assert!(room.cells().all(|cell| visible.contains(&cell) == reachable.contains(&cell)), "seed {seed}");
            hidden_room_count += usize::from(!visible.contains(&room.center));
        }
        for &cell in visible.iter().filter(|&&cell| dungeon.room_at(cell).is_none()) {
            let neighbours = dungeon.grid().neighbours(cell);
            let visible_count = neighbours.clone().filter(|neighbour| visible.contains(neighbour)).count();
            let true_count = neighbours.filter(|&neighbour| dungeon.is_walkable(neighbour)).count();
            assert!(visible_count > 1 || visible_count == true_count, "seed {seed} has a dead end at {cell:?}");
        }
        // However wide it is, a corridor that had a secret door must still join two rooms.
        let is_corridor = |cell| visible.contains(&cell) && dungeon.room_at(cell).is_none();
        let secret_doors = iter_cells(&dungeon).filter(|&cell| is_secret(cell));
        for origin in secret_doors.flat_map(|door| dungeon.grid().neighbours(door)).filter(|&cell| is_corridor(cell)) {
            let corridor = find_reachable(&dungeon, origin, is_corridor);
            let adjacent_cells = corridor.iter().flat_map(|&cell| dungeon.grid().neighbours(cell));
            let room_ids: HashSet<_> = adjacent_cells.filter_map(|cell| Some(dungeon.room_at(cell)?.id)).collect();
            assert!(room_ids.len() >= 2, "seed {seed} has a blind corridor at {origin:?}\n{}", dungeon.to_ascii());
        }
    }
    assert!(hidden_room_count > 100);
}

#[test]
fn players_files_hold_neither_recipe_nor_seed_and_have_distinct_names() {
    let mut names = HashSet::new();
    for seed in ["sesame1", "sesame2"] {
        let dungeon = generate_dungeon("# sesame\nroom count=5 name=sesame\nconnect", seed);
        for audience in PLAYER_AUDIENCES {
            for format in [Format::Png, Format::Svg, Format::Uvtt] {
                let file = export(&dungeon, format, &Options { audience, ..create_options(6) }).unwrap().map;
                assert!(!String::from_utf8_lossy(&file.bytes).contains("sesame") && !file.name.contains("sesame"));
                assert!(names.insert(file.name));
            }
        }
    }
}
