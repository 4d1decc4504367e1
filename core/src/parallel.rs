//! The one place where work is spread over threads. Results keep the order of their inputs.

use crate::Context;

/// Maps `items`, on several threads if the context and the `parallel` feature allow it.
pub(crate) fn map<T: Send, R: Send>(
    ctx: &Context,
    items: Vec<T>,
    work: impl Fn(T) -> R + Send + Sync,
) -> Vec<R> {
    if items.len() > 1 && ctx.is_threaded() {
        #[cfg(feature = "parallel")]
        {
            use rayon::prelude::*;
            return items.into_par_iter().map(work).collect();
        }
    }
    items.into_iter().map(work).collect()
}

/// With fewer operations than this, starting threads costs more than it saves.
pub(crate) const MIN_OPS: usize = 4096;

/// Into how many pieces work is cut, so that threads that finish early find more.
pub(crate) const PIECES: usize = 64;

/// Runs `a` and `b`, side by side if that is allowed.
pub(crate) fn join<A: Send, B: Send>(
    ctx: &Context,

    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if ctx.is_threaded() {
        #[cfg(feature = "parallel")]
        return rayon::join(a, b);
    }
    (a(), b())
}
