//! The symbols drawn on cells, and their colour, glyph and icon.

use super::palette::{EXIT, SMALL_KEY, START, get_key_color};
use super::picture::{Color, rgb};
use crate::ascii::{EXIT_GLYPH, START_GLYPH};
use crate::dungeon::ThingKind;
use crate::{Cell, Dungeon, Thing};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Symbol {
    Start,
    Exit,
    Player,
    Key(u32),
    BuiltIn(ThingKind),
    /// A custom kind, drawn as its initial.
    Other(char),
}

/// Path data in hundredths of a cell, in painting order.
pub(crate) struct Icon {
    /// Filled with the symbol's colour, and outlined in ink.
    pub body: &'static str,
    /// Stroked in ink.
    pub dark_strokes: &'static str,
    /// Filled with ink.
    pub dark_fills: &'static str,
    /// Stroked in white.
    pub light_strokes: &'static str,
}

impl Symbol {
    pub fn from_thing(thing: &Thing) -> Self {
        match thing.built_in_kind() {
            Some(ThingKind::Key) => Self::Key(thing.key.unwrap_or(1)),
            Some(kind) => Self::BuiltIn(kind),
            None => Self::Other(thing.kind.chars().next().unwrap_or('?')),
        }
    }

    pub fn iter_stairs(dungeon: &Dungeon) -> impl Iterator<Item = (Self, Cell)> {
        let stairs = [(Self::Start, dungeon.start()), (Self::Exit, dungeon.exit())];
        stairs.into_iter().filter_map(|(symbol, cell)| Some((symbol, cell?)))
    }

    pub fn color(self) -> Color {
        match self {
            Self::Start => START,
            Self::Exit => EXIT,
            Self::Player => rgb(0x2f7fe0),
            Self::Key(key) => get_key_color(key),
            Self::BuiltIn(ThingKind::Monster) => rgb(0xe2705a),
            Self::BuiltIn(ThingKind::Chest) => rgb(0xcf9a55),
            Self::BuiltIn(ThingKind::Loot) => rgb(0x6fd0d8),
            Self::BuiltIn(ThingKind::Trap) => rgb(0xf2c94c),
            Self::BuiltIn(ThingKind::Decor) => rgb(0xb9a98c),
            Self::BuiltIn(ThingKind::Pillar) => rgb(0xa9a59c),
            Self::BuiltIn(ThingKind::SmallKey) => SMALL_KEY,
            Self::Other(_) | Self::BuiltIn(ThingKind::Key) => rgb(0xb9b0dc),
        }
    }

    pub fn glyph(self) -> char {
        match self {
            Self::Start => START_GLYPH,
            Self::Exit => EXIT_GLYPH,
            Self::Player => '@',
            Self::Key(_) => ThingKind::Key.glyph(),
            Self::BuiltIn(kind) => kind.glyph(),
            Self::Other(initial) => initial,
        }
    }

    pub fn icon(self) -> Icon {
        let (body, dark_strokes, dark_fills, light_strokes) = match self {
            Self::Start => ("M-20-44L20-44L45 42L-45 42Z", "M-25-26L25-26M-31-6L31-6M-38 17L38 17", "", ""),
            Self::Exit => (
                "M-45-44L45-44L45 44L-45 44Z",
                "M-45-21L45-21M-45 0L45 0M-45 18L45 18",
                "M-45-44L-16 31L16 31L45-44L45 44L-45 44Z",
                "",
            ),
            Self::Player => ("O0 0 43", "", "", "O0-14 11M-20 24Q-18 4 0 4Q18 4 20 24Z"),
            Self::Key(_) => (
                "M-8-7L42-7L42 22L30 22L30 7L22 7L22 18L11 18L11 7L-8 7Q-13 20-26 20Q-45 18-45 0Q-45-18-26-20Q-13-20-8-7Z",
                "",
                "O-27 0 7",
                "",
            ),
            Self::BuiltIn(ThingKind::Monster) => (
                "M-14-24Q0-30 14-24Q28-26 31-42Q44-20 30-8Q35 12 19 20L17 37L-17 37L-19 20Q-35 12-30-8Q-44-20-31-42Q-28-26-14-24Z",
                "M-6 26L-6 36M6 26L6 36",
                "M-23-9L-4 1Q-20 14-23-9ZM23-9L4 1Q20 14 23-9Z",
                "",
            ),
            Self::BuiltIn(ThingKind::Chest) => {
                ("M-37 27L-37-10Q-36-27-20-27L20-27Q36-27 37-10L37 27Z", "M-37-4L37-4", "M-8-11L8-11L8 12L-8 12Z", "")
            }
            Self::BuiltIn(ThingKind::Loot) => ("M-18-25L18-25L33-7L0 32L-33-7Z", "M-33-7L33-7M-11-7L0 30L11-7", "", ""),
            Self::BuiltIn(ThingKind::Trap) => {
                ("M-39 28L-28-18L-14 20L0-34L14 20L28-18L39 28Z", "M-42 29L42 29", "", "")
            }
            Self::BuiltIn(ThingKind::Decor) => {
                ("M-14-31L14-31L9-18Q29-10 25 8Q22 22 11 31L-11 31Q-22 22-25 8Q-29-10-9-18Z", "M-23 0L23 0", "", "")
            }
            Self::BuiltIn(ThingKind::Pillar) => ("O0 0 33", "O0 0 19", "", ""),
            // Upright, so that it differs from a numbered key in monochrome too.
            Self::BuiltIn(ThingKind::SmallKey) => {
                ("M-20-40L20-40L20-4L8-4L8 10L22 10L22 22L8 22L8 28L22 28L22 40L-8 40L-8-4L-20-4Z", "", "O0-22 7", "")
            }
            Self::Other(_) | Self::BuiltIn(ThingKind::Key) => ("O0 0 39", "", "", ""),
        };
        Icon { body, dark_strokes, dark_fills, light_strokes }
    }
}
