//! Any text is rejected, or is a link that round-trips. Any recipe and seed round-trip too.

#![no_main]

use undercroft::Link;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for link in Link::parse(text).into_iter().chain([Link::new(text, text)]) {
        assert_eq!(Link::parse(&link.to_string()), Ok(link));
    }
});
