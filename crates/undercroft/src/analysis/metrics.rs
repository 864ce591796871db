//! The metrics that describe a map. `require` reads them, so their meaning is part of the format.

use serde::{Deserialize, Serialize};
use strum::{VariantArray, VariantNames};

use crate::dungeon::Dungeon;

/// One of the fields of [`Metrics`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Metric {
    /// See [`Metrics::rooms`].
    Rooms,
    /// See [`Metrics::floor`].
    Floor,
    /// See [`Metrics::regions`].
    Regions,
    /// See [`Metrics::loops`].
    Loops,
    /// See [`Metrics::dead_ends`].
    DeadEnds,
    /// See [`Metrics::doors`].
    Doors,
    /// See [`Metrics::locks`].
    Locks,
    /// See [`Metrics::path`].
    Path,
}

impl Metric {
    /// Every metric, in the order of JSON and CSV.
    pub const ALL: [Self; 8] = *<Self as VariantArray>::VARIANTS.as_array().unwrap();

    /// Its word in recipes, JSON and CSV.
    pub const fn name(self) -> &'static str {
        <Self as VariantNames>::VARIANTS[self as usize]
    }

    /// A one-line description of what it measures.
    pub const fn help(self) -> &'static str {
        match self {
            Self::Rooms => "The number of rooms.",
            Self::Floor => "The percentage of all cells that is walkable, rounded down.",
            Self::Regions => "The number of walkable parts that are not joined to each other.",
            Self::Loops => "The number of solid islands that one can walk round.",
            Self::DeadEnds => "The number of cells with one walkable neighbour.",
            Self::Doors => "The number of doors of all kinds.",
            Self::Locks => "The number of keys, small ones included.",
            Self::Path => "The steps of the shortest walk from start to exit, fetching keys and avoiding secret doors.",
        }
    }

    /// The metric of this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|metric| metric.name().eq_ignore_ascii_case(name))
    }
}

/// All metrics of one map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Metrics {
    /// The number of rooms.
    pub rooms: u32,
    /// The percentage of all cells that is walkable, rounded down.
    pub floor: u32,
    /// The number of walkable parts that are not joined by side steps.
    pub regions: u32,
    /// The number of solid islands that one can walk round.
    pub loops: u32,
    /// The number of cells with one walkable neighbour.
    pub dead_ends: u32,
    /// The number of doors of all kinds.
    pub doors: u32,
    /// The number of keys, small ones included.
    pub locks: u32,
    /// The steps of [`Dungeon::solution`]; none without a start and an exit.
    pub path: Option<u32>,
}

impl Metrics {
    /// The value of `metric`.
    pub const fn get(&self, metric: Metric) -> Option<u32> {
        Some(match metric {
            Metric::Rooms => self.rooms,
            Metric::Floor => self.floor,
            Metric::Regions => self.regions,
            Metric::Loops => self.loops,
            Metric::DeadEnds => self.dead_ends,
            Metric::Doors => self.doors,
            Metric::Locks => self.locks,
            Metric::Path => return self.path,
        })
    }
}

impl Dungeon {
    /// Measures one metric. Only [`Metric::Path`] can be `None`.
    pub fn metric(&self, metric: Metric) -> Option<u32> {
        Some(match metric {
            Metric::Rooms => self.rooms.len() as u32,
            Metric::Floor => self.floor.count() * 100 / self.floor.bounds().area(),
            Metric::Regions => self.regions().count(),
            Metric::Loops => self.regions().hole_count(),
            Metric::DeadEnds => self.floor.find_dead_ends(self.grid).count(),
            // Of a wide door, only the cell beside its first flank counts.
            Metric::Doors => {
                self.doors.iter().filter(|door| self.grid.distance(door.cell, door.flanks[0]) == 1).count() as u32
            }
            Metric::Locks => self.iterate_keys().count() as u32,
            Metric::Path => return self.measure_solution(),
        })
    }

    /// Measures every metric.
    pub fn metrics(&self) -> Metrics {
        let regions = self.regions();
        let measure = |metric| self.metric(metric).unwrap_or_default();
        Metrics {
            rooms: measure(Metric::Rooms),
            floor: measure(Metric::Floor),
            regions: regions.count(),
            loops: regions.hole_count(),
            dead_ends: measure(Metric::DeadEnds),
            doors: measure(Metric::Doors),
            locks: measure(Metric::Locks),
            path: self.metric(Metric::Path),
        }
    }
}
