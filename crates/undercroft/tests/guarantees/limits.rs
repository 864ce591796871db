//! Input beyond a limit is rejected with an error that names the limit. An unenforced limit would hang these tests.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use undercroft::Link;

use crate::{expect_error, generate_checked, try_generate};

#[track_caller]
fn assert_error_contains(recipe: &str, limit: &str) {
    let error = expect_error(recipe);
    assert!(error.message.contains(limit), "`{limit}` is not in: {error}");
}

fn nest_in_repeats(depth: usize, count: u32, step: &str) -> String {
    format!("{}{step}\n{}", format!("repeat count={count}\n").repeat(depth), "end\n".repeat(depth))
}

#[test]
fn side_lengths_range_from_3_to_4096() {
    for side in ["100000", "4097", "2", "10..5000", "99999999999999999999"] {
        assert_error_contains(&format!("map w={side}"), "4096");
        assert_error_contains(&format!("map h={side}"), "4096");
    }
    for size in ["w=3 h=3", "w=4096 h=3", "w=3 h=4096"] {
        generate_checked(&format!("map {size}\nnoise floor=100%"), 1);
    }
}

#[test]
fn a_recipe_may_have_256_kib() {
    let pad_recipe = |bytes: usize| format!("room\n#{}", "x".repeat(bytes - 6));
    generate_checked(&pad_recipe(256 << 10), 1);
    assert_error_contains(&pad_recipe((256 << 10) + 1), "256 KiB");
}

#[test]
fn repeats_nest_16_deep() {
    generate_checked(&nest_in_repeats(16, 1, "room"), 1);
    assert_error_contains(&nest_in_repeats(17, 1, "room"), "16");
    assert_error_contains(&nest_in_repeats(10_000, 1, "room"), "16");
}

#[test]
fn repeats_that_multiply_to_billions_exceed_the_work_budget() {
    for step in ["room", "noise", "room count=0", "place loot", ""] {
        assert_error_contains(&nest_in_repeats(4, 1000, step), "work");
        assert_error_contains(&nest_in_repeats(16, 1000, step), "work");
    }
}

#[test]
fn counts_and_dice_never_overflow() {
    let values = [
        "4294967296",
        "4294967297",
        "18446744073709551617",
        "1..4294967295",
        "65536d65536",
        "4294967295d4294967295",
        "1d6+2147483647",
        "1d6-2147483648",
        "999999999d1",
        "1d0",
    ];
    for value in values {
        let error = expect_error(&format!("room\nplace loot count={value}"));
        assert_eq!(error.line, 2, "{error}");
    }
}

#[test]
fn an_unsatisfiable_rule_on_a_large_map_terminates() {
    let error = expect_error("map w=4096 h=4096\nnoise\nrequire floor>99 tries=1000");
    assert!(error.message.contains("floor>99") || error.message.contains("work"), "{error}");
}

#[test]
fn far_more_rooms_than_fit_is_only_a_note() {
    let dungeon = try_generate("map w=200 h=200\nroom rect|round|cave count=50000", 1).unwrap();
    assert_eq!(dungeon.notes().len(), 1);
}

#[test]
fn a_link_that_decompresses_to_a_gigabyte_is_rejected() {
    // Fully flushed, a mebibyte's blocks stand alone, and 1,024 copies of them are a gigabyte.
    let mut blocks = Vec::new();
    compress_to_output(&mut CompressorOxide::new(4095), &vec![b'#'; 1 << 20], TDEFLFlush::Full, |bytes| {
        blocks.extend(bytes);
        true
    });
    let packed = blocks.repeat(1024);
    let link = format!("#r={}&seed=1&v=1", BASE64_URL_SAFE_NO_PAD.encode(packed));
    let error = Link::parse(&link).unwrap_err().to_string();
    assert!(error.contains("256 KiB"), "{error}");
}

#[test]
fn oversized_rooms_in_a_large_repeat_cost_nothing() {
    for room in ["rect w=4000 h=4000", "round radius=2000", "diamond cells=1000000"] {
        let dungeon = generate_checked(
            &format!("map hex\nroom\n{}", nest_in_repeats(1, 200_000, &format!("room {room} gap=64"))),
            1,
        );
        assert_eq!((dungeon.rooms().len(), dungeon.notes().len()), (1, 1));
    }
}

#[test]
fn small_steps_on_a_large_map_are_charged_for_their_own_area() {
    for step in ["wander", "noise", "maze"] {
        let step = format!("{step} x=0..1986 y=0..1986 w=14 h=14");
        let dungeon =
            try_generate(&format!("map hex w=2000 h=2000\n{}", nest_in_repeats(1, 30_000, &step)), 1).unwrap();
        assert!(dungeon.metrics().floor > 20, "{step}");
    }
    let steps = nest_in_repeats(1, 30_000, "place monster avoid=start\nplace loot");
    let dungeon = try_generate(&format!("map w=2000 h=2000\nnoise floor=100%\nstart\n{steps}"), 1).unwrap();
    assert_eq!(dungeon.things().len(), 60_000);
}
