//! Vectors, tensors and memrefs.

use smallvec::SmallVec;

use super::{ElementRule, OpaqueType, Type};
use crate::Context;
use crate::attrs::{AffineMap, Attr, DictionaryAttr, IntegerAttr, OpaqueAttr, StridedLayout, StringAttr};
use crate::entity::{Child, Entity, Replacements, TypeDef};
use crate::intern::Stored;

/// Marks a size, stride or offset that is known only at run time, where MLIR keeps those in a list of `i64`.
pub const DYNAMIC: i64 = i64::MIN;

/// The extent of one dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dim {
    /// `4`
    Fixed(i64),
    /// `[4]`: a multiple of this that the hardware chooses. Vectors only.
    Scalable(i64),
    /// `?`: known at run time. Tensors and memrefs only.
    Dynamic,
}

/// The dimensions of a shaped type, outermost first.
pub type Dims = SmallVec<[Dim; 4]>;

impl Dim {
    /// The number as written, or [`DYNAMIC`].
    pub fn size(self) -> i64 {
        match self {
            Self::Fixed(size) | Self::Scalable(size) => size,
            Self::Dynamic => DYNAMIC,
        }
    }

    /// The dimension of a number that may be [`DYNAMIC`].
    pub fn from_size(size: i64) -> Self {
        if size == DYNAMIC { Self::Dynamic } else { Self::Fixed(size) }
    }

    /// The size, if it is fixed.
    pub fn fixed(self) -> Option<i64> {
        if let Self::Fixed(size) = self { Some(size) } else { None }
    }

    /// Whether it is scalable.
    pub fn is_scalable(self) -> bool {
        matches!(self, Self::Scalable(_))
    }

    /// Whether the two could be equal at run time.
    pub fn is_compatible(self, other: Self) -> bool {
        self == other || self == Self::Dynamic || other == Self::Dynamic
    }

    /// The product of the sizes as written; `None` if one is dynamic or the product overflows.
    pub fn product(dims: &[Self]) -> Option<i64> {
        if dims.contains(&Self::Dynamic) {
            return None;
        }
        if dims.contains(&Self::Fixed(0)) {
            return Some(0);
        }
        dims.iter().try_fold(1_i64, |product, dim| product.checked_mul(dim.size()))
    }
}

/// `vector<2x[4]xf32>`. With no dimension it has one element.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct VectorType {
    /// Positive, and fixed or scalable.
    pub dims: Dims,
    /// The type of a lane.
    pub element: Type,
}

/// `tensor<2x?xf32>` or `tensor<*xf32>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TensorType {
    /// `None` if the rank is unknown.
    pub dims: Option<Dims>,
    /// The type of an element.
    pub element: Type,
    /// How the elements are stored.
    pub encoding: Option<Attr>,
}

/// `memref<2x?xf32, strided<[?, 1]>, 3>` or `memref<*xf32>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MemRefType {
    /// `None` if the rank is unknown.
    pub dims: Option<Dims>,
    /// The type of an element.
    pub element: Type,
    /// An [`AffineMap`] or a [`StridedLayout`]. The identity map is always `None`.
    pub layout: Option<Attr>,
    /// Where the memory is. The default space, zero, is always `None`.
    pub memory_space: Option<Attr>,
}

impl Type {
    /// A vector type of fixed sizes.
    pub fn vector(ctx: &Context, sizes: &[i64], element: Type) -> Type {
        ctx.ty(VectorType { dims: sizes.iter().map(|&size| Dim::Fixed(size)).collect(), element })
    }

    /// A ranked tensor type. Sizes may be [`DYNAMIC`].
    pub fn tensor(ctx: &Context, sizes: &[i64], element: Type) -> Type {
        let dims = Some(sizes.iter().map(|&size| Dim::from_size(size)).collect());
        ctx.ty(TensorType { dims, element, encoding: None })
    }

    /// A ranked memref type with the default layout and memory space. Sizes may be [`DYNAMIC`].
    pub fn memref(ctx: &Context, sizes: &[i64], element: Type) -> Type {
        let dims = Some(sizes.iter().map(|&size| Dim::from_size(size)).collect());
        ctx.ty(MemRefType { dims, element, layout: None, memory_space: None })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shape(self, ctx: &Context) -> Option<(Option<&[Dim]>, Type)> {
        match &ctx.interner.entry(self.index()?).value {
            Stored::VectorType(vector) => Some((Some(&vector.dims), vector.element)),
            Stored::MemRefType(memref) => Some((memref.dims.as_deref(), memref.element)),
            Stored::TensorType(tensor) => Some((tensor.dims.as_deref(), tensor.element)),
            _ => None,
        }
    }

    /// Whether this is a vector, tensor or memref.
    #[inline]
    pub fn is_shaped(self, ctx: &Context) -> bool {
        self.shape(ctx).is_some()
    }

    /// The dimensions of a vector, or of a ranked tensor or memref.
    #[inline]
    pub fn dims(self, ctx: &Context) -> Option<&[Dim]> {
        self.shape(ctx)?.0
    }

    /// The element type of a shaped type, and any other type itself.
    #[inline]
    pub fn element(self, ctx: &Context) -> Type {
        self.shape(ctx).map_or(self, |(_, element)| element)
    }

    /// The same shape with another element type. For a type without a shape, that is `element` itself.
    pub fn with_element(self, ctx: &Context, element: Type) -> Type {
        if let Some(vector) = self.get::<VectorType>(ctx) {
            ctx.ty(VectorType { element, ..vector.clone() })
        } else if let Some(memref) = self.get::<MemRefType>(ctx) {
            ctx.ty(MemRefType { element, ..memref.clone() })
        } else if let Some(tensor) = self.get::<TensorType>(ctx) {
            ctx.ty(TensorType { element, ..tensor.clone() })
        } else {
            element
        }
    }

    /// Whether neither type has a shape, or both have shapes that could be equal at run time.
    pub fn has_compatible_shape(self, ctx: &Context, other: Type) -> bool {
        match (self.shape(ctx), other.shape(ctx)) {
            (Some((Some(a), _)), Some((Some(b), _))) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_compatible(*b))
            }
            (a, b) => a.is_some() == b.is_some(),
        }
    }

    /// Whether a dialect defines the type. If so, only that dialect could say where it may appear.
    pub(crate) fn is_from_dialect(self, ctx: &Context) -> bool {
        self.is::<OpaqueType>(ctx)
            || ctx.interner.entry_of(self.into()).is_some_and(|entry| entry.value.name().is_some())
    }
}

impl TypeDef for VectorType {}

impl Entity for VectorType {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.element.into());
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let copy = Self { dims: self.dims.clone(), element: ElementRule::VECTOR.replace(new, self.element)? };
        new.finish_ty(copy)
    }
}

impl VectorType {
    /// The number of dimensions.
    pub fn rank(&self) -> usize {
        self.dims.len()
    }

    /// Whether any dimension is scalable.
    pub fn is_scalable(&self) -> bool {
        self.dims.iter().any(|dim| dim.is_scalable())
    }
}

impl TypeDef for TensorType {}

impl Entity for TensorType {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.element.into());
        self.encoding.into_iter().for_each(|attr| visit(attr.into()));
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let element = ElementRule::TENSOR.replace(new, self.element)?;
        let copy =
            Self { dims: self.dims.clone(), element, encoding: self.encoding.map(|attr| new.attr(attr)) };
        new.finish_ty(copy)
    }
}

impl TypeDef for MemRefType {}

impl Entity for MemRefType {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.element.into());
        [self.layout, self.memory_space].into_iter().flatten().for_each(|attr| visit(attr.into()));
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let element = ElementRule::MEMREF.replace(new, self.element)?;
        let [layout, memory_space] = [self.layout, self.memory_space].map(|attr| Some(new.attr(attr?)));
        if layout.is_some_and(|layout| {
            layout_rank(new.ctx(), layout).is_none() && !layout.is::<OpaqueAttr>(new.ctx())
        }) {
            return Err("a layout is an affine map or `strided`".into());
        }
        let copy = Self { dims: self.dims.clone(), element, layout, memory_space }.normalized(new.ctx())?;
        new.finish_ty(copy)
    }
}

impl MemRefType {
    /// Checks the layout and the memory space, and drops those that are the default.
    pub(crate) fn normalized(mut self, ctx: &Context) -> Result<Self, String> {
        if let Some(layout) = self.layout {
            let rank = self.dims.as_ref().ok_or("a memref of unknown rank takes no layout")?.len();
            if let Some(other) = layout_rank(ctx, layout).filter(|&other| other != rank) {
                return Err(format!("the memref has rank {rank}, but its layout has rank {other}"));
            }
            self.layout.take_if(|_| layout.get::<AffineMap>(ctx).is_some_and(AffineMap::is_identity));
        }
        if let Some(space) = self.memory_space {
            let number = space.get::<IntegerAttr>(ctx);
            let is_from_dialect = space.is::<OpaqueAttr>(ctx) || space.name(ctx).is_some();
            let is_label = space.is::<StringAttr>(ctx) || space.is::<DictionaryAttr>(ctx);
            if !(number.is_some() || is_label || is_from_dialect) {
                return Err(
                    "a memory space is an integer, a string, a dictionary or a dialect's attribute".into()
                );
            }
            self.memory_space.take_if(|_| number.is_some_and(|number| number.value.is_zero()));
        }
        Ok(self)
    }
}

pub(crate) fn layout_rank(ctx: &Context, attr: Attr) -> Option<usize> {
    let strided = attr.get::<StridedLayout>(ctx).map(|layout| layout.strides.len());
    strided.or_else(|| attr.get::<AffineMap>(ctx).map(|map| map.dims as usize))
}
