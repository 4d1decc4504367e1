//! How `mem2reg` and `sroa` see `llvm.alloca` and what uses it.

use opweave::interfaces::{Access, Part, Variable, VariableAccess};
use opweave::prelude::*;

use super::fold::constant_index;
use super::reinterpret::{Prefix, repeat_byte};
use crate::llvm::intr::*;
use crate::llvm::*;

/// No fill of more bytes becomes a number.
const WIDEST_FILL: u64 = 256;

#[op_interface]
impl<'ir> Variable<'ir> for AllocaRef<'ir> {
    /// No access that a pass knows reaches beyond the first element.
    fn content_type(self) -> Option<Type> {
        (!self.inalloca() && Loadable.accepts(self.ctx(), self.element())).then(|| self.element())
    }

    fn build_initial(op: Id<Self::Def>, b: &mut Builder<'_, '_>) -> Value {
        b.emit(Undef::new(b.get(op).element()))
    }

    fn build_part(op: Id<Self::Def>, b: &mut Builder<'_, '_>, part: Part) -> Option<Value> {
        let whole = b.get(op);
        // An access to the part may count on the alignment of the whole.
        let (len, alignment, pointer) = (whole.len(), whole.alignment(), b.type_of(whole.result()));
        let natural = DataLayout::at(*whole)
            .of(whole.element())
            .and_then(|layout| i64::try_from(layout.alignment).ok());
        let alignment =
            alignment.filter(|&bytes| bytes > 0).or(natural.filter(|_| DataLayout::at(*whole).is_given()));
        Some(b.emit(Alloca { alignment, ..Alloca::new(len, part.ty, pointer) }))
    }
}

fn part_of(ctx: &Context, aggregate: Type, index: i64) -> Option<Part> {
    member_type(ctx, aggregate, index).map(|ty| Part { index: index as u64, ty })
}

/// An access to the first bytes of a variable that cannot be a value. `size` gives their number.
fn in_memory(
    op: OpRef<'_>,
    content: Type,
    size: impl FnOnce(&DataLayout<'_>) -> Option<u64>,
) -> Option<Access> {
    let layout = DataLayout::at(op);
    let size = size(&layout)?;
    let fits = |ty| layout.of(ty).is_some_and(|whole| size <= whole.size);
    match part_of(op.ctx(), content, 0).filter(|first| fits(first.ty)) {
        Some(first) => Some(Access::Part(first)),
        None => fits(content).then_some(Access::Whole),
    }
}

/// A load or a store of another type than the variable's.
fn punned(op: OpRef<'_>, ty: Type, content: Type, as_value: Access) -> Option<Access> {
    match Prefix::of(op, ty, content) {
        Some(_) => Some(as_value),
        None => in_memory(op, content, |layout| Some(layout.of(ty)?.size)),
    }
}

fn prefix(b: &Builder<'_, '_>, op: impl Into<Op>, ty: Type, content: Value) -> Prefix {
    Prefix::of(b.op(op), ty, b.type_of(content)).expect("the access has said that it fits")
}

#[op_interface]
impl<'ir> VariableAccess<'ir> for LoadRef<'ir> {
    fn access(self, _: usize, content: Type) -> Option<Access> {
        let ty = self.type_of(self.result());
        require(!self.volatile())?;
        if ty == content { Some(Access::Load) } else { punned(*self, ty, content, Access::Read) }
    }

    fn promote(op: Id<Self::Def>, b: &mut Builder<'_, '_>, _: usize, content: Value) -> Value {
        let result = b.get(op).result();
        let ty = b.type_of(result);
        let value = prefix(b, op, ty, content).read(b, content, ty);
        b.replace_all_uses(result, value);
        content
    }
}

#[op_interface]
impl<'ir> VariableAccess<'ir> for StoreRef<'ir> {
    fn access(self, operand: usize, content: Type) -> Option<Access> {
        let ty = self.type_of(self.value());
        require(operand == 1 && !self.volatile())?;
        if ty == content {
            Some(Access::Store(self.value()))
        } else {
            punned(*self, ty, content, Access::Update)
        }
    }

    fn promote(op: Id<Self::Def>, b: &mut Builder<'_, '_>, _: usize, content: Value) -> Value {
        let value = b.get(op).value();
        prefix(b, op, b.type_of(value), content).write(b, content, value)
    }
}

/// The part that begins some bytes into an aggregate. Only a given layout says which that is.
fn part_at(gep: GepRef<'_>, content: Type, steps: i64) -> Option<Part> {
    let (ctx, layout) = (gep.ctx(), Some(DataLayout::at(*gep)).filter(DataLayout::is_given)?);
    let offset = layout.of(gep.element())?.stride()?.checked_mul(steps.try_into().ok()?)?;
    let index = match content.get::<ArrayType>(ctx) {
        Some(array) => {
            let stride = layout.of(array.element.0)?.stride()?;
            offset.checked_div(stride).filter(|_| offset.is_multiple_of(stride))?
        }
        None => layout.offsets(content)?.iter().rposition(|&start| start == offset)? as u64,
    };
    part_of(ctx, content, index.try_into().ok()?)
}

/// A part that becomes a variable begins at an aligned address, which shifts what lies inside it by its old offset.
/// This is the most alignment that survives the shift, or `None` if all does.
fn kept_alignment(gep: GepRef<'_>, part: Value) -> Option<i64> {
    let (ctx, element, layout) = (gep.ctx(), gep.element(), DataLayout::at(*gep));
    require(is_aggregate(ctx, gep.defined_by::<AllocaRef<'_>>(part)?.element()))?;
    let step = constant_index(*gep, gep.indices().take(2).last()?).filter(|&step| step != 0)? as u64;
    let offset = || match element.get::<ArrayType>(ctx) {
        _ if gep.indices().count() == 1 => layout.of(element)?.stride()?.checked_mul(step),
        Some(array) => layout.of(array.element.0)?.stride()?.checked_mul(step),
        None => layout.offsets(element)?.get(step as usize).copied(),
    };
    let offset = offset().filter(|_| layout.is_given()).unwrap_or(1);
    1_i64.checked_shl(offset.trailing_zeros()).filter(|&bytes| bytes > 0)
}

/// Lets no access through `pointer`, or through one that is made from it, claim more alignment than `most`.
fn limit_alignment(b: &mut Builder<'_, '_>, pointer: Value, most: i64) {
    let mut pending: Vec<_> = b.value(pointer).users().map(OpRef::id).collect();
    while let Some(id) = pending.pop() {
        let op = b.op(id);
        if op.is::<Load>() || op.is::<Store>() {
            if op.attr("alignment").and_then(|bytes| bytes.to_i64(b.ctx())) > Some(most) {
                let most = Attr::int(b.ctx(), Type::I64, most);
                b.set_attr(id, "alignment", Some(most));
            }
        } else if let Some(derived) = op.results().first() {
            pending.extend(b.value(derived).users().map(OpRef::id));
        } else {
            // Copies and fills keep their claims there, with other mere hints.
            b.set_attr(id, "arg_attrs", None);
        }
    }
}

#[op_interface]
impl<'ir> VariableAccess<'ir> for GepRef<'ir> {
    fn access(self, _: usize, content: Type) -> Option<Access> {
        let ctx = self.ctx();
        require(self.type_of(self.result()).is::<PointerType>(ctx))?;
        let indices: Vec<_> =
            self.indices().map(|index| constant_index(*self, index)).collect::<Option<_>>()?;
        match indices[..] {
            [0, first, ref rest @ ..] if self.element() == content && is_aggregate(ctx, content) => {
                let part = part_of(ctx, content, first)?;
                Some(Access::PartPointer(part, type_at(ctx, part.ty, rest).ok()?))
            }
            _ if indices.iter().all(|&index| index == 0) => Some(Access::Alias),
            [steps] => part_at(self, content, steps).map(|part| Access::PartPointer(part, part.ty)),
            _ => None,
        }
    }

    fn use_part(op: Id<Self::Def>, b: &mut Builder<'_, '_>, _: usize, part: Value) {
        if let Some(kept) = kept_alignment(b.get(op), part) {
            limit_alignment(b, b.get(op).result(), kept);
        }
        let gep = b.get(op);
        let (ty, indices) = (b.type_of(gep.result()), Vec::from_iter(gep.indices()));
        let inner = indices
            .get(1)
            .and_then(|&first| member_type(b.ctx(), gep.element(), constant_index(*gep, first)?));
        let part = if b.type_of(part) == ty { part } else { b.emit(AddrSpaceCast::new(part, ty)) };
        let Some(inner) = inner.filter(|_| indices.len() > 2) else { return b.replace_op(op, &[part]) };
        let (constants, values) =
            split_indices([Mixed::Static(0)].into_iter().chain(indices[2..].iter().copied()));
        b.set(op, Gep::BASE, part);
        b.set(op, Gep::ELEMENT, inner);
        b.set(op, Gep::CONSTANT_INDICES, constants);
        b.set(op, Gep::DYNAMIC_INDICES, values);
    }
}

macro_rules! plain_accesses {
    ($($access:ident: $($view:ident)*;)*) => {$($(
        #[op_interface]
        impl<'ir> VariableAccess<'ir> for $view<'ir> {
            fn access(self, _: usize, _: Type) -> Option<Access> {
                self.results().types().all(|ty| ty.is::<PointerType>(self.ctx())).then_some(Access::$access)
            }
        }
    )*)*};
}

plain_accesses! {
    Alias: BitcastRef AddrSpaceCastRef LaunderInvariantGroupRef StripInvariantGroupRef;
    Marker: LifetimeStartRef LifetimeEndRef DbgDeclareRef DbgValueRef;
}

/// The integer of as many bytes, if a variable that holds `content` has them.
fn filled_type(op: OpRef<'_>, bytes: u64, content: Type) -> Option<Type> {
    let ty = (1..=WIDEST_FILL).contains(&bytes).then(|| Type::int(8 * bytes as u32))?;
    Prefix::of(op, ty, content).map(|_| ty)
}

fn constant_len(op: OpRef<'_>) -> Option<u64> {
    let len = op.operands().get(2).map_or_else(|| op.attr("len"), |len| op.constant_of(len))?;
    len.get::<IntegerAttr>(op.ctx())?.value.to_u64()
}

macro_rules! fills {
    ($($view:ident)*) => {$(
        #[op_interface]
        impl<'ir> VariableAccess<'ir> for $view<'ir> {
            fn access(self, _: usize, content: Type) -> Option<Access> {
                let len = constant_len(*self).filter(|_| !self.volatile())?;
                filled_type(*self, len, content).map(|_| Access::Update).or_else(|| in_memory(*self, content, |_| Some(len)))
            }

            fn promote(op: Id<Self::Def>, b: &mut Builder<'_, '_>, _: usize, content: Value) -> Value {
                let len = constant_len(b.op(op)).expect("the access has a constant length");
                let value = repeat_byte(b, b.get(op).byte(), len as u32);
                prefix(b, op, b.type_of(value), content).write(b, content, value)
            }
        }
    )*};
}

fills!(MemsetRef MemsetInlineRef);

/// Whether a pointer is made from a variable, so that a pass may be changing the ops that use it.
fn is_from_variable(op: OpRef<'_>, pointer: Value) -> bool {
    let source = |op: &OpRef<'_>| op.operands().first().filter(|_| !op.is::<Load>());
    let definition = |value| op.ir().value(value).defining_op();
    let mut chain = std::iter::successors(definition(pointer), |link| definition(source(link)?));
    // A longer chain may be a cycle in unreachable code.
    chain.by_ref().take(64).any(OpRef::is::<Alloca>) || chain.next().is_some()
}

macro_rules! copies {
    ($($view:ident)*) => {$(
        #[op_interface]
        impl<'ir> VariableAccess<'ir> for $view<'ir> {
            fn access(self, operand: usize, content: Type) -> Option<Access> {
                let len = constant_len(*self).filter(|_| !self.volatile())?;
                let is_whole = Prefix::of(*self, content, content).is_some() && DataLayout::at(*self).bits(content) == len.checked_mul(8);
                match is_whole && !is_from_variable(*self, self.operands().at(1 - operand)) {
                    true => Some(if operand == 0 { Access::Update } else { Access::Read }),
                    false => in_memory(*self, content, |_| Some(len)),
                }
            }

            fn promote(op: Id<Self::Def>, b: &mut Builder<'_, '_>, operand: usize, content: Value) -> Value {
                let (source, target, alignment) = (b.get(op).source(), b.get(op).target(), Some(1));
                if operand == 0 {
                    return b.emit(Load { alignment, ..Load::new(source, b.type_of(content)) });
                }
                b.insert(Store { alignment, ..Store::new(content, target) });
                content
            }
        }
    )*};
}

copies!(MemcpyRef MemmoveRef MemcpyInlineRef);
