//! Computing with affine expressions.

use opweave::attrs::AffineExpr::{self, Constant, Dim, Symbol};
use opweave::attrs::AffineOp;

/// The expression with what `variable` gives for each of its dimensions and symbols.
pub fn substitute(expr: &AffineExpr, variable: &mut impl FnMut(&AffineExpr) -> AffineExpr) -> AffineExpr {
    match (expr, expr.as_binary()) {
        (_, Some((op, lhs, rhs))) => substitute(lhs, variable).apply(op, &substitute(rhs, variable)),
        (Constant(_), _) => expr.clone(),
        _ => variable(expr),
    }
}

/// The value of an expression without symbols. `None` if it overflows, or divides by what is not positive.
pub fn evaluate(expr: &AffineExpr, dim: &impl Fn(usize) -> i64) -> Option<i64> {
    let Some((op, lhs, rhs)) = expr.as_binary() else {
        return expr.as_constant().or_else(|| expr.as_dim().map(|position| dim(position as usize)));
    };
    let (lhs, rhs) = (evaluate(lhs, dim)?, evaluate(rhs, dim)?);
    match op {
        AffineOp::Add => lhs.checked_add(rhs),
        AffineOp::Mul => lhs.checked_mul(rhs),
        _ if rhs <= 0 => None,
        AffineOp::Mod => Some(lhs.rem_euclid(rhs)),
        AffineOp::FloorDiv => Some(lhs.div_euclid(rhs)),
        AffineOp::CeilDiv => Some(lhs.div_euclid(rhs) + i64::from(lhs.rem_euclid(rhs) != 0)),
    }
}

/// Visits each dimension, symbol and constant.
pub(super) fn for_each_leaf(expr: &AffineExpr, visit: &mut impl FnMut(&AffineExpr)) {
    match expr.as_binary() {
        Some((_, lhs, rhs)) => [lhs, rhs].into_iter().for_each(|side| for_each_leaf(side, visit)),
        None => visit(expr),
    }
}

pub(crate) fn uses_dim(expr: &AffineExpr, position: u32) -> bool {
    let mut is_used = false;
    for_each_leaf(expr, &mut |leaf| is_used |= *leaf == Dim(position));
    is_used
}

pub(super) fn leaf_count(expr: &AffineExpr) -> usize {
    let mut count = 0;
    for_each_leaf(expr, &mut |_| count += 1);
    count
}

/// The expression with its like terms gathered, if that is shorter.
pub(super) fn simplified(expr: &AffineExpr) -> AffineExpr {
    let mut sum = Sum::default();
    let gathered = sum.add(expr, 1).map(|()| sum.into_expr());
    gathered.filter(|gathered| leaf_count(gathered) < leaf_count(expr)).unwrap_or_else(|| expr.clone())
}

/// The constant by which `a` exceeds `b`, if there is one.
pub(super) fn difference(a: &AffineExpr, b: &AffineExpr) -> Option<i64> {
    let mut sum = Sum::default();
    sum.add(a, 1).and(sum.add(b, -1))?;
    sum.terms.iter().all(|&(_, factor)| factor == 0).then_some(sum.constant)
}

/// A constant, and multiples of expressions that are no sums.
#[derive(Default)]
struct Sum {
    terms: Vec<(AffineExpr, i64)>,
    constant: i64,
}

/// Gathering compares each term with all others.
const MOST_TERMS: usize = 64;

impl Sum {
    /// `None` if a number overflows, or there are too many terms.
    fn add(&mut self, expr: &AffineExpr, factor: i64) -> Option<()> {
        let term = match (expr, expr.as_binary()) {
            (Constant(value), _) => {
                return self.constant.checked_add(value.checked_mul(factor)?).map(|sum| self.constant = sum);
            }
            (_, Some((AffineOp::Add, lhs, rhs))) => {
                return self.add(lhs, factor).and_then(|()| self.add(rhs, factor));
            }
            (_, Some((AffineOp::Mul, lhs, Constant(inner)))) => {
                return self.add(lhs, factor.checked_mul(*inner)?);
            }
            (_, Some((op, lhs, rhs))) => simplified(lhs).apply(op, &simplified(rhs)),
            _ => expr.clone(),
        };
        match self.terms.iter_mut().find(|(other, _)| *other == term) {
            Some((_, sum)) => *sum = sum.checked_add(factor)?,
            None => self.terms.push((term, factor)),
        }
        (self.terms.len() <= MOST_TERMS).then_some(())
    }

    fn into_expr(mut self) -> AffineExpr {
        self.terms.sort_by_key(|(term, _)| match *term {
            Dim(position) => (0, position),
            Symbol(position) => (1, position),
            _ => (2, 0),
        });
        let products = self.terms.iter().map(|(term, factor)| term.apply(AffineOp::Mul, &Constant(*factor)));
        products
            .chain([Constant(self.constant)])
            .fold(Constant(0), |sum, term| sum.apply(AffineOp::Add, &term))
    }
}
