//! Operators and conversions. WGSL defines each for all operands, and `arith` does not.

use naga::{BinaryOperator, Scalar, ScalarKind, UnaryOperator};
use opweave::prelude::*;
use opweave_spirv::shader::{self, MatrixType};
use opweave_standard::arith::{self, FloatPredicate, IntPredicate};

use super::types::scalar_type;
use super::{Expr, Imported, Importer};

pub(super) const LARGEST_F16: f64 = 65504.0;

/// Inserts the op of `arith` for the kind of scalar: a float, a signed integer, or anything else.
macro_rules! by_kind {
    ($this:ident, $kind:expr, $float:ident | $signed:ident | $unsigned:ident ($($operand:expr),*)) => {
        match $kind {
            ScalarKind::Float => $this.b.emit(arith::$float::new($($operand),*)),
            ScalarKind::Sint => $this.b.emit(arith::$signed::new($($operand),*)),
            _ => $this.b.emit(arith::$unsigned::new($($operand),*)),
        }
    };
}

/// An op that WGSL lets a driver approximate, and whose plain form is exact.
macro_rules! approximate {
    ($dialect:ident::$op:ident, $($operand:expr),*) => {
        $dialect::$op { fastmath: arith::FastMath::Afn.into(), ..$dialect::$op::new($($operand),*) }
    };
}

pub(super) use {approximate, by_kind};

impl Importer<'_, '_> {
    pub(super) fn unary(&mut self, operator: UnaryOperator, operand: Expr) -> Imported {
        let value = self.value(operand)?;
        Ok(match (operator, self.kind(operand)) {
            (UnaryOperator::Negate, ScalarKind::Float) => self.b.emit(arith::NegF::new(value)),
            (UnaryOperator::Negate, _) => {
                let zero = self.like(value, 0);
                self.b.emit(arith::SubI::new(zero, value))
            }
            (UnaryOperator::LogicalNot | UnaryOperator::BitwiseNot, _) => {
                let ones = self.like(value, -1);
                self.b.emit(arith::XOrI::new(value, ones))
            }
        })
    }

    pub(super) fn binary(&mut self, operator: BinaryOperator, left: Expr, right: Expr) -> Imported {
        use BinaryOperator::*;
        let ([a, b], kind) = (self.values([left, right])?, self.kind(left));
        let ty = self.b.type_of(a);
        if ty != self.b.type_of(b) || ty.is::<MatrixType>(self.ctx) {
            match operator {
                Add => return Ok(self.b.emit(shader::Add::new(a, b))),
                Subtract => return Ok(self.b.emit(shader::Sub::new(a, b))),
                Multiply => return Ok(self.b.emit(shader::Mul::new(a, b))),
                _ => {}
            }
        }
        let count = self.lane_count(a).max(self.lane_count(b));
        let (a, b) = (self.splat(a, count), self.splat(b, count));
        let b = match operator {
            Divide | Modulo if kind != ScalarKind::Float => self.safe_divisor(a, b, kind),
            ShiftLeft | ShiftRight => self.safe_shift(b),
            _ => b,
        };
        let mut compare = |float, signed, unsigned| match kind {
            ScalarKind::Float => self.b.emit(arith::CmpF::new(float, a, b)),
            ScalarKind::Sint => self.b.emit(arith::CmpI::new(signed, a, b)),
            _ => self.b.emit(arith::CmpI::new(unsigned, a, b)),
        };
        Ok(match operator {
            Equal => compare(FloatPredicate::Oeq, IntPredicate::Eq, IntPredicate::Eq),
            NotEqual => compare(FloatPredicate::Une, IntPredicate::Ne, IntPredicate::Ne),
            Less => compare(FloatPredicate::Olt, IntPredicate::Slt, IntPredicate::Ult),
            LessEqual => compare(FloatPredicate::Ole, IntPredicate::Sle, IntPredicate::Ule),
            Greater => compare(FloatPredicate::Ogt, IntPredicate::Sgt, IntPredicate::Ugt),
            GreaterEqual => compare(FloatPredicate::Oge, IntPredicate::Sge, IntPredicate::Uge),
            Add => by_kind!(self, kind, AddF | AddI | AddI(a, b)),
            Subtract => by_kind!(self, kind, SubF | SubI | SubI(a, b)),
            Multiply => by_kind!(self, kind, MulF | MulI | MulI(a, b)),
            Divide => by_kind!(self, kind, DivF | DivSI | DivUI(a, b)),
            Modulo if kind == ScalarKind::Float => self.b.emit(approximate!(arith::RemF, a, b)),
            Modulo if kind == ScalarKind::Sint => self.b.emit(arith::RemSI::new(a, b)),
            Modulo => self.b.emit(arith::RemUI::new(a, b)),
            And | LogicalAnd => self.b.emit(arith::AndI::new(a, b)),
            InclusiveOr | LogicalOr => self.b.emit(arith::OrI::new(a, b)),
            ExclusiveOr => self.b.emit(arith::XOrI::new(a, b)),
            ShiftLeft => self.b.emit(arith::ShLI::new(a, b)),
            ShiftRight => self.shift_right(a, b, kind),
        })
    }

    pub(super) fn shift_right(&mut self, value: Value, amount: Value, kind: ScalarKind) -> Value {
        match kind {
            ScalarKind::Sint => self.b.emit(arith::ShRSI::new(value, amount)),
            _ => self.b.emit(arith::ShRUI::new(value, amount)),
        }
    }

    fn compare_with(&mut self, predicate: IntPredicate, value: Value, number: i32) -> Value {
        let number = self.like(value, number);
        self.b.emit(arith::CmpI::new(predicate, value, number))
    }

    /// One where the division would be by zero or would overflow, which gives the results that WGSL demands.
    fn safe_divisor(&mut self, dividend: Value, divisor: Value, kind: ScalarKind) -> Value {
        if self.known_integers(divisor).is_some_and(|lanes| lanes.iter().all(|lane| !matches!(lane, 0 | -1)))
        {
            return divisor;
        }
        let mut is_unsafe = self.compare_with(IntPredicate::Eq, divisor, 0);
        if kind == ScalarKind::Sint {
            let is_least = self.compare_with(IntPredicate::Eq, dividend, i32::MIN);
            let negates = self.compare_with(IntPredicate::Eq, divisor, -1);
            let overflows = self.b.emit(arith::AndI::new(is_least, negates));
            is_unsafe = self.b.emit(arith::OrI::new(is_unsafe, overflows));
        }
        let one = self.like(divisor, 1);
        self.b.emit(arith::Select::new(is_unsafe, one, divisor))
    }

    fn safe_shift(&mut self, amount: Value) -> Value {
        if self.known_integers(amount).is_some_and(|lanes| lanes.iter().all(|lane| (0..32).contains(lane))) {
            return amount;
        }
        let mask = self.like(amount, 31);
        self.b.emit(arith::AndI::new(amount, mask))
    }

    pub(super) fn bitcast(&mut self, value: Value, ty: Type) -> Value {
        if self.b.type_of(value) == ty { value } else { self.b.emit(shader::Bitcast::new(value, ty)) }
    }

    pub(super) fn convert(&mut self, operand: Expr, target: Scalar) -> Imported {
        use ScalarKind::*;
        let (ctx, value, element) = (self.ctx, self.value(operand)?, scalar_type(target));
        let from = self.b.type_of(value);
        let matrix = from.get::<MatrixType>(ctx);
        let to = matrix.map_or_else(
            || from.with_element(ctx, element),
            |&matrix| ctx.ty(MatrixType { element, ..matrix }),
        );
        Ok(match (self.kind(operand), target.kind) {
            _ if from == to => value,
            _ if matrix.is_some() => self.b.emit(shader::Convert::new(value, to)),
            (Float, Float) if element == Type::F32 => self.b.emit(arith::ExtF::new(value, to)),
            (Float, Float) => self.b.emit(arith::TruncF::new(value, to)),
            (Float, Bool) => {
                let zero = self.like(value, 0);
                self.b.emit(arith::CmpF::new(FloatPredicate::Une, value, zero))
            }
            (Float, kind) => self.saturating_integer(value, kind == Sint, to),
            (_, Bool) => self.compare_with(IntPredicate::Ne, value, 0),
            (Sint, Float) => self.b.emit(arith::SIToFP::new(value, to)),
            (_, Float) => self.b.emit(arith::UIToFP::new(value, to)),
            _ => self.b.emit(arith::ExtUI::new(value, to)),
        })
    }

    /// Clamps to the numbers that both types hold, and converts.
    fn saturating_integer(&mut self, value: Value, is_signed: bool, to: Type) -> Value {
        let (lowest, end) = if is_signed { (i32::MIN, i32::MAX as f32) } else { (0, u32::MAX as f32) };
        let largest =
            if self.b.type_of(value).element(self.ctx) == Type::F16 { LARGEST_F16 } else { f64::INFINITY };
        let (low, high) = (f64::from(lowest).max(-largest), f64::from(end.next_down()).min(largest));
        let clamped = self.clamp_to(value, low, high, ScalarKind::Float);
        if is_signed {
            self.b.emit(arith::FPToSI::new(clamped, to))
        } else {
            self.b.emit(arith::FPToUI::new(clamped, to))
        }
    }
}
