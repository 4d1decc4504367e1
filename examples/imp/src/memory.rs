//! Variables of one or more cells, and pointers to them.

use opweave::interfaces::{Access, Part, Variable, VariableAccess, ViewLike};
use opweave::prelude::*;

use crate::Const;

/// Points to a cell: `!imp.ptr`.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "imp.ptr")]
pub struct Pointer;

constraint! {
    Positive: Attr = "a positive number", |ctx, attr| attr.to_i64(ctx) > Some(0);
}

/// Makes cells that hold zero.
#[derive(Op)]
#[op(name = "imp.var", format = "$cells attr-dict")]
pub struct Var {
    /// How many.
    #[attr(Positive)]
    pub cells: i64,
    /// Points to the first.
    #[result(Pointer, default, effects(allocate))]
    pub pointer: Inferred,
}

/// Points to a later cell.
#[derive(Op)]
#[op(name = "imp.at", traits(pure, speculatable), format = "$base `[` $offset `]` attr-dict")]
pub struct At {
    /// Where to start.
    #[operand(Pointer)]
    pub base: Value,
    /// How many cells to go on.
    #[operand(I64)]
    pub offset: Value,
    /// Points there.
    #[result(Pointer, default)]
    pub pointer: Inferred,
}

/// Reads a cell.
#[derive(Op)]
#[op(name = "imp.get", format = "$pointer attr-dict")]
pub struct Get {
    /// The cell.
    #[operand(Pointer, effects(read))]
    pub pointer: Value,
    /// What it holds.
    #[result(I64, default)]
    pub value: Inferred,
}

/// Writes a cell.
#[derive(Op)]
#[op(name = "imp.set", format = "$pointer `,` $value attr-dict")]
pub struct Set {
    /// The cell.
    #[operand(Pointer, effects(write))]
    pub pointer: Value,
    /// What it then holds.
    #[operand(I64)]
    pub value: Value,
}

#[op_interface]
impl<'ir> Variable<'ir> for VarRef<'ir> {
    fn content_type(self) -> Option<Type> {
        Some(if self.cells() == 1 { Type::I64 } else { Type::vector(self.ctx(), &[self.cells()], Type::I64) })
    }

    fn is_promotable(self) -> bool {
        self.cells() == 1
    }

    fn build_initial(_: Id<Self::Def>, b: &mut Builder<'_, '_>) -> Value {
        b.emit(Const::new(0))
    }

    fn build_part(_: Id<Self::Def>, b: &mut Builder<'_, '_>, _: Part) -> Option<Value> {
        Some(b.emit(Var::new(1)))
    }
}

/// An access is `whole` if the variable is one cell, and otherwise touches its first.
fn first_cell(content_type: Type, whole: Access) -> Option<Access> {
    Some(if content_type == Type::I64 { whole } else { Access::Part(Part { index: 0, ty: Type::I64 }) })
}

#[op_interface]
impl<'ir> VariableAccess<'ir> for GetRef<'ir> {
    fn access(self, _: usize, content_type: Type) -> Option<Access> {
        first_cell(content_type, Access::Load)
    }
}

#[op_interface]
impl<'ir> VariableAccess<'ir> for SetRef<'ir> {
    fn access(self, _: usize, content_type: Type) -> Option<Access> {
        first_cell(content_type, Access::Store(self.value()))
    }
}

#[op_interface]
impl<'ir> VariableAccess<'ir> for AtRef<'ir> {
    fn access(self, _: usize, content_type: Type) -> Option<Access> {
        let (offset, cells) = (self.int_of(self.offset())?, content_type.dims(self.ctx())?[0].fixed()?);
        let part = Part { index: offset.try_into().ok().filter(|_| offset < cells)?, ty: Type::I64 };
        Some(Access::PartPointer(part, Type::I64))
    }

    fn use_part(op: Id<Self::Def>, b: &mut Builder<'_, '_>, _: usize, part: Value) {
        b.replace_op(op, &[part]);
    }
}

#[op_interface]
impl<'ir> ViewLike<'ir> for AtRef<'ir> {}
