//! A stroke font, so that no output depends on installed fonts and all outputs match.

use super::path_builder::{PathBuilder, Stamp};
use super::plane::{Point, vec2};

/// Capitals span y from -8 to 8, and x from about -5 to 5.
const GLYPH_HEIGHT: f64 = 16.0;
const GLYPH_ADVANCE: f64 = 13.0;

fn get_glyph_path(glyph: char) -> &'static str {
    match glyph.to_ascii_uppercase() {
        '0' => "M0-8Q5-8 5 0Q5 8 0 8Q-5 8-5 0Q-5-8 0-8",
        '1' => "M-3-5L1-8L1 8M-3 8L4 8",
        '2' => "M-4-5Q-3-8 0-8Q4-8 4-4Q4-1-4 8L5 8",
        '3' => "M-4-6Q-2-8 0-8Q4-8 4-4Q4-1-1-1Q5-1 5 4Q4 8 0 8Q-3 8-4 6",
        '4' => "M2 8L2-8L-5 4L5 4",
        '5' => "M4-8L-3-8L-4-1Q5-4 5 3Q5 8 0 8Q-3 8-4 6",
        '6' => "M3-8Q-5-7-5 3Q-4 8 0 8Q5 8 5 3Q5-2 0-2Q-3-2-5 2",
        '7' => "M-5-8L5-8Q0-1-1 8",
        '8' => "M0-1Q-4-2-4-5Q-3-8 0-8Q3-8 4-5Q4-2 0-1Q-5 0-5 4Q-4 8 0 8Q4 8 5 4Q5 0 0-1",
        '9' => "M-3 8Q5 7 5-3Q4-8 0-8Q-5-8-5-3Q-5 2 0 2Q3 2 5-2",
        'A' => "M-6 8L0-8L6 8M-4 3L4 3",
        'B' => "M-4-1L0-1Q5-1 5 4Q5 8 0 8L-4 8L-4-8L0-8Q4-8 4-4Q4-1 0-1",
        'C' => "M5-6Q3-8 1-8Q-5-8-5 0Q-5 8 1 8Q3 8 5 6",
        'D' => "M-4-8L-4 8Q6 9 6 0Q6-9-4-8",
        'E' => "M4-8L-4-8L-4 8L4 8M-4 0L3 0",
        'F' => "M4-8L-4-8L-4 8M-4 0L3 0",
        'G' => "M5-6Q3-8 1-8Q-5-8-5 0Q-5 8 1 8Q3 8 5 7L5 1L1 1",
        'H' => "M-5-8L-5 8M5-8L5 8M-5 0L5 0",
        'I' => "M0-8L0 8M-3-8L3-8M-3 8L3 8",
        'J' => "M3-8L3 3Q3 8-1 8Q-3 8-4 6",
        'K' => "M-4-8L-4 8M5-8L-4 2M-1-1L5 8",
        'L' => "M-4-8L-4 8L5 8",
        'M' => "M-6 8L-5-8L0 3L5-8L6 8",
        'N' => "M-5 8L-5-8L5 8L5-8",
        'O' => "M0-8Q6-8 6 0Q6 8 0 8Q-6 8-6 0Q-6-8 0-8",
        'P' => "M-4 8L-4-8L0-8Q5-8 5-3Q5 1 0 1L-4 1",
        'Q' => "M0-8Q6-8 6 0Q6 8 0 8Q-6 8-6 0Q-6-8 0-8M1 4L6 9",
        'R' => "M-4 8L-4-8L0-8Q5-8 5-4Q5 0 0 0L-4 0M0 0L5 8",
        'S' => "M4-6Q3-8 0-8Q-4-8-4-4Q-4-2 0 0Q5 1 5 4Q4 8 0 8Q-3 8-5 6",
        'T' => "M-5-8L5-8M0-8L0 8",
        'U' => "M-5-8L-5 2Q-5 8 0 8Q5 8 5 2L5-8",
        'V' => "M-6-8L0 8L6-8",
        'W' => "M-7-8L-4 8L0-3L4 8L7-8",
        'X' => "M-5-8L5 8M5-8L-5 8",
        'Y' => "M-5-8L0 1L5-8M0 1L0 8",
        'Z' => "M-5-8L5-8L-5 8L5 8",
        '#' => "M-1-8L-4 8M4-8L1 8M-6-3L7-3M-7 3L6 3",
        '.' => "M-1 0L1 0M0-1L0 1",
        ',' => "M1-1L-1 4",
        '+' => "M0-7L0 7M-7 0L7 0",
        '\'' => "M2-8L-1-1",
        '~' => "M-7 1Q-4-5 0 0Q4 5 7-1",
        '<' => "M5-7L-5 0L5 7",
        '>' => "M-5-7L5 0L-5 7",
        '^' => "M-6 4L0-6L6 4",
        '=' => "M-6-3L6-3M-6 3L6 3",
        '*' => "M0-7L0 7M-6-3L6 3M-6 3L6-3",
        '$' => "M4-5Q-4-8-4-3Q-4-1 0 0Q4 1 4 3Q4 8-4 5M0-9L0 9",
        '@' => "M3-3Q-3-5-3 1Q-2 5 2 2L3-3L3 3Q8 4 7-2Q6-8 0-8Q-7-7-7 0Q-7 9 3 8",
        _ => "M-4-5Q-3-8 0-8Q4-8 4-4Q4-2 0 0L0 3M0 7L0 8",
    }
}

/// A stamp of `glyph`, anchored at its centre and `height` plane units tall.
pub(super) fn create_glyph_stamp(path: &PathBuilder, glyph: char, height: f64) -> Stamp {
    path.compile_stamp(get_glyph_path(glyph), height / GLYPH_HEIGHT)
}

pub(super) fn add_number(path: &mut PathBuilder, number: u32, center: Point, height: f64) {
    let digits = number.to_string();
    for (index, digit) in digits.chars().enumerate() {
        let x_offset = (index as f64 - (digits.len() - 1) as f64 / 2.0) * GLYPH_ADVANCE * height / GLYPH_HEIGHT;
        path.add_stamp(&create_glyph_stamp(path, digit, height), center + vec2(x_offset, 0.0));
    }
}
