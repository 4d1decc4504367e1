//! Reads a value: its type, its definition and its uses.

use super::storage::{NONE, ValueData, present};
use super::{BlockRef, Ir, OpRef, OpView, Value};
use crate::attrs::Location;
use crate::types::Type;

/// A value, to read.
#[derive(Clone, Copy)]
pub struct ValueRef<'ir> {
    pub(super) ir: &'ir Ir<'ir>,
    pub(super) index: u32,
}

/// Where a value is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueDef<'ir> {
    /// The result of an operation, at this position.
    Result(OpRef<'ir>, usize),
    /// The argument of a block, at this position.
    Argument(BlockRef<'ir>, usize),
}

/// One operand of one operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use<'ir> {
    /// The operation.
    pub user: OpRef<'ir>,
    /// The position among all its operands.
    pub index: usize,
}

impl<'ir> ValueRef<'ir> {
    #[inline]
    fn data(self) -> &'ir ValueData {
        &self.ir.values[self.index as usize]
    }

    /// The handle, which does not borrow the IR.
    #[inline]
    pub fn id(self) -> Value {
        Value { index: self.index, arena: self.ir.arena }
    }

    /// Its type.
    #[inline]
    pub fn ty(self) -> Type {
        self.data().ty
    }

    /// Where it is defined.
    #[inline]
    pub fn def(self) -> ValueDef<'ir> {
        if let Some(op) = self.defining_op() {
            return ValueDef::Result(op, (self.index - op.data().first_result) as usize);
        }
        let block = BlockRef { ir: self.ir, index: self.data().owner.block() };
        let arguments = &self.ir.arguments[self.ir.blocks[block.index as usize].arguments.slots()];
        let position = arguments.binary_search_by_key(&self.index, |argument| argument.value).ok();
        let position =
            position.or_else(|| arguments.iter().position(|argument| argument.value == self.index));
        ValueDef::Argument(block, position.expect("the block has the argument"))
    }

    /// The operation that it is a result of.
    #[inline]
    pub fn defining_op(self) -> Option<OpRef<'ir>> {
        self.data().owner.op().map(|op| OpRef::new(self.ir, op))
    }

    /// The operation that it is a result of, as a typed view or an interface.
    #[inline]
    pub fn defined_by<V: OpView<'ir>>(self) -> Option<V> {
        self.defining_op()?.cast()
    }

    /// The block that it is an argument of, or that holds its operation.
    #[inline]
    pub fn block(self) -> Option<BlockRef<'ir>> {
        match self.defining_op() {
            Some(op) => op.block(),
            None => Some(BlockRef { ir: self.ir, index: self.data().owner.block() }),
        }
    }

    /// Where it comes from.
    pub fn location(self) -> Location {
        match self.def() {
            ValueDef::Result(op, _) => op.location(),
            ValueDef::Argument(block, position) => {
                self.ir.arguments[self.ir.blocks[block.index as usize].arguments.start as usize + position]
                    .location
            }
        }
    }

    /// Its uses, in no fixed order.
    #[inline]
    pub fn uses(self) -> impl Iterator<Item = Use<'ir>> + Clone {
        let ir = self.ir;
        std::iter::successors(present(self.data().first_use), |&slot| present(ir.uses[slot as usize].next))
            .map(|slot| {
                let user = OpRef::new(ir, ir.uses[slot as usize].user);
                Use { user, index: (slot - user.data().first_operand) as usize }
            })
    }

    /// The operation of each use, in no fixed order.
    #[inline]
    pub fn users(self) -> impl Iterator<Item = OpRef<'ir>> + Clone {
        self.uses().map(|operand| operand.user)
    }

    /// Whether it has no use.
    #[inline]
    pub fn is_unused(self) -> bool {
        self.data().first_use == NONE
    }

    /// Whether it has exactly one use.
    pub fn has_one_use(self) -> bool {
        self.uses().take(2).count() == 1
    }
}
