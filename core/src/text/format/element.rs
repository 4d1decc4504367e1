//! A format as the macros emit it.

use super::directive::Custom;
use crate::schema::Field;

/// One piece of a format.
#[derive(Clone, Copy)]
pub enum Element {
    /// Text that is printed and not read.
    Space,
    /// A line break, printed and not read.
    Newline,
    /// A keyword or punctuation.
    Literal(&'static str),
    /// `$field`, and whether a space comes before it.
    Field(Field, bool),
    /// `qualified($field)`, and whether a space comes before it.
    Qualified(Field, bool),
    /// `unqualified($field)`, and whether a space comes before it.
    Unqualified(Field, bool),
    /// `unqualified(type($field))`
    UnqualifiedType(Field),
    /// `operands`, `regions` or `successors`: one list for several fields.
    Fields(&'static [Field]),
    /// `type(...)`
    Types(&'static [Field]),
    /// `functional-type(..., ...)`
    FunctionalType(&'static [Field], &'static [Field]),
    /// `attr-dict`, and whether the keyword `attributes` comes first.
    AttrDict(bool),
    /// `prop-dict`
    PropDict,
    /// A `#[prop(unit)]` outside an optional group: `unit` or `unit_absent`.
    UnitKeyword(Field),
    /// `(then)?` or `(then):(otherwise)?`
    Optional {
        /// The group is printed if one of these holds something.
        anchors: &'static [Field],
        /// What is printed then.
        then: &'static [Element],
        /// What is printed if not.
        otherwise: &'static [Element],
    },
    /// `oilist(a | b)`: groups that may come in any order. Each is an `Optional`.
    Oilist(&'static [Element]),
    /// `struct(...)` of a type or attribute: `key = value` in any order.
    Struct(&'static [Field]),
    /// `custom<Name>(...)`
    Custom(Custom, &'static [Field]),
}

impl Element {
    /// These elements and all inside them, in no fixed order.
    pub(crate) fn walk(elements: &'static [Self]) -> impl Iterator<Item = &'static Self> {
        let mut pending = Vec::from_iter(elements);
        std::iter::from_fn(move || {
            pending.pop().inspect(|element| match **element {
                Self::Optional { then, otherwise, .. } => pending.extend(then.iter().chain(otherwise)),
                Self::Oilist(clauses) => pending.extend(clauses),
                _ => {}
            })
        })
    }
}
