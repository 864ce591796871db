//! Gives coordinates to a planar graph whose edges have directions, by cutting its faces into rectangles.

use std::collections::VecDeque;

use super::model::Side;
use crate::geometry::Cell;
use crate::graph::UnionFind;

const NONE: usize = usize::MAX;

/// A connected graph with at most one edge in each direction at each vertex.
#[derive(Default)]
pub(super) struct GridGraph {
    neighbours: Vec<[usize; 4]>,
}

/// A right angle on the boundary of a face, which is walked with the face on the right.
#[derive(Clone, Copy)]
struct Corner {
    vertex: usize,
    /// The direction of arrival.
    heading: Side,
    is_convex: bool,
}

impl GridGraph {
    pub(super) fn add_vertex(&mut self) -> usize {
        self.neighbours.push([NONE; 4]);
        self.neighbours.len() - 1
    }

    pub(super) fn add_edge(&mut self, from: usize, heading: Side, to: usize) {
        self.neighbours[from][heading % 4] = to;
        self.neighbours[to][(heading + 2) % 4] = from;
    }

    /// Inserts a vertex into the edge that leaves `from` in this direction.
    pub(super) fn split_edge(&mut self, from: usize, heading: Side) -> usize {
        let (middle, to) = (self.add_vertex(), self.neighbours[from][heading % 4]);
        self.add_edge(from, heading, middle);
        self.add_edge(middle, heading, to);
        middle
    }

    /// Adds a rectangle. Corner `side` is where a clockwise walk starts along that side, heading `side + 1`.
    pub(super) fn add_rectangle(&mut self) -> [usize; 4] {
        let corners = [(); 4].map(|()| self.add_vertex());
        (0..4).for_each(|side| self.add_edge(corners[side], side + 1, corners[(side + 1) % 4]));
        corners
    }

    /// The coordinates of each vertex in a drawing without crossings. The outer face is on the right of the
    /// edge that leaves `vertex` in the direction `heading`.
    pub(super) fn compute_coordinates(mut self, vertex: usize, heading: Side) -> Vec<Cell> {
        // Inside a frame, the outer face is one like any other.
        let outer_corners = self.trace_face(vertex, heading, &mut vec![[false; 4]; self.neighbours.len()]);
        let reflex = *outer_corners.iter().find(|corner| !corner.is_convex).expect("the outer face turns left");
        let frame = self.add_rectangle();
        let on_frame = self.split_edge(frame[reflex.heading], reflex.heading + 1);
        self.add_edge(reflex.vertex, reflex.heading, on_frame);

        let mut is_traced = vec![[false; 4]; self.neighbours.len()];
        self.trace_face(frame[0], 2, &mut is_traced);
        let half_edges = (0..self.neighbours.len()).flat_map(|vertex| (0..4).map(move |heading| (vertex, heading)));
        let faces: Vec<_> =
            half_edges.map(|(vertex, heading)| self.trace_face(vertex, heading, &mut is_traced)).collect();
        faces.into_iter().for_each(|corners| self.cut_into_rectangles(corners));
        let [columns, rows] = [0, 1].map(|axis| self.compute_ranks(axis));
        columns.into_iter().zip(rows).map(Cell::from).collect()
    }

    /// Empty if there is no such edge, or if its face has been traced.
    fn trace_face(&self, mut vertex: usize, mut heading: Side, is_traced: &mut [[bool; 4]]) -> VecDeque<Corner> {
        let mut corners = VecDeque::new();
        while self.neighbours[vertex][heading] != NONE && !std::mem::replace(&mut is_traced[vertex][heading], true) {
            vertex = self.neighbours[vertex][heading];
            if self.neighbours[vertex][(heading + 1) % 4] != NONE {
                corners.push_back(Corner { vertex, heading, is_convex: true });
                heading = (heading + 1) % 4;
            }
            while self.neighbours[vertex][heading] == NONE {
                corners.push_back(Corner { vertex, heading, is_convex: false });
                heading = (heading + 3) % 4;
            }
        }
        corners
    }

    /// Extends the edge before each reflex corner that two convex ones follow, which cuts off a rectangle.
    ///
    /// ```text
    /// --R.....+
    ///   |     |
    ///   C-----C
    /// ```
    fn cut_into_rectangles(&mut self, mut corners: VecDeque<Corner>) {
        while corners.len() > 4 {
            let last = corners.len() - 1;
            let (reflex, second) = (corners[last - 2], corners[last]);
            if !reflex.is_convex && corners[last - 1].is_convex && second.is_convex {
                let vertex = self.split_edge(second.vertex, second.heading + 1);
                self.add_edge(reflex.vertex, reflex.heading, vertex);
                corners.truncate(last - 2);
                corners.push_back(Corner { vertex, heading: reflex.heading, is_convex: true });
            } else {
                corners.rotate_left(1);
            }
        }
    }

    /// For each vertex, the most edges on a path along `axis` that ends on its line.
    fn compute_ranks(&self, axis: usize) -> Vec<i32> {
        let mut lines = UnionFind::new(self.neighbours.len());
        let list_edges = |heading: Side| {
            self.neighbours.iter().map(move |neighbours| neighbours[heading]).enumerate().filter(|&(_, to)| to != NONE)
        };
        list_edges(1 - axis).for_each(|(from, to)| _ = lines.union(from as u32, to as u32));
        let (labels, line_count) = lines.into_labels();
        let (mut successors, mut in_degrees) = (vec![Vec::new(); line_count as usize], vec![0; line_count as usize]);
        for (from, to) in list_edges(axis) {
            successors[labels[from] as usize].push(labels[to] as usize);
            in_degrees[labels[to] as usize] += 1;
        }
        let mut ranks = vec![0; line_count as usize];
        let mut ready: Vec<usize> = (0..line_count as usize).filter(|&line| in_degrees[line] == 0).collect();
        while let Some(line) = ready.pop() {
            for &successor in &successors[line] {
                ranks[successor] = ranks[successor].max(ranks[line] + 1);
                in_degrees[successor] -= 1;
                ready.extend((in_degrees[successor] == 0).then_some(successor));
            }
        }
        labels.into_iter().map(|line| ranks[line as usize]).collect()
    }
}
