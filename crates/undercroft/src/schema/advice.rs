//! Recognises habits from other notations, so that errors and notes name the real cause.

use super::Registry;
use super::spec::{KindForm, ParamType, StepSpec};
use crate::dungeon::Note;
use crate::error::Error;
use crate::syntax::{Statement, Token, is_blank};
use crate::unicode::to_lowercase;

const FOREIGN_COMMENT_MARKERS: [&str; 5] = ["//", "/*", "--", ";", "<!--"];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// A more specific error for a statement that failed to parse, if it shows a known habit.
pub(crate) fn diagnose_statement(statement: &Statement, registry: &Registry) -> Option<Error> {
    let names = statement.arguments.iter().map(|argument| argument.name);
    let mut words = [statement.verb].into_iter().chain(statement.kind).chain(names);
    let values = statement.arguments.iter().map(|argument| argument.value);
    if let Some(error) = words.clone().chain(values).find_map(diagnose_comment) {
        return Some(error);
    }
    let step = registry.find_specs(statement.verb.text).next()?;
    words
        .find_map(|word| diagnose_colon(step, statement, word))
        .or_else(|| diagnose_quoted_name(step, statement))
        .or_else(|| diagnose_bare_count(step, statement))
}

fn diagnose_comment(word: Token) -> Option<Error> {
    let marker = FOREIGN_COMMENT_MARKERS.iter().find(|marker| word.text.starts_with(**marker))?;
    Some(word.create_error(format!("`{marker}` does not start a comment; write `#` instead")))
}

/// `count: 5`, `count:5` and `count : 5`.
fn diagnose_colon(step: &StepSpec, statement: &Statement, word: Token) -> Option<Error> {
    let (name, rest) = statement.line.text[word.start - statement.line.start..].split_once(':')?;
    let name = step.find_param(name.trim_end_matches(is_blank))?.name;
    let value = rest.split(is_blank).find(|value| !value.is_empty()).unwrap_or("...").trim_end_matches(',');
    Some(word.create_error(format!("`{name}` is set with `=`, not `:`; write `{name}={value}`")))
}

/// `name="Great Hall"`.
fn diagnose_quoted_name(step: &StepSpec, statement: &Statement) -> Option<Error> {
    let takes_text = |name| step.find_param(name).is_some_and(|param| param.param_type == ParamType::Text);
    let mut arguments = statement.arguments.iter().filter(|argument| !takes_text(argument.name.text));
    let argument = arguments.find(|argument| argument.value.text.starts_with(QUOTES))?;
    let quoted = statement.line.text[argument.value.start - statement.line.start..].split(QUOTES).nth(1)?;
    let words: Vec<&str> = quoted.split(is_blank).filter(|word| !word.is_empty()).collect();
    let (name, value) = (argument.name.text, to_lowercase(&words.join("_")));
    Some(
        argument
            .value
            .create_error(format!("`{name}` takes one word, without quotes or spaces; write `{name}={value}`")),
    )
}

/// `place 3 monsters`, `place monster 3` and `room 5`.
fn diagnose_bare_count(step: &StepSpec, statement: &Statement) -> Option<Error> {
    step.find_param("count")?;
    let arguments = statement.arguments.iter().take_while(|argument| argument.operator.text.is_empty());
    let words = statement.kind.into_iter().chain(arguments.map(|argument| argument.name));
    let (counts, kinds): (Vec<Token>, Vec<Token>) = words.partition(|word| is_integer(word.text));
    let kind = match kinds[..] {
        [] => String::new(),
        [kind] if step.find_param(kind.text).is_none() => {
            let kind = to_lowercase(kind.text);
            format!(" {}", find_intended_kind(step, &kind).unwrap_or(&kind))
        }
        _ => return None,
    };
    let [count] = counts[..] else { return None };
    Some(count.create_error(format!("a number needs its parameter; write `{}{kind} count={}`", step.verb, count.text)))
}

fn is_integer(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The built-in kind of which `word` is the plural or, for longer words, a misspelling by one letter.
fn find_intended_kind(step: &StepSpec, word: &str) -> Option<&'static str> {
    let is_intended = |kind: &&str| {
        word.strip_suffix('s') == Some(kind)
            || kind.len() > 5 && word.len() < 20 && strsim::osa_distance(word, kind) == 1
    };
    step.kinds.iter().map(|kind| kind.name).find(is_intended)
}

/// Notes on a valid statement that probably does not mean what its author intended.
pub(crate) fn find_suspicious_text(statement: &Statement, registry: &Registry) -> impl Iterator<Item = Note> + use<> {
    let messages = [describe_attached_comment(statement), describe_unintended_kind(statement, registry)];
    let line = statement.line.line;
    messages.into_iter().flatten().map(move |message| Note { line, message })
}

fn describe_attached_comment(statement: &Statement) -> Option<String> {
    let comment = statement.comment.text.strip_prefix('#')?;
    let code = &statement.line.text[..statement.comment.start - statement.line.start];
    let is_inside_word = !code.ends_with(is_blank) && comment.starts_with(|first| !is_blank(first));
    is_inside_word.then(|| {
        let excerpt: String = comment.trim_end_matches(is_blank).chars().take(40).collect();
        format!("`#` starts a comment, so `#{excerpt}` is ignored; remove the `#`, or put a space before it")
    })
}

fn describe_unintended_kind(statement: &Statement, registry: &Registry) -> Option<String> {
    let step = registry.find_specs(statement.verb.text).find(|step| step.find_param("count").is_some())?;
    let kinds = statement.kind.filter(|_| step.kind_form == KindForm::AnyWord)?;
    kinds.text.split('|').map(|kind| to_lowercase(kind.trim_matches(is_blank))).find_map(|kind| {
        if is_integer(&kind) {
            return Some(format!("`{kind}` is read as a custom kind; for that many things, write `count={kind}`"));
        }
        let intended = find_intended_kind(step, &kind)?;
        Some(format!("`{kind}` is read as a custom kind; for the built-in one, write `{intended}`"))
    })
}
