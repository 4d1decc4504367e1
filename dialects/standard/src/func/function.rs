//! Defining a function, and returning from one.

use opweave::prelude::*;

/// A named function. Without a body it is only declared, and cannot be public.
///
/// ```mlir
/// func.func private @log(i32 {my.unused})
/// func.func @identity(%x: i32) -> i32 attributes {no_inline} {
///   return %x : i32
/// }
/// ```
#[derive(Op)]
#[op(name = "func.func", function, default_dialect = "func")]
pub struct Func {
    /// Its name.
    #[attr]
    pub sym_name: SymbolName,
    /// Its parameters and results.
    #[attr]
    pub function_type: FunctionType,
    /// `public`, `private` or `nested`.
    #[attr(default)]
    pub sym_visibility: Option<String>,
    /// The attributes of each parameter.
    #[attr(default)]
    pub arg_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// The attributes of each result.
    #[attr(default)]
    pub res_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// Whether calls of it must stay calls.
    #[attr(unit)]
    pub no_inline: bool,
    /// The code. The arguments of its first block are the parameters.
    #[region]
    pub body: Region,
}

/// Leaves a function, with its results.
///
/// ```mlir
/// func.func @swap(%a: i32, %b: f32) -> (f32, i32) {
///   return %b, %a : f32, i32
/// }
/// ```
#[derive(Op, Default)]
#[op(
    name = "func.return",
    traits(pure, terminator, return_like),
    parent(Func),
    format = "attr-dict ($values^ `:` type($values))?"
)]
pub struct Return {
    /// The results.
    #[operand]
    pub values: Vec<Value>,
}
