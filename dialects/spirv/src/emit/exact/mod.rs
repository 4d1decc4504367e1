//! Float operations that Vulkan only approximates, computed on the integers that hold their bits.
//!
//! Each is a function of the binary, written once for each type that needs it. It does no float arithmetic, so its
//! result does not depend on how a device rounds, or on whether it keeps subnormals, NaNs and the sign of zero.

mod arithmetic;
mod elementary;
mod float;
mod integer;
mod wide;

use std::cell::RefCell;

use opweave::prelude::*;
use smallvec::SmallVec;
use spirv::{Op, Word};

use self::float::{Float, Format};
use super::{EmitResult, Writer};

/// A function from floats to a float of the same type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Routine {
    Remainder,
    Quotient,
    SquareRoot,
    MultiplyAdd,
    Maximum,
    Minimum,
    /// Up to 32 bits.
    Power,
    /// Up to 32 bits.
    BinaryLogarithm,
    /// Up to 32 bits.
    ReducedAngle,
}

/// A routine that has been called, and is written after the functions of the module.
#[derive(Clone, Copy)]
pub(super) struct Instance {
    routine: Routine,
    float: Type,
    arity: usize,
    id: Word,
}

impl Writer<'_> {
    /// Calls a routine on each lane of `operands`, which are all of type `ty`.
    pub(super) fn exactly(&mut self, routine: Routine, ty: Type, operands: &[Word]) -> EmitResult<Word> {
        let lanes = self.lanes(ty)?;
        let function = self.instance(routine, lanes.scalar, operands.len())?;
        let mut results = SmallVec::<[Word; 4]>::new();
        for lane in 0..lanes.count {
            let mut call = SmallVec::<[Word; 4]>::from_elem(function, 1);
            for &operand in operands {
                call.push(self.lane_of(lanes, operand, lane)?);
            }
            results.push(self.compute(Op::FunctionCall, lanes.scalar, &call)?);
        }
        self.vector(ty, &results)
    }

    fn instance(&mut self, routine: Routine, float: Type, arity: usize) -> EmitResult<Word> {
        let mut known = self.tables.routines.iter();
        if let Some(instance) = known.find(|each| each.routine == routine && each.float == float) {
            return Ok(instance.id);
        }
        // If the target lacks these types, the error belongs to the current op.
        self.ty(float)?;
        self.ty(Format::of(float).integer())
            .map_err(|error| error.note("its exact result is computed on the bits of the floats"))?;
        let id = self.fresh_id();
        self.tables.routines.push(Instance { routine, float, arity, id });
        Ok(id)
    }

    pub(super) fn write_routines(&mut self) -> EmitResult {
        for position in 0..self.tables.routines.len() {
            let Instance { routine, float, arity, id } = self.tables.routines[position];
            let signature = vec![self.ty(float)?; 1 + arity];
            let parameters: Vec<_> = (0..arity).map(|_| self.fresh_id()).collect();
            self.begin_function(id, &signature, &parameters);
            let result = self.routine_body(routine, Format::of(float), &parameters);
            self.instruction(Op::ReturnValue, &[result]);
            self.end_function();
        }
        Ok(())
    }

    fn routine_body(&mut self, routine: Routine, format: Format, parameters: &[Word]) -> Word {
        let code = RefCell::new(self);
        let x: Vec<_> = parameters.iter().map(|&id| Float::unpack(&code, format, id)).collect();
        let result = match routine {
            Routine::Remainder => arithmetic::remainder(x[0], x[1]),
            Routine::Quotient => arithmetic::quotient(x[0], x[1]),
            Routine::SquareRoot => arithmetic::square_root(x[0]),
            Routine::MultiplyAdd => arithmetic::multiply_add(x[0], x[1], x[2]),
            Routine::Maximum => arithmetic::extreme(x[0], x[1], arithmetic::is_below(x[1], x[0])),
            Routine::Minimum => arithmetic::extreme(x[0], x[1], arithmetic::is_below(x[0], x[1])),
            Routine::Power => elementary::power(x[0], x[1]),
            Routine::BinaryLogarithm => elementary::binary_logarithm(x[0]),
            Routine::ReducedAngle => elementary::reduced_angle(x[0]),
        };
        result.pack()
    }
}
