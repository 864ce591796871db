//! Collects replacements in a script's text and applies them together, leaving all other bytes unchanged.

use std::ops::Range;

use super::result::Edited;
use super::script::{Entry, Script};
use super::unused::UnusedArguments;
use crate::schema::{Block, Param};
use crate::syntax::{self, Argument, Token, is_blank};

pub(super) struct EditBuilder<'a> {
    script: &'a Script<'a>,
    replacements: Vec<(Range<usize>, String)>,
}

impl<'a> EditBuilder<'a> {
    pub(super) fn new(script: &'a Script<'a>) -> Self {
        Self { script, replacements: Vec::new() }
    }

    pub(super) fn replace(&mut self, span: Range<usize>, text: &str) {
        // Sorted by span; replacements with equal spans keep their insertion order.
        let index = self.replacements.partition_point(|(other, _)| (other.start, other.end) <= (span.start, span.end));
        self.replacements.insert(index, (span, text.to_owned()));
    }

    pub(super) fn set_kind(&mut self, entry: &Entry, kind: &str) {
        let after_verb = entry.statement.verb.span().end;
        match entry.statement.kind {
            Some(old_kind) => self.replace(old_kind.span(), kind),
            None => self.replace(after_verb..after_verb, &format!(" {kind}")),
        }
    }

    pub(super) fn set_argument(&mut self, entry: &Entry, name: &str, value: &str) {
        match entry.find_argument(name) {
            Some(argument) => self.replace(argument.value.span(), value),
            None => self.append_words(entry, &format!("{name}={value}")),
        }
    }

    /// Adds an argument before the first one that is declared after it, as presets order them.
    pub(super) fn insert_argument(&mut self, entry: &Entry, param: &Param, value: &str) {
        let later_params = entry.spec.params.iter().skip_while(|other| other.name != param.name).skip(1);
        let later_starts =
            later_params.filter_map(|later| entry.find_argument(later.name)).map(|later| later.name.start);
        let argument = format!("{}={value}", param.name);
        match later_starts.min() {
            Some(start) => {
                let end = self.script.text[..start].trim_end_matches(is_blank).len();
                self.replace(end..end, &format!(" {argument}"));
            }
            None => self.append_words(entry, &argument),
        }
    }

    /// Inserts `words` after the last word of `entry`, before its comment.
    pub(super) fn append_words(&mut self, entry: &Entry, words: &str) {
        let statement = &entry.statement;
        let last = statement.arguments.last().map(|argument| argument.value).or(statement.kind);
        let end = last.unwrap_or(statement.verb).span().end;
        self.replace(end..end, &format!(" {words}"));
    }

    pub(super) fn remove_argument(&mut self, argument: &Argument) {
        self.remove_words(argument.name.start..argument.value.span().end);
    }

    /// Removes words with the space before them.
    pub(super) fn remove_words(&mut self, span: Range<usize>) {
        let prefix = self.script.text[..span.start].trim_end_matches(is_blank);
        self.replace(prefix.len()..span.end, "");
    }

    pub(super) fn remove_lines(&mut self, lines: Range<u32>) {
        self.replace(self.get_line_start(lines.start)..self.get_line_start(lines.end), "");
    }

    /// Removes a step's own code: its line, its art or its own lines, and its `end`. Its comments stay, each on a line of its own.
    pub(super) fn remove_step(&mut self, entry: &Entry) {
        let script = self.script;
        let own_entries = if let Block::Lines(_) = entry.spec.block {
            script.get_subtree(entry)
        } else {
            std::slice::from_ref(entry)
        };
        let mut has_comment = false;
        for member in own_entries {
            let mut comment = member.statement.comment;
            let comment = comment.split_prefix(UnusedArguments::parse(member).start().saturating_sub(comment.start));
            has_comment |= self.remove_code(comment);
        }
        // Lines of the block that are not code.
        has_comment |=
            matches!(entry.spec.block, Block::Lines(_)) && entry.last_line - entry.line() > own_entries.len() as u32;
        if entry.spec.block == Block::Art {
            self.remove_lines(entry.line() + 1..entry.last_line);
        }
        let has_end_comment = entry.end_comment.is_some_and(|comment| self.remove_code(comment));
        // A blank line keeps the comments from becoming those of the next step.
        let has_own_comment = has_comment || has_end_comment || script.get_line_range(entry).start < entry.line();
        let next_line = script.lines.get(entry.last_line as usize);
        if has_own_comment && next_line.is_some_and(|next| !next.text.trim_matches(is_blank).is_empty()) {
            self.insert_lines(entry.last_line + 1, "");
        }
    }

    /// Reduces the line of `comment` to that comment, at the same indentation. Returns whether it is non-empty.
    fn remove_code(&mut self, comment: Token) -> bool {
        if comment.text.is_empty() {
            self.remove_lines(comment.line..comment.line + 1);
            return false;
        }
        let line = self.script.lines[comment.line as usize - 1];
        let indent = &line.text[..line.text.len() - line.text.trim_start_matches(is_blank).len()];
        self.replace(line.span(), &[indent, comment.text].concat());
        true
    }

    /// Rewrites a line's `# unused:` comment. Call it after the line's other changes, since insertions at one
    /// offset keep their order.
    pub(super) fn write_unused(&mut self, unused: UnusedArguments) {
        if let Some((span, comment)) = unused.into_replacement() {
            self.replace(span, &comment);
        }
    }

    /// Inserts `lines` above line `line_number`, with the recipe's line ending.
    pub(super) fn insert_lines(&mut self, line_number: u32, lines: &str) {
        let (text, offset) = (self.script.text, self.get_line_start(line_number));
        let line_ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let lines: String = syntax::split_lines(lines).flat_map(|line| [line.text, line_ending]).collect();
        let needs_line_ending = offset == text.len() && !text.is_empty() && !text.ends_with(['\r', '\n']);
        if needs_line_ending {
            self.replace(offset..offset, line_ending);
        }
        self.replace(offset..offset, &lines);
    }

    fn get_line_start(&self, line: u32) -> usize {
        self.script.lines.get(line as usize - 1).map_or(self.script.text.len(), |line| line.start)
    }

    pub(super) fn build_text(&self) -> String {
        let (source, mut result, mut copied_end) = (self.script.text, String::new(), 0);
        for (span, replacement) in &self.replacements {
            // A replacement inside removed lines is dropped.
            if span.start >= copied_end {
                result.extend([&source[copied_end..span.start], replacement]);
            }
            copied_end = copied_end.max(span.end);
        }
        result + &source[copied_end..]
    }

    pub(super) fn build_result(&self, line: u32) -> Edited {
        Edited { text: self.build_text(), line }
    }
}
