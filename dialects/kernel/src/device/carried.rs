//! The values that branches and loops hand on. A shader cannot choose between variables as it runs, so a memref
//! travels as the numbers of its window, and must be a view of the same variable on every path.

use opweave::prelude::*;

use super::memory::View;
use super::{Item, Translated, Translator};
use crate::variables::root;
use crate::{Arithmetic, Window};

impl<'s> Translator<'s, '_> {
    pub(super) fn cannot_choose(&self) -> Diagnostic {
        self.refuse("a shader cannot choose between memrefs as it runs")
    }

    /// The pieces of all `values`, one after another.
    pub(super) fn flatten(&mut self, values: impl IntoIterator<Item = Value>) -> Translated<Vec<Value>> {
        let mut pieces = Vec::new();
        for value in values {
            match self.item(value)? {
                Item::Data(data) => pieces.extend(data),
                Item::Memory(View { variable, window }) => {
                    let is_ranked = self.source.type_of(value).dims(self.ctx()).is_some();
                    if !is_ranked
                        || *self.carried.entry(root(self.source, value)).or_insert(variable) != variable
                    {
                        return Err(self.cannot_choose());
                    }
                    pieces.extend([window.offset].into_iter().chain(window.sizes).chain(window.strides));
                }
            }
        }
        Ok(pieces)
    }

    /// Sorts pieces into an item for each of `values`.
    pub(super) fn regroup(&mut self, mut pieces: &[Value], values: Values<'_>) -> Translated<Vec<Item>> {
        let mut take =
            |count| pieces.split_off(..count).expect("the types of the source decide the pieces").to_vec();
        let mut items = Vec::new();
        for (value, ty) in values.iter().zip(values.types()) {
            let Some(memref) = ty.get::<MemRefType>(self.ctx()) else {
                items.push(Item::Data(take(self.piece_types(ty)?.len())));
                continue;
            };
            let variable =
                *self.carried.get(&root(self.source, value)).ok_or_else(|| self.cannot_choose())?;
            let rank = memref.shape().len();
            let mut window = Window { offset: take(1)[0], sizes: take(rank), strides: take(rank) };
            // Atomics and allocations need to see that a size is a constant.
            for (size, dim) in window.sizes.iter_mut().zip(memref.shape()) {
                *size = dim.fixed().map_or(*size, |fixed| self.constant(fixed));
            }
            items.push(Item::Memory(View { variable, window }));
        }
        Ok(items)
    }

    /// [`inline`](Self::inline), on pieces.
    pub(super) fn inline_pieces(
        &mut self,
        region: RegionRef<'s>,
        pieces: &[Value],
    ) -> Translated<Vec<Value>> {
        let arguments = self.regroup(pieces, region.arguments())?;
        self.inline(region, &arguments)?;
        let terminator = region.entry().and_then(BlockRef::last_op);
        self.flatten(terminator.into_iter().flat_map(|op| op.operands()))
    }
}
