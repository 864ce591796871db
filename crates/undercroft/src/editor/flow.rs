//! Adds a `flow`, and the lines inside it.

use super::arrange::{INDENT, insert_step};
use super::builder::EditBuilder;
use super::flow_rooms::RoomOrigin;
use super::names::{check_new_name, update_name_references};
use super::result::{EditError, Edited};
use super::script::{Entry, Script};
use super::values::check_single_value;
use crate::schema::{KindForm, ParamType, Stage, StepSpec};
use crate::syntax::is_blank;
use crate::unicode::to_lowercase;

/// The prefix of a line that is disabled while the recipe has a flow.
pub(super) const REPLACED_MARKER: &str = "# before flow: ";

const TEMPLATE: &str = "flow
  join entry, hall, armory, gallery, hall
  join hall, goal door=locked
end";

/// Adds a flow in place of the recipe's digging and of the `require` lines that were tuned for it. Beside the flow,
/// other rooms would be a wing behind one passage, with neither start nor exit. The replaced lines become comments.
pub(super) fn add_flow(script: &Script, spec: &StepSpec) -> Result<Edited, EditError> {
    let has_stage = |entry: &Entry, predicate: fn(Stage) -> bool| {
        script.get_subtree(entry).iter().any(|member| predicate(member.spec.stage))
    };
    let only_digs =
        |entry: &Entry| has_stage(entry, |stage| stage == Stage::Dig) && !has_stage(entry, Stage::is_furnishing);
    let mut builder = EditBuilder::new(script);
    for entry in script.entries.iter().filter(|entry| only_digs(entry) || entry.spec.stage == Stage::Check) {
        for line in [Some(entry.line()), entry.end_comment.map(|comment| comment.line)].into_iter().flatten() {
            let start = script.lines[line as usize - 1].start;
            builder.replace(start..start, REPLACED_MARKER);
        }
    }
    let edited = match script.entries.iter().rfind(|entry| entry.depth == 0 && only_digs(entry)) {
        Some(previous) => {
            let text = builder.build_text();
            let disabled = Script::parse(&text);
            let mut builder = EditBuilder::new(&disabled);
            builder.insert_lines(previous.last_line + 1, TEMPLATE);
            builder.build_result(previous.last_line + 1)
        }
        None => insert_step(&Script::parse(&builder.build_text()), spec, TEMPLATE),
    };
    Edited { text: update_name_references(script, &edited.text, false), ..edited }.validate_syntax()
}

/// `text` with the lines that [`add_flow`] disabled enabled again.
pub(super) fn restore_replaced_lines(text: &str) -> String {
    let script = Script::parse(text);
    let mut builder = EditBuilder::new(&script);
    for line in &script.lines {
        let comment = line.text.trim_start_matches(is_blank);
        if comment.starts_with(REPLACED_MARKER) {
            let start = line.span().end - comment.len();
            builder.replace(start..start + REPLACED_MARKER.len(), "");
        }
    }
    builder.build_text()
}

/// Adds a `verb` line, such as `room`, `cycle` or `branch`, to the flow. [`join_rooms`] adds a `join`.
pub fn add_flow_line(text: &str, verb: &str) -> Result<Edited, EditError> {
    let script = Script::parse(text);
    let flow = script.get_flow()?;
    let spec = list_addable_specs(flow).find(|spec| spec.verb == verb);
    let spec = spec.ok_or_else(|| EditError(format!("`{verb}` is not a line that can be added without rooms")))?;
    if spec.kind_form != KindForm::ListedOrPrefab {
        let code = spec.kinds.first().map_or(verb.to_owned(), |kind| format!("{verb} {}", kind.name));
        return insert_flow_line(&script, flow.last_line, &code);
    }
    let descriptions = script.iter_flow_lines().filter(|entry| entry.spec == spec);
    let described_names: Vec<String> =
        descriptions.clone().flat_map(|entry| entry.iter_names(ParamType::Names)).collect();
    // A second line without `name` would override the first.
    let code = if descriptions.clone().all(|entry| entry.find_argument("name").is_some()) {
        "room rect w=5..9 h=5..7".to_owned()
    } else {
        let room = script.list_flow_rooms().into_iter().rfind(|room| !described_names.contains(&room.name));
        let room = room.ok_or_else(|| EditError("every room of the flow has a `room` line already".to_owned()))?;
        format!("room round name={}", room.name)
    };
    insert_flow_line(&script, script.find_description_line(flow), &code)
}

/// The lines of a block that need no arguments.
pub(super) fn list_addable_specs(block: &Entry) -> impl Iterator<Item = &'static StepSpec> + use<> {
    block.spec.block.get_line_specs().iter().copied().filter(|spec| spec.kind_form != KindForm::NameList)
}

/// Adds the room `name` to the flow, behind a `door` from the room `neighbor`. The first room of a flow has no
/// neighbor, so `neighbor` is empty.
pub fn add_flow_room(text: &str, name: &str, neighbor: &str, door: &str) -> Result<Edited, EditError> {
    let script = Script::parse(text);
    let (flow, name) = (script.get_flow()?, check_new_name(&script, name)?);
    let edited = if neighbor.is_empty() && script.list_joinable_rooms().is_empty() {
        insert_flow_line(&script, script.find_description_line(flow), &format!("room name={name}"))?
    } else {
        insert_join(&script, [&check_joinable(&script, neighbor)?, &name], door)?
    };
    Edited { text: update_name_references(&script, &edited.text, false), ..edited }.validate_syntax()
}

/// Adds a passage with a `door` from the flow's room `from` to its room `to`.
pub fn join_rooms(text: &str, from: &str, to: &str, door: &str) -> Result<Edited, EditError> {
    let script = Script::parse(text);
    let (from, to) = (check_joinable(&script, from)?, check_joinable(&script, to)?);
    if from == to {
        return Err(EditError(format!("`{from}` cannot be joined to itself; choose two rooms")));
    }
    insert_join(&script, [&from, &to], door)
}

fn check_joinable(script: &Script, name: &str) -> Result<String, EditError> {
    let room = script.list_joinable_rooms().into_iter().find(|room| *room == to_lowercase(name));
    room.ok_or_else(|| EditError(format!("the flow has no room named `{name}` that a `join` can refer to")))
}

/// The new line follows the other joins, and any `cycle` that creates one of `names`.
fn insert_join(script: &Script, names: [&str; 2], door: &str) -> Result<Edited, EditError> {
    let flow = script.get_flow()?;
    let joins = script.iter_flow_lines().filter(|entry| entry.spec.kind_form == KindForm::NameList);
    let rooms = script.list_flow_rooms().into_iter().filter(|room| names.contains(&&*room.name));
    let previous_line = joins.map(Entry::line).chain(rooms.map(|room| room.line)).max();
    let door = match check_single_value(door)? {
        "" | "plain" => String::new(),
        door => format!(" door={door}"),
    };
    let line = previous_line.map_or(flow.last_line, |line| line + 1);
    insert_flow_line(script, line, &format!("join {}{door}", names.join(", ")))
}

/// Inserts `code` above `line`, with the indentation of the flow's lines.
pub(super) fn insert_flow_line(script: &Script, line: u32, code: &str) -> Result<Edited, EditError> {
    let indent = match script.iter_flow_lines().next() {
        Some(first) => first.get_indent().to_owned(),
        None => [script.get_flow()?.get_indent(), INDENT].concat(),
    };
    let mut builder = EditBuilder::new(script);
    builder.insert_lines(line, &(indent + code));
    builder.build_result(line).validate_syntax()
}

impl<'a> Script<'a> {
    pub(super) fn get_flow(&self) -> Result<&Entry<'a>, EditError> {
        self.find_flow().ok_or_else(|| EditError("the recipe has no `flow`; add one first".to_owned()))
    }

    pub(super) fn list_joinable_rooms(&self) -> Vec<String> {
        let rooms = self.list_flow_rooms().into_iter();
        rooms
            .filter(|room| matches!(room.origin, RoomOrigin::Listed | RoomOrigin::Implied))
            .map(|room| room.name)
            .collect()
    }

    /// The line for a new `room` description: below the others, since a later one overrides an earlier one.
    pub(super) fn find_description_line(&self, flow: &Entry) -> u32 {
        self.iter_flow_lines().rfind(|entry| entry.spec.kind_form == KindForm::ListedOrPrefab).unwrap_or(flow).line()
            + 1
    }
}
