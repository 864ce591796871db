//! Text operations that decide maps. They avoid std's Unicode tables, which change between Rust releases.

mod tables;

use tables::{CASE_IGNORABLE_RUNS, CASED_RUNS, LOWERCASE_RANGES};
use unicode_normalization::UnicodeNormalization;

/// The `White_Space` property of Unicode 17.
pub(crate) const fn is_whitespace(character: char) -> bool {
    matches!(character, '\t'..='\r' | ' ' | '\u{85}' | '\u{a0}' | '\u{1680}' | '\u{2000}'..='\u{200a}')
        || matches!(character, '\u{2028}' | '\u{2029}' | '\u{202f}' | '\u{205f}' | '\u{3000}')
}

/// The default lowercase conversion of Unicode 17.
pub(crate) fn to_lowercase(text: &str) -> String {
    let mut lowercase = String::with_capacity(text.len());
    for (index, character) in text.char_indices() {
        match character {
            'İ' => lowercase.push_str("i\u{307}"),
            'Σ' if is_final_sigma(text, index) => lowercase.push('ς'),
            _ if character.is_ascii() => lowercase.push(character.to_ascii_lowercase()),
            _ => lowercase.push(look_up_lowercase(character).unwrap_or(character)),
        }
    }
    lowercase
}

/// The form under which names that look identical compare equal: NFD, without invisible formatting characters.
/// Unicode never changes the decomposition of an assigned character, so a library's tables are safe here.
pub(crate) fn to_comparison_form(name: &str) -> String {
    let is_invisible = |character| matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}');
    name.chars().filter(|&character| !is_invisible(character)).nfd().collect()
}

fn look_up_lowercase(character: char) -> Option<char> {
    let code = u32::from(character);
    let index = LOWERCASE_RANGES.partition_point(|&(_, last, ..)| last < code);
    let &(first, _, stride, offset) = LOWERCASE_RANGES.get(index)?;
    let is_mapped = code.checked_sub(first)?.is_multiple_of(stride.into());
    char::from_u32(code.checked_add_signed(offset).filter(|_| is_mapped)?)
}

/// Whether the sigma at byte `index` follows a cased letter and precedes none.
fn is_final_sigma(text: &str, index: usize) -> bool {
    let is_significant = |&character: &char| !runs_contain(CASE_IGNORABLE_RUNS, character);
    let is_cased = |character| runs_contain(CASED_RUNS, character);
    text[..index].chars().rfind(is_significant).is_some_and(is_cased)
        && !text[index..].chars().skip(1).find(is_significant).is_some_and(is_cased)
}

fn runs_contain(run_lengths: &[u32], character: char) -> bool {
    let mut run_end = 0;
    let run_index = run_lengths.iter().position(|length| {
        run_end += length;
        u32::from(character) < run_end
    });
    run_index.is_some_and(|index| index % 2 == 1)
}
