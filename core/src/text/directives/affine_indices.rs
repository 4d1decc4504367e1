//! The text of an affine map that is applied to operands.

use crate::Directive;
use crate::attrs::{AffineExpr, AffineMap, AffineOp};
use crate::ir::{OpRef, Value};
use crate::schema::{AttrField, OperandField};
use crate::text::{AffineOperands, DirectiveSyntax, OpParser, ParseResult, Printer};

/// The results of an affine map, written over the values that it is applied to.
///
/// With ``"$memref `[` custom<AffineIndices>($map, $indices) `]`"`` in its format, an op reads
/// `%m[%i + 1, symbol(%n) - %i]`. Its map is then `(d0)[s0] -> (d0 + 1, -d0 + s0)`, and its indices `%i, %n`.
#[derive(Directive, Clone, Copy, Debug)]
pub struct AffineIndices {
    /// The map.
    pub map: AttrField<AffineMap>,
    /// An `index` for each of its dimensions, and then for each of its symbols.
    pub operands: OperandField<Vec<Value>>,
}

impl DirectiveSyntax for AffineIndices {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let mut operands = AffineOperands::default();
        let is_empty = p.peek("]") || p.peek(")");
        let results = if is_empty { Vec::new() } else { p.comma_separated(|p| operands.parse_expr(p))? };
        let map = operands.into_map(p, self.operands, results);
        p.set(self.map, map);
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let (map, operands) = (op.get(self.map), op.get(self.operands));
        p.list(&map.results, |p, result| p.affine_expr(result, map.dims, operands));
    }

    fn can_print(&self, op: OpRef<'_>) -> bool {
        let (map, operands) = (op.get(self.map), op.get(self.operands));
        let dims = map.dims as usize;
        // A value is read back as a dimension or as a symbol, not as both, and only symbols may be factors.
        let is_also_dim = |symbol| operands.slice(..dims).iter().any(|dim| dim == symbol);
        operands.len() == dims + map.symbols as usize
            && !(map.results.iter().any(has_variable_factor)
                && operands.slice(dims..).iter().any(is_also_dim))
    }
}

fn has_variable_factor(expr: &AffineExpr) -> bool {
    expr.as_binary().is_some_and(|(op, lhs, rhs)| {
        op != AffineOp::Add && rhs.as_constant().is_none()
            || has_variable_factor(lhs)
            || has_variable_factor(rhs)
    })
}
