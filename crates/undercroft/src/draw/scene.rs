//! The contents of a viewport, independent of the theme.

use super::plane::{Point, get_cell_center};
use super::symbol::Symbol;
use super::window::TileWindow;
use crate::{Cell, Door, DoorKind, Dungeon, Rect, Room, Shape, Thing, Tile};

pub(super) struct Scene {
    pub window: TileWindow,
    /// Doors and windows. A wide one is listed once.
    pub doors: Vec<(Door, DoorAppearance)>,
    /// Each symbol with the centres of its cells, in painting order.
    pub symbols: Vec<(Symbol, Vec<Point>)>,
    /// The things that cover several cells.
    pub large_symbols: Vec<(Symbol, Rect)>,
    /// The number of each key that a thing carries, and its cell.
    pub held_keys: Vec<(u32, Cell)>,
    /// Room numbers, and the cells that they are written on.
    pub room_numbers: Vec<(u32, Cell)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DoorAppearance {
    Plain,
    Open,
    Secret,
    Locked(u32),
    OneWay,
    Small,
    Window,
}

impl DoorAppearance {
    pub fn from_kind(kind: DoorKind) -> Self {
        match kind {
            DoorKind::Plain => Self::Plain,
            DoorKind::OneWay => Self::OneWay,
            DoorKind::Small => Self::Small,
            DoorKind::Secret => Self::Secret,
            DoorKind::Locked(key) => Self::Locked(key),
        }
    }
}

impl Scene {
    pub fn new(window: TileWindow) -> Self {
        Self {
            window,
            doors: Vec::new(),
            symbols: Vec::new(),
            large_symbols: Vec::new(),
            held_keys: Vec::new(),
            room_numbers: Vec::new(),
        }
    }

    /// Without `IS_FULL`, `dungeon` must be one for which [`is_basic_dungeon`] holds.
    pub fn from_dungeon<const IS_FULL: bool>(dungeon: &Dungeon, window: TileWindow) -> Self {
        let mut scene = Self::new(window);
        for door in dungeon.doors() {
            if scene.window.get_tile(door.cell) == Tile::Door {
                scene.add_door(*door, DoorAppearance::from_kind(door.kind));
            }
        }
        if IS_FULL {
            dungeon.windows().iter().for_each(|&cell| scene.add_window(dungeon, cell));
        }
        for (symbol, cell) in Symbol::iter_stairs(dungeon) {
            if scene.window.is_walkable(cell) {
                scene.add_symbol(symbol, cell);
            }
        }
        for thing in dungeon.things() {
            if !scene.window.is_walkable(thing.cell) {
                continue;
            }
            if !IS_FULL {
                scene.add_symbol(Symbol::from_thing(thing), thing.cell);
            } else if thing.key.is_none() || dungeon.thing_at(thing.cell) == Some(thing) {
                scene.add_thing(thing, thing.cell);
            }
        }
        scene
    }

    pub fn add_room_numbers(&mut self, dungeon: &Dungeon, get_number: impl Fn(&Room) -> u32) {
        for room in dungeon.rooms() {
            // An unnamed tunnel looks like a corridor and is too narrow for a number.
            let is_numbered = room.shape != Shape::Tunnel || room.name.is_some();
            if is_numbered && self.window.is_walkable(room.center) {
                self.room_numbers.push((get_number(room), find_label_cell(dungeon, room)));
            }
        }
    }

    /// Adds `door`, unless another cell of the same wide door was added.
    pub fn add_door(&mut self, door: Door, appearance: DoorAppearance) {
        if door.group.is_none() || !self.doors.iter().any(|(other, _)| other.flanks == door.flanks) {
            self.doors.push((door, appearance));
        }
    }

    /// Adds the window on `cell`, if that is in view.
    pub fn add_window(&mut self, dungeon: &Dungeon, cell: Cell) {
        if self.window.area.contains(cell) {
            self.add_door(dungeon.get_window_opening(cell), DoorAppearance::Window);
        }
    }

    /// Adds `thing` with its top left on `cell`, and the key that it holds.
    pub fn add_thing(&mut self, thing: &Thing, cell: Cell) {
        let (symbol, bounds) = (Symbol::from_thing(thing), Rect::new(cell.x, cell.y, thing.w, thing.h));
        if bounds.area() > 1 {
            self.large_symbols.push((symbol, bounds));
        } else {
            self.add_symbol(symbol, cell);
        }
        self.held_keys.extend(thing.held_key.map(|key| (key, Cell::new(bounds.right() - 1, bounds.bottom() - 1))));
    }

    pub fn add_symbol(&mut self, symbol: Symbol, cell: Cell) {
        let point = get_cell_center(self.window.grid, cell);
        match self.symbols.iter_mut().find(|(existing, _)| *existing == symbol) {
            Some((_, points)) => points.push(point),
            None => self.symbols.push((symbol, vec![point])),
        }
    }
}

/// Whether `dungeon` needs neither the symbols of `markers` nor numbers in walking order.
pub(super) fn is_basic_dungeon(dungeon: &Dungeon) -> bool {
    !dungeon.has_flow
        && dungeon.windows().is_empty()
        && dungeon.doors().iter().all(|door| !matches!(door.kind, DoorKind::OneWay | DoorKind::Small))
        && dungeon.things().iter().all(|thing| thing.w * thing.h == 1 && thing.held_key.is_none())
}

/// The cell at or next to `room.center` where a number occludes the least.
fn find_label_cell(dungeon: &Dungeon, room: &Room) -> Cell {
    let get_occupancy = |cell: Cell| {
        let is_occupied = dungeon.thing_at(cell).is_some() || [dungeon.start(), dungeon.exit()].contains(&Some(cell));
        u32::from(is_occupied || !room.contains(cell))
    };
    let get_cost = |cell: Cell| {
        let horizontal = [-1, 1].map(|step| get_occupancy(Cell { x: cell.x + step, ..cell }));
        let vertical = [-1, 1].map(|step| get_occupancy(Cell { y: cell.y + step, ..cell }));
        get_occupancy(cell) * 8 + (horizontal[0] + horizontal[1]) * 2 + vertical[0] + vertical[1]
    };
    if get_cost(room.center) == 0 {
        return room.center;
    }
    let neighbours = dungeon.grid().touching(room.center);
    [room.center].into_iter().chain(neighbours).min_by_key(|&cell| get_cost(cell)).unwrap_or(room.center)
}
