//! The ops of `memref` on the host.

use opweave::prelude::*;
use opweave_standard::interfaces::ViewLikeRef;
use opweave_standard::memref::*;

use crate::interpreter::{Datum, Interpreter, Ran, at};
use crate::memory::{Memref, Numbers};

impl<'a> Interpreter<'a> {
    pub(crate) fn memref_op(&mut self, op: OpRef<'a>) -> Ran<Option<Vec<Datum<'a>>>> {
        let ctx = op.ctx();
        let index = |number| Datum::Number(Attr::int(ctx, Type::INDEX, number));
        Ok(Some(if let Some(load) = op.cast::<LoadRef<'_>>() {
            vec![Datum::Number(at(op, self.memref(load.memref())?.load(ctx, &self.ints(load.indices())?))?)]
        } else if let Some(store) = op.cast::<StoreRef<'_>>() {
            let (indices, value) = (self.ints(store.indices())?, self.number(store.value())?);
            at(op, self.memref(store.memref())?.store(ctx, &indices, value))?;
            Vec::new()
        } else if let Some(copy) = op.cast::<CopyOpRef<'_>>() {
            at(op, self.memref(copy.target())?.copy_from(&self.memref(copy.source())?))?;
            Vec::new()
        } else if op.is::<Alloc>() || op.is::<Alloca>() {
            let (ty, mut dynamic) =
                (op.type_as::<MemRefType>(op.results().at(0)), self.ints(op.operands())?.into_iter());
            let sizes = ty.shape().iter().filter_map(|dim| dim.fixed().or_else(|| dynamic.next())).collect();
            vec![Datum::Memory(at(op, Memref::new(ctx, ty, sizes))?)]
        } else if op.is::<Dealloc>() {
            Vec::new()
        } else if let Some(dim) = op.cast::<DimOpRef<'_>>() {
            let (memref, dim) = (self.memref(dim.source())?, self.int(dim.index())?);
            let size = usize::try_from(dim).ok().and_then(|dim| memref.window().sizes.get(dim));
            vec![index(*at(op, size.ok_or_else(|| format!("there is no dimension {dim}")))?)]
        } else if let Some(rank) = op.cast::<RankRef<'_>>() {
            vec![index(self.memref(rank.memref())?.window().sizes.len() as i64)]
        } else if let Some(metadata) = op.cast::<ExtractStridedMetadataRef<'_>>() {
            let window = self.memref(metadata.source())?.window().clone();
            let numbers = [window.offset].into_iter().chain(window.sizes).chain(window.strides);
            std::iter::once(Datum::Unknown(op.id())).chain(numbers.map(index)).collect()
        } else if let Some(get) = op.cast::<GetGlobalRef<'_>>() {
            vec![Datum::Memory(self.global(get)?)]
        } else if let Some(view) = op.cast::<ViewLikeRef<'_>>() {
            let source = self.memref(view.viewed())?;
            let Some(window) = source.window().through(&mut Numbers(|value| self.int(value)), op)? else {
                return Ok(None);
            };
            let ty = op.type_as::<MemRefType>(op.results().at(0));
            let fits =
                ty.shape().iter().zip(&window.sizes).all(|(dim, &size)| dim.is_compatible(Dim::Fixed(size)));
            let has_rank = ty.dims.as_ref().is_none_or(|dims| dims.len() == window.sizes.len());
            ensure!(op, fits && has_rank, "failed: the sizes {:?} do not fit its type", window.sizes);
            vec![Datum::Memory(at(op, source.with_window(window))?)]
        } else {
            return Ok(None);
        }))
    }

    fn global(&mut self, op: GetGlobalRef<'a>) -> Ran<Memref<'a>> {
        let global = self.symbols.lookup(*op, op.global()).and_then(OpRef::cast::<GlobalRef<'_>>);
        let global = global.ok_or_else(|| op.error("names no global"))?;
        if let Some(known) = self.globals.get(&global.op().id()) {
            return Ok(known.clone());
        }
        let (ctx, ty) = (op.ctx(), op.type_as::<MemRefType>(op.result()));
        let memref = match global.initial_value() {
            None => Err("it is defined in another module".into()),
            Some(Attr::UNIT) => Memref::new(ctx, ty, ty.shape().iter().map(|dim| dim.size()).collect()),
            Some(contents) => Memref::from_dense(ctx, ty, contents),
        };
        Ok(self.globals.entry(global.op().id()).or_insert(at(*op, memref)?).clone())
    }
}
