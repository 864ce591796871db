//! Checks a finished dungeon against every invariant that is observable on one map.

pub mod board;
mod clearance;
pub mod flow;
mod solver;

use std::collections::BTreeSet;

use board::{Adjacency, Board, Point, to_cell, to_point};
use flow::joins::FlowText;
use solver::{KeySet, Solver};
use undercroft::{Comparison, DoorKind, Dungeon, Metric, Room, Rule, Tile};

pub type CheckResult = Result<(), String>;

macro_rules! ensure {
    ($condition:expr, $($failure:tt)+) => {
        if !$condition {
            return Err(format!($($failure)+));
        }
    };
}
use ensure;

// Declared below `ensure!`, which it uses.
mod things;

pub fn check_invariants(dungeon: &Dungeon) -> CheckResult {
    let board = Board::new(dungeon);
    let solver = Solver::new(dungeon, &board);
    check_border_and_walls(&board)?;
    check_rooms(dungeon, &board)?;
    check_doors(dungeon, &board)?;
    check_reachability(dungeon, &board)?;
    things::check_things(dungeon, &board)?;
    match FlowText::parse(dungeon.recipe()) {
        Some(flow) => flow::check_flow(dungeon, &board, &flow)?,
        None => check_locks(dungeon, &solver)?,
    }
    clearance::check_clearance(dungeon, &board)?;
    check_metrics(dungeon, &board, &solver)?;
    check_recipe_postconditions(dungeon)
}

pub fn collect_room_cells(room: &Room) -> BTreeSet<Point> {
    room.cells().map(to_point).collect()
}

fn check_border_and_walls(board: &Board) -> CheckResult {
    for point in board.iterate_points() {
        if board.is_walkable(point) {
            ensure!(!board.is_on_border(point), "the outer ring is walkable at {point:?}");
        } else {
            let exposed = board.iterate_neighbours(point, Adjacency::Diagonals).any(|next| board.is_walkable(next));
            let tile = board.tile(point);
            ensure!(exposed == (tile == Tile::Wall), "{point:?} should not be {tile:?}");
        }
    }
    Ok(())
}

fn check_rooms(dungeon: &Dungeon, board: &Board) -> CheckResult {
    let mut owners = vec![None; board.area()];
    for room in dungeon.rooms() {
        let id = room.id;
        for point in collect_room_cells(room) {
            ensure!(board.is_walkable(point), "room {id} has the solid cell {point:?}");
            ensure!(owners[board.get_index(point)].replace(id).is_none(), "two rooms own {point:?}");
        }
        let center = to_point(room.center);
        ensure!(owners[board.get_index(center)] == Some(id), "room {id} lacks its centre {center:?}");
    }
    for point in board.iterate_points().filter(|&point| board.is_walkable(point)) {
        let found = dungeon.room_at(to_cell(point)).map(|room| room.id);
        ensure!(found == owners[board.get_index(point)], "room_at{point:?} gives {found:?}");
    }
    Ok(())
}

fn check_doors(dungeon: &Dungeon, board: &Board) -> CheckResult {
    let mut listed: Vec<_> = dungeon.doors().iter().map(|door| to_point(door.cell)).collect();
    listed.sort_by_key(|&point| board.get_index(point));
    let door_tiles: Vec<_> = board.iterate_points().filter(|&point| board.tile(point) == Tile::Door).collect();
    ensure!(listed == door_tiles, "the door list is {listed:?}, the tiles say {door_tiles:?}");

    clearance::check_wide_doors(dungeon, board)?;
    for door in dungeon.doors().iter().filter(|door| door.group.is_none()) {
        let point = to_point(door.cell);
        let ring: Vec<_> = board.iterate_neighbours(point, Adjacency::Sides).collect();
        ensure!(ring.iter().all(|&next| board.tile(next) != Tile::Door), "doubled door at {point:?}");
        let wall = |flank| ring.iter().position(|&next| next == to_point(flank) && !board.is_walkable(next));
        let [Some(one), Some(other)] = door.flanks.map(wall) else {
            return Err(format!("the door at {point:?} is not between two walls"));
        };
        let (low, high) = (one.min(other), one.max(other));
        let floor = |side: &[Point]| side.iter().any(|&next| board.is_walkable(next));
        ensure!(
            floor(&ring[low..high]) && (floor(&ring[high..]) || floor(&ring[..low])),
            "the door at {point:?} lacks floor before or behind"
        );
    }
    Ok(())
}

fn check_reachability(dungeon: &Dungeon, board: &Board) -> CheckResult {
    let things = dungeon.things().iter().map(|thing| (&*thing.kind, thing.cell));
    let stairs = [("start", dungeon.start()), ("exit", dungeon.exit())];
    let stairs = stairs.into_iter().filter_map(|(label, point)| Some((label, point?)));
    let distances = dungeon
        .start()
        .map(|start| board.compute_distances(to_point(start), Adjacency::Sides, |point| board.is_walkable(point)));
    for (label, point) in things.chain(stairs).map(|(label, point)| (label, to_point(point))) {
        ensure!(board.is_walkable(point), "the {label} at {point:?} is in solid rock");
        let reached = distances.as_ref().is_none_or(|distances| distances[board.get_index(point)].is_some());
        ensure!(reached, "the {label} at {point:?} cannot be reached from the start");
    }
    Ok(())
}

fn check_locks(dungeon: &Dungeon, solver: &Solver) -> CheckResult {
    let things = dungeon.things().iter();
    let mut keys: Vec<_> = things.filter_map(|thing| Some((thing.key?, to_point(thing.cell)))).collect();
    keys.sort_unstable();
    let locks = dungeon.doors().iter().filter_map(|door| match door.kind {
        DoorKind::Locked(key) => Some(key),
        _ => None,
    });
    let locks: BTreeSet<_> = locks.collect();
    ensure!(keys.iter().map(|(key, _)| key).eq(&locks), "keys {keys:?} for locks {locks:?}");

    let (Some(start), Some(exit)) = (dungeon.start().map(to_point), dungeon.exit().map(to_point)) else {
        ensure!(keys.is_empty(), "locks without a start and an exit");
        return Ok(());
    };
    ensure!(solver.find_path_length(start, exit).is_some(), "the level cannot be finished");
    let all_keys_except = |key: u32| -> KeySet { !(1 << key) };
    for &(key, point) in &keys {
        ensure!(solver.find_path_length(start, point).is_some(), "key {key} cannot be fetched");
    }
    // An aimed lock is no part of the chain.
    let is_aimed = |point| {
        dungeon.things().iter().any(|thing| {
            thing.key.is_some()
                && to_point(thing.cell) == point
                && things::find_argument(dungeon, thing.line, "in").is_some()
        })
    };
    keys.retain(|&(_, point)| !is_aimed(point));
    for &(key, _) in &keys {
        ensure!(!solver.can_reach_permissively(start, exit, all_keys_except(key)), "key {key} is not needed");
    }
    for (&(lock, _), &(key, point)) in keys.iter().zip(keys.iter().skip(1)) {
        ensure!(
            !solver.can_reach_permissively(start, point, all_keys_except(lock)),
            "key {key} lies before lock {lock}"
        );
    }
    Ok(())
}

fn check_metrics(dungeon: &Dungeon, board: &Board, solver: &Solver) -> CheckResult {
    let floor = || board.iterate_points().filter(|&point| board.is_walkable(point));
    let (key_count, path) = if FlowText::parse(dungeon.recipe()).is_some() {
        (flow::iterate_keys(dungeon).count(), flow::check_solution(dungeon, board)?)
    } else {
        let keys = dungeon.things().iter().filter(|thing| &*thing.kind == "key");
        let stairs = dungeon.start().zip(dungeon.exit());
        (keys.count(), stairs.and_then(|(start, exit)| solver.find_path_length(to_point(start), to_point(exit))))
    };
    let count = |n: usize| Some(n as u32);
    let expected_metrics = [
        ("rooms", count(dungeon.rooms().len())),
        ("floor", count(floor().count() * 100 / board.area())),
        ("regions", Some(board.count_components(Adjacency::Sides, |point| board.is_walkable(point)))),
        // All solid groups are islands but the one that holds the outer ring.
        ("loops", Some(board.count_components(Adjacency::Diagonals, |point| !board.is_walkable(point)) - 1)),
        ("dead_ends", count(floor().filter(|&point| board.count_walkable_neighbours(point) == 1).count())),
        ("doors", count(clearance::collect_doors(dungeon).len())),
        ("locks", count(key_count)),
        ("path", path),
    ];
    for (name, expected) in expected_metrics {
        let actual = dungeon.metric(Metric::from_name(name).expect("a metric of format 1"));
        ensure!(actual == expected, "{name} is {expected:?}, not {actual:?}");
    }
    Ok(())
}

/// The postconditions of `connect` and `require`. Relies on the metrics, which are checked first.
fn check_recipe_postconditions(dungeon: &Dungeon) -> CheckResult {
    let text = dungeon.recipe().to_lowercase().replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace(['\u{feff}', '\u{200b}'], " ");
    let mut expects_one_region = false;
    let mut depth = 0_u32;
    for line in text.lines().map(|line| line.split('#').next().unwrap_or(line).trim()) {
        match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
            ("repeat" | "prefab" | "flow", _) => depth += 1,
            ("end", _) => depth = depth.saturating_sub(1),
            ("room" | "noise" | "smooth" | "wander" | "maze", _) => expects_one_region = false,
            // A line inside a `repeat` may not run at all.
            ("connect", rest) if depth == 0 => expects_one_region |= !rest.contains("from"),
            ("require", rest) if depth == 0 => check_rules(dungeon, rest)?,
            _ => {}
        }
    }
    let regions = dungeon.metric(Metric::Regions);
    ensure!(!expects_one_region || regions <= Some(1), "{regions:?} regions after `connect`");
    let lines = 1..=text.split('\n').count();
    for note in dungeon.notes() {
        ensure!(lines.contains(&(note.line as usize)), "a note names line {}", note.line);
    }
    Ok(())
}

fn check_rules(dungeon: &Dungeon, rules: &str) -> CheckResult {
    for rule in rules.split_whitespace().flat_map(Rule::parse_all).flatten() {
        let value = dungeon.metric(rule.metric);
        ensure!(value.is_some_and(|value| satisfies_rule(rule, value)), "{rule} is {value:?}");
    }
    Ok(())
}

fn satisfies_rule(rule: Rule, value: u32) -> bool {
    match rule.comparison {
        Comparison::AtLeast => value >= rule.value,
        Comparison::AtMost => value <= rule.value,
        Comparison::Exactly => value == rule.value,
        Comparison::Above => value > rule.value,
        Comparison::Below => value < rule.value,
    }
}
