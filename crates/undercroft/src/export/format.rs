//! Export formats, options and errors.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::size::MIN_UVTT_CELL;
use crate::draw::{Audience, Theme};

/// An export file format.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ExportFormat"))]
pub enum Format {
    /// Text, one character per cell.
    #[default]
    Ascii,
    /// Everything about the map, as data.
    Json,
    /// A vector picture.
    Svg,
    /// A raster picture.
    Png,
    /// A Tiled map in JSON, which Phaser reads.
    Tmj,
    /// A Tiled map in XML, which most engines read.
    Tmx,
    /// Universal VTT 0.3: the players' picture with its walls and doors.
    Uvtt,
}

/// One of the [`Options`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Setting {
    Theme,
    Audience,
    Cell,
    Margin,
    SecretDoors,
}

/// What a secret door becomes in Universal VTT, which has no such kind of door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "lowercase"))]
pub enum SecretDoors {
    /// An unbroken wall, which players cannot tell from any other.
    #[default]
    Wall,
    /// An ordinary door, which players see until it is marked as secret in the tabletop.
    Portal,
}

impl SecretDoors {
    /// Every choice.
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

    /// The name on the command line and in JavaScript.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Export options. The default is valid for every format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ExportOptions", rename_all = "camelCase"))]
pub struct Options {
    /// The theme of a picture.
    #[cfg_attr(feature = "typescript", ts(as = "Option<Theme>", optional))]
    pub theme: Theme,
    /// The audience of a picture. `uvtt` is always shown to players, so there `Master` means `Fog`.
    #[cfg_attr(feature = "typescript", ts(as = "Option<Audience>", optional))]
    pub audience: Audience,
    /// Pixels per cell. By default, the format's default size, or less for a large map.
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub cell: Option<u32>,
    /// The margin around a picture, in cells.
    #[cfg_attr(feature = "typescript", ts(as = "Option<u32>", optional))]
    pub margin: u32,
    /// What secret doors become in `uvtt`.
    #[cfg_attr(feature = "typescript", ts(as = "Option<SecretDoors>", optional))]
    pub secret_doors: SecretDoors,
}

impl Options {
    /// The audience that a file of `format` is made for.
    pub(super) fn resolve_audience(&self, format: Format) -> Result<Audience, ExportError> {
        match (format, self.audience) {
            (Format::Uvtt, Audience::Master) => Ok(Audience::Fog),
            (Format::Uvtt, Audience::Player | Audience::Handout) if self.secret_doors == SecretDoors::Portal => {
                Err(ExportError::PortalsRevealSecrets(self.audience))
            }
            (Format::Svg | Format::Png | Format::Uvtt, audience) | (_, audience @ Audience::Master) => Ok(audience),
            _ => Err(ExportError::NotForPlayers(format)),
        }
    }
}

/// The reason that an export failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The file would be too large to make or to open.
    #[error("at {cell} pixels a cell this {format} would be too large: {largest} or fewer works")]
    TooLarge {
        /// The requested format.
        format: Format,
        /// The requested pixels per cell.
        cell: u32,
        /// The maximum that is accepted.
        largest: u32,
    },
    /// The map has more walls or objects than the file can hold.
    #[error("this map has more {features} than the format's limit of {limit}: a map of 1024x1024 works")]
    TooMany {
        /// The type of feature that exceeds the limit.
        features: &'static str,
        /// The maximum that is accepted.
        limit: usize,
    },
    /// `cell` is below the given minimum.
    #[error("pixels a cell (`cell`) must be at least {0}")]
    TooSmall(u32),
    /// `cell` is odd, but Tiled offsets alternate hex rows by half a tile, in whole pixels.
    #[error("pixels a cell (`cell`) is {0}, but Tiled's hexes need an even number, such as {even}", even = .0 + 1)]
    OddHexSize(u32),
    /// `margin` exceeds the given maximum.
    #[error("`margin` exceeds the maximum of {0} cells")]
    MarginTooLarge(u32),
    /// `audience` is not `Master`, but the format cannot be redacted.
    #[error("{0} includes every secret: for an `audience` other than `master`, use svg, png or uvtt")]
    NotForPlayers(Format),
    /// Secret doors were to be portals for an audience that must not see the rooms behind them.
    #[error("secret doors as portals reveal the rooms that audience `{}` omits: use audience `fog`", .0.name())]
    PortalsRevealSecrets(Audience),
    /// No `cell` was given, and no size suits every tabletop.
    #[error(
        "this map is too large for a uvtt at {MIN_UVTT_CELL} pixels a cell, the minimum in Foundry: \
         for another tabletop, set pixels a cell (`cell`) to {max_cell} or fewer"
    )]
    NoTabletopSize {
        /// The maximum pixels per cell at which no tabletop downscales the picture.
        max_cell: u32,
    },
}

impl Format {
    /// Every format.
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

    /// The name on the command line and in JavaScript.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The format of that name.
    pub fn from_name(name: &str) -> Option<Self> {
        name.parse().ok()
    }

    /// The file extensions, without the dot; the default comes first.
    pub const fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Ascii => &["txt"],
            Self::Json => &["json", "jsonl", "ndjson"],
            Self::Svg => &["svg"],
            Self::Png => &["png"],
            Self::Tmj => &["tmj"],
            Self::Tmx => &["tmx"],
            Self::Uvtt => &["uvtt", "dd2vtt", "df2vtt"],
        }
    }

    /// The options that change this format's files.
    pub const fn settings(self) -> &'static [Setting] {
        use Setting::{Audience, Cell, Margin, SecretDoors, Theme};
        match self {
            Self::Ascii | Self::Json => &[],
            Self::Svg | Self::Png => &[Theme, Audience, Cell, Margin],
            Self::Tmj | Self::Tmx => &[Cell],
            Self::Uvtt => &[Theme, Cell, SecretDoors],
        }
    }

    pub(super) const fn media_type(self) -> &'static str {
        match self {
            Self::Ascii => "text/plain",
            Self::Json | Self::Tmj | Self::Uvtt => "application/json",
            Self::Svg => "image/svg+xml",
            Self::Png => "image/png",
            Self::Tmx => "application/xml",
        }
    }
}
