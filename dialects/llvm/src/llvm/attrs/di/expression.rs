//! The small programs by which a debugger computes a value or an address.

use opweave::entity::{Child, Replacements};
use opweave::prelude::*;
use opweave::text::Parameter;

use super::{Encoding, Opcode};
use crate::llvm::Interned;

/// `DW_OP_LLVM_convert`, whose second argument is an encoding.
const CONVERT: Opcode = Opcode(0x1001);

/// One step of an expression: `DW_OP_plus_uconst(8)`.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_expression_elem", syntax)]
pub struct Operation {
    /// What it does.
    pub opcode: Opcode,
    /// The numbers that it takes.
    pub arguments: Vec<u64>,
}

impl Parameter for Operation {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let opcode = Opcode::parse(p)?;
        let argument = |p: &mut Parser<'_>| match p.peek_keyword() {
            Some(_) if opcode == CONVERT => Encoding::parse(p).map(|encoding| encoding.0.into()),
            _ if p.peek("-") => p.integer().map(i64::cast_unsigned),
            _ => p.integer(),
        };
        Ok(Self { opcode, arguments: if p.peek("(") { p.list("(", ")", argument)? } else { Vec::new() } })
    }

    fn print(&self, p: &mut Printer<'_>) {
        self.opcode.print(p.text(" "));
        match self.arguments[..] {
            [] => return,
            [bits, encoding @ ..=0xff] if self.opcode == CONVERT => {
                Encoding(encoding as u32).print(p.text("(").integer(bits).text(", "));
            }
            _ => self.arguments.print(p.text("(")),
        }
        p.text(")");
    }
}

/// Steps on a stack that holds the value or the address of a variable: `<[DW_OP_deref]>`, or `<>` for none.
#[derive(Attr, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "llvm.di_expression", syntax)]
pub struct Expression {
    /// The steps, in order.
    pub operations: Vec<Interned<Operation>>,
}

impl Parameter for Expression {
    const ENDS_AT_BRACKET: bool = true;

    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let steps =
            |p: &mut Parser<'_>| if p.peek("[") { p.enclosed("[", "]", Vec::parse) } else { Ok(Vec::new()) };
        Ok(Self { operations: p.enclosed("<", ">", steps)? })
    }

    fn print(&self, p: &mut Printer<'_>) {
        let (open, close) = if self.operations.is_empty() { ("<", ">") } else { ("<[", "]>") };
        self.operations.print(p.text(open));
        p.text(close);
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.operations.children(visit);
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        self.operations.replace_parts(new);
    }
}
