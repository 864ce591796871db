//! Parses a prefab's text art into cells.

use std::sync::{Arc, OnceLock};

use crate::error::Error;
use crate::geometry::{Cell, Grid, Mask};
use crate::graph::Regions;
use crate::syntax::{Statement, Token, is_blank};

/// The cell type that a character of the art denotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Floor,
    Wall,
    Doorway,
}

#[derive(Clone, Debug)]
pub(crate) struct Prefab {
    pub name: Arc<str>,
    width: i32,
    height: i32,
    marks: Vec<(Cell, Mark)>,
    /// The column and line of the recipe at which its top left cell stands, from 1.
    source_origin: Cell,
    /// By grid.
    enclosure_errors: [OnceLock<Option<Error>>; 2],
}

impl Prefab {
    pub(super) fn parse(name: Arc<str>, statement: &Statement) -> Result<Self, Error> {
        let mut marks = Vec::new();
        for (row, y) in statement.art.iter().zip(0..) {
            let mut rest = Token { text: row.text.trim_end_matches(is_blank), ..*row };
            for (character, x) in rest.text.chars().zip(0..) {
                let token = rest.split_prefix(character.len_utf8());
                let mark = match character {
                    '.' => Mark::Floor,
                    '#' => Mark::Wall,
                    '+' => Mark::Doorway,
                    '\t' => {
                        return Err(token.create_error("a tab inside a prefab's art has no fixed width; use spaces"));
                    }
                    _ if is_blank(character) => continue,
                    _ => {
                        return Err(token.create_error(format!(
                            "`{character}` is not allowed in the art of `{name}`; use `.`, `#`, `+` or a space, and close the art with `end`"
                        )));
                    }
                };
                marks.push((Cell::new(x, y), mark));
            }
        }
        if !marks.iter().any(|&(_, mark)| mark == Mark::Floor) {
            return Err(statement.verb.create_error(format!("the prefab `{name}` has no floor; draw some with `.`")));
        }
        let columns = marks.iter().map(|(cell, _)| cell.x);
        let (left, right) = columns.fold((i32::MAX, 0), |(left, right), x| (left.min(x), right.max(x)));
        let (top, bottom) = (marks[0].0.y, marks[marks.len() - 1].0.y);
        let (width, height) = (right - left + 1, bottom - top + 1);
        if width.max(height) > super::MAX_SIDE_LENGTH {
            let limit = super::MAX_SIDE_LENGTH;
            return Err(statement.verb.create_error(format!(
                "the prefab `{name}` is {width}x{height}, larger than any map; the limit is {limit} cells per side"
            )));
        }
        for (cell, _) in &mut marks {
            *cell = *cell - Cell::new(left, top);
        }
        let source_origin = Cell::new(left + 1, statement.art[top as usize].line as i32);
        Ok(Self { name, width, height, marks, source_origin, enclosure_errors: Default::default() })
    }

    /// The error for floor that the prefab's own walls enclose, wherever it is placed.
    pub(crate) fn get_enclosure_error(&self, grid: Grid) -> Option<&Error> {
        let find_error = || {
            // On hex, the row parity of the placement decides which cells are neighbours.
            let mut enclosed = (0..grid.row_period()).map(|parity| self.find_enclosed_cells(grid, parity));
            let cells = enclosed.try_fold(Vec::new(), |_, cells| (!cells.is_empty()).then_some(cells))?;
            let (Cell { x: column, y: line }, name) = (self.source_origin + cells[0].0, &self.name);
            let has_doorway = self.marks.iter().any(|&(_, mark)| mark == Mark::Doorway);
            let is_sealed = cells.len() == self.marks.iter().filter(|&&(_, mark)| mark != Mark::Wall).count();
            let message = if is_sealed && !has_doorway {
                format!("the prefab `{name}` cannot be entered; give it a `+` or a gap in its walls")
            } else {
                format!(
                    "the cell at line {line}, column {column} of the prefab `{name}` is enclosed by walls, and diagonal steps do not count; open a wall next to it, or make it `#`"
                )
            };
            let text = if cells[0].1 == Mark::Floor { "." } else { "+" }.to_owned();
            Some(Error { line: line as u32, column: column as u32, text, message })
        };
        self.enclosure_errors[grid as usize].get_or_init(find_error).as_ref()
    }

    fn find_enclosed_cells(&self, grid: Grid, row_parity: i32) -> Vec<(Cell, Mark)> {
        let offset = Cell::new(2, 2 + row_parity);
        let mut passable = Mask::new(self.width + 4, self.height + 5);
        passable.fill_rect(passable.bounds().expand(-1));
        self.cells(Mark::Wall, 0, false).for_each(|wall| _ = passable.remove(wall + offset));
        // Region 0 is the margin around the art.
        let regions = Regions::label_by_sides(&passable, grid);
        self.marks.iter().copied().filter(|&(cell, _)| regions.at(cell + offset) > Some(0)).collect()
    }

    pub(crate) fn mark_count(&self) -> i32 {
        self.marks.len() as i32
    }

    /// Width and height after this many quarter turns.
    pub(crate) fn size(&self, turns: i32) -> (i32, i32) {
        if turns % 2 == 0 { (self.width, self.height) } else { (self.height, self.width) }
    }

    /// The cells with this mark, from the top left, once mirrored left to right and then turned clockwise.
    pub(crate) fn cells(&self, expected: Mark, turns: i32, is_mirrored: bool) -> impl Iterator<Item = Cell> {
        let (right, bottom) = (self.width - 1, self.height - 1);
        self.marks.iter().filter(move |(_, mark)| *mark == expected).map(move |&(Cell { x, y }, _)| {
            let x = if is_mirrored { right - x } else { x };
            match turns {
                0 => Cell::new(x, y),
                1 => Cell::new(bottom - y, x),
                2 => Cell::new(right - x, bottom - y),
                _ => Cell::new(y, right - x),
            }
        })
    }
}
