// flags: --inline --sccp --int-range-optimizations --mem2reg --control-flow-sink --remove-dead-values --symbol-dce
// unlike mlir-opt: passes need only keep the meaning
// case: ranges: from a bound, a function's attribute and a launch
gpu.module @m {
  gpu.func @k() kernel attributes {known_block_size = array<i32: 32, 4, 1>} {
    %c32 = arith.constant 32 : index
    %thread = gpu.thread_id x
    %size = gpu.block_dim y
    %block = gpu.block_id x
    %lane = gpu.lane_id upper_bound 32
    %0 = arith.cmpi ult, %thread, %c32 : index
    %1 = arith.cmpi ult, %block, %c32 : index
    %2 = arith.cmpi ult, %lane, %c32 : index
    gpu.printf "", %size, %0, %1, %2 : index, i1, i1, i1
    gpu.return
  }
}
func.func @f(%n: index) attributes {gpu.known_block_size = array<i32: 1, 1, 1>} {
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c8, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    %0 = gpu.grid_dim x
    %1 = gpu.block_dim x
    gpu.printf "", %0, %1, %tx : index, index, index
    gpu.terminator
  }
  return
}
// -----
// case: kernels: a private one that is launched keeps its parameters and buffers
module attributes {gpu.container_module} {
  gpu.module @m {
    func.func private @helper(%x: f32) -> f32 {
      %0 = arith.negf %x : f32
      return %0 : f32
    }
    gpu.func @k(%unused: i32, %x: f32) workgroup(%w : memref<f32>) kernel attributes {sym_visibility = "private"} {
      %0 = func.call @helper(%x) : (f32) -> f32
      gpu.printf "", %0 : f32
      gpu.return
    }
    gpu.func @dead() kernel attributes {sym_visibility = "private"} {
      gpu.return
    }
  }
  func.func @f(%n: index, %i: i32, %x: f32) {
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%i : i32, %x : f32)
    return
  }
}
// -----
// case: threads: what they share stays in memory, and a shuffle stays where all lanes are
func.func @f(%n: index, %c: i1, %i: i32) -> index {
  %shared = memref.alloca() : memref<index>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    memref.store %tx, %shared[] : memref<index>
    %0:2 = gpu.shuffle xor %i, %i, %i : i32
    scf.if %c {
      gpu.printf "", %0#0 : i32
    }
    gpu.terminator
  }
  %1 = memref.load %shared[] : memref<index>
  return %1 : index
}
// -----
// case: bodies: their arguments and what they yield stay
func.func @f(%lane: index, %v: vector<1xf32>, %x: f32) -> f32 {
  %0:2 = gpu.warp_execute_on_lane_0(%lane)[32] args(%v : vector<1xf32>) -> (vector<1xf32>, f32) {
  ^bb0(%whole: vector<32xf32>):
    %ones = arith.constant dense<1.0> : vector<32xf32>
    gpu.yield %ones, %x : vector<32xf32>, f32
  }
  %1 = gpu.all_reduce %0#1 {
  ^bb0(%a: f32, %b: f32):
    gpu.yield %a : f32
  } : (f32) -> f32
  return %1 : f32
}
