//! Writes a format of ODS as one of ours. Ops, types and attributes share the walk, and each decides on its fields.

use opweave_format::{Element, Kind};

/// Why a format cannot be imported, to follow "since".
pub(crate) type Reason = String;

pub(crate) trait Rewrite {
    /// The text of an element that is not simply made of the texts of its parts.
    fn special(&self, element: &Element, is_optional: bool) -> Result<Option<String>, Reason>;

    /// The name of the field that ODS calls so.
    fn field(&self, ods_name: &str) -> Result<&str, Reason>;

    fn rewrite(&self, format: &str) -> Result<String, Reason> {
        let elements = opweave_format::parse_foreign(format).map_err(|fault| fault.message)?;
        self.sequence(&elements, " ", false)
    }

    fn sequence(&self, elements: &[Element], separator: &str, is_optional: bool) -> Result<String, Reason> {
        let texts = elements.iter().map(|element| self.element(element, is_optional));
        Ok(texts.collect::<Result<Vec<_>, _>>()?.join(separator))
    }

    fn element(&self, element: &Element, is_optional: bool) -> Result<String, Reason> {
        let text = match self.special(element, is_optional)? {
            Some(text) => text,
            None => self.plain(element, is_optional)?,
        };
        Ok(if element.is_anchor && !text.contains('^') { text + "^" } else { text })
    }

    /// The element as it is, but for its parts.
    fn plain(&self, element: &Element, is_optional: bool) -> Result<String, Reason> {
        let call = |name, arguments: &[Element]| {
            Ok(format!("{name}({})", self.sequence(arguments, ", ", is_optional)?))
        };
        let group = |elements| self.sequence(elements, " ", true);
        match &element.kind {
            Kind::Whitespace("\n") => Ok("`\\n`".into()),
            Kind::Whitespace(text) => Ok(format!("`{text}`")),
            Kind::Variable(name) => Ok(format!("${}", self.field(name)?)),
            Kind::Type(inner) => call("type", std::slice::from_ref(inner)),
            Kind::Qualified(inner) => call("qualified", std::slice::from_ref(inner)),
            Kind::Struct(items) => call("struct", items),
            Kind::Custom(name, _) => Err(format!("`custom<{name}>` is C++")),
            Kind::Optional { then, otherwise } if otherwise.is_empty() => Ok(format!("({})?", group(then)?)),
            Kind::Optional { then, otherwise } => Ok(format!("({}):({})?", group(then)?, group(otherwise)?)),
            Kind::Oilist(clauses) => {
                let clauses: Result<Vec<_>, _> = clauses.iter().map(|clause| group(clause)).collect();
                Ok(format!("oilist({})", clauses?.join(" | ")))
            }
            _ => Ok(element.text.clone()),
        }
    }
}

/// These elements and all inside them.
pub(crate) fn walk(elements: &[Element]) -> Vec<&Element> {
    let mut all = Vec::from_iter(elements);
    let mut next = 0;
    while let Some(&element) = all.get(next) {
        all.extend(element.children());
        next += 1;
    }
    all
}

/// The `TODO` for a format that is left out.
pub(crate) fn note(consequence: &str, reason: &str, format: &str) -> String {
    let format = format.split_whitespace().collect::<Vec<_>>().join(" ");
    format!("{consequence}, since {reason}. Its format was \"{format}\".")
}
