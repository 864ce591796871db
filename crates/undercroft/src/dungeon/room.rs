//! A room: a named set of cells.

use std::sync::Arc;

use crate::geometry::{Cell, Rect, RunLengthSet};

/// How a room was made.
#[derive(Clone, Debug, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle.
    Rect,
    /// A circle.
    Round,
    /// The cells nearest to one cell: a diamond, or on hex a hexagon.
    Diamond,
    /// A blob grown at random.
    Cave,
    /// A winding passage.
    Tunnel,
    /// The prefab of this name.
    #[strum(transparent)]
    Prefab(Arc<str>),
}

impl Shape {
    /// The word for this shape in recipes and JSON.
    pub fn name(&self) -> &str {
        self.as_ref()
    }
}

/// A set of walkable cells that belong together. No cell is in two rooms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// Its index in [`Dungeon::rooms`](crate::Dungeon::rooms), which is in order of creation.
    pub id: u32,
    /// The name that the recipe gave it, in lower case.
    pub name: Option<Arc<str>>,
    /// How it was made.
    pub shape: Shape,
    /// A cell of the room at or near its middle.
    pub center: Cell,
    /// The recipe line that made it, from 1.
    pub line: u32,
    /// Its column and row in a `flow lattice`.
    pub slot: Option<Cell>,
    pub(crate) cell_set: RunLengthSet,
    pub(crate) circle: Option<(Cell, i32)>,
    /// The width of the solid margin around it.
    pub(crate) gap: u8,
    pub(crate) pose: Pose,
}

/// The `x`, `y`, `turn` and `mirror` at which a room was placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pose {
    pub origin: Cell,
    pub turns: u8,
    pub is_mirrored: bool,
}

impl Room {
    /// The bounding box of its cells.
    pub fn bounds(&self) -> Rect {
        self.cell_set.bounds()
    }

    /// Its cells in row-major order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cell_set.cells()
    }

    /// Whether the cell is one of the room's.
    pub fn contains(&self, cell: Cell) -> bool {
        self.cell_set.contains(cell)
    }

    /// The number of its cells.
    pub fn area(&self) -> u32 {
        self.cell_set.area()
    }

    /// The quarter turns clockwise of a prefab, from 0 to 3.
    pub fn turn(&self) -> u8 {
        self.pose.turns
    }

    /// Whether a prefab was flipped left to right before it was turned.
    pub fn mirror(&self) -> bool {
        self.pose.is_mirrored
    }

    /// The origin and radius of a round room. One at a fixed place lacks the cells that were not free.
    pub fn circle(&self) -> Option<(Cell, i32)> {
        self.circle
    }
}
