//! Maps a maze of one-cell passages to one whose passages are as wide as the clearance. Walls stay one cell thick.

use crate::geometry::{Cell, Mask, Rect};
use crate::level::Level;

/// In the reduced maze, odd rows and columns are passages and even ones are walls.
pub(super) struct MazeScale {
    /// The width of a passage and its wall.
    pitch: i32,
    /// The map cell of the reduced maze's top left corner.
    origin: Cell,
    window: Rect,
}

impl MazeScale {
    pub(super) fn new(clearance: i32, window: Rect) -> Self {
        let pitch = clearance + 1;
        Self { pitch, origin: Cell::new(window.x / pitch * pitch, window.y / pitch * pitch), window }
    }

    /// The map cells of a reduced cell.
    fn get_rect(&self, cell: Cell) -> Rect {
        let [(x, w), (y, h)] = [cell.x, cell.y]
            .map(|index| (index / 2 * self.pitch + index % 2, if index % 2 == 1 { self.pitch - 1 } else { 1 }));
        Rect::new(x, y, w, h).translate(self.origin)
    }

    /// The reduced cells that lie wholly in `rock`, a mask relative to the window.
    pub(super) fn reduce_rock(&self, rock: &Mask) -> Mask {
        let extent = Cell::new(self.window.right(), self.window.bottom()) - self.origin;
        let mut reduced = Mask::new(extent.x / self.pitch * 2 + 3, extent.y / self.pitch * 2 + 3);
        let is_rock =
            |&cell: &Cell| self.get_rect(cell).cells().all(|cell| rock.contains(cell - self.window.top_left()));
        reduced.bounds().expand(-1).cells().filter(is_rock).for_each(|cell| reduced.insert(cell));
        reduced
    }

    pub(super) fn carve_corridors(&self, level: &mut Level, reduced: &Mask) {
        reduced.cells().for_each(|cell| level.carve_corridor_rect(self.get_rect(cell)));
    }
}
