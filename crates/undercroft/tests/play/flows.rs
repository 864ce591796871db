//! The doors, keys and windows of a flow.

use undercroft::draw::{DoorState, FogOfWar, Visibility};
use undercroft::play::{Event, Game, Outcome};
use undercroft::{Cell, Door, DoorKind, Dungeon, Rect};

use crate::{follow_route, generate_dungeon, travel_to};

/// Games on both grids and several seeds. The exit is in the room `goal`.
fn create_games(joins: &str, steps: &str) -> impl Iterator<Item = Game> {
    let cases = ["square", "hex"].into_iter().flat_map(|grid| (0..8).map(move |seed| (grid, seed)));
    cases.map(move |(grid, seed)| {
        let recipe = format!("map {grid}\nflow\nroom w=5 h=5\n{joins}\nend\nstart\nexit in=goal\n{steps}");
        Game::new(generate_dungeon(&recipe, seed)).unwrap()
    })
}

fn find_center(dungeon: &Dungeon, name: &str) -> Cell {
    dungeon.rooms().iter().find(|room| room.name.as_deref() == Some(name)).unwrap().center
}

fn find_door(game: &Game, kind: DoorKind) -> Door {
    *game.dungeon().doors().iter().find(|door| door.kind == kind).unwrap()
}

/// Walks the shortest path, whatever its doors, until a step fails. Returns the events on the way.
fn walk_to(game: &mut Game, target: Cell) -> Vec<Event> {
    let mut events = Vec::new();
    for cell in game.dungeon().path(game.status().position, target).unwrap().into_iter().skip(1) {
        game.start_travel(cell);
        events.extend(game.events());
        if game.status().position != cell {
            break;
        }
    }
    events
}

#[test]
fn a_one_way_door_closes_and_is_never_passed_backwards() {
    for mut game in create_games("join gate, hall door=oneway\njoin hall, goal", "") {
        let (door, start) = (find_door(&game, DoorKind::OneWay), game.status().position);
        walk_to(&mut game, door.cell);
        assert_eq!(game.get_door_state(&door), DoorState::Open);
        assert_eq!(walk_to(&mut game, door.sides[0]), [], "one may step back out");
        assert_eq!(walk_to(&mut game, door.sides[1]), [Event::OneWayDoorPassed]);
        assert_eq!(game.get_door_state(&door), DoorState::Closed);
        assert_eq!(walk_to(&mut game, start), [Event::OneWayDoorBlocked]);
        travel_to(&mut game, start);
        assert!(!game.dungeon().room_at(start).unwrap().contains(game.status().position));
    }
}

#[test]
fn travel_goes_round_a_one_way_door() {
    for mut game in create_games("join gate, hall door=oneway\njoin hall, crypt, gate\njoin crypt, goal", "") {
        let (door, dungeon) = (find_door(&game, DoorKind::OneWay), game.dungeon().clone());
        let cells = Rect::new(0, 0, dungeon.width(), dungeon.height()).cells();
        let targets: Vec<Cell> =
            cells.filter(|&cell| dungeon.is_walkable(cell) && Some(cell) != dungeon.exit()).collect();
        // Each pass explores further.
        targets.repeat(4).into_iter().chain([door.sides[1]]).for_each(|target| travel_to(&mut game, target));
        assert_eq!(game.status().position, door.sides[1]);
        let previous_steps = game.status().steps;
        travel_to(&mut game, door.sides[0]);
        assert_eq!(game.status().position, door.sides[0]);
        assert!(game.status().steps > previous_steps + 2);
    }
}

#[test]
fn a_small_key_is_used_up_and_its_door_stays_open() {
    for mut game in create_games("join gate, store\njoin gate, hall door=small key=store\njoin hall, goal", "") {
        let (door, key) = (find_door(&game, DoorKind::Small), game.dungeon().things()[0].cell);
        assert_eq!((game.count_keys(), game.count_small_keys(), game.dungeon().metrics().locks), (0, 1, 1));
        assert_eq!(walk_to(&mut game, door.cell), [Event::SmallDoorLocked]);
        assert_eq!((walk_to(&mut game, key), game.status().small_keys), (vec![Event::SmallKeyCollected], 1));
        assert!(game.get_thing(key).is_none());

        travel_to(&mut game, door.sides[1]);
        assert_eq!(game.status().small_keys, 1, "travel spends no key on the way");
        assert_eq!((walk_to(&mut game, door.sides[1]), game.status().small_keys), (vec![Event::SmallDoorUnlocked], 0));
        assert_eq!((walk_to(&mut game, key), game.status().position), (vec![], key));
    }
}

#[test]
fn a_window_passes_sight_but_neither_player_nor_monster() {
    let joins = "join gate, cage door=window length=0\njoin gate, goal\njoin goal, cage via=2";
    for mut game in create_games(joins, "place monster in=cage count=24") {
        let (dungeon, start) = (game.dungeon().clone(), game.status().position);
        let window = dungeon.windows()[0];
        let gate = dungeon.room_at(start).unwrap();
        let before = dungeon.grid().neighbours(window).find(|&cell| gate.contains(cell)).unwrap();
        let cage = dungeon.room_at(find_center(&dungeon, "cage")).unwrap();
        walk_to(&mut game, before);
        assert!(cage.cells().any(|cell| game.get_visibility(cell) == Visibility::Visible));
        assert!(dungeon.field_of_view(before, 9).into_iter().any(|cell| cage.contains(cell)));

        game.start_travel(window);
        assert_eq!((game.events(), game.status().position), (&[Event::WindowBlocked][..], before));
        (0..20).for_each(|_| game.search_nearby());
        travel_to(&mut game, cage.center);
        assert!(!cage.contains(game.status().position) && game.status().hit_points == 10);
    }
}

#[test]
fn messages_name_a_key_by_its_label() {
    for mut game in create_games("join gate, store\njoin gate, goal key=store label=\"Bone key\"", "") {
        let (door, key) = (find_door(&game, DoorKind::Locked(1)).cell, game.dungeon().things()[0].cell);
        let messages = [door, key, door].map(|target| {
            walk_to(&mut game, target);
            game.describe_events()
        });
        assert_eq!(messages, ["Locked: it needs Bone key.", "You pick up Bone key.", "Bone key opens the door."]);
    }
}

#[test]
fn the_solution_wins_and_leaves_optional_keys() {
    let joins = "join gate, hall door=oneway\njoin hall, west\njoin hall, east\njoin hall, store
        join hall, vault key=store\njoin hall, crypt key=west,east\njoin crypt, goal door=small key=crypt
        join goal, gate door=oneway";
    for mut game in create_games(joins, "") {
        let (solution, path) = (game.dungeon().solution().unwrap(), game.dungeon().metrics().path);
        follow_route(&mut game, &solution);
        let status = game.status();
        assert_eq!((status.outcome, Some(status.steps)), (Some(Outcome::Won), path));
        assert_eq!((status.keys.len(), status.small_keys, game.count_keys()), (2, 0, 3));
    }
}

/// Too many keys in free order for the exact search.
#[test]
fn the_solution_of_many_keys_wins_and_leaves_optional_keys() {
    let format_joins = |index| format!("join hall{index}, hall{}\njoin hall{index}, store{index}\n", index + 1);
    let format_locks = |index| match index % 4 {
        0 => format!("join hall{index}, vault{index} key=store{index}\n"),
        _ => format!("join ward{index}, ward{} key=store{index}\n", index + 1 + index % 4 / 3),
    };
    let joins: String = (0..24).map(format_joins).chain((0..24).map(format_locks)).collect();
    let recipe = format!("map w=150 h=150\nflow\n{joins}join hall0, ward1\nend\nstart\nexit in=ward25");
    let mut game = Game::new(generate_dungeon(&recipe, 1)).unwrap();
    let solution = game.dungeon().solution().unwrap();
    follow_route(&mut game, &solution);
    assert_eq!((game.status().outcome, game.status().keys.len()), (Some(Outcome::Won), 18));
}

#[test]
fn a_wide_door_opens_as_one() {
    let recipe = "map clearance=3\nflow\nroom w=7 h=7\njoin gate, goal door=small key=gate\nend\nstart\nexit";
    let mut game = Game::new(generate_dungeon(recipe, 1)).unwrap();
    let (doors, key) = (game.dungeon().doors().to_vec(), game.dungeon().things()[0].cell);
    walk_to(&mut game, key);
    assert_eq!(walk_to(&mut game, doors[0].cell), [Event::SmallDoorUnlocked]);
    assert_eq!(doors.iter().map(|door| game.get_door_state(door)).collect::<Vec<_>>(), [DoorState::Open; 3]);
    assert_eq!(walk_to(&mut game, doors[2].cell), []);
}

#[test]
fn a_held_key_is_gained_from_its_holder() {
    for kind in ["monster", "monster size=2", "chest", "chest size=2", "altar"] {
        let joins = "join gate, store\njoin gate, goal key=store";
        for mut game in create_games(joins, &format!("place {kind} in=store holds=key")) {
            let key = game.dungeon().things()[0].cell;
            let mut events = Vec::new();
            // A monster comes to meet the player, and stands in the way until it is killed.
            for _ in 0..4 {
                events.extend(walk_to(&mut game, key));
                let mut neighbours = game.dungeon().grid().neighbours(game.status().position);
                if let Some(cell) =
                    neighbours.find(|&cell| game.get_thing(cell).is_some_and(|thing| &*thing.kind == "monster"))
                {
                    game.start_travel(cell);
                    events.extend(game.events());
                }
            }
            events.retain(|event| matches!(event, Event::MonsterKilled | Event::ChestOpened | Event::KeyCollected(_)));
            let cause = [("monster", Event::MonsterKilled), ("chest", Event::ChestOpened)].into_iter();
            let cause = cause.filter(|(word, _)| kind.starts_with(word)).map(|(_, event)| event);
            assert_eq!(events, cause.chain([Event::KeyCollected(1)]).collect::<Vec<_>>(), "{kind}");
            assert_eq!(game.get_thing(key).is_some(), kind == "altar");
        }
    }
}

#[test]
fn a_large_monster_chases_only_where_it_fits() {
    for (clearance, is_caught) in [(1, false), (2, true)] {
        let flow = "flow\nroom w=6 h=6\njoin gate, den door=open length=3\njoin gate, goal\nend";
        let recipe = format!("map clearance={clearance}\n{flow}\nstart\nexit in=goal\nplace monster size=2 in=den");
        let mut game = Game::new(generate_dungeon(&recipe, 1)).unwrap();
        let (start, den) = (game.status().position, game.dungeon().things()[0].cell);
        for cell in game.dungeon().path(start, den).unwrap().into_iter().skip(1) {
            game.start_travel(cell);
            if game.events().contains(&Event::MonsterAlerted) {
                break;
            }
        }
        walk_to(&mut game, start);
        (0..30).for_each(|_| game.search_nearby());
        assert_eq!(game.status().outcome == Some(Outcome::Lost), is_caught);
    }
}
