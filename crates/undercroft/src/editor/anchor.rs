//! Pins, draws and moves the rooms of a flow. Such a room is *anchored* by constant `x` and `y` on a `room` line that
//! describes it alone, and the flow is laid out round it.

use super::arrange::remove_step;
use super::builder::EditBuilder;
use super::design::{PIN_PREFAB_PREFIX, find_pin_prefab, format_art};
use super::flow::{add_flow_room, insert_flow_line};
use super::pin::{format_regular_shape, is_same_shape};
use super::result::{EditError, Edited};
use super::script::{Entry, Script};
use super::values::set_field;
use crate::geometry::{Cell, Grid, Rect};
use crate::schema::ParamType;
use crate::{Dungeon, Recipe, Room};

impl<'a> Script<'a> {
    pub(super) fn list_anchored_rooms(&self) -> Vec<&Entry<'a>> {
        let is_anchored = |entry: &&Entry| {
            entry.iter_names(ParamType::Names).count() == 1
                && ["x", "y"].iter().all(|axis| entry.parse_constant(axis, Grid::Square).is_some())
        };
        self.iter_flow_lines().filter(is_anchored).collect()
    }

    /// The size of a slot, if the flow is a lattice.
    pub(super) fn find_slot_size(&self) -> Option<Cell> {
        let flow = self.find_flow().filter(|flow| flow.list_kinds() == ["lattice"])?;
        let get_length = |name| flow.parse_value(name, Grid::Square).map(|value| value.bounds().1);
        Some(Cell::new(get_length("w")?, get_length("h")?))
    }
}

/// Anchors `room` with its present cells. `script` is the dungeon's recipe, which has `flow`.
pub(super) fn anchor_room(script: &Script, flow: &Entry, dungeon: &Dungeon, room: &Room) -> Result<Edited, EditError> {
    if script.list_anchored_rooms().iter().any(|entry| entry.line() == room.line) {
        return Ok(EditBuilder::new(script).build_result(room.line));
    }
    let name = get_unique_name(script, flow, dungeon, room)?;
    let Cell { x, y } = room.pose.origin;
    if let Some(entry) = script.find_entry(room.line).filter(|entry| is_constant_description(script, entry)) {
        let mut builder = EditBuilder::new(script);
        builder.set_argument(entry, "x", &x.to_string());
        builder.set_argument(entry, "y", &y.to_string());
        let edited = builder.build_result(room.line);
        if is_same_shape(&edited, dungeon, room) {
            return Ok(edited);
        }
    }
    // A new line overrides the present description, which applies again when the room is unpinned.
    let gap = if room.gap > 1 { format!(" gap={}", room.gap) } else { String::new() };
    let insert_description = |script: &Script, shape: &str| {
        insert_flow_line(script, script.find_description_line(flow), &format!("room {shape}{gap} name={name}"))
    };
    if let Some(shape) = format_regular_shape(script, room) {
        let edited = insert_description(script, &shape)?;
        if is_same_shape(&edited, dungeon, room) {
            return Ok(edited);
        }
    }
    let (kind, Rect { x, y, .. }) = (script.create_unique_name(PIN_PREFAB_PREFIX), room.bounds());
    let mut builder = EditBuilder::new(script);
    let art = format_art(&room.cell_set).replace('\n', "\n  ");
    builder.insert_lines(script.get_append_line(), &format!("prefab {kind}\n  {art}\nend"));
    let edited = insert_description(&Script::parse(&builder.build_text()), &format!("{kind} x={x} y={y}"))?;
    Recipe::parse(&edited.text)?.generate_level(dungeon.seed(), dungeon.level())?;
    Ok(edited)
}

/// The name by which a `room` line can describe `room` and no other.
fn get_unique_name(script: &Script, flow: &Entry, dungeon: &Dungeon, room: &Room) -> Result<String, EditError> {
    if !(flow.line()..flow.last_line).contains(&room.line) {
        return Err(EditError(format!(
            "this room of line {} is outside the `flow`, which could take its cells on another seed; only the flow's rooms can be pinned",
            room.line
        )));
    }
    let flow_room = script.list_flow_rooms().into_iter().find(|other| room.name.as_deref() == Some(&other.name));
    let name = flow_room.map(|room| room.name).ok_or_else(|| {
        EditError(
            "this room of the flow has no name, so other seeds do not have it; only a named room can be pinned"
                .to_owned(),
        )
    })?;
    match dungeon.rooms().iter().filter(|other| other.name == room.name).count() {
        1 => Ok(name),
        count => {
            Err(EditError(format!("{count} rooms are named `{name}`; only a room with a unique name can be pinned")))
        }
    }
}

/// Whether `entry` describes one room, with no position and with the same cells on every seed.
fn is_constant_description(script: &Script, entry: &Entry) -> bool {
    let params = entry.list_params(&script.list_prefab_names());
    let mut numbers =
        params.iter().filter(|param| param.default.is_some() && matches!(param.param_type, ParamType::Number { .. }));
    entry.iter_names(ParamType::Names).count() == 1
        && entry.find_argument("x").is_none()
        && matches!(&entry.list_kinds()[..], [kind] if !["cave", "tunnel"].contains(&kind.as_str()))
        && numbers.all(|param| entry.parse_constant(param.name, script.get_map_geometry().grid).is_some())
}

/// Adds an anchored rectangle to the flow, joined to the room that the fewest joins name.
pub(super) fn draw_flow_room(script: &Script, Rect { x, y, w, h }: Rect) -> Result<Edited, EditError> {
    let name = script.create_unique_name("room");
    let listed_names: Vec<String> = script.iter_flow_lines().flat_map(Entry::list_kinds).collect();
    let count_joins = |room: &String| listed_names.iter().filter(|other| *other == room).count();
    let neighbor = script.list_joinable_rooms().into_iter().min_by_key(count_joins);
    let text = match neighbor {
        Some(neighbor) => add_flow_room(script.text, &name, &neighbor, "")?.text,
        None => script.text.to_owned(),
    };
    let joined = Script::parse(&text);
    let line = joined.find_description_line(joined.get_flow()?);
    check_flow_fits(script, insert_flow_line(&joined, line, &format!("room rect x={x} y={y} w={w} h={h} name={name}"))?)
}

/// `offset` in whole slots of `slot_size`. An offset of less than half a slot, as from an arrow key, is one slot.
pub(super) fn round_to_slots(offset: Cell, slot_size: Cell) -> Cell {
    let round = |length: i32, slot: i32| length.saturating_add(length.signum() * slot / 2) / slot;
    let slots = match (round(offset.x, slot_size.x), round(offset.y, slot_size.y)) {
        (0, 0) if offset.x.abs() > offset.y.abs() => (offset.x.signum(), 0),
        (0, 0) => (0, offset.y.signum()),
        slots => slots,
    };
    Cell::new(slots.0 * slot_size.x, slots.1 * slot_size.y)
}

/// Fails if `edited` leaves the flow without a layout, although `before` had one.
pub(super) fn check_flow_fits(before: &Script, edited: Edited) -> Result<Edited, EditError> {
    match Script::parse(&edited.text).generate_pinned_rooms() {
        Err(error) if before.generate_pinned_rooms().is_ok() => Err(error.into()),
        _ => Ok(edited),
    }
}

/// Frees the pinned room of `line`. An anchored room stays in its flow; any other room's line is removed.
pub fn unpin_room(text: &str, line: u32) -> Result<Edited, EditError> {
    let script = Script::parse(text);
    let entry = script.get_entry(line)?;
    let names: Vec<String> = entry.iter_names(ParamType::Names).collect();
    let mut earlier_lines = script.iter_flow_lines().take_while(|other| other.line() < line);
    let is_override = earlier_lines.any(|other| other.iter_names(ParamType::Names).any(|name| names.contains(&name)));
    if entry.block_line.is_none() || is_override || find_pin_prefab(&script, entry).is_some() {
        return remove_step(text, line);
    }
    set_field(text, line, "x", "")
}
