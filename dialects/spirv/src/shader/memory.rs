//! Local variables, and what can be done with a pointer.

use opweave::prelude::*;
use opweave::schema::Enumeration;

use super::{AddressSpace, Layout, Pointer, PointerType, elements, part_type};

/// A variable of one call of a function. Without a first value it begins undefined.
///
/// ```mlir
/// %cst = arith.constant 1.5 : f32
/// %0 = shader.var : !shader.ptr<function, f32>
/// %1 = shader.var init(%cst) : !shader.ptr<function, f32>
/// ```
#[derive(Op)]
#[op(name = "shader.var", verify, format = "(`init` `(` $init^ `)`)? attr-dict `:` type($result)")]
pub struct Var {
    /// Its first value.
    #[operand(from(result, pointee_of), default)]
    pub init: Option<Value>,
    /// Its address.
    #[result(Pointer, effects(allocate))]
    pub result: Type,
}

impl Var {
    /// A variable that holds a `ty`.
    pub fn of(ctx: &Context, ty: Type) -> Self {
        Self::new(PointerType::get(ctx, AddressSpace::Function, ty))
    }
}

impl Verify for VarRef<'_> {
    fn verify(self) -> VerifyResult {
        let pointer = self.type_as::<PointerType>(self.result());
        ensure!(self, pointer.space == AddressSpace::Function, "must be in the `function` address space");
        pointer.check(self.ctx()).map_err(|why| self.error(format_args!("is ill-typed: {why}")))
    }
}

fn pointee_of(ctx: &Context, pointer: Type) -> Option<Type> {
    pointer.get::<PointerType>(ctx).map(|pointer| pointer.pointee)
}

fn moves_sized_data(op: OpRef<'_>) -> VerifyResult {
    let pointee = op.type_as::<PointerType>(op.operands().last().expect("the pointer comes last")).pointee;
    ensure!(
        op,
        Layout::of(op.ctx(), pointee).is_none_or(Layout::is_sized),
        "cannot move a whole runtime array"
    );
    Ok(())
}

/// Reads what a pointer points to. This is not atomic.
///
/// ```mlir
/// %0 = shader.var : !shader.ptr<function, f32>
/// %1 = shader.load %0 : !shader.ptr<function, f32>
/// ```
#[derive(Op)]
#[op(name = "shader.load", checks(moves_sized_data), format = "$pointer attr-dict `:` type($pointer)")]
pub struct Load {
    /// Where to read.
    #[operand(Pointer, effects(read))]
    pub pointer: Value,
    /// What is there.
    #[result(from(pointer, pointee_of))]
    pub result: Inferred,
}

/// Writes what a pointer points to. This is not atomic.
///
/// ```mlir
/// %cst = arith.constant 1.5 : f32
/// %0 = shader.var : !shader.ptr<function, f32>
/// shader.store %cst, %0 : !shader.ptr<function, f32>
/// ```
#[derive(Op)]
#[op(
    name = "shader.store",
    checks(moves_sized_data),
    verify,
    format = "$value `,` $pointer attr-dict `:` type($pointer)"
)]
pub struct Store {
    /// What to write.
    #[operand(from(pointer, pointee_of))]
    pub value: Value,
    /// Where to write.
    #[operand(Pointer, effects(write))]
    pub pointer: Value,
}

impl Verify for StoreRef<'_> {
    fn verify(self) -> VerifyResult {
        let space = self.type_as::<PointerType>(self.pointer()).space;
        ensure!(self, space.is_writable(), "cannot write to the `{}` address space", space.name());
        Ok(())
    }
}

/// The address of a member of a struct, or of a fixed element of an array, matrix or vector.
///
/// ```mlir
/// %0 = shader.var : !shader.ptr<function, !shader.struct<i32, f32>>
/// %1 = shader.member %0[1] : !shader.ptr<function, !shader.struct<i32, f32>>
/// ```
#[derive(Op)]
#[op(name = "shader.member", traits(pure), format = "$base `[` $index `]` attr-dict `:` type($base)")]
pub struct Member {
    /// The address of the whole.
    #[operand(Pointer)]
    pub base: Value,
    /// Which part.
    #[attr(NonNegative)]
    pub index: i32,
    /// The address of the part.
    #[result(infer = member_pointer)]
    pub result: Inferred,
}

fn member_pointer(op: MemberRef<'_>) -> Result<Type, Diagnostic> {
    let (ctx, index) = (op.ctx(), op.index());
    let base = op.type_of(op.base()).get::<PointerType>(ctx);
    base.and_then(|base| Some(PointerType::get(ctx, base.space, part_type(ctx, base.pointee, index as u32)?)))
        .ok_or_else(|| {
            op.error(format_args!("finds no part {index} behind `{}`", op.show(op.type_of(op.base()))))
        })
}

/// The address of an element of an array, matrix or vector. Using one that is out of bounds is undefined.
///
/// ```mlir
/// %i = arith.constant 2 : i32
/// %0 = shader.var : !shader.ptr<function, !shader.array<f32, 4>>
/// %1 = shader.element %0[%i] : !shader.ptr<function, !shader.array<f32, 4>>, i32
/// ```
#[derive(Op)]
#[op(
    name = "shader.element",
    traits(pure),
    format = "$base `[` $index `]` attr-dict `:` type($base) `,` type($index)"
)]
pub struct Element {
    /// The address of the whole.
    #[operand(Indexable)]
    pub base: Value,
    /// Which element.
    #[operand(AnyOf(I32, Index))]
    pub index: Value,
    /// The address of the element.
    #[result(from(base, element_pointer))]
    pub result: Inferred,
}

constraint! {
    Indexable: Type = "a pointer to an array, a matrix or a vector", |ctx, ty| pointee_of(ctx, ty).and_then(|pointee| elements(ctx, pointee)).is_some();
}

fn element_pointer(ctx: &Context, base: Type) -> Option<Type> {
    let base = base.get::<PointerType>(ctx)?;
    Some(PointerType::get(ctx, base.space, elements(ctx, base.pointee)?.0))
}

/// Whether SPIR-V can pass `value` to a function as it is: a pointer must be to the whole of a variable.
pub(crate) fn can_be_passed(value: ValueRef<'_>, ctx: &Context) -> bool {
    let is_whole = || value.defining_op().is_none_or(|op| op.is::<Var>() || op.is::<super::AddressOf>());
    value.ty().get::<PointerType>(ctx).is_none_or(|pointer| pointer.space.can_be_passed() && is_whole())
}
