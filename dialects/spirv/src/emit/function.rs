//! Writes functions and calls, and records what each function reaches.

use std::ops::Range;

use opweave::prelude::*;
use opweave_standard::func::{Func, FuncRef};
use smallvec::SmallVec;
use spirv::{FunctionControl, Op, Word};

use super::{EmitResult, Writer};
use crate::shader::{AddressSpace, Layout, PointerType, SamplerType, Stage, TextureType};

/// SPIR-V's limit on the parameters of a function.
const MAX_PARAMETERS: usize = 255;
/// SPIR-V's limit on local variables.
const MAX_LOCALS: u32 = 524_287;

pub(super) struct Function {
    pub(super) func: Id<Func>,
    pub(super) id: Word,
    /// Where its references lie, once it is written.
    pub(super) references: Range<usize>,
    /// How many calls of it there are.
    pub(super) callers: usize,
    /// The last entry point that was found to reach it.
    pub(super) reached_by: Option<usize>,
}

/// What in a function matters to the entry points that reach it.
#[derive(Clone, Copy)]
pub(super) enum Reference {
    /// A call, and the position of its callee.
    Call(opweave::ir::Op, usize),
    /// The position of a variable.
    Variable(usize),
    /// An op that only this stage may run.
    Restriction(opweave::ir::Op, Stage),
    /// The function is [`PRECISE`](super::PRECISE).
    Precision,
}

impl<'ir> Writer<'ir> {
    /// Runs `write` with errors reported at `op`.
    pub(super) fn at<T>(
        &mut self,
        op: OpRef<'ir>,
        write: impl FnOnce(&mut Self) -> EmitResult<T>,
    ) -> EmitResult<T> {
        let outer = std::mem::replace(&mut self.op, op);
        let written = write(self)?;
        self.check_limits()?;
        self.op = outer;
        Ok(written)
    }

    /// The position of a function or variable. The first time, `declare` gives it.
    pub(super) fn reach(
        &mut self,
        name: Name,
        declare: impl FnOnce(&mut Self, OpRef<'ir>) -> EmitResult<usize>,
    ) -> EmitResult<usize> {
        let symbol = *self
            .tables
            .symbols
            .get(&name)
            .ok_or_else(|| self.refuse("its symbol is not in the outermost module"))?;
        if let Some(position) = symbol.position {
            return Ok(position);
        }
        let position = declare(self, self.ir.op(symbol.op))?;
        self.tables.symbols.entry(name).and_modify(|symbol| symbol.position = Some(position));
        Ok(position)
    }

    /// The position of a function, which is then written in its turn.
    pub(super) fn reach_function(&mut self, name: Name) -> EmitResult<usize> {
        self.reach(name, |w, op| {
            let func = op.cast().map(FuncRef::id).ok_or_else(|| w.refuse("it needs a `func.func`"))?;
            let id = w.fresh_id();
            w.tables.functions.push(Function { func, id, references: 0..0, callers: 0, reached_by: None });
            Ok(w.tables.functions.len() - 1)
        })
    }

    /// Says that only entry points of `stage` may reach the current op.
    pub fn restrict_to(&mut self, stage: Stage) {
        self.tables.references.push(Reference::Restriction(self.op.id(), stage));
    }

    /// Checks that a function can return, or control flow can choose, a value of this type.
    pub(super) fn expect_data(&self, ty: Type) -> EmitResult {
        match Layout::of(self.ctx(), ty) {
            Some(layout) if layout.is_sized() => Ok(()),
            _ if self.lanes(ty).is_ok() => Ok(()),
            _ => {
                Err(self
                    .refuse(format_args!("`{}` is no plain data that could be passed on", self.op.show(ty))))
            }
        }
    }

    fn result_type(&mut self, results: &[Type]) -> EmitResult<Word> {
        match *results {
            [] => Ok(self.merged_type(Op::TypeVoid, &[])),
            [result] => self.expect_data(result).and_then(|()| self.ty(result)),
            _ => Err(self.refuse("a function has at most one result")),
        }
    }

    fn parameter_type(&mut self, ty: Type) -> EmitResult<Word> {
        let ctx = self.ctx();
        match ty.get::<PointerType>(ctx) {
            Some(pointer) if pointer.space.can_be_passed() => {}
            Some(_) => {
                return Err(self.needs_lowering("it takes a pointer to a buffer, an input or an output"));
            }
            None if ty.is::<TextureType>(ctx) || ty.is::<SamplerType>(ctx) => {}
            None => self.expect_data(ty)?,
        }
        self.ty(ty)
    }

    /// An error about something that the lowering removes.
    pub(super) fn needs_lowering(&self, why: &str) -> Diagnostic {
        self.refuse(why).note("run `--lower-to-spv-intrinsics` first")
    }

    /// Starts a function up to its first label. `signature` is its result type, and then that of each parameter.
    pub(super) fn begin_function(&mut self, id: Word, signature: &[Word], parameters: &[Word]) {
        let ty = self.merged_type(Op::TypeFunction, signature);
        self.out.code.push(Op::Function, [signature[0], id, FunctionControl::NONE.bits(), ty], &[]);
        for (&ty, &id) in signature[1..].iter().zip(parameters) {
            self.out.code.push(Op::FunctionParameter, [ty, id], &[]);
        }
        self.label = self.fresh_id();
        self.out.code.push(Op::Label, [self.label], &[]);
    }

    pub(super) fn end_function(&mut self) {
        self.out.code.words.append(&mut self.out.body.words);
        self.out.code.push(Op::FunctionEnd, [], &[]);
    }

    fn write_function(&mut self, func: FuncRef<'ir>, id: Word) -> EmitResult {
        let block =
            func.body().only_block().ok_or_else(|| self.refuse("it needs a body of exactly one block"))?;
        if block.arguments().len() > MAX_PARAMETERS {
            return Err(self.refuse("a function has at most 255 parameters"));
        }
        let mut signature =
            SmallVec::<[Word; 8]>::from_elem(self.result_type(&func.function_type().results)?, 1);
        for parameter in block.arguments() {
            signature.push(self.parameter_type(self.ir.type_of(parameter))?);
            let id = self.fresh_id();
            self.define(parameter, id);
        }
        self.name(id, func.sym_name());
        self.is_precise =
            func.discardable_attrs().iter().any(|(name, _)| name.text(func.ctx()) == super::PRECISE);
        self.tables.references.extend(self.is_precise.then_some(Reference::Precision));
        self.begin_function(id, &signature, &self.ids(block.arguments()));
        self.ops(block.ops())?;
        self.end_function();
        Ok(())
    }

    /// Writes the functions that have been reached, and those that they reach.
    pub(super) fn write_functions(&mut self) -> EmitResult {
        while let Some(&Function { func, id, .. }) = self.tables.functions.get(self.function) {
            let (func, start) = (self.ir.get(func), self.tables.references.len());
            self.at(*func, |w| w.write_function(func, id))?;
            self.tables.functions[self.function].references = start..self.tables.references.len();
            self.function += 1;
        }
        self.write_routines()?;
        self.write_demotion()?;
        self.check_limits()
    }

    /// Calls a function of the module, and gives the id of its result.
    pub fn call(&mut self, callee: Name, arguments: Values<'_>) -> EmitResult<Word> {
        if !arguments.iter().all(|argument| crate::shader::can_be_passed(self.ir.value(argument), self.ctx()))
        {
            return Err(self.needs_lowering("it passes a pointer to a buffer or to a part of a variable"));
        }
        let position = self.reach_function(callee)?;
        self.tables.references.push(Reference::Call(self.op.id(), position));
        self.tables.functions[position].callers += 1;
        let Function { func, id: function, .. } = self.tables.functions[position];
        let (ty, id) = (self.result_type(&self.ir.get(func).function_type().results)?, self.fresh_id());
        self.out.body.push(Op::FunctionCall, [ty, id, function], &self.ids(arguments));
        Ok(id)
    }

    /// Declares a variable of the current function, and gives the id of its address.
    pub fn local_variable(&mut self, pointer: Type, init: Option<Word>) -> EmitResult<Word> {
        self.locals += 1;
        if self.locals > MAX_LOCALS {
            return Err(self.refuse("a module has at most 524287 local variables"));
        }
        let (ty, id) = (self.ty(pointer)?, self.fresh_id());
        // An initializer applies once in each call, so it will not do inside a loop.
        let initializer = init.filter(|&init| self.exits.depth == 0 && self.is_constant(init));
        let class = super::types::storage_class(AddressSpace::Function);
        self.out.code.push(Op::Variable, [ty, id, class], initializer.as_slice());
        init.filter(|_| initializer.is_none()).inspect(|&init| self.instruction(Op::Store, &[id, init]));
        Ok(id)
    }
}
