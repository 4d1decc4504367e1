//! The operands that an op is run on, and the loop over their elements.

use std::ops::Deref;

use smallvec::{SmallVec, smallvec};

use super::{Datum, Elements, Evaluation, Outcome};
use crate::Context;

/// The most steps that one op may take, beyond which its results are unknown.
const MOST_STEPS: u64 = 1 << 26;

/// A datum for each operand of an op. It dereferences to a slice of them.
#[derive(Clone, Copy, Debug)]
pub struct Operands<'a> {
    ctx: &'a Context,
    data: &'a [Datum],
    is_folding: bool,
}

impl<'a> Operands<'a> {
    #[inline]
    pub(super) fn exact(ctx: &'a Context, data: &'a [Datum]) -> Self {
        Self { ctx, data, is_folding: false }
    }

    #[inline]
    pub(crate) fn for_folding(ctx: &'a Context, data: &'a [Datum]) -> Self {
        Self { ctx, data, is_folding: true }
    }

    /// Whether the results are wanted as constants, by [`fold`](super::fold).
    #[inline]
    pub fn is_folding(self) -> bool {
        self.is_folding
    }

    /// Whether the caller would rather wait for so many steps, or hold so many elements, than know nothing.
    pub fn affords(self, steps: u64) -> bool {
        let stored = || self.data.iter().map(|datum| datum.listed_len(self.ctx).unwrap_or(1) as u64).sum();
        steps <= if self.is_folding { stored() } else { MOST_STEPS }
    }

    /// The element at a row-major index of the operand at a position.
    #[inline]
    pub fn element(self, operand: usize, index: usize) -> Datum {
        self.data[operand].element(self.ctx, index)
    }

    /// Computes each element of the results from the same element of each operand.
    ///
    /// `compute` runs once if no operand is a list. Where an element is not of the kind that it takes, it does not
    /// run: the results there are poison if some operand is, and otherwise unknown.
    ///
    /// # Errors
    /// If `compute` gives undefined behaviour for some element.
    #[inline]
    pub fn map<A: Elements, R: Outcome>(self, mut compute: impl FnMut(A) -> R) -> Evaluation {
        let mut once = |data: &[Datum]| match A::read(data) {
            Some(elements) => compute(elements).into_evaluation(!self.is_folding),
            None => Ok(without_value(data, R::COUNT)),
        };
        match self.data.iter().find_map(|datum| datum.listed_len(self.ctx)) {
            None => once(self.data),
            Some(len) => self.map_lists(len, R::COUNT, &mut once),
        }
    }

    /// Not generic, so that it is compiled once.
    fn map_lists(self, len: usize, count: usize, once: &mut dyn FnMut(&[Datum]) -> Evaluation) -> Evaluation {
        if self.data.iter().any(|datum| datum.listed_len(self.ctx).is_some_and(|other| other != len)) {
            return Err(super::Undefined("has operands of different shapes"));
        }
        let mut columns: SmallVec<[Vec<Datum>; 2]> = (0..count).map(|_| Vec::with_capacity(len)).collect();
        for index in 0..len {
            let row: SmallVec<[Datum; 4]> =
                self.data.iter().map(|datum| datum.element(self.ctx, index)).collect();
            columns.iter_mut().zip(once(&row)?).for_each(|(column, element)| column.push(element));
        }
        Ok(columns.into_iter().map(Datum::from_iter).collect())
    }

    /// Computes the results from the operands as they are.
    ///
    /// # Errors
    /// If `compute` gives undefined behaviour.
    #[inline]
    pub fn whole<R: Outcome>(self, compute: impl FnOnce(Self) -> R) -> Evaluation {
        compute(self).into_evaluation(!self.is_folding)
    }
}

#[cold]
fn without_value(data: &[Datum], count: usize) -> super::Results {
    smallvec![if data.contains(&Datum::Poison) { Datum::Poison } else { Datum::Unknown }; count]
}

impl Deref for Operands<'_> {
    type Target = [Datum];

    #[inline]
    fn deref(&self) -> &[Datum] {
        self.data
    }
}
