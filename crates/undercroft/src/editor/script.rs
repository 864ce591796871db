//! A recipe as it is written: its statements, their blocks and their comments. The text need not parse.

use std::collections::BTreeSet;
use std::ops::Range;

use super::flow::REPLACED_MARKER;
use super::result::EditError;
use crate::geometry::{Grid, Rect};
use crate::schema::{Block, KindForm, Param, ParamType, Registry, StepSpec, Value};
use crate::steps;
use crate::syntax::{self, Argument, Statement, Token, is_blank};
use crate::unicode::to_lowercase;

pub(super) struct Script<'a> {
    pub text: &'a str,
    pub lines: Vec<Token<'a>>,
    /// In the order written, without the `end`s.
    pub entries: Vec<Entry<'a>>,
}

/// A statement whose verb is a step.
pub(super) struct Entry<'a> {
    pub spec: &'static StepSpec,
    pub statement: Statement<'a>,
    /// The number of enclosing blocks.
    pub depth: u32,
    /// The line of the enclosing [`Block::Lines`] block, which declares its verb.
    pub block_line: Option<u32>,
    /// The line of its `end`, or else its own.
    pub last_line: u32,
    /// The comment on its `end` line, if it has such a line.
    pub end_comment: Option<Token<'a>>,
}

/// Splits `a|b` or `a,b` into tokens.
pub(super) fn split_words(mut rest: Token<'_>) -> impl Iterator<Item = Token<'_>> {
    let is_separator = |character| matches!(character, '|' | ',') || is_blank(character);
    std::iter::from_fn(move || {
        rest.split_prefix(rest.text.find(|character| !is_separator(character))?);
        Some(rest.split_prefix(rest.text.find(is_separator).unwrap_or(rest.text.len())))
    })
}

impl<'a> Script<'a> {
    pub(super) fn parse(text: &'a str) -> Self {
        Self::parse_with_specs(text, &steps::specs().collect::<Vec<_>>())
    }

    /// `top_level_specs` are the steps that may occur outside a [`Block::Lines`] block.
    pub(super) fn parse_with_specs(text: &'a str, top_level_specs: &[&'static StepSpec]) -> Self {
        let mut entries: Vec<Entry> = Vec::new();
        let mut open_blocks: Vec<usize> = Vec::new();
        for statement in syntax::parse_statements(text, &Registry::new(top_level_specs.to_vec())) {
            let last_line = statement.line.line;
            let (specs, block_line) = match open_blocks.last().map(|&opener| &entries[opener]) {
                Some(block) if let Block::Lines(nested_specs) = block.spec.block => (nested_specs, Some(block.line())),
                _ => (top_level_specs, None),
            };
            if let Some(&spec) = specs.iter().find(|spec| statement.verb.eq_ignore_case(spec.verb)) {
                let depth = open_blocks.len() as u32;
                open_blocks.extend((spec.block != Block::None).then_some(entries.len()));
                entries.push(Entry { spec, statement, depth, block_line, last_line, end_comment: None });
            } else if let Some(opener) = open_blocks.pop_if(|_| statement.verb.eq_ignore_case("end")) {
                entries[opener].last_line = last_line;
                entries[opener].end_comment = Some(statement.comment);
            }
        }
        Self { text, lines: syntax::split_lines(text).collect(), entries }
    }

    pub(super) fn find_entry(&self, line: u32) -> Option<&Entry<'a>> {
        let index = self.entries.binary_search_by_key(&line, Entry::line).ok()?;
        Some(&self.entries[index])
    }

    pub(super) fn get_entry(&self, line: u32) -> Result<&Entry<'a>, EditError> {
        self.find_entry(line).ok_or_else(|| EditError(format!("there is no step on line {line}")))
    }

    /// The declarations of the verbs that are valid on `line`.
    pub(super) fn list_specs_at(&self, line: u32) -> Vec<&'static StepSpec> {
        let preceding = &self.entries[..self.entries.partition_point(|entry| entry.line() < line)];
        let block = preceding.last().and_then(|entry| self.find_entry(entry.block_line.unwrap_or(entry.line())));
        match block.filter(|block| block.end_comment.is_none() || line <= block.last_line).map(|block| block.spec.block)
        {
            Some(Block::Lines(specs)) => specs.to_vec(),
            _ => steps::specs().collect(),
        }
    }

    /// `entry` and its descendants.
    pub(super) fn get_subtree(&self, entry: &Entry) -> &[Entry<'a>] {
        let count_entries_before = |line| self.entries.partition_point(|other| other.line() < line);
        &self.entries[count_entries_before(entry.line())..count_entries_before(entry.last_line + 1)]
    }

    pub(super) fn filter_by_verb(&self, verb: &str) -> impl Iterator<Item = &Entry<'a>> {
        self.entries.iter().filter(move |entry| entry.spec.verb == verb)
    }

    /// The comment lines directly above a step. Those that open the recipe are its title instead.
    pub(super) fn get_leading_comment(&self, entry: &Entry) -> &[Token<'a>] {
        let preceding_lines = &self.lines[..entry.line() as usize - 1];
        let is_prose = |text: &str| text.starts_with('#') && !text.starts_with(REPLACED_MARKER);
        let boundary = preceding_lines.iter().rposition(|line| !is_prose(line.text.trim_start_matches(is_blank)));
        boundary.map_or(&[], |index| &preceding_lines[index + 1..])
    }

    /// The lines of `entry` with its leading comment. A comment above several steps of the same verb is excluded.
    pub(super) fn get_line_range(&self, entry: &Entry) -> Range<u32> {
        let next = self.find_entry(entry.last_line + 1);
        let is_comment_shared = next.is_some_and(|next| next.spec.verb == entry.spec.verb);
        let comment_line_count = if is_comment_shared { 0 } else { self.get_leading_comment(entry).len() as u32 };
        entry.line() - comment_line_count..entry.last_line + 1
    }

    /// The line number of a step appended to the text.
    pub(super) fn get_append_line(&self) -> u32 {
        self.lines.len() as u32 + u32::from(self.lines.last().is_some_and(|last| !last.text.is_empty()))
    }

    pub(super) fn list_prefab_names(&self) -> BTreeSet<String> {
        self.filter_by_verb("prefab").flat_map(Entry::list_kinds).collect()
    }

    pub(super) fn find_prefab(&self, name: &str) -> Option<&Entry<'a>> {
        self.filter_by_verb("prefab").find(|prefab| prefab.list_kinds() == [name])
    }

    /// The grid, and the carvable area of the smallest map that the recipe can generate.
    pub(super) fn get_map_geometry(&self) -> MapGeometry {
        let default_script = Script::parse("map");
        let map = self.filter_by_verb("map").next().unwrap_or(&default_script.entries[0]);
        let grid = if map.list_kinds() == [Grid::Hex.name()] { Grid::Hex } else { Grid::Square };
        let get_min_length = |name| map.parse_value(name, grid).map_or(3, |value| value.bounds().0);
        MapGeometry { grid, interior: Rect::new(0, 0, get_min_length("w"), get_min_length("h")).expand(-1) }
    }
}

impl Block {
    /// The declarations of the verbs that exist only in this block.
    pub(super) fn get_line_specs(self) -> &'static [&'static StepSpec] {
        if let Self::Lines(specs) = self { specs } else { &[] }
    }
}

#[derive(Clone, Copy)]
pub(super) struct MapGeometry {
    pub grid: Grid,
    pub interior: Rect,
}

impl<'a> Entry<'a> {
    pub(super) fn line(&self) -> u32 {
        self.statement.line.line
    }

    pub(super) fn get_indent(&self) -> &'a str {
        let line = self.statement.line;
        &line.text[..self.statement.verb.start - line.start]
    }

    /// The words of its parameters of `param_type`, in lower case.
    pub(super) fn iter_names(&self, param_type: ParamType) -> impl Iterator<Item = String> {
        let params = self.spec.params.iter().filter(move |param| param.param_type == param_type);
        let words =
            params.filter_map(|param| self.find_argument(param.name)).flat_map(|argument| split_words(argument.value));
        words.map(|word| to_lowercase(word.text))
    }

    /// Whether `param` describes the key of a `join`, and so needs a door that has one.
    pub(super) fn is_key_param(&self, param: &Param) -> bool {
        self.spec.kind_form == KindForm::NameList && ["key", "label"].contains(&param.name)
    }

    pub(super) fn find_argument(&self, name: &str) -> Option<&Argument<'a>> {
        self.statement.arguments.iter().find(|argument| argument.name.eq_ignore_case(name))
    }

    /// Its kind's alternatives in lower case, or else the default one.
    pub(super) fn list_kinds(&self) -> Vec<String> {
        match self.statement.kind {
            Some(kind) => split_words(kind).map(|word| to_lowercase(word.text)).collect(),
            None => self.spec.kinds.iter().take(1).map(|kind| kind.name.to_owned()).collect(),
        }
    }

    /// The parameters that one of its kinds uses.
    pub(super) fn list_params(&self, prefabs: &BTreeSet<String>) -> Vec<&'static Param> {
        let kinds = self.list_kinds();
        let takes_prefabs = self.spec.kind_form == KindForm::ListedOrPrefab;
        let is_used_by = |param: &Param, kind: &String| {
            let is_prefab = takes_prefabs && prefabs.contains(kind);
            param.kinds.contains(&if is_prefab { Param::PREFABS } else { kind })
        };
        let params = self.spec.params.iter().copied();
        params.filter(|param| param.kinds.is_empty() || kinds.iter().any(|kind| is_used_by(param, kind))).collect()
    }

    /// The text of `param` as written, or else its default.
    pub(super) fn get_param_text(&self, param: &Param, grid: Grid) -> Option<&'a str> {
        self.find_argument(param.name).map(|argument| argument.value.text).or(param.get_default(grid))
    }

    pub(super) fn parse_value(&self, name: &str, grid: Grid) -> Option<Value> {
        let param = self.spec.find_param(name)?;
        parse_number(param, self.get_param_text(param, grid)?)
    }

    pub(super) fn parse_constant(&self, name: &str, grid: Grid) -> Option<i32> {
        self.parse_value(name, grid)?.as_constant()
    }

    /// The comparisons of a step that takes rules.
    pub(super) fn iter_rules(&self) -> impl Iterator<Item = &Argument<'a>> {
        self.statement.arguments.iter().filter(|argument| self.spec.find_param(argument.name.text).is_none())
    }
}

/// `text` as a value of `param`, if that is a number and `text` is within its bounds.
pub(super) fn parse_number(param: &Param, text: &str) -> Option<Value> {
    let (min, max) = get_bounds(param.param_type)?;
    Value::parse(text, min, max, param.param_type == ParamType::Share).ok()
}

/// Whether a value of `door` can give a door that has a key.
pub(super) fn can_lock(door: &str) -> bool {
    door.split('|').any(|word| ["locked", "small"].contains(&to_lowercase(word.trim()).as_str()))
}

/// The minimum and maximum of a numeric `param_type`.
fn get_bounds(param_type: ParamType) -> Option<(i32, i32)> {
    match param_type {
        ParamType::Number { min, max, .. } => Some((min, max)),
        ParamType::Share => Some((0, 100)),
        _ => None,
    }
}
