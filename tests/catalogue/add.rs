//! `cargo xtask catalogue`: appends an entry for each preset, and each recipe of `recipes.txt`,
//! that has none yet. An entry that exists is never touched, whatever became of its recipe.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use undercroft::{Link, PRESETS};
use undercroft_catalogue::Entry;

/// Each recipe is entered with two of these seeds and levels, in turn.
const SEEDS: [(&str, u32); 7] = [
    ("42", 1),
    ("0", 1),
    ("-1", 1),
    ("5164812597112276993", 1),
    ("龍's lair", 1),
    ("42", 2),
    ("a & b = c", 4_000_000_000),
];

fn main() -> Result<()> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("entries.txt");
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let mut text = String::new();
    file.read_to_string(&mut text)?;
    let existing = Entry::parse_all(&text)?;

    let mut seeds = SEEDS.into_iter().cycle();
    let mut added = Vec::new();
    for (name, recipe) in collect_recipes() {
        for (number, (seed, level)) in (1..=2).zip(&mut seeds) {
            let name = format!("{name}/{number}");
            if existing.iter().all(|entry| entry.name != name) {
                let link = Link { level, ..Link::new(&recipe, seed) }.to_string();
                added.push(Entry::generate(&name, &link).with_context(|| name.clone())?);
            }
        }
    }
    added.iter().try_for_each(|entry| write!(file, "{entry}"))?;
    println!("{} entries kept, {} added", existing.len(), added.len());
    Ok(())
}

/// The name and text of each recipe.
fn collect_recipes() -> Vec<(String, String)> {
    let sections = include_str!("recipes.txt").split("\n=== ").skip(1).filter_map(|section| section.split_once('\n'));
    let presets = PRESETS.iter().map(|preset| (format!("preset/{}", preset.name), preset.text.into()));
    sections.flat_map(|(name, text)| expand_variants(name, text)).chain(presets).collect()
}

/// One recipe for each word of each `{a b c}`. Equal lists take the same word.
fn expand_variants(name: &str, text: &str) -> Vec<(String, String)> {
    let Some((words, _)) = text.split_once('{').and_then(|(_, rest)| rest.split_once('}')) else {
        return vec![(name.into(), text.into())];
    };
    let list = format!("{{{words}}}");
    words.split(' ').flat_map(|word| expand_variants(&format!("{name}/{word}"), &text.replace(&list, word))).collect()
}
