//! Translates the region of a compute construct to a shader.
//!
//! The source is only read, and the shader is built in a module of its own, so a failure changes nothing.
//!
//! - An `index` becomes an `i64`, a vector becomes pieces of at most four lanes, and a memref becomes a [`View`].
//! - Outside a loop that is spread over lanes, the threads of a gang run *together*: all take the same path and
//!   compute the same values, their variables are in workgroup memory, and one of them does each write, between
//!   barriers. Inside such a loop each thread is on its own.

mod allocation;
mod atomics;
mod build;
mod capture;
mod carried;
mod control;
mod loops;
mod memory;
mod private;
mod transfers;
mod vectors;

use std::collections::HashMap;

use opweave::prelude::*;
use opweave::transforms::Cse;
use opweave_acc::{ComputeClausesRef, DataActionRef};
use opweave_spirv::LowerToSpvIntrinsics;
use opweave_spirv::shader::EntryPoint;
use opweave_standard::func::{Func, Return};

pub(crate) use self::allocation::Size;
use self::allocation::Variable;
pub(crate) use self::capture::{Buffer, Parameter};
use self::memory::View;
use self::private::{Copies, Partial, Reduction};
use crate::plan::Plan;
use crate::variables::{is_atomic, is_copy};

/// How deep regions, calls and recipes may nest. Translation recurses that far.
pub(crate) const MAX_DEPTH: usize = 40;
/// How many ops a kernel may have, once its calls are inlined and its vectors are split.
pub(crate) const MAX_OPS: usize = 1 << 20;

type Translated<T = ()> = Result<T, Diagnostic>;

/// What is fixed for a kernel before it is built.
#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) name: String,
    /// The lanes of a worker, and the workers of a gang.
    pub(crate) workgroup: [u32; 2],
    /// How many axes the grid of gangs has.
    pub(crate) axes: usize,
    pub(crate) has_one_gang: bool,
    pub(crate) workgroup_memory: u32,
    pub(crate) guards_loops: bool,
}

/// A shader, and what the host must give it.
pub(crate) struct Kernel<'c> {
    pub(crate) module: Ir<'c>,
    pub(crate) function: FlatSymbolRef,
    pub(crate) buffers: Vec<Buffer>,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) is_guarded: bool,
    pub(crate) is_divisible: bool,
}

/// The kernel of a construct and, if its gangs reduce, one that combines their results.
pub(crate) fn compile<'s, 'c>(
    source: &'s Ir<'c>,
    plan: &'s Plan<'s>,
    settings: &Settings,
) -> Result<Vec<Kernel<'c>>, Diagnostics> {
    let mut main = Translator::new(source, plan, settings.clone());
    let copies = ComputeClausesRef::of(plan.construct).map(Copies::of_construct).unwrap_or_default();
    plan.scalars.iter().try_for_each(|scalar| main.copy_scalar(scalar))?;
    main.with_copies(&copies, None, |t| t.inline(plan.construct.region(0), &[]).map(drop))?;
    let partials = std::mem::take(&mut main.partials);
    let mut kernels = vec![main.finish()?];
    if !partials.is_empty() {
        let settings =
            Settings { name: format!("{}_combine", settings.name), workgroup: [1, 1], ..settings.clone() };
        let mut last = Translator::new(source, plan, settings);
        partials.iter().try_for_each(|partial| last.combine_partials(partial))?;
        kernels.push(last.finish()?);
    }
    Ok(kernels)
}

/// What a value of the source is in the shader.
#[derive(Clone, Debug)]
enum Item {
    /// A scalar, or the pieces of a vector.
    Data(Vec<Value>),
    Memory(View),
}

struct Translator<'s, 'c> {
    source: &'s Ir<'c>,
    plan: &'s Plan<'s>,
    settings: Settings,
    /// The op that is being translated, which errors point at.
    op: OpRef<'s>,
    depth: usize,
    items: HashMap<Value, Item>,
    /// For the root of each memref that the current branch or loop hands on, its position among the variables.
    carried: HashMap<Value, usize>,

    ir: Ir<'c>,
    /// What all threads run first. It is the place for whatever is made on demand.
    prologue: Block,
    /// The block that ops are added to.
    block: Block,
    /// Whether the threads of a gang run together here, and there is more than one.
    is_together: bool,
    /// Whether this is inside a loop that is spread over lanes.
    is_in_lanes: bool,
    /// The ops of the latest barrier.
    last_barrier: Vec<Op>,
    /// The function's own block, for as long as no op has touched a variable.
    untouched: Option<Block>,
    /// Whether shared `f32` are kept as their bits, since only integers can be atomic.
    stores_bits: bool,
    is_divisible: bool,

    variables: Vec<Variable>,
    /// The bytes in use of a thread's memory and of the workgroup's.
    used_memory: [u64; 2],
    /// The addresses of the globals that are made on demand, by the end of their name.
    globals: HashMap<&'static str, Value>,
    buffers: Vec<(Buffer, View)>,
    parameters: Vec<Parameter>,
    /// Where each is among the `parameters`.
    positions: HashMap<Parameter, usize>,
    /// The values that the host knows too.
    origins: HashMap<Value, Parameter>,
    /// The reductions of the constructs around here, outermost first.
    reductions: Vec<Reduction<'s>>,
    partials: Vec<Partial<'s>>,
}

impl<'s, 'c> Translator<'s, 'c> {
    fn new(source: &'s Ir<'c>, plan: &'s Plan<'s>, settings: Settings) -> Self {
        let mut ir = Ir::new(source.ctx());
        let block = ir.create_block();
        let may_be_atomic = |op: OpRef<'_>| is_atomic(op) || op.is::<opweave_standard::func::Call>();
        Self {
            source,
            plan,
            op: plan.construct,
            depth: 0,
            items: HashMap::new(),
            carried: HashMap::new(),
            prologue: ir.create_block(),
            block,
            ir,
            is_together: settings.workgroup != [1, 1],
            is_in_lanes: false,
            last_barrier: Vec::new(),
            untouched: Some(block),
            stores_bits: plan.construct.walk().any(may_be_atomic),
            is_divisible: false,
            variables: Vec::new(),
            used_memory: [0; 2],
            globals: HashMap::new(),
            buffers: Vec::new(),
            parameters: Vec::new(),
            positions: HashMap::new(),
            origins: HashMap::new(),
            reductions: Vec::new(),
            partials: Vec::new(),
            settings,
        }
    }

    /// Wraps the code in an entry point, tidies and lowers it, and checks that it can be written as SPIR-V.
    fn finish(mut self) -> Result<Kernel<'c>, Diagnostics> {
        if self.ends_in_barrier() {
            self.ir.erase_ops(&self.last_barrier);
        }
        if self.settings.guards_loops {
            self.mask_idle_lanes();
            self.probe_loops()?;
        }
        self.insert(Return::new(Vec::new()));
        let (ctx, [lanes, workers]) = (self.ctx(), self.settings.workgroup);
        let (body, name) = (self.ir.create_region(), SymbolName::new(ctx, &self.settings.name));
        self.ir.move_block(self.prologue, body, None);
        self.ir.inline_block(self.block, self.prologue, None, &[]);
        self.block = self.ir.body().id();
        let function = FlatSymbolRef(name.0);
        let func = self.insert(Func::new(name, FunctionType::default(), body));
        self.ir.set_attr(func, opweave_spirv::emit::PRECISE, Some(Attr::UNIT));
        self.insert(EntryPoint::compute(function, [lanes as i32, workers as i32, 1]));
        let mut module = self.ir;
        let top = module.root().id();
        Greedy::new(&PatternSet::new()).run(&mut module, top)?;
        Pipeline::new().then(LowerToSpvIntrinsics {}).then(Cse).run(&mut module)?;
        opweave_spirv::emit::emit(&module)?;
        Ok(Kernel {
            module,
            function,
            buffers: self.buffers.into_iter().map(|(buffer, _)| buffer).collect(),
            parameters: self.parameters,
            is_guarded: self.settings.guards_loops,
            is_divisible: self.is_divisible,
        })
    }

    fn ctx(&self) -> &'c Context {
        self.source.ctx()
    }

    /// The error for the current op.
    fn refuse(&self, why: impl std::fmt::Display) -> Diagnostic {
        self.op.error(format_args!("cannot be compiled for the device: {why}"))
    }

    /// Runs `work` one level deeper, with `op` as the current op.
    fn at<T>(&mut self, op: OpRef<'s>, work: impl FnOnce(&mut Self) -> Translated<T>) -> Translated<T> {
        let outer = std::mem::replace(&mut self.op, op);
        if self.depth == MAX_DEPTH {
            return Err(self.refuse(format_args!("it is more than {MAX_DEPTH} regions or calls deep")));
        }
        if self.ir.op_capacity() + self.items.len() > MAX_OPS {
            return Err(self.refuse(format_args!("the kernel would have more than {MAX_OPS} operations")));
        }
        self.depth += 1;
        let result = work(self)?;
        (self.op, self.depth) = (outer, self.depth - 1);
        Ok(result)
    }

    /// Translates the ops of a region in place, and gives what its terminator hands back.
    fn inline(&mut self, region: RegionRef<'s>, arguments: &[Item]) -> Translated<Vec<Item>> {
        if region.is_empty() {
            return Ok(Vec::new());
        }
        let block = region.only_block().ok_or_else(|| self.refuse("its region has several blocks"))?;
        if block.arguments().len() > arguments.len() {
            return Err(self.refuse("a region takes more arguments than it can be given"));
        }
        self.items.extend(block.arguments().iter().zip(arguments.iter().cloned()));
        for op in block.ops() {
            if op.has(Traits::TERMINATOR) {
                return self.at(op, |t| {
                    ensure!(
                        op,
                        op.successors().is_empty() && op.has(Traits::PURE),
                        "cannot end a region on the device"
                    );
                    t.items_of(op.operands())
                });
            }
            self.translate(op)?;
        }
        Ok(Vec::new())
    }

    fn translate(&mut self, op: OpRef<'s>) -> Translated {
        // A data op gives another name to a variable, or stands for a copy that its construct makes.
        let is_name =
            op.cast::<DataActionRef<'_>>().is_some_and(|_| is_copy(op) || op.is::<opweave_acc::Cache>());
        if is_name || op.is::<opweave_acc::Bounds>() {
            return Ok(());
        }
        let results = self.at(op, |t| {
            if t.is_together && !t.plan.needs_lanes(op) { t.once_for_gang() } else { t.results() }
        })?;
        self.items.extend(op.results().iter().zip(results));
        Ok(())
    }

    /// Translates the current op.
    fn results(&mut self) -> Translated<Vec<Item>> {
        type Family<'s, 'c> = fn(&mut Translator<'s, 'c>) -> Translated<Option<Vec<Item>>>;
        let families: [Family<'s, 'c>; 6] = [
            Self::arithmetic,
            Self::memory_op,
            Self::control_op,
            Self::atomic_op,
            Self::transfer_op,
            Self::vector_op,
        ];
        for family in families {
            if let Some(results) = family(self)? {
                return Ok(results);
            }
        }
        Err(self.refuse("shaders have no such operation"))
    }
}
