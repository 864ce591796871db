//! Turns an orthogonal shape into a valid but loose layout.
//!
//! Each room gets a cage: a rectangle of grid lines on which its passages end. The grid is spread out until
//! the room fits inside, and each passage jogs from the room's port to its line, near the cage's side.

use super::model::{
    LATTICE_PITCH, Layout, Path, Port, Problem, RoomBox, Side, create_cell, get_coordinate, get_port_point, get_unit,
    scale_cell, simplify_path,
};
use super::orthogonal::Shape;
use super::rectangulation::GridGraph;
use crate::geometry::{Cell, Rect};

pub(super) fn expand_shape(problem: &Problem, shape: &Shape) -> Layout {
    let is_lattice = problem.pitch > 1;
    let mut graph = GridGraph::default();
    // By half-edge: the vertex at which it leaves its cage. On a lattice, a cage is a single vertex.
    let mut exits = vec![0; shape.sides.len()];
    let mut create_cage = |rotation: &Vec<usize>| {
        let corners = if is_lattice { [graph.add_vertex(); 4] } else { graph.add_rectangle() };
        for &half_edge in rotation.iter().rev() {
            let side = shape.sides[half_edge];
            exits[half_edge] = if is_lattice { corners[side] } else { graph.split_edge(corners[side], side + 1) };
        }
        corners
    };
    let cages: Vec<[usize; 4]> = shape.rotations.iter().map(&mut create_cage).collect();
    let mut create_bends = |link: usize| {
        let (turns, mut heading, mut vertex) = (shape.turns[link], shape.sides[2 * link], exits[2 * link]);
        let bends: Vec<usize> = (0..turns.abs()).map(|_| graph.add_vertex()).collect();
        for &next in bends.iter().chain([&exits[2 * link + 1]]) {
            graph.add_edge(vertex, heading, next);
            (vertex, heading) = (next, heading + if turns > 0 { 1 } else { 3 });
        }
        bends
    };
    let bends: Vec<Vec<usize>> = (0..problem.links.len()).map(&mut create_bends).collect();
    let points = graph.compute_coordinates(exits[shape.outer_half_edge], shape.sides[shape.outer_half_edge]);

    let pitch = compute_pitch(problem, shape);
    let locate = |vertex: usize| scale_cell(points[vertex], pitch);
    let mut layout = Layout::new(problem);
    let mut stubs = vec![Path::new(); exits.len()];
    for (room, (rotation, cage)) in shape.rotations.iter().zip(cages).enumerate() {
        let (room_box, center) = (&problem.rooms[room], Rect::spanning(locate(cage[0]), locate(cage[2])).center());
        let rect = room_box.create_rect(center - Cell::new(room_box.size.x / 2, room_box.size.y / 2));
        layout.rects[room] = Some(rect);
        for half_edges in rotation.chunk_by(|&first, &second| shape.sides[first] == shape.sides[second]) {
            let (side, count) = (shape.sides[half_edges[0]], half_edges.len());
            for (index, port) in choose_ports(room_box, side, count, problem.width).into_iter().enumerate() {
                // Clockwise is the order of rising offsets on the east and north sides.
                let half_edge = half_edges[if side == 0 || side == 3 { index } else { count - 1 - index }];
                let (start, exit) = (get_port_point(rect, side, port.offset, problem.width), locate(exits[half_edge]));
                let (from, to) = (get_coordinate(start, side + 1), get_coordinate(exit, side + 1));
                // Of the passages that jog the same way, the leading one turns nearest to the room.
                let lane = 1 + if to > from { index } else { count - 1 - index } as i32;
                let along = get_coordinate(exit - scale_cell(get_unit(side), lane * (problem.width + 1)), side);
                let jog = [from, to].map(|across| create_cell(side, along, across));
                stubs[half_edge] = [start].into_iter().chain(jog.into_iter().filter(|_| from != to)).collect();
            }
        }
    }
    for (link, path) in layout.paths.iter_mut().enumerate() {
        path.extend(stubs[2 * link].iter().copied().chain(bends[link].iter().map(|&bend| locate(bend))));
        path.extend(stubs[2 * link + 1].iter().rev());
        simplify_path(path);
    }
    layout
}

/// The distance between grid lines at which any room fits in one square, with lanes for its jogs.
fn compute_pitch(problem: &Problem, shape: &Shape) -> i32 {
    let min_length = problem.links.iter().map(|link| *link.lengths.start()).max().unwrap_or(1);
    if problem.pitch > 1 {
        return (min_length + 2 * LATTICE_PITCH - 2) / LATTICE_PITCH * LATTICE_PITCH;
    }
    let extents = problem.rooms.iter().zip(&shape.rotations).map(|(room, rotation)| {
        let sides = rotation.chunk_by(|&first, &second| shape.sides[first] == shape.sides[second]);
        let lane_count = sides.map(<[usize]>::len).max().unwrap_or(0) as i32;
        room.size.x.max(room.size.y) + 2 * (lane_count + 2) * (problem.width + 1)
    });
    extents.fold(min_length, i32::max)
}

/// `count` ports of one side, spread evenly, by rising offset.
fn choose_ports(room: &RoomBox, side: Side, count: usize, width: i32) -> Vec<Port> {
    if count == 1 {
        return room.find_central_port(side, width).into_iter().collect();
    }
    let ports: Vec<Port> = room.iterate_spaced_ports(side, width).collect();
    (0..count).map(|index| ports[index * (ports.len() - 1) / (count - 1)]).collect()
}
