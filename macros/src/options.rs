//! Reads the options of attributes such as `#[op(...)]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, DeriveInput, Expr, Lit, LitStr, Meta, Token};

use crate::errors::{Errors, alternatives};
use crate::option_value::Options;

/// What stands between two commas of an attribute.
pub(crate) enum Item {
    Meta(Box<Meta>),
    /// Never valid, but it should not hide the items after it.
    Literal(Lit),
}

impl Item {
    /// The name of an option.
    pub(crate) fn key(&self) -> Option<String> {
        self.meta()?.path().get_ident().map(ToString::to_string)
    }

    pub(crate) fn meta(&self) -> Option<&Meta> {
        if let Self::Meta(meta) = self { Some(meta) } else { None }
    }
}

impl Parse for Item {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        if input.peek(Lit) { input.parse().map(Self::Literal) } else { input.parse().map(Self::Meta) }
    }
}

impl ToTokens for Item {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Meta(meta) => meta.to_tokens(tokens),
            Self::Literal(literal) => literal.to_tokens(tokens),
        }
    }
}

/// The items inside the parentheses of an attribute.
pub(crate) fn split(list: TokenStream, errors: &mut Errors) -> impl Iterator<Item = Item> + use<> {
    errors.keep(Punctuated::<Item, Token![,]>::parse_terminated.parse2(list)).unwrap_or_default().into_iter()
}

/// The items of every attribute with this name.
pub(crate) fn items(attributes: &[Attribute], name: &str, errors: &mut Errors) -> Vec<Item> {
    let mut items = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(name)) {
        match &attribute.meta {
            Meta::Path(_) => {}
            Meta::List(list) => items.extend(split(list.tokens.clone(), errors)),
            Meta::NameValue(pair) => errors.add(pair, format_args!("write `#[{name}(...)]`")),
        }
    }
    items
}

/// Reads the options of `owner`. A wrong one is reported and left out, and the rest still count.
pub(crate) fn read<T: Options>(owner: &str, items: Vec<Item>, errors: &mut Errors) -> T {
    read_only(T::NAMES, owner, items, errors)
}

/// Like [`read`], for an owner that takes only some of the options.
pub(crate) fn read_only<T: Options>(
    allowed: &[&str],
    owner: &str,
    items: Vec<Item>,
    errors: &mut Errors,
) -> T {
    let (mut options, mut given) = (T::default(), Vec::new());
    for item in items {
        let problem = match item.key().zip(item.meta()) {
            None => format!("expected an option of {owner}{}", alternatives("", allowed)),
            Some((name, _)) if !allowed.contains(&&*name) => {
                format!("`{name}` is no option of {owner}{}", alternatives(&name, allowed))
            }
            Some((name, _)) if given.contains(&name) => format!("`{name}` is given twice; remove one"),
            Some((name, meta)) if options.set(&name, meta).is_none() => format!("write `{}`", usage(&name)),
            Some((name, _)) => {
                given.push(name);
                continue;
            }
        };
        errors.add(item, problem);
    }
    options
}

fn usage(option: &str) -> String {
    let shape = match option {
        "unit" | "unique" | "syntax" | "bare" | "local" => "",
        "verify" => return "verify` on an op, and elsewhere `verify = function".into(),
        "traits" => "(pure, ...)",
        "effects" => "(...)` with any of `read, write, allocate, free",
        "parent" => "(SomeOp, ...)",
        "checks" => "(function, ...)",
        "from" => "(field, function)",
        "same_as" | "operands" => " = field",
        "infer" | "keep_empty" | "verify_regions" => " = function",
        "terminator" | "on" => " = SomeOp",
        "requires" => " = PREDICATE",
        "default" => " = value",
        "min" | "max" | "blocks" | "min_blocks" | "max_blocks" | "integer" => " = NUMBER",
        _ => " = \"...\"",
    };
    format!("{option}{shape}")
}

/// Checks `name = "dialect.name"` of `#[attribute(...)]`, and gives it or a stand-in.
pub(crate) fn qualified_name(
    input: &DeriveInput,
    attribute: &str,
    name: Option<&LitStr>,
    is_reported: bool,
    errors: &mut Errors,
) -> String {
    let Some(name) = name else {
        if !is_reported {
            errors.add(
                &input.ident,
                format_args!("this needs a name: write `#[{attribute}(name = \"dialect.name\")]`"),
            );
        }
        return String::new();
    };
    let text = name.value();
    let is_word =
        |part: &str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !text.contains('.') || !text.split('.').all(is_word) || text.starts_with(|c: char| c.is_ascii_digit())
    {
        errors.add(name, "a name is the dialect, a dot and a word, as in `toy.add`");
    }
    text
}

/// The doc comment, as one string expression.
pub(crate) fn doc(attributes: &[Attribute]) -> TokenStream {
    let lines = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let lines: Vec<_> =
        lines.filter_map(|attribute| Some(&attribute.meta.require_name_value().ok()?.value)).collect();
    let literal = |line: &&Expr| match line {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    };
    match lines.iter().map(literal).collect::<Option<Vec<_>>>() {
        Some(lines) => lines.join("\n").to_token_stream(),
        None => quote!(::core::concat!(#(#lines, "\n"),*)),
    }
}

/// The named fields of a struct without generics, or `None` after reporting why the input is not that.
pub(crate) fn plain_struct<'a>(
    input: &'a DeriveInput,
    derive: &str,
    errors: &mut Errors,
) -> Option<Vec<&'a syn::Field>> {
    if !input.generics.params.is_empty() {
        errors.add(
            &input.generics,
            format_args!(
                "`{derive}` cannot be generic; for a family, write a `macro_rules!` over the derive"
            ),
        );
        return None;
    }
    match &input.data {
        syn::Data::Struct(data) if !matches!(data.fields, syn::Fields::Unnamed(_)) => {
            return Some(data.fields.iter().collect());
        }
        syn::Data::Struct(data) => errors.add(&data.fields, "give these fields names"),
        _ => errors.add(&input.ident, format_args!("`{derive}` is derived for a struct with named fields")),
    }
    None
}
