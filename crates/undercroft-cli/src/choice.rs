//! Arguments that name one of the core's values.

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Parses the name of one of `values`; clap lists the names in help and suggests one for a typo.
pub fn create_choice_parser<T: Copy + Send + Sync + 'static>(
    values: impl IntoIterator<Item = T>,
    get_name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let values: Vec<T> = values.into_iter().collect();
    PossibleValuesParser::new(values.iter().copied().map(get_name)).map(move |argument| {
        let matching_value = values.iter().find(|&&value| get_name(value).eq_ignore_ascii_case(&argument));
        *matching_value.expect("clap checked the name")
    })
}
