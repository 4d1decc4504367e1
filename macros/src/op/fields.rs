//! Reads and checks the fields of an op or a group.

use darling::FromMeta;
use darling::ast::NestedMeta;
use darling::util::{Flag, PathList, SpannedValue};
use heck::ToShoutySnakeCase;
use opweave_format::{OpField, Role};
use syn::ext::IdentExt;
use syn::{Expr, Ident, LitStr, Meta, Path};

use crate::errors::{Errors, alternatives};
use crate::options::{self, DefaultValue};

const KEYED: [&str; 8] =
    ["unique", "keep_empty", "keys", "segments", "keywords", "tags", "value_tags", "left"];

/// Each role with its attribute, and the options that it takes besides `default` and those of keyed fields.
const ROLES: [(Role, &str, &[&str]); 7] = [
    (Role::Operand, "operand", &["same_as", "from", "name", "min", "max", "effects"]),
    (Role::Result, "result", &["same_as", "from", "infer", "name", "effects"]),
    (Role::Attr, "attr", &["unit", "name", "default_text", "in_dictionary"]),
    (Role::Attr, "prop", &["unit", "name", "integer"]),
    (Role::Region, "region", &["name", "blocks", "min_blocks", "max_blocks", "terminator"]),
    (Role::Successor, "successor", &["operands"]),
    (Role::Group, "group", &[]),
];

pub(crate) struct Field<'a> {
    pub(crate) syntax: &'a syn::Field,
    pub(crate) ident: &'a Ident,
    pub(crate) name: String,
    /// `None` if that is missing, which has been reported.
    pub(crate) role: Option<Role>,
    /// Whether it is a `#[prop]`, which is otherwise treated as an `#[attr]`.
    pub(crate) is_property: bool,
    pub(crate) constraint: Option<Meta>,
    pub(crate) options: FieldOptions,
    /// Whether a wrong option has been reported and left out.
    pub(crate) lost_option: bool,
}

#[derive(Default, FromMeta)]
#[darling(default)]
pub(crate) struct FieldOptions {
    pub(crate) same_as: Option<Ident>,
    pub(crate) from: Option<FromRule>,
    pub(crate) infer: Option<Path>,
    pub(crate) default: Option<DefaultValue>,
    pub(crate) default_text: Option<LitStr>,
    pub(crate) unit: Flag,
    pub(crate) in_dictionary: Flag,
    pub(crate) name: Option<LitStr>,
    pub(crate) integer: Option<SpannedValue<u32>>,
    pub(crate) effects: EffectList,
    pub(crate) min: Option<u32>,
    pub(crate) max: Option<u32>,
    pub(crate) blocks: Option<u32>,
    pub(crate) min_blocks: Option<u32>,
    pub(crate) max_blocks: Option<u32>,
    pub(crate) terminator: Option<Path>,
    pub(crate) operands: Option<Ident>,
    pub(crate) unique: Flag,
    pub(crate) keep_empty: Option<Path>,
    pub(crate) keys: Option<LitStr>,
    pub(crate) segments: Option<LitStr>,
    pub(crate) keywords: Option<LitStr>,
    pub(crate) tags: Option<LitStr>,
    pub(crate) value_tags: Option<LitStr>,
    pub(crate) left: Option<LitStr>,
}

/// `effects(read, write)`, as the names of constants of `opweave::effects::Effects`.
#[derive(Default)]
pub(crate) struct EffectList(pub(crate) Vec<Ident>);

impl FromMeta for EffectList {
    fn from_list(items: &[NestedMeta]) -> darling::Result<Self> {
        let constant = |path: &Path| {
            let name = ["read", "write", "allocate", "free"].into_iter().find(|name| path.is_ident(name));
            let name = name.ok_or_else(|| darling::Error::unknown_field_path(path))?;
            Ok(quote::format_ident!("{}", name.to_uppercase()))
        };
        PathList::from_list(items)?.iter().map(constant).collect::<darling::Result<_>>().map(Self)
    }
}

/// `from(field, function)`
pub(crate) struct FromRule {
    pub(crate) field: Ident,
    pub(crate) function: Expr,
}

impl FromMeta for FromRule {
    fn from_meta(option: &Meta) -> darling::Result<Self> {
        let rule = |input: syn::parse::ParseStream<'_>| {
            let (field, _, function) = (input.parse()?, input.parse::<syn::Token![,]>()?, input.parse()?);
            Ok(Self { field, function })
        };
        Ok(option.require_list()?.parse_args_with(rule)?)
    }
}

impl Field<'_> {
    pub(crate) fn text_name(&self) -> String {
        self.options.name.as_ref().map_or_else(|| self.name.clone(), LitStr::value)
    }

    /// The name of the constant that stands for it.
    pub(crate) fn key(&self) -> Ident {
        quote::format_ident!("{}", self.name.to_shouty_snake_case())
    }

    /// The field that its type follows from.
    pub(crate) fn source(&self) -> Option<&Ident> {
        self.options.same_as.as_ref().or(self.options.from.as_ref().map(|rule| &rule.field))
    }

    /// What the checks of a format need to know of it.
    pub(crate) fn facts(&self) -> OpField {
        OpField {
            name: self.name.clone(),
            role: self.role,
            is_property: self.is_property,
            has_constraint: self.constraint.is_some(),
            source: self.source().map(|source| source.unraw().to_string()),
            is_same_as_source: self.options.same_as.is_some(),
            is_inferred: self.options.infer.is_some(),
        }
    }

    pub(crate) fn has_rule(&self) -> bool {
        self.source().is_some() || self.options.infer.is_some()
    }
}

pub(super) fn read<'a>(fields: &[&'a syn::Field], errors: &mut Errors) -> Vec<Field<'a>> {
    let mut fields: Vec<_> =
        fields.iter().filter_map(|&field| Some(read_one(field, field.ident.as_ref()?, errors))).collect();
    let roles: Vec<_> = fields.iter().map(|field| (field.name.clone(), field.role)).collect();
    let mut attr_names = Vec::new();
    for field in &mut fields {
        check_references(field, &roles, errors);
        if matches!(field.role, Some(Role::Attr | Role::Unit)) {
            let name = field.text_name();
            if attr_names.contains(&name) {
                errors.add(
                    field.ident,
                    format_args!("two attributes are named `{name}`; change the `name` of one"),
                );
            }
            attr_names.push(name);
        }
    }
    fields
}

fn read_one<'a>(syntax: &'a syn::Field, ident: &'a Ident, errors: &mut Errors) -> Field<'a> {
    let mut field = Field {
        syntax,
        ident,
        name: ident.unraw().to_string(),
        role: None,
        is_property: false,
        constraint: None,
        options: FieldOptions::default(),
        lost_option: false,
    };
    let role_of = |attribute: &'a syn::Attribute| {
        Some((attribute, ROLES.iter().find(|(_, name, _)| attribute.path().is_ident(name))?))
    };
    let mut roles = syntax.attrs.iter().filter_map(role_of);
    let Some((attribute, &(role, role_name, own_options))) = roles.next() else {
        errors.add(ident, "say what this field is: `#[operand]`, `#[result]`, `#[attr]`, `#[prop]`, `#[region]`, `#[successor]` or `#[group]`");
        return field;
    };
    roles.for_each(|(extra, _)| {
        errors.add(extra, format_args!("this field already has `#[{role_name}]`; a field has one role"))
    });
    if field.name == "id" {
        errors.add(ident, "`id` is the method that gives the op's handle; rename the field, and add `name = \"id\"` to keep its text");
        return field;
    }
    let before = errors.len();
    let mut items = options::items(std::slice::from_ref(attribute), role_name, errors);
    if matches!(role, Role::Operand | Role::Result | Role::Attr) {
        field.constraint = options::take_constraint(&mut items, errors);
    }
    field.is_property = role_name == "prop";
    let keyed = if matches!(role_name, "operand" | "attr") { &KEYED[..] } else { &[] };
    field.options = options::read(
        &format!("`#[{role_name}]`"),
        &[own_options, &["default"], keyed].concat(),
        items,
        errors,
    );
    field.lost_option = errors.len() > before;
    field.role = Some(if field.options.unit.is_present() { Role::Unit } else { role });
    check_options(&field, attribute, errors);
    field
}

fn check_options(field: &Field<'_>, attribute: &syn::Attribute, errors: &mut Errors) {
    let options = &field.options;
    if [options.same_as.is_some(), options.from.is_some(), options.infer.is_some()]
        .iter()
        .filter(|&&is_given| is_given)
        .count()
        > 1
    {
        errors.add(attribute, "a field has only one of `same_as`, `from` and `infer`");
    }
    if options
        .min
        .or(options.min_blocks)
        .zip(options.max.or(options.max_blocks))
        .is_some_and(|(min, max)| min > max)
    {
        errors.add(attribute, "the minimum is above the maximum");
    }
    if let Some(width) = options.integer.filter(|width| !(1..=64).contains(&**width)) {
        errors.add_at(width.span(), "the number of an enum has from 1 to 64 bits");
    }
    if let (Some(text), Some(_)) = (&options.default_text, &options.default) {
        errors.add(text, "a field has a `default` or a `default_text`, not both");
    }
    let has_default = options.default.is_some() || options.default_text.is_some();
    if field.role == Some(Role::Unit) && (field.constraint.is_some() || has_default) {
        errors.add(attribute, "a `unit` attribute is there or not; it takes no constraint and no `default`");
    } else if let Some(value) =
        options.default.as_ref().and_then(DefaultValue::explicit).filter(|_| field.role != Some(Role::Attr))
    {
        errors.add(value, "only an attribute has a default value; write `default` alone");
    }
}

/// A name that is not among these fields may still be in a group, which only a constant can check.
fn check_references(field: &mut Field<'_>, roles: &[(String, Option<Role>)], errors: &mut Errors) {
    let typed = [Role::Operand, Role::Result, Role::Attr];
    let (target, wanted, what) = match (field.source(), &field.options.operands) {
        (Some(source), _) => (source, &typed[..], "operand, result or attribute"),
        (_, Some(operands)) => (operands, &typed[..1], "operand"),
        _ => return,
    };
    let name = target.unraw().to_string();
    let fits = |(other, role): &&(String, Option<Role>)| {
        *other != field.name && role.is_none_or(|role| wanted.contains(&role))
    };
    let may_be_in_group = roles.iter().all(|(other, _)| *other != name)
        && roles.iter().any(|(_, role)| *role == Some(Role::Group));
    if !may_be_in_group && !roles.iter().filter(fits).any(|(other, _)| *other == name) {
        let hint = alternatives(&name, roles.iter().filter(fits).map(|(other, _)| other));
        errors.add(target, format_args!("there is no other {what} `{name}`{hint}"));
    }
}
