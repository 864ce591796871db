//! Checks the cells that things cover, and the constraints on `place` and `lock` lines.

use std::collections::BTreeMap;

use undercroft::{DoorKind, Dungeon, Thing, Tile};

use super::CheckResult;
use super::board::{Adjacency, Board, Point, to_cell, to_point};

pub fn list_covered_points(thing: &Thing) -> Vec<Point> {
    let (x, y) = to_point(thing.cell);
    (0..thing.h).flat_map(|dy| (0..thing.w).map(move |dx| (x + dx, y + dy))).collect()
}

/// The text after `name=` on a line of the recipe.
pub fn find_argument<'a>(dungeon: &'a Dungeon, line: u32, name: &str) -> Option<&'a str> {
    let text = dungeon.recipe().lines().nth(line as usize - 1)?.split('#').next()?;
    text.split_whitespace().find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
}

pub fn check_things(dungeon: &Dungeon, board: &Board) -> CheckResult {
    check_footprints(dungeon, board)?;
    check_min_distances(dungeon, board)?;
    check_avoidable_things(dungeon, board)?;
    check_aimed_locks(dungeon, board)
}

fn check_footprints(dungeon: &Dungeon, board: &Board) -> CheckResult {
    let mut owners: BTreeMap<Point, &Thing> = BTreeMap::new();
    for thing in dungeon.things() {
        let key = owners.get(&to_point(thing.cell)).and_then(|other| other.key);
        ensure!(thing.held_key == key, "{thing:?} stands on key {key:?}");
        for point in list_covered_points(thing) {
            ensure!(board.is_walkable(point), "{thing:?} covers the solid cell {point:?}");
            ensure!(!matches!(board.tile(point), Tile::Door | Tile::Water), "{thing:?} covers a door or water");
            let is_held_key = key.is_some() && point == to_point(thing.cell);
            ensure!(owners.insert(point, thing).is_none() || is_held_key, "two things share {point:?}");
        }
    }
    for (&point, &thing) in &owners {
        ensure!(dungeon.thing_at(to_cell(point)) == Some(thing), "thing_at{point:?} is not {thing:?}");
    }
    Ok(())
}

fn check_min_distances(dungeon: &Dungeon, board: &Board) -> CheckResult {
    let Some(start) = dungeon.start().filter(|_| dungeon.recipe().contains("min_distance")) else { return Ok(()) };
    let distances = board.compute_distances(to_point(start), Adjacency::Sides, |point| board.is_walkable(point));
    for thing in dungeon.things() {
        let minimum = find_argument(dungeon, thing.line, "min_distance").and_then(|text| text.parse::<u32>().ok());
        let actual = list_covered_points(thing).into_iter().filter_map(|point| distances[board.get_index(point)]).min();
        ensure!(actual >= minimum, "{thing:?} is {actual:?} steps from the start");
    }
    Ok(())
}

fn check_avoidable_things(dungeon: &Dungeon, board: &Board) -> CheckResult {
    if !dungeon.recipe().contains("avoidable") {
        return Ok(());
    }
    let things = dungeon.things().iter().filter(|thing| find_argument(dungeon, thing.line, "avoidable") == Some("1"));
    let mut is_blocked = vec![false; board.area()];
    for point in things.clone().flat_map(list_covered_points) {
        is_blocked[board.get_index(point)] = true;
        ensure!(
            ![dungeon.start(), dungeon.exit()].contains(&Some(to_cell(point))),
            "the stairs at {point:?} are covered"
        );
        let has_door = board.iterate_neighbours(point, Adjacency::Sides).any(|next| board.tile(next) == Tile::Door);
        ensure!(!has_door, "an avoidable thing stands before a door at {point:?}");
    }
    let is_free = |point| board.is_walkable(point) && !is_blocked[board.get_index(point)];
    for thing in things {
        let points = list_covered_points(thing).into_iter();
        ensure!(
            points.flat_map(|point| board.iterate_neighbours(point, Adjacency::Sides)).any(is_free),
            "{thing:?} is enclosed"
        );
    }
    // With the doors closed too, so that no detour needs a key.
    let count_zones = |is_open: &dyn Fn(Point) -> bool| {
        board.count_components(Adjacency::Sides, |point| is_open(point) && board.tile(point) != Tile::Door)
    };
    let (expected, actual) = (count_zones(&|point| board.is_walkable(point)), count_zones(&is_free));
    ensure!(actual == expected, "avoidable things split {expected} zones into {actual}");
    Ok(())
}

fn check_aimed_locks(dungeon: &Dungeon, board: &Board) -> CheckResult {
    let Some(start) = dungeon.start().map(to_point) else { return Ok(()) };
    for key in dungeon.things().iter().filter(|thing| thing.key.is_some()) {
        let find_room = |parameter| {
            let name = find_argument(dungeon, key.line, parameter)?;
            dungeon.rooms().iter().find(|room| room.name.as_deref() == Some(name))
        };
        let Some(room) = find_room("in") else { continue };
        ensure!(find_room("key").is_none_or(|room| room.contains(key.cell)), "{key:?} is in the wrong room");
        // A permissive player steps diagonally, finds every secret door and holds every other key.
        let mut is_reached = vec![false; board.area()];
        let mut stack = vec![start];
        while let Some(point) = stack.pop() {
            ensure!(!room.contains(to_cell(point)), "room {} is entered without {key:?}", room.id);
            for next in board.iterate_neighbours(point, Adjacency::Diagonals).filter(|&next| board.is_walkable(next)) {
                let is_closed = dungeon.door_at(to_cell(next)).is_some_and(|door| match door.kind {
                    DoorKind::OneWay => door.sides[0] != to_cell(point),
                    kind => kind.key() == key.key,
                });
                if !is_closed && !std::mem::replace(&mut is_reached[board.get_index(next)], true) {
                    stack.push(next);
                }
            }
        }
    }
    Ok(())
}
