//! Inserts operations at a point.

use std::convert::Infallible;
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::{Block, Id, Ir, Op, OpRef, OpState, Region, Value};
use crate::attrs::Location;
use crate::schema::OpDef;
use crate::types::Type;

/// An [`Ir`], with a point at which to insert operations and a location to give them.
///
/// It dereferences to the IR, so it can also read, move, replace and erase.
pub struct Builder<'a, 'c> {
    ir: &'a mut Ir<'c>,
    block: Block,
    /// The op to insert before; `None` at the end of the block.
    next: Option<Op>,
    /// Where new operations are said to come from.
    pub location: Location,
}

/// All of a builder but its IR.
type Point = (Block, Option<Op>, Location);

impl<'c> Ir<'c> {
    /// A builder at the end of the outermost module.
    pub fn builder(&mut self) -> Builder<'_, 'c> {
        let block = self.body().id();
        Builder::at_end(self, block)
    }
}

impl<'a, 'c> Builder<'a, 'c> {
    /// A builder at the end of `block`.
    pub fn at_end(ir: &'a mut Ir<'c>, block: Block) -> Self {
        Self { ir, block, next: None, location: Location::UNKNOWN }
    }

    /// A builder just before `op`, with its location.
    pub fn before(ir: &'a mut Ir<'c>, op: impl Into<Op>) -> Self {
        let op = op.into();
        Self { block: ir.block_of(op), next: Some(op), location: ir.op(op).location(), ir }
    }

    #[inline]
    pub(crate) fn at(ir: &'a mut Ir<'c>, (block, next, location): Point) -> Self {
        Self { ir, block, next, location }
    }

    #[inline]
    pub(crate) fn point(&self) -> Point {
        (self.block, self.next, self.location)
    }

    /// Goes to the start of `block`.
    pub fn go_to_start(&mut self, block: Block) {
        (self.block, self.next) = (block, self.ir.block(block).first_op().map(OpRef::id));
    }

    /// Goes to the end of `block`.
    pub fn go_to_end(&mut self, block: Block) {
        (self.block, self.next) = (block, None);
    }

    /// Goes to just before `op`. Erasing that op then leaves the builder nowhere.
    pub fn go_before(&mut self, op: impl Into<Op>) {
        let op = op.into();
        (self.block, self.next) = (self.ir.block_of(op), Some(op));
    }

    /// Goes to just after `op`.
    pub fn go_after(&mut self, op: impl Into<Op>) {
        let op = op.into();
        (self.block, self.next) = (self.ir.block_of(op), self.ir.op(op).next().map(OpRef::id));
    }

    /// The block that operations are inserted into.
    pub fn current_block(&self) -> Block {
        self.block
    }

    /// Inserts an operation.
    #[inline]
    pub fn insert<O: OpDef>(&mut self, op: O) -> Id<O> {
        let id = self.ir.create(op, self.location);
        self.move_here(id);
        id
    }

    /// Inserts an operation and gives its first result.
    ///
    /// # Panics
    /// If it has none.
    #[inline]
    pub fn emit<O: OpDef>(&mut self, op: O) -> Value {
        let id = self.insert(op);
        self.ir.op(id).results().first().expect("the operation has no result: use `insert`")
    }

    /// Inserts an operation, makes the users of `old` use its results, and erases `old`.
    ///
    /// # Panics
    /// If the two differ in their number of results.
    pub fn replace_with<O: OpDef>(&mut self, old: impl Into<Op>, new: O) -> Id<O> {
        let (old, id) = (old.into(), self.insert(new));
        if self.next == Some(old) {
            self.go_after(old);
        }
        let results: SmallVec<[Value; 2]> = self.ir.op(id).results().iter().collect();
        self.ir.replace_op(old, &results);
        id
    }

    /// Inserts an operation of any kind.
    pub fn insert_op(&mut self, state: &OpState) -> Op {
        let op = self.ir.create_op(state);
        self.move_here(op);
        op
    }

    /// Moves an operation to the insertion point.
    #[inline]
    pub fn move_here(&mut self, op: impl Into<Op>) {
        self.ir.place(op.into(), self.block, self.next);
    }

    /// Builds a region, for the struct of an op. `fill` gets a builder in its first block, and that block's
    /// arguments.
    pub fn build_region(
        &mut self,
        arguments: &[Type],
        fill: impl FnOnce(&mut Builder<'_, 'c>, &[Value]),
    ) -> Region {
        let Ok(region) = self.try_build_region(arguments, |b, arguments| {
            fill(b, arguments);
            Ok::<(), Infallible>(())
        });
        region
    }

    /// Like [`build_region`](Self::build_region), with a closure that may fail. Then the region is erased, with all
    /// that was built in it.
    pub fn try_build_region<E>(
        &mut self,
        arguments: &[Type],
        fill: impl FnOnce(&mut Builder<'_, 'c>, &[Value]) -> Result<(), E>,
    ) -> Result<Region, E> {
        let (region, block, arguments) = self.begin_region(arguments);
        let verdict =
            fill(&mut Builder { ir: self.ir, block, next: None, location: self.location }, &arguments);
        verdict.map(|()| region).inspect_err(|_| self.ir.erase_region(region))
    }

    /// Not generic, so that it is compiled once.
    fn begin_region(&mut self, arguments: &[Type]) -> (Region, Block, Vec<Value>) {
        let region = self.ir.create_region();
        let block = self.ir.append_block(region, &[]);
        let arguments = arguments.iter().map(|&ty| self.ir.add_argument(block, ty, self.location)).collect();
        (region, block, arguments)
    }

    /// A builder at the same point that gives ops another location, as in `b.located(place).emit(Add::new(x, y))`.
    #[inline]
    pub fn located(&mut self, location: Location) -> Builder<'_, 'c> {
        Builder { ir: self.ir, block: self.block, next: self.next, location }
    }
}

impl<'c> Deref for Builder<'_, 'c> {
    type Target = Ir<'c>;

    #[inline]
    fn deref(&self) -> &Ir<'c> {
        self.ir
    }
}

impl<'c> DerefMut for Builder<'_, 'c> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Ir<'c> {
        self.ir
    }
}
