//! The left-right planarity test (Brandes, 2009), which also gives an embedding.
//!
//! Maps depend on which embedding it returns, so it cannot come from a library.
//!
//! Edge `e` has two half-edges: `2e` leaves its first node and `2e + 1` its second.

const NONE: usize = usize::MAX;

/// A planar embedding of a connected multigraph without loops.
pub(crate) struct Embedding {
    /// For each node, its half-edges in cyclic order.
    pub rotations: Vec<Vec<usize>>,
    /// For each edge, the index of its biconnected component.
    pub blocks: Vec<usize>,
}

/// `None` if the graph is not planar. The order of `edges` selects one of its embeddings.
pub(crate) fn find_embedding(node_count: usize, edges: &[[usize; 2]]) -> Option<Embedding> {
    let mut test = LeftRightTest::new(node_count, edges);
    let mut roots = Vec::new();
    for node in 0..node_count {
        if test.heights[node] == NONE {
            test.heights[node] = 0;
            test.orient_edges(node);
            roots.push(node);
        }
    }
    test.sort_outgoing_edges();
    roots.iter().try_for_each(|&root| test.check_subtree(root))?;
    for edge in 0..edges.len() {
        test.nesting_depths[edge] *= test.resolve_side(edge);
    }
    test.sort_outgoing_edges();
    let rotations = test.outgoing.iter().map(|edges| edges.iter().map(|&edge| test.half_edges[edge]).collect());
    let mut embedding = Embedding { rotations: rotations.collect(), blocks: vec![0; edges.len()] };
    let mut references = vec![[NONE; 2]; node_count];
    roots.iter().for_each(|&root| test.embed_subtree(root, &mut embedding, &mut references));
    Some(embedding)
}

/// The return edges from `low` to `high`, linked through `references`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Interval {
    low: usize,
    high: usize,
}

const EMPTY: Interval = Interval { low: NONE, high: NONE };

/// Two intervals that must lie on different sides: left, then right.
type ConflictPair = [Interval; 2];

struct LeftRightTest<'a> {
    edges: &'a [[usize; 2]],
    /// By node.
    incident: Vec<Vec<usize>>,
    outgoing: Vec<Vec<usize>>,
    heights: Vec<usize>,
    parent_edges: Vec<usize>,
    /// By edge: the half-edge along which the search oriented it.
    half_edges: Vec<usize>,
    /// The two lowest heights that the edge returns to.
    lowpoints: Vec<[usize; 2]>,
    nesting_depths: Vec<i64>,
    references: Vec<usize>,
    sides: Vec<i64>,
    lowpoint_edges: Vec<usize>,
    conflicts: Vec<ConflictPair>,
}

impl<'a> LeftRightTest<'a> {
    fn new(node_count: usize, edges: &'a [[usize; 2]]) -> Self {
        let mut incident = vec![Vec::new(); node_count];
        edges.as_flattened().iter().enumerate().for_each(|(half_edge, &node)| incident[node].push(half_edge));
        Self {
            edges,
            incident,
            outgoing: vec![Vec::new(); node_count],
            heights: vec![NONE; node_count],
            parent_edges: vec![NONE; node_count],
            half_edges: vec![NONE; edges.len()],
            lowpoints: vec![[0; 2]; edges.len()],
            nesting_depths: vec![0; edges.len()],
            references: vec![NONE; edges.len()],
            sides: vec![1; edges.len()],
            lowpoint_edges: vec![NONE; edges.len()],
            conflicts: Vec::new(),
        }
    }

    fn get_tail(&self, edge: usize) -> usize {
        self.edges.as_flattened()[self.half_edges[edge]]
    }

    fn get_head(&self, edge: usize) -> usize {
        self.edges.as_flattened()[self.half_edges[edge] ^ 1]
    }

    fn get_lowpoint(&self, edge: usize) -> usize {
        self.lowpoints[edge][0]
    }

    fn sort_outgoing_edges(&mut self) {
        self.outgoing.iter_mut().for_each(|edges| edges.sort_by_key(|&edge| self.nesting_depths[edge]));
    }

    fn orient_edges(&mut self, node: usize) {
        let (height, parent_edge) = (self.heights[node], self.parent_edges[node]);
        for half_edge in std::mem::take(&mut self.incident[node]) {
            let edge = half_edge / 2;
            if self.half_edges[edge] != NONE {
                continue;
            }
            self.half_edges[edge] = half_edge;
            self.outgoing[node].push(edge);
            self.lowpoints[edge] = [height; 2];
            let head = self.get_head(edge);
            if self.heights[head] == NONE {
                (self.parent_edges[head], self.heights[head]) = (edge, height + 1);
                self.orient_edges(head);
            } else {
                self.lowpoints[edge][0] = self.heights[head];
            }
            let [low, second] = self.lowpoints[edge];
            self.nesting_depths[edge] = 2 * low as i64 + i64::from(second < height);
            if let Some(parent) = self.lowpoints.get_mut(parent_edge) {
                *parent = match low.cmp(&parent[0]) {
                    std::cmp::Ordering::Less => [low, parent[0].min(second)],
                    std::cmp::Ordering::Greater => [parent[0], parent[1].min(low)],
                    std::cmp::Ordering::Equal => [low, parent[1].min(second)],
                };
            }
        }
    }

    fn check_subtree(&mut self, node: usize) -> Option<()> {
        let parent_edge = self.parent_edges[node];
        for index in 0..self.outgoing[node].len() {
            let (edge, stack_bottom) = (self.outgoing[node][index], self.conflicts.len());
            if self.parent_edges[self.get_head(edge)] == edge {
                self.check_subtree(self.get_head(edge))?;
            } else {
                self.lowpoint_edges[edge] = edge;
                self.conflicts.push([EMPTY, Interval { low: edge, high: edge }]);
            }
            match index {
                _ if self.get_lowpoint(edge) >= self.heights[node] => {}
                0 => self.lowpoint_edges[parent_edge] = self.lowpoint_edges[edge],
                _ => self.add_constraints(edge, parent_edge, stack_bottom)?,
            }
        }
        if parent_edge != NONE {
            self.remove_back_edges(parent_edge);
        }
        Some(())
    }

    fn is_conflicting(&self, interval: Interval, edge: usize) -> bool {
        interval != EMPTY && self.get_lowpoint(interval.high) > self.get_lowpoint(edge)
    }

    /// Appends `lower` below `upper`.
    fn merge_intervals(&mut self, upper: &mut Interval, lower: Interval) {
        if *upper == EMPTY {
            *upper = lower;
        } else if lower != EMPTY {
            self.references[upper.low] = lower.high;
            upper.low = lower.low;
        }
    }

    fn add_constraints(&mut self, edge: usize, parent_edge: usize, stack_bottom: usize) -> Option<()> {
        let [mut left, mut right] = [EMPTY; 2];
        // The return edges of `edge` all go on one side.
        while self.conflicts.len() > stack_bottom {
            let interval = match self.conflicts.pop()? {
                [EMPTY, interval] | [interval, EMPTY] => interval,
                _ => return None,
            };
            if self.get_lowpoint(interval.low) > self.get_lowpoint(parent_edge) {
                self.merge_intervals(&mut right, interval);
            } else {
                self.references[interval.low] = self.lowpoint_edges[parent_edge];
            }
        }
        // Those of earlier siblings that conflict with them go on the other.
        while let Some(&[first, second]) = self.conflicts.last() {
            let (conflicting, other) = match (self.is_conflicting(first, edge), self.is_conflicting(second, edge)) {
                (false, false) => break,
                (true, true) => return None,
                (true, false) => (first, second),
                (false, true) => (second, first),
            };
            self.conflicts.pop();
            self.merge_intervals(&mut right, other);
            self.merge_intervals(&mut left, conflicting);
        }
        self.conflicts.extend(([left, right] != [EMPTY; 2]).then_some([left, right]));
        Some(())
    }

    /// Removes the return edges that end at the tail of `edge`.
    fn remove_back_edges(&mut self, edge: usize) {
        let (parent, height) = (self.get_tail(edge), self.heights[self.get_tail(edge)]);
        while let Some(&pair) = self.conflicts.last() {
            let lowpoints = pair.iter().filter(|&&interval| interval != EMPTY);
            if lowpoints.map(|interval| self.get_lowpoint(interval.low)).min() != Some(height) {
                break;
            }
            self.conflicts.pop();
            if pair[0] != EMPTY {
                self.sides[pair[0].low] = -1;
            }
        }
        if let Some(mut pair) = self.conflicts.pop() {
            for side in 0..2 {
                while pair[side].high != NONE && self.get_head(pair[side].high) == parent {
                    pair[side].high = self.references[pair[side].high];
                }
                if pair[side].high == NONE && pair[side].low != NONE {
                    (self.references[pair[side].low], self.sides[pair[side].low]) = (pair[1 - side].low, -1);
                    pair[side].low = NONE;
                }
            }
            self.conflicts.push(pair);
        }
        if let Some(&[left, right]) = self.conflicts.last().filter(|_| self.get_lowpoint(edge) < height) {
            let is_left_higher = left != EMPTY && (right == EMPTY || self.is_conflicting(left, right.high));
            self.references[edge] = if is_left_higher { left.high } else { right.high };
        }
    }

    fn resolve_side(&mut self, edge: usize) -> i64 {
        let reference = std::mem::replace(&mut self.references[edge], NONE);
        if reference != NONE {
            self.sides[edge] *= self.resolve_side(reference);
        }
        self.sides[edge]
    }

    /// `references` holds, for each node, the half-edges next to which its left and right back edges go.
    fn embed_subtree(&self, node: usize, embedding: &mut Embedding, references: &mut [[usize; 2]]) {
        for &edge in &self.outgoing[node] {
            let (head, half_edge) = (self.get_head(edge), self.half_edges[edge]);
            let starts_block = self.get_lowpoint(edge) >= self.heights[node];
            embedding.blocks[edge] = if starts_block { edge } else { embedding.blocks[self.parent_edges[node]] };
            let rotation = &mut embedding.rotations[head];
            if self.parent_edges[head] == edge {
                rotation.insert(0, half_edge ^ 1);
                references[node] = [half_edge; 2];
                self.embed_subtree(head, embedding, references);
                continue;
            }
            let side = usize::from(self.sides[edge] == 1);
            let index = rotation.iter().position(|&other| other == references[head][side]);
            rotation.insert(index.expect("a reference is incident to its node") + side, half_edge ^ 1);
            if side == 0 {
                references[head][0] = half_edge ^ 1;
            }
        }
    }
}
