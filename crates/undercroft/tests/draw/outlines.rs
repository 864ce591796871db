//! The outline agrees with the map about which cells are walkable.

use std::collections::HashMap;

use undercroft::draw::{self, Point, Style, Theme, UNIT};
use undercroft::{Cell, Dungeon, Grid, Rect};

use crate::{generate_dungeon, render_whole_map};

const LAYOUTS: [&str; 6] = [
    "room rect|round|diamond|cave|tunnel count=14 radius=1..5 gap=0..1\nconnect path loops=40%\ndoors",
    "room round count=7 radius=1..9\nconnect elbow loops=60% width=1..2\ndoors",
    "room diamond|rect|round x=20 y=18\nroom round x=20 y=18 radius=8..14\nconnect grow",
    "noise floor=55%\nsmooth passes=0..3\nconnect path\ndoors",
    "room rect|round count=20 w=1..6 h=1..6 radius=2..3 layout=attach\nmaze\nconnect path\ndoors",
    "wander floor=30%\nroom round|rect count=6 radius=2..4\nconnect path wiggle=50\ndoors",
];

fn generate_maps() -> impl Iterator<Item = Dungeon> {
    ["square", "hex"].into_iter().flat_map(|grid| {
        LAYOUTS.into_iter().flat_map(move |layout| {
            (0..12).map(move |seed| generate_dungeon(&format!("map {grid} w=41 h=37\n{layout}"), seed))
        })
    })
}

fn iter_cells(dungeon: &Dungeon) -> impl Iterator<Item = Cell> {
    Rect::new(0, 0, dungeon.width(), dungeon.height()).cells()
}

/// The cell's centre, computed independently, and offset slightly so that no segment passes exactly through a
/// corner.
fn get_cell_center(grid: Grid, Cell { x, y }: Cell) -> Point {
    let (column, row) = (f64::from(x) + 0.500_13, f64::from(y));
    match grid {
        Grid::Square => Point { x: column, y: row + 0.500_07 },
        Grid::Hex => Point { x: column + f64::from(y % 2) / 2.0, y: (1.5 * row + 1.000_07) / 3f64.sqrt() },
    }
}

fn segments_intersect([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let get_orientation = |from: Point, to: Point, point: Point| {
        (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)
    };
    get_orientation(a, b, c) * get_orientation(a, b, d) < -1e-16
        && get_orientation(c, d, a) * get_orientation(c, d, b) < -1e-16
}

/// Line segments, indexed by the unit squares that they may intersect.
struct SegmentIndex(HashMap<(i32, i32), Vec<[Point; 2]>>);

impl SegmentIndex {
    fn new(lines: &[Vec<Point>]) -> Self {
        let mut squares = HashMap::<_, Vec<_>>::new();
        for &[from, to] in lines.iter().flat_map(|line| line.array_windows()) {
            let span = |a: f64, b: f64| a.min(b) as i32 - 1..=a.max(b) as i32 + 1;
            for x in span(from.x, to.x) {
                for y in span(from.y, to.y) {
                    squares.entry((x, y)).or_default().push([from, to]);
                }
            }
        }
        Self(squares)
    }

    fn count_crossings(&self, from: Point, to: Point) -> usize {
        let nearby = self.0.get(&(from.x as i32, from.y as i32)).into_iter().flatten();
        nearby.filter(|&&segment| segments_intersect([from, to], segment)).count()
    }

    /// Asserts that a wall separates each floor cell from rock and none from other floor, and that no two walls
    /// cross.
    fn assert_matches_map(&self, dungeon: &Dungeon) {
        let grid = dungeon.grid();
        let describe_map = || format!("seed {} of\n{}", dungeon.seed(), dungeon.recipe());
        for segments in self.0.values() {
            for (index, &[a, b]) in segments.iter().enumerate() {
                let is_disjoint = |segment: &&[Point; 2]| [a, b].iter().all(|end| !segment.contains(end));
                let has_crossing =
                    segments[..index].iter().filter(is_disjoint).any(|&other| segments_intersect([a, b], other));
                assert!(!has_crossing, "walls cross near {a:?}, {}", describe_map());
            }
        }
        for cell in iter_cells(dungeon) {
            for nearby in grid.neighbours(cell) {
                let crossing_count = self.count_crossings(get_cell_center(grid, cell), get_cell_center(grid, nearby));
                let is_consistent = match (dungeon.is_walkable(cell), dungeon.is_walkable(nearby)) {
                    (true, true) => crossing_count == 0,
                    (false, false) => crossing_count.is_multiple_of(2),
                    _ => crossing_count % 2 == 1,
                };
                assert!(is_consistent, "{crossing_count} walls from {cell:?} to {nearby:?}, {}", describe_map());
            }
        }
    }
}

/// Parses a path of only straight lines into polygons in plane coordinates.
fn parse_polygons(path: &str, pixels_per_cell: u32) -> Vec<Vec<Point>> {
    let unit = UNIT / f64::from(pixels_per_cell);
    let spaced = path.replace('-', " -").replace('l', ";l").replace('h', ";h").replace('v', ";l0 ");
    let parse_polygon = |text: &str| {
        let mut cursor = Point::default();
        let corners = text.split(';').map(|command| {
            let mut numbers = command[1..].split_whitespace().map(|number| number.parse::<f64>().unwrap());
            cursor.x += numbers.next().unwrap();
            cursor.y += numbers.next().unwrap_or(0.0);
            cursor * unit
        });
        let mut corners: Vec<_> = corners.collect();
        corners.push(corners[0]);
        corners
    };
    spaced.split_terminator('z').map(parse_polygon).collect()
}

#[test]
fn floor_outline_contains_exactly_the_walkable_cells() {
    for (dungeon, pixels_per_cell) in generate_maps().zip([8, 14, 23, 40, 70].into_iter().cycle()) {
        let picture = render_whole_map(&dungeon, Style::default(), pixels_per_cell);
        let floor = picture.layers.iter().find(|layer| layer.color.to_string() == "#fffdf6").unwrap();
        SegmentIndex::new(&parse_polygons(&floor.path, pixels_per_cell)).assert_matches_map(&dungeon);
    }
}

#[test]
fn walls_match_the_map_and_end_at_doors() {
    let is_close = |a: Point, b: Point| (a.x - b.x).hypot(a.y - b.y) < 1e-6;
    for (dungeon, theme) in generate_maps().zip([Theme::Ink, Theme::Ink, Theme::Tiles].into_iter().cycle()) {
        let walls = draw::build_walls(&dungeon, theme);
        SegmentIndex::new(&walls.lines).assert_matches_map(&dungeon);
        assert_eq!(walls.doors.len(), dungeon.doors().len());
        for &jamb in walls.doors.as_flattened() {
            assert!(walls.lines.iter().flatten().any(|&point| is_close(point, jamb)));
        }
    }
}

#[test]
fn round_room_walls_have_a_constant_radius() {
    for (grid, radius) in ["square", "hex"].into_iter().flat_map(|grid| (2..16).map(move |radius| (grid, radius))) {
        let dungeon = generate_dungeon(&format!("map {grid} w=50 h=50\nroom round x=24 y=24 radius={radius}"), 1);
        let center = get_cell_center(dungeon.grid(), Cell::new(24, 24));
        let walls = draw::build_walls(&dungeon, Theme::Ink);
        let radii = walls.lines[0].iter().map(|point| (point.x - center.x).hypot(point.y - center.y));
        let radius_spread = radii.clone().fold(0.0, f64::max) - radii.fold(f64::MAX, f64::min);
        assert!(radius_spread < 0.11, "{grid} radius {radius} is {radius_spread} out of round");
    }
}

#[test]
fn water_does_not_move_constructed_walls() {
    for seed in 0..20 {
        let dry = "room x=3 y=3 w=5 h=5\nroom x=30 y=20 w=5 h=5\nconnect hv";
        let [dry, wet] = [dry, &format!("{dry}\nwater cover=90%")].map(|recipe| generate_dungeon(recipe, seed));
        assert_eq!(draw::build_walls(&dry, Theme::Ink), draw::build_walls(&wet, Theme::Ink));
    }
}

#[test]
fn a_rectangle_is_four_merged_walls() {
    let walls = draw::build_walls(&generate_dungeon("room x=3 y=2 w=9 h=5", 1), Theme::Ink);
    let corners: Vec<_> = walls.lines.concat().iter().map(|point| (point.x, point.y)).collect();
    assert_eq!(corners, [(3.0, 2.0), (12.0, 2.0), (12.0, 7.0), (3.0, 7.0), (3.0, 2.0)]);
}

#[test]
fn get_cell_at_returns_the_cell_drawn_at_the_point() {
    for grid in [Grid::Square, Grid::Hex] {
        for cell in Rect::new(0, 0, 5, 5).cells().chain([Cell::new(4095, 4095)]) {
            let center = get_cell_center(grid, cell);
            for corner in draw::get_cell_corners(grid, cell) {
                assert_eq!(draw::get_cell_at(grid, center + (corner - center) * 0.98), cell);
                assert_ne!(draw::get_cell_at(grid, center + (corner - center) * 1.02), cell);
            }
        }
    }
}
