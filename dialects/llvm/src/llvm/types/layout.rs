//! The sizes and alignments of types under a data layout.

use std::cell::RefCell;

use foldhash::HashMap;
use opweave::prelude::*;

use super::{ArrayType, PointerType, PpcFp128Type, StructType, lanes_of};
use crate::dlti::{self, Entries, Entry, HasLayout, Key};

/// A pointer's size and required alignment in bits, where no entry says otherwise.
const DEFAULT_POINTER: (u64, u64) = (64, 64);
/// Types that nest deeper are taken to have no size, as one that holds itself has none.
const DEEPEST: u32 = 64;

/// The room that a value takes in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The bytes that a store writes.
    pub size: u64,
    /// The bytes of which its address must be a multiple.
    pub alignment: u64,
}

impl Layout {
    /// The bytes from one element of an array to the next.
    pub fn stride(self) -> Option<u64> {
        self.size.checked_next_multiple_of(self.alignment)
    }
}

/// The data layout at some op. What it does not say is as LLVM has it by default.
///
/// ```
/// use opweave::prelude::*;
/// use opweave_llvm::llvm::DataLayout;
///
/// let ctx = Context::new(&[&opweave_llvm::DIALECT]);
/// let ir = Ir::parse(&ctx, "module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>>} {}").unwrap();
/// let pair = Type::parse(&ctx, "!llvm.struct<(i8, i64)>").unwrap();
/// assert_eq!(DataLayout::at(ir.root()).offsets(pair), Some(vec![0, 8]));
/// ```
pub struct DataLayout<'c> {
    ctx: &'c Context,
    /// The innermost first.
    entries: Vec<Entry>,
    known: RefCell<HashMap<Type, Option<Layout>>>,
}

impl<'c> DataLayout<'c> {
    /// The layout that the `dlti.dl_spec` of `op` and of the ops around it give.
    pub fn at(op: OpRef<'c>) -> Self {
        let entries = dlti::layouts_around(op).flat_map(|entries| &entries.0).copied().collect();
        Self { ctx: op.ctx(), entries, known: RefCell::default() }
    }

    /// The size and alignment of a type, unless it has no fixed size.
    pub fn of(&self, ty: Type) -> Option<Layout> {
        self.nested(ty, 0)
    }

    /// Where each member of a struct begins, in bytes.
    pub fn offsets(&self, ty: Type) -> Option<Vec<u64>> {
        self.place_members(ty.get(self.ctx)?, 0).map(|(offsets, _)| offsets)
    }

    /// Whether any op says something about the layout.
    pub fn is_given(&self) -> bool {
        !self.entries.is_empty()
    }

    /// Whether the most significant byte of a number comes first.
    pub fn is_big_endian(&self) -> bool {
        let key = Key::Name(Name::new(self.ctx, "dlti.endianness"));
        let order = self.entries.iter().find(|entry| entry.key == key);
        order.and_then(|entry| String::view(self.ctx, entry.value)).is_some_and(|order| order == "big")
    }

    fn nested(&self, ty: Type, depth: u32) -> Option<Layout> {
        if let Some(&known) = self.known.borrow().get(&ty) {
            return known;
        }
        let layout = (depth < DEEPEST).then(|| self.compute(ty, depth)).flatten();
        self.known.borrow_mut().insert(ty, layout);
        layout
    }

    fn compute(&self, ty: Type, depth: u32) -> Option<Layout> {
        let ctx = self.ctx;
        if let Some(array) = ty.get::<ArrayType>(ctx) {
            let element = self.nested(array.element.0, depth + 1)?;
            return Some(Layout { size: element.stride()?.checked_mul(array.len)?, ..element });
        }
        if let Some(record) = ty.get::<StructType>(ctx) {
            return self.place_members(record, depth).map(|(_, layout)| layout);
        }
        let size = self.bits(ty)?.div_ceil(8);
        let alignment = match (ty.get::<PointerType>(ctx), ty.int_width()) {
            (Some(pointer), _) => pointer_layout(ctx, &self.entries, *pointer).1 / 8,
            (_, Some(width)) => self.integer_alignment(width),
            _ => self
                .alignments()
                .find(|&(key, _)| key == ty)
                .map_or(size.checked_next_power_of_two()?, |(_, bytes)| bytes),
        };
        Some(Layout { size, alignment: alignment.max(1) })
    }

    /// The bits of a number, a pointer or a vector of fixed length.
    pub fn bits(&self, ty: Type) -> Option<u64> {
        match (ty.get::<PointerType>(self.ctx), lanes_of(self.ctx, ty)) {
            (Some(pointer), _) => Some(pointer_layout(self.ctx, &self.entries, *pointer).0),
            (_, Some((lanes, lane))) => self.bits(lane)?.checked_mul(lanes.fixed()?.try_into().ok()?),
            _ if ty.is::<PpcFp128Type>(self.ctx) => Some(128),
            _ => ty.bit_width().map(u64::from),
        }
    }

    /// Each type that has an entry, with the first number of that in bytes.
    fn alignments(&self) -> impl Iterator<Item = (Type, u64)> {
        self.entries.iter().filter_map(|entry| match entry.key {
            Key::Type(ty) => Some((ty, dlti::numbers_of(self.ctx, entry.value)?.first()? / 8)),
            Key::Name(_) => None,
        })
    }

    /// That of the narrowest listed integer that is as wide, or else of the widest.
    fn integer_alignment(&self, width: u32) -> u64 {
        let given = self.alignments().filter_map(|(ty, bytes)| Some((ty.int_width()?, bytes)));
        let listed: Vec<_> = given.chain([(8, 1), (16, 2), (32, 4), (64, 4)]).collect();
        let rank = |&&(other, _): &&(u32, u64)| (other < width, other.abs_diff(width));
        listed.iter().min_by_key(rank).map_or(1, |&(_, bytes)| bytes)
    }

    fn place_members(&self, record: &StructType, depth: u32) -> Option<(Vec<u64>, Layout)> {
        let members = record.members()?;
        let least = self.alignments().find(|(ty, _)| ty.is::<StructType>(self.ctx) && !members.is_packed);
        let mut whole = Layout { size: 0, alignment: least.map_or(1, |(_, bytes)| bytes.max(1)) };
        let mut offsets = Vec::with_capacity(members.types.len());
        for &ty in &members.types {
            let member = self.nested(ty, depth + 1)?;
            let alignment = if members.is_packed { 1 } else { member.alignment };
            let offset = whole.size.checked_next_multiple_of(alignment)?;
            whole = Layout {
                size: offset.checked_add(member.stride()?)?,
                alignment: whole.alignment.max(alignment),
            };
            offsets.push(offset);
        }
        Some((offsets, Layout { size: whole.stride()?, ..whole }))
    }
}

/// The size and the required alignment in bits. An address space without an entry is like the default one.
fn pointer_layout(ctx: &Context, entries: &[Entry], pointer: PointerType) -> (u64, u64) {
    let listed = |pointer| {
        let key = Key::Type(ctx.ty(pointer));
        size_and_alignment(ctx, entries.iter().find(|entry| entry.key == key)?.value)
    };
    listed(pointer).or_else(|| listed(PointerType::default())).unwrap_or(DEFAULT_POINTER)
}

fn size_and_alignment(ctx: &Context, value: Attr) -> Option<(u64, u64)> {
    match dlti::numbers_of(ctx, value)?[..] {
        [size, alignment, ..] => Some((size, alignment)),
        _ => None,
    }
}

fn outer_entry<T: opweave::entity::TypeDef>(ctx: &Context, outer: &Entries) -> Option<Attr> {
    outer
        .0
        .iter()
        .find(|entry| matches!(entry.key, Key::Type(ty) if ty.is::<T>(ctx)))
        .map(|entry| entry.value)
}

#[type_interface]
impl HasLayout for PointerType {
    fn check_layout(&self, ctx: &Context, value: Attr) -> Result<(), String> {
        match dlti::numbers_of(ctx, value).as_deref() {
            Some([_, required, preferred, ..]) if required <= preferred => Ok(()),
            Some([_, _, _, ..]) => Err("a preferred alignment cannot be less than the required one".into()),
            _ => {
                Err("a pointer takes its size, two alignments and perhaps the width of an index, as `i64`"
                    .into())
            }
        }
    }

    fn fits_layout(&self, ctx: &Context, value: Attr, outer: &Entries) -> bool {
        let (old_size, old_alignment) = pointer_layout(ctx, &outer.0, *self);
        let fits = |(size, alignment)| size == old_size && old_alignment.is_multiple_of(alignment);
        outer_entry::<Self>(ctx, outer).is_none() || size_and_alignment(ctx, value).is_some_and(fits)
    }
}

#[type_interface]
impl HasLayout for StructType {
    fn check_layout(&self, ctx: &Context, value: Attr) -> Result<(), String> {
        match self.types() {
            [] => dlti::check_alignments(ctx, value),
            _ => Err("`!llvm.struct<()>` stands for all structs, and no other has an entry".into()),
        }
    }

    fn fits_layout(&self, ctx: &Context, value: Attr, outer: &Entries) -> bool {
        let alignment = |value| dlti::numbers_of(ctx, value)?.first().copied();
        let both = outer_entry::<Self>(ctx, outer).and_then(alignment).zip(alignment(value));
        both.is_none_or(|(old, new)| old.is_multiple_of(new))
    }
}

#[type_interface]
impl HasLayout for ArrayType {
    fn check_layout(&self, _: &Context, _: Attr) -> Result<(), String> {
        Ok(())
    }
}
