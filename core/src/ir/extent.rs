//! Takes an IR apart from its end, so that it and its successor never both need their full memory.

use super::{Ir, OpRef};

/// How much of each array of an IR some operations need.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    ops: u32,
    values: u32,
    uses: u32,
    blocks: u32,
    regions: u32,
    arguments: u32,
    words: u32,
}

impl Extent {
    /// Grows to cover what `other` does.
    pub(crate) fn include(&mut self, other: Self) {
        *self = Self {
            ops: self.ops.max(other.ops),
            values: self.values.max(other.values),
            uses: self.uses.max(other.uses),
            blocks: self.blocks.max(other.blocks),
            regions: self.regions.max(other.regions),
            arguments: self.arguments.max(other.arguments),
            words: self.words.max(other.words),
        };
    }

    /// Grows to cover an operation and all that it holds, and gives the number of those.
    pub(crate) fn cover(&mut self, root: OpRef<'_>) -> usize {
        let (ir, mut count) = (root.ir, 0);
        for op in root.walk() {
            let data = op.data();
            count += 1;
            self.ops = self.ops.max(op.index() + 1);
            self.values = self.values.max(data.results(&ir.words).end());
            self.uses = self.uses.max(data.uses(&ir.words).end());
            self.words = self.words.max(data.regions(&ir.words).end());
            for region in op.regions() {
                self.regions = self.regions.max(region.index + 1);
                for block in region.blocks() {
                    let data = &ir.blocks[block.index as usize];
                    self.blocks = self.blocks.max(block.index + 1);
                    self.arguments = self.arguments.max(data.arguments.end());
                    let values = block.arguments().iter().map(|argument| argument.index).chain([data.label]);
                    self.values = values.fold(self.values, |end, value| end.max(value + 1));
                }
            }
        }
        count
    }
}

impl Ir<'_> {
    /// Frees all beyond `extent`. Afterwards the IR is good only as the source of copies of the operations that
    /// `extent` covers, and only if those use no other values.
    pub(crate) fn cut_down_to(&mut self, extent: Extent) {
        fn cut<T>(nodes: &mut Vec<T>, len: u32) {
            nodes.truncate(len as usize);
            nodes.shrink_to_fit();
        }
        cut(&mut self.ops, extent.ops);
        cut(&mut self.values, extent.values);
        cut(&mut self.uses, extent.uses);
        cut(&mut self.blocks, extent.blocks);
        cut(&mut self.regions, extent.regions);
        cut(&mut self.arguments, extent.arguments);
        cut(&mut self.words, extent.words);
    }

    /// Makes room for `ops` more operations like those of `model`, and a quarter besides.
    pub(crate) fn reserve_like(&mut self, model: &Ir<'_>, ops: usize) {
        let share = |len: usize| (len as u64 * ops as u64 / model.ops.len().max(1) as u64) as usize / 4 * 5;
        self.ops.reserve(share(model.ops.len()));
        self.values.reserve(share(model.values.len()));
        self.uses.reserve(share(model.uses.len()));
        self.words.reserve(share(model.words.len()));
        self.blocks.reserve(share(model.blocks.len()));
        self.regions.reserve(share(model.regions.len()));
        self.arguments.reserve(share(model.arguments.len()));
    }
}
