//! The map as JSON, and back. docs/dungeon.schema.json describes the fields.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Serialize, Serializer};
use serde_json::error::Category;
use serde_json::value::RawValue;

use crate::{Cell, Door, DoorKind, Dungeon, FORMAT, Grid, Metrics, Note, Recipe, Room, Thing};

/// The reason that a JSON file cannot be opened as the map that it records.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// The text is not JSON, or does not follow the schema.
    #[error("this is not a map in Undercroft's JSON: {0}")]
    Malformed(#[from] serde_json::Error),
    /// The text has several maps, one per line.
    #[error("this file holds more than one map: open one line of it")]
    MultipleMaps,
    /// The `format` number is not supported by this release.
    #[error("this map is in format {0}, but this Undercroft reads format {FORMAT}: upgrade Undercroft")]
    Format(u32),
    /// The recipe fails to parse or to generate.
    #[error("the recipe in this file fails: {0}")]
    Recipe(#[from] crate::Error),
    /// The named field differs from the map that the recipe and seed generate.
    #[error("this file was changed after export: its recipe and seed give a map with other `{0}`")]
    Modified(&'static str),
}

/// The `json` format.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "DungeonJson"))]
struct Document<'a> {
    format: u32,
    #[serde(flatten)]
    source: Source,
    #[serde(flatten)]
    map: Map,
    metrics: Metrics,
    notes: &'a [Note],
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Source {
    recipe: String,
    seed: String,
    level: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Map {
    grid: Grid,
    width: i32,
    height: i32,
    /// `.` floor, `,` corridor, `+` door, `~` water, `#` wall, space for rock.
    rows: Vec<String>,
    rooms: Vec<RoomEntry>,
    doors: Vec<DoorEntry>,
    /// Wall cells that sight passes.
    windows: Vec<Cell>,
    start: Option<Cell>,
    exit: Option<Cell>,
    things: Vec<ThingEntry>,
}

/// `x`, `y`, `w` and `h` are the bounds of its floor.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Room"))]
struct RoomEntry {
    #[serde(flatten)]
    own_fields: RoomFields,
    /// What pictures show: in walking order if the recipe has a `flow`, otherwise `id + 1`.
    number: u32,
    /// The fewest passages from the start's room, never against a one-way door.
    depth: Option<u32>,
    /// The ids of the rooms that share a passage with it.
    neighbours: Vec<u32>,
}

/// The fields that do not depend on the rest of the map.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct RoomFields {
    /// Its index in `rooms`.
    id: u32,
    name: Option<Arc<str>>,
    /// `rect`, `round`, `diamond`, `cave`, `tunnel` or a prefab's name.
    shape: String,
    x: i32,
    y: i32,
    w: i32,
    h: i32,
    center: Cell,
    /// A prefab's quarter turns clockwise.
    turn: u8,
    /// Whether a prefab was flipped left to right before it was turned.
    mirror: bool,
    /// Its column and row in a `flow lattice`.
    slot: Option<Cell>,
    /// Each as `[x, y]`.
    cells: Vec<[i32; 2]>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Door"))]
struct DoorEntry {
    #[serde(flatten)]
    own_fields: DoorFields,
    /// The id of the room that each of `sides` leads to.
    rooms: [Option<u32>; 2],
}

/// The fields that do not depend on the rest of the map.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct DoorFields {
    x: i32,
    y: i32,
    #[serde(flatten)]
    kind: DoorKindEntry,
    /// The cells before and behind it; for a one-way door, in the allowed order.
    sides: [Cell; 2],
    /// The cells of a wide door share this number.
    group: Option<u32>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
enum DoorKindEntry {
    Plain,
    Secret,
    Oneway,
    Small,
    Locked { key: u32 },
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Thing"))]
struct ThingEntry {
    /// The word after `place`, `"key"` or `"small_key"`.
    kind: Arc<str>,
    x: i32,
    y: i32,
    /// On a key: the `key` of the doors that it opens.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    key: Option<u32>,
    label: Option<Arc<str>>,
    /// Whether only the game master sees it.
    hidden: bool,
    /// It covers `w` by `h` cells, with `x` and `y` at the top left.
    w: i32,
    h: i32,
    /// The number of the key that it carries. That key is listed too.
    held_key: Option<u32>,
}

impl Dungeon {
    /// The longest file that the playground and the command line read for [`from_json`](Self::from_json).
    pub const MAX_JSON_BYTES: usize = 1 << 30;

    /// The map as one line of JSON. `Serialize` gives the same fields in any other format.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }

    /// The `rooms` of [`to_json`](Self::to_json), with the fields that a `Room` alone lacks.
    pub fn serialize_rooms(&self) -> impl Serialize {
        RoomEntry::list_all(self)
    }

    /// The `doors` of [`to_json`](Self::to_json), with the fields that a `Door` alone lacks.
    pub fn serialize_doors(&self) -> impl Serialize {
        DoorEntry::list_all(self)
    }

    /// Passes `visitor` the type that [`to_json`](Self::to_json) serialises, which is otherwise private.
    #[cfg(feature = "typescript")]
    pub fn visit_json_type(visitor: &mut impl ts_rs::TypeVisitor) {
        visitor.visit::<Document<'static>>();
    }

    /// Regenerates the dungeon from the recipe and seed that [`to_json`](Self::to_json) recorded.
    ///
    /// A file whose map was edited is refused, since a recipe cannot hold those edits. Only fields that both the
    /// file and this release have are compared, because releases add fields.
    pub fn from_json(json: &str) -> Result<Self, ImportError> {
        let mut documents = serde_json::Deserializer::from_str(json.trim_start_matches('\u{feff}')).into_iter();
        let first = documents.next().ok_or_else(|| create_malformed_error("it is empty"))?;
        let fields: Fields = first.map_err(describe_syntax_error)?;
        let format = parse_integer_field(&fields, "format")?;
        if format != FORMAT {
            return Err(ImportError::Format(format));
        }
        if documents.next().transpose().map_err(describe_syntax_error)?.is_some() {
            return Err(ImportError::MultipleMaps);
        }
        let recipe: String = parse_field(&fields, "recipe", "a string")?;
        let seed: String = parse_field(&fields, "seed", "a string")?;
        let level = parse_integer_field(&fields, "level")?;
        let dungeon = Recipe::parse(&recipe)?.generate_level(&seed, level)?;

        let expected_json = serde_json::to_string(&Map::new(&dungeon))?;
        let expected: Fields = serde_json::from_str(&expected_json)?;
        let is_changed = |name: &&str| {
            fields.get(*name).zip(expected.get(*name)).is_some_and(|(actual, expected)| !is_match(actual, expected))
        };
        COMPARED_FIELDS.into_iter().find(is_changed).map_or(Ok(dungeon), |name| Err(ImportError::Modified(name)))
    }
}

/// The fields of `Map`, in the order in which a difference is reported.
const COMPARED_FIELDS: [&str; 10] =
    ["grid", "width", "height", "rows", "rooms", "doors", "windows", "start", "exit", "things"];

/// An object with unparsed values, since a tree of a large map's cells would take gigabytes.
type Fields<'a> = BTreeMap<String, &'a RawValue>;

fn create_malformed_error(message: impl std::fmt::Display) -> ImportError {
    ImportError::Malformed(serde_json::Error::custom(message))
}

fn describe_syntax_error(error: serde_json::Error) -> ImportError {
    let (line, column) = (error.line(), error.column());
    match error.classify() {
        Category::Eof => create_malformed_error("it is cut short"),
        Category::Data => create_malformed_error("it is not a single JSON object"),
        _ => create_malformed_error(format_args!("its syntax is invalid at line {line}, column {column}")),
    }
}

/// The value of the field `name`. `expected` describes a valid value in errors.
fn parse_field<T: DeserializeOwned>(fields: &Fields, name: &str, expected: &str) -> Result<T, ImportError> {
    let value = fields.get(name).ok_or_else(|| create_malformed_error(format_args!("it has no `{name}` field")))?;
    serde_json::from_str(value.get()).map_err(|_| create_malformed_error(format_args!("`{name}` must be {expected}")))
}

/// The positive integer in the field `name`. Some JSON libraries write 1 as `1.0`.
fn parse_integer_field(fields: &Fields, name: &str) -> Result<u32, ImportError> {
    const EXPECTED: &str = "a whole number from 1 to 4294967295";
    let number: f64 = parse_field(fields, name, EXPECTED)?;
    let integer = Some(number as u32).filter(|&integer| integer > 0 && f64::from(integer) == number);
    integer.ok_or_else(|| create_malformed_error(format_args!("`{name}` must be {EXPECTED}")))
}

/// Whether the values are equal, ignoring formatting and object keys that only one of them has.
fn is_match(actual: &RawValue, expected: &RawValue) -> bool {
    fn compare_as<'a, T: serde::Deserialize<'a>>(texts: [&'a str; 2], compare: fn(T, T) -> bool) -> bool {
        let [actual, expected] = texts.map(|text| serde_json::from_str(text).ok());
        actual.zip(expected).is_some_and(|(actual, expected)| compare(actual, expected))
    }
    let texts = [actual.get(), expected.get()];
    match expected.get().as_bytes()[0] {
        _ if texts[0] == texts[1] => true,
        b'{' => compare_as::<Fields>(texts, |actual, expected| {
            actual.iter().all(|(name, value)| expected.get(name).is_none_or(|expected| is_match(value, expected)))
        }),
        b'[' => compare_as::<Vec<&RawValue>>(texts, |actual, expected| {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| is_match(a, b))
        }),
        b'"' => compare_as::<String>(texts, |actual, expected| actual == expected),
        _ => compare_as::<f64>(texts, |actual, expected| actual == expected),
    }
}

impl Serialize for Dungeon {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let document = Document {
            format: FORMAT,
            source: Source { recipe: self.recipe().to_owned(), seed: self.seed().to_owned(), level: self.level() },
            map: Map::new(self),
            metrics: self.metrics(),
            notes: self.notes(),
        };
        document.serialize(serializer)
    }
}

impl Serialize for Room {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RoomFields::new(self).serialize(serializer)
    }
}

impl Serialize for Door {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        DoorFields::new(self).serialize(serializer)
    }
}

impl Serialize for Thing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ThingEntry::new(self).serialize(serializer)
    }
}

impl Map {
    fn new(dungeon: &Dungeon) -> Self {
        let rows = dungeon.tiles().chunks(dungeon.width() as usize);
        Self {
            grid: dungeon.grid(),
            width: dungeon.width(),
            height: dungeon.height(),
            rows: rows.map(|row| row.iter().map(|tile| tile.glyph()).collect()).collect(),
            rooms: RoomEntry::list_all(dungeon),
            doors: DoorEntry::list_all(dungeon),
            windows: dungeon.windows().to_vec(),
            start: dungeon.start(),
            exit: dungeon.exit(),
            things: dungeon.things().iter().map(ThingEntry::new).collect(),
        }
    }
}

impl RoomEntry {
    fn list_all(dungeon: &Dungeon) -> Vec<Self> {
        let create_entry = |room| Self {
            own_fields: RoomFields::new(room),
            number: dungeon.get_room_number(room),
            depth: dungeon.get_room_depth(room),
            neighbours: dungeon.get_room_neighbours(room).to_vec(),
        };
        dungeon.rooms().iter().map(create_entry).collect()
    }
}

impl RoomFields {
    fn new(room: &Room) -> Self {
        let bounds = room.bounds();
        Self {
            id: room.id,
            name: room.name.clone(),
            shape: room.shape.name().to_owned(),
            x: bounds.x,
            y: bounds.y,
            w: bounds.w,
            h: bounds.h,
            center: room.center,
            turn: room.turn(),
            mirror: room.mirror(),
            slot: room.slot,
            cells: room.cells().map(|cell| [cell.x, cell.y]).collect(),
        }
    }
}

impl DoorEntry {
    fn list_all(dungeon: &Dungeon) -> Vec<Self> {
        let create_entry = |door| Self { own_fields: DoorFields::new(door), rooms: dungeon.get_door_rooms(door) };
        dungeon.doors().iter().map(create_entry).collect()
    }
}

impl DoorFields {
    fn new(door: &Door) -> Self {
        let kind = match door.kind {
            DoorKind::Plain => DoorKindEntry::Plain,
            DoorKind::Secret => DoorKindEntry::Secret,
            DoorKind::OneWay => DoorKindEntry::Oneway,
            DoorKind::Small => DoorKindEntry::Small,
            DoorKind::Locked(key) => DoorKindEntry::Locked { key },
        };
        Self { x: door.cell.x, y: door.cell.y, kind, sides: door.sides, group: door.group }
    }
}

impl ThingEntry {
    fn new(thing: &Thing) -> Self {
        let Thing { cell: Cell { x, y }, key, hidden, w, h, held_key, .. } = *thing;
        Self { kind: thing.kind.clone(), x, y, key, label: thing.label.clone(), hidden, w, h, held_key }
    }
}
