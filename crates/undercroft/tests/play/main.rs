//! The rules of walking.

mod flows;

use std::assert_matches;

use undercroft::draw::{self, DoorState, FogOfWar, Visibility};
use undercroft::play::{Direction, Event, Game, Outcome};
use undercroft::{Cell, DoorKind, Dungeon, Grid, PRESETS, Recipe, Rect};

fn generate_dungeon(recipe: &str, seed: u32) -> Dungeon {
    Recipe::parse(recipe).unwrap().generate(&seed.to_string()).unwrap()
}

/// Creates a game from `art`, whose top left is (1, 1): `@` start, `>` exit, `.` floor, and the first letters of
/// monster, trap, loot and chest.
fn create_game(grid: &str, art: &str) -> Game {
    let mut recipe = format!("map {grid} w=64 h=12\n");
    for (row, y) in art.lines().zip(1..) {
        for (symbol, x) in row.chars().zip(1..).filter(|&(symbol, _)| symbol != ' ') {
            let name = match symbol {
                '@' => "first",
                '>' => "last",
                '.' => "floor",
                _ => &format!("{symbol}s"),
            };
            recipe += &format!("room x={x} y={y} w=1 h=1 gap=0 name={name}\n");
        }
    }
    recipe += "start in=first\nexit in=last\n";
    for kind in ["monster", "trap", "loot", "chest"].iter().filter(|kind| art.contains(&kind[..1])) {
        recipe += &format!("place {kind} per=room in={}s\n", &kind[..1]);
    }
    Game::new(generate_dungeon(&recipe, 0)).unwrap()
}

fn move_east(game: &mut Game, move_count: u32) {
    (0..move_count).for_each(|_| game.move_player(Direction::East));
}

fn travel_to(game: &mut Game, to: Cell) {
    game.start_travel(to);
    while game.is_travelling() {
        game.continue_travel();
    }
}

fn get_visible_kind(game: &Game, x: i32, y: i32) -> Option<&str> {
    game.get_thing(Cell::new(x, y)).map(|thing| &*thing.kind)
}

#[test]
fn reaching_the_exit_wins_and_ends_the_game() {
    let mut game = create_game("square", "@l.c>.");
    game.move_player(Direction::North);
    move_east(&mut game, 3);
    assert_eq!((game.status().loot, game.status().outcome), (4, None));
    assert_eq!((get_visible_kind(&game, 2, 1), get_visible_kind(&game, 4, 1)), (None, None));
    move_east(&mut game, 2);
    assert_eq!((game.status().steps, game.status().outcome), (4, Some(Outcome::Won)));

    game.restart_level();
    assert_eq!((game.status().steps, game.status().loot, game.status().outcome), (0, 0, None));
    assert_eq!(get_visible_kind(&game, 2, 1), Some("loot"));
}

#[test]
fn a_trap_is_hidden_and_hurts_once() {
    let mut game = create_game("square", "@t.c>");
    assert_eq!(get_visible_kind(&game, 2, 1), None);
    move_east(&mut game, 1);
    assert_eq!((game.events(), game.status().hit_points), (&[Event::TrapTriggered][..], 8));
    game.move_player(Direction::West);
    assert_eq!(get_visible_kind(&game, 2, 1), Some("trap"));
    move_east(&mut game, 2);
    assert_eq!(game.status().hit_points, 8);
    move_east(&mut game, 1);
    assert_eq!(game.status().hit_points, 10, "a chest heals, but not past full");
}

#[test]
fn a_search_disarms_the_traps_within_two_cells() {
    let mut game = create_game("square", "@ttt>");
    game.search_nearby();
    assert_eq!(game.events(), [Event::TrapFound; 2]);
    move_east(&mut game, 4);
    assert_eq!(game.status().hit_points, 8);
}

#[test]
fn zero_hit_points_loses_the_game() {
    let mut game = create_game("square", "@ttttt.>");
    move_east(&mut game, 7);
    let status = game.status();
    assert_eq!((status.hit_points, status.steps, status.outcome), (0, 5, Some(Outcome::Lost)));
}

#[test]
fn walking_heals_slowly() {
    let mut game = create_game("square", &format!("@t{}>", ".".repeat(30)));
    move_east(&mut game, 19);
    assert_eq!(game.status().hit_points, 8);
    move_east(&mut game, 1);
    assert_eq!(game.status().hit_points, 9);
}

#[test]
fn a_monster_waits_until_it_sees_the_player_and_then_chases_round_corners() {
    let mut game = create_game("square", ">.@..\n    .\n    .\n    .\n    m");
    (0..10).for_each(|_| game.search_nearby());
    move_east(&mut game, 2);
    assert_eq!((game.events(), get_visible_kind(&game, 5, 5)), (&[Event::MonsterAlerted][..], Some("monster")));
    (0..3).for_each(|_| game.move_player(Direction::West));
    assert_eq!(get_visible_kind(&game, 5, 5), None, "it is not remembered where it stood");
    (0..3).for_each(|_| game.search_nearby());
    assert_eq!((get_visible_kind(&game, 3, 1), game.status().hit_points), (Some("monster"), 10));

    move_east(&mut game, 1);
    assert_eq!(game.events(), [Event::MonsterDamaged, Event::PlayerDamaged]);
    move_east(&mut game, 1);
    assert_eq!(game.events(), [Event::MonsterKilled]);
    let status = game.status();
    assert_eq!((status.position, status.hit_points, status.slain), (Cell::new(2, 1), 9, 1));
    assert_eq!(get_visible_kind(&game, 3, 1), None);
}

#[test]
fn monsters_queue_in_a_corridor_and_can_kill() {
    let mut game = create_game("hex", ">@.mmm");
    (0..10).for_each(|_| game.search_nearby());
    assert_eq!((3..7).map(|x| get_visible_kind(&game, x, 1).is_some()).collect::<Vec<_>>(), [true, true, true, false]);
    assert_eq!(game.status().hit_points, 1);
    game.search_nearby();
    assert_eq!(game.status().outcome, Some(Outcome::Lost));
}

#[test]
fn six_directions_reach_a_hexs_six_neighbours_on_even_and_odd_rows() {
    use Direction::*;
    let directions = [East, SouthEast, SouthWest, West, NorthWest, NorthEast, North, South];
    let list_end_positions = |grid, art| {
        directions.map(|direction| {
            let mut game = create_game(grid, art);
            game.move_player(direction);
            (game.status().position.x, game.status().position.y)
        })
    };
    let (even, odd) = ("...>\n.@.\n...", "\n...>\n.@.\n...");
    assert_eq!(list_end_positions("hex", even), [(3, 2), (2, 3), (1, 3), (1, 2), (1, 1), (2, 1), (2, 1), (2, 3)]);
    assert_eq!(list_end_positions("hex", odd), [(3, 3), (3, 4), (2, 4), (1, 3), (2, 2), (3, 2), (2, 2), (2, 4)]);
    assert_eq!(list_end_positions("square", even), [(3, 2), (2, 2), (2, 2), (1, 2), (2, 2), (2, 2), (2, 1), (2, 3)]);
    assert_eq!(list_end_positions("hex", ".\n.@>")[6], (1, 1), "north takes the slope that is free");
}

const TWO_ROOMS: &str = "map w=24 h=9\nroom x=1 y=1 w=5 h=5\nroom x=12 y=1 w=5 h=5\nconnect hv\n";

#[test]
fn a_door_blocks_sight_until_it_is_opened_and_seen_cells_are_remembered() {
    let mut game = Game::new(generate_dungeon(&format!("{TWO_ROOMS}doors\nstart\nexit"), 0)).unwrap();
    let door = game.dungeon().doors()[0];
    let (beyond, corner) = (Cell::new(8, 3), Cell::new(5, 1));
    assert!(matches!(
        (game.get_door_state(&door), game.get_visibility(beyond)),
        (DoorState::Closed, Visibility::Unseen)
    ));
    move_east(&mut game, 3);
    assert!(matches!(
        (game.get_door_state(&door), game.get_visibility(beyond)),
        (DoorState::Open, Visibility::Visible)
    ));
    move_east(&mut game, 3);
    assert!(matches!(game.get_visibility(corner), Visibility::Remembered));
}

#[test]
fn a_secret_door_is_found_by_searching_or_by_walking_into_it() {
    let recipe = "
        room x=1 y=1 w=5 h=5 gap=0 name=hall
        room x=1 y=6 w=5 h=5 gap=0 name=stairs
        room x=12 y=1 w=5 h=5 name=vault
        connect hv from=hall to=vault
        doors secret=100%
        start in=hall
        exit in=stairs";
    let mut game = Game::new(generate_dungeon(recipe, 0)).unwrap();
    let door = *game.dungeon().door_at(Cell::new(6, 3)).unwrap();
    assert_eq!(door.kind, DoorKind::Secret);

    game.search_nearby();
    travel_to(&mut game, Cell::new(9, 3));
    assert!(matches!(game.get_door_state(&door), DoorState::Hidden));
    move_east(&mut game, 1);
    assert_eq!((game.events(), game.status().position), (&[Event::DoorFound][..], Cell::new(5, 3)));
    move_east(&mut game, 1);
    assert_eq!(game.status().position, door.cell);

    game.restart_level();
    move_east(&mut game, 1);
    game.search_nearby();
    assert!(matches!(game.get_door_state(&door), DoorState::Closed));
}

/// Moves along `route`, attacking any monster on it, until a locked door or the end of the game.
fn follow_route(game: &mut Game, route: &[Cell]) {
    for &cell in &route[1..] {
        while game.status().position != cell {
            let is_locked =
                matches!(game.events(), [Event::DoorLocked(_) | Event::SmallDoorLocked | Event::OneWayDoorBlocked]);
            if is_locked || game.status().outcome.is_some() {
                return;
            }
            game.start_travel(cell);
        }
    }
}

#[test]
fn solution_wins_and_a_path_without_keys_is_blocked() {
    let mut locked_count = 0;
    for (grid, seed) in ["square", "hex"].into_iter().flat_map(|grid| (0..20).map(move |seed| (grid, seed))) {
        let steps = "room count=10\nconnect path loops=20%\ndoors secret=20%\nstart\nexit\nlock count=2";
        let dungeon = generate_dungeon(&format!("map {grid}\n{steps}"), seed);
        let (solution, metrics) = (dungeon.solution().unwrap(), dungeon.metrics());
        let direct = dungeon.path(dungeon.start().unwrap(), dungeon.exit().unwrap()).unwrap();
        let passes_every_key = dungeon.things().iter().all(|key| direct.contains(&key.cell));

        let mut game = Game::new(dungeon).unwrap();
        follow_route(&mut game, &solution);
        let status = game.status();
        assert_eq!((status.outcome, Some(status.steps)), (Some(Outcome::Won), metrics.path), "{grid} {seed}");
        assert!(status.keys.iter().copied().eq(1..=metrics.locks));

        if !passes_every_key {
            game.restart_level();
            follow_route(&mut game, &direct);
            assert_matches!(game.events(), [Event::DoorLocked(_)], "{grid} {seed}");
            locked_count += 1;
        }
    }
    assert!(locked_count > 20);
}

#[test]
fn travel_uses_seen_cells_and_stops_on_damage_or_alert() {
    let mut game = create_game("square", ">@...........t...............m");
    let mut travel_to_column = |x| {
        travel_to(&mut game, Cell::new(x, 1));
        (game.status().position.x, game.events().to_vec())
    };
    assert_eq!(travel_to_column(i32::MAX), (11, vec![]), "as far as could be seen");
    assert_eq!(travel_to_column(18), (14, vec![Event::TrapTriggered]));
    assert_eq!(travel_to_column(18), (18, vec![]));
    assert_eq!(travel_to_column(27), (21, vec![Event::MonsterAlerted]));

    let mut game = create_game("square", "@.>..\n.....");
    travel_to(&mut game, Cell::new(5, 1));
    assert_eq!((game.status().steps, game.status().outcome), (6, None), "round the way down");
    travel_to(&mut game, Cell::new(3, 1));
    assert_eq!(game.status().outcome, Some(Outcome::Won));
}

#[test]
fn the_same_moves_give_the_same_game() {
    use Direction::*;
    for grid in [Grid::Square, Grid::Hex] {
        let steps = "room count=14\nconnect\ndoors\nstart\nexit\nplace monster count=40\nplace trap count=20";
        let dungeon = generate_dungeon(&format!("map {}\n{steps}", grid.name()), 1);
        let record_game = || {
            let mut game = Game::new(dungeon.clone()).unwrap();
            let play_turn = |turn: usize| {
                match turn % 5 {
                    0 => game.move_player([North, East, South, West][turn / 5 % 4]),
                    _ => game.start_travel(dungeon.rooms()[turn / 40].center),
                }
                let cells = Rect::new(0, 0, dungeon.width(), dungeon.height()).cells();
                let things: Vec<Cell> = cells.filter(|&cell| game.get_thing(cell).is_some()).collect();
                (game.status().clone(), game.events().to_vec(), things)
            };
            (0..200).map(play_turn).collect::<Vec<_>>()
        };
        let first = record_game();
        assert!(first.iter().any(|turn| turn.1.contains(&Event::PlayerDamaged)));
        assert_eq!(first, record_game());
    }
}

#[test]
fn the_view_follows_the_player_and_stops_at_the_edges() {
    let mut game = create_game("square", &format!("@{}>", ".".repeat(60)));
    let get_origin = |game: &Game| {
        let view = game.compute_viewport(200, 200, 10.0);
        (view.x, view.y)
    };
    assert_eq!(draw::get_map_extent(game.dungeon()).y, 12.0);
    assert_eq!(get_origin(&game), (0.0, -4.0), "twelve rows are centred in twenty");
    move_east(&mut game, 30);
    assert_eq!(get_origin(&game), (21.5, -4.0));
    move_east(&mut game, 30);
    assert_eq!(get_origin(&game), (44.0, -4.0));
}

#[test]
fn every_preset_is_playable_and_a_missing_exit_is_an_error() {
    for preset in PRESETS {
        let game = Game::new(generate_dungeon(preset.text, 1)).unwrap();
        assert_eq!((game.status().outcome, game.status().hit_points), (None, 10), "{}", preset.name);
    }
    let error = Game::new(generate_dungeon("room\nstart", 1)).err().unwrap();
    assert!(error.to_string().ends_with("add `exit` to the recipe"));
}
