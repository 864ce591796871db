//! `place` with constraints, and the steps that take room names. The oracle checks each map's invariants.

use std::collections::BTreeSet;

use undercroft::{Cell, DoorKind, Dungeon, Room, Thing, Tile};

use crate::oracle::board::{Adjacency, Board, to_cell, to_point};
use crate::{GRIDS, expect_error, generate_checked, get_case_count};

const ROOMS: &str = "room name=gate\nroom name=tomb\nroom name=ossuary\nroom count=7";

/// The maps of `steps` on both grids.
pub fn generate_maps(steps: &str) -> impl Iterator<Item = Dungeon> {
    let recipes = GRIDS.map(|grid| format!("map {grid} w=70 h=50\n{steps}")).into_iter();
    recipes.flat_map(|recipe| (0..get_case_count("SOAK_SEEDS", 15)).map(move |seed| generate_checked(&recipe, seed)))
}

pub fn find_room<'a>(dungeon: &'a Dungeon, name: &str) -> &'a Room {
    dungeon.rooms().iter().find(|room| room.name.as_deref() == Some(name)).unwrap()
}

pub fn list_things<'a>(dungeon: &'a Dungeon, kind: &str) -> Vec<&'a Thing> {
    dungeon.things().iter().filter(|thing| &*thing.kind == kind).collect()
}

/// Whether `target` can be reached from the start if the doors that `is_closed` accepts are solid.
fn can_reach(dungeon: &Dungeon, target: Cell, is_closed: impl Fn(DoorKind) -> bool) -> bool {
    let board = Board::new(dungeon);
    let is_open =
        |point| board.is_walkable(point) && !dungeon.door_at(to_cell(point)).is_some_and(|door| is_closed(door.kind));
    board.compute_distances(to_point(dungeon.start().unwrap()), Adjacency::Diagonals, is_open)
        [board.get_index(to_point(target))]
    .is_some()
}

#[test]
fn aimed_lock_closes_every_way_and_puts_the_key_in_its_room() {
    for digging in [
        "connect loops=40%\ndoors secret=30%",
        "connect path loops=100%",
        "connect width=2 loops=30%",
        "connect\ndoors",
    ] {
        for dungeon in generate_maps(&format!("{ROOMS}\n{digging}\nstart\nexit\nlock in=tomb key=ossuary")) {
            let [key] = list_things(&dungeon, "key")[..] else { panic!("expected one key") };
            assert!(find_room(&dungeon, "ossuary").contains(key.cell));
            assert!(!can_reach(&dungeon, find_room(&dungeon, "tomb").center, |kind| kind == DoorKind::Locked(1)));
        }
    }
}

#[test]
fn aimed_locks_combine_with_each_other_and_with_a_chain() {
    let locks = "lock in=ossuary\nlock count=1\nlock in=tomb key=ossuary";
    for dungeon in generate_maps(&format!("{ROOMS}\nconnect loops=20%\ndoors\nstart\nexit\n{locks}")) {
        assert!(list_things(&dungeon, "key").len() >= 2);
        assert!(!can_reach(&dungeon, find_room(&dungeon, "ossuary").center, |kind| kind == DoorKind::Locked(1)));
    }
}

#[test]
fn impossible_aims_name_their_line_and_cause() {
    let row = "map w=40 h=9\nroom x=2 y=2 w=5 h=5 name=a\nroom x=14 y=2 w=5 h=5 name=b\nroom x=26 y=2 w=5 h=5 name=c\nconnect\nstart\nexit";
    for (line, expected) in [
        ("lock in=b key=c", "the room `c` cannot be reached without entering the room `b`"),
        ("lock in=a", "holds the start"),
        ("lock in=b key=b", "behind its own lock"),
        ("lock key=b", "`key` needs `in`"),
        ("lock in=b count=2", "`count` is at most 1"),
        ("start avoid=a in=a", "`avoid` excludes every room"),
        ("exit in=start avoid=start", "`avoid` excludes every room"),
        ("place monster holds=key", "no key to hold"),
        ("place monster holds=key avoidable=1", "never covers a key"),
    ] {
        let error = expect_error(&format!("{row}\n{line}"));
        assert!(error.line == 8 && error.message.contains(expected), "{line}: {error}");
    }
    assert!(expect_error("room\nplace monster min_distance=3").message.contains("add the step `start`"));
}

#[test]
fn aimed_doors_hide_every_way_in_either_order() {
    for doors in ["doors\ndoors in=tomb secret=100%", "doors in=tomb secret=100%\ndoors", "doors in=tomb secret=100%"] {
        for dungeon in generate_maps(&format!("{ROOMS}\nconnect loops=30%\n{doors}\nstart")) {
            let tomb = find_room(&dungeon, "tomb");
            assert!(!can_reach(&dungeon, tomb.center, |kind| kind == DoorKind::Secret));
            for door in dungeon.doors().iter().filter(|door| door.kind == DoorKind::Secret) {
                assert!(tomb.cells().any(|cell| dungeon.grid().distance(cell, door.cell) <= 2));
            }
        }
    }
}

#[test]
fn aimed_water_covers_a_share_of_its_rooms() {
    for dungeon in generate_maps("room w=12 h=10 name=gallery\nroom count=6\nconnect\nwater in=gallery cover=60%") {
        let count = dungeon.tiles().iter().filter(|&&tile| tile == Tile::Water).count();
        assert_eq!(
            find_room(&dungeon, "gallery").cells().filter(|&cell| dungeon.tile(cell) == Tile::Water).count(),
            count
        );
        assert!((66..=80).contains(&count), "{count} of 120 cells");
    }
}

#[test]
fn stairs_keep_out_of_avoided_rooms() {
    for dungeon in generate_maps(&format!("{ROOMS}\nconnect\nstart avoid=gate,tomb\nexit avoid=gate,tomb,start")) {
        assert!(find_room(&dungeon, "ossuary").contains(dungeon.start().unwrap()));
        assert!(
            ["gate", "tomb", "ossuary"].iter().all(|name| !find_room(&dungeon, name).contains(dungeon.exit().unwrap()))
        );
    }
}

#[test]
fn holder_stands_on_its_key() {
    for size in 1..=3 {
        let steps = format!(
            "lock in=tomb key=ossuary\nplace loot count=5\nplace boss in=ossuary holds=key size={size}\nplace rat holds=key\nplace loot count=5000"
        );
        let steps =
            if size > 1 { steps.replace("place loot count=5\n", "place loot count=5 avoid=ossuary\n") } else { steps };
        for dungeon in generate_maps(&format!("{ROOMS}\nconnect loops=40%\nstart\nexit avoid=ossuary\n{steps}")) {
            let (key, boss) = (list_things(&dungeon, "key")[0], list_things(&dungeon, "boss")[0]);
            assert_eq!((boss.cell, boss.held_key, boss.w, boss.h), (key.cell, Some(1), size, size));
            assert!(list_things(&dungeon, "rat").is_empty(), "a key has one holder");
        }
    }
}

#[test]
fn constrained_things_fill_rooms_and_caves_without_cutting_a_route() {
    let things = "place ogre count=3 size=2 min_distance=12\nplace table count=4 size=1..3 avoidable=1\nplace chest count=5000 avoidable=1";
    for digging in ["room count=10\nconnect loops=30%\ndoors chance=60%", "noise\nsmooth\nconnect"] {
        for dungeon in generate_maps(&format!("{digging}\nstart\nexit\nlock\n{things}")) {
            assert_eq!(["ogre", "table"].map(|kind| list_things(&dungeon, kind).len()), [3, 4]);
            assert!(list_things(&dungeon, "chest").len() > 40);
        }
    }
}

#[test]
fn things_per_room_lie_wholly_in_their_room() {
    for dungeon in generate_maps("room count=6 w=6..8 h=6..8\nconnect\nplace statue per=room size=2 avoidable=1") {
        let rooms: BTreeSet<_> = dungeon.things().iter().map(|thing| dungeon.room_at(thing.cell).unwrap().id).collect();
        assert_eq!(rooms.len(), 6);
        for thing in dungeon.things() {
            assert!(thing.bounds().cells().all(|cell| dungeon.room_at(thing.cell).unwrap().contains(cell)));
        }
    }
}

#[test]
fn hidden_and_label_move_nothing() {
    let generate = |monster, pillar| {
        generate_checked(&format!("room count=5\nplace monster count=4 {monster}\nplace pillar {pillar}"), 1)
    };
    let (plain, annotated) = (generate("", ""), generate("hidden=0 label=\"Brother #1\"", "hidden=1"));
    for (before, after) in plain.things().iter().zip(annotated.things()) {
        let is_monster = &*before.kind == "monster";
        assert_eq!((after.cell, before.hidden, after.hidden), (before.cell, is_monster, !is_monster));
        assert_eq!(after.label.as_deref(), is_monster.then_some("Brother #1"));
    }
}
