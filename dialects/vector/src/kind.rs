//! The ways in which reductions and products combine two values.

use std::cmp::Ordering;

use opweave::prelude::*;
use opweave::schema::{Enumeration, Flags};
use opweave_standard::arith::{self, FastMath};

/// How two values are combined into one.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "vector.kind")]
pub enum CombiningKind {
    /// Their sum.
    #[default]
    Add,
    /// Their product.
    Mul,
    /// The lower integer, unsigned.
    Minui,
    /// The lower integer, signed.
    Minsi,
    /// The lower of the floats that are not NaN.
    Minnumf,
    /// The higher integer, unsigned.
    Maxui,
    /// The higher integer, signed.
    Maxsi,
    /// The higher of the floats that are not NaN.
    Maxnumf,
    /// The bits that both have.
    And,
    /// The bits that either has.
    Or,
    /// The bits that just one has.
    Xor,
    /// The lower float, or NaN if either is.
    Minimumf,
    /// The higher float, or NaN if either is.
    Maximumf,
}

impl CombiningKind {
    /// Whether it can combine scalars of this type.
    pub fn applies_to(self, element: Type) -> bool {
        match self {
            Self::Add | Self::Mul => element.is_number(),
            Self::Minnumf | Self::Maxnumf | Self::Minimumf | Self::Maximumf => element.is_float(),
            _ => element.is_int_or_index(),
        }
    }

    /// The constant of type `ty`, a scalar or a vector, that changes no value that it is combined with.
    ///
    /// `None` if the kind does not apply, or for the sum in a float format without a zero.
    pub fn neutral(self, ctx: &Context, ty: Type) -> Option<Attr> {
        let element = Some(ty.element(ctx)).filter(|&element| self.applies_to(element))?;
        if let Some(format) = element.float_format() {
            return self.neutral_float(format)?.to_splat(ctx, ty);
        }
        let width = element.storage_width()?;
        let neutral = match self {
            Self::Mul => ApInt::new(width, 1),
            Self::Minui | Self::And => ApInt::new(width, -1),
            Self::Minsi => ApInt::signed_max(width),
            Self::Maxsi => ApInt::signed_min(width),
            _ => ApInt::new(width, 0),
        };
        neutral.to_splat(ctx, ty)
    }

    fn neutral_float(self, format: FloatFormat) -> Option<ApFloat> {
        let float = |value| ApFloat::from_f64(format, value);
        let (infinity, beyond) = match self {
            Self::Add => return Some(float(-0.0)).filter(|zero| zero.is_zero()),
            Self::Mul => return Some(float(1.0)),
            Self::Minnumf | Self::Maxnumf if format.has_nan() => return Some(float(f64::NAN)),
            Self::Minnumf | Self::Minimumf => (f64::INFINITY, Ordering::Greater),
            _ => (f64::NEG_INFINITY, Ordering::Less),
        };
        Some(float(infinity)).filter(|end| end.is_infinite()).or_else(|| {
            // The formats without infinities have at most 256 values.
            let all = (0..1 << format.width()).map(|bits| ApFloat::from_bits(format, bits));
            let numbers = all.filter(|value| !value.is_nan());
            numbers.reduce(|end, value| if value.compare(end) == Some(beyond) { value } else { end })
        })
    }

    /// Whether `arith` has the op that [`combine`](Self::combine) needs for scalars of this type.
    pub fn has_arithmetic(self, element: Type) -> bool {
        self.applies_to(element) && (!element.is_integer() || element.is_signless_integer())
    }

    /// Builds the `arith` op that combines two values, lane by lane.
    pub fn combine(
        self,
        b: &mut Builder<'_, '_>,
        lhs: Value,
        rhs: Value,
        fastmath: Flags<FastMath>,
    ) -> Value {
        macro_rules! float {
            ($op:ident) => {
                b.emit(arith::$op { fastmath, ..arith::$op::new(lhs, rhs) })
            };
        }
        let is_float = b.type_of(lhs).element(b.ctx()).is_float();
        match self {
            Self::Add if is_float => float!(AddF),
            Self::Mul if is_float => float!(MulF),
            Self::Minnumf => float!(MinNumF),
            Self::Maxnumf => float!(MaxNumF),
            Self::Minimumf => float!(MinimumF),
            Self::Maximumf => float!(MaximumF),
            Self::Add => b.emit(arith::AddI::new(lhs, rhs)),
            Self::Mul => b.emit(arith::MulI::new(lhs, rhs)),
            Self::Minui => b.emit(arith::MinUI::new(lhs, rhs)),
            Self::Minsi => b.emit(arith::MinSI::new(lhs, rhs)),
            Self::Maxui => b.emit(arith::MaxUI::new(lhs, rhs)),
            Self::Maxsi => b.emit(arith::MaxSI::new(lhs, rhs)),
            Self::And => b.emit(arith::AndI::new(lhs, rhs)),
            Self::Or => b.emit(arith::OrI::new(lhs, rhs)),
            Self::Xor => b.emit(arith::XOrI::new(lhs, rhs)),
        }
    }

    /// Checks that it can combine `value`, or the lanes of that.
    pub(crate) fn check(self, op: OpRef<'_>, value: Value) -> VerifyResult {
        let ty = op.type_of(value);
        let element = ty.get::<VectorType>(op.ctx()).map_or(ty, |vector| vector.element);
        ensure!(op, self.applies_to(element), "cannot combine `{}` by `{}`", op.show(element), self.name());
        Ok(())
    }
}
