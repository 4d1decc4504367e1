//! What an operation does to memory, and how it takes part in calls.
//!
//! An op says so in one of three ways: `traits(pure)` or `traits(recursive_effects)`; `effects(...)` on the op or
//! on its fields; or, if that depends on the op, [`MemoryEffects`]. An op that says nothing may do anything.

use crate::attrs::SymbolRef;
use crate::ir::{OpRef, RegionRef, Value, Values};
use crate::op_interface;
use crate::schema::Traits;
use crate::types::{FunctionType, TensorType};

bitflags::bitflags! {
    /// Things that can be done to memory.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Effects: u8 {
        /// Reads it.
        const READ = 1;
        /// Writes it.
        const WRITE = 1 << 1;
        /// Allocates it.
        const ALLOCATE = 1 << 2;
        /// Frees it.
        const FREE = 1 << 3;
    }
}

/// An op whose effects depend on its operands or attributes.
#[op_interface]
pub trait MemoryEffects<'ir> {
    /// Reports each effect, with the value that refers to the memory if there is one.
    fn report_effects(self, report: &mut dyn FnMut(Effects, Option<Value>));
}

/// What a call calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee<'ir> {
    /// The function with this name.
    Symbol(&'ir SymbolRef),
    /// The function that this value holds.
    Value(Value),
}

/// An op that calls a function. Its results are those of the function.
#[op_interface]
pub trait CallLike<'ir> {
    /// What it calls.
    fn target(self) -> Callee<'ir>;

    /// The values that it passes.
    fn call_arguments(self) -> Values<'ir>;
}

/// An op that can be called.
#[op_interface]
pub trait Callable<'ir> {
    /// Its parameters and results.
    fn callable_type(self) -> &'ir FunctionType;

    /// Its body, unless it is only declared.
    fn callable_body(self) -> Option<RegionRef<'ir>>;
}

impl OpRef<'_> {
    /// Reports the effects of this op, but not those of the ops in it. An unknown op reports all effects.
    pub fn own_effects(self, mut report: impl FnMut(Effects, Option<Value>)) {
        if self.has(Traits::PURE) {
            return;
        }
        if let Some(effects) = self.cast::<MemoryEffectsRef<'_>>() {
            return effects.report_effects(&mut report);
        }
        let mut is_known = self.has(Traits::RECURSIVE_EFFECTS);
        for (field, schema) in self.schema().fields().filter(|(_, schema)| !schema.effects.is_empty()) {
            is_known = true;
            // A tensor is a value, and no memory.
            let buffers = self
                .field_values(field)
                .iter()
                .filter(|&value| !self.type_of(value).is::<TensorType>(self.ctx()));
            buffers.for_each(|value| report(schema.effects, Some(value)));
        }
        match self.schema().declaration.effects {
            effects if !effects.is_empty() => report(effects, None),
            _ if !is_known => report(Effects::all(), None),
            _ => {}
        }
    }

    /// All that running this op may do, with the ops in it if their effects are its own.
    pub fn effects(self) -> Effects {
        let (mut all, mut walk) = (Effects::empty(), self.walk());
        while let Some(op) = walk.next().filter(|_| !all.is_all()) {
            op.own_effects(|effects, _| all |= effects);
            if !op.has(Traits::RECURSIVE_EFFECTS) {
                walk.skip_contents();
            }
        }
        all
    }
}
