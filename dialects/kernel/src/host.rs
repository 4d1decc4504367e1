//! The host's side of a compute construct: its data and the launches of its kernels.

use std::collections::HashMap;

use opweave::prelude::*;
use opweave_acc::{self as acc, ComputeClausesRef, DataClause, DataDefault, Transfer};
use opweave_standard::arith::{AndI, Constant, IndexCast, MaxSI, MinSI, MulI, XOrI};
use opweave_standard::memref::{Alloc, Dealloc, DimOp, ExtractStridedMetadata, Load};

use crate::Launch;
use crate::device::{Buffer, Kernel, Parameter, Size};
use crate::implicit::is_scalar;
use crate::variables::is_copy;

/// The most workgroups along an axis that every device can run.
const MAX_GANGS: i64 = 65535;

/// What happens to a buffer after the launches.
enum Exit {
    CopyOut(Value),
    Delete(DataClause),
    Free(Value),
}

struct Host<'a, 'c> {
    b: Builder<'a, 'c>,
    construct: Op,
    /// The gangs along all axes together.
    gangs: Value,
    buffers: HashMap<Buffer, Value>,
    /// The data that no clause names.
    implied: Vec<(Value, Exit)>,
}

/// Replaces a construct by launches of its kernels, in an `acc.data` that takes over its data clauses.
pub(crate) fn replace(ir: &mut Ir<'_>, construct: Op, gangs: &[Mixed], kernels: &[Kernel<'_>]) {
    let location = ir.op(construct).location();
    let mut b = Builder::before(ir, construct);
    b.location = location;
    let grid: Vec<_> = gangs.iter().map(|&count| gang_count(&mut b, count)).collect();
    let gangs = grid[1..].iter().fold(grid[0], |product, &count| b.emit(MulI::new(product, count)));
    let mut host = Host { b, construct, gangs, buffers: HashMap::new(), implied: Vec::new() };
    let condition = host.condition();
    let mut launches = Vec::new();
    for kernel in kernels {
        launches.push(Launch {
            function: kernel.function,
            gangs: if launches.is_empty() { grid.clone() } else { vec![index(&mut host.b, 1)] },
            buffers: kernel.buffers.iter().map(|buffer| host.buffer(buffer)).collect(),
            parameters: kernel.parameters.iter().map(|&parameter| host.parameter(parameter)).collect(),
            condition,
            guarded: kernel.is_guarded,
            divisible: kernel.is_divisible,
        });
    }
    host.finish(launches, condition);
}

fn index(b: &mut Builder<'_, '_>, number: i64) -> Value {
    b.emit(Constant::int(b.ctx(), Type::INDEX, number))
}

fn as_index(b: &mut Builder<'_, '_>, number: Value) -> Value {
    if b.type_of(number) == Type::INDEX { number } else { b.emit(IndexCast::new(number, Type::INDEX)) }
}

fn gang_count(b: &mut Builder<'_, '_>, count: Mixed) -> Value {
    let Some(count) = count.as_value() else {
        return index(b, count.as_static().unwrap_or(1).min(MAX_GANGS));
    };
    let count = as_index(b, count);
    let [least, most] = [1, MAX_GANGS].map(|bound| index(b, bound));
    let count = b.emit(MaxSI::new(count, least));
    b.emit(MinSI::new(count, most))
}

impl Host<'_, '_> {
    fn clauses(&self) -> ComputeClausesRef<'_> {
        ComputeClausesRef::of(self.b.op(self.construct)).expect("only compute constructs are outlined")
    }

    /// Whether the construct works on the device's memory, if that is in doubt.
    fn condition(&mut self) -> Option<Value> {
        let (clauses, ctx) = (self.clauses(), self.b.ctx());
        let (condition, on_self, is_local) =
            (clauses.condition(), clauses.self_condition(), clauses.on_self());
        if is_local {
            return Some(self.b.emit(Constant::int(ctx, Type::I1, 0)));
        }
        let Some(on_self) = on_self else { return condition };
        let yes = self.b.emit(Constant::int(ctx, Type::I1, 1));
        let elsewhere = self.b.emit(XOrI::new(on_self, yes));
        Some(condition.map_or(elsewhere, |condition| self.b.emit(AndI::new(condition, elsewhere))))
    }

    fn buffer(&mut self, buffer: &Buffer) -> Value {
        if let Some(&known) = self.buffers.get(buffer) {
            return known;
        }
        let ctx = self.b.ctx();
        let value = match *buffer {
            Buffer::Variable(var) if self.has_clause(var) => var,
            Buffer::Variable(var) => self.imply_clause(var),
            Buffer::HostValue(var) => {
                let ty = self.b.type_of(var);
                self.b.emit(acc::FirstprivateMap::new(var, ty.element(ctx), ty))
            }
            Buffer::Partials { element, ref per_gang, .. }
            | Buffer::Scratch { element, ref per_gang, .. } => {
                let size = per_gang.iter().fold(self.gangs, |product, &size| {
                    let factor = match size {
                        Size::Fixed(size) => index(&mut self.b, size),
                        Size::Given(parameter) => self.parameter(parameter),
                    };
                    let factor = as_index(&mut self.b, factor);
                    self.b.emit(MulI::new(product, factor))
                });
                let var = self
                    .b
                    .emit(Alloc::new(vec![size], Type::memref(ctx, &[opweave::types::DYNAMIC], element)));
                let value =
                    self.b.emit(acc::Create { transfer: implicit(), ..acc::Create::new(var, element) });
                self.implied.push((value, Exit::Free(var)));
                value
            }
        };
        self.buffers.insert(buffer.clone(), value);
        value
    }

    fn has_clause(&self, var: Value) -> bool {
        self.b.defined_by::<acc::DataActionRef<'_>>(var).is_some()
    }

    /// Gives a shared variable the clause that OpenACC implies. If it is present, that only counts a reference.
    fn imply_clause(&mut self, var: Value) -> Value {
        let (op, ty, ctx) = (self.b.op(self.construct), self.b.type_of(var), self.b.ctx());
        let default = self
            .clauses()
            .data_default()
            .or_else(|| op.ancestors().find_map(|outer| outer.cast::<acc::DataRef<'_>>()?.data_default()));
        let (value, exit) = if default == Some(DataDefault::Present) && !is_scalar(&self.b, var) {
            let present = acc::Present { transfer: implicit(), ..acc::Present::new(var, ty.element(ctx)) };
            (self.b.emit(present), Exit::Delete(DataClause::Present))
        } else {
            let copyin = acc::Copyin::new(var, ty.element(ctx));
            (
                self.b.emit(acc::Copyin { transfer: implicit(), clause: DataClause::Copy, ..copyin }),
                Exit::CopyOut(var),
            )
        };
        self.implied.push((value, exit));
        value
    }

    fn parameter(&mut self, parameter: Parameter) -> Value {
        match parameter {
            Parameter::Scalar(value) => value,
            Parameter::Content(memref) => self.b.emit(Load::new(memref, Vec::new())),
            Parameter::Gangs => self.gangs,
            Parameter::Size(memref, dim) => {
                let dim = index(&mut self.b, dim as i64);
                self.b.emit(DimOp::new(memref, dim, Default::default()))
            }
            Parameter::Offset(memref) => self.metadata(memref, None),
            Parameter::Stride(memref, dim) => self.metadata(memref, Some(dim)),
        }
    }

    /// The stride of a dimension, or the offset.
    fn metadata(&mut self, memref: Value, dim: Option<usize>) -> Value {
        let op = self.b.insert(ExtractStridedMetadata::new(memref, Default::default()));
        dim.map_or(self.b.get(op).offset(), |dim| self.b.get(op).strides().at(dim))
    }

    fn finish(mut self, launches: Vec<Launch>, condition: Option<Value>) {
        let data: Vec<_> =
            self.clauses().data().iter().chain(self.implied.iter().map(|&(value, _)| value)).collect();
        let Self { b, construct, implied, .. } = &mut self;
        let launch = |b: &mut Builder<'_, '_>| launches.into_iter().for_each(|launch| _ = b.insert(launch));
        if data.is_empty() {
            launch(b);
        } else {
            let body = b.build_region(&[], |b, _| {
                launch(b);
                b.insert(acc::Terminator {});
            });
            b.insert(acc::Data { condition, ..acc::Data::new(data, body) });
        }
        for (value, exit) in implied.drain(..) {
            let delete = |clause| acc::Delete { transfer: implicit(), clause, ..acc::Delete::new(value) };
            match exit {
                Exit::CopyOut(var) => {
                    let copyout = acc::Copyout::new(value, var, b.type_of(var).element(b.ctx()));
                    b.insert(acc::Copyout { transfer: implicit(), clause: DataClause::Copy, ..copyout });
                }
                Exit::Delete(clause) => _ = b.insert(delete(clause)),
                Exit::Free(var) => _ = (b.insert(delete(DataClause::Create)), b.insert(Dealloc::new(var))),
            }
        }
        let operands = b.op(*construct).walk().flat_map(|op| op.operands());
        let copies: Vec<_> = operands
            .filter_map(|value| b.value(value).defining_op())
            .filter(|&op| is_copy(op))
            .map(OpRef::id)
            .collect();
        b.erase(*construct);
        for copy in copies {
            if b.contains(copy) && b.op(copy).is_unused() {
                b.erase(copy);
            }
        }
    }
}

fn implicit() -> Transfer {
    Transfer { implicit: true, ..Transfer::default() }
}
