//! Blocks with their own verbs, and quoted text, through declarations that exist only here.

use super::builder::EditBuilder;
use super::script::{Entry, Script};
use crate::schema::{Block, Param, ParamType, StepSpec};
use crate::steps;

static TEXT: Param = Param::new("text", ParamType::Text, "");
static NESTED_ROOM: StepSpec = StepSpec { verb: "room", params: &[&TEXT], ..StepSpec::DEFAULT };
static PATCH: StepSpec = StepSpec { verb: "patch", block: Block::Lines(&[&NESTED_ROOM]), ..StepSpec::DEFAULT };

fn parse_script(text: &str) -> Script<'_> {
    Script::parse_with_specs(text, &steps::specs().chain([&PATCH]).collect::<Vec<_>>())
}

#[test]
fn verb_in_a_lines_block_resolves_to_that_blocks_declaration() {
    let script = parse_script("patch\nroom\nmaze\nend\nroom");
    let has_text_param = |entry: &Entry| (entry.line(), entry.spec.find_param("text").is_some());
    assert_eq!(script.entries.iter().map(has_text_param).collect::<Vec<_>>(), [(1, false), (2, true), (5, false)]);
}

#[test]
fn hash_in_quoted_text_is_not_kept_as_a_comment() {
    let script = parse_script("patch\n  room text=\"a #b\" # c\nend");
    let mut builder = EditBuilder::new(&script);
    builder.remove_step(&script.entries[1]);
    assert_eq!(builder.build_text(), "patch\n  # c\n\nend");
}
