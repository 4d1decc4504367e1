//! Which types LLVM has, and the constraints that the ops put on them.

use opweave::constraints::{Constraint, Exact};
use opweave::entity::Child;
use opweave::prelude::*;
use opweave::types::OpaqueType;

use super::*;

/// Whether LLVM has a type, if it has those that the type holds.
#[inline]
pub fn is_compatible(ctx: &Context, ty: Type) -> bool {
    ty.is_signless_integer()
        || is_builtin_float(ty)
        || ty.is::<PointerType>(ctx)
        || is_aggregate(ctx, ty)
        || ty.get::<VectorType>(ctx).is_some_and(|vector| vector.rank() == 1)
        || is_dataless(ctx, ty)
        || ty.is::<FuncType>(ctx)
        || ty.is::<TargetType>(ctx)
        || ty.is::<PpcFp128Type>(ctx)
        || ty.is::<X86AmxType>(ctx)
        || is_foreign_pointer(ctx, ty)
}

/// Whether LLVM has a type, and all that it holds.
pub fn is_compatible_throughout(ctx: &Context, ty: Type) -> bool {
    if ty.is_number() || ty.is::<PointerType>(ctx) {
        return is_compatible(ctx, ty);
    }
    Child::from(ty).walk(ctx).filter_map(Child::as_type).all(|part| is_compatible(ctx, part))
}

/// MLIR lets a pointer of the `ptr` dialect stand for one of LLVM's.
pub(super) fn is_foreign_pointer(ctx: &Context, ty: Type) -> bool {
    ty.get::<OpaqueType>(ctx).is_some_and(|opaque| opaque.0.dialect == "ptr")
}

#[inline]
fn is_builtin_float(ty: Type) -> bool {
    use FloatFormat::*;
    matches!(ty.float_format(), Some(BF16 | F16 | F32 | F64 | F80 | F128))
}

/// Whether no memory can hold a value of the type.
pub(crate) fn is_dataless(ctx: &Context, ty: Type) -> bool {
    ty.is::<VoidType>(ctx) || ty.is::<TokenType>(ctx) || ty.is::<LabelType>(ctx) || ty.is::<MetadataType>(ctx)
}

pub(crate) fn is_float(ctx: &Context, ty: Type) -> bool {
    is_builtin_float(ty) || ty.is::<PpcFp128Type>(ctx)
}

/// Whether a type is a struct or an array.
#[inline]
pub fn is_aggregate(ctx: &Context, ty: Type) -> bool {
    ty.is::<StructType>(ctx) || ty.is::<ArrayType>(ctx)
}

/// The type of the member at `index` of a struct or an array, if there is one.
pub fn member_type(ctx: &Context, aggregate: Type, index: i64) -> Option<Type> {
    let index = u64::try_from(index).ok()?;
    match aggregate.get::<ArrayType>(ctx) {
        Some(array) => (index < array.len).then_some(array.element.0),
        None => aggregate.get::<StructType>(ctx)?.types().get(usize::try_from(index).ok()?).copied(),
    }
}

/// The one dimension and the lanes' type of a vector that LLVM has.
pub fn lanes_of(ctx: &Context, ty: Type) -> Option<(Dim, Type)> {
    let VectorType { dims, element } = ty.get(ctx)?;
    let is_lane = element.is_signless_integer()
        || is_builtin_float(*element)
        || element.is::<PointerType>(ctx)
        || is_foreign_pointer(ctx, *element);
    (dims.len() == 1 && is_lane).then(|| (dims[0], *element))
}

fn is_first_class(ctx: &Context, ty: Type) -> bool {
    is_compatible(ctx, ty) && !ty.is::<VoidType>(ctx) && !ty.is::<FuncType>(ctx)
}

fn is_sized(ctx: &Context, ty: Type) -> bool {
    is_first_class(ctx, ty)
        && ty.get::<StructType>(ctx).is_none_or(|record| record.members().is_some())
        && ty.get::<TargetType>(ctx).is_none_or(TargetType::is_storable)
}

constraint! {
    /// What [`is_compatible`] accepts.
    pub LlvmType: Type = "a type that LLVM has", is_compatible;
    /// What a value may have: all but `void` and signatures.
    pub FirstClass: Type = "the type of an LLVM value", is_first_class;
    /// What can be loaded and stored.
    pub Loadable: Type = "an LLVM type that has a size", is_sized;
    /// Structs and arrays.
    pub Aggregate: Type = "a struct or an array", is_aggregate;
    /// All but structs and arrays.
    pub NonAggregate: Type = "an LLVM type other than a struct or an array", |ctx, ty| is_compatible(ctx, ty) && !is_aggregate(ctx, ty);
    /// The floats that LLVM has.
    pub LlvmFloat: Type = "a float that LLVM has", is_float;
    /// The vectors that LLVM has.
    pub LlvmVector: Type = "a vector that LLVM has", |ctx, ty| lanes_of(ctx, ty).is_some();
    /// Pointers into any address space.
    pub Pointer: Type = "a pointer", |ctx, ty| ty.is::<PointerType>(ctx);
}

constraint! {
    /// `!llvm.ptr`
    pub DefaultPointer = "`!llvm.ptr`", only |ctx| ctx.ty(PointerType::default());
}

/// The vectors that LLVM has, if their lanes satisfy `C`.
#[derive(Clone, Copy, Debug)]
pub struct Lanes<C>(pub C);

/// What satisfies `C`, and [`Lanes`] of that.
#[derive(Clone, Copy, Debug)]
pub struct OrLanes<C>(pub C);

impl<C> Exact for Lanes<C> {}
impl<C> Exact for OrLanes<C> {}

impl<C: Constraint> Constraint for Lanes<C> {
    fn accepts(&self, ctx: &Context, ty: Type) -> bool {
        lanes_of(ctx, ty).is_some_and(|(_, lane)| self.0.accepts(ctx, lane))
    }

    fn describe(&self) -> String {
        format!("a vector of one dimension in which each lane is {}", self.0.describe())
    }
}

impl<C: Constraint> Constraint for OrLanes<C> {
    fn accepts(&self, ctx: &Context, ty: Type) -> bool {
        self.0.accepts(ctx, lanes_of(ctx, ty).map_or(ty, |(_, lane)| lane))
    }

    fn describe(&self) -> String {
        format!("{}, or a vector of those with one dimension", self.0.describe())
    }
}

/// A signless integer, or a vector of those.
pub const INTEGERS: OrLanes<SignlessInteger> = OrLanes(SignlessInteger);
/// A float that LLVM has, or a vector of those.
pub const FLOATS: OrLanes<LlvmFloat> = OrLanes(LlvmFloat);
/// A pointer, or a vector of those.
pub const POINTERS: OrLanes<Pointer> = OrLanes(Pointer);
/// A vector of `i1`.
pub const MASK: Lanes<I1> = Lanes(I1);
