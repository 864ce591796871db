//! A dungeon with the mutable state of its cells.

use std::collections::HashMap;
use std::sync::Arc;

use super::distances::SparseDistances;
use crate::dungeon::ThingKind;
use crate::{Cell, Door, DoorKind, Dungeon, Thing, Tile};

const FOV_RADIUS: u32 = 9;
const MONSTER_HIT_POINTS: u8 = 2;

pub(super) struct World {
    pub dungeon: Arc<Dungeon>,
    /// Sparse, so that memory is independent of the map's size.
    cell_states: HashMap<Cell, CellState>,
    /// The monsters that have moved or been attacked.
    monsters: HashMap<MonsterId, Monster>,
    /// Incremented by each field-of-view update.
    fov_generation: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct CellState {
    /// The last `fov_generation` in which this cell was visible.
    last_seen_generation: Option<u32>,
    /// A secret door or a trap here is known, and the trap is harmless.
    pub is_revealed: bool,
    pub is_opened: bool,
    /// The thing whose top left cell this is was collected.
    pub is_collected: bool,
    /// The monster that covers this cell now.
    pub monster: Option<MonsterId>,
}

/// The top left cell at which the recipe placed a monster.
pub(super) type MonsterId = Cell;

struct Monster {
    /// At its current position.
    thing: Thing,
    hit_points: u8,
}

impl World {
    pub fn new(dungeon: Arc<Dungeon>) -> Self {
        Self { dungeon, cell_states: HashMap::new(), monsters: HashMap::new(), fov_generation: 0 }
    }

    pub fn get_state(&self, cell: Cell) -> CellState {
        let stored_state = self.cell_states.get(&cell).copied();
        stored_state.unwrap_or_else(|| create_initial_state(&self.dungeon, cell))
    }

    pub fn get_state_mut(&mut self, cell: Cell) -> &mut CellState {
        let entry = self.cell_states.entry(cell);
        entry.or_insert_with(|| create_initial_state(&self.dungeon, cell))
    }

    pub fn compute_fov(&self, from: Cell, radius: u32) -> Vec<Cell> {
        self.dungeon.field_of_view_with(from, radius, &|cell| !self.is_open(cell))
    }

    /// Marks the cells that are visible from `from` as seen, and returns them.
    pub fn update_fov(&mut self, from: Cell) -> Vec<Cell> {
        let visible_cells = self.compute_fov(from, FOV_RADIUS);
        self.fov_generation += 1;
        for &cell in &visible_cells {
            self.get_state_mut(cell).last_seen_generation = Some(self.fov_generation);
        }
        visible_cells
    }

    pub fn was_seen(&self, cell: Cell) -> bool {
        self.cell_states.get(&cell).is_some_and(|state| state.last_seen_generation.is_some())
    }

    pub fn is_visible(&self, cell: Cell) -> bool {
        let state = self.cell_states.get(&cell);
        state.is_some_and(|state| state.last_seen_generation == Some(self.fov_generation))
    }

    /// Walkable, with no closed door.
    pub fn is_open(&self, cell: Cell) -> bool {
        match self.dungeon.tile(cell) {
            Tile::Door => self.get_state(cell).is_opened,
            tile => tile.is_walkable(),
        }
    }

    /// Monsters open no door, and keep out of a one-way door that the player holds open.
    pub fn is_passable_for_monsters(&self, cell: Cell) -> bool {
        self.is_open(cell) && self.get_door_kind(cell) != Some(DoorKind::OneWay)
    }

    /// Applies `update` to the state of every cell of the door.
    pub fn update_door(&mut self, door: &Door, update: impl Fn(&mut CellState)) {
        let parts = SparseDistances::new(self.dungeon.grid(), door.cell, |_, cell, _| self.is_same_door(door, cell));
        for cell in parts.cells() {
            update(self.get_state_mut(cell));
        }
    }

    /// Whether `cell` is another part of the wide `door`.
    pub fn is_same_door(&self, door: &Door, cell: Cell) -> bool {
        door.group.is_some() && self.dungeon.door_at(cell).is_some_and(|other| other.group == door.group)
    }

    pub fn get_monster(&self, id: MonsterId) -> &Thing {
        let moved = self.monsters.get(&id).map(|monster| &monster.thing);
        moved.or_else(|| self.dungeon.thing_at(id)).expect("a monster's id is a cell of its thing")
    }

    fn get_monster_mut(&mut self, id: MonsterId) -> &mut Monster {
        let thing = self.get_monster(id).clone();
        self.monsters.entry(id).or_insert(Monster { thing, hit_points: MONSTER_HIT_POINTS })
    }

    pub fn is_monster_alive(&self, id: MonsterId) -> bool {
        self.monsters.get(&id).is_none_or(|monster| monster.hit_points > 0)
    }

    /// Takes one hit point, and removes the monster if that was its last.
    pub fn damage_monster(&mut self, id: MonsterId) {
        self.get_monster_mut(id).hit_points -= 1;
        if !self.is_monster_alive(id) {
            self.set_occupant(id, None);
        }
    }

    pub fn move_monster(&mut self, id: MonsterId, top_left: Cell) {
        self.set_occupant(id, None);
        self.get_monster_mut(id).thing.cell = top_left;
        self.set_occupant(id, Some(id));
    }

    /// Sets the monster of every cell that monster `id` covers.
    fn set_occupant(&mut self, id: MonsterId, occupant: Option<MonsterId>) {
        for cell in self.get_monster(id).bounds().cells() {
            self.get_state_mut(cell).monster = occupant;
        }
    }

    pub fn get_door_kind(&self, cell: Cell) -> Option<DoorKind> {
        self.dungeon.door_at(cell).map(|door| door.kind)
    }

    pub fn has_hidden_door(&self, cell: Cell) -> bool {
        self.get_door_kind(cell) == Some(DoorKind::Secret) && !self.get_state(cell).is_revealed
    }

    pub fn has_closed_small_door(&self, cell: Cell) -> bool {
        self.get_door_kind(cell) == Some(DoorKind::Small) && !self.get_state(cell).is_opened
    }

    pub fn has_hidden_trap(&self, cell: Cell) -> bool {
        let trap = self.get_thing(cell).filter(|thing| thing.built_in_kind() == Some(ThingKind::Trap));
        trap.is_some_and(|trap| !self.get_state(trap.cell).is_revealed)
    }

    /// Reveals the whole of the secret door or trap on `cell`.
    pub fn reveal_cell(&mut self, cell: Cell) {
        if let Some(&door) = self.dungeon.door_at(cell) {
            self.update_door(&door, |state| state.is_revealed = true);
        } else if let Some(top_left) = self.get_thing(cell).map(|trap| trap.cell) {
            self.get_state_mut(top_left).is_revealed = true;
        }
    }

    /// The thing that the recipe placed on `cell`, unless it is a monster or was collected.
    pub fn get_thing(&self, cell: Cell) -> Option<&Thing> {
        let thing = self.dungeon.thing_at(cell).filter(|thing| !is_monster(thing));
        thing.filter(|thing| !self.get_state(thing.cell).is_collected)
    }
}

fn is_monster(thing: &Thing) -> bool {
    thing.built_in_kind() == Some(ThingKind::Monster)
}

fn create_initial_state(dungeon: &Dungeon, cell: Cell) -> CellState {
    let monster = dungeon.thing_at(cell).filter(|thing| is_monster(thing)).map(|thing| thing.cell);
    CellState { monster, ..CellState::default() }
}
