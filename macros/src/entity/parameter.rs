//! Writes the `impl Parameter` of a type or an attribute, which hands its format to the interpreter.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Ident, LitStr, Path};

use super::check::Format;
use super::{Param, call_verify};
use crate::format::lower_entity;
use crate::options::DefaultValue;
use crate::paths::{Crate, local};

pub(super) fn expand(
    krate: &Crate,
    owner: &Ident,
    params: &[Param<'_>],
    format: &Format,
    verify: Option<&Path>,
) -> TokenStream {
    let [p, index, visit, new, start, value] =
        ["_p", "_index", "_visit", "_new", "_start", "value"].map(local);
    let names: Vec<_> = params.iter().map(|param| param.name.clone()).collect();
    let elements = lower_entity(krate, &names, &format.elements, owner.span());
    let assertions = &format.assertions;

    let each = |code: &dyn Fn(&Param<'_>) -> TokenStream| params.iter().map(code).collect::<Vec<_>>();
    let idents: Vec<_> = params.iter().map(|param| param.ident).collect();
    let indices: Vec<_> = (0..params.len()).collect();
    let slots: Vec<_> = names.iter().map(|name| local(&format!("read_{name}"))).collect();
    let keys = each(&|param| key(krate, param));
    let omitted = each(&|param| omitted(krate, param, format));
    let is_set = each(&|param| is_set(krate, param, format));
    let [children, symbols, replace_parts] =
        ["children", "symbols", "replace_parts"].map(|member| each(&|param| param.member(krate, member)));
    let [parse, print] =
        ["parse", "print"].map(|member| each(&|param| text_function(krate, param, format, member)));
    let constraint_checks = params.iter().filter_map(|param| {
        let (ident, constraint) = (param.ident, param.constraint.as_ref()?);
        Some(quote_spanned!(constraint.span()=> #krate::__private::check_handles(#new.ctx(), &self.#ident, &#constraint)))
    });
    let needs_name = each(&|param| param.member(krate, "needs_name"));
    let has_self_type = params.iter().any(|param| param.options.self_type.is_present());
    let ends_at_bracket = format.ends_at_bracket() && !has_self_type;
    let holds_body = params.iter().any(|param| param.options.body.is_present());
    // The type of an attribute is read later, and only then is it verified.
    let verify_read =
        call_verify(verify.filter(|_| !has_self_type), quote!(&#value), quote!(#p.ctx())).into_iter();
    let verify_copy = call_verify(verify, quote!(self), quote!(#new.ctx())).into_iter();
    quote! {
        #assertions

        const __FORMAT: #krate::__private::EntityFormat =
            #krate::__private::EntityFormat { elements: #elements, keys: &[#(#keys),*] };

        #[diagnostic::do_not_recommend]
        impl #krate::text::Parameter for #owner {
            const ENDS_AT_BRACKET: ::core::primitive::bool = #ends_at_bracket;
            const HOLDS_BODY: ::core::primitive::bool = #holds_body;

            fn parse(#p: &mut #krate::text::Parser<'_>) -> #krate::text::ParseResult<Self> {
                let #start = #p.mark();
                #(let mut #slots = ::core::option::Option::None;)*
                __FORMAT.parse(#p, &mut |#p, #index| {
                    match #index {
                        #(#indices => #slots = ::core::option::Option::Some(#parse(#p)?),)*
                        _ => {}
                    }
                    ::core::result::Result::Ok(())
                })?;
                let #value = Self { #(#idents: #slots.unwrap_or_else(|| #omitted)),* };
                #(#verify_read.map_err(|why| #p.error_at(#start, why))?;)*
                ::core::result::Result::Ok(#value)
            }

            fn print(&self, #p: &mut #krate::text::Printer<'_>) {
                __FORMAT.print(#p, &[#(#is_set),*], &|#p, #index| match #index {
                    #(#indices => #print(&self.#idents, #p),)*
                    _ => {}
                });
            }

            fn children(&self, #visit: &mut dyn ::core::ops::FnMut(#krate::entity::Child)) {
                #(#children(&self.#idents, #visit);)*
            }

            fn symbols(&self, #visit: &mut dyn ::core::ops::FnMut(&#krate::attrs::SymbolRef)) {
                #(#symbols(&self.#idents, #visit);)*
            }

            fn replace_parts(&mut self, #new: &mut #krate::entity::Replacements<'_>) {
                #(#replace_parts(&mut self.#idents, #new);)*
                #(#new.check(#constraint_checks);)*
                #(#new.check(#verify_copy);)*
            }

            fn needs_name(&self) -> ::core::primitive::bool {
                false #(|| #needs_name(&self.#idents))*
            }
        }
    }
}

/// The function `parse` or `print` of a parameter.
fn text_function(krate: &Crate, param: &Param<'_>, format: &Format, member: &str) -> TokenStream {
    // In a `struct` a comma follows, so a list needs brackets.
    let is_delimited = format.keyed.contains(&param.name);
    let Some(constraint) = &param.constraint else {
        return param.member(krate, &format!("{member}{}", if is_delimited { "_delimited" } else { "" }));
    };
    let (is_unqualified, member) =
        (param.options.unqualified.is_present(), Ident::new(member, constraint.span()));
    let text = quote_spanned!(constraint.span()=> #krate::__private::HandleText::new(&#constraint, #is_unqualified, #is_delimited));
    quote!(#text.#member)
}

/// Its key in a `struct`, and whether it is required there.
fn key(krate: &Crate, param: &Param<'_>) -> TokenStream {
    let key = param.options.name.as_ref().map_or(param.name.clone(), LitStr::value);
    let is_optional = param.member(krate, "IS_OPTIONAL");
    if param.options.default.is_some() { quote!((#key, false)) } else { quote!((#key, !#is_optional)) }
}

fn has_default(param: &Param<'_>, format: &Format) -> bool {
    format.optional.contains(&param.name) && !param.options.body.is_present()
}

/// Its value where the text leaves it out.
fn omitted(krate: &Crate, param: &Param<'_>, format: &Format) -> TokenStream {
    let (ty, absent) = (param.ty, param.member(krate, "absent"));
    let value = param.options.default.as_ref().unwrap_or(&DefaultValue::STANDARD);
    if param.options.self_type.is_present() {
        quote!(#krate::types::Type::NONE)
    } else if has_default(param, format) {
        quote!(::core::convert::identity::<#ty>(#value))
    } else {
        quote!(#absent())
    }
}

/// Whether the text may not leave it out.
fn is_set(krate: &Crate, param: &Param<'_>, format: &Format) -> TokenStream {
    let (ident, is_absent) = (param.ident, param.member(krate, "is_absent"));
    let default = omitted(krate, param, format);
    if has_default(param, format) {
        quote!(self.#ident != #default)
    } else {
        quote!(!#is_absent(&self.#ident))
    }
}
