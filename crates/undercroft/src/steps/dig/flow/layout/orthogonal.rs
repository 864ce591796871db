//! Decides the angles between passages and their bends, with the fewest bends (Tamassia, 1987).

use super::embedding::{Faces, choose_embedding};
use super::model::{Problem, Side};
use crate::graph::FlowNetwork;
use crate::rng::Rng;

const BEND_COST: i32 = 24;
/// For two passages on one side of a room. Their far ends may need bends to make space.
const SHARED_SIDE_COST: i32 = 22;
/// Multiplies the cost of bending a passage that should be straight.
const STRAIGHTNESS_FACTOR: i32 = 8;

/// An orthogonal drawing without lengths. Half-edges are numbered as in [`Problem::get_tail`].
pub(super) struct Shape {
    /// For each room, its half-edges clockwise, starting at the beginning of a side.
    pub rotations: Vec<Vec<usize>>,
    /// By half-edge: the side through which it leaves its room.
    pub sides: Vec<Side>,
    /// By link: its bends from the first room to the second, positive to the right.
    pub turns: Vec<i32>,
    /// A half-edge of the outer face.
    pub outer_half_edge: usize,
}

impl Shape {
    /// Also returns the work done.
    pub(super) fn compute(problem: &Problem, rng: &mut Rng) -> (Self, usize) {
        let edges: Vec<[usize; 2]> = problem.links.iter().map(|link| link.rooms).collect();
        let (mut rotations, outer_half_edge) = choose_embedding(problem.rooms.len(), &edges, rng);
        let faces = Faces::trace(2 * edges.len(), rotations.iter().map(Vec::as_slice));

        // The nodes are the faces, then the rooms. A unit of flow is a right angle.
        let mut network = FlowNetwork::new(vec![0; faces.sizes.len() + rotations.len()]);
        for (face, &size) in faces.sizes.iter().enumerate() {
            network.add_supply(face, if face == faces.indices[outer_half_edge] { -4 } else { 4 } - 2 * size as i32);
        }
        // By half-edge: the clockwise angle to the next one, before the flow on its arcs.
        let mut angles = vec![1; 2 * edges.len()];
        let mut angle_arcs = Vec::new();
        for (room, rotation) in rotations.iter().enumerate() {
            let (node, counts) = (faces.sizes.len() + room, problem.rooms[room].count_ports(problem.width));
            let side_capacity = counts.into_iter().min().unwrap_or(0);
            let is_flexible = rotation.len() <= 4 * side_capacity || rotation.len() == 1;
            let (fixed_angles, phase) = (distribute_over_sides(counts, rotation.len()), rng.roll_below(rotation.len()));
            network.add_supply(node, 4);
            for (index, &half_edge) in rotation.iter().enumerate() {
                let face = faces.indices[half_edge];
                if !is_flexible {
                    angles[half_edge] = fixed_angles[(index + phase) % rotation.len()];
                } else {
                    let cost = rng.roll_between(0, 4);
                    angle_arcs.push((half_edge, network.add_arc(node, face, 1, cost), 1));
                    angle_arcs.push((half_edge, network.add_arc(node, face, 2, cost + rng.roll_between(1, 6)), 1));
                    if side_capacity > 1 && !((index + phase) % rotation.len()).is_multiple_of(side_capacity) {
                        angle_arcs.push((half_edge, network.add_arc(face, node, 1, SHARED_SIDE_COST), -1));
                    }
                }
                network.add_supply(node, -angles[half_edge]);
                network.add_supply(face, angles[half_edge]);
            }
        }
        let mut add_bend_arc = |half_edge: usize| {
            let link = &problem.links[half_edge / 2];
            let is_straight = link.is_sight_line || *link.lengths.end() < i32::MAX;
            let cost = if is_straight { BEND_COST * STRAIGHTNESS_FACTOR } else { BEND_COST };
            network.add_arc(faces.indices[half_edge], faces.indices[half_edge ^ 1], FlowNetwork::UNLIMITED, cost)
        };
        let bend_arcs: Vec<usize> = (0..2 * edges.len()).map(&mut add_bend_arc).collect();
        let work = network.solve();
        angle_arcs.into_iter().for_each(|(half_edge, arc, sign)| angles[half_edge] += sign * network.get_flow(arc));
        let turns =
            bend_arcs.as_chunks().0.iter().map(|&[right, left]| network.get_flow(right) - network.get_flow(left));

        for rotation in &mut rotations {
            let side_end = rotation.iter().position(|&half_edge| angles[half_edge] > 0).expect("the angles sum to 4");
            rotation.rotate_left(side_end + 1);
        }
        let mut shape =
            Self { rotations, sides: vec![usize::MAX; angles.len()], turns: turns.collect(), outer_half_edge };
        shape.assign_sides(problem, &angles, rng.roll_below(4));
        (shape, work)
    }

    /// Propagates absolute directions from half-edge 0.
    fn assign_sides(&mut self, problem: &Problem, angles: &[i32], first_side: Side) {
        let mut pending = vec![(0, first_side as i32)];
        while let Some((entry, mut side)) = pending.pop() {
            if self.sides[entry] != usize::MAX {
                continue;
            }
            let rotation = &self.rotations[problem.get_tail(entry)];
            for &half_edge in rotation.iter().cycle().skip_while(|&&other| other != entry).take(rotation.len()) {
                self.sides[half_edge] = side.rem_euclid(4) as Side;
                pending.push((half_edge ^ 1, side + self.get_turns(half_edge) + 2));
                side += angles[half_edge];
            }
        }
    }

    /// The bends along a half-edge, positive to the right.
    pub(super) fn get_turns(&self, half_edge: usize) -> i32 {
        self.turns[half_edge / 2] * if half_edge.is_multiple_of(2) { 1 } else { -1 }
    }

    pub(super) fn rotate_clockwise(&mut self) {
        self.sides.iter_mut().for_each(|side| *side = (*side + 1) % 4);
    }

    /// Bends all passages of each room that lacks ports on the sides that they use, which turns them round it.
    pub(super) fn match_ports(&mut self, problem: &Problem) {
        for (room, rotation) in self.rotations.iter().enumerate() {
            let capacities = problem.rooms[room].count_ports(problem.width);
            let mut counts = [0; 4];
            rotation.iter().for_each(|&half_edge| counts[self.sides[half_edge]] += 1);
            let has_capacity =
                |turns: &i32| (0..4).all(|side| counts[side] <= capacities[(side as i32 + turns + 4) as usize % 4]);
            let turns = [0, 1, -1, 2].into_iter().find(has_capacity).expect("the angles came from its ports");
            for &half_edge in rotation {
                self.sides[half_edge] = (self.sides[half_edge] as i32 + turns + 4) as Side % 4;
                self.turns[half_edge / 2] -= if half_edge.is_multiple_of(2) { turns } else { -turns };
            }
        }
    }
}

/// The angles between `degree` passages that are spread evenly over sides with these capacities.
fn distribute_over_sides(capacities: [usize; 4], degree: usize) -> Vec<i32> {
    let rounds = (0..degree).flat_map(|round| (0..4).filter(move |&side| capacities[side as usize] > round));
    let mut sides: Vec<i32> = rounds.take(degree).collect();
    sides.sort_unstable();
    sides.extend(sides.first().map(|first| first + 4));
    sides.array_windows().map(|[side, next]| next - side).collect()
}
