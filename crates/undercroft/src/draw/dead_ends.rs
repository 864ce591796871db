//! Removes the corridors that would end at a walled-up secret door and so point at it.
//!
//! A corridor of any width is shortened by one cross-section at a time, up to its junction or room:
//!
//! ```text
//! ..........      ..........      ..........
//! ####..####  ->  ####..####  ->  ##########
//!    #..#            ####
//!    #S##
//! ```

use crate::geometry::{Direction, Mask};
use crate::graph::{Bfs, Visit};
use crate::{Cell, Dungeon, Grid, Tile};

/// The longest cross-section: that of the widest corridor on hexes.
const MAX_SECTION_LENGTH: usize = 18;
/// How far from a secret door the end of a corridor still points at it.
const MAX_END_DISTANCE: i32 = 4;

/// Removes from `floor` each dead end that contains one of `origins`. Connectivity is preserved.
pub(super) fn retract_dead_ends(dungeon: &Dungeon, floor: &mut Mask, origins: &[Cell]) {
    let grid = dungeon.grid();
    remove_single_room_passages(dungeon, floor, origins);
    // Each cell with the length of the removed section that exposed it. A door may be in the side
    // of a corridor, so the end is sought a few steps away too.
    let mut pending: Vec<(Cell, usize)> = Vec::new();
    for &origin in origins {
        for direction in 0..grid.side_count() {
            let ray = (0..=MAX_END_DISTANCE).map(|steps| grid.get_cell_along(origin, direction, steps));
            pending.extend(
                ray.take_while(|&cell| floor.contains_unchecked(cell) && is_passage(dungeon, cell))
                    .map(|cell| (cell, 1)),
            );
        }
    }
    while let Some((cell, previous_length)) = pending.pop() {
        if !floor.contains_unchecked(cell) || !is_passage(dungeon, cell) {
            continue;
        }
        // Beside a room, no section may reach from wall to wall, so the tip goes cell by cell.
        let is_tip = grid
            .neighbours(cell)
            .filter(|&neighbour| floor.contains_unchecked(neighbour) && is_passage(dungeon, neighbour))
            .count()
            <= 1;
        for axis in 0..grid.side_count() / 2 {
            let section = if is_tip { vec![cell] } else { get_section(grid, floor, cell, axis) };
            if section.len() <= MAX_SECTION_LENGTH
                && section.iter().all(|&cell| is_passage(dungeon, cell))
                // A section longer than the passage is deep runs along a corridor, not across it.
                && section.len() <= previous_length.max(measure_depth(grid, floor, &section, axis))
                && try_remove_section(grid, floor, &section)
            {
                for &removed in &section {
                    pending.extend(grid.neighbours(removed).map(|neighbour| (neighbour, section.len())));
                }
                break;
            }
        }
    }
}

/// Removes each connected passage at `origins` that leads to just one room, whatever its shape.
/// A maze stays, since it has dead ends of its own.
fn remove_single_room_passages(dungeon: &Dungeon, floor: &mut Mask, origins: &[Cell]) {
    let (grid, mut bfs, mut unvisited) = (dungeon.grid(), Bfs::default(), floor.clone());
    let get_room_id = |cell| dungeon.room_at(cell).map(|room| room.id);
    for &origin in origins.iter().filter(|&&origin| is_passage(dungeon, origin)) {
        let (mut exits, mut has_own_dead_end) = (Vec::new(), false);
        bfs.search_cells(grid, &mut unvisited, [origin], |cell, _| {
            if is_passage(dungeon, cell) {
                has_own_dead_end |= dungeon.floor.get_neighbour_mask(grid, cell).side_count() <= 1;
                Visit::Spread
            } else {
                exits.push(cell);
                Visit::Skip
            }
        });
        let room_id = exits.first().and_then(|&exit| get_room_id(exit));
        if !has_own_dead_end && room_id.is_some() && exits.iter().all(|&exit| get_room_id(exit) == room_id) {
            bfs.cells().filter(|&cell| is_passage(dungeon, cell)).for_each(|cell| _ = floor.remove(cell));
        }
        // Another passage may end at the same cells.
        exits.iter().for_each(|&exit| unvisited.insert(exit));
    }
}

/// Whether `cell` is part of a corridor. Water may cover a corridor or a cave, so its surroundings decide.
fn is_passage(dungeon: &Dungeon, cell: Cell) -> bool {
    let is_cave = |cell| dungeon.tile(cell) == Tile::Floor && dungeon.room_at(cell).is_none();
    let is_corridor = match dungeon.tile(cell) {
        Tile::Corridor | Tile::Door => true,
        Tile::Water => !dungeon.grid().touching(cell).any(is_cave),
        _ => false,
    };
    is_corridor && dungeon.room_at(cell).is_none() && ![dungeon.start(), dungeon.exit()].contains(&Some(cell))
}

/// The cells from wall to wall through `cell` along `axis`, truncated just above `MAX_SECTION_LENGTH`.
fn get_section(grid: Grid, floor: &Mask, cell: Cell, axis: Direction) -> Vec<Cell> {
    let cast_ray = |from, direction| {
        let cells = (0..=MAX_SECTION_LENGTH as i32).map(move |steps| grid.get_cell_along(from, direction, steps));
        cells.take_while(|&cell| floor.contains_unchecked(cell))
    };
    cast_ray(cast_ray(cell, grid.opposite(axis)).last().unwrap_or(cell), axis).collect()
}

/// How far the floor extends from all cells of `section` along the best axis other than its own.
fn measure_depth(grid: Grid, floor: &Mask, section: &[Cell], own_axis: Direction) -> usize {
    let measure = |axis| section.iter().map(|&cell| get_section(grid, floor, cell, axis).len()).min();
    (0..grid.side_count() / 2).filter(|&axis| axis != own_axis).filter_map(measure).max().unwrap_or(0)
}

/// Removes `section` from `floor` unless that would separate the cells round it.
fn try_remove_section(grid: Grid, floor: &mut Mask, section: &[Cell]) -> bool {
    let is_removed = section.iter().all(|&cell| {
        let neighbour_mask = floor.get_neighbour_mask(grid, cell);
        (neighbour_mask.side_count() <= 1 || neighbour_mask.count_arcs() <= 1) && floor.remove(cell)
    });
    if !is_removed {
        section.iter().for_each(|&cell| floor.insert(cell));
    }
    is_removed
}
