//! Constraints that apply to types and attributes alike.

use crate::Context;
use crate::constraints::{Constraint, Exact};
use crate::entity::Child;

/// What does not satisfy `C`.
#[derive(Clone, Copy, Debug)]
pub struct Not<C>(pub C);

/// What satisfies any constraint of a tuple: `OneOf((I8, I32, I64))`.
#[derive(Clone, Copy, Debug)]
pub struct OneOf<Tuple>(pub Tuple);

/// What satisfies each constraint of a tuple: `EachOf((AnyVector, Rank(1), Elements(I1)))`.
#[derive(Clone, Copy, Debug)]
pub struct EachOf<Tuple>(pub Tuple);

/// A dialect's type or attribute by its name, whether that dialect is loaded or not: `Named("llvm.ptr")`.
#[derive(Clone, Copy, Debug)]
pub struct Named(pub &'static str);

impl<C> Exact for Not<C> {}
impl<Tuple> Exact for OneOf<Tuple> {}
impl<Tuple> Exact for EachOf<Tuple> {}
impl Exact for Named {}

#[diagnostic::do_not_recommend]
impl<T, C: Constraint<T>> Constraint<T> for Not<C> {
    fn accepts(&self, ctx: &Context, subject: T) -> bool {
        !self.0.accepts(ctx, subject)
    }

    fn describe(&self) -> String {
        format!("anything but {}", self.0.describe())
    }
}

#[diagnostic::do_not_recommend]
impl<T: Into<Child>> Constraint<T> for Named {
    fn accepts(&self, ctx: &Context, subject: T) -> bool {
        subject.into().is_named(ctx, self.0)
    }

    fn describe(&self) -> String {
        format!("a `{}`", self.0)
    }

    fn name(&self) -> Option<&'static str> {
        Some(self.0)
    }
}

macro_rules! tuples {
    ([$($item:ident $index:tt)*]) => {};
    ([$($item:ident $index:tt)*] $next:ident $next_index:tt $($rest:tt)*) => {
        #[diagnostic::do_not_recommend]
        impl<T: Copy, $($item: Constraint<T>,)* $next: Constraint<T>> Constraint<T> for OneOf<($($item,)* $next)> {
            fn accepts(&self, ctx: &Context, subject: T) -> bool {
                $(self.0.$index.accepts(ctx, subject) ||)* self.0.$next_index.accepts(ctx, subject)
            }

            fn describe(&self) -> String {
                format!("{} or {}", [$(self.0.$index.describe()),*].join(", "), self.0.$next_index.describe())
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: Copy, $($item: Constraint<T>,)* $next: Constraint<T>> Constraint<T> for EachOf<($($item,)* $next)> {
            fn accepts(&self, ctx: &Context, subject: T) -> bool {
                $(self.0.$index.accepts(ctx, subject) &&)* self.0.$next_index.accepts(ctx, subject)
            }

            fn describe(&self) -> String {
                format!("{} and {}", [$(self.0.$index.describe()),*].join(", "), self.0.$next_index.describe())
            }

            fn name(&self) -> Option<&'static str> {
                [$(self.0.$index.name(),)* self.0.$next_index.name()].into_iter().flatten().next()
            }
        }

        tuples!([$($item $index)* $next $next_index] $($rest)*);
    };
}

tuples!([A 0] B 1 C 2 D 3 E 4 F 5 G 6 H 7);
