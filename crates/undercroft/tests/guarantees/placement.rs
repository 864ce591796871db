//! Room placement: unclipped, separated, exhaustive, and with a prefab's walls intact.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::board::{Adjacency, Board, Point, to_cell};
use crate::oracle::collect_room_cells;
use crate::random_recipes::create_runner;
use crate::{GRIDS, generate_checked};

const ART: &str = "prefab ell\n...\n.\n.\nend";

/// The cells of a shape, relative to its `x` and `y`, when that is on an even or an odd row.
fn compute_outline(grid: &str, shape: &str, row: i32) -> Vec<Point> {
    let alone = generate_checked(&format!("map {grid} w=30 h=30\n{ART}\nroom {shape} x=10 y={}", 10 + row), 1);
    collect_room_cells(&alone.rooms()[0]).into_iter().map(|(x, y)| (x - 10, y - 10 - row)).collect()
}

#[test]
fn a_line_stops_only_when_its_shape_fits_nowhere() {
    let shapes =
        select(&["rect w=1 h=1", "rect w=4 h=3", "rect w=2 h=9", "round radius=1", "round radius=3", "ell"][..]);
    let cases = (select(&GRIDS[..]), 3..80, 3..30, shapes, 0..3, 0..3, any::<u8>());
    let outcome = create_runner(300, 0).run(&cases, |(grid, w, h, shape, own_gap, caves_gap, seed)| {
        let before = format!("map {grid} w={w} h={h}\n{ART}\nroom cave count=3 cells=1..20 gap={caves_gap}");
        let dungeon = generate_checked(&format!("{before}\nroom {shape} count=3000 gap={own_gap}"), seed);
        let board = Board::new(&dungeon);
        let mut occupied = BTreeSet::new();
        for room in dungeon.rooms() {
            let mut nearby_cells = collect_room_cells(room);
            for _ in 0..if room.shape.name() == "cave" { i32::max(own_gap, caves_gap) } else { own_gap } {
                nearby_cells = nearby_cells
                    .iter()
                    .flat_map(|&point| board.iterate_neighbours(point, Adjacency::Diagonals).chain([point]))
                    .collect();
            }
            occupied.extend(nearby_cells);
        }
        let outlines = [0, 1].map(|row| compute_outline(grid, shape, row));
        let is_free = |point: Point| board.contains(point) && !board.is_on_border(point) && !occupied.contains(&point);
        let fits = |&(x, y): &Point| outlines[y as usize % 2].iter().all(|(dx, dy)| is_free((x + dx, y + dy)));
        prop_assert_eq!(board.iterate_points().find(fits), None);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn nothing_digs_a_prefabs_walls() {
    let hut = "prefab hut\n##+##\n#...#\n#...#\n#...#\n#####\nend";
    let dig_steps = [
        "noise floor=100%",
        "noise\nsmooth",
        "wander floor=70%",
        "maze",
        "room count=30 gap=0",
        "room cave|tunnel count=20 gap=0",
        "room count=20 layout=attach",
        "room x=1 y=1 w=38 h=28 gap=0",
    ];
    let connect_steps = ["elbow", "hv width=3", "path width=2 wiggle=80%", "grow width=2"];
    let cases = (select(&GRIDS[..]), 0..2, select(dig_steps.to_vec()), select(connect_steps.to_vec()), any::<u8>());
    let outcome = create_runner(300, 0).run(&cases, |(grid, gap, dig, join, seed)| {
        let steps = format!("room hut count=3 gap={gap}\n{dig}\nconnect {join} loops=100%\ndoors\nstart\nexit\nlock");
        let dungeon = generate_checked(&format!("map {grid} w=40 h=30\n{hut}\n{steps}"), seed);
        for room in dungeon.rooms().iter().filter(|room| room.shape.name() == "hut") {
            let (left, top) = (room.bounds().x - 1, room.bounds().y - 1);
            for (row, y) in hut.lines().skip(1).zip(top..) {
                let mut walls = row.chars().zip(left..).filter(|(mark, _)| *mark == '#');
                prop_assert!(walls.all(|(_, x)| !dungeon.is_walkable(to_cell((x, y)))), "hut {}", room.id);
            }
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_path_detours_around_a_large_room() {
    let rooms = "room x=2 y=68 w=3 h=3 name=a\nroom x=30 y=68 w=3 h=3 name=b\nroom x=15 y=8 w=5 h=124";
    let dungeon = generate_checked(&format!("map w=40 h=140\n{rooms}\nconnect path from=a to=b"), 1);
    assert_eq!(dungeon.metrics().regions, 2);
}

#[test]
fn loops_braid_a_maze_and_are_never_rounded_away() {
    for seed in 0..10 {
        assert!(generate_checked("maze\nconnect loops=50%", seed).metrics().loops >= 8);
        let few = generate_checked("room count=4\nconnect loops=10%", seed);
        assert!(few.metrics().loops > 0 || !few.notes().is_empty());
    }
}

#[test]
fn each_thing_rolls_its_own_room() {
    let dungeon = generate_checked("room name=a w=9 h=9\nroom name=b w=9 h=9\nplace loot count=60 in=a|b", 1);
    let in_first = dungeon.things().iter().filter(|thing| dungeon.rooms()[0].contains(thing.cell)).count();
    assert!((15..=45).contains(&in_first) && dungeon.things().len() == 60, "{in_first}");
}

#[test]
fn avoid_start_excludes_a_radius_in_a_cave() {
    let dungeon = generate_checked("noise floor=100%\nstart\nplace monster count=9999 avoid=start", 1);
    let start = dungeon.start().unwrap();
    let squares =
        dungeon.things().iter().map(|thing| (thing.cell.x - start.x).pow(2) + (thing.cell.y - start.y).pow(2));
    assert_eq!(squares.min(), Some(32));
}

#[test]
fn a_missing_connect_gets_notes() {
    let dungeon = generate_checked("room count=2\ndoors\nstart\nexit", 1);
    assert_eq!(dungeon.notes().iter().map(|note| note.line).collect::<Vec<_>>(), [2, 4]);
}

#[test]
fn split_layout_keeps_its_count_around_an_obstructing_room() {
    for (grid, seed) in GRIDS.into_iter().flat_map(|grid| (0..20).map(move |seed| (grid, seed))) {
        let rooms = "room x=20 y=15 w=11 h=9\nroom count=16 w=4..50 h=4..40 layout=split";
        assert_eq!(
            generate_checked(&format!("map {grid} w=52 h=40\n{rooms}"), seed).rooms().len(),
            17,
            "{grid} {seed}"
        );
    }
}

#[test]
fn prefabs_with_one_doorway_are_all_placed_and_connected() {
    let prefab = "prefab cell\n#####\n#...#\n#...+\n#####\nend";
    let lines = ["count=60", "count=60 turn=0..3", "count=30 layout=attach", "count=40 layout=attach turn=0..3 gap=0"];
    for grid in crate::GRIDS {
        for (line, seed) in lines.iter().flat_map(|line| (0..4).map(move |seed| (line, seed))) {
            let dungeon =
                generate_checked(&format!("map {grid}\n{prefab}\nroom cell {line}\nconnect\nstart\nexit"), seed);
            assert_eq!(dungeon.notes(), [], "{grid} {line} {seed}");
            assert_eq!(dungeon.metrics().regions, 1);
        }
    }
}
