//! `Copy` ranges of values, regions and blocks, which allocate nothing.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Bound, Range, RangeBounds};

use super::storage::Span;
use super::{BlockRef, Ir, RegionRef, Value};
use crate::types::Type;

/// Where a range lies.
#[derive(Clone, Copy)]
pub(super) enum Pool {
    Operands,
    Results,
    Arguments,
    Successors,
    Regions,
}

/// A range of values, regions or blocks.
pub struct List<'ir, T> {
    ir: &'ir Ir<'ir>,
    pool: Pool,
    span: Span,
    item: PhantomData<T>,
}

/// Operands, results or block arguments.
pub type Values<'ir> = List<'ir, Value>;

/// What a [`List`] can hold.
pub trait Item<'ir>: Copy {
    #[doc(hidden)]
    fn at(list: List<'ir, Self>, slot: u32) -> Self;
}

impl<'ir> Item<'ir> for Value {
    #[inline]
    fn at(List { ir, pool, .. }: List<'ir, Self>, slot: u32) -> Self {
        let index = match pool {
            Pool::Operands => ir.uses[slot as usize].value,
            Pool::Arguments => ir.arguments[slot as usize].value,
            _ => slot,
        };
        Self { index, arena: ir.arena }
    }
}

impl<'ir> Item<'ir> for BlockRef<'ir> {
    #[inline]
    fn at(List { ir, .. }: List<'ir, Self>, slot: u32) -> Self {
        Self { ir, index: ir.values[ir.uses[slot as usize].value as usize].owner.block() }
    }
}

impl<'ir> Item<'ir> for RegionRef<'ir> {
    #[inline]
    fn at(List { ir, .. }: List<'ir, Self>, slot: u32) -> Self {
        Self { ir, index: ir.words[slot as usize] }
    }
}

impl<T> Clone for List<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<'_, T> {}

impl<'ir, T: Item<'ir>> List<'ir, T> {
    #[inline]
    pub(super) fn new(ir: &'ir Ir<'ir>, pool: Pool, span: Span) -> Self {
        Self { ir, pool, span, item: PhantomData }
    }

    /// The number of items.
    #[inline]
    pub fn len(self) -> usize {
        self.span.len as usize
    }

    /// Whether there is no item.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.span.len == 0
    }

    /// The item at `index`, if there is one.
    #[inline]
    pub fn get(self, index: usize) -> Option<T> {
        (index < self.len()).then(|| T::at(self, self.span.start + index as u32))
    }

    /// The item at `index`.
    ///
    /// # Panics
    /// If there is none.
    #[inline]
    #[track_caller]
    pub fn at(self, index: usize) -> T {
        self.get(index).expect("the index lies beyond the end of the list")
    }

    /// The first item.
    #[inline]
    pub fn first(self) -> Option<T> {
        self.get(0)
    }

    /// The last item.
    pub fn last(self) -> Option<T> {
        self.get(self.len().wrapping_sub(1))
    }

    /// The items that lie in `range`.
    #[inline]
    pub fn slice(self, range: impl RangeBounds<usize>) -> Self {
        let end = match range.end_bound() {
            Bound::Included(&last) => last + 1,
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.len(),
        };
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before + 1,
            Bound::Unbounded => 0,
        };
        let end = end.min(self.len()) as u32;
        let start = start.min(end as usize) as u32;
        Self { span: Span { start: self.span.start + start, len: end - start }, ..self }
    }

    /// The items, in order.
    #[inline]
    pub fn iter(self) -> Iter<'ir, T> {
        Iter { list: self, slots: self.span.range() }
    }

    /// The items, in a list that does not borrow the IR.
    pub fn to_vec(self) -> Vec<T> {
        self.iter().collect()
    }
}

impl<'ir> Values<'ir> {
    /// Where it lies among `operands`, if it is a slice of them.
    pub fn range_in(self, operands: Self) -> Option<Range<usize>> {
        let start = self.span.start.checked_sub(operands.span.start)? as usize;
        let range = start..start + self.len();
        (matches!(self.pool, Pool::Operands) && range.end <= operands.len()).then_some(range)
    }

    /// The type of each value.
    #[inline]
    pub fn types(self) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone + 'ir {
        self.span.range().map(move |slot| self.ir.values[<Value as Item<'_>>::at(self, slot).index()].ty)
    }
}

impl<'ir, T: Item<'ir> + PartialEq> PartialEq for List<'ir, T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<'ir, T: Item<'ir> + fmt::Debug> fmt::Debug for List<'ir, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<'ir, T: Item<'ir>> IntoIterator for List<'ir, T> {
    type Item = T;
    type IntoIter = Iter<'ir, T>;

    #[inline]
    fn into_iter(self) -> Iter<'ir, T> {
        self.iter()
    }
}

/// The items of a [`List`].
#[derive(Clone)]
pub struct Iter<'ir, T> {
    list: List<'ir, T>,
    slots: Range<u32>,
}

impl<'ir, T: Item<'ir>> Iterator for Iter<'ir, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.slots.next().map(|slot| T::at(self.list, slot))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.slots.size_hint()
    }
}

impl<'ir, T: Item<'ir>> DoubleEndedIterator for Iter<'ir, T> {
    fn next_back(&mut self) -> Option<T> {
        self.slots.next_back().map(|slot| T::at(self.list, slot))
    }
}

impl<'ir, T: Item<'ir>> ExactSizeIterator for Iter<'ir, T> {}

/// Operands in several lists: the view of a `Vec<Vec<Value>>`.
#[derive(Clone, Copy, Debug)]
pub struct Segments<'ir> {
    pub(crate) values: Values<'ir>,
    pub(crate) ends: &'ir [u32],
}

impl<'ir> Segments<'ir> {
    /// The number of lists.
    pub fn len(self) -> usize {
        self.ends.len()
    }

    /// Whether there is no list.
    pub fn is_empty(self) -> bool {
        self.ends.is_empty()
    }

    /// The list at `index`, if there is one.
    #[inline]
    pub fn get(self, index: usize) -> Option<Values<'ir>> {
        self.range(index).map(|range| self.values.slice(range))
    }

    #[inline]
    pub(crate) fn range(self, index: usize) -> Option<Range<usize>> {
        let end = *self.ends.get(index)?;
        Some(index.checked_sub(1).map_or(0, |before| self.ends[before]) as usize..end as usize)
    }

    /// The lists, in order.
    pub fn iter(self) -> impl Iterator<Item = Values<'ir>> + Clone {
        (0..self.len()).filter_map(move |index| self.get(index))
    }

    /// The values of all lists.
    pub fn flat(self) -> Values<'ir> {
        self.values
    }
}
