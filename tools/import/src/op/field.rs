//! The fields of an op.

use opweave_format::Role;

use super::Op;
use crate::constraint::Term;
use crate::cpp::{self, captures};
use crate::dialect::Importer;
use crate::entity::Sigil;
use crate::names::{Names, identifier};
use crate::output::Item;
use crate::records::{Argument, Record};
use crate::remaining::{Gap, Notes};

/// As in `opweave::schema`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arity {
    One,
    Optional,
    Many,
    Nested,
    Mixed,
}

/// How a format shows an attribute, or the type of a value, where ODS names it plainly.
#[derive(Clone, PartialEq)]
pub(super) enum Text {
    Plain,
    /// Without the name of its dialect's type or attribute.
    Unqualified,
    /// Between these pieces of a format.
    Between(String, &'static str),
    /// By C++.
    Unknown,
}

/// The field that a type follows from, and the function that gives it unless it is the same.
pub(super) struct Rule {
    pub(super) source: usize,
    pub(super) function: Option<String>,
}

pub(super) struct Field<'r> {
    pub(super) ods_name: &'r str,
    pub(super) name: String,
    pub(super) role: Role,
    pub(super) arity: Arity,
    pub(super) is_property: bool,
    /// For an attribute, its Rust type without the `Option`.
    pub(super) value_type: String,
    pub(super) term: Term,
    pub(super) constraint: Option<String>,
    pub(super) rule: Option<Rule>,
    /// The option that gives its default value.
    pub(super) default: Option<String>,
    /// All other options.
    pub(super) options: Vec<String>,
    pub(super) text: Text,
    /// Whether MLIR prints one more space before that text.
    pub(super) is_spaced: bool,
    /// The `Arg` or `Res` around it, with its summary and effects.
    pub(super) described: Option<Record<'r>>,
    pub(super) notes: Notes,
}

impl<'r> Field<'r> {
    fn new(argument: Argument<'r>, name: String, role: Role) -> Self {
        Self {
            ods_name: argument.name,
            name,
            role,
            arity: Arity::One,
            is_property: false,
            value_type: String::new(),
            term: Term::ANY,
            constraint: None,
            rule: None,
            default: None,
            options: Vec::new(),
            text: Text::Plain,
            is_spaced: false,
            described: argument.record.filter(|record| record.is("OpVariable")),
            notes: Notes::default(),
        }
    }

    pub(super) fn identifier(&self) -> String {
        identifier(&self.name)
    }

    pub(super) fn is_value(&self) -> bool {
        matches!(self.role, Role::Operand | Role::Result)
    }

    pub(super) fn is_list(&self) -> bool {
        !matches!(self.arity, Arity::One | Arity::Optional)
    }

    fn rust_type(&self) -> String {
        let is_inferred = self.arity == Arity::One && (self.rule.is_some() || self.term.is_exact());
        let item = match self.role {
            Role::Unit => return "bool".into(),
            Role::Operand => "Value",
            Role::Result if is_inferred => "Inferred",
            Role::Result => "Type",
            Role::Region => "Region",
            Role::Successor => "Block",
            Role::Attr | Role::Group => &self.value_type,
        };
        match self.arity {
            Arity::One => item.into(),
            Arity::Optional => format!("Option<{item}>"),
            Arity::Many => format!("Vec<{item}>"),
            Arity::Nested => format!("Vec<Vec<{item}>>"),
            Arity::Mixed => "Vec<Mixed>".into(),
        }
    }

    /// `all` are the fields of its op.
    pub(super) fn write(&self, all: &[Self], item: &mut Item) {
        let attribute = match self.role {
            Role::Operand => "operand",
            Role::Result => "result",
            Role::Region => "region",
            Role::Successor => "successor",
            _ if self.is_property => "prop",
            _ => "attr",
        };
        let mut options = Vec::from_iter(self.constraint.clone());
        options.extend((self.role == Role::Unit).then(|| "unit".into()));
        options.extend(self.rule.as_ref().map(|rule| match &rule.function {
            Some(function) => format!("from({}, {function})", all[rule.source].identifier()),
            None => format!("same_as = {}", all[rule.source].identifier()),
        }));
        let is_renamed = matches!(self.role, Role::Attr | Role::Unit) && self.name != self.ods_name;
        options.extend(is_renamed.then(|| format!("name = {:?}", self.ods_name)));
        options.extend(self.options.iter().cloned());
        // `new` then leaves it out.
        let is_omitted = match self.role {
            Role::Result => self.rule.is_none() && self.arity == Arity::One && self.term.is_exact(),
            role => self.arity == Arity::Optional && role != Role::Unit,
        };
        options.extend(self.default.clone().or_else(|| is_omitted.then(|| "default".into())));
        item.attribute(attribute, &options);
        item.line(&format!("pub {}: {},", self.identifier(), self.rust_type()));
    }
}

/// The constraint of an argument, without the `Arg` or `Res` around it.
pub(super) fn constraint_of(argument: Argument<'_>) -> Option<Record<'_>> {
    argument.record?.chain("constraint").last()
}

impl<'r> Importer<'r> {
    pub(super) fn add_fields(&mut self, op: &mut Op<'r>) {
        let (record, mut names) = (op.record, Names::default());
        let segments: Vec<_> = record
            .dag("arguments")
            .filter_map(constraint_of)
            .map(|constraint| constraint.text("segmentAttrName"))
            .collect();
        let parts = [
            ("arguments", Role::Operand),
            ("results", Role::Result),
            ("regions", Role::Region),
            ("successors", Role::Successor),
        ];
        for (argument, role) in
            parts.into_iter().flat_map(|(part, role)| record.dag(part).map(move |argument| (argument, role)))
        {
            let Some(constraint) = constraint_of(argument) else { continue };
            let is_attr = role == Role::Operand && !constraint.is("TypeConstraint");
            if is_attr && segments.contains(&argument.name) {
                continue;
            }
            let role = if is_attr { Role::Attr } else { role };
            let mut field =
                Field::new(argument, names.lower(argument.name, &format!("{role:?}").to_lowercase()), role);
            let hint = format!("{}_{}", op.name, field.name);
            match role {
                Role::Attr if constraint.is("Property") => self.property(constraint, &mut field),
                Role::Attr => self.attribute(constraint, &mut field, &hint),
                Role::Operand | Role::Result => self.value_field(constraint, &mut field, &hint),
                _ => control_flow(constraint, &mut field),
            }
            op.fields.push(field);
        }
    }

    fn value_field(&mut self, constraint: Record<'r>, field: &mut Field<'r>, hint: &str) {
        if constraint.is("VariadicOfVariadic") && field.role == Role::Operand {
            field.arity = Arity::Nested;
            field.options.push(format!("segments = {:?}", constraint.text("segmentAttrName")));
        } else if constraint.is("Variadic") {
            field.arity = Arity::Many;
            let min = u32::try_from(constraint.int("minSize"))
                .ok()
                .filter(|&min| min > 0 && field.role == Role::Operand);
            field.options.extend(min.map(|min| format!("min = {min}")));
        } else if constraint.is("Optional") {
            field.arity = Arity::Optional;
        }
        let base = constraint.record("baseType").filter(|_| field.arity != Arity::One).unwrap_or(constraint);
        field.term = self.term(base, Sigil::Type, &mut field.notes);
        field.constraint = self.constraint(&field.term, Sigil::Type, Some(base), hint);
        let class = base.cpp("cppType");
        let has_syntax = self.definition(&class).is_none_or(|definition| definition.has_syntax());
        let implied = self.class(&class, Sigil::Type).filter(|_| has_syntax && field.arity == Arity::One);
        if implied.is_some_and(|class| {
            class.entity_name().is_some() && class.entity_name() == field.term.entity_name()
        }) {
            field.text = Text::Unqualified;
            field.is_spaced =
                self.definition(&class).is_some_and(|definition| definition.begins_with_space());
        }
    }
}

/// A region or a successor.
fn control_flow(constraint: Record<'_>, field: &mut Field<'_>) {
    if constraint.is("VariadicRegion") || constraint.is("VariadicSuccessor") {
        field.arity = Arity::Many;
    }
    let Some(predicate) = constraint.record("predicate") else { return };
    let code = cpp::normalize(&crate::constraint::source(predicate, 0));
    match captures!(r"hasNItems(|OrMore|OrLess)\(\$_self,(\d{1,9})\)", &code)
        .filter(|_| field.role == Role::Region)
    {
        Some(["", count]) => field.options.push(format!("blocks = {count}")),
        Some(["OrMore", count]) => field.options.push(format!("min_blocks = {count}")),
        Some([_, count]) => field.options.push(format!("max_blocks = {count}")),
        None => field.notes.add_if(code != "true", Gap::Predicate, &format!("the predicate `{code}`")),
    }
}
