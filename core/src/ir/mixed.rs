//! Lists in which each item is a constant or a value, such as `[%a, 4]`.
//!
//! As in MLIR, the values are operands, and an `array<i64>` holds the constants with [`DYNAMIC`] in the place of
//! each value. Nothing else needs to know that.

use super::{Ir, OpRef, Value, Values};
use crate::attrs::DenseArray;
use crate::diagnostic::count;
use crate::schema::{Arity, Field, FieldKind, Position};
use crate::types::{DYNAMIC, Dim, Type};

/// An offset, size, stride or position: a constant, or a value.
///
/// A field `#[operand(Index)] sizes: Vec<Mixed>` reads `[%a, 4]` in a format, and keeps its constants in the
/// attribute `static_sizes`, or in the one that `name = "..."` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mixed {
    /// A constant other than [`DYNAMIC`].
    Static(i64),
    /// A value.
    Dynamic(Value),
}

impl Mixed {
    /// The constant, if it is one.
    pub fn as_static(self) -> Option<i64> {
        if let Self::Static(number) = self { Some(number) } else { None }
    }

    /// The value, if it is one.
    pub fn as_value(self) -> Option<Value> {
        if let Self::Dynamic(value) = self { Some(value) } else { None }
    }

    /// The constant, also if it is that of a value. It is never [`DYNAMIC`].
    pub fn constant(self, ir: &Ir<'_>) -> Option<i64> {
        self.as_static().or_else(|| ir.int_of(self.as_value()?)).filter(|&number| number != DYNAMIC)
    }

    /// The same item, as a constant if it has one.
    pub fn folded(self, ir: &Ir<'_>) -> Self {
        self.constant(ir).map_or(self, Self::Static)
    }

    /// The dimension of this size.
    pub fn dim(self) -> Dim {
        self.as_static().map_or(Dim::Dynamic, Dim::Fixed)
    }

    /// The array that stands for `items`.
    pub(crate) fn array(items: &[Self]) -> DenseArray {
        DenseArray::new(Type::I64, items.iter().map(|item| item.dim().size()))
    }
}

impl From<i64> for Mixed {
    fn from(number: i64) -> Self {
        Self::Static(number)
    }
}

impl From<Value> for Mixed {
    fn from(value: Value) -> Self {
        Self::Dynamic(value)
    }
}

/// The view of a `Vec<Mixed>`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MixedList<'ir> {
    statics: &'ir [i64],
    values: Values<'ir>,
}

impl<'ir> MixedList<'ir> {
    /// The number of items.
    pub fn len(self) -> usize {
        self.statics.len()
    }

    /// Whether there is no item.
    pub fn is_empty(self) -> bool {
        self.statics.is_empty()
    }

    /// A number for each item, which is [`DYNAMIC`] for a value.
    pub fn statics(self) -> &'ir [i64] {
        self.statics
    }

    /// The items that are values.
    pub fn values(self) -> Values<'ir> {
        self.values
    }

    /// The constants, if no item is a value.
    pub fn as_static(self) -> Option<&'ir [i64]> {
        self.values.is_empty().then_some(self.statics)
    }

    /// Whether every item is `number`, as a constant or as the value of one.
    pub fn is_all(self, ir: &Ir<'_>, number: i64) -> bool {
        self.iter().all(|item| item.constant(ir) == Some(number))
    }

    /// The item at `index`, if there is one.
    pub fn get(self, index: usize) -> Option<Mixed> {
        self.iter().nth(index)
    }

    /// The items, in order.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Mixed> + Clone + 'ir {
        let mut values = self.values.iter();
        self.statics.iter().map(move |&number| {
            let value = if number == DYNAMIC { values.next() } else { None };
            value.map_or(Mixed::Static(number), Mixed::Dynamic)
        })
    }

    /// The items, in a list that does not borrow the IR.
    pub fn to_vec(self) -> Vec<Mixed> {
        self.iter().collect()
    }

    /// Checks that there is a value for each place that asks for one.
    pub(crate) fn check(self) -> Result<(), String> {
        let (places, values) = (self.statics.iter().filter(|&&n| n == DYNAMIC).count(), self.values.len());
        match places == values {
            true => Ok(()),
            false => Err(format!("has {} but {}", count(places, "dynamic place"), count(values, "operand"))),
        }
    }
}

impl<'ir> OpRef<'ir> {
    #[inline]
    pub(crate) fn mixed(self, at: Position) -> MixedList<'ir> {
        let array = self.property(at.property.into()).and_then(|attr| attr.get::<DenseArray>(self.ctx()));
        let statics = array.and_then(|array| array.ints(Type::I64)).unwrap_or_default();
        MixedList { statics, values: self.operand_group(at.operand) }
    }

    /// The items of a field, if it is a `Vec<Mixed>`.
    pub fn field_mixed(self, field: impl Into<Field>) -> Option<MixedList<'ir>> {
        let info = self.schema().layout().field(field.into());
        matches!(info.schema.kind, FieldKind::Operand(Arity::Mixed)).then(|| self.mixed(info.at))
    }
}
