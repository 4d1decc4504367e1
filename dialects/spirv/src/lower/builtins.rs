//! Atomics, barriers, array lengths, and the builtins that are an intrinsic under another name.

use opweave::prelude::*;
use opweave_standard::arith::{CmpI, IntPredicate};
use spirv::{MemorySemantics, Scope};

use super::{insert, read_call, replace, word};
use crate::shader::{
    AddressSpace, AtomicType, Builtin, BuiltinCall, Construct, MemberRef, PointerType, SI32,
};
use crate::spv::{Intrinsic, IntrinsicCall};

/// A function from builtins to their intrinsics, which have the same name unless one is given.
macro_rules! renaming {
    (@kind $builtin:ident) => { Intrinsic::$builtin };
    (@kind $builtin:ident $kind:ident) => { Intrinsic::$kind };
    ($($builtin:ident $(=> $kind:ident)?),* $(,)?) => {
        |builtin| match builtin {
            $(Builtin::$builtin => Some(renaming!(@kind $builtin $($kind)?)),)*
            _ => None,
        }
    };
}

pub(super) use renaming;

pub(super) fn rename(
    op: Id<BuiltinCall>,
    b: &mut Builder<'_, '_>,
    kind_of: fn(Builtin) -> Option<Intrinsic>,
) -> Rewrite {
    let call = b.get(op);
    let result = call.result().map(|result| b.type_of(result));
    let renamed =
        IntrinsicCall { result, ..IntrinsicCall::of(kind_of(call.builtin())?, call.arguments().to_vec()) };
    b.replace_with(op, renamed);
    Some(Changed)
}

pub(super) fn same_arguments(op: Id<BuiltinCall>, b: &mut Builder<'_, '_>) -> Rewrite {
    let kind_of = renaming! {
        Cross, Length, Distance, Normalize, FaceForward, Reflect, Refract, Determinant, Transpose, Degrees, Radians,
        Fract, Sign => FSign, Step, Mix => FMix, Frexp => FrexpStruct, Ldexp, QuantizeToF16,
        ReverseBits => BitReverse, FirstTrailingBit => FindILsb,
        FirstLeadingBitSigned => FindSMsb, FirstLeadingBitUnsigned => FindUMsb,
        ExtractBitsSigned => BitFieldSExtract, ExtractBitsUnsigned => BitFieldUExtract, InsertBits => BitFieldInsert,
        Pack4x8Snorm => PackSnorm4x8, Pack4x8Unorm => PackUnorm4x8,
        Pack2x16Snorm => PackSnorm2x16, Pack2x16Unorm => PackUnorm2x16, Pack2x16Float => PackHalf2x16,
        Unpack4x8Snorm => UnpackSnorm4x8, Unpack4x8Unorm => UnpackUnorm4x8,
        Unpack2x16Snorm => UnpackSnorm2x16, Unpack2x16Unorm => UnpackUnorm2x16, Unpack2x16Float => UnpackHalf2x16,
        Dpdx => DPdx, Dpdy => DPdy, Fwidth,
    };
    rename(op, b, kind_of)
}

pub(super) fn controlled_derivative(op: Id<BuiltinCall>, b: &mut Builder<'_, '_>) -> Rewrite {
    let kind_of = renaming! {
        DpdxCoarse => DPdxCoarse, DpdyCoarse => DPdyCoarse, FwidthCoarse,
        DpdxFine => DPdxFine, DpdyFine => DPdyFine, FwidthFine,
    };
    rename(op, b, kind_of)
}

/// SPIR-V asks the struct around the array.
pub(super) fn array_length(op: Id<BuiltinCall>, b: &mut Builder<'_, '_>) -> Rewrite {
    let ((), arguments) = read_call(b, op, |builtin| require(builtin == Builtin::ArrayLength))?;
    let array = b.value(arguments[0]).defined_by::<MemberRef<'_>>()?;
    let call = IntrinsicCall {
        member: Some(array.index()),
        ..IntrinsicCall::of(Intrinsic::ArrayLength, [array.base()])
    };
    let length = insert(b, call);
    replace(b, op, length)
}

pub(super) fn atomic(op: Id<BuiltinCall>, b: &mut Builder<'_, '_>) -> Rewrite {
    let kind_of = renaming! {
        AtomicLoad, AtomicStore, AtomicAdd => AtomicIAdd, AtomicSub => AtomicISub, AtomicMax => AtomicUMax,
        AtomicMin => AtomicUMin, AtomicAnd, AtomicOr, AtomicXor, AtomicExchange,
        AtomicCompareExchangeWeak => AtomicCompareExchange,
    };
    let (kind, arguments) = read_call(b, op, kind_of)?;
    let (ctx, pointer) = (b.ctx(), arguments[0]);
    let PointerType { space, pointee } = *b.type_of(pointer).get(ctx)?;
    let kind = match (kind, pointee.get(ctx)) {
        (Intrinsic::AtomicUMax, Some(&AtomicType { element: SI32 })) => Intrinsic::AtomicSMax,
        (Intrinsic::AtomicUMin, Some(&AtomicType { element: SI32 })) => Intrinsic::AtomicSMin,
        _ => kind,
    };
    let scope =
        word(b, if space == AddressSpace::Workgroup { Scope::Workgroup } else { Scope::Device } as u32);
    let relaxed = word(b, MemorySemantics::RELAXED.bits());
    let result = if let [_, comparator, value] = arguments[..] {
        let old = super::intrinsic(b, kind, &[pointer, scope, relaxed, relaxed, value, comparator]);
        let exchanged = b.emit(CmpI::new(IntPredicate::Eq, old, comparator));
        let outcome = b.op(op).results().types().next();
        outcome.map(|outcome| b.emit(Construct::new(vec![old, exchanged], outcome)))
    } else {
        insert(b, IntrinsicCall::of(kind, [&[pointer, scope, relaxed], &arguments[1..]].concat()))
    };
    replace(b, op, result)
}

pub(super) fn barrier(op: Id<BuiltinCall>, b: &mut Builder<'_, '_>) -> Rewrite {
    let memory = match b.get(op).builtin() {
        Builtin::WorkgroupBarrier => MemorySemantics::WORKGROUP_MEMORY,
        Builtin::StorageBarrier => MemorySemantics::UNIFORM_MEMORY,
        Builtin::TextureBarrier => MemorySemantics::IMAGE_MEMORY,
        _ => return None,
    };
    let (scope, semantics) =
        (word(b, Scope::Workgroup as u32), word(b, (memory | MemorySemantics::ACQUIRE_RELEASE).bits()));
    b.replace_with(op, IntrinsicCall::of(Intrinsic::ControlBarrier, [scope, scope, semantics]));
    Some(Changed)
}
