//! The arrays that hold the nodes of an IR.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicBool;

use crate::room::make_room;

/// One of the arrays of an IR. It notes each access that could change it, so no edit can be missed.
pub(super) struct Column<T> {
    nodes: Vec<T>,
    pub(super) is_edited: AtomicBool,
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Column<T> {
    fn from(nodes: Vec<T>) -> Self {
        Self { nodes, is_edited: AtomicBool::new(true) }
    }
}

impl<T: Clone> Clone for Column<T> {
    fn clone(&self) -> Self {
        self.nodes.clone().into()
    }
}

impl<T> Column<T> {
    pub(super) fn into_iter(self) -> std::vec::IntoIter<T> {
        self.nodes.into_iter()
    }

    #[inline]
    pub(super) fn push(&mut self, node: T) {
        self.make_room(1);
        self.deref_mut().push(node);
    }

    #[inline]
    pub(super) fn make_room(&mut self, count: usize) {
        make_room(&mut self.nodes, count);
    }
}

impl<T> Deref for Column<T> {
    type Target = Vec<T>;

    #[inline]
    fn deref(&self) -> &Vec<T> {
        &self.nodes
    }
}

impl<T> DerefMut for Column<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        *self.is_edited.get_mut() = true;
        &mut self.nodes
    }
}
