//! Where a part of a pattern lies, seen from the op that is rewritten.
//!
//! A place can be read from any op. Where the ops are not those of the pattern it gives nothing, or something that
//! another condition refuses, so conditions may be tested in any order.

use crate::Context;
use crate::attrs::{Attr, IntegerAttr, UnitAttr};
use crate::ir::{OpRef, Value, Values};
use crate::schema::{CaseAttr, Field, FieldKind, Position};

/// A list of values of an op.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Operands,
    OperandGroup(u8),
    Results,
    ResultGroup(u8),
    /// The entry of a keyed field whose key has this number.
    Entry(Field, u32),
}

impl Source {
    #[inline]
    pub(super) fn values(self, op: OpRef<'_>) -> Option<Values<'_>> {
        Some(match self {
            Self::Operands => op.operands(),
            Self::OperandGroup(group) => op.operand_group(group),
            Self::Results => op.results(),
            Self::ResultGroup(group) => op.result_group(group),
            Self::Entry(field, key) => return entry(op, field, key),
        })
    }
}

#[inline(never)]
fn entry(op: OpRef<'_>, field: Field, key: u32) -> Option<Values<'_>> {
    let is_keyed = |(other, schema): (Field, &crate::schema::FieldSchema)| {
        other == field && matches!(schema.kind, FieldKind::Keyed(_))
    };
    op.schema().fields().any(is_keyed).then_some(())?;
    let mut entries = op.keyed(field).filter(|entry| case_number(op.ctx(), entry.key) == Some(key.into()));
    entries.next().map(|entry| entry.values)
}

/// The number of a case of an enum, the value of an integer, or 1 for `true` and `unit`.
pub(super) fn case_number(ctx: &Context, attr: Attr) -> Option<i64> {
    match attr.get::<IntegerAttr>(ctx) {
        Some(int) if int.value.width() == 1 => Some((!int.value.is_zero()).into()),
        Some(int) => int.value.to_i64(),
        None if attr.is::<UnitAttr>(ctx) => Some(1),
        None => attr.get::<CaseAttr>(ctx).map(|case| case.number as i64),
    }
}

/// One value of an op.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Item(pub(super) Source, pub(super) u8);

impl Item {
    #[inline(always)]
    fn value(self, op: OpRef<'_>) -> Option<Value> {
        match self {
            // Most ops have no list among their operands, so that a field is found by its number alone.
            Self(Source::OperandGroup(group), 0) if op.operand_ends().is_empty() => {
                op.operands().get(group.into())
            }
            _ => self.value_in_list(op),
        }
    }

    #[inline(never)]
    fn value_in_list(self, op: OpRef<'_>) -> Option<Value> {
        self.0.values(op)?.get(self.1.into())
    }
}

/// The way from the root to an op: each step leads to the op that defines a value.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Route(Box<[Item]>);

impl Route {
    pub(super) fn then(&self, item: Item) -> Self {
        Self(self.0.iter().copied().chain([item]).collect())
    }

    #[inline(always)]
    pub(super) fn op<'ir>(&self, root: OpRef<'ir>) -> Option<OpRef<'ir>> {
        if self.0.is_empty() { Some(root) } else { self.follow(root) }
    }

    #[inline(never)]
    fn follow<'ir>(&self, root: OpRef<'ir>) -> Option<OpRef<'ir>> {
        self.0.iter().try_fold(root, |op, item| op.ir().value(item.value(op)?).defining_op())
    }

    pub(super) fn at(&self, part: Part) -> Place {
        Place { route: self.clone(), part }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Item(Item),
    /// The values of a list from an item on.
    Rest(Item),
    /// A field by its position and its size.
    Field(Position, Position),
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) route: Route,
    pub(super) part: Part,
}

impl Place {
    /// What the whole left side stands for: the first result of the root.
    pub(super) fn root() -> Self {
        Route::default().at(Part::Item(Item(Source::Results, 0)))
    }

    #[inline(always)]
    pub(super) fn value(&self, root: OpRef<'_>) -> Option<Value> {
        let Part::Item(item) = self.part else { return None };
        item.value(self.route.op(root)?)
    }

    #[inline(always)]
    pub(super) fn defining_op<'ir>(&self, root: OpRef<'ir>) -> Option<OpRef<'ir>> {
        root.ir().value(self.value(root)?).defining_op()
    }

    pub(super) fn values<'ir>(&self, root: OpRef<'ir>) -> Option<Values<'ir>> {
        let op = self.route.op(root)?;
        Some(match self.part {
            Part::Item(Item(source, index)) => source.values(op)?.slice(usize::from(index)..=index.into()),
            Part::Rest(Item(source, index)) => source.values(op)?.slice(usize::from(index)..),
            Part::Field(_, size) if size.operand == 0 => op.operands().slice(..0),
            Part::Field(at, size) => {
                let last = op.operand_range(at.operand + size.operand - 1);
                op.operands().slice(op.operand_range(at.operand).start.min(last.end)..last.end)
            }
        })
    }

    /// All that is stored there, unless it is a region, a successor or a list of results.
    fn contents<'ir>(&self, root: OpRef<'ir>) -> Option<(Values<'ir>, &'ir [u32])> {
        let properties = match self.part {
            Part::Field(_, size) if size.operand == 0 && size.property == 0 => return None,
            Part::Field(at, size) => {
                let slots = usize::from(at.property)..usize::from(at.property + size.property);
                self.route.op(root)?.property_words().get(slots)?
            }
            _ => &[],
        };
        Some((self.values(root)?, properties))
    }

    #[inline]
    pub(super) fn holds_same(&self, other: &Self, root: OpRef<'_>) -> Option<bool> {
        Some(match (self.part, other.part) {
            (Part::Item(_), Part::Item(_)) => self.value(root)? == other.value(root)?,
            _ => self.contents(root)? == other.contents(root)?,
        })
    }
}
