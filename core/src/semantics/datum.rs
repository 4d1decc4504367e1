//! What a value holds when a program runs.

use std::fmt;
use std::sync::Arc;

use crate::Context;
use crate::attrs::{ArrayAttr, Attr, DenseElements, FloatAttr, IntegerAttr};
use crate::ir::OpRef;
use crate::number::{ApFloat, ApInt};
use crate::schema::Traits;
use crate::types::{ComplexType, Dim, Type};

/// What a value holds when a program runs. Its shape is that of the value's type.
///
/// For a vector or a tensor, a number, poison or unknown stands for every element, so a splat costs nothing.
/// Equal data are the same value. The reverse holds too, except between a [`List`](Self::List) and an
/// [`Attr`](Self::Attr).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Datum {
    /// An integer or an index.
    Int(ApInt),
    /// A float.
    Float(ApFloat),
    /// A complex number of floats. As a constant it is the list of its two parts.
    Complex(Arc<Complex>),
    /// A value that spoils what is computed from it, and that a compiler may replace by any other.
    Poison,
    /// It might be anything, poison too.
    Unknown,
    /// Elements in row-major order, not all equal. Collecting an iterator of data makes one.
    List(Arc<[Datum]>),
    /// Any other constant. The elements of a dense one are read where they are.
    Attr(Attr),
}

/// The real and the imaginary part of a number, which have one format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Complex(pub [ApFloat; 2]);

impl Complex {
    fn of(ctx: &Context, attr: Attr) -> Option<Self> {
        let &[real, imaginary] = &attr.get::<ArrayAttr>(ctx)?.0[..] else { return None };
        let (real, imaginary) = (real.get::<FloatAttr>(ctx)?.0, imaginary.get::<FloatAttr>(ctx)?.0);
        (real.format() == imaginary.format()).then_some(Self([real, imaginary]))
    }

    fn fits(self, ctx: &Context, ty: Type) -> bool {
        ty.get(ctx) == Some(&ComplexType(Type::float(self.0[0].format())))
    }
}

impl Datum {
    /// What a constant stands for.
    #[inline]
    pub fn of(ctx: &Context, attr: Attr) -> Self {
        if let Some(int) = attr.get::<IntegerAttr>(ctx) {
            return Self::Int(int.value.clone());
        }
        if let Some(float) = attr.get::<FloatAttr>(ctx) {
            return Self::Float(float.0);
        }
        let splat = attr.get::<DenseElements>(ctx).filter(|dense| dense.is_splat());
        let element = splat.and_then(|dense| stored_element(ctx, dense, 0));
        element.or_else(|| Complex::of(ctx, attr).map(Self::from)).unwrap_or(Self::Attr(attr))
    }

    /// The result of an op with the trait `constant` or `poison`. That of any other is unknown.
    #[inline]
    pub fn of_constant(op: OpRef<'_>) -> Self {
        if op.has(Traits::POISON) {
            return Self::Poison;
        }
        op.constant_value().map_or(Self::Unknown, |attr| Self::of(op.ctx(), attr))
    }

    /// The integer that it is, or that all its elements are.
    #[inline]
    pub fn as_int(&self) -> Option<&ApInt> {
        if let Self::Int(int) = self { Some(int) } else { None }
    }

    /// The float that it is, or that all its elements are.
    #[inline]
    pub fn as_float(&self) -> Option<ApFloat> {
        if let Self::Float(float) = self { Some(*float) } else { None }
    }

    /// The complex number that it is, or that all its elements are.
    #[inline]
    pub fn as_complex(&self) -> Option<Complex> {
        if let Self::Complex(complex) = self { Some(**complex) } else { None }
    }

    /// The number of its elements, unless one stands for all.
    #[inline]
    pub fn listed_len(&self, ctx: &Context) -> Option<usize> {
        match self {
            Self::List(elements) => Some(elements.len()),
            Self::Attr(attr) => attr
                .get::<DenseElements>(ctx)
                .filter(|dense| !dense.is_splat())
                .map(|dense| dense.len() as usize),
            _ => None,
        }
    }

    /// The element at a row-major index.
    ///
    /// # Panics
    /// If a list is shorter than that.
    #[inline]
    pub fn element(&self, ctx: &Context, index: usize) -> Self {
        match self {
            Self::List(elements) => elements[index].clone(),
            Self::Attr(attr) => {
                attr.get(ctx).and_then(|dense| stored_element(ctx, dense, index)).unwrap_or(Self::Unknown)
            }
            uniform => uniform.clone(),
        }
    }

    /// The constant of type `ty` that holds it, unless it is poison, partly unknown or of another type. An element
    /// that is poison takes the value of the first that is not.
    ///
    /// For a type of a dialect, a number becomes the attribute of its own width.
    pub fn to_attr(&self, ctx: &Context, ty: Type) -> Option<Attr> {
        match self {
            Self::Attr(attr) => Some(*attr),
            Self::List(elements) => {
                let filler = elements.iter().find(|element| !matches!(element, Self::Poison));
                let defined = |element| {
                    if matches!(element, &Self::Poison) { filler.unwrap_or(element) } else { element }
                };
                let is_scalable = ty.dims(ctx)?.iter().any(|dim| matches!(dim, Dim::Scalable(_)));
                dense(ctx, ty, elements.iter().map(defined)).filter(|_| !is_scalable)
            }
            _ if ty.is_shaped(ctx) => dense(ctx, ty, std::iter::once(self)),
            Self::Int(value) => {
                let ty = if ty.is_number() { ty } else { Type::int(value.width()) };
                let fits = ty.is_int_or_index() && ty.storage_width() == Some(value.width());
                fits.then(|| ctx.attr(IntegerAttr { ty, value: value.clone() }))
            }
            Self::Float(value) => {
                (!ty.is_number() || ty == Type::float(value.format())).then(|| ctx.attr(FloatAttr(*value)))
            }
            Self::Complex(value) => (value.fits(ctx, ty) || ty.is_from_dialect(ctx))
                .then(|| Attr::array(ctx, value.0.map(|part| ctx.attr(FloatAttr(part))))),
            Self::Poison | Self::Unknown => None,
        }
    }

    /// Displays it for a message: `-1`, `0.5`, `poison`, `[1, 2]`.
    pub fn show<'a>(&'a self, ctx: &'a Context) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| self.write(ctx, f))
    }

    fn write(&self, ctx: &Context, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(bit) if bit.width() == 1 => write!(f, "{}", !bit.is_zero()),
            Self::Int(int) => write!(f, "{}", int.to_signed()),
            Self::Float(float) => write!(f, "{:?}", float.to_f64()),
            Self::Complex(value) => write!(f, "({:?}, {:?})", value.0[0].to_f64(), value.0[1].to_f64()),
            Self::Poison => f.write_str("poison"),
            Self::Unknown => f.write_str("unknown"),
            Self::List(elements) => {
                let shown: Vec<_> = elements.iter().map(|element| element.show(ctx).to_string()).collect();
                write!(f, "[{}]", shown.join(", "))
            }
            Self::Attr(attr) => write!(f, "{}", ctx.show(*attr)),
        }
    }
}

fn stored_element(ctx: &Context, dense: &DenseElements, index: usize) -> Option<Datum> {
    let (ty, size) = (dense.ty().element(ctx), dense.element_size());
    let bytes = &dense.bytes()[if dense.is_splat() { 0 } else { index * size }..][..size];
    if let Some(ComplexType(part)) = ty.get(ctx) {
        let (format, halves) = (part.float_format()?, <[_; 2]>::from(bytes.split_at(size / 2)));
        let part = |half| ApFloat::from_bit_pattern(format, &ApInt::from_le_bytes(format.width(), half));
        return Some(Complex(halves.map(part)).into());
    }
    let bits = ApInt::from_le_bytes(ty.storage_width()?, bytes);
    Some(
        ty.float_format()
            .map_or_else(|| bits.clone().into(), |format| ApFloat::from_bit_pattern(format, &bits).into()),
    )
}

fn dense<'a>(ctx: &Context, ty: Type, elements: impl Iterator<Item = &'a Datum> + Clone) -> Option<Attr> {
    let dense = if elements.clone().all(|element| element.as_int().is_some()) {
        DenseElements::from_ints(ctx, ty, elements.filter_map(Datum::as_int).cloned())
    } else if elements.clone().all(|element| element.as_float().is_some()) {
        DenseElements::from_floats(ctx, ty, elements.filter_map(Datum::as_float))
    } else {
        let mut bytes = Vec::new();
        for element in elements {
            for part in element.as_complex().filter(|value| value.fits(ctx, ty.element(ctx)))?.0 {
                bytes.extend(&part.bits().to_le_bytes()[..part.format().width().div_ceil(8) as usize]);
            }
        }
        DenseElements::from_bytes(ctx, ty, bytes)
    };
    dense.map(|dense| ctx.attr(dense))
}

impl From<ApInt> for Datum {
    #[inline]
    fn from(int: ApInt) -> Self {
        Self::Int(int)
    }
}

impl From<ApFloat> for Datum {
    #[inline]
    fn from(float: ApFloat) -> Self {
        Self::Float(float)
    }
}

impl From<Complex> for Datum {
    fn from(complex: Complex) -> Self {
        Self::Complex(complex.into())
    }
}

/// An `i1`.
impl From<bool> for Datum {
    #[inline]
    fn from(bit: bool) -> Self {
        Self::Int(bit.into())
    }
}

/// Unknown for `None`.
impl<T: Into<Datum>> From<Option<T>> for Datum {
    #[inline]
    fn from(known: Option<T>) -> Self {
        known.map_or(Self::Unknown, Into::into)
    }
}

/// The datum with these elements, in row-major order.
impl FromIterator<Datum> for Datum {
    fn from_iter<I: IntoIterator<Item = Datum>>(elements: I) -> Self {
        let elements: Arc<[Self]> = elements.into_iter().collect();
        match &*elements {
            // An attribute never stands for all elements, since it may be a list itself.
            [first, rest @ ..]
                if !matches!(first, Self::Attr(_)) && rest.iter().all(|other| other == first) =>
            {
                first.clone()
            }
            _ => Self::List(elements),
        }
    }
}
