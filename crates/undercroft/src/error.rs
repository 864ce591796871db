//! Recipe errors and their source positions.

use serde::Serialize;

/// A recipe that cannot be read, or that gives no map for a seed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("line {line}: {message}")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RecipeErrorFields"))]
pub struct Error {
    /// The recipe line, from 1.
    pub line: u32,
    /// The character of that line at which `text` starts, from 1.
    pub column: u32,
    /// The offending text.
    pub text: String,
    /// The cause, and how to fix it.
    pub message: String,
}

/// Advice for a `word` that is not in `known`: the closest match by edit distance, or else the whole list.
pub(crate) fn suggest_alternative(word: &str, known: &[&str]) -> String {
    // Edit distance costs the product of the lengths, and a longer word is not a typo.
    let prefix: String = word.chars().take(40).collect();
    let nearest = known.iter().filter(|known| known.len() <= 40);
    let nearest = nearest.map(|known| (strsim::osa_distance(&prefix, known), known)).min();
    match nearest {
        Some((edit_distance, suggestion)) if edit_distance <= (suggestion.len() / 3).max(1) => {
            format!("did you mean `{suggestion}`?")
        }
        Some(_) => format!("use one of `{}`", known[..known.len().min(20)].join("`, `")),
        None => "leave it out".to_owned(),
    }
}
