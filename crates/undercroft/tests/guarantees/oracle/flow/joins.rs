//! Reads the joins of a recipe's flow from its text.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// One passage that a `join` line asks for.
#[derive(Clone, Debug)]
pub struct Join {
    pub rooms: [String; 2],
    /// The alternatives of `door`.
    pub doors: Vec<String>,
    pub key_rooms: Vec<String>,
    pub label: Option<String>,
    pub length: RangeInclusive<u32>,
    pub via: RangeInclusive<u32>,
    pub line: u32,
}

pub struct FlowText {
    /// From `flow` to its `end`.
    pub lines: RangeInclusive<u32>,
    pub joins: Vec<Join>,
    /// The first word of every line in the block, and of every line outside it.
    inner_verbs: Vec<String>,
    outer_verbs: Vec<String>,
}

impl FlowText {
    /// `None` for a recipe without a flow. Names must not be random.
    pub fn parse(recipe: &str) -> Option<Self> {
        let get_verb = |line: &str| line.split([' ', '\t', '#']).next().unwrap_or_default().to_lowercase();
        let lines: Vec<&str> = recipe.lines().map(str::trim).collect();
        let mut outer_verbs: Vec<String> = lines.iter().copied().map(get_verb).collect();
        let first = outer_verbs.iter().position(|verb| verb == "flow")?;
        let last = first + outer_verbs[first..].iter().position(|verb| verb == "end")?;
        let join_indices = (first..last).filter(|&index| outer_verbs[index] == "join");
        let joins = join_indices.flat_map(|index| parse_join_line(lines[index], index as u32 + 1)).collect();
        let inner_verbs = outer_verbs.drain(first..=last).collect();
        Some(Self { lines: first as u32 + 1..=last as u32 + 1, joins, inner_verbs, outer_verbs })
    }

    pub fn has_inner_verb(&self, verb: &str) -> bool {
        self.inner_verbs.iter().any(|other| other == verb)
    }

    pub fn has_outer_verb(&self, verbs: &[&str]) -> bool {
        self.outer_verbs.iter().any(|verb| verbs.contains(&&**verb))
    }

    pub fn has_other_digging(&self) -> bool {
        self.has_outer_verb(&["room", "noise", "wander", "maze"])
    }
}

fn parse_join_line(text: &str, line: u32) -> Vec<Join> {
    let mut parts = text.splitn(3, '"');
    let (before, label, after) = (parts.next().unwrap(), parts.next(), parts.next().unwrap_or_default());
    let label = label.filter(|_| !before.contains('#'));
    let text = format!("{before}{after}").split('#').next().unwrap().to_lowercase().replace(", ", ",");
    let mut words = text.split_whitespace().skip(1);
    let split_list = |list: &str, separator| list.split(separator).map(String::from).collect::<Vec<_>>();
    let rooms = split_list(words.next().unwrap_or_default(), ',');
    let values: BTreeMap<&str, &str> = words.filter_map(|word| word.split_once('=')).collect();
    let default_door = if values.contains_key("key") || label.is_some() { "locked" } else { "plain" };
    let create_join = |rooms: &[String; 2]| Join {
        rooms: rooms.clone(),
        doors: split_list(values.get("door").unwrap_or(&default_door), '|'),
        key_rooms: values.get("key").map_or_default(|list| split_list(list, ',')),
        label: label.map(String::from),
        length: values.get("length").map_or(0..=u32::MAX, |value| parse_bounds(value)),
        via: parse_bounds(values.get("via").unwrap_or(&"0")),
        line,
    };
    rooms.array_windows().map(create_join).collect()
}

/// The bounds of `3`, `1..4` or `2|5`.
fn parse_bounds(value: &str) -> RangeInclusive<u32> {
    let numbers = value.split(['|', '.']).filter(|number| !number.is_empty());
    let numbers: Vec<u32> = numbers.map(|number| number.parse().expect("the oracle reads no dice")).collect();
    *numbers.iter().min().unwrap()..=*numbers.iter().max().unwrap()
}
