// flags: --target=vulkan1.1 --emit-spirv
// unlike mlir-opt: it has no `spv` dialect

// case: no_entry_point: Vulkan needs one
// expected-error @+1 {{at least one entry point}}
module {
}

// -----
// case: not_lowered: builtins are no instructions
func.func @f() {
  // expected-error @+1 {{it is no single instruction}}
  shader.builtin_call workgroup_barrier() : () -> ()
  return
}
shader.entry_point compute @f workgroup_size [1, 1, 1]

// -----
// case: unknown_op: it cannot write itself
func.func @f() {
  // expected-error @+1 {{does not implement `EmitSpirv`}}
  "my.op"() : () -> ()
  return
}
shader.entry_point compute @f workgroup_size [1, 1, 1]

// -----
// case: long_vector: at most four lanes
func.func @f() {
  // expected-error @+1 {{there is no type `vector<8xi32>`}}
  %0 = arith.constant dense<1> : vector<8xi32>
  return
}
shader.entry_point compute @f workgroup_size [1, 1, 1]

// -----
// case: large_index: it has 64 bits where an op can tell
func.func @f() {
  %0 = arith.constant 4294967296 : index
  %1 = arith.addi %0, %0 : index
  // expected-error @+1 {{needs +int64}}
  %2 = arith.cmpi ult, %0, %1 : index
  return
}
shader.entry_point compute @f workgroup_size [1, 1, 1]

// -----
// case: capability: the target lacks it
func.func @f() {
  // expected-error @+1 {{needs +float16}}
  %0 = arith.constant 1.0 : f16
  return
}
shader.entry_point compute @f workgroup_size [1, 1, 1]

// -----
// case: stage: derivatives are checked along calls
func.func @g(%x: f32) {
  // expected-error @+1 {{only for the fragment stage}}
  %0 = spv.intrinsic_call dpdx(%x) : (f32) -> f32
  return
}
func.func @f() {
  %0 = arith.constant 1.0 : f32
  call @g(%0) : (f32) -> ()
  return
}
shader.entry_point compute @f workgroup_size [1, 1, 1]

// -----
// case: workgroup_in_fragment: only compute has workgroups
shader.global @g : !shader.ptr<workgroup, f32>
func.func @f() {
  // expected-error @+1 {{only for the compute stage}}
  %g = shader.address_of @g : !shader.ptr<workgroup, f32>
  return
}
shader.entry_point fragment @f

// -----
// case: recursion: shaders have no stack
// expected-error @+1 {{through recursion}}
func.func @g() {
  call @g() : () -> ()
  return
}
func.func @f() {
  call @g() : () -> ()
  return
}
shader.entry_point compute @f workgroup_size [1, 1, 1]

// -----
// case: same_location: each once
shader.global @a location(0) : !shader.ptr<input, f32>
// expected-error @+1 {{the same location}}
shader.global @b location(0) : !shader.ptr<input, f32>
func.func @f() {
  %a = shader.address_of @a : !shader.ptr<input, f32>
  %b = shader.address_of @b : !shader.ptr<input, f32>
  return
}
shader.entry_point fragment @f

// -----
// case: smooth_integer: it must be flat
// expected-error @+1 {{must be flat}}
shader.global @a location(0) : !shader.ptr<input, i32>
func.func @f() {
  %a = shader.address_of @a : !shader.ptr<input, i32>
  return
}
shader.entry_point fragment @f

// -----
// case: chosen_pointer: pointers are logical
func.func @f() {
  %c = arith.constant true
  %p = shader.var : !shader.ptr<function, f32>
  // expected-error @+1 {{no plain data}}
  %0 = arith.select %c, %p, %p : !shader.ptr<function, f32>
  return
}
shader.entry_point compute @f workgroup_size [1, 1, 1]

// -----
// case: off_grid: the lowering would have flattened it
// expected-error @+1 {{a grid of 16 bytes}}
shader.global @m group(0) binding(0) : !shader.ptr<uniform, !shader.matrix<2, 2, f32>>
func.func @f() {
  %m = shader.address_of @m : !shader.ptr<uniform, !shader.matrix<2, 2, f32>>
  return
}
shader.entry_point compute @f workgroup_size [1, 1, 1]
