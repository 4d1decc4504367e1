//! The operations that every context has.

use opweave_macros::Op;

use crate::ensure;
use crate::ir::{Region, Value};
use crate::schema::SymbolName;
use crate::types::Type;
use crate::verify::{Verify, VerifyResult};

/// A container of operations and a table of their symbols.
///
/// ```mlir
/// module @library attributes {build.version = 2} {
/// }
/// ```
#[derive(Op, Default)]
#[op(
    name = "builtin.module",
    traits(isolated, symbol, symbol_table, graph_region, no_terminator, no_region_arguments),
    default_dialect = "builtin",
    verify,
    format = "($sym_name^)? attr-dict-with-keyword $body"
)]
pub struct Module {
    /// Its name, if it is a symbol of the module around it.
    #[attr]
    pub sym_name: Option<SymbolName>,
    /// `public`, `private` or `nested`.
    #[attr]
    pub sym_visibility: Option<String>,
    /// Its contents.
    #[region(blocks = 1)]
    pub body: Region,
}

impl Verify for ModuleRef<'_> {
    fn verify(self) -> VerifyResult {
        for (name, _) in self.discardable_attrs() {
            let name = name.text(self.ctx());
            ensure!(
                self,
                name.contains(&b'.'),
                "takes only attributes with a dialect's prefix, unlike `{name}`"
            );
        }
        Ok(())
    }
}

/// Stands for a conversion between types that is yet to be worked out.
///
/// ```mlir
/// %0 = builtin.unrealized_conversion_cast to i32
/// %1 = builtin.unrealized_conversion_cast %0 : i32 to f32
/// ```
#[derive(Op)]
#[op(
    name = "builtin.unrealized_conversion_cast",
    traits(pure, speculatable),
    verify,
    format = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict"
)]
pub struct UnrealizedConversionCast {
    /// The values to convert.
    #[operand]
    pub inputs: Vec<Value>,
    /// The converted values.
    #[result]
    pub outputs: Vec<Type>,
}

impl Verify for UnrealizedConversionCastRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(self, !self.outputs().is_empty(), "needs at least one result");
        Ok(())
    }
}
