//! What each op computes, and when a division is safe to run early.

use std::cmp::{max_by, min_by};

use opweave::interfaces::Speculation;
use opweave::prelude::*;
use opweave::semantics::{Datum, Evaluation, Operands, Outcome, Semantics};

use super::*;
use crate::arith::IntPredicate;
use crate::arith::meaning::*;
use crate::arith::semantics::{signed_quotient, unsigned_ceiling};

/// Like `semantics!`, by a function that serves any width.
macro_rules! at_any_width {
    ($($view:ident => |$op:pat_param, $operands:tt: [$element:ty; $count:literal]| $body:expr;)*) => {$(
        #[op_interface]
        impl<'ir> Semantics<'ir> for $view<'ir> {
            fn evaluate(self, operands: Operands<'_>) -> Evaluation {
                let $op = self;
                let compute = |$operands: [$element; $count]| $body;
                let narrow = || {
                    let data: Vec<_> = operands.iter().zip(self.operands().types()).map(narrowed).collect();
                    opweave::semantics::Elements::read(&data).map(compute).into_evaluation(false)
                };
                if_portable(*self, operands, operands.map(compute), narrow)
            }
        }
    )*};
}

at_any_width! {
    AddRef => |_, [a, b]: [ApInt; 2]| a + b;
    SubRef => |_, [a, b]: [ApInt; 2]| a - b;
    MulRef => |_, [a, b]: [ApInt; 2]| a * b;
    AndRef => |_, [a, b]: [ApInt; 2]| a & b;
    OrRef => |_, [a, b]: [ApInt; 2]| a | b;
    XorRef => |_, [a, b]: [ApInt; 2]| a ^ b;
    MaxSRef => |_, [a, b]: [ApInt; 2]| max_by(a, b, ApInt::cmp_signed);
    MinSRef => |_, [a, b]: [ApInt; 2]| min_by(a, b, ApInt::cmp_signed);
    MaxURef => |_, [a, b]: [ApInt; 2]| max_by(a, b, ApInt::cmp_unsigned);
    MinURef => |_, [a, b]: [ApInt; 2]| min_by(a, b, ApInt::cmp_unsigned);
    ShlRef => |_, [a, b]: [ApInt; 2]| shift_left(Default::default(), [a, b]);
    ShrSRef => |_, [a, b]: [ApInt; 2]| shift_right_signed(false, [a, b]);
    ShrURef => |_, [a, b]: [ApInt; 2]| shift_right_unsigned(false, [a, b]);

    DivSRef => |_, pair: [Datum; 2]| quotient_signed(false, pair);
    DivURef => |_, pair: [Datum; 2]| quotient_unsigned(false, pair);
    CeilDivSRef => |_, pair: [Datum; 2]| divide(pair, true, |a, b| plainly(signed_quotient(a, b, 1)));
    FloorDivSRef => |_, pair: [Datum; 2]| divide(pair, true, |a, b| plainly(signed_quotient(a, b, -1)));
    CeilDivURef => |_, pair: [Datum; 2]| divide(pair, false, |a, b| plainly(unsigned_ceiling(a, b)));
    RemSRef => |_, pair: [Datum; 2]| remainder_signed(pair);
    RemURef => |_, pair: [Datum; 2]| remainder_unsigned(pair);

    CmpRef => |op, [a, b]: [ApInt; 2]| IntPredicate::from(op.predicate()).holds(&a, &b);
    CastSRef => |op, [a]: [ApInt; 1]| a.resize_signed(result_width(*op));
    CastURef => |op, [a]: [ApInt; 1]| a.resize_unsigned(result_width(*op));
}

semantics! {
    SizeOfRef => |_, operands| (!operands.is_folding()).then(|| ApInt::new(WIDE, WIDE.into()));
}

/// What a narrow target makes of a datum of some type.
fn narrowed((datum, ty): (&Datum, Type)) -> Datum {
    match datum {
        Datum::Int(int) if ty == Type::INDEX => int.resize_signed(NARROW).into(),
        other => other.clone(),
    }
}

/// Gives `wide`, unless that is a number to fold to and a narrow target would compute another.
fn if_portable(
    op: OpRef<'_>,
    operands: Operands<'_>,
    wide: Evaluation,
    narrow: impl FnOnce() -> Evaluation,
) -> Evaluation {
    let (mut results, ty) = (wide?, op.type_of(op.results().at(0)));
    if operands.is_folding() && results[0].as_int().is_some() {
        let agrees = narrow().is_ok_and(|narrow| narrowed((&narrow[0], ty)) == narrowed((&results[0], ty)));
        if !agrees {
            results[0] = Datum::Unknown;
        }
    }
    Ok(results)
}

macro_rules! divisions {
    ($($($view:ident)* => $unsafe_divisors:expr;)*) => {$($(
        #[op_interface]
        impl<'ir> Speculation<'ir> for $view<'ir> {
            fn is_safe_anywhere(self) -> bool {
                // If the low half is safe, so is the whole.
                self.int_of(self.rhs()).is_some_and(|divisor| !$unsafe_divisors.contains(&(divisor as i32)))
            }
        }
    )*)*};
}

divisions! {
    DivURef CeilDivURef RemURef => [0];
    DivSRef CeilDivSRef FloorDivSRef RemSRef => [0, -1];
}
