//! Tells which ops are pinned, without a look at all the ops around each where nothing pins.

use crate::prelude::*;
use crate::rewrite::PinningRef;

#[derive(Clone, Copy)]
pub(super) struct Pins {
    has_seen_one: bool,
}

impl Pins {
    pub(super) fn around(root: OpRef<'_>) -> Self {
        Self { has_seen_one: root.ancestors().any(|op| op.cast::<PinningRef<'_>>().is_some()) }
    }

    /// Takes note of an op with regions, which must be done before any question about what it holds.
    pub(super) fn see(&mut self, op: OpRef<'_>) {
        self.has_seen_one |= op.cast::<PinningRef<'_>>().is_some();
    }

    pub(super) fn holds(self, op: OpRef<'_>) -> bool {
        self.has_seen_one && op.is_pinned()
    }
}
