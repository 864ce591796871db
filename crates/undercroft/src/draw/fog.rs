//! Fog of war: the map restricted to what the player has seen.

use super::canvas::Canvas;
use super::outline::add_outlines;
use super::picture::Color;
use super::plane::vec2;
use super::scene::{DoorAppearance, Scene};
use super::symbol::Symbol;
use super::wall_style::WallStyle;
use super::window::TileWindow;
use crate::{Cell, Door, DoorKind, Dungeon, Thing, Tile};

/// The player's knowledge of the map. It is queried only for cells in or near the viewport.
pub trait FogOfWar {
    /// The visibility of `cell`.
    fn get_visibility(&self, cell: Cell) -> Visibility;
    /// The current state of `door`.
    fn get_door_state(&self, door: &Door) -> DoorState;
    /// The thing to draw on `cell`. One of several cells is drawn where its `bounds` are.
    fn get_thing(&self, cell: Cell) -> Option<&Thing>;
    /// The player's position.
    fn get_player_cell(&self) -> Cell;
}

/// Whether a cell is in view now, was earlier, or never was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    /// Not drawn.
    Unseen,
    /// Drawn faded.
    Remembered,
    /// Drawn in full.
    Visible,
}

/// A door's state as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorState {
    /// Drawn as wall.
    Hidden,
    /// Closed, with its lock if it has one.
    Closed,
    /// Open.
    Open,
}

/// A scene of seen cells only, since even the shape of a known wall can leak what is behind it.
pub(super) fn build_known_scene(dungeon: &Dungeon, actual_tiles: &TileWindow, fog_of_war: &dyn FogOfWar) -> Scene {
    let mut scene = Scene::new(TileWindow::filled_with_rock(actual_tiles.grid, actual_tiles.area));
    scene.window.straightens_columns = actual_tiles.straightens_columns;
    let iter_seen_cells =
        || actual_tiles.area.cells().filter(|&cell| fog_of_war.get_visibility(cell) != Visibility::Unseen);
    let get_door = |cell| (actual_tiles.get_tile(cell) == Tile::Door).then(|| dungeon.door_at(cell)).flatten();
    let get_apparent_tile = |cell| match get_door(cell) {
        Some(door) if fog_of_war.get_door_state(door) == DoorState::Hidden => Tile::Wall,
        _ => actual_tiles.get_tile(cell),
    };
    for cell in iter_seen_cells() {
        scene.window.set_tile(cell, get_apparent_tile(cell));
        if !get_apparent_tile(cell).is_walkable() {
            continue;
        }
        // Floor extends one cell into the fog, or unexplored passages would be drawn as walled off.
        for neighbour in
            actual_tiles.grid.touching(cell).filter(|&neighbour| get_apparent_tile(neighbour).is_walkable())
        {
            scene.window.set_tile(neighbour, get_apparent_tile(neighbour));
        }
        if let Some(door) = get_door(cell) {
            let appearance = match (fog_of_war.get_door_state(door), door.kind) {
                // The arrow stays, since the direction still applies.
                (_, DoorKind::OneWay) => DoorAppearance::OneWay,
                (DoorState::Open, _) => DoorAppearance::Open,
                (_, DoorKind::Secret) => DoorAppearance::Plain,
                (_, kind) => DoorAppearance::from_kind(kind),
            };
            scene.add_door(*door, appearance);
        } else if dungeon.has_window(cell) {
            scene.add_window(dungeon, cell);
        }
    }
    for (symbol, cell) in Symbol::iter_stairs(dungeon) {
        if fog_of_war.get_visibility(cell) != Visibility::Unseen && cell != fog_of_war.get_player_cell() {
            scene.add_symbol(symbol, cell);
        }
    }
    for cell in iter_seen_cells().filter(|&cell| cell != fog_of_war.get_player_cell()) {
        let Some(thing) = fog_of_war.get_thing(cell) else { continue };
        if thing.bounds().area() == 1 {
            scene.add_thing(thing, cell);
        } else if !scene.large_symbols.iter().any(|&(_, bounds)| bounds == thing.bounds()) {
            scene.add_thing(thing, thing.cell);
        }
    }
    scene.add_symbol(Symbol::Player, fog_of_war.get_player_cell());
    scene
}

/// Dims remembered cells and covers unseen ones with `fog_color`. `has_soft_edge` rounds the fog's boundary.
pub(super) fn draw_fog(
    canvas: &mut Canvas,
    window: &TileWindow,
    fog_of_war: &dyn FogOfWar,
    fog_color: Color,
    has_soft_edge: bool,
) {
    let (top_left, bottom_right) =
        (canvas.viewport.to_plane(vec2(-2.0, -2.0)), canvas.viewport.to_plane(canvas.viewport.size() + vec2(2.0, 2.0)));
    for (min_visibility, color) in
        [(Visibility::Visible, fog_color.with_opacity(55)), (Visibility::Remembered, fog_color)]
    {
        let is_uncovered = |cell| window.area.contains(cell) && fog_of_war.get_visibility(cell) >= min_visibility;
        let mut path = canvas.create_path();
        // Anticlockwise, so that the outlines are holes under the non-zero fill rule.
        path.add_polygon(&[top_left, vec2(top_left.x, bottom_right.y), bottom_right, vec2(bottom_right.x, top_left.y)]);
        let get_wall_style = |_| if has_soft_edge { WallStyle::Rough } else { WallStyle::Exact };
        canvas.fill_path(add_outlines(path, window, &is_uncovered, &get_wall_style, 3), color);
    }
}
