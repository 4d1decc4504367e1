//! Operations, regions, blocks and values.
//!
//! An [`Ir`] owns them all, in flat arrays. Small `Copy` handles ([`Op`], [`Value`], [`Block`], [`Region`])
//! name them and serve to change them; views ([`OpRef`] and its kin) borrow the IR and serve to read it.
//!
//! Invariants, which every edit keeps:
//! - No slot is reused, so a handle to an erased node never reaches another node. Using one panics, as does
//!   using a handle from another `Ir`, or from before [`Ir::compact`].
//! - Each operand and successor is on the use list of its value or block.
//! - An op's segment sizes and side arrays agree with its operands, if they did before.

mod append;
mod block;
mod builder;
mod clone;
mod column;
mod compact;
mod create;
mod edit;
mod extent;
mod fields;
mod handle;
mod journal;
mod list;
mod listen;
mod mapping;
mod materialize;
mod mixed;
mod op;
mod operand_order;
mod operands;
mod parts;
mod resize;
mod resources;
mod revision;
mod side_table;
mod state;
mod storage;
mod use_order;
mod value;
mod walk;
mod words;

pub(crate) use append::Shift;
pub use block::{BlockRef, RegionRef};
pub use builder::Builder;
pub use compact::Relocation;
pub(crate) use extent::Extent;
pub use handle::{Block, Id, Op, Region, Value};
pub(crate) use journal::Event;
pub use list::{Iter, List, Segments, Values};
pub use listen::Edit;
pub use mapping::Mapping;
pub use materialize::{ConstantBuilder, PoisonBuilder};
pub use mixed::{Mixed, MixedList};
pub use op::{OpRef, OpView};
pub(crate) use operand_order::AncestorCache;
pub(crate) use parts::PartChange;
pub use resources::{Resource, Resources, SharedResources};
pub use revision::Revision;
pub use side_table::{Node, SideTable};
pub use state::OpState;
pub use value::{Use, ValueDef, ValueRef};
pub use walk::Walk;

use std::sync::atomic::AtomicU64;

use self::column::Column;
use self::storage::{ArgumentData, BlockData, ERASED, NONE, OpData, RegionData, UseData, ValueData};
use crate::Context;
use crate::attrs::Location;
use crate::builtin::Module;
use crate::diagnostic::Reports;
use crate::schema::OpDef;
use crate::symbols::Outline;
use crate::types::Type;

/// A module and everything in it.
///
/// ```
/// use opweave::prelude::*;
///
/// let ctx = Context::new(&[]).allow_unregistered(true);
/// let ir = Ir::parse(&ctx, r#"%x = "test.make"() : () -> i32"#)?;
/// assert_eq!(ir.to_string(), "module {\n  %0 = \"test.make\"() : () -> i32\n}\n");
/// # Ok::<(), Diagnostics>(())
/// ```
pub struct Ir<'c> {
    ctx: &'c Context,
    /// Tells this IR's handles from all others.
    arena: u32,
    root: u32,
    ops: Column<OpData>,
    values: Column<ValueData>,
    uses: Column<UseData>,
    blocks: Column<BlockData>,
    regions: Column<RegionData>,
    arguments: Column<ArgumentData>,
    /// The part of each op whose length varies.
    words: Column<u32>,
    erased_ops: usize,
    /// The length of all arrays together when the IR was last known to hold little garbage; zero if it never was.
    compact_size: usize,
    /// Whether a use has gone from one value to another, so that use lists may be in any order.
    has_moved_uses: bool,
    /// Rises when [`revision`](Self::revision) finds that there were edits.
    edit_count: AtomicU64,
    /// Kept so that building an op allocates nothing.
    scratch: Option<Box<OpState>>,
    journal: journal::Journal,
    pub(crate) listeners: listen::Listeners,
    /// Where the other symbols are, while a local pass sees only a part of the module.
    pub(crate) outline: Option<std::sync::Arc<Outline<'c>>>,
    /// For [`OpRef::resolve_symbol`].
    pub(crate) symbols: std::sync::Mutex<crate::symbols::SymbolTables>,
    /// The results of analyses, which only a higher layer knows how to read.
    pub(crate) analyses: std::sync::OnceLock<Box<dyn std::any::Any + Send + Sync>>,
    pub(crate) reports: Reports,
    /// The data that the file keeps apart from its operations.
    pub resources: SharedResources,
}

impl<'c> Ir<'c> {
    /// An empty module.
    pub fn new(ctx: &'c Context) -> Self {
        let mut ir = Self {
            ctx,
            arena: handle::new_arena(),
            root: NONE,
            ops: Column::default(),
            values: Column::default(),
            uses: Column::default(),
            blocks: Column::default(),
            regions: Column::default(),
            arguments: Column::default(),
            words: Column::default(),
            erased_ops: 0,
            compact_size: 0,
            has_moved_uses: false,
            edit_count: AtomicU64::new(0),
            scratch: None,
            journal: Default::default(),
            listeners: Default::default(),
            outline: None,
            symbols: Default::default(),
            analyses: Default::default(),
            reports: Reports::default(),
            resources: SharedResources::default(),
        };
        let body = ir.create_region();
        ir.append_block(body, &[]);
        ir.root = Op::from(ir.create(Module { body, ..Module::default() }, Location::UNKNOWN)).index;
        ir
    }

    /// The context of its types and attributes.
    #[inline]
    pub fn ctx(&self) -> &'c Context {
        self.ctx
    }

    /// The outermost operation, a `builtin.module`.
    pub fn root(&self) -> OpRef<'_> {
        OpRef::new(self, self.root)
    }

    /// The block of the outermost module.
    pub fn body(&self) -> BlockRef<'_> {
        self.root().region(0).entry().expect("a module has a block")
    }

    /// Makes a module that is the only op of the outermost one take its place.
    pub(crate) fn unwrap_lone_module(&mut self) {
        self.restore_use_order();
        let lone = self.body().first_op().filter(|op| op.next().is_none() && op.is::<Module>());
        if let Some(module) = lone.map(OpRef::id) {
            self.detach(module);
            self.root = module.index;
        }
    }

    /// The view of an operation.
    #[inline]
    pub fn op(&self, op: impl Into<Op>) -> OpRef<'_> {
        OpRef::new(self, self.op_index(op.into()))
    }

    /// The typed view of an operation.
    #[inline]
    pub fn get<O: OpDef>(&self, id: Id<O>) -> O::View<'_> {
        O::view(self.op(id))
    }

    /// The view of a value.
    #[inline]
    pub fn value(&self, value: Value) -> ValueRef<'_> {
        ValueRef { ir: self, index: self.value_index(value) }
    }

    /// The value with this [`Value::index`].
    #[inline]
    pub(crate) fn value_at(&self, index: u32) -> Value {
        Value { index, arena: self.arena }
    }

    #[inline]
    fn op_at(&self, index: u32) -> Op {
        Op { index, arena: self.arena }
    }

    #[inline]
    fn block_at(&self, index: u32) -> Block {
        Block { index, arena: self.arena }
    }

    /// The view of a block.
    #[inline]
    pub fn block(&self, block: Block) -> BlockRef<'_> {
        BlockRef { ir: self, index: self.block_index(block) }
    }

    /// The view of a region.
    #[inline]
    pub fn region(&self, region: Region) -> RegionRef<'_> {
        RegionRef { ir: self, index: self.region_index(region) }
    }

    /// The type of a value.
    #[inline(always)]
    pub fn type_of(&self, value: Value) -> Type {
        self.values[self.value_index(value) as usize].ty
    }

    /// Whether the operation is of this IR and has not been erased.
    #[inline]
    pub fn contains(&self, op: impl Into<Op>) -> bool {
        let op = op.into();
        op.arena == self.arena && self.ops[op.index as usize].block != ERASED
    }

    /// Whether the block is of this IR and has not been erased.
    pub fn contains_block(&self, block: Block) -> bool {
        block.arena == self.arena && self.blocks[block.index as usize].region != ERASED
    }

    /// Whether the region is of this IR and has not been erased.
    pub fn contains_region(&self, region: Region) -> bool {
        region.arena == self.arena && self.regions[region.index as usize].op != ERASED
    }

    /// Whether the value is of this IR and has not been erased.
    pub fn contains_value(&self, value: Value) -> bool {
        value.arena == self.arena && self.values[value.index as usize].owner.0 != ERASED
    }

    /// A bound on [`Op::index`], for tables on the side.
    pub fn op_capacity(&self) -> usize {
        self.ops.len()
    }

    /// A measure of the work that it takes to visit all, in ordinary ops.
    pub(crate) fn size(&self) -> usize {
        self.ops.len().max(self.uses.len() / 4)
    }

    /// A bound on [`Value::index`], for tables on the side.
    pub fn value_capacity(&self) -> usize {
        self.values.len()
    }

    /// A bound on [`Block::index`], for tables on the side.
    pub fn block_capacity(&self) -> usize {
        self.blocks.len()
    }

    #[inline]
    fn op_index(&self, op: Op) -> u32 {
        handle::check("operation", op.arena == self.arena, || self.ops[op.index as usize].block);
        op.index
    }

    #[inline]
    fn value_index(&self, value: Value) -> u32 {
        handle::check("value", value.arena == self.arena, || self.values[value.index as usize].owner.0);
        value.index
    }

    #[inline]
    fn block_index(&self, block: Block) -> u32 {
        handle::check("block", block.arena == self.arena, || self.blocks[block.index as usize].region);
        block.index
    }

    #[inline]
    fn region_index(&self, region: Region) -> u32 {
        assert!(
            region != Region::default(),
            "`Region::default()` only asks for a region: use `Ir::create_region`"
        );
        handle::check("region", region.arena == self.arena, || self.regions[region.index as usize].op);
        region.index
    }
}

/// The copy has handles of its own.
impl Clone for Ir<'_> {
    fn clone(&self) -> Self {
        Self {
            ctx: self.ctx,
            arena: handle::new_arena(),
            root: self.root,
            ops: self.ops.clone(),
            values: self.values.clone(),
            uses: self.uses.clone(),
            blocks: self.blocks.clone(),
            regions: self.regions.clone(),
            arguments: self.arguments.clone(),
            words: self.words.clone(),
            erased_ops: self.erased_ops,
            compact_size: self.compact_size,
            has_moved_uses: self.has_moved_uses,
            edit_count: AtomicU64::new(0),
            scratch: None,
            journal: Default::default(),
            listeners: Default::default(),
            outline: self.outline.clone(),
            symbols: Default::default(),
            analyses: Default::default(),
            reports: Reports::default(),
            resources: self.resources.clone(),
        }
    }
}
