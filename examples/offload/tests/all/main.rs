//! Runs programs on Vulkan. Each binary goes through `spirv-val` first.

mod arithmetic;
mod command_line;
mod devices;
mod lengths;
mod programs;
mod shapes;

use std::fmt::Write;

use opweave::prelude::*;
use opweave_acc::DeviceType;
use opweave_offload::{DIALECT, Program};
use opweave_vulkan::Device;

fn context() -> Context {
    Context::new(&[&DIALECT])
}

fn device() -> Device {
    Device::open().unwrap_or_else(|why| panic!("{why}"))
}

#[track_caller]
fn compile<'c>(ctx: &'c Context, text: &str, device_type: DeviceType, device: &Device) -> Program<'c> {
    let program =
        Ir::parse(ctx, text).and_then(|ir| Program::compile(ir, device_type, Some(device), |_, _| {}));
    let program = program.unwrap_or_else(|errors| panic!("{errors}\n{text}"));
    if let Some(Err(why)) = program.binary().map(opweave_vulkan::validate) {
        panic!("{why}\n{text}");
    }
    program
}

/// Gangs, workers and lanes.
type Shape = [u32; 3];

/// Gives each `acc.parallel` of `text` this shape, or leaves the defaults.
fn with_shape(text: &str, shape: Option<Shape>) -> String {
    let Some([gangs, workers, lanes]) = shape else { return text.into() };
    let mut parts = text.split("acc.parallel ");
    let mut shaped = String::from(parts.next().unwrap());
    for (n, rest) in parts.enumerate() {
        for (name, count) in [("gangs", gangs), ("workers", workers), ("lanes", lanes)] {
            writeln!(shaped, "%{name}{n} = arith.constant {count} : i32").unwrap();
        }
        let clauses = format!(
            "num_gangs({{%gangs{n} : i32}}) num_workers(%workers{n} : i32) vector_length(%lanes{n} : i32)"
        );
        write!(shaped, "acc.parallel {clauses} {rest}").unwrap();
    }
    shaped
}
