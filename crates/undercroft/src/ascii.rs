//! The map as text, for a terminal.

use crate::{Cell, Door, DoorKind, Dungeon, Grid, Rect};

pub(crate) const START_GLYPH: char = '<';
pub(crate) const EXIT_GLYPH: char = '>';
pub(crate) const SMALL_DOOR_GLYPH: char = 'X';
const WINDOW_GLYPH: u8 = b'W';

impl Dungeon {
    /// The map as lines of text: the tiles' glyphs, with `<` for the start, `>` for the exit,
    /// `S`, `L` and `X` for secret, locked and small doors, `A`, `V`, `{` and `}` for one-way doors to the north,
    /// south, west and east, `W` for windows, and a character for each thing.
    ///
    /// On a hex grid cells are two characters apart and odd rows are shifted right by one.
    pub fn to_ascii(&self) -> String {
        let hex_shift = i32::from(self.grid() == Grid::Hex);
        // The last column holds the newline.
        let text_bounds = Rect::new(0, 0, (self.width() << hex_shift) + 1, self.height());
        let get_index = |Cell { x, y }| text_bounds.index_of(Cell::new((x << hex_shift) + (y & hex_shift), y));

        let mut text = vec![b' '; text_bounds.area() as usize];
        for (y, row) in (0..).zip(self.tiles().chunks(self.width() as usize)) {
            for (x, tile) in (0..).zip(row) {
                text[get_index(Cell { x, y })] = tile.glyph() as u8;
            }
            text[text_bounds.index_of(Cell::new(text_bounds.w - 1, y))] = b'\n';
        }
        for (cell, glyph) in self.iter_feature_glyphs() {
            text[get_index(cell)] = glyph;
        }
        String::from_utf8(text).expect("every glyph is ASCII")
    }

    fn iter_feature_glyphs(&self) -> impl Iterator<Item = (Cell, u8)> {
        let doors = self.doors().iter().filter_map(|door| match door.kind {
            DoorKind::Plain => None,
            DoorKind::OneWay => Some((door.cell, get_one_way_glyph(door))),
            DoorKind::Small => Some((door.cell, SMALL_DOOR_GLYPH as u8)),
            DoorKind::Secret => Some((door.cell, b'S')),
            DoorKind::Locked(_) => Some((door.cell, b'L')),
        });
        let windows = self.windows().iter().map(|&cell| (cell, WINDOW_GLYPH));
        let things = self.things().iter().flat_map(|thing| {
            // Any other initial could be mistaken for a tile, or be wider than a cell.
            let initial = thing.kind.bytes().next().filter(u8::is_ascii_lowercase).unwrap_or(b'?');
            let glyph = thing.built_in_kind().map_or(initial, |kind| kind.glyph() as u8);
            thing.bounds().cells().map(move |cell| (cell, glyph))
        });
        let stairs = [(self.start(), START_GLYPH), (self.exit(), EXIT_GLYPH)];
        doors
            .chain(windows)
            .chain(things)
            .chain(stairs.into_iter().filter_map(|(cell, glyph)| Some((cell?, glyph as u8))))
    }
}

/// An arrowhead in the allowed direction. `<`, `>` and `^` are taken by the stairs and traps.
fn get_one_way_glyph(door: &Door) -> u8 {
    match door.sides[1] - door.sides[0] {
        Cell { y: ..=-1, .. } => b'A',
        Cell { y: 1.., .. } => b'V',
        Cell { x: ..0, .. } => b'{',
        _ => b'}',
    }
}
