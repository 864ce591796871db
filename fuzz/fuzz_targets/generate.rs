//! Any recipe that parses gives an error or a map that satisfies the invariants.

#![no_main]

#[path = "../../crates/undercroft/tests/guarantees/oracle/mod.rs"]
#[expect(dead_code, reason = "the tests use more of the oracle")]
mod oracle;

use libfuzzer_sys::Corpus;
use undercroft::editor::{Control, build_controls};
use undercroft::{Metric, Recipe};

/// Larger maps slow the fuzzer down and add no coverage.
const MAX_SIDE_LENGTH: i32 = 160;

libfuzzer_sys::fuzz_target!(|text: &str| -> Corpus {
    let (Ok(recipe), Ok(steps)) = (Recipe::parse(text), build_controls(text, usize::MAX)) else {
        return Corpus::Reject;
    };
    let mut sides = steps.iter().filter(|step| step.verb == "map").flat_map(|step| &step.fields);
    if !sides.all(|side| matches!(side.control, Control::Range { high: ..=MAX_SIDE_LENGTH, .. })) {
        return Corpus::Reject;
    }
    // The oracle stores its key set in a `u128`.
    if let Some(dungeon) = recipe.generate("1").ok().filter(|dungeon| dungeon.metric(Metric::Locks) < Some(128)) {
        assert_eq!(oracle::check_invariants(&dungeon), Ok(()));
    }
    Corpus::Keep
});
