//! The geometry of wide doors and of windows.

use super::Door;
use crate::geometry::{Cell, Rect};

impl Door {
    /// The cells of the whole door: more than `cell` only if it has a `group`.
    pub fn bounds(&self) -> Rect {
        if self.group.is_none() {
            return Rect::spanning(self.cell, self.cell);
        }
        let [first, last] = self.flanks.map(|flank| {
            let offset = self.cell - flank;
            flank + Cell::new(offset.x.signum(), offset.y.signum())
        });
        Rect::spanning(first, last)
    }
}

#[cfg(feature = "draw")]
impl super::Dungeon {
    /// The window on `cell` as a plain door, whose geometry it shares. Adjacent windows form a wide one.
    pub(crate) fn get_window_opening(&self, cell: Cell) -> Door {
        let count_open_sides = |step| [cell - step, cell + step].map(|side| u8::from(self.is_walkable(side)));
        let (east, south) = (Cell::new(1, 0), Cell::new(0, 1));
        let [horizontal, vertical] = [east, south].map(|step| count_open_sides(step).iter().sum::<u8>());
        let (step, across) = if horizontal >= vertical { (east, south) } else { (south, east) };
        let flanks = [Cell::default() - across, across].map(|offset| {
            let mut flank = cell + offset;
            while self.has_window(flank) {
                flank = flank + offset;
            }
            flank
        });
        let group = (flanks != [cell - across, cell + across]).then(|| flanks[0].pack());
        Door { cell, kind: super::DoorKind::Plain, flanks, sides: [cell - step, cell + step], group, line: 0 }
    }
}
