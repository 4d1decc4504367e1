//! Writes a module as a SPIR-V binary.
//!
//! Only what an entry point reaches is written, so the binary declares just the capabilities that it uses. Each op
//! writes itself through [`EmitSpirv`]. What would not be valid is an error at the op, and gives no binary.

mod buffers;
mod constants;
mod discard;
mod entry;
mod exact;
mod flow;
mod function;
mod index;
mod ops;
mod section;
mod tables;
mod types;
mod variables;
mod writer;

use opweave::Format;
use opweave::prelude::*;

use self::section::Sections;
use self::tables::Tables;
pub use self::writer::Writer;

pub(crate) const FORMAT: Format = Format {
    flag: "emit-spirv",
    help: "Write a SPIR-V binary for Vulkan, instead of printing MLIR",
    encode: |ir| emit(ir).map(|words| to_bytes(&words)),
};

/// The unit attribute of a function whose float operations are those of IEEE 754: neither fused nor regrouped, with
/// quotients and square roots that are correctly rounded.
pub const PRECISE: &str = "shader.precise";

/// A value, or why the current op cannot be written.
pub type EmitResult<T = ()> = Result<T, Diagnostic>;

/// An op that can be written as SPIR-V.
///
/// ```
/// use opweave::prelude::*;
/// use opweave_spirv::emit::{EmitResult, EmitSpirv, Writer};
///
/// #[derive(Op)]
/// #[op(name = "my.not", traits(pure))]
/// pub struct Not {
///     #[operand(I32)]
///     pub input: Value,
///     #[result(I32)]
///     pub result: Inferred,
/// }
///
/// #[op_interface]
/// impl<'ir> EmitSpirv<'ir> for NotRef<'ir> {
///     fn emit_spirv(self, w: &mut Writer<'ir>) -> EmitResult {
///         let not = w.compute(opweave_spirv::spirv::Op::Not, Type::I32, &[w.id(self.input())])?;
///         w.define(self.result(), not);
///         Ok(())
///     }
/// }
/// ```
#[op_interface]
pub trait EmitSpirv<'ir> {
    /// Writes the op's instructions, and defines each of its results.
    fn emit_spirv(self, w: &mut Writer<'ir>) -> EmitResult;
}

/// The words of the binary for a module that is valid and lowered.
pub fn emit(ir: &Ir<'_>) -> Result<Vec<u32>, Diagnostics> {
    Emitter::default().emit(ir)
}

/// Writes one module after the other, and keeps its memory between them.
#[derive(Default)]
pub struct Emitter {
    out: Sections,
    tables: Tables,
}

impl Emitter {
    /// Like the function [`emit`]. The modules may be of different contexts.
    pub fn emit(&mut self, ir: &Ir<'_>) -> Result<Vec<u32>, Diagnostics> {
        let mut writer = Writer::new(ir, std::mem::take(self));
        let binary = writer.module();
        *self = Self { out: writer.out, tables: writer.tables };
        Ok(binary?)
    }
}

/// The bytes of a binary, as a file holds them.
pub fn to_bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
