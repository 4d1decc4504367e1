//! Making values of structs, arrays and matrices, and taking them apart.

use opweave::diagnostic::count;
use opweave::prelude::*;

use super::{Lanes, Layout, SizedData, part_count, part_type};

/// The value whose bits are all zero.
///
/// ```mlir
/// %0 = shader.zero : !shader.matrix<2, 2, f32>
/// ```
#[derive(Op)]
#[op(name = "shader.zero", traits(pure), format = "attr-dict `:` type($result)")]
pub struct Zero {
    /// Any sized data.
    #[result(SizedData)]
    pub result: Type,
}

/// A struct from its members, an array from its elements, or a matrix from its columns.
///
/// ```mlir
/// %a = arith.constant 1.5 : f32
/// %0 = shader.construct %a, %a : (f32, f32) -> !shader.array<f32, 2>
/// ```
#[derive(Op)]
#[op(
    name = "shader.construct",
    traits(pure),
    verify,
    format = "$parts attr-dict `:` functional-type($parts, $result)"
)]
pub struct Construct {
    /// The parts, in order.
    #[operand]
    pub parts: Vec<Value>,
    /// The whole.
    #[result(SizedData)]
    pub result: Type,
}

impl Verify for ConstructRef<'_> {
    fn verify(self) -> VerifyResult {
        let (ctx, whole) = (self.ctx(), self.type_of(self.result()));
        let parts = part_count(ctx, whole).ok_or_else(|| self.error("must give something that has parts"))?;
        ensure!(self, self.parts().len() == parts as usize, "needs {}", count(parts as usize, "operand"));
        let types = (0..parts).filter_map(|index| part_type(ctx, whole, index));
        self.expect_types("the operands", self.parts(), "the parts of its result", types)
    }
}

/// A member of a struct, an element of an array, or a column of a matrix.
///
/// ```mlir
/// %0 = shader.zero : !shader.matrix<2, 3, f32>
/// %1 = shader.extract %0[1] : !shader.matrix<2, 3, f32>
/// ```
#[derive(Op)]
#[op(name = "shader.extract", traits(pure), format = "$whole `[` $index `]` attr-dict `:` type($whole)")]
pub struct Extract {
    /// What has the part.
    #[operand(SizedData)]
    pub whole: Value,
    /// Which part.
    #[attr(NonNegative)]
    pub index: i32,
    /// The part.
    #[result(infer = extracted)]
    pub result: Inferred,
}

fn extracted(op: ExtractRef<'_>) -> Result<Type, Diagnostic> {
    let (whole, index) = (op.type_of(op.whole()), op.index());
    part_type(op.ctx(), whole, index as u32)
        .ok_or_else(|| op.error(format_args!("finds no part {index} in `{}`", op.show(whole))))
}

/// The same bits as another scalar or vector. Unlike `arith.bitcast`, it can add or drop a sign and change the
/// number of lanes.
///
/// ```mlir
/// %a = arith.constant 6 : i32
/// %0 = shader.bitcast %a : i32 to si32
/// %1 = shader.bitcast %a : i32 to vector<2xf16>
/// ```
#[derive(Op)]
#[op(
    name = "shader.bitcast",
    traits(pure),
    verify,
    format = "$input attr-dict `:` type($input) `to` type($result)"
)]
pub struct Bitcast {
    /// The bits.
    #[operand(Numbers)]
    pub input: Value,
    /// Of the same size.
    #[result(Numbers)]
    pub result: Type,
}

constraint! {
    /// Numbers, and vectors of two to four.
    pub Numbers: Type = "a number, or a vector of 2 to 4", |ctx, ty| Lanes::of(ctx, ty).is_some_and(|lanes| lanes.scalar != Type::I1);
}

impl Verify for BitcastRef<'_> {
    fn verify(self) -> VerifyResult {
        let size = |value| Layout::of(self.ctx(), self.type_of(value)).map(|layout| layout.size);
        ensure!(self, size(self.input()) == size(self.result()), "must keep the number of bits");
        Ok(())
    }
}

rules! {
    Extract(Construct([parts @ ..]), index = at) => parts.get(at as usize)?;
    Bitcast(x: t): t => x;
    /// An `index` loses its upper half on the way.
    Bitcast(Bitcast(x: t)): t if t.element(ctx) != Type::INDEX => x;
}
