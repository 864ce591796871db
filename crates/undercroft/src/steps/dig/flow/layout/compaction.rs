//! Shortens the passages of a valid layout, one axis at a time.
//!
//! Rooms and the segments across the axis keep their order wherever they face each other. Under those
//! constraints, the least total length is the dual of a minimum-cost flow.

use super::model::{
    Layout, Problem, create_cell, extend_side, get_coordinate, get_heading, iterate_segments, simplify_path,
};
use crate::geometry::{Cell, Rect};
use crate::graph::FlowNetwork;

/// The weights of the objective, for each cell.
const LENGTH_WEIGHT: i32 = 2;
const SIGHT_LINE_WEIGHT: i32 = 12;
const EXACT_LENGTH_WEIGHT: i32 = 64;
const CENTERING_WEIGHT: i32 = 1;
const EXTENT_WEIGHT: i32 = 4;
const MAX_PASSES: usize = 10;

/// Returns the work done.
pub(super) fn compact_layout(problem: &Problem, layout: &mut Layout, first_axis: usize) -> usize {
    let (mut work, mut previous_length) = (0, i32::MAX);
    for pass in 0..MAX_PASSES {
        work += compact_axis(problem, layout, (first_axis + pass) % 2);
        let length: i32 = (0..problem.links.len()).map(|link| layout.measure_link(problem, link)).sum();
        if pass > 1 && length >= previous_length - previous_length / 32 {
            break;
        }
        previous_length = length;
    }
    work
}

/// A room or a segment across the axis. Its position on the axis is the variable of the same index.
struct Item {
    rect: Rect,
    /// The items that it may touch: the rooms at which its segment ends, and its neighbours across a jog.
    exempt: [usize; 2],
}

fn compact_axis(problem: &Problem, layout: &mut Layout, axis: usize) -> usize {
    let (width, get_position) = (problem.width, |rect: Rect| get_coordinate(rect.top_left(), axis));
    let mut items: Vec<Item> =
        layout.rects.iter().flatten().map(|&rect| Item { rect, exempt: [usize::MAX; 2] }).collect();
    // On a lattice a segment takes the width of its slots, so that every distance is a multiple of the pitch.
    let inset = i32::from(problem.pitch > 1);
    // By link and point: the item that carries it.
    let mut carriers: Vec<Vec<usize>> = Vec::new();
    for (link, path) in problem.links.iter().zip(&layout.paths) {
        let mut points = vec![link.rooms[0]; path.len()];
        points[path.len() - 1] = link.rooms[1];
        for (index, rect) in iterate_segments(path, width).enumerate() {
            if get_heading(path[index], path[index + 1]) % 2 != axis {
                let is_jog = index > 1
                    && get_heading(path[index - 2], path[index - 1]) == get_heading(path[index], path[index + 1]);
                let before = if index == 0 {
                    link.rooms[0]
                } else if is_jog {
                    items.len() - 1
                } else {
                    usize::MAX
                };
                let after = if index + 2 == path.len() { link.rooms[1] } else { usize::MAX };
                points[index..=index + 1].fill(items.len());
                items.push(Item {
                    rect: extend_side(extend_side(rect, axis, inset), axis + 2, inset),
                    exempt: [before, after],
                });
            }
        }
        carriers.push(points);
    }

    let (bounds, [low_edge, high_edge]) = (layout.compute_bounds(width), [items.len(), items.len() + 1]);
    let extent = items.iter().map(|item| item.rect).reduce(Rect::union).unwrap_or_default();
    let edges = [get_position(extent), get_position(extent) + get_size(extent, axis)];
    let positions: Vec<i32> = items.iter().map(|item| get_position(item.rect)).chain(edges).collect();
    let mut system = System { network: FlowNetwork::new(positions.clone()), positions: &positions };
    system.add_separations(&items, bounds, axis);
    system.minimize_distance(low_edge, high_edge, EXTENT_WEIGHT + problem.rooms.len().isqrt() as i32 / 2);

    for (index, (link, path)) in problem.links.iter().zip(&layout.paths).enumerate() {
        let (points, last) = (&carriers[index], path.len() - 1);
        let length = layout.measure_link(problem, index);
        let segment_count =
            path.array_windows().filter(|&&[from, to]| get_heading(from, to) % 2 == axis).count() as i32;
        for (segment, &[from, to]) in path.array_windows().enumerate() {
            let heading = get_heading(from, to);
            if heading % 2 != axis {
                continue;
            }
            let [low, high] =
                if heading < 2 { [segment, segment + 1] } else { [segment + 1, segment] }.map(|point| points[point]);
            system.require_distance(low, high, 0);
            system.minimize_distance(low, high, if link.is_sight_line { SIGHT_LINE_WEIGHT } else { LENGTH_WEIGHT });
            // The segments along the axis share the change in length.
            let distance = positions[high] - positions[low];
            let shorten_to = |target: i32| distance - (length - target) / segment_count / problem.pitch * problem.pitch;
            if last == 1 || *link.lengths.start() > 1 {
                system.require_distance(low, high, shorten_to(*link.lengths.start()));
            }
            if *link.lengths.end() < i32::MAX {
                system.attract(low, high, shorten_to(link.preferred_length), EXACT_LENGTH_WEIGHT);
            }
        }
        // A passage that leaves across the axis may slide along the run of ports that it is in.
        for (room, end, next) in [(link.rooms[0], 0, 1), (link.rooms[1], last, last - 1)] {
            if points[end] != room {
                let (side, port) = problem.find_exit(room, items[room].rect, [path[end], path[next]]);
                let is_in_run = |offset: &i32| {
                    problem.rooms[room].find_port(side, *offset).is_some_and(|other| other.depth == port.depth)
                };
                let min = (0..=port.offset).rev().take_while(is_in_run).last().unwrap_or(port.offset);
                let max = (port.offset..).take_while(is_in_run).last().unwrap_or(port.offset);
                system.require_distance(room, points[end], min - inset);
                system.require_distance(points[end], room, inset - max);
                system.attract(
                    room,
                    points[end],
                    (get_size(items[room].rect, axis) - width) / 2 - inset,
                    CENTERING_WEIGHT,
                );
            }
        }
    }

    let work = system.network.solve() + 8 * items.len();
    let get_shift = |item: usize| create_cell(axis, system.network.potentials()[item] - positions[item], 0);
    layout.rects.iter_mut().flatten().enumerate().for_each(|(room, rect)| *rect = rect.translate(get_shift(room)));
    for (path, points) in layout.paths.iter_mut().zip(carriers) {
        path.iter_mut().zip(points).for_each(|(point, item)| *point = *point + get_shift(item));
        simplify_path(path);
    }
    work
}

fn get_size(rect: Rect, axis: usize) -> i32 {
    get_coordinate(Cell::new(rect.w, rect.h), axis)
}

/// Difference constraints and a piecewise linear objective, over variables that start at a feasible solution.
struct System<'a> {
    network: FlowNetwork,
    positions: &'a [i32],
}

impl System<'_> {
    /// Keeps `high - low` at least `distance`, or at least what it is now.
    fn require_distance(&mut self, low: usize, high: usize, distance: i32) {
        let distance = distance.min(self.positions[high] - self.positions[low]);
        self.network.add_arc(low, high, FlowNetwork::UNLIMITED, -distance);
    }

    /// Adds `weight * (high - low)` to the objective.
    fn minimize_distance(&mut self, low: usize, high: usize, weight: i32) {
        self.network.add_supply(low, weight);
        self.network.add_supply(high, -weight);
    }

    /// Adds `weight * |high - low - distance|` to the objective.
    fn attract(&mut self, low: usize, high: usize, distance: i32, weight: i32) {
        self.network.add_arc(low, high, weight, -distance);
        self.network.add_arc(high, low, weight, distance);
    }

    /// Keeps a wall between the items that face each other, and all of them between the last two variables.
    fn add_separations(&mut self, items: &[Item], bounds: Rect, axis: usize) {
        let [low_edge, high_edge] = [items.len(), items.len() + 1];
        let mut order: Vec<usize> = (0..items.len()).collect();
        order.sort_by_key(|&item| self.positions[item]);
        // For each line along the axis, and one more on each side: the last item that the sweep met on it.
        let mut last_items = vec![low_edge; get_size(bounds, axis + 1) as usize + 2];
        for item in order {
            let Item { rect, exempt } = items[item];
            let first_line = get_coordinate(rect.top_left() - bounds.top_left(), axis + 1) as usize;
            let lines = &mut last_items[first_line..][..get_size(rect, axis + 1) as usize + 2];
            for other in lines.chunk_by(usize::eq).map(|run| run[0]) {
                match items.get(other) {
                    None => self.require_distance(low_edge, item, 0),
                    Some(facing) if exempt.contains(&other) || facing.exempt.contains(&item) => {}
                    Some(facing) => self.require_distance(other, item, get_size(facing.rect, axis) + 1),
                }
            }
            let line_count = lines.len();
            lines[1..line_count - 1].fill(item);
        }
        for item in last_items.chunk_by(usize::eq).map(|run| run[0]).filter(|&item| item != low_edge) {
            self.require_distance(item, high_edge, get_size(items[item].rect, axis));
        }
    }
}
