//! Growth for arrays that may get very long.
//!
//! Room that is never used is never touched, so it costs nothing, while growing copies an array to other pages. So
//! these arrays grow in few, large steps.

/// Most allocators keep blocks up to this size at hand.
const SMALL_BYTES: usize = 1000;
const LARGE_BYTES: usize = 1 << 20;
/// Allocators map a block above this size on its own. It grows without a copy, and goes back to the system when freed.
const MOST_HEAP_BYTES: usize = 32 << 20;

/// Like `Vec::reserve`.
#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, count: usize) {
    if items.capacity() - items.len() < count {
        grow(items, count, MOST_HEAP_BYTES);
    }
}

/// Pushes to a table that is dropped before the IR is. Once large it leaves the heap, where it would stay resident.
#[inline]
pub(crate) fn push_temporary<T>(items: &mut Vec<T>, item: T) {
    if items.capacity() == items.len() {
        grow(items, 1, LARGE_BYTES);
    }
    items.push(item);
}

#[cold]
fn grow<T>(items: &mut Vec<T>, count: usize, most_in_heap: usize) {
    let bytes = (7 * size_of_val(&items[..])).max(SMALL_BYTES);
    let bytes = if bytes > most_in_heap { MOST_HEAP_BYTES } else { bytes };
    // Other systems count untouched room as used, and address space may be limited.
    if !cfg!(unix) || items.try_reserve(count.max(bytes / size_of::<T>())).is_err() {
        items.reserve(count);
    }
}
