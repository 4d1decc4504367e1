//! Functions, their blocks, and the names of their values.

use std::fmt::{self, Display};

use foldhash::HashMap;
use opweave::prelude::*;

use super::attributes::{convention, dictionary_at, keyword};
use super::constants::unwritable;
use super::lines::Lines;
use super::spelling::{commas, identifier, quoted};
use super::{Emitted, Module, put};
use crate::llvm::intr::{DbgDeclare, DbgLabel, DbgValue, NoAliasScopeDecl};
use crate::llvm::*;

/// How an instruction refers to a value.
enum Operand {
    Local(usize),
    Constant(String),
}

/// A branch to a block that has arguments.
struct Edge<'ir> {
    /// The position of the block that it leaves.
    from: usize,
    /// Which successor it is, if it passes through a block of its own.
    detour: Option<usize>,
    values: Values<'ir>,
}

/// The body that is being written.
pub(super) struct Body<'m, 'ir> {
    pub(super) module: &'m Module<'ir>,
    operands: HashMap<Value, Operand>,
    positions: HashMap<Block, usize>,
    incoming: HashMap<Block, Vec<Edge<'ir>>>,
    /// The edges that have a block of their own, by their branch and position.
    detours: foldhash::HashSet<(Op, usize)>,
}

impl<'ir> Module<'ir> {
    pub(super) fn function(&self, out: &mut String, op: FuncRef<'ir>, lines: &mut Lines) -> Emitted {
        let (signature, is_defined) = (op.signature_type(), !op.body().is_empty());
        out.push_str(if is_defined { "\ndefine" } else { "declare" });
        self.linking(out, *op, op.linkage(), false);
        put!(
            out,
            "{}{}",
            convention(op.convention()),
            self.parameter_attrs(dictionary_at(*op, "res_attrs", 0))
        );
        let parameter = |(index, &ty)| {
            let name = if is_defined { format!(" %v{index}") } else { String::new() };
            format!(
                "{}{}{name}",
                self.types.of(ty),
                self.parameter_attrs(dictionary_at(*op, "arg_attrs", index))
            )
        };
        let mut parameters: Vec<_> = signature.fixed.inputs.iter().enumerate().map(parameter).collect();
        parameters.extend(signature.is_variadic.then(|| "...".into()));
        let (result, name) =
            (self.types.of_result(signature.result()), identifier(self.ctx, '@', op.sym_name()));
        put!(out, " {result} {name}({}){}", commas(&parameters), keyword(op.unnamed_addr()));
        self.function_attrs(out, op);
        if op.body().ops().any(|op| op.name().starts_with(b"llvm.intr.experimental.constrained.")) {
            out.push_str(" strictfp");
        }
        op.options().section().inspect(|section| put!(out, " section {}", quoted(section)));
        op.comdat().filter(|_| is_defined).inspect(|selector| put!(out, " {}", self.comdat(selector)));
        op.options().alignment().filter(|&bytes| bytes > 0).inspect(|bytes| put!(out, " align {bytes}"));
        op.options().garbage_collector().inspect(|collector| put!(out, " gc {}", quoted(collector)));
        if is_defined {
            op.personality()
                .inspect(|&name| put!(out, " personality ptr {}", identifier(self.ctx, '@', name)));
            Body::of(self, op.body())?.write(out, op, lines)?;
        }
        out.push('\n');
        Ok(())
    }
}

/// Whether an op only tells a debugger or the optimizer something that is left out.
fn is_note(op: OpRef<'_>) -> bool {
    op.is::<DbgValue>()
        || op.is::<DbgDeclare>()
        || op.is::<DbgLabel>()
        || op.is::<NoAliasScopeDecl>()
        || op.is::<BlockTag>()
}

impl<'m, 'ir> Body<'m, 'ir> {
    fn of(module: &'m Module<'ir>, region: RegionRef<'ir>) -> Emitted<Self> {
        let (operands, positions, incoming, detours) = Default::default();
        let mut body = Self { module, operands, positions, incoming, detours };
        for (position, block) in region.blocks().enumerate() {
            body.positions.insert(block.id(), position);
            block.arguments().iter().for_each(|argument| body.name(argument));
            for op in block.ops() {
                let Some(result) = op.results().first() else { continue };
                let Some(constant) = module.leaf(op).transpose()? else {
                    body.name(result);
                    continue;
                };
                let text = module.const_text(&constant, op.type_of(result)).ok_or_else(|| unwritable(op))?;
                body.operands.insert(result, Operand::Constant(text));
            }
            block.last_op().map_or(Ok(()), |branch| body.note_edges(branch, position))?;
        }
        Ok(body)
    }

    fn name(&mut self, value: Value) {
        self.operands.insert(value, Operand::Local(self.operands.len()));
    }

    /// A `phi` has one value for each block, so a second edge with other values needs a block of its own.
    fn note_edges(&mut self, branch: OpRef<'ir>, from: usize) -> Emitted {
        let mut direct = HashMap::default();
        for (index, target) in branch.successors().iter().enumerate() {
            let Some(values) = branch.successor_operands(index).filter(|values| !values.is_empty()) else {
                continue;
            };
            let detour = (*direct.entry(target.id()).or_insert(values) != values).then_some(index);
            ensure!(
                branch,
                detour.is_none() || branch.is::<CondBr>() || branch.is::<Switch>(),
                "passes different values to one block"
            );
            self.detours.extend(detour.map(|index| (branch.id(), index)));
            self.incoming.entry(target.id()).or_default().push(Edge { from, detour, values });
        }
        Ok(())
    }

    pub(super) fn value(&self, value: Value) -> impl Display {
        fmt::from_fn(move |f| match self.operands.get(&value) {
            Some(Operand::Local(number)) => write!(f, "%v{number}"),
            Some(Operand::Constant(text)) => f.write_str(text),
            // It is one of several results of an op, and that op is refused.
            None => Ok(()),
        })
    }

    pub(super) fn type_of(&self, value: Value) -> impl Display {
        self.module.types.of(self.module.ir.type_of(value))
    }

    pub(super) fn typed(&self, value: Value) -> impl Display {
        fmt::from_fn(move |f| write!(f, "{} {}", self.type_of(value), self.value(value)))
    }

    /// `label %b1`, for the successor at a position.
    pub(super) fn target(&self, branch: OpRef<'_>, index: usize) -> impl Display {
        let is_detour = self.detours.contains(&(branch.id(), index));
        let block = branch.block().filter(|_| is_detour).unwrap_or_else(|| branch.successors().at(index));
        let label = label(self.positions[&block.id()], is_detour.then_some(index));
        fmt::from_fn(move |f| write!(f, "label %{label}"))
    }

    fn write(&self, out: &mut String, function: FuncRef<'ir>, lines: &mut Lines) -> Emitted {
        let scope = lines.begin(function);
        scope.inspect(|scope| put!(out, " !dbg !{}", scope.node));
        out.push_str(" {\n");
        for (position, block) in function.body().blocks().enumerate() {
            put!(out, "b{position}:\n");
            if position > 0 {
                self.phis(out, block);
            }
            for op in block.ops().filter(|&op| !is_note(op)) {
                match op.results().first().filter(|&result| !op.type_of(result).is::<VoidType>(op.ctx())) {
                    Some(result) if matches!(self.operands[&result], Operand::Constant(_)) => continue,
                    Some(result) => put!(out, "  {} = ", self.value(result)),
                    None => out.push_str("  "),
                }
                self.instruction(out, op).and(self.module.types.check(op))?;
                scope.inspect(|&scope| lines.attach(out, scope, op));
                out.push('\n');
            }
            block.last_op().inspect(|&branch| self.write_detours(out, branch, position));
        }
        out.push('}');
        Ok(())
    }

    fn phis(&self, out: &mut String, block: BlockRef<'_>) {
        let edges = self.incoming.get(&block.id()).map_or(&[][..], Vec::as_slice);
        for (index, argument) in block.arguments().iter().enumerate() {
            put!(out, "  {} = phi {}", self.value(argument), self.type_of(argument));
            for (position, Edge { from, detour, values }) in edges.iter().enumerate() {
                let comma = if position == 0 { "" } else { "," };
                put!(out, "{comma} [ {}, %{} ]", self.value(values.at(index)), label(*from, *detour));
            }
            out.push('\n');
        }
    }

    fn write_detours(&self, out: &mut String, branch: OpRef<'_>, from: usize) {
        for (index, target) in branch.successors().iter().enumerate() {
            if self.detours.contains(&(branch.id(), index)) {
                put!(out, "{}:\n  br label %b{}\n", label(from, Some(index)), self.positions[&target.id()]);
            }
        }
    }
}

fn label(block: usize, detour: Option<usize>) -> impl Display {
    fmt::from_fn(move |f| match detour {
        Some(index) => write!(f, "b{block}.{index}"),
        None => write!(f, "b{block}"),
    })
}
