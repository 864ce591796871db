//! The layout problem: rectangles with ports, and the passages between them.
//!
//! Everything is orthogonal, on hex too: a set of cells that is connected by sides and separated by corners
//! on squares is also connected and separated on hexes.

use std::ops::RangeInclusive;

use crate::geometry::{Cell, Grid, Mask, Rect};

/// A side of a room, clockwise from east.
pub(in super::super) type Side = usize;

/// A position at which a passage can leave a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) struct Port {
    /// Along the side, from its top or left end to the passage's first cell.
    pub offset: i32,
    /// The solid cells between the room's rectangle and its floor.
    pub depth: i32,
}

#[derive(Clone, Debug)]
pub(in super::super) struct RoomBox {
    pub size: Cell,
    /// By side, sorted by offset. Ports of different sides never touch.
    pub ports: [Vec<Port>; 4],
    /// The top left cell, if it is fixed.
    pub anchor: Option<Cell>,
}

#[derive(Clone, Debug)]
pub(in super::super) struct Link {
    pub rooms: [usize; 2],
    /// The allowed numbers of cells from floor to floor.
    pub lengths: RangeInclusive<i32>,
    pub preferred_length: i32,
    /// Whether one must be able to see along it, if the layout allows.
    pub is_sight_line: bool,
}

pub(in super::super) struct Problem<'a> {
    pub rooms: &'a [RoomBox],
    pub links: &'a [Link],
    /// The width of passages.
    pub width: i32,
    /// The centres of rooms and passages keep to lines this far apart: 1, or [`LATTICE_PITCH`].
    pub pitch: i32,
    /// The cells that no room or passage may touch. The layout stays inside its outer ring.
    pub obstacles: &'a Mask,
}

/// A lattice is laid out with 3x3 rooms, whose top left cells are 1 plus multiples of this.
pub(in super::super) const LATTICE_PITCH: i32 = 4;

/// The corner points of a passage, as the top left cell of a square brush. The first and last lie inside the
/// rooms, flush with their sides. Consecutive segments are perpendicular.
pub(in super::super) type Path = Vec<Cell>;

/// Rooms and passages that do not touch, except where a passage enters its own rooms.
#[derive(Clone, Debug)]
pub(in super::super) struct Layout {
    /// By room; `None` until it is placed.
    pub rects: Vec<Option<Rect>>,
    /// By link, from its first room to its second; empty until it is routed.
    pub paths: Vec<Path>,
}

pub(in super::super) fn get_unit(side: Side) -> Cell {
    Grid::Square.side_offsets(0)[side % 4]
}

/// The direction from `from` to `to`, which share a row or a column.
pub(in super::super) fn get_heading(from: Cell, to: Cell) -> Side {
    if from.y == to.y { 2 * usize::from(to.x < from.x) } else { 1 + 2 * usize::from(to.y < from.y) }
}

/// The coordinate on axis 0 (x) or 1 (y). A side faces along the axis of its parity.
pub(super) fn get_coordinate(cell: Cell, axis: usize) -> i32 {
    if axis.is_multiple_of(2) { cell.x } else { cell.y }
}

/// The cell with `along` on `axis` and `across` on the other.
pub(super) fn create_cell(axis: usize, along: i32, across: i32) -> Cell {
    if axis.is_multiple_of(2) { Cell::new(along, across) } else { Cell::new(across, along) }
}

pub(in super::super) fn scale_cell(cell: Cell, factor: i32) -> Cell {
    Cell::new(cell.x * factor, cell.y * factor)
}

/// Removes repeated points, and points in the middle of a straight run.
pub(super) fn simplify_path(path: &mut Path) {
    path.dedup();
    let mut length = 0;
    for index in 0..path.len() {
        let point = path[index];
        if let [.., before, last] = path[..length]
            && get_heading(before, last) == get_heading(last, point)
        {
            length -= 1;
        }
        path[length] = point;
        length += 1;
    }
    path.truncate(length);
}

/// The first or last point of a path through the port at `offset`.
pub(in super::super) fn get_port_point(rect: Rect, side: Side, offset: i32, width: i32) -> Cell {
    let along = if side < 2 { get_coordinate(Cell::new(rect.w, rect.h), side) - width } else { 0 };
    rect.top_left() + create_cell(side, along, offset)
}

/// `rect` with one side moved outwards by `distance`.
pub(in super::super) fn extend_side(rect: Rect, side: Side, distance: i32) -> Rect {
    let growth = create_cell(side, distance, 0);
    let origin = if side % 4 < 2 { rect.top_left() } else { rect.top_left() - growth };
    Rect::new(origin.x, origin.y, rect.w + growth.x, rect.h + growth.y)
}

/// The cells of each segment that lie outside the two rooms.
pub(in super::super) fn iterate_segments(path: &[Cell], width: i32) -> impl Iterator<Item = Rect> {
    path.array_windows().enumerate().map(move |(index, &[from, to])| {
        let (line, heading) = (Rect::spanning(from, to), get_heading(from, to));
        let swept = Rect { w: line.w + width - 1, h: line.h + width - 1, ..line };
        let swept = extend_side(swept, heading + 2, if index == 0 { -width } else { 0 });
        extend_side(swept, heading, if index + 2 == path.len() { -width } else { 0 })
    })
}

impl RoomBox {
    pub(in super::super) fn create_rect(&self, origin: Cell) -> Rect {
        Rect::new(origin.x, origin.y, self.size.x, self.size.y)
    }

    /// How far the port is from the middle of its side, in cells.
    pub(super) fn get_eccentricity(&self, side: Side, offset: i32, width: i32) -> i32 {
        (2 * offset + width - get_coordinate(self.size, side + 1)).abs() / 2
    }

    pub(super) fn find_central_port(&self, side: Side, width: i32) -> Option<Port> {
        self.ports[side].iter().copied().min_by_key(|port| self.get_eccentricity(side, port.offset, width))
    }

    pub(in super::super) fn find_port(&self, side: Side, offset: i32) -> Option<Port> {
        let ports = &self.ports[side];
        ports.binary_search_by_key(&offset, |port| port.offset).ok().map(|index| ports[index])
    }

    /// The port through which a path leaves, given its side and its first point.
    pub(in super::super) fn get_port_at(&self, rect: Rect, side: Side, point: Cell) -> Port {
        self.find_port(side, get_coordinate(point - rect.top_left(), side + 1)).expect("a path starts at a port")
    }

    /// A largest set of ports on one side that can all be used at once.
    pub(in super::super) fn iterate_spaced_ports(&self, side: Side, width: i32) -> impl Iterator<Item = Port> {
        let mut next_offset = i32::MIN;
        self.ports[side].iter().copied().filter(move |port| {
            let is_spaced = port.offset >= next_offset;
            next_offset = if is_spaced { port.offset + width + 1 } else { next_offset };
            is_spaced
        })
    }

    pub(in super::super) fn count_ports(&self, width: i32) -> [usize; 4] {
        [0, 1, 2, 3].map(|side| self.iterate_spaced_ports(side, width).count())
    }
}

impl Problem<'_> {
    pub(super) fn interior(&self) -> Rect {
        self.obstacles.bounds().expand(-1)
    }

    /// The room that a half-edge leaves: `2 * link` leaves the link's first room, `2 * link + 1` its second.
    pub(super) fn get_tail(&self, half_edge: usize) -> usize {
        self.links[half_edge / 2].rooms[half_edge % 2]
    }

    /// The side and port through which a path leaves `room`, given its first two points.
    pub(in super::super) fn find_exit(&self, room: usize, rect: Rect, [first, second]: [Cell; 2]) -> (Side, Port) {
        let side = get_heading(first, second);
        (side, self.rooms[room].get_port_at(rect, side, first))
    }

    /// The cells from floor to floor along a path between two rooms.
    pub(super) fn measure_path(&self, rooms: [(usize, Rect); 2], path: &[Cell]) -> i32 {
        let ends = [[path[0], path[1]], [path[path.len() - 1], path[path.len() - 2]]];
        let depths = rooms.into_iter().zip(ends).map(|((room, rect), end)| self.find_exit(room, rect, end).1.depth);
        let steps = path.array_windows().map(|&[from, to]| Grid::Square.distance(from, to) as i32);
        steps.chain(depths).sum::<i32>() - self.width
    }
}

impl Layout {
    pub(super) fn new(problem: &Problem) -> Self {
        Self { rects: vec![None; problem.rooms.len()], paths: vec![Path::new(); problem.links.len()] }
    }

    /// Every placed room and segment.
    pub(super) fn iterate_rects(&self, width: i32) -> impl Iterator<Item = Rect> {
        self.rects
            .iter()
            .flatten()
            .copied()
            .chain(self.paths.iter().flat_map(move |path| iterate_segments(path, width)))
    }

    pub(super) fn compute_bounds(&self, width: i32) -> Rect {
        self.iterate_rects(width).reduce(Rect::union).unwrap_or_default()
    }

    pub(super) fn translate(&mut self, offset: Cell) {
        self.rects.iter_mut().flatten().for_each(|rect| *rect = rect.translate(offset));
        self.paths.iter_mut().flatten().for_each(|point| *point = *point + offset);
    }

    pub(super) fn has_valid_length(&self, problem: &Problem, link: usize) -> bool {
        problem.links[link].lengths.contains(&self.measure_link(problem, link))
    }

    pub(super) fn measure_link(&self, problem: &Problem, link: usize) -> i32 {
        let rooms = problem.links[link].rooms.map(|room| (room, self.rects[room].expect("a routed link has rooms")));
        problem.measure_path(rooms, &self.paths[link])
    }
}
