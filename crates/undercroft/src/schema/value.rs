//! Numbers that may be random: `7`, `5..12`, `2d6+1`, `25|61`.

use crate::rng::{Rng, RngSeed, scale_to_range};
use crate::syntax::is_blank;

const MAX_DICE_COUNT: i64 = 100;

/// One of a value's alternatives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    /// Inclusive. A constant is a range of one.
    Range(i32, i32),
    Dice {
        count: i32,
        sides: i32,
        plus: i32,
    },
}

impl Term {
    const fn bounds(self) -> (i32, i32) {
        match self {
            Self::Range(low, high) => (low, high),
            Self::Dice { count, sides, plus } => (count + plus, count * sides + plus),
        }
    }
}

/// A number that is rolled on use. A choice of words is also a value, of their indices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    /// Never empty.
    pub terms: Vec<Term>,
    /// The numbers that several terms can roll, as sorted, disjoint, inclusive ranges; empty for one term.
    /// It keeps queries logarithmic in the number of terms.
    merged_ranges: Vec<(i32, i32)>,
}

impl Value {
    fn new(terms: Vec<Term>) -> Self {
        let mut merged_ranges: Vec<_> = terms.iter().filter(|_| terms.len() > 1).map(|term| term.bounds()).collect();
        merged_ranges.sort_unstable();
        merged_ranges.dedup_by(|next, previous| {
            let overlaps = next.0 <= previous.1;
            if overlaps {
                previous.1 = previous.1.max(next.1);
            }
            overlaps
        });
        Self { terms, merged_ranges }
    }

    pub(crate) fn from_choices(numbers: impl IntoIterator<Item = i32>) -> Self {
        Self::new(numbers.into_iter().map(|number| Term::Range(number, number)).collect())
    }

    /// Parses a value that can only roll within `min..=max`. The error is the predicate of a message about `text`.
    pub(crate) fn parse(text: &str, min: i32, max: i32, is_share: bool) -> Result<Self, String> {
        let text = text.replace(is_blank, "").to_ascii_lowercase();
        if !is_share && text.contains('%') {
            return Err("is a number, not a share; leave out the `%`".to_owned());
        }
        let terms = text.split('|').map(|term| parse_term(term, min, max, is_share));
        Ok(Self::new(terms.collect::<Result<_, _>>()?))
    }

    /// Consumes exactly one RNG output, so changing one value of a line does not change its other rolls.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn roll(&self, rng: &mut Rng) -> i32 {
        let word = rng.next_u64();
        match self.terms[scale_to_range(word as u32, self.terms.len() as u32) as usize] {
            Term::Range(low, high) => low + scale_to_range((word >> 32) as u32, (high - low + 1) as u32) as i32,
            Term::Dice { count, sides, plus } => roll_dice(word, count, sides) + plus,
        }
    }

    /// The minimum and the maximum that it can roll.
    pub(crate) fn bounds(&self) -> (i32, i32) {
        match self.merged_ranges[..] {
            [] => self.terms[0].bounds(),
            [range] => range,
            [(min, _), .., (_, max)] => (min, max),
        }
    }

    pub(crate) fn max_dice_count(&self) -> usize {
        let counts = self.terms.iter().map(|term| if let Term::Dice { count, .. } = term { *count } else { 0 });
        counts.max().unwrap_or(0) as usize
    }

    pub(crate) fn as_constant(&self) -> Option<i32> {
        let (min, max) = self.bounds();
        (min == max).then_some(min)
    }

    pub(crate) fn can_roll(&self, number: i32) -> bool {
        self.find_max_at_most(number) == Some(number)
    }

    /// The largest value it can roll that does not exceed `limit`.
    pub(crate) fn find_max_at_most(&self, limit: i32) -> Option<i32> {
        let count = self.merged_ranges.partition_point(|&(low, _)| low <= limit);
        let (low, high) = self.merged_ranges[..count].last().copied().unwrap_or(self.terms[0].bounds());
        (low <= limit).then(|| high.min(limit))
    }
}

#[inline(never)]
fn roll_dice(word: u64, count: i32, sides: i32) -> i32 {
    let mut rng = RngSeed::default().derive(word).create_rng();
    (0..count).map(|_| rng.roll_between(1, sides)).sum()
}

/// Parses an integer. On overflow it saturates to a value that is out of bounds for every parameter.
fn parse_integer(text: &str) -> Option<i64> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| sign * digits.parse().map_or(i64::from(i32::MAX), |number: i32| i64::from(number)))
}

fn parse_term(text: &str, min: i32, max: i32, is_share: bool) -> Result<Term, String> {
    let parse_share = |text: &str| parse_integer(text.strip_suffix('%').unwrap_or(text));
    let check_bounds = |low: i64, high: i64| {
        let unit = if is_share { "%" } else { "" };
        if low < i64::from(min) || high > i64::from(max) {
            let verb = if low == high { "is" } else { "could roll" };
            return Err(format!("{verb} out of bounds; the limits are {min}{unit} to {max}{unit}"));
        }
        Ok(())
    };
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    if let (Some(low), Some(high)) = (parse_share(low), parse_share(high)) {
        check_bounds(low.min(high), low.max(high))?;
        if low > high {
            return Err(format!("has its minimum above its maximum; write the range as `{high}..{low}`"));
        }
        return Ok(Term::Range(low as i32, high as i32));
    }
    let (count, sides, plus) =
        parse_dice(text.strip_suffix('%').unwrap_or(text)).ok_or_else(|| diagnose_value(text))?;
    if !(1..=MAX_DICE_COUNT).contains(&count) || sides < 1 {
        return Err(format!("cannot be rolled; the limits are 1 to {MAX_DICE_COUNT} dice, with at least 1 side"));
    }
    check_bounds(count + plus, count * sides + plus)?;
    Ok(Term::Dice { count: count as i32, sides: sides as i32, plus: plus as i32 })
}

fn parse_dice(text: &str) -> Option<(i64, i64, i64)> {
    let (count, rest) = text.split_once('d')?;
    let (sides, plus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
    let count = if count.is_empty() { 1 } else { parse_integer(count)? };
    let plus = if plus.is_empty() { 0 } else { parse_integer(plus.strip_prefix('+').unwrap_or(plus))? };
    Some((count, parse_integer(sides)?, plus))
}

/// Describes the common syntax mistake in `text`.
fn diagnose_value(text: &str) -> String {
    let plain = text.replace('%', "");
    let split_integer_pair = |separator: &str| {
        let (first, second) = plain.split_once(separator)?;
        parse_integer(first).and(parse_integer(second)).map(|_| (first, second))
    };
    const SEPARATORS: [char; 4] = [',', '.', '_', '\''];
    let digits = plain.replace(SEPARATORS, "");
    let has_digit_groups = digits != plain && plain.split(SEPARATORS).skip(1).all(|group| group.len() == 3);
    if has_digit_groups && !digits.starts_with('0') && parse_integer(&digits).is_some() {
        format!("has a thousands separator; write `{digits}`")
    } else if let Some((low, high)) = ["-", "–", "—", "…", "...", ":"].into_iter().find_map(split_integer_pair) {
        format!("is not a range; a range has two dots, as in `{low}..{high}`")
    } else if let Some((first, second)) = split_integer_pair(",") {
        format!(
            "has a comma, but numbers are whole and take no list; write `50%` for a half, or `{first}|{second}` for one of two"
        )
    } else if split_integer_pair(".").is_some() || plain.strip_prefix('.').and_then(parse_integer).is_some() {
        "has a decimal point, but numbers are whole; write `50%` for a half".to_owned()
    } else {
        "is not a number; write `7`, `5..12`, `2d6+1` or `25|61`".to_owned()
    }
}
