//! The dialect that is being imported, and all that its parts share.

use crate::constraint::NamedConstraints;
use crate::entity::{Definition, Sigil};
use crate::enums::Enums;
use crate::names::{Names, is_mnemonic};
use crate::op::{Functions, OpName};
use crate::output::Item;
use crate::records::Record;
use crate::remaining::{Gap, Notes};
use crate::{Error, Options, Records, Remaining, cpp};

pub(crate) struct Importer<'r> {
    pub(crate) records: &'r Records,
    pub(crate) options: &'r Options,
    pub(crate) dialect: Record<'r>,
    /// The namespace of the dialect.
    pub(crate) name: &'r str,
    pub(crate) names: Names,
    /// The types and attributes of all dialects but `builtin`, with this one's first.
    pub(crate) definitions: Vec<Definition<'r>>,
    pub(crate) enums: Enums<'r>,
    pub(crate) op_names: Vec<OpName<'r>>,
    pub(crate) constraints: NamedConstraints<'r>,
    pub(crate) functions: Functions,
    pub(crate) remaining: Remaining,
    /// What the dialect as a whole lacks.
    pub(crate) notes: Notes,
    /// Whether some op is left out.
    pub(crate) lacks_ops: bool,
    /// Whether it seems to have types or attributes that ODS does not define.
    pub(crate) lacks_entities: bool,
}

impl<'r> Importer<'r> {
    /// Chooses the dialect, and names all that one of its parts may refer to.
    pub(crate) fn new(records: &'r Records, options: &'r Options) -> Result<Self, Error> {
        let dialect = choose(records, options.dialect.as_deref()).map_err(Error::Dialect)?;
        let mut importer = Self {
            records,
            options,
            dialect,
            name: dialect.text("name"),
            names: Names::of_crate(dialect.text("name")),
            definitions: Vec::new(),
            enums: Enums::default(),
            op_names: Vec::new(),
            constraints: NamedConstraints::default(),
            functions: Functions::default(),
            remaining: Remaining::default(),
            notes: Notes::default(),
            lacks_ops: false,
            lacks_entities: false,
        };
        importer.declare_definitions();
        importer.declare_ops();
        importer.plan_entities();
        importer.find_named_constraints();
        importer.note_hooks();
        Ok(importer)
    }

    /// Whether the dialect in a `field` of a record is this one.
    pub(crate) fn owns(&self, record: Record<'_>, field: &str) -> bool {
        dialect_of(record, field) == self.name
    }

    /// Whether a C++ name lies in the namespace of this dialect.
    pub(crate) fn is_in_namespace(&self, name: &str) -> bool {
        let namespace = self.dialect.cpp("cppNamespace");
        name.rsplit_once("::").is_some_and(|(outer, _)| cpp::names(outer, &namespace))
    }

    /// An item with the documentation of `record`, and the `TODO`s of what `owner` lacks.
    pub(crate) fn item(&mut self, record: Record<'_>, owner: &str, notes: &Notes) -> Item {
        let mut item = Item::default();
        item.todos(self.remaining.add(owner, notes));
        // ODS describes an enum by listing its cases, which the enum does itself.
        let description = Some(self.docs(record, "description")).filter(|text| !text.contains("Enum cases:"));
        item.docs("///", self.docs(record, "summary"), description.unwrap_or_default());
        item
    }

    pub(crate) fn docs<'a>(&self, record: Record<'a>, field: &str) -> &'a str {
        if self.options.omits_docs { "" } else { record.raw_text(field) }
    }

    fn note_hooks(&mut self) {
        let dialect = self.dialect;
        for (field, text) in [
            ("hasConstantMaterializer", "`materializeConstant`"),
            ("hasCanonicalizer", "the canonical forms"),
            ("hasOperationAttrVerify", "the verifier of attributes on other ops"),
            ("hasRegionArgAttrVerify", "the verifier of attributes on arguments"),
            ("hasRegionResultAttrVerify", "the verifier of attributes on results"),
        ] {
            self.notes.add_if(dialect.flag(field), Gap::Dialect, text);
        }
        let dependencies: Vec<_> = dialect.texts("dependentDialects").map(cpp::last_name).collect();
        let text = format!("Name with `depends_on` what stands for `{}`.", dependencies.join("`, `"));
        self.notes.add_if(!dependencies.is_empty(), Gap::Dialect, &text);

        for (sigil, flag) in
            [(Sigil::Type, "useDefaultTypePrinterParser"), (Sigil::Attr, "useDefaultAttributePrinterParser")]
        {
            let is_seen = self
                .definitions
                .iter()
                .any(|other| other.sigil == sigil && self.owns(other.record, "dialect"));
            // Either they are in a file that this one does not include, or the dialect reads them by hand.
            self.lacks_entities |= is_seen != dialect.flag(flag);
        }
        let classes = ["DialectType", "DialectAttr"].map(|class| self.records.of_class(class));
        let is_cpp = |record: &Record<'_>| self.owns(*record, "dialect") && !record.is("AttrOrTypeDef");
        self.lacks_entities |= classes.iter().flatten().any(is_cpp);
    }
}

pub(crate) fn dialect_of<'r>(record: Record<'r>, field: &str) -> &'r str {
    record.record(field).map_or("", |dialect| dialect.text("name"))
}

fn choose<'r>(records: &'r Records, wanted: Option<&str>) -> Result<Record<'r>, String> {
    let mut all = records.of_class("Dialect");
    all.retain(|dialect| dialect.text("name") != "builtin");
    let list = |dialects: &[Record<'_>]| {
        dialects.iter().map(|dialect| format!("`{}`", dialect.text("name"))).collect::<Vec<_>>().join(", ")
    };
    let owners = |class, field| {
        let members = records.of_class(class);
        let is_owner = |dialect: &Record<'_>| {
            members.iter().any(|&member| dialect_of(member, field) == dialect.text("name"))
        };
        all.iter().copied().filter(is_owner).collect::<Vec<_>>()
    };
    let candidates = match wanted {
        Some(name) => all.iter().copied().filter(|dialect| dialect.text("name") == name).take(1).collect(),
        None => {
            let choices = [owners("Op", "opDialect"), owners("AttrOrTypeDef", "dialect"), all.clone()];
            choices.into_iter().find(|choice| !choice.is_empty()).unwrap_or_default()
        }
    };
    match candidates[..] {
        _ if all.is_empty() => {
            Err("the file defines no dialect but `builtin`, which is part of opweave".into())
        }
        [] => Err(format!("the file has no dialect `{}`, only {}", wanted.unwrap_or_default(), list(&all))),
        [dialect] => {
            let name = dialect.text("name");
            let is_word = is_mnemonic(name) && !name.contains('.') && name.starts_with(char::is_alphabetic);
            is_word.then_some(dialect).ok_or(format!("the name of a dialect is one word, unlike {name:?}"))
        }
        _ => Err(format!("the file defines {}; choose one with `--dialect`", list(&candidates))),
    }
}
