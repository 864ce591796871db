//! The colours of each theme.

use super::picture::{Color, rgb};
use super::style::{Style, Theme};
use crate::Tile;

pub(super) struct Palette {
    /// Flat cell colours, indexed by `Tile as usize`. The colour of `Tile::Rock` is the background.
    pub tiles: [Color; 6],
    /// The colour of outlines and text.
    pub ink: Color,
    /// A colour that contrasts with `ink`.
    pub contrast: Color,
}

const INK_LIGHT: Palette = Palette {
    tiles: [rgb(0xeee5d1), rgb(0x4d443b), rgb(0xfffdf6), rgb(0xfffdf6), rgb(0xc08a4a), rgb(0xb4d6e0)],
    ink: rgb(0x241f1b),
    contrast: rgb(0xfffdf6),
};

const INK_DARK: Palette = Palette {
    tiles: [rgb(0x171513), rgb(0xb9b29f), rgb(0x3a3631), rgb(0x3a3631), rgb(0xc08a4a), rgb(0x35627d)],
    ink: rgb(0xe9e1cc),
    contrast: rgb(0x3a3631),
};

const TILES: Palette = Palette {
    tiles: [rgb(0x1d2029), rgb(0x565d70), rgb(0xe4d9bf), rgb(0xbfae8c), rgb(0xa9642c), rgb(0x62a8d6)],
    ink: rgb(0x1d2029),
    contrast: rgb(0xfffdf6),
};

const GLYPHS: Palette = Palette {
    tiles: [rgb(0x0b0c10), rgb(0xa39a88), rgb(0x23262e), rgb(0x3a3223), rgb(0xe0a045), rgb(0x1d4a7a)],
    ink: rgb(0xf2f2f2),
    contrast: rgb(0x0b0c10),
};

pub(super) const START: Color = rgb(0x62b97f);
pub(super) const EXIT: Color = rgb(0xee6f4f);
pub(super) const SECRET: Color = rgb(0xb455c8);
pub(super) const ONE_WAY: Color = rgb(0x8fdc6a);
pub(super) const SMALL_KEY: Color = rgb(0xc9d1da);
pub(super) const WINDOW: Color = rgb(0x9fe0ee);
pub(super) const HIGHLIGHT: Color = rgb(0xf08a1c);

/// Distinguishable with the common types of colour blindness too.
const CATEGORICAL_COLORS: [Color; 8] = [
    rgb(0xf0b429),
    rgb(0x3d9be9),
    rgb(0xe8669f),
    rgb(0x2fbf9b),
    rgb(0xee7733),
    rgb(0x9a7be0),
    rgb(0xa4c639),
    rgb(0x66ccee),
];

impl Palette {
    pub fn for_style(style: Style) -> &'static Self {
        match style.theme {
            Theme::Ink if style.dark => &INK_DARK,
            Theme::Ink => &INK_LIGHT,
            Theme::Tiles => &TILES,
            Theme::Glyphs => &GLYPHS,
        }
    }

    pub fn get_tile_color(&self, tile: Tile) -> Color {
        *self.tiles.get(tile as usize).unwrap_or(&self.tiles[0])
    }

    /// Light lines on a dark background appear heavier than the reverse, so they get a lower opacity.
    pub fn get_hatching_color(&self) -> Color {
        let is_dark = self.background().0[1] < self.ink.0[1];
        self.background().blend_with(self.ink.with_opacity(if is_dark { 52 } else { 84 }))
    }

    pub fn background(&self) -> Color {
        self.get_tile_color(Tile::Rock)
    }
}

/// A tile's colour in the theme `tiles`.
pub fn get_tile_color(tile: Tile) -> Color {
    TILES.get_tile_color(tile)
}

/// The categorical colour for `index`, cyclically. It distinguishes keys or regions.
pub(super) fn get_categorical_color(index: u32) -> Color {
    CATEGORICAL_COLORS[index as usize % CATEGORICAL_COLORS.len()]
}

/// The colour that a key shares with its locks.
pub(super) fn get_key_color(key: u32) -> Color {
    get_categorical_color(key.wrapping_sub(1))
}
