//! Stack memory as a variable.
//!
//! A memref of one element holds that element. Any other of static shape is said to hold its own type, which no
//! element has, and its elements are its parts.

use opweave::interfaces::{Access, Part, Variable, VariableAccess};
use opweave::prelude::*;
use opweave::semantics::Datum;

use super::{Alloca, AllocaRef, CastRef, CopyOpRef, Load, LoadRef, Store, StoreRef};
use crate::arith::Constant;

/// The zero of a number or of a vector of numbers, if `arith` has a constant for it.
fn zero(ctx: &Context, ty: Type) -> Option<Attr> {
    let is_vector = ty.is::<VectorType>(ctx);
    let scalar = if is_vector { ty.element(ctx) } else { ty };
    require(scalar.is_float() || scalar.is_signless_integer() || scalar == Type::INDEX)?;
    let bits = ApInt::new(scalar.storage_width()?, 0);
    let float = scalar.float_format().map(|format| ApFloat::from_bit_pattern(format, &bits));
    float.map_or(Datum::from(bits), Datum::from).to_attr(ctx, ty)
}

#[op_interface]
impl<'ir> Variable<'ir> for AllocaRef<'ir> {
    fn content_type(self) -> Option<Type> {
        let memref = self.type_as::<MemRefType>(self.memref());
        // Another layout may put two elements in one place.
        require(memref.has_identity_layout(self.ctx()))?;
        Some(if Dim::product(memref.shape())? == 1 { memref.element } else { self.type_of(self.memref()) })
    }

    fn is_promotable(self) -> bool {
        let (ctx, element) = (self.ctx(), self.type_as::<MemRefType>(self.memref()).element);
        self.content_type() == Some(element) && (ctx.has_dialect("ub") || zero(ctx, element).is_some())
    }

    /// Zero where there is one. Poison would spoil code that sets the bits of a new variable one by one.
    fn build_initial(op: Id<Self::Def>, b: &mut Builder<'_, '_>) -> Value {
        let element = b.type_of(b.get(op).memref()).element(b.ctx());
        let constant = zero(b.ctx(), element).and_then(|zero| b.materialize("arith", zero, element));
        constant.or_else(|| b.materialize_poison(element)).expect("a promotable variable has one of the two")
    }

    fn build_part(op: Id<Self::Def>, b: &mut Builder<'_, '_>, _: Part) -> Option<Value> {
        let whole = b.op(op).type_as::<MemRefType>(b.get(op).memref());
        let memref = b.ctx().ty(MemRefType { dims: Some(Default::default()), layout: None, ..whole.clone() });
        Some(b.emit(Alloca::new(Vec::new(), memref)))
    }
}

/// The row-major position of an element, if the shape is static and the indices are constants inside it.
pub(super) fn element_number(op: OpRef<'_>, memref: Value, indices: Values<'_>) -> Option<u64> {
    op.type_of(memref).dims(op.ctx())?.iter().zip(indices).try_fold(0_u64, |number, (dim, index)| {
        let (size, index) = (u64::try_from(dim.fixed()?).ok()?, u64::try_from(op.int_of(index)?).ok()?);
        require(index < size)?;
        number.checked_mul(size)?.checked_add(index)
    })
}

/// `whole` is the access if the element is all that the variable holds.
fn element_access(
    op: OpRef<'_>,
    memref: Value,
    indices: Values<'_>,
    held: Type,
    whole: Access,
) -> Option<Access> {
    let element = op.type_of(memref).element(op.ctx());
    if element == held {
        return Some(whole);
    }
    require(op.type_of(memref) == held)?;
    Some(Access::Part(Part { index: element_number(op, memref, indices)?, ty: element }))
}

#[op_interface]
impl<'ir> VariableAccess<'ir> for LoadRef<'ir> {
    fn access(self, _: usize, content_type: Type) -> Option<Access> {
        element_access(*self, self.memref(), self.indices(), content_type, Access::Load)
    }

    fn use_part(op: Id<Self::Def>, b: &mut Builder<'_, '_>, _: usize, part: Value) {
        b.replace_with(op, Load::new(part, Vec::new()));
    }
}

#[op_interface]
impl<'ir> VariableAccess<'ir> for StoreRef<'ir> {
    fn access(self, operand: usize, content_type: Type) -> Option<Access> {
        require(operand == 1)?;
        element_access(*self, self.memref(), self.indices(), content_type, Access::Store(self.value()))
    }

    fn use_part(op: Id<Self::Def>, b: &mut Builder<'_, '_>, _: usize, part: Value) {
        let value = b.get(op).value();
        b.replace_with(op, Store::new(value, part, Vec::new()));
    }
}

#[op_interface]
impl<'ir> VariableAccess<'ir> for CastRef<'ir> {
    fn access(self, _: usize, _: Type) -> Option<Access> {
        Some(Access::Alias)
    }
}

/// The copy of one element becomes a load or a store of the other memory.
#[op_interface]
impl<'ir> VariableAccess<'ir> for CopyOpRef<'ir> {
    fn access(self, operand: usize, content_type: Type) -> Option<Access> {
        let other = self.type_as::<MemRefType>(self.operands().at(1 - operand));
        require(other.element == content_type && other.dims.is_some())?;
        Some(if operand == 0 { Access::Read } else { Access::Update })
    }

    fn promote(op: Id<Self::Def>, b: &mut Builder<'_, '_>, operand: usize, content: Value) -> Value {
        let other = b.op(op).operands().at(1 - operand);
        let indices = match b.op(op).type_as::<MemRefType>(other).shape().len() {
            0 => Vec::new(),
            rank => vec![b.emit(Constant::int(b.ctx(), Type::INDEX, 0)); rank],
        };
        if operand == 1 {
            return b.emit(Load::new(other, indices));
        }
        b.insert(Store::new(content, other, indices));
        content
    }
}
