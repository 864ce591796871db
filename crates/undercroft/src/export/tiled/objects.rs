//! The objects and custom properties of a Tiled map.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Lattice;
use crate::{Cell, Door, Dungeon, Room, Thing};

pub(super) type Property<'a> = (&'static str, Value<'a>);

#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub(super) enum Value<'a> {
    Text(&'a str),
    Number(i32),
    /// Written as a string, because Tiled's `int` is a signed 32-bit integer.
    LargeNumber(#[serde(serialize_with = "serialize_as_string")] u32),
    Bool(bool),
}

fn serialize_as_string<S: Serializer>(number: &u32, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

impl From<u32> for Value<'_> {
    fn from(number: u32) -> Self {
        i32::try_from(number).map_or(Self::LargeNumber(number), Self::Number)
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::LargeNumber(number) => number.fmt(formatter),
            Self::Bool(flag) => flag.fmt(formatter),
        }
    }
}

/// Without these, YATI (Godot) and SuperTiled2Unity import a rectangle as a solid collider.
const TRIGGER_PROPERTIES: [Property; 2] =
    [("godot_node_type", Value::Text("area")), ("unity:IsTrigger", Value::Bool(true))];

impl Value<'_> {
    pub fn type_name(self) -> &'static str {
        match self {
            Self::Text(_) | Self::LargeNumber(_) => "string",
            Self::Number(_) => "int",
            Self::Bool(_) => "bool",
        }
    }
}

pub(super) struct Layer<'a> {
    pub id: usize,
    pub name: &'static str,
    pub objects: Vec<Object<'a>>,
}

pub(super) struct Object<'a> {
    pub id: usize,
    pub name: &'a str,
    pub kind: &'a str,
    /// In pixels: a rectangle's top left, or a point.
    pub position: [u32; 2],
    /// `None` for a point.
    pub size: Option<[u32; 2]>,
    pub properties: Vec<Property<'a>>,
}

/// The object layers, and the ids that Tiled is to give the next layer and the next object.
pub(super) struct Layers<'a> {
    pub layers: Vec<Layer<'a>>,
    pub next_layer_id: usize,
    pub next_object_id: usize,
}

pub(super) fn get_map_properties(dungeon: &Dungeon) -> [Property<'_>; 3] {
    [
        ("recipe", Value::Text(dungeon.recipe())),
        ("seed", Value::Text(dungeon.seed())),
        ("level", dungeon.level().into()),
    ]
}

impl<'a> Layers<'a> {
    pub fn new(dungeon: &'a Dungeon, lattice: Lattice) -> Self {
        let rooms = dungeon.rooms().iter();
        let doors = dungeon.doors().iter().map(|door| create_door_object(lattice, dungeon, door));
        let stairs = [("start", dungeon.start()), ("exit", dungeon.exit())]
            .into_iter()
            .filter_map(|(kind, cell)| Some(create_point_object(lattice, cell?, kind, None)));
        let things = dungeon.things().iter();

        let mut layers = Self { layers: Vec::new(), next_layer_id: 2, next_object_id: 1 };
        layers.add_layer("rooms", rooms.map(|room| create_room_object(lattice, dungeon, room)));
        layers.add_layer("doors", doors);
        layers.add_layer("stairs", stairs);
        layers.add_layer("things", things.map(|thing| create_thing_object(lattice, thing)));
        let windows = dungeon.windows().iter();
        layers.add_layer("windows", windows.map(|&cell| create_point_object(lattice, cell, "window", None)));
        layers
    }

    fn add_layer(&mut self, name: &'static str, objects: impl Iterator<Item = Object<'a>>) {
        let objects: Vec<_> =
            (self.next_object_id..).zip(objects).map(|(id, object)| Object { id, ..object }).collect();
        self.next_object_id += objects.len();
        let id = self.next_layer_id;
        self.layers.push(Layer { id, name, objects });
        self.next_layer_id += 1;
    }
}

/// The cell's coordinates, which are hard to derive from pixels on a hex grid.
fn get_cell_properties(cell: Cell) -> [Property<'static>; 2] {
    [("column", Value::Number(cell.x)), ("row", Value::Number(cell.y))]
}

fn create_point_object(lattice: Lattice, cell: Cell, kind: &str, key: Option<u32>) -> Object<'_> {
    let [x, y] = lattice.get_top_left(cell);
    let key = key.map(|key| ("key", key.into()));
    Object {
        id: 0,
        name: kind,
        kind,
        position: [x + lattice.width / 2, y + lattice.height / 2],
        size: None,
        properties: get_cell_properties(cell).into_iter().chain(key).collect(),
    }
}

/// The properties that have a value, since Tiled has no null.
fn filter_numbers<'a, const N: usize>(numbers: [(&'static str, Option<u32>); N]) -> impl Iterator<Item = Property<'a>> {
    numbers.into_iter().filter_map(|(name, number)| Some((name, number?.into())))
}

fn create_door_object<'a>(lattice: Lattice, dungeon: &Dungeon, door: &Door) -> Object<'a> {
    let mut object = create_point_object(lattice, door.cell, "door", door.kind.key());
    let ([from, to], [from_room, to_room]) = (door.sides, dungeon.get_door_rooms(door));
    object.name = door.kind.name();
    object.properties.push(("kind", Value::Text(object.name)));
    let sides = [("from_column", from.x), ("from_row", from.y), ("to_column", to.x), ("to_row", to.y)];
    object.properties.extend(sides.map(|(name, number)| (name, Value::Number(number))));
    object.properties.extend(filter_numbers([("from_room", from_room), ("to_room", to_room), ("group", door.group)]));
    object
}

fn create_thing_object(lattice: Lattice, thing: &Thing) -> Object<'_> {
    let mut object = create_point_object(lattice, thing.cell, &thing.kind, thing.key);
    let properties = &mut object.properties;
    properties.extend([
        ("w", Value::Number(thing.w)),
        ("h", Value::Number(thing.h)),
        ("hidden", Value::Bool(thing.hidden)),
    ]);
    properties.extend(filter_numbers([("held_key", thing.held_key)]));
    properties.extend(thing.label.as_deref().map(|label| ("label", Value::Text(label))));
    object
}

fn create_room_object<'a>(lattice: Lattice, dungeon: &Dungeon, room: &'a Room) -> Object<'a> {
    let (mut min_corner, mut max_corner) = ([u32::MAX; 2], [0; 2]);
    for cell in room.cells() {
        let (top_left, bottom_right) = (lattice.get_top_left(cell), lattice.get_bottom_right(cell));
        min_corner = [min_corner[0].min(top_left[0]), min_corner[1].min(top_left[1])];
        max_corner = [max_corner[0].max(bottom_right[0]), max_corner[1].max(bottom_right[1])];
    }
    let mut properties = vec![("room", room.id.into()), ("shape", Value::Text(room.shape.name()))];
    properties.extend(get_cell_properties(room.center));
    properties.extend(filter_numbers([
        ("number", Some(dungeon.get_room_number(room))),
        ("depth", dungeon.get_room_depth(room)),
        ("turn", Some(room.turn().into())),
        ("slot_x", room.slot.map(|slot| slot.x.cast_unsigned())),
        ("slot_y", room.slot.map(|slot| slot.y.cast_unsigned())),
    ]));
    properties.push(("mirror", Value::Bool(room.mirror())));
    properties.extend(TRIGGER_PROPERTIES);
    Object {
        id: 0,
        name: room.name.as_deref().unwrap_or_default(),
        kind: "room",
        position: min_corner,
        size: Some([max_corner[0] - min_corner[0], max_corner[1] - min_corner[1]]),
        properties,
    }
}
