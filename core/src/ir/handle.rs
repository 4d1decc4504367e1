//! Handles: an index, and the tag of the IR that it is an index into.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU32, Ordering};

use super::storage::ERASED;

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name {
            pub(super) index: u32,
            pub(super) arena: u32,
        }

        impl $name {
            /// A small number that no other node of this kind in its IR has, for tables on the side.
            #[inline]
            pub fn index(self) -> usize {
                self.index as usize
            }
        }

        impl Hash for $name {
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                state.write_u32(self.index);
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}#{}", stringify!($name), self.index)
            }
        }
    )*};
}

handles! {
    /// An operation of any kind.
    Op;
    /// The result of an operation, or the argument of a block.
    Value;
    /// A list of operations, with arguments.
    Block;
    /// A list of blocks.
    Region;
}

/// In the struct of an op, this asks for a new region with no block.
impl Default for Region {
    fn default() -> Self {
        Self { index: 0, arena: 0 }
    }
}

/// An operation that is known to be an `O`.
pub struct Id<O>(Op, PhantomData<fn() -> O>);

impl<O> Id<O> {
    /// For generated code, which has checked the kind.
    #[doc(hidden)]
    pub fn unchecked(op: Op) -> Self {
        Self(op, PhantomData)
    }
}

impl<O> From<Id<O>> for Op {
    fn from(id: Id<O>) -> Self {
        id.0
    }
}

impl<O> Clone for Id<O> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<O> Copy for Id<O> {}

impl<O> PartialEq for Id<O> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<O> Eq for Id<O> {}

impl<O> Hash for Id<O> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<O> fmt::Debug for Id<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A tag for a new IR. Zero is never one.
pub(super) fn new_arena() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed).max(1)
}

#[inline]
pub(super) fn check(kind: &str, is_ours: bool, owner: impl FnOnce() -> u32) {
    if !is_ours || owner() == ERASED {
        refuse(kind, is_ours);
    }
}

#[cold]
fn refuse(kind: &str, is_ours: bool) -> ! {
    panic!(
        "this {kind} {}",
        if is_ours {
            "has been erased"
        } else {
            "belongs to another `Ir`, or is older than a compaction or a pipeline"
        }
    )
}
