//! Lists room names, and updates the references to one that is renamed or deleted.

use std::collections::BTreeSet;

use super::builder::EditBuilder;
use super::flow_rooms::RoomOrigin;
use super::result::{EditError, Edited};
use super::script::{Entry, Script, split_words};
use super::unused::{MARKER, UnusedArguments};
use crate::schema::{KindForm, Param, ParamType, RESERVED_NAMES, Stage, StepSpec};
use crate::syntax::is_blank;
use crate::unicode::to_lowercase;

impl Script<'_> {
    /// The names that a step of `stage` may reference. A prefab's rooms have its name by default.
    pub(super) fn list_room_names(&self, stage: Stage) -> Vec<String> {
        let is_defined = |defining_stage| {
            defining_stage < stage && self.entries.iter().any(|entry| entry.spec.stage == defining_stage)
        };
        let reserved = RESERVED_NAMES.iter().filter(|(_, defining_stage)| is_defined(*defining_stage));
        let mut names: Vec<String> = reserved.map(|(name, _)| (*name).to_owned()).collect();
        let prefabs = self.list_prefab_names();
        let mut defined_names = BTreeSet::new();
        for room in self.entries.iter().filter(|entry| entry.spec.kind_form == KindForm::ListedOrPrefab) {
            match room.find_argument("name") {
                Some(_) if room.block_line.is_some() => {}
                Some(name) => defined_names.extend(split_words(name.value).map(|word| to_lowercase(word.text))),
                None => defined_names.extend(room.list_kinds().into_iter().filter(|kind| prefabs.contains(kind))),
            }
        }
        let flow_rooms = self.list_flow_rooms().into_iter().filter(|room| room.origin != RoomOrigin::Undefined);
        defined_names.extend(flow_rooms.map(|room| room.name));
        names.extend(defined_names);
        names
    }

    /// The names to offer for `param` on a line of `spec`. A flow's lines refer only to its rooms, and no other
    /// digging does.
    pub(super) fn list_referable_names(&self, spec: &StepSpec, is_in_flow: bool, param: &Param) -> Vec<String> {
        let flow_rooms = self.list_flow_rooms().into_iter();
        if is_in_flow {
            let is_offered = |origin| origin != RoomOrigin::Branch || param.param_type != ParamType::Room;
            return flow_rooms.filter(|room| is_offered(room.origin)).map(|room| room.name).collect();
        }
        let mut names = self.list_room_names(spec.stage);
        if spec.stage == Stage::Dig {
            let flow_names: BTreeSet<String> = flow_rooms.map(|room| room.name).collect();
            names.retain(|name| !flow_names.contains(name));
        } else {
            names.extend(flow_rooms.filter(|room| room.origin == RoomOrigin::Undefined).map(|room| room.name));
        }
        names
    }

    /// The first of `prefix`1, `prefix`2, ... that names no room and no prefab.
    pub(super) fn create_unique_name(&self, prefix: &str) -> String {
        let used_names: BTreeSet<String> =
            self.list_room_names(Stage::Map).into_iter().chain(self.list_prefab_names()).collect();
        let mut names = (1..).map(|number| format!("{prefix}{number}"));
        names.find(|name| !used_names.contains(name)).unwrap_or_default()
    }
}

/// `name` in lower case, if it is one word that no room has yet.
pub(super) fn check_new_name(script: &Script, name: &str) -> Result<String, EditError> {
    let name = to_lowercase(name.trim_matches(is_blank));
    if name.is_empty()
        || name.contains(|character| is_blank(character) || ",|#=<>".contains(character))
        || name.contains("..")
    {
        return Err(EditError(format!(
            "the name `{name}` must be one word without `,|#=<>` or `..`, such as `great_hall`"
        )));
    }
    if script.list_room_names(Stage::Map).contains(&name) {
        return Err(EditError(format!("there is already a room named `{name}`; choose another name")));
    }
    Ok(name)
}

/// Renames the flow's room `name` on every line, and in `# unused:` arguments.
pub fn rename_room(text: &str, name: &str, new_name: &str) -> Result<Edited, EditError> {
    let (script, name) = (Script::parse(text), to_lowercase(name));
    let room = script.list_flow_rooms().into_iter().find(|room| room.name == name);
    let room = room.ok_or_else(|| EditError(format!("the flow has no room named `{name}`")))?;
    if room.origin == RoomOrigin::Implied {
        return Err(EditError(format!("the `cycle` on line {} gives the name `{name}`, which is fixed", room.line)));
    }
    let new_name = if to_lowercase(new_name) == name { name.clone() } else { check_new_name(&script, new_name)? };
    let mut builder = EditBuilder::new(&script);
    for entry in &script.entries {
        let unused = UnusedArguments::parse(entry);
        let arguments = entry.statement.arguments.iter().map(|argument| (argument.name.text, argument.value));
        let has_names = |param: &Param| is_reference(param) || param.param_type == ParamType::Name;
        let values = arguments
            .chain(unused.iter_arguments())
            .filter(|(name, _)| entry.spec.find_param(name).is_some_and(has_names));
        let list = entry.statement.kind.filter(|_| entry.spec.kind_form == KindForm::NameList);
        for word in values.map(|(_, value)| value).chain(list).flat_map(split_words) {
            if to_lowercase(word.text) == name {
                builder.replace(word.span(), &new_name);
            }
        }
    }
    builder.build_result(room.line).validate_syntax()
}

/// Updates references to names that an edit removed: if `can_rename`, they follow a new name; otherwise they move to
/// an `# unused:` comment. References to a name that the edit restores are moved back.
pub(super) fn update_name_references(before: &Script, edited: &str, can_rename: bool) -> String {
    let after = Script::parse(edited);
    let [old, new]: [BTreeSet<String>; 2] =
        [before, &after].map(|script| script.list_room_names(Stage::Check).into_iter().collect());
    let changes = NameChanges { old, new, can_rename };
    let mut builder = EditBuilder::new(&after);
    for entry in &after.entries {
        changes.update_references(&mut builder, entry);
    }
    changes.restore_lines(&mut builder, &after);
    builder.build_text()
}

/// The room names before and after an edit.
struct NameChanges {
    old: BTreeSet<String>,
    new: BTreeSet<String>,
    can_rename: bool,
}

impl NameChanges {
    /// What a reference to `name` becomes; `None` if the name was deleted.
    fn resolve_name<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        let key = to_lowercase(name);
        let is_deleted = self.old.contains(&key) && !self.new.contains(&key);
        if is_deleted {
            self.new.difference(&self.old).next().filter(|_| self.can_rename).map(String::as_str)
        } else {
            Some(name)
        }
    }

    /// Whether the references in `value` are valid after the edit, and were not before it.
    fn is_newly_valid(&self, value: &str) -> bool {
        let is_within =
            |names: &BTreeSet<String>| value.split([',', '|']).all(|name| names.contains(&to_lowercase(name.trim())));
        is_within(&self.new) && !is_within(&self.old)
    }

    fn update_references(&self, builder: &mut EditBuilder, entry: &Entry) {
        let mut unused = UnusedArguments::parse(entry);
        let mut is_disabled = false;
        for param in entry.spec.params.iter().filter(|param| is_reference(param)) {
            let argument = entry.find_argument(param.name);
            let changed = argument.filter(|argument| {
                split_words(argument.value).any(|word| self.resolve_name(word.text) != Some(word.text))
            });
            let Some(argument) = changed else {
                // A value that the user has changed since is left as it is.
                let is_remainder = |value: &str| {
                    let remainder = map_names(value, |name| self.old.contains(&to_lowercase(name)).then_some(name));
                    remainder == argument.map_or("", |argument| argument.value.text)
                };
                match unused.take_value(param, |value| self.is_newly_valid(value) && is_remainder(value)) {
                    Some(value) if argument.is_some() => builder.set_argument(entry, param.name, value),
                    Some(value) => builder.insert_argument(entry, param, value),
                    None => {}
                }
                continue;
            };
            match map_names(argument.value.text, |name| self.resolve_name(name)).as_str() {
                // A corridor to a room that is gone would turn into a `connect` of everything, and its
                // description into that of all rooms.
                "" if is_essential(param) => {
                    is_disabled = true;
                    continue;
                }
                "" => builder.remove_argument(argument),
                list => builder.replace(argument.value.span(), list),
            }
            if split_words(argument.value).any(|word| self.resolve_name(word.text).is_none()) {
                unused.push(argument);
            }
        }
        if is_disabled {
            let start = entry.statement.verb.start;
            builder.replace(start..start, &format!("{MARKER} "));
        }
        builder.write_unused(unused);
    }

    /// Enables the lines that `update_references` disabled, where digging is still allowed.
    fn restore_lines(&self, builder: &mut EditBuilder, script: &Script) {
        let first_furnishing_entry = script.entries.iter().find(|entry| entry.spec.stage.is_furnishing());
        for line in
            script.lines.iter().take_while(|line| first_furnishing_entry.is_none_or(|entry| line.line < entry.line()))
        {
            let comment = line.text.trim_start_matches(is_blank);
            let Some(code) = comment.strip_prefix(MARKER).map(|code| code.trim_start_matches(is_blank)) else {
                continue;
            };
            let disabled = Script::parse_with_specs(code, &script.list_specs_at(line.line));
            let Some(entry) = disabled.entries.first() else { continue };
            let params = entry.spec.params.iter().filter(|param| is_reference(param) && is_essential(param));
            let names: Vec<&str> =
                params.filter_map(|param| Some(entry.find_argument(param.name)?.value.text)).collect();
            if self.is_newly_valid(&names.join(",")) {
                builder.replace(line.span().end - comment.len()..line.span().end - code.len(), "");
            }
        }
    }
}

fn is_reference(param: &Param) -> bool {
    matches!(param.param_type, ParamType::Room | ParamType::Rooms | ParamType::Names)
}

/// Whether a line without `param` would mean something else.
fn is_essential(param: &Param) -> bool {
    param.required_param.is_some() || param.param_type == ParamType::Names
}

/// Rewrites each name in a value such as `a|b,c`, and omits those for which `rewrite` returns `None`.
fn map_names<'a>(value: &'a str, rewrite: impl Fn(&'a str) -> Option<&'a str>) -> String {
    let map_choice =
        |choice: &'a str| choice.split('|').filter_map(|name| rewrite(name.trim())).collect::<Vec<_>>().join("|");
    value.split(',').map(map_choice).filter(|choice| !choice.is_empty()).collect::<Vec<_>>().join(",")
}
