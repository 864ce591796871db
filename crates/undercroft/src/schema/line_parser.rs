//! Parses one statement against its step's declaration.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::line::{Choice, Line, LineKind, Setting, SourceSpan};
use super::names::{NameNormalizer, find_equivalent};
use super::spec::{Block, KindForm, Param, ParamType, StepSpec};
use super::value::Value;
use crate::analysis::{Comparison, Metric, Rule};
use crate::error::{Error, suggest_alternative};
use crate::rng::RngSeed;
use crate::syntax::{self, Argument, Statement, Token, is_blank};
use crate::unicode::to_lowercase;

/// The index of each prefab in `Program::prefabs`, by name.
pub(super) type PrefabIndex = BTreeMap<Arc<str>, usize>;

const MAX_NAME_LENGTH: usize = 100;

/// What the words of a line can refer to.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub specs: &'a [&'static StepSpec],
    /// The block that declares `specs`, unless they are the top-level steps.
    pub parent: Option<&'static StepSpec>,
    pub prefabs: &'a PrefabIndex,
    pub normalize: Option<NameNormalizer>,
}

pub(super) fn parse_line(statement: &Statement, scope: Scope) -> Result<Line, Error> {
    let verb = statement.verb;
    let spec_index = scope
        .specs
        .iter()
        .position(|spec| verb.eq_ignore_case(spec.verb))
        .ok_or_else(|| create_verb_error(verb, scope))?;
    let step = scope.specs[spec_index];
    let kinds = parse_kinds(step, statement, scope)?;
    let (span, kind_span) = (SourceSpan::from_token(verb), SourceSpan::from_token(statement.kind.unwrap_or(verb)));
    let mut line = Line {
        spec: step,
        spec_index,
        span,
        kind_span,
        kinds,
        settings: Vec::new(),
        rules: Vec::new(),
        body_length: 0,
        dice_count: 0,
        seed: RngSeed::default(),
    };
    for argument in &statement.arguments {
        parse_argument(&mut line, argument)?;
    }
    for &param in step.params {
        match (line.get_written_span(param), param.required_param.and_then(|required| step.find_param(required))) {
            (Some(span), Some(required)) if line.get_written_span(required).is_none() => {
                return Err(
                    span.create_error(format!("`{}` needs `{}` too; give both or neither", param.name, required.name))
                );
            }
            (Some(_), _) => {}
            (None, _) => line.settings.extend(create_default_setting(param).map(|setting| (param, setting, None))),
        }
    }
    Ok(line)
}

impl Line {
    /// A line of `spec` with nothing written, at the position of this one.
    pub(crate) fn create_default_line(&self, spec: &'static StepSpec) -> Self {
        let settings = spec.params.iter().filter_map(|&param| Some((param, create_default_setting(param)?, None)));
        Self { spec, kinds: vec![LineKind::Listed(0)], settings: settings.collect(), ..self.clone() }
    }
}

fn create_verb_error(verb: Token, scope: Scope) -> Error {
    let has_verb = |spec: &&&StepSpec| matches!(spec.block, Block::Lines(nested) if nested.iter().any(|line| verb.eq_ignore_case(line.verb)));
    let verbs: Vec<&str> = scope.specs.iter().map(|spec| spec.verb).chain(["end"]).collect();
    let (word, advice) = (verb.text, suggest_alternative(&to_lowercase(verb.text), &verbs));
    verb.create_error(match (scope.parent, scope.specs.iter().find(has_verb)) {
        (Some(parent), _) => format!("`{word}` is not allowed inside `{}`; {advice}", parent.verb),
        (None, Some(block)) => format!("`{word}` is only allowed between `{}` and its `end`", block.verb),
        (None, None) => format!("`{word}` is not a step; {advice}"),
    })
}

/// The alternatives of `a|b|c`, in lower case.
fn parse_alternatives(text: &str) -> Result<Choice, String> {
    let word = |word: &str| match word.trim_matches(is_blank) {
        "" => Err("has an empty entry; put a word on both sides of each `|` and `,`".to_owned()),
        word if word.contains(',') => Err("takes no list; write `a|b` for one of two".to_owned()),
        word if word.contains(is_blank) => Err("has a space in a word; leave it out".to_owned()),
        word if word.chars().count() > MAX_NAME_LENGTH => {
            Err(format!("is {} characters long; the limit is {MAX_NAME_LENGTH}", word.chars().count()))
        }
        word => Ok(to_lowercase(word).into()),
    };
    text.split('|').map(word).collect()
}

/// The one word that names a prefab.
pub(super) fn parse_prefab_name(statement: &Statement) -> Result<Arc<str>, Error> {
    let kind =
        statement.kind.ok_or_else(|| statement.verb.create_error("`prefab` needs a name, as in `prefab vault`"))?;
    match parse_alternatives(kind.text).as_deref() {
        Ok([name]) => Ok(name.clone()),
        _ => Err(kind.create_error(format!("a prefab's name is one word of at most {MAX_NAME_LENGTH} characters"))),
    }
}

fn parse_kinds(step: &StepSpec, statement: &Statement, scope: Scope) -> Result<Vec<LineKind>, Error> {
    let verb = step.verb;
    if step.kind_form == KindForm::NameList {
        let token = statement.kind.unwrap_or(statement.verb);
        let names = statement.kind.iter().flat_map(|kind| kind.text.split(',')).map(parse_alternatives);
        let names: Vec<Choice> = names
            .collect::<Result<_, _>>()
            .map_err(|reason| token.create_error(format!("`{}` {reason}", token.text)))?;
        if names.len() < 2 {
            return Err(token.create_error(format!(
                "`{verb}` needs two or more rooms with commas between, as in `{verb} hall, tomb`"
            )));
        }
        return Ok(names.into_iter().map(LineKind::Name).collect());
    }
    let Some(token) = statement.kind else {
        return match step.kinds.first() {
            Some(example) if step.kind_form == KindForm::AnyWord => {
                Err(statement.verb.create_error(format!("`{verb}` needs a kind, as in `{verb} {}`", example.name)))
            }
            first => Ok(first.map(|_| LineKind::Listed(0)).into_iter().collect()),
        };
    };
    if step.kind_form != KindForm::AnyWord && step.kinds.is_empty() {
        return Err(create_bare_word_error(step, token));
    }
    let parse_text = |word: Arc<str>| {
        let prefabs = (step.kind_form == KindForm::ListedOrPrefab).then_some(scope.prefabs);
        if step.kind_form == KindForm::AnyWord {
            Ok(LineKind::Word(word))
        } else if let Some(&index) = prefabs.and_then(|prefabs| prefabs.get(&word)) {
            Ok(LineKind::Prefab(index))
        } else if let Some(index) = step.kinds.iter().position(|kind| kind.name == &*word) {
            Ok(LineKind::Listed(index))
        } else if let Some(index) =
            prefabs.and_then(|prefabs| prefabs.get(find_equivalent(&word, prefabs.keys(), scope.normalize?)?))
        {
            Ok(LineKind::Prefab(*index))
        } else if step.find_param(&word).is_some() || word.starts_with(|first: char| first.is_ascii_digit()) {
            Err(create_bare_word_error(step, token))
        } else {
            let prefab_names = prefabs.into_iter().flat_map(|prefabs| prefabs.keys()).map(|name| &**name);
            let known: Vec<&str> = step.kinds.iter().map(|kind| kind.name).chain(prefab_names).collect();
            Err(token
                .create_error(format!("`{word}` is not a kind of `{verb}`; {}", suggest_alternative(&word, &known))))
        }
    };
    let words =
        parse_alternatives(token.text).map_err(|reason| token.create_error(format!("`{}` {reason}", token.text)))?;
    words.into_iter().map(parse_text).collect()
}

/// The error for a word where `name=value` should be.
fn create_bare_word_error(step: &StepSpec, word: Token) -> Error {
    let advice = match (step.find_param(word.text), step.params.first()) {
        _ if step.kind_form == KindForm::NameList => "put a comma between two rooms".to_owned(),
        _ if step.takes_rules => "write a rule such as `rooms>=10`".to_owned(),
        (Some(param), _) => format!("give it a value, as in `{}={}`", param.name, param.default.unwrap_or("...")),
        _ if step.kinds.iter().any(|kind| word.eq_ignore_case(kind.name)) => {
            format!("a kind comes straight after `{}`", step.verb)
        }
        (None, Some(first)) => format!(
            "write `name=value` with no space in the value, as in `{}={}`",
            first.name,
            first.default.unwrap_or("...")
        ),
        (None, None) => "leave it out".to_owned(),
    };
    word.create_error(format!("`{}` is not a `name=value` argument; {advice}", word.text))
}

fn parse_argument(line: &mut Line, argument: &Argument) -> Result<(), Error> {
    let (step, Argument { name, operator, value }) = (line.spec, *argument);
    if operator.text.is_empty() {
        return Err(create_bare_word_error(step, name));
    }
    let Some(param) = step.find_param(name.text) else {
        if step.takes_rules {
            line.rules.push((parse_rule(argument)?, SourceSpan::from_token(name)));
            return Ok(());
        }
        let known: Vec<&str> = step.params.iter().map(|param| param.name).collect();
        let (offending_token, advice) =
            (if name.text.is_empty() { operator } else { name }, suggest_alternative(&to_lowercase(name.text), &known));
        return Err(offending_token
            .create_error(format!("`{}` is not a parameter of `{}`; {advice}", offending_token.text, step.verb)));
    };
    let word = param.name;
    if operator.text != "=" {
        return Err(operator.create_error(format!("`{word}` is set with `=`; for a range write `{word}=5..12`")));
    }
    if line.get_written_span(param).is_some() {
        return Err(name.create_error(format!("`{word}` is given twice; keep one")));
    }
    let uses_param = |kind: &LineKind| match kind {
        LineKind::Listed(index) => param.kinds.contains(&step.kinds[*index].name),
        LineKind::Prefab(_) => param.kinds.contains(&Param::PREFABS),
        LineKind::Word(_) | LineKind::Name(_) => true,
    };
    if !param.kinds.is_empty() && !line.kinds.iter().any(uses_param) {
        let kind_names = param.kinds.join("`, `");
        return Err(name.create_error(format!(
            "no kind on this line uses `{word}`, which is for `{kind_names}`; remove it or change the kind"
        )));
    }
    if value.text.is_empty() {
        return Err(name.create_error(format!("`{word}` has no value; write one after the `=`")));
    }
    let setting = parse_setting(param.param_type, value.text);
    let setting = setting.map_err(|reason| value.create_error(format!("`{word}={}` {reason}", value.text)))?;
    if let Setting::Number(value) = &setting {
        line.dice_count += value.max_dice_count();
    }
    line.settings.push((param, setting, Some(SourceSpan::from_token(value))));
    Ok(())
}

fn parse_setting(param_type: ParamType, text: &str) -> Result<Setting, String> {
    Ok(match param_type {
        ParamType::Number { min, max, .. } => Setting::Number(Value::parse(text, min, max, false)?),
        ParamType::Share => Setting::Number(Value::parse(text, 0, 100, true)?),
        ParamType::Word(known) => {
            let find_index = |word: &Arc<str>| match known.iter().position(|known| *known == &**word) {
                Some(index) => Ok(index as i32),
                None => Err(format!("is not known; {}", suggest_alternative(word, known))),
            };
            Setting::Number(Value::from_choices(
                parse_alternatives(text)?.iter().map(find_index).collect::<Result<Vec<_>, _>>()?,
            ))
        }
        ParamType::Name | ParamType::Room => Setting::Names(vec![parse_alternatives(text)?]),
        ParamType::Text if syntax::measure_quoted_text(text) == Some(text.len()) => {
            let mut characters = text.chars();
            characters.next();
            characters.next_back();
            Setting::Text(characters.as_str().into())
        }
        ParamType::Text => return Err("is not quoted text; write it between double quotes".to_owned()),
        ParamType::Rooms | ParamType::Names => {
            Setting::Names(text.split(',').map(parse_alternatives).collect::<Result<_, _>>()?)
        }
    })
}

fn create_default_setting(param: &Param) -> Option<Setting> {
    let parse_text = |text| parse_setting(param.param_type, text).expect("a declared default is a valid value");
    Some(match (parse_text(param.default?), param.hex_default.map(parse_text)) {
        (Setting::Number(square), Some(Setting::Number(hex))) => Setting::NumberByGrid([square, hex]),
        (setting, _) => setting,
    })
}

fn parse_rule(&Argument { name, operator, value }: &Argument) -> Result<Rule, Error> {
    let metric = Metric::from_name(name.text).ok_or_else(|| {
        let advice = suggest_alternative(&to_lowercase(name.text), &Metric::ALL.map(Metric::name));
        name.create_error(format!("`{}` is not a metric; {advice}", name.text))
    })?;
    let word = metric.name();
    let comparison = Comparison::ALL.into_iter().find(|comparison| comparison.symbol() == operator.text);
    let comparison =
        comparison.ok_or_else(|| name.create_error(format!("`{word}` needs a comparison, as in `{word}>=10`")))?;
    let digits = value.text.strip_suffix('%').filter(|_| metric == Metric::Floor).unwrap_or(value.text);
    let value = digits.parse().map_err(|_| {
        let offending_token = if value.text.is_empty() { name } else { value };
        offending_token.create_error(format!(
            "`{word}` is compared with one whole number from 0 to the limit of {}, by `>=`, `<=`, `=`, `>` or `<`, as in `{word}>=10`",
            u32::MAX
        ))
    })?;
    Ok(Rule { metric, comparison, value })
}

impl Rule {
    /// Reads rules as `require` takes them, such as `path>=120 loops>=3`.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, Error> {
        syntax::split_lines(text).flat_map(syntax::parse_arguments).map(|argument| parse_rule(&argument)).collect()
    }
}
