//! The rules of a turn.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::monsters::Chasers;
use super::world::{MonsterId, World};
use super::{Direction, Event};
use crate::dungeon::ThingKind;
use crate::{Cell, DoorKind, Dungeon, Thing};

const MAX_HIT_POINTS: u32 = 10;
const TRAP_DAMAGE: u32 = 2;
const CHEST_HEALING: u32 = 3;
const CHEST_LOOT: u32 = 3;
/// Without regeneration, the cumulative damage of a long level would always be fatal.
const STEPS_PER_HEAL: u32 = 20;
const SEARCH_RADIUS: u32 = 2;

/// One attempt at one level.
pub struct Game {
    pub(super) world: World,
    pub(super) status: Status,
    chasers: Chasers,
    /// The remaining cells of the travel route, in reverse order.
    pub(super) route: Vec<Cell>,
    events: Vec<Event>,
    start: Cell,
}

/// The player's state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "WalkStatus"))]
pub struct Status {
    /// The player's cell.
    pub position: Cell,
    /// The game is lost at 0.
    pub hit_points: u32,
    /// The initial and maximum hit points.
    pub full_hit_points: u32,
    /// The keys held, in the order found. A key opens all of its doors.
    pub keys: Vec<u32>,
    /// The small keys held. Each opens one small door.
    pub small_keys: u32,
    /// Treasure picked up.
    pub loot: u32,
    /// Monsters killed.
    pub slain: u32,
    /// Cells walked. Fighting and searching take turns but no steps.
    pub steps: u32,
    /// How the game ended, if it has.
    pub outcome: Option<Outcome>,
}

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Outcome {
    /// The player reached the exit.
    Won,
    /// The player has no hit points.
    Lost,
}

/// The dungeon lacks a start or an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level to walk needs a start and a way down; add `{missing}` to the recipe")]
pub struct UnplayableError {
    missing: &'static str,
}

impl Game {
    /// Puts the player on the dungeon's start.
    pub fn new(dungeon: impl Into<Arc<Dungeon>>) -> Result<Self, UnplayableError> {
        let dungeon = dungeon.into();
        let start = match (dungeon.start(), dungeon.exit()) {
            (Some(start), Some(_)) => Ok(start),
            (Some(_), None) => Err("exit"),
            (None, Some(_)) => Err("start"),
            (None, None) => Err("start` and `exit"),
        }
        .map_err(|missing| UnplayableError { missing })?;
        Ok(Self::with_start(dungeon, start))
    }

    /// Begins the level again.
    pub fn restart_level(&mut self) {
        *self = Self::with_start(self.world.dungeon.clone(), self.start);
    }

    fn with_start(dungeon: Arc<Dungeon>, start: Cell) -> Self {
        let mut game = Self {
            start,
            world: World::new(dungeon),
            status: Status {
                position: start,
                hit_points: MAX_HIT_POINTS,
                full_hit_points: MAX_HIT_POINTS,
                keys: Vec::new(),
                small_keys: 0,
                loot: 0,
                slain: 0,
                steps: 0,
                outcome: None,
            },
            chasers: Chasers::default(),
            route: Vec::new(),
            events: Vec::new(),
        };
        game.trigger_cell();
        game.update_visibility();
        game
    }

    /// The level being played, as it was made.
    pub fn dungeon(&self) -> &Dungeon {
        &self.world.dungeon
    }

    /// The player's state.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// What happened in the last move.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The sentences of [`Self::events`], with each key under its label if it has one.
    pub fn describe_events(&self) -> String {
        let sentences = self.events.iter().map(|event| {
            let key = event.get_key().and_then(|key| self.dungeon().things().get(key as usize - 1));
            fmt::from_fn(|f| event.write_sentence(f, key.and_then(|key| key.label.as_deref()))).to_string()
        });
        sentences.collect::<Vec<_>>().join(" ")
    }

    /// The number of keys on the level, small ones aside.
    pub fn count_keys(&self) -> u32 {
        self.dungeon().iterate_keys().filter(|thing| thing.key.is_some()).count() as u32
    }

    /// The number of small keys on the level.
    pub fn count_small_keys(&self) -> u32 {
        self.dungeon().iterate_keys().filter(|thing| thing.key.is_none()).count() as u32
    }

    /// Moves one cell in `direction`, opening a door or attacking a monster there. Moving into a wall takes no turn,
    /// unless it is a secret door.
    pub fn move_player(&mut self, direction: Direction) {
        self.route.clear();
        let (grid, from) = (self.dungeon().grid(), self.status.position);
        if let Some(cell) = direction.find_neighbour(grid, from, |cell| self.can_step(from, cell)) {
            self.move_into_cell(cell);
        }
    }

    /// Spends a turn finding the secret doors and traps nearby.
    pub fn search_nearby(&mut self) {
        self.route.clear();
        if !self.begin_move() {
            return;
        }
        for cell in self.world.compute_fov(self.status.position, SEARCH_RADIUS) {
            if self.world.has_hidden_door(cell) {
                self.reveal_cell(cell, Event::DoorFound);
            } else if self.world.has_hidden_trap(cell) {
                self.reveal_cell(cell, Event::TrapFound);
            }
        }
        if self.events.is_empty() {
            self.events.push(Event::NothingFound);
        }
        self.end_turn();
    }

    /// Whether `to` is walkable and has no door that is hidden or stops a player on `from`. Monsters are ignored.
    pub(super) fn can_step(&self, from: Cell, to: Cell) -> bool {
        self.dungeon().is_walkable(to) && !self.world.has_hidden_door(to) && self.find_obstacle(from, to).is_none()
    }

    pub(super) fn move_into_cell(&mut self, cell: Cell) {
        if !self.begin_move() {
            return;
        }
        self.events.extend(self.find_obstacle(self.status.position, cell));
        if !self.events.is_empty() || !self.dungeon().is_walkable(cell) {
            return;
        }
        if self.world.has_hidden_door(cell) {
            self.reveal_cell(cell, Event::DoorFound);
        } else if let Some(id) = self.world.get_state(cell).monster {
            self.attack_monster(id);
        } else {
            self.enter_cell(cell);
        }
        self.end_turn();
    }

    /// Clears the last move's events and returns `true`, unless the game is over.
    fn begin_move(&mut self) -> bool {
        let is_running = self.status.outcome.is_none();
        if is_running {
            self.events.clear();
        }
        is_running
    }

    /// The event of a step that a door or a window stops.
    fn find_obstacle(&self, from: Cell, to: Cell) -> Option<Event> {
        let Some(door) = self.dungeon().door_at(to) else {
            return self.dungeon().has_window(to).then_some(Event::WindowBlocked);
        };
        match door.kind {
            DoorKind::Locked(key) if !self.status.keys.contains(&key) => Some(Event::DoorLocked(key)),
            DoorKind::Small if self.status.small_keys == 0 && !self.world.is_open(to) => Some(Event::SmallDoorLocked),
            DoorKind::OneWay
                if !door.is_entrance(self.dungeon().grid(), from) && !self.world.is_same_door(door, from) =>
            {
                Some(Event::OneWayDoorBlocked)
            }
            _ => None,
        }
    }

    fn reveal_cell(&mut self, cell: Cell, event: Event) {
        self.world.reveal_cell(cell);
        self.events.push(event);
    }

    fn attack_monster(&mut self, id: MonsterId) {
        self.world.damage_monster(id);
        if self.world.is_monster_alive(id) {
            return self.events.push(Event::MonsterDamaged);
        }
        self.status.slain += 1;
        self.events.push(Event::MonsterKilled);
        self.collect_key(self.world.get_monster(id).held_key);
    }

    fn enter_cell(&mut self, cell: Cell) {
        self.close_one_way_door(cell);
        self.open_door(cell);
        self.status.position = cell;
        self.status.steps += 1;
        if self.status.steps.is_multiple_of(STEPS_PER_HEAL) {
            self.heal_player(1);
        }
        self.trigger_cell();
    }

    /// Closes the one-way door in which the player stands, if the step to `next_cell` leaves it.
    fn close_one_way_door(&mut self, next_cell: Cell) {
        let Some(&door) = self.dungeon().door_at(self.status.position) else { return };
        if door.kind == DoorKind::OneWay && !self.world.is_same_door(&door, next_cell) {
            self.world.update_door(&door, |state| state.is_opened = false);
            let has_passed = !door.is_entrance(self.dungeon().grid(), next_cell);
            self.events.extend(has_passed.then_some(Event::OneWayDoorPassed));
        }
    }

    fn open_door(&mut self, cell: Cell) {
        let Some(&door) = self.dungeon().door_at(cell).filter(|_| !self.world.is_open(cell)) else { return };
        self.world.update_door(&door, |state| state.is_opened = true);
        match door.kind {
            DoorKind::Locked(key) => self.events.push(Event::DoorUnlocked(key)),
            DoorKind::Small => {
                self.status.small_keys -= 1;
                self.events.push(Event::SmallDoorUnlocked);
            }
            _ => {}
        }
    }

    /// Applies the effect of the thing or exit on the player's cell.
    fn trigger_cell(&mut self) {
        let cell = self.status.position;
        if let Some(thing) = self.world.get_thing(cell).cloned() {
            match thing.built_in_kind() {
                Some(ThingKind::Loot) => self.collect_item(&thing, 1, Event::LootCollected),
                Some(ThingKind::Chest) => {
                    self.heal_player(CHEST_HEALING);
                    self.collect_item(&thing, CHEST_LOOT, Event::ChestOpened);
                }
                Some(ThingKind::Trap) if self.world.has_hidden_trap(cell) => {
                    self.reveal_cell(cell, Event::TrapTriggered);
                    self.damage_player(TRAP_DAMAGE);
                }
                _ if self.dungeon().is_small_key(&thing) => {
                    self.status.small_keys += 1;
                    self.collect_item(&thing, 0, Event::SmallKeyCollected);
                }
                _ => self.world.get_state_mut(thing.cell).is_collected = thing.key.is_some(),
            }
            self.collect_key(thing.key.or(thing.held_key));
        }
        if self.dungeon().exit() == Some(cell) {
            self.status.outcome.get_or_insert(Outcome::Won);
        }
    }

    fn collect_item(&mut self, thing: &Thing, loot: u32, event: Event) {
        self.world.get_state_mut(thing.cell).is_collected = true;
        self.status.loot += loot;
        self.events.push(event);
    }

    fn collect_key(&mut self, key: Option<u32>) {
        if let Some(key) = key.filter(|key| !self.status.keys.contains(key)) {
            self.status.keys.push(key);
            self.events.push(Event::KeyCollected(key));
        }
    }

    fn heal_player(&mut self, hit_points: u32) {
        self.status.hit_points = (self.status.hit_points + hit_points).min(MAX_HIT_POINTS);
    }

    fn damage_player(&mut self, hit_points: u32) {
        self.route.clear();
        self.status.hit_points = self.status.hit_points.saturating_sub(hit_points);
        if self.status.hit_points == 0 {
            self.status.outcome = Some(Outcome::Lost);
        }
    }

    fn end_turn(&mut self) {
        if self.status.outcome.is_none() {
            let damage = self.chasers.run_turn(&mut self.world, self.status.position);
            if damage > 0 {
                self.events.push(Event::PlayerDamaged);
                self.damage_player(damage);
            }
        }
        self.update_visibility();
    }

    fn update_visibility(&mut self) {
        let visible_cells = self.world.update_fov(self.status.position);
        if self.status.outcome.is_none() && self.chasers.alert_monsters(&self.world, &visible_cells) {
            self.events.push(Event::MonsterAlerted);
            self.route.clear();
        }
    }
}
