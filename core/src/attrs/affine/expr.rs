//! Affine expressions. They are simplified as they are built, to the forms that MLIR prints.

use std::sync::Arc;

use AffineExpr::{Binary, Constant, Dim, Symbol};
use AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};

/// An operator of an affine expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

/// An expression over the dimensions and symbols of a map or set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineExpr {
    /// `d0`
    Dim(u32),
    /// `s0`
    Symbol(u32),
    /// `7`
    Constant(i64),
    /// Made by [`apply`](Self::apply), and taken apart by [`as_binary`](Self::as_binary).
    Binary(Arc<Node>),
}

/// An operator and its operands, with the facts that simplifying needs, so that it never walks a tree.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Node {
    op: AffineOp,
    depth: u32,
    has_dims: bool,
    divisor: u64,
    lhs: AffineExpr,
    rhs: AffineExpr,
}

impl AffineExpr {
    /// The position of a dimension.
    pub fn as_dim(&self) -> Option<u32> {
        if let Dim(position) = self { Some(*position) } else { None }
    }

    /// The value of a constant.
    pub fn as_constant(&self) -> Option<i64> {
        if let Constant(value) = self { Some(*value) } else { None }
    }

    /// The operator and its operands.
    pub fn as_binary(&self) -> Option<(AffineOp, &Self, &Self)> {
        if let Binary(node) = self { Some((node.op, &node.lhs, &node.rhs)) } else { None }
    }

    /// Whether any dimension appears.
    pub fn has_dims(&self) -> bool {
        if let Binary(node) = self { node.has_dims } else { matches!(self, Dim(_)) }
    }

    pub(crate) fn depth(&self) -> u32 {
        if let Binary(node) = self { node.depth } else { 1 }
    }

    pub(crate) fn operands(&self, op: AffineOp) -> Option<(&Self, &Self)> {
        self.as_binary().filter(|parts| parts.0 == op).map(|(_, lhs, rhs)| (lhs, rhs))
    }

    /// The operands of `lhs op constant`.
    pub(crate) fn with_constant(&self, op: AffineOp) -> Option<(&Self, i64)> {
        self.operands(op).and_then(|(lhs, rhs)| Some((lhs, rhs.as_constant()?)))
    }

    /// A number that is known to divide every value. Zero if every number does.
    fn divisor(&self) -> u64 {
        match self {
            Dim(_) | Symbol(_) => 1,
            Constant(value) => value.unsigned_abs(),
            Binary(node) => node.divisor,
        }
    }

    fn is_multiple_of(&self, factor: i64) -> bool {
        self.divisor().is_multiple_of(factor.unsigned_abs())
    }

    /// `self op rhs`, simplified.
    pub fn apply(&self, op: AffineOp, rhs: &Self) -> Self {
        let simplified = match op {
            Add => sum(self, rhs),
            Mul => product(self, rhs),
            Mod => rhs.as_constant().and_then(|modulus| remainder(self, modulus)),
            FloorDiv | CeilDiv => rhs.as_constant().and_then(|divisor| quotient(self, op, divisor)),
        };
        simplified.unwrap_or_else(|| self.node(op, rhs))
    }

    fn by(&self, op: AffineOp, constant: i64) -> Self {
        self.apply(op, &Constant(constant))
    }

    pub(crate) fn negated(&self) -> Self {
        self.by(Mul, -1)
    }

    fn node(&self, op: AffineOp, rhs: &Self) -> Self {
        let (left, right) = (self.divisor(), rhs.divisor());
        let divisor = match op {
            Mul => left.checked_mul(right).unwrap_or(1),
            Add | Mod => gcd(left, right),
            _ if matches!(rhs, Constant(_)) && right != 0 && left.is_multiple_of(right) => left / right,
            _ => 1,
        };
        let (depth, has_dims) = (self.depth().max(rhs.depth()) + 1, self.has_dims() || rhs.has_dims());
        Binary(Arc::new(Node { op, depth, has_dims, divisor, lhs: self.clone(), rhs: rhs.clone() }))
    }

    /// Whether a commutative operator lists `other` first: dimensions, then symbols, each by position.
    fn follows(&self, other: &Self) -> bool {
        match (self, other) {
            (Dim(a), Dim(b)) | (Symbol(a), Symbol(b)) => a > b,
            (Symbol(_), Dim(_)) => true,
            _ => false,
        }
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn sum(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match (lhs, rhs) {
        (Constant(a), Constant(b)) => return a.checked_add(*b).map(Constant),
        (Constant(_), _) => return Some(rhs.apply(Add, lhs)),
        _ if !lhs.has_dims() && rhs.has_dims() => return Some(rhs.apply(Add, lhs)),
        (_, Constant(0)) => return Some(lhs.clone()),
        _ => {}
    }
    let offset = lhs.with_constant(Add);
    if let (Some((base, a)), Constant(b)) = (offset, rhs) {
        return Some(base.by(Add, a.checked_add(*b)?));
    }
    let (first, a) = lhs.with_constant(Mul).unwrap_or((lhs, 1));
    let (second, b) = rhs.with_constant(Mul).unwrap_or((rhs, 1));
    if first == second {
        return Some(first.by(Mul, a.checked_add(b)?));
    }
    if let Some((base, constant)) = offset {
        return Some(base.apply(Add, rhs).by(Add, constant));
    }
    sum_as_remainder(lhs, rhs).or_else(|| lhs.follows(rhs).then(|| rhs.node(Add, lhs)))
}

/// `x - (x floordiv q) * q` is `x mod q`, also if `x` is the last term of a sum.
fn sum_as_remainder(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let (scaled, factor) = rhs.operands(Mul)?;
    if let (Some((quotient, modulus)), Constant(-1)) = (scaled.operands(Mul), factor) {
        return (quotient.operands(FloorDiv)? == (lhs, modulus)).then(|| lhs.apply(Mod, modulus));
    }
    let (dividend, modulus) = scaled.operands(FloorDiv)?;
    let is_positive = modulus.as_constant().is_some_and(|modulus| modulus > 0);
    if is_positive && dividend == lhs && *modulus == factor.negated() {
        return Some(lhs.apply(Mod, modulus));
    }
    let (others, last) = lhs.operands(Add)?;
    Some(others.apply(Add, &sum(last, rhs)?))
}

fn product(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match (lhs, rhs) {
        (Constant(a), Constant(b)) => return a.checked_mul(*b).map(Constant),
        _ if lhs.has_dims() && rhs.has_dims() => return None,
        _ if rhs.has_dims() || matches!(lhs, Constant(_)) => return Some(rhs.apply(Mul, lhs)),
        (_, Constant(1)) => return Some(lhs.clone()),
        (_, Constant(0)) => return Some(Constant(0)),
        _ => {}
    }
    match (lhs.with_constant(Mul), rhs) {
        (Some((base, a)), Constant(b)) => Some(base.by(Mul, a.checked_mul(*b)?)),
        (Some((base, a)), _) => Some(base.apply(Mul, rhs).by(Mul, a)),
        (None, _) => lhs.follows(rhs).then(|| rhs.node(Mul, lhs)),
    }
}

fn quotient(lhs: &AffineExpr, op: AffineOp, divisor: i64) -> Option<AffineExpr> {
    if let Constant(dividend) = *lhs {
        let truncated = dividend.checked_div(divisor)?;
        let is_negative = (dividend < 0) != (divisor < 0);
        let step = if op == FloorDiv { -i64::from(is_negative) } else { i64::from(!is_negative) };
        return Some(Constant(truncated + if dividend % divisor == 0 { 0 } else { step }));
    }
    match divisor {
        0 => return None,
        1 => return Some(lhs.clone()),
        _ => {}
    }
    if let Some((base, factor)) =
        lhs.with_constant(Mul).filter(|(_, factor)| factor.checked_rem(divisor) == Some(0))
    {
        return Some(base.by(Mul, factor / divisor));
    }
    let (a, b) = lhs.operands(Add).filter(|_| op == FloorDiv)?;
    (a.is_multiple_of(divisor) || b.is_multiple_of(divisor))
        .then(|| a.by(op, divisor).apply(Add, &b.by(op, divisor)))
}

fn remainder(lhs: &AffineExpr, modulus: i64) -> Option<AffineExpr> {
    match lhs.as_binary() {
        _ if modulus < 1 => None,
        _ if lhs.is_multiple_of(modulus) => Some(Constant(0)),
        Some((Add, a, b)) if a.is_multiple_of(modulus) => Some(b.by(Mod, modulus)),
        Some((Add, a, b)) if b.is_multiple_of(modulus) => Some(a.by(Mod, modulus)),
        Some((Mod, inner, Constant(outer @ 1..))) if outer % modulus == 0 => Some(inner.by(Mod, modulus)),
        _ => lhs.as_constant().map(|value| Constant(value.rem_euclid(modulus))),
    }
}
