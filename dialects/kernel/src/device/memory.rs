//! Variables, which are flat arrays, and the ops of `memref` on views of them.

use opweave::prelude::*;
use opweave_spirv::shader::{self, AddressSpace, ArrayType, Global};
use opweave_standard::interfaces::ViewLikeRef;
use opweave_standard::memref::{self, CopyOpRef, DimOpRef, LoadRef, StoreRef};

use super::{Item, Translated, Translator};
use crate::{Arithmetic, Window, stored_type};

/// The bytes of private variables that a thread may have. Vulkan names no limit, and drivers crash at theirs.
const THREAD_MEMORY: u64 = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Variable {
    /// The address of the array.
    pub(super) pointer: Value,
    pub(super) space: AddressSpace,
    /// The type of its values, and the type that the array holds them as.
    pub(super) element: Type,
    pub(super) stored: Type,
    /// The number of elements, unless it is a buffer.
    pub(super) length: Option<u32>,
}

/// What a memref is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct View {
    /// A position among the variables.
    pub(super) variable: usize,
    pub(super) window: Window<Value>,
}

impl Translator<'_, '_> {
    /// `declare` gets the type of the array, and gives its address.
    pub(super) fn new_variable(
        &mut self,
        space: AddressSpace,
        element: Type,
        length: Option<u32>,
        declare: impl FnOnce(&mut Self, Type) -> Value,
    ) -> Translated<usize> {
        let element = self.scalar_type(element)?;
        let as_bits = element == Type::F32 && self.stores_bits && space != AddressSpace::Function;
        let stored = stored_type(element).filter(|_| !as_bits).unwrap_or(Type::I32);
        let array = ArrayType::new(self.ctx(), stored, length).map_err(|why| self.refuse(why))?;
        let pointer = declare(self, self.ctx().ty(array));
        self.variables.push(Variable { pointer, space, element, stored, length });
        Ok(self.variables.len() - 1)
    }

    /// A new variable of the gang if its threads run together here, and otherwise of the thread.
    pub(super) fn allocate(&mut self, element: Type, sizes: &[i64]) -> Translated<View> {
        let is_shared = self.is_together;
        let (owner, limit) = if is_shared {
            ("gang", self.settings.workgroup_memory.into())
        } else {
            ("thread", THREAD_MEMORY)
        };
        let length =
            sizes.iter().fold(1_u64, |length, &size| length.saturating_mul(size.cast_unsigned())).max(1);
        let width = stored_type(element).and_then(Type::bit_width).unwrap_or(32);
        let used = &mut self.used_memory[usize::from(is_shared)];
        *used = used.saturating_add(length.saturating_mul(u64::from(width / 8))).saturating_add(7) & !7;
        if *used > limit {
            return Err(self.refuse(format_args!("a {owner} has only {limit} bytes for its variables")));
        }
        let space = if is_shared { AddressSpace::Workgroup } else { AddressSpace::Function };
        self.in_prologue(|t| {
            let variable =
                t.new_variable(space, element, Some(length as u32), |t, array| match is_shared {
                    true => t.global(&format!("shared{}", t.variables.len()), |ctx, name| {
                        Global::of(ctx, name, space, array)
                    }),
                    false => t.emit(shader::Var::of(t.ctx(), array)),
                })?;
            let (offset, sizes) = (t.constant(0), sizes.iter().map(|&size| t.constant(size)).collect());
            Ok(View { variable, window: Window::contiguous(t, offset, sizes) })
        })
    }

    /// The sizes of a view, if all are constants.
    pub(super) fn fixed_sizes(&self, sizes: &[Value]) -> Translated<Vec<i64>> {
        let sizes: Option<_> = sizes.iter().map(|&size| self.ir.int_of(size)).collect();
        sizes.ok_or_else(|| self.refuse("a variable of a gang or a thread needs a size that is a constant"))
    }

    /// The address of an element. No buffer has as many as 2^32.
    pub(super) fn address(&mut self, view: &View, indices: &[Value]) -> Value {
        let position = view.window.position(self, indices);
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
                let is_meant = self.compare(opweave_standard::arith::IntPredicate::Eq, dim, number);
                size = self.emit(opweave_standard::arith::Select::new(is_meant, candidate, size));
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

    fn allocation(&mut self) -> Translated<View> {
        let ty = self.op.type_as::<MemRefType>(self.op.results().at(0));
        if ty.layout.is_some() {
            return Err(self.refuse("a variable of a gang or a thread has the default layout"));
        }
        let dynamic = self.scalars(self.op.operands())?;
        let mut dynamic = self.fixed_sizes(&dynamic)?.into_iter();
        let sizes: Vec<_> =
            ty.shape().iter().filter_map(|dim| dim.fixed().or_else(|| dynamic.next())).collect();
        self.allocate(ty.element, &sizes)
    }
}
