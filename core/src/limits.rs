//! Bounds on input, each far above anything real, and the stack that the deepest input needs.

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
#[inline]
pub fn with_stack<T: Send>(depth: u32, work: impl FnOnce() -> T + Send) -> T {
    if depth <= SHALLOW {
        return work();
    }
    let (mut work, mut outcome) = (Some(work), None);
    on_new_stack(depth, &mut || outcome = work.take().map(|work| work()));
    outcome.expect("the thread has run")
}

#[cold]
fn on_new_stack(depth: u32, work: &mut (dyn FnMut() + Send)) {
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size((depth + SHALLOW) as usize * STACK_PER_LEVEL)
            .spawn_scoped(scope, work)
            .expect("deeply nested IR needs a thread with a large stack")
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
