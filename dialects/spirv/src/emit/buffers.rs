//! The types that buffers hold, and the loads and stores that go between those and the types of values.
//!
//! Vulkan demands offsets and strides in a buffer and forbids them elsewhere, so an array or a struct is two types in
//! SPIR-V. A value always has the one without a layout.

use opweave::prelude::*;
use smallvec::SmallVec;
use spirv::{Decoration, Op, Word};

use super::{EmitResult, Writer};
use crate::shader::{
    AddressSpace, ArrayType, Lanes, Layout, MatrixType, PointerType, StructMember, StructType, part_count,
    part_type,
};

/// An array of more bytes is copied by a loop.
const LARGEST_UNROLLED: u32 = 256;

fn is_aggregate(ctx: &Context, ty: Type) -> bool {
    !ty.is_int_or_index() && !ty.is_float() && (ty.is::<StructType>(ctx) || ty.is::<ArrayType>(ctx))
}

impl Writer<'_> {
    /// The id of the type that a pointer points to.
    pub(super) fn pointee_type(&mut self, pointer: PointerType) -> EmitResult<Word> {
        match pointer.space.is_buffer() {
            true => self.buffer_type(pointer.pointee),
            false => self.ty(self.stored(pointer)),
        }
    }

    /// The type that stands in memory for a scalar or a vector. Outside the shader an `index` has 32 bits.
    fn stored(&self, PointerType { space, pointee }: PointerType) -> Type {
        let is_outside = space.is_buffer() || matches!(space, AddressSpace::Input | AddressSpace::Output);
        if is_outside { self.with_narrow_index(pointee) } else { pointee }
    }

    /// This recurses no deeper than types nest.
    fn buffer_type(&mut self, ty: Type) -> EmitResult<Word> {
        let ctx = self.ctx();
        if !is_aggregate(ctx, ty) {
            return self.ty(self.with_narrow_index(ty));
        }
        if let Some(&id) = self.tables.buffer_types.get(&ty) {
            return Ok(id);
        }
        let id = if let Some(array) = ty.get::<ArrayType>(ctx) {
            let element = self.buffer_type(array.element())?;
            let id = self.array_type(element, array.length())?;
            self.decorate(id, Decoration::ArrayStride, &[array.stride()]);
            id
        } else {
            let structure = ty.get::<StructType>(ctx).expect("it is an aggregate");
            self.buffer_struct(structure.members(), !structure.layout().is_sized())?
        };
        self.tables.buffer_types.insert(ty, id);
        Ok(id)
    }

    /// Declares a struct with offsets. A block is the whole of a buffer.
    pub(super) fn buffer_struct(&mut self, members: &[StructMember], is_block: bool) -> EmitResult<Word> {
        let ctx = self.ctx();
        let types = members.iter().map(|member| self.buffer_type(member.ty));
        let types: SmallVec<[Word; 8]> = types.collect::<EmitResult<_>>()?;
        let id = self.distinct_type(Op::TypeStruct, &types);
        if is_block {
            self.decorate(id, Decoration::Block, &[]);
        }
        for (index, member) in (0..).zip(members) {
            let mut decorate = |decoration: Decoration, operands: &[Word]| {
                self.out.decorations.push(Op::MemberDecorate, [id, index, decoration as Word], operands);
            };
            decorate(Decoration::Offset, &[member.offset]);
            let nested = std::iter::successors(Some(member.ty), |ty| ty.get(ctx).map(ArrayType::element));
            if let Some(matrix) = nested.last().and_then(|innermost| innermost.get::<MatrixType>(ctx)) {
                let stride = Layout::of(ctx, matrix.column(ctx)).map_or(0, Layout::stride);
                decorate(Decoration::ColMajor, &[]);
                decorate(Decoration::MatrixStride, &[stride]);
            }
        }
        Ok(id)
    }

    /// Reads what `address`, of type `pointer`, points to.
    pub fn load(&mut self, pointer: PointerType, address: Word) -> EmitResult<Word> {
        let (ctx, ty) = (self.ctx(), pointer.pointee);
        if !pointer.space.is_buffer() || !is_aggregate(ctx, ty) {
            let stored = self.stored(pointer);
            let loaded = self.compute(Op::Load, stored, &[address])?;
            return self.resize_index(loaded, stored, ty);
        }
        if self.can_copy_logically(ty) {
            let (stored, loaded) = (self.buffer_type(ty)?, self.fresh_id());
            self.instruction(Op::Load, &[stored, loaded, address]);
            return self.compute(Op::CopyLogical, ty, &[loaded]);
        }
        if let Some(array) = long_array(ctx, ty) {
            let copy = self.local_variable(PointerType::get(ctx, AddressSpace::Function, ty), None)?;
            self.copy_elements(array, (pointer.space, address), (AddressSpace::Function, copy))?;
            return self.compute(Op::Load, ty, &[copy]);
        }
        let parts = (0..part_count(ctx, ty).unwrap_or(0)).map(|index| {
            let (part, address) = self.part_address(pointer, address, index)?;
            self.load(part, address)
        });
        let parts: SmallVec<[Word; 8]> = parts.collect::<EmitResult<_>>()?;
        self.compute(Op::CompositeConstruct, ty, &parts)
    }

    /// Writes `value` to where `address`, of type `pointer`, points.
    pub fn store(&mut self, pointer: PointerType, address: Word, value: Word) -> EmitResult {
        let (ctx, ty) = (self.ctx(), pointer.pointee);
        if !pointer.space.is_buffer() || !is_aggregate(ctx, ty) {
            let stored = self.resize_index(value, ty, self.stored(pointer))?;
            self.instruction(Op::Store, &[address, stored]);
        } else if self.can_copy_logically(ty) {
            let (stored, copy) = (self.buffer_type(ty)?, self.fresh_id());
            self.instruction(Op::CopyLogical, &[stored, copy, value]);
            self.instruction(Op::Store, &[address, copy]);
        } else if let Some(array) = long_array(ctx, ty) {
            let copy = self.local_variable(PointerType::get(ctx, AddressSpace::Function, ty), Some(value))?;
            self.copy_elements(array, (AddressSpace::Function, copy), (pointer.space, address))?;
        } else {
            for index in 0..part_count(ctx, ty).unwrap_or(0) {
                let (part, address) = self.part_address(pointer, address, index)?;
                let value = self.compute(Op::CompositeExtract, part.pointee, &[value, index])?;
                self.store(part, address, value)?;
            }
        }
        Ok(())
    }

    /// Whether one instruction converts between the two forms of `ty`. They must differ in nothing but layout.
    fn can_copy_logically(&mut self, ty: Type) -> bool {
        // Declaring the type settles how wide an `index` is, if it holds one.
        self.minor_version >= 4 && self.ty(ty).is_ok() && !self.has_wide_index()
    }

    fn part_address(
        &mut self,
        whole: PointerType,
        address: Word,
        index: u32,
    ) -> EmitResult<(PointerType, Word)> {
        // Structs of structs can have more parts than a module has ids.
        self.check_limits()?;
        let pointee = part_type(self.ctx(), whole.pointee, index).expect("the index is that of a part");
        let (part, index) = (PointerType { pointee, ..whole }, self.word(index)?);
        Ok((part, self.compute(Op::AccessChain, self.ctx().ty(part), &[address, index])?))
    }

    /// Writes a loop that copies an array from one address to another.
    fn copy_elements(
        &mut self,
        array: &ArrayType,
        from: (AddressSpace, Word),
        to: (AddressSpace, Word),
    ) -> EmitResult {
        let (zero, one, length) = (self.word(0)?, self.word(1)?, self.word(array.length().unwrap_or(0))?);
        let (labels, carried) = self.begin_loop([(Type::I32, zero)])?;
        let index = carried[0];
        let goes_on = self.compute(Op::ULessThan, Type::I1, &[index, length])?;
        self.continue_if(goes_on, labels);
        self.deeper(self.exits, |w| {
            let mut element = |(space, address)| {
                let pointer = PointerType { space, pointee: array.element() };
                w.compute(Op::AccessChain, w.ctx().ty(pointer), &[address, index]).map(|id| (pointer, id))
            };
            let ((source, from), (target, to)) = (element(from)?, element(to)?);
            let value = w.load(source, from)?;
            w.store(target, to, value)
        })?;
        let next = self.compute(Op::IAdd, Type::I32, &[index, one])?;
        self.end_loop(labels, &[next]);
        Ok(())
    }

    /// `ty` with `i32` in place of `index`, if it is a scalar or a vector.
    pub(super) fn with_narrow_index(&self, ty: Type) -> Type {
        match Lanes::of(self.ctx(), ty) {
            Some(Lanes { count, scalar: Type::INDEX }) => Lanes::ty(self.ctx(), count, Type::I32),
            _ => ty,
        }
    }

    /// Converts between a type and the same [`with_narrow_index`](Self::with_narrow_index).
    pub(super) fn resize_index(&mut self, value: Word, from: Type, to: Type) -> EmitResult<Word> {
        if from == to || self.ty(from)? == self.ty(to)? {
            Ok(value)
        } else {
            self.compute(Op::SConvert, to, &[value])
        }
    }
}

fn long_array(ctx: &Context, ty: Type) -> Option<&ArrayType> {
    ty.get::<ArrayType>(ctx).filter(|array| array.layout().size > LARGEST_UNROLLED)
}
