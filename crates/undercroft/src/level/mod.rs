//! The level under construction. Its masks are private: steps read them here and change them through
//! [`carve`], which keeps them consistent.

mod budget;
pub(crate) mod carve;
mod clearance;
mod finish;
mod log;
mod scratch;
mod step_error;

pub(crate) use budget::Budget;
pub(crate) use clearance::ClearanceHooks;
pub(crate) use finish::Provenance;
use log::BuildLog;
use scratch::Scratch;
pub(crate) use step_error::{StepError, StepResult};

use crate::dungeon::{AttemptOptions, Door, Room, Thing};
use crate::geometry::{Cell, Grid, Mask, Rect};

#[derive(Default)]
pub(crate) struct Level {
    terrain: Terrain,
    features: Features,
    pub options: AttemptOptions,
    pub budget: Budget,
    pub log: BuildLog,
    pub scratch: Scratch,
}

/// Who owns each cell. The accessors on [`Level`] describe the fields.
#[derive(Default)]
struct Terrain {
    grid: Grid,
    floor: Mask,
    room_cells: Mask,
    corridors: Mask,
    reserved: Mask,
    barriers: Option<Mask>,
    water: Option<Mask>,
    min_gap: i32,
    has_corridors: bool,
    has_cave: bool,
    has_irregular_rooms: bool,
    is_connected: bool,
    clearance: i32,
    /// Set if `clearance` is above 1.
    clearance_hooks: Option<&'static ClearanceHooks>,
}

/// What stands on the terrain.
#[derive(Default)]
struct Features {
    rooms: Vec<Room>,
    doorways: Vec<(Cell, u32)>,
    doors: Vec<Door>,
    door_cells: Option<Mask>,
    things: Vec<Thing>,
    thing_cells: Option<Mask>,
    windows: Vec<Cell>,
    flow: Option<FlowRecord>,
    start: Option<Cell>,
    exit: Option<Cell>,
}

/// What later steps must know of a level's `flow`.
pub(crate) struct FlowRecord {
    /// The indices of its rooms.
    pub rooms: std::ops::Range<usize>,
    /// The cells of its passages, whose doors no later step may change.
    pub passages: Mask,
    /// The rooms that plain `start` and `exit` take.
    pub start_room: usize,
    pub exit_room: usize,
}

impl Level {
    pub(crate) fn new(options: AttemptOptions, budget: Budget) -> Self {
        Self { options, budget, ..Self::default() }
    }

    #[inline]
    pub(crate) fn grid(&self) -> Grid {
        self.terrain.grid
    }

    /// Every walkable cell. What is in neither a room nor a corridor is cave.
    #[inline]
    pub(crate) fn floor(&self) -> &Mask {
        &self.terrain.floor
    }

    #[inline]
    pub(crate) fn room_cells(&self) -> &Mask {
        &self.terrain.room_cells
    }

    #[inline]
    pub(crate) fn corridors(&self) -> &Mask {
        &self.terrain.corridors
    }

    /// Rooms, the gaps round them, prefabs' walls and the outer ring.
    #[inline]
    pub(crate) fn reserved(&self) -> &Mask {
        &self.terrain.reserved
    }

    /// Prefabs' walls, which nothing may carve.
    #[inline]
    pub(crate) fn barriers(&self) -> Option<&Mask> {
        self.terrain.barriers.as_ref()
    }

    #[inline]
    pub(crate) fn water(&self) -> Option<&Mask> {
        self.terrain.water.as_ref()
    }

    /// The smallest gap of any room. A new room with no larger a gap need only avoid [`Self::reserved`].
    #[inline]
    pub(crate) fn min_gap(&self) -> i32 {
        self.terrain.min_gap
    }

    #[inline]
    pub(crate) fn has_corridors(&self) -> bool {
        self.terrain.has_corridors
    }

    #[inline]
    pub(crate) fn has_cave(&self) -> bool {
        self.terrain.has_cave
    }

    /// Whether some room may touch another or consist of several parts.
    #[inline]
    pub(crate) fn has_irregular_rooms(&self) -> bool {
        self.terrain.has_irregular_rooms
    }

    #[inline]
    pub(crate) fn rooms(&self) -> &[Room] {
        &self.features.rooms
    }

    /// Prefabs' doorways, each with the line that placed it.
    #[inline]
    pub(crate) fn doorways(&self) -> &[(Cell, u32)] {
        &self.features.doorways
    }

    #[inline]
    pub(crate) fn doors(&self) -> &[Door] {
        &self.features.doors
    }

    #[inline]
    pub(crate) fn door_cells(&self) -> Option<&Mask> {
        self.features.door_cells.as_ref()
    }

    #[inline]
    pub(crate) fn things(&self) -> &[Thing] {
        &self.features.things
    }

    #[inline]
    pub(crate) fn thing_cells(&self) -> Option<&Mask> {
        self.features.thing_cells.as_ref()
    }

    #[inline]
    pub(crate) fn start(&self) -> Option<Cell> {
        self.features.start
    }

    #[inline]
    pub(crate) fn exit(&self) -> Option<Cell> {
        self.features.exit
    }

    /// Whether a `connect` has joined everything.
    pub(crate) fn is_connected(&self) -> bool {
        self.terrain.is_connected
    }

    pub(crate) fn flow(&self) -> Option<&FlowRecord> {
        self.features.flow.as_ref()
    }

    pub(crate) fn is_flow_passage(&self, cell: Cell) -> bool {
        self.flow().is_some_and(|flow| flow.passages.contains_unchecked(cell))
    }

    pub(crate) fn windows(&self) -> &[Cell] {
        &self.features.windows
    }

    /// The side of the square body that must reach every room.
    pub(crate) fn clearance(&self) -> i32 {
        self.terrain.clearance
    }

    /// The map without its outer ring.
    #[inline]
    pub(crate) fn interior(&self) -> Rect {
        self.floor().bounds().expand(-1)
    }

    /// The cells that no room or corridor owns and that lie outside the gaps.
    pub(crate) fn compute_free_cells(&self) -> Mask {
        let mut free = self.floor().create_from_rect(self.interior());
        free.difference_with(self.reserved());
        free.difference_with(self.corridors());
        free
    }

    #[inline]
    pub(crate) fn can_dig(&self, cell: Cell) -> bool {
        self.interior().contains(cell) && !self.barriers().is_some_and(|barriers| barriers.contains_unchecked(cell))
    }

    pub(crate) fn has_door(&self, cell: Cell) -> bool {
        self.door_cells().is_some_and(|doors| doors.contains_unchecked(cell))
    }

    /// Whether a door is on the cell or touches it.
    pub(crate) fn is_near_door(&self, cell: Cell) -> bool {
        self.door_cells().is_some_and(|doors| {
            doors.contains_unchecked(cell) || !doors.get_neighbour_mask(self.grid(), cell).is_empty()
        })
    }

    pub(crate) fn is_occupied(&self, cell: Cell) -> bool {
        self.thing_cells().is_some_and(|things| things.contains_unchecked(cell))
    }

    pub(crate) fn room_at(&self, cell: Cell) -> Option<&Room> {
        self.rooms().iter().find(|room| room.contains(cell))
    }

    /// The cell of the start or the exit, if `name` is `start` or `exit`.
    pub(crate) fn find_stairs_named(&self, name: &str) -> Option<Cell> {
        match name {
            "start" => self.start(),
            "exit" => self.exit(),
            _ => None,
        }
    }

    /// The rooms of a name, which may be `start` or `exit`.
    pub(crate) fn find_rooms_named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Room> {
        let stairs = self.find_stairs_named(name);
        let is_match =
            move |room: &&Room| stairs.map_or(room.name.as_deref() == Some(name), |cell| room.contains(cell));
        self.rooms().iter().filter(is_match)
    }

    /// Charges for `pass_count` passes over a mask of the whole map.
    pub(crate) fn charge_mask_passes(&self, pass_count: usize) -> StepResult {
        self.budget.charge_mask_passes(self.floor(), pass_count)
    }

    pub(crate) fn charge_all_cells(&self) -> StepResult {
        self.budget.charge(self.floor().bounds().area() as usize)
    }
}
