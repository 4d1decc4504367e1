//! Entry points: their inputs and outputs, and the variables that they must initialize.

use naga::valid::FunctionInfo;
use naga::{Binding, BuiltIn, Handle, ScalarKind, ShaderStage, TypeInner};
use opweave::prelude::*;
use opweave::schema::Enumeration;
use opweave_spirv::shader::{
    self, AddressOf, AddressSpace, ArrayType, Builtin, BuiltinValue, EntryPoint, Global, Interpolation,
    PointerType, SI32, Sampling, Stage,
};
use opweave_standard::{arith, scf};

use super::{Imported, Importer};

/// The address to which the result of an entry point goes, or a member of it.
#[derive(Clone, Copy)]
pub(super) struct Output {
    member: Option<i32>,
    pointer: Value,
}

impl<'a> Importer<'a, '_> {
    pub(super) fn entry_point(
        &mut self,
        entry: &'a naga::EntryPoint,
        info: &'a FunctionInfo,
    ) -> Imported<()> {
        let function = &entry.function;
        function.body.span_iter().take(1).for_each(|(_, &span)| self.locate(span));
        let stage = match entry.stage {
            ShaderStage::Vertex => Stage::Vertex,
            ShaderStage::Fragment => Stage::Fragment,
            ShaderStage::Compute => Stage::Compute,
            _ => return self.unsupported("stage"),
        };
        let mut size = entry.workgroup_size.map(|extent| extent as i32);
        for (extent, expression) in size.iter_mut().zip(entry.workgroup_size_overrides.unwrap_or_default()) {
            *extent = expression
                .map_or(Ok(*extent), |expression| self.positive(|this| this.module_value(expression)))?;
        }
        self.define(&entry.name, FunctionType::default(), |this| {
            let interface = Interface { name: &entry.name, stage };
            for argument in &function.arguments {
                let value = this.input(interface, argument.ty, argument.binding.as_ref())?;
                this.body.arguments.push(value);
            }
            let mut outputs = Vec::new();
            for (member, ty, binding) in function
                .result
                .iter()
                .flat_map(|result| bound_parts(this.shader, result.ty, result.binding.as_ref()))
            {
                outputs.push(Output {
                    member,
                    pointer: this.stage_variable(interface, AddressSpace::Output, ty, binding)?,
                });
            }
            this.body.outputs = Some(outputs);
            this.initialize_variables(info, size)?;
            this.function_body(function, info)
        })?;
        let workgroup_size = (stage == Stage::Compute).then(|| size.into());
        self.b.insert(EntryPoint {
            stage,
            function: FlatSymbolRef::new(self.ctx, &entry.name),
            workgroup_size,
        });
        Ok(())
    }

    fn input(
        &mut self,
        interface: Interface<'_>,
        ty: Handle<naga::Type>,
        binding: Option<&'a Binding>,
    ) -> Imported {
        let mut parts = Vec::new();
        for (_, ty, binding) in bound_parts(self.shader, ty, binding) {
            let pointer = self.stage_variable(interface, AddressSpace::Input, ty, binding)?;
            let (stored, ty) = (self.b.emit(shader::Load::new(pointer)), self.ty(ty)?);
            parts.push(self.bitcast(stored, ty));
        }
        let whole = self.ty(ty)?;
        Ok(if binding.is_some() { parts[0] } else { self.b.emit(shader::Construct::new(parts, whole)) })
    }

    pub(super) fn store_outputs(&mut self, result: Value, outputs: &[Output]) {
        for &Output { member, pointer } in outputs {
            let part = member.map_or(result, |member| self.b.emit(shader::Extract::new(result, member)));
            let stored = self.bitcast(part, self.pointee(pointer));
            self.b.insert(shader::Store::new(stored, pointer));
        }
    }

    /// Declares an input or output, and gives its address.
    fn stage_variable(
        &mut self,
        interface: Interface<'_>,
        space: AddressSpace,
        handle: Handle<naga::Type>,
        binding: &Binding,
    ) -> Imported {
        let ty = self.ty(handle)?;
        let (location, interpolation, sampling, blend_src) = match *binding {
            Binding::Location { location, interpolation, sampling, blend_src, .. } => {
                (location, interpolation, sampling, blend_src)
            }
            Binding::BuiltIn(builtin) => return self.builtin_variable(space, builtin, ty),
        };
        // Vulkan matches these against formats and against the other stage by their sign.
        let is_signed = self.shader.module.types[handle].inner.scalar_kind() == Some(ScalarKind::Sint);
        let ty = if is_signed { ty.with_element(self.ctx, SI32) } else { ty };
        let source = blend_src.map(|source| format!(".{source}")).unwrap_or_default();
        let mut global = Global::of(
            self.ctx,
            &format!("{}.{}{location}{source}", interface.name, space.name()),
            space,
            ty,
        );
        (global.slot, global.blend_source) = (Some(location as i32), blend_src.map(|source| source as i32));
        if (interface.stage == Stage::Fragment) == (space == AddressSpace::Input) {
            global.interpolation = match interpolation {
                Some(naga::Interpolation::Flat) => Some(Interpolation::Flat),
                Some(naga::Interpolation::Linear) => Some(Interpolation::Linear),
                _ => None,
            };
            global.sampling = match sampling {
                Some(naga::Sampling::Centroid) => Some(Sampling::Centroid),
                Some(naga::Sampling::Sample) => Some(Sampling::Sample),
                _ => None,
            };
        }
        let address = AddressOf::new(FlatSymbolRef(global.sym_name.0), global.pointer_type);
        self.declare(global);
        Ok(self.b.emit(address))
    }

    fn builtin_variable(&mut self, space: AddressSpace, builtin: BuiltIn, ty: Type) -> Imported {
        let value = match builtin {
            BuiltIn::Position { .. } => BuiltinValue::Position,
            BuiltIn::ClipDistances => BuiltinValue::ClipDistances,
            BuiltIn::VertexIndex => BuiltinValue::VertexIndex,
            BuiltIn::InstanceIndex => BuiltinValue::InstanceIndex,
            BuiltIn::FrontFacing => BuiltinValue::FrontFacing,
            BuiltIn::PrimitiveIndex => BuiltinValue::PrimitiveIndex,
            BuiltIn::SampleIndex => BuiltinValue::SampleIndex,
            BuiltIn::SampleMask => BuiltinValue::SampleMask,
            BuiltIn::FragDepth => BuiltinValue::FragDepth,
            BuiltIn::GlobalInvocationId => BuiltinValue::GlobalInvocationId,
            BuiltIn::LocalInvocationId => BuiltinValue::LocalInvocationId,
            BuiltIn::LocalInvocationIndex => BuiltinValue::LocalInvocationIndex,
            BuiltIn::WorkGroupId => BuiltinValue::WorkgroupId,
            BuiltIn::NumWorkGroups => BuiltinValue::NumWorkgroups,
            _ => return self.unsupported("built-in value"),
        };
        let invariant = builtin == BuiltIn::Position { invariant: true } && space == AddressSpace::Output;
        let variant = match ty.get::<ArrayType>(self.ctx).and_then(ArrayType::length) {
            Some(length) => format!(".{length}"),
            None => if invariant { ".invariant" } else { "" }.into(),
        };
        let name = format!("{}.{}{variant}", value.name(), space.name());
        let is_mask = value == BuiltinValue::SampleMask;
        let global = Global::of(self.ctx, &name, space, if is_mask { value.ty(self.ctx) } else { ty });
        let address = self.b.emit(AddressOf::new(FlatSymbolRef(global.sym_name.0), global.pointer_type));
        if self.builtins.insert(global.sym_name.0) {
            self.declare(Global { builtin: Some(value), invariant, ..global });
        }
        Ok(if is_mask { self.b.emit(shader::Member::new(address, 0)) } else { address })
    }

    /// Gives the private and workgroup variables that an entry point uses their first values.
    fn initialize_variables(&mut self, info: &FunctionInfo, workgroup_size: [i32; 3]) -> Imported<()> {
        let mut shared = Vec::new();
        for (handle, variable) in
            self.shader.module.global_variables.iter().filter(|&(handle, _)| !info[handle].is_empty())
        {
            if variable.space == naga::AddressSpace::WorkGroup {
                shared.push(self.global_value(handle));
            } else if variable.space == naga::AddressSpace::Private {
                let pointer = self.global_value(handle);
                let value = match variable.init {
                    Some(init) => self.module_value(init)?,
                    None => self.zero(self.pointee(pointer)),
                };
                self.b.insert(shader::Store::new(value, pointer));
            }
        }
        if shared.is_empty() {
            return Ok(());
        }
        let index = self.builtin_variable(AddressSpace::Input, BuiltIn::LocalInvocationIndex, Type::I32)?;
        let index = self.b.emit(shader::Load::new(index));
        let invocations = workgroup_size.into_iter().try_fold(1, i32::checked_mul);
        let invocations = invocations.ok_or_else(|| self.error("the workgroup is too large"))?;
        shared.into_iter().for_each(|pointer| self.zero_together(pointer, index, invocations));
        Builtin::WorkgroupBarrier.call(&mut self.b, &[]).map(drop)
    }

    /// The invocations take turns at the elements of an array. Anything else is left to the first.
    fn zero_together(&mut self, pointer: Value, index: Value, invocations: i32) {
        let whole = self.pointee(pointer);
        let array = whole.get::<ArrayType>(self.ctx);
        let zero = self.zero(array.map_or(whole, ArrayType::element));
        let Some(length) = array.and_then(ArrayType::length) else {
            let first = self.like(index, 0);
            let is_first = self.b.emit(arith::CmpI::new(arith::IntPredicate::Eq, index, first));
            let then_region = self.b.build_region(&[], |b, _| {
                b.insert(shader::Store::new(zero, pointer));
                b.insert(scf::Yield { values: Vec::new() });
            });
            self.b.insert(scf::If {
                condition: is_first,
                results: Vec::new(),
                then_region,
                else_region: Region::default(),
            });
            return;
        };
        let bounds = [index, self.like(index, length), self.like(index, invocations)];
        let turns = scf::For::build(&mut self.b, bounds, Vec::new(), |b, position, _| {
            let element = b.emit(shader::Element::new(pointer, position));
            b.insert(shader::Store::new(zero, element));
            Vec::new()
        });
        self.b.insert(turns);
    }

    pub(super) fn pointee(&self, pointer: Value) -> Type {
        self.b
            .type_of(pointer)
            .get::<PointerType>(self.ctx)
            .expect("naga has checked that it is a pointer")
            .pointee
    }
}

/// The entry point that an input or output belongs to.
#[derive(Clone, Copy)]
struct Interface<'a> {
    name: &'a str,
    stage: Stage,
}

/// An argument or result itself if it has a binding, and otherwise its members, each with its position.
fn bound_parts<'a>(
    shader: &'a crate::Shader,
    ty: Handle<naga::Type>,
    binding: Option<&'a Binding>,
) -> Vec<(Option<i32>, Handle<naga::Type>, &'a Binding)> {
    match (binding, &shader.module.types[ty].inner) {
        (None, TypeInner::Struct { members, .. }) => (0..)
            .zip(members)
            .filter_map(|(index, member)| Some((Some(index), member.ty, member.binding.as_ref()?)))
            .collect(),
        _ => binding.map(|binding| (None, ty, binding)).into_iter().collect(),
    }
}
