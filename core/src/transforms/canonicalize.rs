//! `--canonicalize`

use crate::prelude::*;

/// Folds ops, applies their canonical forms, and removes dead code.
#[derive(Pass, Default)]
#[pass(name = "canonicalize")]
pub struct Canonicalize {
    /// Whether to remove needless block arguments.
    pub region_simplify: RegionSimplify,
    /// How often patterns may apply before the pass fails; a negative number asks for the usual bound.
    pub max_num_rewrites: Option<i64>,
    /// Has no effect: the pass always goes on until nothing changes.
    pub max_iterations: Option<i64>,
    /// Has no effect: ops are always visited from the top.
    pub top_down: bool,
    /// Has no effect: patterns that do not settle are always an error.
    pub test_convergence: bool,
}

/// How far [`Canonicalize`] simplifies blocks. Unreachable ones are always removed.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(integer = 32)]
pub enum RegionSimplify {
    /// Block arguments stay.
    Disabled,
    /// Block arguments that are dead or always the same go.
    #[default]
    Normal,
    /// The same as `Normal`.
    Aggressive,
}

impl LocalPass for Canonicalize {
    fn run_on_unit(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let driver = Greedy::new(PatternSet::canonical())
            .simplifies_blocks(self.region_simplify != RegionSimplify::Disabled);
        let limit = self.max_num_rewrites.and_then(|limit| usize::try_from(limit).ok());
        Ok(limit.map_or(driver, |limit| driver.max_rewrites(limit)).run(ir, root)?)
    }
}
