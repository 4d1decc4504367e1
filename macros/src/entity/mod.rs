//! `#[derive(Type)]` and `#[derive(Attr)]`.

mod constraint;
mod text;

use darling::FromMeta;
use darling::util::Flag;
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Attribute, DeriveInput, Ident, LitStr, Path};

use crate::errors::Errors;
use crate::options::{self, DefaultValue};
use crate::paths::{Crate, option};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Type,
    Attr,
}

#[derive(Default, FromMeta)]
#[darling(default)]
struct EntityOptions {
    name: Option<LitStr>,
    format: Option<LitStr>,
    syntax: Flag,
    verify: Option<Path>,
    alias: Option<LitStr>,
}

#[derive(Default, FromMeta)]
#[darling(default)]
struct ParamOptions {
    default: Option<DefaultValue>,
    name: Option<LitStr>,
}

struct Param<'a> {
    ident: &'a Ident,
    name: String,
    ty: &'a syn::Type,
    attributes: &'a [Attribute],
    options: ParamOptions,
}

pub(crate) fn derive(input: &DeriveInput, kind: Kind, errors: &mut Errors) -> TokenStream {
    let (derive, attribute) = if kind == Kind::Type { ("Type", "ty") } else { ("Attr", "attr") };
    let Some(fields) = options::plain_struct(input, derive, errors) else { return TokenStream::new() };
    let items = options::items(&input.attrs, attribute, errors);
    let mut options: EntityOptions = options::read(
        &format!("`#[{attribute}]`"),
        &["name", "format", "syntax", "verify", "alias"],
        items,
        errors,
    );
    let name = options::qualified_name(input, attribute, options.name.as_ref(), errors.len() > 0, errors);
    let params: Vec<_> = fields.into_iter().filter_map(|field| read_param(field, errors)).collect();
    let (krate, owner, sigil) = (&Crate::find(), &input.ident, format_ident!("{derive}"));
    if let (Some(format), true) = (&options.format, options.syntax.is_present()) {
        errors.add(format, "write a `format` or a hand-written `syntax`, not both");
        options.syntax = Flag::default();
    }
    let at = if options.syntax.is_present() { options.syntax.span() } else { Span::call_site() };
    let [parse, print, children, symbols] = ["parse", "print", "children", "symbols"].map(|member| {
        let (krate, owner, member) = (
            krate.at(at),
            Ident::new(&owner.to_string(), owner.span().located_at(at)),
            Ident::new(member, at),
        );
        quote_spanned!(at=> <#owner as #krate::text::Parameter>::#member)
    });
    let text =
        (!options.syntax.is_present()).then(|| text::parameter_impl(krate, input, &options, &params, errors));
    let (alias, intern) = (option(options.alias.as_ref()), format_ident!("{attribute}"));
    let syntax =
        if options.syntax.is_present() { String::new() } else { format_of(input, &options, &params).value() };
    let parts = params.iter().map(|param| (param.name.clone(), param.attributes));
    let docs = docs(krate, input, &syntax, "Parameter", parts);
    let role = match kind {
        Kind::Type => quote!(impl #krate::entity::TypeDef for #owner {}),
        Kind::Attr => attr_impls(krate, owner, &name),
    };
    let constraint = (kind == Kind::Type).then(|| constraint::expand(krate, input, &name));
    quote! {
        #constraint

        const _: () = {
            fn __parse(p: &mut #krate::text::Parser<'_>) -> #krate::text::ParseResult<#krate::entity::Child> {
                #parse(p).map(|value| p.ctx().#intern(value).into())
            }

            #krate::__private::inventory::submit!(#krate::__private::EntityRegistration {
                sigil: #krate::entity::Sigil::#sigil,
                name: #name,
                parse: __parse,
                docs: #docs,
            });

            impl #krate::entity::Entity for #owner {
                fn name(&self) -> ::core::option::Option<&'static ::core::primitive::str> {
                    ::core::option::Option::Some(#name)
                }

                fn print(&self, p: &mut #krate::text::Printer<'_>) {
                    #print(self, p);
                }

                fn children(&self, visit: &mut dyn ::core::ops::FnMut(#krate::entity::Child)) {
                    #children(self, visit);
                }

                fn symbols(&self, visit: &mut dyn ::core::ops::FnMut(&#krate::attrs::SymbolRef)) {
                    #symbols(self, visit);
                }

                fn alias(&self) -> ::core::option::Option<&'static ::core::primitive::str> {
                    #alias
                }
            }

            #role
            #text
        };
    }
}

/// The `EntityDocs` of a type, an attribute or an enum.
pub(crate) fn docs<'a>(
    krate: &Crate,
    input: &DeriveInput,
    syntax: &str,
    part_title: &str,
    parts: impl Iterator<Item = (String, &'a [Attribute])>,
) -> TokenStream {
    let (names, docs): (Vec<_>, Vec<_>) =
        parts.map(|(name, attributes)| (name, options::doc(attributes))).unzip();
    let doc = options::doc(&input.attrs);
    quote!(#krate::__private::EntityDocs { doc: #doc, syntax: #syntax, part_title: #part_title, parts: &[#((#names, #docs)),*] })
}

fn format_of(input: &DeriveInput, options: &EntityOptions, params: &[Param<'_>]) -> LitStr {
    let standard = if params.is_empty() { "" } else { "`<` params `>`" };
    options.format.clone().unwrap_or_else(|| LitStr::new(standard, input.ident.span()))
}

fn read_param<'a>(field: &'a syn::Field, errors: &mut Errors) -> Option<Param<'a>> {
    let options = options::read(
        "`#[param]`",
        &["default", "name"],
        options::items(&field.attrs, "param", errors),
        errors,
    );
    field.ident.as_ref().map(|ident| Param {
        ident,
        name: ident.unraw().to_string(),
        ty: &field.ty,
        attributes: &field.attrs,
        options,
    })
}

fn attr_impls(krate: &Crate, owner: &Ident, name: &str) -> TokenStream {
    let description = format!("a `#{name}`");
    quote! {
        impl #krate::entity::AttrDef for #owner {}

        #[diagnostic::do_not_recommend]
        impl #krate::schema::AttrValue for #owner {
            type View<'c> = &'c Self;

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

            fn is_next(p: &#krate::text::Parser<'_>) -> ::core::primitive::bool {
                p.peek("<") || p.peek("#")
            }

            fn parse(p: &mut #krate::text::Parser<'_>) -> #krate::text::ParseResult<#krate::attrs::Attr> {
                #krate::__private::parse_stripped(p, __parse)
            }

            fn print(p: &mut #krate::text::Printer<'_>, attr: #krate::attrs::Attr) {
                p.stripped_attr(attr);
            }
        }
    }
}
