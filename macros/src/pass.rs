//! `#[derive(Pass)]`.

use darling::FromMeta;
use darling::util::Flag;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{DeriveInput, LitStr, Path};

use crate::errors::Errors;
use crate::options;
use crate::paths::{Crate, local, option};

#[derive(Default, FromMeta)]
#[darling(default)]
struct PassOptions {
    name: Option<LitStr>,
    dialect: Option<LitStr>,
    on: Option<Path>,
    /// Released programs have it. What makes a pass local is the trait `LocalPass`.
    #[darling(rename = "local")]
    _local: Flag,
}

fn name(input: &DeriveInput, options: &PassOptions, errors: &mut Errors) -> String {
    let name = options.name.as_ref().map(LitStr::value).unwrap_or_default();
    let is_flag = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    match &options.name {
        Some(text) if !is_flag => {
            errors.add(text, "the name of a pass is its flag: lower-case words with `-` between")
        }
        None if errors.len() == 0 => {
            errors.add(&input.ident, "this needs a name: write `#[pass(name = \"my-pass\")]`")
        }
        _ => {}
    }
    name
}

pub(crate) fn derive(input: &DeriveInput, errors: &mut Errors) -> TokenStream {
    let Some(fields) = options::plain_struct(input, "Pass", errors) else { return TokenStream::new() };
    let items = options::items(&input.attrs, "pass", errors);
    let options: PassOptions = options::read("a pass", &["name", "dialect", "on", "local"], items, errors);
    let (krate, owner, name, doc) =
        (Crate::find(), &input.ident, name(input, &options, errors), options::doc(&input.attrs));
    let dialect = options.dialect.as_ref().map_or_else(|| "builtin".into(), LitStr::value);
    let on = option(options.on.as_ref().map(|op| quote!(<#op as #krate::schema::OpDef>::schema)));
    let (position, text) = (local("position"), local("text"));
    let schemas = fields.iter().map(|field| {
        let name = field.ident.as_ref().map(|name| name.unraw().to_string().replace('_', "-"));
        let doc = options::doc(&field.attrs);
        quote!(const { #krate::__private::option_schema(#name, #doc) })
    });
    let setters = fields.iter().enumerate().map(|(index, field)| {
        let (name, ty, krate) = (&field.ident, &field.ty, krate.at(field.ty.span()));
        let parse = quote_spanned!(ty.span()=> <#ty as #krate::pass::OptionValue>::parse);
        quote!(if #position == #index { self.#name = #parse(#text)?; })
    });
    quote! {
        const _: () = {
            static __SCHEMA: #krate::pass::PassSchema = #krate::__private::pass_schema(
                [#name, #doc, #dialect],
                #on,
                &[#(#schemas),*],
                || ::std::boxed::Box::new(<#owner as ::core::default::Default>::default()),
            );
            #krate::__private::inventory::submit!(#krate::__private::PassRegistration(&__SCHEMA));

            impl #krate::pass::PassDef for #owner {
                fn schema(&self) -> &'static #krate::pass::PassSchema {
                    &__SCHEMA
                }

                #[allow(unused_variables)]
                fn set_option(
                    &mut self,
                    #position: ::core::primitive::usize,
                    #text: &::core::primitive::str,
                ) -> ::core::result::Result<(), ::std::string::String> {
                    #(#setters)*
                    ::core::result::Result::Ok(())
                }
            }
        };
    }
}
