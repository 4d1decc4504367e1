//! Atomics. What SPIR-V has an instruction for becomes that, and any other update is a loop of compare-exchange.

use opweave::prelude::*;
use opweave_acc::{AtomicCaptureRef, AtomicReadRef, AtomicUpdateRef, AtomicWriteRef};
use opweave_spirv::shader::AddressSpace;
use opweave_spirv::spv::{Intrinsic, IntrinsicCall};
use opweave_standard::arith::{self, IntPredicate};
use opweave_standard::memref::{AtomicKind, AtomicRmwRef, GenericAtomicRmwRef};
use opweave_vector::CombiningKind;

use super::allocation::Owner;
use super::memory::View;
use super::{Item, Translated, Translator};
use crate::variables::accesses;

/// One element of a variable.
struct Place {
    view: View,
    indices: Vec<Value>,
}

/// The instruction that does what an op of `arith` does to an `i32`.
fn instruction(op: OpRef<'_>) -> Option<Intrinsic> {
    let table = [
        (op.is::<arith::AddI>(), Intrinsic::AtomicIAdd),
        (op.is::<arith::SubI>(), Intrinsic::AtomicISub),
        (op.is::<arith::AndI>(), Intrinsic::AtomicAnd),
        (op.is::<arith::OrI>(), Intrinsic::AtomicOr),
        (op.is::<arith::XOrI>(), Intrinsic::AtomicXor),
        (op.is::<arith::MaxSI>(), Intrinsic::AtomicSMax),
        (op.is::<arith::MinSI>(), Intrinsic::AtomicSMin),
        (op.is::<arith::MaxUI>(), Intrinsic::AtomicUMax),
        (op.is::<arith::MinUI>(), Intrinsic::AtomicUMin),
    ];
    table.into_iter().find(|&(is_it, _)| is_it).map(|(_, instruction)| instruction)
}

impl<'s> Translator<'s, '_> {
    /// An access that is atomic is also right where a condition says that it need not be.
    pub(super) fn atomic_op(&mut self) -> Translated<Option<Vec<Item>>> {
        let op = self.op;
        let result = if let Some(op) = op.cast::<AtomicReadRef<'_>>() {
            let place = self.only_element(op.address())?;
            let value = self.atomic_load(&place)?;
            self.deliver(op, value)?;
            None
        } else if let Some(op) = op.cast::<AtomicWriteRef<'_>>() {
            let (place, value) = (self.only_element(op.address())?, self.scalar(op.value())?);
            self.exchange(&place, value, Intrinsic::AtomicStore)?;
            None
        } else if let Some(op) = op.cast::<AtomicUpdateRef<'_>>() {
            let place = self.only_element(op.address())?;
            self.update_by(&place, op.body())?;
            None
        } else if let Some(op) = op.cast::<AtomicCaptureRef<'_>>() {
            self.capture_atomically(op)?;
            None
        } else if let Some(op) = op.cast::<GenericAtomicRmwRef<'_>>() {
            let place = Place { view: self.view(op.memref())?, indices: self.scalars(op.indices())? };
            Some(self.update_by(&place, op.body())?[0])
        } else if let Some(op) = op.cast::<AtomicRmwRef<'_>>() {
            Some(self.read_modify_write(op)?)
        } else {
            return Ok(None);
        };
        Ok(Some(result.map(|value| Item::Data(vec![value])).into_iter().collect()))
    }

    fn only_element(&mut self, address: Value) -> Translated<Place> {
        let view = self.view(address)?;
        if view.window.sizes.iter().any(|&size| self.ir.int_of(size) != Some(1)) {
            return Err(
                self.refuse("an atomic needs a memref of one element, such as `memref.subview` picks")
            );
        }
        Ok(Place { view, indices: Vec::new() })
    }

    fn deliver(&mut self, read: AtomicReadRef<'_>, value: Value) -> Translated {
        let Place { view, .. } = self.only_element(read.destination())?;
        if self.variables[view.variable].element != self.ir.type_of(value) {
            return Err(self.refuse("an atomic read cannot convert its value"));
        }
        self.store(&view, &[], value);
        Ok(())
    }

    fn capture_atomically(&mut self, op: AtomicCaptureRef<'s>) -> Translated {
        let ops: Vec<_> = op.body().ops().collect();
        let reads_first = ops[0].is::<opweave_acc::AtomicRead>();
        let [read, change] = if reads_first { [ops[0], ops[1]] } else { [ops[1], ops[0]] };
        let read = read.cast::<AtomicReadRef<'_>>().expect("a capture has a read");
        let place = self.only_element(read.address())?;
        let [old, new] = match change.cast::<AtomicWriteRef<'_>>() {
            Some(write) => {
                let new = self.scalar(write.value())?;
                [self.exchange(&place, new, Intrinsic::AtomicExchange)?, new]
            }
            None => self.at(change, |t| t.update_by(&place, change.region(0)))?,
        };
        self.deliver(read, if reads_first { old } else { new })
    }

    /// Whether other threads can reach the place. Then it must be one that atomics work on.
    fn is_shared(&self, place: &Place) -> Translated<bool> {
        let variable = &self.variables[place.view.variable];
        if variable.owner != Owner::Thread && variable.stored != Type::I32 {
            let ty = self.op.show(variable.element);
            return Err(self.refuse(format_args!("Vulkan has no atomics for `{ty}`")));
        }
        Ok(variable.owner != Owner::Thread)
    }

    /// Calls an atomic instruction, and gives the bits that were there.
    fn atomic(&mut self, kind: Intrinsic, place: &Place, values: &[Value]) -> Translated<Option<Value>> {
        let is_storage = self.variables[place.view.variable].space == AddressSpace::Storage;
        let scope = if is_storage {
            opweave_spirv::spirv::Scope::Device
        } else {
            opweave_spirv::spirv::Scope::Workgroup
        };
        let mut arguments =
            vec![self.address(&place.view, &place.indices), self.int(Type::I32, scope as i64)];
        let semantics = if kind == Intrinsic::AtomicCompareExchange { 2 } else { 1 };
        arguments.extend(std::iter::repeat_n(self.int(Type::I32, 0), semantics));
        arguments.extend(values.iter().map(|&value| self.reinterpret(value, Type::I32)));
        IntrinsicCall::of(kind, arguments).build(&mut self.builder())
    }

    fn atomic_bits(&mut self, kind: Intrinsic, place: &Place, values: &[Value]) -> Translated<Value> {
        Ok(self.atomic(kind, place, values)?.expect("only a store has no result"))
    }

    fn as_element(&mut self, place: &Place, bits: Value) -> Value {
        self.reinterpret(bits, self.variables[place.view.variable].element)
    }

    fn atomic_load(&mut self, place: &Place) -> Translated<Value> {
        if !self.is_shared(place)? {
            return Ok(self.load(&place.view, &place.indices));
        }
        let bits = self.atomic_bits(Intrinsic::AtomicLoad, place, &[])?;
        Ok(self.as_element(place, bits))
    }

    /// Writes `value` by a store or an exchange. The result of an exchange is the old value.
    fn exchange(&mut self, place: &Place, value: Value, kind: Intrinsic) -> Translated<Value> {
        if !self.is_shared(place)? {
            return Ok(self.update(place, |_, _| Ok(value))?[0]);
        }
        Ok(self.atomic(kind, place, &[value])?.map_or(value, |bits| self.as_element(place, bits)))
    }

    /// Replaces a value by what a region makes of it. Gives the old value and the new.
    fn update_by(&mut self, place: &Place, body: RegionRef<'s>) -> Translated<[Value; 2]> {
        // The region may run several times.
        if body.ops().flat_map(accesses).any(|access| access.writes) {
            return Err(self.refuse("its region writes to memory"));
        }
        self.update(place, |t, old| {
            let yielded = t.inline(body, &[Item::Data(vec![old])])?;
            Ok(t.pieces_of(&yielded[0])?[0])
        })
    }

    fn read_modify_write(&mut self, op: AtomicRmwRef<'s>) -> Translated<Value> {
        let place = Place { view: self.view(op.memref())?, indices: self.scalars(op.indices())? };
        let value = self.scalar(op.value())?;
        let kind = match op.kind() {
            AtomicKind::Assign => return self.exchange(&place, value, Intrinsic::AtomicExchange),
            AtomicKind::Addf | AtomicKind::Addi => CombiningKind::Add,
            AtomicKind::Mulf | AtomicKind::Muli => CombiningKind::Mul,
            AtomicKind::Andi => CombiningKind::And,
            AtomicKind::Ori => CombiningKind::Or,
            AtomicKind::Xori => CombiningKind::Xor,
            AtomicKind::Maximumf => CombiningKind::Maximumf,
            AtomicKind::Minimumf => CombiningKind::Minimumf,
            AtomicKind::Maxnumf => CombiningKind::Maxnumf,
            AtomicKind::Minnumf => CombiningKind::Minnumf,
            AtomicKind::Maxs => CombiningKind::Maxsi,
            AtomicKind::Mins => CombiningKind::Minsi,
            AtomicKind::Maxu => CombiningKind::Maxui,
            AtomicKind::Minu => CombiningKind::Minui,
        };
        Ok(self.update(&place, |t, old| Ok(t.merge(kind, old, value)))?[0])
    }

    /// Replaces a value by what `change` makes of it. Gives the old value and the new.
    fn update(
        &mut self,
        place: &Place,
        change: impl Fn(&mut Self, Value) -> Translated<Value>,
    ) -> Translated<[Value; 2]> {
        if !self.is_shared(place)? {
            let old = self.load(&place.view, &place.indices);
            let new = change(self, old)?;
            self.store(&place.view, &place.indices, new);
            return Ok([old, new]);
        }
        if self.variables[place.view.variable].element == Type::I32 {
            // The change is built for a stand-in, to see whether it is one instruction.
            let outer = std::mem::replace(&mut self.block, self.ir.create_block());
            let (trial, stand_in) =
                (self.block, self.ir.add_argument(self.block, Type::I32, self.op.location()));
            let new = change(self, stand_in)?;
            self.block = outer;
            if let Some((kind, last, operand)) = self.as_instruction(stand_in, new) {
                let before: Vec<_> =
                    self.ir.block(trial).ops().map(OpRef::id).take_while(|&op| op != last).collect();
                before.into_iter().for_each(|op| self.ir.move_to_end(op, outer));
                let old = self.atomic_bits(kind, place, &[operand])?;
                self.ir.inline_block(trial, outer, None, &[old]);
                return Ok([old, new]);
            }
            self.ir.erase_blocks(&[trial]);
        }
        let first = self.atomic_bits(Intrinsic::AtomicLoad, place, &[])?;
        let attempt = |t: &mut Self, expected: &[Value]| {
            let old = t.as_element(place, expected[0]);
            let new = change(t, old)?;
            let found = t.atomic_bits(Intrinsic::AtomicCompareExchange, place, &[new, expected[0]])?;
            Ok(vec![t.compare(IntPredicate::Ne, found, expected[0]), found, new])
        };
        let last = self.repeat_while(vec![first], attempt, |_, values| Ok(vec![values[0]]))?;
        Ok([self.as_element(place, last[0]), last[1]])
    }

    /// If `new` comes from the only use of `old` by an op that is an instruction: that, the op and its other operand.
    fn as_instruction(&self, old: Value, new: Value) -> Option<(Intrinsic, Op, Value)> {
        let op = self.ir.value(new).defining_op().filter(|_| self.ir.value(old).has_one_use())?;
        let (kind, position) = (instruction(op)?, op.operands().iter().position(|operand| operand == old)?);
        (position == 0 || kind != Intrinsic::AtomicISub)
            .then(|| (kind, op.id(), op.operands().at(1 - position)))
    }
}
