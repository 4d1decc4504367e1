//! A short side array in one word, which the interner keeps beside the array. With it, finding an entry of a keyed
//! field follows no pointer.

use std::any::Any;
use std::ops::Range;

use super::CaseAttr;
use crate::attrs::{ArrayAttr, DenseArray};
use crate::intern::Interner;
use crate::types::Type;

/// Up to eight numbers below 255, each plus one, from the low byte on. Zero if the array has no digest.
#[derive(Clone, Copy, Default)]
pub(crate) struct Digest(u64);

impl Digest {
    /// The numbers of an array of cases, or the ends of the segments of an array of sizes.
    pub(crate) fn of(value: &dyn Any, interner: &Interner) -> Self {
        let pack = |numbers: &mut dyn Iterator<Item = Option<u64>>| {
            numbers.zip(0..).try_fold(0, |word, (number, place)| {
                (number.filter(|&number| number < 255)? + 1).checked_shl(8 * place).map(|byte| word | byte)
            })
        };
        let of_cases = || {
            let items = value.downcast_ref::<ArrayAttr>()?.0.iter();
            pack(&mut items.map(|item| interner.get::<CaseAttr>(item.index()).map(|case| case.number)))
        };
        let of_sizes = || {
            let sizes = value.downcast_ref::<DenseArray>()?.ints(Type::I32)?.iter();
            pack(&mut sizes.scan(0, |end, &size| {
                Some(u32::try_from(size).ok().map(|size| {
                    *end += u64::from(size);
                    *end
                }))
            }))
        };
        Self(of_cases().or_else(of_sizes).unwrap_or(0))
    }

    #[inline(always)]
    pub(super) fn exists(self) -> bool {
        self.0 != 0
    }

    /// Where `number` first stands.
    #[inline(always)]
    pub(super) fn position(self, number: u64) -> Option<usize> {
        const ONES: u64 = u64::MAX / 255;
        let differences = self.0 ^ (u64::from(u8::try_from(number).ok()?.checked_add(1)?) * ONES);
        let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        (zeros != 0).then(|| zeros.trailing_zeros() as usize / 8)
    }

    /// The segment at a position below eight.
    #[inline(always)]
    pub(super) fn segment(self, position: usize) -> Range<usize> {
        let bound = |word: u64| usize::from(((word >> (8 * position)) as u8).saturating_sub(1));
        bound(self.0 << 8)..bound(self.0)
    }
}
