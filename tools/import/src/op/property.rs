//! Properties that are not attributes.

use opweave_format::Role;

use super::attribute::default_option;
use super::field::{Arity, Field, Text};
use super::literal;
use crate::cpp::{self, captures};
use crate::dialect::Importer;
use crate::enums::Storage;
use crate::records::Record;
use crate::remaining::Gap;

impl<'r> Importer<'r> {
    pub(super) fn property(&mut self, property: Record<'r>, field: &mut Field<'r>) {
        field.is_property = true;
        let base = property.chain("baseProperty").last().unwrap_or(property);
        if base.is("_cls_UnitProp") || base.name() == "UnitProp" {
            (field.role, field.arity) = (Role::Unit, Arity::Optional);
            return;
        }
        let storage = base.cpp("storageType");
        let optional = captures!(r"std::optional<(.*)>", &storage).filter(|_| base.is("OptionalProp"));
        let storage = optional.map_or(&*storage, |[inner]| inner);
        field.arity = if optional.is_some() { Arity::Optional } else { Arity::One };
        let default =
            Some(property.cpp("defaultValue")).filter(|code| !code.is_empty() && optional.is_none());

        let is_enum = base.is("EnumProp") || optional.is_some();
        let value = if let Some(inner) = self.enum_named(storage).filter(|_| is_enum) {
            field.value_type = inner.rust_type();
            field
                .options
                .extend((inner.storage != Storage::Integer).then(|| format!("integer = {}", inner.width())));
            field.text = match (base.text("mnemonic"), &inner.storage) {
                ("", _) => Text::Plain,
                (keyword, Storage::Bracketed(_)) => Text::Between(format!("`{keyword}` `` "), ""),
                (keyword, _) => Text::Between(format!("`{keyword}` `<` "), " `>`"),
            };
            default.as_ref().and_then(|code| inner.value(code))
        } else if let Some(rust_type) = rust_type(base, storage) {
            field.value_type = rust_type;
            default.as_ref().and_then(|code| literal(&field.value_type, code))
        } else {
            (field.value_type, field.arity, field.text) = ("Attr".into(), Arity::One, Text::Unknown);
            field
                .notes
                .add(Gap::Definition, format!("It is kept as its attribute, since `{storage}` is C++."));
            return;
        };
        field.default = value.map(|value| default_option(&value, field.arity));
        if let (Some(code), None) = (default, &field.default) {
            field.text = Text::Unknown;
            field.notes.add(Gap::Default, format!("the default `{code}`"));
        }
        let predicate = |record: Record<'_>| {
            record
                .record("predicate")
                .map(|predicate| cpp::normalize(&crate::constraint::source(predicate, 0)))
        };
        // That of an enum only lists its cases.
        let implied = if base.is("EnumProp") { predicate(base) } else { Some("true".into()) };
        if let Some(code) = predicate(property).filter(|code| Some(code) != implied.as_ref()) {
            field.notes.add_predicate(&code);
        }
    }
}

/// The Rust type for one of MLIR's own properties, which stores `storage`.
fn rust_type(property: Record<'_>, storage: &str) -> Option<String> {
    let scalar = |storage| match storage {
        "int32_t" => Some("i32"),
        "int64_t" => Some("i64"),
        "bool" => Some("bool"),
        "std::string" => Some("String"),
        _ => None,
    };
    let is_standard =
        ["IntProp", "_cls_StringProp", "OptionalProp", "ArrayProp"].iter().any(|class| property.is(class));
    match captures!(r"SmallVector<(.*)>", storage) {
        _ if !is_standard => None,
        Some([item @ ("int32_t" | "int64_t")]) if property.is("IntArrayProp") => {
            Some(format!("Vec<{}>", scalar(item)?))
        }
        Some([item]) => Some(format!("ArrayOf<{}>", scalar(item)?)),
        None => scalar(storage).map(String::from),
    }
}
