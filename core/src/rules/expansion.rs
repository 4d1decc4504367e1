//! What [`rules!`](macro@crate::rules) emits. Names are numbered in the order in which a rule's left side binds them.

#![allow(missing_docs)]

use std::fmt;

pub use super::bindings::{Match, Output};
pub use super::fits::*;
use crate::constraints::Constraint;
use crate::ir::{OpRef, OpView};
use crate::schema::{FieldKey, FieldKind, FieldSchema, FieldType, OpSchema, Position};
use crate::target::Requirement;

/// The rules of one use of [`rules!`](macro@crate::rules). [`PatternSet::with_rules`](crate::rewrite::PatternSet)
/// takes those that have a name.
pub struct RuleSet {
    /// `None` for canonical forms.
    #[doc(hidden)]
    pub name: Option<&'static str>,
    #[doc(hidden)]
    pub module: &'static str,
    #[doc(hidden)]
    pub dialect: Option<&'static str>,
    #[doc(hidden)]
    pub rules: &'static [Rule],
}

impl RuleSet {
    /// Its rules, in the order of the source.
    pub fn rules(&self) -> &'static [Rule] {
        self.rules
    }
}

pub struct Registration(pub &'static RuleSet);
inventory::collect!(Registration);

/// One rule. It displays as it was written, with the names of a `for` filled in.
pub struct Rule {
    #[doc(hidden)]
    pub text: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// The source file.
    pub file: &'static str,
    /// The line of its `=>`.
    pub line: u32,
    #[doc(hidden)]
    pub benefit: i32,
    #[doc(hidden)]
    pub requires: Option<&'static dyn Requirement>,
    /// Whether it says `try`.
    #[doc(hidden)]
    pub is_tentative: bool,
    /// Whether it gives each result a value or a constant without building an op.
    #[doc(hidden)]
    pub is_fold: bool,
    #[doc(hidden)]
    pub names: &'static [&'static str],
    #[doc(hidden)]
    pub left: Pat,
    #[doc(hidden)]
    pub right: Term,
    /// Tests the guard, and then evaluates the Rust expressions of the right side.
    #[doc(hidden)]
    pub compute: Option<fn(&Match<'_>, &mut Output) -> Option<()>>,
}

impl Rule {
    /// The kind of op that it rewrites, unless it matches by interface.
    pub fn root(&self) -> Option<&'static OpSchema> {
        match self.left.shape {
            Shape::Op(OpPat { kind: Kind::Exact(schema), .. }) => Some(schema()),
            _ => None,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {self}", self.file, self.line)
    }
}

/// A part of a left side: `name @ once shape: ty`.
#[derive(Clone, Copy)]
pub struct Pat {
    pub name: Option<u8>,
    pub has_one_use: bool,
    pub ty: TypePat,
    pub shape: Shape,
}

impl Pat {
    pub const ANY: Self = Self { name: None, has_one_use: false, ty: TypePat::Any, shape: Shape::Any };
}

#[derive(Clone, Copy)]
pub enum TypePat {
    Any,
    Named(u8),
    Meets(&'static dyn Constraint),
}

#[derive(Clone, Copy)]
pub enum Shape {
    Any,
    /// `const name`, or `const _`.
    Constant(Option<u8>),
    Literal(Literal),
    Poison,
    Op(&'static OpPat),
    Absent,
    Present(&'static Pat),
    /// The first items, and what the others are if there may be any.
    List(&'static [Pat], Option<&'static Pat>),
    /// An attribute with this [number](CaseNumber).
    Case(fn() -> i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    Int(i64),
    Float(f64),
}

pub struct OpPat {
    pub kind: Kind,
    /// Which of its results the op around it uses.
    pub result: u8,
    pub arguments: &'static [(Selector, Pat)],
}

#[derive(Clone, Copy)]
pub enum Kind {
    Exact(fn() -> &'static OpSchema),
    /// A test for an interface, and the number of operands unless the pattern leaves that open.
    Interface(fn(OpRef<'_>) -> bool, Option<u8>),
}

pub fn implements<'ir, V: OpView<'ir>>(op: OpRef<'ir>) -> bool {
    V::from_op(op).is_some()
}

/// Says which field an argument is for.
#[derive(Clone, Copy)]
pub enum Selector {
    /// The operand field at this position.
    Operand(u8),
    Field(FieldAt),
    /// The entry of a keyed field whose key has this number.
    Entry(FieldAt, fn() -> i64),
}

/// A [`FieldKey`] without its Rust types.
#[derive(Clone, Copy)]
pub struct FieldAt {
    pub(super) at: Position,
    pub(super) size: Position,
    pub(super) kind: FieldKind,
}

impl FieldAt {
    pub const fn of<O, R, T: FieldType<R>>(key: FieldKey<O, R, T>) -> Self {
        Self { at: key.position(), size: Position::after(&[FieldSchema::new("", T::KIND)]), kind: T::KIND }
    }
}

/// A part of a right side.
#[derive(Clone, Copy)]
pub enum Term {
    /// The value that has this name.
    Bound(u8),
    /// The values that `compute` gives at this position.
    Values(u8),
    /// The constant that `compute` gives at this position.
    Constant(u8),
    /// The contents of a field that `compute` gives at this position.
    Field(u8),
    Literal(Literal),
    Poison,
    /// A result that has no use, and so needs no value.
    Unused,
    Typed(&'static Term, TypeTerm),
    /// A new op, and the one of its results that is meant.
    Op(&'static NewOp, Option<u8>),
    /// A result of the new op with this number.
    Built(u8, u8),
    List(&'static [Term]),
}

#[derive(Clone, Copy)]
pub enum TypeTerm {
    Bound(u8),
    Computed(u8),
}

pub struct NewOp {
    pub schema: fn() -> &'static OpSchema,
    pub number: u8,
    pub arguments: &'static [(Selector, Term)],
}

impl Pat {
    /// Visits each op that it matches, outer ones first.
    pub(super) fn for_each_op(&self, visit: &mut dyn FnMut(&'static OpPat)) {
        match self.shape {
            Shape::Op(op) => {
                visit(op);
                op.arguments.iter().for_each(|(_, argument)| argument.for_each_op(visit));
            }
            Shape::Present(inner) => inner.for_each_op(visit),
            Shape::List(items, _) => items.iter().for_each(|item| item.for_each_op(visit)),
            _ => {}
        }
    }
}

impl Term {
    /// Visits the kind of each op that it builds.
    pub(super) fn for_each_op(&self, visit: &mut dyn FnMut(&'static OpSchema)) {
        match self {
            Self::Op(op, _) => {
                visit((op.schema)());
                op.arguments.iter().for_each(|(_, argument)| argument.for_each_op(visit));
            }
            Self::Typed(inner, _) => inner.for_each_op(visit),
            Self::List(items) => items.iter().for_each(|item| item.for_each_op(visit)),
            _ => {}
        }
    }

    /// The items of a list, or else itself.
    pub(super) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }
}
