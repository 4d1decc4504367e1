//! The ops of `shader` that are single instructions, and intrinsic calls.

use opweave::prelude::*;
use spirv::{Op, Word};

use crate::emit::{EmitResult, EmitSpirv, Writer};
use crate::shader::*;
use crate::spv::{Intrinsic, IntrinsicCallRef, Opcode};

emitters! { |op, w|
    AddressOfRef = w.address_of(op.global());
    VarRef = w.local_variable(w.result(), op.init().map(|init| w.id(init)));
    LoadRef = w.load(*op.type_as(op.pointer()), w.id(op.pointer()));
    StoreRef => {
        let pointer: PointerType = *op.type_as(op.pointer());
        let store = |w: &mut Writer<'_>| w.store(pointer, w.id(op.pointer()), w.id(op.value()));
        if pointer.space.is_buffer() { w.unless_discarded(store) } else { store(w) }
    };
    MemberRef = {
        let index = w.word(op.index() as Word)?;
        w.compute(Op::AccessChain, w.result(), &[w.id(op.base()), index])
    };
    ElementRef = w.as_one(Op::AccessChain);
    ZeroRef = w.zero(w.result());
    ConstructRef = w.composite(w.result(), &w.ids(op.parts()));
    ExtractRef = w.compute(Op::CompositeExtract, w.result(), &[w.id(op.whole()), op.index() as Word]);
    DiscardRef => w.discard();
    IntrinsicCallRef => intrinsic(w, op);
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
        (None, Opcode::Core(op)) if kind == Intrinsic::ControlBarrier => w.instruction(op, &operands),
        (None, Opcode::Core(op)) => w.unless_discarded(|w| {
            w.instruction(op, &operands);
            Ok(())
        })?,
        (Some(result), Opcode::Core(op)) if kind.updates_memory() => {
            // A loop that retries an exchange must end in a discarded invocation too.
            let comparator = operands.last().copied().filter(|_| kind == Intrinsic::AtomicCompareExchange);
            w.atomic_unless_discarded(op, &operands, comparator).map(|old| w.define(result, old))?;
        }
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
