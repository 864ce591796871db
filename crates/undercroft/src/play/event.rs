//! The events of a turn, and their messages.

use std::fmt;

/// Something that happened in a turn. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The player walked into a door that needs this key.
    DoorLocked(u32),
    /// The player opened a door with this key.
    DoorUnlocked(u32),
    /// The player walked into a small door without a small key.
    SmallDoorLocked,
    /// The player used up a small key.
    SmallDoorUnlocked,
    /// The player walked into a one-way door from behind.
    OneWayDoorBlocked,
    /// A one-way door closed behind the player.
    OneWayDoorPassed,
    /// The player walked into a window.
    WindowBlocked,
    /// A secret door was revealed.
    DoorFound,
    /// A search disarmed a trap.
    TrapFound,
    /// A search revealed nothing.
    NothingFound,
    /// The player stepped on a trap.
    TrapTriggered,
    /// The player picked up this key.
    KeyCollected(u32),
    /// The player picked up a small key.
    SmallKeyCollected,
    /// The player picked up loot.
    LootCollected,
    /// The player emptied a chest.
    ChestOpened,
    /// A monster began to chase.
    MonsterAlerted,
    /// The player hurt a monster.
    MonsterDamaged,
    /// The player killed a monster.
    MonsterKilled,
    /// One or more monsters hurt the player.
    PlayerDamaged,
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_sentence(f, None)
    }
}

impl Event {
    /// The number of the key that its sentence names.
    pub(super) const fn get_key(self) -> Option<u32> {
        match self {
            Self::DoorLocked(key) | Self::DoorUnlocked(key) | Self::KeyCollected(key) => Some(key),
            _ => None,
        }
    }

    /// `key_label` replaces the number of the key.
    pub(super) fn write_sentence(self, f: &mut fmt::Formatter<'_>, key_label: Option<&str>) -> fmt::Result {
        let name_key = |noun, key| key_label.map_or_else(|| format!("{noun} {key}"), str::to_owned);
        f.write_str(match self {
            Self::DoorLocked(key) => return write!(f, "Locked: it needs {}.", name_key("key", key)),
            Self::DoorUnlocked(key) => return write!(f, "{} opens the door.", name_key("Key", key)),
            Self::KeyCollected(key) => return write!(f, "You pick up {}.", name_key("key", key)),
            Self::SmallDoorLocked => "Locked: it needs a small key.",
            Self::SmallDoorUnlocked => "A small key opens the door and is used up.",
            Self::SmallKeyCollected => "You pick up a small key.",
            Self::OneWayDoorBlocked => "This door opens only from the other side.",
            Self::OneWayDoorPassed => "The door closes behind you.",
            Self::WindowBlocked => "Bars block the way.",
            Self::DoorFound => "You find a secret door!",
            Self::TrapFound => "You find a trap and disarm it.",
            Self::NothingFound => "You search and find nothing.",
            Self::TrapTriggered => "A trap springs!",
            Self::LootCollected => "You pick up loot.",
            Self::ChestOpened => "The chest holds loot and a healing draught.",
            Self::MonsterAlerted => "A monster sees you.",
            Self::MonsterDamaged => "You strike the monster.",
            Self::MonsterKilled => "You slay the monster.",
            Self::PlayerDamaged => "You are hit.",
        })
    }
}
