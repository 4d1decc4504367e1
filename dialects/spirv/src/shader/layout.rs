//! Which types are data, and how they lie in memory. The rules are those of WGSL.

use opweave::prelude::*;

use super::{ArrayType, AtomicType, MatrixType, StructType};

/// `si32`
pub const SI32: Type = Type::integer(32, opweave::types::Signedness::Signed);
/// `ui32`
pub const UI32: Type = Type::integer(32, opweave::types::Signedness::Unsigned);

/// A scalar, or a vector of two to four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes {
    /// One for a scalar.
    pub count: u32,
    /// The type of each.
    pub scalar: Type,
}

impl Lanes {
    /// The lanes of `ty`, if it is a scalar or a vector that shaders have.
    #[inline(always)]
    pub fn of(ctx: &Context, ty: Type) -> Option<Self> {
        if scalar_size(ty).is_some() {
            return Some(Self { count: 1, scalar: ty });
        }
        Self::of_vector(ctx, ty)
    }

    fn of_vector(ctx: &Context, ty: Type) -> Option<Self> {
        let vector = ty.get::<VectorType>(ctx)?;
        let [Dim::Fixed(count @ 2..=4)] = vector.dims[..] else { return None };
        scalar_size(vector.element).map(|_| Self { count: count as u32, scalar: vector.element })
    }

    /// `scalar` itself if `count` is one, and otherwise a vector of it.
    #[inline]
    pub fn ty(ctx: &Context, count: u32, scalar: Type) -> Type {
        if count == 1 { scalar } else { Type::vector(ctx, &[count.into()], scalar) }
    }
}

/// The bytes that a scalar takes. A buffer holds the low 32 bits of an `index`.
#[inline]
fn scalar_size(ty: Type) -> Option<u32> {
    match ty {
        Type::I1 | Type::INDEX | Type::F32 => Some(4),
        Type::F16 => Some(2),
        Type::F64 => Some(8),
        _ => ty.int_width().filter(|width| matches!(width, 8 | 16 | 32 | 64)).map(|width| width / 8),
    }
}

bitflags::bitflags! {
    /// What a type holds at any depth, as far as that limits where it can be.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Contents: u8 {
        /// An `i1`, which no buffer can hold.
        const BOOL = 1;
        /// An atomic.
        const ATOMIC = 1 << 1;
        /// An array whose length is known only at run time.
        const RUNTIME_ARRAY = 1 << 2;
        /// A scalar of 8 bits.
        const BITS_8 = 1 << 3;
        /// A scalar of 16 bits.
        const BITS_16 = 1 << 4;
        /// An array, matrix or struct off the 16-byte grid that Vulkan 1.1 demands in a uniform buffer.
        const OFF_GRID = 1 << 5;
    }
}

/// How a type lies in memory. Arrays and structs store theirs, so asking never recurses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// In bytes. A runtime array counts as one element.
    pub size: u32,
    /// In bytes; a power of two.
    pub align: u32,
    /// What it holds.
    pub contents: Contents,
    /// How many arrays and structs nest in it, itself included.
    pub(super) depth: u8,
}

impl Layout {
    /// The layout of `ty`, if it is data: not a pointer, a texture, a sampler or a type that shaders lack.
    pub fn of(ctx: &Context, ty: Type) -> Option<Self> {
        if let Some(lanes) = Lanes::of(ctx, ty) {
            Self::of_lanes(lanes)
        } else if let Some(structure) = ty.get::<StructType>(ctx) {
            Some(structure.layout())
        } else if let Some(array) = ty.get::<ArrayType>(ctx) {
            Some(array.layout())
        } else if let Some(matrix) = ty.get::<MatrixType>(ctx) {
            Self::of_lanes(Lanes { count: matrix.rows, scalar: matrix.element })?.repeated(matrix.columns)
        } else {
            ty.is::<AtomicType>(ctx).then_some(Self {
                size: 4,
                align: 4,
                contents: Contents::ATOMIC,
                depth: 0,
            })
        }
    }

    fn of_lanes(Lanes { count, scalar }: Lanes) -> Option<Self> {
        let size = scalar_size(scalar)?;
        let contents = match size {
            _ if scalar == Type::I1 => Contents::BOOL,
            1 => Contents::BITS_8,
            2 => Contents::BITS_16,
            _ => Contents::empty(),
        };
        Some(Self { size: size * count, align: size * count.next_power_of_two(), contents, depth: 0 })
    }

    /// The distance between two of these in an array.
    pub fn stride(self) -> u32 {
        self.size.next_multiple_of(self.align)
    }

    /// Whether its size is known before it runs.
    pub fn is_sized(self) -> bool {
        !self.contents.contains(Contents::RUNTIME_ARRAY)
    }

    /// `count` of these in a row, unless that is too large.
    pub(super) fn repeated(mut self, count: u32) -> Option<Self> {
        if !self.stride().is_multiple_of(16) {
            self.contents |= Contents::OFF_GRID;
        }
        Some(Self { size: self.stride().checked_mul(count)?, ..self })
    }
}

/// The type of the part at `index` of a struct, array, matrix or vector.
pub fn part_type(ctx: &Context, ty: Type, index: u32) -> Option<Type> {
    match ty.get::<StructType>(ctx) {
        Some(structure) => structure.members().get(index as usize).map(|member| member.ty),
        None => elements(ctx, ty).filter(|(_, len)| len.is_none_or(|len| index < len)).map(|(part, _)| part),
    }
}

/// The number of parts of a struct, sized array, matrix or vector.
pub fn part_count(ctx: &Context, ty: Type) -> Option<u32> {
    match ty.get::<StructType>(ctx) {
        Some(structure) => Some(structure.members().len() as u32),
        None => elements(ctx, ty)?.1,
    }
}

/// The type of the parts of an array, matrix or vector, and their number if that is fixed.
pub fn elements(ctx: &Context, ty: Type) -> Option<(Type, Option<u32>)> {
    if let Some(array) = ty.get::<ArrayType>(ctx) {
        Some((array.element(), array.length()))
    } else if let Some(matrix) = ty.get::<MatrixType>(ctx) {
        Some((matrix.column(ctx), Some(matrix.columns)))
    } else {
        Lanes::of(ctx, ty).filter(|lanes| lanes.count > 1).map(|lanes| (lanes.scalar, Some(lanes.count)))
    }
}

constraint! {
    /// What a value can hold: data whose size is known.
    pub SizedData: Type = "a scalar, a vector of 2 to 4, a matrix, or a sized array or struct", |ctx, ty| Layout::of(ctx, ty).is_some_and(Layout::is_sized);
}
