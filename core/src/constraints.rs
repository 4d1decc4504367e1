//! Which types an operand or result may have, and which values an attribute.
//!
//! A constraint is a constant: `#[operand(I1)]`, `#[result(VectorOf(AnyOf(Float, Index)))]`.
//! [`constraint!`](crate::constraint) declares one, and the name of a [`derive(Type)`](macro@crate::Type) is one
//! already: `#[operand(Ticket)]`. The prelude has the common ones, and the [`catalog`] many more.

pub mod catalog;

use crate::Context;
use crate::attrs::Attr;
use crate::types::{FunctionType, MemRefType, TensorType, Type, VectorType};

/// A set of types, or of attributes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a constraint on a `{T}`",
    note = "see `opweave::constraints`, or declare one with `constraint!`"
)]
pub trait Constraint<T = Type>: Sync {
    /// Whether `subject` is in the set.
    fn accepts(&self, ctx: &Context, subject: T) -> bool;

    /// The set in words, to follow "must be": "a float".
    fn describe(&self) -> String;

    /// The only member, if there is one. A format need not show such a type.
    fn only(&self, _ctx: &Context) -> Option<T> {
        None
    }

    /// The name that all members have, if they are of one kind from a dialect. `unqualified` leaves it out.
    fn name(&self) -> Option<&'static str> {
        None
    }
}

/// Tells the checks of a declaration whether [`Constraint::only`] gives a type.
#[diagnostic::on_unimplemented(
    message = "this type is left out, but `{Self}` does not say whether it allows only one",
    note = "declare the constraint with `constraint!`, or implement `Exact` for it"
)]
pub trait Exact {
    /// Whether it does.
    const IS_EXACT: bool = false;
}

/// Declares constraints.
///
/// ```
/// # use opweave::prelude::*;
/// constraint! {
///     /// Any integer of whole bytes.
///     pub Bytes: Type = "an integer of whole bytes", |_, ty| ty.int_width().is_some_and(|width| width % 8 == 0);
///     /// An integer attribute above zero.
///     pub Positive: Attr = "above zero", |ctx, attr| attr.to_i64(ctx) > Some(0);
/// }
/// constraint! {
///     /// One type, which a format need not show.
///     pub Quad = "`vector<4xf32>`", only |ctx| Type::vector(ctx, &[4], Type::F32);
/// }
/// constraint! {
///     /// A name for a combination of others.
///     pub Lanes: Type = "a vector of floats or indices", is VectorOf(AnyOf(Float, Index));
/// }
/// constraint! {
///     /// The same, which is described by its parts.
///     pub Masks: Type = VectorOf(I1);
/// }
/// ```
#[macro_export]
macro_rules! constraint {
    ($($(#[$meta:meta])* $visibility:vis $name:ident: $subject:ty = $inner:expr;)+) => {
        $crate::constraint! {$(
            $(#[$meta])*
            $visibility $name: $subject = $crate::constraints::Constraint::<$subject>::describe(&$inner), is $inner;
        )*}
    };
    ($($(#[$meta:meta])* $visibility:vis $name:ident: $subject:ty = $description:expr, is $inner:expr;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        $visibility struct $name;

        impl $crate::constraints::Exact for $name {}

        #[diagnostic::do_not_recommend]
        impl $crate::constraints::Constraint<$subject> for $name {
            fn accepts(&self, ctx: &$crate::Context, subject: $subject) -> ::core::primitive::bool {
                $crate::constraints::Constraint::<$subject>::accepts(&$inner, ctx, subject)
            }

            fn describe(&self) -> ::std::string::String {
                $description.into()
            }

            fn name(&self) -> ::std::option::Option<&'static ::core::primitive::str> {
                $crate::constraints::Constraint::<$subject>::name(&$inner)
            }
        }
    )*};
    ($($(#[$meta:meta])* $visibility:vis $name:ident: $subject:ty = $description:expr, $accepts:expr;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        $visibility struct $name;

        impl $crate::constraints::Exact for $name {}

        #[diagnostic::do_not_recommend]
        impl $crate::constraints::Constraint<$subject> for $name {
            #[inline]
            fn accepts(&self, ctx: &$crate::Context, subject: $subject) -> ::core::primitive::bool {
                let accepts: fn(&$crate::Context, $subject) -> ::core::primitive::bool = $accepts;
                accepts(ctx, subject)
            }

            fn describe(&self) -> ::std::string::String {
                $description.into()
            }
        }
    )*};
    ($($(#[$meta:meta])* $visibility:vis $name:ident = $description:expr, only $make:expr;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        $visibility struct $name;

        impl $crate::constraints::Exact for $name {
            const IS_EXACT: ::core::primitive::bool = true;
        }

        #[diagnostic::do_not_recommend]
        impl $crate::constraints::Constraint for $name {
            #[inline]
            fn accepts(&self, ctx: &$crate::Context, ty: $crate::types::Type) -> ::core::primitive::bool {
                self.only(ctx) == ::std::option::Option::Some(ty)
            }

            fn describe(&self) -> ::std::string::String {
                $description.into()
            }

            #[inline]
            fn only(&self, ctx: &$crate::Context) -> ::std::option::Option<$crate::types::Type> {
                let make: fn(&$crate::Context) -> $crate::types::Type = $make;
                ::std::option::Option::Some(make(ctx))
            }
        }
    )*};
}

constraint! {
    /// `i1`
    pub I1 = "`i1`", only |_| Type::I1;
    /// `i8`
    pub I8 = "`i8`", only |_| Type::I8;
    /// `i32`
    pub I32 = "`i32`", only |_| Type::I32;
    /// `i64`
    pub I64 = "`i64`", only |_| Type::I64;
    /// `f32`
    pub F32 = "`f32`", only |_| Type::F32;
    /// `f64`
    pub F64 = "`f64`", only |_| Type::F64;
    /// `index`
    pub Index = "`index`", only |_| Type::INDEX;
}

constraint! {
    /// Every type.
    pub AnyType: Type = "any type", |_, _| true;
    /// Integers of any signedness.
    pub Integer: Type = "an integer", |_, ty| ty.is_integer();
    /// Signless integers.
    pub SignlessInteger: Type = "a signless integer", |_, ty| ty.is_signless_integer();
    /// Integers of any signedness, and `index`.
    pub IntOrIndex: Type = "an integer or `index`", |_, ty| ty.is_int_or_index();
    /// Signless integers and `index`.
    pub SignlessIntOrIndex: Type = "a signless integer or `index`", |_, ty| ty.is_signless_integer() || ty == Type::INDEX;
    /// Floats of any format.
    pub Float: Type = "a float", |_, ty| ty.is_float();
    /// Function types.
    pub AnyFunction: Type = "a function", |ctx, ty| ty.is::<FunctionType>(ctx);
    /// Vectors of any rank.
    pub AnyVector: Type = "a vector", |ctx, ty| ty.is::<VectorType>(ctx);
    /// Tensors, ranked or not.
    pub AnyTensor: Type = "a tensor", |ctx, ty| ty.is::<TensorType>(ctx);
    /// Memrefs, ranked or not.
    pub AnyMemRef: Type = "a memref", |ctx, ty| ty.is::<MemRefType>(ctx);
    /// Memrefs whose rank is known.
    pub RankedMemRef: Type = "a ranked memref", |ctx, ty| ty.get::<MemRefType>(ctx).is_some_and(|memref| memref.dims.is_some());
    /// Attributes that have a type.
    pub Typed: Attr = "an attribute with a type", |ctx, attr| attr.ty(ctx).is_some();
    /// Integer attributes of at least zero.
    pub NonNegative: Attr = "at least zero", |ctx, attr| attr.to_i64(ctx) >= Some(0);
    /// Integer attributes that are a power of two.
    pub PowerOfTwo: Attr = "a power of two", |ctx, attr| attr.to_i64(ctx).is_some_and(|value| value > 0 && value.count_ones() == 1);
}

macro_rules! containers {
    ($($(#[$doc:meta])* $name:ident = $description:literal, |$ctx:ident, $ty:ident| $element:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name<C>(pub C);

        impl<C> Exact for $name<C> {}

        #[diagnostic::do_not_recommend]
        impl<C: Constraint> Constraint for $name<C> {
            #[inline]
            fn accepts(&self, $ctx: &Context, $ty: Type) -> bool {
                $element.is_some_and(|element| self.0.accepts($ctx, element))
            }

            fn describe(&self) -> String {
                format!($description, self.0.describe())
            }
        }
    )*};
}

containers! {
    /// Vectors whose lanes satisfy `C`.
    VectorOf = "a vector in which each lane is {}", |ctx, ty| ty.get::<VectorType>(ctx).map(|vector| vector.element);
    /// Memrefs whose elements satisfy `C`.
    MemRefOf = "a memref in which each element is {}", |ctx, ty| ty.get::<MemRefType>(ctx).map(|memref| memref.element);
    /// What satisfies `C`, and vectors and tensors of that.
    Like = "{}, or a vector or tensor of those", |ctx, ty| (!ty.is::<MemRefType>(ctx)).then(|| ty.element(ctx));
}

/// What satisfies `A` or `B`.
#[derive(Clone, Copy, Debug)]
pub struct AnyOf<A, B>(pub A, pub B);

impl<A, B> Exact for AnyOf<A, B> {}

#[diagnostic::do_not_recommend]
impl<T: Copy, A: Constraint<T>, B: Constraint<T>> Constraint<T> for AnyOf<A, B> {
    #[inline]
    fn accepts(&self, ctx: &Context, subject: T) -> bool {
        self.0.accepts(ctx, subject) || self.1.accepts(ctx, subject)
    }

    fn describe(&self) -> String {
        format!("{} or {}", self.0.describe(), self.1.describe())
    }
}

/// What satisfies both `A` and `B`.
#[derive(Clone, Copy, Debug)]
pub struct AllOf<A, B>(pub A, pub B);

impl<A, B> Exact for AllOf<A, B> {}

#[diagnostic::do_not_recommend]
impl<T: Copy, A: Constraint<T>, B: Constraint<T>> Constraint<T> for AllOf<A, B> {
    #[inline]
    fn accepts(&self, ctx: &Context, subject: T) -> bool {
        self.0.accepts(ctx, subject) && self.1.accepts(ctx, subject)
    }

    fn describe(&self) -> String {
        format!("{} and {}", self.0.describe(), self.1.describe())
    }

    fn name(&self) -> Option<&'static str> {
        self.0.name().or_else(|| self.1.name())
    }
}

/// For `from(field, bool_like)`: `i1`, in the shape of the field if that has one.
pub fn bool_like(ctx: &Context, ty: Type) -> Option<Type> {
    Some(ty.with_element(ctx, Type::I1))
}

/// For `from(field, element_of)`: the element type of the field, which must have a shape.
pub fn element_of(ctx: &Context, ty: Type) -> Option<Type> {
    ty.is_shaped(ctx).then(|| ty.element(ctx))
}
