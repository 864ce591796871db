//! Checks `map clearance` by walking a square body over the tiles, and the shape of wide doors.

use std::collections::{BTreeMap, BTreeSet};

use undercroft::{Door, DoorKind, Dungeon, Room, Shape, Tile};

use super::CheckResult;
use super::board::{Adjacency, Board, Point, to_point};

/// The lower bound of the recipe's `clearance`.
fn parse_clearance(dungeon: &Dungeon) -> i32 {
    let value = dungeon.recipe().split_once(" clearance=").map(|(_, rest)| rest);
    value.and_then(|value| value.get(..1)?.parse().ok()).unwrap_or(1)
}

/// The cells of each door.
pub fn collect_doors(dungeon: &Dungeon) -> Vec<Vec<&Door>> {
    let mut doors = BTreeMap::<_, Vec<_>>::new();
    for (index, door) in dungeon.doors().iter().enumerate() {
        doors.entry(door.group.ok_or(index)).or_default().push(door);
    }
    doors.into_values().collect()
}

/// A wide door is a straight run of one kind between its flanks, with floor before and behind every cell.
pub fn check_wide_doors(dungeon: &Dungeon, board: &Board) -> CheckResult {
    for door in collect_doors(dungeon).into_iter().filter(|door| door[0].group.is_some()) {
        let points: Vec<Point> = door.iter().map(|cell| to_point(cell.cell)).collect();
        let (first, length) = (points[0], points.len() as i32);
        let (dx, dy) = if points.iter().all(|point| point.1 == first.1) { (1, 0) } else { (0, 1) };
        let get_point = |offset: i32| (first.0 + dx * offset, first.1 + dy * offset);
        let flanks = [get_point(-1), get_point(length)];
        let is_valid_cell = |(cell, &(x, y)): (&&Door, &Point)| {
            let sides = [(x - dy, y - dx), (x + dy, y + dx)];
            cell.kind == door[0].kind
                && cell.flanks.map(to_point) == flanks
                && BTreeSet::from(cell.sides.map(to_point)) == BTreeSet::from(sides)
                && sides.iter().all(|&side| board.is_walkable(side) && board.tile(side) != Tile::Door)
        };
        let is_valid = length > 1
            && (0..length).map(get_point).eq(points.iter().copied())
            && !flanks.iter().any(|&flank| board.is_walkable(flank))
            && door.iter().zip(&points).all(is_valid_cell);
        if !is_valid {
            return Err(format!("the wide door at {points:?} is malformed"));
        }
    }
    Ok(())
}

fn iterate_body_points((x, y): Point, size: i32) -> impl Iterator<Item = Point> {
    (0..size * size).map(move |index| (x + index % size, y + index / size))
}

/// The top left corners that a body reaches from `corner`. It picks up the keys that it covers.
fn walk_body(dungeon: &Dungeon, board: &Board, corner: Point, size: i32, finds_secrets: bool) -> Vec<Point> {
    let door_kinds: BTreeMap<_, _> = dungeon.doors().iter().map(|door| (to_point(door.cell), door.kind)).collect();
    let mut keys = BTreeSet::new();
    loop {
        let can_cover = |point| {
            board.is_walkable(point)
                && match door_kinds.get(&point) {
                    Some(DoorKind::Locked(key)) => keys.contains(key),
                    Some(DoorKind::Secret) => finds_secrets,
                    _ => true,
                }
        };
        let distances = board
            .compute_distances(corner, Adjacency::Sides, |corner| iterate_body_points(corner, size).all(can_cover));
        let corners: Vec<Point> =
            board.iterate_points().filter(|&point| distances[board.get_index(point)].is_some()).collect();
        let things = dungeon.things().iter();
        let found: BTreeSet<u32> = things
            .filter_map(|thing| thing.key.filter(|_| covers_point(&corners, size, to_point(thing.cell))))
            .collect();
        if found == keys {
            return corners;
        }
        keys = found;
    }
}

fn covers_point(corners: &[Point], size: i32, (x, y): Point) -> bool {
    corners.iter().any(|corner| (0..size).contains(&(x - corner.0)) && (0..size).contains(&(y - corner.1)))
}

/// A corner at which the body covers `point` and no door.
fn find_corner(board: &Board, (x, y): Point, size: i32) -> Option<Point> {
    let is_clear = |point| board.is_walkable(point) && board.tile(point) != Tile::Door;
    iterate_body_points((x - size + 1, y - size + 1), size)
        .find(|&corner| iterate_body_points(corner, size).all(is_clear))
}

pub fn check_clearance(dungeon: &Dungeon, board: &Board) -> CheckResult {
    let size = parse_clearance(dungeon);
    if size == 1 {
        return Ok(());
    }
    if let Some(door) = collect_doors(dungeon).iter().find(|door| door.len() < size as usize) {
        return Err(format!("the door at {:?} is {} cells wide", door[0].cell, door.len()));
    }
    let Some(start) = dungeon.start().map(to_point) else { return Ok(()) };
    let corner = find_corner(board, start, size).ok_or(format!("the body cannot cover the start at {start:?}"))?;

    // Only a flow can ask for a secret door on the way to a key or the exit.
    let has_flow = dungeon.recipe().lines().any(|line| line.trim().starts_with("flow"));
    let corners = walk_body(dungeon, board, corner, size, has_flow);
    let keys = dungeon.things().iter().filter(|thing| thing.key.is_some()).map(|key| key.cell);
    if let Some(cell) = keys.chain(dungeon.exit()).find(|&cell| !covers_point(&corners, size, to_point(cell))) {
        return Err(format!("the body cannot reach the key or exit at {cell:?}"));
    }

    // A room that no `connect` joins to the start is out of everybody's reach.
    let walker_distances = board.compute_distances(start, Adjacency::Sides, |point| board.is_walkable(point));
    let corners: BTreeSet<Point> = walk_body(dungeon, board, corner, size, true).into_iter().collect();
    let is_entered = |room: &Room| {
        let points = super::collect_room_cells(room);
        let is_grown = matches!(room.shape, Shape::Cave | Shape::Tunnel);
        points.iter().any(|&(x, y)| {
            if is_grown {
                iterate_body_points((x - size + 1, y - size + 1), size).any(|corner| corners.contains(&corner))
            } else {
                corners.contains(&(x, y)) && iterate_body_points((x, y), size).all(|point| points.contains(&point))
            }
        })
    };
    let is_walkable_from_start =
        |room: &&Room| room.cells().all(|cell| walker_distances[board.get_index(to_point(cell))].is_some());
    match dungeon.rooms().iter().filter(is_walkable_from_start).find(|room| !is_entered(room)) {
        Some(room) => Err(format!("the body cannot enter room {} at {:?}", room.id, room.center)),
        None => Ok(()),
    }
}
