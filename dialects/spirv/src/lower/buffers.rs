//! Gives two kinds of buffer another type.
//!
//! - A bare runtime array goes into a struct, since only a struct can be asked for its length.
//! - A uniform buffer whose layout Vulkan 1.1 refuses, such as one with a matrix of two rows, becomes an array of
//!   four words each. Every load then computes its own offsets, so the bytes stay where the host puts them.

use foldhash::HashMap;
use opweave::prelude::*;
use opweave_standard::arith;
use opweave_vector as vector;

use super::word;
use crate::shader::{
    AddressOf, AddressSpace, ArrayType, Bitcast, Construct, Contents, Element, ElementRef, Global, GlobalRef,
    Lanes, Layout, Load, Member, MemberRef, PointerType, StructType, elements, part_count, part_type,
};

/// A load of more bytes is not taken apart. Few devices can bind more.
const LARGEST_LOAD: u32 = 1 << 16;

/// `addresses` are all those inside `root`.
pub(super) fn reshape(ir: &mut Ir<'_>, root: Op, addresses: &[Id<AddressOf>]) -> Result<(), Diagnostic> {
    let globals =
        ir.op(root).regions().iter().flat_map(RegionRef::ops).filter_map(OpRef::cast::<GlobalRef<'_>>);
    let changed: HashMap<Name, (Id<Global>, Type)> =
        globals.filter_map(|global| Some((global.sym_name(), (global.id(), new_type(global)?)))).collect();
    if changed.is_empty() {
        return Ok(());
    }
    changed.values().for_each(|&(global, ty)| ir.set(global, Global::POINTER_TYPE, ty));
    for &old in addresses {
        let address = ir.get(old);
        let Some(&(_, ty)) = changed.get(&address.global()) else { continue };
        if address.ancestors().take_while(|op| op.id() != root).any(|op| op.has(Traits::SYMBOL_TABLE)) {
            continue;
        }
        let mut b = Builder::before(ir, old);
        let new = b.emit(AddressOf::new(FlatSymbolRef(b.get(old).global()), ty));
        match b.op(old).type_as::<PointerType>(new).space {
            AddressSpace::Uniform => read_by_words(&mut b, old.into(), new)?,
            _ => _ = b.replace_with(old, Member::new(new, 0)),
        }
    }
    Ok(())
}

fn new_type(global: GlobalRef<'_>) -> Option<Type> {
    let (ctx, &PointerType { space, pointee }) = (global.ctx(), global.pointer());
    require(space.is_buffer())?;
    let layout = Layout::of(ctx, pointee)?;
    let pointee = if space == AddressSpace::Uniform && layout.contents.contains(Contents::OFF_GRID) {
        ctx.ty(ArrayType::new(ctx, Lanes::ty(ctx, 4, Type::I32), Some(layout.size.div_ceil(16))).ok()?)
    } else {
        require(!layout.is_sized() && pointee.is::<ArrayType>(ctx))?;
        ctx.ty(StructType::new(ctx, &[pointee]).ok()?)
    };
    Some(PointerType::get(ctx, space, pointee))
}

/// A position in a buffer, in bytes: the sum of both parts.
#[derive(Clone, Copy, Default)]
struct Offset {
    fixed: u32,
    computed: Option<Value>,
}

impl Offset {
    /// The position of a part of the `whole` that is here.
    fn of_part(self, ctx: &Context, whole: Type, index: u32) -> Self {
        let distance = match whole.get::<StructType>(ctx) {
            Some(structure) => structure.members()[index as usize].offset,
            None => index * stride(ctx, whole),
        };
        Self { fixed: self.fixed + distance, ..self }
    }

    /// Which of the pieces of `size` bytes it is in, counted from the last multiple of `period`.
    fn piece(self, b: &mut Builder<'_, '_>, size: u32, period: Option<u32>) -> Value {
        let Some(computed) = self.computed else {
            return word(b, period.map_or(self.fixed, |period| self.fixed % period) / size);
        };
        let (fixed, size) = (word(b, self.fixed), word(b, size));
        let mut bytes = b.emit(arith::AddI::new(computed, fixed));
        if let Some(period) = period.map(|period| word(b, period)) {
            bytes = b.emit(arith::RemUI::new(bytes, period));
        }
        b.emit(arith::DivUI::new(bytes, size))
    }
}

fn stride(ctx: &Context, whole: Type) -> u32 {
    elements(ctx, whole).and_then(|(element, _)| Layout::of(ctx, element)).map_or(0, Layout::stride)
}

/// Replaces the loads through `address`, and through the pointers made from it, by loads from `words`.
fn read_by_words(b: &mut Builder<'_, '_>, address: Op, words: Value) -> Result<(), Diagnostic> {
    let (ctx, mut pointers, mut next) = (b.ctx(), vec![(address, Offset::default())], 0);
    while let Some(&(op, offset)) = pointers.get(next) {
        next += 1;
        let pointer = b.op(op).results().at(0);
        let pointee = b.op(op).type_as::<PointerType>(pointer).pointee;
        for user in b.value(pointer).users().map(OpRef::id).collect::<Vec<_>>() {
            b.go_before(user);
            b.location = b.op(user).location();
            let view = b.op(user);
            if let Some(member) = view.cast::<MemberRef<'_>>() {
                pointers.push((user, offset.of_part(ctx, pointee, member.index() as u32)));
            } else if let Some(mut index) = view.cast().map(ElementRef::index) {
                if b.type_of(index) == Type::INDEX {
                    index = b.emit(arith::IndexCastUI::new(index, Type::I32));
                }
                let stride = word(b, stride(ctx, pointee));
                let distance = b.emit(arith::MulI::new(index, stride));
                let sum =
                    offset.computed.map_or(distance, |before| b.emit(arith::AddI::new(before, distance)));
                pointers.push((user, Offset { computed: Some(sum), ..offset }));
            } else {
                ensure!(
                    view,
                    view.is::<Load>(),
                    "cannot take a pointer into a uniform buffer that is read word by word"
                );
                let is_small = Layout::of(ctx, pointee).is_some_and(|layout| layout.size <= LARGEST_LOAD);
                ensure!(view, is_small, "reads more than 64 KiB at once from a uniform buffer");
                let value = read(b, words, pointee, offset);
                b.replace_op(user, &[value]);
            }
        }
    }
    pointers.into_iter().rev().for_each(|(op, _)| b.erase(op));
    Ok(())
}

/// This recurses no deeper than types nest.
fn read(b: &mut Builder<'_, '_>, words: Value, ty: Type, offset: Offset) -> Value {
    let ctx = b.ctx();
    if let Some(count) = part_count(ctx, ty) {
        let parts = (0..count).filter_map(|index| {
            Some(read(b, words, part_type(ctx, ty, index)?, offset.of_part(ctx, ty, index)))
        });
        let parts = parts.collect();
        return match ty.is::<VectorType>(ctx) {
            true => b.emit(vector::FromElements::new(parts, ty)),
            false => b.emit(Construct::new(parts, ty)),
        };
    }
    match ty.bit_width().unwrap_or(32) / 8 {
        8 => {
            let halves = read(b, words, Lanes::ty(ctx, 2, Type::I32), offset);
            b.emit(Bitcast::new(halves, ty))
        }
        4 => {
            let (row, column) = (offset.piece(b, 16, None), offset.piece(b, 4, Some(16)));
            let row = b.emit(Element::new(words, row));
            let pointer = b.emit(Element::new(row, column));
            let bits = b.emit(Load::new(pointer));
            if ty == Type::I32 { bits } else { b.emit(Bitcast::new(bits, ty)) }
        }
        size => {
            let (bits, lane) = (read(b, words, Type::I32, offset), offset.piece(b, size, Some(4)));
            let source = b.emit(Bitcast::new(bits, Lanes::ty(ctx, 4 / size, ty)));
            let lane = b.emit(arith::IndexCastUI::new(lane, Type::INDEX));
            b.emit(vector::Extract { source, position: vec![lane.into()], result: ty })
        }
    }
}
