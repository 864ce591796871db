//! The one place that decides what an audience may see.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::dead_ends::retract_dead_ends;
use super::style::Audience;
use crate::dungeon::{AttemptOptions, Pose, compute_tiles};
use crate::geometry::{Mask, RunLengthSet};
use crate::graph::Bfs;
use crate::{Cell, Door, DoorKind, Dungeon, Room, Shape, Thing, Tile};

/// `dungeon` without the data that `audience` must not see.
///
/// Every picture, file and printout is made from the result, so no renderer can leak. The result is
/// built field by field, so a new field of [`Dungeon`] does not compile until it is handled here.
pub(crate) fn redact_dungeon(dungeon: &Dungeon, audience: Audience) -> Cow<'_, Dungeon> {
    if audience == Audience::Master {
        return Cow::Borrowed(dungeon);
    }
    let floor = find_visible_floor(dungeon, audience);
    let mut tiles = compute_tiles(dungeon.grid, &floor, &floor.create_empty());
    for (tile, &original) in tiles.iter_mut().zip(&dungeon.tiles) {
        if *tile == Tile::Floor {
            *tile = original;
        }
    }
    let doors = dungeon.doors.iter().filter(|door| floor.contains_unchecked(door.cell));
    let things = dungeon
        .things
        .iter()
        .filter(|thing| audience != Audience::Handout && !thing.hidden && floor.contains_unchecked(thing.cell));
    // Index order decides the order of paths and legend entries. Reading order does not depend on
    // the things that were removed.
    let mut visible_cells = floor.create_empty();
    things.for_each(|thing| visible_cells.insert(thing.cell));
    let things = visible_cells.cells().filter_map(|cell| dungeon.thing_at(cell));
    let is_beside_floor = |&cell: &Cell| dungeon.grid.neighbours(cell).any(|side| floor.contains(side));
    Cow::Owned(Dungeon {
        recipe: "".into(),
        seed: String::new(),
        level: dungeon.level,
        grid: dungeon.grid,
        tiles,
        rooms: redact_rooms(dungeon, &floor),
        doors: doors
            .map(|door| Door {
                cell: door.cell,
                kind: DoorKind::Plain,
                flanks: door.flanks,
                sides: [door.sides[0].min(door.sides[1]), door.sides[0].max(door.sides[1])],
                // The original number counts the secret doors too.
                group: door.group.map(|_| door.flanks[0].pack()),
                line: 0,
            })
            .collect(),
        things: things
            .map(|thing| Thing { w: thing.w, h: thing.h, hidden: false, ..Thing::new(thing.kind.clone(), thing.cell) })
            .collect(),
        start: dungeon.start.filter(|&cell| floor.contains_unchecked(cell)),
        exit: dungeon.exit.filter(|&cell| floor.contains_unchecked(cell)),
        windows: dungeon.windows.iter().copied().filter(is_beside_floor).collect(),
        has_flow: dungeon.has_flow,
        solution_planner: None,
        notes: Vec::new(),
        rerolled_by: Vec::new(),
        mean_roll_cost: 0,
        event_count: 0,
        attempt_options: AttemptOptions::default(),
        room_index: OnceLock::new(),
        thing_index: OnceLock::new(),
        room_graph: OnceLock::new(),
        floor,
    })
}

/// The walkable cells that `audience` sees. Secret doors are never among them.
fn find_visible_floor(dungeon: &Dungeon, audience: Audience) -> Mask {
    let (grid, mut floor) = (dungeon.grid, dungeon.floor.clone());
    let mut beside_secret_doors: Vec<Cell> = Vec::new();
    for door in dungeon.doors.iter().filter(|door| door.kind == DoorKind::Secret) {
        floor.remove(door.cell);
        beside_secret_doors.extend(grid.neighbours(door.cell));
    }
    if audience == Audience::Fog || beside_secret_doors.is_empty() {
        return floor;
    }
    if let Some(entrance) = dungeon.start.or(dungeon.rooms.first().map(|room| room.center)) {
        // A region that is unreachable but has no secret door is not a secret, so it stays.
        let (mut bfs, mut unreached) = (Bfs::default(), floor.clone());
        bfs.flood_fill(grid, &mut unreached, &[entrance]);
        bfs.flood_fill(grid, &mut unreached, &beside_secret_doors);
        bfs.cells().for_each(|cell| _ = floor.remove(cell));
    }
    retract_dead_ends(dungeon, &mut floor, &beside_secret_doors);
    floor
}

/// The geometry of the rooms on `floor`, which decides how their walls are drawn, without names.
fn redact_rooms(dungeon: &Dungeon, floor: &Mask) -> Vec<Room> {
    let mut rooms = Vec::new();
    for room in &dungeon.rooms {
        let cell_set: RunLengthSet = room.cells().filter(|&cell| floor.contains_unchecked(cell)).collect();
        if !cell_set.is_empty() {
            rooms.push(Room {
                id: rooms.len() as u32,
                name: None,
                shape: if let Shape::Prefab(_) = room.shape { Shape::Prefab("".into()) } else { room.shape.clone() },
                center: cell_set.find_nearest_cell(dungeon.grid, room.center),
                line: 0,
                slot: None,
                cell_set,
                circle: room.circle,
                gap: 0,
                pose: Pose::default(),
            });
        }
    }
    rooms
}
