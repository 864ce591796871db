//! Which gates `lock` may build on a level that already has a flow or other locks.

use super::gates::Gate;
use crate::dungeon::DoorKind;
use crate::graph::Bfs;
use crate::level::{Level, StepResult};

/// How far a lock may change a flow's passages. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum GateScope {
    /// It adds doors only to passages that have one.
    PassagesWithDoors,
    OpenPassages,
    /// It also locks the door of a plain join, which a short passage requires.
    PlainFlowDoors,
}

impl GateScope {
    /// The scopes to try, narrowest first.
    pub(super) fn list_scopes(level: &Level) -> &'static [Self] {
        let scopes = &[Self::PassagesWithDoors, Self::OpenPassages, Self::PlainFlowDoors];
        if level.flow().is_some() { scopes } else { &scopes[2..] }
    }

    pub(super) fn filter_gates(self, level: &Level, gates: &mut Vec<Gate>) -> StepResult {
        let mut open_passages = level.flow().filter(|_| self < Self::OpenPassages).map(|flow| flow.passages.clone());
        if let Some(passages) = &mut open_passages {
            level.budget.charge(passages.count() as usize)?;
            let doors: Vec<_> = level.doors().iter().map(|door| door.cell).collect();
            Bfs::frontier_only().flood_fill(level.grid(), passages, &doors);
        }
        gates.retain(|gate| match gate.get_existing_kind(level) {
            Some(DoorKind::Plain) => self == Self::PlainFlowDoors || !level.is_flow_passage(gate.door),
            Some(DoorKind::Secret) => !level.is_flow_passage(gate.door),
            Some(DoorKind::Locked(_) | DoorKind::OneWay | DoorKind::Small) => false,
            None => !gate.crossing.cells(level.grid()).any(|cell| {
                level.is_occupied(cell) || open_passages.as_ref().is_some_and(|open| open.contains_unchecked(cell))
            }),
        });
        Ok(())
    }
}
