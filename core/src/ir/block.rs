//! Reads blocks and regions.

use std::fmt;

use super::list::Pool;
use super::storage::{BlockData, present};
use super::{Block, Ir, List, OpRef, Region, ValueRef, Values};
use crate::schema::Traits;

/// A block, to read.
#[derive(Clone, Copy)]
pub struct BlockRef<'ir> {
    pub(super) ir: &'ir Ir<'ir>,
    pub(super) index: u32,
}

/// A region, to read.
#[derive(Clone, Copy)]
pub struct RegionRef<'ir> {
    pub(super) ir: &'ir Ir<'ir>,
    pub(super) index: u32,
}

impl<'ir> BlockRef<'ir> {
    #[inline]
    pub(super) fn at(ir: &'ir Ir<'ir>, index: u32) -> Option<Self> {
        present(index).map(|index| Self { ir, index })
    }

    #[inline]
    fn data(self) -> &'ir BlockData {
        &self.ir.blocks[self.index as usize]
    }

    /// The handle, which does not borrow the IR.
    #[inline]
    pub fn id(self) -> Block {
        Block { index: self.index, arena: self.ir.arena }
    }

    /// The IR that holds it.
    pub fn ir(self) -> &'ir Ir<'ir> {
        self.ir
    }

    /// Its arguments.
    #[inline]
    pub fn arguments(self) -> Values<'ir> {
        List::new(self.ir, Pool::Arguments, self.data().arguments)
    }

    /// Its operations, in order.
    #[inline]
    pub fn ops(self) -> impl Iterator<Item = OpRef<'ir>> + Clone {
        std::iter::successors(self.first_op(), |op| op.next())
    }

    /// Its first operation.
    #[inline]
    pub fn first_op(self) -> Option<OpRef<'ir>> {
        OpRef::at(self.ir, self.data().first_op)
    }

    /// Its last operation.
    #[inline]
    pub fn last_op(self) -> Option<OpRef<'ir>> {
        OpRef::at(self.ir, self.data().last_op)
    }

    /// Its last operation, if that is declared as a terminator.
    pub fn terminator(self) -> Option<OpRef<'ir>> {
        self.last_op().filter(|op| op.has(Traits::TERMINATOR))
    }

    /// The blocks that its last operation may branch to.
    pub fn successors(self) -> List<'ir, Self> {
        self.last_op().map_or(List::new(self.ir, Pool::Successors, Default::default()), OpRef::successors)
    }

    /// Each branch to this block: the operation, and which of its successors this is. In no fixed order.
    pub fn branches(self) -> impl Iterator<Item = (OpRef<'ir>, usize)> + Clone {
        let label = ValueRef { ir: self.ir, index: self.data().label };
        label.uses().map(|edge| (edge.user, edge.index - edge.user.operands().len()))
    }

    /// The block of each branch to this one. In no fixed order.
    pub fn predecessors(self) -> impl Iterator<Item = Self> + Clone {
        self.branches().filter_map(|(branch, _)| branch.block())
    }

    /// The region that holds it.
    #[inline]
    pub fn region(self) -> Option<RegionRef<'ir>> {
        present(self.data().region).map(|index| RegionRef { ir: self.ir, index })
    }

    /// The operation that holds it.
    #[inline]
    pub fn parent(self) -> Option<OpRef<'ir>> {
        self.region()?.parent()
    }

    /// The next block of its region.
    #[inline]
    pub fn next(self) -> Option<Self> {
        Self::at(self.ir, self.data().next)
    }

    /// Whether no block comes before it.
    #[inline]
    pub fn is_entry(self) -> bool {
        present(self.data().previous).is_none()
    }
}

impl<'ir> RegionRef<'ir> {
    /// The handle, which does not borrow the IR.
    #[inline]
    pub fn id(self) -> Region {
        Region { index: self.index, arena: self.ir.arena }
    }

    /// The IR that holds it.
    pub fn ir(self) -> &'ir Ir<'ir> {
        self.ir
    }

    /// Its first block, where control enters.
    #[inline]
    pub fn entry(self) -> Option<BlockRef<'ir>> {
        BlockRef::at(self.ir, self.ir.regions[self.index as usize].first_block)
    }

    /// Its last block.
    pub fn last_block(self) -> Option<BlockRef<'ir>> {
        BlockRef::at(self.ir, self.ir.regions[self.index as usize].last_block)
    }

    /// Its block, if it has exactly one.
    #[inline]
    pub fn only_block(self) -> Option<BlockRef<'ir>> {
        self.entry().filter(|entry| entry.next().is_none())
    }

    /// Its blocks, in order.
    #[inline]
    pub fn blocks(self) -> impl Iterator<Item = BlockRef<'ir>> + Clone {
        std::iter::successors(self.entry(), |block| block.next())
    }

    /// The operations of all its blocks, but not those nested in them.
    pub fn ops(self) -> impl Iterator<Item = OpRef<'ir>> + Clone {
        self.blocks().flat_map(BlockRef::ops)
    }

    /// The arguments of its first block; none if it has no block.
    pub fn arguments(self) -> Values<'ir> {
        self.entry().map_or(List::new(self.ir, Pool::Arguments, Default::default()), BlockRef::arguments)
    }

    /// Whether it has no block.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.entry().is_none()
    }

    /// The operation that holds it.
    #[inline]
    pub fn parent(self) -> Option<OpRef<'ir>> {
        OpRef::at(self.ir, self.ir.regions[self.index as usize].op)
    }

    /// Which of the regions of its operation it is.
    #[inline]
    pub fn position(self) -> usize {
        self.ir.regions[self.index as usize].position as usize
    }

    /// Whether the order of its operations says nothing, so that a value may be used before its definition.
    #[inline]
    pub fn is_graph(self) -> bool {
        self.only_block().is_some() && self.parent().is_none_or(|op| op.may_have(Traits::GRAPH_REGION))
    }
}

macro_rules! compare_by_handle {
    ($($view:ident)*) => {$(
        impl PartialEq for $view<'_> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.id() == other.id()
            }
        }

        impl Eq for $view<'_> {}

        impl fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.id().fmt(f)
            }
        }
    )*};
}

compare_by_handle!(BlockRef RegionRef ValueRef);
