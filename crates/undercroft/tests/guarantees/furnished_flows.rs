//! The furnishing steps on a level with a flow.

use undercroft::{Cell, DoorKind, Dungeon, Rect};

use crate::aimed_steps::{find_room, generate_maps, list_things};
use crate::oracle::board::{Adjacency, Board};
use crate::{expect_error, generate_checked};

const CRYPT: &str = "flow
  join gate, guard, hall, gallery, ossuary, guard
  join hall, tomb door=locked key=ossuary
  join tomb, treasury door=secret
  join tomb, gate door=oneway
end";

fn list_doors(dungeon: &Dungeon) -> Vec<(Cell, DoorKind)> {
    dungeon.doors().iter().map(|door| (door.cell, door.kind)).collect()
}

#[test]
fn stairs_take_the_rooms_of_the_flow_unless_avoided() {
    for dungeon in generate_maps("flow\njoin a, b, c, d\nend\nstart\nexit") {
        assert!(find_room(&dungeon, "a").contains(dungeon.start().unwrap()));
        assert_eq!(dungeon.exit(), Some(find_room(&dungeon, "d").center));
    }
    for dungeon in generate_maps("flow\njoin a, b, c, d\nend\nstart avoid=a\nexit avoid=a,d") {
        assert!(find_room(&dungeon, "b").contains(dungeon.start().unwrap()));
        assert!(find_room(&dungeon, "c").contains(dungeon.exit().unwrap()));
    }
}

#[test]
fn doors_of_joins_are_kept_even_if_secret_and_required() {
    let flow = "flow\njoin a, b door=open length=3..6\njoin b, c door=secret\njoin c, d\nend";
    let furnished = format!("{flow}\ndoors secret=100%\ndoors in=c secret=50%\nstart\nexit");
    for (bare, furnished) in generate_maps(flow).zip(generate_maps(&furnished)) {
        assert_eq!(list_doors(&furnished), list_doors(&bare));
    }
}

#[test]
fn locks_are_numbered_after_the_flow_and_keep_its_special_doors() {
    let furnished = format!("{CRYPT}\nstart\nexit in=tomb\nlock in=gallery\nlock");
    for (bare, furnished) in generate_maps(&format!("{CRYPT}\nstart\nexit in=tomb")).zip(generate_maps(&furnished)) {
        let numbers: Vec<_> = list_things(&furnished, "key").iter().map(|key| key.key.unwrap()).collect();
        assert_eq!((numbers, furnished.rerolls()), (vec![1, 2, 3], 0));
        let doors = list_doors(&furnished);
        assert!(list_doors(&bare).iter().all(|door| door.1 == DoorKind::Plain || doors.contains(door)));
    }
}

#[test]
fn chain_key_lies_beyond_a_one_way_door_without_a_way_back() {
    for dungeon in generate_maps("flow\njoin a, b door=oneway length=0\njoin b, c length=6\nend\nstart\nexit\nlock") {
        let [key] = list_things(&dungeon, "key")[..] else { panic!("expected one key") };
        assert!(find_room(&dungeon, "b").contains(key.cell));
    }
}

#[test]
fn things_reach_every_room_and_no_window_stub() {
    let flow =
        "flow\njoin a, b door=small length=0\njoin b, c door=oneway length=0\njoin a, c door=window length=3..12\nend";
    for dungeon in generate_maps(&format!("{flow}\nstart\nexit\nplace loot count=5000")) {
        let loot = list_things(&dungeon, "loot");
        assert!(loot.iter().all(|thing| dungeon.room_at(thing.cell).is_some()));
        assert!(dungeon.rooms().iter().all(|room| loot.iter().any(|thing| room.contains(thing.cell))));
    }
}

#[test]
fn water_and_stairs_keep_off_the_key_that_a_monster_holds() {
    let steps = "water cover=100%\nstart in=ossuary\nexit in=tomb\nplace monster in=ossuary holds=key size=2";
    for dungeon in generate_maps(&format!("{CRYPT}\n{steps}")) {
        let monster = list_things(&dungeon, "monster")[0];
        assert_eq!(monster.held_key, Some(1));
        assert!(!monster.bounds().contains(dungeon.start().unwrap()));
    }
}

#[test]
fn large_things_stand_where_they_can_walk_to_the_start() {
    for (seed, size) in (0..15).zip([2, 3, 4].into_iter().cycle()) {
        let flow = "flow\nroom round|rect w=10..12 h=10..12 radius=6\njoin a, b, c, d, a\nend\nstart\nexit";
        let things = format!("place ogre count=3 size={size}\nplace crate count=5000 avoidable=1");
        let dungeon = generate_checked(&format!("map w=90 h=70 clearance={size}\n{flow}\n{things}"), seed);
        let is_free =
            |cell| dungeon.is_walkable(cell) && dungeon.thing_at(cell).is_none_or(|thing| &*thing.kind != "crate");
        let fits = |(x, y)| Rect::new(x, y, size, size).cells().all(is_free);
        let board = Board::new(&dungeon);
        assert_eq!(list_things(&dungeon, "ogre").len(), 3);
        for ogre in list_things(&dungeon, "ogre") {
            let distances = board.compute_distances((ogre.cell.x, ogre.cell.y), Adjacency::Sides, fits);
            for stairs in [dungeon.start().unwrap(), dungeon.exit().unwrap()] {
                let mut origins = Rect::new(stairs.x - size + 1, stairs.y - size + 1, size, size).cells();
                assert!(origins.any(|cell| distances[board.get_index((cell.x, cell.y))].is_some()), "seed {seed}");
            }
        }
    }
}

#[test]
fn furnishing_that_makes_a_flow_losable_names_its_line() {
    let flow = "flow\njoin a, b door=oneway\njoin b, c\nend";
    for (steps, line, expected) in [
        ("start\nexit\nlock in=c key=a", 7, "the level can be lost: a player can get to the room `b`"),
        ("start avoid=a\nexit", 5, "the room `a` cannot be reached"),
        ("room name=annex\nstart\nexit", 5, "the room `annex` is not connected"),
    ] {
        let error = expect_error(&format!("{flow}\n{steps}"));
        assert!(error.line == line && error.message.contains(expected), "{steps}: {error}");
    }
}

#[test]
fn a_join_leaves_space_for_an_aimed_lock_beside_its_door() {
    for door in ["secret", "small", "locked", "oneway"] {
        let flow =
            format!("flow\njoin gate, hall, tomb\njoin hall, vault door={door}\njoin vault, gate door=oneway\nend");
        for dungeon in generate_maps(&format!("{flow}\nstart\nexit in=tomb\nlock in=vault")) {
            let lock_count = dungeon.doors().iter().filter(|door| matches!(door.kind, DoorKind::Locked(_))).count();
            assert_eq!((lock_count, dungeon.rerolls()), (1 + usize::from(door == "locked"), 0), "door={door}");
        }
    }
}
