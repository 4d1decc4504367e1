//! The one place where work is spread over threads. Results keep the order of their inputs.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Context;

/// Starts the threads, if they are wanted. Where the system refuses that, all work stays on the caller's thread.
fn has_threads(ctx: &Context) -> bool {
    #[cfg(feature = "parallel")]
    if ctx.is_threaded() && rayon::current_thread_index().is_none() {
        use std::error::Error;
        static HAVE_STARTED: std::sync::OnceLock<bool> = std::sync::OnceLock::new();
        // An error without a cause only says that the host has started the pool already.
        let start = || rayon::ThreadPoolBuilder::new().build_global().err();
        return *HAVE_STARTED.get_or_init(|| start().is_none_or(|error| error.source().is_none()));
    }
    ctx.is_threaded()
}

/// Maps `items`, on several threads if the context and the `parallel` feature allow it.
pub(crate) fn map<T: Send, R: Send>(
    ctx: &Context,
    items: Vec<T>,
    work: impl Fn(T) -> R + Send + Sync,
) -> Vec<R> {
    if items.len() > 1 && has_threads(ctx) {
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
    if has_threads(ctx) {
        #[cfg(feature = "parallel")]
        return rayon::join(a, b);
    }
    (a(), b())
}

/// A panic on another thread reaches the caller by itself, so a lock need not report it.
pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Like [`map`], but gives each result to `take` as soon as those before it have been taken, until that says
/// `false`. Few results are alive at a time, so they stay in the cache.
pub(crate) fn stream<T, R: Send>(
    ctx: &Context,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(R) -> bool + Send,
) {
    if has_threads(ctx) {
        #[cfg(feature = "parallel")]
        return stream_on_threads(items, work, take);
    }
    items.map(work).all(&mut take);
}

#[cfg(feature = "parallel")]
fn stream_on_threads<T, R: Send, F: FnMut(R) -> bool + Send>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    take: F,
) {
    let (items, ready) =
        (Mutex::new(Some(items.fuse().enumerate())), Mutex::new(std::collections::BTreeMap::new()));
    let (taker, threads) = (Mutex::new((0, take)), rayon::current_num_threads());
    let result_at = |index| lock(&ready).remove(&index);
    let drain = |(next, take): &mut (usize, F)| {
        while let Some(result) = result_at(*next) {
            if !take(result) {
                return *lock(&items) = None;
            }
            *next += 1;
        }
    };
    let next_item = || lock(&items).as_mut()?.next();
    let worker = || {
        while let Some((index, item)) = next_item() {
            let result = work(item);
            lock(&ready).insert(index, result);
            // Whoever is taking results will see this one too. Wait only if that is falling behind.
            let must_wait = lock(&ready).len() > 2 * threads;
            if let Some(mut taker) = if must_wait { Some(lock(&taker)) } else { taker.try_lock().ok() } {
                drain(&mut taker);
            }
        }
    };
    rayon::in_place_scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| worker()));
        worker();
    });
    drain(&mut lock(&taker));
}
