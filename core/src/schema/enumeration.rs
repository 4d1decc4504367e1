//! Enums as attributes. [`derive(Enum)`](macro@crate::Enum) lists the cases, and the logic is here.

use std::any::TypeId;
use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr};

use super::{AttrValue, SyntaxRef};
use crate::Context;
use crate::attrs::{Attr, IntegerAttr};
use crate::entity::{AttrDef, Entity};
use crate::types::Type;

/// How an enum is stored as an attribute.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum EnumStorage {
    /// As its number, at this integer type.
    Integer(Type),
    /// As `#dialect.name<case>`.
    Bracketed(&'static str),
    /// As `#dialect<name case>`.
    Bare(&'static str),
}

/// An enum without fields, whose cases have names in text.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an enum of a dialect",
    note = "add `#[derive(Enum)]` to it"
)]
pub trait Enumeration: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// Its name in Rust.
    const NAME: &'static str;
    /// Each case with its name.
    const CASES: &'static [(Self, &'static str)];
    /// How it is stored.
    const STORAGE: EnumStorage;
    /// For a bit enum, what is printed between cases.
    const SEPARATOR: Option<&'static str>;
    /// The text of its attribute.
    #[doc(hidden)]
    const ATTR_SYNTAX: SyntaxRef;
    /// Its text where a format names its field.
    #[doc(hidden)]
    const FIELD_SYNTAX: SyntaxRef;

    /// The discriminant.
    fn number(self) -> u64;

    /// The case with this discriminant.
    #[inline]
    fn from_number(number: u64) -> Option<Self> {
        let cases = Self::CASES.get(number as usize).into_iter().chain(Self::CASES);
        cases.map(|&(case, _)| case).find(|case| case.number() == number)
    }

    /// The name in text.
    fn name(self) -> &'static str {
        Self::CASES.iter().find(|(case, _)| *case == self).map_or("", |(_, name)| name)
    }

    /// The case with this name.
    fn from_name(name: &str) -> Option<Self> {
        Self::CASES.iter().find(|(_, other)| *other == name).map(|&(case, _)| case)
    }
}

/// A set of the cases of a bit enum: `FastMath::Nnan | FastMath::Ninf`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Flags<E>(pub(crate) u64, pub(crate) PhantomData<E>);

impl<E: Enumeration> Flags<E> {
    /// No case.
    pub const NONE: Self = Self(0, PhantomData);

    /// The set with these bits, if each belongs to a case.
    pub fn from_bits(bits: u64) -> Option<Self> {
        let all = E::CASES.iter().fold(0, |all, (case, _)| all | case.number());
        (bits & !all == 0).then_some(Self(bits, PhantomData))
    }

    /// The bits.
    pub fn bits(self) -> u64 {
        self.0
    }

    /// Whether it has all of `other`.
    pub fn contains(self, other: impl Into<Self>) -> bool {
        let other = other.into();
        self.0 & other.0 == other.0
    }

    /// Whether it has no case.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Cases of several bits come first, and stand for those bits.
    pub(crate) fn names(self) -> Vec<&'static str> {
        let groups = E::CASES.iter().rev().filter(|(case, _)| case.number().count_ones() > 1);
        let singles = E::CASES.iter().filter(|(case, _)| case.number().count_ones() == 1);
        let (mut rest, mut names) = (self.0, Vec::new());
        for &(case, name) in groups.chain(singles) {
            if rest & case.number() == case.number() {
                rest &= !case.number();
                names.push(name);
            }
        }
        names
    }
}

impl<E: Enumeration> Default for Flags<E> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<E: Enumeration> From<E> for Flags<E> {
    fn from(case: E) -> Self {
        Self(case.number(), PhantomData)
    }
}

impl<E: Enumeration, T: Into<Self>> BitOr<T> for Flags<E> {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0, PhantomData)
    }
}

impl<E: Enumeration, T: Into<Self>> BitAnd<T> for Flags<E> {
    type Output = Self;

    fn bitand(self, other: T) -> Self {
        Self(self.0 & other.into().0, PhantomData)
    }
}

impl<E: Enumeration> Debug for Flags<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}

/// The interned form of a case, or of a set of cases, of any enum.
#[derive(Debug)]
pub(crate) struct CaseAttr {
    pub(crate) number: u64,
    kind: TypeId,
    storage: EnumStorage,
    syntax: SyntaxRef,
}

impl PartialEq for CaseAttr {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.number, self.kind) == (other.number, other.kind)
    }
}

impl Eq for CaseAttr {}

impl Hash for CaseAttr {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.number, self.kind).hash(state);
    }
}

impl AttrDef for CaseAttr {}

impl Entity for CaseAttr {
    fn name(&self) -> Option<&'static str> {
        match self.storage {
            EnumStorage::Bracketed(name) | EnumStorage::Bare(name) => Some(name),
            EnumStorage::Integer(_) => None,
        }
    }

    fn syntax(&self) -> SyntaxRef {
        self.syntax
    }
}

/// The attribute for a case, or for a set of cases.
#[inline]
pub fn enum_to_attr<E: Enumeration>(ctx: &Context, number: u64) -> Attr {
    match E::STORAGE {
        EnumStorage::Integer(ty) => Attr::int(ctx, ty, number as i64),
        _ => ctx.attr(CaseAttr {
            number,
            kind: TypeId::of::<E>(),
            storage: E::STORAGE,
            syntax: E::ATTR_SYNTAX,
        }),
    }
}

/// The number that an attribute of this enum holds.
#[inline]
pub(crate) fn enum_from_attr<E: Enumeration>(ctx: &Context, attr: Attr) -> Option<u64> {
    match E::STORAGE {
        EnumStorage::Integer(ty) => attr.get::<IntegerAttr>(ctx).filter(|int| int.ty == ty)?.value.to_u64(),
        _ => attr.get::<CaseAttr>(ctx).filter(|case| case.kind == TypeId::of::<E>()).map(|case| case.number),
    }
}

/// The case that an attribute of this enum holds.
#[inline]
pub fn case_from_attr<E: Enumeration>(ctx: &Context, attr: Attr) -> Option<E> {
    E::from_number(enum_from_attr::<E>(ctx, attr)?)
}

/// The attribute for each case.
pub fn case_samples<E: Enumeration>(ctx: &Context) -> Vec<Attr> {
    E::CASES.iter().map(|(case, _)| enum_to_attr::<E>(ctx, case.number())).collect()
}

/// No flag, all flags, each case, and each pair of cases.
fn flag_samples(cases: &[u64]) -> Vec<u64> {
    let pairs = cases.iter().flat_map(|first| cases.iter().map(move |second| first | second));
    let mut sets = Vec::from_iter(pairs.chain([0, cases.iter().fold(0, |all, case| all | case)]));
    sets.sort_by_key(|set| (set.count_ones(), *set));
    sets.dedup();
    sets
}

pub(crate) fn list_cases<E: Enumeration>() -> String {
    E::CASES.iter().map(|(_, name)| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

/// What an attribute of this enum must be.
pub fn describe_enum<E: Enumeration>() -> String {
    match E::STORAGE {
        EnumStorage::Integer(ty) => format!("an `{ty:?}` that stands for one of {}", list_cases::<E>()),
        EnumStorage::Bracketed(name) | EnumStorage::Bare(name) => format!("a `#{name}`"),
    }
}

impl<E: Enumeration> AttrValue for Flags<E> {
    type View<'c> = Self;

    const SYNTAX: SyntaxRef = E::FIELD_SYNTAX;

    fn describe() -> String {
        describe_enum::<E>()
    }

    #[inline]
    fn to_attr(self, ctx: &Context) -> Attr {
        enum_to_attr::<E>(ctx, self.0)
    }

    #[inline]
    fn view(ctx: &Context, attr: Attr) -> Option<Self> {
        Self::from_bits(enum_from_attr::<E>(ctx, attr)?)
    }

    fn from_view(view: Self) -> Self {
        view
    }

    fn samples(ctx: &Context) -> Vec<Attr> {
        let cases = Vec::from_iter(E::CASES.iter().map(|(case, _)| case.number()));
        flag_samples(&cases).into_iter().map(|bits| enum_to_attr::<E>(ctx, bits)).collect()
    }
}
