//! Doors in the theme `ink`.

use super::canvas::Canvas;
use super::icons::{draw_glyphs, draw_keyhole};
use super::palette::{Palette, SECRET, get_key_color};
use super::path_builder::PathBuilder;
use super::plane::{FastClamp, HEX_PITCH, Point, get_bounds_center, get_cell_center};
use super::scene::{DoorAppearance, Scene};
use super::walls::get_door_endpoints;
use super::window::TileWindow;
use crate::{Door, Grid, Tile};

/// A door's local coordinate frame: x runs from jamb to jamb, y through the doorway.
pub(super) struct Doorway {
    pub center: Point,
    span: Point,
    /// The width of a wide door in cells, and otherwise 1.
    cell_count: f64,
}

impl Doorway {
    /// The frame between the drawn walls.
    pub fn new(window: &TileWindow, door: &Door) -> Self {
        let [from, to] = get_door_endpoints(window, door);
        let mut open_neighbours = window.grid.neighbours(door.cell).filter(|&cell| window.is_walkable(cell));
        // On hexes the flanks are oblique to a straight corridor, but the door must be perpendicular to it.
        match (window.grid, open_neighbours.next(), open_neighbours.next(), open_neighbours.next()) {
            (Grid::Hex, Some(a), Some(b), None) if a.x != b.x && door.group.is_none() => {
                let frame = Self::from_cells(Grid::Hex, &Door { sides: [b, a], ..*door });
                Self { span: frame.span * HEX_PITCH, ..frame }
            }
            _ => Self { center: from.lerp(to, 0.5), span: to - from, cell_count: door.bounds().area().into() },
        }
    }

    /// The frame that is centred on the door's cells.
    pub fn from_cells(grid: Grid, door: &Door) -> Self {
        let ([from, to], bounds) = (door.sides.map(|side| get_cell_center(grid, side)), door.bounds());
        let cell_count = bounds.area().into();
        let span = (to - from).normalize().perpendicular() * cell_count;
        Self { center: get_bounds_center(grid, bounds), span, cell_count }
    }

    pub fn to_plane(&self, x: f64, y: f64) -> Point {
        self.center + self.span * x + self.span.normalize().perpendicular() * y
    }

    /// The x coordinate that is `inset` cells from the second jamb.
    fn get_inset_x(&self, inset: f64) -> f64 {
        0.5 - inset / self.cell_count
    }

    /// Adds a rectangle that ends `inset` from each jamb and extends `depth` to each side.
    pub fn add_leaf(&self, path: &mut PathBuilder, inset: f64, depth: f64) {
        self.add_rectangle(path, [-self.get_inset_x(inset), self.get_inset_x(inset)], [-depth, depth]);
    }

    fn add_rectangle(&self, path: &mut PathBuilder, [left, right]: [f64; 2], [back, front]: [f64; 2]) {
        path.add_polygon(
            &[(left, back), (right, back), (right, front), (left, front)].map(|(x, y)| self.to_plane(x, y)),
        );
    }
}

fn get_line_width(canvas: &Canvas) -> f64 {
    canvas.pixels_to_plane(1.0).fast_clamp(0.07, 0.12)
}

pub(super) fn paint_plain_leaves(canvas: &mut Canvas, leaves: PathBuilder, palette: &Palette) {
    canvas.fill_path(leaves.clone(), palette.contrast.blend_with(palette.get_tile_color(Tile::Door).with_opacity(45)));
    canvas.stroke_path(leaves, palette.ink, get_line_width(canvas));
}

pub(super) fn draw_doors(canvas: &mut Canvas, scene: &Scene, palette: &Palette) {
    let (mut posts, mut leaves) = (canvas.create_path(), canvas.create_path());
    let (mut secrets, mut locks) = (Vec::new(), Vec::new());
    for (door, appearance) in scene.doors.iter().filter(|(_, appearance)| *appearance != DoorAppearance::Window) {
        let doorway = Doorway::new(&scene.window, door);
        let (inset, depth) = if *appearance == DoorAppearance::Secret { (0.11, 0.2) } else { (0.17, 0.09) };
        let [outer, inner, hinge, tip] = [-0.06, inset, 0.14, 0.3].map(|inset| doorway.get_inset_x(inset));
        doorway.add_rectangle(&mut posts, [-outer, -inner], [-depth, depth]);
        doorway.add_rectangle(&mut posts, [inner, outer], [-depth, depth]);
        match *appearance {
            DoorAppearance::Plain => doorway.add_leaf(&mut leaves, inset, 0.17),
            DoorAppearance::Open => doorway.add_rectangle(&mut leaves, [-hinge, -tip], [0.0, 0.5]),
            DoorAppearance::Secret => {
                secrets.push(doorway.center);
                // The wall continues up to the letter.
                if doorway.cell_count > 1.0 {
                    let gap = 0.39 / doorway.cell_count;
                    doorway.add_rectangle(&mut posts, [-inner, -gap], [-0.09, 0.09]);
                    doorway.add_rectangle(&mut posts, [gap, inner], [-0.09, 0.09]);
                }
            }
            DoorAppearance::Locked(key) => locks.push((key, doorway)),
            DoorAppearance::OneWay | DoorAppearance::Small | DoorAppearance::Window => {}
        }
    }
    canvas.fill_path(posts, palette.ink);
    paint_plain_leaves(canvas, leaves, palette);
    draw_glyphs(canvas, 'S', &secrets, canvas.pixels_to_plane(12.0).fast_clamp(0.66, 0.85), SECRET);
    for (key, doorway) in locks {
        let mut leaf = canvas.create_path();
        doorway.add_leaf(&mut leaf, 0.12, 0.3);
        canvas.fill_path(leaf.clone(), get_key_color(key));
        canvas.stroke_path(leaf, palette.ink, get_line_width(canvas));
        draw_keyhole(canvas, key, doorway.center, 1.0);
    }
}
