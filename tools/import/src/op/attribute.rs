//! The Rust types, constraints and defaults of an op's attributes.

use opweave_format::Role;

use super::field::{Arity, Field, Text, constraint_of};
use super::literal;
use crate::constraint::Term;
use crate::cpp::captures;
use crate::dialect::Importer;
use crate::entity::{Form, Sigil};
use crate::records::Record;
use crate::remaining::Gap;

/// The Rust type of an attribute.
struct Stored {
    rust_type: String,
    /// What that type checks by itself.
    implied: Term,
    text: Text,
}

impl Stored {
    fn new(rust_type: impl Into<String>, implied: impl IntoIterator<Item = Term>) -> Self {
        Self {
            rust_type: rust_type.into(),
            implied: Term::All(implied.into_iter().collect()).simplified(),
            text: Text::Plain,
        }
    }
}

/// The enum that an attribute stores as an integer.
fn integer_enum(attr: Record<'_>) -> Option<Record<'_>> {
    attr.chain("baseAttr").find(|base| base.is("EnumInfo"))
}

/// The attribute of each item, if it is a list.
fn item_of(attr: Record<'_>) -> Option<Record<'_>> {
    attr.chain("baseAttr").find_map(|base| base.record("elementAttr"))
}

impl<'r> Importer<'r> {
    /// The names in C++ of the enums that some op stores as an integer.
    pub(crate) fn enums_used_as_integers(&self) -> Vec<String> {
        let ops = self.records.of_class("Op").into_iter().filter(|&op| self.owns(op, "opDialect"));
        let arguments = ops.flat_map(|op| op.dag("arguments")).filter_map(constraint_of);
        let used = |argument: Record<'r>| {
            let property = argument
                .chain("baseProperty")
                .find(|base| base.is("EnumProp") && base.text("mnemonic").is_empty());
            integer_enum(item_of(argument).unwrap_or(argument)).or_else(|| property?.record("enum"))
        };
        arguments.filter_map(used).map(|inner| inner.cpp("cppType")).collect()
    }

    pub(super) fn attribute(&mut self, attr: Record<'r>, field: &mut Field<'r>, hint: &str) {
        if attr.cpp("storageType") == "UnitAttr" {
            (field.role, field.arity) = (Role::Unit, Arity::Optional);
            return;
        }
        let stored = self.stored(attr, true);
        let own = self.whole_term(attr, Sigil::Attr).simplified().without(&stored.implied);
        let term = self.known(own, &mut field.notes);
        let source = attr
            .chain("baseAttr")
            .find(|base| !base.is("OptionalAttr") && base.text("defaultValue").is_empty());
        field.constraint = self.constraint(&term, Sigil::Attr, source, hint);
        field.text = if stored.text == Text::Unqualified && term.entity_name().is_none() {
            Text::Plain
        } else {
            stored.text
        };
        field.arity = if attr.flag("isOptional") { Arity::Optional } else { Arity::One };
        field.value_type = stored.rust_type;
        field.is_spaced = self
            .definition(&attr.cpp("storageType"))
            .is_some_and(|definition| definition.begins_with_space());

        let default =
            attr.chain("baseAttr").map(|base| base.cpp("defaultValue")).find(|code| !code.is_empty());
        let Some(code) = default else { return };
        field.default = self.default_option(attr, field, &code);
        if field.default.is_none() {
            field.arity = Arity::Optional;
            field.notes.add(Gap::Default, format!("the default `{code}`"));
        }
    }

    fn stored(&mut self, attr: Record<'r>, may_be_list: bool) -> Stored {
        let class = attr.cpp("storageType");
        let of_class = self.class(&class, Sigil::Attr);
        if let Some(base) = integer_enum(attr) {
            let implied = self.whole_term(base, Sigil::Attr);
            if let Some(inner) = self.enum_named(&base.cpp("cppType")) {
                return Stored::new(inner.rust_type(), [implied]);
            }
        }
        let value_type = attr.record("valueType").and_then(|ty| self.built_type(&ty.cpp("builderCall")));
        let rust_type = match &*class {
            "IntegerAttr" | "FloatAttr" if let Some(ty) = value_type => {
                let implied = of_class.clone().into_iter().chain([Term::part("OfType", self.exactly(&ty))]);
                match number_type(&ty) {
                    Some(rust_type) => return Stored::new(rust_type, implied),
                    None => return Stored { text: Text::Unknown, ..Stored::new("Attr", []) },
                }
            }
            "ArrayAttr" if may_be_list => {
                let item =
                    item_of(attr).map_or_else(|| Stored::new("Attr", []), |item| self.stored(item, false));
                return Stored::new(
                    format!("ArrayOf<{}>", item.rust_type),
                    of_class.into_iter().chain([Term::part("Items", item.implied)]),
                );
            }
            "TypeAttr" if attr.chain("baseAttr").any(|base| base.cpp("returnType") == "FunctionType") => {
                return Stored::new(
                    "FunctionType",
                    of_class.into_iter().chain([Term::part("Holds", Term::Leaf("AnyFunction"))]),
                );
            }
            "DenseIntElementsAttr" | "DenseFPElementsAttr" => {
                return Stored::new("DenseElements", [Term::Leaf("AnyDenseElementsAttr")]);
            }
            "StringAttr" if attr.chain("baseAttr").any(|base| base.name() == "SymbolNameAttr") => {
                "SymbolName"
            }
            "StringAttr" => "String",
            "BoolAttr" => "bool",
            "IntegerAttr" => "IntegerAttr",
            "TypeAttr" => "Type",
            "DictionaryAttr" => "DictionaryAttr",
            "AffineMapAttr" => "AffineMap",
            "IntegerSetAttr" => "AffineSet",
            "SymbolRefAttr" => "SymbolRef",
            "FlatSymbolRefAttr" => "FlatSymbolRef",
            "DenseBoolArrayAttr" => "Vec<bool>",
            _ if let Some([width]) = captures!(r"DenseI(8|16|32|64)ArrayAttr", &class) => {
                return Stored::new(format!("Vec<i{width}>"), of_class);
            }
            "DenseF32ArrayAttr" | "DenseF64ArrayAttr" => {
                return Stored { text: Text::Unknown, ..Stored::new("Attr", []) };
            }
            _ => return self.dialect_attribute(&class),
        };
        Stored::new(rust_type, of_class)
    }

    fn dialect_attribute(&mut self, class: &str) -> Stored {
        let Some(definition) =
            self.definition(class).filter(|definition| definition.sigil == Sigil::Attr).cloned()
        else {
            return Stored::new("Attr", []);
        };
        match &definition.form {
            Form::Struct(declared) => Stored::new(&declared.name, [definition.term()]),
            Form::Enum(name) if let Some(inner) = self.enum_named(name) => {
                Stored::new(inner.rust_type(), [definition.term()])
            }
            _ => Stored {
                text: if definition.has_syntax() { Text::Unqualified } else { Text::Plain },
                ..Stored::new("Attr", [])
            },
        }
    }

    fn default_option(&mut self, attr: Record<'r>, field: &Field<'r>, code: &str) -> Option<String> {
        let definition = self.definition(&attr.cpp("storageType")).cloned();
        let inner = integer_enum(attr)
            .map(|inner| inner.cpp("cppType"))
            .or_else(|| definition.as_ref()?.wrapped_enum());
        let value = match (inner, definition) {
            (Some(_), Some(definition)) if matches!(definition.form, Form::Foreign) => {
                return Some(format!(
                    "default_text = {:?}",
                    foreign_case(definition.record, &definition.name, code)?
                ));
            }
            (Some(inner), definition) => {
                let value = self.enum_named(&inner)?.value(code)?;
                match definition.map(|definition| definition.form) {
                    Some(Form::Struct(wrapper)) if matches!(&wrapper.parameters[..], [only] if only.name == "value") =>
                    {
                        format!("{} {{ value: {value} }}", wrapper.name)
                    }
                    Some(Form::Struct(_)) => return None,
                    _ => value,
                }
            }
            (None, _) if field.value_type == "DictionaryAttr" && code == "{}" => {
                "DictionaryAttr(Vec::new())".into()
            }
            (None, _) => literal(&field.value_type, code)?,
        };
        Some(default_option(&value, field.arity))
    }
}

/// `default` alone would leave an `Option` without a default value.
pub(super) fn default_option(value: &str, arity: Arity) -> String {
    let is_standard =
        matches!(value, "0" | "0.0" | "false" | "Vec::new()" | "String::new()" | "ArrayOf(Vec::new())");
    if is_standard && arity == Arity::One { "default".into() } else { format!("default = {value}") }
}

/// The text of a case of another dialect's enum attribute.
fn foreign_case(attr: Record<'_>, name: &str, code: &str) -> Option<String> {
    let symbol = crate::cpp::last_name(code);
    let case = attr
        .record("enum")?
        .records("enumerants")
        .find(|case| case.text("symbol") == symbol && !code.contains('|'))?;
    let [case] = captures!(r"([A-Za-z_][\w.]*)", case.text("str"))?;
    match &*attr.text("assemblyFormat").split_whitespace().collect::<String>() {
        "`<`$value`>`" => Some(format!("#{name}<{case}>")),
        "$value" => Some(format!("#{} {case}>", name.replacen('.', "<", 1))),
        _ => None,
    }
}

/// The Rust type of the attributes of a builtin number type.
fn number_type(ty: &str) -> Option<String> {
    match (ty, captures!(r"(i|si|ui)(8|16|32|64)", ty)) {
        ("i1", _) => Some("bool".into()),
        ("index", _) => Some("IndexAttr".into()),
        ("f32" | "f64", _) | (_, Some(["i", _])) => Some(ty.into()),
        (_, Some(["si", width])) => Some(format!("Signed<i{width}>")),
        (_, Some([_, width])) => Some(format!("u{width}")),
        _ => None,
    }
}
