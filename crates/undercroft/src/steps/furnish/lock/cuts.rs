//! Finds cuts: sets of gates that separate the start from the exit.
//!
//! Closing all gates partitions the level into zones. Cut n separates the exit's component of the zones that are n
//! or more gates from the start, so cuts are nested and disjoint. A gate that is a bridge between start and exit is
//! always a cut by itself.

use super::gates::Gate;
use crate::geometry::{Cell, Mask};
use crate::graph::{self, AdjacencyList, LockGraph, Regions};
use crate::level::{Level, StepResult};

/// The minimum cell counts between two locks, and off the shortest path for a key to require a detour.
const MIN_STAGE_AREA: i64 = 8;
const MIN_SIDE_AREA: i64 = 16;

pub(super) struct Zones {
    /// Includes diagonal adjacency, because a lock must also block diagonal steps.
    regions: Regions,
    start_zone: u32,
    /// Each gate's two zones, and the cut that it belongs to, or 0.
    edges: Vec<([u32; 2], u32)>,
    /// Indexed from cut 0, which has no gates.
    cuts: Vec<Cut>,
}

#[derive(Clone, Default)]
struct Cut {
    gates: Vec<Gate>,
    /// The cell count between this cut and the next, and the part of it that is off the shortest path.
    area: i64,
    side_area: i64,
}

impl Zones {
    pub(super) fn new(level: &Level, floor: &Mask, gates: &[Gate], start: Cell, exit: Cell) -> Self {
        let mut open = floor.clone();
        for cell in gates.iter().flat_map(|gate| gate.crossing.cells(level.grid())) {
            open.remove(cell);
        }
        let regions = Regions::label_by_touch(&open, level.grid());
        let find_zones = |gate: &Gate| {
            let sides = level.grid().neighbours(gate.door).filter_map(|cell| regions.at(cell));
            [sides.clone().min().unwrap_or(0), sides.max().unwrap_or(0)]
        };
        let mut edges: Vec<([u32; 2], u32)> = gates.iter().map(|gate| (find_zones(gate), 0)).collect();
        let graph = AdjacencyList::from_edges(regions.count() as usize, edges.iter().map(|&(zones, _)| zones));
        let [start_zone, exit] = [start, exit].map(|cell| regions.at(cell).expect("no gate lies on the stairs"));
        let hops = graph.compute_distances(start_zone);
        let depths = compute_bottleneck_depths(exit as usize, &hops, &graph);

        let mut cuts = vec![Cut::default(); hops[exit as usize] as usize + 1];
        for (gate, (zones, cut)) in gates.iter().zip(&mut edges) {
            let [first, second] = zones.map(|zone| depths[zone as usize]);
            if first != second {
                *cut = first.max(second);
                cuts[*cut as usize].gates.push(*gate);
            }
        }
        let areas = regions.compute_areas();
        for (zone, &area) in areas.iter().enumerate().filter(|&(zone, _)| hops[zone] != u32::MAX) {
            cuts[depths[zone] as usize].area += i64::from(area);
            cuts[depths[zone] as usize].side_area += i64::from(area);
        }
        let find_predecessor = |&zone: &usize| {
            graph.neighbours(zone as u32).iter().map(|&other| other as usize).find(|&other| hops[other] < hops[zone])
        };
        for zone in std::iter::successors(Some(exit as usize), find_predecessor) {
            cuts[depths[zone] as usize].side_area -= i64::from(areas[zone]);
        }
        Self { regions, start_zone, edges, cuts }
    }

    pub(super) fn gates(&self, cut: usize) -> &[Gate] {
        &self.cuts[cut].gates
    }

    /// Locks these cuts with keys 1, 2 and so on. Returns a function that gives the number of keys needed to
    /// reach a cell, or `None` on a gate.
    pub(super) fn count_required_keys(&self, cuts: &[usize]) -> impl Fn(Cell) -> Option<u32> + use<'_> {
        let mut graph = LockGraph::new(self.regions.count());
        for &(zones, cut) in &self.edges {
            let gate = cuts.binary_search(&(cut as usize)).map(|index| graph::Gate::Locked(index as u32 + 1));
            graph.add_edge(zones, gate.unwrap_or(graph::Gate::Open));
        }
        (1..=cuts.len() as u32).for_each(|key| graph.add_key(self.start_zone, key));
        let arrivals = graph.explore(self.start_zone).arrivals;
        move |cell| Some(arrivals[self.regions.at(cell)? as usize].map_or(0, |arrival| arrival.highest_key))
    }

    /// Up to `target_count` cuts, in order. Prefers even spacing, few and narrow gates, and side rooms before each.
    pub(super) fn choose_cuts(&self, level: &mut Level, target_count: usize) -> StepResult<Vec<usize>> {
        let (mut chosen, mut last) = (Vec::new(), 0);
        // The number of further locks that fit beyond each cut at the minimum spacing.
        let mut capacities = vec![0; self.cuts.len()];
        let (mut area, mut count) = (None, 0);
        for (cut, capacity) in self.cuts.iter().zip(&mut capacities).rev() {
            area = area.map(|area| area + cut.area).or(Some(0));
            if area >= Some(MIN_STAGE_AREA) {
                (area, count) = (Some(0), count + 1);
            }
            *capacity = count;
        }
        let target_count = target_count.min(capacities[0]);
        while chosen.len() < target_count {
            let (rest, remaining_count) = (&self.cuts[last..], target_count - chosen.len());
            level.budget.charge(4 * rest.len())?;
            let total_area: i64 = rest.iter().map(|cut| cut.area).sum();
            let (mut area, mut side_area, mut best) = (0, 0, None);
            for (offset, pair) in rest
                .array_windows::<2>()
                .enumerate()
                .take_while(|(offset, _)| capacities[last + offset + 1] + 1 >= remaining_count)
            {
                area += pair[0].area;
                side_area += pair[0].side_area;
                // In percent of an even share of the remainder, averaged over cell count and cut count.
                let scale = 50 * (remaining_count as i64 + 1);
                let progress = scale * area / total_area + scale * (offset as i64 + 1) / rest.len() as i64;
                let gates = &pair[1].gates;
                let gate_cost = gates.iter().map(|gate| 25 + gate.get_cost()).sum::<i64>();
                let cost =
                    (progress - 110).abs() + 12 * gate_cost.isqrt() + if side_area < MIN_SIDE_AREA { 90 } else { 0 };
                if area >= MIN_STAGE_AREA && best.is_none_or(|(min_cost, _)| cost < min_cost) {
                    best = Some((cost, last + offset + 1));
                }
                if progress > 400 && best.is_some() {
                    break;
                }
            }
            let Some((_, cut)) = best else { break };
            chosen.push(cut);
            last = cut;
        }
        Ok(chosen)
    }
}

/// For each zone, the maximum over its paths to `exit` of the minimum of `hops` along the path.
fn compute_bottleneck_depths(exit: usize, hops: &[u32], graph: &AdjacencyList) -> Vec<u32> {
    let mut depths = vec![0; hops.len()];
    let mut visited = vec![false; hops.len()];
    let mut buckets = vec![Vec::new(); hops[exit] as usize + 1];
    buckets[hops[exit] as usize].push(exit);
    for depth in (1..=hops[exit]).rev() {
        while let Some(zone) = buckets[depth as usize].pop() {
            if !std::mem::replace(&mut visited[zone], true) {
                depths[zone] = depth;
                for &other in graph.neighbours(zone as u32) {
                    buckets[hops[other as usize].min(depth) as usize].push(other as usize);
                }
            }
        }
    }
    depths
}
