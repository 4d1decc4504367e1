//! Functions, calls and output.

use opweave::effects::{CallLike, Callee};
use opweave::function::Function;
use opweave::interfaces::PrunableSignature;
use opweave::prelude::*;

/// A named function.
#[derive(Op)]
#[op(name = "imp.func", function)]
pub struct Func {
    /// Its name, its type and its body.
    #[group]
    pub function: Function,
}

/// Leaves a function.
#[derive(Op)]
#[op(name = "imp.return", traits(pure, terminator, return_like), parent(Func))]
#[op(format = "attr-dict ($values^ `:` type($values))?")]
pub struct Return {
    /// Its results.
    #[operand]
    pub values: Vec<Value>,
}

/// Calls a function.
#[derive(Op)]
#[op(
    name = "imp.call",
    format = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $returned)"
)]
pub struct Call {
    /// The function.
    #[attr]
    pub callee: SymbolRef,
    /// A value for each parameter.
    #[operand]
    pub arguments: Vec<Value>,
    /// The results of the function.
    #[result]
    pub returned: Vec<Type>,
}

/// Prints a number.
#[derive(Op)]
#[op(name = "imp.print", effects(write), format = "$value attr-dict")]
pub struct Print {
    /// The number.
    #[operand(I64)]
    pub value: Value,
}

#[op_interface]
impl<'ir> CallLike<'ir> for CallRef<'ir> {
    fn target(self) -> Callee<'ir> {
        Callee::Symbol(self.callee())
    }

    fn call_arguments(self) -> Values<'ir> {
        self.arguments()
    }
}

#[op_interface]
impl<'ir> PrunableSignature<'ir> for FuncRef<'ir> {}

#[op_interface]
impl<'ir> PrunableSignature<'ir> for CallRef<'ir> {}
