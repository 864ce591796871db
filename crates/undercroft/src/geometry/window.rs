//! Copies part of a mask, so that a step confined to an area costs no more than that area.

use super::{Cell, Mask, Rect};

/// Cells kept around the area, so that neighbours and maze nodes next to it lie inside the window.
const MARGIN: i32 = 4;

impl Mask {
    /// The part of the map around `area`. It starts on a word, and on a row that is a multiple of 4, which
    /// preserves the row parity of hex cells and of hex maze nodes.
    pub(crate) fn compute_window(&self, area: Rect) -> Rect {
        let padded = area.expand(MARGIN).intersection(self.bounds());
        let (x, y) = (padded.x & !63, padded.y & !3);
        Rect::new(x, y, ((padded.right() + 63) & !63) - x, padded.bottom() - y).intersection(self.bounds())
    }

    /// The cells inside a window from [`Self::compute_window`], relative to its top left.
    pub(crate) fn crop(&self, window: Rect) -> Self {
        if window == self.bounds() {
            return self.clone();
        }
        let mut cropped = Self::new(window.w, window.h);
        for y in 0..window.h {
            let row = cropped.row_mut(y);
            row.copy_from_slice(&self.row(window.y + y)[window.x as usize / 64..][..row.len()]);
        }
        cropped
    }

    /// Adds the cells of a cropped mask whose window starts at `origin`.
    pub(crate) fn add_cropped(&mut self, cropped: &Self, origin: Cell) {
        if cropped.bounds() == self.bounds() {
            return self.union_with(cropped);
        }
        for y in 0..cropped.bounds().h {
            let words = &mut self.row_mut(origin.y + y)[origin.x as usize / 64..];
            words.iter_mut().zip(cropped.row(y)).for_each(|(word, added)| *word |= added);
        }
    }
}
