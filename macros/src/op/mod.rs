//! `#[derive(Op)]` and `#[derive(Group)]`.

mod checks;
mod documented_type;
mod expand;
mod expand_fields;
mod fields;
mod function;

use darling::FromMeta;
use darling::util::{Flag, PathList};
pub(crate) use opweave_format::Role;
use proc_macro2::TokenStream;
use syn::{DeriveInput, LitStr};

use self::checks::CheckList;
pub(crate) use self::expand::schema_of;
use self::fields::EffectList;
pub(crate) use self::fields::Field;
use crate::errors::{Errors, alternatives};
use crate::options;

/// The constants of `opweave::schema::Traits`.
const TRAITS: &[&str] = &[
    "terminator",
    "isolated",
    "pure",
    "commutative",
    "symbol",
    "symbol_table",
    "single_block",
    "graph_region",
    "no_terminator",
    "elementwise",
    "constant",
    "same_size_operands",
    "same_size_results",
    "sized_segments",
    "no_region_arguments",
    "recursive_effects",
    "return_like",
    "poison",
    "allocation_scope",
    "no_properties",
    "speculatable",
    "affine_scope",
];

#[derive(Default, FromMeta)]
#[darling(default)]
struct OpOptions {
    name: Option<LitStr>,
    format: Option<LitStr>,
    syntax: Flag,
    function: Flag,
    traits: PathList,
    effects: EffectList,
    parent: PathList,
    verify: Flag,
    checks: CheckList,
    default_dialect: Option<LitStr>,
    #[darling(with = darling::util::parse_expr::preserve_str_literal, map = Some)]
    requires: Option<syn::Expr>,
}

const OP_OPTIONS: &[&str] = &[
    "name",
    "format",
    "syntax",
    "function",
    "traits",
    "effects",
    "parent",
    "verify",
    "checks",
    "default_dialect",
    "requires",
];

pub(crate) fn derive_op(input: &DeriveInput, errors: &mut Errors) -> TokenStream {
    let Some(fields) = options::plain_struct(input, "Op", errors) else { return TokenStream::new() };
    let mut options: OpOptions =
        options::read("an op", OP_OPTIONS, options::items(&input.attrs, "op", errors), errors);
    let name = options::qualified_name(input, "op", options.name.as_ref(), errors.len() > 0, errors);
    let fields = fields::read(&fields, errors);
    check_traits(&mut options, &fields, errors);
    if let (Some(format), true) = (&options.format, options.syntax.is_present()) {
        errors.add(
            format,
            "an op has a `format` or a hand-written `syntax`, not both; `custom<...>` mixes them",
        );
    }
    let function =
        options.function.is_present().then(|| function::expand(&input.ident, &mut options, &fields, errors));
    expand::op(input, &name, &options, &fields, function, errors)
}

pub(crate) fn derive_group(input: &DeriveInput, errors: &mut Errors) -> TokenStream {
    let Some(fields) = options::plain_struct(input, "Group", errors) else { return TokenStream::new() };
    let mut fields = fields::read(&fields, errors);
    for field in &mut fields {
        if let Some(function) = field.options.infer.take() {
            errors.add(function, "`infer` needs the view of one op; in a group, write `same_as` or `from`");
            field.lost_option = true;
        }
    }
    expand::group(input, &fields)
}

fn check_traits(options: &mut OpOptions, fields: &[Field<'_>], errors: &mut Errors) {
    let is_opaque = fields.iter().any(|field| matches!(field.role, None | Some(Role::Group)));
    let has = |role| is_opaque || fields.iter().any(|field| field.role == Some(role));
    let has_attr = |name| {
        is_opaque || fields.iter().any(|field| field.role == Some(Role::Attr) && field.text_name() == name)
    };
    let has_effects = fields
        .iter()
        .map(|field| &field.options.effects)
        .chain([&options.effects])
        .any(|list| !list.0.is_empty());
    let mut known = Vec::new();
    for path in options.traits.iter() {
        let name = path.get_ident().map(ToString::to_string).unwrap_or_default();
        match &*name {
            // Released programs have it. Rules always run, so it says nothing.
            "self_contained" => continue,
            _ if !TRAITS.contains(&&*name) => {
                errors.add(
                    path,
                    format_args!("there is no such trait{}", alternatives(&name.to_lowercase(), TRAITS)),
                );
                continue;
            }
            "symbol" if !has_attr("sym_name") => {
                errors.add(path, "a symbol needs the field `#[attr] sym_name: SymbolName`")
            }
            "pure" if has_effects => {
                errors.add(path, "a `pure` op has no `effects`; remove one or the other")
            }
            "constant" if !has_attr("value") => {
                errors.add(path, "a constant needs an `#[attr]` named `value`")
            }
            "isolated" | "symbol_table" | "single_block" | "graph_region" | "no_terminator"
                if !has(Role::Region) =>
            {
                errors.add(path, format_args!("`{name}` is about regions; add a `#[region]` or remove it"));
            }
            _ => {}
        }
        known.push(path.clone());
    }
    options.traits = known.into();
}
