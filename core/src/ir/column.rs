//! The arrays that hold the nodes of an IR.

use std::ops::{Deref, DerefMut};

use crate::room::make_room;

/// One of the arrays of an IR. It notes each access that could change it, so no edit can be missed.
#[derive(Clone)]
pub(super) struct Column<T> {
    nodes: Vec<T>,
    pub(super) is_edited: bool,
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self { nodes: Vec::new(), is_edited: false }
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
        self.is_edited = true;
        &mut self.nodes
    }
}
