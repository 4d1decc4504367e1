//! Compiles a function with OpenACC constructs, and runs it on Vulkan.
//!
//! The compute constructs become shaders. The code around them is interpreted, with the dialects' folders as its
//! arithmetic.

mod arguments;
mod data;
mod interpreter;
mod launch;
mod memory;
mod memref;
mod presence;

use opweave::prelude::*;
use opweave_acc::{DeviceType, SpecializeDeviceType};
use opweave_kernel::ConvertAccToShader;
pub use opweave_kernel::DIALECT;
use opweave_spirv::shader::EntryPoint;
use opweave_standard::func::FuncRef;
use opweave_vector::LowerVectorMask;
use opweave_vulkan::Device;

pub use crate::arguments::fix_workgroup_sizes;
use crate::interpreter::{Datum, Interpreter};
pub use crate::launch::Dispatch;

/// A module whose compute constructs have been compiled.
pub struct Program<'c> {
    ir: Ir<'c>,
    binary: Option<Vec<u32>>,
}

/// What a run did.
pub struct Outcome {
    /// What each memref argument holds afterwards, as a dense tensor.
    pub memrefs: Vec<Attr>,
    /// The kernels that ran, in order.
    pub dispatches: Vec<Dispatch>,
}

impl<'c> Program<'c> {
    /// Compiles for the limits of `device`, or for those that Vulkan guarantees. `observe` gets the name and the IR of each stage.
    pub fn compile(
        mut ir: Ir<'c>,
        device_type: DeviceType,
        device: Option<&Device>,
        mut observe: impl FnMut(&str, &Ir<'_>),
    ) -> Result<Self, Diagnostics> {
        let mut convert = ConvertAccToShader::default();
        if let Some(device) = device {
            let limits = device.limits();
            let threads =
                limits.max_compute_work_group_invocations.min(limits.max_compute_work_group_size[0]);
            convert.max_threads = threads.min(1024) as u16;
            convert.workgroup_memory = limits.max_compute_shared_memory_size;
            convert.guard_loops = device.is_cpu();
        }
        let root = ir.root().id();
        // A size that is worked out from constants must be a constant itself to shape a workgroup.
        Greedy::new(&PatternSet::new()).run(&mut ir, root)?;
        observe("fold", &ir);
        let passes: [&dyn Pass; 3] = [&SpecializeDeviceType { device_type }, &LowerVectorMask {}, &convert];
        for pass in passes {
            pass.run(&mut ir, root)?;
            ir.verify()?;
            observe(pass.schema().name, &ir);
        }
        let has_kernels = ir.body().ops().any(OpRef::is::<EntryPoint>);
        let binary = has_kernels.then(|| opweave_spirv::emit::emit(&ir)).transpose()?;
        Ok(Self { ir, binary })
    }

    /// The SPIR-V of all kernels, if there is one.
    pub fn binary(&self) -> Option<&[u32]> {
        self.binary.as_deref()
    }

    /// Calls the function `entry`. An argument is a number, or for a memref a dense tensor.
    pub fn run(&self, device: &Device, entry: &str, arguments: &[Attr]) -> Result<Outcome, Diagnostic> {
        let function = self.function(entry)?;
        let arguments = arguments::read(function, arguments)?;
        let mut interpreter = Interpreter::new(&self.ir, self.binary().unwrap_or_default(), device);
        interpreter.call(function, arguments.clone())?;
        let memrefs = arguments.iter().filter_map(|argument| match argument {
            Datum::Memory(memref) => Some(memref.to_dense(self.ir.ctx())),
            _ => None,
        });
        Ok(Outcome { memrefs: memrefs.collect(), dispatches: interpreter.dispatches })
    }

    fn function(&self, name: &str) -> Result<FuncRef<'_>, Diagnostic> {
        let (ctx, functions) = (self.ir.ctx(), self.ir.body().ops().filter_map(OpRef::cast::<FuncRef<'_>>));
        let name_of =
            |function: FuncRef<'_>| std::str::from_utf8(function.sym_name().text(ctx)).unwrap_or_default();
        functions.clone().find(|&function| name_of(function) == name).ok_or_else(|| {
            Diagnostic::at(None, format_args!("there is no function `{name}`"))
                .suggest(name, functions.map(name_of))
        })
    }
}
