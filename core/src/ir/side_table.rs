//! Facts about ops, values, blocks or regions, kept beside the IR.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use super::{Block, Op, Region, Relocation, Value};
use crate::paged_vec::PagedVec;

/// A handle that can be the key of a [`SideTable`]: an [`Op`], a [`Value`], a [`Block`] or a [`Region`].
pub trait Node: sealed::Handle {}

mod sealed {
    pub trait Handle: Copy {
        fn new(index: u32, arena: u32) -> Self;
        /// The index and the tag of the IR.
        fn parts(self) -> (u32, u32);
        fn relocated(self, moved: &super::Relocation) -> Option<Self>;
    }
}

macro_rules! nodes {
    ($($handle:ident $relocate:ident;)*) => {$(
        impl Node for $handle {}

        impl sealed::Handle for $handle {
            fn new(index: u32, arena: u32) -> Self {
                Self { index, arena }
            }

            #[inline]
            fn parts(self) -> (u32, u32) {
                (self.index, self.arena)
            }

            fn relocated(self, moved: &Relocation) -> Option<Self> {
                moved.$relocate(self)
            }
        }
    )*};
}

nodes! {
    Op op;
    Value value;
    Block block;
    Region region;
}

/// A fact for each node of one kind, found by its index, with no hashing.
///
/// Every node has the default until something else is written, also one that is created later. The table takes memory
/// only near the nodes that were written to, so one for each function of a large module is cheap.
///
/// ```
/// use opweave::ir::SideTable;
/// use opweave::prelude::*;
///
/// let ctx = Context::new(&[]);
/// let ir = Ir::parse(&ctx, "module { module {} }")?;
/// let mut depths = SideTable::<Op, u32>::default();
/// for op in ir.root().walk().skip(1) {
///     depths[op.id()] = depths[op.parent().unwrap().id()] + 1;
/// }
/// assert_eq!(depths[ir.body().first_op().unwrap().id()], 1);
/// # Ok::<(), Diagnostics>(())
/// ```
///
/// # Panics
/// Indexing panics if the table was written to with a handle of another IR, or from before a compaction.
#[derive(Clone, Debug)]
pub struct SideTable<K, T> {
    facts: PagedVec<T>,
    /// The tag of the IR that the keys are of; zero until the first write.
    arena: u32,
    key: PhantomData<fn(K)>,
}

impl<K, T: Default> Default for SideTable<K, T> {
    fn default() -> Self {
        Self::filled_with(T::default())
    }
}

impl<K, T> SideTable<K, T> {
    /// A table in which every node has `default`.
    pub fn filled_with(default: T) -> Self {
        Self { facts: PagedVec::filled_with(default), arena: 0, key: PhantomData }
    }
}

impl<K: Node, T> SideTable<K, T> {
    /// Whether `key` may index it.
    #[inline]
    pub(super) fn accepts(&self, key: K) -> bool {
        self.arena == key.parts().1 || self.arena == 0
    }

    #[inline]
    fn position(&self, key: K) -> usize {
        assert!(self.accepts(key), "this side table is for another `Ir`, or is older than a compaction");
        key.parts().0 as usize
    }
}

impl<K: Node, T: Clone> SideTable<K, T> {
    /// The same facts, under the handles that [`Ir::compact`](super::Ir::compact) has given their nodes.
    pub fn relocated(self, moved: &Relocation) -> Self {
        let mut table = Self::filled_with(self.facts.default_item().clone());
        for (index, fact) in self.facts.into_written() {
            if let Some(key) = K::new(index as u32, self.arena).relocated(moved) {
                table[key] = fact;
            }
        }
        table
    }
}

impl<K: Node, T> Index<K> for SideTable<K, T> {
    type Output = T;

    #[inline]
    fn index(&self, key: K) -> &T {
        &self.facts[self.position(key)]
    }
}

impl<K: Node, T: Clone> IndexMut<K> for SideTable<K, T> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut T {
        let position = self.position(key);
        self.arena = key.parts().1;
        &mut self.facts[position]
    }
}
