//! The edges of a graph, grouped by the node that they leave.
//!
//! Following links in the IR misses the cache at each step. Searches are several times quicker if one sweep first
//! copies the edges here.

pub(crate) struct Adjacency<T> {
    /// Where the edges of each node begin, and then the end.
    starts: Vec<u32>,
    targets: Vec<T>,
}

impl<T: Copy> Adjacency<T> {
    /// The edges of one node keep their order.
    pub(crate) fn new(nodes: usize, edges: &[(u32, T)]) -> Self {
        let mut starts = vec![0_u32; nodes + 1];
        edges.iter().for_each(|&(from, _)| starts[from as usize] += 1);
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        let mut targets: Vec<_> = edges.iter().map(|&(_, to)| to).collect();
        for &(from, to) in edges.iter().rev() {
            starts[from as usize] -= 1;
            targets[starts[from as usize] as usize] = to;
        }
        Self { starts, targets }
    }

    #[inline]
    pub(crate) fn from(&self, node: usize) -> &[T] {
        &self.targets[self.starts[node] as usize..self.starts[node + 1] as usize]
    }
}
