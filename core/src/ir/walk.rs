//! Visits nested operations. Walks follow parent links, so they need no stack at any depth.

use super::{BlockRef, OpRef, RegionRef};

/// An operation and all that it holds, each before its contents.
#[derive(Clone)]
pub struct Walk<'ir> {
    root: OpRef<'ir>,
    last: Option<OpRef<'ir>>,
    enters: bool,
}

impl<'ir> Walk<'ir> {
    #[inline(never)]
    fn next_outside(&self, last: OpRef<'ir>) -> Option<OpRef<'ir>> {
        last.ancestors().take_while(|op| *op != self.root).find_map(OpRef::next_in_parent)
    }

    /// Leaves out the contents of the operation that was visited last.
    pub fn skip_contents(&mut self) {
        self.enters = false;
    }
}

impl<'ir> Iterator for Walk<'ir> {
    type Item = OpRef<'ir>;

    #[inline(always)]
    fn next(&mut self) -> Option<OpRef<'ir>> {
        let next =
            match self.last {
                None => self.root,
                Some(last) => self.enters.then(|| last.first_inside()).flatten().or_else(|| {
                    last.next().filter(|_| last != self.root).or_else(|| self.next_outside(last))
                })?,
            };
        (self.last, self.enters) = (Some(next), true);
        Some(next)
    }
}

impl<'ir> OpRef<'ir> {
    /// This operation and all that it holds, in the order of the text.
    pub fn walk(self) -> Walk<'ir> {
        Walk { root: self, last: None, enters: true }
    }

    /// This operation and all that it holds, each after its contents.
    pub fn walk_post_order(self) -> impl Iterator<Item = Self> + Clone {
        std::iter::successors(Some(self.innermost_first()), move |&op| {
            (op != self).then(|| op.next_in_parent().map(Self::innermost_first).or_else(|| op.parent()))?
        })
    }

    fn innermost_first(self) -> Self {
        std::iter::successors(Some(self), |op| op.first_inside()).last().unwrap_or(self)
    }

    #[inline]
    fn first_inside(self) -> Option<Self> {
        if self.has_extras() { self.first_in_regions(0) } else { None }
    }

    #[inline(never)]
    fn first_in_regions(self, from: usize) -> Option<Self> {
        self.regions().slice(from..).iter().find_map(|region| region.blocks().find_map(BlockRef::first_op))
    }

    /// The next op that has the same parent, in this block or a later one.
    #[inline]
    fn next_in_parent(self) -> Option<Self> {
        self.next().or_else(|| self.first_after_block())
    }

    fn first_after_block(self) -> Option<Self> {
        let block = self.block()?;
        std::iter::successors(block.next(), |block| block.next()).find_map(BlockRef::first_op).or_else(|| {
            let region = block.region()?;
            region.parent()?.first_in_regions(region.position() + 1)
        })
    }
}

impl<'ir> RegionRef<'ir> {
    /// All operations in the region, at any depth, in the order of the text.
    pub fn walk(self) -> impl Iterator<Item = OpRef<'ir>> + Clone {
        self.ops().flat_map(OpRef::walk)
    }
}
