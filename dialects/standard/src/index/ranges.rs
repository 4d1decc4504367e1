//! The range of each result, which covers what both a wide and a narrow target compute.

use opweave::interfaces::InferRange;
use opweave::number::{IntRange, NoWrap, Quotient};
use opweave::prelude::*;

use super::*;
use crate::arith::ranges::{SIGNED, UNSIGNED, compare, ranges};

ranges! {
    // The low half of these results depends only on the low halves of the operands.
    AddRef => |_, a, b| a.plus(b, NoWrap::empty());
    SubRef => |_, a, b| a.minus(b, NoWrap::empty());
    MulRef => |_, a, b| a.times(b, NoWrap::empty());
    AndRef => |_, a, b| a.and(b);
    OrRef => |_, a, b| a.or(b);
    XorRef => |_, a, b| a.xor(b);

    ShlRef => |_, a, b| at_both_widths(a, b, UNSIGNED, |a, b, _| a.shifted_left(b, NoWrap::empty()));
    ShrSRef => |_, a, b| at_both_widths(a, b, SIGNED, IntRange::shifted_right);
    ShrURef => |_, a, b| at_both_widths(a, b, UNSIGNED, IntRange::shifted_right);
    DivSRef => |_, a, b| quotient(a, b, SIGNED, Quotient::Truncated);
    DivURef => |_, a, b| quotient(a, b, UNSIGNED, Quotient::Truncated);
    CeilDivSRef => |_, a, b| quotient(a, b, SIGNED, Quotient::Ceiling);
    CeilDivURef => |_, a, b| quotient(a, b, UNSIGNED, Quotient::Ceiling);
    FloorDivSRef => |_, a, b| quotient(a, b, SIGNED, Quotient::Floor);
    RemSRef => |_, a, b| at_both_widths(a, b, SIGNED, IntRange::remainder);
    RemURef => |_, a, b| at_both_widths(a, b, UNSIGNED, IntRange::remainder);
    MinSRef => |_, a, b| at_both_widths(a, b, SIGNED, IntRange::min);
    MinURef => |_, a, b| at_both_widths(a, b, UNSIGNED, IntRange::min);
    MaxSRef => |_, a, b| at_both_widths(a, b, SIGNED, IntRange::max);
    MaxURef => |_, a, b| at_both_widths(a, b, UNSIGNED, IntRange::max);

    CastSRef => |op, a| cast(a, op.type_of(op.output()), SIGNED)?;
    CastURef => |op, a| cast(a, op.type_of(op.output()), UNSIGNED)?;
    CmpRef => |op, a, b| IntRange::constant(&compare_at_both_widths(op.predicate(), a, b)?.into())?;
}

#[op_interface]
impl<'ir> InferRange<'ir> for SizeOfRef<'ir> {
    fn result_range(self, _: usize, _: &[Option<IntRange>]) -> Option<IntRange> {
        Some(IntRange::wrapping(WIDE, [NARROW.into(), WIDE.into()]))
    }
}

fn narrowed(range: IntRange) -> IntRange {
    range.resized(NARROW, SIGNED)
}

fn at_both_widths(
    a: IntRange,
    b: IntRange,
    is_signed: bool,
    compute: impl Fn(IntRange, IntRange, bool) -> IntRange,
) -> IntRange {
    compute(a, b, is_signed).union(compute(narrowed(a), narrowed(b), is_signed).resized(WIDE, is_signed))
}

fn quotient(a: IntRange, b: IntRange, is_signed: bool, rounding: Quotient) -> IntRange {
    at_both_widths(a, b, is_signed, |a, b, is_signed| a.divided(b, is_signed, rounding))
}

fn cast(input: IntRange, to: Type, is_signed: bool) -> Option<IntRange> {
    Some(match to {
        Type::INDEX => input.resized(WIDE, is_signed),
        _ => {
            let width = to.int_width()?;
            input.resized(width, is_signed).union(narrowed(input).resized(width, is_signed))
        }
    })
}

/// The outcome of a comparison, if it is the same for all such operands on all targets.
pub(super) fn compare_at_both_widths(predicate: Predicate, a: IntRange, b: IntRange) -> Option<bool> {
    let narrow = compare(predicate.into(), narrowed(a), narrowed(b))?;
    compare(predicate.into(), a, b).filter(|&wide| wide == narrow)
}
