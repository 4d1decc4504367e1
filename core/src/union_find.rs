//! Disjoint sets of numbers, as a forest in which each member links to another, and a leader to itself.

/// The leader of a member's set. The search halves the path that it takes.
pub(crate) fn leader(links: &mut [usize], mut member: usize) -> usize {
    while links[member] != member {
        links[member] = links[links[member]];
        member = links[member];
    }
    member
}
