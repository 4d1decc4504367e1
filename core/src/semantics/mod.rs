//! What an op computes from given operands: values, poison, undefined behaviour, or nothing known.
//!
//! An op says so once, by implementing [`Semantics`], most often through [`semantics!`](crate::semantics!).
//! Constant folding, analyses and the check of rewrite rules all ask that one function. It reads only the op's own
//! attributes and types, builds no op and interns nothing; on real numbers of up to 64 bits it allocates nothing.
//!
//! ```
//! use opweave::prelude::*;
//! use opweave::semantics::{Datum, Undefined};
//!
//! #[derive(Op)]
//! #[op(name = "my.div", traits(pure, elementwise))]
//! pub struct Div {
//!     #[operand]
//!     pub lhs: Value,
//!     #[operand(same_as = lhs)]
//!     pub rhs: Value,
//!     #[result(same_as = lhs)]
//!     pub result: Inferred,
//! }
//!
//! semantics! {
//!     DivRef => |_, [a, b]: [ApInt; 2]| a.div_unsigned(&b).ok_or(Undefined("divides by zero"));
//! }
//!
//! let ctx = Context::new(&[&Dialect::new("my")]);
//! let ir = Ir::parse(&ctx, r#"
//!     %x = builtin.unrealized_conversion_cast to i8
//!     %y = "my.div"(%x, %x) : (i8, i8) -> i8"#).unwrap();
//! let (div, byte) = (ir.body().last_op().unwrap(), |value| Datum::from(ApInt::new(8, value)));
//! assert_eq!(opweave::semantics::evaluate(div, &[byte(7), byte(2)]).unwrap()[0], byte(3));
//! assert_eq!(opweave::semantics::evaluate(div, &[byte(7), byte(0)]), Err(Undefined("divides by zero")));
//! ```

mod datum;
mod element;
mod operands;

pub use datum::{Complex, Datum};
pub use element::{Element, Elements, Outcome, PoisonIf};
pub use operands::Operands;
use smallvec::{SmallVec, smallvec};

use crate::ir::OpRef;
use crate::op_interface;
use crate::schema::Traits;

/// An op whose results follow from its operands, attributes and types alone.
#[op_interface]
pub trait Semantics<'ir> {
    /// A datum for each result. Callers go through [`evaluate`] or [`fold`].
    fn evaluate(self, operands: Operands<'_>) -> Evaluation;

    /// How far a compiler may stray from what `evaluate` gives.
    fn leeway(self) -> Leeway {
        Leeway::empty()
    }
}

/// A datum for each result of an op.
pub type Results = SmallVec<[Datum; 2]>;

/// What running an op comes to.
pub type Evaluation = Result<Results, Undefined>;

/// Undefined behaviour. The text says what the op does, to follow its name: "divides by zero".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undefined(pub &'static str);

bitflags::bitflags! {
    /// The ways in which a float result may differ from the one that [`evaluate`] gives.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Leeway: u8 {
        /// A zero may have either sign.
        const SIGN_OF_ZERO = 1;
        /// The op may be approximated, or be fused or regrouped with others that allow it.
        const ROUNDING = 1 << 1;
    }
}

/// Runs `op` on a datum for each of its operands. The results of an op without [`Semantics`] are unknown, unless
/// it has the trait `constant` or `poison`.
///
/// # Errors
/// If that is undefined behaviour.
#[inline]
pub fn evaluate(op: OpRef<'_>, operands: &[Datum]) -> Evaluation {
    run(op, Operands::exact(op.ctx(), operands))
}

/// Constants that may stand for the results of `op`, for a pass. It differs from [`evaluate`] as compilers do:
///
/// - An op whose flags promise what does not hold, such as `nsw`, gives what it would without them.
/// - Poison comes only from poison. Other poison, and undefined behaviour, are unknown, so they stay in the IR.
/// - A result is unknown if it takes more work or room than the operands have elements, so no splat is written out.
pub fn fold(op: OpRef<'_>, operands: &[Datum]) -> Results {
    let has_poison = operands.contains(&Datum::Poison) || op.has(Traits::POISON);
    let poison = if has_poison { Datum::Poison } else { Datum::Unknown };
    let Ok(mut results) = run(op, Operands::for_folding(op.ctx(), operands)) else {
        return smallvec![poison; op.results().len()];
    };
    for result in results.iter_mut().filter(|result| matches!(result, Datum::Poison)) {
        *result = poison.clone();
    }
    results
}

#[inline]
fn run(op: OpRef<'_>, operands: Operands<'_>) -> Evaluation {
    let count = op.results().len();
    let Some(semantics) = op.cast::<SemanticsRef<'_>>() else {
        return Ok(smallvec![Datum::of_constant(op); count]);
    };
    let results = semantics.evaluate(operands)?;
    assert_eq!(results.len(), count, "the semantics of `{}` must give a datum for each result", op.name());
    Ok(results)
}

/// Implements [`Semantics`] for the views of ops, each by an expression that gives an [`Outcome`].
///
/// - `View => |op, [a, b]: [ApInt; 2]| ...;` computes one element of the result from one of each operand, as
///   [`Operands::map`] does. It serves scalars, vectors and tensors alike, and passes poison on.
/// - `View => |op, operands| ...;` gets the [`Operands`] whole.
///
/// Either may end in `, leeway ...`, an expression in the op that gives its [`Leeway`].
#[macro_export]
macro_rules! semantics {
    ($($view:ident => |$op:pat_param, $operands:tt $(: $elements:ty)?| $body:expr $(, leeway $leeway:expr)?;)*) => {$(
        #[$crate::op_interface]
        impl<'ir> $crate::semantics::Semantics<'ir> for $view<'ir> {
            fn evaluate(self, operands: $crate::semantics::Operands<'_>) -> $crate::semantics::Evaluation {
                #[allow(unused_variables)]
                let $op = self;
                $crate::semantics!(@evaluate operands, $operands $(: $elements)?, $body)
            }

            $(fn leeway(self) -> $crate::semantics::Leeway {
                let $op = self;
                $leeway
            })?
        }
    )*};
    (@evaluate $all:ident, $operands:tt: $elements:ty, $body:expr) => {
        $all.map(|$operands: $elements| $body)
    };
    (@evaluate $all:ident, $operands:tt, $body:expr) => {
        $all.whole(|$operands| $body)
    };
}
