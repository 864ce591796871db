//! Doors, things and notes.

use std::sync::Arc;

use serde::Serialize;

use super::ThingKind;
use crate::geometry::{Cell, Grid, Rect};

/// The condition for passing a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DoorKind {
    /// Anybody can open it.
    Plain,
    /// It looks like wall until it is found.
    Secret,
    /// It needs the key of this number, from 1.
    Locked(u32),
    /// It can only be passed from the first of its [`Door::sides`] to the second.
    OneWay,
    /// Any small key opens it for good, and is used up.
    Small,
}

impl DoorKind {
    /// The word for this kind in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Secret => "secret",
            Self::Locked(_) => "locked",
            Self::OneWay => "oneway",
            Self::Small => "small",
        }
    }

    /// The number of the key that a locked door needs.
    pub const fn key(self) -> Option<u32> {
        match self {
            Self::Locked(key) => Some(key),
            _ => None,
        }
    }
}

/// A door, which fills one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Door {
    /// Its position.
    pub cell: Cell,
    /// The condition for passing it.
    pub kind: DoorKind,
    /// The two wall cells beside it: opposite each other, or on hex possibly 120 degrees apart.
    pub flanks: [Cell; 2],
    /// The walkable cells before and behind it; for a one-way door, in the allowed order.
    pub sides: [Cell; 2],
    /// The cells of a wide door share this number, and have the walls at its ends as their `flanks`.
    pub group: Option<u32>,
    /// The recipe line that made it, from 1.
    pub line: u32,
}

impl Door {
    /// Whether `neighbour` is on the side of the first of [`Self::sides`]. On hexes a side can have two cells.
    pub(crate) fn is_entrance(&self, grid: Grid, neighbour: Cell) -> bool {
        grid.distance(neighbour, self.sides[0]) < grid.distance(neighbour, self.sides[1])
    }
}

/// An item or creature on a cell. It does not block movement.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thing {
    /// The word that `place` was given, in lower case, or `key`.
    pub kind: Arc<str>,
    /// Its top left cell. No cell has two things, except a key and the thing that holds it.
    pub cell: Cell,
    /// The number of columns that it covers.
    pub w: i32,
    /// The number of rows that it covers.
    pub h: i32,
    /// Whether only the game master sees it.
    pub hidden: bool,
    /// The number of the key that it carries. That key is listed too, on the same `cell`.
    pub held_key: Option<u32>,
    /// On a key, its number, from 1.
    pub key: Option<u32>,
    /// What the recipe calls it.
    pub label: Option<Arc<str>>,
    /// The recipe line that made it, from 1.
    pub line: u32,
}

impl Thing {
    pub(crate) fn new(kind: Arc<str>, cell: Cell) -> Self {
        let hidden = !kind.parse().is_ok_and(ThingKind::is_visible_to_players);
        Self { kind, cell, w: 1, h: 1, hidden, held_key: None, key: None, label: None, line: 0 }
    }

    /// The cells that it covers.
    pub fn bounds(&self) -> Rect {
        Rect::new(self.cell.x, self.cell.y, self.w, self.h)
    }

    /// Whether it is a numbered or a small key.
    pub(crate) fn is_key(&self) -> bool {
        self.key.is_some() || self.built_in_kind() == Some(ThingKind::SmallKey)
    }

    pub(crate) fn built_in_kind(&self) -> Option<ThingKind> {
        self.kind.parse().ok()
    }
}

/// Reports where a dungeon does not fulfil its recipe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Note {
    /// The recipe line, from 1.
    pub line: u32,
    /// The shortfall, such as "placed 31 of 500 rooms".
    pub message: String,
}
