// unlike mlir-opt: it has no `spv` dialect

// case: scope: storage takes the device
func.func @f(%a0: !shader.ptr<storage, !shader.atomic<ui32>>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  // expected-error @+1 {{the constant scope 1 (Device)}}
  %0 = spv.intrinsic_call atomic_load(%a0, %c0, %c0) : (!shader.ptr<storage, !shader.atomic<ui32>>, i32, i32) -> i32
  return
}

// -----
// case: semantics: always relaxed
func.func @f(%a0: !shader.ptr<storage, !shader.atomic<ui32>>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  // expected-error @+1 {{the constant semantics 0}}
  %0 = spv.intrinsic_call atomic_load(%a0, %c1, %c1) : (!shader.ptr<storage, !shader.atomic<ui32>>, i32, i32) -> i32
  return
}

// -----
// case: sign: the opcode agrees with the atomic
func.func @f(%a0: !shader.ptr<storage, !shader.atomic<ui32>>, %a3: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  // expected-error @+1 {{does not agree with the sign}}
  %0 = spv.intrinsic_call atomic_smax(%a0, %c1, %c0, %a3) : (!shader.ptr<storage, !shader.atomic<ui32>>, i32, i32, i32) -> i32
  return
}

// -----
// case: store_result: there is none
func.func @f(%a0: !shader.ptr<storage, !shader.atomic<ui32>>, %a3: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  // expected-error @+1 {{gives no result}}
  %0 = spv.intrinsic_call atomic_store(%a0, %c1, %c0, %a3) : (!shader.ptr<storage, !shader.atomic<ui32>>, i32, i32, i32) -> i32
  return
}

// -----
// case: select_order: the condition is first
func.func @f(%a0: f32, %a1: f32, %a2: i1) {
  // expected-error @+1 {{needs `i1` or a vector of it as argument 1, not `f32`}}
  %0 = spv.intrinsic_call select(%a0, %a1, %a2) : (f32, f32, i1) -> f32
  return
}

// -----
// case: integer_dot: only floats
func.func @f(%a0: vector<2xi32>, %a1: vector<2xi32>) {
  // expected-error @+1 {{a vector of floats}}
  %0 = spv.intrinsic_call dot(%a0, %a1) : (vector<2xi32>, vector<2xi32>) -> i32
  return
}

// -----
// case: too_many: arguments are counted
func.func @f(%a0: vector<2xf32>, %a1: vector<2xf32>, %a2: vector<2xf32>) {
  // expected-error @+1 {{takes 2 arguments here, not 3}}
  %0 = spv.intrinsic_call dot(%a0, %a1, %a2) : (vector<2xf32>, vector<2xf32>, vector<2xf32>) -> f32
  return
}

// -----
// case: bare_array: the struct is asked
func.func @f(%a0: !shader.ptr<storage, !shader.array<f32>>) {
  // expected-error @+1 {{a pointer to a struct}}
  %0 = spv.intrinsic_call array_length(%a0) member 0 : (!shader.ptr<storage, !shader.array<f32>>) -> i32
  return
}

// -----
// case: wrong_member: it is the last
func.func @f(%a0: !shader.ptr<storage, !shader.struct<i32, !shader.array<f32>>>) {
  // expected-error @+1 {{index of the last member}}
  %0 = spv.intrinsic_call array_length(%a0) member 0 : (!shader.ptr<storage, !shader.struct<i32, !shader.array<f32>>>) -> i32
  return
}

// -----
// case: scalar_first: the matrix is first
func.func @f(%a0: f32, %a1: !shader.matrix<2, 2, f32>) {
  // expected-error @+1 {{needs a matrix as argument 1}}
  %0 = spv.intrinsic_call matrix_times_scalar(%a0, %a1) : (f32, !shader.matrix<2, 2, f32>) -> f32
  return
}

// -----
// case: no_level: an explicit sample names one
func.func @f(%a0: !spv.sampled_image<!shader.texture<d2, f32>>, %a1: vector<2xf32>) {
  // expected-error @+1 {{needs either `lod` or `grad`}}
  %0 = spv.intrinsic_call image_sample_explicit_lod(%a0, %a1) : (!spv.sampled_image<!shader.texture<d2, f32>>, vector<2xf32>) -> vector<4xf32>
  return
}

// -----
// case: explicit_bias: a bias is for implicit levels
func.func @f(%a0: !spv.sampled_image<!shader.texture<d2, f32>>, %a1: vector<2xf32>, %a2: f32, %a3: f32) {
  // expected-error @+1 {{needs either `lod` or `grad`}}
  %0 = spv.intrinsic_call image_sample_explicit_lod(%a0, %a1, %a2, %a3) image_operands<bias|lod> : (!spv.sampled_image<!shader.texture<d2, f32>>, vector<2xf32>, f32, f32) -> vector<4xf32>
  return
}

// -----
// case: integer_level: sampling takes a float
func.func @f(%a0: !spv.sampled_image<!shader.texture<d2, f32>>, %a1: vector<2xf32>, %a2: i32) {
  // expected-error @+1 {{needs `f32` as argument 3}}
  %0 = spv.intrinsic_call image_sample_explicit_lod(%a0, %a1, %a2) image_operands<lod> : (!spv.sampled_image<!shader.texture<d2, f32>>, vector<2xf32>, i32) -> vector<4xf32>
  return
}

// -----
// case: far_offset: at most 7
func.func @f(%a0: !spv.sampled_image<!shader.texture<d2, f32>>, %a1: vector<2xf32>) {
  %far = arith.constant dense<[0, 8]> : vector<2xi32>
  // expected-error @+1 {{from -8 to 7}}
  %0 = spv.intrinsic_call image_sample_implicit_lod(%a0, %a1, %far) image_operands<const_offset> : (!spv.sampled_image<!shader.texture<d2, f32>>, vector<2xf32>, vector<2xi32>) -> vector<4xf32>
  return
}

// -----
// case: multisampled_level: it has none
func.func @f(%a0: !shader.texture<d2_multisampled, f32>, %a1: vector<2xi32>, %a2: i32, %a3: i32) {
  // expected-error @+1 {{exactly the image operand `sample`}}
  %0 = spv.intrinsic_call image_fetch(%a0, %a1, %a2, %a3) image_operands<lod|sample> : (!shader.texture<d2_multisampled, f32>, vector<2xi32>, i32, i32) -> vector<4xf32>
  return
}

// -----
// case: fetch_from_storage: that is a read
func.func @f(%a0: !shader.texture<d2, r32float, read>, %a1: vector<2xi32>) {
  // expected-error @+1 {{a sampled or depth texture}}
  %0 = spv.intrinsic_call image_fetch(%a0, %a1) : (!shader.texture<d2, r32float, read>, vector<2xi32>) -> vector<4xf32>
  return
}

// -----
// case: computed_component: it is a constant
func.func @f(%a0: !spv.sampled_image<!shader.texture<d2, f32>>, %a1: vector<2xf32>, %a2: i32) {
  // expected-error @+1 {{a constant component}}
  %0 = spv.intrinsic_call image_gather(%a0, %a1, %a2) : (!spv.sampled_image<!shader.texture<d2, f32>>, vector<2xf32>, i32) -> vector<4xf32>
  return
}

// -----
// case: size_without_level: a sampled texture needs one
func.func @f(%a0: !shader.texture<d2, f32>) {
  // expected-error @+1 {{a storage or multisampled texture}}
  %0 = spv.intrinsic_call image_query_size(%a0) : (!shader.texture<d2, f32>) -> vector<2xi32>
  return
}

// -----
// case: stray_mask: only images take one
func.func @f(%a0: vector<2xf32>, %a1: vector<2xf32>) {
  // expected-error @+1 {{takes no image operands}}
  %0 = spv.intrinsic_call dot(%a0, %a1) image_operands<lod> : (vector<2xf32>, vector<2xf32>) -> f32
  return
}

// -----
// case: sampled_image_leaves: it stays in its block
func.func @f(%c: i1, %t: !shader.texture<d2, f32>, %s: !shader.sampler<filtering>, %at: vector<2xf32>) {
  // expected-error @+1 {{in its own block}}
  %0 = spv.intrinsic_call sampled_image(%t, %s) : (!shader.texture<d2, f32>, !shader.sampler<filtering>) -> !spv.sampled_image<!shader.texture<d2, f32>>
  scf.if %c {
    %1 = spv.intrinsic_call image_sample_implicit_lod(%0, %at) : (!spv.sampled_image<!shader.texture<d2, f32>>, vector<2xf32>) -> vector<4xf32>
  }
  return
}
