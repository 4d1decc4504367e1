//! The launch shape is the one that was asked for.

use opweave::prelude::*;
use opweave_acc::DeviceType;
use opweave_spirv::spirv::{ExecutionMode, Op as Opcode};

use crate::{compile, context, device};

/// Each gang counts itself, and each thread numbers the iterations that it runs.
const PROGRAM: &str = "
acc.firstprivate.recipe @own : memref<i32> init {
^bb0(%original: memref<i32>):
  %new = memref.alloca() : memref<i32>
  acc.yield %new : memref<i32>
} copy {
^bb0(%from: memref<i32>, %to: memref<i32>):
  memref.copy %from, %to : memref<i32> to memref<i32>
  acc.terminator
}
func.func @f(%gangs: memref<1xi32>, %threads: memref<1xi32>, %one: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %many = arith.constant 10000 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  %i2 = arith.constant 2 : i32
  %i3 = arith.constant 3 : i32
  %i5 = arith.addi %i2, %i3 : i32
  %huge = arith.constant 5000 : i32
  acc.parallel CLAUSES {
    %before = memref.atomic_rmw addi %i1, %gangs[%c0] : (i32, memref<1xi32>) -> i32
    %is_new = acc.firstprivate varPtr(%one : memref<i32>) recipe(@own) -> memref<i32>
    acc.loop gang worker vector firstprivate(%is_new : memref<i32>)
        control(%i : index) = (%c0 : index) to (%many : index) step (%c1 : index) {
      %once = memref.load %is_new[] : memref<i32>
      %seen = memref.atomic_rmw addi %once, %threads[%c0] : (i32, memref<1xi32>) -> i32
      memref.store %i0, %is_new[] : memref<i32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}";

/// Checks the binary, the dispatch, and the gangs and threads that the kernel itself counts.
#[track_caller]
fn check(clauses: &str, device_type: DeviceType, gangs: [u32; 3], workers: u32, lanes: u32) {
    let (ctx, device) = (context(), device());
    let program = compile(&ctx, &PROGRAM.replace("CLAUSES", clauses), device_type, &device);
    let is_mode = |words: &&[u32]| words[0] == (6 << 16 | Opcode::ExecutionMode as u32);
    let mode = program.binary().unwrap().windows(6).find(is_mode).unwrap();
    assert_eq!(mode[2..], [ExecutionMode::LocalSize as u32, lanes, workers, 1]);

    let count = |number| Attr::parse(&ctx, &format!("dense<{number}> : tensor<1xi32>")).unwrap();
    let one = Attr::parse(&ctx, "dense<1> : tensor<i32>").unwrap();
    let outcome = program.run(&device, "f", &[count(0), count(0), one]).unwrap();
    let [dispatch] = &outcome.dispatches[..] else { panic!("{:?}", outcome.dispatches) };
    assert_eq!((dispatch.gangs, dispatch.workers, dispatch.lanes), (gangs, workers, lanes));
    let all = gangs.iter().product();
    assert!(
        outcome.memrefs[..2] == [count(all), count(all * workers * lanes)],
        "{}",
        ctx.show(outcome.memrefs[1])
    );
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn each_clause_sets_its_level() {
    check("", DeviceType::Star, [1, 1, 1], 1, 128);
    check(
        "num_gangs({%i5 : i32}) num_workers(%i2 : i32) vector_length(%i3 : i32)",
        DeviceType::Star,
        [5, 1, 1],
        2,
        3,
    );
    check(
        "num_gangs({%i2 : i32, %i3 : i32, %i5 : i32}) vector_length(%i5 : i32)",
        DeviceType::Star,
        [2, 3, 5],
        1,
        5,
    );
    check("num_workers(%i3 : i32)", DeviceType::Star, [1, 1, 1], 3, 32);
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn the_device_type_chooses_the_clauses() {
    let clauses = "num_gangs({%i2 : i32}, {%i3 : i32} [#acc.device_type<nvidia>]) \
                   vector_length(%i5 : i32, %i2 : i32 [#acc.device_type<radeon>])";
    check(clauses, DeviceType::Star, [2, 1, 1], 1, 5);
    check(clauses, DeviceType::Nvidia, [3, 1, 1], 1, 5);
    check(clauses, DeviceType::Radeon, [2, 1, 1], 1, 2);
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn a_workgroup_is_no_larger_than_the_device_allows() {
    let most = device().limits().max_compute_work_group_invocations.min(1024);
    check("num_workers(%i2 : i32) vector_length(%huge : i32)", DeviceType::Star, [1, 1, 1], 1, most);
}
