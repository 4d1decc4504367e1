//! `#[derive(Type)]` and `#[derive(Attr)]`.

mod check;
mod constraint;
mod expand;
mod parameter;

use darling::FromMeta;
use darling::util::Flag;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, DeriveInput, Expr, Ident, LitStr, Meta, Path};

use self::check::Format;
use crate::errors::Errors;
use crate::options::{self, DefaultValue};
use crate::paths::Crate;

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
    alias: Option<Alias>,
}

#[derive(Default, FromMeta)]
#[darling(default)]
struct ParamOptions {
    default: Option<DefaultValue>,
    name: Option<LitStr>,
    body: Flag,
    self_type: Flag,
    unqualified: Flag,
}

/// `alias = "stem"` or `alias = function`.
enum Alias {
    Stem(LitStr),
    Function(Path),
}

impl FromMeta for Alias {
    fn from_expr(value: &Expr) -> darling::Result<Self> {
        match value {
            Expr::Path(function) => Ok(Self::Function(function.path.clone())),
            _ => LitStr::from_expr(value).map(Self::Stem),
        }
    }
}

struct Param<'a> {
    ident: &'a Ident,
    name: String,
    ty: &'a syn::Type,
    attributes: &'a [Attribute],
    constraint: Option<Meta>,
    options: ParamOptions,
}

impl Param<'_> {
    /// `<Type as Parameter>::member`, with the span of the type, so that a wrong type is one error.
    fn member(&self, krate: &Crate, member: &str) -> TokenStream {
        let (ty, span) = (self.ty, self.ty.span());
        let (krate, member) = (krate.at(span), Ident::new(member, span));
        quote_spanned!(span=> <#ty as #krate::text::Parameter>::#member)
    }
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
    let krate = &Crate::find();
    if let (Some(format), true) = (&options.format, options.syntax.is_present()) {
        errors.add(format, "write a `format` or a hand-written `syntax`, not both");
        options.syntax = Flag::default();
    }
    check_params(input, kind, &params, errors);
    let standard =
        if params.iter().all(|param| param.options.self_type.is_present()) { "" } else { "`<` params `>`" };
    let text = options.format.clone().unwrap_or_else(|| LitStr::new(standard, input.ident.span()));
    let format = (!options.syntax.is_present()).then(|| Format::read(krate, &text, &params, errors));
    let parts = params.iter().map(|param| (param.name.clone(), param.attributes));
    let shown_syntax = format.as_ref().map(|_| text.value()).unwrap_or_default();
    let docs = docs(krate, input, &shown_syntax, "Parameter", parts);
    let constraint = (kind == Kind::Type).then(|| constraint::expand(krate, input, &name));
    let owner = &input.ident;
    let entity = expand::Entity { krate, owner, kind, name: &name, options: &options, params: &params };
    let impls = entity.expand(format.as_ref(), docs);
    quote! {
        #constraint

        const _: () = { #impls };
    }
}

fn check_params(input: &DeriveInput, kind: Kind, params: &[Param<'_>], errors: &mut Errors) {
    if params.len() > u8::MAX.into() {
        errors.add(&input.ident, "a type or attribute has at most 255 parameters");
    }
    for (index, param) in params.iter().filter(|param| param.options.self_type.is_present()).enumerate() {
        if kind == Kind::Type {
            errors.add(param.ident, "only an attribute can have a `self_type`");
        } else if index > 0 {
            errors.add(param.ident, "an attribute has one `self_type`");
        }
    }
    for param in
        params.iter().filter(|param| param.options.unqualified.is_present() && param.constraint.is_none())
    {
        errors.add(param.ident, "`unqualified` needs a constraint that names one type or attribute, such as `Named(\"toy.mode\")`");
    }
    for (index, body) in params.iter().filter(|param| param.options.body.is_present()).enumerate() {
        if kind == Kind::Attr {
            errors.add(body.ident, "only a type can have a `body`");
        } else if index > 0 {
            errors.add(body.ident, "a type has one `body`; put all its parts in that");
        }
    }
}

/// The call of `verify = function`, if there is one.
fn call_verify(function: Option<&Path>, value: TokenStream, ctx: TokenStream) -> Option<TokenStream> {
    let function = function?;
    let call = quote_spanned!(function.span()=> #function(#value, #ctx));
    Some(quote!(::core::convert::identity::<::core::result::Result<(), ::std::string::String>>(#call)))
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

fn read_param<'a>(field: &'a syn::Field, errors: &mut Errors) -> Option<Param<'a>> {
    let mut items = options::items(&field.attrs, "param", errors);
    let constraint = options::take_constraint(&mut items, errors);
    let allowed = ["default", "name", "body", "self_type", "unqualified"];
    let options = options::read("`#[param]`", &allowed, items, errors);
    field.ident.as_ref().map(|ident| Param {
        ident,
        name: ident.unraw().to_string(),
        ty: &field.ty,
        attributes: &field.attrs,
        constraint,
        options,
    })
}
