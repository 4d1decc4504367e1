//! Enums, and the values of their cases.

use heck::ToSnakeCase;

use crate::cpp::{self, captures};
use crate::dialect::Importer;
use crate::names::Names;
use crate::output::Item;
use crate::records::Record;
use crate::remaining::{Gap, Notes};

#[derive(Default)]
pub(crate) struct Enums<'r> {
    /// Those of all dialects, each with its name in C++.
    known: Vec<(String, Record<'r>)>,
    /// Those that the crate has.
    imported: Vec<Enum<'r>>,
}

#[derive(Clone)]
pub(crate) struct Enum<'r> {
    record: Record<'r>,
    pub(crate) name: String,
    cases: Vec<Case<'r>>,
    pub(crate) storage: Storage,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Storage {
    Integer,
    /// `#dialect.name<case>`
    Bracketed(String),
    /// `#dialect<name case>`
    Bare(String),
}

#[derive(Clone)]
struct Case<'r> {
    symbol: &'r str,
    name: String,
    text: &'r str,
    value: u64,
}

impl<'r> Enum<'r> {
    fn new(record: Record<'r>, name: String) -> Self {
        let (mut names, width) = (Names::default(), width(record));
        let case = |case: Record<'r>| Case {
            symbol: case.text("symbol"),
            name: names.upper(case.text("symbol"), "Case"),
            text: case.raw_text("str"),
            value: case.int("value") as u64 & u64::MAX >> (64 - width),
        };
        let mut cases: Vec<_> = record.records("enumerants").map(case).collect();
        if record.is("BitEnumBase") && cases.iter().all(|case| case.value != 0) {
            let text = if cases.iter().any(|case| case.text == "none") { "" } else { "none" };
            cases.insert(0, Case { symbol: "", name: names.upper("None", "Case"), text, value: 0 });
        }
        Self { record, name, cases, storage: Storage::Integer }
    }

    pub(crate) fn width(&self) -> u32 {
        width(self.record)
    }

    fn is_flags(&self) -> bool {
        self.record.is("BitEnumBase")
    }

    /// Whether its text may be a list with commas.
    pub(crate) fn has_commas(&self) -> bool {
        self.is_flags() && self.record.text("separator") == ","
    }

    /// The type of a field that holds it.
    pub(crate) fn rust_type(&self) -> String {
        if self.is_flags() { format!("Flags<{}>", self.name) } else { self.name.clone() }
    }

    /// The earlier case that has the value or the text of this one. Rust's enums have no synonyms.
    fn original<'a>(&'a self, case: &'a Case<'r>) -> &'a Case<'r> {
        let first = self.cases.iter().find(|other| other.value == case.value || other.text == case.text);
        first.filter(|first| first.name != case.name).map_or(case, |first| self.original(first))
    }

    /// The Rust for a value in C++, such as `Mode::Fast`, `Bits::A|Bits::B` or `static_cast<Mode>(0)`.
    pub(crate) fn value(&self, code: &str) -> Option<String> {
        let code = if code.ends_with("{}") { "0" } else { code };
        let case = |code: &str| {
            let number = captures!(r"[\w:<>]*\((\d+)\)", code).map_or(code, |[number]| number);
            let is_meant = |case: &&Case<'_>| {
                case.symbol == cpp::last_name(code) || cpp::integer(number) == Some(case.value.into())
            };
            Some(format!("{}::{}", self.name, self.original(self.cases.iter().find(is_meant)?).name))
        };
        let cases: Vec<_> = cpp::split(code, "|").into_iter().map(case).collect::<Option<_>>()?;
        match (&cases[..], self.is_flags()) {
            ([case], false) => Some(case.clone()),
            ([case], true) => Some(format!("{case}.into()")),
            ([_, ..], true) => Some(cases.join(" | ")),
            _ => None,
        }
    }

    fn options(&self) -> Vec<String> {
        let mut options = match &self.storage {
            Storage::Integer => vec![format!("integer = {}", self.width())],
            Storage::Bracketed(name) => vec![format!("name = {name:?}")],
            Storage::Bare(name) => vec![format!("name = {name:?}"), "bare".into()],
        };
        let separator =
            Some(self.record.raw_text("separator")).filter(|text| matches!(text.trim(), "," | "|"));
        options.extend(self.is_flags().then(|| format!("flags = {:?}", separator.unwrap_or("|"))));
        options
    }
}

fn width(record: Record<'_>) -> u32 {
    u32::try_from(record.int("bitwidth")).ok().filter(|width| (1..=64).contains(width)).unwrap_or(32)
}

impl<'r> Importer<'r> {
    /// Imports the enums of the dialect's namespace. Others are imported when they are used.
    pub(crate) fn declare_enums(&mut self) {
        let mut records = self.records.of_class("EnumInfo");
        records.retain(|record| record.records("enumerants").next().is_some());
        self.enums.known = records.iter().map(|&record| (record.cpp("cppType"), record)).collect();
        let (own, foreign): (Vec<_>, _) =
            self.enums.known.iter().cloned().partition(|(name, _)| self.is_in_namespace(name));
        self.enums.known = [own.clone(), foreign].concat();
        for (name, _) in own {
            self.enum_named(&name);
        }
    }

    /// The enum with this name in C++.
    pub(crate) fn enum_named(&mut self, cpp_name: &str) -> Option<&mut Enum<'r>> {
        let &(_, record) = self.enums.known.iter().find(|(full, _)| cpp::names(cpp_name, full))?;
        let imported = &mut self.enums.imported;
        let index =
            imported.iter().position(|other| other.record.name() == record.name()).unwrap_or(imported.len());
        if index == imported.len() {
            imported.push(Enum::new(record, self.names.upper(record.text("className"), "Enum")));
        }
        imported.get_mut(index)
    }

    pub(crate) fn enum_items(&mut self) -> Vec<Item> {
        std::mem::take(&mut self.enums.imported).iter().map(|imported| self.enum_item(imported)).collect()
    }

    fn enum_item(&mut self, imported: &Enum<'r>) -> Item {
        let (cases, synonyms): (Vec<_>, Vec<_>) =
            imported.cases.iter().partition(|case| imported.original(case).name == case.name);
        let mut notes = Notes::default();
        for case in synonyms {
            let text = format!(
                "The case `{}` is left out, since it repeats `{}`.",
                case.text,
                imported.original(case).text
            );
            notes.add(Gap::Definition, text);
        }
        let has_groups = imported.is_flags() && cases.iter().any(|case| case.value.count_ones() > 1);
        let text = "A case of several bits is printed in place of those, where MLIR prints both.";
        notes.add_if(has_groups && !imported.record.flag("printBitEnumPrimaryGroups"), Gap::Definition, text);

        let mut item = self.item(imported.record, &imported.name, &notes);
        item.line("#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]");
        item.attribute("attr", &imported.options());
        if cases.iter().any(|case| i32::try_from(case.value).is_err()) {
            item.line("#[repr(u64)]");
        }
        item.open("enum", &imported.name);
        let is_counted =
            !imported.is_flags() && cases.iter().zip(0..).all(|(case, index)| case.value == index);
        for Case { name, text, value, .. } in cases {
            if name.to_snake_case() != *text {
                item.attribute("attr", &[format!("name = {text:?}")]);
            }
            item.line(&match value {
                _ if is_counted => format!("{name},"),
                10.. if imported.is_flags() => format!("{name} = {value:#x},"),
                _ => format!("{name} = {value},"),
            });
        }
        item.close();
        item
    }
}
