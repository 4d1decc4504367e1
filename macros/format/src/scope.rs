//! The fields of an op, as a format sees them.

use crate::{Element, Kind};

/// What a field of an op is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `#[operand]`
    Operand,
    /// `#[result]`
    Result,
    /// `#[attr]` or `#[prop]`
    Attr,
    /// `#[attr(unit)]` or `#[prop(unit)]`
    Unit,
    /// `#[region]`
    Region,
    /// `#[successor]`
    Successor,
    /// `#[group]`
    Group,
}

/// What the attribute of a field says.
pub struct OpField {
    /// Its name in a format.
    pub name: String,
    /// `None` if that is missing.
    pub role: Option<Role>,
    /// Whether it is a `#[prop]`.
    pub is_property: bool,
    /// Whether it has a constraint.
    pub has_constraint: bool,
    /// The field that its type follows from, by `same_as` or `from`.
    pub source: Option<String>,
    /// Whether that is by `same_as`.
    pub is_same_as_source: bool,
    /// Whether it has `infer`.
    pub is_inferred: bool,
}

impl OpField {
    pub(crate) fn has_rule(&self) -> bool {
        self.source.is_some() || self.is_inferred
    }
}

/// The fields that a format may name.
#[derive(Clone, Copy)]
pub struct Scope<'a>(pub &'a [OpField]);

impl<'a> Scope<'a> {
    pub(crate) fn own(self, name: &str) -> Option<&'a OpField> {
        self.0.iter().find(|field| field.name == name)
    }

    /// The role of a field, unless it is in a group or lacks one.
    pub(crate) fn role(self, name: &str) -> Option<Role> {
        self.own(name)?.role
    }

    /// Whether it is a `#[prop(unit)]`, which has a text even outside an optional group.
    pub fn is_unit_property(self, name: &str) -> bool {
        self.own(name).is_some_and(|field| field.is_property && field.role == Some(Role::Unit))
    }

    pub(crate) fn with_role(self, role: Role) -> impl Iterator<Item = &'a OpField> {
        self.0.iter().filter(move |field| field.role == Some(role))
    }

    /// Whether some fields are hidden in a group.
    pub fn has_groups(self) -> bool {
        self.with_role(Role::Group).next().is_some()
    }

    /// The fields that `$name`, `operands` and so on stand for, also inside `type(...)` and its kin.
    pub fn names(self, element: &Element) -> Vec<String> {
        match &element.kind {
            Kind::Variable(name) => vec![name.clone()],
            Kind::All(role) => self.with_role(*role).map(|field| field.name.clone()).collect(),
            _ => element.children().flat_map(|child| self.names(child)).collect(),
        }
    }
}
