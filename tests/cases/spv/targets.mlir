// flags: --target=vulkan1.2,-image_query --lower-to-spv-intrinsics
// unlike mlir-opt: it has no `spv` dialect

// case: select: from SPIR-V 1.4 on, one condition is enough
func.func @select(%a0: vector<2xf32>, %a1: vector<2xf32>, %a2: i1) -> vector<2xf32> {
  %0 = shader.builtin_call select(%a0, %a1, %a2) : (vector<2xf32>, vector<2xf32>, i1) -> vector<2xf32>
  return %0 : vector<2xf32>
}

// -----
// case: missing_for_builtin: the pattern is gated
func.func @f(%a0: !shader.texture<d2, f32>) {
  // expected-error @+1 {{needs +image_query}}
  %0 = shader.builtin_call texture_num_levels(%a0) : (!shader.texture<d2, f32>) -> i32
  return
}

// -----
// case: missing_for_intrinsic: the verifier knows too
func.func @f(%a0: !shader.texture<d2, f32>) {
  // expected-error @+1 {{needs +image_query}}
  %0 = spv.intrinsic_call image_query_levels(%a0) : (!shader.texture<d2, f32>) -> i32
  return
}
