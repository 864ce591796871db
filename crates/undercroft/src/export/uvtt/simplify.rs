//! Reduces the drawn outline to walls that tabletops import intact.
//!
//! A vertex is removed only if the triangle that it spans with its neighbours holds no cell centre
//! and no other vertex. So every centre stays on its side of every wall, and walls never cross.

use std::collections::HashMap;

use crate::draw::{self, Point, Walls};
use crate::{Cell, Dungeon, Rect};

/// Foundry's importer drops vertices from segments shorter than 0.3 cell, except a line's first and last.
const MIN_SEGMENT_LENGTH: f64 = 0.301;
/// The most that CozyVTT imports.
const MAX_SEGMENT_COUNT: usize = 5000;
/// How far, in cells, a wall may deviate from the drawn one. Each is applied only if the one before
/// leaves more than `MAX_SEGMENT_COUNT` segments. The first is half the width of a wall's ink.
const TOLERANCES: [f64; 4] = [0.09, 0.18, 0.3, 0.45];
/// The least distance from a new segment to the centre of a floor cell, where tokens stand.
const FLOOR_CLEARANCE: f64 = 0.15;
/// The least distance to any other centre or vertex.
const MIN_CLEARANCE: f64 = 0.01;

/// The lines of `walls`, simplified. Door ends do not move.
pub(super) fn simplify_walls(dungeon: &Dungeon, walls: &Walls) -> Vec<Vec<Point>> {
    let mut simplifier = Simplifier::new(dungeon, walls);
    for tolerance in TOLERANCES {
        simplifier.remove_vertices(tolerance, f64::INFINITY);
        if simplifier.segment_count + walls.doors.len() + walls.windows.len() <= MAX_SEGMENT_COUNT {
            break;
        }
    }
    for tolerance in [0.18, MIN_SEGMENT_LENGTH] {
        simplifier.remove_vertices(tolerance, MIN_SEGMENT_LENGTH);
    }
    let mut vertices = simplifier.vertices.iter();
    let lines = walls.lines.iter().map(|line| {
        let remaining = vertices.by_ref().take(line.len()).filter(|vertex| !vertex.is_removed);
        remaining.map(|vertex| vertex.point).collect::<Vec<_>>()
    });
    lines.flat_map(|line| split_at_short_segments(&line)).collect()
}

/// Splits `line` so that each short segment that could not be removed ends a part, where Foundry keeps it.
///
/// Parts alternate in direction, since Foundry adds a wall of length 0 where one line ends at
/// another's start. That takes an odd number of parts in an open line, and an even one in a closed.
fn split_at_short_segments(line: &[Point]) -> Vec<Vec<Point>> {
    let last_index = line.len() - 1;
    let is_short = |&index: &usize| (line[index + 1] - line[index]).length() < MIN_SEGMENT_LENGTH;
    let mut cuts: Vec<usize> = [0].into_iter().chain((1..last_index - 1).filter(is_short)).collect();
    if cuts.len() > 1 && cuts.len().is_multiple_of(2) != (line[0] == line[last_index]) {
        cuts.push(last_index - 1);
    }
    cuts.push(last_index);
    let mut parts: Vec<_> = cuts.array_windows().map(|&[start, end]| line[start..=end].to_vec()).collect();
    parts.iter_mut().skip(1).step_by(2).for_each(|part| part.reverse());
    parts
}

/// A node of a doubly linked list. `previous` and `next` are indices in `Simplifier::vertices`.
struct Vertex {
    point: Point,
    previous: usize,
    next: usize,
    is_fixed: bool,
    is_removed: bool,
}

struct Simplifier<'a> {
    dungeon: &'a Dungeon,
    /// The vertices of all lines, in order.
    vertices: Vec<Vertex>,
    /// The indices of the vertices in each cell.
    spatial_index: HashMap<Cell, Vec<usize>>,
    segment_count: usize,
}

impl<'a> Simplifier<'a> {
    fn new(dungeon: &'a Dungeon, walls: &Walls) -> Self {
        let mut vertices = Vec::new();
        let mut spatial_index = HashMap::<_, Vec<_>>::new();
        for line in &walls.lines {
            for (offset, &point) in line.iter().enumerate() {
                let index = vertices.len();
                let is_fixed = offset == 0 || offset + 1 == line.len();
                vertices.push(Vertex {
                    point,
                    previous: index.wrapping_sub(1),
                    next: index + 1,
                    is_fixed,
                    is_removed: false,
                });
                spatial_index.entry(draw::get_cell_at(dungeon.grid(), point)).or_default().push(index);
            }
        }
        for &door_end in walls.doors.iter().chain(&walls.windows).flatten() {
            for cell in get_cells_near(dungeon, &[door_end]) {
                for &index in spatial_index.get(&cell).into_iter().flatten() {
                    vertices[index].is_fixed |= (vertices[index].point - door_end).length() < MIN_CLEARANCE;
                }
            }
        }
        Self { dungeon, segment_count: vertices.len() - walls.lines.len(), vertices, spatial_index }
    }

    /// Removes what `tolerance` allows of the vertices that end a segment shorter than `max_length`.
    fn remove_vertices(&mut self, tolerance: f64, max_length: f64) {
        let mut previous_count = usize::MAX;
        while self.segment_count < previous_count {
            previous_count = self.segment_count;
            for index in 0..self.vertices.len() {
                if self.is_removable(index, tolerance, max_length) {
                    let Vertex { previous, next, .. } = self.vertices[index];
                    self.vertices[previous].next = next;
                    self.vertices[next].previous = previous;
                    self.vertices[index].is_removed = true;
                    self.segment_count -= 1;
                }
            }
        }
    }

    fn is_removable(&self, index: usize, tolerance: f64, max_length: f64) -> bool {
        let Vertex { point, previous, next, is_fixed, is_removed } = self.vertices[index];
        if is_fixed || is_removed {
            return false;
        }
        let (from, to) = (self.vertices[previous].point, self.vertices[next].point);
        let is_in_tolerance = |vertex: &Vertex| measure_distance(vertex.point, from, to) <= tolerance;
        if (point - from).length().min((point - to).length()) >= max_length
            || !is_in_tolerance(&self.vertices[index])
            || !self.vertices[previous..next].iter().all(is_in_tolerance)
        {
            return false;
        }
        let triangle = [from, point, to];
        let obstructs =
            |other, clearance| is_in_triangle(other, triangle) || measure_distance(other, from, to) < clearance;
        get_cells_near(self.dungeon, &triangle).all(|cell| {
            let clearance = if self.dungeon.is_walkable(cell) { FLOOR_CLEARANCE } else { MIN_CLEARANCE };
            let mut others = self.spatial_index.get(&cell).into_iter().flatten().map(|&other| &self.vertices[other]);
            !obstructs(draw::get_cell_center(self.dungeon.grid(), cell), clearance)
                && !others.any(|other| {
                    !other.is_removed && !triangle.contains(&other.point) && obstructs(other.point, MIN_CLEARANCE)
                })
        })
    }
}

/// The cells in the bounding box of `points`, and one more on each side.
fn get_cells_near(dungeon: &Dungeon, points: &[Point]) -> impl Iterator<Item = Cell> + use<> {
    let cells = points.iter().map(|&point| draw::get_cell_at(dungeon.grid(), point));
    let bounds = cells.map(|cell| Rect::spanning(cell, cell)).reduce(Rect::union);
    bounds.into_iter().flat_map(|bounds| bounds.expand(1).cells())
}

/// The distance from `point` to the segment between `from` and `to`.
fn measure_distance(point: Point, from: Point, to: Point) -> f64 {
    let direction = to - from;
    let fraction = (point - from).dot(direction) / direction.dot(direction).max(f64::MIN_POSITIVE);
    (point - (from + direction * fraction.clamp(0.0, 1.0))).length()
}

fn is_in_triangle(point: Point, [a, b, c]: [Point; 3]) -> bool {
    let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perpendicular().dot(point - from));
    sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0)
}
