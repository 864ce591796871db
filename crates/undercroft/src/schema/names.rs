//! Resolves references to names that look identical but differ in their code points.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Program;
use super::line::{Line, Setting};
use super::spec::ParamType;

/// Maps equivalent names to the same text.
pub(crate) type NameNormalizer = fn(&str) -> String;

/// The first of `defined` that is equivalent to `name`.
pub(super) fn find_equivalent<'a>(
    name: &str,
    mut defined: impl Iterator<Item = &'a Arc<str>>,
    normalize: NameNormalizer,
) -> Option<&'a Arc<str>> {
    let expected = normalize(name);
    defined.find(|candidate| normalize(candidate) == expected)
}

/// Rewrites each room reference that has no exact match to the equivalent defined name. Definitions keep
/// their spelling, because it seeds their line's generator.
pub(super) fn resolve_room_references(program: &mut Program, normalize: NameNormalizer) {
    let room_names = program.lines.iter().flat_map(Line::iterate_defined_names).map(|(name, _)| name);
    let mut spellings: BTreeMap<String, Vec<Arc<str>>> = BTreeMap::new();
    for name in room_names.chain(program.prefabs.iter().map(|prefab| &prefab.name)) {
        spellings.entry(normalize(name)).or_default().push(name.clone());
    }
    for (param, setting, _) in program.lines.iter_mut().flat_map(|line| &mut line.settings) {
        let (ParamType::Room | ParamType::Rooms, Setting::Names(references)) = (param.param_type, setting) else {
            continue;
        };
        for reference in references.iter_mut().flatten() {
            let is_reserved = super::RESERVED_NAMES.iter().any(|(name, _)| *name == &**reference);
            match spellings.get(&normalize(reference)) {
                Some(defined) if !is_reserved && !defined.contains(reference) => *reference = defined[0].clone(),
                _ => {}
            }
        }
    }
}
