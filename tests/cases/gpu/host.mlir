// case: launch: every clause
func.func @f(%n: index, %bytes: i32) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  %t = gpu.wait async
  %0 = gpu.launch async [%t] clusters(%cx, %cy, %cz) in (%dx = %n, %dy = %n, %dz = %n) blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
      dynamic_shared_memory_size %bytes module(@kernels) function(@"a name") workgroup(%w : memref<4xf32, #gpu.address_space<workgroup>>) private(%p : memref<f32>) {
    "my.op"(%bx, %ty, %gz, %sx, %cy, %dz, %w, %p) : (index, index, index, index, index, index, memref<4xf32, #gpu.address_space<workgroup>>, memref<f32>) -> ()
    cf.br ^next
  ^next:
    gpu.terminator
  } {my.note}
  %1 = gpu.launch async blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  return
}
// -----
// case: launch-that-blocks: only the generic form has a place for its dependencies
// unlike mlir-opt: it drops them
func.func @f(%n: index, %t: !gpu.async.token) {
  "gpu.launch"(%t, %n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({
  ^bb0(%a0: index, %a1: index, %a2: index, %a3: index, %a4: index, %a5: index, %a6: index, %a7: index, %a8: index, %a9: index, %a10: index, %a11: index):
    gpu.terminator
  }) : (!gpu.async.token, index, index, index, index, index, index) -> ()
  return
}
// -----
// case: launch-func: of a kernel, of a lowered function and of a binary
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32, %b: memref<?xf32>) kernel {
      gpu.return
    }
    func.func private @lowered(i64) attributes {gpu.kernel}
  }
  gpu.binary @b [#gpu.object<#nvvm.target, "">]
  func.func @f(%n: index, %i: i32, %x: f32, %m: memref<?xf32>, %t: !gpu.async.token, %stream: i64) {
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32, %m : memref<?xf32>)
    %0 = gpu.launch_func async [%t, %t] @m::@lowered clusters in (%i, %i, %i) blocks in (%i, %i, %i) threads in (%i, %i, %i) : i32
        dynamic_shared_memory_size %i args(%m : memref<?xf32>) {my.note}
    gpu.launch_func [%t] <%stream : i64> @b::@any blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}
// -----
// case: memory: with and without waiting
func.func @f(%t: !gpu.async.token, %n: index, %i: i32, %m: memref<?xf32>, %u: memref<*xf32>, %x: f32) {
  gpu.wait
  %b0:1 = gpu.wait async [%t]
  %a1:1 = gpu.alloc (%n) : memref<?xf32, 1>
  %b1:2 = gpu.alloc async [%t] (%n) : memref<?xf32, 1>
  %a2:1 = gpu.alloc host_shared ()[%n] {my.note} : memref<4xf32, strided<[1], offset: ?>>
  %b2:2 = gpu.alloc async [%t] host_shared ()[%n] {my.note} : memref<4xf32, strided<[1], offset: ?>>
  gpu.dealloc %m : memref<?xf32>
  %b3:1 = gpu.dealloc async [%t] %m : memref<?xf32>
  gpu.memcpy %m, %m : memref<?xf32>, memref<?xf32> {my.note}
  %b4:1 = gpu.memcpy async [%t] %m, %m : memref<?xf32>, memref<?xf32> {my.note}
  gpu.memset %m, %x : memref<?xf32>, f32
  %b5:1 = gpu.memset async [%t] %m, %x : memref<?xf32>, f32
  gpu.wait [%t, %t]
  gpu.host_register %u : memref<*xf32>
  gpu.host_unregister %u : memref<*xf32>
  gpu.set_default_device {my.note} %i
  return
}
// -----
// case: sparse: every op, with and without waiting
func.func @f(%t: !gpu.async.token, %n: index, %i: memref<?xindex>, %v: memref<?xf64>, %w: memref<?xi8>,
    %s: !gpu.sparse.spmat_handle, %d: !gpu.sparse.dntensor_handle, %p: !gpu.sparse.spgemmop_handle) {
  %a0:1 = gpu.create_coo %n, %n, %n, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %b0:2 = gpu.create_coo async [%t] %n, %n, %n, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %a1:1 = gpu.create_csr %n, %n, %n, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %b1:2 = gpu.create_csr async [%t] %n, %n, %n, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %a2:1 = gpu.create_csc %n, %n, %n, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %b2:2 = gpu.create_csc async [%t] %n, %n, %n, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %a3:1 = gpu.create_coo_aos %n, %n, %n, %i, %v : memref<?xindex>, memref<?xf64>
  %b3:2 = gpu.create_coo_aos async [%t] %n, %n, %n, %i, %v : memref<?xindex>, memref<?xf64>
  %a4:1 = gpu.create_bsr %n, %n, %n, %n, %n, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %b4:2 = gpu.create_bsr async [%t] %n, %n, %n, %n, %n, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %a5:1 = gpu.create_2to4_spmat {PRUNE_AND_CHECK} %n, %n, %v : memref<?xf64>
  %b5:2 = gpu.create_2to4_spmat async [%t] {PRUNE_AND_CHECK} %n, %n, %v : memref<?xf64>
  %a6:1 = gpu.create_2to4_spmat {NONE} %n, %n, %v : memref<?xf64>
  %b6:2 = gpu.create_2to4_spmat async [%t] {NONE} %n, %n, %v : memref<?xf64>
  %a7:1 = gpu.create_dn_tensor %v, %n, %n : index, index into memref<?xf64>
  %b7:2 = gpu.create_dn_tensor async [%t] %v, %n, %n : index, index into memref<?xf64>
  %a8:1 = gpu.spgemm_create_descr
  %b8:2 = gpu.spgemm_create_descr async [%t]
  gpu.spgemm_destroy_descr %p
  %b9:1 = gpu.spgemm_destroy_descr async [%t] %p
  gpu.destroy_dn_tensor %d
  %b10:1 = gpu.destroy_dn_tensor async [%t] %d
  gpu.destroy_sp_mat %s
  %b11:1 = gpu.destroy_sp_mat async [%t] %s
  %a12:3 = gpu.spmat_get_size %s
  %b12:4 = gpu.spmat_get_size async [%t] %s
  gpu.set_csr_pointers %s, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %b13:1 = gpu.set_csr_pointers async [%t] %s, %i, %i, %v : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %a14:1 = gpu.spmv_buffer_size %s{TRANSPOSE}, %d, %d into f32
  %b14:2 = gpu.spmv_buffer_size async [%t] %s{TRANSPOSE}, %d, %d into f32
  gpu.spmv %s{NON_TRANSPOSE}, %d, %d, %w : memref<?xi8> into f32
  %b15:1 = gpu.spmv async [%t] %s{NON_TRANSPOSE}, %d, %d, %w : memref<?xi8> into f32
  %a16:2 = gpu.spmm_buffer_size %s, %d{CONJUGATE_TRANSPOSE}, %d : index, index into f16
  %b16:3 = gpu.spmm_buffer_size async [%t] %s, %d{CONJUGATE_TRANSPOSE}, %d : index, index into f16
  gpu.spmm %s{TRANSPOSE}, %d, %d, %w, %w : memref<?xi8>, memref<?xi8> into f16
  %b17:1 = gpu.spmm async [%t] %s{TRANSPOSE}, %d, %d, %w, %w : memref<?xi8>, memref<?xi8> into f16
  %a18:1 = gpu.sddmm_buffer_size %d, %d, %s into f64
  %b18:2 = gpu.sddmm_buffer_size async [%t] %d, %d, %s into f64
  gpu.sddmm %d, %d{TRANSPOSE}, %s, %w : memref<?xi8> into f64
  %b19:1 = gpu.sddmm async [%t] %d, %d{TRANSPOSE}, %s, %w : memref<?xi8> into f64
  %a20:1 = gpu.spgemm_work_estimation_or_compute {WORK_ESTIMATION} %s, %s{TRANSPOSE}, %s, %p, %n, %w : f32 into memref<?xi8>
  %b20:2 = gpu.spgemm_work_estimation_or_compute async [%t] {WORK_ESTIMATION} %s, %s{TRANSPOSE}, %s, %p, %n, %w : f32 into memref<?xi8>
  gpu.spgemm_copy %s{TRANSPOSE}, %s, %s, %p : f32
  %b21:1 = gpu.spgemm_copy async [%t] %s{TRANSPOSE}, %s, %s, %p : f32
  return
}
