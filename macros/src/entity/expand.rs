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
                attr_impls(krate, owner, name, format.and_then(Format::first_literal).unwrap_or("<")),
            ),
        };
        let verify = self.options.verify.as_ref();
        let parameter = format.map(|format| parameter::expand(krate, owner, self.params, format, verify));
        // A generated `impl Parameter` verifies by itself, also where it is a field of another.
        let verify = verify.filter(|_| format.is_none());
        let self_type = self.self_type();
        let verify_read =
            call_verify(verify.filter(|_| self_type.is_none()), quote!(&#value), quote!(#p.ctx()))
                .into_iter();
        let verify_copy = call_verify(verify, quote!(&#value), quote!(#new.ctx())).into_iter();
        let (alias, body) = (self.alias(), self.body());
        let needs_name = self.member("needs_name");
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
                module: ::core::module_path!(),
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

                fn needs_name(&self) -> ::core::primitive::bool {
                    #needs_name(self)
                }

                #body
                #self_type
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

    /// The methods of an attribute whose type follows its text.
    fn self_type(&self) -> Option<TokenStream> {
        let (krate, [ctx, ty, value]) = (self.krate, ["ctx", "ty", "value"].map(local));
        let param = self.params.iter().find(|param| param.options.self_type.is_present());
        let Param { ident, constraint, .. } = param.filter(|_| self.kind == Kind::Attr)?;
        let check = constraint.iter().map(|constraint| {
            quote_spanned!(constraint.span()=> #krate::__private::check_handles(#ctx, &#ty, &#constraint))
        });
        let verify = call_verify(self.options.verify.as_ref(), quote!(&#value), quote!(#ctx));
        let checks = check.chain(verify);
        Some(quote! {
            fn self_type(&self) -> ::core::option::Option<#krate::types::Type> {
                ::core::option::Option::Some(self.#ident)
            }

            fn with_self_type(
                &self,
                #ctx: &#krate::Context,
                #ty: #krate::types::Type,
            ) -> ::core::result::Result<#krate::attrs::Attr, ::std::string::String> {
                let mut #value = <Self as ::core::clone::Clone>::clone(self);
                #value.#ident = #ty;
                #(#checks?;)*
                ::core::result::Result::Ok(#ctx.attr(#value))
            }
        })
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

/// `first` is the token that the text begins with where it lacks the name.
fn attr_impls(krate: &Crate, owner: &Ident, name: &str, first: &str) -> TokenStream {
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
                p.peek(#first) || p.peek("#")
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
