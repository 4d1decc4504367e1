//! `checks(f, g(a, b))`: rules that ops share, some of which take fields.

use darling::FromMeta;
use darling::ast::NestedMeta;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Ident, Meta, Path, Token};

use crate::format::{Condition, assertion};
use crate::paths::{Crate, local};

pub(super) struct Check {
    pub(super) function: Path,
    /// `None` without parentheses.
    pub(super) fields: Option<Vec<Ident>>,
}

#[derive(Default)]
pub(super) struct CheckList(pub(super) Vec<Check>);

impl FromMeta for CheckList {
    fn from_list(items: &[NestedMeta]) -> darling::Result<Self> {
        let check = |item: &NestedMeta| match item {
            NestedMeta::Meta(Meta::Path(function)) => Ok(Check { function: function.clone(), fields: None }),
            NestedMeta::Meta(Meta::List(call)) => {
                let fields = call.parse_args_with(Punctuated::<Ident, Token![,]>::parse_terminated)?;
                Ok(Check { function: call.path.clone(), fields: Some(fields.into_iter().collect()) })
            }
            _ => Err(darling::Error::unexpected_type("value")),
        };
        items.iter().map(check).collect::<darling::Result<_>>().map(Self)
    }
}

impl Check {
    /// The `fn(OpRef) -> VerifyResult`.
    pub(super) fn expand(&self, krate: &Crate) -> TokenStream {
        let (function, op) = (&self.function, local("op"));
        let Some(fields) = &self.fields else { return function.to_token_stream() };
        let names: Vec<_> = fields.iter().map(|field| field.unraw().to_string()).collect();
        let assertions = fields.iter().zip(&names).map(|(field, name)| {
            assertion(
                krate,
                field.span(),
                &Condition::is(name, "Declared"),
                &format!("there is no field `{name}`"),
            )
        });
        let fields = quote!(const { &[#(#krate::__private::field_named(__FIELDS, #names)),*] });
        let call = quote_spanned!(function.span()=> #function(#op, #fields));
        quote!(|#op| { #(#assertions)* #call })
    }
}
