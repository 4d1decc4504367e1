//! Growth for arrays that may get very long.
//!
//! Room that is never used is never touched, so it costs nothing. Growing copies an array to fresh pages, and the
//! allocator may keep the old ones. So these arrays grow in few, large steps.

/// Most allocators keep blocks up to this size at hand.
const SMALL_BYTES: usize = 1000;
const LARGE_BYTES: usize = 1 << 20;
/// Allocators map a block of this size on its own. It grows without a copy, and goes back to the system when freed.
const MAPPED_BYTES: usize = 33 << 20;

/// Like `Vec::reserve`.
#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, count: usize) {
    if items.capacity() - items.len() < count {
        grow(items, count);
    }
}

#[cold]
fn grow<T>(items: &mut Vec<T>, count: usize) {
    let bytes = match 7 * size_of_val(&items[..]) {
        LARGE_BYTES.. => MAPPED_BYTES,
        bytes => bytes.max(SMALL_BYTES),
    };
    // Other systems count untouched room as used, and address space may be limited.
    if !cfg!(unix) || items.try_reserve(count.max(bytes / size_of::<T>())).is_err() {
        items.reserve(count);
    }
}
