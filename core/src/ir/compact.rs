//! Frees the slots of erased nodes. The others keep their order, in the arrays and in their use lists.

use super::storage::{ERASED, NONE, Owner, Span, UseData};
use super::{Block, Edit, Ir, Op, Region, Value, handle};

/// Turns handles from before [`Ir::compact`] into those of the same nodes after it.
///
/// Each method gives `None` for a node that had been erased, or that is of another IR.
#[derive(Clone, Debug)]
pub struct Relocation {
    old_arena: u32,
    new_arena: u32,
    ops: NewIndices,
    values: NewIndices,
    blocks: NewIndices,
    regions: NewIndices,
}

macro_rules! relocations {
    ($($(#[$doc:meta])* $method:ident($handle:ident) in $indices:ident;)*) => {
        impl Relocation {$(
            $(#[$doc])*
            pub fn $method(&self, old: $handle) -> Option<$handle> {
                let index = self.$indices.of(old.index);
                (old.arena == self.old_arena && index != NONE).then_some($handle { index, arena: self.new_arena })
            }
        )*}
    };
}

relocations! {
    /// The new handle of an operation.
    op(Op) in ops;
    /// The new handle of a value.
    value(Value) in values;
    /// The new handle of a block.
    block(Block) in blocks;
    /// The new handle of a region.
    region(Region) in regions;
}

/// For each old slot of an array, its new one or `NONE`.
#[derive(Clone, Debug)]
struct NewIndices(Vec<u32>);

impl NewIndices {
    /// Removes the nodes that are not live.
    fn retaining<T>(nodes: &mut Vec<T>, is_live: impl Fn(&T) -> bool) -> Self {
        let (mut indices, mut next) = (Vec::with_capacity(nodes.len()), 0);
        nodes.retain(|node| {
            let stays = is_live(node);
            indices.push(if stays { next } else { NONE });
            next += u32::from(stays);
            stays
        });
        nodes.shrink_to_fit();
        Self(indices)
    }

    #[inline]
    fn of(&self, old: u32) -> u32 {
        self.0.get(old as usize).copied().unwrap_or(NONE)
    }

    #[inline]
    fn update<const N: usize>(&self, indices: [&mut u32; N]) {
        indices.into_iter().for_each(|index| *index = self.of(*index));
    }
}

impl Ir<'_> {
    /// Frees the memory of all that was erased, so that a host that edits for ever stays bounded. It takes time in
    /// proportion to the size of the IR. A [`Pipeline`](crate::pass::Pipeline) does this by itself.
    ///
    /// All earlier handles become void; the result gives the new ones.
    ///
    /// ```
    /// # use opweave::prelude::*;
    /// let ctx = Context::new(&[]).allow_unregistered(true);
    /// let mut ir = Ir::parse(&ctx, r#""t.old"() : () -> ()  "t.kept"() : () -> ()"#)?;
    /// let ops: Vec<Op> = ir.body().ops().map(OpRef::id).collect();
    /// ir.erase(ops[0]);
    /// let moved = ir.compact();
    /// assert_eq!(moved.op(ops[0]), None);
    /// assert_eq!(ir.op(moved.op(ops[1]).unwrap()).name(), "t.kept");
    /// # Ok::<(), Diagnostics>(())
    /// ```
    ///
    /// # Panics
    /// Inside a pattern, whose driver holds handles.
    pub fn compact(&mut self) -> Relocation {
        assert!(!self.journal.is_on, "an `Ir` cannot be compacted while patterns are applied to it");
        let old_arena = self.arena;
        self.void_handles();
        let moved = Relocation {
            old_arena,
            new_arena: self.arena,
            ops: NewIndices::retaining(&mut self.ops, |op| op.block != ERASED),
            values: NewIndices::retaining(&mut self.values, |value| value.owner.0 != ERASED),
            blocks: NewIndices::retaining(&mut self.blocks, |block| block.region != ERASED),
            regions: NewIndices::retaining(&mut self.regions, |region| region.op != ERASED),
        };
        let uses = self.gather_uses(&moved);
        self.relocate_ops(&moved);
        self.relocate_blocks(&moved);
        for value in self.values.iter_mut() {
            value.first_use = uses.of(value.first_use);
            value.owner = match value.owner.op() {
                Some(op) => Owner::of_op(moved.ops.of(op)),
                None => Owner::of_block(moved.blocks.of(value.owner.block())),
            };
        }
        for region in self.regions.iter_mut() {
            moved.ops.update([&mut region.op]);
            moved.blocks.update([&mut region.first_block, &mut region.last_block]);
        }
        moved.ops.update([&mut self.root]);
        self.erased_ops = 0;
        self.compact_size = self.slot_count();
        moved
    }

    /// Compacts the IR if one in `parts` of its ops is erased, or if it has doubled since it was last found compact.
    /// Either way, the edits that made the garbage have paid for that. Earlier handles become void in any case.
    pub(crate) fn collect_garbage(&mut self, parts: usize) {
        if self.compact_size == 0 {
            self.compact_size = self.slot_count();
        }
        if self.erased_ops > self.ops.len() / parts || self.slot_count() > 2 * self.compact_size {
            self.compact();
        } else {
            self.void_handles();
        }
    }

    fn void_handles(&mut self) {
        self.arena = handle::new_arena();
        self.forget_symbols();
        self.announce(|_| Edit::HandlesVoided);
    }

    fn slot_count(&self) -> usize {
        let Self { ops, values, uses, blocks, regions, arguments, words, .. } = self;
        ops.len() + values.len() + uses.len() + blocks.len() + regions.len() + arguments.len() + words.len()
    }

    /// Keeps the uses that the remaining ops have. Ops whose operands have grown have left others behind.
    fn gather_uses(&mut self, moved: &Relocation) -> NewIndices {
        let count = self.ops.iter().map(|op| op.uses(&self.words).len as usize).sum();
        let mut indices = NewIndices(vec![NONE; self.uses.len()]);
        let mut uses = Vec::with_capacity(count);
        for (op, user) in self.ops.iter_mut().zip(0..) {
            let old = op.uses(&self.words);
            op.first_operand = uses.len() as u32;
            for slot in old.slots() {
                indices.0[slot] = uses.len() as u32;
                uses.push(UseData { value: moved.values.of(self.uses[slot].value), user, ..self.uses[slot] });
            }
        }
        uses.iter_mut().for_each(|data| indices.update([&mut data.previous, &mut data.next]));
        self.uses = uses.into();
        indices
    }

    fn relocate_ops(&mut self, moved: &Relocation) {
        let mut words = Vec::with_capacity(self.words.len());
        for op in self.ops.iter_mut() {
            let has_results = op.results(&self.words).len > 0;
            op.first_result = if has_results { moved.values.of(op.first_result) } else { 0 };
            let regions = op.move_words(&self.words, &mut words);
            words[regions].iter_mut().for_each(|region| moved.regions.update([region]));
            moved.ops.update([&mut op.previous, &mut op.next]);
            moved.blocks.update([&mut op.block]);
        }
        words.shrink_to_fit();
        self.words = words.into();
    }

    fn relocate_blocks(&mut self, moved: &Relocation) {
        let mut arguments = Vec::new();
        for block in self.blocks.iter_mut() {
            let old = &self.arguments[block.arguments.slots()];
            block.arguments = Span::new(arguments.len(), old.len());
            arguments.extend_from_slice(old);
            moved.regions.update([&mut block.region]);
            moved.blocks.update([&mut block.previous, &mut block.next]);
            moved.ops.update([&mut block.first_op, &mut block.last_op]);
            moved.values.update([&mut block.label]);
        }
        arguments.iter_mut().for_each(|argument| moved.values.update([&mut argument.value]));
        self.arguments = arguments.into();
    }
}
