//! The Rust types of the parameters of types and attributes.

use super::{Form, Sigil};
use crate::constraint::Term;
use crate::cpp::{self, captures};
use crate::dialect::Importer;
use crate::format::Reason;
use crate::names::identifier;
use crate::records::{Argument, Record};
use crate::remaining::{Gap, Notes};

#[derive(Clone, Default)]
pub(crate) struct Parameter<'r> {
    pub(crate) ods_name: &'r str,
    pub(crate) name: String,
    pub(crate) rust_type: String,
    pub(super) record: Option<Record<'r>>,
    /// For one that holds types or attributes: which, and their class in C++.
    pub(super) handles: Option<(Sigil, String)>,
    /// The option that gives its default.
    pub(super) default: Option<String>,
    pub(super) is_list: bool,
    pub(super) is_unqualified: bool,
    pub(super) is_self_type: bool,
    /// Whether its name may be in the text.
    pub(super) is_keyed: bool,
}

impl Parameter<'_> {
    fn of_type(rust_type: &str) -> Self {
        Self { rust_type: rust_type.into(), ..Self::default() }
    }

    pub(super) fn verbatim() -> Self {
        Self { name: "text".into(), ..Self::of_type("Verbatim") }
    }

    pub(super) fn self_type(name: &str) -> Self {
        Self { name: name.into(), is_self_type: true, ..Self::of_type("Type") }
    }

    pub(crate) fn identifier(&self) -> String {
        identifier(&self.name)
    }

    pub(super) fn is_option(&self) -> bool {
        self.rust_type.starts_with("Option<")
    }

    pub(super) fn optional(self) -> Self {
        if self.is_option() {
            self
        } else {
            Self { rust_type: format!("Option<{}>", self.rust_type), ..self }
        }
    }
}

impl<'r> Importer<'r> {
    pub(super) fn parameter(
        &mut self,
        argument: Argument<'r>,
        name: String,
        is_qualified: bool,
        notes: &mut Notes,
    ) -> Result<Parameter<'r>, Reason> {
        let record = argument.record;
        let class = record.map_or_else(|| cpp::normalize(argument.text), |record| record.cpp("cppType"));
        let has_own_text = |record: Record<'_>| {
            !(record.text("parser").is_empty() && record.text("printer").is_empty()
                || record.is("EnumParameter")
                || record.is("StringRefParameter"))
        };
        if record.is_some_and(has_own_text) {
            return Err(format!("the text of `{}` is C++", argument.name));
        }
        let is_self_type = record.is_some_and(|record| record.is("AttributeSelfTypeParameter"));
        let is_type = is_self_type || record.is_some_and(|record| record.is("TypeConstraint"));
        let parameter = if is_type {
            Some(self.handle(Sigil::Type, &class, is_qualified || is_self_type))
        } else {
            self.of_class(&class, is_qualified)
        };
        let parameter = parameter.ok_or_else(|| format!("`{class}` has no counterpart as a parameter"))?;
        let parameter = Parameter { ods_name: argument.name, name, record, is_self_type, ..parameter };
        let default = record
            .filter(|record| record.is("AttrOrTypeParameter") && !is_self_type)
            .map(|record| record.cpp("defaultValue"));
        match default.filter(|default| !default.is_empty()) {
            Some(default) => Ok(self.with_default(parameter, &class, &default, notes)),
            None => Ok(parameter),
        }
    }

    fn of_class(&mut self, class: &str, is_qualified: bool) -> Option<Parameter<'r>> {
        if let Some([container, item]) =
            captures!(r"(ArrayRef|SmallVector|std::vector|std::optional)<([\w: ]+)>", class)
        {
            let item = self.of_class(item, is_qualified)?;
            if container == "std::optional" {
                return Some(item.optional());
            }
            return (!item.is_list).then(|| Parameter {
                rust_type: format!("Vec<{}>", item.rust_type),
                is_list: true,
                ..item
            });
        }
        if let Some(rust_type) =
            plain_type(class).filter(|rust_type| !is_qualified || !rust_type.starts_with("AsAttr"))
        {
            return Some(Parameter::of_type(rust_type));
        }
        if let Some(inner) = self.enum_named(class) {
            return Some(Parameter { is_list: inner.has_commas(), ..Parameter::of_type(&inner.rust_type()) });
        }
        match self.definition(class).map(|definition| (definition.sigil, definition.form.clone())) {
            Some((_, Form::Enum(inner))) if !is_qualified => {
                let inner = self
                    .enum_named(&inner)
                    .filter(|inner| !inner.has_commas())
                    .map(|inner| inner.rust_type());
                Some(inner.map_or_else(
                    || self.handle(Sigil::Attr, class, false),
                    |inner| Parameter::of_type(&format!("AsAttr<{inner}>")),
                ))
            }
            Some((sigil, _)) => Some(self.handle(sigil, class, is_qualified)),
            None => self.sigil_of_class(class).map(|sigil| self.handle(sigil, class, true)),
        }
    }

    /// What a class is that ODS does not define.
    fn sigil_of_class(&self, class: &str) -> Option<Sigil> {
        let is_among = |kind, field| {
            self.records.of_class(kind).iter().any(|record| cpp::names(class, &record.cpp(field)))
        };
        if self.class(class, Sigil::Type).is_some()
            || is_among("TypeConstraint", "cppType")
            || class.ends_with("TypeInterface")
        {
            return Some(Sigil::Type);
        }
        let is_attr = class.ends_with("Attr") || class.ends_with("AttrInterface") || class == "Attribute";
        (is_attr || is_among("AttrInterface", "storageType")).then_some(Sigil::Attr)
    }

    fn handle(&self, sigil: Sigil, class: &str, is_qualified: bool) -> Parameter<'r> {
        let is_builtin = self.class(class, sigil).is_none_or(|term| term.entity_name().is_none());
        let has_syntax =
            !is_builtin && self.definition(class).is_some_and(|definition| definition.has_syntax());
        Parameter {
            handles: Some((sigil, class.into())),
            is_unqualified: has_syntax && !is_qualified,
            ..Parameter::of_type(sigil.handle())
        }
    }

    /// What goes into its `#[param(...)]`.
    pub(super) fn parameter_options(
        &mut self,
        parameter: &Parameter<'r>,
        owner: &str,
        notes: &mut Notes,
    ) -> Vec<String> {
        let mut options = Vec::new();
        if let Some((sigil, class)) = &parameter.handles {
            let source = parameter.record.filter(|record| record.is("AttrTypeConstraint"));
            let of_class =
                self.class(class, *sigil).unwrap_or_else(|| Term::Unknown(format!("isa<{class}>($_self)")));
            let term = match source {
                Some(constraint) => self.term(constraint, *sigil, notes),
                None => self.known(of_class.clone(), notes),
            };
            let term = if parameter.is_unqualified && term.entity_name().is_none() { of_class } else { term };
            options.extend(self.constraint(&term, *sigil, source, &format!("{owner}_{}", parameter.name)));
        }
        if let Some(predicate) = parameter
            .record
            .filter(|record| record.is("AttrOrTypeParameter"))
            .and_then(|record| record.record("predicate"))
        {
            notes.add(
                Gap::Predicate,
                format!("the predicate `{}`", cpp::normalize(&crate::constraint::source(predicate, 0))),
            );
        }
        options.extend(parameter.is_unqualified.then(|| "unqualified".into()));
        options.extend(parameter.is_self_type.then(|| "self_type".into()));
        options.extend(
            (parameter.is_keyed && !parameter.is_self_type && parameter.name != parameter.ods_name)
                .then(|| format!("name = {:?}", parameter.ods_name)),
        );
        options.extend(parameter.default.clone());
        options
    }
}

fn plain_type(class: &str) -> Option<&'static str> {
    Some(match class.trim_start_matches("std::") {
        "bool" | "BoolAttr" => "bool",
        "int8_t" => "i8",
        "int16_t" | "short" => "i16",
        "int32_t" | "int" => "i32",
        "int64_t" | "long" | "long long" => "i64",
        "uint8_t" => "u8",
        "uint16_t" => "u16",
        "uint32_t" | "unsigned" | "unsigned int" => "u32",
        "uint64_t" | "size_t" => "u64",
        "StringRef" | "string" | "StringAttr" => "String",
        "AffineMap" => "AffineMap",
        "IntegerAttr" => "IntegerAttr",
        "DenseBoolArrayAttr" => "AsAttr<Vec<bool>>",
        "DenseI8ArrayAttr" => "AsAttr<Vec<i8>>",
        "DenseI16ArrayAttr" => "AsAttr<Vec<i16>>",
        "DenseI32ArrayAttr" => "AsAttr<Vec<i32>>",
        "DenseI64ArrayAttr" => "AsAttr<Vec<i64>>",
        _ => return None,
    })
}
