//! The Rust types that the function of an elementwise op takes and gives.

use smallvec::smallvec;

use super::{Complex, Datum, Evaluation, Results, Undefined};
use crate::number::{ApFloat, ApInt};

/// What one element of an operand can be read as: [`ApInt`], [`ApFloat`], [`Complex`], `bool`, or [`Datum`] to see poison too.
#[diagnostic::on_unimplemented(
    message = "an element cannot be read as `{Self}`",
    note = "write `ApInt`, `ApFloat`, `bool` or `Datum`"
)]
pub trait Element: Sized {
    /// The element, if it is of this kind.
    fn read(datum: &Datum) -> Option<Self>;
}

impl Element for ApInt {
    #[inline]
    fn read(datum: &Datum) -> Option<Self> {
        datum.as_int().cloned()
    }
}

impl Element for ApFloat {
    #[inline]
    fn read(datum: &Datum) -> Option<Self> {
        datum.as_float()
    }
}

impl Element for Complex {
    #[inline]
    fn read(datum: &Datum) -> Option<Self> {
        datum.as_complex()
    }
}

impl Element for bool {
    #[inline]
    fn read(datum: &Datum) -> Option<Self> {
        datum.as_int().map(|bit| !bit.is_zero())
    }
}

impl Element for Datum {
    #[inline]
    fn read(datum: &Datum) -> Option<Self> {
        Some(datum.clone())
    }
}

/// An [`Element`] of each operand: an array, or a tuple if they differ in kind.
#[diagnostic::on_unimplemented(
    message = "the elements of the operands cannot be read as `{Self}`",
    note = "write an array such as `[ApInt; 2]`, or a tuple such as `(ApFloat, ApInt)`"
)]
pub trait Elements: Sized {
    /// The elements, if each is of its kind.
    ///
    /// # Panics
    /// If there are too few.
    fn read(data: &[Datum]) -> Option<Self>;
}

macro_rules! elements {
    ($($count:literal: $($kind:ident $index:literal),*;)*) => {$(
        impl<T: Element> Elements for [T; $count] {
            #[inline]
            fn read(data: &[Datum]) -> Option<Self> {
                Some([$(T::read(&data[$index])?),*])
            }
        }

        impl<$($kind: Element),*> Elements for ($($kind,)*) {
            #[inline]
            fn read(data: &[Datum]) -> Option<Self> {
                Some(($($kind::read(&data[$index])?,)*))
            }
        }
    )*};
}

elements! {
    1: A 0;
    2: A 0, B 1;
    3: A 0, B 1, C 2;
    4: A 0, B 1, C 2, D 3;
}

/// What an op's function may give.
///
/// | Rust | Meaning |
/// |---|---|
/// | [`ApInt`], [`ApFloat`], [`Complex`], `bool`, [`Datum`] | that |
/// | `Option<T>` | unknown for `None` |
/// | `Result<T, Undefined>` | undefined behaviour for `Err` |
/// | [`PoisonIf<T>`] | poison if a flag's promise is broken |
/// | `(T, U)`, [`Results`] | several results |
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not what an op computes",
    note = "give `ApInt`, `ApFloat`, `bool` or `Datum`, an `Option`, `Result<_, Undefined>` or `PoisonIf` of one, or a pair"
)]
pub trait Outcome {
    /// How many results are unknown or poison when there is no value of this type.
    const COUNT: usize = 1;

    /// The results. `keeps_promises` says whether a broken promise gives poison.
    fn into_evaluation(self, keeps_promises: bool) -> Evaluation;
}

macro_rules! single_outcomes {
    ($($ty:ty),*) => {$(
        impl Outcome for $ty {
            #[inline]
            fn into_evaluation(self, _: bool) -> Evaluation {
                Ok(smallvec![self.into()])
            }
        }
    )*};
}

single_outcomes!(ApInt, ApFloat, Complex, bool, Datum);

impl Outcome for Results {
    #[inline]
    fn into_evaluation(self, _: bool) -> Evaluation {
        Ok(self)
    }
}

impl<T: Outcome> Outcome for Option<T> {
    const COUNT: usize = T::COUNT;

    #[inline]
    fn into_evaluation(self, keeps_promises: bool) -> Evaluation {
        self.map_or_else(
            || Ok(smallvec![Datum::Unknown; T::COUNT]),
            |known| known.into_evaluation(keeps_promises),
        )
    }
}

impl<T: Outcome> Outcome for Result<T, Undefined> {
    const COUNT: usize = T::COUNT;

    #[inline]
    fn into_evaluation(self, keeps_promises: bool) -> Evaluation {
        self?.into_evaluation(keeps_promises)
    }
}

impl<T: Outcome, U: Outcome> Outcome for (T, U) {
    const COUNT: usize = T::COUNT + U::COUNT;

    #[inline]
    fn into_evaluation(self, keeps_promises: bool) -> Evaluation {
        let mut results = self.0.into_evaluation(keeps_promises)?;
        results.extend(self.1.into_evaluation(keeps_promises)?);
        Ok(results)
    }
}

/// Whether a flag of the op promises what does not hold, and the result without that flag.
///
/// With a broken promise the result is poison, but [`fold`](super::fold) takes the value: a program that gives `inf`
/// to an op with `ninf` should not fare worse for being optimized.
#[derive(Clone, Copy, Debug)]
pub struct PoisonIf<T>(pub bool, pub T);

impl<T: Outcome> Outcome for PoisonIf<T> {
    const COUNT: usize = T::COUNT;

    #[inline]
    fn into_evaluation(self, keeps_promises: bool) -> Evaluation {
        let mut results = self.1.into_evaluation(keeps_promises)?;
        if self.0 && keeps_promises {
            results.fill(Datum::Poison);
        }
        Ok(results)
    }
}
