//! Hatching outside the walls: abutting clusters of parallel strokes.
//!
//! Clusters lie on a jittered triangular lattice that is fixed to the plane. Each is clipped to its Voronoi cell,
//! so none overlap, and has a different direction from all its neighbours.

use super::canvas::ThinStroke;
use super::decoration_rng::{DecorationRng, Purpose};
use super::outline::Outline;
use super::path_builder::PathBuilder;
use super::plane::{FastClamp, HEX_PITCH, Point, get_row_pitch, vec2};
use super::window::TileWindow;
use crate::{Cell, Rect};

/// A cluster is drawn if its distance to a wall is below a random threshold in this range.
const WALL_DISTANCE_RANGE: (f64, f64) = (0.68, 0.92);
/// A site's maximum offset from its lattice point, as a fraction of `spacing`.
const JITTER: f64 = 0.2;
/// The probability that a site is drawn as a stone instead of strokes.
const STONE_PROBABILITY: f64 = 0.045;
const STROKE_DIRECTIONS: [Point; 3] = [vec2(0.966, 0.259), vec2(0.259, 0.966), vec2(-0.707, 0.707)];
/// The offsets of a site's neighbours, in lattice columns and rows.
const NEIGHBOUR_OFFSETS: [(i32, i32); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

#[derive(Clone, Copy)]
pub(super) struct Hatching {
    /// The distance between neighbouring clusters.
    spacing: f64,
    /// Per cluster.
    stroke_count: u32,
    thin_stroke: ThinStroke,
}

impl Hatching {
    /// The densest hatching whose strokes stay distinct at `scale` pixels per cell.
    pub fn new(scale: f64, thin_stroke: ThinStroke) -> Self {
        let (spacing, stroke_count) = match scale {
            ..11.0 => (0.88, 3),
            ..19.0 => (0.68, 3),
            _ => (0.64, 4),
        };
        Self { spacing, stroke_count, thin_stroke }
    }

    pub fn add_strokes(self, path: &mut PathBuilder, window: &TileWindow, outlines: &[Outline]) {
        // Sites are at least half a cell apart, so three flags per cell on each axis give each site its own.
        let Rect { x, y, w, h } = window.area.expand(3);
        let top = f64::from(y) * get_row_pitch(window.grid);
        let flag_bounds = Rect::new(0, 0, 3 * w, 3 * h);
        let mut drawn = vec![false; flag_bounds.area() as usize];
        for outline in outlines {
            for index in 0..outline.0.len() {
                let (from, to) = (outline.get_knot(index).point, outline.get_knot(index + 1).point);
                for (column, row) in self.iter_sites_near(from, to) {
                    let position = (self.get_lattice_point(column, row) - vec2(x.into(), top)) * 3.0;
                    let drawn = &mut drawn[flag_bounds.index_of(Cell::new(position.x as i32, position.y as i32))];
                    if !*drawn && self.is_near_wall(column, row, from, to) {
                        *drawn = true;
                        self.add_cluster(path, column, row);
                    }
                }
            }
        }
    }

    fn get_lattice_point(self, column: i32, row: i32) -> Point {
        vec2(f64::from(column) + f64::from(row) / 2.0, f64::from(row) * HEX_PITCH) * self.spacing
    }

    /// A site's jittered position, and its generator for further values.
    fn get_site(self, column: i32, row: i32) -> (Point, DecorationRng) {
        let mut rng = DecorationRng::new(Purpose::Hatch, column, row);
        (self.get_lattice_point(column, row) + rng.next_jitter(JITTER * self.spacing), rng)
    }

    fn iter_sites_near(self, from: Point, to: Point) -> impl Iterator<Item = (i32, i32)> {
        let margin = WALL_DISTANCE_RANGE.1 + JITTER * self.spacing;
        let get_range = move |a: f64, b: f64, step: f64, shift: f64| {
            let [first, last] = [a.min(b) - margin, a.max(b) + margin].map(|end| end / step - shift);
            first.ceil() as i32..last.floor() as i32 + 1
        };
        get_range(from.y, to.y, self.spacing * HEX_PITCH, 0.0).flat_map(move |row| {
            get_range(from.x, to.x, self.spacing, f64::from(row) / 2.0).map(move |column| (column, row))
        })
    }

    /// Whether the site is within range of the wall segment `from`-`to` and not covered by the floor.
    fn is_near_wall(self, column: i32, row: i32, from: Point, to: Point) -> bool {
        let (position, mut rng) = self.get_site(column, row);
        let (wall, to_site) = (to - from, position - from);
        let gap = to_site - wall * (to_site.dot(wall) / wall.dot(wall).max(1e-9)).fast_clamp(0.0, 1.0);
        let is_inside = wall.perpendicular().dot(to_site) > 0.0;
        let max_distance = if is_inside {
            0.1
        } else {
            WALL_DISTANCE_RANGE.0 + rng.next_fraction() * (WALL_DISTANCE_RANGE.1 - WALL_DISTANCE_RANGE.0)
        };
        gap.dot(gap) < max_distance * max_distance
    }

    fn add_cluster(self, path: &mut PathBuilder, column: i32, row: i32) {
        let (center, mut rng) = self.get_site(column, row);
        let base_direction = STROKE_DIRECTIONS[(column - row).rem_euclid(3) as usize];
        let direction = (base_direction + base_direction.perpendicular() * rng.next_offset(0.42)).normalize();
        let neighbours = NEIGHBOUR_OFFSETS.map(|(right, down)| self.get_site(column + right, row + down).0 - center);
        if rng.next_fraction() < STONE_PROBABILITY {
            return path.add_polygon(&neighbours.map(|neighbour| center + neighbour * (0.35 + rng.next_offset(0.06))));
        }
        let gap = self.spacing / f64::from(self.stroke_count);
        for stroke in 0..self.stroke_count {
            let offset = direction.perpendicular() * ((f64::from(stroke) + 0.5) * gap - self.spacing / 2.0);
            let (mut from, mut to) = (-self.spacing, self.spacing);
            for neighbour in neighbours {
                let limit = (neighbour * 0.5 - offset).dot(neighbour) / direction.dot(neighbour);
                if direction.dot(neighbour) >= 0.0 {
                    to = to.min(limit);
                } else {
                    from = from.max(limit);
                }
            }
            if to - from > gap {
                let [from, to] = [from, to].map(|end| center + offset + direction * (end + rng.next_offset(0.03)));
                for shift in self.thin_stroke.iter_pass_offsets() {
                    path.add_line(from + direction.perpendicular() * shift, to + direction.perpendicular() * shift);
                }
            }
        }
    }
}
