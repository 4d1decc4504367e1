//! Constraints that are too rarely needed for the prelude.
//!
//! With the common ones they cover the standard constraints of MLIR's ODS.
//!
//! ```
//! use opweave::constraints::catalog::{EachOf, ElementCount, OneOf, BF16, F16, Rank};
//! use opweave::prelude::*;
//!
//! let small = EachOf((VectorOf(OneOf((F16, BF16, F32))), Rank(1), ElementCount(2..=4)));
//! let ctx = Context::new(&[]);
//! assert!(small.accepts(&ctx, Type::vector(&ctx, &[4], Type::F16)));
//! assert!(!small.accepts(&ctx, Type::vector(&ctx, &[8], Type::F16)));
//! ```

mod attrs;
mod logic;
mod numbers;
mod types;

pub use self::attrs::*;
pub use self::logic::{EachOf, Named, Not, OneOf};
pub use self::numbers::Numbers;
pub use self::types::*;

/// Declares constraints that ask something of the part of a type or an attribute, or of one of its numbers.
macro_rules! on_parts {
    ($($(#[$doc:meta])* $name:ident($part:ident: $bound:path) on $subject:ty = $description:literal,
        |$ctx:pat_param, $value:pat_param| $accepts:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name<P>(pub P);

        impl<P> $crate::constraints::Exact for $name<P> {}

        #[diagnostic::do_not_recommend]
        impl<P: $bound> $crate::constraints::Constraint<$subject> for $name<P> {
            fn accepts(&self, $ctx: &$crate::Context, $value: $subject) -> bool {
                let $part = &self.0;
                $accepts
            }

            fn describe(&self) -> String {
                format!($description, self.0.describe())
            }
        }
    )*};
}
use on_parts;
