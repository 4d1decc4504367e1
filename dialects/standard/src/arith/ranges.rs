//! The range of each integer result.

use opweave::interfaces::InferRange;
use opweave::number::{IntRange, NoWrap, Quotient};
use opweave::prelude::*;
use opweave::schema::Flags;

use super::*;

/// Each entry gives the range from those of the operands, and perhaps the operand that the result equals.
macro_rules! ranges {
    ($($view:ident => |$op:pat_param, $($operand:ident),*| $range:expr $(, equals $equal:expr)?;)*) => {$(
        ranges!(@one $view, $op, ($($operand),*), $range, None$(.or($equal))?);
    )*};
    (@one $view:ident, $op:pat_param, ($($operand:ident),*), $range:expr, $equal:expr) => {
        #[op_interface]
        #[allow(unused_variables)]
        impl<'ir> InferRange<'ir> for $view<'ir> {
            fn result_range(self, _: usize, operands: &[Option<IntRange>]) -> Option<IntRange> {
                let ($op, &[$(Some($operand)),*]) = (self, operands) else { return None };
                Some($range)
            }

            fn equal_operand(self, operands: &[Option<IntRange>]) -> Option<usize> {
                let &[$(Some($operand)),*] = operands else { return None };
                $equal
            }
        }
    };
}
pub(crate) use ranges;

pub(crate) const SIGNED: bool = true;
pub(crate) const UNSIGNED: bool = false;

ranges! {
    AddIRef => |op, a, b| a.plus(b, no_wrap(op.overflow()));
    SubIRef => |op, a, b| a.minus(b, no_wrap(op.overflow()));
    MulIRef => |op, a, b| a.times(b, no_wrap(op.overflow()));
    ShLIRef => |op, a, b| a.shifted_left(b, no_wrap(op.overflow()));
    ShRSIRef => |_, a, b| a.shifted_right(b, SIGNED);
    ShRUIRef => |_, a, b| a.shifted_right(b, UNSIGNED);

    DivSIRef => |_, a, b| a.divided(b, SIGNED, Quotient::Truncated);
    DivUIRef => |_, a, b| a.divided(b, UNSIGNED, Quotient::Truncated);
    CeilDivSIRef => |_, a, b| a.divided(b, SIGNED, Quotient::Ceiling);
    CeilDivUIRef => |_, a, b| a.divided(b, UNSIGNED, Quotient::Ceiling);
    FloorDivSIRef => |_, a, b| a.divided(b, SIGNED, Quotient::Floor);
    RemSIRef => |_, a, b| a.remainder(b, SIGNED), equals is_nearer_to_zero(a, b, SIGNED).then_some(0);
    RemUIRef => |_, a, b| a.remainder(b, UNSIGNED), equals is_nearer_to_zero(a, b, UNSIGNED).then_some(0);

    AndIRef => |_, a, b| a.and(b), equals [keeps(b, a), keeps(a, b)].iter().position(|&is_kept| is_kept);
    OrIRef => |_, a, b| a.or(b);
    XOrIRef => |_, a, b| a.xor(b);
    MinSIRef => |_, a, b| a.min(b, SIGNED), equals lesser(a, b, SIGNED);
    MinUIRef => |_, a, b| a.min(b, UNSIGNED), equals lesser(a, b, UNSIGNED);
    MaxSIRef => |_, a, b| a.max(b, SIGNED), equals lesser(b, a, SIGNED);
    MaxUIRef => |_, a, b| a.max(b, UNSIGNED), equals lesser(b, a, UNSIGNED);

    ExtSIRef => |op, a| a.resized(result_width(*op)?, SIGNED);
    ExtUIRef => |op, a| a.resized(result_width(*op)?, UNSIGNED);
    TruncIRef => |op, a| a.resized(result_width(*op)?, SIGNED);
    IndexCastRef => |op, a| a.resized(result_width(*op)?, SIGNED);
    IndexCastUIRef => |op, a| a.resized(result_width(*op)?, UNSIGNED);

    CmpIRef => |op, a, b| IntRange::constant(&compare(op.predicate(), a, b)?.into())?;
}

#[op_interface]
impl<'ir> InferRange<'ir> for SelectRef<'ir> {
    fn result_range(self, _: usize, operands: &[Option<IntRange>]) -> Option<IntRange> {
        self.equal_operand(operands).map_or(Some(operands[1]?.union(operands[2]?)), |chosen| operands[chosen])
    }

    fn equal_operand(self, operands: &[Option<IntRange>]) -> Option<usize> {
        Some(1 + usize::from(operands[0]?.as_constant()?.is_zero()))
    }
}

fn no_wrap(flags: Flags<Overflow>) -> NoWrap {
    let mut no_wrap = NoWrap::empty();
    no_wrap.set(NoWrap::SIGNED, flags.contains(Overflow::Nsw));
    no_wrap.set(NoWrap::UNSIGNED, flags.contains(Overflow::Nuw));
    no_wrap
}

fn result_width(op: OpRef<'_>) -> Option<u32> {
    op.type_of(op.results().at(0)).element(op.ctx()).storage_width()
}

fn is_nearer_to_zero(dividend: IntRange, divisor: IntRange, is_signed: bool) -> bool {
    let [low, high] = divisor.bounds(is_signed);
    dividend.bounds(is_signed).iter().all(|bound| bound.abs() < low.max(-high))
}

/// Whether `mask` is a constant with all the bits that `value` may have.
fn keeps(mask: IntRange, value: IntRange) -> bool {
    let [low, high] = mask.unsigned();
    low == high && value.unsigned()[1] >> low.trailing_ones() == 0
}

/// The position of the one that is never the greater.
fn lesser(a: IntRange, b: IntRange, is_signed: bool) -> Option<usize> {
    [b.is_less(a, is_signed), a.is_less(b, is_signed)]
        .iter()
        .position(|&is_greater| is_greater == Some(false))
}

pub(crate) fn compare(predicate: IntPredicate, a: IntRange, b: IntRange) -> Option<bool> {
    use IntPredicate::*;
    let is_signed = matches!(predicate, Slt | Sle | Sgt | Sge);
    let holds = match predicate {
        Eq | Ne => a.is_equal(b)?,
        Slt | Ult | Sge | Uge => a.is_less(b, is_signed)?,
        Sgt | Ugt | Sle | Ule => b.is_less(a, is_signed)?,
    };
    Some(holds != matches!(predicate, Ne | Sge | Uge | Sle | Ule))
}
