//! Tells whether an IR has been edited.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};

use super::Ir;

/// A state of one IR. If two are equal, no op, value, block or region has changed between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision {
    arena: u32,
    edit_count: u64,
}

impl Ir<'_> {
    /// The present state, for telling later whether facts that were worked out now still hold.
    ///
    /// ```
    /// # use opweave::prelude::*;
    /// let ctx = Context::new(&[]);
    /// let mut ir = Ir::new(&ctx);
    /// let before = ir.revision();
    /// assert_eq!(ir.revision(), before);
    /// ir.set_attr(ir.root().id(), "my.mark", Some(Attr::UNIT));
    /// assert_ne!(ir.revision(), before);
    /// ```
    pub fn revision(&self) -> Revision {
        let flags = [
            &self.ops.is_edited,
            &self.values.is_edited,
            &self.uses.is_edited,
            &self.blocks.is_edited,
            &self.regions.is_edited,
            &self.arguments.is_edited,
            &self.words.is_edited,
        ];
        if flags.iter().any(|flag| flag.load(Acquire)) {
            // The count rises first, so that another reader that finds the flags clear finds the new count too.
            self.edit_count.fetch_add(1, AcqRel);
            flags.iter().for_each(|flag| flag.store(false, Release));
        }
        Revision { arena: self.arena, edit_count: self.edit_count.load(Acquire) }
    }
}
