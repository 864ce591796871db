//! Sets and removes the values and the kind of one step.

use super::builder::EditBuilder;
use super::names::update_name_references;
use super::result::{EditError, Edited};
use super::script::{Entry, MapGeometry, Script, can_lock, parse_number, split_words};
use super::unused::UnusedArguments;
use crate::schema::{Block, KindForm, Param, ParamType};
use crate::syntax::{self, is_blank};
use crate::unicode::to_lowercase;

/// The field names that [`set_field`] accepts besides parameters.
pub(super) const KIND_FIELD: &str = "kind";
pub(super) const RULES_FIELD: &str = "rules";
pub(super) const ART_FIELD: &str = "art";

/// Sets a parameter of the step on `line`, or its `kind`, its `rules` or its `art`. An empty value
/// goes back to the default. The value of a text parameter is given without quotes.
///
/// What depends on it follows: `y` comes and goes with `x`, and a renamed room or prefab is
/// renamed wherever it is used. An argument that the edit invalidates, such as `w` on a round room,
/// moves to an `# unused:` comment, and returns with the kind or the partner that it needs.
pub fn set_field(text: &str, line: u32, name: &str, value: &str) -> Result<Edited, EditError> {
    let script = Script::parse(text);
    let entry = script.get_entry(line)?;
    let mut builder = EditBuilder::new(&script);
    match name {
        ART_FIELD if entry.spec.block == Block::Art => set_art(&mut builder, entry, value)?,
        RULES_FIELD if entry.spec.takes_rules => {
            entry.iter_rules().for_each(|rule| builder.remove_argument(rule));
            builder.append_words(entry, check_single_line(value)?);
        }
        KIND_FIELD => {
            let mut unused = UnusedArguments::parse(entry);
            builder = set_kind(&script, entry, check_single_value(value)?, &mut unused)?;
            builder.write_unused(unused);
        }
        _ if entry.spec.find_param(name).is_some_and(|param| param.param_type == ParamType::Text) => {
            set_param(&mut builder, &script, entry, name, &quote_text(value)?)?;
        }
        _ => set_param(&mut builder, &script, entry, name, check_single_value(value)?)?,
    }
    // The names of two patterns are unrelated, and a `join` that lists other rooms renames none.
    let can_rename = entry.block_line.is_none() || name != KIND_FIELD;
    Edited { text: update_name_references(&script, &builder.build_text(), can_rename), line }.validate_syntax()
}

/// Sets a number to `low..high`, or to a constant where they are equal.
pub fn set_range(text: &str, line: u32, name: &str, low: i32, high: i32) -> Result<Edited, EditError> {
    let param = Script::parse(text).get_entry(line)?.spec.find_param(name);
    let unit = param.map_or("", |param| get_unit(param.param_type));
    set_field(text, line, name, &(format_range(low, high) + unit))
}

pub(super) fn format_range(low: i32, high: i32) -> String {
    if low == high { low.to_string() } else { format!("{low}..{high}") }
}

pub(super) fn get_unit(param_type: ParamType) -> &'static str {
    if param_type == ParamType::Share { "%" } else { "" }
}

/// Trims `text`, and fails if it has a line break or would start a comment.
pub(super) fn check_single_line(text: &str) -> Result<&str, EditError> {
    match text.trim_matches(is_blank) {
        text if text.contains(['#', '\r', '\n']) => {
            Err(EditError(format!("`{text}` must not contain `#` or a line break")))
        }
        text => Ok(text),
    }
}

/// `text` between the style of quotes that it does not contain. Empty text stays empty.
fn quote_text(text: &str) -> Result<String, EditError> {
    if text.is_empty() {
        return Ok(String::new());
    }
    let is_valid =
        |quoted: &String| syntax::measure_quoted_text(quoted) == Some(quoted.len()) && !text.contains(['\r', '\n']);
    [format!("\"{text}\""), format!("“{text}”")].into_iter().find(is_valid).ok_or_else(|| {
        EditError(format!("`{text}` must not contain a line break, or both straight and curly double quotes"))
    })
}

/// The text between the quotes of `quoted`.
pub(super) fn unquote_text(quoted: &str) -> &str {
    let text = quoted.strip_prefix(syntax::QUOTES).unwrap_or(quoted);
    text.strip_suffix(syntax::QUOTES).unwrap_or(text)
}

pub(super) fn check_single_value(text: &str) -> Result<&str, EditError> {
    let text = check_single_line(text)?;
    if syntax::split_lines(text).flat_map(syntax::parse_arguments).count() > 1 {
        return Err(EditError(format!("`{text}` is more than one value; remove the spaces")));
    }
    Ok(text)
}

fn set_param(
    builder: &mut EditBuilder,
    script: &Script,
    entry: &Entry,
    name: &str,
    value: &str,
) -> Result<(), EditError> {
    let verb = entry.spec.verb;
    let param =
        entry.spec.find_param(name).ok_or_else(|| EditError(format!("`{name}` is not a parameter of `{verb}`")))?;
    let mut unused = UnusedArguments::parse(entry);
    for member in list_with_dependencies(entry, param) {
        match entry.find_argument(member.name) {
            Some(argument) if value.is_empty() => {
                builder.remove_argument(argument);
                if member.name != param.name {
                    unused.push(argument);
                }
            }
            _ if value.is_empty() => {}
            _ if member.name == param.name => builder.set_argument(entry, param.name, value),
            Some(_) => {}
            None => match take_valid_dependency(&mut unused, script, entry, member, value) {
                Some(restored) => builder.set_argument(entry, member.name, restored),
                None => {
                    builder.set_argument(entry, member.name, &choose_dependency_value(script, entry, member, value)?)
                }
            },
        }
    }
    if param.name == "door" {
        update_key_arguments(builder, script, entry, can_lock(value), &mut unused);
    }
    builder.write_unused(unused);
    Ok(())
}

/// Moves the `key` and `label` of a `join` to `unused`, or back if its new door `is_locked`.
fn update_key_arguments<'a>(
    builder: &mut EditBuilder,
    script: &Script,
    entry: &Entry<'a>,
    is_locked: bool,
    unused: &mut UnusedArguments<'a>,
) {
    for param in entry.spec.params.iter().filter(|param| entry.is_key_param(param)) {
        match (entry.find_argument(param.name), is_locked) {
            (Some(argument), false) => {
                builder.remove_argument(argument);
                unused.push(argument);
            }
            (None, true) => {
                let names = script.list_room_names(entry.spec.stage);
                let is_valid = |value: &str| {
                    param.param_type == ParamType::Text
                        || value.split([',', '|']).all(|name| names.contains(&to_lowercase(name.trim())))
                };
                if let Some(value) = unused.take_value(param, is_valid) {
                    builder.set_argument(entry, param.name, value);
                }
            }
            _ => {}
        }
    }
}

/// `param` and the parameters that it transitively requires, in declaration order.
fn list_with_dependencies(entry: &Entry, param: &Param) -> Vec<&'static Param> {
    let params = entry.spec.params;
    let dependencies = std::iter::successors(Some(param.name), |name| entry.spec.find_param(name)?.required_param);
    let names: Vec<&str> = dependencies.take(params.len()).collect();
    params.iter().copied().filter(|other| names.contains(&other.name)).collect()
}

/// The unused value of `dependency`, unless it names a room that is gone or the room `assigned_value`.
fn take_valid_dependency<'a>(
    unused: &mut UnusedArguments<'a>,
    script: &Script,
    entry: &Entry,
    dependency: &Param,
    assigned_value: &str,
) -> Option<&'a str> {
    let names = script.list_room_names(entry.spec.stage);
    let is_other_room =
        |name: &str| names.contains(&to_lowercase(name)) && to_lowercase(name) != to_lowercase(assigned_value);
    unused.take_value(dependency, |value| {
        if dependency.param_type == ParamType::Room {
            is_other_room(value)
        } else {
            parse_number(dependency, value).is_some()
        }
    })
}

fn choose_dependency_value(
    script: &Script,
    entry: &Entry,
    dependency: &Param,
    assigned_value: &str,
) -> Result<String, EditError> {
    if dependency.param_type == ParamType::Room {
        let other = script
            .list_referable_names(entry.spec, entry.block_line.is_some(), dependency)
            .into_iter()
            .find(|name| *name != to_lowercase(assigned_value));
        return other.ok_or_else(|| {
            EditError(format!("`{}` needs another room with a `name`; name one first", dependency.name))
        });
    }
    let (low, high) = get_initial_range(entry, dependency, script.get_map_geometry());
    Ok(format_range(low, high))
}

/// The initial range of a numeric `param` without a default. For a position or a size, it spans the map.
pub(super) fn get_initial_range(entry: &Entry, param: &Param, MapGeometry { interior, .. }: MapGeometry) -> (i32, i32) {
    let is_position_random = entry.spec.kind_form == KindForm::ListedOrPrefab;
    match (param.name, param.param_type) {
        ("x", _) if entry.block_line.is_some() => (interior.w / 2, interior.w / 2),
        ("y", _) if entry.block_line.is_some() => (interior.h / 2, interior.h / 2),
        ("x", _) if is_position_random => (interior.x, interior.w),
        ("y", _) if is_position_random => (interior.y, interior.h),
        ("x" | "y", _) => (1, 1),
        ("w", _) => (interior.w, interior.w),
        ("h", _) => (interior.h, interior.h),
        (_, ParamType::Number { min, .. }) => (min, min),
        _ => (0, 0),
    }
}

fn set_kind<'a>(
    script: &'a Script,
    entry: &Entry<'a>,
    kind: &str,
    unused: &mut UnusedArguments<'a>,
) -> Result<EditBuilder<'a>, EditError> {
    let mut builder = EditBuilder::new(script);
    match entry.statement.kind {
        Some(old_kind) if kind.is_empty() => builder.remove_words(old_kind.span()),
        None if kind.is_empty() => {}
        _ => builder.set_kind(entry, kind),
    }
    if entry.spec.block == Block::Art {
        let old_kinds = entry.list_kinds();
        let references = script.filter_by_verb("room").filter_map(|room| room.statement.kind).flat_map(split_words);
        for reference in references.filter(|reference| old_kinds.contains(&to_lowercase(reference.text))) {
            builder.replace(reference.span(), kind);
        }
    }
    let prefabs = script.list_prefab_names();
    let valid_params = Script::parse(&builder.build_text()).get_entry(entry.line())?.list_params(&prefabs);
    for param in entry.spec.params.iter().filter(|param| !param.kinds.is_empty()) {
        match (entry.find_argument(param.name), valid_params.iter().any(|other| other.name == param.name)) {
            (Some(argument), false) => {
                builder.remove_argument(argument);
                unused.push(argument);
            }
            (None, true) => {
                if let Some(value) = unused.take_value(param, |value| parse_number(param, value).is_some()) {
                    builder.insert_argument(entry, param, value);
                }
            }
            _ => {}
        }
    }
    Ok(builder)
}

/// The art's rows without the indentation that they share, and that indentation's width.
pub(super) fn dedent_art(prefab: &Entry) -> (String, usize) {
    let rows = prefab.statement.art.iter().map(|row| row.text);
    let indent =
        rows.clone().filter_map(|row| row.chars().position(|character| !is_blank(character))).min().unwrap_or(0);
    let rows: Vec<String> = rows.map(|row| row.chars().skip(indent).collect()).collect();
    (rows.join("\n"), indent)
}

pub(super) fn set_art(builder: &mut EditBuilder, prefab: &Entry, art: &str) -> Result<(), EditError> {
    // Checked here, since a row `end` would parse as the end of the block.
    if let Some(invalid_char) = art.chars().find(|&character| !is_blank(character) && !".#+".contains(character)) {
        return Err(EditError(format!("`{invalid_char}` is not valid in a prefab; use `.`, `#`, `+` or a space")));
    }
    let indent = " ".repeat(dedent_art(prefab).1);
    let rows: Vec<String> = syntax::split_lines(art.trim_end()).map(|row| format!("{indent}{}", row.text)).collect();
    builder.remove_lines(prefab.line() + 1..prefab.last_line);
    builder.insert_lines(prefab.last_line, &rows.join("\n"));
    Ok(())
}
