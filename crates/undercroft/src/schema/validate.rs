//! Validation across lines.

use std::collections::BTreeSet;

use super::line::{Line, LineKind};
use super::spec::{Block, ParamType, Stage};
use super::{Program, Registry};
use crate::error::{Error, suggest_alternative};

/// The most times that a recipe's steps may run in one attempt, with blocks multiplied out.
const MAX_EXECUTION_COUNT: u64 = 1_000_000;

/// The names of the rooms that hold the start and the exit, and the stages that choose them.
pub(crate) const RESERVED_NAMES: [(&str, Stage); 2] = [("start", Stage::Start), ("exit", Stage::Exit)];

pub(super) fn validate(program: &Program, registry: &Registry) -> Result<(), Error> {
    check_order(&program.lines)?;
    count_executions(&program.lines)?;
    let names = collect_room_names(program)?;
    for line in &program.lines {
        if let Some(&stage) = line.spec.required_stages.iter().find(|&&stage| !program.has_stage(stage)) {
            let missing = registry.specs.iter().find(|step| step.stage == stage).map_or("", |step| step.verb);
            return Err(line
                .span
                .create_error(format!("`{}` needs a step such as `{missing}`; add one above it", line.spec.verb)));
        }
        check_names(line, &names, program)?;
        (line.spec.validate)(line, program)?;
    }
    Ok(())
}

fn check_order(lines: &[Line]) -> Result<(), Error> {
    let create_order_error = |dig_line: &Line, furnish_line: &Line| {
        let (verb, other, number) = (dig_line.spec.verb, furnish_line.spec.verb, furnish_line.number());
        let advice =
            if dig_line.number() > number { "move it above that line" } else { "move that line below the `end`" };
        Err(dig_line.span.create_error(format!(
            "`{verb}` would dig after `{other}` on line {number} has furnished the map; {advice}"
        )))
    };
    let is_furnishing = |line: &&Line| line.spec.stage.is_furnishing();
    let is_digging = |line: &&Line| line.spec.stage == Stage::Dig;
    let mut steps = lines.iter().filter(|line| line.spec.block != Block::Art).skip(1);
    if let Some(map) = steps.find(|line| line.spec.stage == Stage::Map) {
        return Err(map.span.create_error("`map` must be the first step, and there is only one; move it to the top"));
    }
    let mut rest = lines.iter();
    if let (Some(furnish_line), Some(dig_line)) = (rest.find(is_furnishing), rest.find(is_digging)) {
        return create_order_error(dig_line, furnish_line);
    }
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| (line.spec.get_max_iterations)(line) > 1) {
        let body = &lines[index + 1..][..line.body_length];
        if let (Some(furnish_line), Some(dig_line)) = (body.iter().find(is_furnishing), body.iter().find(is_digging)) {
            return create_order_error(dig_line, furnish_line);
        }
    }
    Ok(())
}

/// The maximum total number of executions of `lines`.
fn count_executions(mut lines: &[Line]) -> Result<u64, Error> {
    let mut execution_count = 0;
    while let [line, rest @ ..] = lines {
        let body;
        (body, lines) = rest.split_at(line.body_length);
        execution_count += (line.spec.get_max_iterations)(line) * count_executions(body)?.max(1);
        if execution_count > MAX_EXECUTION_COUNT {
            return Err(line.span.create_error(format!(
                "the repeats could run steps {execution_count} times; the limit of the work budget is {MAX_EXECUTION_COUNT}, so lower a `count`"
            )));
        }
    }
    Ok(execution_count)
}

/// Every name that a room of this recipe can have.
fn collect_room_names(program: &Program) -> Result<BTreeSet<&str>, Error> {
    let mut names = BTreeSet::new();
    for line in &program.lines {
        names.extend(line.spec.implied_names);
        for (name, span) in line.iterate_defined_names() {
            if RESERVED_NAMES.iter().any(|(reserved, _)| *reserved == &**name) {
                let message = format!(
                    "the name `{name}` is reserved for the room that holds the {name}; choose another and write `{name} in=...`"
                );
                return Err(span.create_error(message));
            }
            names.insert(&**name);
        }
        for kind in line.kinds.iter().filter(|_| line.iterate_defined_names().next().is_none()) {
            if let LineKind::Prefab(index) = kind {
                names.insert(&program.prefabs[*index].name);
            }
        }
    }
    Ok(names)
}

fn check_names(line: &Line, defined_names: &BTreeSet<&str>, program: &Program) -> Result<(), Error> {
    for &param in line.spec.params.iter().filter(|param| matches!(param.param_type, ParamType::Room | ParamType::Rooms))
    {
        for name in line.get_names(param).iter().flatten() {
            let reason = match RESERVED_NAMES.iter().find(|(reserved, _)| *reserved == &**name) {
                Some(&(_, stage)) if stage >= line.spec.stage => {
                    format!(
                        "the {name} is not chosen yet when `{}` runs; give the room a `name` and use that",
                        line.spec.verb
                    )
                }
                Some(&(_, stage)) if !program.has_stage(stage) => {
                    format!("the recipe has no {name}; add the step `{name}`")
                }
                None if defined_names.is_empty() => format!("no room is named `{name}`; add `name={name}` to a room"),
                None if !defined_names.contains(&**name) => {
                    let known: Vec<&str> =
                        defined_names.iter().copied().chain(RESERVED_NAMES.map(|(name, _)| name)).collect();
                    format!("no room is named `{name}`; {}", suggest_alternative(name, &known))
                }
                _ => continue,
            };
            return Err(line.get_span(param).create_error(reason));
        }
    }
    Ok(())
}
