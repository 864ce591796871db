//! Parsing tolerates the formatting of editors and chat apps, and errors name their position and cause.

use crate::{expect_error, generate_checked, snapshot_contents};

const CLEAN: &str = "\
map w=48 h=40
room diamond x=24 y=20 cells=25 name=shrine
repeat count=2
room rect|round count=2..4 w=2d3+2 # Comments say anything: w=oops
end
connect path loops=20%
doors chance=70%
start in=shrine
exit
place monster count=2d4 avoid=start,shrine
require rooms>=5 path>10
";

#[test]
fn whitespace_and_case_variants_give_the_same_map() {
    let variants = [
        CLEAN.replace('\n', "\r\n"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace(' ', "\t"),
        CLEAN.to_uppercase(),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace('\n', "  \n"),
        CLEAN.replace('\n', "\n\n \t"),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace('=', " = ").replace("> = ", " >= "),
        CLEAN.replace('%', ""),
        CLEAN.replace("start,", "start, "),
    ];
    for variant in variants {
        assert_eq!(
            snapshot_contents(&generate_checked(&variant, 1)),
            snapshot_contents(&generate_checked(CLEAN, 1)),
            "{variant:?}"
        );
    }
}

#[test]
fn prefab_art_survives_line_endings_and_indentation() {
    let clean = "prefab nook\n###\n#.+\n #\nend\nroom nook count=3\nconnect\n";
    let variants = [clean.replace('\n', "\r\n"), clean.replace('\n', "\n    "), clean.to_uppercase()];
    for variant in variants {
        assert_eq!(
            snapshot_contents(&generate_checked(&variant, 1)),
            snapshot_contents(&generate_checked(clean, 1)),
            "{variant:?}"
        );
    }
}

#[test]
fn an_error_has_its_position_text_and_advice() {
    let mistakes = [
        ("room w=12..5", 1, "12..5", "5..12"),
        ("room w=5-12", 1, "5-12", "5..12"),
        ("room w=0,5", 1, "0,5", "whole"),
        ("room w=2.5", 1, "2.5", "whole"),
        ("room\nrepeat count=2\nroom", 2, "repeat", "end"),
        ("prefab hut\n...", 1, "prefab", "end"),
        ("room\nend", 2, "end", "repeat"),
        ("room diamnod", 1, "diamnod", "diamond"),
        ("rom", 1, "rom", "room"),
        ("room cuont=3", 1, "cuont", "count"),
        ("room w=3 w=4", 1, "w", "twice"),
        ("room x=3", 1, "3", "`y`"),
        ("room rect radius=3", 1, "radius", "round"),
        ("room w=1d6-3", 1, "1d6-3", "could roll"),
        ("noise floor=50..101%", 1, "50..101%", "100"),
        ("room\nstart\nsmooth", 3, "smooth", "start"),
        ("room\nmap", 2, "map", "first"),
        ("room\nplace key", 2, "key", "lock"),
        ("room name=exit", 1, "exit", "reserved"),
        ("room name=hall\nstart in=hal", 2, "hal", "hall"),
        ("prefab hut\n.\t.\nend", 2, "\t", "tab"),
        ("room count=1,000", 1, "1,000", "write `1000`"),
        ("room count=10.000", 1, "10.000", "write `10000`"),
        ("room count: 5", 1, "count:", "write `count=5`"),
        ("room rect w=3 count:5", 1, "count:5", "write `count=5`"),
        ("room name=\"Great Hall\"", 1, "Great", "write `name=great_hall`"),
        ("room name=“Great Hall” count=2", 1, "Great", "write `name=great_hall`"),
        ("// a comment", 1, "//", "write `#`"),
        ("room count=5 // a comment", 1, "//", "write `#`"),
        ("room -- a comment", 1, "--", "write `#`"),
        ("room\nplace 3 monsters", 2, "3", "write `place monster count=3`"),
        ("room\nplace chest 2", 2, "2", "write `place chest count=2`"),
        ("room 5", 1, "5", "write `room count=5`"),
        ("room w=80 h=10\nconnect", 1, "room", "80x10, which does not fit inside the outer wall of the 64x56 map"),
        ("room w=80 h=10 x=1 y=1", 1, "room", "larger than the 64x56 map"),
        ("prefab hut\n  #####\n  +.#.#\n  #####\nend\nroom hut\nroom\nconnect", 3, ".", "line 3, column 6"),
        ("prefab hut\n###\n#.#\n###\nend\nroom hut\nroom\nconnect", 3, ".", "give it a `+`"),
        ("room displace=1", 1, "1", "constant"),
        ("room\nrequire romos>3", 2, "romos", "rooms"),
    ];
    let failures = mistakes.into_iter().filter_map(|(recipe, line, text, expected_advice)| {
        let error = expect_error(recipe);
        let written = recipe.lines().nth(line as usize - 1).unwrap();
        let has_position = error.line == line && written[error.column as usize - 1..].starts_with(&error.text);
        let has_message = error.text.contains(text) && error.message.contains(expected_advice);
        (!(has_position && has_message)).then(|| format!("{recipe:?} gave {error:?}"))
    });
    assert_eq!(failures.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn valid_text_that_is_probably_a_mistake_gets_a_note() {
    let cases = [
        ("room name=room#1 count=5", 1, "`#1 count=5` is ignored"),
        ("room\nplace monsters", 2, "write `monster`"),
        ("room\nplace loot|Traps", 2, "write `trap`"),
        ("room\nplace 3", 2, "write `count=3`"),
        ("room\nroom round radius=40", 2, "81x81"),
    ];
    for (recipe, line, expected) in cases {
        let dungeon = generate_checked(recipe, 1);
        let [note] = dungeon.notes() else { panic!("{recipe:?} gave {:?}", dungeon.notes()) };
        assert!(note.line == line && note.message.contains(expected), "{recipe:?} gave {note:?}");
    }
    assert_eq!(generate_checked("room# rooms\nplace lot #2\nplace skeletons", 1).notes(), []);
}

#[test]
fn names_that_look_identical_match() {
    let format_recipe = |defined: &str, used: &str| {
        format!("prefab {defined}\n...\nend\nroom\nroom {used}\nroom name=x{defined}\nconnect\nstart in=x{used}")
    };
    for (defined, used) in [("caf\u{e9}", "cafe\u{301}"), ("cafe\u{301}", "CAF\u{c9}"), ("hall", "ha\u{ad}ll")] {
        assert_eq!(
            snapshot_contents(&generate_checked(&format_recipe(defined, used), 1)),
            snapshot_contents(&generate_checked(&format_recipe(defined, defined), 1))
        );
    }
    // An exact match comes first.
    let dungeon = generate_checked("room name=caf\u{e9}\nroom name=cafe\u{301}\nconnect\nstart in=cafe\u{301}", 1);
    assert_eq!(dungeon.start(), Some(dungeon.rooms()[1].center));
}

#[test]
fn names_are_lowercased_as_in_unicode_17() {
    // U+A7DD has a lowercase form from Unicode 18 on.
    let cases = [("ÄĞДⰀ𐐀", "äğдⰰ𐐨"), ("ΟΔΟΣ", "οδος"), ("ΣΑΣ.Α", "σασ.α"), ("İ", "i\u{307}"), ("\u{a7dd}", "\u{a7dd}")];
    for (name, expected) in cases {
        assert_eq!(generate_checked(&format!("room name={name}"), 1).rooms()[0].name.as_deref(), Some(expected));
    }
}
