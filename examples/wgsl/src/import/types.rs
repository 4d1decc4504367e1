//! Types and global variables.

use naga::{ArraySize, Handle, ImageClass, ImageDimension, Scalar, ScalarKind, StorageAccess, TypeInner};
use opweave::prelude::*;
use opweave::schema::Enumeration;
use opweave_spirv::shader::{
    Access, AddressSpace, ArrayType, AtomicType, Contents, Dimension, Global, Lanes, Layout, MatrixType,
    PointerType, SI32, SamplerKind, SamplerType, StructType, TexelFormat, Texels, TextureType, UI32,
};

use super::{Imported, Importer};

/// The type of a value, which has no sign.
pub(super) fn scalar_type(scalar: Scalar) -> Type {
    match (scalar.kind, scalar.width) {
        (ScalarKind::Bool, _) => Type::I1,
        (ScalarKind::Float, 2) => Type::F16,
        (ScalarKind::Float | ScalarKind::AbstractFloat, _) => Type::F32,
        _ => Type::I32,
    }
}

/// The type of the contents of an atomic or a texture.
fn with_sign(kind: ScalarKind) -> Type {
    match kind {
        ScalarKind::Sint => SI32,
        ScalarKind::Uint => UI32,
        _ => Type::F32,
    }
}

impl Importer<'_, '_> {
    pub(super) fn ty(&mut self, handle: Handle<naga::Type>) -> Imported<Type> {
        if let Some(&ty) = self.types.get(&handle) {
            return Ok(ty);
        }
        let (ctx, module) = (self.ctx, &self.shader.module);
        let ty = match module.types[handle].inner {
            TypeInner::Scalar(scalar) => scalar_type(scalar),
            TypeInner::Vector { size, scalar } => Lanes::ty(ctx, size.into(), scalar_type(scalar)),
            TypeInner::Matrix { columns, rows, scalar } => ctx.ty(MatrixType {
                columns: columns.into(),
                rows: rows.into(),
                element: scalar_type(scalar),
            }),
            TypeInner::Atomic(scalar) => ctx.ty(AtomicType { element: with_sign(scalar.kind) }),
            TypeInner::Pointer { base, space } => PointerType::get(ctx, self.space(space)?, self.ty(base)?),
            TypeInner::Array { base, size, .. } => {
                let length = match size {
                    ArraySize::Constant(length) => Some(length.get()),
                    ArraySize::Pending(length) => {
                        Some(self.positive(|this| this.override_value(length))? as u32)
                    }
                    ArraySize::Dynamic => None,
                };
                ctx.ty(ArrayType::new(ctx, self.ty(base)?, length).map_err(|why| self.error(why))?)
            }
            TypeInner::Struct { ref members, span } => {
                let types: Vec<_> =
                    members.iter().map(|member| self.ty(member.ty)).collect::<Imported<_>>()?;
                // The layout of these never shows, and naga's is not that of WGSL.
                let has_bool = |&ty: &Type| {
                    Layout::of(ctx, ty).is_some_and(|layout| layout.contents.contains(Contents::BOOL))
                };
                let is_predeclared =
                    module.special_types.predeclared_types.values().any(|&other| other == handle);
                let structure = if is_predeclared || types.iter().any(has_bool) {
                    StructType::new(ctx, &types)
                } else {
                    let offsets = members.iter().map(|member| Some(member.offset));
                    StructType::with_layout(ctx, types.into_iter().zip(offsets), Some(span))
                };
                ctx.ty(structure.map_err(|why| self.error(why))?)
            }
            TypeInner::Image { dim, arrayed, class } => ctx.ty(self.texture_type(dim, arrayed, class)?),
            TypeInner::Sampler { comparison: true } => ctx.ty(SamplerType { kind: SamplerKind::Comparison }),
            TypeInner::Sampler { comparison: false } => ctx.ty(SamplerType { kind: SamplerKind::Filtering }),
            _ => return self.unsupported("type"),
        };
        self.types.insert(handle, ty);
        Ok(ty)
    }

    fn texture_type(&self, dim: ImageDimension, arrayed: bool, class: ImageClass) -> Imported<TextureType> {
        let dimension = match (dim, arrayed, class.is_multisampled()) {
            (ImageDimension::D1, false, false) => Dimension::D1,
            (ImageDimension::D2, false, false) => Dimension::D2,
            (ImageDimension::D2, true, false) => Dimension::D2Array,
            (ImageDimension::D2, false, true) => Dimension::D2Multisampled,
            (ImageDimension::D3, false, false) => Dimension::D3,
            (ImageDimension::Cube, false, false) => Dimension::Cube,
            (ImageDimension::Cube, true, false) => Dimension::CubeArray,
            _ => return self.unsupported("shape of texture"),
        };
        let texels = match class {
            ImageClass::Sampled { kind, .. } => Texels::Sampled(with_sign(kind)),
            ImageClass::Depth { .. } => Texels::Depth,
            // It is bound as one plane of RGBA.
            ImageClass::External => Texels::Sampled(Type::F32),
            ImageClass::Storage { format, access } => {
                let Some(format) = TexelFormat::from_name(&format!("{format:?}").to_lowercase()) else {
                    return self.unsupported("texel format");
                };
                let access = match access {
                    StorageAccess::LOAD => Access::Read,
                    StorageAccess::STORE => Access::Write,
                    _ => Access::ReadWrite,
                };
                Texels::Storage(format, access)
            }
        };
        Ok(TextureType { dimension, texels })
    }

    fn space(&self, space: naga::AddressSpace) -> Imported<AddressSpace> {
        Ok(match space {
            naga::AddressSpace::Function => AddressSpace::Function,
            naga::AddressSpace::Private => AddressSpace::Private,
            naga::AddressSpace::WorkGroup => AddressSpace::Workgroup,
            naga::AddressSpace::Uniform => AddressSpace::Uniform,
            naga::AddressSpace::Storage { access: StorageAccess::LOAD } => AddressSpace::ReadOnlyStorage,
            naga::AddressSpace::Storage { .. } => AddressSpace::Storage,
            naga::AddressSpace::Handle => AddressSpace::Handle,
            naga::AddressSpace::Immediate => AddressSpace::PushConstant,
            _ => return self.unsupported("address space"),
        })
    }

    pub(super) fn global(&mut self, variable: &naga::GlobalVariable) -> Imported<()> {
        let name = variable.name.as_deref().unwrap_or_default();
        let mut global = Global::of(self.ctx, name, self.space(variable.space)?, self.ty(variable.ty)?);
        if let Some(binding) = &variable.binding {
            global = global.bound(binding.group as i32, binding.binding as i32);
        }
        self.globals.push((FlatSymbolRef(global.sym_name.0), global.pointer_type));
        self.b.insert(global);
        Ok(())
    }
}
