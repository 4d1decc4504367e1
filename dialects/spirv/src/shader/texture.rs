//! Textures and samplers.

use opweave::entity::{Child, Replacements};
use opweave::prelude::*;
use opweave::schema::Enumeration;
use opweave::text::Parameter;
use spirv::ImageFormat;

use super::{SI32, UI32};

/// The shape of a texture.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "shader.dimension")]
pub enum Dimension {
    /// A line.
    D1,
    /// A rectangle.
    D2,
    /// Layers of rectangles.
    D2Array,
    /// A rectangle with several samples in each texel.
    D2Multisampled,
    /// A box.
    D3,
    /// The six faces of a cube.
    Cube,
    /// Layers of cubes.
    CubeArray,
}

impl Dimension {
    /// How many coordinates name a place in one layer.
    pub fn coordinates(self) -> u32 {
        match self {
            Self::D1 => 1,
            Self::D2 | Self::D2Array | Self::D2Multisampled => 2,
            Self::D3 | Self::Cube | Self::CubeArray => 3,
        }
    }

    /// How many numbers give the size of one layer.
    pub fn extents(self) -> u32 {
        if self.is_cube() { 2 } else { self.coordinates() }
    }

    /// Whether it has layers.
    pub fn is_arrayed(self) -> bool {
        matches!(self, Self::D2Array | Self::CubeArray)
    }

    /// Whether it is a cube or an array of those.
    pub fn is_cube(self) -> bool {
        matches!(self, Self::Cube | Self::CubeArray)
    }
}

macro_rules! formats {
    ($($scalar:expr => $($case:ident $format:ident),*;)*) => {
        /// How a storage texture keeps its texels. The names are those of WGSL.
        #[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[attr(name = "shader.format")]
        pub enum TexelFormat {
            $($(#[doc = concat!("SPIR-V's `", stringify!($format), "`.")] $case,)*)*
        }

        impl TexelFormat {
            /// What a channel is read as: `f32`, `si32` or `ui32`.
            pub fn scalar(self) -> Type {
                match self {
                    $($(Self::$case)|* => $scalar,)*
                }
            }

            /// The format that a binary declares. SPIR-V has no `bgra8unorm`, so the lowering swaps its channels.
            pub fn image_format(self) -> ImageFormat {
                match self {
                    $($(Self::$case => ImageFormat::$format,)*)*
                }
            }
        }
    };
}

formats! {
    Type::F32 => R8unorm R8, R8snorm R8Snorm, R16unorm R16, R16snorm R16Snorm, R16float R16f, R32float R32f,
        Rg8unorm Rg8, Rg8snorm Rg8Snorm, Rg16unorm Rg16, Rg16snorm Rg16Snorm, Rg16float Rg16f, Rg32float Rg32f,
        Rgba8unorm Rgba8, Rgba8snorm Rgba8Snorm, Bgra8unorm Rgba8, Rgba16unorm Rgba16, Rgba16snorm Rgba16Snorm,
        Rgba16float Rgba16f, Rgba32float Rgba32f, Rgb10a2unorm Rgb10A2, Rg11b10ufloat R11fG11fB10f;
    SI32 => R8sint R8i, R16sint R16i, R32sint R32i, Rg8sint Rg8i, Rg16sint Rg16i, Rg32sint Rg32i,
        Rgba8sint Rgba8i, Rgba16sint Rgba16i, Rgba32sint Rgba32i;
    UI32 => R8uint R8ui, R16uint R16ui, R32uint R32ui, Rg8uint Rg8ui, Rg16uint Rg16ui, Rg32uint Rg32ui,
        Rgba8uint Rgba8ui, Rgba16uint Rgba16ui, Rgba32uint Rgba32ui, Rgb10a2uint Rgb10a2ui;
}

/// What a shader may do with a storage texture.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "shader.access")]
pub enum Access {
    /// Only load.
    Read,
    /// Only store.
    Write,
    /// Both.
    ReadWrite,
}

/// What the texels of a texture are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Texels {
    /// Colours of `f32`, `si32` or `ui32`.
    Sampled(Type),
    /// `depth`
    Depth,
    /// `rgba8unorm, write`
    Storage(TexelFormat, Access),
}

impl Parameter for Texels {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        if p.eat("depth") {
            return Ok(Self::Depth);
        }
        if !p.peek_keyword().is_some_and(|word| word.starts_with(['r', 'b'])) {
            return p.ty().map(Self::Sampled);
        }
        let format = <TexelFormat as Parameter>::parse(p)?;
        p.expect(",")?;
        Ok(Self::Storage(format, Parameter::parse(p)?))
    }

    fn print(&self, p: &mut Printer<'_>) {
        match *self {
            Self::Sampled(scalar) => p.ty(scalar),
            Self::Depth => p.text("depth"),
            Self::Storage(format, access) => p.text(format.name()).text(", ").text(access.name()),
        };
    }

    fn children(&self, visit: &mut dyn FnMut(Child)) {
        if let Self::Sampled(scalar) = *self {
            visit(scalar.into());
        }
    }

    fn replace_parts(&mut self, new: &mut Replacements<'_>) {
        if let Self::Sampled(scalar) = self {
            *scalar = new.ty(*scalar);
        }
    }
}

/// `!shader.texture<d2, f32>`, `!shader.texture<cube, depth>` or `!shader.texture<d3, r32uint, write>`
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "shader.texture", verify = Self::check)]
pub struct TextureType {
    /// Its shape.
    pub dimension: Dimension,
    /// What it holds.
    pub texels: Texels,
}

impl TextureType {
    /// The type of a channel in SPIR-V: `f32`, `si32`, or `i32` for an unsigned one.
    pub fn channel(&self) -> Type {
        let scalar = match self.texels {
            Texels::Sampled(scalar) => scalar,
            Texels::Depth => Type::F32,
            Texels::Storage(format, _) => format.scalar(),
        };
        if scalar == UI32 { Type::I32 } else { scalar }
    }

    /// The type that builtins give for a texel: `vector<4xf32>` or `vector<4xi32>`.
    pub fn texel(&self, ctx: &Context) -> Type {
        Type::vector(ctx, &[4], if self.channel() == Type::F32 { Type::F32 } else { Type::I32 })
    }

    /// Whether it holds depths.
    pub fn is_depth(&self) -> bool {
        self.texels == Texels::Depth
    }

    /// What may be done with it, if it is a storage texture.
    pub fn access(&self) -> Option<Access> {
        if let Texels::Storage(_, access) = self.texels { Some(access) } else { None }
    }

    /// Whether it has several samples in each texel.
    pub fn is_multisampled(&self) -> bool {
        self.dimension == Dimension::D2Multisampled
    }

    /// Whether it has mip levels, and so can go with a sampler.
    pub fn has_levels(&self) -> bool {
        self.access().is_none() && !self.is_multisampled()
    }

    /// Whether it is a storage texture that a shader may store to.
    pub fn is_writable(&self) -> bool {
        self.access().is_some_and(|access| access != Access::Read)
    }

    /// Whether the four texels around a place can be gathered from it.
    pub fn can_gather(&self) -> bool {
        self.has_levels() && self.dimension.extents() == 2
    }

    fn check(&self, _: &Context) -> Result<(), String> {
        let why = match self.texels {
            Texels::Sampled(scalar) if ![Type::F32, SI32, UI32].contains(&scalar) => {
                "a sampled texture holds `f32`, `si32` or `ui32`"
            }
            Texels::Depth if matches!(self.dimension, Dimension::D1 | Dimension::D3) => {
                "a depth texture has two dimensions or is a cube"
            }
            Texels::Storage(..) if self.dimension.is_cube() || self.is_multisampled() => {
                "a storage texture is neither a cube nor multisampled"
            }
            _ => return Ok(()),
        };
        Err(why.into())
    }
}

/// What a sampler does with the texels around a place.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "shader.sampler_kind")]
pub enum SamplerKind {
    /// It blends them.
    Filtering,
    /// It compares them with a reference.
    Comparison,
}

/// `!shader.sampler<filtering>` or `!shader.sampler<comparison>`
#[derive(Type, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[ty(name = "shader.sampler")]
pub struct SamplerType {
    /// What it does.
    pub kind: SamplerKind,
}
