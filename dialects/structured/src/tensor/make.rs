//! Ops that make a new tensor.

use opweave::prelude::*;
use opweave_standard::rules::{expect_arguments, expect_terminator};
use opweave_standard::shapes::check_sizes;

use super::Pad;
use crate::shapes::{RankedTensor, dims_of, expect_dims, expect_same_elements, is_static};

constraint! {
    StaticTensor: Type = "a tensor of static shape", |ctx, ty| ty.is::<TensorType>(ctx) && is_static(ctx, ty);
}

/// A tensor that only has a shape. Its elements are not specified.
///
/// ```mlir
/// %n = arith.constant 3 : index
/// %0 = tensor.empty(%n) : tensor<?x4xf32>
/// ```
#[derive(Op)]
#[op(name = "tensor.empty", traits(pure), verify, format = "`(` $sizes `)` attr-dict `:` type($result)")]
pub struct Empty {
    /// The size of each dynamic dimension.
    #[operand(Index)]
    pub sizes: Vec<Value>,
    /// The tensor.
    #[result(RankedTensor)]
    pub result: Type,
}

impl Empty {
    /// The tensor with these sizes.
    pub fn of(ctx: &Context, sizes: &[Mixed], element: Type) -> Self {
        let dims = Some(sizes.iter().map(|size| size.dim()).collect());
        let result = ctx.ty(TensorType { dims, element, encoding: None });
        Self { sizes: sizes.iter().filter_map(|size| size.as_value()).collect(), result }
    }
}

impl Verify for EmptyRef<'_> {
    fn verify(self) -> VerifyResult {
        check_sizes(*self, self.sizes().len())
    }
}

/// A tensor whose elements are all the same.
///
/// ```mlir
/// %x = arith.constant 1.0 : f32
/// %splat = tensor.splat %x : tensor<4xf32>
/// ```
#[derive(Op)]
#[op(
    name = "tensor.splat",
    traits(pure),
    verify,
    format = "$input (`[` $sizes^ `]`)? attr-dict `:` type($result)"
)]
pub struct Splat {
    /// The element.
    #[operand(from(result, element_of))]
    pub input: Value,
    /// The size of each dynamic dimension.
    #[operand(Index)]
    pub sizes: Vec<Value>,
    /// The tensor.
    #[result(RankedTensor, name = "splat")]
    pub result: Type,
}

impl Verify for SplatRef<'_> {
    fn verify(self) -> VerifyResult {
        check_sizes(*self, self.sizes().len())
    }
}

/// A tensor of the given elements.
///
/// ```mlir
/// %x = arith.constant 1.0 : f32
/// %from_elements = tensor.from_elements %x, %x : tensor<1x2xf32>
/// ```
#[derive(Op)]
#[op(
    name = "tensor.from_elements",
    traits(pure, speculatable),
    format = "$elements attr-dict `:` type($result)"
)]
pub struct FromElements {
    /// The elements, in row-major order.
    #[operand(from(result, each_element))]
    pub elements: Vec<Value>,
    /// The tensor.
    #[result(StaticTensor, name = "from_elements")]
    pub result: Type,
}

/// No op has as many operands, and so long a list of types is never made.
const MOST_ELEMENTS: i64 = 1 << 26;

fn each_element(ctx: &Context, ty: Type) -> Option<Vec<Type>> {
    let count =
        Dim::product(ty.dims(ctx).filter(|_| is_static(ctx, ty))?).filter(|&count| count <= MOST_ELEMENTS)?;
    Some(vec![ty.element(ctx); count as usize])
}

/// A tensor whose elements a region computes from their indices.
///
/// ```mlir
/// %generated = tensor.generate {
/// ^bb0(%i: index):
///   tensor.yield %i : index
/// } : tensor<4xindex>
/// ```
#[derive(Op)]
#[op(
    name = "tensor.generate",
    traits(recursive_effects),
    verify,
    format = "$sizes $body attr-dict `:` type($result)"
)]
pub struct Generate {
    /// The size of each dynamic dimension.
    #[operand(Index)]
    pub sizes: Vec<Value>,
    /// The tensor.
    #[result(RankedTensor, name = "generated")]
    pub result: Type,
    /// Takes an index for each dimension, and yields that element.
    #[region(blocks = 1, terminator = Yield)]
    pub body: Region,
}

impl Verify for GenerateRef<'_> {
    fn verify(self) -> VerifyResult {
        check_sizes(*self, self.sizes().len())
    }

    fn verify_regions(self) -> VerifyResult {
        check_element_body(*self)
    }
}

/// Checks a region that gives an element of the op's result for its indices.
pub(super) fn check_element_body(op: OpRef<'_>) -> VerifyResult {
    let (result, body) = (op.results().at(0), op.region(0));
    expect_arguments(op, body, dims_of(op.ir(), result).iter().map(|_| Type::INDEX))?;
    let yielded = expect_terminator::<Yield>(op, body, "its body")?.operands();
    op.expect_types("a body that yields", yielded, "its elements", [op.type_of(result).element(op.ctx())])
}

/// Ends a region with one element.
///
/// ```mlir
/// %generated = tensor.generate {
/// ^bb0(%i: index):
///   tensor.yield %i : index
/// } : tensor<4xindex>
/// ```
#[derive(Op)]
#[op(
    name = "tensor.yield",
    traits(pure, speculatable, terminator, return_like),
    parent(Generate, Pad),
    format = "$value attr-dict `:` type($value)"
)]
pub struct Yield {
    /// The element.
    #[operand]
    pub value: Value,
}

/// Joins tensors along one dimension.
///
/// ```mlir
/// %0 = tensor.empty() : tensor<2x4xf32>
/// %concat = tensor.concat dim(0) %0, %0 : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<4x4xf32>
/// ```
#[derive(Op)]
#[op(
    name = "tensor.concat",
    traits(pure),
    verify,
    format = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)"
)]
pub struct Concat {
    /// The dimension.
    #[attr(NonNegative)]
    pub dim: i64,
    /// The tensors, which agree in all other sizes.
    #[operand(RankedTensor, min = 1)]
    pub inputs: Vec<Value>,
    /// All of them, in order.
    #[result(RankedTensor, name = "concat")]
    pub result: Type,
}

impl Verify for ConcatRef<'_> {
    fn verify(self) -> VerifyResult {
        let (rank, joined) = (dims_of(self.ir(), self.result()).len(), self.dim() as usize);
        ensure!(self, joined < rank, "cannot join along dimension {joined} at rank {rank}");
        let mut dims: Vec<_> =
            (0..rank).map(|dim| if dim == joined { Dim::Fixed(0) } else { Dim::Dynamic }).collect();
        for input in self.inputs() {
            let own = dims_of(self.ir(), input);
            expect_same_elements(*self, input, self.result())?;
            ensure!(self, own.len() == rank, "needs inputs of the rank of its result");
            for (position, (known, &dim)) in dims.iter_mut().zip(own).enumerate() {
                if position == joined {
                    let sum = known.fixed().zip(dim.fixed()).map(|(a, b)| a.saturating_add(b));
                    *known = sum.map_or(Dim::Dynamic, Dim::Fixed);
                } else if dim != Dim::Dynamic {
                    ensure!(self, known.is_compatible(dim), "has inputs that differ in dimension {position}");
                    *known = dim;
                }
            }
        }
        expect_dims(*self, "a result", self.result(), &dims)
    }
}
