//! Makes the name of a derived type a constraint, as in `#[operand(Ticket)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Fields};

use crate::paths::{Crate, local};

/// A constraint is a value. A unit struct is one already, and any other struct leaves its name free for a constant.
pub(super) fn expand(krate: &Crate, input: &DeriveInput, name: &str) -> TokenStream {
    let (owner, visibility) = (&input.ident, &input.vis);
    if !matches!(&input.data, Data::Struct(data) if matches!(data.fields, Fields::Unit)) {
        return quote! {
            #[doc(hidden)]
            #[allow(non_upper_case_globals, dead_code)]
            #visibility const #owner: #krate::__private::IsA<#owner> = #krate::__private::IsA::new(#name);
        };
    }
    let (description, [ctx, ty]) = (format!("`!{name}`"), ["ctx", "ty"].map(local));
    quote! {
        #[diagnostic::do_not_recommend]
        impl #krate::constraints::Exact for #owner {
            const IS_EXACT: ::core::primitive::bool = true;
        }

        #[diagnostic::do_not_recommend]
        impl #krate::constraints::Constraint for #owner {
            #[inline]
            fn accepts(&self, #ctx: &#krate::Context, #ty: #krate::types::Type) -> ::core::primitive::bool {
                #ty.is::<Self>(#ctx)
            }

            fn describe(&self) -> ::std::string::String {
                #description.into()
            }

            fn name(&self) -> ::core::option::Option<&'static ::core::primitive::str> {
                ::core::option::Option::Some(#name)
            }

            fn only(&self, #ctx: &#krate::Context) -> ::core::option::Option<#krate::types::Type> {
                ::core::option::Option::Some(#ctx.ty(Self))
            }
        }
    }
}
