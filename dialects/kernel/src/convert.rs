//! `--convert-acc-to-shader`

use std::collections::{BTreeSet, HashMap};
use std::ops::Bound;

use opweave::ir::Mapping;
use opweave::prelude::*;
use opweave_acc::{
    ComputeClausesRef, DeviceType, KernelsRef, LaunchSizesRef, LoopRef, ParallelRef, SpecializeDeviceType,
};
use opweave_vector::LowerVectorMask;

use crate::device::{self, Buffer, Settings};
use crate::host;
use crate::plan::{Gangs, Plan};

/// The most gangs by default if each needs memory in a buffer.
const GANGS_WITH_SCRATCH: i64 = 8;

/// Outlines each `acc.parallel`, `acc.serial` and `acc.kernels` as a compute shader, and launches that in its place.
#[derive(Pass)]
#[pass(name = "convert-acc-to-shader", dialect = "kernel")]
pub struct ConvertAccToShader {
    /// The device to resolve clauses for, where that has not been done.
    pub device_type: DeviceType,
    /// The gangs of a construct that asks for no number, if it can use more than one.
    pub default_gangs: u16,
    /// The threads of a gang, for a construct that asks for no number and has a loop for them.
    pub default_threads: u16,
    /// The most threads that a workgroup can have; Vulkan guarantees 128. A construct that asks for more gets fewer.
    pub max_threads: u16,
    /// The bytes of memory that a workgroup can have; Vulkan guarantees 16,384.
    pub workgroup_memory: u32,
    /// Whether kernels notice that the driver cut a loop short, as lavapipe does after 65,535 iterations.
    pub guard_loops: bool,
}

impl Default for ConvertAccToShader {
    fn default() -> Self {
        Self {
            device_type: DeviceType::Star,
            default_gangs: 256,
            default_threads: 128,
            max_threads: 128,
            workgroup_memory: 16384,
            guard_loops: false,
        }
    }
}

impl Pass for ConvertAccToShader {
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        SpecializeDeviceType { device_type: self.device_type }.run(ir, root)?;
        LowerVectorMask {}.run(ir, root)?;
        let (mut constructs, mut walk) = (Vec::new(), ir.op(root).walk());
        while let Some(op) = walk.next() {
            if ComputeClausesRef::of(op).is_some() {
                constructs.push(op.id());
                walk.skip_contents();
            }
        }
        let (mut errors, mut names) = (Vec::new(), Names::default());
        for (number, construct) in constructs.into_iter().enumerate() {
            errors.extend(
                self.convert(ir, root, construct, number, &mut names)
                    .err()
                    .iter()
                    .flat_map(|errors| errors.to_vec()),
            );
        }
        Diagnostics::check(errors)
    }
}

impl ConvertAccToShader {
    /// Changes nothing unless the whole construct compiles.
    fn convert<'c>(
        &self,
        ir: &mut Ir<'c>,
        root: Op,
        construct: Op,
        number: usize,
        names: &mut Names<'c>,
    ) -> PassResult {
        let op = ir.op(construct);
        let Some((owner, module)) = op
            .ancestors()
            .take_while(|outer| outer.id() != root)
            .find_map(|outer| Some((outer, outer.parent().filter(|up| up.has(Traits::SYMBOL_TABLE))?)))
        else {
            return Err(op.error("can be outlined only by a pass on a module").into());
        };
        let plan = Plan::new(op);
        let mut gangs = self.gangs(&plan)?;
        let settings = Settings {
            name: names.fresh(ir.ctx(), module, owner, number),
            workgroup: self.workgroup(&plan)?,
            axes: gangs.len(),
            has_one_gang: gangs.iter().all(|&count| count == Mixed::Static(1)),
            workgroup_memory: self.workgroup_memory,
            guards_loops: self.guard_loops,
        };
        let kernels = device::compile(ir, &plan, &settings)?;
        let is_asked = sizes(op).is_some_and(|sizes| !sizes.num_gangs().is_empty());
        if !is_asked && kernels[0].buffers.iter().any(|buffer| matches!(buffer, Buffer::Scratch { .. })) {
            gangs[0] = gangs[0].as_static().map_or(gangs[0], |count| count.min(GANGS_WITH_SCRATCH).into());
        }
        let owner = owner.id();
        for kernel in &kernels {
            let ops = kernel.module.body().ops().map(OpRef::id);
            for op in ir.import_ops(&kernel.module, ops, &mut Mapping::default()) {
                ir.move_before(op, owner);
            }
        }
        host::replace(ir, construct, &gangs, &kernels);
        Ok(())
    }

    /// The gangs along each axis.
    fn gangs(&self, plan: &Plan<'_>) -> Result<Vec<Mixed>, Diagnostic> {
        let op = plan.construct;
        let asked = sizes(op).and_then(|sizes| sizes.num_gangs().get(DeviceType::None));
        let counts = asked
            .into_iter()
            .flatten()
            .map(|count| Ok(positive(op, count, "gangs")?.map_or(count.into(), Mixed::from)));
        let counts = counts.collect::<Result<Vec<_>, Diagnostic>>()?;
        Ok(match plan.gangs {
            Gangs::Asked | Gangs::Any if !counts.is_empty() => counts,
            Gangs::Any => vec![i64::from(self.default_gangs.max(1)).into()],
            _ => vec![1.into()],
        })
    }

    /// The lanes of a worker, and the workers of a gang. A workgroup's size is part of the shader, so a number
    /// that is no constant counts as not given.
    fn workgroup(&self, plan: &Plan<'_>) -> Result<[u32; 2], Diagnostic> {
        /// The lanes of a worker if only workers are asked for, and the most workers that every device has.
        const LANES: i64 = 32;
        const MAX_WORKERS: i64 = 128;
        let (op, default) = (plan.construct, DeviceType::None);
        let Some(sizes) = sizes(op) else { return Ok([1, 1]) };
        let loops = || op.walk().filter_map(OpRef::cast::<LoopRef<'_>>);
        let lanes =
            sizes.vector_length().get(default).or_else(|| loops().find_map(|op| op.vector().get(default)?));
        let workers =
            sizes.num_workers().get(default).or_else(|| loops().find_map(|op| op.worker().get(default)?));
        let lanes = lanes.map_or(Ok(None), |count| positive(op, count, "vector lanes"))?;
        let workers = workers.map_or(Ok(None), |count| positive(op, count, "workers"))?;
        let usual_lanes = match workers {
            _ if !plan.needs_lanes(op) => 1,
            Some(_) => LANES,
            None => self.default_threads.into(),
        };
        let most = i64::from(self.max_threads.max(1));
        let lanes = lanes.unwrap_or(usual_lanes).clamp(1, most);
        Ok([lanes, workers.unwrap_or(1).min(most / lanes).min(MAX_WORKERS)].map(|count| count as u32))
    }
}

fn sizes(op: OpRef<'_>) -> Option<LaunchSizesRef<'_>> {
    op.cast().map(ParallelRef::sizes).or_else(|| op.cast().map(KernelsRef::sizes))
}

/// The number that `count` is, if it is a constant.
fn positive(op: OpRef<'_>, count: Value, what: &str) -> Result<Option<i64>, Diagnostic> {
    match op.int_of(count) {
        Some(count @ ..1) => Err(op.error(format_args!("cannot run on {count} {what}"))),
        count => Ok(count),
    }
}

/// The names of the symbols of each module that has a construct.
#[derive(Default)]
struct Names<'c>(HashMap<Op, BTreeSet<&'c [u8]>>);

impl<'c> Names<'c> {
    /// A name for a kernel of `owner` that no symbol of `module` begins with.
    fn fresh(&mut self, ctx: &'c Context, module: OpRef<'_>, owner: OpRef<'_>, number: usize) -> String {
        let text = |name: Name| &**name.text(ctx);
        let all = || module.region(0).ops().filter_map(OpRef::symbol_name).map(text).collect();
        let taken = self.0.entry(module.id()).or_insert_with(all);
        let owner = owner.symbol_name().map_or("acc".into(), |name| name.text(ctx).to_string());
        let mut name = format!("{}_kernel{number}", owner.replace('\0', "_"));
        let begins_one = |start: &[u8]| {
            let mut later = taken.range::<[u8], _>((Bound::Included(start), Bound::Unbounded));
            later.next().is_some_and(|symbol| symbol.starts_with(start))
        };
        while begins_one(name.as_bytes()) {
            name.push('_');
        }
        taken.insert(text(Name::new(ctx, &name)));
        name
    }
}
