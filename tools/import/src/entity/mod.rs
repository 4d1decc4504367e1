//! Types and attributes.
//!
//! They refer to each other, so they are first named, then planned, and only then written.

mod default;
mod parameter;
mod plan;

use heck::ToSnakeCase;

pub(crate) use self::parameter::Parameter;
use crate::constraint::Term;
use crate::cpp::{self, captures};
use crate::dialect::{Importer, dialect_of};
use crate::enums::Storage;
use crate::names::is_mnemonic;
use crate::output::Item;
use crate::records::Record;
use crate::remaining::{Gap, Notes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sigil {
    Type,
    Attr,
}

impl Sigil {
    /// The Rust type of any such thing.
    pub(crate) fn handle(self) -> &'static str {
        if self == Self::Type { "Type" } else { "Attr" }
    }
}

/// A `TypeDef` or an `AttrDef`.
#[derive(Clone)]
pub(crate) struct Definition<'r> {
    pub(crate) record: Record<'r>,
    pub(crate) sigil: Sigil,
    /// With its dialect.
    pub(crate) name: String,
    cpp_name: String,
    pub(crate) form: Form<'r>,
}

/// What stands for a definition in the crate.
#[derive(Clone)]
pub(crate) enum Form<'r> {
    /// Nothing, so it is known only by its name.
    Foreign,
    /// The enum with this name in C++.
    Enum(String),
    Struct(Struct<'r>),
}

#[derive(Clone)]
pub(crate) struct Struct<'r> {
    pub(crate) name: String,
    pub(crate) parameters: Vec<Parameter<'r>>,
    /// `None` for the one that the derive assumes.
    format: Option<String>,
    notes: Notes,
}

impl Definition<'_> {
    /// The term for all of its kind.
    pub(crate) fn term(&self) -> Term {
        match &self.form {
            Form::Struct(Struct { name, parameters, .. }) if self.sigil == Sigil::Type => {
                match parameters[..] {
                    [] => Term::Exact(name.clone(), Some(self.name.clone())),
                    _ => Term::Named(name.clone(), self.name.clone()),
                }
            }
            _ => Term::named(&self.name),
        }
    }

    /// Whether text follows its name. MLIR then leaves the name out wherever its class is known.
    pub(crate) fn has_syntax(&self) -> bool {
        self.record.flag("hasCustomAssemblyFormat") || !self.record.text("assemblyFormat").is_empty()
    }

    /// Whether that text begins with a space, which MLIR keeps even where it leaves the name out.
    pub(crate) fn begins_with_space(&self) -> bool {
        let start = self.record.text("assemblyFormat").trim_start_matches(['(', ' ']);
        !start.is_empty() && captures!(r"`[<>(){}\[\],]?`.*", start).map(|[]| ()).is_none()
    }

    /// The name in C++ of the enum that it wraps.
    pub(crate) fn wrapped_enum(&self) -> Option<String> {
        self.record.record("enum").filter(|_| self.record.is("EnumAttr")).map(|inner| inner.cpp("cppType"))
    }
}

impl<'r> Importer<'r> {
    /// The type or attribute with this name in C++.
    pub(crate) fn definition(&self, cpp_name: &str) -> Option<&Definition<'r>> {
        self.definitions.iter().find(|definition| cpp::names(cpp_name, &definition.cpp_name))
    }

    /// The struct of a type, and its parameter that `get{getter}()` gives.
    pub(crate) fn parameter_of(&self, class: &str, getter: &str) -> Option<(&str, &Parameter<'r>)> {
        let Form::Struct(owner) = &self.definition(class).filter(|owner| owner.sigil == Sigil::Type)?.form
        else {
            return None;
        };
        let is_meant =
            |parameter: &&Parameter<'_>| parameter.ods_name.to_snake_case() == getter.to_snake_case();
        Some((&owner.name, owner.parameters.iter().find(is_meant)?))
    }

    /// Whether a class is an interface, or the base of some definition.
    pub(crate) fn is_abstract(&self, class: &str) -> bool {
        let is_interface = |record: &Record<'_>| record.text("cppInterfaceName") == cpp::last_name(class);
        self.records.of_class("Interface").iter().any(is_interface)
            || self
                .definitions
                .iter()
                .any(|definition| cpp::names(class, &definition.record.cpp("cppBaseClassName")))
    }

    /// Whether a type that is not builtin may count as a `ShapedType` here.
    pub(crate) fn has_shaped_types(&self) -> bool {
        let is_shaped = |record: Record<'_>| {
            record.traits().iter().any(|other| other.text("cppInterfaceName") == "ShapedType")
        };
        self.definitions
            .iter()
            .any(|definition| definition.sigil == Sigil::Type && is_shaped(definition.record))
    }

    pub(crate) fn declare_definitions(&mut self) {
        self.declare_enums();
        let mut records = self.records.of_class("AttrOrTypeDef");
        records.retain(|&record| dialect_of(record, "dialect") != "builtin");
        records.sort_by_key(|&record| !self.owns(record, "dialect"));
        let integers = self.enums_used_as_integers();
        for record in records {
            let sigil = if record.is("TypeDef") { Sigil::Type } else { Sigil::Attr };
            let (mnemonic, is_own) = (record.text("mnemonic"), self.owns(record, "dialect"));
            if !is_mnemonic(mnemonic) {
                let text =
                    format!("`{}` is left out, since it has no mnemonic that is a name.", record.name());
                self.notes.add_if(is_own, Gap::Definition, &text);
                self.lacks_entities |= is_own;
                continue;
            }
            let name = format!("{}.{mnemonic}", dialect_of(record, "dialect"));
            let mut definition =
                Definition { record, sigil, name, cpp_name: record.cpp("cppType"), form: Form::Foreign };
            let is_twin = |other: &Definition<'_>| other.sigil == sigil && other.name == definition.name;
            if is_own && !self.definitions.iter().any(is_twin) {
                definition.form = self.own_form(&definition, &integers);
            }
            self.definitions.push(definition);
        }
    }

    /// An attribute that only wraps an enum is that enum, unless the enum is also stored in another way.
    fn own_form(&mut self, definition: &Definition<'r>, integers: &[String]) -> Form<'r> {
        let Definition { record, name, .. } = definition;
        let storage = match &*record.text("assemblyFormat").split_whitespace().collect::<String>() {
            _ if record.flag("hasCustomAssemblyFormat")
                || alias(*record).is_some()
                || record.flag("genVerifyDecl") =>
            {
                None
            }
            "`<`$value`>`" => Some(Storage::Bracketed(name.clone())),
            "$value" => Some(Storage::Bare(name.clone())),
            _ => None,
        };
        if let (Some(storage), Some(cpp_name)) =
            (storage, definition.wrapped_enum().filter(|inner| !integers.contains(inner)))
            && let Some(inner) = self.enum_named(&cpp_name).filter(|inner| inner.storage == Storage::Integer)
        {
            inner.storage = storage;
            return Form::Enum(cpp_name);
        }
        let name = self.names.upper(record.text("cppClassName"), definition.sigil.handle());
        Form::Struct(Struct { name, parameters: Vec::new(), format: None, notes: Notes::default() })
    }

    /// The items of the types, and those of the attributes.
    pub(crate) fn entities(&mut self) -> [Vec<Item>; 2] {
        let mut items = [Vec::new(), Vec::new()];
        for Definition { record, sigil, name, form, .. } in self.definitions.clone() {
            if let Form::Struct(planned) = form {
                items[sigil as usize].push(self.entity_item(record, sigil, &name, planned));
            }
        }
        items
    }

    fn entity_item(&mut self, record: Record<'r>, sigil: Sigil, name: &str, planned: Struct<'r>) -> Item {
        let Struct { name: rust_name, parameters, format, mut notes } = planned;
        let field_options: Vec<_> = parameters
            .iter()
            .map(|parameter| self.parameter_options(parameter, &rust_name, &mut notes))
            .collect();
        notes.add_if(record.flag("genVerifyDecl"), Gap::Verifier, "the verifier");
        notes.add_if(record.records("builders").next().is_some(), Gap::Methods, "the builders");
        notes.add_if(!record.text("extraClassDeclaration").is_empty(), Gap::Methods, "the methods");
        for other in record.traits().into_iter().filter(|other| !other.is("PredTrait")) {
            let name =
                Some(other.text("cppInterfaceName")).filter(|name| !name.is_empty()).unwrap_or(other.title());
            if name != "TypedAttr" && !(name.starts_with("OpAsm") && alias(record).is_some()) {
                notes.add_trait(name);
            }
        }
        for other in record.traits().into_iter().filter(|other| other.is("PredTrait")) {
            notes.add(Gap::Predicate, format!("the rule \"{}\"", other.text("summary")));
        }
        let mut options = vec![format!("name = {name:?}")];
        options.extend(alias(record).map(|stem| format!("alias = {stem:?}")));
        options.extend(format.map(|format| Item::format_option(&format)));

        let mut item = self.item(record, name, &notes);
        item.line(&format!("#[derive({}, Clone, Debug, PartialEq, Eq, Hash)]", sigil.handle()));
        item.attribute(if sigil == Sigil::Type { "ty" } else { "attr" }, &options);
        if parameters.is_empty() {
            item.unit_struct(&rust_name);
            return item;
        }
        item.open("struct", &rust_name);
        for (parameter, options) in parameters.iter().zip(field_options) {
            let described = parameter
                .record
                .filter(|record| record.is("AttrOrTypeParameter") && !record.is("EnumParameter"));
            item.docs("///", described.map_or("", |record| self.docs(record, "summary")), "");
            if !options.is_empty() {
                item.attribute("param", &options);
            }
            item.line(&format!("pub {}: {},", parameter.identifier(), parameter.rust_type));
        }
        item.close();
        item
    }
}

/// The stem of its alias, if that is always the same.
fn alias(record: Record<'_>) -> Option<String> {
    if record.flag("genMnemonicAlias") {
        return Some(record.text("mnemonic").into());
    }
    let methods = record.cpp("extraClassDeclaration");
    let [stem] = captures!(
        r#".*\bgetAlias\([^)]*\)const\{\w+<<"(\w+)";return [\w:]*(?:Overridable|Final)Alias;\}.*"#,
        &methods
    )?;
    Some(stem.into())
}
