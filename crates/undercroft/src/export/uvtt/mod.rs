//! Universal VTT 0.3: a picture, with the walls and doors that block sight on it.

mod simplify;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;
use serde_json::{Value, json};

use super::Size;
use crate::Dungeon;
use crate::draw::{self, Point, Theme};

/// Importers fail on a missing field, so the empty lists are written too.
#[derive(Serialize)]
struct Document {
    format: f64,
    resolution: Value,
    line_of_sight: Vec<Vec<Point>>,
    objects_line_of_sight: [(); 0],
    portals: Vec<Portal>,
    lights: [(); 0],
    environment: Value,
    undercroft: Value,
    image: String,
}

#[derive(Serialize)]
struct Portal {
    position: Point,
    bounds: [Point; 2],
    rotation: f64,
    /// Most tabletops import an open portal as a window.
    closed: bool,
    freestanding: bool,
}

/// The walls and doors of `dungeon`, with `image`, a PNG of `size`.
pub(super) fn write_uvtt(dungeon: &Dungeon, theme: Theme, size: Size, image: &[u8]) -> Vec<u8> {
    let mut walls = draw::build_walls(dungeon, theme);
    for point in walls.lines.iter_mut().flatten() {
        *point = round_point(*point);
    }
    let doors = walls.doors.iter().map(|&ends| create_portal(ends, true));
    let windows = walls.windows.iter().map(|&ends| create_portal(ends, false));
    let document = Document {
        format: 0.3,
        resolution: json!({
            "map_origin": { "x": 0, "y": 0 },
            "map_size": { "x": size.width / size.cell, "y": size.height / size.cell },
            "pixels_per_grid": size.cell,
        }),
        line_of_sight: simplify::simplify_walls(dungeon, &walls),
        objects_line_of_sight: [],
        portals: doors.chain(windows).collect(),
        lights: [],
        environment: json!({ "baked_lighting": false, "ambient_light": "ffffffff" }),
        undercroft: json!({ "level": dungeon.level(), "grid": dungeon.grid().name() }),
        image: STANDARD.encode(image),
    };
    serde_json::to_vec(&document).expect("every key is a string")
}

fn create_portal([from, to]: [Point; 2], closed: bool) -> Portal {
    Portal {
        position: round_point(Point { x: from.x.midpoint(to.x), y: from.y.midpoint(to.y) }),
        bounds: [from, to].map(round_point),
        rotation: round_coordinate((to.y - from.y).atan2(to.x - from.x)),
        closed,
        freestanding: false,
    }
}

fn round_point(point: Point) -> Point {
    Point { x: round_coordinate(point.x), y: round_coordinate(point.y) }
}

/// Rounds to 4 decimals, a tenth of a pixel at the largest size; more would double the file's size.
fn round_coordinate(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}
