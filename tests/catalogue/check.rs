//! Runs natively, in Chrome and in Firefox.

use std::collections::BTreeSet;

use undercroft::Link;
use undercroft::steps::{Block, KindForm, Param, ParamType, StepSpec, find_spec, specs};
use undercroft_catalogue::Entry;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

fn load_entries() -> Vec<Entry> {
    let entries = Entry::parse_all(include_str!("entries.txt")).unwrap();
    assert!(!entries.is_empty(), "the catalogue is empty");
    entries
}

#[wasm_bindgen_test(unsupported = test)]
fn every_link_matches_its_recorded_digest() {
    let mut changes = String::new();
    for entry in load_entries() {
        match Entry::generate(&entry.name, &entry.link) {
            Ok(actual) if actual == entry => {}
            Ok(actual) => changes += &format!("was: {entry}now: {actual}\n"),
            Err(error) => changes += &format!("was: {entry}now: {error}\n\n"),
        }
    }
    assert!(changes.is_empty(), "maps changed; a better algorithm needs a new name\n\n{changes}");
}

#[wasm_bindgen_test(unsupported = test)]
fn every_step_kind_parameter_and_default_is_covered_on_both_grids() {
    let mut covered = BTreeSet::new();
    for entry in load_entries() {
        let recipe = Link::parse(&entry.link).unwrap().recipe;
        let grid = if recipe.contains("map hex") { "hex" } else { "square" };
        covered.extend(list_used_features(&recipe).into_iter().map(|feature| format!("{grid}: {feature}")));
    }
    let on_both = |feature| ["square", "hex"].map(|grid| format!("{grid}: {feature}"));
    let mut missing: Vec<_> = specs().flat_map(list_declared_features).flat_map(on_both).collect();
    let impossible = ["square: map hex", "hex: map square"];
    missing.retain(|feature| !covered.contains(feature));
    missing.retain(|feature| !impossible.iter().any(|start| feature.starts_with(start)));
    assert!(missing.is_empty(), "add to recipes.txt, then `cargo xtask catalogue`: {missing:#?}");
}

/// Each kind of a step; and for each kind, each parameter left out, given, and given each word.
fn list_declared_features(step: &StepSpec) -> Vec<String> {
    let mut kinds: Vec<_> = step.kinds.iter().map(|kind| kind.name).collect();
    match step.kind_form {
        KindForm::Listed if !kinds.is_empty() => {}
        KindForm::ListedOrPrefab => kinds.push(Param::PREFABS),
        _ => kinds = vec![""],
    }
    let mut features = Vec::new();
    for kind in kinds {
        let line = format!("{} {kind}", step.verb);
        let applies = |param: &&&Param| param.kinds.is_empty() || param.kinds.contains(&kind);
        for Param { name, param_type, .. } in step.params.iter().filter(applies) {
            features.extend([format!("{line} without {name}"), format!("{line} with {name}")]);
            if let ParamType::Word(words) = param_type {
                features.extend(words.iter().map(|word| format!("{line} {name}={word}")));
            }
        }
        features.push(line);
    }
    features
}

/// The features of a recipe, named as by [`list_declared_features`]. A random kind or word proves none.
fn list_used_features(recipe: &str) -> Vec<String> {
    let mut features = Vec::new();
    let mut lines = recipe.lines();
    while let Some(line) = lines.next() {
        let words: Vec<_> = line.split('#').next().unwrap().split_whitespace().collect();
        let Some(step) = words.first().and_then(|verb| find_spec(verb)) else { continue };
        if step.block == Block::Art {
            lines.find(|line| line.trim() == "end");
        }
        let written = words.get(1).copied().filter(|word| !word.contains('='));
        let listed = |word| step.kinds.iter().any(|kind| kind.name == word);
        let kind = match written {
            _ if step.kind_form == KindForm::AnyWord || step.kinds.is_empty() => "",
            None => step.kinds[0].name,
            Some(word) if listed(word) || word.contains('|') => word,
            Some(_) => Param::PREFABS,
        };
        let line = format!("{} {kind}", step.verb);
        for Param { name, .. } in step.params {
            match words.iter().find(|word| word.starts_with(&format!("{name}="))) {
                Some(given) => features.extend([format!("{line} with {name}"), format!("{line} {given}")]),
                None => features.push(format!("{line} without {name}")),
            }
        }
        features.push(line);
    }
    features
}
