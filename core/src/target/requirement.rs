//! What an op or a pattern asks of the target.

use super::{Feature, Predicate, has};

/// What follows `requires =`: a feature, a predicate, an array of either, or a struct of [slots](crate::slots).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is nothing that a target can be asked for",
    note = "require a `Feature`, a `Predicate`, an array of either, or a struct that `slots!` declares"
)]
pub trait Requirement: Sync {
    /// The predicates that must all hold, in the order in which errors name them.
    fn predicates(&self) -> Vec<Predicate>;
}

impl Requirement for Feature {
    fn predicates(&self) -> Vec<Predicate> {
        vec![has(*self)]
    }
}

impl<C> Requirement for Predicate<C> {
    fn predicates(&self) -> Vec<Predicate> {
        effective_list(&[], &[self.general()])
    }
}

impl<R: Requirement, const N: usize> Requirement for [R; N] {
    fn predicates(&self) -> Vec<Predicate> {
        effective_list(&[], &Vec::from_iter(self.iter().flat_map(R::predicates)))
    }
}

/// `others`, and then each of `slots` that says something new.
pub fn effective_list(others: &[Predicate], slots: &[Predicate]) -> Vec<Predicate> {
    let mut list = others.to_vec();
    for &slot in slots {
        if !slot.is_trivially_true() && !list.contains(&slot) {
            list.push(slot);
        }
    }
    list
}

/// Declares a [`Requirement`] with named slots, so that ops can share settings and override single ones.
///
/// The struct also gets a field `others`, for predicates that fit no slot, and a constant `ANY` in which every
/// slot is true. Its predicates are the others, followed by each slot in order unless it is trivially true or
/// already in the list.
///
/// ```
/// use opweave::target::{Feature, Predicate, Requirement, has};
///
/// /// The class of predicates about the size of a word.
/// enum Width {}
///
/// opweave::slots! {
///     struct Needs {
///         family: Predicate,
///         width: Predicate<Width>,
///     }
/// }
///
/// const HAS_SIMD: Predicate = Predicate::new("HasSimd", has(Feature::new("simd")));
/// const IS_WIDE: Predicate<Width> = Predicate::new("IsWide", has(Feature::new("wide")));
///
/// const VECTOR_OPS: Needs = Needs { family: HAS_SIMD, ..Needs::ANY };
/// let wide_add = Needs { width: IS_WIDE, ..VECTOR_OPS };
/// assert_eq!(wide_add.predicates(), [HAS_SIMD, IS_WIDE.general()]);
/// ```
///
/// A predicate of another class in a slot is a compile error:
///
/// ```compile_fail,E0308
/// # use opweave::target::{Feature, Predicate, has};
/// # enum Width {}
/// # opweave::slots! { struct Needs { width: Predicate<Width> } }
/// const HAS_SIMD: Predicate = Predicate::new("HasSimd", has(Feature::new("simd")));
/// const WRONG: Needs = Needs { width: HAS_SIMD, ..Needs::ANY };
/// ```
#[macro_export]
macro_rules! slots {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$slot_attribute:meta])* $slot_visibility:vis $slot:ident: $predicate:ty),* $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
        $visibility struct $name {
            $($(#[$slot_attribute])* $slot_visibility $slot: $predicate,)*
            /// The predicates that fit no slot.
            $visibility others: &'static [$crate::target::Predicate],
        }

        impl $name {
            /// Holds on every target.
            $visibility const ANY: Self = Self { $($slot: $crate::target::Predicate::TRUE,)* others: &[] };
        }

        impl $crate::target::Requirement for $name {
            fn predicates(&self) -> ::std::vec::Vec<$crate::target::Predicate> {
                $crate::target::effective_list(self.others, &[$(self.$slot.general()),*])
            }
        }
    };
}
