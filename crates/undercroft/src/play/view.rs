//! What the player is shown.

use super::Game;
use crate::draw::{self, DoorState, FogOfWar, Viewport, Visibility};
use crate::{Cell, Door, Thing};

impl Game {
    /// A viewport of `width` by `height` pixels, centred on the player and clamped to the map. A smaller map is
    /// centred. `scale` is in pixels per cell.
    pub fn compute_viewport(&self, width: u32, height: u32, scale: f64) -> Viewport {
        let player = draw::get_cell_center(self.dungeon().grid(), self.status.position);
        let extent = draw::get_map_extent(self.dungeon());
        let compute_origin = |player: f64, extent: f64, pixels: u32| {
            let visible_length = f64::from(pixels) / scale;
            let origin = if visible_length < extent {
                (player - visible_length / 2.0).clamp(0.0, extent - visible_length)
            } else {
                (extent - visible_length) / 2.0
            };
            // Rounded to whole pixels, so that lines stay sharp.
            (origin * scale).round() / scale
        };
        Viewport {
            x: compute_origin(player.x, extent.x, width),
            y: compute_origin(player.y, extent.y, height),
            scale,
            width,
            height,
        }
    }
}

impl FogOfWar for Game {
    fn get_visibility(&self, cell: Cell) -> Visibility {
        if self.world.is_visible(cell) {
            Visibility::Visible
        } else if self.world.was_seen(cell) {
            Visibility::Remembered
        } else {
            Visibility::Unseen
        }
    }

    fn get_door_state(&self, door: &Door) -> DoorState {
        if self.world.has_hidden_door(door.cell) {
            DoorState::Hidden
        } else if self.world.is_open(door.cell) {
            DoorState::Open
        } else {
            DoorState::Closed
        }
    }

    fn get_thing(&self, cell: Cell) -> Option<&Thing> {
        if !self.world.was_seen(cell) {
            return None;
        }
        if let Some(id) = self.world.get_state(cell).monster.filter(|_| self.world.is_visible(cell)) {
            return Some(self.world.get_monster(id));
        }
        self.world.get_thing(cell).filter(|_| !self.world.has_hidden_trap(cell))
    }

    fn get_player_cell(&self) -> Cell {
        self.status.position
    }
}
