//! Adds, removes and reorders steps, choosing a valid position for each.

use super::builder::EditBuilder;
use super::design::find_pin_prefab;
use super::flow::{add_flow, restore_replaced_lines};
use super::names::update_name_references;
use super::result::{EditError, Edited};
use super::script::{Entry, Script};
use super::values::check_single_line;
use crate::schema::{Block, KindForm, Stage, StepSpec};
use crate::steps;
use crate::{Recipe, Rule};

pub(super) const INDENT: &str = "  ";

/// The direction in which a step moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveDirection {
    /// Earlier.
    Up,
    /// Later.
    Down,
}

/// Adds a `verb` step at a valid position, after adding any missing step that it depends on. A `flow` replaces
/// the other digging, which stays as comments and returns when the flow is removed.
pub fn add_step(text: &str, verb: &str) -> Result<Edited, EditError> {
    let spec = steps::find_spec(verb).ok_or_else(|| EditError(format!("`{verb}` is not a step")))?;
    let mut text = text.to_owned();
    for &stage in spec.required_stages {
        if Script::parse(&text).entries.iter().all(|entry| entry.spec.stage != stage) {
            let provider = steps::specs().find(|spec| spec.stage == stage).map_or("", |spec| spec.verb);
            text = add_step(&text, provider)?.text;
        }
    }
    let script = Script::parse(&text);
    if let Some(existing) = find_singleton(&script, spec) {
        return Err(EditError(format!(
            "a recipe can have only one `{}`; there is one on line {}",
            spec.verb,
            existing.line()
        )));
    }
    // A flow needs no `connect`, but a room outside it does.
    let adds_room = spec.kind_form == KindForm::ListedOrPrefab || spec.block == Block::Art;
    let needs_connect = adds_room && script.find_flow().is_some() && script.filter_by_verb("connect").next().is_none();
    match spec.block {
        _ if needs_connect => {
            insert_step(&script, spec, &(create_template(&script, spec) + "\nconnect path")).validate_syntax()
        }
        Block::Lines(_) => add_flow(&script, spec),
        _ => insert_step(&script, spec, &create_template(&script, spec)).validate_syntax(),
    }
}

/// The line that a second `spec` step would conflict with or silently override.
pub(super) fn find_singleton<'a>(script: &'a Script, spec: &StepSpec) -> Option<&'a Entry<'a>> {
    let is_singleton =
        matches!(spec.stage, Stage::Map | Stage::Start | Stage::Exit) || matches!(spec.block, Block::Lines(_));
    script.filter_by_verb(spec.verb).find(|_| is_singleton)
}

/// Turns a search such as `path>=120 loops>=3` into a `require` line, unless the recipe has that line.
pub fn add_requirement(text: &str, rules: &str) -> Result<Edited, EditError> {
    let rules: Vec<String> = Rule::parse_all(check_single_line(rules)?)?.iter().map(Rule::to_string).collect();
    let (script, require_line) = (Script::parse(text), format!("require {}", rules.join(" ")));
    let require_script = Script::parse(&require_line);
    // The line may also have `tries` or a comment.
    let has_same_rules = |entry: &&Entry| {
        let rule_texts = entry.iter_rules().map(|rule| &text[rule.name.start..rule.value.span().end]);
        rule_texts.eq(rules.iter().map(String::as_str))
    };
    match script.filter_by_verb("require").find(has_same_rules) {
        Some(existing) => EditBuilder::new(&script).build_result(existing.line()).validate_syntax(),
        None => insert_step(&script, require_script.entries[0].spec, &require_line).validate_syntax(),
    }
}

/// The shortest valid text for `spec` that has a visible effect.
fn create_template(script: &Script, spec: &StepSpec) -> String {
    let verb = spec.verb;
    match spec.block {
        Block::Steps => format!("{verb} count=2\nend"),
        Block::Art => {
            let name = script.create_unique_name("vault");
            let art = ["#######", "#.....#", "#.#.#.+", "#.....#", "#######"].join(&format!("\n{INDENT}"));
            format!("{verb} {name}\n{INDENT}{art}\nend\nroom {name}")
        }
        Block::None if spec.takes_rules => format!("{verb} floor>=1"),
        Block::None if spec.kind_form == KindForm::AnyWord => format!("{verb} {}", spec.kinds[0].name),
        Block::None | Block::Lines(_) => verb.to_owned(),
    }
}

/// The conventional order of steps in a recipe. A `flow` needs free space, so it digs first. Other blocks sort with
/// `room`.
fn get_sort_key(spec: &StepSpec) -> (Stage, usize) {
    if let Block::Lines(_) = spec.block {
        return (spec.stage, 0);
    }
    let (stage, verb) = if spec.stage == Stage::Structure { (Stage::Dig, "room") } else { (spec.stage, spec.verb) };
    (stage, steps::specs().position(|other| other.verb == verb).unwrap_or(0))
}

pub(super) fn insert_step(script: &Script, spec: &StepSpec, lines: &str) -> Edited {
    let iter_top_level = || script.entries.iter().filter(|entry| entry.depth == 0);
    // A `require` is valid anywhere, so it does not constrain the position of other steps.
    let sorts_later = |other: &Entry| other.spec.stage != Stage::Check && get_sort_key(other.spec) > get_sort_key(spec);
    let same_verb_entry = iter_top_level().rfind(|entry| entry.spec.verb == spec.verb && spec.block == Block::None);
    let later_entry =
        iter_top_level().find(|entry| spec.stage == Stage::Map || script.get_subtree(entry).iter().any(sorts_later));
    let last_entry = iter_top_level().rfind(|entry| {
        entry.spec.block != Block::Art && (entry.spec.stage != Stage::Check || spec.stage == Stage::Check)
    });
    let line = match (same_verb_entry, later_entry, last_entry) {
        (Some(previous), ..) | (_, None, Some(previous)) => previous.last_line + 1,
        (_, Some(next), _) => next.line() - script.get_leading_comment(next).len() as u32,
        _ => script.get_append_line(),
    };
    // Above a pinned room, the new step could take its cells.
    let last_pin = script.list_pinned_rooms().pop().filter(|_| spec.stage != Stage::Map);
    let line = last_pin.map_or(line, |pin| line.max(pin.line() + 1));
    let mut builder = EditBuilder::new(script);
    builder.insert_lines(line, lines);
    builder.build_result(line)
}

/// Removes the step on `line`, keeping its comments and the body of a `repeat`. References to a name that it defined
/// move to `# unused:` comments.
pub fn remove_step(text: &str, line: u32) -> Result<Edited, EditError> {
    let script = Script::parse(text);
    let entry = script.get_entry(line)?;
    let mut builder = EditBuilder::new(&script);
    for removed_entry in [Some(entry), find_pin_prefab(&script, entry)].into_iter().flatten() {
        builder.remove_step(removed_entry);
    }
    if entry.spec.block == Block::Steps {
        let nested = &script.lines[line as usize..entry.last_line.max(line + 1) as usize - 1];
        // The rows of a prefab keep their columns: a space in art is data.
        let has_art = script.get_subtree(entry).iter().any(|member| member.spec.block == Block::Art);
        for nested_line in nested.iter().filter(|nested_line| !has_art && nested_line.text.starts_with(INDENT)) {
            builder.replace(nested_line.start..nested_line.start + INDENT.len(), "");
        }
    }
    let text = builder.build_text();
    if let Block::Lines(_) = entry.spec.block {
        let restored = Edited { text: update_name_references(&script, &restore_replaced_lines(&text), false), line };
        // Later edits may have invalidated the replaced lines. They then remain comments.
        if let Ok(restored) = restored.validate_syntax() {
            return Ok(restored);
        }
    }
    let text = update_name_references(&script, &text, false);
    if let Err(error) = Recipe::parse(&text) {
        let dependent_verb = Script::parse(&text).get_entry(error.line)?.spec.verb;
        let verb = entry.spec.verb;
        return Err(EditError(format!(
            "a `{dependent_verb}` step needs this `{verb}`; remove or change that one first"
        )));
    }
    Ok(Edited { text, line })
}

/// Moves the step on `line`, with its comment and body, past its sibling, or into or out of a `repeat`.
pub fn move_step(text: &str, line: u32, direction: MoveDirection) -> Result<Edited, EditError> {
    let script = Script::parse(text);
    let entry = script.get_entry(line)?;
    let (target_line, depth) =
        find_destination(&script, entry, direction).map_err(|reason| EditError(reason.to_owned()))?;
    let line_range = script.get_line_range(entry);
    let lines = &script.lines[line_range.start as usize - 1..line_range.end as usize - 1];
    let indent = entry.get_indent();
    // Prefab rows are not reindented: a space in art is data.
    let has_art = script.get_subtree(entry).iter().any(|entry| entry.spec.block == Block::Art);
    let reindented = lines.iter().map(|line| match line.text.strip_prefix(indent) {
        Some(rest) if depth != entry.depth && !has_art && !rest.is_empty() => INDENT.repeat(depth as usize) + rest,
        _ => line.text.to_owned(),
    });
    let mut builder = EditBuilder::new(&script);
    builder.remove_lines(line_range.clone());
    builder.insert_lines(target_line, &reindented.collect::<Vec<_>>().join("\n"));
    let first_line = if direction == MoveDirection::Up { target_line } else { target_line - line_range.len() as u32 };
    builder.build_result(first_line + line - line_range.start).validate_syntax()
}

/// The line above which `entry` is reinserted and its depth there, or the reason that it cannot move.
pub(super) fn find_destination(
    script: &Script,
    entry: &Entry,
    direction: MoveDirection,
) -> Result<(u32, u32), &'static str> {
    let (preceding, rest) =
        script.entries.split_at(script.entries.partition_point(|other| other.line() < entry.line()));
    let find_parent = || preceding.iter().rfind(|other| other.depth < entry.depth);
    let sibling = match direction {
        MoveDirection::Up => preceding.iter().rfind(|other| other.depth <= entry.depth),
        MoveDirection::Down => rest.get(script.get_subtree(entry).len()),
    };
    let Some(sibling) = sibling.filter(|other| other.depth == entry.depth) else {
        if entry.block_line.is_some() {
            return Err("a line of a `flow` is valid only inside it");
        }
        let parent = find_parent().ok_or("there is no step to move past")?;
        let target_line =
            if direction == MoveDirection::Up { script.get_line_range(parent).start } else { parent.last_line + 1 };
        return Ok((target_line, parent.depth));
    };
    let has_stage = |entry, predicate: fn(Stage) -> bool| {
        script.get_subtree(entry).iter().any(|member| predicate(member.spec.stage))
    };
    let (upper, lower) = if direction == MoveDirection::Up { (sibling, entry) } else { (entry, sibling) };
    if [upper, lower].iter().any(|entry| entry.spec.stage == Stage::Map) {
        return Err("`map` must be the first step");
    }
    if has_stage(upper, |stage| stage == Stage::Dig) && has_stage(lower, Stage::is_furnishing) {
        return Err("all digging comes before doors, water, stairs, locks and things");
    }
    let has_flow = script.get_subtree(entry).iter().any(|member| matches!(member.spec.block, Block::Lines(_)));
    let enters_block = sibling.spec.block == Block::Steps && entry.spec.block != Block::Art && !has_flow;
    Ok(match direction {
        MoveDirection::Up if enters_block => (sibling.last_line, entry.depth + 1),
        MoveDirection::Down if enters_block => (sibling.line() + 1, entry.depth + 1),
        MoveDirection::Up => (script.get_line_range(sibling).start, entry.depth),
        MoveDirection::Down => (sibling.last_line + 1, entry.depth),
    })
}
