//! Rust's names for what ODS names.

use std::collections::HashSet;

use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::output::imports;

/// The names that one scope has given out.
#[derive(Default)]
pub(crate) struct Names {
    taken: HashSet<String>,
    /// What sets a name apart from one of opweave: `Toy` for `ToyVectorType`.
    prefix: String,
}

impl Names {
    /// The scope of the items of a crate, which must not hide what they use of opweave and of Rust.
    pub(crate) fn of_crate(dialect: &str) -> Self {
        Self {
            taken: imports::reserved_names().map(String::from).collect(),
            prefix: dialect.to_upper_camel_case(),
        }
    }

    /// A name for a type. If it is taken, or would begin with a digit, `kind` is added.
    pub(crate) fn upper(&mut self, wanted: &str, kind: &str) -> String {
        self.upper_with(wanted, kind, "")
    }

    /// The same, and it also takes the name with `suffix`.
    pub(crate) fn upper_with(&mut self, wanted: &str, kind: &str, suffix: &str) -> String {
        let stem = ascii(wanted).to_upper_camel_case();
        let stem = if stem.starts_with(char::is_alphabetic) && stem != "Self" {
            stem
        } else {
            format!("{kind}{stem}")
        };
        let numbered = (2..).map(|number| format!("{stem}{kind}{number}"));
        let second =
            if stem.ends_with(kind) { format!("{}{stem}", self.prefix) } else { format!("{stem}{kind}") };
        let mut candidates = [stem.clone(), second].into_iter().chain(numbered);
        let is_free =
            |name: &String| !self.taken.contains(name) && !self.taken.contains(&format!("{name}{suffix}"));
        let name = candidates.find(is_free).unwrap_or_default();
        self.taken.extend([format!("{name}{suffix}"), name.clone()]);
        name
    }

    /// A name for a field or a function, without `r#`. If `wanted` is empty, it is `kind`.
    pub(crate) fn lower(&mut self, wanted: &str, kind: &str) -> String {
        let stem = match &*ascii(wanted).to_snake_case() {
            "" => kind.into(),
            "type" => "ty".into(),
            "self" => "this".into(),
            // The first is a method of every op, and the others cannot be raw identifiers.
            name @ ("id" | "crate" | "super") => format!("{name}_{kind}"),
            name if name.starts_with(char::is_numeric) => format!("{kind}_{name}"),
            name => name.into(),
        };
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let name = [stem.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| !self.taken.contains(name))
            .unwrap_or_default();
        self.taken.insert(name.clone());
        name
    }
}

fn ascii(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// A name from [`Names::lower`] as code.
pub(crate) fn identifier(name: &str) -> String {
    let is_keyword = name == "gen" || syn::parse_str::<syn::Ident>(name).is_err();
    if is_keyword { format!("r#{name}") } else { name.into() }
}

/// The name of a record without the prefix of its dialect, as ODS derives the C++ class: `Toy_AddOp` gives `AddOp`.
pub(crate) fn without_prefix(record: &str) -> &str {
    record.split_once('_').map(|(_, rest)| rest).filter(|rest| !rest.is_empty()).unwrap_or(record)
}

/// Whether the derives accept this as the name of an op, a type or an attribute, after that of its dialect.
pub(crate) fn is_mnemonic(name: &str) -> bool {
    name.split('.')
        .all(|word| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_is_given_twice_or_hides_another() {
        let mut names = Names::of_crate("toy");
        let ops = ["add", "Add", "ADD", "add_ref", "symbol", "2d", "self"]
            .map(|op| names.upper_with(op, "Op", "Ref"));
        assert_eq!(ops, ["Add", "AddOp", "AddOp2", "AddRefOp", "SymbolOp", "Op2d", "OpSelf"]);
        assert_eq!(names.upper("VectorType", "Type"), "ToyVectorType");
    }

    #[test]
    fn fields_are_identifiers() {
        let mut names = Names::default();
        let fields = ["inBounds", "in_bounds", "in", "type", "id", ""]
            .map(|field| identifier(&names.lower(field, "attr")));
        assert_eq!(fields, ["in_bounds", "in_bounds_2", "r#in", "ty", "id_attr", "attr"]);
    }
}
