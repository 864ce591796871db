//! Rendering options.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// Declares an enum that users choose from by name.
macro_rules! named_enum {
    ($(#[$meta:meta])* $choice:ident { $($(#[$doc:meta])* $variant:ident $label:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
        #[serde(rename_all = "lowercase")]
        #[strum(serialize_all = "lowercase")]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub enum $choice {
            $($(#[$doc])* $variant,)*
        }

        impl $choice {
            /// Every choice, in the order of a menu.
            pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

            /// Its name in links and on the command line.
            pub fn name(self) -> &'static str {
                self.into()
            }

            /// Its entry in a menu.
            pub fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)* }
            }

            /// The choice with this name, in any letter case.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.into_iter().find(|choice| choice.name().eq_ignore_ascii_case(name))
            }
        }
    };
}

named_enum! {
    /// The visual theme.
    #[derive(Default)]
    Theme {
        /// Line art with hatching, for tabletop play.
        #[default]
        Ink "Ink",
        /// Flat coloured cells: exactly what a game gets.
        Tiles "Tiles",
        /// A terminal roguelike.
        Glyphs "Glyphs",
    }
}

named_enum! {
    /// The viewer of a picture, which decides what is redacted.
    #[derive(Default)]
    Audience {
        /// Sees everything.
        #[default]
        Master "Game master",
        /// Sees the ground, stairs, `pillar` and `decor`, but no secret door, nothing that only a
        /// secret door leads to, and no corridor that ends at one.
        Player "Players",
        /// As `Player`, with no things: the bare map that a party might find.
        Handout "Handout",
        /// As `Player`, with every room and corridor, for use under fog of war.
        Fog "Fog of war",
    }
}

named_enum! {
    /// An analysis drawn over the map.
    Overlay {
        /// The path distance from the start.
        Distance "Distance from start",
        /// One colour per connected component.
        Regions "Regions",
        /// The shortest path from start to exit that collects the keys.
        Solution "Solution",
        /// The room adjacency graph.
        Graph "Room graph",
        /// Room interior, room edge and corridor.
        Classes "Cell classes",
    }
}

/// All rendering options except the viewport.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Style {
    /// The visual theme.
    #[cfg_attr(feature = "typescript", ts(as = "Option<Theme>", optional))]
    pub theme: Theme,
    /// The audience, which decides what is redacted.
    #[cfg_attr(feature = "typescript", ts(as = "Option<Audience>", optional))]
    pub audience: Audience,
    /// Shown to the game master only.
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub overlay: Option<Overlay>,
    /// Light lines on a dark background in `Theme::Ink`. The other themes are always dark.
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    pub dark: bool,
}

impl Style {
    pub(super) fn get_visible_overlay(self) -> Option<Overlay> {
        self.overlay.filter(|_| self.audience == Audience::Master)
    }
}
