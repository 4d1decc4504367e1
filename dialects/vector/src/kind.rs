//! The ways in which reductions and products combine two values.

use opweave::prelude::*;
use opweave::schema::Enumeration;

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

    /// Checks that it can combine `value`, or the lanes of that.
    pub(crate) fn check(self, op: OpRef<'_>, value: Value) -> VerifyResult {
        let ty = op.type_of(value);
        let element = ty.get::<VectorType>(op.ctx()).map_or(ty, |vector| vector.element);
        ensure!(op, self.applies_to(element), "cannot combine `{}` by `{}`", op.show(element), self.name());
        Ok(())
    }
}
