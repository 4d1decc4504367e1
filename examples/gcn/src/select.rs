//! Selects instructions for `arith`.
//!
//! A pattern requires what its instruction requires, so the table lists every way of doing a thing, best first,
//! and never asks about the target itself.

use opweave::prelude::*;
use opweave::rewrite::{Pattern, PatternSet};
use opweave::schema::{FieldKind, Flags};
use opweave_standard::arith::{self, FastMath};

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
        let patterns = fusions()
            .into_iter()
            .chain(singles())
            .chain(masks())
            .fold(PatternSet::new(), PatternSet::with_pattern);
        let arithmetic = ir.op(root).walk().filter(|op| op.name().starts_with(b"arith."));
        let mut errors = Vec::new();
        // Users come first, so that a pattern still sees the `arith` ops that it can take in.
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

fn fusions() -> Vec<Pattern<'static>> {
    vec![
        pattern::<arith::XOrI, _>(|op| {
            let is_all_ones = |value| op.int_of(value) == Some(-1);
            let [a, b, _] = taken_in::<arith::XOrI>(*op).filter(|&[.., other]| is_all_ones(other))?;
            Some(Xnor::new(a, b))
        }),
        fused::<arith::AddI, arith::AddI, _>(Add3::new),
        fused::<arith::AddI, arith::ShLI, _>(ShiftAdd::new),
        fused::<arith::OrI, arith::AndI, _>(AndOr::new),
        fused::<arith::XOrI, arith::XOrI, _>(Xor3::new),
        fused::<arith::MinSI, arith::MaxSI, _>(MaxMin::new),
        fused::<arith::AddF, arith::MulF, _>(FmaF32::new),
    ]
}

fn singles() -> Vec<Pattern<'static>> {
    const WHOLE_REGISTERS: Control = Control { true16: NOT_REAL_TRUE16, ..Control::ANY };
    vec![
        pattern::<arith::Constant, _>(|op| Some(Move::new(bits(op)?, op.type_of(op.result())))),
        binary::<arith::AddI, _>(AddNc::new),
        binary::<arith::AddI, _>(Add::new),
        binary::<arith::AddI, _>(AddVcc::new),
        binary::<arith::AddI, _>(PackedAdd::new),
        binary::<arith::SubI, _>(SubNc::new),
        binary::<arith::SubI, _>(Sub::new),
        binary::<arith::SubI, _>(SubVcc::new),
        binary::<arith::AddUIExtended, _>(AddCarry32::new),
        binary::<arith::AddUIExtended, _>(AddCarry64::new),
        binary::<arith::AddUIExtended, _>(AddCarryGfx8::new),
        binary::<arith::MulI, _>(MulLo::new),
        binary::<arith::AndI, _>(And::new),
        binary::<arith::OrI, _>(Or::new),
        binary::<arith::XOrI, _>(Xor::new),
        binary::<arith::ShLI, _>(|a, amount| ShiftLeft::new(amount, a)),
        binary::<arith::ShRUI, _>(|a, amount| ShiftRightU::new(amount, a)),
        binary::<arith::ShRSI, _>(|a, amount| ShiftRightS::new(amount, a)),
        binary::<arith::MinSI, _>(MinS::new),
        binary::<arith::MaxSI, _>(MaxS::new),
        binary::<arith::MinUI, _>(MinU::new),
        binary::<arith::MaxUI, _>(MaxU::new),
        binary::<arith::AddF, _>(AddF32::new),
        binary::<arith::AddF, _>(AddF16::new).requires(&WHOLE_REGISTERS),
        binary::<arith::AddF, _>(AddT16::new),
        binary::<arith::AddF, _>(PackedAddF16::new),
        binary::<arith::AddF, _>(PackedAddF32::new),
        binary::<arith::SubF, _>(SubF32::new),
        binary::<arith::SubF, _>(SubF16::new).requires(&WHOLE_REGISTERS),
        binary::<arith::SubF, _>(SubT16::new),
        binary::<arith::MulF, _>(MulF32::new),
        binary::<arith::MulF, _>(MulF16::new).requires(&WHOLE_REGISTERS),
        binary::<arith::MulF, _>(MulT16::new),
        binary::<arith::MulF, _>(PackedMulF16::new),
        binary::<arith::MulF, _>(PackedMulF32::new),
        binary::<arith::MinimumF, _>(Minimum::new),
        binary::<arith::MaximumF, _>(Maximum::new),
        binary::<arith::MinNumF, _>(MinNum::new),
        binary::<arith::MaxNumF, _>(MaxNum::new),
        unary::<arith::NegF, _>(Type::F32, NegF32::new),
        unary::<arith::SIToFP, _>(Type::I32, F32FromI32::new),
        unary::<arith::UIToFP, _>(Type::I32, F32FromU32::new),
        unary::<arith::FPToSI, _>(Type::F32, I32FromF32::new),
        unary::<arith::FPToUI, _>(Type::F32, U32FromF32::new),
        unary::<arith::ExtF, _>(Type::F16, F32FromF16::new).requires(&WHOLE_REGISTERS),
        unary::<arith::ExtF, _>(Type::F16, F32FromT16::new),
        pattern::<arith::TruncF, _>(|op| narrowed(op).map(F16FromF32::new)).requires(&WHOLE_REGISTERS),
        pattern::<arith::TruncF, _>(|op| narrowed(op).map(T16FromF32::new)),
    ]
}

fn masks() -> Vec<Pattern<'static>> {
    vec![
        pattern::<arith::CmpI, _>(|op| {
            takes(*op, Type::I32).then(|| CmpInt32::new(op.predicate(), op.lhs(), op.rhs()))
        }),
        pattern::<arith::CmpI, _>(|op| {
            takes(*op, Type::I32).then(|| CmpInt64::new(op.predicate(), op.lhs(), op.rhs()))
        }),
        pattern::<arith::CmpF, _>(|op| {
            takes(*op, Type::F32).then(|| CmpFloat32::new(op.predicate(), op.lhs(), op.rhs()))
        }),
        pattern::<arith::CmpF, _>(|op| {
            takes(*op, Type::F32).then(|| CmpFloat64::new(op.predicate(), op.lhs(), op.rhs()))
        }),
        pattern::<arith::Select, _>(|op| {
            takes(*op, Type::I1).then(|| Choose32::new(op.if_false(), op.if_true(), op.condition()))
        }),
        pattern::<arith::Select, _>(|op| {
            takes(*op, Type::I1).then(|| Choose64::new(op.if_false(), op.if_true(), op.condition()))
        }),
        // Every wave has these instructions, but only one of each pair suits its masks.
        binary::<arith::AndI, _>(MaskAnd32::new).requires(&IS_WAVE32),
        binary::<arith::AndI, _>(MaskAnd64::new).requires(&IS_WAVE64),
        binary::<arith::OrI, _>(MaskOr32::new).requires(&IS_WAVE32),
        binary::<arith::OrI, _>(MaskOr64::new).requires(&IS_WAVE64),
    ]
}

/// Replaces an `S` with the instruction that `make` gives, if the target has that and it has the right result.
fn pattern<S: OpDef, I: OpDef>(
    make: impl Fn(S::View<'_>) -> Option<I> + Send + Sync + 'static,
) -> Pattern<'static> {
    let result =
        I::schema().fields().map(|(_, field)| field).find(|field| matches!(field.kind, FieldKind::Result(_)));
    let constraint = result.and_then(|field| field.constraint).unwrap_or(&Word);
    let rewrite = move |op: Id<S>, b: &mut Builder<'_, '_>| {
        require(constraint.accepts(b.ctx(), b.type_of(b.op(op).results().at(0))))?;
        let instruction = make(b.get(op))?;
        let instruction = b.insert(instruction);
        let results = b.op(instruction).results().to_vec();
        b.replace_op(op, &results);
        Some(Changed)
    };
    Pattern::new(rewrite).requires(I::schema().requires())
}

fn takes(op: OpRef<'_>, ty: Type) -> bool {
    op.type_of(op.operands().at(0)) == ty
}

fn unary<S: OpDef, I: OpDef>(from: Type, make: fn(Value) -> I) -> Pattern<'static> {
    pattern::<S, I>(move |op| takes(op.op(), from).then(|| make(op.op().operands().at(0))))
}

fn binary<S: OpDef, I: OpDef>(make: fn(Value, Value) -> I) -> Pattern<'static> {
    pattern::<S, I>(move |op| Some(make(op.op().operands().at(0), op.op().operands().at(1))))
}

/// `Outer(Inner(a, b), c)`, where the order of the outer operands does not matter.
fn fused<Outer: OpDef, Inner: OpDef, I: OpDef>(make: fn(Value, Value, Value) -> I) -> Pattern<'static> {
    pattern::<Outer, I>(move |op| taken_in::<Inner>(op.op()).map(|[a, b, c]| make(a, b, c)))
}

/// The operands of an `Inner` that only `outer` uses, and the other operand of `outer`.
fn taken_in<Inner: OpDef>(outer: OpRef<'_>) -> Option<[Value; 3]> {
    let may_fuse = |op: OpRef<'_>| {
        let flags = op.attr("fastmath").and_then(|flags| Flags::<FastMath>::view(op.ctx(), flags));
        flags.is_none_or(|flags| flags.contains(FastMath::Contract))
    };
    [(0, 1), (1, 0)].into_iter().find_map(|(side, other)| {
        let value = Some(outer.ir().value(outer.operands().at(side))).filter(|value| value.has_one_use())?;
        let inner =
            value.defining_op().filter(|&inner| inner.is::<Inner>() && may_fuse(inner) && may_fuse(outer))?;
        Some([inner.operands().at(0), inner.operands().at(1), outer.operands().at(other)])
    })
}

/// The `f32` that is to be rounded to the nearest, which is the hardware's default.
fn narrowed(op: arith::TruncFRef<'_>) -> Option<Value> {
    let is_nearest = op.rounding().is_none_or(|mode| mode == arith::RoundingMode::ToNearestEven);
    Some(op.input()).filter(|&input| is_nearest && op.type_of(input) == Type::F32)
}

/// The bits of a scalar constant, of which a register holds the low 32.
fn bits(op: arith::ConstantRef<'_>) -> Option<i32> {
    match op.value().get::<FloatAttr>(op.ctx()) {
        Some(float) => Some(float.0.bits() as i32),
        None => op.value().to_i64(op.ctx()).map(|int| int as i32),
    }
}
