// case: func-parent: it stands in a `gpu.module`
// expected-error @+1 {{must be directly inside `gpu.module`}}
gpu.func @f() { gpu.return }
// -----
// case: func-names: parameters have names
gpu.module @m {
  // expected-error @+1 {{the parameters of a `gpu.func` need names}}
  gpu.func @f(f32) { gpu.return }
}
// -----
// case: func-symbol: it has a name
gpu.module @m {
  // expected-error @+1 {{needs the attribute `sym_name`: a string}}
  "gpu.func"() <{function_type = () -> ()}> ({ gpu.return }) : () -> ()
}
// -----
// case: func-body: it is not empty
gpu.module @m {
  // expected-error @+1 {{needs at least 1 block in its region `body`}}
  gpu.func @f() {}
}
// -----
// case: func-parameters: the body takes them
gpu.module @m {
  // expected-error @+1 {{has the block arguments `(i32)`, but its parameters are `(f32)`}}
  "gpu.func"() <{function_type = (f32) -> ()}> ({ ^bb0(%a: i32): gpu.return }) {sym_name = "f"} : () -> ()
}
// -----
// case: func-buffers: the body takes them
gpu.module @m {
  // expected-error @+1 {{needs a body with 0 arguments and then 1 for workgroup memory}}
  "gpu.func"() <{function_type = () -> ()}> ({ gpu.return }) {sym_name = "f", workgroup_attributions = 1} : () -> ()
}
// -----
// case: kernel-results: there are none
gpu.module @m {
  // expected-error @+1 {{is a kernel, so it cannot have results}}
  gpu.func @f(%a: f32) -> f32 kernel { gpu.return %a : f32 }
}
// -----
// case: buffer-type: it is a memref
gpu.module @m {
  // expected-error @+1 {{needs a ranked memref of workgroup memory, not `i32`}}
  gpu.func @f() workgroup(%a : i32) { gpu.return }
}
// -----
// case: buffer-space: it fits the keyword
gpu.module @m {
  // expected-error @+1 {{needs a ranked memref of private memory, not `memref<4xf32, #gpu.address_space<workgroup>>`}}
  gpu.func @f() private(%a : memref<4xf32, #gpu.address_space<workgroup>>) { gpu.return }
}
// -----
// case: known-size: there are three
gpu.module @m {
  // expected-error @+1 {{`known_grid_size` must be an `array<i32>` of three sizes, not `array<i32: 1, 2>`}}
  gpu.func @f() attributes {known_grid_size = array<i32: 1, 2>} { gpu.return }
}
// -----
// case: known-size-elsewhere: there are three
// expected-error @+1 {{needs `gpu.known_block_size` to be an `array<i32>` of three sizes}}
func.func private @f() attributes {gpu.known_block_size = 4}
// -----
// case: return: it gives the results
gpu.module @m {
  gpu.func @f(%a: f32) -> i32 {
    // expected-error @+1 {{has the operands `(f32)`, but the results of its function are `(i32)`}}
    gpu.return %a : f32
  }
}
// -----
// case: container: it is a module
// expected-error @+1 {{cannot have `gpu.container_module`, which is for a `builtin.module`}}
func.func private @f() attributes {gpu.container_module}
// -----
// case: targets: there is one at least
// expected-error @+1 {{attribute `targets` must be a list of at least one target, not `[]`}}
gpu.module @m [] {}
// -----
// case: target: it names a device
// expected-error @+1 {{attribute `targets` must be a list of at least one target, not `[1]`}}
gpu.module @m [1] {}
// -----
// case: handler: it is one
// expected-error @+1 {{attribute `offloadingHandler` must be an offloading handler, not `1 : i64`}}
gpu.module @m <1> {}
// -----
// case: objects: there is one at least
// expected-error @+1 {{attribute `objects` must be a list of at least one item, not `[]`}}
gpu.binary @b []
// -----
// case: object-target: it names a device
// expected-error @+1 {{expected a target to compile for, found `1 : i64`}}
"my.op"() {a = #gpu.object<1, "">} : () -> ()
// -----
// case: object-format: it is one of four
// expected-error @+1 {{`elf` is none of `offload`, `assembly`, `bin`, `fatbin`}}
"my.op"() {a = #gpu.object<#nvvm.target, elf = "">} : () -> ()
// -----
// case: selection: it is not negative
// expected-error @+1 {{expected at least zero or a target to compile for, found `-1 : i64`}}
"my.op"() {a = #gpu.select_object<-1>} : () -> ()
// -----
// case: kernel-name: it is not empty
// expected-error @+1 {{a kernel needs a name}}
"my.op"() {a = #gpu.kernel_metadata<"", () -> ()>} : () -> ()
// -----
// case: kernel-attributes: they are dictionaries
// expected-error @+1 {{expected a list of dictionaries, found `[1]`}}
"my.op"() {a = #gpu.kernel_metadata<"k", (i32) -> (), arg_attrs = [1]>} : () -> ()
// -----
// case: kernel-twice: names differ
// expected-error @+1 {{the table has the kernel `k` twice}}
"my.op"() {a = #gpu.kernel_table<[#gpu.kernel_metadata<"k", () -> ()>, #gpu.kernel_metadata<"k", () -> ()>]>} : () -> ()
// -----
// case: kernel-table: it holds kernels
// expected-error @+1 {{a table of kernels holds only `#gpu.kernel_metadata`}}
"my.op"() {a = #gpu.kernel_table<[1]>} : () -> ()
// -----
// case: matrix-rank: it is two
// expected-error @+1 {{expected a dimension below 2^63, found `f16`}}
"my.op"() {a = !gpu.mma_matrix<16xf16, "AOp">} : () -> ()
// -----
// case: matrix-element: few are allowed
// expected-error @+1 {{a matrix holds `si8`, `ui8`, `i32`, `f16`, `f32` or `f64`, not `bf16`}}
"my.op"() {a = !gpu.mma_matrix<16x16xbf16, "AOp">} : () -> ()
// -----
// case: matrix-role: it is one of three
// expected-error @+1 {{`DOp` is none of `AOp`, `BOp`, `COp`}}
"my.op"() {a = !gpu.mma_matrix<16x16xf16, "DOp">} : () -> ()
// -----
// case: async: its token has a name
func.func @f() {
  // expected-error @+1 {{an `async` op needs a name for its token}}
  gpu.wait async
  return
}
// -----
// case: launch-end: it is `gpu.terminator`
func.func @f(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    // expected-error @+1 {{cannot end a kernel, as only `gpu.terminator` does}}
    gpu.yield
  }
  return
}
// -----
// case: launch-arguments: there are twelve
func.func @f(%n: index) {
  // expected-error @+1 {{needs a body with 12 arguments and then 0 for workgroup memory}}
  "gpu.launch"(%n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({
  ^bb0(%a0: index, %a1: index, %a2: index, %a3: index, %a4: index, %a5: index):
    gpu.terminator
  }) : (index, index, index, index, index, index) -> ()
  return
}
// -----
// case: launch-argument-types: they are indices
// unlike mlir-opt: it accepts any, and prints them as `index`
func.func @f(%n: index) {
  // expected-error @+1 {{needs the first 12 arguments of its body to be `index`}}
  "gpu.launch"(%n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({
  ^bb0(%a0: index, %a1: index, %a2: index, %a3: index, %a4: index, %a5: index, %a6: index, %a7: index, %a8: index, %a9: index, %a10: index, %a11: f32):
    gpu.terminator
  }) : (index, index, index, index, index, index) -> ()
  return
}
// -----
// case: launch-clusters: all three sizes or none
func.func @f(%n: index) {
  // expected-error @+1 {{needs three sizes of one type for its clusters, or none}}
  "gpu.launch"(%n, %n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0>}> ({
  ^bb0(%a0: index, %a1: index, %a2: index, %a3: index, %a4: index, %a5: index, %a6: index, %a7: index, %a8: index, %a9: index, %a10: index, %a11: index):
    gpu.terminator
  }) : (index, index, index, index, index, index, index) -> ()
  return
}
// -----
// case: launch-func-container: the module says that it holds kernels
func.func @f(%n: index) {
  // expected-error @+1 {{needs the nearest module to have `gpu.container_module`}}
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}
// -----
// case: launch-func-module: it exists
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32) kernel { gpu.return }
    gpu.func @helper() { gpu.return }
    memref.global @g : memref<f32>
  }
  func.func @f(%n: index, %c: i1) {
    // expected-error @+1 {{refers to `@other`, which is not defined}}
    gpu.launch_func @other::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}
// -----
// case: launch-func-holder: it is for a device
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32) kernel { gpu.return }
    gpu.func @helper() { gpu.return }
    memref.global @g : memref<f32>
  }
  func.func @f(%n: index, %c: i1) {
    // expected-error @+1 {{needs `@f` to be a `gpu.module` or a `gpu.binary`}}
    gpu.launch_func @f::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}
// -----
// case: launch-func-name: it exists
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32) kernel { gpu.return }
    gpu.func @helper() { gpu.return }
    memref.global @g : memref<f32>
  }
  func.func @f(%n: index, %c: i1) {
    // expected-error @+1 {{refers to `@m::@other`, which is not defined}}
    gpu.launch_func @m::@other blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}
// -----
// case: launch-func-kind: it is a function
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32) kernel { gpu.return }
    gpu.func @helper() { gpu.return }
    memref.global @g : memref<f32>
  }
  func.func @f(%n: index, %c: i1) {
    // expected-error @+1 {{refers to `@m::@g`, which is not a function}}
    gpu.launch_func @m::@g blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}
// -----
// case: launch-func-kernel: it is marked
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32) kernel { gpu.return }
    gpu.func @helper() { gpu.return }
    memref.global @g : memref<f32>
  }
  func.func @f(%n: index, %c: i1) {
    // expected-error @+1 {{launches a function that is not marked as a kernel}}
    gpu.launch_func @m::@helper blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}
// -----
// case: launch-func-arguments: they fit
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32) kernel { gpu.return }
    gpu.func @helper() { gpu.return }
    memref.global @g : memref<f32>
  }
  func.func @f(%n: index, %c: i1) {
    // expected-error @+1 {{has the arguments `(index)`, but the kernel's parameters are `(f32)`}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}
// -----
// case: launch-func-nested: it is checked at any depth
// unlike mlir-opt: it checks only what is directly in a function
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32) kernel { gpu.return }
    gpu.func @helper() { gpu.return }
    memref.global @g : memref<f32>
  }
  func.func @f(%n: index, %c: i1) {
    scf.if %c {
      // expected-error @+1 {{refers to `@m::@other`, which is not defined}}
      gpu.launch_func @m::@other blocks in (%n, %n, %n) threads in (%n, %n, %n)
    }
    return
  }
}
// -----
// case: alloc-sizes: one for each dynamic dimension
func.func @f() {
  // expected-error @+1 {{needs 1 size for `memref<?xf32>`, but has 0}}
  %0 = gpu.alloc () : memref<?xf32>
  return
}
// -----
// case: alloc-symbols: one for each of the layout
func.func @f(%n: index) {
  // expected-error @+1 {{needs 0 symbols for its layout, but has 1}}
  %0 = gpu.alloc ()[%n] : memref<4xf32>
  return
}
// -----
// case: memcpy-shape: they agree
func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{needs `memref<4xf32>` and `memref<5xf32>` to agree in shape and element type}}
  gpu.memcpy %a, %b : memref<4xf32>, memref<5xf32>
  return
}
// -----
// case: memcpy-element: they agree
func.func @f(%a: memref<4xf32>, %b: memref<4xi32>) {
  // expected-error @+1 {{needs `memref<4xf32>` and `memref<4xi32>` to agree in shape and element type}}
  gpu.memcpy %a, %b : memref<4xf32>, memref<4xi32>
  return
}
// -----
// case: memset: the value is an element
func.func @f(%a: memref<4xf32>, %i: i32) {
  // expected-error @+1 {{cannot fill `memref<4xf32>` with `i32`}}
  gpu.memset %a, %i : memref<4xf32>, i32
  return
}
// -----
// case: register: the memref has no rank
func.func @f(%a: memref<4xf32>) {
  // expected-error @+1 {{operand `memref` must be an unranked memref, not `memref<4xf32>`}}
  gpu.host_register %a : memref<4xf32>
  return
}
// -----
// case: shared-space: it is the workgroup's
func.func @f() {
  // expected-error @+1 {{result `result` must be a `memref<?xi8>` in `#gpu.address_space<workgroup>`, not `memref<?xi8>`}}
  %0 = gpu.dynamic_shared_memory : memref<?xi8>
  return
}
// -----
// case: shared-size: it is dynamic
func.func @f() {
  // expected-error @+1 {{result `result` must be a `memref<?xi8>` in `#gpu.address_space<workgroup>`, not `memref<4xi8, #gpu.address_space<workgroup>>`}}
  %0 = gpu.dynamic_shared_memory : memref<4xi8, #gpu.address_space<workgroup>>
  return
}
// -----
// case: reduce-neither: a kind or a body
func.func @f(%x: f32) {
  // expected-error @+1 {{needs either a kind of reduction or a body}}
  %0 = gpu.all_reduce %x {} : (f32) -> f32
  return
}
// -----
// case: reduce-kind: it fits the type
func.func @f(%x: f32) {
  // expected-error @+1 {{cannot reduce `f32` with `xor`}}
  %0 = gpu.all_reduce xor %x {} : (f32) -> f32
  return
}
// -----
// case: reduce-arguments: there are two
func.func @f(%x: f32) {
  // expected-error @+1 {{has a body with the arguments `(f32)`, but the values to combine are `(f32, f32)`}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32):
    gpu.yield %a : f32
  } : (f32) -> f32
  return
}
// -----
// case: reduce-yield: it gives one value
func.func @f(%x: f32) {
  // expected-error @+1 {{has a body that yields `(f32, f32)`, but its results are `(f32)`}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    gpu.yield %a, %b : f32, f32
  } : (f32) -> f32
  return
}
// -----
// case: reduce-end: there is a yield
func.func @f(%x: f32) {
  // expected-error @+1 {{needs a `gpu.yield` in its body}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    "my.end"() : () -> ()
  } : (f32) -> f32
  return
}
// -----
// case: cluster-size: a power of two
func.func @f(%x: f32) {
  // expected-error @+1 {{attribute `cluster_size` must be a power of two, not `3 : i32`}}
  %0 = gpu.subgroup_reduce add %x cluster(size = 3) : (f32) -> f32
  return
}
// -----
// case: cluster-stride: only with a size
func.func @f(%x: f32) {
  // expected-error @+1 {{has a stride, but no clusters}}
  %0 = "gpu.subgroup_reduce"(%x) <{op = #gpu<all_reduce_op add>, cluster_stride = 2 : i32}> : (f32) -> f32
  return
}
// -----
// case: shuffle: no scalable vector
func.func @f(%x: vector<[4]xf32>, %i: i32) {
  // expected-error @+1 {{operand `value` must be a signless integer, a float, or a fixed vector of rank 1 of those, not `vector<[4]xf32>`}}
  %0:2 = gpu.shuffle up %x, %i, %i : vector<[4]xf32>
  return
}
// -----
// case: rotate: by less than the width
func.func @f(%x: f32) {
  // expected-error @+1 {{needs an offset below its width of 16}}
  %0:2 = gpu.rotate %x, 16, 16 : f32
  return
}
// -----
// case: broadcast: a specific lane is named
func.func @f(%x: f32) {
  // expected-error @+1 {{takes a lane with `specific_lane`, and only then}}
  %0 = gpu.subgroup_broadcast %x, specific_lane : f32
  return
}
// -----
// case: lane-zero-count: it yields each result
func.func @f(%n: index) {
  // expected-error @+1 {{needs its body to yield a value for each result}}
  %0 = gpu.warp_execute_on_lane_0(%n)[32] -> (f32) {
  }
  return
}
// -----
// case: lane-zero-parts: there is one for each lane
func.func @f(%n: index, %v: vector<4xf32>) {
  // expected-error @+1 {{cannot split `vector<64xf32>` into 32 parts of `vector<4xf32>`}}
  gpu.warp_execute_on_lane_0(%n)[32] args(%v : vector<4xf32>) {
  ^bb0(%a: vector<64xf32>):
  }
  return
}
// -----
// case: load: rows are dense
func.func @f(%m: memref<32x32xf16, strided<[64, 2]>>, %i: index) {
  // expected-error @+1 {{operand `memref` must be a memref whose last stride is 1, of `i8`, `i32`, `f16`, `f32`, `f64` or vectors of rank 1 of those, not `memref<32x32xf16, strided<[64, 2]>>`}}
  %0 = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index} : memref<32x32xf16, strided<[64, 2]>> -> !gpu.mma_matrix<16x16xf16, "AOp">
  return
}
// -----
// case: store: only a sum
func.func @f(%a: !gpu.mma_matrix<16x16xf16, "AOp">, %m: memref<32xf16>, %i: index) {
  // expected-error @+1 {{operand `matrix` must be a `"COp"` matrix of floats, bytes or `i32`, not `!gpu.mma_matrix<16x16xf16, "AOp">`}}
  gpu.subgroup_mma_store_matrix %a, %m[%i] {leadDimension = 32 : index} : !gpu.mma_matrix<16x16xf16, "AOp">, memref<32xf16>
  return
}
// -----
// case: compute-roles: they are in order
func.func @f(%a: !gpu.mma_matrix<16x16xf16, "AOp">, %c: !gpu.mma_matrix<16x16xf16, "COp">) {
  // expected-error @+1 {{operand `b` must be a `"BOp"` matrix of floats or bytes, not `!gpu.mma_matrix<16x16xf16, "AOp">`}}
  %0 = gpu.subgroup_mma_compute %a, %a, %c : !gpu.mma_matrix<16x16xf16, "AOp">, !gpu.mma_matrix<16x16xf16, "AOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
  return
}
// -----
// case: compute-shapes: they make a product
func.func @f(%a: !gpu.mma_matrix<16x8xf16, "AOp">, %b: !gpu.mma_matrix<16x16xf16, "BOp">, %c: !gpu.mma_matrix<16x16xf16, "COp">) {
  // expected-error @+1 {{cannot multiply 16x8 by 16x16 to get 16x16}}
  %0 = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<16x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
  return
}
// -----
// case: mapping: a mask stands for no dimension
func.func @f(%n: index) {
  // expected-error @+1 {{has rank 2, but a mapping of length 2}}
  scf.forall (%i, %j) in (%n, %n) {
  } {mapping = [#gpu.thread<x>, #gpu.mask<3>]}
  return
}
// -----
// case: mapping-too-long: one item for each dimension
func.func @f(%n: index) {
  // expected-error @+1 {{has rank 1, but a mapping of length 2}}
  scf.forall (%i) in (%n) {
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}
// -----
// case: layout: that of a module for a device is checked too
// expected-error @+1 {{has a wrong data layout}}
gpu.module @m attributes {dlti.dl_spec = #dlti.dl_spec<index = "narrow">} {}
