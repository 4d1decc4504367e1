//! Writes a module of the `llvm` dialect as the text of LLVM IR.
//!
//! Constants are written where they are used, and the arguments of blocks become `phi`s. Intrinsics are called by
//! their names without the types, which LLVM adds when it reads them. Hints to the optimizer are left out.

mod attributes;
mod calls;
mod constants;
mod elements;
mod function;
mod globals;
mod instructions;
mod lines;
mod spelling;
mod target;

use std::cell::RefCell;

use opweave::Format;
use opweave::limits::{MAX_NESTING, with_stack};
use opweave::prelude::*;

use self::lines::Lines;
use self::spelling::Types;

pub(crate) const FORMAT: Format = Format {
    flag: "emit-llvm",
    help: "Write LLVM IR, for a module that holds only ops of the llvm dialect",
    encode: |ir| to_llvm_ir(ir).map(String::into_bytes),
};

type Emitted<T = ()> = Result<T, Diagnostic>;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($text:tt)*) => {
        _ = std::fmt::Write::write_fmt(&mut *$out, format_args!($($text)*))
    };
}
use put;

/// The text of LLVM IR for a valid module, with line tables from its locations.
///
/// ```
/// use opweave::prelude::*;
///
/// let ctx = Context::new(&[&opweave_llvm::DIALECT]);
/// let ir = Ir::parse(&ctx, "llvm.func @puts(!llvm.ptr) -> i32").unwrap();
/// assert!(opweave_llvm::to_llvm_ir(&ir).unwrap().contains("declare i32 @puts(ptr)"));
/// ```
///
/// # Errors
/// For each function or global that holds an op, a type or a constant that LLVM IR has no text for.
pub fn to_llvm_ir(ir: &Ir<'_>) -> Result<String, Diagnostics> {
    // Types and constants are written by recursion.
    with_stack(MAX_NESTING, || {
        let module = Module { ir, ctx: ir.ctx(), types: Types::new(ir.ctx()), symbols: RefCell::default() };
        let (mut body, mut lines, mut errors) = (String::new(), Lines::default(), Vec::new());
        for op in ir.body().ops() {
            let written = module.top_level(&mut body, op, &mut lines);
            errors.extend(written.and(module.types.check(op)).err());
        }
        module.structors(&mut body);
        module.metadata(&mut body, &mut lines);
        let mut text = target::header(ir.root());
        module.types.define_structs(&mut text);
        errors.extend(module.types.check(ir.root()).err());
        Diagnostics::check(errors)?;
        body.insert_str(0, &text);
        Ok(body)
    })
}

/// What all functions and globals of a module share.
struct Module<'ir> {
    ir: &'ir Ir<'ir>,
    ctx: &'ir Context,
    types: Types<'ir>,
    symbols: RefCell<SymbolTables>,
}

impl<'ir> Module<'ir> {
    fn symbol<V: OpView<'ir>>(&self, name: Name) -> Option<V> {
        self.symbols.borrow_mut().lookup_in(self.ir.root(), name)?.cast()
    }
}

fn no_text_for(op: OpRef<'_>) -> Diagnostic {
    let error = op.error("cannot be written as LLVM IR here");
    if op.name().starts_with(b"llvm.") { error } else { error.note("lower it to the `llvm` dialect first") }
}
