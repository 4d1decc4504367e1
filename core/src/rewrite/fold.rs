//! Folding: what an op's results are equal to, and the questions about operands that folders and patterns ask.

use smallvec::SmallVec;

use super::{Number, map_elements};
use crate::attrs::Attr;
use crate::ir::{Ir, OpRef, OpView, Value};
use crate::op_interface;
use crate::rules::Matcher;
use crate::schema::{Traits, WellKnown};
use crate::semantics::{self, Datum, SemanticsRef};

/// An op whose results may be known without running it. The op is erased once it has been folded.
///
/// Constants are better left to the op's [`Semantics`](crate::semantics::Semantics). Drivers ask both, through
/// [`OpRef::folded`].
#[op_interface]
pub trait Fold<'ir> {
    /// What its results are equal to. To build ops or to change this one, write a pattern.
    fn fold(self) -> Option<Folded>;
}

/// An op with the trait `constant` whose attribute `value` may have another type than its result.
#[op_interface]
pub trait ConvertedConstant<'ir> {
    /// The constant at the type of the result, if an attribute can hold it.
    fn converted_value(self) -> Option<Attr>;
}

/// What the results of an op are equal to. `value.into()` and `attr.into()` make one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folded {
    /// A value that exists already, of the type of the only result.
    Value(Value),
    /// A constant. The op's dialect, or else one that it depends on, builds the op for it.
    Constant(Attr),
    /// Poison. The op stays if no loaded dialect has an op for that.
    Poison,
    /// One of the others for each result.
    Each(Vec<Folded>),
}

impl Folded {
    /// What each result is equal to.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Each(parts) => parts,
            only => std::slice::from_ref(only),
        }
    }
}

impl From<Value> for Folded {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Attr> for Folded {
    fn from(attr: Attr) -> Self {
        Self::Constant(attr)
    }
}

impl<T: Into<Folded>> FromIterator<T> for Folded {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        Self::Each(parts.into_iter().map(Into::into).collect())
    }
}

impl Ir<'_> {
    /// The op that `value` is a result of, as a typed view or an interface.
    #[inline]
    pub fn defined_by<'ir, V: OpView<'ir>>(&'ir self, value: Value) -> Option<V> {
        self.value(value).defined_by()
    }

    /// The attribute `value` of the op that defines a value, if that has the trait `constant`.
    #[inline]
    pub fn constant_of(&self, value: Value) -> Option<Attr> {
        self.value(value).defining_op()?.constant_value()
    }

    /// The `ApInt` or `ApFloat` that a value is, or that all its elements are.
    #[inline]
    pub fn splat_of<T: Number>(&self, value: Value) -> Option<T> {
        T::from_splat(self.ctx(), self.constant_of(value)?)
    }

    /// The signed value of a scalar integer constant, if it fits. That of `true` is -1.
    #[inline]
    pub fn int_of(&self, value: Value) -> Option<i64> {
        self.constant_of(value)?.to_i64(self.ctx())
    }

    /// Whether the op that defines a value has the trait `poison`.
    #[inline]
    pub fn is_poison(&self, value: Value) -> bool {
        self.value(value).defining_op().is_some_and(|op| op.has(Traits::POISON))
    }
}

impl<'ir> OpRef<'ir> {
    /// What its results are equal to, by its semantics, or else by the canonical [rules](macro@crate::rules) that build
    /// no op, or else by its [`Fold`].
    #[inline(always)]
    pub fn folded(self) -> Option<Folded> {
        self.fold_constants().or_else(|| Matcher::fold(self)).or_else(|| self.cast::<FoldRef<'_>>()?.fold())
    }

    /// Runs the op if it has a constant operand. One that is elementwise needs them all, or poison.
    #[inline(always)]
    fn fold_constants(self) -> Option<Folded> {
        self.cast::<SemanticsRef<'_>>()?;
        let (mut common, mut any) = (Traits::CONSTANT, Traits::empty());
        for operand in self.operands() {
            let traits =
                self.ir().value(operand).defining_op().map_or(Traits::empty(), |op| op.schema().traits());
            (common, any) = (common & traits, any | traits);
        }
        let enough = if self.has(Traits::ELEMENTWISE) { Traits::POISON } else { Traits::CONSTANT };
        (!common.is_empty() || any.contains(enough)).then(|| self.run_on_constants())?
    }

    #[inline(never)]
    fn run_on_constants(self) -> Option<Folded> {
        let known =
            |operand| self.ir().value(operand).defining_op().map_or(Datum::Unknown, Datum::of_constant);
        let operands: SmallVec<[Datum; 3]> = self.operands().iter().map(known).collect();
        let results = semantics::fold(self, &operands);
        let mut parts = results.iter().zip(self.results().types()).map(|(result, ty)| match result {
            Datum::Poison => Some(Folded::Poison),
            result => result.to_attr(self.ctx(), ty).map(Folded::from),
        });
        match parts.len() {
            0 => None,
            1 => parts.next()?,
            _ => parts.collect(),
        }
    }

    /// See [`Ir::defined_by`].
    #[inline]
    pub fn defined_by<V: OpView<'ir>>(self, value: Value) -> Option<V> {
        self.ir().defined_by(value)
    }

    /// See [`Ir::constant_of`].
    #[inline]
    pub fn constant_of(self, value: Value) -> Option<Attr> {
        self.ir().constant_of(value)
    }

    /// See [`Ir::splat_of`].
    #[inline]
    pub fn splat_of<T: Number>(self, value: Value) -> Option<T> {
        self.ir().splat_of(value)
    }

    /// See [`Ir::int_of`].
    #[inline]
    pub fn int_of(self, value: Value) -> Option<i64> {
        self.ir().int_of(value)
    }

    /// See [`Ir::is_poison`].
    #[inline]
    pub fn is_poison(self, value: Value) -> bool {
        self.ir().is_poison(value)
    }

    #[inline]
    pub(crate) fn constant_value(self) -> Option<Attr> {
        if !self.has(Traits::CONSTANT) {
            return None;
        }
        match self.cast::<ConvertedConstantRef<'_>>() {
            Some(constant) => constant.converted_value(),
            None => self.well_known_attr(WellKnown::Value),
        }
    }

    /// Folds an op with one result whose first `N` operands are constants, element by element: see
    /// [`map_elements`]. If one of them is poison, so is the result.
    #[inline]
    pub fn fold_elements<A: Number, R: Number, const N: usize>(
        self,
        compute: impl FnMut([A; N]) -> Option<R>,
    ) -> Option<Folded> {
        let (mut inputs, mut is_constant) = ([Attr::UNIT; N], true);
        for (index, input) in inputs.iter_mut().enumerate() {
            match self.ir().value(self.operands().at(index)).defining_op() {
                Some(op) if op.has(Traits::POISON) => return Some(Folded::Poison),
                op => match op.and_then(OpRef::constant_value) {
                    Some(constant) => *input = constant,
                    None => is_constant = false,
                },
            }
        }
        is_constant
            .then(|| map_elements(self.ctx(), inputs, self.type_of(self.results().at(0)), compute))?
            .map(Folded::from)
    }
}
