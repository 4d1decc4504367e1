//! Selects instructions for `arith`.
//!
//! A rule requires what its instruction requires, and with `try` applies only to the types that this takes. So the
//! rules list every way of doing a thing, and hardly ask about the target themselves.

use opweave::prelude::*;
use opweave_standard::arith::{self, *};

use crate::hardware::{Control, IS_WAVE32, IS_WAVE64, NOT_REAL_TRUE16};
use crate::instructions::*;

/// Replaces `arith` with the instructions of the target.
#[derive(Pass, Default)]
#[pass(name = "gcn-select")]
pub struct Select {}

impl Pass for Select {
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let Some(target) = ir.ctx().target() else {
            return Err(Diagnostic::at(None, "selecting instructions needs a target")
                .note("give one with `--target`")
                .into());
        };
        let patterns = PatternSet::new().with_rules(&SELECTION);
        let arithmetic = ir.op(root).walk().filter(|op| op.name().starts_with(b"arith."));
        let mut errors = Vec::new();
        // Users come first, so that a rule still sees the `arith` ops that it can take in.
        for op in Vec::from_iter(arithmetic.map(OpRef::id)).into_iter().rev() {
            if ir.op(op).is_dead() {
                ir.erase(op);
            } else if patterns.rewrite(ir, op)?.is_none() {
                let op = ir.op(op);
                let ty = op.type_of(op.operands().last().unwrap_or(op.results().at(0)));
                errors.push(op.error(format_args!("of `{}` has no instruction on `{target}`", op.show(ty))));
            }
        }
        errors.reverse();
        Diagnostics::check(errors)
    }
}

const WHOLE_REGISTERS: Control = Control { true16: NOT_REAL_TRUE16, ..Control::ANY };

rules! {
    /// Every way of doing a thing, the best first.
    pub static SELECTION;

    XOrI(once XOrI(a, b), const -1) => try Xnor(a, b);
    for (Outer, Inner, Both) in [
        (AddI, AddI, Add3), (AddI, ShLI, ShiftAdd), (OrI, AndI, AndOr), (XOrI, XOrI, Xor3), (MinSI, MaxSI, MaxMin),
    ] {
        Outer(once Inner(a, b), c) => try Both(a, b, c);
    }
    AddF(once MulF(a, b, fastmath = first), c, fastmath = second)
        if (first & second).contains(FastMath::Contract) => try FmaF32(a, b, c);

    Constant(value = value) => try Move(bits = bits(ctx, value)?);

    for (Op, Instruction) in [
        (AddI, AddNc), (AddI, Add), (AddI, AddVcc), (AddI, PackedAdd),
        (SubI, SubNc), (SubI, Sub), (SubI, SubVcc),
        (AddUIExtended, AddCarry32), (AddUIExtended, AddCarry64), (AddUIExtended, AddCarryGfx8),
        (MulI, MulLo), (AndI, And), (OrI, Or), (XOrI, Xor),
        (MinSI, MinS), (MaxSI, MaxS), (MinUI, MinU), (MaxUI, MaxU),
        (AddF, AddF32), (AddF, PackedAddF16), (AddF, PackedAddF32), (SubF, SubF32),
        (MulF, MulF32), (MulF, PackedMulF16), (MulF, PackedMulF32),
        (MinimumF, Minimum), (MaximumF, Maximum), (MinNumF, MinNum), (MaxNumF, MaxNum),
    ] {
        Op(a, b) => try Instruction(a, b);
    }
    for (Op, Instruction) in [(ShLI, ShiftLeft), (ShRUI, ShiftRightU), (ShRSI, ShiftRightS)] {
        Op(a, amount) => try Instruction(amount, a);
    }
    for (Op, Instruction) in [
        (NegF, NegF32), (SIToFP, F32FromI32), (UIToFP, F32FromU32), (FPToSI, I32FromF32), (FPToUI, U32FromF32),
    ] {
        Op(a) => try Instruction(a);
    }

    for (Op, InWhole, InHalf) in [(AddF, AddF16, AddT16), (SubF, SubF16, SubT16), (MulF, MulF16, MulT16)] {
        #[requires(WHOLE_REGISTERS)]
        Op(a, b) => try InWhole(a, b);
        Op(a, b) => try InHalf(a, b);
    }
    #[requires(WHOLE_REGISTERS)]
    ExtF(a) => try F32FromF16(a);
    ExtF(a) => try F32FromT16(a);
    #[requires(WHOLE_REGISTERS)]
    TruncF(a, rounding = mode) if is_to_nearest(mode) => try F16FromF32(a);
    TruncF(a, rounding = mode) if is_to_nearest(mode) => try T16FromF32(a);

    for (Op, Instruction) in [(CmpI, CmpInt32), (CmpI, CmpInt64), (CmpF, CmpFloat32), (CmpF, CmpFloat64)] {
        Op(a, b, predicate = p) => try Instruction(a, b, predicate = p);
    }
    // Every wave has the instructions for masks, but only one of each pair suits its own.
    for (WAVE, Choose, MaskAnd, MaskOr) in [
        (IS_WAVE32, Choose32, MaskAnd32, MaskOr32), (IS_WAVE64, Choose64, MaskAnd64, MaskOr64),
    ] {
        arith::Select(mask, if_true, if_false) => try Choose(if_false, if_true, mask);
        #[requires(WAVE)]
        AndI(a, b) => try MaskAnd(a, b);
        #[requires(WAVE)]
        OrI(a, b) => try MaskOr(a, b);
    }
}

/// That is the hardware's default.
fn is_to_nearest(mode: Option<RoundingMode>) -> bool {
    mode.is_none_or(|mode| mode == RoundingMode::ToNearestEven)
}

/// The bits of a scalar constant, of which a register holds the low 32.
fn bits(ctx: &Context, value: Attr) -> Option<i32> {
    match value.get::<FloatAttr>(ctx) {
        Some(float) => Some(float.0.bits() as i32),
        None => value.to_i64(ctx).map(|int| int as i32),
    }
}
