// flags: --canonicalize --cse
// unlike mlir-opt: canonical forms need only mean the same
// case: launch: a lone position is zero, and its first block is uniform
func.func @f(%n: index, %x: f32, %c: i1) {
  %one = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %one, %gz = %one) threads(%tx, %ty, %tz) in (%sx = %one, %sy = %n, %sz = %one) {
    "my.use"(%bx, %by, %tx, %ty) : (index, index, index, index) -> ()
    gpu.barrier
    gpu.barrier
    %0 = gpu.all_reduce add %x {} : (f32) -> f32
    %1 = gpu.subgroup_reduce add %x cluster(size = 1) : (f32) -> f32
    scf.if %c {
      %2 = gpu.subgroup_reduce add %1 : (f32) -> f32
    }
    gpu.terminator
  }
  return
}
// -----
// case: waits: those for nothing go
func.func @f(%t: !gpu.async.token, %u: !gpu.async.token) -> (!gpu.async.token, !gpu.async.token) {
  %idle = gpu.wait async
  gpu.wait [%idle]
  %unused = gpu.wait async [%t, %u]
  %0 = gpu.wait async [%idle, %t]
  %1 = gpu.wait async [%t, %u]
  gpu.wait [%t]
  return %0, %1 : !gpu.async.token, !gpu.async.token
}
// -----
// case: memory: a copy that nobody reads goes, unless the host waits through it
func.func @f(%t: !gpu.async.token, %m: memref<4xf32>, %n: index, %x: f32) -> (index, !gpu.async.token) {
  %a = gpu.alloc () : memref<4xf32>
  %0 = gpu.memcpy async [%t] %a, %m : memref<4xf32>, memref<4xf32>
  %1 = gpu.dealloc async [%0] %a : memref<4xf32>
  %b = gpu.alloc () : memref<4xf32>
  gpu.memcpy [%t] %b, %m : memref<4xf32>, memref<4xf32>
  %c = gpu.alloc (%n) : memref<4x?xf32>
  %one = arith.constant 1 : index
  %size = memref.dim %c, %one : memref<4x?xf32>
  return %size, %1 : index, !gpu.async.token
}
// -----
// case: casts: they are looked through while the shapes agree
func.func @f(%a: memref<4xf32>, %b: memref<5xf32>, %x: f32) {
  %0 = memref.cast %a : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %b : memref<5xf32> to memref<?xf32>
  gpu.memset %0, %x : memref<?xf32>, f32
  gpu.memcpy %0, %1 : memref<?xf32>, memref<?xf32>
  return
}
// -----
// case: lanes: a broadcast in a branch may read another lane than one before it
func.func @f(%x: f32, %c: i1, %i: i32) -> f32 {
  %0 = gpu.subgroup_broadcast %x, first_active_lane : f32
  %again = gpu.subgroup_broadcast %0, specific_lane %i : f32
  %unused:2 = gpu.shuffle xor %x, %i, %i : f32
  scf.if %c {
    %1 = gpu.subgroup_broadcast %x, first_active_lane : f32
    "my.use"(%1) : (f32) -> ()
  }
  return %again : f32
}
