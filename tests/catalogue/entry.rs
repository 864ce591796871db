//! The seed catalogue: links, each with a digest of the map that it must give for ever.
//!
//! In `entries.txt` an entry is a line `NAME DIGEST LINK`. A small map's rows follow it, each
//! between two `|`.

use std::fmt::{self, Write};

use anyhow::{Result, bail};
use undercroft::{Cell, Dungeon, Link, Recipe};
use xxhash_rust::xxh64::xxh64;

/// Maps of up to this many cells are also kept as text.
const MAX_TEXT_CELL_COUNT: usize = 600;

#[derive(PartialEq)]
pub struct Entry {
    pub name: String,
    digest: String,
    pub link: String,
    rows: Vec<String>,
}

impl Entry {
    /// The entry that this build of the library gives for a link.
    pub fn generate(name: &str, link: &str) -> Result<Self> {
        let Link { recipe, seed, level, .. } = Link::parse(link)?;
        let dungeon = Recipe::parse(&recipe)?.generate_level(&seed, level)?;
        let has_text_rows = dungeon.tiles().len() <= MAX_TEXT_CELL_COUNT;
        Ok(Self {
            name: name.into(),
            digest: format!("{:016x}", xxh64(serialize_frozen_fields(&dungeon)?.as_bytes(), 0)),
            link: link.into(),
            rows: if has_text_rows { format_rows(&dungeon).collect() } else { Vec::new() },
        })
    }

    pub fn parse_all(text: &str) -> Result<Vec<Self>> {
        let mut entries: Vec<Self> = Vec::new();
        for line in text.lines() {
            match (line.split(' ').collect::<Vec<_>>().as_slice(), entries.last_mut()) {
                (_, Some(entry)) if line.starts_with('|') => entry.rows.push(line.into()),
                (&[name, digest, link], _) => {
                    entries.push(Self { name: name.into(), digest: digest.into(), link: link.into(), rows: Vec::new() })
                }
                _ => bail!("not an entry: {line}"),
            }
        }
        Ok(entries)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} {} {}", self.name, self.digest, self.link)?;
        self.rows.iter().try_for_each(|row| writeln!(f, "{row}"))
    }
}

fn format_rows(dungeon: &Dungeon) -> impl Iterator<Item = String> {
    let rows = dungeon.tiles().chunks(dungeon.width() as usize);
    rows.map(|row| format!("|{}|", row.iter().map(|tile| tile.glyph()).collect::<String>()))
}

/// Serialises the fields of a map that must never change. The format is independent of exports, `Debug` output and
/// note text, so that changes to those cannot change a digest.
fn serialize_frozen_fields(dungeon: &Dungeon) -> Result<String, fmt::Error> {
    let format_cell = |cell: Cell| format!("{},{}", cell.x, cell.y);
    let mut text: String = format_rows(dungeon).collect();
    writeln!(text, "{}", dungeon.grid().name())?;
    for room in dungeon.rooms() {
        let name = room.name.as_deref().unwrap_or("-");
        let mut cells: Vec<_> = room.cells().map(format_cell).collect();
        cells.sort();
        let (shape, center, cells) = (room.shape.name(), format_cell(room.center), cells.join(" "));
        writeln!(text, "room {} {name} {shape} {center}: {cells}", room.id)?;
    }
    for door in dungeon.doors() {
        let key = door.kind.key().unwrap_or(0);
        writeln!(text, "door {} {} {key}", format_cell(door.cell), door.kind.name())?;
    }
    for thing in dungeon.things() {
        writeln!(text, "thing {} {} {}", format_cell(thing.cell), thing.kind, thing.key.unwrap_or(0))?;
    }
    for cell in [dungeon.start(), dungeon.exit()] {
        writeln!(text, "stairs {}", cell.map_or("-".into(), format_cell))?;
    }
    let metrics = dungeon.metrics();
    for value in
        [metrics.rooms, metrics.floor, metrics.regions, metrics.loops, metrics.dead_ends, metrics.doors, metrics.locks]
    {
        writeln!(text, "{value}")?;
    }
    writeln!(text, "{}", metrics.path.map_or(-1, i64::from))?;
    Ok(text)
}
