//! Code completion.

use std::ops::Range;

use serde::Serialize;

use super::flow_rooms::RoomOrigin;
use super::highlight::{count_utf16_units, to_byte_offset};
use super::script::{Entry, Script};
use crate::Metric;
use crate::schema::{Block, KindForm, ParamType};
use crate::syntax::{self, Argument, is_blank};

/// A completion item.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CompletionItem {
    /// What to insert. A parameter's name comes with its `=`.
    pub text: String,
    /// The help text.
    pub help: &'static str,
}

impl CompletionItem {
    fn new(text: impl Into<String>, help: &'static str) -> Self {
        Self { text: text.into(), help }
    }
}

/// The candidates for the word at the cursor. The editor filters them by the typed prefix.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Completion {
    /// The start offset of that word, in UTF-16 units.
    pub from: usize,
    /// The end offset, exclusive.
    pub to: usize,
    /// The items that are valid there.
    pub offers: Vec<CompletionItem>,
    /// Whether a word that is not among `offers` is valid there too, as the kind of a `place` is.
    pub accepts_any_word: bool,
}

/// The completions at the UTF-16 `offset` of `text`, which need not parse.
pub fn get_completions(text: &str, offset: usize) -> Completion {
    let (from, mut to) = find_word_bounds(text, to_byte_offset(text, offset));
    let script = Script::parse(text);
    let offers = list_items(&script, from..to);
    let accepts_any_word = matches!(classify_position(&script, from), CursorContext::KindOrName(entry) | CursorContext::Kind(entry) if matches!(entry.spec.kind_form, KindForm::AnyWord | KindForm::NameList));
    if text[to..].starts_with('=') {
        to += 1;
    }
    Completion { from: count_utf16_units(&text[..from]), to: count_utf16_units(&text[..to]), offers, accepts_any_word }
}

/// The start and end offsets of the word that touches `byte_offset`.
pub(super) fn find_word_bounds(text: &str, byte_offset: usize) -> (usize, usize) {
    let is_word_char = |character| !is_blank(character) && !"=<>|,#".contains(character);
    (
        text[..byte_offset].trim_end_matches(is_word_char).len(),
        text.len() - text[byte_offset..].trim_start_matches(is_word_char).len(),
    )
}

/// The syntactic context of a byte offset.
pub(super) enum CursorContext<'a> {
    /// A comment or art.
    NonCode,
    /// The first word of this line.
    Verb(u32),
    /// Straight after the verb, where a kind or a parameter may stand.
    KindOrName(&'a Entry<'a>),
    /// After a `|` in the kind.
    Kind(&'a Entry<'a>),
    Name(&'a Entry<'a>),
    /// The value of the parameter of this name.
    Value(&'a Entry<'a>, &'a str),
}

pub(super) fn classify_position<'a>(script: &'a Script, byte_offset: usize) -> CursorContext<'a> {
    let line = script.lines[script.lines.partition_point(|line| line.start <= byte_offset) - 1];
    let prefix = script.text[line.start..byte_offset].trim_end_matches(is_blank);
    let mut art = script.entries.iter().flat_map(|entry| &entry.statement.art);
    if art.any(|row| *row == line) {
        return CursorContext::NonCode;
    }
    if prefix.is_empty() {
        return CursorContext::Verb(line.line);
    }
    let Some(entry) = script.find_entry(line.line) else { return CursorContext::NonCode };
    let comment = entry.statement.comment;
    if !comment.text.is_empty() && comment.start < byte_offset {
        return CursorContext::NonCode;
    }
    let is_continuation = prefix.ends_with(['=', '<', '>', '|', ',']);
    match entry.statement.arguments.iter().rfind(|argument| argument.name.start < byte_offset) {
        _ if let Some(argument) = find_text_argument(entry, byte_offset) => {
            CursorContext::Value(entry, argument.name.text)
        }
        Some(argument) if is_continuation => CursorContext::Value(entry, argument.name.text),
        None if is_continuation => CursorContext::Kind(entry),
        None if line.start + prefix.len() == entry.statement.verb.span().end => CursorContext::KindOrName(entry),
        _ => CursorContext::Name(entry),
    }
}

/// The argument whose quoted text contains `byte_offset`. Without a closing quote, the text extends to the line's end.
fn find_text_argument<'a>(entry: &'a Entry, byte_offset: usize) -> Option<&'a Argument<'a>> {
    entry.statement.arguments.iter().find(|Argument { name, value, .. }| {
        entry.spec.find_param(name.text).is_some_and(|param| param.param_type == ParamType::Text)
            && value.text.starts_with(syntax::QUOTES)
            && value.start <= byte_offset
            && syntax::measure_quoted_text(value.text).is_none_or(|length| byte_offset < value.start + length)
    })
}

fn list_items(script: &Script, word_span: Range<usize>) -> Vec<CompletionItem> {
    let byte_offset = word_span.start;
    // A partial name in a `join` would otherwise define itself.
    let other_text = || [&script.text[..word_span.start], &script.text[word_span.end..]].concat();
    let create_items = |names: Vec<String>| names.into_iter().map(|name| CompletionItem::new(name, "")).collect();
    match classify_position(script, byte_offset) {
        CursorContext::NonCode => Vec::new(),
        CursorContext::Verb(line) => script
            .list_specs_at(line)
            .into_iter()
            .map(|spec| CompletionItem::new(spec.verb, spec.help))
            .chain([CompletionItem::new("end", "Closes a block.")])
            .collect(),
        CursorContext::KindOrName(entry) | CursorContext::Kind(entry) if entry.spec.kind_form == KindForm::NameList => {
            let rooms = Script::parse(&other_text()).list_flow_rooms().into_iter();
            create_items(rooms.filter(|room| room.origin != RoomOrigin::Branch).map(|room| room.name).collect())
        }
        CursorContext::Kind(entry) => list_kind_items(script, entry),
        CursorContext::KindOrName(entry) if entry.spec.kind_form == KindForm::AnyWord => list_kind_items(script, entry),
        CursorContext::KindOrName(entry) => {
            list_kind_items(script, entry).into_iter().chain(list_name_items(script, entry, byte_offset)).collect()
        }
        CursorContext::Name(entry) => list_name_items(script, entry, byte_offset),
        CursorContext::Value(entry, name) => match entry.spec.find_param(name).map(|param| (param, param.param_type)) {
            Some((_, ParamType::Word(words))) => words.iter().map(|&word| CompletionItem::new(word, "")).collect(),
            Some((param, ParamType::Room | ParamType::Rooms | ParamType::Names)) => create_items(
                Script::parse(&other_text()).list_referable_names(entry.spec, entry.block_line.is_some(), param),
            ),
            _ => Vec::new(),
        },
    }
}

fn list_kind_items(script: &Script, entry: &Entry) -> Vec<CompletionItem> {
    let spec = entry.spec;
    let declared_kinds = spec.kinds.iter().filter(|_| spec.block != Block::Art);
    let prefabs = script.list_prefab_names().into_iter().filter(|_| spec.kind_form == KindForm::ListedOrPrefab);
    let declared_kinds = declared_kinds.map(|kind| CompletionItem::new(kind.name, kind.help));
    declared_kinds.chain(prefabs.map(|name| CompletionItem::new(name, "A prefab of this recipe."))).collect()
}

/// The parameters that the line could still take, and for `require` the metrics.
fn list_name_items(script: &Script, entry: &Entry, byte_offset: usize) -> Vec<CompletionItem> {
    let prefabs = script.list_prefab_names();
    // A partial name directly after the verb parses as a kind, and must not exclude any parameter.
    let is_first_word = entry.statement.kind.is_some_and(|kind| kind.start == byte_offset);
    let params = if is_first_word {
        Script::parse_with_specs(entry.spec.verb, &[entry.spec]).entries[0].list_params(&prefabs)
    } else {
        entry.list_params(&prefabs)
    };
    let unset_params = params
        .iter()
        .filter(|param| entry.find_argument(param.name).is_none_or(|argument| argument.name.start == byte_offset));
    let metrics = Metric::ALL.into_iter().filter(|_| entry.spec.takes_rules);
    let metrics = metrics.map(|metric| CompletionItem::new(metric.name(), metric.help()));
    metrics.chain(unset_params.map(|param| CompletionItem::new(format!("{}=", param.name), param.help))).collect()
}
