//! Paths for generated code. They are absolute, so that nothing the user declares can shadow them.

use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{format_ident, quote_spanned};
use syn::Ident;

/// The name that the user's manifest gives to `opweave`.
pub(crate) struct Crate(String);

impl Crate {
    pub(crate) fn find() -> Self {
        match crate_name("opweave") {
            Ok(FoundCrate::Name(name)) => Self(name),
            // The core calls itself by this name, and a build without Cargo has no manifest to ask.
            Ok(FoundCrate::Itself) | Err(_) => Self("opweave".into()),
        }
    }

    /// The path, as text.
    pub(crate) fn name(&self) -> String {
        format!("::{}", self.0)
    }

    /// The path, such that an error about it points at `span`.
    pub(crate) fn at(&self, span: Span) -> TokenStream {
        let name = Ident::new(&self.0, span);
        quote_spanned!(span=> ::#name)
    }
}

impl quote::ToTokens for Crate {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.at(Span::call_site()));
    }
}

/// The name of the view of an op, a group or an interface.
pub(crate) fn view_of(name: &Ident) -> Ident {
    format_ident!("{name}Ref")
}

/// A variable that expressions of the user cannot see.
pub(crate) fn local(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

/// `Some(value)` or `None`.
pub(crate) fn option(value: Option<impl quote::ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote::quote!(::core::option::Option::Some(#value)),
        None => quote::quote!(::core::option::Option::None),
    }
}

/// The same tokens, such that an error about them points at `span`.
pub(crate) fn respanned(tokens: TokenStream, span: Span) -> TokenStream {
    let respan = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = proc_macro2::Group::new(group.delimiter(), respanned(group.stream(), span)).into();
        }
        token.set_span(token.span().located_at(span));
        token
    };
    tokens.into_iter().map(respan).collect()
}
