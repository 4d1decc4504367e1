//! Gives registers to the values of one block. There is no spilling.

use std::collections::HashMap;
use std::fmt;

use opweave::prelude::*;

use crate::instructions::{V2F32, Word};

const VECTOR_REGISTERS: usize = 256;
/// `s[30:31]` holds the address to return to.
const SCALAR_REGISTERS: usize = 30;

/// One register, or an aligned pair.
#[derive(Clone, Copy)]
pub(crate) struct Register {
    is_scalar: bool,
    first: usize,
    is_pair: bool,
}

impl Register {
    /// A mask has a pair, of which a wave of 32 uses the first.
    pub(crate) fn with_lanes(self, is_wave64: bool) -> Self {
        Self { is_pair: if self.is_scalar { is_wave64 } else { self.is_pair }, ..self }
    }

    fn slots(self) -> std::ops::Range<usize> {
        self.first..self.first + 1 + usize::from(self.is_pair)
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, first) = (if self.is_scalar { 's' } else { 'v' }, self.first);
        if self.is_pair { write!(f, "{file}[{first}:{}]", first + 1) } else { write!(f, "{file}{first}") }
    }
}

pub(crate) struct Registers {
    /// Whether each vector register, and each scalar one, holds a value.
    taken: [Vec<bool>; 2],
    /// For each live value, its register and how many uses are still to come.
    live: HashMap<Value, (Register, usize)>,
}

impl Registers {
    pub(crate) fn new() -> Self {
        Self { taken: [vec![false; VECTOR_REGISTERS], vec![false; SCALAR_REGISTERS]], live: HashMap::new() }
    }

    /// Gives each of the `values` that `op` defines the lowest free register.
    pub(crate) fn define(&mut self, op: OpRef<'_>, values: Values<'_>) -> Result<Vec<Register>, Diagnostic> {
        let registers: Vec<_> = values.iter().map(|value| self.take(op, value)).collect::<Result<_, _>>()?;
        values.iter().for_each(|value| self.release_if_dead(value));
        Ok(registers)
    }

    /// The register of an operand, which is free again after its last use.
    pub(crate) fn read(&mut self, value: Value) -> Register {
        let (register, uses) = self.live.get_mut(&value).expect("a value is defined before it is used");
        let register = *register;
        *uses -= 1;
        self.release_if_dead(value);
        register
    }

    fn take(&mut self, op: OpRef<'_>, value: Value) -> Result<Register, Diagnostic> {
        let (ctx, ty) = (op.ctx(), op.type_of(value));
        let is_scalar = ty == Type::I1;
        let is_pair = is_scalar || V2F32.accepts(ctx, ty);
        ensure!(op, is_pair || Word.accepts(ctx, ty), "has a `{}`, which no register holds", op.show(ty));
        let (taken, size) = (&mut self.taken[usize::from(is_scalar)], 1 + usize::from(is_pair));
        let place = taken.chunks_exact(size).position(|slots| !slots.contains(&true));
        let place = place.ok_or_else(|| op.error("needs more registers than there are"))?;
        let register = Register { is_scalar, first: place * size, is_pair };
        taken[register.slots()].fill(true);
        self.live.insert(value, (register, op.ir().value(value).uses().count()));
        Ok(register)
    }

    fn release_if_dead(&mut self, value: Value) {
        if let Some(&(register, 0)) = self.live.get(&value) {
            self.taken[usize::from(register.is_scalar)][register.slots()].fill(false);
            self.live.remove(&value);
        }
    }
}
