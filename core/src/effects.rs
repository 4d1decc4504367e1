//! What an operation does to memory, and how it takes part in calls.
//!
//! An op says so in one of three ways: `traits(pure)` or `traits(recursive_effects)`; `effects(...)` on the op or
//! on its fields; or, if that depends on the op, [`MemoryEffects`]. An op that says nothing may do anything.

use crate::attrs::SymbolRef;
use crate::dialect::namespace_of;
use crate::ir::{BlockRef, OpRef, RegionRef, Value, Values};
use crate::op_interface;
use crate::schema::Traits;
use crate::types::{FunctionType, TensorType};
use crate::verify::VerifyResult;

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

/// An op that can be called. The arguments of its body, and what its own returns give, are verified against its type.
#[op_interface(verify = check_parameters, verify_regions = check_returns)]
pub trait Callable<'ir> {
    /// Its parameters and results.
    fn callable_type(self) -> &'ir FunctionType;

    /// Its body, unless it is only declared.
    fn callable_body(self) -> Option<RegionRef<'ir>>;

    /// Whether its body may take more arguments after the parameters, which the op itself provides.
    fn has_local_arguments(self) -> bool {
        false
    }
}

fn check_parameters(function: CallableRef<'_>) -> VerifyResult {
    let Some(entry) = function.callable_body().and_then(RegionRef::entry) else { return Ok(()) };
    let parameters = function.callable_type().inputs.iter().copied();
    let arguments = match entry.arguments() {
        all if function.has_local_arguments() => all.slice(..parameters.len().min(all.len())),
        all => all,
    };
    function.expect_types("the block arguments", arguments, "its parameters", parameters)
}

/// A return is the function's own if it is of the same dialect, or names its parents. Any other may mean anything.
fn check_returns(function: CallableRef<'_>) -> VerifyResult {
    let is_own = |exit: &OpRef<'_>| {
        let dialect = |op: OpRef<'_>| namespace_of(op.schema().name());
        !exit.schema().declaration.parents.is_empty() || dialect(*exit) == dialect(*function)
    };
    let blocks = function.callable_body().into_iter().flat_map(RegionRef::blocks);
    let exits = blocks.filter_map(BlockRef::last_op).filter(|exit| exit.has(Traits::RETURN_LIKE));
    exits.filter(is_own).try_for_each(|exit| {
        let results = function.callable_type().results.iter().copied();
        exit.expect_types("the operands", exit.operands(), "the results of its function", results)
    })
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
