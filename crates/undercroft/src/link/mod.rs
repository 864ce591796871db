//! Links: a recipe and a seed in the fragment of a URL.
//!
//! ```text
//! #r=<recipe, deflated, base64url>&check=<of the seed>&seed=42&level=2&theme=tiles&v=1
//! ```
//!
//! `v` comes last, so a link always ends in a digit, which no chat app trims, and a link without it is truncated.

mod wrapping;

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use crate::{FORMAT, PRESETS, Recipe};
use wrapping::{is_seed_ambiguous, join_lines, remove_break_tokens};

const DEFAULT_THEME: &str = "ink";
const KEYS: [&str; 6] = ["r", "check", "seed", "level", "theme", "v"];

/// `_`, `*` and `~` are escaped too, since chat apps read them as emphasis.
const ESCAPED_CHARACTERS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');

/// Sentence punctuation that may follow a link.
const TRAILING_PUNCTUATION: [char; 11] = ['.', ',', ';', ':', '!', '?', ')', ']', '>', '"', '\''];

/// The recipe, seed, level and theme that a link opens.
///
/// [`encode`](Self::encode) gives the fragment, `#` included, to be appended to the playground's URL.
/// `Display` writes the same text without checking that it can be parsed.
///
/// ```
/// use undercroft::Link;
///
/// let link = Link::new("room count=5\nconnect", "龍's lair");
/// let url = format!("https://example.org/undercroft/{}", link.encode()?);
/// assert_eq!(Link::parse(&url)?, link);
/// # Ok::<(), undercroft::LinkError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Link {
    /// The recipe's text, neither validated nor normalised.
    pub recipe: String,
    /// The seed.
    pub seed: String,
    /// The floor, from 1.
    #[serde(default = "get_default_level")]
    pub level: u32,
    /// The theme's name; `None` for the default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub theme: Option<String>,
}

const fn get_default_level() -> u32 {
    1
}

/// Why a link cannot be parsed or encoded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// The URL has no fragment, or one that is not about a map.
    #[error("there is no map in this link: it should contain `#r=` or `#seed=`")]
    Empty,
    /// The end is missing.
    #[error("this link was cut short: copy all of it, up to the final `&v={FORMAT}`")]
    Truncated,
    /// The named field is missing, repeated or undecodable.
    #[error("this link is damaged: its {0} cannot be read; ask for it again")]
    Corrupt(&'static str),
    /// A later release wrote it, in the given format.
    #[error("this link is in format {0}, from a newer Undercroft; this one reads up to format {FORMAT}")]
    NewerFormat(u32),
    /// The decompressed recipe exceeds `Recipe::MAX_BYTES`.
    #[error("this link unpacks to more than the limit of {} KiB of recipe", Recipe::MAX_BYTES / 1024)]
    TooLarge,
    /// A link cannot be encoded, because its recipe has the given number of bytes.
    #[error("the recipe has {0} bytes, and a link holds at most {max} KiB", max = Recipe::MAX_BYTES / 1024)]
    RecipeTooLong(usize),
    /// A link cannot be encoded, because its level is 0.
    #[error("`level` is 0, and levels start at 1")]
    ZeroLevel,
}

impl Link {
    /// A link to level 1 in the default theme.
    pub fn new(recipe: impl Into<String>, seed: impl Into<String>) -> Self {
        Self { recipe: recipe.into(), seed: seed.into(), level: get_default_level(), theme: None }
    }

    /// The fragment, `#` included. Fails for a link that [`parse`](Self::parse) would reject.
    pub fn encode(&self) -> Result<String, LinkError> {
        if self.recipe.len() > Recipe::MAX_BYTES {
            Err(LinkError::RecipeTooLong(self.recipe.len()))
        } else if self.level == 0 {
            Err(LinkError::ZeroLevel)
        } else {
            Ok(self.to_string())
        }
    }

    /// Parses a URL or only its fragment. A link with no recipe, such as `#seed=42`, gets the default preset.
    pub fn parse(url: &str) -> Result<Self, LinkError> {
        let fragment = extract_fragment(url)?;
        let find = |key, label| find_field(&fragment, key, label);
        let decode = |key, label| find(key, label)?.map(|value| decode_word(value, label)).transpose();
        let encoded_recipe = find("r", "recipe")?;
        let version = find("v", "format number")?;

        // Checked first, because a newer format may redefine the other fields.
        match version {
            Some(version) => check_version(version)?,
            None if encoded_recipe.is_some() => return Err(LinkError::Truncated),
            None => {}
        }
        let (recipe, seed) = match (encoded_recipe, find("seed", "seed")?) {
            (Some(encoded_recipe), Some(seed)) => (
                decompress_recipe(&decode_word(encoded_recipe, "recipe")?)?,
                decode_seed(seed, decode("check", "seed")?, encoded_recipe)?,
            ),
            (Some(_), None) => return Err(LinkError::Corrupt("seed")),
            // A full link whose `r=` is corrupt must not open as the default preset.
            (None, _)
                if version.is_some() && split_fields(&fragment).any(|(key, _)| !is_allowed_without_recipe(key)) =>
            {
                return Err(LinkError::Corrupt("recipe"));
            }
            (None, Some(seed)) => (PRESETS[0].text.to_owned(), decode_value(seed, "seed")?),
            (None, None) => return Err(LinkError::Empty),
        };
        let level = match decode("level", "level")?.map(|level| level.parse()) {
            None => get_default_level(),
            Some(Ok(level @ 1..)) => level,
            Some(_) => return Err(LinkError::Corrupt("level")),
        };
        let theme = decode("theme", "theme")?.filter(|theme| theme != DEFAULT_THEME);
        Ok(Self { recipe, seed, level, theme })
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seed = utf8_percent_encode(&self.seed, ESCAPED_CHARACTERS);
        write!(f, "#r={}&check={}&seed={seed}", compress_recipe(&self.recipe), encode_seed_checksum(&self.seed))?;
        if self.level != get_default_level() {
            write!(f, "&level={}", self.level)?;
        }
        if let Some(theme) = self.theme.as_ref().filter(|&theme| theme != DEFAULT_THEME) {
            write!(f, "&theme={}", utf8_percent_encode(theme, ESCAPED_CHARACTERS))?;
        }
        write!(f, "&v={FORMAT}")
    }
}

/// The text after the `#`, without the wrapping and escaping that mail, messengers and redirectors add.
fn extract_fragment(url: &str) -> Result<String, LinkError> {
    let url = join_lines(url);
    let url = url.trim().trim_end_matches(TRAILING_PUNCTUATION);
    let is_bare_fragment = url.starts_with("r=") || url.starts_with("seed=");
    let parts = url.split_once('#').or_else(|| url.split_once("%23"));
    let fragment = parts.filter(|_| !is_bare_fragment).map_or(url, |(_, fragment)| fragment);

    // No encoded recipe contains `&` or `=`, so an escaped one shows that the fragment was escaped twice.
    let first_field = fragment.split('&').next().unwrap_or_default();
    let starts_with_recipe = first_field.trim_start_matches('=').starts_with('r');
    if !first_field.contains('=') || (starts_with_recipe && first_field.contains("%26")) {
        Ok(percent_decode_str(fragment).decode_utf8().map_err(|_| LinkError::Corrupt("text"))?.into_owned())
    } else if starts_with_recipe && fragment.ends_with("=3D1") {
        // Quoted-printable, copied from the source of a message.
        Ok(fragment.replace("=3D", "="))
    } else {
        Ok(fragment.to_owned())
    }
}

/// Each field's key, if it is one of `KEYS`, and its undecoded value.
fn split_fields(fragment: &str) -> impl Iterator<Item = (Option<&'static str>, &str)> {
    fragment.split('&').map(|field| {
        // A soft break may put an `=` before the separator. A field without a separator has an empty value.
        let key_ends = field.bytes().enumerate().filter(|&(_, byte)| byte == b'=').map(|(index, _)| index);
        let known_field = key_ends.take(3).chain([field.len()]).find_map(|end| {
            let name = remove_break_tokens(&field[..end]);
            // Copied out of HTML, `&` arrives as `&amp;`.
            let key = KEYS.into_iter().find(|key| name.trim_start_matches("amp;").eq_ignore_ascii_case(key))?;
            Some((Some(key), field.get(end + 1..).unwrap_or_default()))
        });
        known_field.unwrap_or((None, ""))
    })
}

/// Whether a link without a recipe may have `key`.
fn is_allowed_without_recipe(key: Option<&str>) -> bool {
    key.is_some_and(|key| key != "check")
}

/// The undecoded value of `key`. `label` names it in errors.
fn find_field<'a>(fragment: &'a str, key: &str, label: &'static str) -> Result<Option<&'a str>, LinkError> {
    let mut values = split_fields(fragment).filter(|&(name, _)| name == Some(key)).map(|(_, value)| value);
    match (values.next(), values.next()) {
        (value, None) => Ok(value),
        _ => Err(LinkError::Corrupt(label)),
    }
}

/// Decodes `value` as `application/x-www-form-urlencoded`. `label` names it in errors.
fn decode_value(value: &str, label: &'static str) -> Result<String, LinkError> {
    Ok(percent_decode_str(&value.replace('+', " ")).decode_utf8().map_err(|_| LinkError::Corrupt(label))?.into_owned())
}

/// Decodes a field that never contains white space, `>` or `=`, so that each is a break or base64 padding.
fn decode_word(value: &str, label: &'static str) -> Result<String, LinkError> {
    let word = decode_value(&remove_break_tokens(value), label)?;
    Ok(word.chars().filter(|&character| !character.is_whitespace() && !matches!(character, '>' | '=')).collect())
}

/// Decodes the seed field `value`. A seed is any text, so only `checksum` distinguishes its spaces from breaks.
///
/// A value without break tokens needs no checksum, so a seed can be edited in the address bar.
fn decode_seed(value: &str, checksum: Option<String>, encoded_recipe: &str) -> Result<String, LinkError> {
    let joined = remove_break_tokens(value);
    let seed = match checksum {
        Some(checksum) if joined != value => [value, &joined]
            .into_iter()
            .filter_map(|candidate| decode_value(candidate, "seed").ok())
            .find(|seed| encode_seed_checksum(seed) == checksum),
        None if joined != value && is_seed_ambiguous(value, encoded_recipe) => None,
        _ => decode_value(value, "seed").ok(),
    };
    seed.ok_or(LinkError::Corrupt("seed"))
}

fn encode_seed_checksum(seed: &str) -> String {
    format!("{:x}", u32::from_be_bytes(compute_checksum(seed.as_bytes())))
}

fn check_version(value: &str) -> Result<(), LinkError> {
    let text = decode_value(value, "format number")?;
    let text = text.trim_start_matches(|character: char| character.is_whitespace() || matches!(character, '>' | '='));
    // Characters after the digits belong to the surrounding text.
    let digits = text.split(|c: char| !c.is_ascii_digit()).next();
    match digits.unwrap_or_default().parse() {
        Ok(FORMAT) => Ok(()),
        Ok(version) if version > FORMAT => Err(LinkError::NewerFormat(version)),
        _ if text.is_empty() => Err(LinkError::Truncated),
        _ => Err(LinkError::Corrupt("format number")),
    }
}

/// Adler-32. Raw deflate has no checksum, so a changed character often decompresses to another recipe.
fn compute_checksum(bytes: &[u8]) -> [u8; 4] {
    miniz_oxide::mz_adler32_oxide(miniz_oxide::MZ_ADLER32_INIT, bytes).to_be_bytes()
}

fn compress_recipe(recipe: &str) -> String {
    let mut bytes = miniz_oxide::deflate::compress_to_vec(recipe.as_bytes(), 9);
    bytes.extend(compute_checksum(recipe.as_bytes()));
    URL_SAFE_NO_PAD.encode(bytes)
}

fn decompress_recipe(encoded_recipe: &str) -> Result<String, LinkError> {
    const CORRUPT: LinkError = LinkError::Corrupt("recipe");

    let bytes = URL_SAFE_NO_PAD.decode(encoded_recipe).map_err(|_| CORRUPT)?;

    let mut text = vec![0; Recipe::MAX_BYTES + 1];
    let flags = TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
    let (status, read_count, written_count) = decompress(&mut DecompressorOxide::new(), &bytes, &mut text, 0, flags);
    if written_count > Recipe::MAX_BYTES {
        return Err(LinkError::TooLarge);
    }
    // The checksum is optional, so that any deflate library can make a link.
    let (text, trailer) = (&text[..written_count], &bytes[read_count..]);
    if status != TINFLStatus::Done || !(trailer.is_empty() || trailer == compute_checksum(text)) {
        return Err(CORRUPT);
    }
    String::from_utf8(text.to_vec()).map_err(|_| CORRUPT)
}
