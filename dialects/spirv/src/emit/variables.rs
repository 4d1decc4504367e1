//! Declares global variables, when something first takes their address.

use opweave::prelude::*;
use spirv::{BuiltIn, Capability, Decoration, Op, Word};

use super::function::Reference;
use super::types::storage_class;
use super::{EmitResult, Writer};
use crate::shader::{
    Access, AddressSpace, BuiltinValue, Contents, Global, GlobalRef, Interpolation, Layout, PointerType,
    Sampling, Stage, StructMember, StructType, TextureType,
};

/// SPIR-V's limit on global variables.
const MAX_GLOBALS: usize = 65535;

#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub(super) global: Id<Global>,
    pub(super) id: Word,
    pub(super) pointer: PointerType,
    /// The type of the address of the data, if the variable is a block whose only member that is.
    wrapped: Option<Type>,
    /// The last entry point that was found to reach it.
    pub(super) reached_by: Option<usize>,
}

impl<'ir> Writer<'ir> {
    /// The id of the address of a global variable.
    pub fn address_of(&mut self, name: Name) -> EmitResult<Word> {
        let position = self.reach(name, |w, op| {
            let global = op.cast().ok_or_else(|| w.refuse("it needs a `shader.global`"))?;
            w.at(op, |w| w.declare_variable(global))
        })?;
        let Variable { id, pointer, wrapped, .. } = self.tables.variables[position];
        self.tables.references.push(Reference::Variable(position));
        if pointer.space == AddressSpace::Workgroup {
            self.restrict_to(Stage::Compute);
        }
        let Some(address) = wrapped else { return Ok(id) };
        let first = self.word(0)?;
        self.compute(Op::AccessChain, address, &[id, first])
    }

    fn declare_variable(&mut self, global: GlobalRef<'ir>) -> EmitResult<usize> {
        let (ctx, address, pointer @ PointerType { space, pointee }) =
            (self.ctx(), global.pointer_type(), *global.pointer());
        let contents = Layout::of(ctx, pointee).map_or(Contents::empty(), |layout| layout.contents);
        if space == AddressSpace::Uniform && contents.contains(Contents::OFF_GRID) {
            let error =
                self.refuse("arrays, matrices and structs in a uniform buffer lie on a grid of 16 bytes");
            return Err(error.note("`--lower-to-spv-intrinsics` reads such a buffer word by word"));
        }
        if self.tables.variables.len() == MAX_GLOBALS {
            return Err(self.refuse("a module has at most 65535 global variables"));
        }
        self.require_storage(space, contents)?;
        // Blocks cannot nest, so only a struct that can be in no other is a block itself.
        let is_block = contents.contains(Contents::RUNTIME_ARRAY) && pointee.is::<StructType>(ctx);
        let is_wrapped = space.is_buffer() && !is_block;
        let ty = if is_wrapped {
            let block = self.buffer_struct(&[StructMember { ty: pointee, offset: 0 }], true)?;
            self.distinct_type(Op::TypePointer, &[storage_class(space), block])
        } else {
            self.ty(address)?
        };
        let id = self.fresh_id();
        self.out.declarations.push(Op::Variable, [ty, id, storage_class(space)], &[]);
        self.name(id, global.sym_name());
        self.decorate_variable(id, global, pointer)?;
        let wrapped = is_wrapped.then_some(address);
        self.tables.variables.push(Variable { global: global.id(), id, pointer, wrapped, reached_by: None });
        Ok(self.tables.variables.len() - 1)
    }

    fn require_storage(&mut self, space: AddressSpace, contents: Contents) -> EmitResult {
        use {AddressSpace::*, Capability::*};
        let (narrow, half) = match space {
            Storage | ReadOnlyStorage => (Some(StorageBuffer8BitAccess), StorageBuffer16BitAccess),
            Uniform => (Some(UniformAndStorageBuffer8BitAccess), UniformAndStorageBuffer16BitAccess),
            PushConstant => (Some(StoragePushConstant8), StoragePushConstant16),
            Input | Output => (None, StorageInputOutput16),
            _ => return Ok(()),
        };
        let narrow = narrow.filter(|_| contents.contains(Contents::BITS_8));
        let half = contents.contains(Contents::BITS_16).then_some(half);
        narrow.into_iter().chain(half).try_for_each(|capability| self.require(capability))
    }

    fn decorate_variable(&mut self, id: Word, global: GlobalRef<'ir>, pointer: PointerType) -> EmitResult {
        let PointerType { space, pointee } = pointer;
        let numbers = [
            (Decoration::DescriptorSet, global.group()),
            (Decoration::Binding, global.binding()),
            (Decoration::Location, global.slot()),
            (Decoration::Index, global.blend_source()),
        ];
        for (decoration, number) in numbers {
            number.inspect(|&number| self.decorate(id, decoration, &[number as Word]));
        }
        let builtin = global.builtin().map(|value| self.builtin(value, space)).transpose()?;
        builtin.inspect(|&builtin| self.decorate(id, Decoration::BuiltIn, &[builtin as Word]));
        let (interpolation, sampling) = (global.interpolation(), global.sampling());
        if sampling == Some(Sampling::Sample) {
            self.require(Capability::SampleRateShading)?;
        }
        let access = match space {
            AddressSpace::Storage => Some(Access::ReadWrite),
            AddressSpace::ReadOnlyStorage => Some(Access::Read),
            _ => pointee.get(self.ctx()).and_then(TextureType::access),
        };
        let is_fragment_integer = matches!(builtin, Some(BuiltIn::SampleId | BuiltIn::PrimitiveId));
        let flags = [
            (Decoration::NonWritable, access == Some(Access::Read)),
            (Decoration::NonReadable, access == Some(Access::Write)),
            // Without this, a barrier would not make one invocation's writes visible to the others.
            (Decoration::Coherent, access == Some(Access::ReadWrite)),
            (Decoration::Flat, interpolation == Some(Interpolation::Flat) || is_fragment_integer),
            (Decoration::NoPerspective, interpolation == Some(Interpolation::Linear)),
            (Decoration::Centroid, sampling == Some(Sampling::Centroid)),
            (Decoration::Sample, sampling == Some(Sampling::Sample)),
            (Decoration::Invariant, global.invariant()),
        ];
        flags
            .into_iter()
            .filter(|&(_, is_set)| is_set)
            .for_each(|(decoration, _)| self.decorate(id, decoration, &[]));
        Ok(())
    }

    fn builtin(&mut self, value: BuiltinValue, space: AddressSpace) -> EmitResult<BuiltIn> {
        let mut needing = |capability, builtin| self.require(capability).map(|()| builtin);
        Ok(match value {
            BuiltinValue::Position if space == AddressSpace::Input => BuiltIn::FragCoord,
            BuiltinValue::Position => BuiltIn::Position,
            BuiltinValue::ClipDistances => needing(Capability::ClipDistance, BuiltIn::ClipDistance)?,
            BuiltinValue::VertexIndex => BuiltIn::VertexIndex,
            BuiltinValue::InstanceIndex => BuiltIn::InstanceIndex,
            BuiltinValue::FrontFacing => BuiltIn::FrontFacing,
            BuiltinValue::PrimitiveIndex => needing(Capability::Geometry, BuiltIn::PrimitiveId)?,
            BuiltinValue::SampleIndex => needing(Capability::SampleRateShading, BuiltIn::SampleId)?,
            BuiltinValue::SampleMask => BuiltIn::SampleMask,
            BuiltinValue::FragDepth => BuiltIn::FragDepth,
            BuiltinValue::GlobalInvocationId => BuiltIn::GlobalInvocationId,
            BuiltinValue::LocalInvocationId => BuiltIn::LocalInvocationId,
            BuiltinValue::LocalInvocationIndex => BuiltIn::LocalInvocationIndex,
            BuiltinValue::WorkgroupId => BuiltIn::WorkgroupId,
            BuiltinValue::NumWorkgroups => BuiltIn::NumWorkgroups,
        })
    }
}
