//! Variables, which are flat arrays. One of a gang or a thread is in workgroup or function memory if its size is a
//! constant that fits there, and otherwise in a slice of a buffer that the host allocates.

use opweave::prelude::*;
use opweave_spirv::shader::{self, AddressSpace, ArrayType, Global};
use opweave_standard::arith::MaxSI;

use super::memory::View;
use super::{Buffer, Parameter, Translated, Translator};
use crate::{Arithmetic, Window, stored_type};

/// The bytes of function memory that a thread may have. Vulkan names no limit, and drivers crash at theirs.
const THREAD_MEMORY: u64 = 1 << 14;

/// Who can reach a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Thread,
    Gang,
    All,
}

/// A size that the host knows before the launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Size {
    Fixed(i64),
    Given(Parameter),
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    /// The address of the array, and where the owner's slice of that begins.
    pub(super) pointer: Value,
    pub(super) start: Value,
    pub(super) space: AddressSpace,
    pub(super) owner: Owner,
    /// The type of its values, and the type that the array holds them as.
    pub(super) element: Type,
    pub(super) stored: Type,
    /// What it was allocated with, unless it is the host's.
    pub(super) sizes: Vec<Size>,
    /// The position of its last element, unless it is the host's.
    pub(super) last: Option<Value>,
}

impl Translator<'_, '_> {
    /// `declare` gets the type of the array, and gives its address.
    pub(super) fn new_variable(
        &mut self,
        (space, owner): (AddressSpace, Owner),
        element: Type,
        length: Option<u32>,
        declare: impl FnOnce(&mut Self, Type) -> Value,
    ) -> Translated<usize> {
        let element = self.scalar_type(element)?;
        let as_bits = element == Type::F32 && self.stores_bits && owner != Owner::Thread;
        let stored = stored_type(element).filter(|_| !as_bits).unwrap_or(Type::I32);
        let array = ArrayType::new(self.ctx(), stored, length).map_err(|why| self.refuse(why))?;
        let (pointer, start) = (declare(self, self.ctx().ty(array)), self.constant(0));
        self.variables.push(Variable {
            pointer,
            start,
            space,
            owner,
            element,
            stored,
            sizes: Vec::new(),
            last: None,
        });
        Ok(self.variables.len() - 1)
    }

    /// What the host knows these values as.
    pub(super) fn known_sizes(&self, values: &[Value]) -> Translated<Vec<Size>> {
        let size = |value| {
            self.ir
                .int_of(value)
                .map(Size::Fixed)
                .or_else(|| self.origins.get(&value).copied().map(Size::Given))
        };
        let sizes: Option<_> = values.iter().copied().map(size).collect();
        sizes.ok_or_else(|| self.refuse("the size of a variable must be a constant or a value of the host"))
    }

    /// A new variable of the gang if its threads run together here, and otherwise of the thread.
    pub(super) fn allocate(&mut self, element: Type, sizes: &[Size]) -> Translated<View> {
        let (owner, space, limit) = match self.is_together {
            true => (Owner::Gang, AddressSpace::Workgroup, self.settings.workgroup_memory.into()),
            false => (Owner::Thread, AddressSpace::Function, THREAD_MEMORY),
        };
        let fixed: Vec<_> = sizes
            .iter()
            .filter_map(|&size| if let Size::Fixed(size) = size { Some(size) } else { None })
            .collect();
        let length = fixed.iter().try_fold(1_u32, |length, &size| length.checked_mul(size.try_into().ok()?));
        let length = length.ok_or_else(|| self.refuse("a variable has from 0 to 2^32 elements"))?.max(1);
        let width = stored_type(element).and_then(Type::bit_width).unwrap_or(32);
        let used =
            self.used_memory[owner as usize] + (u64::from(length) * u64::from(width / 8)).next_multiple_of(8);
        let view = if fixed.len() == sizes.len() && used <= limit {
            self.used_memory[owner as usize] = used;
            self.in_prologue(|t| {
                let variable =
                    t.new_variable((space, owner), element, Some(length), |t, array| match owner {
                        Owner::Thread => t.emit(shader::Var::of(t.ctx(), array)),
                        _ => t.global(&format!("shared{}", t.variables.len()), |ctx, name| {
                            Global::of(ctx, name, space, array)
                        }),
                    })?;
                Ok(View { variable, window: t.whole(sizes)? })
            })?
        } else {
            self.in_prologue(|t| t.slice_of_scratch(owner, element, sizes))?
        };
        let last = self.in_prologue(|t| {
            let elements = t.product(&view.window.sizes);
            let [one, minus_one] = [1, -1].map(|number| t.constant(number));
            let length = t.emit(MaxSI::new(elements, one));
            Ok(t.add(length, minus_one))
        })?;
        let variable = &mut self.variables[view.variable];
        (variable.sizes, variable.last) = (sizes.to_vec(), Some(last));
        Ok(view)
    }

    fn slice_of_scratch(&mut self, owner: Owner, element: Type, sizes: &[Size]) -> Translated<View> {
        let ([mut slice, _], mut per_gang) = (self.gang(), sizes.to_vec());
        if owner == Owner::Thread {
            slice = self.among_all_threads(slice);
            per_gang.push(Size::Fixed(self.threads().into()));
        }
        let buffer = Buffer::Scratch { number: self.variables.len(), element, per_gang };
        let view = self.bind(buffer, element, |t, _| t.whole(sizes))?;
        let length = self.product(&view.window.sizes);
        (self.variables[view.variable].start, self.variables[view.variable].owner) =
            (self.multiply(slice, length), owner);
        Ok(view)
    }

    /// The layout of a whole variable.
    pub(super) fn whole(&mut self, sizes: &[Size]) -> Translated<Window<Value>> {
        let sizes = sizes.iter().map(|&size| match size {
            Size::Fixed(size) => Ok(self.constant(size)),
            Size::Given(parameter) => self.parameter(parameter),
        });
        let (sizes, offset) = (sizes.collect::<Translated<_>>()?, self.constant(0));
        Ok(Window::contiguous(self, offset, sizes))
    }

    /// The result of the current op, which is `memref.alloc` or `memref.alloca`.
    pub(super) fn allocation(&mut self) -> Translated<View> {
        let ty = self.op.type_as::<MemRefType>(self.op.results().at(0));
        if ty.layout.is_some() {
            return Err(self.refuse("a variable of a gang or a thread has the default layout"));
        }
        let dynamic = self.scalars(self.op.operands())?;
        let mut dynamic = self.known_sizes(&dynamic)?.into_iter();
        let sizes: Vec<_> = ty
            .shape()
            .iter()
            .filter_map(|dim| dim.fixed().map(Size::Fixed).or_else(|| dynamic.next()))
            .collect();
        self.allocate(ty.element, &sizes)
    }
}
