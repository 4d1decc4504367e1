//! Directives that any dialect may name in a format.

mod affine_indices;
mod index_lists;
mod signature;
mod wrapped_op;

pub use affine_indices::AffineIndices;
pub use index_lists::{
    DelimitedIndexList, DimensionList, DynamicIndexList, ScalableIndexList, TypedIndexList,
};
pub use signature::{ParameterList, Parameters, Signature, SignatureAttributes};
pub use wrapped_op::WrappedOp;

use super::{DirectiveSyntax, OpParser, ParseResult, Printer};
use crate::Directive;
use crate::ir::OpRef;
use crate::schema::Field;

/// Nothing, ` -> type` or ` -> (type, type)`: ``` `` custom<ArrowTypes>(type($results)) ```.
#[derive(Directive, Clone, Copy, Debug)]
pub struct ArrowTypes {
    /// The results or operands that have the types.
    pub values: Field,
}

impl DirectiveSyntax for ArrowTypes {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let types = if p.eat("->") { p.result_types()? } else { Vec::new() };
        p.push_types(self.values, types);
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let values = op.field_values(self.values);
        if !values.is_empty() {
            p.text(" -> ").result_types(values.types());
        }
    }
}
