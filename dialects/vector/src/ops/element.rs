//! Single lanes and whole rows, taken from a vector or put into one.

use opweave::diagnostic::count;
use opweave::prelude::*;
use opweave::types::DYNAMIC;

use crate::shapes::{FixedVector, dims_of, element_type, expect_type, vector_or_scalar};

/// As a position or a lane of a shuffle, it makes the result poison.
pub const POISON_INDEX: i64 = -1;

/// The lane, or the vector of trailing dimensions, at a position in the leading dimensions.
///
/// ```mlir
/// %a = arith.constant dense<1> : vector<2x3x4xi32>
/// %n = arith.constant 1 : index
/// %0 = vector.extract %a[%n, 2] : vector<4xi32> from vector<2x3x4xi32>
/// ```
#[derive(Op)]
#[op(
    name = "vector.extract",
    traits(pure, speculatable),
    verify,
    format = "$source `` $position attr-dict `:` type($result) `from` type($source)"
)]
pub struct Extract {
    /// The vector.
    #[operand(AnyVector)]
    pub source: Value,
    /// An index for each leading dimension, or [`POISON_INDEX`].
    #[operand(Index)]
    pub position: Vec<Mixed>,
    /// What is there. A scalar and a vector of one lane may stand for each other.
    #[result]
    pub result: Type,
}

impl Extract {
    /// Takes the part of `source` at a constant position.
    ///
    /// # Panics
    /// If the position has more indices than `source` has dimensions.
    pub fn at(ir: &Ir<'_>, source: Value, position: &[i64]) -> Self {
        let trailing = dims_of(ir, source)[position.len()..].iter().copied();
        let result = vector_or_scalar(ir.ctx(), trailing, element_type(ir, source));
        Self { source, position: position.iter().map(|&index| index.into()).collect(), result }
    }
}

impl Verify for ExtractRef<'_> {
    fn verify(self) -> VerifyResult {
        let (ctx, part) = (self.ctx(), part_at(*self, self.source(), self.position().statics())?);
        let unwrapped = |ty: Type| match ty.get::<VectorType>(ctx) {
            Some(vector) if vector.dims[..] == [Dim::Fixed(1)] => vector.element,
            _ => ty,
        };
        let found = self.type_of(self.result());
        if found == part || unwrapped(found) == unwrapped(part) {
            return Ok(());
        }
        expect_type(*self, "a result", self.result(), part)
    }
}

/// Replaces the lane, or the vector of trailing dimensions, at a position in the leading dimensions.
///
/// ```mlir
/// %a = arith.constant dense<1> : vector<2x3xi32>
/// %x = arith.constant 7 : i32
/// %0 = vector.insert %x, %a [1, 2] : i32 into vector<2x3xi32>
/// ```
#[derive(Op)]
#[op(
    name = "vector.insert",
    traits(pure, speculatable),
    verify,
    format = "$value `,` $dest $position attr-dict `:` type($value) `into` type($dest)"
)]
pub struct Insert {
    /// What is put in.
    #[operand]
    pub value: Value,
    /// The vector.
    #[operand(AnyVector)]
    pub dest: Value,
    /// An index for each leading dimension, or [`POISON_INDEX`].
    #[operand(Index)]
    pub position: Vec<Mixed>,
    /// The changed vector.
    #[result(same_as = dest)]
    pub result: Inferred,
}

impl Verify for InsertRef<'_> {
    fn verify(self) -> VerifyResult {
        expect_type(*self, "a value", self.value(), part_at(*self, self.dest(), self.position().statics())?)
    }
}

/// Checks a position, and gives the type of what lies there.
fn part_at(op: OpRef<'_>, vector: Value, position: &[i64]) -> Result<Type, Diagnostic> {
    let vector = op.type_as::<VectorType>(vector);
    ensure!(
        op,
        position.len() <= vector.rank(),
        "has a position of more than {}",
        count(vector.rank(), "dimension")
    );
    for (&index, dim) in position.iter().zip(&vector.dims) {
        let is_valid = index == DYNAMIC || (POISON_INDEX..dim.size()).contains(&index);
        ensure!(op, is_valid, "has the position {index}, which is neither -1 nor below {}", dim.size());
    }
    Ok(vector_or_scalar(op.ctx(), vector.dims[position.len()..].iter().copied(), vector.element))
}

/// Makes a vector from its lanes.
///
/// ```mlir
/// %x = arith.constant 7 : i32
/// %0 = vector.from_elements %x, %x : vector<2x1xi32>
/// ```
#[derive(Op)]
#[op(
    name = "vector.from_elements",
    traits(pure, speculatable),
    format = "$elements attr-dict `:` type($result)"
)]
pub struct FromElements {
    /// The lanes, in row-major order.
    #[operand(from(result, lane_types))]
    pub elements: Vec<Value>,
    /// The vector.
    #[result(FixedVector)]
    pub result: Type,
}

/// Takes a vector apart into its lanes.
///
/// ```mlir
/// %a = vector.step : vector<2xindex>
/// %0:2 = vector.to_elements %a : vector<2xindex>
/// ```
#[derive(Op)]
#[op(name = "vector.to_elements", traits(pure, speculatable), format = "$source attr-dict `:` type($source)")]
pub struct ToElements {
    /// The vector.
    #[operand(AnyVector)]
    pub source: Value,
    /// The lanes, in row-major order.
    #[result(from(source, lane_types))]
    pub elements: Vec<Type>,
}

/// A short type must not be able to ask for all memory.
const MOST_ELEMENTS: i64 = 1 << 22;

fn lane_types(ctx: &Context, ty: Type) -> Option<Vec<Type>> {
    let vector = ty.get::<VectorType>(ctx)?;
    let lanes = Dim::product(&vector.dims).filter(|&lanes| lanes <= MOST_ELEMENTS)?;
    Some(vec![vector.element; lanes as usize])
}
