//! Operations.

mod attribute;
mod field;
mod format;
mod function;
mod literal;
mod property;
mod relations;
mod traits;

use self::field::Field;
pub(crate) use self::function::Functions;
pub(crate) use self::literal::literal;
use crate::cpp;
use crate::dialect::Importer;
use crate::names::{is_mnemonic, without_prefix};
use crate::output::Item;
use crate::records::Record;
use crate::remaining::{Gap, Notes};

/// An op of the dialect, and the name of its struct.
#[derive(Clone)]
pub(crate) struct OpName<'r> {
    pub(crate) record: Record<'r>,
    pub(crate) name: String,
}

/// What is known so far of one op.
struct Op<'r> {
    record: Record<'r>,
    /// The name of its struct.
    name: String,
    /// Its traits in ODS.
    traits: Vec<Record<'r>>,
    fields: Vec<Field<'r>>,
    /// What goes into `checks(...)`.
    checks: Vec<String>,
    notes: Notes,
}

impl<'r> Op<'r> {
    fn position(&self, ods_name: &str) -> Option<usize> {
        self.fields.iter().position(|field| !ods_name.is_empty() && field.ods_name == ods_name)
    }
}

impl<'r> Importer<'r> {
    pub(crate) fn declare_ops(&mut self) {
        for record in self.records.of_class("Op") {
            let mnemonic = record.text("opName");
            if !self.owns(record, "opDialect")
                || self.op_names.iter().any(|other| other.record.text("opName") == mnemonic)
            {
                continue;
            }
            let size: usize = ["arguments", "results", "regions", "successors"]
                .map(|part| record.dag(part).count())
                .iter()
                .sum();
            if !is_mnemonic(mnemonic) || size > u8::MAX.into() {
                let text = format!(
                    "The op {mnemonic:?} is left out: a name is words with dots between, and an op has at most 255 fields."
                );
                self.notes.add(Gap::Definition, text);
                self.lacks_ops = true;
                continue;
            }
            // A class says where words begin, which a mnemonic such as `addi` does not.
            let class = without_prefix(record.name());
            let is_camel_case = class.starts_with(char::is_uppercase) && !class.contains('_');
            let wanted =
                class.strip_suffix("Op").filter(|stem| is_camel_case && !stem.is_empty()).unwrap_or(mnemonic);
            self.op_names.push(OpName { record, name: self.names.upper_with(wanted, "Op", "Ref") });
        }
    }

    /// The path of the struct of the op with this class in C++.
    fn op_of_class(&self, class: &str) -> Option<String> {
        let is_meant = |op: &&OpName<'_>| {
            cpp::names(
                class,
                &format!("{}::{}", op.record.cpp("cppNamespace"), without_prefix(op.record.name())),
            )
        };
        let own = self.op_names.iter().find(is_meant).map(|op| op.name.clone());
        own.or_else(|| (class == "ModuleOp").then(|| "Module".into()))
    }

    /// The item of each op.
    pub(crate) fn ops(&mut self) -> Vec<(OpName<'r>, Item)> {
        self.op_names.clone().into_iter().map(|op| (op.clone(), self.op_item(op))).collect()
    }

    fn op_item(&mut self, OpName { record, name }: OpName<'r>) -> Item {
        let full_name = format!("{}.{}", self.name, record.text("opName"));
        let mut op = Op {
            record,
            name,
            traits: record.traits(),
            fields: Vec::new(),
            checks: Vec::new(),
            notes: Notes::default(),
        };
        self.add_fields(&mut op);
        op.join_mixed_lists();
        let mut options = vec![format!("name = {full_name:?}")];
        options.extend(self.trait_options(&mut op));
        if !op.checks.is_empty() {
            options.push(format!("checks({})", op.checks.join(", ")));
        }
        options.extend(op.format().map(|format| Item::format_option(&format)));
        note_hooks(record, &mut op.notes);

        let mut item = self.item(record, &full_name, &op.notes);
        item.line("#[derive(Op)]");
        item.attribute("op", &options);
        item.open("struct", &op.name);
        for field in &op.fields {
            item.todos(self.remaining.add(&full_name, &field.notes));
            item.docs("///", field.described.map_or("", |record| self.docs(record, "summary")), "");
            field.write(&op.fields, &mut item);
        }
        item.close();
        item
    }
}

fn note_hooks(record: Record<'_>, notes: &mut Notes) {
    notes.add_if(
        record.flag("hasVerifier") || record.flag("hasRegionVerifier"),
        Gap::Verifier,
        "the verifier",
    );
    notes.add_if(record.flag("hasFolder"), Gap::Folder, "the folder");
    notes.add_if(
        record.flag("hasCanonicalizer") || record.flag("hasCanonicalizeMethod"),
        Gap::Canonicalizer,
        "the canonical forms",
    );
    notes.add_if(record.records("builders").next().is_some(), Gap::Methods, "the builders");
    let has_methods =
        ["extraClassDeclaration", "extraClassDefinition"].iter().any(|field| !record.text(field).is_empty());
    notes.add_if(has_methods, Gap::Methods, "the methods");
}
