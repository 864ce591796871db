//! The recipes that come with Undercroft. Links carry a recipe's text, so these are free to improve.

/// A recipe that comes with Undercroft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    /// The preset's name.
    pub name: &'static str,
    /// The recipe, with comments.
    pub text: &'static str,
}

macro_rules! presets {
    ($($name:literal),*) => {
        &[$(Preset { name: $name, text: include_str!(concat!("../presets/", $name, ".dungeon")) }),*]
    };
}

/// Every preset. The first is the default.
pub static PRESETS: &[Preset] = presets![
    "classic",
    "learning",
    "grotto",
    "shrine",
    "caves",
    "crypt",
    "quest",
    "cycles",
    "keep",
    "catacombs",
    "cistern",
    "mines",
    "labyrinth",
    "ruins",
    "temple",
    "hive",
    "wilds",
    "vast"
];

impl Preset {
    /// The preset of this name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    /// A one-line description: the recipe's opening comment.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches(['#', ' '])
    }
}
