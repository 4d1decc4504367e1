//! `#[type_interface]` and `#[attr_interface]`: ordinary traits, with a registered cast for each impl.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Item, parse_quote};

use crate::errors::Errors;
use crate::paths::Crate;

pub(crate) fn expand(
    attribute: &str,
    options: TokenStream,
    mut item: Item,
    errors: &mut Errors,
) -> TokenStream {
    if !options.is_empty() {
        errors.add(options, format_args!("`#[{attribute}]` takes no options"));
    }
    let krate = Crate::find();
    let mut registration = TokenStream::new();
    // An impl without the attribute would never be found, so the compiler is made to miss this method in it.
    match &mut item {
        Item::Trait(interface) => interface.items.push(parse_quote!(
            #[doc(hidden)]
            fn put_the_interface_attribute_on_this_impl(&self);
        )),
        Item::Impl(syn::ItemImpl { trait_: Some((interface, _)), self_ty, generics, items, .. }) => {
            items.push(parse_quote!(
                fn put_the_interface_attribute_on_this_impl(&self) {}
            ));
            if generics.params.is_empty() {
                registration = quote! {
                    #krate::__private::inventory::submit!(#krate::__private::EntityImplementation(|| {
                        #krate::__private::EntityImplementation::entry::<#self_ty, dyn #interface>(|value| {
                            value.downcast_ref::<#self_ty>().map(|value| value as &dyn #interface)
                        })
                    }));
                };
            } else {
                errors.add(
                    generics,
                    "an impl of an interface cannot be generic; write one for each type or attribute",
                );
            }
        }
        other => {
            errors.add(other, format_args!("`#[{attribute}]` goes on a trait, or on an impl of that trait"))
        }
    }
    [item.into_token_stream(), registration].into_iter().collect()
}
