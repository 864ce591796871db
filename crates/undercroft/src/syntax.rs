//! Splits a recipe into statements and tokens with source positions. It knows no step and rejects nothing, so
//! editors can use it on incomplete text.

use std::ops::Range;

use crate::error::Error;

const MAX_EXCERPT_LENGTH: usize = 60;

/// A substring of one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token<'a> {
    pub text: &'a str,
    /// Its byte offset in the recipe.
    pub start: usize,
    /// Its line, from 1.
    pub line: u32,
    /// The character of the line at which it starts, from 1.
    pub column: u32,
}

/// `name=value`, or a comparison such as `path>=40`. A lone word has an empty operator and value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Argument<'a> {
    pub name: Token<'a>,
    pub operator: Token<'a>,
    pub value: Token<'a>,
}

/// One line that holds a step: `verb [kind] [name=value ...]`.
#[derive(Clone, Debug)]
pub(crate) struct Statement<'a> {
    /// The whole line, with its indentation and comment but without its line break.
    pub line: Token<'a>,
    pub verb: Token<'a>,
    pub kind: Option<Token<'a>>,
    pub arguments: Vec<Argument<'a>>,
    /// From `#` to the end of the line; empty if there is none.
    pub comment: Token<'a>,
    /// If the verb takes art, the lines up to its `end`, which is the next statement.
    pub art: Vec<Token<'a>>,
}

/// What the tokeniser must know of the steps.
pub(crate) trait Grammar {
    /// Whether the lines after this verb are art.
    fn takes_art(&self, verb: &str) -> bool;

    /// Whether this parameter takes quoted text. In other parameters a quote is an ordinary character.
    fn takes_text(&self, verb: &str, param: &str) -> bool;
}

const STRAIGHT_QUOTE: char = '"';
pub(crate) const QUOTES: [char; 4] = [STRAIGHT_QUOTE, '“', '”', '„'];

/// The byte length of the quoted text at the start of `text`, with both quotes. A quote of the opening one's
/// style closes it, so the other style can stand inside; failing that, any quote does.
pub(crate) fn measure_quoted_text(text: &str) -> Option<usize> {
    let opening = text.chars().next().filter(|first| QUOTES.contains(first))?;
    let closings = text.char_indices().skip(1).filter(|(_, character)| QUOTES.contains(character));
    let is_same_style = |&(_, closing): &(usize, char)| (closing == STRAIGHT_QUOTE) == (opening == STRAIGHT_QUOTE);
    let (index, closing) = closings.clone().find(is_same_style).or_else(|| closings.clone().next())?;
    Some(index + closing.len_utf8())
}

/// White space, with the invisible marks that editors and web pages leave in text.
pub(crate) fn is_blank(character: char) -> bool {
    crate::unicode::is_whitespace(character) || matches!(character, '\u{feff}' | '\u{200b}')
}

fn is_operator(character: char) -> bool {
    matches!(character, '=' | '<' | '>')
}

impl<'a> Token<'a> {
    /// The bytes of the recipe that it covers.
    pub(crate) fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(crate) fn eq_ignore_case(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    /// An error at this token. Truncates the token's text in `message` to `MAX_EXCERPT_LENGTH` characters.
    pub(crate) fn create_error(&self, message: impl Into<String>) -> Error {
        let mut message = message.into();
        if let Some((cut, _)) = self.text.char_indices().nth(MAX_EXCERPT_LENGTH) {
            message = message.replace(self.text, &format!("{}...", &self.text[..cut]));
        }
        Error { line: self.line, column: self.column, text: self.text.to_owned(), message }
    }

    /// Splits off the first `length` bytes.
    pub(crate) fn split_prefix(&mut self, length: usize) -> Self {
        let prefix = Self { text: &self.text[..length], ..*self };
        self.text = &self.text[length..];
        self.start += length;
        self.column += prefix.text.chars().count() as u32;
        prefix
    }

    fn split_prefix_while(&mut self, predicate: impl Fn(char) -> bool) -> Self {
        self.split_prefix(self.text.find(|character| !predicate(character)).unwrap_or(self.text.len()))
    }

    /// Splits off a word or value. Spaces next to `|`, `,` and `..` do not end it.
    fn split_joined_word(&mut self, is_word_character: impl Fn(char) -> bool) -> Self {
        const JOINERS: [&str; 3] = ["|", ",", ".."];
        let mut rest = *self;
        loop {
            let piece = rest.split_prefix_while(|character| is_word_character(character) && !is_blank(character));
            let next = rest.text.trim_start_matches(is_blank);
            let joined = JOINERS.iter().any(|joiner| piece.text.ends_with(joiner) || next.starts_with(joiner));
            if !joined || !next.starts_with(&is_word_character) || starts_argument(next) {
                return self.split_prefix(rest.start - self.start);
            }
            rest.split_prefix_while(is_blank);
        }
    }

    /// Splits off everything before the comment. `#` inside quoted text starts none.
    fn split_code(&mut self, takes_text: impl Fn(&str) -> bool) -> Self {
        let mut end = 0;
        loop {
            end += self.text[end..].find(['#', '=']).unwrap_or(self.text.len() - end);
            let Some(value) = self.text[end..].strip_prefix('=').map(|value| value.trim_start_matches(is_blank)) else {
                return self.split_prefix(end);
            };
            let name = || self.text[..end].trim_end_matches(is_blank).rsplit(is_blank).next().unwrap_or_default();
            let is_text = value.starts_with(QUOTES) && takes_text(name());
            end = self.text.len() - value.len() + is_text.then(|| measure_quoted_text(value)).flatten().unwrap_or(0);
        }
    }
}

/// Whether the text begins with `name=`, and so is no part of the value before it.
fn starts_argument(text: &str) -> bool {
    let after_name = text.trim_start_matches(|character: char| character.is_ascii_alphabetic() || character == '_');
    after_name.len() < text.len() && after_name.trim_start_matches(is_blank).starts_with(is_operator)
}

/// The lines of `text`, ended by LF, CR or CRLF.
pub(crate) fn split_lines(text: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut start, mut line) = (0, 0);
    std::iter::from_fn(move || {
        let rest = text.get(start..)?;
        let length = rest.find(['\r', '\n']).unwrap_or(rest.len());
        line += 1;
        let token = Token { text: &rest[..length], start, line, column: 1 };
        start += length + if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        Some(token)
    })
}

/// The arguments in a piece of a line that has no quoted text.
pub(crate) fn parse_arguments(code: Token<'_>) -> Vec<Argument<'_>> {
    split_arguments(code, |_| false)
}

/// The arguments in a piece of a line. The parameters for which `takes_text` holds may have quoted text.
pub(crate) fn split_arguments(mut rest: Token<'_>, takes_text: impl Fn(&str) -> bool) -> Vec<Argument<'_>> {
    let mut arguments = Vec::new();
    loop {
        rest.split_prefix_while(is_blank);
        if rest.text.is_empty() {
            return arguments;
        }
        let name = rest.split_joined_word(|character| !is_operator(character));
        let mut argument = Argument { name, operator: rest.split_prefix(0), value: rest.split_prefix(0) };
        if rest.text.trim_start_matches(is_blank).starts_with(is_operator) {
            rest.split_prefix_while(is_blank);
            // After `=` even a `<` is part of the value: it may begin a name.
            argument.operator = rest
                .split_prefix(if rest.text.starts_with(['<', '>']) && rest.text[1..].starts_with('=') { 2 } else { 1 });
            let next = rest.text.trim_start_matches(is_blank);
            if next.len() < rest.text.len() && (next.is_empty() || starts_argument(next)) {
                argument.value = rest.split_prefix(0);
            } else {
                rest.split_prefix_while(is_blank);
                let is_text = rest.text.starts_with(QUOTES) && takes_text(name.text);
                argument.value = match is_text.then(|| measure_quoted_text(rest.text)).flatten() {
                    Some(length) => rest.split_prefix(length),
                    None => rest.split_joined_word(|_| true),
                };
            }
        }
        arguments.push(argument);
    }
}

fn parse_statement<'a>(line: Token<'a>, grammar: &dyn Grammar) -> Option<Statement<'a>> {
    let mut comment = line;
    comment.split_prefix_while(is_blank);
    let verb = comment.split_prefix_while(|character| !is_blank(character) && character != '#');
    let takes_text = |param: &str| grammar.takes_text(verb.text, param);
    let mut arguments = split_arguments(comment.split_code(takes_text), takes_text);
    let has_kind = arguments.first().is_some_and(|first| first.operator.text.is_empty());
    let kind = has_kind.then(|| arguments.remove(0).name);
    (!verb.text.is_empty()).then_some(Statement { line, verb, kind, arguments, comment, art: Vec::new() })
}

/// Every statement of a recipe in order, each `end` included.
pub(crate) fn parse_statements<'a>(text: &'a str, grammar: &dyn Grammar) -> Vec<Statement<'a>> {
    let mut lines = split_lines(text).peekable();
    let mut statements = Vec::new();
    while let Some(line) = lines.next() {
        let Some(mut statement) = parse_statement(line, grammar) else { continue };
        if grammar.takes_art(statement.verb.text) {
            let is_art = |line: &Token| {
                !line.clone().split_code(|_| false).text.trim_matches(is_blank).eq_ignore_ascii_case("end")
            };
            statement.art.extend(std::iter::from_fn(|| lines.next_if(is_art)));
        }
        statements.push(statement);
    }
    statements
}
