// flags: --lower-to-spv-intrinsics
// unlike mlir-opt: it has no `spv` dialect

// case: atomics: the scope follows the space and the opcode the sign
func.func @atomic_max(%a0: !shader.ptr<storage, !shader.atomic<ui32>>, %a1: i32) -> i32 {
  %0 = shader.builtin_call atomic_max(%a0, %a1) : (!shader.ptr<storage, !shader.atomic<ui32>>, i32) -> i32
  return %0 : i32
}
func.func @atomic_min(%a0: !shader.ptr<workgroup, !shader.atomic<si32>>, %a1: i32) -> i32 {
  %0 = shader.builtin_call atomic_min(%a0, %a1) : (!shader.ptr<workgroup, !shader.atomic<si32>>, i32) -> i32
  return %0 : i32
}

// -----
// case: compare_exchange: the value goes before the comparator
func.func @atomic_compare_exchange_weak(%a0: !shader.ptr<storage, !shader.atomic<ui32>>, %a1: i32, %a2: i32) -> !shader.struct<i32, i1> {
  %0 = shader.builtin_call atomic_compare_exchange_weak(%a0, %a1, %a2) : (!shader.ptr<storage, !shader.atomic<ui32>>, i32, i32) -> !shader.struct<i32, i1>
  return %0 : !shader.struct<i32, i1>
}

// -----
// case: select: the arguments are reversed, and the condition is splatted
func.func @select(%a0: vector<2xf32>, %a1: vector<2xf32>, %a2: i1) -> vector<2xf32> {
  %0 = shader.builtin_call select(%a0, %a1, %a2) : (vector<2xf32>, vector<2xf32>, i1) -> vector<2xf32>
  return %0 : vector<2xf32>
}

// -----
// case: integer_dot: no intrinsic remains
func.func @dot(%a0: vector<2xi32>, %a1: vector<2xi32>) -> i32 {
  %0 = shader.builtin_call dot(%a0, %a1) : (vector<2xi32>, vector<2xi32>) -> i32
  return %0 : i32
}

// -----
// case: array_length: a parameter is traced to its buffer, which gets a struct
shader.global @data group(0) binding(0) : !shader.ptr<storage, !shader.array<f32>>
func.func private @length(%p: !shader.ptr<storage, !shader.array<f32>>) -> i32 {
  %0 = shader.builtin_call array_length(%p) : (!shader.ptr<storage, !shader.array<f32>>) -> i32
  return %0 : i32
}
func.func @f() -> i32 {
  %0 = shader.address_of @data : !shader.ptr<storage, !shader.array<f32>>
  %1 = call @length(%0) : (!shader.ptr<storage, !shader.array<f32>>) -> i32
  return %1 : i32
}

// -----
// case: untraced_array: a public function may get any pointer
func.func @f(%a0: !shader.ptr<storage, !shader.array<f32>>) {
  // expected-error @+1 {{can be traced to its buffer}}
  %0 = shader.builtin_call array_length(%a0) : (!shader.ptr<storage, !shader.array<f32>>) -> i32
  return
}

// -----
// case: layers: a layer is converted by its sign, and gradients do not grow
func.func @texture_sample_grad(%a0: !shader.texture<d2_array, f32>, %a1: !shader.sampler<filtering>, %a2: vector<2xf32>, %a3: ui32, %a4: vector<2xf32>, %a5: vector<2xf32>) -> vector<4xf32> {
  %offset = arith.constant dense<[1, -2]> : vector<2xi32>
  %0 = shader.builtin_call texture_sample_grad(%a0, %a1, %a2, %a3, %a4, %a5, %offset) : (!shader.texture<d2_array, f32>, !shader.sampler<filtering>, vector<2xf32>, ui32, vector<2xf32>, vector<2xf32>, vector<2xi32>) -> vector<4xf32>
  return %0 : vector<4xf32>
}

// -----
// case: depth: the level becomes a float, and the result one lane
func.func @texture_sample_level(%a0: !shader.texture<d2, depth>, %a1: !shader.sampler<filtering>, %a2: vector<2xf32>, %a3: i32) -> f32 {
  %0 = shader.builtin_call texture_sample_level(%a0, %a1, %a2, %a3) : (!shader.texture<d2, depth>, !shader.sampler<filtering>, vector<2xf32>, i32) -> f32
  return %0 : f32
}
func.func @texture_sample_compare_level(%a0: !shader.texture<d2, depth>, %a1: !shader.sampler<comparison>, %a2: vector<2xf32>, %a3: f32) -> f32 {
  %0 = shader.builtin_call texture_sample_compare_level(%a0, %a1, %a2, %a3) : (!shader.texture<d2, depth>, !shader.sampler<comparison>, vector<2xf32>, f32) -> f32
  return %0 : f32
}

// -----
// case: gather: the component follows the coordinates
func.func @texture_gather(%a1: !shader.texture<d2, si32>, %a2: !shader.sampler<filtering>, %a3: vector<2xf32>) -> vector<4xi32> {
  %c2 = arith.constant 2 : i32
  %0 = shader.builtin_call texture_gather(%c2, %a1, %a2, %a3) : (i32, !shader.texture<d2, si32>, !shader.sampler<filtering>, vector<2xf32>) -> vector<4xi32>
  return %0 : vector<4xi32>
}

// -----
// case: sizes: the layers are the last lane
func.func @texture_dimensions(%a0: !shader.texture<d2_array, r32uint, write>) -> vector<2xi32> {
  %0 = shader.builtin_call texture_dimensions(%a0) : (!shader.texture<d2_array, r32uint, write>) -> vector<2xi32>
  return %0 : vector<2xi32>
}
func.func @texture_num_layers(%a0: !shader.texture<cube_array, depth>) -> i32 {
  %0 = shader.builtin_call texture_num_layers(%a0) : (!shader.texture<cube_array, depth>) -> i32
  return %0 : i32
}

// -----
// case: bgra: red and blue change places
func.func @texture_store(%a0: !shader.texture<d2, bgra8unorm, write>, %a1: vector<2xi32>, %a2: vector<4xf32>) {
  shader.builtin_call texture_store(%a0, %a1, %a2) : (!shader.texture<d2, bgra8unorm, write>, vector<2xi32>, vector<4xf32>) -> ()
  return
}

// -----
// case: matrices: only a scalar changes sides, and sums go by columns
func.func @f(%m: !shader.matrix<2, 2, f32>, %v: vector<2xf32>, %s: f32, %n: vector<2xi32>, %i: i32) {
  %0 = shader.mul %s, %m : f32, !shader.matrix<2, 2, f32>
  %1 = shader.mul %v, %m : vector<2xf32>, !shader.matrix<2, 2, f32>
  %2 = shader.mul %s, %v : f32, vector<2xf32>
  %3 = shader.mul %i, %n : i32, vector<2xi32>
  %4 = shader.sub %m, %0 : !shader.matrix<2, 2, f32>, !shader.matrix<2, 2, f32>
  %5 = shader.convert %m : !shader.matrix<2, 2, f32> to !shader.matrix<2, 2, f16>
  return
}

// -----
// case: off_grid: the last element of a uniform 2x2 matrix is word 3
shader.global @m group(0) binding(0) : !shader.ptr<uniform, !shader.matrix<2, 2, f32>>
func.func @f() -> f32 {
  %0 = shader.address_of @m : !shader.ptr<uniform, !shader.matrix<2, 2, f32>>
  %1 = shader.member %0[1] : !shader.ptr<uniform, !shader.matrix<2, 2, f32>>
  %2 = shader.member %1[1] : !shader.ptr<uniform, vector<2xf32>>
  %3 = shader.load %2 : !shader.ptr<uniform, f32>
  return %3 : f32
}
