//! Bounds on input, each far above anything real, and the stack that the deepest input needs.

use std::{io, thread};

/// How deep regions may nest; and, apart from them, types, attributes, locations and affine expressions.
pub const MAX_NESTING: u32 = 2000;
/// The longest source text, in bytes.
pub const MAX_SOURCE_BYTES: usize = 1 << 31;
/// The most digits in one number.
pub const MAX_DIGITS: usize = 100_000;
/// How many bytes a text may gain, by writing out its aliases and by storing very wide integers, on top of
/// [`GROWTH_PER_BYTE`] times its length.
pub const MAX_GROWTH: u64 = 1 << 28;
/// See [`MAX_GROWTH`].
pub const GROWTH_PER_BYTE: u64 = 8;

/// Recursion this deep fits on any thread, in a debug build too.
pub const SHALLOW: u32 = 48;
const STACK_PER_LEVEL: usize = 48 << 10;

/// Runs `work`, which recurses at most `depth` levels, on a stack that is large enough.
///
/// # Panics
/// If that takes a thread, and none can be started. The reader refuses deep input in that case.
#[inline]
pub fn with_stack<T: Send>(depth: u32, work: impl FnOnce() -> T + Send) -> T {
    if depth <= SHALLOW {
        return work();
    }
    on_new_stack(depth, work).expect("deeply nested IR needs a thread with a large stack")
}

#[inline]
pub(crate) fn on_new_stack<T: Send>(depth: u32, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    let (mut work, mut outcome) = (Some(work), None);
    on_new_thread(depth, &mut || outcome = work.take().map(|work| work()))?;
    Ok(outcome.expect("the thread has run"))
}

#[cold]
fn on_new_thread(depth: u32, work: &mut (dyn FnMut() + Send)) -> io::Result<()> {
    let builder = thread::Builder::new().stack_size((depth + SHALLOW) as usize * STACK_PER_LEVEL);
    thread::scope(|scope| {
        builder.spawn_scoped(scope, work)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok(())
    })
}
