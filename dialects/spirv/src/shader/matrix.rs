//! Arithmetic that `arith` lacks: on matrices, and between a vector and a scalar.

use opweave::prelude::*;

use super::{Lanes, Matrix, MatrixType};

/// What an operand of arithmetic is, with the type of its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Scalar,
    Vector(u32),
    Matrix { columns: u32, rows: u32 },
}

impl Shape {
    pub(crate) fn of(ctx: &Context, ty: Type) -> Option<(Self, Type)> {
        if let Some(&MatrixType { columns, rows, element }) = ty.get(ctx) {
            return Some((Self::Matrix { columns, rows }, element));
        }
        let Lanes { count, scalar } = Lanes::of(ctx, ty)?;
        let is_number = scalar.is_float() || (scalar.is_signless_integer() && scalar != Type::I1);
        is_number.then_some((if count == 1 { Self::Scalar } else { Self::Vector(count) }, scalar))
    }

    fn ty(self, ctx: &Context, element: Type) -> Type {
        match self {
            Self::Scalar => element,
            Self::Vector(count) => Lanes::ty(ctx, count, element),
            Self::Matrix { columns, rows } => ctx.ty(MatrixType { columns, rows, element }),
        }
    }

    fn sum(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Scalar, vector @ Self::Vector(_)) | (vector @ Self::Vector(_), Self::Scalar) => {
                Some(vector)
            }
            _ => (self == other).then_some(self),
        }
    }

    fn product(self, other: Self) -> Option<Self> {
        use Shape::*;
        match (self, other) {
            (Scalar, shape) | (shape, Scalar) => Some(shape),
            (Matrix { columns, rows }, Vector(count)) => (count == columns).then_some(Vector(rows)),
            (Vector(count), Matrix { columns, rows }) => (count == rows).then_some(Vector(columns)),
            (Matrix { columns: inner, rows }, Matrix { columns, rows: other }) => {
                (inner == other).then_some(Matrix { columns, rows })
            }
            (Vector(_), Vector(_)) => self.sum(other),
        }
    }
}

fn combine(ctx: &Context, types: [Type; 2], rule: fn(Shape, Shape) -> Option<Shape>) -> Option<Type> {
    let ((lhs, element), (rhs, other)) = (Shape::of(ctx, types[0])?, Shape::of(ctx, types[1])?);
    rule(lhs, rhs).filter(|_| element == other).map(|shape| shape.ty(ctx, element))
}

/// The type of `lhs * rhs`, if they can be multiplied.
pub(crate) fn product_type(ctx: &Context, lhs: Type, rhs: Type) -> Option<Type> {
    combine(ctx, [lhs, rhs], Shape::product)
}

fn result_type(op: OpRef<'_>, rule: fn(Shape, Shape) -> Option<Shape>) -> Result<Type, Diagnostic> {
    let [lhs, rhs] = [0, 1].map(|index| op.type_of(op.operands().at(index)));
    combine(op.ctx(), [lhs, rhs], rule)
        .ok_or_else(|| op.error(format_args!("cannot combine `{}` with `{}`", op.show(lhs), op.show(rhs))))
}

macro_rules! binary {
    ($($(#[$doc:meta])* $op:ident $view:ident = $name:literal, $infer:ident, $rule:ident;)*) => {$(
        $(#[$doc])*
        #[doc = concat!(
            "\n```mlir\n%m = shader.zero : !shader.matrix<2, 2, f32>\n%0 = ",
            $name,
            " %m, %m : !shader.matrix<2, 2, f32>, !shader.matrix<2, 2, f32>\n```"
        )]
        #[derive(Op)]
        #[op(name = $name, traits(pure), format = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)")]
        pub struct $op {
            /// The left operand.
            #[operand]
            pub lhs: Value,
            /// The right operand.
            #[operand]
            pub rhs: Value,
            /// Of the type that follows from theirs.
            #[result(infer = $infer)]
            pub result: Inferred,
        }

        fn $infer(op: $view<'_>) -> Result<Type, Diagnostic> {
            result_type(*op, Shape::$rule)
        }
    )*};
}

binary! {
    /// The sum of two matrices, vectors or scalars. A scalar next to a vector stands for each of its lanes.
    Add AddRef = "shader.add", added, sum;
    /// The difference, of the same operands as `shader.add` takes.
    Sub SubRef = "shader.sub", subtracted, sum;
    /// The product of linear algebra if an operand is a matrix or a scalar, and lane by lane between two vectors.
    Mul MulRef = "shader.mul", multiplied, product;
}

/// A matrix with another type of float.
///
/// ```mlir
/// %m = shader.zero : !shader.matrix<2, 3, f32>
/// %0 = shader.convert %m : !shader.matrix<2, 3, f32> to !shader.matrix<2, 3, f16>
/// ```
#[derive(Op)]
#[op(
    name = "shader.convert",
    traits(pure),
    verify,
    format = "$input attr-dict `:` type($input) `to` type($result)"
)]
pub struct Convert {
    /// The matrix.
    #[operand(Matrix)]
    pub input: Value,
    /// Of the same shape.
    #[result(Matrix)]
    pub result: Type,
}

impl Verify for ConvertRef<'_> {
    fn verify(self) -> VerifyResult {
        let [from, to] = [self.input(), self.result()].map(|value| self.type_as::<MatrixType>(value));
        ensure!(self, (from.columns, from.rows) == (to.columns, to.rows), "must keep the columns and rows");
        ensure!(self, from.element != to.element, "must change the element type");
        Ok(())
    }
}
