//! `#[derive(Directive)]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::DeriveInput;

use crate::errors::Errors;
use crate::options;
use crate::paths::{Crate, local};

/// Writes how the struct is made from the arguments of `custom<...>`.
pub(crate) fn derive(input: &DeriveInput, errors: &mut Errors) -> TokenStream {
    let Some(fields) = options::plain_struct(input, "Directive", errors) else { return TokenStream::new() };
    let (krate, owner, arguments) = (Crate::find(), &input.ident, local("_arguments"));
    let parameters: Vec<_> = (0..fields.len()).map(|index| format_ident!("__A{index}")).collect();
    let (names, types) = (fields.iter().map(|field| &field.ident), fields.iter().map(|field| &field.ty));
    let positions = (0..fields.len()).map(syn::Index::from);
    let bound = quote_spanned!(owner.span()=> type Bound = #owner;);
    quote! {
        #[diagnostic::do_not_recommend]
        impl<#(#parameters,)* const __N: ::core::primitive::usize, const __HAS_LITERALS: ::core::primitive::bool>
            #krate::__private::Bind<(#(#parameters,)*), __N, __HAS_LITERALS> for #owner
        where
            #(#parameters: #krate::__private::IntoArgument<#types>,)*
        {
            #bound

            #[inline]
            fn bind(#arguments: (#(#parameters,)*), _: &[#krate::schema::Field]) -> Self {
                Self { #(#names: #krate::__private::IntoArgument::into_argument(#arguments.#positions)),* }
            }
        }
    }
}
