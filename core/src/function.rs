//! Ops that define a function.
//!
//! `#[op(function)]` gives an op the traits, the checks and the text of `func.func`, and makes it
//! [`Callable`](crate::effects::Callable). The op has the fields of [`Function`], as a group or as its own. The
//! operands of its `return_like` terminators are checked against its results.
//!
//! ```
//! use opweave::function::Function;
//! use opweave::prelude::*;
//!
//! #[derive(Op)]
//! #[op(name = "toy.func", function)]
//! struct Func {
//!     #[group]
//!     function: Function,
//! }
//!
//! #[derive(Op)]
//! #[op(name = "toy.return", traits(terminator, return_like), parent(Func))]
//! #[op(format = "attr-dict ($values^ `:` type($values))?")]
//! struct Return {
//!     #[operand]
//!     values: Vec<Value>,
//! }
//!
//! static TOY: Dialect = Dialect::new("toy");
//! let ctx = Context::new(&[&TOY]);
//! Ir::parse(&ctx, "toy.func @same(%x: i32) -> i32 { toy.return %x : i32 }").unwrap();
//! ```

use crate::attrs::DictionaryAttr;
use crate::effects::CallableRef;
use crate::ir::{OpRef, Region, RegionRef};
use crate::schema::{ArrayOf, AttrValue, Field, SymbolName};
use crate::symbols::Visibility;
use crate::types::{FunctionType, Type};
use crate::verify::{AttributeOwner, VerifyResult, attributes};
use crate::{Group, ensure};

/// The fields of a function.
#[derive(Group)]
pub struct Function {
    /// Its name.
    #[attr]
    pub sym_name: SymbolName,
    /// Its parameters and results.
    #[attr]
    pub function_type: FunctionType,
    /// `public`, `private` or `nested`.
    #[attr]
    pub sym_visibility: Option<String>,
    /// The attributes of each parameter.
    #[attr]
    pub arg_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// The attributes of each result.
    #[attr]
    pub res_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// The code. The arguments of its first block are the parameters.
    #[region]
    pub body: Region,
}

impl Function {
    /// A public function, without attributes on its parameters and results.
    pub fn new(sym_name: SymbolName, function_type: FunctionType, body: Region) -> Self {
        Self { sym_name, function_type, sym_visibility: None, arg_attrs: None, res_attrs: None, body }
    }
}

/// For `checks(...)` of a [`Callable`](crate::effects::Callable) symbol, where `#[op(function)]` does not add it:
/// `arg_attrs` and `res_attrs` fit the signature, and a declaration is not public.
pub fn check_function(op: OpRef<'_>) -> VerifyResult {
    let Some(function) = op.cast::<CallableRef<'_>>() else { return Ok(()) };
    check_signature_attributes(op)?;
    let is_public_declaration =
        function.callable_body().is_none() && op.visibility() == Some(Visibility::Public);
    ensure!(op, !is_public_declaration, "has no body, so it must be `private` or `nested`");
    Ok(())
}

/// The part of [`check_function`] that holds for a function whose declarations may be public.
pub fn check_signature_attributes(op: OpRef<'_>) -> VerifyResult {
    let Some(function) = op.cast::<CallableRef<'_>>() else { return Ok(()) };
    let FunctionType { inputs, results } = function.callable_type();
    check_attributes(op, "arg_attrs", inputs, "parameter", AttributeOwner::Parameter)?;
    check_attributes(op, "res_attrs", results, "result", AttributeOwner::Result)
}

fn check_attributes(
    op: OpRef<'_>,
    name: &str,
    types: &[Type],
    noun: &str,
    owner: fn(Type) -> AttributeOwner,
) -> VerifyResult {
    let ctx = op.ctx();
    let Some(dictionaries) = op.attr(name).and_then(|list| ArrayOf::<DictionaryAttr>::view(ctx, list)) else {
        return Ok(());
    };
    ensure!(op, dictionaries.len() == types.len(), "needs one dictionary of attributes for each {noun}");
    for (name, _) in dictionaries.iter().flat_map(|dictionary| &dictionary.0) {
        let name = name.text(ctx);
        ensure!(
            op,
            name.contains(&b'.'),
            "takes only attributes with a dialect's prefix on a {noun}, unlike `{name}`"
        );
    }
    dictionaries
        .iter()
        .zip(types)
        .try_for_each(|(dictionary, &ty)| attributes::check(op, owner(ty), &dictionary.0))
}

/// What `#[op(function)]` writes calls these.
pub(crate) mod expansion {
    use super::{AttrValue, Field, FunctionType, OpRef, RegionRef};

    /// The signature that `field` holds.
    pub fn function_type(op: OpRef<'_>, field: Field) -> &FunctionType {
        let ty = op.field_attr(field).and_then(|ty| FunctionType::view(op.ctx(), ty));
        ty.expect("the function lacks its type: verify it first")
    }

    /// The region that `field` holds, unless it is empty.
    pub fn function_body(op: OpRef<'_>, field: Field) -> Option<RegionRef<'_>> {
        op.field_regions(field).first().filter(|body| !body.is_empty())
    }
}
