//! The links and badges of the overlay `graph`.

use super::canvas::Canvas;
use super::icons::{ICON_INK, ICON_LIGHT, draw_icon, draw_keyhole};
use super::markers::{draw_arrow, draw_padlock};
use super::overlay::{OverlayData, PolylineSet};
use super::palette::{ONE_WAY, SECRET, get_key_color};
use super::picture::{Color, rgb};
use super::plane::{Point, get_bounds_center, get_cell_center, vec2};
use super::symbol::Symbol;
use crate::dungeon::RoomFinder;
use crate::{DoorKind, Dungeon, Room};

const GRAPH_COLOR: Color = rgb(0x2f6fe0);
pub(super) const SMALL_LINK_COLOR: Color = rgb(0x7b8794);
const WINDOW_LINK_COLOR: Color = rgb(0x1aa5b8);
/// In cells.
const SECRET_DASH_PERIOD: f64 = 1.4;
const WINDOW_DASH_PERIOD: f64 = 0.55;
/// Below this many pixels per cell, badges would cover the graph.
const MIN_BADGE_SCALE: f64 = 2.0;

/// A symbol that stays legible at small scales.
#[derive(Clone, Copy)]
pub(super) enum Badge {
    Key(Symbol),
    Lock(u32),
    Padlock,
    /// With its unit vector.
    Arrow(Point),
}

/// What a link passes: the most restrictive door on it, or a window.
#[derive(Clone, Copy, PartialEq)]
enum LinkKind {
    Door(DoorKind),
    Window,
}

impl LinkKind {
    fn create_polyline_set(self, lines: Vec<Vec<Point>>) -> PolylineSet {
        let (color, dash_period) = match self {
            Self::Door(DoorKind::Plain) => (GRAPH_COLOR, None),
            Self::Door(DoorKind::Secret) => (SECRET, Some(SECRET_DASH_PERIOD)),
            Self::Door(DoorKind::Locked(key)) => (get_key_color(key), None),
            Self::Door(DoorKind::OneWay) => (ONE_WAY.blend_with(ICON_INK.with_opacity(25)), None),
            Self::Door(DoorKind::Small) => (SMALL_LINK_COLOR, None),
            Self::Window => (WINDOW_LINK_COLOR, Some(WINDOW_DASH_PERIOD)),
        };
        PolylineSet { color, lines, dots: Vec::new(), is_bold: false, dash_period }
    }

    fn get_label(self) -> Option<&'static str> {
        match self {
            Self::Door(DoorKind::Plain) => None,
            Self::Door(DoorKind::Secret) => Some("Secret link"),
            Self::Door(DoorKind::Locked(_)) => Some("Locked link"),
            Self::Door(DoorKind::OneWay) => Some("One-way link"),
            Self::Door(DoorKind::Small) => Some("Link for a small key"),
            Self::Window => Some("View through a window"),
        }
    }

    fn get_badge(self, direction: Point) -> Option<Badge> {
        match self {
            Self::Door(DoorKind::Locked(key)) => Some(Badge::Lock(key)),
            Self::Door(DoorKind::OneWay) => Some(Badge::Arrow(direction)),
            Self::Door(DoorKind::Small) => Some(Badge::Padlock),
            _ => None,
        }
    }
}

/// A link runs through its doors, so that its badges lie where the map has them.
pub(super) fn build_graph_overlay(dungeon: &Dungeon) -> OverlayData {
    let (grid, passages) = (dungeon.grid(), &dungeon.get_room_graph().passages);
    let centers: Vec<_> = dungeon.rooms().iter().map(|room| get_cell_center(grid, room.center)).collect();
    let room_cells = dungeon.rooms().iter().flat_map(Room::cells).map(|cell| (cell, 0));
    let mut overlay_data = OverlayData::from_tints(dungeon, &[GRAPH_COLOR], room_cells);
    overlay_data.colors = vec![GRAPH_COLOR.with_opacity(35)];
    overlay_data.legend = vec![
        (format!("Rooms: {}", centers.len()), overlay_data.colors[0]),
        (format!("Links: {}", passages.len()), GRAPH_COLOR),
    ];

    let mut lines_by_kind: Vec<(LinkKind, Vec<Vec<Point>>)> = Vec::new();
    let mut add_link = |kind, [first, second]: [u32; 2], waypoints: Vec<Point>| {
        let line = [vec![centers[first as usize]], waypoints, vec![centers[second as usize]]].concat();
        match lines_by_kind.iter_mut().find(|(existing, _)| *existing == kind) {
            Some((_, lines)) => lines.push(line),
            None => lines_by_kind.push((kind, vec![line])),
        }
    };
    for passage in passages {
        let doors = passage.gates.iter().map(|&gate| &dungeon.doors()[gate as usize]);
        let kind = doors.clone().map(|door| door.kind).max_by_key(|&kind| kind == DoorKind::Secret);
        let mut waypoints: Vec<_> = doors.map(|door| get_bounds_center(grid, door.bounds())).collect();
        // A flow's passages never cross, and straight lines between its rooms might.
        if waypoints.is_empty() && dungeon.has_flow {
            waypoints.push(get_cell_center(grid, passage.midpoint));
        }
        add_link(LinkKind::Door(kind.unwrap_or(DoorKind::Plain)), passage.rooms, waypoints);
    }
    let mut finder = RoomFinder::new(dungeon);
    for window in dungeon.windows().iter().map(|&cell| dungeon.get_window_opening(cell)) {
        if window.cell == window.bounds().top_left()
            && let [Some(first), Some(second)] = finder.find_door_rooms(&window)
        {
            add_link(LinkKind::Window, [first, second], vec![get_bounds_center(grid, window.bounds())]);
        }
    }

    for (kind, lines) in lines_by_kind {
        overlay_data.samples.extend(kind.get_label().map(|label| (label, create_sample(kind))));
        overlay_data.polyline_sets.push(kind.create_polyline_set(lines));
    }
    let plain_style = LinkKind::Door(DoorKind::Plain).create_polyline_set(Vec::new());
    overlay_data.polyline_sets.push(PolylineSet { dots: centers, ..plain_style });
    overlay_data.badges = list_badges(dungeon);
    overlay_data
}

fn list_badges(dungeon: &Dungeon) -> Vec<(Badge, Point)> {
    let grid = dungeon.grid();
    let doors = dungeon.doors().iter().filter(|door| door.cell == door.bounds().top_left()).filter_map(|door| {
        let [from, to] = door.sides.map(|side| get_cell_center(grid, side));
        Some((LinkKind::Door(door.kind).get_badge((to - from).normalize())?, get_bounds_center(grid, door.bounds())))
    });
    let keys =
        dungeon.iterate_keys().map(|thing| (Badge::Key(Symbol::from_thing(thing)), get_cell_center(grid, thing.cell)));
    doors.chain(keys).collect()
}

/// A link of `kind` across the legend's sample, whose centre is that of cell (1, 1).
fn create_sample(kind: LinkKind) -> OverlayData {
    let mut sample = OverlayData::default();
    let line = vec![vec2(0.1, 1.5), vec2(1.5, 1.5), vec2(2.9, 1.5)];
    sample.polyline_sets.push(kind.create_polyline_set(vec![line]));
    sample.badges.extend(kind.get_badge(vec2(1.0, 0.0)).map(|badge| (badge, vec2(1.5, 1.5))));
    sample
}

pub(super) fn draw_badge(canvas: &mut Canvas, badge: Badge, center: Point) {
    if canvas.viewport.scale < MIN_BADGE_SCALE {
        return;
    }
    let size = canvas.pixels_to_plane(16.0).max(1.2);
    let (fill_color, rim_color) = match badge {
        Badge::Arrow(direction) => return draw_arrow(canvas, center, direction, 1.4 * size),
        Badge::Key(symbol) => (ICON_LIGHT, symbol.color().blend_with(ICON_INK.with_opacity(20))),
        Badge::Lock(key) => (get_key_color(key), ICON_INK),
        Badge::Padlock => (ICON_LIGHT, SMALL_LINK_COLOR),
    };
    let mut disc = canvas.create_path();
    disc.add_circle(center, 0.62 * size);
    canvas.fill_path(disc.clone(), fill_color);
    canvas.stroke_path(disc, rim_color, 0.1 * size);
    match badge {
        Badge::Key(symbol) => draw_icon(canvas, symbol, &[center], size),
        Badge::Lock(key) => draw_keyhole(canvas, key, center, 1.6 * size),
        _ => draw_padlock(canvas, center, 0.9 * size),
    }
}
