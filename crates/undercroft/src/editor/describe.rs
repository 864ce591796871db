//! Text generated from the step declarations: hover help and the step reference.

use serde::Serialize;

use super::complete::{CursorContext, classify_position, find_word_bounds};
use super::highlight::{count_utf16_units, to_byte_offset};
use super::script::{Entry, Script};
use crate::Metric;
use crate::schema::{Block, KindForm, Param, ParamType, Stage, StepSpec};
use crate::steps;

/// Help for one word. Its texts mark code with backticks.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct HoverInfo {
    /// The start offset of the word, in UTF-16 units.
    pub from: usize,
    /// The end offset, exclusive.
    pub to: usize,
    /// The name of the step, kind, parameter or metric.
    pub title: String,
    /// The help text.
    pub help: &'static str,
    /// The accepted kinds, parameters or values.
    pub details: String,
}

/// Describes the verb, kind, parameter or metric at the UTF-16 `offset` of `text`, which need not parse.
pub fn get_hover_info(text: &str, offset: usize) -> Option<HoverInfo> {
    let (from, to) = find_word_bounds(text, to_byte_offset(text, offset));
    let (script, word) = (Script::parse(text), &text[from..to]);
    let (title, help, details) = match classify_position(&script, from) {
        CursorContext::NonCode => None,
        CursorContext::Verb(line) => {
            script.list_specs_at(line).into_iter().find(|spec| spec.verb.eq_ignore_ascii_case(word)).map(describe_step)
        }
        CursorContext::KindOrName(entry) | CursorContext::Kind(entry) if entry.spec.kind_form == KindForm::NameList => {
            Some(describe_step(entry.spec))
        }
        CursorContext::KindOrName(entry) | CursorContext::Kind(entry) if entry.statement.kind.is_some() => {
            describe_kind(entry.spec, word)
        }
        CursorContext::KindOrName(entry) | CursorContext::Kind(entry) | CursorContext::Name(entry) => {
            describe_name(entry, word)
        }
        CursorContext::Value(entry, name) => describe_name(entry, name),
    }?;
    (from < to).then(|| HoverInfo {
        from: count_utf16_units(&text[..from]),
        to: count_utf16_units(&text[..to]),
        title,
        help,
        details,
    })
}

type Description = (String, &'static str, String);

fn describe_kind(spec: &StepSpec, word: &str) -> Option<Description> {
    let kind = spec.kinds.iter().find(|kind| kind.name.eq_ignore_ascii_case(word))?;
    let kind_params = spec.params.iter().filter(|param| param.kinds.contains(&kind.name));
    Some((
        format!("{} {}", spec.verb, kind.name),
        kind.help,
        format_list_sentence("Takes", kind_params.map(|param| param.name)),
    ))
}

fn describe_name(entry: &Entry, word: &str) -> Option<Description> {
    let Some(param) = entry.spec.find_param(word) else {
        let metric = Metric::from_name(word).filter(|_| entry.spec.takes_rules)?;
        return Some((
            metric.name().to_owned(),
            metric.help(),
            "Compare it with `>=`, `<=`, `=`, `>` or `<`.".to_owned(),
        ));
    };
    let default = param.default.map(|_| format!(" Default: {}.", format_default(param))).unwrap_or_default();
    Some((
        param.name.to_owned(),
        param.help,
        format!("Takes {}.{default}{}", format_param_type(param), format_conditions(param)),
    ))
}

fn describe_step(spec: &StepSpec) -> Description {
    let kinds = format_list_sentence("Kinds:", spec.kinds.iter().map(|kind| kind.name));
    let params = format_list_sentence(" Takes", spec.params.iter().map(|param| param.name));
    (spec.verb.to_owned(), spec.help, [kinds, params, format_block_sentence(spec)].concat().trim().to_owned())
}

fn format_block_sentence(spec: &StepSpec) -> String {
    format_list_sentence(" Its lines are", spec.block.get_line_specs().iter().map(|line| line.verb))
}

fn format_code_list<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
}

/// Returns an empty string if `words` is empty.
fn format_list_sentence<'a>(prefix: &str, words: impl Iterator<Item = &'a str>) -> String {
    let list = format_code_list(words);
    if list.is_empty() { list } else { format!("{prefix} {list}.") }
}

fn format_param_type(param: &Param) -> String {
    match param.param_type {
        ParamType::Number { min, max, .. } => format!("{min} to {max}"),
        ParamType::Share => "0% to 100%".to_owned(),
        ParamType::Word(words) => format_code_list(words.iter().copied()),
        ParamType::Name => "a word".to_owned(),
        ParamType::Room => "a room's name".to_owned(),
        ParamType::Text => "text in double quotes".to_owned(),
        ParamType::Rooms | ParamType::Names => "a list of rooms' names".to_owned(),
    }
}

fn format_default(param: &Param) -> String {
    let hex_suffix = param.hex_default.map(|hex| format!(" (`{hex}` on hex)"));
    format_code_list(param.default.into_iter()) + &hex_suffix.unwrap_or_default()
}

fn format_conditions(param: &Param) -> String {
    format_list_sentence(" Only for", param.kinds.iter().copied())
        + &format_list_sentence(" Needs", param.required_param.into_iter())
}

/// Every step and metric, as Markdown sections.
pub fn format_reference() -> String {
    let verbs: Vec<String> = steps::specs().map(|spec| format!("[`{0}`](#{0})", spec.verb)).collect();
    let steps: String = steps::specs().map(|spec| format_section(spec, &format!("## {}", spec.verb))).collect();
    let metrics = Metric::ALL.iter().map(|metric| vec![format!("`{}`", metric.name()), metric.help().to_owned()]);
    format!("{}\n{steps}\n## Metrics\n{}", verbs.join(" · "), format_table(&["Metric", "Meaning"], metrics))
}

fn format_section(spec: &StepSpec, heading: &str) -> String {
    let kinds = spec.kinds.iter().enumerate().map(|(index, kind)| {
        let is_default = index == 0 && spec.kind_form != KindForm::AnyWord;
        vec![format!("`{}`{}", kind.name, if is_default { " (default)" } else { "" }), kind.help.to_owned()]
    });
    let other = match spec.kind_form {
        KindForm::ListedOrPrefab => Some(["a prefab's name", "That prefab."]),
        KindForm::AnyWord if spec.block == Block::None => Some(["any other word", "A kind of your own."]),
        _ => None,
    };
    let kinds = kinds.chain(other.map(|row| row.map(str::to_owned).to_vec()));
    let params = spec.params.iter().map(|param| {
        vec![
            format!("`{}`", param.name),
            format_param_type(param),
            format_default(param),
            param.help.to_owned() + &format_conditions(param),
        ]
    });
    let tables = format_table(&["Kind", "Meaning"], kinds)
        + &format_table(&["Parameter", "Takes", "Default", "Meaning"], params);
    // Any digging step satisfies a dependency on floor, so none is listed.
    let dependencies =
        steps::specs().filter(|other| other.stage != Stage::Dig && spec.required_stages.contains(&other.stage));
    let dependency_sentence = format_list_sentence(" Needs", dependencies.map(|other| other.verb));
    let format_line_section = |line: &&StepSpec| format_section(line, &format!("### {} in {}", line.verb, spec.verb));
    let line_sections: String = spec.block.get_line_specs().iter().map(format_line_section).collect();
    format!("\n{heading}\n\n{}{dependency_sentence}{}\n{tables}{line_sections}", spec.help, format_block_sentence(spec))
}

/// Returns an empty string if `rows` is empty.
fn format_table(headers: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let format_row = |cells: Vec<String>| {
        cells.iter().map(|cell| format!("| {} ", cell.replace('|', "\\|"))).collect::<String>() + "|\n"
    };
    let rows: String = rows.map(format_row).collect();
    if rows.is_empty() {
        rows
    } else {
        format!("\n| {} |\n{}|\n{rows}", headers.join(" | "), "|---".repeat(headers.len()))
    }
}
