//! The text of affine maps and sets, and of strided layouts.

use foldhash::HashMap;

use crate::attrs::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use crate::attrs::{AffineExpr, AffineMap, AffineSet, StridedLayout};
use crate::ir::{Value, Values};
use crate::limits::MAX_NESTING;
use crate::text::{ParseResult, Parser, Print, Printer};
use crate::types::DYNAMIC;

/// The names that a map or set declares.
#[derive(Default)]
struct Scope<'a> {
    names: HashMap<&'a str, AffineExpr>,
    dims: u32,
    symbols: u32,
}

impl<'a> Scope<'a> {
    fn parse(p: &mut Parser<'a>) -> ParseResult<Self> {
        let mut scope = Self::default();
        scope.dims = scope.declare(p, "(", ")", AffineExpr::Dim)?;
        if p.peek("[") {
            scope.symbols = scope.declare(p, "[", "]", AffineExpr::Symbol)?;
        }
        Ok(scope)
    }

    fn declare(
        &mut self,
        p: &mut Parser<'a>,
        open: &str,
        close: &str,
        make: fn(u32) -> AffineExpr,
    ) -> ParseResult<u32> {
        let mut count = 0;
        p.list(open, close, |p| {
            let start = p.mark();
            let name = p.keyword()?;
            count += 1;
            match self.names.insert(name, make(count - 1)) {
                Some(_) => Err(p.error_at(start, format_args!("`{name}` is declared twice"))),
                None => Ok(()),
            }
        })?;
        Ok(count)
    }

    fn constraint(&mut self, p: &mut Parser<'a>) -> ParseResult<(AffineExpr, bool)> {
        let lhs = self.sum(p)?;
        let relation = [">", "<", "="].into_iter().find(|token| p.eat(token)).filter(|_| p.eat("="));
        let relation = relation.ok_or_else(|| p.error("expected `>=`, `<=` or `==`"))?;
        let rhs = self.sum(p)?;
        let (larger, smaller) = if relation == "<" { (rhs, lhs) } else { (lhs, rhs) };
        Ok((larger.apply(Add, &smaller.negated()), relation == "="))
    }
}

impl<'a> Variables<'a> for Scope<'a> {
    fn variable(&mut self, p: &mut Parser<'a>) -> ParseResult<AffineExpr> {
        let start = p.mark();
        let name = p.keyword().map_err(|_| p.error("expected an affine expression"))?;
        let undeclared = || p.error_at(start, format_args!("`{name}` is no dimension or symbol of this map"));
        self.names.get(name).cloned().ok_or_else(undeclared)
    }
}

/// What the dimensions and symbols of an expression are called. The rest of its grammar is the same everywhere.
pub(super) trait Variables<'a> {
    /// Reads a dimension or a symbol.
    fn variable(&mut self, p: &mut Parser<'a>) -> ParseResult<AffineExpr>;

    fn sum(&mut self, p: &mut Parser<'a>) -> ParseResult<AffineExpr> {
        let mut sum = self.product(p)?;
        while p.peek("+") || p.peek("-") {
            let term = if p.eat("+") {
                self.product(p)?
            } else {
                p.expect("-").and_then(|()| self.product(p))?.negated()
            };
            sum = limited(p, sum.apply(Add, &term))?;
        }
        Ok(sum)
    }

    fn product(&mut self, p: &mut Parser<'a>) -> ParseResult<AffineExpr> {
        let mut lhs = self.operand(p)?;
        loop {
            let start = p.mark();
            let operators = [("*", Mul), ("mod", Mod), ("floordiv", FloorDiv), ("ceildiv", CeilDiv)];
            let Some((token, op)) = operators.into_iter().find(|(token, _)| p.eat(token)) else {
                return Ok(lhs);
            };
            let rhs = self.operand(p)?;
            if rhs.has_dims() && (op != Mul || lhs.has_dims()) {
                let side = if op == Mul { "one side" } else { "the right side" };
                return Err(p.error_at(
                    start,
                    format_args!("to be affine, {side} of `{token}` must use no dimension"),
                ));
            }
            lhs = limited(p, lhs.apply(op, &rhs))?;
        }
    }

    fn operand(&mut self, p: &mut Parser<'a>) -> ParseResult<AffineExpr> {
        if p.at_digit() {
            p.integer().map(AffineExpr::Constant)
        } else if p.peek("(") {
            p.nested(|p| p.enclosed("(", ")", |p| self.sum(p)))
        } else if p.eat("-") {
            p.nested(|p| self.operand(p)).map(|operand| operand.negated())
        } else {
            self.variable(p)
        }
    }
}

fn limited(p: &mut Parser<'_>, expr: AffineExpr) -> ParseResult<AffineExpr> {
    if expr.depth() > MAX_NESTING { Err(p.too_deep()) } else { p.needs_depth(expr.depth()).map(|()| expr) }
}

fn print_scope(p: &mut Printer<'_>, dims: u32, symbols: u32) {
    p.text("(").list(0..dims, |p, position| p.text("d").integer(position)).text(")");
    if symbols > 0 {
        p.text("[").list(0..symbols, |p, position| p.text("s").integer(position)).text("]");
    }
}

/// The most negative integer has no literal, because its magnitude does not fit.
const MOST_NEGATIVE: &str = "(-9223372036854775807 - 1)";

/// How the dimensions and symbols of an expression are printed.
#[derive(Clone, Copy)]
pub(super) enum Notation<'ir> {
    /// As `d0` and `s0`.
    Positions,
    /// As these values, of which so many are dimensions.
    Operands(Values<'ir>, u32),
}

impl Notation<'_> {
    fn dim(self, position: u32) -> Option<Value> {
        let Self::Operands(values, _) = self else { return None };
        values.get(position as usize)
    }

    fn symbol(self, position: u32) -> Option<Value> {
        let Self::Operands(values, dims) = self else { return None };
        values.get(dims as usize + position as usize)
    }

    /// `tight` says that the context binds more strongly than any operator.
    pub(super) fn expr<'p, 'a>(
        self,
        p: &'p mut Printer<'a>,
        expr: &AffineExpr,
        tight: bool,
    ) -> &'p mut Printer<'a> {
        let (op, lhs, rhs) = match (expr, expr.as_binary()) {
            (_, Some(parts)) => parts,
            (AffineExpr::Dim(position), _) if let Some(value) = self.dim(*position) => return p.value(value),
            (AffineExpr::Symbol(position), _) if let Some(value) = self.symbol(*position) => {
                return p.text("symbol(").value(value).text(")");
            }
            (AffineExpr::Dim(position), _) => return p.text("d").integer(*position),
            (AffineExpr::Symbol(position), _) => return p.text("s").integer(*position),
            (AffineExpr::Constant(value), _) if *value != i64::MIN => return p.integer(*value),
            _ => return p.text(MOST_NEGATIVE),
        };
        p.text(if tight { "(" } else { "" });
        let token = match op {
            Add => "",
            Mul => " * ",
            Mod => " mod ",
            FloorDiv => " floordiv ",
            CeilDiv => " ceildiv ",
        };
        match (op, rhs.as_constant()) {
            (Add, _) => self.addend(self.expr(p, lhs, false), rhs),
            (Mul, Some(-1)) => self.expr(p.text("-"), lhs, true),
            _ => self.expr(self.expr(p, lhs, true).text(token), rhs, true),
        }
        .text(if tight { ")" } else { "" })
    }

    /// Prints the right side of a sum, as a subtraction if it is negative.
    fn addend<'p, 'a>(self, p: &'p mut Printer<'a>, term: &AffineExpr) -> &'p mut Printer<'a> {
        const LOWEST: i64 = i64::MIN + 1;
        match (term.with_constant(Mul), term.as_constant()) {
            (Some((base, -1)), _) => self.expr(p.text(" - "), base, base.operands(Add).is_some()),
            (Some((base, factor @ LOWEST..-1)), _) => {
                self.expr(p.text(" - "), base, true).text(" * ").integer(-factor)
            }
            (_, Some(value @ LOWEST..0)) => p.text(" - ").integer(-value),
            _ => self.expr(p.text(" + "), term, false),
        }
    }
}

impl AffineMap {
    /// Reads `(d0, d1) -> (d1)`, without the `affine_map<>` around it.
    pub fn parse_contents(p: &mut Parser<'_>) -> ParseResult<Self> {
        let mut scope = Scope::parse(p)?;
        p.expect("->")?;
        Ok(Self { dims: scope.dims, symbols: scope.symbols, results: p.list("(", ")", |p| scope.sum(p))? })
    }

    /// Prints `(d0, d1) -> (d1)`, without the `affine_map<>` around it.
    pub fn print_contents(&self, p: &mut Printer<'_>) {
        print_scope(p, self.dims, self.symbols);
        p.text(" -> (").list(&self.results, |p, result| Notation::Positions.expr(p, result, false)).text(")");
    }
}

impl Print for AffineMap {
    fn print(&self, p: &mut Printer<'_>) {
        self.print_contents(p.text("affine_map<"));
        p.text(">");
    }
}

impl AffineSet {
    pub(crate) fn parse_contents(p: &mut Parser<'_>) -> ParseResult<Self> {
        let mut scope = Scope::parse(p)?;
        p.expect(":")?;
        let mut constraints = p.list("(", ")", |p| scope.constraint(p))?;
        if constraints.is_empty() {
            constraints.push((AffineExpr::Constant(0), true));
        }
        Ok(Self { dims: scope.dims, symbols: scope.symbols, constraints })
    }
}

impl Print for AffineSet {
    fn print(&self, p: &mut Printer<'_>) {
        print_scope(p.text("affine_set<"), self.dims, self.symbols);
        p.text(" : (").list(&self.constraints, |p, (expr, is_equality)| {
            Notation::Positions.expr(p, expr, false).text(if *is_equality { " == 0" } else { " >= 0" })
        });
        p.text(")>");
    }
}

impl StridedLayout {
    pub(crate) fn parse_contents(p: &mut Parser<'_>) -> ParseResult<Self> {
        let number = |p: &mut Parser<'_>| if p.eat("?") { Ok(DYNAMIC) } else { p.integer() };
        let mut layout = Self { strides: p.list("[", "]", number)?, offset: 0 };
        if p.eat(",") {
            p.expect("offset")?;
            p.expect(":")?;
            layout.offset = number(p)?;
        }
        Ok(layout)
    }
}

impl Print for StridedLayout {
    fn print(&self, p: &mut Printer<'_>) {
        fn number<'p, 'a>(p: &'p mut Printer<'a>, value: &i64) -> &'p mut Printer<'a> {
            if *value == DYNAMIC { p.text("?") } else { p.integer(*value) }
        }
        p.text("strided<[").list(&self.strides, number).text("]");
        if self.offset != 0 {
            number(p.text(", offset: "), &self.offset);
        }
        p.text(">");
    }
}
