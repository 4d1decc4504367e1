//! Affine expressions that are written over values, as in `%i + symbol(%n) * 2`.

use foldhash::HashMap;

use super::affine::{Notation, Variables};
use crate::attrs::{AffineExpr, AffineMap};
use crate::ir::Values;
use crate::schema::Field;
use crate::text::{OpParser, OperandName, ParseResult, Parser, Printer};
use crate::types::Type;

/// Reads affine expressions over values, and numbers those as it meets them.
///
/// `%i` is a dimension and `symbol(%n)` a symbol; a value stays what it first was. For the usual list of expressions,
/// a format has [`AffineIndices`](crate::text::AffineIndices).
#[derive(Debug, Default)]
pub struct AffineOperands<'a> {
    variables: HashMap<(&'a [u8], u32), AffineExpr>,
    dims: Vec<OperandName<'a>>,
    symbols: Vec<OperandName<'a>>,
}

impl<'a> AffineOperands<'a> {
    /// Reads one expression.
    pub fn parse_expr(&mut self, p: &mut Parser<'a>) -> ParseResult<AffineExpr> {
        self.sum(p)
    }

    /// Adds the dimensions and then the symbols to the operands `field`, and gives the map from those to `results`.
    pub fn into_map(
        self,
        p: &mut OpParser<'a, '_>,
        field: impl Into<Field>,
        results: Vec<AffineExpr>,
    ) -> AffineMap {
        let field = field.into();
        for &name in self.dims.iter().chain(&self.symbols) {
            p.push_operand(field, name);
            p.push_type(field, Type::INDEX);
        }
        AffineMap { dims: self.dims.len() as u32, symbols: self.symbols.len() as u32, results }
    }
}

impl<'a> Variables<'a> for AffineOperands<'a> {
    fn variable(&mut self, p: &mut Parser<'a>) -> ParseResult<AffineExpr> {
        let is_symbol = p.eat("symbol");
        let name = if is_symbol { p.enclosed("(", ")", Parser::operand_name) } else { p.operand_name() }?;
        let variable = self.variables.entry((name.text, name.number)).or_insert_with(|| {
            let names = if is_symbol { &mut self.symbols } else { &mut self.dims };
            let position = names.len() as u32;
            names.push(name);
            if is_symbol { AffineExpr::Symbol(position) } else { AffineExpr::Dim(position) }
        });
        Ok(variable.clone())
    }
}

impl Printer<'_> {
    /// Writes an expression over `operands`, of which the first `dims` are its dimensions and the rest its symbols.
    pub fn affine_expr(&mut self, expr: &AffineExpr, dims: u32, operands: Values<'_>) -> &mut Self {
        Notation::Operands(operands, dims).expr(self, expr, false)
    }
}
