//! Folders and canonical forms of casts.

use std::cmp::Ordering;

use opweave::number::BigInt;

use super::*;
use crate::arith::*;

/// How an integer was widened.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extension {
    Signed,
    Unsigned,
}

impl Extension {
    /// The narrow value, if `value` widens one.
    pub(super) fn of(ir: &Ir<'_>, value: Value) -> Option<(Value, Self)> {
        let signed = input_of::<ExtSI>(ir, value).map(|input| (input, Self::Signed));
        signed.or_else(|| Some((input_of::<ExtUI>(ir, value)?, Self::Unsigned)))
    }

    pub(super) fn emit(self, b: &mut Builder<'_, '_>, input: Value, ty: Type) -> Value {
        match self {
            Self::Signed => b.emit(ExtSI::new(input, ty)),
            Self::Unsigned => b.emit(ExtUI::new(input, ty)),
        }
    }
}

/// The narrow values of two operands that were widened in one way from one type.
pub(super) fn extended_alike(op: OpRef<'_>) -> Option<([Value; 2], Extension)> {
    let [lhs, rhs] = sides(op);
    let ((x, how), (y, other)) = (Extension::of(op.ir(), lhs)?, Extension::of(op.ir(), rhs)?);
    (how == other && op.type_of(x) == op.type_of(y)).then_some(([x, y], how))
}

fn input(op: OpRef<'_>) -> Value {
    op.operands().at(0)
}

fn result_format(op: OpRef<'_>) -> Option<FloatFormat> {
    result_type(op).element(op.ctx()).float_format()
}

fn resize(op: OpRef<'_>, resize: fn(&ApInt, u32) -> ApInt) -> Option<Folded> {
    op.fold_elements(|[a]: [ApInt; 1]| Some(resize(&a, width(op.ctx(), result_type(op)))))
}

/// What the `O` before `op` converts, if that has the type that `op` converts back to.
fn round_trip<O: OpDef>(op: OpRef<'_>) -> Option<Folded> {
    input_of::<O>(op.ir(), input(op)).filter(|&first| op.type_of(first) == result_type(op)).map(Folded::from)
}

/// A trip through a narrower integer loses bits, which `mlir-opt` overlooks.
fn index_round_trip<O: OpDef>(op: OpRef<'_>) -> Option<Folded> {
    round_trip::<O>(op).filter(|_| width(op.ctx(), op.type_of(input(op))) >= width(op.ctx(), result_type(op)))
}

fn to_float(op: OpRef<'_>, read: fn(&ApInt) -> BigInt) -> Option<Folded> {
    op.fold_elements(|[a]: [ApInt; 1]| Some(ApFloat::from_int(result_format(op)?, &read(&a))))
}

/// A value out of range gives poison, and stays unfolded.
fn to_int(op: OpRef<'_>, read: fn(&ApInt) -> BigInt) -> Option<Folded> {
    op.fold_elements(|[a]: [ApFloat; 1]| {
        let exact = a.to_int()?;
        Some(ApInt::from_big(width(op.ctx(), result_type(op)), exact.clone()))
            .filter(|int| read(int) == exact)
    })
}

fn unsigned(value: &ApInt) -> BigInt {
    value.to_unsigned().into()
}

/// Folds what the new format holds exactly. With `may_round` it folds all else too, unless the format is one of
/// those small ones whose overflows targets treat differently.
fn reformat(op: OpRef<'_>, may_round: bool) -> Option<Folded> {
    op.fold_elements(|[a]: [ApFloat; 1]| {
        let new = a.to_format(result_format(op)?);
        let is_exact = new.compare(a) == Some(Ordering::Equal) || a.is_nan() && new.is_nan();
        let is_ordinary = new.format().width() >= 16 && !new.is_nan();
        (is_exact || may_round && is_ordinary).then_some(new)
    })
}

/// Whether each value of one format is one of the other. A wider format may still have a smaller range.
fn embeds(narrow: FloatFormat, wide: FloatFormat) -> bool {
    use FloatFormat::*;
    matches!(
        (narrow, wide),
        (F16 | BF16 | TF32, F32) | (F8E5M2 | F8E4M3FN | F8E4M3, F16 | BF16 | F32) | (_, F64 | F80 | F128)
    ) && narrow.width() < wide.width()
}

/// What an exact `extf` before `op` widens.
fn exactly_widened(op: OpRef<'_>) -> Option<Value> {
    let format = |value| op.type_of(value).element(op.ctx()).float_format();
    let first = input_of::<ExtF>(op.ir(), input(op))?;
    embeds(format(first)?, format(input(op))?).then_some(first)
}

fn fold_bitcast(op: BitcastRef<'_>) -> Option<Folded> {
    if op.type_of(op.input()) == result_type(*op) {
        return Some(op.input().into());
    }
    round_trip::<Bitcast>(*op).or_else(|| match result_format(*op) {
        Some(format) => op
            .fold_elements(|[a]: [ApInt; 1]| Some(ApFloat::from_bit_pattern(format, &a)))
            .or_else(|| op.fold_elements(|[a]: [ApFloat; 1]| Some(ApFloat::from_bits(format, a.bits())))),
        None => op.fold_elements(|[a]: [ApFloat; 1]| Some(a.to_bit_pattern())),
    })
}

/// Widening what was just rounded gives the original, if both ops may be fused.
fn fold_contracted(op: ExtFRef<'_>) -> Option<Folded> {
    let flags = [op.fastmath()?, op.defined_by::<TruncFRef<'_>>(op.input())?.fastmath()?];
    round_trip::<TruncF>(*op).filter(|_| flags.iter().all(|flags| flags.contains(FastMath::Contract)))
}

folders! {
    ExtSIRef => |op| resize(*op, ApInt::resize_signed);
    ExtUIRef => |op| resize(*op, ApInt::resize_unsigned);
    TruncIRef => |op| resize(*op, ApInt::resize_signed).or_else(|| round_trip::<ExtSI>(*op)).or_else(|| round_trip::<ExtUI>(*op));
    IndexCastRef => |op| resize(*op, ApInt::resize_signed).or_else(|| index_round_trip::<IndexCast>(*op));
    IndexCastUIRef => |op| resize(*op, ApInt::resize_unsigned).or_else(|| index_round_trip::<IndexCastUI>(*op));
    SIToFPRef => |op| to_float(*op, ApInt::to_signed);
    UIToFPRef => |op| to_float(*op, unsigned);
    FPToSIRef => |op| to_int(*op, ApInt::to_signed);
    FPToUIRef => |op| to_int(*op, unsigned);
    ExtFRef => |op| reformat(*op, false).or_else(|| fold_contracted(op));
    TruncFRef => |op| {
        let rounds_to_nearest = op.rounding().is_none_or(|mode| mode == RoundingMode::ToNearestEven);
        reformat(*op, rounds_to_nearest).or_else(|| exactly_widened(*op).and_then(|_| round_trip::<ExtF>(*op)))
    };
    BitcastRef => |op| fold_bitcast(op);
}

canonical_forms!(
    skip::<ExtSI, ExtSI>,
    skip::<ExtUI, ExtUI>,
    skip::<IndexCast, ExtSI>,
    skip::<IndexCastUI, ExtUI>,
    skip::<SIToFP, ExtSI>,
    skip::<UIToFP, ExtUI>,
    skip::<Bitcast, Bitcast>,
    sign_extend_zeros,
    truncate_once,
    round_once,
);

/// An `O` after a `First` gives the same without it.
fn skip<O: OpDef, First: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let first = input_of::<First>(b, input(b.op(op)))?;
    b.set_operand(op, 0, first);
    Some(Changed)
}

/// The top bit after `extui` is zero.
fn sign_extend_zeros(op: Id<ExtSI>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (first, ty) = (input_of::<ExtUI>(b, b.get(op).input())?, result_type(b.op(op)));
    b.replace_with(op, ExtUI::new(first, ty));
    Some(Changed)
}

/// A truncation after another change of width becomes one cast.
fn truncate_once(op: Id<TruncI>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (middle, ty) = (b.get(op).input(), result_type(b.op(op)));
    let extended = Extension::of(b, middle);
    let first = extended.map(|(first, _)| first).or_else(|| input_of::<TruncI>(b, middle))?;
    let value = match width(b.ctx(), b.type_of(first)).cmp(&width(b.ctx(), ty)) {
        Ordering::Greater => b.emit(TruncI::new(first, ty)),
        Ordering::Less => extended?.1.emit(b, first, ty),
        Ordering::Equal => return None,
    };
    b.replace_op(op, &[value]);
    Some(Changed)
}

/// Rounding what was widened exactly is rounding the original.
fn round_once(op: Id<TruncF>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (first, ty) = (exactly_widened(b.op(op))?, result_type(b.op(op)));
    let [from, to] = [b.type_of(first), ty].map(|ty| ty.element(b.ctx()).float_format());
    if from?.width() > to?.width() {
        b.set_operand(op, 0, first);
    } else {
        require(embeds(from?, to?))?;
        b.replace_with(op, ExtF::new(first, ty));
    }
    Some(Changed)
}
