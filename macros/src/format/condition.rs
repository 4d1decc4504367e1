//! Writes a condition on fields as a constant.

use opweave_format::Condition;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Ident;
use syn::spanned::Spanned;

use crate::op::Field;
use crate::paths::Crate;

/// The name of the constant that decides [`Condition::LacksType`].
pub(crate) fn lacks_type_constant(field: &str) -> Ident {
    format_ident!("__LACKS_TYPE_{field}")
}

/// Of a field that does not exist, only its absence is reported: all else is whatever `wanted` is.
fn code(condition: &Condition, krate: &Crate, fields: &[Field<'_>], wanted: bool) -> TokenStream {
    match condition {
        Condition::Known(value) => quote!(#value),
        Condition::Is(field, what) => {
            let (if_missing, what) = (wanted && *what != "Declared", Ident::new(what, Span::call_site()));
            quote!(#krate::__private::field_is(__FIELDS, #field, #krate::__private::Is::#what, #if_missing))
        }
        Condition::Exact(name) => {
            let constraint =
                fields.iter().find(|field| field.name == *name).and_then(|field| field.constraint.as_ref());
            let argument = constraint.map(|constraint| quote_spanned!(constraint.span()=> &#constraint));
            quote!(#krate::__private::is_exact(#argument))
        }
        Condition::LacksType(field) => lacks_type_constant(field).into_token_stream(),
        Condition::Covers(index, shown, typed) => {
            quote!(#krate::__private::group_is_covered(__FIELDS[#index].kind, &[#(#shown),*], &[#(#typed),*]))
        }
        Condition::Not(inner) => {
            let inner = code(inner, krate, fields, !wanted);
            quote!(!#inner)
        }
        Condition::And(both) => {
            let [a, b] = both.each_ref().map(|side| code(side, krate, fields, wanted));
            quote!((#a & #b))
        }
    }
}

/// A constant that fails to compile, with `message` at `span`, unless the condition holds.
pub(crate) fn assertion(krate: &Crate, span: Span, holds: &Condition, message: &str) -> TokenStream {
    assertion_on(krate, &[], span, holds, message)
}

/// The same for a condition that may ask about the constraints of `fields`.
pub(super) fn assertion_on(
    krate: &Crate,
    fields: &[Field<'_>],
    span: Span,
    holds: &Condition,
    message: &str,
) -> TokenStream {
    let (holds, message) = (code(holds, krate, fields, true), message.replace('{', "{{").replace('}', "}}"));
    let fail = quote_spanned!(span=> ::core::panic!(#message));
    quote!(const _: () = if let false = #holds { #fail };)
}
