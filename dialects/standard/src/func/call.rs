//! Calling a function, by name or through a value.

use opweave::effects::{CallLike, Callee};
use opweave::prelude::*;

use super::FuncRef;

/// Calls a function of the nearest module.
///
/// ```mlir
/// func.func @twice(%x: i32) -> i32 {
///   %0 = call @twice(%x) : (i32) -> i32
///   return %0 : i32
/// }
/// ```
#[derive(Op)]
#[op(
    name = "func.call",
    format = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $returned)"
)]
pub struct Call {
    /// The function.
    #[attr]
    pub callee: FlatSymbolRef,
    /// A value for each parameter.
    #[operand]
    pub arguments: Vec<Value>,
    /// The results of the function.
    #[result]
    pub returned: Vec<Type>,
    /// The attributes of each argument.
    #[attr(default)]
    pub arg_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// The attributes of each result.
    #[attr(default)]
    pub res_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// Whether this must stay a call.
    #[attr(unit)]
    pub no_inline: bool,
}

#[op_interface]
impl<'ir> SymbolUser<'ir> for CallRef<'ir> {
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
        let Some(callee) = symbols.expect::<FuncRef<'_>>(*self, &self.callee().into(), "a function")? else {
            return Ok(());
        };
        let (FunctionType { inputs, results }, name) = (callee.function_type(), self.show(self.callee()));
        self.expect_types(
            "the arguments",
            self.arguments(),
            format_args!("the parameters of `{name}`"),
            inputs.iter().copied(),
        )
        .and_then(|()| {
            self.expect_types(
                "the results",
                self.returned(),
                format_args!("those of `{name}`"),
                results.iter().copied(),
            )
        })
        .map_err(|error| error.note_at(self.ctx(), callee.location(), "the function is declared here"))
    }
}

#[op_interface]
impl<'ir> CallLike<'ir> for CallRef<'ir> {
    fn target(self) -> Callee<'ir> {
        Callee::Symbol(
            self.field_attr(Call::CALLEE)
                .and_then(|callee| callee.get(self.ctx()))
                .expect("a call has a callee"),
        )
    }

    fn call_arguments(self) -> Values<'ir> {
        self.arguments()
    }
}

/// Calls the function that a value holds.
///
/// ```mlir
/// func.func @apply(%f: (i32) -> f32, %x: i32) -> f32 {
///   %0 = call_indirect %f(%x) : (i32) -> f32
///   return %0 : f32
/// }
/// ```
#[derive(Op)]
#[op(name = "func.call_indirect", format = "$callee `(` $arguments `)` attr-dict `:` type($callee)")]
pub struct CallIndirect {
    /// The function.
    #[operand(AnyFunction)]
    pub callee: Value,
    /// A value for each parameter.
    #[operand(from(callee, parameters_of))]
    pub arguments: Vec<Value>,
    /// The results of the function.
    #[result(from(callee, results_of))]
    pub returned: Vec<Type>,
    /// The attributes of each argument.
    #[attr(default)]
    pub arg_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// The attributes of each result.
    #[attr(default)]
    pub res_attrs: Option<ArrayOf<DictionaryAttr>>,
}

fn parameters_of(ctx: &Context, callee: Type) -> Option<Vec<Type>> {
    callee.get::<FunctionType>(ctx).map(|function| function.inputs.clone())
}

fn results_of(ctx: &Context, callee: Type) -> Option<Vec<Type>> {
    callee.get::<FunctionType>(ctx).map(|function| function.results.clone())
}

#[op_interface]
impl<'ir> CallLike<'ir> for CallIndirectRef<'ir> {
    fn target(self) -> Callee<'ir> {
        Callee::Value(self.callee())
    }

    fn call_arguments(self) -> Values<'ir> {
        self.arguments()
    }
}

/// A function as a value.
///
/// ```mlir
/// func.func private @sqrt(f32) -> f32
/// %f = func.constant @sqrt : (f32) -> f32
/// ```
#[derive(Op)]
#[op(name = "func.constant", traits(pure, constant), format = "attr-dict $value `:` type($result)")]
pub struct Constant {
    /// The function.
    #[attr]
    pub value: FlatSymbolRef,
    /// Of the function's type.
    #[result(name = "f")]
    pub result: Type,
}

#[op_interface]
impl<'ir> SymbolUser<'ir> for ConstantRef<'ir> {
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
        let Some(function) = symbols.expect::<FuncRef<'_>>(*self, &self.value().into(), "a function")? else {
            return Ok(());
        };
        let (ty, expected) = (self.type_of(self.result()), self.ctx().ty(function.function_type().clone()));
        ensure!(
            self,
            ty == expected,
            "has the type `{}`, but the function has `{}`",
            self.show(ty),
            self.show(expected)
        );
        Ok(())
    }
}
