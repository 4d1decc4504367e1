// case: functions: buffers, attributes and results
gpu.module @m {
  gpu.func @plain() {
    gpu.return
  }
  gpu.func @results(%a: f32 {my.in}) -> (f32 {my.out}) private(%p : memref<1xf32, #gpu.address_space<private>> {my.p}) {
    gpu.return {my.note} %a : f32
  }
  gpu.func @all(%a: f32) workgroup(%v : memref<4xf32, 3>, %w : memref<1xf32> {llvm.align = 16}) private(%p : memref<1xf32>) kernel
      attributes {known_block_size = array<i32: 1, 2, 3>, known_cluster_size = array<i32: 2, 1, 1>, sym_visibility = "private", z} {
    cf.br ^next
  ^next:
    gpu.printf "plain\n"
    gpu.printf "%f" {my.note}, %a : f32
    gpu.barrier
    %0 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    gpu.return
  }
  gpu.func @marked() attributes {gpu.kernel} {
    gpu.return
  }
  "gpu.func"() <{function_type = () -> ()}> ({
    gpu.return
  }) {sym_name = "generic", workgroup_attributions = 0} : () -> ()
  func.func private @declared()
}
// -----
// case: modules: targets and handlers
gpu.module @a [#nvvm.target, #rocdl.target<chip = "gfx90a">] {
}
gpu.module @b <#gpu.select_object<1>> [#nvvm.target] attributes {my.note} {
}
gpu.module @c <#gpu.select_object> {
}
// -----
// case: binaries: objects and their kernels
gpu.binary @a [#gpu.object<#nvvm.target, fatbin = "\00\FF">]
gpu.binary @b <#gpu.select_object<#rocdl.target>> {my.note} [
  #gpu.object<#nvvm.target, properties = {O = 3 : i32}, offload = "">,
  #gpu.object<#rocdl.target, kernels = <[
    #gpu.kernel_metadata<"second", (i32) -> (), metadata = {registers = 8}, arg_attrs = [{my.note}]>,
    #gpu.kernel_metadata<"first", () -> ()>,
    #gpu.kernel_metadata<"third", () -> (), metadata = {a}>
  ]>, bin = "code">,
  #gpu.object<#rocdl.target, kernels = #gpu.kernel_table<>, assembly = "text">
]
// -----
// case: binary-without-handler: only the generic form can say that
// unlike mlir-opt: it crashes
"gpu.binary"() <{sym_name = "a", objects = [#gpu.object<#nvvm.target, "">]}> : () -> ()
// -----
// case: ids: they are named after their dimension
func.func @f() attributes {gpu.known_block_size = array<i32: 4, 1, 1>} {
  %0 = gpu.thread_id x
  %1 = gpu.block_dim y
  %2 = gpu.block_id z
  %3 = gpu.grid_dim x
  %4 = gpu.cluster_block_id y
  %5 = gpu.cluster_dim_blocks z
  %6 = gpu.cluster_id x
  %7 = gpu.cluster_dim y
  %8 = gpu.global_id z
  %9 = gpu.thread_id x upper_bound 4 {my.note}
  %10 = gpu.lane_id
  %11 = gpu.lane_id upper_bound 32
  %12 = gpu.subgroup_id : index
  %13 = gpu.num_subgroups upper_bound 8 : index
  %14 = gpu.subgroup_size : index
  return
}
// -----
// case: collectives: reductions, shuffles and broadcasts
func.func @f(%x: f32, %i: i32, %v: vector<4xf16>) {
  %add = gpu.all_reduce add %i {} : (i32) -> i32
  %mul = gpu.all_reduce mul %i {} : (i32) -> i32
  %minui = gpu.all_reduce minui %i {} : (i32) -> i32
  %minsi = gpu.all_reduce minsi %i {} : (i32) -> i32
  %minnumf = gpu.all_reduce minnumf %x {} : (f32) -> f32
  %maxui = gpu.all_reduce maxui %i {} : (i32) -> i32
  %maxsi = gpu.all_reduce maxsi %i {} : (i32) -> i32
  %maxnumf = gpu.all_reduce maxnumf %x {} : (f32) -> f32
  %and = gpu.all_reduce and %i {} : (i32) -> i32
  %or = gpu.all_reduce or %i {} : (i32) -> i32
  %xor = gpu.all_reduce xor %i {} : (i32) -> i32
  %minimumf = gpu.all_reduce minimumf %x {} : (f32) -> f32
  %maximumf = gpu.all_reduce maximumf %x {} : (f32) -> f32
  %0 = gpu.all_reduce %x uniform {
  ^bb0(%a: f32, %b: f32):
    gpu.yield %a : f32
  } {my.note} : (f32) -> f32
  %1 = gpu.subgroup_reduce add %v uniform : (vector<4xf16>) -> vector<4xf16>
  %2 = gpu.subgroup_reduce mul %x cluster(size = 4) : (f32) -> f32
  %3 = gpu.subgroup_reduce xor %i cluster(size = 4, stride = 2) : (i32) -> i32
  %4:2 = gpu.shuffle xor %x, %i, %i : f32
  %5:2 = gpu.shuffle idx %v, %i, %i : vector<4xf16>
  %6:2 = gpu.rotate %x, 3, 16 : f32
  %7 = gpu.subgroup_broadcast %x, first_active_lane : f32
  %8 = gpu.subgroup_broadcast %v, specific_lane %i : vector<4xf16>
  return
}
// -----
// case: lane-zero: values are joined and split
func.func @f(%lane: index, %v: vector<1x2xf32>, %x: f32) {
  gpu.warp_execute_on_lane_0(%lane)[32] {
  } {my.note}
  %0:2 = gpu.warp_execute_on_lane_0(%lane)[32] args(%v, %x : vector<1x2xf32>, f32) -> (vector<4x1xf32>, f32) {
  ^bb0(%whole: vector<4x16xf32>, %same: f32):
    %1 = "my.op"() : () -> vector<4x32xf32>
    gpu.yield %1, %same : vector<4x32xf32>, f32
  }
  return
}
// -----
// case: matrices: every op
func.func @f(%m: memref<32x32xf16, 3>, %v: memref<4x4xvector<4xf32>>, %i: index, %x: f32) {
  %a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index, transpose} : memref<32x32xf16, 3> -> !gpu.mma_matrix<16x8xf16, "AOp">
  %b = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index} : memref<32x32xf16, 3> -> !gpu.mma_matrix<8x16xf16, "BOp">
  %c = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16x16xf32, "COp">
  %d = gpu.subgroup_mma_compute %a, %b, %c {a_transpose} : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf32, "COp">
  %e = gpu.subgroup_mma_elementwise maxf %c, %d : (!gpu.mma_matrix<16x16xf32, "COp">, !gpu.mma_matrix<16x16xf32, "COp">) -> !gpu.mma_matrix<16x16xf32, "COp">
  %f = gpu.subgroup_mma_extract_thread_local %e[%i] : !gpu.mma_matrix<16x16xf32, "COp"> -> f32
  %g = gpu.subgroup_mma_insert_thread_local %f, %e[%i] : f32, !gpu.mma_matrix<16x16xf32, "COp"> -> !gpu.mma_matrix<16x16xf32, "COp">
  gpu.subgroup_mma_store_matrix %g, %v[%i, %i] {leadDimension = 4 : index} : !gpu.mma_matrix<16x16xf32, "COp">, memref<4x4xvector<4xf32>>
  return
}
// -----
// case: mappings: of both kinds of parallel loop
func.func @f(%n: index) {
  scf.forall (%i, %j) in (%n, %n) {
  } {mapping = [#gpu.block<y>, #gpu.block<x>]}
  scf.forall (%i) in (%n) {
  } {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<0xffffffffffffffff>]}
  "my.op"() {a = [#gpu.warp<z>, #gpu.warpgroup<linear_dim_9>, #gpu.lane<x>, #gpu.memory_space<private>]} : () -> ()
  "my.op"() {a = #gpu.loop_dim_map<bound = (d0) -> (d0), processor = thread_y, map = (d0)[s0] -> (d0 * s0)>} : () -> ()
  return
}
