//! Converts the floor's boundary edges to the drawn outline.
//!
//! In every style, a wall crosses the segment from each floor cell's centre to each solid neighbour's centre, no
//! segment between two floor centres, and no other wall. So a cell is walkable exactly when its centre is inside
//! the outline, and drawn connectivity equals the map's.

use super::contour::trace_borders;
use super::decoration_rng::{DecorationRng, Purpose};
use super::path_builder::PathBuilder;
use super::plane::{Edge, FastClamp, Point, get_cell_center, vec2};
use super::wall_style::{Circle, WallStyle};
use super::window::TileWindow;
use crate::{Cell, Grid, Tile};

/// The minimum distance from a round wall to the centre of a floor cell.
const FLOOR_CLEARANCE: f64 = 0.1;
/// The same for a solid cell, whose centre the wall's stroke covers.
const ROCK_CLEARANCE: f64 = 0.02;
/// The same for a solid cell that has other floor behind it.
const SHARED_WALL_CLEARANCE: f64 = 0.17;
/// How far towards its cell's centre a corner is moved where it would touch another.
const CHAMFER: f64 = 0.2;

/// A point that the outline interpolates.
#[derive(Clone, Copy)]
pub(super) struct Knot {
    pub point: Point,
    style: WallStyle,
}

/// A closed curve, with its interior on the right.
pub(super) struct Outline(pub Vec<Knot>);

/// The outlines of the cells of `window` for which `is_inside` is true.
pub(super) fn build_outlines(
    window: &TileWindow,
    is_inside: &dyn Fn(Cell) -> bool,
    get_wall_style: &dyn Fn(Edge) -> WallStyle,
) -> Vec<Outline> {
    let builder = OutlineBuilder { window, is_inside };
    trace_borders(window, is_inside).iter().map(|border| builder.build_outline(border, get_wall_style)).collect()
}

/// Appends the result of [`build_outlines`] to `path`.
pub(super) fn add_outlines(
    mut path: PathBuilder,
    window: &TileWindow,
    is_inside: &dyn Fn(Cell) -> bool,
    get_wall_style: &dyn Fn(Edge) -> WallStyle,
    subdivisions: u32,
) -> PathBuilder {
    for outline in build_outlines(window, is_inside, get_wall_style) {
        path.add_polygon(&outline.to_polygon(subdivisions));
    }
    path
}

struct OutlineBuilder<'a> {
    window: &'a TileWindow,
    is_inside: &'a dyn Fn(Cell) -> bool,
}

impl OutlineBuilder<'_> {
    fn build_outline(&self, border: &[Edge], get_wall_style: &dyn Fn(Edge) -> WallStyle) -> Outline {
        let mut knots = Vec::with_capacity(border.len() * 2);
        let mut previous_edge = border[border.len() - 1];
        let mut previous = self.find_crossing(previous_edge, get_wall_style(previous_edge));
        for &edge in border {
            let knot = self.find_crossing(edge, get_wall_style(edge));
            if let Some(point) = self.find_corner((previous_edge, previous), (edge, knot)) {
                knots.push(Knot { point, style: get_corner_style(previous, knot) });
            }
            // A straight wall needs a knot here only as a door's endpoint.
            if knot.style != WallStyle::Exact || self.window.get_tile(edge.cell) == Tile::Door {
                knots.push(knot);
            }
            (previous_edge, previous) = (edge, knot);
        }
        Outline(knots)
    }

    /// The point where the wall crosses the segment between the centres on either side of `edge`.
    fn find_crossing(&self, edge: Edge, style: WallStyle) -> Knot {
        let grid = self.window.grid;
        let (floor, solid) = (get_cell_center(grid, edge.cell), get_cell_center(grid, edge.get_opposite_cell(grid)));
        let point = match style {
            WallStyle::Exact => floor.lerp(solid, 0.5),
            WallStyle::Beveled(fraction) => floor.lerp(solid, fraction),
            WallStyle::Rough => floor.lerp(solid, self.compute_rough_fraction(edge)),
            WallStyle::Round(circle) => floor.lerp(solid, self.compute_round_fraction(edge, circle)),
        };
        Knot { point, style }
    }

    /// The crossing fraction on the circle, adjusted to keep the clearances from both centres.
    fn compute_round_fraction(&self, edge: Edge, Circle { center, radius }: Circle) -> f64 {
        let grid = self.window.grid;
        let get_radius_at = |cell| (get_cell_center(grid, cell) - center).length();
        let (floor, solid) = (edge.cell, edge.get_opposite_cell(grid));
        let is_shared_wall = grid
            .touching(solid)
            .any(|neighbour| self.window.is_walkable(neighbour) && get_radius_at(neighbour) > radius);
        let clearance = if is_shared_wall { SHARED_WALL_CLEARANCE } else { ROCK_CLEARANCE };
        let radius = radius.min(get_radius_at(solid) - clearance).max(get_radius_at(floor) + FLOOR_CLEARANCE);
        let from = get_cell_center(grid, floor);
        let [_, fraction] = intersect_circle(from, get_cell_center(grid, solid) - from, Circle { center, radius });
        fraction.fast_clamp(FLOOR_CLEARANCE, 1.0 - clearance)
    }

    /// The crossing fraction for rock: smoothed by the local density of floor, plus noise.
    fn compute_rough_fraction(&self, edge: Edge) -> f64 {
        let grid = self.window.grid;
        // A pool's edge must coincide with the wall that it borders.
        let is_wall = self.window.is_walkable(edge.cell) && !self.window.is_walkable(edge.get_opposite_cell(grid));
        let is_open = |cell| if is_wall { self.window.is_walkable(cell) } else { (self.is_inside)(cell) };
        let get_open_fraction = |cell| {
            let (open_count, total_count) = grid.touching(cell).fold((0, 0), |(open_count, total_count), neighbour| {
                (open_count + u32::from(is_open(neighbour)), total_count + 1)
            });
            f64::from(open_count) / f64::from(total_count)
        };
        let smoothing = (get_open_fraction(edge.cell) + get_open_fraction(edge.get_opposite_cell(grid)) - 1.0) * 0.55;
        let mut rng = DecorationRng::new(Purpose::Rock, edge.cell.x * 6 + edge.side as i32, edge.cell.y);
        (0.5 + smoothing).fast_clamp(0.4, 0.54) + rng.next_offset(0.11)
    }

    /// The corner between two consecutive edges, if the wall has one there.
    fn find_corner(&self, (first, from): (Edge, Knot), (second, to): (Edge, Knot)) -> Option<Point> {
        let grid = self.window.grid;
        let [vertex, next_vertex] = second.get_endpoints(grid);
        let is_same_cell = first.cell == second.cell;
        let project_onto_circle = |direction: Point, circle| {
            let distance =
                intersect_circle(vertex, direction, circle).into_iter().find(|distance| distance.abs() <= 0.45);
            vertex + direction * distance.unwrap_or(0.0)
        };
        let diagonal = grid.get_neighbour(first.get_opposite_cell(grid), second.side);
        let is_pinched = grid == Grid::Square && is_same_cell && (self.is_inside)(diagonal);
        match (from.style, to.style) {
            (WallStyle::Exact, _) | (_, WallStyle::Exact) if is_pinched => {
                Some(vertex.lerp(get_cell_center(grid, first.cell), CHAMFER))
            }
            (WallStyle::Exact, WallStyle::Round(circle)) => {
                Some(project_onto_circle(vertex - first.get_endpoints(grid)[0], circle))
            }
            (WallStyle::Round(circle), WallStyle::Exact) => Some(project_onto_circle(next_vertex - vertex, circle)),
            (WallStyle::Exact, _) | (_, WallStyle::Exact) => Some(vertex),
            // The corner of a rectangle of hexes.
            (WallStyle::Beveled(a), WallStyle::Beveled(b)) if is_same_cell && a != b && a.max(b) > 0.5 => {
                let (side, end) = if a > b { (from, to) } else { (to, from) };
                Some(vec2(side.point.x, end.point.y))
            }
            _ => None,
        }
    }
}

/// A corner that lies on a circle continues its arc.
fn get_corner_style(from: Knot, to: Knot) -> WallStyle {
    [from.style, to.style].into_iter().find(|style| matches!(style, WallStyle::Round(_))).unwrap_or(WallStyle::Exact)
}

/// The distances from `from` along the unit vector `direction` to both intersections with `circle`; NaN if there
/// are none.
fn intersect_circle(from: Point, direction: Point, circle: Circle) -> [f64; 2] {
    let from_center = from - circle.center;
    let projection = from_center.dot(direction);
    let root = (projection * projection - from_center.dot(from_center) + circle.radius * circle.radius).sqrt();
    [-root - projection, root - projection]
}

impl Outline {
    /// The knot at `index`, modulo the knot count.
    pub fn get_knot(&self, index: usize) -> Knot {
        self.0[index % self.0.len()]
    }

    /// Whether the outline runs anticlockwise around a single solid cell.
    pub fn is_pillar(&self) -> bool {
        let first = self.get_knot(0).point;
        let sides =
            (0..self.0.len()).map(|index| (self.get_knot(index).point - first, self.get_knot(index + 1).point - first));
        self.0.len() <= 8 && (-2.5..0.0).contains(&sides.map(|(from, to)| from.perpendicular().dot(to)).sum::<f64>())
    }

    /// The outline as a polygon, with `subdivisions` segments per curve between two knots.
    pub fn to_polygon(&self, subdivisions: u32) -> Vec<Point> {
        self.tessellate_range(0, self.0.len(), subdivisions)
    }

    /// The polyline from knot `first` to knot `last`, inclusive.
    pub fn tessellate_range(&self, first: usize, last: usize, subdivisions: u32) -> Vec<Point> {
        let mut points = Vec::new();
        for index in first..last {
            let (from, to) = (self.get_knot(index), self.get_knot(index + 1));
            push_merging_collinear(&mut points, from.point);
            for step_index in 1..subdivisions {
                let fraction = f64::from(step_index) / f64::from(subdivisions);
                match (from.style, to.style) {
                    (WallStyle::Round(circle), WallStyle::Round(other)) if circle == other => {
                        push_merging_collinear(
                            &mut points,
                            interpolate_arc(circle.center, from.point, to.point, fraction),
                        );
                    }
                    (WallStyle::Rough, _) | (_, WallStyle::Rough) => {
                        push_merging_collinear(&mut points, self.evaluate_spline(index, fraction))
                    }
                    _ => break,
                }
            }
        }
        push_merging_collinear(&mut points, self.get_knot(last).point);
        points
    }

    /// The point at `t` on a Catmull-Rom spline from knot `index` to the next, with random displacement.
    fn evaluate_spline(&self, index: usize, t: f64) -> Point {
        let [a, b, c, d] = [self.0.len() - 1, 0, 1, 2].map(|offset| self.get_knot(index + offset).point);
        let get_deviation = |tangent: Point| tangent * 0.5 - (c - b);
        let mut rng = DecorationRng::new(Purpose::Bump, (b.x * 16.0) as i32, (b.y * 16.0) as i32);
        let displacement =
            (c - b).perpendicular() * ((rng.next_offset(1.1) + rng.next_offset(4.5) * (1.0 - 2.0 * t)) * t * (1.0 - t));
        b.lerp(c, t) + (get_deviation(c - a) * (1.0 - t) - get_deviation(d - b) * t + displacement) * (t * (1.0 - t))
    }
}

fn interpolate_arc(center: Point, from: Point, to: Point, fraction: f64) -> Point {
    let (from_radius, to_radius) = ((from - center).length(), (to - center).length());
    center + (from.lerp(to, fraction) - center).normalize() * (from_radius + (to_radius - from_radius) * fraction)
}

/// Appends `point`, extending the last segment instead if it is collinear.
fn push_merging_collinear(points: &mut Vec<Point>, point: Point) {
    if let [.., before, last] = points.as_mut_slice() {
        let (heading, step) = (*last - *before, point - *last);
        if heading.perpendicular().dot(step).abs() < 1e-9 && heading.dot(step) > -1e-9 {
            *last = point;
            return;
        }
    }
    points.push(point);
}
