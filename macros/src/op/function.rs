//! `#[op(function)]`: the traits, the check, the text and the interface of an op that defines a function.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Ident, LitStr, parse_quote, parse_quote_spanned};

use super::checks::Check;
use super::{Field, OpOptions, Role};
use crate::errors::Errors;
use crate::format::{Condition, assertion};
use crate::paths::{Crate, view_of};

const ARGUMENTS: &str =
    "$sym_visibility, $sym_name, $function_type, $arg_attrs, $res_attrs, $body, attr-dict";

/// The fields of `opweave::function::Function`. An op with a text of its own needs only the first three.
const FIELDS: [&str; 6] = ["sym_name", "function_type", "body", "sym_visibility", "arg_attrs", "res_attrs"];

/// Adds to the options what `function` stands for, and gives the items that go beside the schema.
pub(super) fn expand(
    owner: &Ident,
    options: &mut OpOptions,
    fields: &[Field<'_>],
    errors: &mut Errors,
) -> TokenStream {
    let (krate, span, view) = (Crate::find(), options.function.span(), view_of(owner));
    let has_own_text = options.format.is_some() || options.syntax.is_present();
    let needed = &FIELDS[..if has_own_text { 3 } else { FIELDS.len() }];
    let has_groups = fields.iter().any(|field| field.role == Some(Role::Group));
    let missing: Vec<_> =
        needed.iter().copied().filter(|&name| fields.iter().all(|field| field.name != name)).collect();
    let message = format!(
        "a function needs `{}`; add `#[group] function: Function`, or such fields as that has",
        missing.join("`, `")
    );
    if !missing.is_empty() && !has_groups {
        errors.add_at(span, message);
        return TokenStream::new();
    }
    let declared = missing.iter().map(|name| Condition::is(name, "Declared"));
    let fields_check =
        assertion(&krate, span, &declared.fold(Condition::Known(true), Condition::and), &message);

    let traits = [parse_quote!(isolated), parse_quote!(symbol), parse_quote!(allocation_scope)];
    options.traits = [&traits[..], &options.traits].concat().into();
    let check = parse_quote_spanned!(span=> #krate::function::check_function);
    options.checks.0.insert(0, Check { function: check, fields: None });
    if !has_own_text {
        let format = format!("custom<{}::text::Signature>({ARGUMENTS})", krate.name());
        options.format = Some(LitStr::new(&format, span));
    }
    quote! {
        #fields_check

        #[#krate::op_interface]
        impl<'ir> #krate::effects::Callable<'ir> for #view<'ir> {
            fn callable_type(self) -> &'ir #krate::types::FunctionType {
                #krate::__private::function_type(self.0, const { #krate::__private::field_named(__FIELDS, "function_type") })
            }

            fn callable_body(self) -> ::core::option::Option<#krate::ir::RegionRef<'ir>> {
                #krate::__private::function_body(self.0, const { #krate::__private::field_named(__FIELDS, "body") })
            }
        }
    }
}
