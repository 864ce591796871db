//! Opens a recipe file or a map's JSON, identified by content, and writes recipe files.
//!
//! A recipe file is the recipe's text, then one comment line with the seed and the level:
//!
//! ```
//! use undercroft::import::{parse_file, write_recipe_file};
//!
//! let text = write_recipe_file("room count=5", "42", 2);
//! assert_eq!(text, "room count=5\n# undercroft: seed=\"42\" level=2\n");
//! assert_eq!(parse_file(&text)?.seed.as_deref(), Some("42"));
//! # Ok::<(), undercroft::import::FileError>(())
//! ```

use serde::Serialize;

use crate::json::ImportError;
use crate::syntax::{self, is_blank};
use crate::{Dungeon, Recipe, steps};

/// The number of bytes from the start of a file that [`get_byte_limit`] needs.
pub const HEADER_BYTES: usize = 4096;

/// Leaves space for UTF-16 and for the metadata line.
const MAX_RECIPE_FILE_BYTES: usize = 4 * Recipe::MAX_BYTES;
const METADATA_PREFIX: &str = "undercroft:";

/// The recipe, seed and level that a file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FileContents {
    /// The recipe's text, without the metadata line. It may have errors.
    pub recipe: String,
    /// The seed, if the file has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub seed: Option<String>,
    /// The level, if the file has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub level: Option<u32>,
}

/// Why a file cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It has only white space.
    #[error("the file is empty")]
    Empty,
    /// It is binary, XML or a text export, as described.
    #[error("the file is {0}; only a recipe or a map exported as JSON can be opened")]
    Unsupported(&'static str),
    /// No line starts with a step's verb. The error is the parser's.
    #[error("the file is not a recipe: {0}")]
    NotRecipe(crate::Error),
    /// It exceeds the given number of bytes.
    #[error("the file is longer than the limit of {} KiB", .0 / 1024)]
    TooLarge(usize),
    /// The metadata line, with the given line number, is malformed.
    #[error("line {0} has an invalid seed or level; expected `# undercroft: seed=\"42\" level=1`")]
    InvalidMetadata(u32),
    /// It is JSON that does not open.
    #[error(transparent)]
    Json(#[from] ImportError),
}

/// The most bytes that a file starting with `header` may have, so that a longer one need not be read.
/// Fails if `header` shows a file type that cannot be opened.
pub fn get_byte_limit(header: &str) -> Result<usize, FileError> {
    if header.contains('\0') {
        Err(FileError::Unsupported("a picture or other binary data, not UTF-8 text"))
    } else if header.trim_start_matches(is_blank).starts_with('<') {
        Err(FileError::Unsupported("an SVG picture or other XML"))
    } else {
        Ok(if is_json(header) { Dungeon::MAX_JSON_BYTES } else { MAX_RECIPE_FILE_BYTES })
    }
}

/// Fails if a file that starts with `header` and has `byte_count` bytes cannot be opened.
pub fn check_file_size(header: &str, byte_count: usize) -> Result<(), FileError> {
    match get_byte_limit(header)? {
        limit if byte_count <= limit => Ok(()),
        MAX_RECIPE_FILE_BYTES => Err(FileError::TooLarge(Recipe::MAX_BYTES)),
        limit => Err(FileError::TooLarge(limit)),
    }
}

/// Parses a recipe file or a map's JSON. JSON is verified by generating its map.
pub fn parse_file(text: &str) -> Result<FileContents, FileError> {
    check_file_size(text, text.len())?;
    if is_json(text) {
        let dungeon = Dungeon::from_json(text)?;
        let (recipe, seed) = (dungeon.recipe().to_owned(), dungeon.seed().to_owned());
        return Ok(FileContents { recipe, seed: Some(seed), level: Some(dungeon.level()) });
    }
    let contents = split_metadata(text)?;
    if contents.recipe.len() > Recipe::MAX_BYTES {
        return Err(FileError::TooLarge(Recipe::MAX_BYTES));
    }
    if contents.recipe.chars().all(is_blank) {
        return Err(FileError::Empty);
    }
    // The metadata line identifies a recipe file, however unfinished its recipe is.
    if contents.seed.is_none() {
        check_has_step(&contents.recipe)?;
    }
    Ok(contents)
}

/// The text of a recipe file from which [`parse_file`] returns exactly `recipe`, `seed` and `level`.
pub fn write_recipe_file(recipe: &str, seed: &str, level: u32) -> String {
    // A JSON string in ASCII, so that an editor's change of encoding or normalization cannot change the seed.
    let escaped_seed: String = seed
        .encode_utf16()
        .map(|unit| match u8::try_from(unit) {
            Ok(byte @ (b'"' | b'\\')) => format!("\\{}", char::from(byte)),
            Ok(byte @ b' '..=b'~') => char::from(byte).to_string(),
            _ => format!("\\u{unit:04x}"),
        })
        .collect();
    // A final CR would merge with a following LF.
    let separator = if recipe.ends_with('\r') { "\r\n" } else { "\n" };
    format!("{recipe}{separator}# {METADATA_PREFIX} seed=\"{escaped_seed}\" level={level}\n")
}

fn is_json(text: &str) -> bool {
    text.trim_start_matches(is_blank).starts_with('{')
}

fn check_has_step(recipe: &str) -> Result<(), FileError> {
    let statements = steps::tokenize(recipe);
    if statements.iter().any(|statement| steps::find_spec(statement.verb.text).is_some()) {
        return Ok(());
    }
    // Every row of a text export starts with a wall, `#`, so it parses as a comment.
    Err(match Recipe::parse(recipe) {
        Ok(_) => FileError::Unsupported("a map exported as text, or has only comments"),
        Err(error) => FileError::NotRecipe(error),
    })
}

fn strip_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (prefix, suffix) = text.trim_start_matches(is_blank).split_at_checked(keyword.len())?;
    prefix.eq_ignore_ascii_case(keyword).then(|| suffix.trim_matches(is_blank))
}

/// The fields of `line`, if it is a metadata line and not an ordinary comment.
fn get_metadata_fields(line: &str) -> Option<&str> {
    let fields = strip_keyword(strip_keyword(line, "#")?, METADATA_PREFIX)?;
    ["seed", "level"].iter().any(|key| strip_field_name(fields, key).is_some()).then_some(fields)
}

fn strip_field_name<'a>(fields: &'a str, key: &str) -> Option<&'a str> {
    strip_keyword(strip_keyword(fields, key)?, "=")
}

fn split_metadata(text: &str) -> Result<FileContents, FileError> {
    let metadata = syntax::split_lines(text).filter_map(|line| Some((line, get_metadata_fields(line.text)?))).last();
    let Some((line, fields)) = metadata else {
        return Ok(FileContents { recipe: text.to_owned(), ..FileContents::default() });
    };
    let (seed, level) = parse_metadata_fields(fields).ok_or(FileError::InvalidMetadata(line.line))?;
    let (before, after) = (&text[..line.start], &text[line.span().end..]);
    let recipe = if after.chars().all(is_blank) {
        before.strip_suffix("\r\n").or(before.strip_suffix(['\r', '\n'])).unwrap_or(before).to_owned()
    } else {
        // An empty line remains, so that errors give the file's line numbers.
        format!("{before}{after}")
    };
    Ok(FileContents { recipe, seed: Some(seed), level: Some(level) })
}

fn parse_metadata_fields(mut fields: &str) -> Option<(String, u32)> {
    let (mut seed, mut level) = (None, None);
    while !fields.is_empty() {
        let value;
        if let Some(suffix) = strip_field_name(fields, "seed").filter(|_| seed.is_none()) {
            (value, fields) = split_value(suffix)?;
            seed = Some(value);
        } else {
            (value, fields) = split_value(strip_field_name(fields, "level").filter(|_| level.is_none())?)?;
            level = Some(value.parse().ok().filter(|&level| level > 0)?);
        }
    }
    Some((seed?, level.unwrap_or(1)))
}

/// Splits a JSON string, or an unquoted word, off the start of `text`.
fn split_value(text: &str) -> Option<(String, &str)> {
    if text.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter();
        let value = strings.next()?.ok()?;
        return Some((value, &text[strings.byte_offset()..]));
    }
    let (word, suffix) = text.split_at(text.find(is_blank).unwrap_or(text.len()));
    // Typographic quotes and the like would silently become part of the seed.
    let is_plain = !word.is_empty() && word.chars().all(|character| character.is_alphanumeric() || character == '-');
    is_plain.then(|| (word.to_owned(), suffix))
}
