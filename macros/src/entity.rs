//! `#[derive(Type)]` and `#[derive(Attr)]`.

use darling::FromMeta;
use darling::util::Flag;
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, DeriveInput, Ident, LitStr, Path};

use crate::errors::{Errors, alternatives};
use crate::format::{self, Element, Spacing};
use crate::options::{self, DefaultValue};
use crate::paths::{Crate, local, option};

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
    let options: EntityOptions = options::read(
        &format!("`#[{attribute}]`"),
        items,
        &["name", "format", "syntax", "verify", "alias"],
        errors,
    );
    let name = options::qualified_name(input, attribute, options.name.as_ref(), errors.len() > 0, errors);
    let params: Vec<_> = fields.into_iter().filter_map(|field| read_param(field, errors)).collect();
    let (krate, owner, sigil) = (&Crate::find(), &input.ident, format_ident!("{derive}"));
    let text =
        (!options.syntax.is_present()).then(|| parameter_impl(krate, input, &options, &params, errors));
    let (alias, intern) = (option(options.alias.as_ref()), format_ident!("{attribute}"));
    let syntax =
        if options.syntax.is_present() { String::new() } else { format_of(input, &options, &params).value() };
    let parts = params.iter().map(|param| (param.name.clone(), param.attributes));
    let docs = docs(krate, input, &syntax, "Parameter", parts);
    let role = match kind {
        Kind::Type => quote!(impl #krate::entity::TypeDef for #owner {}),
        Kind::Attr => attr_impls(krate, owner, &name),
    };
    quote! {
        const _: () = {
            fn __parse(p: &mut #krate::text::Parser<'_>) -> #krate::text::ParseResult<#krate::entity::Child> {
                <#owner as #krate::text::Parameter>::parse(p).map(|value| p.ctx().#intern(value).into())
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
                    #krate::text::Parameter::print(self, p);
                }

                fn children(&self, visit: &mut dyn ::core::ops::FnMut(#krate::entity::Child)) {
                    #krate::text::Parameter::children(self, visit);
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
        options::items(&field.attrs, "param", errors),
        &["default", "name"],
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

fn parameter_impl(
    krate: &Crate,
    input: &DeriveInput,
    options: &EntityOptions,
    params: &[Param<'_>],
    errors: &mut Errors,
) -> TokenStream {
    let text = &format_of(input, options, params);
    let mut writer = TextWriter {
        krate,
        params,
        text,
        spacing: Spacing::START,
        seen: Vec::new(),
        optional: Vec::new(),
        errors,
    };
    let before = writer.errors.len();
    let Code { parse, print } = format::parse(text, writer.errors)
        .map(|elements| writer.sequence(&elements, false))
        .unwrap_or_default();
    if writer.errors.len() == before {
        let missing = params.iter().filter(|param| !writer.seen.contains(&param.name));
        missing.for_each(|param| writer.errors.add(text, format_args!("the format lacks `${}`", param.name)));
    }
    let (owner, [p, visit, start, value]) = (&input.ident, ["_p", "_visit", "_start", "value"].map(local));
    let (idents, slots): (Vec<_>, Vec<_>) = params.iter().map(|param| (param.ident, param.slot())).unzip();
    let defaults = params.iter().map(|param| match writer.optional.contains(&param.name) {
        true => param.default(),
        false => quote!(::core::unreachable!()),
    });
    let children = params.iter().map(|param| writer.member(param, "children"));
    let verify = options.verify.iter();
    quote! {
        #[diagnostic::do_not_recommend]
        impl #krate::text::Parameter for #owner {
            #[allow(unused_mut, unused_assignments)]
            fn parse(#p: &mut #krate::text::Parser<'_>) -> #krate::text::ParseResult<Self> {
                let #start = #p.mark();
                #(let mut #slots = ::core::option::Option::None;)*
                #parse
                let #value = Self { #(#idents: #slots.unwrap_or_else(|| #defaults)),* };
                #(#verify(&#value, #p.ctx()).map_err(|why| #p.error_at(#start, why))?;)*
                ::core::result::Result::Ok(#value)
            }

            fn print(&self, #p: &mut #krate::text::Printer<'_>) {
                #print
            }

            fn children(&self, #visit: &mut dyn ::core::ops::FnMut(#krate::entity::Child)) {
                #(#children(&self.#idents, #visit);)*
            }
        }
    }
}

impl Param<'_> {
    /// The variable that holds it once it is read.
    fn slot(&self) -> Ident {
        local(&format!("read_{}", self.name))
    }

    fn default(&self) -> TokenStream {
        let (ty, value) = (self.ty, self.options.default.as_ref().unwrap_or(&DefaultValue::STANDARD));
        quote!(::core::convert::identity::<#ty>(#value))
    }

    fn is_set(&self) -> TokenStream {
        let (ident, default) = (self.ident, self.default());
        quote!(self.#ident != #default)
    }
}

/// The statements that read an element, and those that print it.
#[derive(Default)]
struct Code {
    parse: TokenStream,
    print: TokenStream,
}

impl Code {
    fn append(&mut self, other: Self) {
        self.parse.extend(other.parse);
        self.print.extend(other.print);
    }
}

struct TextWriter<'a> {
    krate: &'a Crate,
    params: &'a [Param<'a>],
    text: &'a LitStr,
    spacing: Spacing,
    seen: Vec<String>,
    /// The parameters that the text may leave out.
    optional: Vec<String>,
    errors: &'a mut Errors,
}

fn printed(text: &str) -> Code {
    let p = local("_p");
    if text.is_empty() { Code::default() } else { Code { print: quote!(#p.text(#text);), ..Code::default() } }
}

impl<'a> TextWriter<'a> {
    fn member(&self, param: &Param<'_>, member: &str) -> TokenStream {
        let (ty, span) = (param.ty, param.ty.span());
        let (krate, member) = (self.krate.at(span), Ident::new(member, span));
        quote_spanned!(span=> <#ty as #krate::text::Parameter>::#member)
    }

    fn sequence(&mut self, elements: &[Element], is_optional: bool) -> Code {
        let mut code = Code::default();
        elements.iter().for_each(|element| code.append(self.element(element, is_optional)));
        code
    }

    fn element(&mut self, element: &Element, is_optional: bool) -> Code {
        match &element.kind {
            format::Kind::Literal(token) => self.literal(token),
            format::Kind::Whitespace(text) => {
                self.spacing.whitespace(text);
                printed(text)
            }
            format::Kind::Variable(_) | format::Kind::Params => {
                let mut code = Code::default();
                for (index, param) in self.take(element).into_iter().enumerate() {
                    code.append(if index > 0 { self.literal(",") } else { Code::default() });
                    code.append(self.space());
                    code.append(self.value(param, is_optional));
                }
                code
            }
            format::Kind::Struct(items) => self.key_values(items),
            format::Kind::Optional { then, otherwise } => self.optional_group(element, then, otherwise),
            _ => {
                self.errors.add(
                    self.text,
                    format_args!(
                        "`{}` is for ops; here write literals, fields, `params` and `struct`",
                        element.text
                    ),
                );
                Code::default()
            }
        }
    }

    fn space(&mut self) -> Code {
        printed(if self.spacing.value() { " " } else { "" })
    }

    fn literal(&mut self, token: &str) -> Code {
        let (p, space) = (local("_p"), if self.spacing.literal(token) { " " } else { "" });
        Code { parse: quote!(#p.expect(#token)?;), ..printed(&format!("{space}{token}")) }
    }

    /// The parameters that an element names, which the format then has.
    fn take(&mut self, element: &Element) -> Vec<&'a Param<'a>> {
        let is_named = |param: &&Param<'_>| match &element.kind {
            format::Kind::Variable(name) => param.name == *name,
            kind => matches!(kind, format::Kind::Params),
        };
        let params: Vec<_> = self.params.iter().filter(is_named).collect();
        if params.is_empty() && !matches!(element.kind, format::Kind::Params) {
            let hint = alternatives(
                element.text.trim_start_matches('$'),
                self.params.iter().map(|param| &param.name),
            );
            self.errors.add(
                self.text,
                format_args!("the format names `{}`, but there is no such field{hint}", element.text),
            );
        }
        for param in &params {
            if self.seen.contains(&param.name) {
                self.errors
                    .add(self.text, format_args!("the format has `${}` twice; remove one", param.name));
            }
            self.seen.push(param.name.clone());
        }
        params
    }

    fn value(&mut self, param: &Param<'_>, is_optional: bool) -> Code {
        self.optional.extend(is_optional.then(|| param.name.clone()));
        let (p, slot, ident, [parse, print]) =
            (local("_p"), param.slot(), param.ident, ["parse", "print"].map(|name| self.member(param, name)));
        Code {
            parse: quote!(#slot = ::core::option::Option::Some(#parse(#p)?);),
            print: quote!(#print(&self.#ident, #p);),
        }
    }

    fn optional_group(&mut self, group: &Element, then: &[Element], otherwise: &[Element]) -> Code {
        let anchor = match Element::anchors(then)[..] {
            [Element { kind: format::Kind::Variable(name), .. }] => {
                self.params.iter().find(|param| param.name == *name)
            }
            _ => None,
        };
        let first = then
            .iter()
            .find(|element| !matches!(element.kind, format::Kind::Whitespace(_)))
            .map(|first| &first.kind);
        let (taken, skipped) = (self.sequence(then, true), self.sequence(otherwise, true));
        let (Some(anchor), Some(format::Kind::Literal(token))) = (anchor, first) else {
            self.errors.add(
                self.text,
                format_args!(
                    "the group {} must begin with a literal, and have one field with `^`",
                    group.text
                ),
            );
            return Code::default();
        };
        let branch = |condition, taken, skipped: TokenStream| match skipped.is_empty() {
            true => quote!(if #condition { #taken }),
            false => quote!(if #condition { #taken } else { #skipped }),
        };
        let p = local("_p");
        Code {
            parse: branch(quote!(#p.peek(#token)), taken.parse, skipped.parse),
            print: branch(anchor.is_set(), taken.print, skipped.print),
        }
    }

    fn key_values(&mut self, items: &[Element]) -> Code {
        let (krate, [p, index, separator]) = (self.krate, ["_p", "index", "separator"].map(local));
        let (mut keys, mut parses, mut prints) = (Vec::new(), Vec::new(), Vec::new());
        let mut code = self.space();
        for param in items.iter().flat_map(|item| self.take(item)).collect::<Vec<_>>() {
            let (key, is_required) = (
                param.options.name.as_ref().map_or(param.name.clone(), LitStr::value),
                param.options.default.is_none(),
            );
            let Code { parse, print } = self.value(param, !is_required);
            let print =
                quote!(#p.text(::core::mem::replace(&mut #separator, ", ")).text(#key).text(" = "); #print);
            let is_set = param.is_set();
            prints.push(if is_required { print } else { quote!(if #is_set { #print }) });
            keys.push(quote!((#key, #is_required)));
            parses.push(parse);
        }
        let indices = 0..keys.len();
        let read =
            quote!(match #index { #(#indices => { #parses })* _ => {} } ::core::result::Result::Ok(()));
        code.append(Code {
            parse: quote!(#krate::__private::parse_struct(#p, &[#(#keys),*], &mut |#p, #index| { #read })?;),
            print: quote!(let mut #separator = ""; #(#prints)*),
        });
        code
    }
}
