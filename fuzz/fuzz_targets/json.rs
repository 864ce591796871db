//! Any text is rejected, or is a dungeon that round-trips through JSON.

#![no_main]

use undercroft::Dungeon;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(dungeon) = Dungeon::from_json(text) {
        let json = dungeon.to_json();
        assert_eq!(Dungeon::from_json(&json).expect("our own JSON").to_json(), json);
    }
});
