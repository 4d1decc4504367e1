//! What a higher layer, or a user, works out once for each kind of op.

use std::sync::OnceLock;

use super::OpSchema;
use crate::registry::OPS;

/// A side table with one entry for each kind of op, which is computed when it is first asked for.
///
/// ```
/// use opweave::prelude::*;
/// use opweave::schema::SchemaTable;
///
/// static FIELD_COUNTS: SchemaTable<usize> = SchemaTable::new(|schema| schema.fields().count());
///
/// let ctx = Context::new(&[]);
/// assert_eq!(*FIELD_COUNTS.get(Ir::new(&ctx).root().schema()), 3);
/// ```
pub struct SchemaTable<T> {
    compute: fn(&'static OpSchema) -> T,
    /// By the op's number. The entries are boxed, since a run uses few of them.
    entries: OnceLock<Box<[OnceLock<Box<T>>]>>,
}

impl<T> SchemaTable<T> {
    /// A table whose entries come from `compute`. All unregistered ops share one entry.
    pub const fn new(compute: fn(&'static OpSchema) -> T) -> Self {
        Self { compute, entries: OnceLock::new() }
    }

    /// The entry for one kind of op.
    #[inline]
    pub fn get(&self, schema: &'static OpSchema) -> &T {
        let entries = self.entries.get_or_init(|| (0..=OPS.len()).map(|_| OnceLock::new()).collect());
        entries[schema.number() as usize].get_or_init(|| Box::new((self.compute)(schema)))
    }
}
