//! The value of a map, and the least and the greatest of its results.

use opweave::attrs::{AffineExpr, AffineOp};
use opweave::interfaces::Speculation;
use opweave::prelude::*;
use opweave::rewrite::ValidityRule;
use opweave::transforms::InlineRule;

use super::scope::{check_count, is_dim, is_scope, is_symbol};
use super::syntax::Applied;

macro_rules! applications {
    ($($(#[$doc:meta])* $op:ident $view:ident = $name:literal, $results:literal, $check:ident;)*) => {$(
        $(#[$doc])*
        #[doc = concat!("\n```mlir\n%a = arith.constant 3 : index\n%0 = ", $name, " affine_map<(i)[n] -> (", $results, ")>(%a)[%a]\n```")]
        #[derive(Op)]
        #[op(name = $name, traits(pure), verify, format = "custom<Applied>($map, $inputs) attr-dict")]
        pub struct $op {
            /// The map.
            #[attr]
            pub map: AffineMap,
            /// Its dimensions, and then its symbols.
            #[operand(Index)]
            pub inputs: Vec<Value>,
            /// The value.
            #[result(Index, default)]
            pub result: Inferred,
        }

        impl Verify for $view<'_> {
            fn verify(self) -> VerifyResult {
                check_count(*self, self.inputs(), self.map().dims, self.map().symbols)?;
                $check(*self, self.map())
            }
        }

        #[op_interface]
        impl<'ir> Speculation<'ir> for $view<'ir> {
            fn is_safe_anywhere(self) -> bool {
                self.map().results.iter().all(divides_safely)
            }
        }
    )*};
}

applications! {
    /// The only result of a map.
    Apply ApplyRef = "affine.apply", "i + n * 2", check_apply;
    /// The least result of a map.
    Min MinRef = "affine.min", "n - i, 8", has_results;
    /// The greatest result of a map.
    Max MaxRef = "affine.max", "n - i, 0", has_results;
}

fn divides_safely(expr: &AffineExpr) -> bool {
    expr.as_binary().is_none_or(|(op, lhs, rhs)| match op {
        AffineOp::Add | AffineOp::Mul => divides_safely(lhs) && divides_safely(rhs),
        _ => rhs.as_constant() > Some(0) && divides_safely(lhs),
    })
}

fn has_results(op: OpRef<'_>, map: &AffineMap) -> VerifyResult {
    ensure!(op, !map.results.is_empty(), "needs a map with at least one result");
    Ok(())
}

/// `affine.apply` takes any `index`, but must not pass the variable of a loop off as a symbol.
pub(super) fn may_pass_as_symbol(op: OpRef<'_>, value: Value) -> bool {
    is_symbol(op, value) || !is_dim(op, value)
}

fn check_apply(op: OpRef<'_>, map: &AffineMap) -> VerifyResult {
    ensure!(op, map.results.len() == 1, "needs a map with one result");
    let mut symbols = op.operands().slice(map.dims as usize..).iter();
    ensure!(
        op,
        symbols.all(|value| may_pass_as_symbol(op, value)),
        "has a symbol that depends on the variable of a loop"
    );
    Ok(())
}

#[op_interface]
impl<'ir> ValidityRule<'ir> for ApplyRef<'ir> {
    fn accepts_operand(self, index: usize, value: Value) -> bool {
        index < self.map().dims as usize || may_pass_as_symbol(*self, value)
    }
}

/// A parameter is a symbol, but the argument for it may be the variable of a loop.
#[op_interface]
impl<'ir> InlineRule<'ir> for ApplyRef<'ir> {
    fn allows_inlining(self, call: OpRef<'ir>) -> bool {
        let is_in_function = call.parent().is_some_and(is_scope);
        self.map().symbols == 0
            || is_in_function
            || call.operands().iter().all(|value| may_pass_as_symbol(call, value))
    }
}
