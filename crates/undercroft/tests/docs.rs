//! Checks the recipe docs against the code. `UPDATE_EXPECT=1` rewrites the generated parts.

use expect_test::expect_file;
use undercroft::{Link, Recipe, editor};

const GUIDE: &str = include_str!("../../../docs/recipes.md");
const FLOW_GUIDE: &str = include_str!("../../../docs/flows.md");
const README: &str = include_str!("../../../README.md");
const PLAYGROUND: &str = "http://127.0.0.1:5173/";

const REFERENCE_HEAD: &str = "\
# Steps

<!-- Written from the steps' declarations by `UPDATE_EXPECT=1 cargo test -p undercroft --test docs`. -->

A step is `verb [kind] [name=value ...]`, and any value may be random. [Writing recipes](recipes.md)
shows how.

";

fn extract_examples(page: &str) -> impl Iterator<Item = &str> {
    let blocks = page.split("```dungeon\n").skip(1);
    blocks.map(|block| block.split_once("```").expect("a closed block").0)
}

#[test]
fn the_step_reference_follows_the_declarations() {
    expect_file!["../../../docs/steps.md"].assert_eq(&[REFERENCE_HEAD, &editor::format_reference()].concat());
}

#[test]
fn every_example_generates_without_notes() {
    let pages = [GUIDE, FLOW_GUIDE, README];
    assert!(pages.iter().all(|page| extract_examples(page).count() > 0));
    let all = pages.into_iter().flat_map(extract_examples);
    for (example, seed) in all.flat_map(|example| ["1", "2", "3"].map(|seed| (example, seed))) {
        let result = Recipe::parse(example).and_then(|recipe| recipe.generate(seed));
        assert_eq!(result.map(|dungeon| dungeon.notes().to_vec()), Ok(Vec::new()), "{example}");
    }
}

/// The page with a link to each of its examples at its end.
fn append_links(page: &str) -> String {
    let mut text = page.split_inclusive("-->\n").next().unwrap().to_owned();
    for (example, number) in extract_examples(page).zip(1..) {
        assert!(page.contains(&format!("{example}```\n[Open it][{number}]")), "{example}");
        text += &format!("\n[{number}]: {PLAYGROUND}{}", Link::new(example, "1"));
    }
    text + "\n"
}

#[test]
fn every_example_links_to_itself() {
    expect_file!["../../../docs/recipes.md"].assert_eq(&append_links(GUIDE));
    expect_file!["../../../docs/flows.md"].assert_eq(&append_links(FLOW_GUIDE));
}
