//! Constants of a shaped type whose elements are numbers.
//!
//! Elements are stored little-endian in whole bytes, with unused bits clear. If all are equal only one is
//! stored, so equal constants have equal bytes and a splat costs nothing to hold.

use super::{Attr, FloatAttr, IntegerAttr, retype};
use crate::Context;
use crate::entity::{AttrDef, Child, Entity, Replacements};
use crate::number::{ApFloat, ApInt};
use crate::types::{ComplexType, Dim, Type};

/// `dense<[1, 2]> : vector<2xi32>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseElements {
    ty: Type,
    /// The element type, or the type of its parts if that is complex.
    pub(crate) scalar: Type,
    pub(crate) is_complex: bool,
    len: u64,
    bytes: Vec<u8>,
}

impl DenseElements {
    /// A constant without data yet, if `ty` has a static shape and numbers as elements.
    pub(crate) fn of_type(ctx: &Context, ty: Type) -> Option<Self> {
        let element = ty.element(ctx);
        let complex = element.get::<ComplexType>(ctx);
        let scalar = Some(complex.map_or(element, |complex| complex.0)).filter(|ty| ty.is_number())?;
        let len = Dim::product(ty.dims(ctx)?)? as u64;
        Some(Self { ty, scalar, is_complex: complex.is_some(), len, bytes: Vec::new() })
    }

    /// Gives it data: one element, or all.
    pub(crate) fn with_bytes(mut self, mut bytes: Vec<u8>) -> Option<Self> {
        let size = self.element_size();
        if bytes.len() != size && Some(bytes.len() as u64) != self.len.checked_mul(size as u64) {
            return None;
        }
        if let spare @ 1.. = self.scalar_size() * 8 - self.width() as usize {
            let keep = (0xFF_u16 >> spare) as u8;
            bytes.chunks_mut(self.scalar_size()).filter_map(<[u8]>::last_mut).for_each(|top| *top &= keep);
        }
        if bytes.len() > size && bytes[size..] == bytes[..bytes.len() - size] {
            bytes.truncate(size);
        }
        bytes.shrink_to_fit();
        self.bytes = bytes;
        Some(self)
    }

    /// Gives it data in the layout of MLIR's hexadecimal form, where `i1` elements are single bits.
    pub(crate) fn with_packed(self, packed: Vec<u8>) -> Option<Self> {
        if !self.packs_bits() {
            return self.with_bytes(packed);
        }
        let bytes = match packed[..] {
            [byte @ (0x00 | 0xFF)] => vec![byte],
            _ if packed.len() as u64 != self.len.div_ceil(8) => return None,
            _ => (0..self.len as usize).map(|bit| packed[bit / 8] >> (bit % 8)).collect(),
        };
        self.with_bytes(bytes)
    }

    /// A constant from the little-endian bytes of one element or of all, each padded to whole bytes.
    ///
    /// `None` if `ty` has no static shape, its elements are no numbers, or the size is wrong.
    pub fn from_bytes(ctx: &Context, ty: Type, bytes: Vec<u8>) -> Option<Self> {
        Self::of_type(ctx, ty)?.with_bytes(bytes)
    }

    /// A constant from one integer or from all; `None` unless they fit `ty`.
    pub fn from_ints(ctx: &Context, ty: Type, values: impl IntoIterator<Item = ApInt>) -> Option<Self> {
        let dense = Self::of_type(ctx, ty).filter(|dense| dense.scalar.is_int_or_index())?;
        let mut bytes = Vec::new();
        for value in values {
            push_int(&mut bytes, &Some(value).filter(|value| value.width() == dense.width())?);
        }
        dense.with_bytes(bytes)
    }

    /// A constant from one float or from all; `None` unless they fit `ty`.
    pub fn from_floats(ctx: &Context, ty: Type, values: impl IntoIterator<Item = ApFloat>) -> Option<Self> {
        let dense = Self::of_type(ctx, ty)?;
        let mut bytes = Vec::new();
        for value in values {
            push_float(&mut bytes, Some(value).filter(|value| Type::float(value.format()) == dense.scalar)?);
        }
        dense.with_bytes(bytes)
    }

    /// A constant from one integer or float attribute or from all; `None` unless they fit `ty`.
    pub fn from_attrs(ctx: &Context, ty: Type, values: impl IntoIterator<Item = Attr>) -> Option<Self> {
        let dense = Self::of_type(ctx, ty)?;
        let mut bytes = Vec::new();
        for value in values {
            match value.get::<IntegerAttr>(ctx) {
                _ if value.ty(ctx) != Some(dense.scalar) => return None,
                Some(int) => push_int(&mut bytes, &int.value),
                None => push_float(&mut bytes, value.get::<FloatAttr>(ctx)?.0),
            }
        }
        dense.with_bytes(bytes)
    }

    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The number of elements, with each scalable dimension at its smallest.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether there is no element.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether one element stands for all.
    pub fn is_splat(&self) -> bool {
        self.bytes.len() == self.element_size()
    }

    /// The stored bytes: those of one element for a splat.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The number of bytes that one element is stored in.
    pub fn element_size(&self) -> usize {
        self.scalar_size() << usize::from(self.is_complex)
    }

    /// The stored integers, if the elements are integers or indices: one for a splat, and otherwise all.
    pub fn stored_ints(&self) -> Option<impl ExactSizeIterator<Item = ApInt> + Clone> {
        let ints =
            self.bytes.chunks(self.scalar_size()).map(|bytes| ApInt::from_le_bytes(self.width(), bytes));
        (self.scalar.is_int_or_index() && !self.is_complex).then_some(ints)
    }

    /// The stored floats, if the elements are floats: one for a splat, and otherwise all.
    pub fn stored_floats(&self) -> Option<impl ExactSizeIterator<Item = ApFloat> + Clone> {
        let format = self.scalar.float_format().filter(|_| !self.is_complex)?;
        Some(
            self.bytes
                .chunks(self.scalar_size())
                .map(move |bytes| ApFloat::from_bits(format, bits_of(bytes))),
        )
    }

    /// Every element, if they are integers or indices. A splat repeats its one.
    pub fn ints(&self) -> Option<impl Iterator<Item = ApInt>> {
        Some(self.stored_ints()?.cycle().take(self.len as usize))
    }

    /// The element at a row-major index as an integer or float attribute. `None` if it is complex or absent.
    pub fn element(&self, ctx: &Context, index: u64) -> Option<Attr> {
        let bytes = (index < self.len && !self.is_complex).then(|| self.element_bytes(index))?;
        Some(match self.scalar.float_format() {
            Some(format) => ctx.attr(FloatAttr(ApFloat::from_bits(format, bits_of(bytes)))),
            None => {
                ctx.attr(IntegerAttr { ty: self.scalar, value: ApInt::from_le_bytes(self.width(), bytes) })
            }
        })
    }

    fn width(&self) -> u32 {
        self.scalar.storage_width().unwrap_or(0)
    }

    pub(crate) fn scalar_size(&self) -> usize {
        self.width().div_ceil(8).max(1) as usize
    }

    pub(crate) fn packs_bits(&self) -> bool {
        self.width() == 1 && !self.is_complex
    }

    pub(crate) fn element_bytes(&self, index: u64) -> &[u8] {
        let start = if self.is_splat() { 0 } else { index as usize * self.element_size() };
        &self.bytes[start..start + self.element_size()]
    }
}

pub(crate) fn bits_of(bytes: &[u8]) -> u128 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte))
}

pub(crate) fn push_int(bytes: &mut Vec<u8>, value: &ApInt) {
    if value.width() == 0 { bytes.push(0) } else { value.write_le_bytes(bytes) }
}

#[inline]
pub(crate) fn push_float(bytes: &mut Vec<u8>, value: ApFloat) {
    bytes.extend_from_slice(&value.bits().to_le_bytes()[..value.format().width().div_ceil(8) as usize]);
}

impl AttrDef for DenseElements {}

impl Entity for DenseElements {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.ty.into());
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let ty = new.ty(self.ty);
        let copy = retype::dense(new.ctx(), self, ty)?;
        new.finish_attr(copy)
    }
}
