//! What a shader shows to the pipeline: its global variables and its entry points.

use opweave::prelude::*;
use opweave::schema::Enumeration;
use opweave_standard::func::FuncRef;

use super::{AddressSpace, ArrayType, Lanes, Pointer, PointerType};

/// A step of a pipeline.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "shader.stage", bare)]
pub enum Stage {
    /// Once for each vertex.
    Vertex,
    /// Once for each fragment.
    Fragment,
    /// Once for each point of a grid of workgroups.
    Compute,
}

/// An input or output whose meaning the pipeline fixes.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "shader.builtin_value", bare)]
pub enum BuiltinValue {
    /// `vector<4xf32>`: out of the vertex stage, and into the fragment stage.
    Position,
    /// An array of `f32`, out of the vertex stage.
    ClipDistances,
    /// `i32`, into the vertex stage.
    VertexIndex,
    /// `i32`, into the vertex stage.
    InstanceIndex,
    /// `i1`, into the fragment stage.
    FrontFacing,
    /// `i32`, into the fragment stage.
    PrimitiveIndex,
    /// `i32`, into the fragment stage.
    SampleIndex,
    /// An array of one `i32`, into and out of the fragment stage.
    SampleMask,
    /// `f32`, out of the fragment stage.
    FragDepth,
    /// `vector<3xi32>`, into the compute stage.
    GlobalInvocationId,
    /// `vector<3xi32>`, into the compute stage.
    LocalInvocationId,
    /// `i32`, into the compute stage.
    LocalInvocationIndex,
    /// `vector<3xi32>`, into the compute stage.
    WorkgroupId,
    /// `vector<3xi32>`, into the compute stage.
    NumWorkgroups,
}

impl BuiltinValue {
    /// Its type. The array of clip distances may be longer.
    pub fn ty(self, ctx: &Context) -> Type {
        let one = |element| ctx.ty(ArrayType::new(ctx, element, Some(1)).expect("a scalar is sized data"));
        match self {
            Self::Position => Lanes::ty(ctx, 4, Type::F32),
            Self::ClipDistances => one(Type::F32),
            Self::SampleMask => one(Type::I32),
            Self::FrontFacing => Type::I1,
            Self::FragDepth => Type::F32,
            Self::GlobalInvocationId | Self::LocalInvocationId | Self::WorkgroupId | Self::NumWorkgroups => {
                Lanes::ty(ctx, 3, Type::I32)
            }
            _ => Type::I32,
        }
    }

    /// The stage that has it in `space`, if one does.
    pub fn stage(self, space: AddressSpace) -> Option<Stage> {
        use {AddressSpace::*, BuiltinValue::*};
        Some(match (self, space) {
            (VertexIndex | InstanceIndex, Input) | (Position | ClipDistances, Output) => Stage::Vertex,
            (Position | FrontFacing | PrimitiveIndex | SampleIndex | SampleMask, Input)
            | (SampleMask | FragDepth, Output) => Stage::Fragment,
            (
                GlobalInvocationId | LocalInvocationId | LocalInvocationIndex | WorkgroupId | NumWorkgroups,
                Input,
            ) => Stage::Compute,
            _ => return None,
        })
    }
}

/// How a value goes from vertices to fragments, if not with perspective.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "shader.interpolation", bare)]
pub enum Interpolation {
    /// That of one vertex.
    Flat,
    /// Linearly on the screen.
    Linear,
}

/// Where in a pixel a value is interpolated, if not at its centre.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "shader.sampling", bare)]
pub enum Sampling {
    /// Within the part that the primitive covers.
    Centroid,
    /// At each sample.
    Sample,
}

/// A variable of the module. Buffers, textures and samplers have a binding; inputs and outputs have a location
/// or are built in. Private and workgroup variables begin undefined.
///
/// ```mlir
/// shader.global @data group(0) binding(1) : !shader.ptr<storage, !shader.array<f32>>
/// shader.global @id builtin(global_invocation_id) : !shader.ptr<input, vector<3xi32>>
/// shader.global @layer location(2) interpolation(flat) : !shader.ptr<input, si32>
/// ```
#[derive(Op)]
#[op(
    name = "shader.global",
    traits(symbol),
    verify,
    format = "$sym_name oilist(`group` `(` $group `)` | `binding` `(` $binding `)` | `builtin` `(` $builtin `)` \
              | `location` `(` $slot `)` | `blend_source` `(` $blend_source `)` \
              | `interpolation` `(` $interpolation `)` | `sampling` `(` $sampling `)` | `invariant` $invariant) \
              attr-dict `:` $pointer_type"
)]
pub struct Global {
    /// Its name.
    #[attr]
    pub sym_name: SymbolName,
    /// The type of its address.
    #[attr]
    pub pointer_type: Type,
    /// Its descriptor set.
    #[attr(NonNegative, default)]
    pub group: Option<i32>,
    /// Its number in that set.
    #[attr(NonNegative, default)]
    pub binding: Option<i32>,
    /// What it means to the pipeline.
    #[attr(default)]
    pub builtin: Option<BuiltinValue>,
    /// Its number among the inputs or the outputs.
    #[attr(NonNegative, default, name = "location")]
    pub slot: Option<i32>,
    /// Which of the two sources of blending a fragment's output is.
    #[attr(NonNegative, default)]
    pub blend_source: Option<i32>,
    /// How it is interpolated.
    #[attr(default)]
    pub interpolation: Option<Interpolation>,
    /// Where it is interpolated.
    #[attr(default)]
    pub sampling: Option<Sampling>,
    /// Whether equal inputs give equal bits in every pipeline.
    #[attr(unit)]
    pub invariant: bool,
}

impl Global {
    /// A variable that holds a `pointee` in `space`.
    pub fn of(ctx: &Context, name: &str, space: AddressSpace, pointee: Type) -> Self {
        Self::new(SymbolName::new(ctx, name), PointerType::get(ctx, space, pointee))
    }

    /// The variable through which a stage receives `value`.
    pub fn builtin_input(ctx: &Context, name: &str, value: BuiltinValue) -> Self {
        Self { builtin: Some(value), ..Self::of(ctx, name, AddressSpace::Input, value.ty(ctx)) }
    }

    /// The same variable, at a binding.
    pub fn bound(self, group: i32, binding: i32) -> Self {
        Self { group: Some(group), binding: Some(binding), ..self }
    }
}

impl<'ir> GlobalRef<'ir> {
    /// Its address space and what it holds.
    ///
    /// # Panics
    /// If its type is no pointer, which the verifier rules out.
    pub fn pointer(self) -> &'ir PointerType {
        self.pointer_type().get(self.ctx()).expect("a global has a pointer type")
    }

    /// An op that gives its address.
    pub fn address(self) -> AddressOf {
        AddressOf::new(FlatSymbolRef(self.sym_name()), self.pointer_type())
    }

    fn verify_builtin(self, value: BuiltinValue) -> VerifyResult {
        let (ctx, &PointerType { space, pointee }, name) = (self.ctx(), self.pointer(), value.name());
        ensure!(
            self,
            value.stage(space).is_some(),
            "cannot be `{name}`, which no stage has as an {}",
            space.name()
        );
        let is_distances = value == BuiltinValue::ClipDistances
            && pointee.get::<ArrayType>(ctx).is_some_and(|array| array.element() == Type::F32);
        ensure!(
            self,
            is_distances || pointee == value.ty(ctx),
            "must hold `{}` to be `{name}`",
            self.show(value.ty(ctx))
        );
        Ok(())
    }
}

impl Verify for GlobalRef<'_> {
    fn verify(self) -> VerifyResult {
        use AddressSpace::*;
        ensure!(self, self.pointer_type().is::<PointerType>(self.ctx()), "needs a `!shader.ptr` as its type");
        self.pointer().check(self.ctx()).map_err(|why| self.error(format_args!("is ill-typed: {why}")))?;
        let PointerType { space, pointee } = *self.pointer();
        ensure!(self, space != Function, "cannot be in the `function` address space: use `shader.var`");
        let is_bound = matches!(space, Uniform | Storage | ReadOnlyStorage | Handle);
        ensure!(
            self,
            [self.group(), self.binding()].iter().all(|number| number.is_some() == is_bound),
            "in the `{}` address space {} a group and a binding",
            space.name(),
            if is_bound { "needs" } else { "cannot have" }
        );
        let (has_location, is_builtin) = (self.slot().is_some(), self.builtin().is_some());
        if matches!(space, Input | Output) {
            ensure!(self, has_location != is_builtin, "needs either a location or a builtin");
        } else {
            ensure!(
                self,
                !has_location && !is_builtin,
                "takes a location or a builtin only as an input or output"
            );
        }
        let is_qualified = self.interpolation().is_some() || self.sampling().is_some();
        ensure!(self, has_location || !is_qualified, "is interpolated only if it has a location");
        ensure!(
            self,
            self.blend_source().is_none_or(|source| source < 2 && has_location && space == Output),
            "can be blend source 0 or 1, and only as an output with a location"
        );
        ensure!(self, !self.invariant() || space == Output, "can be invariant only as an output");
        let is_plain = |lanes: Lanes| matches!(lanes.scalar.bit_width(), Some(16 | 32));
        ensure!(
            self,
            !has_location || Lanes::of(self.ctx(), pointee).is_some_and(is_plain),
            "with a location holds a scalar or vector of 16 or 32 bits"
        );
        self.builtin().map_or(Ok(()), |value| self.verify_builtin(value))
    }
}

/// The address of a global variable.
///
/// ```mlir
/// shader.global @count : !shader.ptr<private, i32>
/// %0 = shader.address_of @count : !shader.ptr<private, i32>
/// ```
#[derive(Op)]
#[op(name = "shader.address_of", traits(pure), format = "$global attr-dict `:` type($result)")]
pub struct AddressOf {
    /// The variable.
    #[attr]
    pub global: FlatSymbolRef,
    /// Of the variable's type.
    #[result(Pointer)]
    pub result: Type,
}

#[op_interface]
impl<'ir> SymbolUser<'ir> for AddressOfRef<'ir> {
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
        let global = symbols.expect::<GlobalRef<'_>>(*self, &self.global().into(), "a `shader.global`")?;
        let ty = self.type_of(self.result());
        let expected = global.map_or(ty, GlobalRef::pointer_type);
        ensure!(
            self,
            ty == expected,
            "has the type `{}`, but the global has `{}`",
            self.show(ty),
            self.show(expected)
        );
        Ok(())
    }
}

/// Makes a function without parameters or results the start of a stage. It has the function's name in the
/// binary, and its inputs and outputs are the globals that it reaches.
///
/// ```mlir
/// func.func @main() {
///   return
/// }
/// shader.entry_point compute @main workgroup_size [64, 1, 1]
/// ```
#[derive(Op)]
#[op(
    name = "shader.entry_point",
    verify,
    format = "$stage $function (`workgroup_size` $workgroup_size^)? attr-dict"
)]
pub struct EntryPoint {
    /// The stage.
    #[attr]
    pub stage: Stage,
    /// The function.
    #[attr]
    pub function: FlatSymbolRef,
    /// For the compute stage, the invocations of a workgroup along each of three axes.
    #[attr(default)]
    pub workgroup_size: Option<Vec<i32>>,
}

impl EntryPoint {
    /// The start of a compute stage.
    pub fn compute(function: FlatSymbolRef, workgroup_size: [i32; 3]) -> Self {
        Self { stage: Stage::Compute, function, workgroup_size: Some(workgroup_size.into()) }
    }
}

impl Verify for EntryPointRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(
            self,
            self.parent().is_some_and(|parent| parent.has(Traits::SYMBOL_TABLE)),
            "must be directly in a module"
        );
        match (self.stage(), self.workgroup_size()) {
            (Stage::Compute, Some([(1..), (1..), (1..)])) | (Stage::Vertex | Stage::Fragment, None) => Ok(()),
            (Stage::Compute, _) => Err(self.error("needs a workgroup size of three positive numbers")),
            _ => Err(self.error("has a workgroup size only in the compute stage")),
        }
    }
}

#[op_interface]
impl<'ir> SymbolUser<'ir> for EntryPointRef<'ir> {
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
        let function = symbols.expect::<FuncRef<'_>>(*self, &self.function().into(), "a function")?;
        ensure!(
            self,
            function.is_none_or(|function| *function.function_type() == FunctionType::default()),
            "needs a function without parameters or results"
        );
        Ok(())
    }
}
