//! Reduces a room to a rectangle with ports, which is all that the layout needs.

use super::layout::model::{Port, RoomBox, extend_side, get_port_point, get_unit, scale_cell};
use crate::dungeon::Shape;
use crate::geometry::{Cell, Grid, Rect, RunLengthSet};
use crate::steps::dig::room::template::RoomTemplate;

/// A deeper recess would make a passage look like part of the room.
const MAX_DEPTH: i32 = 3;

/// The room's rectangle, in its own coordinates, and its ports for passages of `width`.
///
/// No other floor may touch the rectangle, so a prefab's outer walls lie just outside it and can be shared.
pub(super) fn compute_room_box(template: &RoomTemplate, grid: Grid, width: i32) -> (Rect, RoomBox) {
    let (room, margin) = (&template.room, template.room.gap - 1);
    let marks = [&template.walls, &template.doorways].into_iter().filter(|cells| !cells.is_empty());
    let core = marks.fold(room.cells.bounds().expand(1), |bounds, cells| bounds.union(cells.bounds())).expand(-1);
    let mut ports = if room.shape == Shape::Rect && core.w.min(core.h) >= width + 2 {
        [core.h, core.w, core.h, core.w]
            .map(|length| (1..length - width).map(|offset| Port { offset, depth: 0 }).collect())
    } else {
        trace_ports(template, &room.cells, core, grid, width)
    };
    if let Some(cells) = template.create_odd_row_cells(grid) {
        // The room's row is not known yet, so a port must suit both forms.
        let others = trace_ports(template, &cells, core, grid, width);
        ports.iter_mut().zip(others).for_each(|(ports, others)| ports.retain(|port| others.contains(port)));
    }
    for port in ports.iter_mut().flatten() {
        *port = Port { offset: port.offset + margin, depth: port.depth + margin };
    }
    let rect = core.expand(margin);
    (rect, RoomBox { size: Cell::new(rect.w, rect.h), ports, anchor: None })
}

fn trace_ports(template: &RoomTemplate, floor: &RunLengthSet, core: Rect, grid: Grid, width: i32) -> [Vec<Port>; 4] {
    let is_prefab = matches!(template.room.shape, Shape::Prefab(_));
    // Each candidate with its distance from the middle of its side, and the cells that it would carve.
    let mut candidates: Vec<(i32, usize, Port, Rect)> = Vec::new();
    for side in 0..4 {
        let (length, thickness) = if side % 2 == 0 { (core.h, core.w) } else { (core.w, core.h) };
        let locate =
            |offset: i32, depth: i32| get_port_point(core, side, offset, 1) - scale_cell(get_unit(side), depth);
        let get_depth =
            |offset: i32| (0..thickness).find(|&depth| floor.contains(locate(offset, depth))).unwrap_or(i32::MAX);
        let depths: Vec<i32> = (-1..=length).map(get_depth).collect();
        let is_open = |offset: i32, depth: i32| {
            (-1..depth).all(|depth| !template.walls.contains(locate(offset, depth)))
                && (template.doorways.is_empty() || template.doorways.contains(locate(offset, depth - 1)))
        };
        let is_port = |&offset: &i32| {
            let [before, ref lanes @ .., after] = depths[offset as usize..][..width as usize + 2] else { return false };
            let depth = lanes[0];
            // On hex, a door across the rows needs floor on both cells in front of it.
            let needs_flat_wall = grid.row_period() > 1 && side % 2 == 1 && !is_prefab;
            depth <= if is_prefab { thickness } else { MAX_DEPTH }
                && if needs_flat_wall { before == depth && after == depth } else { before.min(after) >= depth }
                && (0..width).all(|lane| lanes[lane as usize] == depth && is_open(offset + lane, depth))
        };
        let mut offsets: Vec<i32> = (0..=length - width).filter(is_port).collect();
        if !template.doorways.is_empty() {
            // A run of `+` is one doorway.
            offsets = offsets.chunk_by(|first, second| first + 1 == *second).map(|run| run[run.len() / 2]).collect();
        }
        for offset in offsets {
            let depth = depths[offset as usize + 1];
            let cells =
                extend_side(Rect::spanning(locate(offset, -1), locate(offset + width - 1, -1)), side + 2, depth);
            candidates.push((depth + (2 * offset + width - length).abs(), side, Port { offset, depth }, cells));
        }
    }
    candidates.sort_by_key(|&(rank, ..)| rank);
    let (mut ports, mut accepted): ([Vec<Port>; 4], Vec<(usize, Rect)>) = Default::default();
    for (_, side, port, cells) in candidates {
        if accepted
            .iter()
            .all(|&(other_side, other)| other_side == side || other.expand(1).intersection(cells).is_empty())
        {
            accepted.push((side, cells));
            ports[side].push(port);
        }
    }
    ports.iter_mut().for_each(|ports| ports.sort_by_key(|port| port.offset));
    ports
}
