//! What an attempt records besides the map: the running line, replay events and notes.

use std::collections::BTreeMap;

use super::{StepError, StepResult};
use crate::dungeon::Note;

#[derive(Default)]
pub(crate) struct BuildLog {
    /// The recipe line that is running, from 1.
    pub line: u32,
    pub(super) event_count: u32,
    /// The event at which a replay pauses.
    pub last_event: Option<u32>,
    /// Sorted by line and words.
    counts: Vec<Count>,
    notes: BTreeMap<u32, String>,
}

/// The totals of a line that promises a number of something.
struct Count {
    line: u32,
    /// Verb and noun, such as `["placed", "rooms"]`.
    words: [&'static str; 2],
    actual: u64,
    target: u64,
}

impl BuildLog {
    /// Marks a point at which a replay can pause.
    #[inline]
    pub(crate) fn record_event(&mut self) -> StepResult {
        self.event_count += 1;
        if self.last_event == Some(self.event_count) { Err(StepError::Paused) } else { Ok(()) }
    }

    /// Adds to the running line's totals. A shortfall becomes a note.
    #[inline]
    pub(crate) fn record_count(&mut self, words: [&'static str; 2], actual: u32, target: u32) {
        let (line, actual, target) = (self.line, actual.into(), target.into());
        match self.counts.binary_search_by_key(&(line, words), |count| (count.line, count.words)) {
            Ok(index) => {
                self.counts[index].actual += actual;
                self.counts[index].target += target;
            }
            Err(index) => self.counts.insert(index, Count { line, words, actual, target }),
        }
    }

    /// Adds a note on the running line, unless it has one.
    pub(crate) fn add_note(&mut self, message: &str) {
        self.notes.entry(self.line).or_insert_with(|| message.to_owned());
    }

    /// The line and message of the first note that is not a shortfall.
    pub(crate) fn first_note(&self) -> Option<(u32, &str)> {
        self.notes.first_key_value().map(|(&line, message)| (line, message.as_str()))
    }

    /// The shortfalls, then the other notes.
    pub(super) fn into_notes(self) -> impl Iterator<Item = Note> {
        let shortfalls = self.counts.into_iter().filter(|count| count.actual < count.target);
        let shortfalls = shortfalls.map(|Count { line, words: [verb, noun], actual, target }| {
            (line, format!("{verb} {actual} of {target} {noun}"))
        });
        shortfalls.chain(self.notes).map(|(line, message)| Note { line, message })
    }
}
