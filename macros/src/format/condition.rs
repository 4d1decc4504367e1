//! Facts about fields, which the macro may not know but a constant can work out.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Ident, Meta};

use crate::paths::Crate;

#[derive(Clone)]
pub(crate) enum Condition {
    Known(bool),
    /// A field, and a case of `opweave::__private::Is`.
    Is(String, &'static str),
    /// This constraint allows only one type.
    Exact(Box<Meta>),
    /// This result is `Inferred`, but has nothing to be inferred from.
    LacksType(String),
    /// A format that shows these fields, and the types of those, covers this group.
    Covers(usize, Vec<String>, Vec<String>),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
}

impl Condition {
    pub(crate) fn is(field: &str, what: &'static str) -> Self {
        Self::Is(field.into(), what)
    }

    /// The name of the constant that decides [`Self::LacksType`].
    pub(crate) fn lacks_type_constant(field: &str) -> Ident {
        format_ident!("__LACKS_TYPE_{field}")
    }

    pub(crate) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Known(false), _) | (_, Self::Known(false)) => Self::Known(false),
            (Self::Known(true), other) | (other, Self::Known(true)) => other,
            (a, b) => Self::And(Box::new([a, b])),
        }
    }

    pub(crate) fn or(self, other: Self) -> Self {
        !(!self).and(!other)
    }

    /// Of a field that does not exist, only its absence is reported: all else is whatever `wanted` is.
    fn to_code(&self, krate: &Crate, wanted: bool) -> TokenStream {
        match self {
            Self::Known(value) => quote!(#value),
            Self::Is(field, what) => {
                let (if_missing, what) = (wanted && *what != "Declared", Ident::new(what, Span::call_site()));
                quote!(#krate::__private::field_is(__FIELDS, #field, #krate::__private::Is::#what, #if_missing))
            }
            Self::Exact(constraint) => {
                let argument = quote_spanned!(constraint.span()=> &#constraint);
                quote!(#krate::__private::is_exact(#argument))
            }
            Self::LacksType(field) => Self::lacks_type_constant(field).into_token_stream(),
            Self::Covers(index, shown, typed) => {
                quote!(#krate::__private::group_is_covered(__FIELDS[#index].kind, &[#(#shown),*], &[#(#typed),*]))
            }
            Self::Not(inner) => {
                let inner = inner.to_code(krate, !wanted);
                quote!(!#inner)
            }
            Self::And(both) => {
                let [a, b] = both.each_ref().map(|side| side.to_code(krate, wanted));
                quote!((#a & #b))
            }
        }
    }
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Known(value) => Self::Known(!value),
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }
}

/// A constant that fails to compile, with `message` at `span`, unless the condition holds.
pub(crate) fn assertion(krate: &Crate, span: Span, holds: &Condition, message: &str) -> TokenStream {
    let (holds, message) = (holds.to_code(krate, true), message.replace('{', "{{").replace('}', "}}"));
    let fail = quote_spanned!(span=> ::core::panic!(#message));
    quote!(const _: () = if let false = #holds { #fail };)
}
