//! From statements to a validated program.

use std::collections::BTreeMap;

use super::line_parser::{PrefabIndex, Scope, parse_line, parse_prefab_name};
use super::names::{NameNormalizer, resolve_room_references};
use super::validate::validate;
use super::{Block, Line, LineKind, ParamType, Prefab, Program, Registry, Stage};
use crate::error::Error;
use crate::rng::RngSeed;
use crate::syntax::{self, Grammar, Statement};

pub(crate) const MAX_RECIPE_BYTES: usize = 256 * 1024;
const MAX_NESTING_DEPTH: usize = 16;

pub(crate) fn check_length(text: &str) -> Result<(), Error> {
    if text.len() > MAX_RECIPE_BYTES {
        let message = format!("recipe is {} bytes; the maximum is {MAX_RECIPE_BYTES} (256 KiB)", text.len());
        return Err(Error { line: 1, column: 1, text: String::new(), message });
    }
    Ok(())
}

/// Names that have no exact match are compared under `normalize`, if it is given.
pub(crate) fn parse_program(
    statements: &[Statement],
    registry: &Registry,
    normalize: Option<NameNormalizer>,
) -> Result<Program, Error> {
    let (prefabs, prefab_index) = parse_prefabs(statements, registry)?;
    let scope = Scope { specs: &registry.specs, parent: None, prefabs: &prefab_index, normalize };
    let mut lines = parse_lines(statements, scope)?;
    if !lines.iter().any(|line| line.spec.stage == Stage::Map) {
        let map = registry.specs.iter().find(|spec| spec.stage == Stage::Map).expect("a registry has a map step");
        lines.insert(0, parse_line(&syntax::parse_statements(map.verb, registry)[0], scope)?);
    }
    assign_seeds(&mut lines);
    let mut program = Program::new(lines, prefabs);
    normalize.inspect(|&normalize| resolve_room_references(&mut program, normalize));
    validate(&program, registry)?;
    Ok(program)
}

fn create_missing_end_error(opener: &Statement) -> Error {
    opener.verb.create_error(format!("this `{}` has no `end`; add one on a line of its own", opener.verb.text))
}

/// Prefabs are parsed first, so a room may use one that is defined further down.
fn parse_prefabs(statements: &[Statement], registry: &Registry) -> Result<(Vec<Prefab>, PrefabIndex), Error> {
    let (mut prefabs, mut prefab_index) = (Vec::new(), PrefabIndex::new());
    for (index, statement) in statements.iter().enumerate() {
        if !registry.takes_art(statement.verb.text) {
            continue;
        }
        let name = parse_prefab_name(statement)?;
        if index + 1 == statements.len() {
            return Err(create_missing_end_error(statement));
        }
        if prefab_index.insert(name.clone(), prefabs.len()).is_some() {
            return Err(statement.verb.create_error(format!("there is already a prefab named `{name}`; rename one")));
        }
        prefabs.push(Prefab::parse(name, statement)?);
    }
    Ok((prefabs, prefab_index))
}

fn parse_lines(statements: &[Statement], outer_scope: Scope) -> Result<Vec<Line>, Error> {
    let mut lines: Vec<Line> = Vec::new();
    let mut open_blocks: Vec<(usize, &Statement)> = Vec::new();
    for statement in statements {
        if statement.verb.eq_ignore_case("end") {
            let message = "this `end` has no open block; remove it, or open a block such as `repeat` above";
            let (opener, _) = open_blocks.pop().ok_or_else(|| statement.verb.create_error(message))?;
            if let Some(extra) = statement.kind.or(statement.arguments.first().map(|argument| argument.name)) {
                return Err(extra.create_error("`end` takes no arguments; remove what follows it"));
            }
            lines[opener].body_length = lines.len() - opener - 1;
            continue;
        }
        let parent = open_blocks.last().map(|&(opener, _)| lines[opener].spec);
        let scope = match parent.map(|parent| parent.block) {
            Some(Block::Lines(specs)) => Scope { specs, parent, ..outer_scope },
            _ => outer_scope,
        };
        let line = parse_line(statement, scope)?;
        if line.spec.block == Block::Steps && open_blocks.len() == MAX_NESTING_DEPTH {
            return Err(statement
                .verb
                .create_error(format!("blocks are nested too deeply; the maximum is {MAX_NESTING_DEPTH}")));
        }
        if line.spec.block != Block::None {
            open_blocks.push((lines.len(), statement));
        }
        lines.push(line);
    }
    open_blocks.pop().map_or(Ok(lines), |(_, opener)| Err(create_missing_end_error(opener)))
}

/// Derives each line's seed from its verb, its name or word, and its ordinal among the lines that share
/// those. No other edit of the recipe changes what the line rolls.
fn assign_seeds(lines: &mut [Line]) {
    let mut line_counts: BTreeMap<u64, u64> = BTreeMap::new();
    for line in lines {
        let name_params = line.spec.params.iter().filter(|param| param.param_type == ParamType::Name);
        let names = name_params.flat_map(|param| line.get_names(param).iter().flatten());
        let words =
            line.kinds.iter().filter_map(|kind| if let LineKind::Word(word) = kind { Some(word) } else { None });
        let verb_seed = RngSeed::from_text(line.spec.verb);
        let seed = names.chain(words).fold(verb_seed, |seed, word| seed.derive(RngSeed::from_text(word).bits()));
        let seed = if (line.spec.has_separate_seed)(line) { seed.derive(0) } else { seed };
        let ordinal = line_counts.entry(seed.bits()).or_default();
        line.seed = seed.derive(*ordinal);
        *ordinal += 1;
    }
}
