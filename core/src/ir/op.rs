//! Reads an operation of any kind.

use std::fmt::{self, Display};

use super::list::Pool;
use super::storage::{OpData, Span};
use super::{BlockRef, Ir, List, Op, RegionRef, Value, Values};
use crate::Context;
use crate::attrs::{Attr, BStr, DictionaryAttr, Location, Name};
use crate::diagnostic::Diagnostic;
use crate::entity::{Show, Shown, TypeDef};
use crate::schema::{OpDef, OpSchema, Traits, WellKnown};
use crate::types::Type;

/// An operation of any kind. Every typed view and interface dereferences to this.
#[derive(Clone, Copy)]
pub struct OpRef<'ir> {
    pub(super) ir: &'ir Ir<'ir>,
    data: &'ir OpData,
}

/// A way to look at some operations: the view of one kind of op, or an interface.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither the view of an op nor an interface",
    note = "the view of `#[derive(Op)] struct Add` is `AddRef`, and that of the interface `Cost` is `CostRef`"
)]
pub trait OpView<'ir>: Copy {
    /// The struct that declares the op; `()` for an interface.
    type Def;

    /// The view of `op`, if it is of this kind.
    fn from_op(op: OpRef<'ir>) -> Option<Self>;

    /// The operation, of any kind.
    fn op(self) -> OpRef<'ir>;
}

impl<'ir> OpView<'ir> for OpRef<'ir> {
    type Def = ();

    fn from_op(op: OpRef<'ir>) -> Option<Self> {
        Some(op)
    }

    fn op(self) -> Self {
        self
    }
}

impl<'ir> OpRef<'ir> {
    #[inline]
    pub(super) fn new(ir: &'ir Ir<'ir>, index: u32) -> Self {
        Self { ir, data: &ir.ops[index as usize] }
    }

    #[inline]
    pub(super) fn at(ir: &'ir Ir<'ir>, index: u32) -> Option<Self> {
        ir.ops.get(index as usize).map(|data| Self { ir, data })
    }

    #[inline]
    pub(super) fn data(self) -> &'ir OpData {
        self.data
    }

    #[inline]
    pub(super) fn index(self) -> u32 {
        ((std::ptr::from_ref(self.data).addr() - self.ir.ops.as_ptr().addr()) / size_of::<OpData>()) as u32
    }

    /// The handle, which does not borrow the IR.
    #[inline]
    pub fn id(self) -> Op {
        Op { index: self.index(), arena: self.ir.arena }
    }

    /// The IR that holds it.
    #[inline]
    pub fn ir(self) -> &'ir Ir<'ir> {
        self.ir
    }

    /// The context of its types and attributes.
    #[inline]
    pub fn ctx(self) -> &'ir Context {
        self.ir.ctx
    }

    /// What its declaration says. All unregistered ops share one schema, which allows anything.
    #[inline]
    pub fn schema(self) -> &'static OpSchema {
        self.data().schema
    }

    /// Whether its dialect is loaded.
    #[inline]
    pub fn is_registered(self) -> bool {
        !std::ptr::eq(self.schema(), OpSchema::unregistered())
    }

    /// Its name, such as `arith.addi`.
    pub fn name(self) -> &'ir BStr {
        match self.unregistered_parts() {
            Some((name, _)) => name.text(self.ctx()),
            None => self.schema().name().into(),
        }
    }

    /// The name and the properties of an unregistered op.
    pub(crate) fn unregistered_parts(self) -> Option<(Name, Option<Attr>)> {
        let name = if self.is_registered() { None } else { self.property(0) }?;
        Some((Name::from_attr(self.ctx(), name)?, self.property(1)))
    }

    /// Whether it is declared with all of `traits`.
    #[inline]
    pub fn has(self, traits: Traits) -> bool {
        self.schema().traits().contains(traits)
    }

    /// Whether it is declared with `traits`, or is unregistered and so might have them.
    #[inline]
    pub fn may_have(self, traits: Traits) -> bool {
        self.has(traits) || !self.is_registered()
    }

    /// Whether it is an `O`.
    #[inline]
    pub fn is<O: OpDef>(self) -> bool {
        std::ptr::eq(self.schema(), O::schema())
    }

    /// The op as a typed view or an interface, as in `op.cast::<AddIRef>()`.
    #[inline]
    pub fn cast<V: OpView<'ir>>(self) -> Option<V> {
        V::from_op(self)
    }

    /// Where it comes from.
    pub fn location(self) -> Location {
        self.data().location
    }

    /// All its operands.
    #[inline]
    pub fn operands(self) -> Values<'ir> {
        List::new(self.ir, Pool::Operands, self.data().operands())
    }

    /// All its results.
    #[inline]
    pub fn results(self) -> Values<'ir> {
        List::new(self.ir, Pool::Results, self.data().results(&self.ir.words))
    }

    /// All its regions.
    #[inline]
    pub fn regions(self) -> List<'ir, RegionRef<'ir>> {
        List::new(self.ir, Pool::Regions, self.data().regions(&self.ir.words))
    }

    /// The region at `index`.
    ///
    /// # Panics
    /// If there is none.
    #[inline]
    pub fn region(self, index: usize) -> RegionRef<'ir> {
        self.regions().at(index)
    }

    /// The blocks that it may branch to.
    #[inline]
    pub fn successors(self) -> List<'ir, BlockRef<'ir>> {
        let span = Span { start: self.data().operands().end(), len: self.extras().successor_count };
        List::new(self.ir, Pool::Successors, span)
    }

    /// Whether no result is used.
    #[inline]
    pub fn is_unused(self) -> bool {
        self.results().iter().all(|result| self.ir.value(result).is_unused())
    }

    /// The type of a value of this IR.
    #[inline]
    pub fn type_of(self, value: Value) -> Type {
        self.ir.type_of(value)
    }

    /// The type of a value whose constraint says that it is a `T`.
    ///
    /// # Panics
    /// If it is not, which the verifier rules out before it calls an op's own checks.
    #[inline]
    #[track_caller]
    pub fn type_as<T: TypeDef>(self, value: Value) -> &'ir T {
        self.type_of(value).get(self.ctx()).expect("the value has another kind of type")
    }

    /// The attributes that its schema does not declare, sorted by name.
    #[inline]
    pub fn discardable_attrs(self) -> &'ir [(Name, Attr)] {
        match self.discardable_dictionary() {
            Attr::EMPTY_DICTIONARY => &[],
            attributes => {
                attributes.get::<DictionaryAttr>(self.ctx()).map_or(&[], |dictionary| &dictionary.0)
            }
        }
    }

    /// Each property, and the dictionary of discardable attributes.
    pub(crate) fn stored_attrs(self) -> impl Iterator<Item = Attr> {
        let slots = 0..self.schema().words().operand_ends as usize;
        slots.filter_map(move |slot| self.property(slot)).chain([self.discardable_dictionary()])
    }

    /// The property or discardable attribute with this name.
    #[inline(never)]
    pub fn attr(self, name: &str) -> Option<Attr> {
        let ctx = self.ctx();
        let in_dictionary = |attr: Attr| attr.get::<DictionaryAttr>(ctx)?.get(ctx, name);
        let inherent = match self.unregistered_parts() {
            Some((_, properties)) => properties.and_then(in_dictionary),
            None => {
                self.schema().layout().property_named(name.as_bytes()).and_then(|slot| self.property(slot))
            }
        };
        inherent.or_else(|| in_dictionary(self.discardable_dictionary()))
    }

    /// Like [`attr`](Self::attr), without a search among the properties.
    #[inline(always)]
    pub(crate) fn well_known_attr(self, name: WellKnown) -> Option<Attr> {
        let inherent = self.schema().layout().well_known[name as usize].and_then(|slot| self.property(slot));
        inherent.or_else(|| {
            (!self.is_registered() || self.discardable_dictionary() != Attr::EMPTY_DICTIONARY)
                .then(|| self.attr(name.text()))?
        })
    }

    /// Everything about it but its operands, results, regions, successors and location. Two ops have equal
    /// signatures exactly when they are of one kind with equal attributes and segment sizes.
    pub fn signature(self) -> impl std::hash::Hash + Eq + Copy + use<'ir> {
        (self.schema().number(), self.discardable_dictionary(), self.stored_words())
    }

    /// The block that holds it.
    #[inline]
    pub fn block(self) -> Option<BlockRef<'ir>> {
        BlockRef::at(self.ir, self.data().block)
    }

    /// The operation that holds it.
    #[inline]
    pub fn parent(self) -> Option<Self> {
        self.block()?.parent()
    }

    /// The op itself, its parent, and so on outwards.
    pub fn ancestors(self) -> impl Iterator<Item = Self> + Clone {
        std::iter::successors(Some(self), |op| op.parent())
    }

    /// The next operation of its block.
    #[inline]
    pub fn next(self) -> Option<Self> {
        Self::at(self.ir, self.data().next)
    }

    /// The operation before it in its block.
    #[inline]
    pub fn previous(self) -> Option<Self> {
        Self::at(self.ir, self.data().previous)
    }

    /// Whether the two are in one block, and this one comes first.
    #[inline]
    pub fn is_before(self, other: Self) -> bool {
        self.block().is_some()
            && self.block() == other.block()
            && self.ir.order(self.data) < self.ir.order(other.data)
    }

    /// An error at this op. The op's name is put before the text.
    #[cold]
    pub fn error(self, text: impl Display) -> Diagnostic {
        Diagnostic::new(self.ctx(), self.location(), format_args!("`{}` {text}", self.name()))
    }

    /// Displays a type, an attribute or a list of types, for a message.
    pub fn show<T: Show>(self, subject: T) -> Shown<'ir, T> {
        self.ctx().show(subject)
    }
}

impl PartialEq for OpRef<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.data, other.data)
    }
}

impl Eq for OpRef<'_> {}

impl From<OpRef<'_>> for Op {
    fn from(op: OpRef<'_>) -> Self {
        op.id()
    }
}

impl fmt::Debug for OpRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.name(), self.index())
    }
}
