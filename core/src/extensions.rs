//! Values that the layers above keep in a context, which knows nothing of them.

use std::any::Any;
use std::sync::OnceLock;

use crate::Context;

/// Something that is worked out once for each [`Context`], such as a table of its dialects' patterns or a cache.
///
/// ```
/// use opweave::{Context, Extension};
///
/// struct OpCount(usize);
///
/// impl Extension for OpCount {
///     fn new(ctx: &Context) -> Self {
///         Self(ctx.ops().count())
///     }
/// }
///
/// assert_eq!(Context::new(&[]).extension::<OpCount>().0, 2);
/// ```
pub trait Extension: Any + Send + Sync {
    /// The value for `ctx`. It is made anew after a setting of the context has changed.
    fn new(ctx: &Context) -> Self;
}

/// A list that only grows, so that reading takes no lock. A context has few extensions.
#[derive(Default)]
pub(crate) struct Extensions(OnceLock<Box<Entry>>);

struct Entry {
    /// A `OnceLock` of the extension, which is filled outside the list's locks, since one may ask for another.
    slot: Box<dyn Any + Send + Sync>,
    rest: Extensions,
}

impl Context {
    /// This context's `T`, which is made when it is first asked for.
    pub fn extension<T: Extension>(&self) -> &T {
        let mut list = &self.extensions;
        loop {
            let new =
                || Box::new(Entry { slot: Box::new(OnceLock::<T>::new()), rest: Extensions::default() });
            let entry = list.0.get_or_init(new);
            match entry.slot.downcast_ref::<OnceLock<T>>() {
                Some(slot) => return slot.get_or_init(|| T::new(self)),
                None => list = &entry.rest,
            }
        }
    }
}
