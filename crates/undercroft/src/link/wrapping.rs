//! Removes what line wrapping in mail inserts into a URL.

/// A line break, its indentation, its `>` quoting and the `=` of a quoted-printable soft break, both
/// raw and as a URL parser percent-encodes them.
const BREAK_TOKENS: [&str; 9] = ["%0A", "%0D", "%09", "%20", "%3E", ">", "=", " ", "\t"];

/// Joins the lines of `url`, without the quoting and soft breaks between them.
pub(super) fn join_lines(url: &str) -> String {
    let mut joined = String::new();
    // The number of `=` in the current field. The first is the separator, so it is never a soft break.
    let mut equals_count = 0;
    let mut is_line_start = false;
    for character in url.chars() {
        match character {
            '\r' | '\n' => {
                if equals_count > 1 && joined.ends_with('=') {
                    joined.pop();
                    equals_count -= 1;
                }
                is_line_start = true;
                continue;
            }
            ' ' | '\t' | '>' if is_line_start => continue,
            '#' | '&' => equals_count = 0,
            '=' => equals_count += 1,
            _ => {}
        }
        is_line_start = false;
        joined.push(character);
    }
    joined
}

fn starts_with_token(text: &str, token: &str) -> bool {
    text.get(..token.len()).is_some_and(|prefix| prefix.eq_ignore_ascii_case(token))
}

/// `text`, which is still percent-encoded, without any break token.
pub(super) fn remove_break_tokens(mut text: &str) -> String {
    let mut result = String::new();
    while let Some(character) = text.chars().next() {
        let token = BREAK_TOKENS.iter().find(|token| starts_with_token(text, token));
        if token.is_none() {
            result.push(character);
        }
        text = &text[token.map_or(character.len_utf8(), |token| token.len())..];
    }
    result
}

/// Whether a `seed` field that has break tokens may have been wrapped, judged without a checksum: the encoder
/// cannot have written it, or one of its tokens also occurs in the `recipe` field, where each is a break.
pub(super) fn is_seed_ambiguous(seed: &str, recipe: &str) -> bool {
    let contains_token = |text: &str, token| {
        (0..text.len()).any(|index| text.get(index..).is_some_and(|suffix| starts_with_token(suffix, token)))
    };
    let has_split_escape = seed
        .split('%')
        .skip(1)
        .any(|escape| !escape.as_bytes().get(..2).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit)));
    has_split_escape
        || BREAK_TOKENS
            .iter()
            .any(|token| contains_token(seed, token) && (!token.starts_with('%') || contains_token(recipe, token)))
}
