//! `ub`: values and places whose use is undefined behaviour.

use opweave::prelude::*;

/// The `ub` dialect.
pub static DIALECT: Dialect = Dialect::new("ub").poison(|b, result| b.emit(Poison::new(result)));

/// The constant of a value that is poison all through.
#[derive(Attr, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "ub.poison")]
pub struct PoisonAttr;

/// A value of any type that spoils whatever is computed from it.
///
/// ```mlir
/// %0 = ub.poison : vector<4xf32>
/// ```
#[derive(Op)]
#[op(
    name = "ub.poison",
    traits(pure, constant, poison),
    format = "attr-dict (`<` qualified($value)^ `>`)? `:` type($result)"
)]
pub struct Poison {
    /// The constant.
    #[attr(default)]
    pub value: PoisonAttr,
    /// The value.
    #[result]
    pub result: Type,
}

/// Ends a block that is never reached.
///
/// ```mlir
/// func.func @f() {
///   ub.unreachable
/// }
/// ```
#[derive(Op)]
#[op(name = "ub.unreachable", traits(terminator), format = "attr-dict")]
pub struct Unreachable {}
