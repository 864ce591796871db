//! Chooses a planar embedding that suits a map: side branches go outside, or else into the largest faces.

use crate::graph::find_embedding;
use crate::rng::Rng;

/// The faces of an embedding. A half-edge has its face on its right.
pub(super) struct Faces {
    /// By half-edge.
    pub indices: Vec<usize>,
    /// By face: its number of half-edges.
    pub sizes: Vec<usize>,
}

impl Faces {
    /// `rotations` lists half-edges clockwise, and together holds each of `0..half_edge_count` once.
    pub(super) fn trace<'a>(half_edge_count: usize, rotations: impl Iterator<Item = &'a [usize]>) -> Self {
        let mut successors = vec![0; half_edge_count];
        for rotation in rotations {
            for (index, &half_edge) in rotation.iter().enumerate() {
                successors[rotation[(index + 1) % rotation.len()] ^ 1] = half_edge;
            }
        }
        let mut faces = Self { indices: vec![usize::MAX; half_edge_count], sizes: Vec::new() };
        for mut half_edge in 0..half_edge_count {
            let mut size = 0;
            while faces.indices[half_edge] == usize::MAX {
                faces.indices[half_edge] = faces.sizes.len();
                (half_edge, size) = (successors[half_edge], size + 1);
            }
            faces.sizes.extend((size > 0).then_some(size));
        }
        faces
    }
}

/// The clockwise half-edges of each node of a connected planar graph, and a half-edge of the outer face.
///
/// Each biconnected block keeps its own embedding, and is then spliced into a corner of the block that it
/// hangs from.
pub(super) fn choose_embedding(node_count: usize, edges: &[[usize; 2]], rng: &mut Rng) -> (Vec<Vec<usize>>, usize) {
    let mut remaining: Vec<usize> = (0..edges.len()).collect();
    let order: Vec<usize> = std::iter::from_fn(|| rng.take_random(&mut remaining)).collect();
    let shuffled: Vec<[usize; 2]> = order.iter().map(|&edge| edges[edge]).collect();
    let embedding = find_embedding(node_count, &shuffled).expect("the graph was checked to be planar");
    let get_block = |half_edge: usize| embedding.blocks[half_edge / 2];

    let mut by_block = embedding.rotations.clone();
    by_block.iter_mut().for_each(|rotation| rotation.sort_by_key(|&half_edge| get_block(half_edge)));
    let split_blocks = |node: usize| by_block[node].chunk_by(|&first, &second| get_block(first) == get_block(second));
    let faces = Faces::trace(2 * edges.len(), (0..node_count).flat_map(split_blocks));
    // Larger faces first; ties at random.
    let mut scores: Vec<usize> = faces.sizes.iter().map(|size| 4 * size + rng.roll_below(6)).collect();

    let outer =
        (0..2 * edges.len()).max_by_key(|&half_edge| scores[faces.indices[half_edge]]).expect("there is an edge");
    scores[faces.indices[outer]] = usize::MAX;
    let root = shuffled.as_flattened()[outer];
    let mut rotations = vec![Vec::new(); node_count];
    // Each entry is a node, and a half-edge at it of the block through which it was reached.
    let mut pending = vec![(root, outer)];
    let mut is_reached = vec![false; node_count];
    is_reached[root] = true;
    while let Some((node, entry)) = pending.pop() {
        let find_best_corner = |block: &[usize], scores: &[usize]| {
            (0..block.len()).max_by_key(|&index| scores[faces.indices[block[index]]]).unwrap_or(0)
        };
        let (parents, mut children): (Vec<_>, Vec<_>) =
            split_blocks(node).partition(|block| get_block(block[0]) == get_block(entry));
        children.insert(0, parents[0]);
        for (index, block) in children.into_iter().enumerate() {
            // The corner of a half-edge follows it clockwise, so each block is cut open there.
            let corner = find_best_corner(block, &scores);
            if index > 0 {
                scores[faces.indices[block[corner]]] = usize::MAX;
            }
            rotations[node].extend(block[corner + 1..].iter().chain(&block[..=corner]));
        }
        for &half_edge in &rotations[node] {
            let head = shuffled.as_flattened()[half_edge ^ 1];
            if !std::mem::replace(&mut is_reached[head], true) {
                pending.push((head, half_edge ^ 1));
            }
        }
    }
    let restore_order = |half_edge: usize| 2 * order[half_edge / 2] + half_edge % 2;
    rotations.iter_mut().flatten().for_each(|half_edge| *half_edge = restore_order(*half_edge));
    (rotations, restore_order(outer))
}
