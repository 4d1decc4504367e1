//! Types: the handle, and the builtin kinds.
//!
//! Integers, floats, `index` and `none` are spelled out in the handle itself, so they need no context.

mod composite;
mod element_rule;
mod shaped;
mod strides;

use std::fmt;
use std::num::NonZeroU32;

pub use composite::{ComplexType, FunctionType, OpaqueType, ScalarType, TupleType};
pub(crate) use element_rule::ElementRule;
pub(crate) use shaped::layout_rank;
pub use shaped::{DYNAMIC, Dim, Dims, MemRefType, TensorType, VectorType};
pub use strides::{Extent, Strides};

use crate::Context;
use crate::entity::TypeDef;
use crate::number::FloatFormat;

/// A type. Handles are equal exactly when the types are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(NonZeroU32);

/// Whether an integer type says how to read its top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: the operation decides.
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
}

impl Signedness {
    /// What comes before the width in the name of an integer type.
    #[inline]
    pub(crate) fn prefix(self) -> &'static str {
        match self {
            Self::Signless => "i",
            Self::Signed => "si",
            Self::Unsigned => "ui",
        }
    }
}

// The top two bits of a handle say what the rest means.
const KIND: u32 = 3 << 30;
const INTERNED: u32 = 1 << 30;
const INTEGER: u32 = 2 << 30;
const FLOAT: u32 = 3 << 30;

impl Type {
    /// The width of the widest integer type.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// `index`
    pub const INDEX: Self = Self::from_bits(1);
    /// `none`
    pub const NONE: Self = Self::from_bits(2);
    /// Stands for a result type until it is inferred.
    pub(crate) const PENDING: Self = Self::from_bits(3);
    /// `i1`
    pub const I1: Self = Self::int(1);
    /// `i8`
    pub const I8: Self = Self::int(8);
    /// `i16`
    pub const I16: Self = Self::int(16);
    /// `i32`
    pub const I32: Self = Self::int(32);
    /// `i64`
    pub const I64: Self = Self::int(64);
    /// `f16`
    pub const F16: Self = Self::float(FloatFormat::F16);
    /// `f32`
    pub const F32: Self = Self::float(FloatFormat::F32);
    /// `f64`
    pub const F64: Self = Self::float(FloatFormat::F64);

    const fn from_bits(bits: u32) -> Self {
        Self(NonZeroU32::new(bits).expect("no type is encoded as zero"))
    }

    pub(crate) fn interned(index: u32) -> Self {
        Self::from_bits(INTERNED | index)
    }

    #[inline]
    const fn payload(self, kind: u32) -> Option<u32> {
        if self.0.get() & KIND == kind { Some(self.0.get() & !KIND) } else { None }
    }

    #[inline]
    pub(crate) fn index(self) -> Option<u32> {
        self.payload(INTERNED)
    }

    /// The signless integer type of `width` bits.
    pub const fn int(width: u32) -> Self {
        Self::integer(width, Signedness::Signless)
    }

    /// An integer type.
    ///
    /// # Panics
    /// If `width` exceeds [`MAX_WIDTH`](Self::MAX_WIDTH).
    pub const fn integer(width: u32, signedness: Signedness) -> Self {
        assert!(width <= Self::MAX_WIDTH, "an integer type has fewer than 2^24 bits");
        Self::from_bits(INTEGER | (signedness as u32) << 24 | width)
    }

    /// A float type.
    pub const fn float(format: FloatFormat) -> Self {
        Self::from_bits(FLOAT | format as u32)
    }

    /// The contents, if this is a `T`.
    #[inline]
    pub fn get<T: TypeDef>(self, ctx: &Context) -> Option<&T> {
        ctx.interner.get(self.index()?)
    }

    #[inline]
    pub(crate) fn to_word(self) -> u32 {
        self.0.get()
    }

    /// Whether this is a `T`.
    #[inline]
    pub fn is<T: TypeDef>(self, ctx: &Context) -> bool {
        self.get::<T>(ctx).is_some()
    }

    /// The type as a [`type_interface`](crate::type_interface), as in `ty.cast::<dyn PointerLike>(ctx)`.
    pub fn cast<I: ?Sized + 'static>(self, ctx: &Context) -> Option<&I> {
        let index = self.index().unwrap_or_else(|| ctx.interner.intern(ScalarType(self)));
        crate::interface::cast_entity(&*ctx.interner.entry(index).value)
    }

    /// The width of an integer type. `index` has none.
    #[inline]
    pub fn int_width(self) -> Option<u32> {
        self.payload(INTEGER).map(|bits| bits & Self::MAX_WIDTH)
    }

    /// The signedness of an integer type.
    #[inline]
    pub fn signedness(self) -> Option<Signedness> {
        self.payload(INTEGER).map(|bits| match bits >> 24 {
            0 => Signedness::Signless,
            1 => Signedness::Signed,
            _ => Signedness::Unsigned,
        })
    }

    /// The format of a float type.
    #[inline]
    pub fn float_format(self) -> Option<FloatFormat> {
        self.payload(FLOAT).map(|index| FloatFormat::ALL[index as usize])
    }

    /// The name of a float type, of `index` or of `none`.
    #[inline]
    pub(crate) fn keyword(self) -> &'static str {
        match self.float_format() {
            Some(format) => format.name(),
            None if self == Self::INDEX => "index",
            None if self == Self::NONE => "none",
            None => "<<unknown type>>",
        }
    }

    /// The width of an integer or float type.
    #[inline]
    pub fn bit_width(self) -> Option<u32> {
        self.int_width().or_else(|| self.float_format().map(FloatFormat::width))
    }

    /// The width of the constants of an integer, float or index type. That of `index` is 64.
    #[inline]
    pub fn storage_width(self) -> Option<u32> {
        if self == Self::INDEX { Some(64) } else { self.bit_width() }
    }

    /// Whether this is an integer type of any signedness.
    #[inline]
    pub fn is_integer(self) -> bool {
        self.payload(INTEGER).is_some()
    }

    /// Whether this is a signless integer type.
    #[inline]
    pub fn is_signless_integer(self) -> bool {
        self.signedness() == Some(Signedness::Signless)
    }

    /// Whether this is an integer type or `index`.
    #[inline]
    pub fn is_int_or_index(self) -> bool {
        self.is_integer() || self == Self::INDEX
    }

    /// Whether this is a float type.
    #[inline]
    pub fn is_float(self) -> bool {
        self.payload(FLOAT).is_some()
    }

    /// Whether this is an integer, index or float type.
    #[inline]
    pub fn is_number(self) -> bool {
        self.is_int_or_index() || self.is_float()
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.index(), self.signedness().zip(self.int_width())) {
            (Some(index), _) => write!(f, "type#{index}"),
            (_, Some((signedness, width))) => write!(f, "{}{width}", signedness.prefix()),
            _ => f.write_str(self.keyword()),
        }
    }
}
