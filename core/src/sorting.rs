//! One sort for the whole crate. `slice::sort_by_key` is compiled anew for each call, in every user's first build.

use std::cmp::Ordering;

use smallvec::SmallVec;

type Positions = SmallVec<[usize; 16]>;

/// Like `slice::sort_by_key`.
#[inline]
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if let Some(sources) = sorted_positions(items.len(), &|a, b| key(&items[a]).cmp(&key(&items[b]))) {
        permute(sources, &mut |a, b| items.swap(a, b));
    }
}

/// `None` if nothing has to move.
fn sorted_positions(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Option<Positions> {
    (1..len).find(|&position| compare(position - 1, position).is_gt())?;
    let mut positions: Positions = (0..len).collect();
    positions.sort_by(|&a, &b| compare(a, b));
    Some(positions)
}

/// Brings the item at `sources[position]` to each position.
fn permute(mut sources: Positions, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut position = start;
        loop {
            let source = std::mem::replace(&mut sources[position], position);
            if source == start {
                break;
            }
            swap(position, source);
            position = source;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_short_list_sorts_as_in_the_standard_library() {
        for digits in 0..4_u32.pow(6) {
            let mut items: Vec<_> = (0..6).map(|place| (digits >> (2 * place) & 3, place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::sort_by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
