//! Views of variables, and the ops of `memref` on them.

use opweave::prelude::*;
use opweave_spirv::shader;
use opweave_standard::arith::{IntPredicate, MinUI, Select};
use opweave_standard::interfaces::ViewLikeRef;
use opweave_standard::memref::{self, CopyOpRef, DimOpRef, LoadRef, StoreRef};

use super::{Item, Translated, Translator};
use crate::{Arithmetic, Window};

/// What a memref is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct View {
    /// A position among the variables.
    pub(super) variable: usize,
    pub(super) window: Window<Value>,
}

impl Translator<'_, '_> {
    /// The address of an element. No buffer has as many as 2^32.
    ///
    /// Vulkan keeps an access within a buffer, but not within function or workgroup memory, nor within one slice of
    /// a buffer. So a position outside a kernel's own variable becomes that of its last element.
    pub(super) fn address(&mut self, view: &View, indices: &[Value]) -> Value {
        self.untouched = None;
        let position = view.window.position(self, indices);
        let last = self.variables[view.variable].last;
        let position = last.map_or(position, |last| self.emit(MinUI::new(position, last)));
        let position = self.add(self.variables[view.variable].start, position);
        let position = self.resize(position, Type::I32, false);
        self.emit(shader::Element::new(self.variables[view.variable].pointer, position))
    }

    pub(super) fn load(&mut self, view: &View, indices: &[Value]) -> Value {
        let address = self.address(view, indices);
        let stored = self.emit(shader::Load::new(address));
        self.reinterpret(stored, self.variables[view.variable].element)
    }

    pub(super) fn store(&mut self, view: &View, indices: &[Value], value: Value) {
        let (address, stored) =
            (self.address(view, indices), self.reinterpret(value, self.variables[view.variable].stored));
        self.insert(shader::Store::new(stored, address));
    }

    pub(super) fn expect_alike(&self, from: &View, to: &View) -> Translated {
        if self.variables[from.variable].element != self.variables[to.variable].element
            || from.window.sizes.len() != to.window.sizes.len()
        {
            return Err(self.refuse("a variable and its copy must have the same rank and elements"));
        }
        Ok(())
    }

    /// Copies all elements between two views of one shape.
    pub(super) fn copy(&mut self, from: &View, to: &View) -> Translated {
        self.expect_alike(from, to)?;
        let count = self.product(&to.window.sizes);
        let (zero, one) = (self.constant(0), self.constant(1));
        self.repeat([zero, count, one], |t, element| {
            let indices = t.split_index(element, &to.window.sizes);
            let value = t.load(from, &indices);
            t.store(to, &indices, value);
            Ok(())
        })
    }

    pub(super) fn memory_op(&mut self) -> Translated<Option<Vec<Item>>> {
        let op = self.op;
        let result = if let Some(op) = op.cast::<LoadRef<'_>>() {
            let (view, indices) = (self.view(op.memref())?, self.scalars(op.indices())?);
            Some(Item::Data(vec![self.load(&view, &indices)]))
        } else if let Some(op) = op.cast::<StoreRef<'_>>() {
            let (view, indices, value) =
                (self.view(op.memref())?, self.scalars(op.indices())?, self.scalar(op.value())?);
            self.store(&view, &indices, value);
            None
        } else if let Some(op) = op.cast::<CopyOpRef<'_>>() {
            let (from, to) = (self.view(op.source())?, self.view(op.target())?);
            self.copy(&from, &to)?;
            None
        } else if let Some(op) = op.cast::<DimOpRef<'_>>() {
            let (sizes, dim) = (self.view(op.source())?.window.sizes, self.scalar(op.index())?);
            let mut size = self.constant(0);
            for (number, &candidate) in (0..).zip(&sizes) {
                let number = self.constant(number);
                let is_meant = self.compare(IntPredicate::Eq, dim, number);
                size = self.emit(Select::new(is_meant, candidate, size));
            }
            Some(Item::Data(vec![size]))
        } else if op.is::<memref::Alloca>() || op.is::<memref::Alloc>() {
            Some(Item::Memory(self.allocation()?))
        } else if op.is::<memref::Dealloc>() || op.is::<memref::Prefetch>() {
            None
        } else if op.cast::<ViewLikeRef<'_>>().is_some() {
            let View { variable, window } = self.view(op.operands().at(0))?;
            let Some(window) = window.through(self, op)? else { return Ok(None) };
            Some(Item::Memory(View { variable, window }))
        } else {
            return Ok(None);
        };
        Ok(Some(result.into_iter().collect()))
    }
}
