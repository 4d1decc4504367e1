//! Products that are added to an accumulator.

use opweave::prelude::*;

use crate::CombiningKind;
use crate::shapes::{expect_type, vector_of};

/// `lhs * rhs + acc` in each lane, rounded once.
///
/// ```mlir
/// %a = arith.constant dense<1.5> : vector<4xf32>
/// %0 = vector.fma %a, %a, %a : vector<4xf32>
/// ```
#[derive(Op)]
#[op(
    name = "vector.fma",
    traits(pure, speculatable, elementwise),
    format = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)"
)]
pub struct Fma {
    /// One factor.
    #[operand(VectorOf(Float))]
    pub lhs: Value,
    /// The other.
    #[operand(same_as = lhs)]
    pub rhs: Value,
    /// What is added.
    #[operand(same_as = lhs)]
    pub acc: Value,
    /// Of the operands' type.
    #[result(same_as = lhs)]
    pub result: Inferred,
}

/// The product of each lane of one vector with each lane of another, or with a scalar.
///
/// ```mlir
/// %a = arith.constant dense<1.5> : vector<4xf32>
/// %0 = vector.outerproduct %a, %a : vector<4xf32>, vector<4xf32>
/// ```
#[derive(Op)]
#[op(name = "vector.outerproduct", traits(pure, speculatable), verify, syntax)]
pub struct OuterProduct {
    /// A lane for each row. It is scalable only if the columns are, or there are none.
    #[operand]
    pub lhs: Value,
    /// A lane for each column, or a scalar.
    #[operand]
    pub rhs: Value,
    /// What the products are combined with.
    #[operand(default)]
    pub acc: Option<Value>,
    /// How they are combined with that.
    #[attr(default)]
    pub kind: CombiningKind,
    /// Of rank 2, or of rank 1 with a scalar.
    #[result(infer = inferred_product)]
    pub result: Inferred,
}

fn product_type(ctx: &Context, lhs: Type, rhs: Type) -> Result<Type, &'static str> {
    let rows = lhs.get::<VectorType>(ctx).filter(|rows| rows.rank() == 1);
    let rows = rows.ok_or("needs a vector of rank 1 on the left")?;
    match rhs.get::<VectorType>(ctx) {
        None if rhs == rows.element => Ok(lhs),
        Some(columns) if columns.rank() == 1 && columns.element == rows.element => {
            if rows.is_scalable() && !columns.is_scalable() {
                return Err("cannot have scalable rows with fixed columns");
            }
            Ok(vector_of(ctx, [rows.dims[0], columns.dims[0]], rows.element))
        }
        _ => Err("needs on the right a scalar or a vector of rank 1, with the element type of the left"),
    }
}

fn inferred_product(op: OuterProductRef<'_>) -> Result<Type, Diagnostic> {
    product_type(op.ctx(), op.type_of(op.lhs()), op.type_of(op.rhs())).map_err(|why| op.error(why))
}

impl Verify for OuterProductRef<'_> {
    fn verify(self) -> VerifyResult {
        if let Some(acc) = self.acc() {
            expect_type(*self, "an accumulator", acc, self.type_of(self.result()))?;
        }
        self.kind().check(*self, self.result())
    }
}

impl OpSyntax for OuterProduct {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        p.operand(Self::LHS)?;
        p.expect(",")?;
        p.operand(Self::RHS)?;
        if p.eat(",") {
            p.operand(Self::ACC)?;
        }
        p.attr_dict()?;
        p.expect(":")?;
        let lhs = p.field_type(Self::LHS)?;
        p.expect(",")?;
        let rhs = p.field_type(Self::RHS)?;
        let result = product_type(p.ctx(), lhs, rhs).map_err(|why| p.op_error(why))?;
        p.set_common_type(Self::ACC, result);
        p.push_type(Self::RESULT, result);
        Ok(())
    }

    fn print(op: OuterProductRef<'_>, p: &mut Printer<'_>) {
        p.text(" ").values(op.operands());
        // With an accumulator MLIR shows even the default kind.
        match op.acc() {
            Some(_) => p.dictionary(op.attrs()),
            None => p.attr_dict(*op, &[]),
        };
        p.text(" : ").types(op.operands().types().take(2));
    }
}
