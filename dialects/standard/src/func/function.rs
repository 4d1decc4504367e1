//! Defining a function, and returning from one.

use opweave::effects::Callable;
use opweave::prelude::*;
use opweave::symbols::Visibility;

use super::Signature;

/// A named function. Without a body it is only declared, and cannot be public.
///
/// ```mlir
/// func.func private @log(i32 {my.unused})
/// func.func @identity(%x: i32) -> i32 attributes {no_inline} {
///   return %x : i32
/// }
/// ```
#[derive(Op)]
#[op(
    name = "func.func",
    traits(isolated, allocation_scope, symbol),
    default_dialect = "func",
    verify,
    format = "custom<Signature>($sym_visibility, $sym_name, $function_type, $arg_attrs, $res_attrs, $body, attr-dict)"
)]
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

impl Verify for FuncRef<'_> {
    fn verify(self) -> VerifyResult {
        let FunctionType { inputs, results } = self.function_type();
        for (attributes, types, noun) in
            [(self.arg_attrs(), inputs, "parameter"), (self.res_attrs(), results, "result")]
        {
            let Some(attributes) = attributes else { continue };
            ensure!(
                self,
                attributes.len() == types.len(),
                "needs one dictionary of attributes for each {noun}"
            );
            for (name, _) in attributes.iter().flat_map(|dictionary| &dictionary.0) {
                let name = name.text(self.ctx());
                ensure!(
                    self,
                    name.contains(&b'.'),
                    "takes only attributes with a dialect's prefix on a {noun}, unlike `{name}`"
                );
            }
        }
        ensure!(
            self,
            !self.body().is_empty() || self.visibility() != Some(Visibility::Public),
            "has no body, so it must be `private` or `nested`"
        );
        Ok(())
    }
}

#[op_interface]
impl<'ir> Callable<'ir> for FuncRef<'ir> {
    fn callable_type(self) -> &'ir FunctionType {
        self.function_type()
    }

    fn callable_body(self) -> Option<RegionRef<'ir>> {
        Some(self.body()).filter(|body| !body.is_empty())
    }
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
    verify,
    format = "attr-dict ($values^ `:` type($values))?"
)]
pub struct Return {
    /// The results.
    #[operand]
    pub values: Vec<Value>,
}

impl Verify for ReturnRef<'_> {
    fn verify(self) -> VerifyResult {
        let Some(function) = self.parent().and_then(OpRef::cast::<FuncRef<'_>>) else { return Ok(()) };
        let results = function.function_type().results.iter().copied();
        self.expect_types("the operands", self.values(), "the results of its function", results)
    }
}
