//! The macros of `opweave`. Use them through that crate.
//!
//! Each macro reads its input, checks it, and then expands. It reports all the errors that it can see, and even
//! then emits enough for the code around it to compile, so that there are no follow-on errors.

mod directive;
mod entity;
mod entity_interface;
mod enumeration;
mod errors;
mod format;
mod op;
mod op_interface;
mod options;
mod pass;
mod paths;
mod rules;
#[cfg(test)]
mod snapshots;

use proc_macro::TokenStream;
use syn::{DeriveInput, Item, parse_macro_input};

use crate::errors::Errors;

fn expand(write: impl FnOnce(&mut Errors) -> proc_macro2::TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let mut code = write(&mut errors);
    code.extend(errors.into_compile_errors());
    code.into()
}

#[doc = include_str!("../doc/op.md")]
#[proc_macro_derive(Op, attributes(op, operand, result, attr, prop, region, successor, group))]
pub fn derive_op(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    expand(|errors| op::derive_op(&input, errors))
}

/// Declares fields that several ops share.
///
/// The fields are written as in [`derive(Op)`](macro@Op). An op embeds them with `#[group] pub queues: Queues`,
/// its format names them as if they were its own, and its accessor `queues()` gives a `QueuesRef`.
#[proc_macro_derive(Group, attributes(operand, result, attr, prop, region, successor, group))]
pub fn derive_group(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    expand(|errors| op::derive_group(&input, errors))
}

#[doc = include_str!("../doc/directive.md")]
#[proc_macro_derive(Directive)]
pub fn derive_directive(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    expand(|errors| directive::derive(&input, errors))
}

/// Declares a type of a dialect: `#[ty(name = "toy.tile")]`.
///
#[doc = include_str!("../doc/entity.md")]
#[proc_macro_derive(Type, attributes(ty, param))]
pub fn derive_type(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    expand(|errors| entity::derive(&input, entity::Kind::Type, errors))
}

/// Declares an attribute of a dialect: `#[attr(name = "toy.range")]`. The struct can be a field of an op.
///
#[doc = include_str!("../doc/entity.md")]
#[proc_macro_derive(Attr, attributes(attr, param))]
pub fn derive_attr(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    expand(|errors| entity::derive(&input, entity::Kind::Attr, errors))
}

#[doc = include_str!("../doc/enum.md")]
#[proc_macro_derive(Enum, attributes(attr))]
pub fn derive_enum(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    expand(|errors| enumeration::derive(&input, errors))
}

#[doc = include_str!("../doc/pass.md")]
#[proc_macro_derive(Pass, attributes(pass))]
pub fn derive_pass(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    expand(|errors| pass::derive(&input, errors))
}

#[doc = include_str!("../doc/rules.md")]
#[proc_macro]
pub fn rules(input: TokenStream) -> TokenStream {
    expand(|errors| rules::expand(input.into(), errors))
}

#[doc = include_str!("../doc/op_interface.md")]
#[proc_macro_attribute]
pub fn op_interface(options: TokenStream, item: TokenStream) -> TokenStream {
    let item = parse_macro_input!(item as Item);
    expand(|errors| op_interface::expand(options.into(), item, errors))
}

/// Declares an interface of types, or implements one. Put it on the trait and on each impl.
///
/// The trait is an ordinary one whose methods take `&self`, and `ty.cast::<dyn Trait>(ctx)` gives it for any
/// type that implements it. Builtin types can implement it too.
#[proc_macro_attribute]
pub fn type_interface(options: TokenStream, item: TokenStream) -> TokenStream {
    let item = parse_macro_input!(item as Item);
    expand(|errors| entity_interface::expand("type_interface", options.into(), item, errors))
}

/// Declares an interface of attributes, or implements one, as [`type_interface`](macro@type_interface) does for types.
#[proc_macro_attribute]
pub fn attr_interface(options: TokenStream, item: TokenStream) -> TokenStream {
    let item = parse_macro_input!(item as Item);
    expand(|errors| entity_interface::expand("attr_interface", options.into(), item, errors))
}
