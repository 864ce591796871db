//! Short text descriptions of cells.

use super::{DoorKind, Dungeon, Thing, ThingKind, Tile};
use crate::geometry::Cell;

impl Dungeon {
    /// The thing on `cell`, or else its tile: "key 2", "secret door", "wall". `None` outside the map.
    pub fn describe(&self, cell: Cell) -> Option<String> {
        if let Some(thing) = self.thing_at(cell) {
            return Some(self.describe_thing(thing));
        }
        let word = match self.tile(cell) {
            _ if self.start() == Some(cell) => "start",
            _ if self.exit() == Some(cell) => "exit",
            Tile::Door => match self.door_at(cell)?.kind {
                DoorKind::Plain => "door",
                DoorKind::Secret => "secret door",
                DoorKind::OneWay => "one-way door",
                DoorKind::Small => "door locked by a small key",
                DoorKind::Locked(key) => return Some(format!("door locked by {}", self.describe_key(key))),
            },
            Tile::Rock => "rock",
            Tile::Wall if self.has_window(cell) => "window",
            Tile::Wall => "wall",
            Tile::Floor => "floor",
            Tile::Corridor => "corridor",
            Tile::Water => "water",
            Tile::OutOfBounds => return None,
        };
        Some(word.to_owned())
    }

    fn describe_thing(&self, thing: &Thing) -> String {
        match thing.held_key {
            Some(key) => format!("{}, holding {}", thing.format_name(), self.describe_key(key)),
            None => thing.format_name(),
        }
    }

    fn describe_key(&self, key: u32) -> String {
        self.things.iter().find(|thing| thing.key == Some(key)).map_or_else(|| format!("key {key}"), Thing::format_name)
    }
}

impl Thing {
    /// Its kind in words, with its number and label: "key 1 (Bone key)", "small key".
    pub(crate) fn format_name(&self) -> String {
        let name = match self.key {
            Some(key) => format!("key {key}"),
            None => self.format_kind().to_owned(),
        };
        self.label.as_ref().map(|label| format!("{name} ({label})")).unwrap_or(name)
    }

    pub(crate) fn format_kind(&self) -> &str {
        if self.built_in_kind() == Some(ThingKind::SmallKey) { "small key" } else { &self.kind }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Cell, Recipe};

    #[test]
    fn describe_prefers_contents_to_tile() {
        let recipe = "room x=2 y=2 w=5 h=5\nroom x=20 y=2 w=5 h=5\nconnect hv\nstart\nexit\nlock";
        let dungeon = Recipe::parse(recipe).unwrap().generate("1").unwrap();
        let name = |cell| dungeon.describe(cell).unwrap();
        assert_eq!([(1, 1), (4, 4), (40, 40)].map(|(x, y)| name(Cell::new(x, y))), ["wall", "start", "rock"]);
        assert_eq!(name(dungeon.doors()[0].cell), "door locked by key 1");
        assert_eq!(name(dungeon.things()[0].cell), "key 1");
        assert_eq!(dungeon.describe(Cell::new(-1, 0)), None);
    }
}
