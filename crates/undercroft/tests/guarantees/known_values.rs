//! Small cases whose answers follow from the language's definition alone.

use std::collections::BTreeSet;

use undercroft::{Dungeon, Metric, Tile};

use crate::oracle::board::{Adjacency, Board, Point, to_cell, to_point};
use crate::oracle::collect_room_cells;
use crate::{GRIDS, expect_error, generate_checked};

fn filter_cells(dungeon: &Dungeon, predicate: impl Fn(Point) -> bool) -> BTreeSet<Point> {
    Board::new(dungeon).iterate_points().filter(|&point| predicate(point)).collect()
}

fn collect_floor(dungeon: &Dungeon) -> BTreeSet<Point> {
    filter_cells(dungeon, |point| dungeon.is_walkable(to_cell(point)))
}

/// The cells of the rectangle with these opposite corners.
fn iterate_rect((x0, y0): Point, (x1, y1): Point) -> impl Iterator<Item = Point> {
    (y0.min(y1)..=y0.max(y1)).flat_map(move |y| (x0.min(x1)..=x0.max(x1)).map(move |x| (x, y)))
}

const TWO_ROOMS: &str = "room rect x=10 y=15 w=5 h=5 name=a\nroom rect x=30 y=40 w=6 h=6 name=b";

#[test]
fn a_rectangles_centre_is_rounded_down() {
    let dungeon = generate_checked(TWO_ROOMS, 1);
    let centers: Vec<_> = dungeon.rooms().iter().map(|room| to_point(room.center)).collect();
    assert_eq!(centers, [(12, 17), (33, 43)]);
    assert_eq!((dungeon.width(), dungeon.height()), (64, 56));
    assert_eq!(
        collect_floor(&dungeon),
        iterate_rect((10, 15), (14, 19)).chain(iterate_rect((30, 40), (35, 45))).collect()
    );
}

#[track_caller]
fn assert_elbow(rooms: &str, connect: &str, [from, corner, to]: [Point; 3]) {
    let mut expected = collect_floor(&generate_checked(rooms, 1));
    expected.extend(iterate_rect(from, corner).chain(iterate_rect(corner, to)));
    assert_eq!(collect_floor(&generate_checked(&format!("{rooms}\n{connect}"), 1)), expected, "{rooms}\n{connect}");
}

#[test]
fn hv_is_horizontal_first_and_vh_vertical_first() {
    assert_elbow(TWO_ROOMS, "connect hv from=b to=a", [(33, 43), (12, 43), (12, 17)]);
    assert_elbow(TWO_ROOMS, "connect vh from=b to=a", [(33, 43), (33, 17), (12, 17)]);
}

#[test]
fn hv_and_vh_work_in_every_direction() {
    for (dx, dy) in iterate_rect((-1, -1), (1, 1)).filter(|&offset| offset != (0, 0)) {
        let (x, y) = (30 + 15 * dx, 28 + 12 * dy);
        let rooms = format!("room x=29 y=27 w=3 h=3 name=a\nroom x={} y={} w=3 h=3 name=b", x - 1, y - 1);
        assert_elbow(&rooms, "connect hv from=a to=b", [(30, 28), (x, 28), (x, y)]);
        assert_elbow(&rooms, "connect vh from=a to=b", [(30, 28), (30, y), (x, y)]);
    }
}

#[test]
fn shortest_path_on_open_floor_is_the_manhattan_distance() {
    let open = generate_checked("room x=1 y=1 w=12 h=12", 1);
    assert_eq!(open.distances(to_cell((3, 3))).get(to_cell((7, 6))), Some(7));
    assert_eq!(open.path(to_cell((3, 3)), to_cell((7, 6))).map(|cells| cells.len()), Some(8));

    let carved = generate_checked("room x=3 y=3 w=1 h=1\nroom x=7 y=6 w=1 h=1\nconnect path wiggle=0", 1);
    assert_eq!(collect_floor(&carved).len(), 8);
}

#[test]
fn distances_match_a_naive_bfs() {
    for grid in GRIDS {
        let dungeon = generate_checked(&format!("map {grid} w=130 h=30\nnoise floor=60%\nstart"), 1);
        let (board, start) = (Board::new(&dungeon), dungeon.start().unwrap());
        let distances = dungeon.distances(start);
        let actual: Vec<_> = board.iterate_points().map(|point| distances.get(to_cell(point))).collect();
        assert_eq!(
            actual,
            board.compute_distances(to_point(start), Adjacency::Sides, |point| board.is_walkable(point))
        );
    }
}

#[test]
fn diamond_rooms_are_complete_diamonds_and_hexagons() {
    for (grid, sizes) in [("square", [(5, 1), (25, 3), (61, 5)]), ("hex", [(7, 1), (19, 2), (37, 3)])] {
        for ((cells, radius), y) in sizes.into_iter().flat_map(|size| [(size, 20), (size, 21)]) {
            let dungeon = generate_checked(&format!("map {grid}\nroom diamond x=30 y={y} cells={cells}"), 1);
            let board = Board::new(&dungeon);
            let steps = board.compute_distances((30, y), Adjacency::Sides, |_| true);
            let nearby_cells = filter_cells(&dungeon, |point| steps[board.get_index(point)] <= Some(radius));
            assert_eq!(nearby_cells.len(), cells);
            assert_eq!(collect_floor(&dungeon), nearby_cells, "{grid}, {cells} cells");
        }
    }
}

#[test]
fn a_round_room_follows_its_formula() {
    for r in 1..=12 {
        let dungeon = generate_checked(&format!("room round x=30 y=28 radius={r}"), 1);
        let inside = |(x, y): Point| (x - 30).pow(2) + (y - 28).pow(2) <= r * r + r;
        assert_eq!(collect_floor(&dungeon), filter_cells(&dungeon, inside));
    }
}

#[test]
fn a_round_room_on_a_diamond_is_a_ring() {
    let dungeon = generate_checked("room diamond x=32 y=28 cells=25\nroom round x=32 y=28 radius=8", 1);
    let board = Board::new(&dungeon);
    let mut ring = collect_floor(&generate_checked("room round x=32 y=28 radius=8", 1));
    for point in collect_room_cells(&dungeon.rooms()[0]) {
        ring.retain(|&other| {
            other != point && board.iterate_neighbours(point, Adjacency::Diagonals).all(|next| next != other)
        });
    }
    assert_eq!(collect_room_cells(&dungeon.rooms()[1]), ring);
}

#[test]
fn twelve_caves_have_ninety_cells_each() {
    for (grid, seed) in GRIDS.into_iter().flat_map(|grid| (0..100).map(move |seed| (grid, seed))) {
        let dungeon = generate_checked(&format!("map {grid} w=64 h=56\nroom cave count=12 cells=90"), seed);
        let sizes: Vec<_> = dungeon.rooms().iter().map(|room| room.cells().count()).collect();
        assert_eq!(sizes, [90; 12], "{grid}, seed {seed}");
    }
}

#[test]
fn scattered_rooms_keep_the_larger_gap() {
    for grid in GRIDS {
        let shapes = "room rect|round|diamond|cave|tunnel count=15";
        let dungeon = generate_checked(&format!("map {grid}\n{shapes} gap=1\nroom count=3 gap=2\n{shapes} gap=0"), 1);
        let board = Board::new(&dungeon);
        let gap = |line| [1, 2, 0][line as usize - 2];
        for room in dungeon.rooms() {
            let mut nearby_cells = collect_room_cells(room);
            for _ in 0..gap(room.line) {
                nearby_cells = nearby_cells
                    .iter()
                    .flat_map(|&point| board.iterate_neighbours(point, Adjacency::Diagonals).chain([point]))
                    .collect();
            }
            let mut neighbours = nearby_cells.iter().filter_map(|&point| dungeon.room_at(to_cell(point)));
            assert!(neighbours.all(|other| other.id == room.id), "{grid}, room {}", room.id);
        }
    }
}

#[test]
fn avoid_excludes_the_room_and_not_its_rows_and_columns() {
    let rooms = "map w=23 h=23\nroom x=8 y=8 w=7 h=7 name=safe gap=0\nroom x=1 y=1 w=21 h=21 gap=0";
    let all = generate_checked(&format!("{rooms}\nplace loot count=392 avoid=safe"), 1);
    let filled: BTreeSet<_> = all.things().iter().map(|thing| to_point(thing.cell)).collect();
    assert_eq!(filled, collect_room_cells(&all.rooms()[1]));

    // The bands are half of the 392 cells. 250 is five standard deviations.
    let in_bands = (0..500).map(|seed| {
        let dungeon = generate_checked(&format!("{rooms}\nplace loot count=20 avoid=safe"), seed);
        let cells = dungeon.things().iter().map(|thing| thing.cell);
        cells.filter(|point| (8..15).contains(&point.x) || (8..15).contains(&point.y)).count()
    });
    let in_bands: usize = in_bands.sum();
    assert!(in_bands.abs_diff(5000) < 250, "{in_bands} of 10000");
}

#[test]
fn smoothing_keeps_cells_with_five_of_nine_walkable() {
    for (noise, seed) in ["map w=130 h=20\nnoise", "map w=64 h=9\nnoise floor=60%"].into_iter().zip(1..) {
        for passes in 1..=3 {
            let before = generate_checked(&format!("{noise}\nsmooth passes={}", passes - 1), seed);
            let board = Board::new(&before);
            let block =
                |(x, y): Point| iterate_rect((x - 1, y - 1), (x + 1, y + 1)).filter(|&point| board.is_walkable(point));
            let expected = filter_cells(&before, |point| !board.is_on_border(point) && block(point).count() >= 5);
            assert_eq!(collect_floor(&generate_checked(&format!("{noise}\nsmooth passes={passes}"), seed)), expected);
        }
    }
}

#[test]
fn a_maze_is_perfect_and_uses_every_direction() {
    for (grid, directions) in [("square", 4), ("hex", 6)] {
        let dungeon = generate_checked(&format!("map {grid} w=41 h=31\nmaze"), 1);
        let (board, floor) = (Board::new(&dungeon), collect_floor(&dungeon));
        // A connected graph with one edge fewer than it has nodes is a tree.
        let edges = floor.iter().map(|&point| board.count_walkable_neighbours(point)).sum::<usize>() / 2;
        assert_eq!((dungeon.metric(Metric::Regions), edges), (Some(1), floor.len() - 1), "{grid}");
        for direction in 0..directions {
            let leads = |point: &&Point| {
                board.is_walkable(board.iterate_neighbours(**point, Adjacency::Sides).nth(direction).unwrap())
            };
            assert!(floor.iter().filter(leads).count() > 20, "{grid}, direction {direction}");
        }
    }
}

#[test]
fn the_exit_is_the_farthest_open_cell() {
    for (grid, seed) in GRIDS.into_iter().flat_map(|grid| (0..20).map(move |seed| (grid, seed))) {
        let dungeon = generate_checked(&format!("map {grid}\nroom count=8 w=5..9 h=5..9\nconnect\nstart\nexit"), seed);
        let (board, first) = (Board::new(&dungeon), &dungeon.rooms()[0]);
        assert_eq!(dungeon.start(), Some(first.center));
        let steps = board.compute_distances(to_point(first.center), Adjacency::Sides, |point| board.is_walkable(point));
        let open = filter_cells(&dungeon, |point| {
            board.tile(point) == Tile::Floor
                && !first.contains(to_cell(point))
                && board.iterate_neighbours(point, Adjacency::Diagonals).all(|next| board.is_walkable(next))
        });
        let farthest = open.iter().map(|&point| steps[board.get_index(point)]).max().flatten();
        assert!(steps[board.get_index(to_point(dungeon.exit().unwrap()))] >= farthest, "{grid}, seed {seed}");
    }
}

#[test]
fn random_values_take_all_their_outcomes_and_no_other() {
    let cases: [(&str, &[i32]); 5] = [
        ("5..8", &[5, 6, 7, 8]),
        ("2d3+1", &[3, 4, 5, 6, 7]),
        ("2d3-1", &[1, 2, 3, 4, 5]),
        ("3|9", &[3, 9]),
        ("2..3|10", &[2, 3, 10]),
    ];
    for (value, outcomes) in cases {
        let dungeon = generate_checked(&format!("map w=120 h=120\nroom count=150 w={value} h=2"), 1);
        let widths: BTreeSet<_> = dungeon.rooms().iter().map(|room| room.bounds().w).collect();
        assert!(widths.iter().eq(outcomes), "{value} gave {widths:?}");
    }
}

#[test]
fn a_cell_outside_the_map_is_out_of_bounds() {
    let dungeon = generate_checked("room", 1);
    for point in [(-1, 0), (0, -1), (64, 0), (0, 56), (i32::MAX, i32::MIN)].map(to_cell) {
        assert_eq!(dungeon.tile(point), Tile::OutOfBounds);
        assert!(dungeon.room_at(point).is_none() && dungeon.path(point, point).is_none());
    }
}

#[test]
fn a_fixed_room_without_free_cells_is_an_error() {
    assert_eq!(expect_error("map w=20 h=20\nroom x=30 y=5 w=3 h=3").line, 2);
    assert_eq!(expect_error("room x=5 y=5 w=9 h=9\nroom x=7 y=7 w=2 h=2").line, 2);
}
