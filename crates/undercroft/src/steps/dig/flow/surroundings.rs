//! Keeps the rest of the map from adding a way between two rooms of the flow.
//!
//! While other steps dig, the flow is only a block that nothing may enter. It is carved when they have
//! finished, and if they were connected, one passage leads from it to them.

use super::blueprint::Blueprint;
use super::layout::model::{extend_side, get_port_point, get_unit, scale_cell};
use crate::geometry::{Cell, Grid, Rect};
use crate::graph::{Bfs, Regions, Visit};
use crate::level::{Level, StepResult};

/// Bars the flow's cells, its walls, and the space that it cuts off from the largest free region.
pub(super) fn reserve_space(level: &mut Level, blueprint: &Blueprint) -> StepResult {
    level.charge_all_cells()?;
    let mut outside = level.floor().create_from_rect(level.interior());
    blueprint.iterate_rects(level.clearance()).for_each(|rect| outside.erase_rect(rect.expand(1)));
    let regions = Regions::label_by_sides(&outside, level.grid());
    let largest = regions.compute_areas().into_iter().zip(0..).max().map(|(_, region)| region);
    let mut barred = level.floor().create_from_rect(level.interior());
    regions.runs().filter(|&(_, region)| Some(region) == largest).for_each(|(run, _)| barred.erase_rect(run.rect()));
    barred.difference_with(level.room_cells());
    barred.difference_with(level.corridors());
    for cell in barred.cells() {
        level.fill_cell(cell);
        level.reserve_cell(cell);
        level.add_barrier(cell);
    }
    Ok(())
}

/// Digs the shortest passage from an unused port of the carved flow to the floor outside it. Returns whether
/// there is no such floor or it was reached.
pub(super) fn dig_entrance(level: &mut Level, blueprint: &Blueprint) -> StepResult<bool> {
    let (width, mut unvisited) = (level.clearance(), level.floor().create_from_rect(level.interior()));
    level.charge_all_cells()?;
    level.barriers().inspect(|barriers| unvisited.difference_with(barriers));
    let mut outside_floor = level.floor().clone();
    outside_floor.intersect_with(&unvisited);
    if outside_floor.is_empty() {
        return Ok(true);
    }
    let mut flow_floor = level.floor().clone();
    flow_floor.difference_with(&outside_floor);
    let create_brush = |cell: Cell| Rect::new(cell.x, cell.y, width, width);
    // Each free port: the first position beyond the flow's wall, and the cells from there to the room's floor.
    let mut ports: Vec<(Cell, Rect)> = Vec::new();
    for room in &blueprint.rooms {
        for (side, port) in (0..4).flat_map(|side| room.room_box.ports[side].iter().map(move |port| (side, port))) {
            let start = get_port_point(room.rect, side, port.offset, width) + scale_cell(get_unit(side), width + 1);
            let cells = extend_side(create_brush(start), side + 2, 1 + port.depth);
            if !flow_floor.intersects_rect(extend_side(cells.expand(1), side + 2, -1))
                && level.interior().encloses(cells)
            {
                ports.push((start, cells));
            }
        }
    }
    let mut bfs = Bfs::default();
    let is_diggable = |cell: Cell| create_brush(cell).cells().all(|other| level.can_dig(other));
    let sources = ports.iter().map(|&(start, _)| start).filter(|&start| is_diggable(start));
    let found = bfs.search_cells(Grid::Square, &mut unvisited, sources, |cell, _| match is_diggable(cell) {
        false => Visit::Skip,
        true if create_brush(cell).cells().all(|other| outside_floor.contains(other)) => Visit::Stop,
        true => Visit::Spread,
    });
    let Some((end, distance)) = found else { return Ok(false) };
    let path = bfs.trace_path_through(Grid::Square, end, distance, is_diggable);
    let entrance = ports.iter().find(|&&(start, _)| start == path[0]).map(|&(_, cells)| cells);
    entrance.into_iter().chain(path.into_iter().map(create_brush)).for_each(|rect| level.carve_corridor_rect(rect));
    level.log.record_event().map(|()| true)
}
