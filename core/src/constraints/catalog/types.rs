//! Constraints on builtin types.

use super::{Numbers, on_parts};
use crate::constraints::{Constraint, Exact};
use crate::entity::TypeDef;
use crate::number::FloatFormat;
use crate::types::{ComplexType, Dim, MemRefType, Signedness, TensorType, TupleType, Type, VectorType};
use crate::{Context, constraint};

constraint! {
    /// `i16`
    pub I16 = "`i16`", only |_| Type::I16;
    /// `f16`
    pub F16 = "`f16`", only |_| Type::F16;
    /// `bf16`
    pub BF16 = "`bf16`", only |_| Type::float(FloatFormat::BF16);
}

constraint! {
    /// Integers such as `si32`.
    pub SignedInteger: Type = "a signed integer", |_, ty| ty.signedness() == Some(Signedness::Signed);
    /// Integers such as `ui32`.
    pub UnsignedInteger: Type = "an unsigned integer", |_, ty| ty.signedness() == Some(Signedness::Unsigned);
    /// Complex numbers.
    pub AnyComplex: Type = "a complex number", |ctx, ty| ty.is::<ComplexType>(ctx);
    /// Tuples.
    pub AnyTuple: Type = "a tuple", |ctx, ty| ty.is::<TupleType>(ctx);
    /// Vectors, tensors and memrefs.
    pub AnyShaped: Type = "a vector, a tensor or a memref", |ctx, ty| ty.is_shaped(ctx);
    /// Vectors, tensors and memrefs whose rank is known.
    pub Ranked: Type = "of known rank", |ctx, ty| ty.dims(ctx).is_some();
    /// Tensors whose rank is known.
    pub RankedTensor: Type = "a ranked tensor", |ctx, ty| ty.get::<TensorType>(ctx).is_some_and(|tensor| tensor.dims.is_some());
    /// Tensors whose rank is not known.
    pub UnrankedTensor: Type = "an unranked tensor", |ctx, ty| ty.get::<TensorType>(ctx).is_some_and(|tensor| tensor.dims.is_none());
    /// Memrefs whose rank is not known.
    pub UnrankedMemRef: Type = "an unranked memref", |ctx, ty| ty.get::<MemRefType>(ctx).is_some_and(|memref| memref.dims.is_none());
    /// Vectors without a scalable dimension.
    pub FixedVector: Type = "a vector of fixed size", |ctx, ty| ty.get::<VectorType>(ctx).is_some_and(|vector| !vector.is_scalable());
    /// Vectors with a scalable dimension.
    pub ScalableVector: Type = "a scalable vector", |ctx, ty| ty.get::<VectorType>(ctx).is_some_and(VectorType::is_scalable);
    /// Vectors, tensors and memrefs of known rank, without a dynamic dimension.
    pub StaticShape: Type = "of static shape", |ctx, ty| ty.dims(ctx).is_some_and(|dims| !dims.contains(&Dim::Dynamic));
    /// Memrefs whose layout is given by strides.
    pub StridedMemRef: Type = "a strided memref", |ctx, ty| ty.get::<MemRefType>(ctx).is_some_and(|memref| memref.strides(ctx).is_some());
    /// Memrefs with the default layout.
    pub IdentityLayout: Type = "a memref with the default layout", |ctx, ty| {
        ty.get::<MemRefType>(ctx).is_some_and(|memref| memref.has_identity_layout(ctx))
    };
}

on_parts! {
    /// Integers of any signedness that have such a width.
    IntegerOfWidth(widths: Numbers) on Type = "an integer of {} bits",
        |_, ty| ty.int_width().is_some_and(|width| widths.has(width.into()));
    /// Vectors, tensors and memrefs of such a rank: `Rank(2)`, `Rank(1..)`.
    Rank(ranks: Numbers) on Type = "of rank {}",
        |ctx, ty| ty.dims(ctx).is_some_and(|dims| ranks.has(dims.len() as i64));
    /// Vectors, tensors and memrefs of static shape with so many elements. A scalable dimension counts its least.
    ElementCount(counts: Numbers) on Type = "of {} elements",
        |ctx, ty| ty.dims(ctx).and_then(Dim::product).is_some_and(|count| counts.has(count));
    /// Vectors, tensors and memrefs whose elements satisfy the constraint.
    Elements(element: Constraint) on Type = "a shaped type in which each element is {}",
        |ctx, ty| ty.is_shaped(ctx) && element.accepts(ctx, ty.element(ctx));
    /// Tensors whose elements satisfy the constraint.
    TensorOf(element: Constraint) on Type = "a tensor in which each element is {}",
        |ctx, ty| ty.get::<TensorType>(ctx).is_some_and(|tensor| element.accepts(ctx, tensor.element));
    /// Complex numbers whose parts satisfy the constraint.
    ComplexOf(part: Constraint) on Type = "a complex number in which each part is {}",
        |ctx, ty| ty.get::<ComplexType>(ctx).is_some_and(|complex| part.accepts(ctx, complex.0));
    /// Tuples whose items satisfy the constraint.
    TupleOf(item: Constraint) on Type = "a tuple in which each item is {}",
        |ctx, ty| ty.get::<TupleType>(ctx).is_some_and(|tuple| tuple.0.iter().all(|&ty| item.accepts(ctx, ty)));
}

/// Vectors, tensors and memrefs with these sizes: `Sizes([2, 4])`. A scalable dimension counts its least.
#[derive(Clone, Copy, Debug)]
pub struct Sizes<const RANK: usize>(pub [i64; RANK]);

impl<const RANK: usize> Exact for Sizes<RANK> {}

#[diagnostic::do_not_recommend]
impl<const RANK: usize> Constraint for Sizes<RANK> {
    fn accepts(&self, ctx: &Context, ty: Type) -> bool {
        ty.dims(ctx).is_some_and(|dims| dims.iter().map(|dim| dim.size()).eq(self.0))
    }

    fn describe(&self) -> String {
        format!("of the sizes {:?}", self.0)
    }
}

/// Types of the kind `T` in which the part with this name satisfies a constraint:
/// `Part("element", |ty: &Tile| ty.element, Float)`.
#[derive(Debug)]
pub struct Part<T, P, C>(pub &'static str, pub fn(&T) -> P, pub C);

impl<T, P, C> Exact for Part<T, P, C> {}

#[diagnostic::do_not_recommend]
impl<T: TypeDef, P, C: Constraint<P>> Constraint for Part<T, P, C> {
    fn accepts(&self, ctx: &Context, ty: Type) -> bool {
        ty.get::<T>(ctx).is_some_and(|whole| self.2.accepts(ctx, self.1(whole)))
    }

    fn describe(&self) -> String {
        format!("one whose `{}` is {}", self.0, self.2.describe())
    }
}
