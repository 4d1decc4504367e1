//! A binary asks no more of a device than it has.

use opweave::prelude::*;
use opweave_acc::DeviceType;
use opweave_offload::Program;
use opweave_spirv::spirv::{Capability, ExecutionMode, Op as Opcode};

use crate::{context, device};

/// Asks for more lanes and more workgroup memory than Vulkan guarantees.
const GREEDY: &str = "
func.func @f(%y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 4097 : index
  acc.parallel vector_length(%n : index) {
    %table = memref.alloca() : memref<4097xi32>
    acc.loop vector control(%i : index) = (%c0 : index) to (%n : index) step (%c1 : index) {
      %x = memref.load %y[%i] : memref<?xi32>
      memref.store %x, %table[%i] : memref<4097xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    %first = memref.load %table[%c0] : memref<4097xi32>
    memref.store %first, %y[%c1] : memref<?xi32>
    acc.yield
  }
  return
}";

/// The binary and the last stage of a program that is compiled for no particular device.
fn compile_for_any(text: &str) -> (Vec<u32>, String) {
    let (ctx, mut last) = (context(), String::new());
    let ir = Ir::parse(&ctx, text).unwrap();
    let program = Program::compile(ir, DeviceType::Star, None, |_, ir| last = ir.to_string()).unwrap();
    (program.binary().unwrap().to_vec(), last)
}

/// Where the three sizes of a workgroup are.
fn local_size(words: &[u32]) -> usize {
    let is_it = |words: &[u32]| {
        words[0] == (6 << 16 | Opcode::ExecutionMode as u32) && words[2] == ExecutionMode::LocalSize as u32
    };
    words.windows(6).position(is_it).unwrap() + 3
}

#[test]
fn the_default_limits_are_those_that_vulkan_guarantees() {
    let (words, text) = compile_for_any(GREEDY);
    assert_eq!(words[local_size(&words)..][..3], [128, 1, 1]);
    assert!(!text.contains("kernel0_shared"), "{text}");
    let (_, text) = compile_for_any(&GREEDY.replace("4097", "4096"));
    assert!(text.contains("kernel0_shared"), "{text}");
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn what_a_device_lacks_is_refused() {
    let (device, (words, _)) = (device(), compile_for_any(GREEDY));
    let refusal = |change: &dyn Fn(&mut Vec<u32>)| {
        let mut words = words.clone();
        change(&mut words);
        device.kernel(&words, "f_kernel0", &[]).err().expect("it must be refused").to_string()
    };
    let declaring = |capability: u32| {
        refusal(&|words| _ = words.splice(5..5, [2 << 16 | Opcode::Capability as u32, capability]))
    };
    assert!(declaring(Capability::RayTracingKHR as u32).ends_with("the SPIR-V capability RayTracingKHR"));
    assert!(declaring(Capability::Int64Atomics as u32).ends_with("the SPIR-V capability Int64Atomics"));
    assert!(declaring(999_999).ends_with("the SPIR-V capability 999999"));
    assert!(refusal(&|words| words[1] = 0x0001_0900).ends_with("SPIR-V 1.9"));
    let lanes = local_size(&words);
    assert!(refusal(&|words| words[lanes] = 1 << 20).ends_with("a workgroup of 1048576 by 1 by 1 threads"));
}
