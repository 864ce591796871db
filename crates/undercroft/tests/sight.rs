//! Field of view, checked against pictures and against lines drawn cell by cell.

use std::collections::BTreeSet;

use undercroft::{Cell, Dungeon, Grid, Recipe, Tile};

fn generate_dungeon(recipe: &str, seed: u32) -> Dungeon {
    Recipe::parse(recipe).unwrap().generate(&seed.to_string()).unwrap()
}

fn iterate_cells(dungeon: &Dungeon) -> impl Iterator<Item = Cell> + use<> {
    undercroft::Rect::new(0, 0, dungeon.width(), dungeon.height()).cells()
}

/// `@` is the viewer, `.` and `#` are floor and wall that it sees, `-` and `X` those it does not.
#[track_caller]
fn assert_view(grid: &str, picture: &str) {
    let rows: Vec<Vec<char>> = picture.trim().lines().map(|row| row.replace(' ', "").chars().collect()).collect();
    let blank = generate_dungeon(&format!("map {grid} w={} h={}", rows[0].len(), rows.len()), 0);
    let get_symbol = |cell: Cell| rows[cell.y as usize][cell.x as usize];
    let viewer = iterate_cells(&blank).find(|&cell| get_symbol(cell) == '@').unwrap();
    let view = blank.field_of_view_with(viewer, u32::MAX, &|cell| "#X".contains(get_symbol(cell)));
    let expected: Vec<Cell> = iterate_cells(&blank).filter(|&cell| "@.#".contains(get_symbol(cell))).collect();
    assert_eq!(view, expected);
}

#[test]
fn a_pillar_casts_a_widening_shadow() {
    assert_view(
        "square",
        "
        . . . . . . . . . .
        . . . . . . - - - -
        . @ . # - - - - - -
        . . . . . . - - - -
        . . . . . . . . . .",
    );
}

#[test]
fn a_corridor_shows_its_walls_but_not_what_lies_round_the_corner() {
    assert_view(
        "square",
        "
        X X X X X - X
        # # # # # - #
        # @ . . . . #
        # # # # # # #",
    );
}

#[test]
fn a_hex_pillar_shadows_the_cells_behind_it() {
    assert_view(
        "hex",
        "
        . . . . . - - -
         . . . - - - - -
        . @ # - - - - -
         . . . - - - - -
        . . . . . - - -",
    );
}

#[test]
fn doors_block_sight_but_are_seen() {
    let rooms = "room x=1 y=1 w=5 h=5\nroom x=12 y=1 w=5 h=5\nconnect hv\ndoors";
    let dungeon = generate_dungeon(rooms, 0);
    let view = dungeon.field_of_view(Cell::new(3, 3), 30);
    assert_eq!(dungeon.tile(Cell::new(6, 3)), Tile::Door);
    assert_eq!(view, undercroft::Rect::new(0, 0, 7, 7).cells().collect::<Vec<_>>());
}

#[test]
fn the_radius_bounds_the_view_like_a_round_room() {
    for grid in ["square", "hex"] {
        let open = generate_dungeon(&format!("map {grid} w=61 h=61\nroom x=1 y=1 w=59 h=59"), 0);
        for (radius, y) in [(1, 30), (2, 31), (7, 30), (24, 31)] {
            let round = format!("map {grid} w=61 h=61\nroom round x=30 y={y} radius={radius}");
            let mut disc: Vec<Cell> = generate_dungeon(&round, 0).rooms()[0].cells().collect();
            disc.sort();
            assert_eq!(open.field_of_view(Cell::new(30, y), radius), disc, "{grid} {radius}");
        }
        assert_eq!(open.field_of_view(Cell::new(9, 9), 0), [Cell::new(9, 9)]);
        assert_eq!(open.field_of_view(Cell::new(i32::MAX, -1), 5), []);
    }
}

/// Whether the line between two cells' centres is clear, with its ties all broken the same way.
fn has_clear_line(dungeon: &Dungeon, a: Cell, b: Cell) -> bool {
    let shear = |y: i32| if dungeon.grid() == Grid::Hex { y.div_euclid(2) } else { 0 };
    let (dx, dy) = (b.x - shear(b.y) - a.x + shear(a.y), b.y - a.y);
    let third = if dungeon.grid() == Grid::Hex { dx + dy } else { 0 };
    let length = dx.abs().max(dy.abs()).max(third.abs());
    [1e-6, -1e-6].into_iter().any(|epsilon| {
        (1..length).all(|step| {
            let interpolate =
                |delta: i32, epsilon: f64| (f64::from(delta * step) / f64::from(length) + epsilon).round() as i32;
            let y = a.y + interpolate(dy, -epsilon);
            dungeon.is_walkable(Cell::new(a.x - shear(a.y) + interpolate(dx, epsilon) + shear(y), y))
        })
    })
}

#[test]
fn visibility_is_symmetric_and_matches_line_of_sight() {
    for (grid, seed) in ["square", "hex"].into_iter().flat_map(|grid| (0..12).map(move |seed| (grid, seed))) {
        let dungeon = generate_dungeon(&format!("map {grid} w=19 h=17\nnoise floor=65..92%"), seed);
        let floor: Vec<Cell> = iterate_cells(&dungeon).filter(|&cell| dungeon.is_walkable(cell)).collect();
        for radius in [6, u32::MAX] {
            let view = |&a: &Cell| dungeon.field_of_view(a, radius).into_iter().map(move |b| (a, b));
            let visible_pairs: BTreeSet<(Cell, Cell)> = floor.iter().flat_map(view).collect();
            for (&a, &b) in floor.iter().flat_map(|a| floor.iter().map(move |b| (a, b))) {
                let describe_case = || format!("{grid}, seed {seed}, {a:?} to {b:?}");
                assert_eq!(visible_pairs.contains(&(a, b)), visible_pairs.contains(&(b, a)), "{}", describe_case());
                if radius == u32::MAX {
                    assert_eq!(visible_pairs.contains(&(a, b)), has_clear_line(&dungeon, a, b), "{}", describe_case());
                }
            }
        }
    }
}
