//! Reads the options of attributes such as `#[op(...)]`.
//!
//! darling reads the values. The messages are ours, since they can say what to write.

use darling::FromMeta;
use darling::ast::NestedMeta;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, DeriveInput, Expr, Lit, LitStr, Meta};

use crate::errors::{Errors, alternatives};

/// The items inside the parentheses of an attribute.
pub(crate) fn split(list: TokenStream, errors: &mut Errors) -> Vec<NestedMeta> {
    errors.keep(NestedMeta::parse_meta_list(list)).unwrap_or_default()
}

/// The items of every attribute with this name.
pub(crate) fn items(attributes: &[Attribute], name: &str, errors: &mut Errors) -> Vec<NestedMeta> {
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

/// The name of an option.
pub(crate) fn key(item: &NestedMeta) -> Option<String> {
    match item {
        NestedMeta::Meta(meta) => meta.path().get_ident().map(ToString::to_string),
        _ => None,
    }
}

/// Removes the constraint from the options of a field.
pub(crate) fn take_constraint(items: &mut Vec<NestedMeta>, errors: &mut Errors) -> Option<Meta> {
    let mut constraints = items.extract_if(.., |item| is_constraint(item));
    let first = constraints.next();
    constraints.for_each(|extra| {
        errors.add(extra, "a field has one constraint; combine several with `AnyOf` or `AllOf`")
    });
    if let Some(NestedMeta::Meta(meta)) = first { Some(meta) } else { None }
}

/// Options are words in lower case, and constraints are constants.
fn is_constraint(item: &NestedMeta) -> bool {
    let is_option = key(item).is_some_and(|key| key.starts_with(char::is_lowercase));
    matches!(item, NestedMeta::Meta(Meta::Path(_) | Meta::List(_))) && !is_option
}

/// Reads the `allowed` options of `owner`. A wrong one is reported and left out, and the rest still count.
pub(crate) fn read<T: FromMeta + Default>(
    owner: &str,
    allowed: &[&str],
    items: Vec<NestedMeta>,
    errors: &mut Errors,
) -> T {
    let mut good: Vec<NestedMeta> = Vec::new();
    for item in items {
        let problem = match key(&item) {
            None => format!("expected an option of {owner}{}", alternatives("", allowed)),
            Some(name) if !allowed.contains(&&*name) => {
                format!("`{name}` is no option of {owner}{}", alternatives(&name, allowed))
            }
            Some(name) if good.iter().any(|earlier| key(earlier).as_ref() == Some(&name)) => {
                format!("`{name}` is given twice; remove one")
            }
            Some(name) if T::from_list(std::slice::from_ref(&item)).is_err() => {
                format!("write `{}`", usage(&name))
            }
            Some(_) => {
                good.push(item);
                continue;
            }
        };
        errors.add(item, problem);
    }
    T::from_list(&good).unwrap_or_default()
}

fn usage(option: &str) -> String {
    let shape = match option {
        "unit" | "function" | "unique" | "syntax" | "bare" | "local" | "self_type" | "unqualified" => "",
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

/// `default` or `default = value`, as an expression.
#[derive(Clone)]
pub(crate) struct DefaultValue(Option<Expr>);

impl DefaultValue {
    pub(crate) const STANDARD: Self = Self(None);

    pub(crate) fn explicit(&self) -> Option<&Expr> {
        self.0.as_ref()
    }
}

impl FromMeta for DefaultValue {
    fn from_word() -> darling::Result<Self> {
        Ok(Self::STANDARD)
    }

    fn from_expr(value: &Expr) -> darling::Result<Self> {
        Ok(Self(Some(value.clone())))
    }
}

impl ToTokens for DefaultValue {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match &self.0 {
            Some(value) => value.to_tokens(tokens),
            None => tokens.extend(quote!(::core::default::Default::default())),
        }
    }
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
