//! Declares constants, each once, and builds composites.

use opweave::prelude::*;
use opweave::types::Signedness;
use smallvec::SmallVec;
use spirv::{Op, Word};

use super::{EmitResult, Writer};
use crate::shader::Lanes;

impl Writer<'_> {
    fn merged_constant(&mut self, op: Op, ty: Type, operands: &[Word]) -> EmitResult<Word> {
        let ty = self.ty(ty)?;
        let (id, is_new) = self.merged(op, Some(ty), operands);
        if is_new {
            self.tables.constant_ids.resize(id as usize, false);
            self.tables.constant_ids.push(true);
        }
        Ok(id)
    }

    pub(super) fn is_constant(&self, id: Word) -> bool {
        self.tables.constant_ids.get(id as usize) == Some(&true)
    }

    /// The `i32` constant with these bits.
    pub fn word(&mut self, bits: u32) -> EmitResult<Word> {
        self.merged_constant(Op::Constant, Type::I32, &[bits])
    }

    /// The constant of any sized type whose bits are all zero.
    pub fn zero(&mut self, ty: Type) -> EmitResult<Word> {
        self.merged_constant(Op::ConstantNull, ty, &[])
    }

    /// The scalar or vector constant that has the low end of `bits` in each lane.
    pub fn splat(&mut self, ty: Type, bits: u64) -> EmitResult<Word> {
        let lanes = self.lanes(ty)?;
        let (scalar, width) = (lanes.scalar, self.width(lanes.scalar));
        let raised = bits << (64 - width);
        let bits = match scalar.signedness() {
            Some(Signedness::Signed) => (raised as i64 >> (64 - width)) as u64,
            _ => raised >> (64 - width),
        };
        let lane = match width {
            1 => self.merged_constant(
                if bits == 0 { Op::ConstantFalse } else { Op::ConstantTrue },
                scalar,
                &[],
            ),
            64 => self.merged_constant(Op::Constant, scalar, &[bits as Word, (bits >> 32) as Word]),
            _ => self.merged_constant(Op::Constant, scalar, &[bits as Word]),
        }?;
        self.vector(ty, &[lane; 4][..lanes.count as usize])
    }

    /// The scalar or vector constant that has the float nearest to `value` in each lane.
    pub fn float(&mut self, ty: Type, value: f64) -> EmitResult<Word> {
        let format = self.lanes(ty)?.scalar.float_format().ok_or_else(|| self.refuse("it needs a float"))?;
        self.splat(ty, ApFloat::from_f64(format, value).bits() as u64)
    }

    /// The constant for an integer, a float or the elements of a vector.
    pub fn constant(&mut self, value: Attr) -> EmitResult<Word> {
        if let Some(&id) = self.tables.attrs.get(&value) {
            return Ok(id);
        }
        let ctx = self.ctx();
        let id = if let Some(integer) = value.get::<IntegerAttr>(ctx) {
            self.integer(integer.ty, &integer.value)?
        } else if let Some(float) = value.get::<FloatAttr>(ctx) {
            self.splat(float.ty(), float.0.bits() as u64)?
        } else if let Some(dense) = value.get::<DenseElements>(ctx) {
            self.elements(dense)?
        } else {
            return Err(self.refuse("its value is not made of plain numbers"));
        };
        self.tables.attrs.insert(value, id);
        Ok(id)
    }

    fn integer(&mut self, ty: Type, value: &ApInt) -> EmitResult<Word> {
        self.splat(ty, value.to_i64().unwrap_or_default() as u64)
    }

    fn elements(&mut self, dense: &DenseElements) -> EmitResult<Word> {
        let lanes = self.lanes(dense.ty())?;
        let mut ids = SmallVec::<[Word; 4]>::new();
        for integer in dense.stored_ints().into_iter().flatten() {
            ids.push(self.integer(lanes.scalar, &integer)?);
        }
        for float in dense.stored_floats().into_iter().flatten() {
            ids.push(self.splat(lanes.scalar, float.bits() as u64)?);
        }
        ids.resize(lanes.count as usize, ids[0]);
        self.vector(dense.ty(), &ids)
    }

    /// A struct, array, matrix or vector from its parts. It is a constant if they all are.
    pub fn composite(&mut self, ty: Type, parts: &[Word]) -> EmitResult<Word> {
        match parts.iter().all(|&part| self.is_constant(part)) {
            true => self.merged_constant(Op::ConstantComposite, ty, parts),
            false => self.compute(Op::CompositeConstruct, ty, parts),
        }
    }

    /// A scalar or vector from its lanes.
    pub fn vector(&mut self, ty: Type, lanes: &[Word]) -> EmitResult<Word> {
        if let &[scalar] = lanes { Ok(scalar) } else { self.composite(ty, lanes) }
    }

    /// One lane of a scalar or vector.
    pub fn lane(&mut self, value: Value, index: u32) -> EmitResult<Word> {
        self.lane_of(self.lanes(self.ir.type_of(value))?, self.id(value), index)
    }

    pub(super) fn lane_of(&mut self, lanes: Lanes, id: Word, index: u32) -> EmitResult<Word> {
        if lanes.count == 1 { Ok(id) } else { self.compute(Op::CompositeExtract, lanes.scalar, &[id, index]) }
    }

    /// Each lane of a scalar or vector.
    pub fn split(&mut self, value: Value) -> EmitResult<SmallVec<[Word; 4]>> {
        (0..self.lanes(self.ir.type_of(value))?.count).map(|index| self.lane(value, index)).collect()
    }
}
