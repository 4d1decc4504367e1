//! Code for one lane within code for all.

use opweave::prelude::*;
use opweave::text::{ArrowTypes, RegionStyle};

use crate::Yield;

/// Runs its body in the first lane of a subgroup alone.
///
/// A vector may be larger in the body than outside. Then each lane has one part of it: those of the operands are
/// joined, and what is yielded is split. A value of one type on both sides is the same in all lanes.
#[doc = crate::example!(
    "%lane: index, %part: vector<2xf32>",
    "%0 = gpu.warp_execute_on_lane_0(%lane)[32] args(%part : vector<2xf32>) -> (vector<2xf32>) {",
    "^bb0(%whole: vector<64xf32>):",
    "  gpu.yield %whole : vector<64xf32>",
    "}"
)]
#[derive(Op)]
#[op(name = "gpu.warp_execute_on_lane_0", traits(recursive_effects), syntax, verify)]
pub struct WarpExecuteOnLane0 {
    /// The position of this lane.
    #[operand(Index)]
    pub lane: Value,
    /// The number of lanes.
    #[attr]
    pub warp_size: i64,
    /// This lane's part of each argument of the body.
    #[operand]
    pub arguments: Vec<Value>,
    /// This lane's part of each value that the body yields.
    #[result]
    pub outputs: Vec<Type>,
    /// What the first lane runs.
    #[region(blocks = 1, terminator = Yield)]
    pub body: Region,
}

/// The number of parts of the type `part` that make a `whole`.
fn count_parts(ctx: &Context, whole: Type, part: Type) -> Option<i64> {
    let (whole, part) = (whole.get::<VectorType>(ctx)?, part.get::<VectorType>(ctx)?);
    require(whole.rank() == part.rank() && whole.element == part.element)?;
    whole.dims.iter().zip(&part.dims).try_fold(1_i64, |count, (whole, part)| {
        require(whole.size() % part.size() == 0)?;
        count.checked_mul(whole.size() / part.size())
    })
}

impl WarpExecuteOnLane0Ref<'_> {
    fn check_parts(self, inner: &str, wholes: Values<'_>, outer: &str, parts: Values<'_>) -> VerifyResult {
        ensure!(self, wholes.len() == parts.len(), "needs its body to {inner} a value for each {outer}");
        for (whole, part) in wholes.types().zip(parts.types()) {
            ensure!(
                self,
                whole == part || count_parts(self.ctx(), whole, part) == Some(self.warp_size()),
                "cannot split `{}` into {} parts of `{}`",
                self.show(whole),
                self.warp_size(),
                self.show(part)
            );
        }
        Ok(())
    }
}

impl Verify for WarpExecuteOnLane0Ref<'_> {
    fn verify(self) -> VerifyResult {
        self.check_parts("take", self.body().arguments(), "argument", self.arguments())
    }

    fn verify_regions(self) -> VerifyResult {
        let Some(end) = self.body().entry().and_then(BlockRef::last_op) else { return Ok(()) };
        self.check_parts("yield", end.operands(), "result", self.outputs())
    }
}

impl OpSyntax for WarpExecuteOnLane0 {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        p.expect("(")?;
        p.operand(Self::LANE)?;
        p.expect(")")?;
        let size = p.enclosed("[", "]", Parser::integer)?;
        p.set(Self::WARP_SIZE, size);
        if p.eat("args") {
            p.expect("(")?;
            p.operands(Self::ARGUMENTS)?;
            p.expect(":")?;
            let types = p.comma_separated(Parser::ty)?;
            p.push_types(Self::ARGUMENTS, types);
            p.expect(")")?;
        }
        ArrowTypes { values: Self::OUTPUTS.into() }.parse(p)?;
        p.region(Self::BODY, &[])?;
        p.attr_dict()
    }

    fn print(op: WarpExecuteOnLane0Ref<'_>, p: &mut Printer<'_>) {
        p.text("(").value(op.lane()).text(")[").integer(op.warp_size()).text("]");
        if !op.arguments().is_empty() {
            p.text(" args(").values(op.arguments()).text(" : ").types(op.arguments().types()).text(")");
        }
        if !op.outputs().is_empty() {
            p.text(" -> (").types(op.outputs().types()).text(")");
        }
        let end = op.body().entry().and_then(BlockRef::last_op);
        let terminators = !op.outputs().is_empty() || end.is_some_and(|end| end.attrs().next().is_some());
        p.text(" ").region(op.body(), RegionStyle { terminators, ..RegionStyle::FULL });
        p.attr_dict(*op, &[Self::WARP_SIZE.into()]);
    }
}
