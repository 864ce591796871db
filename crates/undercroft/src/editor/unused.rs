//! Keeps the arguments that an edit invalidates in a comment at the end of their line, such as
//! `# unused: w=5 h=4`. They stay in the text, so a later edit can restore them, also from a link.

use std::ops::Range;

use super::script::Entry;
use crate::schema::{Param, ParamType};
use crate::syntax::{self, Argument, Token, is_blank};

pub(super) const MARKER: &str = "# unused:";
/// The markers that are tried in one comment, which keeps parsing linear in its length.
const MAX_MARKER_COUNT: usize = 8;

/// The `# unused:` comment of one line.
pub(super) struct UnusedArguments<'a> {
    /// The comment's bytes with the blanks before it; an empty range at the line's end if there is none.
    span: Range<usize>,
    /// Names and values, in the order written.
    arguments: Vec<(&'a str, Token<'a>)>,
    is_modified: bool,
}

impl<'a> UnusedArguments<'a> {
    /// A comment that holds anything but this step's arguments is the user's prose, and is not parsed.
    pub(super) fn parse(entry: &Entry<'a>) -> Self {
        let (line, comment) = (entry.statement.line, entry.statement.comment);
        let takes_text =
            |name: &str| entry.spec.find_param(name).is_some_and(|param| param.param_type == ParamType::Text);
        let is_own_argument = |argument: &Argument| {
            entry.spec.find_param(argument.name.text).is_some()
                && argument.operator.text == "="
                && !argument.value.text.is_empty()
                && (takes_text(argument.name.text) || !argument.value.text.contains('#'))
        };
        // Quoted text may contain the marker too, so the last one is not always the right one.
        let parsed = comment.text.match_indices(MARKER).take(MAX_MARKER_COUNT).find_map(|(index, _)| {
            let mut code = comment;
            code.split_prefix(index + MARKER.len());
            let arguments = syntax::split_arguments(code, takes_text);
            let is_valid = !arguments.is_empty() && arguments.iter().all(is_own_argument);
            is_valid.then_some((comment.start - line.start + index, arguments))
        });
        let (index, arguments) = parsed.unwrap_or((line.text.len(), Vec::new()));
        Self {
            span: line.start + line.text[..index].trim_end_matches(is_blank).len()..line.span().end,
            arguments: arguments.iter().map(|argument| (argument.name.text, argument.value)).collect(),
            is_modified: false,
        }
    }

    /// The byte at which the rest of the line ends.
    pub(super) fn start(&self) -> usize {
        self.span.start
    }

    /// The names and values.
    pub(super) fn iter_arguments(&self) -> impl Iterator<Item = (&'a str, Token<'a>)> {
        self.arguments.iter().copied()
    }

    pub(super) fn push(&mut self, argument: &Argument<'a>) {
        self.arguments.retain(|(name, value)| (*name, value.text) != (argument.name.text, argument.value.text));
        self.arguments.push((argument.name.text, argument.value));
        self.is_modified = true;
    }

    /// Removes and returns the latest value of `param` that satisfies `is_valid`.
    pub(super) fn take_value(&mut self, param: &Param, is_valid: impl Fn(&str) -> bool) -> Option<&'a str> {
        let index = self
            .arguments
            .iter()
            .rposition(|(name, value)| name.eq_ignore_ascii_case(param.name) && is_valid(value.text))?;
        self.is_modified = true;
        Some(self.arguments.remove(index).1.text)
    }

    /// The span to replace and its new text, if the arguments were modified.
    pub(super) fn into_replacement(self) -> Option<(Range<usize>, String)> {
        let arguments: String = self.arguments.iter().map(|(name, value)| format!(" {name}={}", value.text)).collect();
        let comment = if arguments.is_empty() { arguments } else { format!(" {MARKER}{arguments}") };
        self.is_modified.then_some((self.span, comment))
    }
}
