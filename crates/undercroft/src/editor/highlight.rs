//! Syntax highlighting. Offsets are in UTF-16 code units, as in a browser's editor.

use serde::Serialize;

use crate::steps;
use crate::syntax::{self, is_blank};

/// The syntactic category of a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum TokenKind {
    /// The first word of a step, or `end`.
    Verb,
    /// The word after a verb.
    Kind,
    /// A parameter's or a metric's name.
    Name,
    /// What follows `=` or a comparison.
    Value,
    /// From `#` to the end of the line.
    Comment,
    /// A row of a prefab.
    Art,
}

/// A highlighted token.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Highlight {
    /// The start offset, in UTF-16 units.
    pub from: usize,
    /// The end offset, exclusive.
    pub to: usize,
    /// Its category.
    pub role: TokenKind,
}

/// The non-empty tokens of `text`, in order. `text` need not parse.
pub fn highlight_syntax(text: &str) -> Vec<Highlight> {
    let mut highlights = Vec::new();
    let (mut byte_offset, mut utf16_offset) = (0, 0);
    let mut push_highlight = |span: std::ops::Range<usize>, role| {
        if !span.is_empty() {
            let from = utf16_offset + count_utf16_units(&text[byte_offset..span.start]);
            (byte_offset, utf16_offset) = (span.end, from + count_utf16_units(&text[span]));
            highlights.push(Highlight { from, to: utf16_offset, role });
        }
    };
    let statements = steps::tokenize(text);
    let mut statements = statements.iter().peekable();
    let mut lines = syntax::split_lines(text);
    while let Some(line) = lines.next() {
        let statement = statements.next_if(|statement| statement.line == line);
        if let Some(statement) = statement {
            push_highlight(statement.verb.span(), TokenKind::Verb);
            statement.kind.iter().for_each(|kind| push_highlight(kind.span(), TokenKind::Kind));
            for argument in &statement.arguments {
                push_highlight(argument.name.span(), TokenKind::Name);
                push_highlight(argument.value.span(), TokenKind::Value);
            }
        }
        // A line without a statement is blank or has only a comment.
        let comment = statement.map_or(line.text.trim_start_matches(is_blank), |statement| statement.comment.text);
        push_highlight(line.span().end - comment.len()..line.span().end, TokenKind::Comment);
        for row in lines.by_ref().take(statement.map_or(0, |statement| statement.art.len())) {
            push_highlight(row.span(), TokenKind::Art);
        }
    }
    highlights
}

pub(super) fn count_utf16_units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The byte offset of the character at the UTF-16 `offset`.
pub(super) fn to_byte_offset(text: &str, offset: usize) -> usize {
    let mut unit_count = 0;
    let is_past_offset = |character: char| {
        unit_count += character.len_utf16();
        unit_count > offset
    };
    text.find(is_past_offset).unwrap_or(text.len())
}
