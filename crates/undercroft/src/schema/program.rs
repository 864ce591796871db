//! The parsed form of a recipe.

use super::{Line, Prefab, Stage};
use crate::dungeon::Shape;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// Every line in the order written. A block's line is followed by the lines that it encloses.
    pub lines: Vec<Line>,
    pub prefabs: Vec<Prefab>,
    /// A bit for each stage that some line has.
    stage_bits: u16,
}

impl Program {
    pub(super) fn new(lines: Vec<Line>, prefabs: Vec<Prefab>) -> Self {
        let stage_bits = lines.iter().fold(0, |bits, line| bits | 1 << line.spec.stage as u16);
        Self { lines, prefabs, stage_bits }
    }

    /// The step on this line of the text, or the last before it.
    pub(crate) fn find_line(&self, number: u32) -> &Line {
        &self.lines[self.lines.partition_point(|line| line.number() <= number).saturating_sub(1)]
    }

    pub(crate) fn find_prefab(&self, shape: &Shape) -> Option<&Prefab> {
        let Shape::Prefab(name) = shape else { return None };
        self.prefabs.iter().find(|prefab| prefab.name == *name)
    }

    pub(crate) fn has_stage(&self, stage: Stage) -> bool {
        self.stage_bits >> stage as u16 & 1 != 0
    }

    pub(crate) fn filter_lines(&self, stage: Stage) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(move |line| line.spec.stage == stage)
    }
}
