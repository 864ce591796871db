//! `maze`: perfect mazes by depth-first search, on a lattice of every second cell.

use std::ops::ControlFlow;

use super::area;
use super::maze_scale::MazeScale;
use crate::geometry::{Cell, Direction, Grid, Mask, Rect, iterate_set_bits};
use crate::graph::Bfs;
use crate::level::{Level, StepResult};
use crate::rng::Rng;
use crate::schema::{Param, ParamType, StepSpec};
use crate::steps::{Action, Step, StepContext};

static WINDING: Param =
    Param::new("winding", ParamType::Share, "How readily a passage turns where it could go straight on.")
        .with_default("60%");

static SPEC: StepSpec = StepSpec {
    verb: "maze",
    help: "Fills the remaining rock with mazes that have one way between any two places.",
    params: &[&WINDING, &area::X, &area::Y, &area::W, &area::H],
    ..StepSpec::DEFAULT
};

pub(in crate::steps) static STEP: Step = Step { spec: &SPEC, action: Action::Run(run) };

/// The approximate number of replay events for a maze that fills the map.
const EVENT_COUNT: u32 = 60;
/// Hex passages that fork at 60 degrees would touch, so some nodes are skipped. A connected group of up to this many
/// stays rock.
const MAX_SKIPPED_NODES: usize = 24;

fn run(level: &mut Level, context: &mut StepContext) -> StepResult {
    let winding = context.roll_param(&WINDING);
    let area::Area { window, free: mut rock, .. } = area::roll_area(level, context)?;
    level.budget.charge(window.area() as usize)?;
    rock.difference_with(
        &level
            .floor()
            .crop(window)
            .map_neighbourhoods(level.grid(), |neighbourhood| neighbourhood.cells | neighbourhood.any_touching()),
    );
    let mut rng = context.create_item_rng(0);
    let scale = (level.clearance() > 1).then(|| MazeScale::new(level.clearance(), window));
    let (rock, origin) = (scale.as_ref().map(|scale| scale.reduce_rock(&rock)).unwrap_or(rock), window.top_left());
    let carve = |level: &mut Level, carved: &Mask| match &scale {
        Some(scale) => scale.carve_corridors(level, carved),
        None => level.carve_corridors(carved, origin),
    };
    // With the grid known, the compiler unrolls the loops over directions.
    match level.grid() {
        Grid::Square => carve_mazes(level, Grid::Square, &rock, origin, winding, &mut rng, &carve),
        Grid::Hex => carve_mazes(level, Grid::Hex, &rock, origin, winding, &mut rng, &carve),
    }
}

/// The nodes form a grid of the same kind as the map's, at half its scale.
struct Lattice {
    grid: Grid,
    nodes: Rect,
    /// For each node, with a margin of one, a bit for each direction in which it can still dig.
    exits: Vec<u8>,
    bfs: Bfs,
}

impl Lattice {
    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn new(grid: Grid, rock: &Mask) -> Self {
        let nodes = Rect::new(0, 0, rock.bounds().w / 2, rock.bounds().h / 2);
        let mut lattice = Self { grid, nodes, exits: vec![0; nodes.expand(1).area() as usize], bfs: Bfs::default() };
        let mut blocked = Vec::new();
        for y in 0..nodes.h {
            for node in (0..nodes.w).map(|x| Cell::new(x, y)) {
                let (cell, index) = (lattice.get_cell(node), lattice.get_index(node));
                if rock.contains(cell) {
                    lattice.exits[index] = rock.get_neighbour_mask(grid, cell).side_bits();
                } else {
                    blocked.push(node);
                }
            }
        }
        blocked.into_iter().for_each(|node| lattice.close_node(node));
        // On hex a node of the first column can have rock to its left, but no node.
        for node in (0..nodes.h).map(|y| Cell::new(0, y)) {
            let index = lattice.get_index(node);
            for side in (0..grid.side_count()).filter(|&side| grid.get_neighbour(node, side).x < 0) {
                lattice.exits[index] &= !(1 << side);
            }
        }
        lattice
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn get_index(&self, node: Cell) -> usize {
        self.nodes.expand(1).index_of(node)
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn get_cell(&self, node: Cell) -> Cell {
        let axial = self.grid.to_axial(node);
        self.grid.to_offset(axial + axial) + Cell::new(1, 1)
    }

    /// Removes every exit that leads to `node`.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn close_node(&mut self, node: Cell) {
        for side in 0..self.grid.side_count() {
            let index = self.get_index(self.grid.get_neighbour(node, side));
            self.exits[index] &= !(1 << self.grid.opposite(side));
        }
    }

    /// Moves the exits of `node` that would touch the passage on `side` to `deferred_exits`.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn exclude_adjacent_exits(&mut self, node: Cell, side: Direction, deferred_exits: &mut Vec<(Cell, Direction)>) {
        let index = self.get_index(node);
        let excluded = self.exits[index] & self.grid.get_adjacent_side_bits(side);
        self.exits[index] ^= excluded;
        deferred_exits.extend(iterate_set_bits(excluded.into()).map(|side| (node, side as Direction)));
    }

    /// Returns whether the unvisited region at `node` exceeds `MAX_SKIPPED_NODES`. If not, clears its exits.
    fn check_unvisited_region(&mut self, node: Cell) -> bool {
        let is_large = self.bfs.search_nodes([node.pack()], |packed, _, queue| {
            let node = Cell::unpack(packed);
            for side in iterate_set_bits(self.exits[self.nodes.expand(1).index_of(node)].into()) {
                let neighbour = self.grid.get_neighbour(node, side as Direction).pack();
                if !queue.as_slice().contains(&neighbour) {
                    queue.push(neighbour);
                }
            }
            if queue.as_slice().len() > MAX_SKIPPED_NODES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        for node in self.bfs.cells().filter(|_| is_large.is_none()) {
            self.exits[self.nodes.expand(1).index_of(node)] = 0;
        }
        is_large.is_some()
    }
}

#[cfg_attr(not(optimize_for_size), inline(always))]
fn carve_mazes(
    level: &mut Level,
    grid: Grid,
    rock: &Mask,
    origin: Cell,
    winding: i32,
    rng: &mut Rng,
    carve: &dyn Fn(&mut Level, &Mask),
) -> StepResult {
    let mut lattice = Lattice::new(grid, rock);
    let nodes = lattice.nodes;
    let nodes_per_event = nodes.area() / EVENT_COUNT + 1;
    let mut until_event = nodes_per_event;
    let (mut stack, mut deferred_exits) = (Vec::<[i16; 2]>::new(), Vec::<(Cell, Direction)>::new());
    let (mut carved, map) = (rock.create_empty(), level.floor().bounds());
    // The first node is drawn from the whole map's lattice, of which the window holds a part.
    let first_node = rng.roll_cell_in(Rect::new(0, 0, map.w / 2, map.h / 2)) - Cell::new(origin.x / 2, origin.y / 2);
    for mut node in nodes.contains(first_node).then_some(first_node).into_iter().chain(nodes.cells()) {
        if lattice.exits[lattice.get_index(node)] == 0 {
            continue;
        }
        let mut direction = rng.roll_below(grid.side_count());
        lattice.close_node(node);
        carved.insert(lattice.get_cell(node));
        loop {
            let exits = lattice.exits[lattice.get_index(node)];
            if exits != 0 {
                let continues_straight = (exits >> direction & 1 == 1) & !rng.roll_chance(winding);
                direction = std::hint::select_unpredictable(continues_straight, direction, rng.choose_set_bit(exits));
            } else if let Some([x, y]) = stack.pop() {
                node = Cell::new(x.into(), y.into());
                continue;
            } else {
                // A 60-degree fork is preferred to an unfilled region, or to a second maze inside it.
                let Some(fork) = deferred_exits.pop() else { break };
                if !lattice.check_unvisited_region(grid.get_neighbour(fork.0, fork.1)) {
                    continue;
                }
                (node, direction) = fork;
            }
            lattice.exclude_adjacent_exits(node, direction, &mut deferred_exits);
            // Only a node with another exit stays on the stack. Branchless, because a branch would be mispredicted.
            stack.push([node.x as i16, node.y as i16]);
            stack.truncate(stack.len() - usize::from(exits.count_ones() < 2));
            carved.insert(grid.get_neighbour(lattice.get_cell(node), direction));
            node = grid.get_neighbour(node, direction);
            carved.insert(lattice.get_cell(node));
            lattice.close_node(node);
            lattice.exclude_adjacent_exits(node, grid.opposite(direction), &mut deferred_exits);
            until_event -= 1;
            if until_event == 0 {
                until_event = nodes_per_event;
                // Only a replay that stops here needs the floor brought up to date.
                level.log.record_event().inspect_err(|_| carve(level, &carved))?;
            }
        }
    }
    carve(level, &carved);
    level.log.record_event()
}
