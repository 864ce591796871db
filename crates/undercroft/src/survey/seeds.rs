//! Ranges of numbered seeds, such as `1..10000`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The seeds `first..last`, both included. Seed 7 is the text `"7"`.
///
/// ```
/// let seeds: undercroft::survey::SeedRange = "1..100".parse()?;
/// assert_eq!(seeds.count(), 100);
/// assert_eq!(seeds.iter_seeds().last(), Some(100));
/// # Ok::<(), undercroft::survey::SeedRangeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeedRange {
    first: u64,
    last: u64,
}

/// An error in parsing a [`SeedRange`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SeedRangeError(String);

/// Any number of this many digits, and any count of such numbers, fits in 64 bits.
const MAX_DIGIT_COUNT: usize = 19;

impl SeedRange {
    /// How many seeds there are; at least one.
    pub fn count(self) -> u64 {
        self.last - self.first + 1
    }

    /// The seeds as numbers, in order.
    pub fn iter_seeds(self) -> RangeInclusive<u64> {
        self.first..=self.last
    }

    /// The range without its first `skip_count` seeds; `None` if that is empty.
    pub fn skip_seeds(self, skip_count: u64) -> Option<Self> {
        (skip_count < self.count()).then(|| Self { first: self.first + skip_count, last: self.last })
    }
}

impl FromStr for SeedRange {
    type Err = SeedRangeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once("..").ok_or_else(|| create_syntax_error(text))?;
        let (first, last) = (parse_bound(first, text)?, parse_bound(last, text)?);
        if first > last {
            return Err(SeedRangeError(format!(
                "`{text}` has its first seed above its last; did you mean `{last}..{first}`?"
            )));
        }
        Ok(Self { first, last })
    }
}

impl fmt::Display for SeedRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.first, self.last)
    }
}

fn parse_bound(bound_text: &str, range_text: &str) -> Result<u64, SeedRangeError> {
    let digits = bound_text.trim();
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(create_syntax_error(range_text));
    }
    if digits.len() > MAX_DIGIT_COUNT {
        return Err(SeedRangeError(format!(
            "`{digits}` is too long: a range bound has at most {MAX_DIGIT_COUNT} digits"
        )));
    }
    let value = digits.parse().map_err(|_| create_syntax_error(range_text))?;
    if digits.len() > 1 && digits.starts_with('0') {
        return Err(SeedRangeError(format!(
            "seeds are text, so `{digits}` is not the seed `{value}`; remove the leading zeros"
        )));
    }
    Ok(value)
}

fn create_syntax_error(text: &str) -> SeedRangeError {
    SeedRangeError(format!("`{text}` is not a range of seeds; write two whole numbers, such as `1..10000`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_range(text: &str) -> SeedRange {
        text.parse().unwrap()
    }

    #[test]
    fn both_ends_are_included() {
        assert!(parse_range(" 0 .. 3 ").iter_seeds().eq([0, 1, 2, 3]));
        assert_eq!(parse_range("5..5").count(), 1);
        assert_eq!(parse_range("0..9999999999999999999").count(), 10_u64.pow(19));
    }

    #[test]
    fn skip_seeds_returns_the_remaining_range() {
        assert_eq!(parse_range("10..20").skip_seeds(4).unwrap().to_string(), "14..20");
        assert_eq!(parse_range("10..20").skip_seeds(10), Some(parse_range("20..20")));
        assert_eq!(parse_range("10..20").skip_seeds(11), None);
    }

    #[test]
    fn invalid_range_error_names_the_cause() {
        for (text, expected) in [
            ("100", "such as `1..10000`"),
            ("1-100", "such as `1..10000`"),
            ("1..", "such as `1..10000`"),
            ("+1..5", "such as `1..10000`"),
            ("9..2", "did you mean `2..9`?"),
            ("001..100", "leading zeros"),
            ("1..18446744073709551615", "at most 19 digits"),
        ] {
            let message = text.parse::<SeedRange>().unwrap_err().to_string();
            assert!(message.contains(expected), "{text}: {message}");
        }
    }
}
