//! The verifier.
//!
//! It works on one isolated op at a time, and on several of those in parallel. In each it checks
//! 1. the shape of every op: counts, segments and the kinds of attributes. Only if all are right does it go on,
//!    so every accessor of every op may be trusted afterwards;
//! 2. for each op, in the order of the text: constraints, relations between types, traits, interfaces and
//!    [`Verify::verify`]; then its regions, unless it failed; then [`Verify::verify_regions`], unless they did;
//! 3. at each symbol table, its names and [`SymbolUser::verify_symbols`] of the ops in it;
//! 4. isolation and dominance.
//!
//! The first step also tries an op's constraints and the relations between its types, unless a cache knows that they
//! hold. If they do, the second step skips them.
//!
//! An error hides only what depends on it, so independent errors are reported together.

pub(crate) mod attributes;
mod cache;
mod checks;
pub(crate) mod hooks;
mod loaded;
pub mod relations;
mod scan;
mod shape;
mod traits;
mod types;
mod uses;
mod verifier;

pub use attributes::{AttributeCheck, AttributeOwner};
pub(crate) use types::infer_result;

use std::fmt::Display;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::ir::{Ir, OpRef, Values};
use crate::symbols::SymbolTables;
use crate::types::Type;

/// `Ok`, or the first rule that an op breaks.
pub type VerifyResult = Result<(), Diagnostic>;

/// An op's own rules. Implement it for the view, and say `#[op(verify)]`.
#[diagnostic::on_unimplemented(
    message = "the op says `verify`, but `{Self}` does not implement `Verify`",
    note = "write `impl Verify for {Self} {{ fn verify(self) -> VerifyResult {{ ... }} }}`, or remove `verify`"
)]
pub trait Verify: Copy + crate::schema::expansion::SaysVerify {
    /// Runs once the op's own constraints hold, and its parent has been checked. Of other ops it may trust only
    /// the shape. It must not read another op of the outermost module than its own: that is for [`SymbolUser`].
    fn verify(self) -> VerifyResult {
        Ok(())
    }

    /// Runs once everything in the op's regions is valid.
    fn verify_regions(self) -> VerifyResult {
        Ok(())
    }
}

/// An op that refers to symbols.
#[crate::op_interface]
pub trait SymbolUser<'ir> {
    /// Runs once the op itself, and all symbols of the table around it, have been checked.
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult;
}

/// Returns an error at an op unless a condition holds. The message follows the op's name.
///
/// ```
/// # use opweave::prelude::*;
/// fn has_operands(op: OpRef<'_>) -> VerifyResult {
///     ensure!(op, !op.operands().is_empty(), "needs at least one operand");
///     Ok(())
/// }
/// ```
#[macro_export]
macro_rules! ensure {
    ($op:expr, $condition:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => return ::std::result::Result::Err($op.error(::std::format_args!($($message)+))),
        }
    };
}

/// Checks an op without regions, but not where its operands are defined, nor the symbols that it uses.
pub(crate) fn check_alone(op: OpRef<'_>) -> VerifyResult {
    let checks = checks::Checks::of(op);
    shape::check(op, checks)?;
    checks.run_of_schema(op)?;
    checks.run_on_entry(op)?;
    checks.run_after_regions(op)
}

impl Ir<'_> {
    /// Checks the whole module. If it is invalid, the [reports](Self::take_reports) so far follow the errors.
    pub fn verify(&self) -> Result<(), Diagnostics> {
        self.root().verify_nested().map_err(|errors| errors.followed_by(self.take_reports()))
    }

    /// For a part of a module, where the outermost symbol table is not whole.
    pub(crate) fn verify_but_for_symbol_uses(&self) -> Result<(), Diagnostics> {
        Diagnostics::check(verifier::verify(self.root(), false))
    }
}

impl OpRef<'_> {
    /// Checks this op and all that it holds. The ops around it must be valid.
    pub fn verify_nested(self) -> Result<(), Diagnostics> {
        Diagnostics::check(verifier::verify(self, true))
    }

    /// Checks that `values` have the types that `other` has. Both are named in the error, as in "its operands"
    /// and "the parameters of `@f`".
    #[inline]
    pub fn expect_types(
        self,
        what: impl Display,
        values: Values<'_>,
        other: impl Display,
        expected: impl IntoIterator<Item = Type, IntoIter: Clone>,
    ) -> VerifyResult {
        let mut expected = expected.into_iter();
        let mut rest = expected.clone();
        match values.types().all(|ty| rest.next() == Some(ty)) && rest.next().is_none() {
            true => Ok(()),
            false => Err(self.type_mismatch(&what, values, &other, &mut expected)),
        }
    }

    #[cold]
    fn type_mismatch(
        self,
        what: &dyn Display,
        values: Values<'_>,
        other: &dyn Display,
        expected: &mut dyn Iterator<Item = Type>,
    ) -> Diagnostic {
        let (found, expected) = (values.types().collect::<Vec<_>>(), expected.collect::<Vec<_>>());
        self.error(format_args!(
            "has {what} `{}`, but {other} are `{}`",
            self.show(found),
            self.show(expected)
        ))
    }
}
