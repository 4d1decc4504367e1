//! Comparing, and choosing by the outcome.

use opweave::prelude::*;
use opweave::schema::Flags;

use super::FastMath;

/// How two integers are compared.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(integer = 64)]
pub enum IntPredicate {
    /// Equal.
    Eq,
    /// Not equal.
    Ne,
    /// Less, signed.
    Slt,
    /// Less or equal, signed.
    Sle,
    /// Greater, signed.
    Sgt,
    /// Greater or equal, signed.
    Sge,
    /// Less, unsigned.
    Ult,
    /// Less or equal, unsigned.
    Ule,
    /// Greater, unsigned.
    Ugt,
    /// Greater or equal, unsigned.
    Uge,
}

/// How two floats are compared. With a NaN, an ordered comparison is false and an unordered one is true.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(integer = 64)]
pub enum FloatPredicate {
    /// Never.
    False,
    /// Equal, ordered.
    Oeq,
    /// Greater, ordered.
    Ogt,
    /// Greater or equal, ordered.
    Oge,
    /// Less, ordered.
    Olt,
    /// Less or equal, ordered.
    Ole,
    /// Not equal, ordered.
    One,
    /// Neither is NaN.
    Ord,
    /// Equal, unordered.
    Ueq,
    /// Greater, unordered.
    Ugt,
    /// Greater or equal, unordered.
    Uge,
    /// Less, unordered.
    Ult,
    /// Less or equal, unordered.
    Ule,
    /// Not equal, unordered.
    Une,
    /// Either is NaN.
    Uno,
    /// Always.
    True,
}

/// Compares integers or indices.
///
/// ```mlir
/// %a = arith.constant 6 : i32
/// %0 = arith.cmpi slt, %a, %a : i32
/// ```
#[derive(Op)]
#[op(
    name = "arith.cmpi",
    traits(pure, speculatable, elementwise),
    format = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)"
)]
pub struct CmpI {
    /// How to compare.
    #[attr]
    pub predicate: IntPredicate,
    /// The left operand.
    #[operand(Like(SignlessIntOrIndex))]
    pub lhs: Value,
    /// The right operand.
    #[operand(same_as = lhs)]
    pub rhs: Value,
    /// `i1`, in the operands' shape.
    #[result(from(lhs, bool_like))]
    pub result: Inferred,
}

/// Compares floats.
///
/// ```mlir
/// %a = arith.constant 1.5 : f32
/// %0 = arith.cmpf olt, %a, %a : f32
/// ```
#[derive(Op)]
#[op(
    name = "arith.cmpf",
    traits(pure, speculatable, elementwise),
    format = "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)"
)]
pub struct CmpF {
    /// How to compare.
    #[attr]
    pub predicate: FloatPredicate,
    /// The left operand.
    #[operand(Like(Float))]
    pub lhs: Value,
    /// The right operand.
    #[operand(same_as = lhs)]
    pub rhs: Value,
    /// What may be assumed.
    #[attr(default)]
    pub fastmath: Flags<FastMath>,
    /// `i1`, in the operands' shape.
    #[result(from(lhs, bool_like))]
    pub result: Inferred,
}

/// Chooses one of two values: whole, or element by element.
///
/// ```mlir
/// %c = arith.constant dense<[true, false]> : vector<2xi1>
/// %a = arith.constant dense<6> : vector<2xi32>
/// %0 = arith.select %c, %a, %a : vector<2xi1>, vector<2xi32>
/// ```
#[derive(Op)]
#[op(
    name = "arith.select",
    traits(pure, speculatable, elementwise),
    verify,
    format = "$condition `,` $if_true `,` $if_false attr-dict `:` custom<SelectTypes>(type($condition), type($result))"
)]
pub struct Select {
    /// `i1`, alone or in the shape of the others.
    #[operand(Like(I1))]
    pub condition: Value,
    /// The result where the condition is true.
    #[operand]
    pub if_true: Value,
    /// The result where it is false.
    #[operand(same_as = if_true)]
    pub if_false: Value,
    /// Of their type.
    #[result(same_as = if_true)]
    pub result: Inferred,
}

impl Verify for SelectRef<'_> {
    fn verify(self) -> VerifyResult {
        let (condition, shaped) =
            (self.type_of(self.condition()), self.type_of(self.result()).with_element(self.ctx(), Type::I1));
        ensure!(
            self,
            [Type::I1, shaped].contains(&condition),
            "needs a condition of `i1` or `{}`",
            self.show(shaped)
        );
        Ok(())
    }
}

/// The type of the condition is written only if it has a shape.
#[derive(Directive)]
struct SelectTypes {
    condition: OperandField,
    result: ResultField<Inferred>,
}

impl DirectiveSyntax for SelectTypes {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let first = p.ty()?;
        let (condition_type, result_type) = if p.eat(",") { (first, p.ty()?) } else { (Type::I1, first) };
        p.push_type(self.condition, condition_type);
        p.push_type(self.result, result_type);
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let condition = Some(op.type_of(op.get(self.condition))).filter(|&ty| ty != Type::I1);
        p.types(condition.into_iter().chain([op.type_of(op.get(self.result))]));
    }
}
