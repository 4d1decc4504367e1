//! [`EmitSpirv`](super::EmitSpirv) for the ops of this workspace.

/// Implements the interface for several ops. A body after `=` gives the id of the only result; one after `=>`
/// defines the results itself.
macro_rules! emitters {
    (@body $op:ident $w:ident = $body:expr) => {{
        let id: EmitResult<::spirv::Word> = $body;
        $w.define($op.results().at(0), id?);
        Ok(())
    }};
    (@body $op:ident $w:ident => $body:expr) => { $body };
    (|$op:ident, $w:ident| $($view:ident $arrow:tt $body:expr;)*) => {$(
        #[op_interface]
        impl<'ir> EmitSpirv<'ir> for $view<'ir> {
            fn emit_spirv(self, $w: &mut Writer<'ir>) -> EmitResult {
                #[allow(unused_variables)]
                let $op = self;
                emitters!(@body $op $w $arrow $body)
            }
        }
    )*};
}

mod arith;
mod casts;
mod control;
mod elementary;
mod float;
mod math;
mod shader;
mod vector;

use opweave::prelude::*;
use spirv::Word;

use super::{EmitResult, Writer};
use crate::spv::Opcode;

impl Writer<'_> {
    /// The type of the current op's first result.
    #[inline(always)]
    fn result(&self) -> Type {
        self.op.results().types().next().expect("the op has a result")
    }

    /// The type of the current op's first operand.
    fn input(&self) -> Type {
        self.op.operands().types().next().expect("the op has an operand")
    }

    /// The ids of the current op's first operands.
    fn operands<const N: usize>(&self) -> [Word; N] {
        std::array::from_fn(|index| self.id(self.op.operands().at(index)))
    }

    /// Writes the current op as one instruction on its operands.
    fn as_one(&mut self, opcode: impl Into<Opcode>) -> EmitResult<Word> {
        match opcode.into() {
            Opcode::Core(op) => self.compute_from(op, self.result(), self.op.operands()),
            Opcode::Glsl(op) => self.extended(op, self.result(), &self.ids(self.op.operands())),
        }
    }

    /// The width of the lanes of the current op's first operand.
    fn input_width(&self) -> EmitResult<u32> {
        Ok(self.width(self.lanes(self.input())?.scalar))
    }

    /// Checks that the current op's instruction exists for the width of its first operand.
    fn with_width(&mut self, widths: std::ops::RangeInclusive<u32>) -> EmitResult<&mut Self> {
        match widths.contains(&self.input_width()?) {
            true => Ok(self),
            false => Err(self
                .refuse(format_args!("there is no such instruction for `{}`", self.op.show(self.input())))),
        }
    }

    /// The type of a condition for each lane of `ty`.
    fn bools(&self, ty: Type) -> Type {
        ty.with_element(self.ctx(), Type::I1)
    }
}
