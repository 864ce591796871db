//! Union-find (disjoint sets) over the integers from 0.

#[derive(Clone, Debug, Default)]
pub(crate) struct UnionFind {
    /// Never greater than the element itself, so a set's root is its smallest element.
    parents: Vec<u32>,
}

impl UnionFind {
    pub(crate) fn new(element_count: usize) -> Self {
        Self { parents: (0..element_count as u32).collect() }
    }

    /// The root of the set that contains `element`.
    #[inline]
    pub(crate) fn find(&mut self, mut element: u32) -> u32 {
        loop {
            let parent = self.parents[element as usize];
            if parent == element {
                return element;
            }
            let grandparent = self.parents[parent as usize];
            self.parents[element as usize] = grandparent;
            element = grandparent;
        }
    }

    /// Merges the sets of `a` and `b`, and returns whether they were disjoint.
    #[inline]
    pub(crate) fn union(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// The label of each element's set, numbered in order of the roots, and the number of sets.
    pub(crate) fn into_labels(mut self) -> (Vec<u32>, u32) {
        let mut count = 0;
        for element in 0..self.parents.len() {
            let parent = self.parents[element] as usize;
            let is_root = parent == element;
            self.parents[element] = if is_root { count } else { self.parents[parent] };
            count += u32::from(is_root);
        }
        (self.parents, count)
    }
}
