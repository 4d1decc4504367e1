//! Where the elements of a memref lie: an offset, and a stride for each dimension.

use std::ops::{Add, Mul};

use smallvec::{SmallVec, smallvec};

use super::{DYNAMIC, Dim, MemRefType};
use crate::Context;
use crate::attrs::{AffineExpr, AffineMap, AffineOp, Attr, StridedLayout};

/// A size, stride or offset that may be [`DYNAMIC`]. A sum or product is dynamic if an operand is or if it
/// overflows, but a product with zero is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent(pub i64);

impl Extent {
    /// Known only at run time.
    pub const DYNAMIC: Self = Self(DYNAMIC);

    /// The number, unless it is dynamic.
    pub fn known(self) -> Option<i64> {
        (self != Self::DYNAMIC).then_some(self.0)
    }

    /// Whether the two could be equal at run time.
    pub fn is_compatible(self, other: Self) -> bool {
        self == other || self == Self::DYNAMIC || other == Self::DYNAMIC
    }

    fn combine(self, other: Self, checked: fn(i64, i64) -> Option<i64>) -> Self {
        self.known().zip(other.known()).and_then(|(a, b)| checked(a, b)).map_or(Self::DYNAMIC, Self)
    }
}

impl From<Dim> for Extent {
    fn from(dim: Dim) -> Self {
        Self(dim.size())
    }
}

impl Add for Extent {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, i64::checked_add)
    }
}

impl Mul for Extent {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        if self.0 == 0 || other.0 == 0 { Self(0) } else { self.combine(other, i64::checked_mul) }
    }
}

/// A layout in which the position of an element is linear in its indices. It counts in elements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strides {
    /// The position of the first element.
    pub offset: Extent,
    /// For each dimension, the distance between neighbours.
    pub strides: SmallVec<[Extent; 6]>,
}

impl Strides {
    /// The default layout: row by row, without gaps. As in MLIR, an empty dimension counts as dynamic.
    pub fn contiguous(dims: &[Dim]) -> Self {
        let (mut strides, mut next) = (smallvec![Extent(1); dims.len()], Extent(1));
        for (stride, &dim) in std::iter::zip::<&mut SmallVec<_>, _>(&mut strides, dims).rev() {
            *stride = next;
            next = if dim.size() > 0 { next * dim.into() } else { Extent::DYNAMIC };
        }
        Self { offset: Extent(0), strides }
    }

    /// The attribute `strided<...>`.
    pub fn to_attr(&self, ctx: &Context) -> Attr {
        ctx.attr(StridedLayout {
            strides: self.strides.iter().map(|stride| stride.0).collect(),
            offset: self.offset.0,
        })
    }

    fn of_map(map: &AffineMap) -> Option<Self> {
        let [position] = &map.results[..] else { return None };
        let mut layout = Self { offset: Extent(0), strides: smallvec![Extent(0); map.dims as usize] };
        let mut terms: SmallVec<[_; 8]> = smallvec![(position, Extent(1))];
        let number = |expr: &AffineExpr| expr.as_constant().map_or(Extent::DYNAMIC, Extent);
        while let Some((term, factor)) = terms.pop() {
            match (term.as_binary(), term.as_dim()) {
                (Some((AffineOp::Add, a, b)), _) => terms.extend([(a, factor), (b, factor)]),
                (Some((AffineOp::Mul, a, b)), _) => {
                    let (inner, scale) = if b.has_dims() { (b, a) } else { (a, b) };
                    terms.push((inner, factor * number(scale)));
                }
                (Some(_), _) => return None,
                (None, Some(dim)) => layout.strides[dim as usize] = layout.strides[dim as usize] + factor,
                (None, None) => layout.offset = layout.offset + factor * number(term),
            }
        }
        Some(layout)
    }
}

impl MemRefType {
    /// The offset and the strides. `None` if the rank is unknown, or the layout is not known to be linear.
    pub fn strides(&self, ctx: &Context) -> Option<Strides> {
        let Some(layout) = self.layout else { return self.dims.as_deref().map(Strides::contiguous) };
        match layout.get::<StridedLayout>(ctx) {
            Some(layout) => Some(Strides {
                offset: Extent(layout.offset),
                strides: layout.strides.iter().copied().map(Extent).collect(),
            }),
            None => Strides::of_map(layout.get(ctx)?),
        }
    }

    /// Whether the layout is the identity map. `strided<[1]>` is, though it gives another type than no layout.
    #[inline]
    pub fn has_identity_layout(&self, ctx: &Context) -> bool {
        let is_identity = |layout: &StridedLayout| layout.offset == 0 && layout.strides == [1];
        self.layout.is_none_or(|layout| layout.get(ctx).is_some_and(is_identity))
    }

    /// The dimensions; none if the rank is unknown.
    #[inline]
    pub fn shape(&self) -> &[Dim] {
        self.dims.as_deref().unwrap_or_default()
    }
}
