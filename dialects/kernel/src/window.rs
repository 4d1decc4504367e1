//! Where the elements of a memref lie in its allocation.
//!
//! A kernel computes that with ops, and a runtime with numbers, so it is written once for both.

use opweave::prelude::*;
use opweave_standard::memref::{
    AssumeAlignment, Cast, CollapseShapeRef, ExpandShapeRef, ReinterpretCastRef, SubViewRef, TransposeRef,
};

/// A way to compute positions.
pub trait Arithmetic {
    /// A position, a size or a stride.
    type Number: Copy;

    /// The number of a constant, or of an `index` in the program.
    fn number(&mut self, number: Mixed) -> Result<Self::Number, Diagnostic>;

    /// A constant.
    fn constant(&mut self, number: i64) -> Self::Number;

    /// The sum.
    fn add(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;

    /// The product.
    fn multiply(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;

    /// The product of any number of factors.
    fn product(&mut self, factors: &[Self::Number]) -> Self::Number {
        let one = self.constant(1);
        factors.iter().fold(one, |product, &factor| self.multiply(product, factor))
    }
}

/// The layout of a memref, in elements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window<N> {
    /// The position of the first element.
    pub offset: N,
    /// The size of each dimension.
    pub sizes: Vec<N>,
    /// The distance between neighbours in each dimension.
    pub strides: Vec<N>,
}

impl<N: Copy> Window<N> {
    /// Row by row, without gaps.
    pub fn contiguous(math: &mut impl Arithmetic<Number = N>, offset: N, sizes: Vec<N>) -> Self {
        let strides = (1..=sizes.len()).map(|inner| math.product(&sizes[inner..])).collect();
        Self { offset, sizes, strides }
    }

    /// Where an element is.
    pub fn position(&self, math: &mut impl Arithmetic<Number = N>, indices: &[N]) -> N {
        indices.iter().zip(&self.strides).fold(self.offset, |position, (&index, &stride)| {
            let distance = math.multiply(index, stride);
            math.add(position, distance)
        })
    }

    /// The layout of the result of `op`, whose first operand has this layout. `None` if it is no view that keeps
    /// the type of the elements.
    pub fn through(
        &self,
        math: &mut impl Arithmetic<Number = N>,
        op: OpRef<'_>,
    ) -> Result<Option<Self>, Diagnostic> {
        let mut numbers = |list: MixedList<'_>| {
            list.iter().map(|number| math.number(number)).collect::<Result<Vec<_>, _>>()
        };
        let mut view = Self { offset: self.offset, sizes: Vec::new(), strides: Vec::new() };
        if op.is::<Cast>() || op.is::<AssumeAlignment>() {
            view = self.clone();
        } else if let Some(op) = op.cast::<ReinterpretCastRef<'_>>() {
            view = Self {
                offset: numbers(op.offsets())?[0],
                sizes: numbers(op.sizes())?,
                strides: numbers(op.strides())?,
            };
        } else if let Some(op) = op.cast::<SubViewRef<'_>>() {
            let (offsets, sizes, steps) =
                (numbers(op.offsets())?, numbers(op.sizes())?, numbers(op.strides())?);
            let Some(dropped) = op.dropped_dims() else { return Ok(None) };
            view.offset = self.position(math, &offsets);
            for dim in (0..sizes.len()).filter(|&dim| !dropped[dim]) {
                view.sizes.push(sizes[dim]);
                view.strides.push(math.multiply(self.strides[dim], steps[dim]));
            }
        } else if let Some(op) = op.cast::<TransposeRef<'_>>() {
            let dims = op.permutation().results.iter().filter_map(|dim| Some(dim.as_dim()? as usize));
            (view.sizes, view.strides) = dims.map(|dim| (self.sizes[dim], self.strides[dim])).unzip();
        } else if let Some(op) = op.cast::<ExpandShapeRef<'_>>() {
            view.sizes = numbers(op.output_shape())?;
            for (group, &stride) in op.reassociation().iter().zip(&self.strides) {
                let end = view.strides.len() + group.len();
                for inner in view.strides.len() + 1..=end {
                    let elements = math.product(&view.sizes[inner..end]);
                    view.strides.push(math.multiply(elements, stride));
                }
            }
            view.strides.resize(view.sizes.len(), math.constant(1));
        } else if let Some(op) = op.cast::<CollapseShapeRef<'_>>() {
            let (shape, mut start) = (op.type_as::<MemRefType>(op.source()).shape(), 0);
            for end in op.reassociation().iter().map(|group| group.len()) {
                let group = start..start + end;
                // The stride of a dimension with one element says nothing.
                let innermost = group.clone().rfind(|&dim| shape[dim] != Dim::Fixed(1)).unwrap_or(start);
                view.strides.push(self.strides[innermost]);
                start = group.end;
                view.sizes.push(math.product(&self.sizes[group]));
            }
        } else {
            return Ok(None);
        }
        Ok(Some(view))
    }
}
