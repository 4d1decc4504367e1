//! Creates operations, blocks and regions. All begin detached.

use super::fields::group_range;
use super::storage::{ArgumentData, BlockData, Cached, NONE, OpData, Owner, RegionData, Span};
use super::words::{Counts, Extras};
use super::{Block, Edit, Id, Ir, Op, OpState, Region, Value};
use crate::attrs::{Attr, Location};
use crate::schema::{OpDef, OpSchema, TypeRule};
use crate::types::Type;

impl Ir<'_> {
    /// Creates an operation from its struct. [`Builder::insert`](super::Builder::insert) also puts it in a block.
    #[inline]
    pub fn create<O: OpDef>(&mut self, op: O, location: Location) -> Id<O> {
        let mut state = self.take_scratch(O::schema(), location);
        op.build(self.ctx, &mut state);
        Id::unchecked(self.create_from_scratch(state))
    }

    #[inline]
    pub(crate) fn take_scratch(&mut self, schema: &'static OpSchema, location: Location) -> Box<OpState> {
        let mut state = self.scratch.take().unwrap_or_else(|| Box::new(OpState::new(schema)));
        state.reset(schema, location);
        state
    }

    /// Gives each empty list of results the types that its rule demands. Unlike the type of one result, their
    /// number must be known before the op exists.
    fn infer_result_lists(&self, state: &mut OpState) {
        let layout = state.schema.layout();
        for info in
            layout.results.fields.iter().map(|&field| layout.field(field)).filter(|info| info.is_list())
        {
            let results = group_range(&state.result_ends, info.at.result);
            let source = info
                .source
                .map(|source| layout.field(source))
                .filter(|source| source.schema.kind.operand_arity().is_some());
            let Some(source) = source.filter(|_| results.is_empty()) else { continue };
            let mut given = state.operands[group_range(&state.operand_ends, source.at.operand)]
                .iter()
                .map(|&value| self.type_of(value));
            let types = match info.schema.rule {
                TypeRule::From(_, map) => given.next().and_then(|ty| map(self.ctx, ty)).unwrap_or_default(),
                _ => given.collect(),
            };
            state.result_ends[info.at.result.into()..].iter_mut().for_each(|end| *end += types.len() as u32);
            state.result_types.splice(results, types);
        }
    }

    pub(crate) fn create_from_scratch(&mut self, mut state: Box<OpState>) -> Op {
        if state.schema.words().result_ends != state.schema.words().regions {
            self.infer_result_lists(&mut state);
        }
        let op = self.create_op(&state);
        if state.result_types.contains(&Type::PENDING) {
            // An op whose result cannot be inferred is invalid, and the verifier says why.
            let _ = self.infer_results(op);
        }
        self.scratch = Some(state);
        op
    }

    /// Creates an operation of any kind.
    ///
    /// # Panics
    /// If one of the regions already belongs to an operation.
    pub fn create_op(&mut self, state: &OpState) -> Op {
        let (schema, index) = (state.schema, Span::new(self.ops.len(), 1).start);
        let words = schema.words();
        let first_word = self.begin_words(Extras::of(state));
        let data = OpData {
            schema,
            location: state.location,
            block: NONE,
            previous: NONE,
            next: NONE,
            order: Cached::default(),
            first_operand: Span::new(self.uses.len(), state.operands.len()).start,
            first_result: Span::new(self.values.len(), state.result_types.len()).start,
            counts: Counts::new(state.operands.len(), state.result_types.len()),
            words: first_word,
        };
        self.ops.push(data);
        for &operand in &state.operands {
            self.push_use(self.value_index(operand), index);
        }
        for &block in &state.successors {
            self.push_use(self.blocks[self.block_index(block) as usize].label, index);
        }
        for &ty in &state.result_types {
            self.push_value(ty, Owner::of_op(index));
        }
        self.words.make_room(words.regions as usize);
        let start = self.words.len();
        if words.operand_ends > 0 {
            let given = |slot| state.properties.get(slot).copied().flatten();
            self.words.extend((0..words.operand_ends as usize).map(|slot| Attr::to_word(given(slot))));
            for &slot in schema.layout().defaulted_properties.iter().filter(|&&slot| given(slot).is_none()) {
                self.words[start + slot] = Attr::to_word(self.ctx.defaults(schema)[slot]);
            }
        }
        if words.operand_ends != words.result_ends {
            schema.layout().operands.write_ends(&state.operand_ends, state.operands.len(), &mut self.words);
        }
        if words.result_ends != words.regions {
            schema.layout().results.write_ends(&state.result_ends, state.result_types.len(), &mut self.words);
        }
        for (&region, position) in state.regions.iter().zip(0..) {
            let region = if region == Region::default() {
                self.create_region().index
            } else {
                self.region_index(region)
            };
            let data = &mut self.regions[region as usize];
            assert!(data.op == NONE, "this region already belongs to an operation");
            (data.op, data.position) = (index, position);
            self.words.push(region);
        }
        Op { index, arena: self.arena }
    }

    /// Creates a region with no block.
    pub fn create_region(&mut self) -> Region {
        self.regions.push(RegionData { op: NONE, position: 0, first_block: NONE, last_block: NONE });
        Region { index: self.regions.len() as u32 - 1, arena: self.arena }
    }

    /// Creates a block with no argument, in no region.
    pub fn create_block(&mut self) -> Block {
        let index = self.blocks.len() as u32;
        let label = self.push_value(Type::NONE, Owner::of_block(index));
        self.blocks.push(BlockData {
            region: NONE,
            previous: NONE,
            next: NONE,
            first_op: NONE,
            last_op: NONE,
            arguments: Span::default(),
            label,
            unordered: Cached::default(),
        });
        Block { index, arena: self.arena }
    }

    /// Creates a block at the end of `region`, with arguments of these types.
    pub fn append_block(&mut self, region: Region, arguments: &[Type]) -> Block {
        let block = self.create_block();
        self.link_block(block.index, self.region_index(region), NONE);
        for &ty in arguments {
            self.add_argument(block, ty, Location::UNKNOWN);
        }
        block
    }

    /// Gives a block one more argument. The branches to it must then pass one more value.
    pub fn add_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        let block = self.block_index(block);
        let mut span = self.blocks[block as usize].arguments;
        if span.end() as usize != self.arguments.len() {
            let moved = self.arguments.len() as u32;
            self.arguments.extend_from_within(span.slots());
            span.start = moved;
        }
        let value = self.push_value(ty, Owner::of_block(block));
        self.arguments.push(ArgumentData { value, location });
        self.blocks[block as usize].arguments = Span { len: span.len + 1, ..span };
        self.announce(|ir| Edit::ArgumentsChanged(ir.block_at(block)));
        Value { index: value, arena: self.arena }
    }

    /// Gives a block one more argument, before the one at `position`. The branches to it must then pass one more value.
    ///
    /// # Panics
    /// If it has fewer than `position` arguments.
    pub fn insert_argument(&mut self, block: Block, position: usize, ty: Type, location: Location) -> Value {
        assert!(
            position <= self.block(block).arguments().len(),
            "the block has fewer than {position} arguments"
        );
        let value = self.add_argument(block, ty, location);
        let slots = self.blocks[block.index as usize].arguments.slots();
        self.arguments[slots][position..].rotate_right(1);
        value
    }
}
