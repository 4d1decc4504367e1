//! Debug information: how the source program's types, variables and scopes relate to the code.
//!
//! A type or a function that refers to itself has a `recId`. Inside it, one with the same `recId` and with
//! `isRecSelf` stands for it.

mod dwarf;
mod expression;
mod flags;
mod scopes;
mod types;
mod variables;

pub use dwarf::*;
pub use expression::*;
pub use flags::*;
use opweave::attrs::LocationAttr;
use opweave::prelude::*;
pub use scopes::*;
pub use types::*;
pub use variables::*;

use super::parameters::attr_classes;

macro_rules! is_any {
    ($ctx:ident, $attr:ident: $($kind:ty),*) => { $($attr.is::<$kind>($ctx))||* };
}

attr_classes! {
    /// The description of a type.
    AnyType = "the description of a type",
        |ctx, attr| is_any!(ctx, attr: DerivedType, CompositeType, BasicType, SubroutineType, NullType, StringType);
    /// Something that names may be declared in.
    Scope = "the description of a scope", |ctx, attr| {
        is_any!(ctx, attr: Subprogram, CompositeType, DerivedType, Namespace, LexicalBlock, LexicalBlockFile, File, CompileUnit, Module, CommonBlock)
    };
    /// The description of a local or a global variable.
    Variable = "the description of a variable", |ctx, attr| is_any!(ctx, attr: LocalVariable, GlobalVariable);
    /// Any description.
    Node = "debug information", |ctx, attr| {
        AnyType::new(ctx, attr).is_some()
            || Scope::new(ctx, attr).is_some()
            || is_any!(ctx, attr: LocalVariable, GlobalVariable, Subrange, GenericSubrange, Label, ImportedEntity, Annotation)
    };
}

/// The function that a location is fused with, as that of an `llvm.func` is.
pub fn subprogram_at(ctx: &Context, location: Location) -> Option<Attr> {
    let (mut pending, mut seen) = (vec![location], foldhash::HashSet::default());
    while let Some(location) = pending.pop() {
        match location.kind(ctx) {
            _ if !seen.insert(location) => {}
            LocationAttr::Fused(_, Some(scope)) if scope.is::<Subprogram>(ctx) => return Some(scope),
            LocationAttr::Fused(parts, _) => pending.extend(parts.into_iter().rev()),
            LocationAttr::Named(_, inner) => pending.push(inner),
            LocationAttr::CallSite { callee, caller } => pending.extend([caller, callee]),
            _ => {}
        }
    }
    None
}
