//! A map as a lock-and-key graph.

use std::collections::BTreeSet;

use super::{Door, DoorKind, Thing, ThingKind};
use crate::geometry::{Grid, Mask};
use crate::graph::{Gate, LockGraph, Regions};

impl DoorKind {
    /// `None` for a door that does not separate zones.
    pub(crate) const fn to_gate(self) -> Option<Gate> {
        match self {
            Self::Plain => None,
            Self::Secret => Some(Gate::Secret),
            Self::Locked(key) => Some(Gate::Locked(key)),
            Self::OneWay => Some(Gate::OneWay),
            Self::Small => Some(Gate::Small),
        }
    }
}

/// The zones between the doors that are not plain.
pub(crate) struct DoorZones {
    pub regions: Regions,
    pub graph: LockGraph,
    /// For each edge of `graph`, the index of its door; of a wide door, its first cell.
    pub door_indices: Vec<usize>,
}

impl DoorZones {
    pub(crate) fn new(grid: Grid, floor: &Mask, doors: &[Door], things: &[Thing]) -> Self {
        let gated = doors.iter().enumerate().filter_map(|(index, door)| Some((index, door, door.kind.to_gate()?)));
        let mut open = floor.clone();
        gated.clone().for_each(|(_, door, _)| _ = open.remove(door.cell));
        let regions = Regions::label_by_sides(&open, grid);
        let (mut graph, mut door_indices) = (LockGraph::new(regions.count()), Vec::new());
        let mut groups = BTreeSet::new();
        for (index, door, gate) in gated.filter(|(_, door, _)| door.group.is_none_or(|group| groups.insert(group))) {
            let neighbours = grid.neighbours(door.cell).filter_map(|cell| regions.at(cell));
            let zones = if gate == Gate::OneWay {
                door.sides.map(|side| regions.at(side))
            } else {
                [neighbours.clone().min(), neighbours.max()]
            };
            if let [Some(first), Some(second)] = zones {
                graph.add_edge([first, second], gate);
                door_indices.push(index);
            }
        }
        for thing in things {
            match (thing.key, thing.built_in_kind()) {
                (Some(key), _) => regions.at(thing.cell).into_iter().for_each(|zone| graph.add_key(zone, key)),
                (None, Some(ThingKind::SmallKey)) => {
                    regions.at(thing.cell).into_iter().for_each(|zone| graph.add_small_key(zone))
                }
                _ => {}
            }
        }
        Self { regions, graph, door_indices }
    }
}
