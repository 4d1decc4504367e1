//! Writes the registration of a type or an attribute, and the traits that make it one.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Ident;
use syn::spanned::Spanned;

use super::check::Format;
use super::{Alias, EntityOptions, Kind, Param, call_verify, parameter};
use crate::paths::{Crate, local};

pub(super) struct Entity<'a> {
    pub(super) krate: &'a Crate,
    pub(super) owner: &'a Ident,
    pub(super) kind: Kind,
    pub(super) name: &'a str,
    pub(super) options: &'a EntityOptions,
    pub(super) params: &'a [Param<'a>],
}

impl Entity<'_> {
    /// It has no `format` if its syntax is hand-written.
    pub(super) fn expand(&self, format: Option<&Format>, docs: TokenStream) -> TokenStream {
        let Self { krate, owner, name, .. } = *self;
        let [p, start, value, visit, new] = ["p", "_start", "value", "visit", "new"].map(local);
        let [parse, print, children, symbols, replace_parts] =
            ["parse", "print", "children", "symbols", "replace_parts"].map(|member| self.member(member));
        let (sigil, intern, finish, role) = match self.kind {
            Kind::Type => (
                quote!(Type),
                quote!(#krate::__private::intern_type(#p, #start, #value)),
                quote!(finish_ty),
                quote!(impl #krate::entity::TypeDef for #owner {}),
            ),
            Kind::Attr => (
                quote!(Attr),
                quote!(::core::result::Result::Ok(#p.ctx().attr(#value).into())),
                quote!(finish_attr),
                attr_impls(krate, owner, name),
            ),
        };
        let verify = self.options.verify.as_ref();
        let parameter = format.map(|format| parameter::expand(krate, owner, self.params, format, verify));
        // A generated `impl Parameter` verifies by itself, also where it is a field of another.
        let verify = verify.filter(|_| format.is_none());
        let verify_read = call_verify(verify, quote!(&#value), quote!(#p.ctx())).into_iter();
        let verify_copy = call_verify(verify, quote!(&#value), quote!(#new.ctx())).into_iter();
        let (alias, body) = (self.alias(), self.body());
        let ends_at_bracket = self.member("ENDS_AT_BRACKET");
        quote! {
            // In an `impl`, so that the options may name `Self::function`.
            impl #owner {
                fn __parse(#p: &mut #krate::text::Parser<'_>) -> #krate::text::ParseResult<#krate::entity::Child> {
                    let #start = #p.mark();
                    let #value = #parse(#p)?;
                    #(#verify_read.map_err(|why| #p.error_at(#start, why))?;)*
                    #intern
                }

                const __ALIAS: fn(&dyn ::core::any::Any, &#krate::Context) -> #krate::__private::AliasStem = #alias;
            }

            const __SYNTAX: #krate::schema::SyntaxRef = #krate::schema::SyntaxRef::new(&#krate::__private::EntitySyntax {
                parse: #owner::__parse,
                print: |#value, #p| _ = #value.downcast_ref::<#owner>().map(|#value| #print(#value, #p)),
                alias: #owner::__ALIAS,
                ends_at_bracket: #ends_at_bracket,
            });

            #krate::__private::inventory::submit!(#krate::__private::EntityRegistration {
                sigil: #krate::__private::Sigil::#sigil,
                name: #name,
                syntax: __SYNTAX,
                docs: #docs,
            });

            impl #krate::entity::Entity for #owner {
                fn name(&self) -> ::core::option::Option<&'static ::core::primitive::str> {
                    ::core::option::Option::Some(#name)
                }

                fn syntax(&self) -> #krate::schema::SyntaxRef {
                    __SYNTAX
                }

                fn children(&self, #visit: &mut dyn ::core::ops::FnMut(#krate::entity::Child)) {
                    #children(self, #visit);
                }

                fn symbols(&self, #visit: &mut dyn ::core::ops::FnMut(&#krate::attrs::SymbolRef)) {
                    #symbols(self, #visit);
                }

                fn rebuild(
                    &self,
                    #new: &mut #krate::entity::Replacements<'_>,
                ) -> ::core::result::Result<#krate::entity::Child, ::std::string::String> {
                    let mut #value = <Self as ::core::clone::Clone>::clone(self);
                    #replace_parts(&mut #value, #new);
                    #(#new.check(#verify_copy);)*
                    #new.#finish(#value)
                }

                #body
            }

            #role
            #parameter
        }
    }

    /// `<Self as Parameter>::member`. If a hand-written one is missing, the error is at `syntax`.
    fn member(&self, member: &str) -> TokenStream {
        let syntax = &self.options.syntax;
        let at = if syntax.is_present() { syntax.span() } else { Span::call_site() };
        let owner = Ident::new(&self.owner.to_string(), self.owner.span().located_at(at));
        let (krate, member) = (self.krate.at(at), Ident::new(member, at));
        quote_spanned!(at=> <#owner as #krate::text::Parameter>::#member)
    }

    /// The function that gives the stem of its alias.
    fn alias(&self) -> TokenStream {
        let (owner, [value, ctx]) = (self.owner, ["value", "ctx"].map(local));
        match &self.options.alias {
            None => quote!(|_, _| ::core::option::Option::None),
            Some(Alias::Stem(stem)) => quote!(|_, _| ::core::option::Option::Some(#stem.into())),
            Some(Alias::Function(function)) => {
                let arguments = quote!(#value.downcast_ref::<#owner>()?, #ctx);
                let call = quote_spanned!(function.span()=> #function(#arguments));
                quote!(|#value, #ctx| ::core::option::Option::map(#call, ::core::convert::Into::into))
            }
        }
    }

    /// The methods of a type that may refer to itself.
    fn body(&self) -> Option<TokenStream> {
        let krate = self.krate;
        let Param { ident, ty, .. } = self.params.iter().find(|param| param.options.body.is_present())?;
        let others = self.params.iter().map(|param| param.ident).filter(|other| other != ident);
        let [shared, exclusive] = [quote!(&), quote!(&mut)].map(|borrow| {
            let body = quote!(self.#ident);
            quote_spanned!(ty.span()=> #borrow #body)
        });
        Some(quote! {
            fn body(&self) -> ::core::option::Option<&dyn #krate::__private::AnyBody> {
                ::core::option::Option::Some(#shared)
            }

            fn body_mut(&mut self) -> ::core::option::Option<&mut dyn #krate::__private::AnyBody> {
                ::core::option::Option::Some(#exclusive)
            }

            fn declaration(&self) -> ::core::option::Option<::std::boxed::Box<dyn #krate::entity::Entity>> {
                ::core::option::Option::Some(::std::boxed::Box::new(Self {
                    #ident: ::core::default::Default::default(),
                    #(#others: ::core::clone::Clone::clone(&self.#others),)*
                }))
            }
        })
    }
}

fn attr_impls(krate: &Crate, owner: &Ident, name: &str) -> TokenStream {
    let description = format!("a `#{name}`");
    quote! {
        impl #krate::entity::AttrDef for #owner {}

        #[diagnostic::do_not_recommend]
        impl #krate::schema::AttrValue for #owner {
            type View<'c> = &'c Self;

            const SYNTAX: #krate::schema::SyntaxRef = #krate::schema::SyntaxRef::of::<Self>();

            fn describe() -> ::std::string::String {
                #description.into()
            }

            fn to_attr(self, ctx: &#krate::Context) -> #krate::attrs::Attr {
                ctx.attr(self)
            }

            #[inline]
            fn view(ctx: &#krate::Context, attr: #krate::attrs::Attr) -> ::core::option::Option<&Self> {
                attr.get(ctx)
            }

            fn from_view(view: &Self) -> Self {
                ::core::clone::Clone::clone(view)
            }
        }

        #[diagnostic::do_not_recommend]
        impl #krate::text::AttrSyntax for #owner {
            fn is_next(p: &#krate::text::Parser<'_>) -> ::core::primitive::bool {
                p.peek("<") || p.peek("#")
            }

            fn parse(p: &mut #krate::text::Parser<'_>) -> #krate::text::ParseResult<#krate::attrs::Attr> {
                #krate::__private::parse_stripped(p, Self::__parse)
            }

            fn print(p: &mut #krate::text::Printer<'_>, attr: #krate::attrs::Attr) {
                p.stripped_attr(attr);
            }
        }
    }
}
