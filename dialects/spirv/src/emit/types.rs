//! Declares types. Several types of the IR may be one of SPIR-V, so they are merged after that mapping.

use opweave::prelude::*;
use opweave::types::Signedness;
use smallvec::SmallVec;
use spirv::{Capability, Decoration, ImageFormat, Op, StorageClass, Word};

use super::{EmitResult, Writer};
use crate::shader::{
    AddressSpace, ArrayType, AtomicType, Dimension, Lanes, MatrixType, PointerType, SamplerType, StructType,
    Texels, TextureType,
};
use crate::spv::SampledImageType;

pub(super) fn storage_class(space: AddressSpace) -> Word {
    (match space {
        AddressSpace::Function => StorageClass::Function,
        AddressSpace::Private => StorageClass::Private,
        AddressSpace::Workgroup => StorageClass::Workgroup,
        AddressSpace::Uniform => StorageClass::Uniform,
        AddressSpace::Storage | AddressSpace::ReadOnlyStorage => StorageClass::StorageBuffer,
        AddressSpace::PushConstant => StorageClass::PushConstant,
        AddressSpace::Handle => StorageClass::UniformConstant,
        AddressSpace::Input => StorageClass::Input,
        AddressSpace::Output => StorageClass::Output,
    }) as Word
}

impl Writer<'_> {
    /// The id of a type.
    #[inline(always)]
    pub fn ty(&mut self, ty: Type) -> EmitResult<Word> {
        match self.tables.types.get(&ty) {
            Some(&id) => Ok(id),
            None => self.new_type(ty),
        }
    }

    #[inline(never)]
    fn new_type(&mut self, ty: Type) -> EmitResult<Word> {
        self.declare_type(ty).inspect(|&id| _ = self.tables.types.insert(ty, id))
    }

    /// The lanes of a scalar or vector. A vector of one lane is written as a scalar.
    pub fn lanes(&self, ty: Type) -> EmitResult<Lanes> {
        let ctx = self.ctx();
        let single = || {
            let vector =
                ty.get::<VectorType>(ctx).filter(|vector| matches!(vector.dims[..], [] | [Dim::Fixed(1)]))?;
            Lanes::of(ctx, vector.element)
        };
        Lanes::of(ctx, ty)
            .or_else(single)
            .ok_or_else(|| self.refuse(format_args!("there is no type `{}`", ctx.show(ty))))
    }

    /// Declares a type unless an equal one has been declared.
    pub(super) fn merged_type(&mut self, op: Op, operands: &[Word]) -> Word {
        self.merged(op, None, operands).0
    }

    /// Declares a type that SPIR-V lets a module have twice: a pointer, an array or a struct.
    pub(super) fn distinct_type(&mut self, op: Op, operands: &[Word]) -> Word {
        let id = self.fresh_id();
        self.out.declarations.push(op, [id], operands);
        id
    }

    /// This recurses no deeper than types nest, which is at most 255 times.
    fn declare_type(&mut self, ty: Type) -> EmitResult<Word> {
        let ctx = self.ctx();
        Ok(if let Some(&pointer) = ty.get::<PointerType>(ctx) {
            let pointee = self.pointee_type(pointer)?;
            self.distinct_type(Op::TypePointer, &[storage_class(pointer.space), pointee])
        } else if let Some(structure) = ty.get::<StructType>(ctx) {
            let members = structure.members().iter().map(|member| self.ty(member.ty));
            let members: SmallVec<[Word; 8]> = members.collect::<EmitResult<_>>()?;
            self.distinct_type(Op::TypeStruct, &members)
        } else if let Some(array) = ty.get::<ArrayType>(ctx) {
            let element = self.ty(array.element())?;
            self.array_type(element, array.length())?
        } else if let Some(matrix) = ty.get::<MatrixType>(ctx) {
            let column = self.ty(matrix.column(ctx))?;
            self.merged_type(Op::TypeMatrix, &[column, matrix.columns])
        } else if let Some(texture) = ty.get::<TextureType>(ctx) {
            self.image_type(texture)?
        } else if let Some(sampled) = ty.get::<SampledImageType>(ctx) {
            let image = self.ty(sampled.image)?;
            self.merged_type(Op::TypeSampledImage, &[image])
        } else if ty.is::<SamplerType>(ctx) {
            self.merged_type(Op::TypeSampler, &[])
        } else if ty.is::<AtomicType>(ctx) {
            self.ty(Type::I32)?
        } else {
            self.lanes_type(self.lanes(ty)?)?
        })
    }

    pub(super) fn array_type(&mut self, element: Word, length: Option<u32>) -> EmitResult<Word> {
        Ok(match length.map(|length| self.word(length)).transpose()? {
            Some(length) => self.distinct_type(Op::TypeArray, &[element, length]),
            None => self.distinct_type(Op::TypeRuntimeArray, &[element]),
        })
    }

    fn lanes_type(&mut self, Lanes { count, scalar }: Lanes) -> EmitResult<Word> {
        match count {
            1 => self.scalar_type(scalar),
            _ => self.ty(scalar).map(|lane| self.merged_type(Op::TypeVector, &[lane, count])),
        }
    }

    fn scalar_type(&mut self, ty: Type) -> EmitResult<Word> {
        let width = self.width(ty);
        if ty.is_float() && !self.float_widths.contains(&width) {
            self.float_widths.push(width);
        }
        match (ty.is_float(), width) {
            (_, 1) => return Ok(self.merged_type(Op::TypeBool, &[])),
            _ if ty == Type::INDEX => self.require_index()?,
            (true, 16) => self.require(Capability::Float16)?,
            (true, 64) => self.require(Capability::Float64)?,
            (false, 8) => self.require(Capability::Int8)?,
            (false, 16) => self.require(Capability::Int16)?,
            (false, 64) => self.require(Capability::Int64)?,
            _ => {}
        }
        Ok(match ty.is_float() {
            true => self.merged_type(Op::TypeFloat, &[width]),
            false => {
                self.merged_type(Op::TypeInt, &[width, (ty.signedness() == Some(Signedness::Signed)).into()])
            }
        })
    }

    /// A depth texture is declared as one of `f32`, since Vulkan ignores the difference.
    fn image_type(&mut self, texture: &TextureType) -> EmitResult<Word> {
        use ImageFormat::*;
        let (dimension, is_storage) = (texture.dimension, texture.access().is_some());
        let format =
            if let Texels::Storage(format, _) = texture.texels { format.image_format() } else { Unknown };
        let is_basic =
            matches!(format, Unknown | Rgba8 | Rgba8Snorm | Rgba8i | Rgba8ui | R32f | R32i | R32ui)
                || matches!(format, Rgba16f | Rgba16i | Rgba16ui | Rgba32f | Rgba32i | Rgba32ui);
        if !is_basic {
            self.require(Capability::StorageImageExtendedFormats)?;
        }
        let dim = match dimension {
            Dimension::D1 => {
                self.require(if is_storage { Capability::Image1D } else { Capability::Sampled1D })?;
                spirv::Dim::Dim1D
            }
            Dimension::D2 | Dimension::D2Array | Dimension::D2Multisampled => spirv::Dim::Dim2D,
            Dimension::D3 => spirv::Dim::Dim3D,
            Dimension::Cube => spirv::Dim::DimCube,
            Dimension::CubeArray => {
                self.require(Capability::SampledCubeArray).map(|()| spirv::Dim::DimCube)?
            }
        };
        let channel = self.ty(texture.channel())?;
        let [depth, arrayed, multisampled] =
            [false, dimension.is_arrayed(), texture.is_multisampled()].map(Word::from);
        let sampled = if is_storage { 2 } else { 1 };
        Ok(self.merged_type(
            Op::TypeImage,
            &[channel, dim as Word, depth, arrayed, multisampled, sampled, format as Word],
        ))
    }

    pub(super) fn decorate(&mut self, id: Word, decoration: Decoration, operands: &[Word]) {
        self.out.decorations.push(Op::Decorate, [id, decoration as Word], operands);
    }
}
