//! One field of an op: what it holds, the rules on it, and where it is stored.

use std::marker::PhantomData;
use std::ops::Range;

use smallvec::SmallVec;

use super::property::PropertyForm;
use super::{AttrCodec, EntryCounts, KeyedShape, OpSchema, Side, role};
use crate::Context;
use crate::attrs::Attr;
use crate::constraints::Constraint;
use crate::diagnostic::Diagnostic;
use crate::effects::Effects;
use crate::ir::OpRef;
use crate::types::Type;

/// How many values, regions or successors a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arity {
    /// `T`
    One,
    /// `Option<T>`
    Optional,
    /// `Vec<T>`
    Many,
    /// `Vec<Vec<T>>`
    Nested,
    /// `Vec<Mixed>`: any number of operands, among constants.
    Mixed,
}

impl Arity {
    /// The regions or successors of a field. Only the last such field may hold many.
    pub(crate) fn range_from(self, start: u8) -> Range<usize> {
        start.into()..if self == Self::One { usize::from(start) + 1 } else { usize::MAX }
    }
}

/// What a field holds. Its Rust type decides, through [`FieldType`](super::FieldType).
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum FieldKind {
    /// Operands.
    Operand(Arity),
    /// Results.
    Result(Arity),
    /// An attribute, which is either required or optional.
    Attr(&'static AttrCodec, Arity),
    /// An attribute that is either there or not.
    Unit,
    /// Regions.
    Region(Arity),
    /// Successors.
    Successor(Arity),
    /// Operands or attributes, by key.
    Keyed(&'static KeyedShape),
    /// The fields of a [`derive(Group)`](macro@crate::Group).
    Group(&'static [FieldSchema]),
}

impl FieldKind {
    /// How many operands it holds, if it holds operands.
    #[inline]
    pub const fn operand_arity(self) -> Option<Arity> {
        match self {
            Self::Operand(arity) => Some(arity),
            Self::Keyed(KeyedShape { values: Some(_), .. }) => Some(Arity::Many),
            _ => None,
        }
    }

    /// Whether a field of this kind can be read as one of the other.
    pub(crate) fn is_same(self, other: Self) -> bool {
        match (self, other) {
            (Self::Operand(a), Self::Operand(b))
            | (Self::Result(a), Self::Result(b))
            | (Self::Region(a), Self::Region(b))
            | (Self::Successor(a), Self::Successor(b)) => a == b,
            (Self::Attr(codec, a), Self::Attr(other, b)) => codec.rust_type == other.rust_type && a == b,
            (Self::Keyed(a), Self::Keyed(b)) => (a.key_name, a.values) == (b.key_name, b.values),
            (Self::Unit, Self::Unit) => true,
            _ => false,
        }
    }
}

/// The types that a [`TypeRule`] gives.
pub type TypeList = SmallVec<[Type; 4]>;

/// How the type of an operand or result follows from other fields.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum TypeRule {
    /// It does not.
    Free,
    /// `same_as = field`. Either side can be inferred from the other.
    SameAs(&'static str),
    /// `from(field, function)`. The function gives `None` for a type that nothing corresponds to.
    From(&'static str, fn(&Context, Type) -> Option<TypeList>),
    /// `infer = function`, which reads the op's operands and attributes.
    Infer(fn(OpRef<'_>) -> Result<Type, Diagnostic>),
}

/// What the attribute and the type of a struct's field say.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct FieldSchema {
    /// The name in Rust and in formats.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// What it holds.
    pub kind: FieldKind,
    /// The types that its operands or results may have.
    pub constraint: Option<&'static dyn Constraint>,
    /// The values that its attribute may have.
    pub attr_constraint: Option<&'static dyn Constraint<Attr>>,
    /// How its type follows from other fields.
    pub rule: TypeRule,
    /// The value of its attribute that need not be written.
    pub default: Option<fn(&Context) -> Attr>,
    /// How it is written, if it is a `#[prop]`.
    #[doc(hidden)]
    pub property: Option<PropertyForm>,
    /// In text: the name of its attribute, the stem of its side arrays, or the name of its result or its arguments.
    pub text_name: Option<&'static str>,
    /// The names of its side arrays, where they are not the usual ones: keys, segments, keywords, tags and
    /// value tags.
    pub arrays: [Option<&'static str>; Side::COUNT],
    /// The fewest operands that it holds, or blocks that its region has.
    pub min: u32,
    /// The most operands that it or one of its keyed entries holds, or blocks that its region has.
    pub max: u32,
    /// Whether generic form shows its attribute among the discardable ones, and not as a property.
    pub in_dictionary: bool,
    /// Whether each key may have only one entry.
    pub unique: bool,
    /// The stem of the side arrays for the left kind of an [`Either`](super::Either).
    pub left_name: Option<&'static str>,
    /// Whether reading a clause with so many entries stores even its empty side arrays.
    pub keep_empty: Option<fn(EntryCounts) -> bool>,
    /// What the op does to the memory that its operands or results refer to.
    pub effects: Effects,
    /// The op that ends its region, which the text may leave out.
    pub terminator: Option<fn() -> &'static OpSchema>,
    /// The field whose values its successor receives.
    pub operands: Option<&'static str>,
}

impl FieldSchema {
    /// For generated code: a field with no rules.
    #[doc(hidden)]
    pub const fn new(name: &'static str, kind: FieldKind) -> Self {
        Self {
            name,
            doc: "",
            kind,
            constraint: None,
            attr_constraint: None,
            rule: TypeRule::Free,
            default: None,
            property: None,
            text_name: None,
            arrays: [None; Side::COUNT],
            min: 0,
            max: u32::MAX,
            in_dictionary: false,
            unique: false,
            left_name: None,
            keep_empty: None,
            effects: Effects::empty(),
            terminator: None,
            operands: None,
        }
    }

    /// Whether it is a `#[prop]`: a property that is not an attribute.
    pub const fn is_property(&self) -> bool {
        self.property.is_some()
    }

    pub(super) const fn hidden(kind: FieldKind) -> Self {
        Self::new("", kind)
    }
}

/// Whether any operand field, and whether any result field, varies in length.
pub(super) const fn varies(mut fields: &[FieldSchema]) -> (bool, bool) {
    let (mut operands, mut results) = (false, false);
    while let [field, rest @ ..] = fields {
        match field.kind {
            FieldKind::Group(inner) => {
                let inner = varies(inner);
                (operands, results) = (operands || inner.0, results || inner.1);
            }
            FieldKind::Result(arity) => results |= !matches!(arity, Arity::One),
            kind => operands |= !matches!(kind.operand_arity(), None | Some(Arity::One)),
        }
        fields = rest;
    }
    (operands, results)
}

/// Where a field is stored: how many of each kind of thing come before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub(crate) field: u8,
    pub(crate) operand: u8,
    pub(crate) result: u8,
    pub(crate) property: u8,
    pub(crate) region: u8,
    pub(crate) successor: u8,
}

impl Position {
    const START: Self = Self { field: 0, operand: 0, result: 0, property: 0, region: 0, successor: 0 };

    /// The position that follows `fields`.
    pub const fn after(mut fields: &[FieldSchema]) -> Self {
        let mut at = Self::START;
        while let [field, rest @ ..] = fields {
            (at, fields) = (at.plus(Self::size(field.kind)), rest);
        }
        at
    }

    pub(super) const fn size(kind: FieldKind) -> Self {
        let one = Self { field: 1, operand: kind.operand_arity().is_some() as u8, ..Self::START };
        match kind {
            FieldKind::Group(fields) => Self::after(fields),
            FieldKind::Operand(Arity::Nested | Arity::Mixed) | FieldKind::Attr(..) | FieldKind::Unit => {
                Self { property: 1, ..one }
            }
            FieldKind::Keyed(_) => Self { property: Side::COUNT as u8, ..one },
            FieldKind::Operand(_) => one,
            FieldKind::Result(_) => Self { result: 1, ..one },
            FieldKind::Region(_) => Self { region: 1, ..one },
            FieldKind::Successor(_) => Self { successor: 1, ..one },
        }
    }

    /// The position of a group's field, given that of the group.
    #[inline]
    pub const fn plus(self, other: Self) -> Self {
        Self {
            field: self.field + other.field,
            operand: self.operand + other.operand,
            result: self.result + other.result,
            property: self.property + other.property,
            region: self.region + other.region,
            successor: self.successor + other.successor,
        }
    }
}

/// A field of an op whose kind the compiler does not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field(pub(crate) u8);

impl From<Position> for Field {
    #[inline]
    fn from(at: Position) -> Self {
        Self(at.field)
    }
}

/// The field of `Owner` that has the role `R` and the Rust type `T`. The derive declares one for each field,
/// such as `Mask::PASSTHRU`.
pub struct FieldKey<Owner, R, T>(Position, PhantomData<fn(Owner, R) -> T>);

impl<Owner, R, T> FieldKey<Owner, R, T> {
    /// For generated code: the field at `index` of `fields`.
    #[doc(hidden)]
    pub const fn new(fields: &[FieldSchema], index: usize) -> Self {
        Self(Position::after(fields.split_at(index).0), PhantomData)
    }

    /// For generated code.
    #[doc(hidden)]
    #[inline]
    pub const fn position(self) -> Position {
        self.0
    }
}

impl<Owner, G> FieldKey<Owner, role::Group, G> {
    /// A field of this embedded group, as in `Parallel::QUEUES.field(Queues::WAIT)`.
    pub const fn field<R, T>(self, inner: FieldKey<G, R, T>) -> FieldKey<Owner, R, T> {
        FieldKey(self.0.plus(inner.0), PhantomData)
    }
}

impl<Owner, R, T> Clone for FieldKey<Owner, R, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Owner, R, T> Copy for FieldKey<Owner, R, T> {}

impl<Owner, R, T> From<FieldKey<Owner, R, T>> for Field {
    #[inline]
    fn from(key: FieldKey<Owner, R, T>) -> Self {
        key.0.into()
    }
}
