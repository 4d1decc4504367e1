//! The format of an op. One that the derive would refuse is left out.

use opweave_format::{Condition, Element, Kind, OpField, Role, Scope};

use super::Op;
use super::field::{Arity, Field, Text};
use crate::cpp;
use crate::format::{self, Reason, Rewrite};
use crate::remaining::Gap;

/// The field that `$name` or `type($name)` stands for.
fn variable(element: &Element) -> Option<&str> {
    match &element.kind {
        Kind::Variable(name) => Some(name),
        Kind::Type(inner) | Kind::Qualified(inner) | Kind::Unqualified(inner) => variable(inner),
        _ => None,
    }
}

impl<'r> Op<'r> {
    /// Makes one `Vec<Mixed>` of the operands and the array of each plain `custom<DynamicIndexList>`.
    pub(super) fn join_mixed_lists(&mut self) {
        let elements = opweave_format::parse_foreign(self.record.text("assemblyFormat")).unwrap_or_default();
        let all = format::walk(&elements);
        for element in &all {
            let Kind::Custom(name, arguments) = &element.kind else { continue };
            let [Some(values), Some(statics)] = arguments.iter().map(variable).collect::<Vec<_>>()[..] else {
                continue;
            };
            let mentions = all
                .iter()
                .filter(|other| matches!(&other.kind, Kind::Variable(name) if name == statics))
                .count();
            let (Some(values), Some(statics)) = (self.position(values), self.position(statics)) else {
                continue;
            };
            let array = &self.fields[statics];
            let is_plain = array.arity == Arity::One
                && array.default.is_none()
                && array.constraint.is_none()
                && !array.is_property;
            let is_list =
                self.fields[values].role == Role::Operand && self.fields[values].arity == Arity::Many;
            if name == "DynamicIndexList"
                && mentions == 1
                && is_plain
                && array.value_type == "Vec<i64>"
                && is_list
            {
                let name = array.ods_name;
                let list = &mut self.fields[values];
                list.arity = Arity::Mixed;
                list.options
                    .extend((name != format!("static_{}", list.name)).then(|| format!("name = {name:?}")));
                self.fields.remove(statics);
            }
        }
    }

    /// The format, or `None` with a note if ODS has one that cannot be imported.
    pub(super) fn format(&mut self) -> Option<String> {
        let original = self.record.text("assemblyFormat");
        if self.record.flag("hasCustomAssemblyFormat") {
            self.notes.add(Gap::OpSyntax, "the syntax");
        }
        if original.is_empty() {
            return None;
        }
        let format = self
            .rewrite(original)
            .map(|format| self.with_spaces(format))
            .and_then(|format| self.check(&format).map(|()| format));
        format
            .map_err(|reason| {
                self.notes.add(Gap::OpSyntax, format::note("It keeps the generic form", &reason, original))
            })
            .ok()
    }

    /// Adds the space that MLIR prints before some types and attributes, where it has left out their names.
    fn with_spaces(&self, mut format: String) -> String {
        for field in self.fields.iter().filter(|field| field.is_spaced) {
            let elements = opweave_format::parse(&format).unwrap_or_default();
            let is_meant = |element: &&Element| {
                variable(element) == Some(&field.name)
                    && !(field.is_value() && matches!(element.kind, Kind::Variable(_)))
            };
            let mentions: Vec<_> = format::walk(&elements).into_iter().filter(is_meant).collect();
            // The outermost comes first.
            let is_stripped = |element: &&&Element| match element.kind {
                Kind::Variable(_) => field.role == Role::Attr && field.text == Text::Plain,
                ref kind => matches!(kind, Kind::Unqualified(_)),
            };
            let Some(start) = mentions.first().filter(is_stripped).map(|element| element.range.start) else {
                continue;
            };
            let before = format[..start].trim_end_matches([' ', '(']);
            let hugs = [" ``", "(``", "`\\n`", "`(`", "`<`", "`[`", "`{`"]
                .iter()
                .any(|token| before.ends_with(token))
                || before == "``";
            format.insert_str(start, if hugs { "` ` `` " } else { "` ` " });
        }
        format
    }

    fn named(&self, ods_name: &str) -> Result<&Field<'r>, Reason> {
        self.position(ods_name)
            .map(|index| &self.fields[index])
            .ok_or_else(|| format!("`${ods_name}` is no field"))
    }

    /// One of the directives of MLIR's own library.
    fn directive(&self, name: &str, arguments: &[Element]) -> Option<String> {
        let field = |element: &Element| self.named(variable(element)?).ok();
        let array = |element: &Element, ty| {
            field(element)
                .filter(|field| field.value_type == ty && !field.is_property)
                .map(|field| &field.name)
        };
        if let ("DimensionList", [sizes]) = (name, arguments) {
            return Some(format!("custom<DimensionList>(${})", array(sizes, "Vec<i64>")?));
        }
        let ("DynamicIndexList", [values, statics, rest @ ..]) = (name, arguments) else { return None };
        let values = field(values).filter(|values| values.role == Role::Operand && values.is_list())?;
        if values.arity == Arity::Mixed {
            return Some(format!("${}", values.name));
        }
        let both = format!("${}, ${}", values.name, array(statics, "Vec<i64>")?);
        let rest: Vec<_> = rest.iter().filter(|argument| !matches!(&argument.kind, Kind::Expression(code) if code == "{}" || code == "nullptr")).collect();
        let (directive, more) = match rest[..] {
            [] => ("DynamicIndexList", String::new()),
            [Element { kind: Kind::Type(inner), .. }] if variable(inner) == Some(values.ods_name) => {
                ("TypedIndexList", format!(", type(${})", values.name))
            }
            [Element { kind: Kind::Expression(delimiter), .. }] => match cpp::last_name(delimiter) {
                "Square" => ("DynamicIndexList", String::new()),
                "Paren" => ("DelimitedIndexList", ", `(`, `)`".into()),
                "Braces" => ("DelimitedIndexList", ", `{`, `}`".into()),
                "LessGreater" => ("DelimitedIndexList", ", `<`, `>`".into()),
                _ => return None,
            },
            [scalable] => ("ScalableIndexList", format!(", ${}", array(scalable, "Vec<bool>")?)),
            _ => return None,
        };
        Some(format!("custom<{directive}>({both}{more})"))
    }

    /// Asks what the derive will ask.
    fn check(&self, format: &str) -> Result<(), Reason> {
        if let Some(field) = self.fields.iter().find(|field| field.is_property && field.text == Text::Unknown)
        {
            return Err(format!("the text of `{}` is C++", field.name));
        }
        let facts = |field: &Field<'_>| OpField {
            name: field.name.clone(),
            role: Some(field.role),
            is_property: field.is_property,
            has_constraint: field.constraint.is_some(),
            source: field.rule.as_ref().map(|rule| self.fields[rule.source].name.clone()),
            is_same_as_source: field.rule.as_ref().is_some_and(|rule| rule.function.is_none()),
            is_inferred: false,
        };
        let (fields, elements): (Vec<_>, _) = (
            self.fields.iter().map(facts).collect(),
            opweave_format::parse(format).map_err(|fault| fault.message)?,
        );
        match opweave_format::check_op(Scope(&fields), &elements)
            .into_iter()
            .find(|demand| !self.holds(&demand.holds))
        {
            Some(demand) => Err(demand.message.split("; ").next().unwrap_or_default().into()),
            None => Ok(()),
        }
    }

    fn holds(&self, condition: &Condition) -> bool {
        let field = |name: &str| self.fields.iter().find(|field| field.name == name);
        match condition {
            Condition::Known(value) => *value,
            Condition::Is(name, what) => field(name).is_some_and(|field| field.is(what)),
            Condition::Exact(name) => field(name).is_some_and(|field| field.term.is_exact()),
            Condition::LacksType(_) | Condition::Covers(..) => false,
            Condition::Not(inner) => !self.holds(inner),
            Condition::And(both) => both.iter().all(|side| self.holds(side)),
        }
    }
}

impl Field<'_> {
    /// What the compiler will find for a case of `opweave::__private::Is`. No imported field is keyed.
    fn is(&self, what: &str) -> bool {
        let (is_single, is_mixed) = (self.arity == Arity::One, self.arity == Arity::Mixed);
        match what {
            "Declared" => true,
            "Optional" => !is_single || self.default.is_some() || self.role == Role::Region,
            "MaybeEmpty" => !is_single && !is_mixed,
            "List" => self.is_list() && !is_mixed,
            "Operand" => self.role == Role::Operand && !is_mixed,
            "Mixed" => is_mixed,
            "Typed" => self.is_value(),
            "OnlyInGroup" => {
                self.role == Role::Unit || self.role == Role::Attr && !is_single && !self.is_property
            }
            "Region" => self.role == Role::Region,
            "Single" => is_single,
            _ => false,
        }
    }
}

impl Rewrite for Op<'_> {
    fn special(&self, element: &Element, is_optional: bool) -> Result<Option<String>, Reason> {
        if let Kind::Custom(name, arguments) = &element.kind {
            return Ok(self.directive(name, arguments));
        }
        if let Kind::FunctionalType(both) = &element.kind {
            let [inputs, results] = both.each_ref().map(|side| self.plain(side, is_optional));
            return Ok(Some(format!("functional-type({}, {})", inputs?, results?)));
        }
        let Some(name) = variable(element) else { return Ok(None) };
        let (field, all) = (self.named(name)?, format::walk(std::slice::from_ref(element)));
        let is_qualified = matches!(element.kind, Kind::Qualified(_));
        // Ours follows the whole element, wherever ODS has it.
        let anchor = if all[1..].iter().any(|inner| inner.is_anchor) { "^" } else { "" };
        let plain = if all.iter().any(|inner| matches!(inner.kind, Kind::Type(_))) {
            format!("type(${})", field.name)
        } else if field.role == Role::Attr {
            format!("${}", field.name)
        } else {
            return Ok(Some(format!("${}{anchor}", field.name)));
        };
        let text = match &field.text {
            Text::Unknown => return Err(format!("the text of `{}` has no counterpart", field.name)),
            _ if is_qualified && field.role == Role::Attr => format!("qualified({plain})"),
            Text::Unqualified if !is_qualified => format!("unqualified({plain})"),
            Text::Between(before, after) if element.is_anchor => {
                return Ok(Some(format!("{before}{plain}^{after}")));
            }
            Text::Between(before, after) => format!("{before}{plain}{after}"),
            _ => plain,
        };
        // ODS lets an optional attribute stand outside a group.
        let needs_group = !is_optional && field.role == Role::Attr && field.is("OnlyInGroup");
        Ok(Some(if needs_group { format!("({text}^)?") } else { text + anchor }))
    }

    fn field(&self, ods_name: &str) -> Result<&str, Reason> {
        self.named(ods_name).map(|field| &*field.name)
    }
}
