//! Finds a passage between two placed rooms.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::canvas::Canvas;
use super::model::{
    Path, Port, Side, create_cell, get_coordinate, get_port_point, get_unit, scale_cell, simplify_path,
};
use crate::geometry::{Cell, Grid, Rect};

/// In cells of length.
pub(super) const BEND_COST: i32 = 4;

/// The rooms at the start and the end of a half-edge. Both must be placed.
fn get_ends(canvas: &Canvas, half_edge: usize) -> [(usize, Rect); 2] {
    [half_edge, half_edge ^ 1]
        .map(|end| canvas.problem.get_tail(end))
        .map(|room| (room, canvas.layout.rects[room].expect("the room is placed")))
}

/// The cheapest straight or L-shaped path along `half_edge` that costs at most `max_cost`, with its cost.
pub(super) fn find_direct_path(canvas: &Canvas, half_edge: usize, max_cost: i32) -> Option<(i32, Path)> {
    let (problem, [(from, from_rect), (to, to_rect)]) = (canvas.problem, get_ends(canvas, half_edge));
    let (link, width, rooms) =
        (&problem.links[half_edge / 2], problem.width, [from, to].map(|room| &problem.rooms[room]));
    let (mut best, mut max_cost) = (None, max_cost);
    let rate_port =
        |end: usize, side: Side, port: Port| port.depth + rooms[end].get_eccentricity(side, port.offset, width).min(2);
    let is_ahead = |side: Side, from: Cell, to: Cell| {
        get_coordinate(to - from, side) * get_coordinate(get_unit(side), side) > width
    };
    let has_passed =
        |side: Side| is_ahead(side, get_port_point(from_rect, side, 0, width), get_port_point(to_rect, side, 0, width));
    for side in (0..4).filter(|&side| has_passed(side)) {
        for &port in &rooms[0].ports[side] {
            let start = get_port_point(from_rect, side, port.offset, width);
            let (facing, across) = ((side + 2) % 4, get_coordinate(start - to_rect.top_left(), side + 1));
            let is_straight = (0..get_coordinate(rooms[1].size, side + 1)).contains(&across);
            let end_side = if is_straight {
                facing
            } else if across < 0 {
                3 - side % 2
            } else {
                1 - side % 2
            };
            let end_ports = rooms[1].ports[end_side]
                .iter()
                .filter(|port| if is_straight { port.offset == across } else { !link.is_sight_line });
            for &end_port in end_ports {
                let end = get_port_point(to_rect, end_side, end_port.offset, width);
                let distance = Grid::Square.distance(start, end) as i32 - width;
                let cost = distance
                    + rate_port(0, side, port)
                    + rate_port(1, end_side, end_port)
                    + if is_straight { 0 } else { BEND_COST };
                if cost > max_cost || !link.lengths.contains(&(distance + port.depth + end_port.depth)) {
                    continue;
                }
                let corner = create_cell(side, get_coordinate(end, side), get_coordinate(start, side + 1));
                let path: &[Cell] = if is_straight { &[start, end] } else { &[start, corner, end] };
                if is_ahead(side, start, corner)
                    && (is_straight || is_ahead(end_side, end, corner))
                    && canvas.is_path_free(path)
                {
                    (best, max_cost) = (Some((cost, path.to_vec())), cost - 1);
                }
            }
        }
    }
    best
}

/// The cheapest path of any shape along `half_edge`, within `margin` cells of its rooms, by A*. Also returns
/// the number of cells visited.
pub(super) fn search_path(canvas: &Canvas, half_edge: usize, margin: i32) -> (Option<Path>, usize) {
    const UNVISITED: i32 = i32::MAX;
    let (problem, ends) = (canvas.problem, get_ends(canvas, half_edge));
    let (width, target) = (problem.width, ends[1].1);
    let window = ends[0].1.union(target).expand(margin).intersection(problem.interior());
    let create_brush = |cell: Cell| Rect::new(cell.x, cell.y, width, width);
    // Each usable port, as the point inside its room, the first point clear of the room's wall, and its side.
    let list_exits = |(room, rect): (usize, Rect)| {
        let ports = (0..4).flat_map(move |side| problem.rooms[room].ports[side].iter().map(move |port| (side, port)));
        ports.filter_map(move |(side, port)| {
            let inside = get_port_point(rect, side, port.offset, width);
            let outside = inside + scale_cell(get_unit(side), width + 1);
            let stub = create_brush(inside + scale_cell(get_unit(side), width)).union(create_brush(outside));
            let cost = port.depth + problem.rooms[room].get_eccentricity(side, port.offset, width);
            (window.contains(outside) && canvas.is_free_except(stub, [side + 2]))
                .then_some((inside, outside, side, cost))
        })
    };
    let goals: Vec<_> = list_exits(ends[1]).collect();
    let estimate = |cell: Cell| {
        (target.x - cell.x).max(cell.x - target.right()).max(0)
            + (target.y - cell.y).max(cell.y - target.bottom()).max(0)
    };
    // By cell: its cost, the direction of arrival, and whether the path starts there.
    let mut states = vec![(UNVISITED, 0, false); if goals.is_empty() { 0 } else { window.area() as usize }];
    let mut frontier = BinaryHeap::new();
    for (_, outside, side, cost) in list_exits(ends[0]).filter(|_| !goals.is_empty()) {
        states[window.index_of(outside)] = (cost, side as u8, true);
        frontier.push(Reverse((cost + estimate(outside), cost, outside)));
    }
    let (mut visit_count, mut best): (usize, Option<(i32, Cell, Cell)>) = (states.len() / 16, None);
    while let Some(Reverse((bound, cost, cell))) = frontier.pop() {
        let (known_cost, heading, _) = states[window.index_of(cell)];
        if best.is_some_and(|(best_cost, ..)| bound > best_cost) {
            break;
        }
        if cost > known_cost {
            continue;
        }
        visit_count += 1;
        let get_bend_cost = |next: Side| if next % 4 == Side::from(heading) { 0 } else { BEND_COST };
        if let Some(&(inside, _, side, port_cost)) =
            goals.iter().find(|goal| estimate(cell) <= width + 1 && goal.1 == cell)
        {
            let arrival = (cost + port_cost + get_bend_cost(side + 2) + width + 1, cell, inside);
            best = Some(best.map_or(arrival, |best| best.min(arrival)));
        }
        for side in 0..4 {
            let (next, next_cost) = (cell + get_unit(side), cost + 1 + get_bend_cost(side));
            let is_on_line = (get_coordinate(next, side + 1) - 2) % problem.pitch == 0;
            if is_on_line
                && window.contains(next)
                && next_cost < states[window.index_of(next)].0
                && canvas.is_free(create_brush(next))
            {
                states[window.index_of(next)] = (next_cost, side as u8, false);
                frontier.push(Reverse((next_cost + estimate(next), next_cost, next)));
            }
        }
    }
    let path = best.map(|(_, mut cell, end)| {
        let mut path = vec![end, cell];
        loop {
            let (_, heading, is_start) = states[window.index_of(cell)];
            cell = cell - scale_cell(get_unit(heading.into()), if is_start { width + 1 } else { 1 });
            path.push(cell);
            if is_start {
                path.reverse();
                simplify_path(&mut path);
                return path;
            }
        }
    });
    (path.filter(|path| problem.links[half_edge / 2].lengths.contains(&problem.measure_path(ends, path))), visit_count)
}
