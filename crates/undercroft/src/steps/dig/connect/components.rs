//! Connects the remaining components, smallest first and each to its nearest neighbour, so that few searches start
//! from any cell and none from the largest component.

use super::corridor_builder::{CorridorBuilder, Endpoint};
use super::elbow::Elbow;
use crate::geometry::Cell;
use crate::graph::{Bfs, Regions, UnionFind, Visit};
use crate::level::{Level, StepResult};

/// The number of nearest cells sampled for one that a straight corridor with clearance reaches.
const MAX_ENDPOINT_SAMPLES: usize = 8;

/// The regions, grouped into connected components. A component's id is its lowest region index.
struct Components {
    union_find: UnionFind,
    areas: Vec<u32>,
    largest: u32,
    /// The runs of all but the largest region, as row, first column and end.
    runs: Vec<[i16; 3]>,
    /// A circular linked list of each component's runs; `first_runs` has one run of each region.
    next_runs: Vec<u32>,
    first_runs: Vec<u32>,
}

impl Components {
    fn new(regions: &Regions) -> Self {
        let areas = regions.compute_areas();
        let largest = areas.iter().zip(0..).max().map_or(0, |(_, region)| region);
        let count = regions.runs().filter(|&(_, region)| region != largest).count();
        let (mut runs, mut next_runs) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut first_runs = vec![u32::MAX; areas.len()];
        regions.runs().filter(|&(_, region)| region != largest).for_each(|(run, region)| {
            let (index, first) = (runs.len(), &mut first_runs[region as usize]);
            runs.push([run.y, run.start, run.end].map(|coordinate| coordinate as i16));
            next_runs.push(index as u32);
            *first = (*first).min(index as u32);
            next_runs.swap(*first as usize, index);
        });
        Self { union_find: UnionFind::new(areas.len()), areas, largest, runs, next_runs, first_runs }
    }

    fn is_unconnected_root(&mut self, component: u32) -> bool {
        self.union_find.find(component) == component && self.union_find.find(self.largest) != component
    }

    fn cells(&self, component: u32) -> impl Iterator<Item = Cell> {
        let first = self.first_runs[component as usize];
        let ring = std::iter::successors(Some(first), move |&run| {
            Some(self.next_runs[run as usize]).filter(|&next| next != first)
        });
        ring.map(|run| self.runs[run as usize].map(i32::from))
            .flat_map(|[y, from, to]| (from..to).map(move |x| Cell::new(x, y)))
    }

    fn merge_region(&mut self, component: u32, region: u32) {
        let other = self.union_find.find(region);
        if self.is_unconnected_root(other) {
            self.next_runs.swap(self.first_runs[component as usize] as usize, self.first_runs[other as usize] as usize);
        }
        self.areas[component.min(other) as usize] = self.areas[component as usize] + self.areas[other as usize];
        self.union_find.union(component, other);
    }
}

pub(super) fn connect_components(level: &mut Level, builder: &mut CorridorBuilder) -> StepResult {
    level.charge_mask_passes(32)?;
    let regions = Regions::label_by_sides(level.floor(), level.grid());
    if regions.count() < 2 {
        return Ok(());
    }
    let mut components = Components::new(&regions);
    let mut diggable = level.floor().create_from_rect(level.interior());
    level.barriers().iter().for_each(|barriers| diggable.difference_with(barriers));
    let (mut bfs, mut nearest) = (Bfs::default(), Vec::new());
    let mut pending: Vec<u32> = (0..regions.count()).collect();
    // In rounds of doubling `max_area`. Within a round, row-major order improves cache locality.
    let mut max_area = 1;
    while !pending.is_empty() {
        for &component in &pending {
            if components.areas[component as usize] > max_area || !components.is_unconnected_root(component) {
                continue;
            }
            let mut nearest_distance = u32::MAX;
            nearest.clear();
            bfs.search_cells(level.grid(), &mut diggable, components.cells(component), |cell, distance| {
                if distance > nearest_distance {
                    return Visit::Stop;
                }
                if distance > 0 && level.floor().contains_unchecked(cell) && regions.at(cell).is_some() {
                    nearest_distance = distance;
                    nearest.push(cell);
                }
                if distance == nearest_distance { Visit::Skip } else { Visit::Spread }
            });
            bfs.restore_cells(&mut diggable);
            level.budget.charge(20 + 2 * bfs.cells().len())?;

            let is_own = |cell| regions.at(cell).is_some_and(|region| components.union_find.find(region) == component);
            let Some([from, to]) = choose_endpoints(level, builder, &bfs, &mut nearest, nearest_distance, is_own)
            else {
                return builder.fail_enclosed(level, components.cells(component).take(1));
            };
            builder.connect_endpoints(level, Endpoint::from_cell(from), Endpoint::from_cell(to), true)?;
            components.merge_region(component, regions.at(to).expect("the nearest cells lie in regions"));
        }
        pending.retain(|&component| components.is_unconnected_root(component));
        max_area = max_area.saturating_mul(2);
    }
    Ok(())
}

/// The cell of the component to carve from, and one of the `nearest` cells, which lie `nearest_distance` steps away.
fn choose_endpoints(
    level: &Level,
    builder: &mut CorridorBuilder,
    bfs: &Bfs,
    nearest: &mut Vec<Cell>,
    nearest_distance: u32,
    mut is_own: impl FnMut(Cell) -> bool,
) -> Option<[Cell; 2]> {
    let grid = level.grid();
    let fallback = *nearest.first()?;
    for _ in 0..MAX_ENDPOINT_SAMPLES {
        let Some(to) = builder.rng.take_random(nearest) else { break };
        for direction in 0..grid.side_count() {
            let from = grid.get_cell_along(to, direction, nearest_distance as i32);
            if level.floor().contains(from) && is_own(from) {
                let straight = Elbow::new(grid, from, to, true);
                if straight.can_carve(level)
                    && straight.has_clearance(level, Endpoint::from_cell(from), Endpoint::from_cell(to))
                {
                    return Some([from, to]);
                }
            }
        }
    }
    Some([bfs.trace_path(grid, fallback, nearest_distance)[0], fallback])
}
