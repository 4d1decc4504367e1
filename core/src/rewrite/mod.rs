//! Folding and patterns, and the drivers that apply them.
//!
//! - [`Fold`] says what an op's results are equal to, and changes nothing.
//! - A [`Pattern`] is a plain function that changes the IR through a [`Builder`](crate::Builder).
//!   [`canonical_forms!`](crate::canonical_forms) gives some to `--canonicalize`; a [`PatternSet`] collects others
//!   for a pass of one's own.
//! - [`Greedy`] applies both until nothing changes.
//! - [`Conversion`] applies patterns until every op is legal, and a [`TypeConverter`] changes types on the way.
//! - [`Pinning`] keeps all of that away from ops whose place has a meaning.
//! - [`ValidityRule`] says which operands an op cannot take, although they have the right value.
//!
//! ```
//! use opweave::prelude::*;
//!
//! #[derive(Op)]
//! #[op(name = "my.neg", traits(pure))]
//! pub struct Neg {
//!     #[operand]
//!     pub input: Value,
//!     #[result(same_as = input)]
//!     pub result: Inferred,
//! }
//!
//! #[op_interface]
//! impl<'ir> Fold<'ir> for NegRef<'ir> {
//!     fn fold(self) -> Option<Folded> {
//!         match self.defined_by::<NegRef<'_>>(self.input()) {
//!             Some(inner) => Some(inner.input().into()),
//!             None => self.fold_elements(|[a]: [ApInt; 1]| Some(-&a)),
//!         }
//!     }
//! }
//!
//! fn negation_of_a_bit(op: Id<Neg>, b: &mut Builder<'_, '_>) -> Rewrite {
//!     let input = b.get(op).input();
//!     require(b.type_of(input) == Type::I1)?;
//!     b.replace_op(op, &[input]);
//!     Some(Changed)
//! }
//!
//! canonical_forms!(negation_of_a_bit);
//! ```

mod arguments;
mod blocks;
mod budget;
mod canonical;
mod constants;
mod conversion;
mod elements;
mod fold;
mod forwarding;
mod greedy;
mod pattern;
mod removal;
mod validity;
mod worklist;

#[doc(hidden)]
pub use canonical::CanonicalForms;
pub(crate) use canonical::{declaring_modules, nearest_dialects};
pub(crate) use constants::ConstantPool;
pub use conversion::{Conversion, Legality, TypeConverter};
pub use elements::{Number, map_elements};
pub use fold::{ConvertedConstant, ConvertedConstantRef, Fold, FoldRef, Folded};
pub use forwarding::{FoldInputs, FoldInputsRef};
pub use greedy::Greedy;
pub(crate) use greedy::has_early_use;
pub use pattern::{Applied, Changed, Pattern, PatternSet, Rewrite, Subject, require};
pub use removal::{Pinning, PinningRef};
pub use validity::{ValidityRule, ValidityRuleRef};
