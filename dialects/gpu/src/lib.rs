//! MLIR's `gpu` dialect: kernels, what their threads do together, and how a host launches and feeds them.
//!
//! A launch is a *grid* of *blocks* of *threads*, each counted along `x`, `y` and `z`. Blocks may form *clusters*. The
//! threads of a block, also called a *workgroup*, run in *subgroups* of *lanes*.
//!
//! ```
//! use opweave::prelude::*;
//!
//! let ctx = Context::new(&[&opweave_gpu::DIALECT]);
//! let ir = Ir::parse(&ctx, "gpu.module @kernels { gpu.func @idle() kernel { gpu.return } }").unwrap();
//! let function = ir.root().walk().find_map(OpRef::cast::<opweave_gpu::FuncRef>).unwrap();
//! assert!(function.is_kernel());
//! ```

mod asynchronous;
mod attributions;
mod canonical;
mod collective;
mod function;
mod host;
mod ids;
mod launch;
mod launch_func;
mod mapping;
mod matrix;
mod module;
mod objects;
mod sparse;
mod warp;

pub use asynchronous::{AsyncOp, AsyncOpRef, AsyncToken, Wait, WaitRef};
pub use attributions::{AddressSpace, Attributions, DynamicSharedMemory, DynamicSharedMemoryRef};
pub use collective::*;
pub use function::*;
pub use host::*;
pub use ids::*;
pub use launch::*;
pub use launch_func::*;
pub use mapping::*;
pub use matrix::*;
pub use module::*;
pub use objects::*;
use opweave::prelude::*;
use opweave::verify::AttributeOwner;
pub use sparse::*;
pub use warp::*;

/// The `gpu` dialect.
pub static DIALECT: Dialect =
    Dialect::new("gpu").depends_on(&[&opweave_standard::arith::DIALECT]).verifies_attributes(check_attribute);

/// The unit attribute of a module in which kernels are launched by name.
pub const CONTAINER_MODULE: &str = "gpu.container_module";

/// The unit attribute of a function that a host may launch.
pub const KERNEL: &str = "gpu.kernel";

fn check_attribute(op: OpRef<'_>, owner: AttributeOwner, name: &str, value: Attr) -> VerifyResult {
    match name {
        _ if owner != AttributeOwner::Op => {}
        "gpu.known_block_size" | "gpu.known_grid_size" | "gpu.known_cluster_size" => {
            ensure!(
                op,
                ThreeSizes.accepts(op.ctx(), value),
                "needs `{name}` to be {}",
                ThreeSizes.describe()
            );
        }
        CONTAINER_MODULE if value == Attr::UNIT => {
            ensure!(
                op,
                op.is::<opweave::builtin::Module>(),
                "cannot have `{name}`, which is for a `builtin.module`"
            );
        }
        _ => {}
    }
    Ok(())
}

/// The example of an op, as a function with these parameters and lines.
macro_rules! example {
    ($parameters:literal $(, $line:expr)*) => {
        concat!("\n```mlir\nfunc.func @f(", $parameters, ") {\n", $("  ", $line, "\n",)* "  return\n}\n```")
    };
}
use example;
