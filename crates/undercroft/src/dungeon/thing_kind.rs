//! The built-in kinds of thing. Any other word is a kind of the user's own.

use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub(crate) enum ThingKind {
    Monster,
    Chest,
    Loot,
    Trap,
    Decor,
    Pillar,
    /// This and the next are placed with their locks, so `place` does not list them.
    Key,
    SmallKey,
}

impl ThingKind {
    pub(crate) const fn help(self) -> &'static str {
        match self {
            Self::Monster => "Something to fight.",
            Self::Chest => "A treasure chest.",
            Self::Loot => "Something to pick up.",
            Self::Trap => "Hurts whoever steps on it.",
            Self::Decor => "Rubble and the like.",
            Self::Pillar => "A column that one can walk past.",
            Self::Key => "Opens the doors that are locked with its number.",
            Self::SmallKey => "Opens any one small door.",
        }
    }

    /// Its character in text maps.
    pub(crate) const fn glyph(self) -> char {
        match self {
            Self::Monster => 'M',
            Self::Chest => '=',
            Self::Loot => '$',
            Self::Trap => '^',
            Self::Decor => '*',
            Self::Pillar => 'O',
            Self::Key => 'K',
            Self::SmallKey => 'F',
        }
    }

    pub(crate) const fn is_visible_to_players(self) -> bool {
        matches!(self, Self::Decor | Self::Pillar)
    }
}
