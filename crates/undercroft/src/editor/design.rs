//! Draws and moves pinned rooms.
//!
//! A room is *pinned* when it has the same cells on every seed: it displaces overlapping rooms, or its line has only
//! constants and precedes all random digging.

use super::anchor::{check_flow_fits, draw_flow_room, round_to_slots};
use super::builder::EditBuilder;
use super::result::{EditError, Edited};
use super::script::{Entry, MapGeometry, Script};
use super::values::set_art;
use crate::geometry::{Cell, Rect, RunLengthSet};
use crate::recipe::Recipe;
use crate::schema::{Mark, Prefab, Stage};
use crate::steps::find_pinned_lines;
use crate::{Dungeon, Error, Grid};

/// The prefab generated for a pinned room is named this, followed by a number.
pub(super) const PIN_PREFAB_PREFIX: &str = "pin";

/// The lines of the pinned rooms, and of the anchored rooms of a flow.
pub fn list_pinned_lines(text: &str) -> Vec<u32> {
    let script = Script::parse(text);
    script.list_pinned_rooms().into_iter().chain(script.list_anchored_rooms()).map(Entry::line).collect()
}

impl<'a> Script<'a> {
    pub(super) fn list_pinned_rooms(&self) -> Vec<&Entry<'a>> {
        let lines = Recipe::parse(self.text).map(|recipe| find_pinned_lines(&recipe.program)).unwrap_or_default();
        lines.into_iter().filter_map(|line| self.find_entry(line)).collect()
    }

    /// The map with the pinned rooms, the flow and nothing else.
    pub(super) fn generate_pinned_rooms(&self) -> Result<Dungeon, Error> {
        let kept_entries =
            self.filter_by_verb("map").chain(self.filter_by_verb("prefab")).chain(self.list_pinned_rooms());
        // The other lines become blank, so that errors have the recipe's line numbers.
        let mut lines = vec![""; self.lines.len()];
        for entry in kept_entries.chain(self.find_flow()) {
            (entry.line() as usize - 1..entry.last_line as usize)
                .for_each(|index| lines[index] = self.lines[index].text);
        }
        Recipe::parse(&lines.join("\n"))?.generate("")
    }

    /// Adds the line of a displacing room below line `min_line` and below the other pinned rooms. It follows
    /// the rooms that it may displace, and precedes the steps that join them. Returns its line.
    pub(super) fn insert_pinned_room(&self, builder: &mut EditBuilder, code: &str, min_line: u32) -> u32 {
        let has_verb = |entry: &Entry, verbs: &[&str]| {
            self.get_subtree(entry).iter().any(|member| verbs.contains(&member.spec.verb))
        };
        let top_level: Vec<&Entry> = self.entries.iter().filter(|entry| entry.depth == 0).collect();
        let is_furnishing =
            |entry: &Entry| self.get_subtree(entry).iter().any(|member| member.spec.stage.is_furnishing());
        let first_connector_index =
            top_level.iter().position(|entry| has_verb(entry, &["connect", "maze"]) || is_furnishing(entry));
        let leading = &top_level[..first_connector_index.unwrap_or(top_level.len())];
        let min_line = min_line.max(self.list_pinned_rooms().last().map_or(0, |pinned| pinned.line()));
        let last_room = leading.iter().rfind(|entry| has_verb(entry, &["room"]));
        let previous = [last_room.or(leading.last()), top_level.iter().rfind(|entry| entry.line() <= min_line)];
        let line = match (previous.into_iter().flatten().map(|entry| entry.last_line).max(), top_level.first()) {
            (Some(last_line), _) => last_line + 1,
            (None, Some(first)) => first.line() - self.get_leading_comment(first).len() as u32,
            (None, None) => self.get_append_line(),
        };
        builder.insert_lines(line, code);

        // Below the last `connect`, the room needs one of its own on other seeds.
        let is_connect = |entry: &Entry| entry.spec.verb == "connect" && entry.find_argument("from").is_none();
        let (above, below) = self.entries.split_at(self.entries.partition_point(|entry| entry.line() < line));
        let last_digging = above.iter().rfind(|entry| entry.spec.stage == Stage::Dig);
        if last_digging.is_some_and(is_connect) && !below.iter().any(is_connect) {
            builder.insert_lines(line, "connect path");
        }
        line
    }
}

/// The prefab that was written for this pinned room and that no other line uses.
pub(super) fn find_pin_prefab<'a>(script: &'a Script, room: &Entry) -> Option<&'a Entry<'a>> {
    let [name] = &room.list_kinds()[..] else { return None };
    let is_numbered = name.strip_prefix(PIN_PREFAB_PREFIX)?.parse::<u32>().is_ok();
    let reference_count = script.filter_by_verb("room").filter(|other| other.list_kinds().contains(name)).count();
    let prefab = script.find_prefab(name)?;
    let is_plain = prefab.statement.art.iter().all(|row| !row.text.contains(['#', '+']))
        && ["turn", "mirror"].iter().all(|name| room.parse_constant(name, Grid::Square) == Some(0));
    (room.spec.verb == "room" && is_numbered && reference_count == 1 && is_plain).then_some(prefab)
}

/// The cells as rows of `.` and spaces.
pub(super) fn format_art(cells: &RunLengthSet) -> String {
    let Rect { x, y, h, .. } = cells.bounds();
    let mut rows = vec![String::new(); h as usize];
    for run in cells.runs() {
        let row = &mut rows[(run.y - y) as usize];
        row.push_str(&" ".repeat((run.start - x) as usize - row.len()));
        row.push_str(&".".repeat((run.end - run.start) as usize));
    }
    rows.join("\n")
}

/// Adds a pinned rectangle: the part of `area` that lies inside the map's outer ring. In a recipe with a `flow`,
/// it is an anchored room of the flow.
pub fn draw_room(text: &str, area: Rect) -> Result<Edited, EditError> {
    let script = Script::parse(text);
    let interior = script.get_map_geometry().interior;
    let (x, y) = (area.x.max(interior.x), area.y.max(interior.y));
    let w = area.x.saturating_add(area.w).min(interior.right()).saturating_sub(x);
    let h = area.y.saturating_add(area.h).min(interior.bottom()).saturating_sub(y);
    if w < 1 || h < 1 {
        return Err(EditError(format!(
            "the room at x={} y={} is outside the map; draw it within the outer wall",
            area.x, area.y
        )));
    }
    if script.find_flow().is_some() {
        return draw_flow_room(&script, Rect::new(x, y, w, h));
    }
    let mut builder = EditBuilder::new(&script);
    let line = script.insert_pinned_room(&mut builder, &format!("room rect x={x} y={y} w={w} h={h} displace=1"), 0);
    check_pinned_rooms_fit(builder.build_result(line).validate_syntax()?)
}

/// Moves the pinned room of `line` by `offset`, or as far as the map lets it go.
pub fn move_room(text: &str, line: u32, offset: Cell) -> Result<Edited, EditError> {
    let (recipe, script) = (Recipe::parse(text)?, Script::parse(text));
    let room =
        script.list_pinned_rooms().into_iter().chain(script.list_anchored_rooms()).find(|room| room.line() == line);
    let room = room.ok_or_else(|| EditError(format!("line {line} is not a pinned room; pin it before moving it")))?;
    let MapGeometry { grid, interior } = script.get_map_geometry();
    let get_constant = |name| room.parse_constant(name, grid).unwrap_or(0);
    let kinds = room.list_kinds();
    let prefab = recipe.program.prefabs.iter().find(|prefab| kinds == [&*prefab.name]);
    let from = Cell::new(get_constant("x"), get_constant("y"));
    let slot_size = script.find_slot_size().filter(|_| room.block_line.is_some());
    let offset = slot_size.map_or(offset, |slot_size| round_to_slots(offset, slot_size));

    // A room that already exceeds the bounds is not pushed back. `y` is clamped first, since on hex it shifts `x`.
    let clamp_offset = |delta: i32, min_delta: i32, max_delta: i32| delta.clamp(min_delta.min(0), max_delta.max(0));
    let bounds = compute_bounds(room, prefab, from, script.get_map_geometry());
    let y = from.y + clamp_offset(offset.y, interior.y - bounds.y, interior.bottom() - bounds.bottom());
    let pin_art = find_pin_prefab(&script, room).zip(prefab).map(|(entry, prefab)| {
        // Plain art would be sheared by a move to a row of the other parity.
        let shift = grid.to_axial(Cell::new(from.x, y)) - grid.to_axial(from);
        let cells = prefab.cells(Mark::Floor, 0, false);
        (entry, cells.map(|cell| grid.to_offset(grid.to_axial(from + cell) + shift)).collect::<RunLengthSet>())
    });
    let (x, bounds) = match &pin_art {
        Some((_, cells)) => (cells.bounds().x, cells.bounds()),
        None => (from.x, compute_bounds(room, prefab, Cell::new(from.x, y), script.get_map_geometry())),
    };
    let (left, right) = (interior.x - bounds.x, interior.right() - bounds.right());
    let x = x + offset.x.min(right).max(left);

    let mut builder = EditBuilder::new(&script);
    builder.set_argument(room, "x", &x.to_string());
    builder.set_argument(room, "y", &y.to_string());
    if let Some((entry, cells)) = &pin_art {
        set_art(&mut builder, entry, &format_art(cells))?;
    }
    let edited = builder.build_result(line).validate_syntax()?;
    if script.find_flow().is_some() { check_flow_fits(&script, edited) } else { check_pinned_rooms_fit(edited) }
}

/// Fails if `edited` leaves a pinned room without cells, since every seed would then fail.
fn check_pinned_rooms_fit(edited: Edited) -> Result<Edited, EditError> {
    Script::parse(&edited.text).generate_pinned_rooms()?;
    Ok(edited)
}

/// The bounding rectangle of `room` with its `x` and `y` at `origin`.
fn compute_bounds(room: &Entry, prefab: Option<&Prefab>, origin: Cell, MapGeometry { grid, .. }: MapGeometry) -> Rect {
    let get_constant = |name| room.parse_constant(name, grid).unwrap_or(0);
    let (w, h) = match (prefab, room.list_kinds()[0].as_str()) {
        (Some(prefab), _) => prefab.size(if grid.row_period() == 1 { get_constant("turn") } else { 0 }),
        (None, "round") => return RunLengthSet::from_circle(grid, origin, get_constant("radius")).bounds(),
        (None, "diamond") => {
            let count_cells = |radius: i32| 1 + grid.side_count() as i32 * radius * (radius + 1) / 2;
            let radius = (0..).take_while(|&radius| count_cells(radius) < get_constant("cells")).count();
            return Rect::new(origin.x, origin.y, 1, 1).expand(radius as i32);
        }
        (None, _) => (get_constant("w"), get_constant("h")),
    };
    Rect::new(origin.x, origin.y, w, h)
}
