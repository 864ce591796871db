//! Pins a generated room: adds a line that replaces it by the same cells on every seed.
//!
//! No existing line changes, so the current map stays as it is. A flow's room is anchored instead.

use super::anchor::anchor_room;
use super::builder::EditBuilder;
use super::design::{PIN_PREFAB_PREFIX, format_art};
use super::result::{EditError, Edited};
use super::script::Script;
use crate::dungeon::Pose;
use crate::geometry::{Cell, Rect};
use crate::{Dungeon, Recipe, Room, Shape};

/// The dungeon's recipe, changed so that room `id` stays while the rest rerolls.
pub fn pin_room(dungeon: &Dungeon, id: u32) -> Result<Edited, EditError> {
    let room = dungeon.rooms().get(id as usize).ok_or_else(|| EditError(format!("there is no room {id}")))?;
    let text = fix_map_size(dungeon).unwrap_or_else(|| dungeon.recipe().to_owned());
    let script = Script::parse(&text);
    let pinned_lines: Vec<u32> = script.list_pinned_rooms().iter().map(|entry| entry.line()).collect();
    if pinned_lines.contains(&room.line) {
        return Ok(Edited { line: room.line, text });
    }
    if let Some(flow) = script.find_flow() {
        return anchor_room(&script, flow, dungeon, room);
    }
    let pinned_rooms: Vec<&Room> = dungeon.rooms().iter().filter(|room| pinned_lines.contains(&room.line)).collect();
    let gap = Some(find_largest_gap(dungeon, room, &pinned_rooms)).filter(|&gap| gap != 1);
    let gap = gap.map(|gap| format!(" gap={gap}")).unwrap_or_default();
    let name = room.name.as_ref().map(|name| format!(" name={name}")).unwrap_or_default();
    let write_line = |mut builder: EditBuilder, shape: &str, prefab: Option<String>| {
        let code = format!("room {shape}{gap}{name} replace={}", id + 1);
        let line = script.insert_pinned_room(&mut builder, &code, room.line);
        // Appended, so that large art does not separate the steps.
        prefab.inspect(|prefab| builder.insert_lines(script.get_append_line(), prefab));
        builder.build_result(line)
    };

    let has_random_grid = script.filter_by_verb("map").any(|map| map.list_kinds().len() > 1);
    if let Some(shape) = format_regular_shape(&script, room).filter(|_| !has_random_grid) {
        let edited = write_line(EditBuilder::new(&script), &shape, None);
        if is_same_shape(&edited, dungeon, room) {
            return Ok(edited);
        }
    }
    let (kind, Rect { x, y, .. }) = (script.create_unique_name(PIN_PREFAB_PREFIX), room.bounds());
    let prefab = format!("prefab {kind}\n  {}\nend", format_art(&room.cell_set).replace('\n', "\n  "));
    write_line(EditBuilder::new(&script), &format!("{kind} x={x} y={y}"), Some(prefab)).validate_syntax()
}

/// The room's own gap, reduced so that it reaches no pinned room: a tunnel of `connect grow` runs through gaps.
fn find_largest_gap(dungeon: &Dungeon, room: &Room, pinned_rooms: &[&Room]) -> i32 {
    let reaches_pinned_room = |gap: &i32| {
        let dilated_cells = room.cell_set.dilate(dungeon.grid(), *gap);
        pinned_rooms.iter().any(|other| dilated_cells.overlaps(&other.cell_set))
    };
    (1..=room.gap.into()).find(reaches_pinned_room).map_or(room.gap.into(), |gap| gap - 1)
}

/// The kind and parameters of the room's shape, unless it was grown or a prefab shadows its kind.
pub(super) fn format_regular_shape(script: &Script, room: &Room) -> Option<String> {
    let Pose { origin: Cell { x, y }, turns, is_mirrored } = room.pose;
    let (Rect { w, h, .. }, kind) = (room.bounds(), room.shape.name());
    let parameters = match room.shape {
        Shape::Prefab(_) => format!("turn={turns} mirror={}", u8::from(is_mirrored)),
        _ if script.find_prefab(kind).is_some() => return None,
        Shape::Rect => format!("w={w} h={h}"),
        Shape::Round => format!("radius={}", room.circle()?.1),
        Shape::Diamond => format!("cells={}", room.area()),
        _ => return None,
    };
    Some(format!("{kind} x={x} y={y} {parameters}"))
}

/// Whether the new line gives the room's cells. It does not if the room had lost some to its neighbours.
pub(super) fn is_same_shape(edited: &Edited, dungeon: &Dungeon, room: &Room) -> bool {
    let pinned = Recipe::parse(&edited.text).and_then(|recipe| recipe.generate_level(dungeon.seed(), dungeon.level()));
    let pinned_room = pinned.iter().flat_map(Dungeon::rooms).find(|other| other.line == edited.line);
    pinned_room.is_some_and(|other| other.cells().eq(room.cells()))
}

/// The recipe with this map's grid and size instead of random ones, so that the room fits on every seed.
/// `None` if there is nothing to fix, or if the fixed size would let an earlier attempt pass.
fn fix_map_size(dungeon: &Dungeon) -> Option<String> {
    let script = Script::parse(dungeon.recipe());
    let (map, mut builder) = (script.filter_by_verb("map").next()?, EditBuilder::new(&script));
    let mut replaced = Vec::new();
    if let Some(kind) = map.statement.kind.filter(|_| map.list_kinds().len() > 1) {
        builder.set_kind(map, dungeon.grid().name());
        replaced.push(kind.text.to_owned());
    }
    for (side, cell_count) in [("w", dungeon.width()), ("h", dungeon.height())] {
        if let Some(argument) = map.find_argument(side).filter(|_| map.parse_constant(side, dungeon.grid()).is_none()) {
            builder.set_argument(map, side, &cell_count.to_string());
            replaced.push(format!("{side}={}", argument.value.text));
        }
    }
    replaced.first()?;
    let line_end = map.statement.line.span().end;
    builder.replace(line_end..line_end, &format!(" # before pinning: {}", replaced.join(" ")));
    let fixed = Recipe::parse(&builder.build_text()).ok()?.generate_level(dungeon.seed(), dungeon.level()).ok()?;
    (fixed.rerolls() == dungeon.rerolls()).then(|| builder.build_text())
}
