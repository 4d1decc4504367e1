//! The data that a file keeps apart from its operations.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Weak};

use crate::attrs::BString;

/// The section `{-# ... #-}` of a file: groups of named values, in the order in which they were read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Resources {
    /// By dialect. The data of a `dense_resource` is in the group `builtin`.
    pub dialect: Vec<(String, Vec<(BString, Resource)>)>,
    /// By the tool that wrote them.
    pub external: Vec<(String, Vec<(BString, Resource)>)>,
}

/// One value among [`Resources`].
#[derive(Clone, Debug, PartialEq)]
pub enum Resource {
    /// `true` or `false`.
    Bool(bool),
    /// Any string that does not begin with `0x`.
    String(BString),
    /// Bytes, and the alignment that they need in memory.
    Blob {
        /// A power of two.
        alignment: u32,
        /// The bytes.
        data: Vec<u8>,
    },
}

/// [`Resources`] that the copies of an IR share, until one of them changes its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SharedResources(Arc<Resources>);

impl SharedResources {
    /// Points elsewhere after any change. Holding it makes no change copy the data.
    pub(crate) fn identity(&self) -> Weak<Resources> {
        Arc::downgrade(&self.0)
    }

    pub(crate) fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for SharedResources {
    type Target = Resources;

    fn deref(&self) -> &Resources {
        &self.0
    }
}

impl DerefMut for SharedResources {
    fn deref_mut(&mut self) -> &mut Resources {
        Arc::make_mut(&mut self.0)
    }
}
