//! What the values of the source are in the shader. One from the host becomes a buffer or a parameter when it is
//! first used.

use opweave::prelude::*;
use opweave_spirv::shader::{AddressSpace, ArrayType, Builtin, BuiltinValue, Global, GlobalRef, Load};
use opweave_vector::Extract;

use super::allocation::{Owner, Size};
use super::memory::View;
use super::{Item, Translated, Translator};
use crate::variables::{is_copy, is_inside, without_clauses};
use crate::{Arithmetic, Header, Window};

/// Memory that the host gives a kernel.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Buffer {
    /// A variable on the device.
    Variable(Value),
    /// What a variable holds on the host, whatever the device has.
    HostValue(Value),
    /// Each gang's result for a reduction, which has these sizes.
    Partials { number: usize, element: Type, per_gang: Vec<Size> },
    /// A variable of each gang or thread. The product of `per_gang` is what a gang needs.
    Scratch { number: usize, element: Type, per_gang: Vec<Size> },
}

/// A number that the host gives a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Parameter {
    Scalar(Value),
    /// What a memref of rank 0 holds on the host.
    Content(Value),
    Offset(Value),
    Size(Value, usize),
    Stride(Value, usize),
    /// How many gangs ran the construct.
    Gangs,
}

impl Translator<'_, '_> {
    pub(super) fn item(&mut self, value: Value) -> Translated<Item> {
        let key = without_clauses(self.source, value);
        if let Some(item) = self.items.get(&key) {
            return Ok(item.clone());
        }
        let item = self.in_prologue(|t| t.capture(value, key))?;
        self.items.insert(key, item.clone());
        Ok(item)
    }

    pub(super) fn items_of(&mut self, values: Values<'_>) -> Translated<Vec<Item>> {
        values.iter().map(|value| self.item(value)).collect()
    }

    pub(super) fn pieces_of(&self, item: &Item) -> Translated<Vec<Value>> {
        match item {
            Item::Data(pieces) => Ok(pieces.clone()),
            Item::Memory(_) => Err(self.cannot_choose()),
        }
    }

    pub(super) fn pieces(&mut self, value: Value) -> Translated<Vec<Value>> {
        self.item(value).and_then(|item| self.pieces_of(&item))
    }

    pub(super) fn scalar(&mut self, value: Value) -> Translated<Value> {
        self.scalar_type(self.source.type_of(value))?;
        Ok(self.pieces(value)?[0])
    }

    pub(super) fn scalars(&mut self, values: Values<'_>) -> Translated<Vec<Value>> {
        values.iter().map(|value| self.scalar(value)).collect()
    }

    pub(super) fn view(&mut self, value: Value) -> Translated<View> {
        match self.item(value)? {
            Item::Memory(view) => Ok(view),
            Item::Data(_) => Err(self.refuse("it needs a memref")),
        }
    }

    /// Builds ops that every thread runs on its own, before all others.
    pub(super) fn in_prologue<T>(&mut self, work: impl FnOnce(&mut Self) -> Translated<T>) -> Translated<T> {
        let block = std::mem::replace(&mut self.block, self.prologue);
        let result = self.alone(work)?;
        self.block = block;
        Ok(result)
    }

    /// `key` is the variable that `value` names.
    fn capture(&mut self, value: Value, key: Value) -> Translated<Item> {
        let (ty, maker) = (self.source.type_of(key), self.source.value(key).defining_op());
        if maker.is_some_and(is_copy) {
            return Err(self.refuse("it uses a private copy outside the construct that lists it"));
        }
        // Only the kernel that combines reductions asks for a value of the construct that it has not seen.
        let is_hidden = is_inside(self.plan.construct, key);
        let is_cheap =
            |op: &OpRef<'_>| is_hidden || op.has(Traits::CONSTANT) || ty.is::<VectorType>(self.ctx());
        if let Some(op) = maker.filter(|op| op.has(Traits::PURE) && op.regions().is_empty()).filter(is_cheap)
        {
            self.translate(op)?;
            return self
                .items
                .get(&key)
                .cloned()
                .ok_or_else(|| self.refuse("it uses a value that shaders do not have"));
        }
        if is_hidden {
            return Err(
                self.refuse("the variable that gangs reduce into must be known before the kernel runs")
            );
        }
        if ty.is::<MemRefType>(self.ctx()) {
            let name = if is_inside(self.plan.construct, value) { key } else { value };
            return self.host_memory(Buffer::Variable(name), key).map(Item::Memory);
        }
        let ty = self.scalar_type(ty)?;
        let word = self.parameter(Parameter::Scalar(key))?;
        Ok(Item::Data(vec![self.reinterpret(word, ty)]))
    }

    /// Binds a buffer for a memref of the host.
    pub(super) fn host_memory(&mut self, buffer: Buffer, memref: Value) -> Translated<View> {
        let ty = self.source.type_of(memref).get::<MemRefType>(self.ctx());
        let Some((ty, layout)) = ty.and_then(|ty| Some((ty, ty.strides(self.ctx())?))) else {
            return Err(self.refuse("a variable must be a memref with a rank and strides"));
        };
        self.bind(buffer, ty.element, |t, pointer| {
            let given = |t: &mut Self, known: Option<i64>, parameter| match known {
                Some(number) => Ok(t.constant(number)),
                None => t.parameter(parameter),
            };
            let offset = given(t, layout.offset.known(), Parameter::Offset(memref))?;
            let sizes = if ty.layout.is_none() && ty.shape() == [Dim::Dynamic] {
                let length = Builtin::ArrayLength.emit(&mut t.builder(), &[pointer]);
                let length = t.resize(length, Type::I64, false);
                t.origins.insert(length, Parameter::Size(memref, 0));
                vec![length]
            } else {
                let sizes = ty.shape().iter().enumerate();
                sizes
                    .map(|(dim, size)| given(t, size.fixed(), Parameter::Size(memref, dim)))
                    .collect::<Translated<_>>()?
            };
            if ty.layout.is_none() {
                return Ok(Window::contiguous(t, offset, sizes));
            }
            let strides = layout.strides.iter().enumerate();
            let strides =
                strides.map(|(dim, stride)| given(t, stride.known(), Parameter::Stride(memref, dim)));
            Ok(Window { offset, sizes, strides: strides.collect::<Translated<_>>()? })
        })
    }

    /// The view of a buffer. If that is new, `layout` gets the address of its array.
    pub(super) fn bind(
        &mut self,
        buffer: Buffer,
        element: Type,
        layout: impl FnOnce(&mut Self, Value) -> Translated<Window<Value>>,
    ) -> Translated<View> {
        if let Some((_, view)) = self.buffers.iter().find(|(known, _)| *known == buffer) {
            return Ok(view.clone());
        }
        self.in_prologue(|t| {
            let binding = t.buffers.len() as i32 + 1;
            let variable =
                t.new_variable((AddressSpace::Storage, Owner::All), element, None, |t, array| {
                    t.global(&format!("buffer{binding}"), |ctx, name| {
                        Global::of(ctx, name, AddressSpace::Storage, array).bound(0, binding)
                    })
                })?;
            let view = View { variable, window: layout(t, t.variables[variable].pointer)? };
            t.buffers.push((buffer, view.clone()));
            Ok(view)
        })
    }

    /// Adds a global to the module, and gives its address.
    pub(super) fn global(&mut self, suffix: &str, make: impl FnOnce(&Context, &str) -> Global) -> Value {
        let global = make(self.ctx(), &format!("{}_{suffix}", self.settings.name));
        let (module, block) = (self.ir.body().id(), self.block);
        self.block = module;
        let global = self.insert(global);
        self.block = self.prologue;
        let address = self.ir.op(global).cast::<GlobalRef<'_>>().expect("it was just made").address();
        let address = self.emit(address);
        self.block = block;
        address
    }

    fn only_global(&mut self, suffix: &'static str, make: impl FnOnce(&Context, &str) -> Global) -> Value {
        let address = self.globals.get(suffix).copied().unwrap_or_else(|| self.global(suffix, make));
        *self.globals.entry(suffix).or_insert(address)
    }

    /// The address of a word of binding 0.
    pub(super) fn word(&mut self, position: usize) -> Value {
        let position = self.int(Type::I32, position as i64);
        self.word_at(position)
    }

    pub(super) fn word_at(&mut self, position: Value) -> Value {
        let words = self.only_global("parameters", |ctx, name| {
            let array = ArrayType::new(ctx, Type::I64, None).expect("an integer is sized data");
            Global::of(ctx, name, AddressSpace::Storage, ctx.ty(array)).bound(0, 0)
        });
        self.emit(opweave_spirv::shader::Element::new(words, position))
    }

    pub(super) fn header(&mut self, field: Header) -> Value {
        let word = self.word(field as usize);
        self.emit(Load::new(word))
    }

    pub(super) fn parameter(&mut self, parameter: Parameter) -> Translated<Value> {
        let position = *self.positions.entry(parameter).or_insert_with(|| {
            self.parameters.push(parameter);
            self.parameters.len() - 1
        });
        let word = self.word(Header::WORDS + position);
        let value = self.emit(Load::new(word));
        self.origins.insert(value, parameter);
        Ok(value)
    }

    fn input(&mut self, suffix: &'static str, value: BuiltinValue) -> Value {
        let address = self.only_global(suffix, |ctx, name| Global::builtin_input(ctx, name, value));
        self.emit(Load::new(address))
    }

    /// The number of this thread in its gang.
    pub(super) fn thread(&mut self) -> Value {
        let thread = self.input("thread", BuiltinValue::LocalInvocationIndex);
        self.resize(thread, Type::I64, false)
    }

    /// The number of this thread, if `gangs` whole gangs come before its own.
    pub(super) fn among_all_threads(&mut self, gangs: Value) -> Value {
        if self.threads() == 1 {
            return gangs;
        }
        let (thread, threads) = (self.thread(), self.constant(self.threads().into()));
        let before = self.multiply(gangs, threads);
        self.add(before, thread)
    }

    pub(super) fn threads(&self) -> u32 {
        self.settings.workgroup.iter().product()
    }

    /// The number of this gang, and how many there are, along all axes together.
    pub(super) fn gang(&mut self) -> [Value; 2] {
        let [mut gang, mut gangs] = [0, 1].map(|number| self.constant(number));
        if self.settings.has_one_gang {
            return [gang, gangs];
        }
        let inputs =
            [self.input("gang", BuiltinValue::WorkgroupId), self.input("gangs", BuiltinValue::NumWorkgroups)];
        for axis in 0..self.settings.axes as i64 {
            let [place, size] = inputs.map(|input| {
                let lane = self.emit(Extract::new(input, vec![axis.into()], Type::I32));
                self.resize(lane, Type::I64, false)
            });
            let before = self.multiply(place, gangs);
            (gang, gangs) = (self.add(gang, before), self.multiply(gangs, size));
        }
        [gang, gangs]
    }
}
