//! An array that takes memory only where it has been written to.

use std::ops::{Index, IndexMut};

const PAGE: usize = 256;

/// Every index has the default until it is written to. Only written pages take time and memory, so work on each
/// function of a large module does not pay for the whole module each time.
#[derive(Clone, Debug, Default)]
pub(crate) struct PagedVec<T> {
    pages: Vec<Option<Box<[T; PAGE]>>>,
    /// The page that `pages` begins with.
    first: usize,
    default: T,
}

impl<T> PagedVec<T> {
    pub(crate) fn filled_with(default: T) -> Self {
        Self { pages: Vec::new(), first: 0, default }
    }

    pub(crate) fn default_item(&self) -> &T {
        &self.default
    }

    /// The items of the pages that have been written to, with their indices.
    pub(crate) fn into_written(self) -> impl Iterator<Item = (usize, T)> {
        let pages =
            self.pages.into_iter().zip(self.first..).filter_map(|(page, number)| Some((page?, number)));
        pages.flat_map(|(page, number)| (number * PAGE..).zip((page as Box<[T]>).into_vec()))
    }
}

impl<T: Clone> PagedVec<T> {
    #[cold]
    fn add_page(&mut self, page: usize) {
        if self.pages.is_empty() {
            self.first = page;
        } else if page < self.first {
            // Growing by at least the length keeps a run of ever lower pages linear.
            let more = (self.first - page).max(self.pages.len()).min(self.first);
            let old = std::mem::replace(&mut self.pages, vec![None; more]);
            self.pages.extend(old);
            self.first -= more;
        }
        self.pages.resize(self.pages.len().max(page - self.first + 1), None);
        self.pages[page - self.first] = vec![self.default.clone(); PAGE].try_into().ok();
    }
}

impl<T> Index<usize> for PagedVec<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        match self.pages.get((index / PAGE).wrapping_sub(self.first)) {
            Some(Some(page)) => &page[index % PAGE],
            _ => &self.default,
        }
    }
}

impl<T: Clone> IndexMut<usize> for PagedVec<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        if !matches!(self.pages.get((index / PAGE).wrapping_sub(self.first)), Some(Some(_))) {
            self.add_page(index / PAGE);
        }
        &mut self.pages[index / PAGE - self.first].as_mut().expect("the page was just added")[index % PAGE]
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn indices_may_come_in_any_order() {
        let (mut table, indices) = (super::PagedVec::default(), [50_000, 49_000, 3, 900_000, 1023, 1024]);
        indices.into_iter().for_each(|index| table[index] = index);
        let written: Vec<_> = (0..1_000_000).filter(|&index| table[index] != 0).collect();
        assert_eq!(written, [3, 1023, 1024, 49_000, 50_000, 900_000]);
        assert!(written.into_iter().all(|index| table[index] == index));
    }
}
