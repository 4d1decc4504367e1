//! The ops of `shader` that are single instructions, and intrinsic calls.

use opweave::prelude::*;
use spirv::{Capability, Op, Word};

use crate::emit::{EmitResult, EmitSpirv, Writer};
use crate::shader::*;
use crate::spv::{Intrinsic, IntrinsicCallRef, Opcode};
use crate::target;

emitters! { |op, w|
    AddressOfRef = w.address_of(op.global());
    VarRef = w.local_variable(w.result(), op.init().map(|init| w.id(init)));
    LoadRef = w.as_one(Op::Load);
    StoreRef => {
        w.instruction(Op::Store, &[w.id(op.pointer()), w.id(op.value())]);
        Ok(())
    };
    MemberRef = {
        let index = w.word(op.index() as Word)?;
        w.compute(Op::AccessChain, w.result(), &[w.id(op.base()), index])
    };
    ElementRef = w.as_one(Op::AccessChain);
    ZeroRef = w.zero(w.result());
    ConstructRef = w.composite(w.result(), &w.ids(op.parts()));
    ExtractRef = w.compute(Op::CompositeExtract, w.result(), &[w.id(op.whole()), op.index() as Word]);
    DiscardRef => discard(w);
    IntrinsicCallRef => intrinsic(w, op);
}

fn discard(w: &mut Writer<'_>) -> EmitResult {
    w.restrict_to(Stage::Fragment);
    if !w.ctx().allows(&target::DEMOTE_TO_HELPER) {
        return w.call_kill();
    }
    w.require(Capability::DemoteToHelperInvocation).map(|()| w.instruction(Op::DemoteToHelperInvocation, &[]))
}

fn intrinsic(w: &mut Writer<'_>, call: IntrinsicCallRef<'_>) -> EmitResult {
    let (kind, mut operands) = (call.kind(), w.ids(call.arguments()));
    kind.capability().map_or(Ok(()), |capability| w.require(capability))?;
    kind.stage().inspect(|&stage| w.restrict_to(stage));
    if let Some(position) = kind.mask_position() {
        if w.tables.sampled_images.get(&operands[0]).is_some_and(|&label| label != w.label) {
            return Err(w.refuse("control flow separates it from its sampled image"));
        }
        if !call.image_operands().is_empty() {
            operands.insert(position, call.image_operands().bits() as Word);
        }
    }
    operands.extend(call.member().map(|member| member as Word));
    if kind == Intrinsic::Select
        && w.minor_version < 4
        && w.input() == Type::I1
        && w.lanes(w.result())?.count > 1
    {
        return Err(w.refuse("before version 1.4, a select of vectors needs a condition for each lane"));
    }
    match (call.result(), kind.opcode()) {
        (None, Opcode::Core(op)) => w.instruction(op, &operands),
        (result, opcode) => {
            let id = w.apply(opcode, w.result(), &operands)?;
            result.inspect(|&result| w.define(result, id));
            if kind == Intrinsic::SampledImage {
                w.tables.sampled_images.insert(id, w.label);
            }
        }
    }
    Ok(())
}
