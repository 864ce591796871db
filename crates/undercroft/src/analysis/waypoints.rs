//! The solution of a map with doors and keys of every kind, planned on a graph of its waypoints: the stairs, the
//! keys, and the cells before and behind each door that is not plain.

use crate::dungeon::Dungeon;
use crate::geometry::{Cell, Mask};
use crate::graph::{Bfs, EdgeWeight, Gate, LockGraph, Regions, Visit};

struct WaypointGraph {
    /// Sorted; the index of a waypoint is its zone in `graph`.
    waypoints: Vec<Cell>,
    graph: LockGraph,
    /// By edge.
    weights: Vec<EdgeWeight>,
    /// The cell of each edge through a door. These edges come first.
    door_cells: Vec<Cell>,
}

/// See [`Dungeon::solution`].
pub(crate) fn plan_solution(dungeon: &Dungeon) -> Option<Vec<Cell>> {
    let (grid, start, exit) = (dungeon.grid, dungeon.start?, dungeon.exit?);
    let mut open = dungeon.floor.clone();
    dungeon.doors.iter().filter(|door| door.kind.to_gate().is_some()).for_each(|door| _ = open.remove(door.cell));
    let mut graph = WaypointGraph::new(dungeon, &open);
    graph.add_open_edges(dungeon, &mut open);

    let (mut bfs, mut cells) = (Bfs::default(), vec![start]);
    for (edge, zone) in graph.graph.find_walk(&graph.weights, graph.find_zone(start)?, graph.find_zone(exit)?)? {
        let target = graph.waypoints[zone as usize];
        if let Some(&door_cell) = graph.door_cells.get(edge as usize) {
            cells.extend([door_cell, target]);
        } else {
            let distance = bfs.find_distance(grid, &mut open, cells[cells.len() - 1], target)?;
            cells.extend(&bfs.trace_path(grid, target, distance)[1..]);
            bfs.restore_cells(&mut open);
        }
    }
    Some(cells)
}

impl WaypointGraph {
    /// With the keys and the edges through doors.
    fn new(dungeon: &Dungeon, open: &Mask) -> Self {
        let grid = dungeon.grid;
        let gated_doors = dungeon.doors.iter().zip(0..).filter(|(door, _)| door.kind.to_gate().is_some());
        let iterate_sides = |cell| grid.neighbours(cell).filter(|&side| open.contains(side));
        let mut waypoints: Vec<Cell> = gated_doors.clone().flat_map(|(door, _)| iterate_sides(door.cell)).collect();
        waypoints.extend(dungeon.iterate_keys().map(|key| key.cell).chain(dungeon.start).chain(dungeon.exit));
        waypoints.sort_unstable();
        waypoints.dedup();
        let get_zone = |cell| waypoints.partition_point(|&waypoint| waypoint < cell) as u32;

        let (mut graph, mut weights, mut door_cells) = (LockGraph::new(waypoints.len() as u32), Vec::new(), Vec::new());
        for thing in dungeon.iterate_keys() {
            match thing.key {
                Some(key) => graph.add_key(get_zone(thing.cell), key),
                None => graph.add_small_key(get_zone(thing.cell)),
            }
        }
        for (door, index) in gated_doors {
            let is_before = |&side: &Cell| door.is_entrance(grid, side);
            for before in iterate_sides(door.cell).filter(is_before) {
                for behind in iterate_sides(door.cell).filter(|side| !is_before(side)) {
                    graph.add_edge([before, behind].map(get_zone), door.kind.to_gate().unwrap_or(Gate::Open));
                    let id = door.group.map_or(index, |group| dungeon.doors.len() as u32 + group);
                    weights.push(EdgeWeight { length: 2, door: id });
                    door_cells.push(door.cell);
                }
            }
        }
        Self { waypoints, graph, weights, door_cells }
    }

    fn find_zone(&self, cell: Cell) -> Option<u32> {
        self.waypoints.binary_search(&cell).ok().map(|index| index as u32)
    }

    /// Joins every two waypoints that have a path through `open` between them.
    fn add_open_edges(&mut self, dungeon: &Dungeon, open: &mut Mask) {
        let regions = Regions::label_by_sides(open, dungeon.grid);
        let (mut target_counts, mut targets) = (vec![0; regions.count() as usize], open.create_empty());
        let mut bfs = Bfs::default();
        for (&source, zone) in self.waypoints.iter().zip(0..) {
            let Some(region) = regions.at(source) else { continue };
            // The targets are the earlier waypoints, so each pair is measured once.
            let mut remaining_count = target_counts[region as usize];
            bfs.search_cells(dungeon.grid, open, [source], |cell, length| {
                if targets.contains(cell) {
                    let target = self.waypoints.partition_point(|&waypoint| waypoint < cell) as u32;
                    self.graph.add_edge([zone, target], Gate::Open);
                    self.weights.push(EdgeWeight { length, door: 0 });
                    remaining_count -= 1;
                }
                if remaining_count == 0 { Visit::Stop } else { Visit::Spread }
            });
            bfs.restore_cells(open);
            targets.insert(source);
            target_counts[region as usize] += 1;
        }
    }
}
