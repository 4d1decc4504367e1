//! `#[derive(Enum)]`.

use darling::FromMeta;
use darling::util::Flag;
use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DataEnum, DeriveInput, Ident, LitStr};

use crate::errors::Errors;
use crate::options;
use crate::paths::{Crate, option};

#[derive(Default, FromMeta)]
#[darling(default)]
struct EnumOptions {
    name: Option<LitStr>,
    bare: Flag,
    integer: Option<u32>,
    flags: Option<LitStr>,
}

pub(crate) fn derive(input: &DeriveInput, errors: &mut Errors) -> TokenStream {
    let data = match &input.data {
        Data::Enum(data) if input.generics.params.is_empty() && !data.variants.is_empty() => data,
        _ => {
            errors.add(
                &input.ident,
                "`Enum` is derived for an enum with cases and no generics; for a struct, derive `Attr`",
            );
            return TokenStream::new();
        }
    };
    let options: EnumOptions = options::read(
        "an enum",
        &["name", "bare", "integer", "flags"],
        options::items(&input.attrs, "attr", errors),
        errors,
    );
    let (krate, owner, rust_name) = (&Crate::find(), &input.ident, input.ident.to_string());
    let (storage, name) = storage(krate, input, &options, errors);
    let (cases, names) = cases(data, options.flags.is_some(), errors);
    let registration = name.map(|name| {
        let parts = names.iter().cloned().zip(data.variants.iter().map(|variant| &*variant.attrs));
        let docs = crate::entity::docs(krate, input, &syntax(&options), "Case", parts);
        quote! {
            #krate::__private::inventory::submit!(#krate::__private::EntityRegistration {
                sigil: #krate::__private::Sigil::Attr,
                name: #name,
                module: ::core::module_path!(),
                syntax: #krate::__private::enum_attr_syntax::<#owner>(),
                docs: #docs,
            });
        }
    });
    let number =
        if cases.len() == data.variants.len() { quote!(self as ::core::primitive::u64) } else { quote!(0) };
    let separator = option(options.flags.as_ref());
    let narrow =
        options.integer.filter(|width| (1..64).contains(width) && cases.len() == data.variants.len());
    let fits = narrow.into_iter().flat_map(|width| cases.iter().map(move |case| fits_in(width, owner, case)));
    let uses = match &options.flags {
        Some(separator) => bit_enum_impls(krate, owner, &cases, separator, errors),
        None => plain_enum_impls(krate, owner, &number),
    };
    quote! {
        #[diagnostic::do_not_recommend]
        impl #krate::schema::Enumeration for #owner {
            const NAME: &'static ::core::primitive::str = #rust_name;
            const CASES: &'static [(Self, &'static ::core::primitive::str)] = &[#((Self::#cases, #names)),*];
            const STORAGE: #krate::schema::EnumStorage = #krate::schema::EnumStorage::#storage;
            const SEPARATOR: ::core::option::Option<&'static ::core::primitive::str> = #separator;
            const ATTR_SYNTAX: #krate::schema::SyntaxRef = #krate::__private::enum_attr_syntax::<Self>();
            const FIELD_SYNTAX: #krate::schema::SyntaxRef = #krate::__private::enum_field_syntax::<Self>();

            #[inline]
            fn number(self) -> ::core::primitive::u64 {
                #number
            }
        }

        #registration
        #uses
        #(#fits)*
    }
}

/// A constant that fails to compile unless the discriminant of a case has at most `width` bits.
fn fits_in(width: u32, owner: &Ident, case: &Ident) -> TokenStream {
    let message =
        format!("`{case}` does not fit in {width} bits; write a wider `integer`, and no negative case");
    let fail = quote::quote_spanned!(case.span()=> ::core::panic!(#message));
    quote!(const _: () = if #owner::#case as ::core::primitive::u64 >> #width != 0 { #fail };)
}

/// The `EnumStorage`, and the name of the attribute if it has one.
fn storage(
    krate: &Crate,
    input: &DeriveInput,
    options: &EnumOptions,
    errors: &mut Errors,
) -> (TokenStream, Option<String>) {
    if let Some(width) = options.integer {
        if let Some(name) = &options.name {
            errors.add(name, "an enum is stored as an `integer` or under a `name`; remove one");
        } else if !(1..=64).contains(&width) {
            errors.add(&input.ident, "the `integer` of an enum has from 1 to 64 bits");
        }
        let width = width.min(64);
        return (quote!(Integer(#krate::types::Type::int(#width))), None);
    }
    let name = options::qualified_name(input, "attr", options.name.as_ref(), errors.len() > 0, errors);
    (if options.bare.is_present() { quote!(Bare(#name)) } else { quote!(Bracketed(#name)) }, Some(name))
}

/// What follows the name, for references.
fn syntax(options: &EnumOptions) -> String {
    let more = options.flags.as_ref().map(|separator| format!(" (`{}` case)*", separator.value().trim()));
    let cases = format!("case{}", more.unwrap_or_default());
    if options.bare.is_present() { cases } else { format!("`<` {cases} `>`") }
}

fn cases<'a>(data: &'a DataEnum, are_bits: bool, errors: &mut Errors) -> (Vec<&'a Ident>, Vec<String>) {
    let (mut cases, mut names) = (Vec::new(), Vec::new());
    for variant in &data.variants {
        let options: EnumOptions =
            options::read("a case", &["name"], options::items(&variant.attrs, "attr", errors), errors);
        let name =
            options.name.map_or_else(|| variant.ident.to_string().to_snake_case(), |name| name.value());
        if !matches!(variant.fields, syn::Fields::Unit) {
            errors.add(&variant.fields, "a case cannot hold data; for that, derive `Attr` for a struct");
            continue;
        }
        if are_bits && variant.discriminant.is_none() {
            errors.add(
                &variant.ident,
                format_args!("a case of a bit enum needs its mask, as in `{} = 4`", variant.ident),
            );
        }
        if names.contains(&name) {
            errors.add(
                &variant.ident,
                format_args!("two cases are named `{name}`; give one another `#[attr(name = \"...\")]`"),
            );
        }
        cases.push(&variant.ident);
        names.push(name);
    }
    (cases, names)
}

fn bit_enum_impls(
    krate: &Crate,
    owner: &Ident,
    cases: &[&Ident],
    separator: &LitStr,
    errors: &mut Errors,
) -> TokenStream {
    if !matches!(separator.value().trim(), "," | "|") {
        errors.add(separator, "the cases of a bit enum are separated by `,` or `|`, with any spaces");
    }
    let fail = quote::quote_spanned!(owner.span()=> ::core::panic!("a bit enum needs a case for the empty set, as in `None = 0`"));
    quote! {
        const _: () = if let false = #((#owner::#cases as ::core::primitive::u64 == 0) |)* false { #fail };

        impl<T: ::core::convert::Into<#krate::schema::Flags<#owner>>> ::core::ops::BitOr<T> for #owner {
            type Output = #krate::schema::Flags<Self>;

            fn bitor(self, other: T) -> #krate::schema::Flags<Self> {
                <#krate::schema::Flags<Self> as ::core::convert::From<Self>>::from(self) | other
            }
        }
    }
}

fn plain_enum_impls(krate: &Crate, owner: &Ident, number: &TokenStream) -> TokenStream {
    quote! {
        #[diagnostic::do_not_recommend]
        impl #krate::schema::AttrValue for #owner {
            type View<'c> = Self;

            const SYNTAX: #krate::schema::SyntaxRef = #krate::__private::enum_field_syntax::<Self>();

            fn describe() -> ::std::string::String {
                #krate::__private::describe_enum::<Self>()
            }

            #[inline]
            fn to_attr(self, ctx: &#krate::Context) -> #krate::attrs::Attr {
                #krate::__private::enum_to_attr::<Self>(ctx, #number)
            }

            #[inline]
            fn view(ctx: &#krate::Context, attr: #krate::attrs::Attr) -> ::core::option::Option<Self> {
                #krate::__private::case_from_attr(ctx, attr)
            }

            fn from_view(view: Self) -> Self {
                view
            }

            fn samples(ctx: &#krate::Context) -> ::std::vec::Vec<#krate::attrs::Attr> {
                #krate::__private::case_samples::<Self>(ctx)
            }
        }

        #[diagnostic::do_not_recommend]
        impl #krate::text::AttrSyntax for #owner {
            fn is_next(p: &#krate::text::Parser<'_>) -> ::core::primitive::bool {
                #krate::__private::enum_is_next::<Self>(p)
            }

            fn parse(p: &mut #krate::text::Parser<'_>) -> #krate::text::ParseResult<#krate::attrs::Attr> {
                #krate::__private::parse_enum_field::<Self>(p)
            }

            fn print(p: &mut #krate::text::Printer<'_>, attr: #krate::attrs::Attr) {
                #krate::__private::print_enum_field::<Self>(p, attr);
            }
        }

        #[diagnostic::do_not_recommend]
        impl #krate::text::Parameter for #owner {
            fn parse(p: &mut #krate::text::Parser<'_>) -> #krate::text::ParseResult<Self> {
                #krate::__private::parse_case(p)
            }

            fn print(&self, p: &mut #krate::text::Printer<'_>) {
                #krate::__private::print_case(p, *self);
            }
        }
    }
}
