//! The ops of `vector` that need no memory, on up to four lanes.

use opweave::prelude::*;
use opweave_vector::*;
use smallvec::SmallVec;
use spirv::{GlslStd450Op as Glsl, Op, Word};

use super::float::{maximum, minimum};
use crate::emit::{EmitResult, EmitSpirv, Writer};
use crate::spv::Opcode;

emitters! { |op, w|
    BroadcastRef = broadcast(w);
    ShapeCastRef = broadcast(w);
    BitCastRef = super::casts::bitcast(w);
    FromElementsRef = w.lanes(w.result()).and_then(|_| w.vector(w.result(), &w.ids(op.elements())));
    ToElementsRef => w.split(op.source()).map(|ids| op.elements().iter().zip(ids).for_each(|(lane, id)| w.define(lane, id)));
    ExtractRef = match place(w, op.source(), op.position())? {
        Place::Whole => Ok(w.id(op.source())),
        Place::Fixed(lane) => w.lane(op.source(), lane),
        Place::Computed(lane) => w.compute(Op::VectorExtractDynamic, w.result(), &[w.id(op.source()), lane]),
    };
    InsertRef = match (place(w, op.dest(), op.position())?, w.operands()) {
        (Place::Whole, [value, _]) => Ok(value),
        (Place::Fixed(lane), [value, dest]) => w.compute(Op::CompositeInsert, w.result(), &[value, dest, lane]),
        (Place::Computed(lane), [value, dest]) => w.compute(Op::VectorInsertDynamic, w.result(), &[dest, value, lane]),
    };
    ShuffleRef = shuffle(w, op);
    ExtractStridedSliceRef = {
        let (first, count) = (op.offsets().get(0).unwrap_or(0) as usize, w.lanes(w.result())?.count as usize);
        let lanes = w.split(op.source())?;
        w.vector(w.result(), &lanes[first..][..count])
    };
    InsertStridedSliceRef = {
        let (slice, mut lanes) = (w.split(op.value())?, w.split(op.dest())?);
        lanes[op.offsets().get(0).unwrap_or(0) as usize..][..slice.len()].copy_from_slice(&slice);
        w.vector(w.result(), &lanes)
    };
    StepRef = each_lane(w, |w, lane| w.splat(Type::INDEX, lane.into()));
    ConstantMaskRef = each_lane(w, |w, lane| w.splat(Type::I1, op.sizes().iter().all(|&size| i64::from(lane) < size).into()));
    CreateMaskRef = each_lane(w, |w, lane| {
        let operands = [w.splat(Type::INDEX, lane.into())?, w.operands::<1>()[0]];
        w.compute(Op::SLessThan, Type::I1, &operands)
    });
    ReductionRef = reduce(w, op);
}

fn each_lane(
    w: &mut Writer<'_>,
    make: impl Fn(&mut Writer<'_>, u32) -> EmitResult<Word>,
) -> EmitResult<Word> {
    let lanes = (0..w.lanes(w.result())?.count)
        .map(|lane| make(w, lane))
        .collect::<EmitResult<SmallVec<[_; 4]>>>()?;
    w.vector(w.result(), &lanes)
}

fn broadcast(w: &mut Writer<'_>) -> EmitResult<Word> {
    let [source] = w.operands();
    if w.lanes(w.input())? == w.lanes(w.result())? { Ok(source) } else { each_lane(w, |_, _| Ok(source)) }
}

enum Place {
    Whole,
    Fixed(u32),
    Computed(Word),
}

fn place(w: &mut Writer<'_>, vector: Value, position: MixedList<'_>) -> EmitResult<Place> {
    let count = w.lanes(w.op.type_of(vector))?.count;
    Ok(match position.get(0).filter(|_| count > 1) {
        None => Place::Whole,
        Some(position) => match position.as_value() {
            // Any lane will do for poison, but in SPIR-V one that does not exist is undefined behaviour.
            Some(lane) => {
                let candidates = [w.id(lane), w.splat(Type::INDEX, (count - 1).into())?];
                Place::Computed(w.extended(Glsl::UMin, Type::INDEX, &candidates)?)
            }
            None => Place::Fixed(position.as_static().unwrap_or(0).max(0) as u32),
        },
    })
}

fn shuffle(w: &mut Writer<'_>, op: ShuffleRef<'_>) -> EmitResult<Word> {
    let picks = op.mask().iter().map(|&pick| pick.max(0) as Word);
    let mut has_scalar = false;
    for value in [op.lhs(), op.rhs(), op.result()] {
        has_scalar |= w.lanes(op.type_of(value))?.count == 1;
    }
    if has_scalar {
        let lanes = [w.split(op.lhs())?, w.split(op.rhs())?].concat();
        return w.vector(w.result(), &picks.map(|pick| lanes[pick as usize]).collect::<Vec<_>>());
    }
    w.compute(
        Op::VectorShuffle,
        w.result(),
        &w.operands::<2>().into_iter().chain(picks).collect::<SmallVec<[_; 6]>>(),
    )
}

/// Combines the accumulator and then the lanes, from the first on.
fn reduce(w: &mut Writer<'_>, op: ReductionRef<'_>) -> EmitResult<Word> {
    use CombiningKind::*;
    let (ty, kind) = (w.result(), op.kind());
    if ty == Type::I1 && op.acc().is_none() && matches!(kind, And | Or) && w.lanes(w.input())?.count > 1 {
        return w.as_one(if kind == And { Op::All } else { Op::Any });
    }
    let opcode: Opcode = match kind {
        Add | Xor if ty == Type::I1 => Op::LogicalNotEqual.into(),
        Mul | And | Minui | Maxsi if ty == Type::I1 => Op::LogicalAnd.into(),
        Or | Maxui | Minsi if ty == Type::I1 => Op::LogicalOr.into(),
        Add if ty.is_float() => Op::FAdd.into(),
        Mul if ty.is_float() => Op::FMul.into(),
        Add => Op::IAdd.into(),
        Mul => Op::IMul.into(),
        And => Op::BitwiseAnd.into(),
        Or => Op::BitwiseOr.into(),
        Xor => Op::BitwiseXor.into(),
        Minui => Glsl::UMin.into(),
        Minsi => Glsl::SMin.into(),
        Maxui => Glsl::UMax.into(),
        Maxsi => Glsl::SMax.into(),
        Minnumf => Glsl::NMin.into(),
        Maxnumf => Glsl::NMax.into(),
        Minimumf => Glsl::FMin.into(),
        Maximumf => Glsl::FMax.into(),
    };
    let mut terms = w.split(op.source())?;
    op.acc().inspect(|&acc| terms.insert(0, w.id(acc)));
    terms[1..].iter().try_fold(terms[0], |total, &term| match kind {
        Minimumf => minimum(w, op.fastmath(), [total, term]),
        Maximumf => maximum(w, op.fastmath(), [total, term]),
        _ => w.apply(opcode, ty, &[total, term]),
    })
}
