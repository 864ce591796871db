//! A square body that moves over a square grid by side steps.

use super::{Cell, Grid, Mask, Rect, WordNeighbourhood};

/// Its position is its middle cell, rounded up and left.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    /// The side length, from 1 to 4.
    pub size: i32,
}

impl Body {
    #[inline]
    pub(crate) const fn get_rect(self, position: Cell) -> Rect {
        let offset = (self.size - 1) / 2;
        Rect::new(position.x - offset, position.y - offset, self.size, self.size)
    }

    /// The positions at which the body covers `cell`. Some may be off the map.
    pub(crate) fn iterate_covering_positions(self, cell: Cell) -> impl Iterator<Item = Cell> {
        Rect::new(cell.x - self.size / 2, cell.y - self.size / 2, self.size, self.size).cells()
    }

    /// The cells of the body's face in the direction of the unit vector `step`.
    pub(crate) fn get_face(self, position: Cell, step: Cell) -> Rect {
        let rect = self.get_rect(position);
        rect.intersection(rect.translate(Cell::new(step.x * (self.size - 1), step.y * (self.size - 1))))
    }

    /// Whether `mask` holds every cell of the body.
    pub(crate) fn fits_at(self, mask: &Mask, position: Cell) -> bool {
        self.get_rect(position).cells().all(|cell| mask.contains(cell))
    }

    /// Whether the body fits in `mask` at some position that covers `cell`.
    pub(crate) fn can_cover(self, mask: &Mask, cell: Cell) -> bool {
        self.iterate_covering_positions(cell).any(|position| self.fits_at(mask, position))
    }

    /// The positions at which the body fits in `mask`.
    pub(crate) fn find_positions(self, mask: &Mask) -> Mask {
        let erode = |neighbourhood: WordNeighbourhood| {
            neighbourhood
                .orthogonal
                .iter()
                .chain(&neighbourhood.diagonal)
                .fold(neighbourhood.cells, |all, word| all & word)
        };
        let positions = if self.size > 2 { mask.map_neighbourhoods(Grid::Square, erode) } else { mask.clone() };
        if self.size % 2 == 1 {
            return positions;
        }
        positions.map_neighbourhoods(Grid::Square, |neighbourhood| {
            let ([_, east, _, south], [.., south_east]) = (neighbourhood.orthogonal, neighbourhood.diagonal);
            neighbourhood.cells & east & south & south_east
        })
    }
}
