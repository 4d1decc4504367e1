//! The files of the new crate.

pub(crate) mod imports;
mod item;
mod layout;
mod manifest;
mod package;

use std::collections::BTreeMap;

use self::imports::Imports;
pub(crate) use self::item::Item;
pub use self::package::Package;
use crate::constraint::Declaration;
use crate::dialect::Importer;
use crate::op::OpName;
use crate::remaining::{Gap, Notes};

/// One file of source.
struct Module {
    /// From the root of the crate, such as `ops/memory`.
    path: String,
    summary: String,
    items: Vec<Item>,
}

impl<'r> Importer<'r> {
    pub(crate) fn package(mut self, ops: Vec<(OpName<'r>, Item)>, [types, attrs]: [Vec<Item>; 2]) -> Package {
        let enums = self.enum_items();
        let counts =
            [(ops.len(), "op"), (types.len(), "type"), (attrs.len(), "attribute"), (enums.len(), "enum")];
        let [op_count, type_count, attr_count, enum_count] =
            counts.map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
        let contents = format!("{op_count}, {type_count}, {attr_count} and {enum_count}");

        let mut imports = Imports::default();
        let owners = [
            ("ops", ops.iter().map(|(_, item)| item).collect()),
            ("types", Vec::from_iter(&types)),
            ("attrs", Vec::from_iter(&attrs)),
            ("enums", Vec::from_iter(&enums)),
        ];
        for (module, items) in owners {
            imports.add(module, items.into_iter().map(Item::name));
        }
        imports.add("constraints", self.constraints.declared.iter().map(|declaration| &*declaration.name));
        imports.add("inference", self.functions.names());

        let module =
            |path: &str, summary: &str, items| Module { path: path.into(), summary: summary.into(), items };
        let mut modules = vec![
            module("attrs", "The attributes.", attrs),
            module(
                "constraints",
                "What operands, results and attributes may be.",
                constraint_blocks(&self.constraints.declared),
            ),
            module("enums", "The enums.", enums),
            module(
                "inference",
                "How the type of one field follows from that of another.",
                std::mem::take(&mut self.functions.items),
            ),
            module("types", "The types.", types),
        ];
        modules.retain(|module| !module.items.is_empty());
        modules.extend(layout::op_modules(self.name, ops));

        let mut files: BTreeMap<_, _> = modules
            .iter()
            .map(|module| (format!("src/{}.rs", module.path), module.source(&imports)))
            .collect();
        let parts: Vec<_> = modules.iter().filter_map(|module| module.path.strip_prefix("ops/")).collect();
        if !parts.is_empty() {
            let lines = |line: fn(&str) -> String| parts.iter().map(|part| line(part)).collect::<String>();
            let (declarations, exports) =
                (lines(|part| format!("mod {part};\n")), lines(|part| format!("pub use self::{part}::*;\n")));
            files
                .insert("src/ops/mod.rs".into(), format!("//! The operations.\n\n{declarations}\n{exports}"));
        }
        files.insert("src/lib.rs".into(), self.library(&modules));
        files.extend(manifest::files(self.name, self.options));
        Package { files, contents, remaining: self.remaining }
    }

    fn library(&mut self, modules: &[Module]) -> String {
        let mut item = Item::default();
        let summary = Some(self.docs(self.dialect, "summary")).filter(|summary| !summary.trim().is_empty());
        item.docs(
            "//!",
            &summary.map_or_else(|| format!("The `{}` dialect.", self.name), String::from),
            self.docs(self.dialect, "description"),
        );
        item.line("");
        let mut names: Vec<_> = modules.iter().filter_map(|module| module.path.split('/').next()).collect();
        names.sort_unstable();
        names.dedup();
        names.iter().for_each(|name| item.line(&format!("pub mod {name};")));
        ["", "use opweave::Dialect;", ""].iter().for_each(|line| item.line(line));

        let mut notes = Notes::default();
        let text = "Types and attributes that this file of ODS does not define pass through as text.";
        notes.add_if(self.lacks_entities, Gap::EntitySyntax, text);
        item.todos(self.remaining.add("those that ODS does not define", &notes));
        item.todos(self.remaining.add(self.name, &self.notes));
        let openness = match (self.lacks_ops, self.lacks_entities) {
            (true, _) => ".partial()",
            (_, true) => ".unknown_entities()",
            _ => "",
        };
        item.line("/// The dialect. Where it is loaded, it takes the place of a bundled one of its name.");
        item.line(&format!(
            "pub static DIALECT: Dialect = Dialect::new({:?}).defined_in(module_path!()){openness};",
            self.name
        ));
        item.text().into()
    }
}

impl Module {
    fn source(&self, imports: &Imports) -> String {
        let code = self.items.iter().map(Item::text).collect::<Vec<_>>().join("\n");
        // The cases of enums may be named like anything.
        let uses = match &*self.path {
            "enums" => "use opweave::prelude::*;\n".into(),
            path => imports.needed_by(&code, |name, module| {
                if module == "ops" {
                    self.items.iter().any(|item| item.name() == name)
                } else {
                    module == path
                }
            }),
        };
        format!("//! {}\n\n{uses}\n{code}", self.summary)
    }
}

/// Those with a description, and those without.
fn constraint_blocks(declared: &[Declaration]) -> Vec<Item> {
    let (described, plain): (Vec<_>, Vec<_>) =
        declared.iter().partition(|declaration| declaration.description.is_some());
    let block = |declarations: Vec<&Declaration>| {
        let mut item = Item::default();
        item.line("constraint! {");
        for Declaration { name, sigil, description, code } in declarations {
            let start = format!("pub {name}: {} =", sigil.handle());
            match description {
                Some(text) => item.wrapped(&format!("{start} {text:?},"), &format!("is {code};")),
                None => item.wrapped(&start, &format!("{code};")),
            }
        }
        item.line("}");
        item
    };
    [described, plain].into_iter().filter(|declarations| !declarations.is_empty()).map(block).collect()
}
