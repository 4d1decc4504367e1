// case: matmul-sizes: the inner sizes agree
func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>, %w: tensor<8xf32>, %m: memref<4xf32>, %x: f32) {
  // expected-error @+1 {{`linalg.matmul` has a loop of 8 iterations over dimension 0 of its operand 1, `tensor<4x8xf32>`}}
  %0 = linalg.matmul ins(%t, %t : tensor<4x8xf32>, tensor<4x8xf32>) outs(%t : tensor<4x8xf32>) -> tensor<4x8xf32>
  return
}

// -----

// case: map-count: one for each operand
func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>, %w: tensor<8xf32>, %m: memref<4xf32>, %x: f32) {
  // expected-error @+1 {{`linalg.generic` needs a map for each of 2 operands, but has 1}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// case: loop-sizes: operands agree on a loop
func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>, %w: tensor<8xf32>, %m: memref<4xf32>, %x: f32) {
  // expected-error @+1 {{`linalg.add` has a loop of 4 iterations over dimension 0 of its operand 1, `tensor<8xf32>`}}
  %0 = linalg.add ins(%v, %w : tensor<4xf32>, tensor<8xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// case: mixed: tensors or memrefs
func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>, %w: tensor<8xf32>, %m: memref<4xf32>, %x: f32) {
  // expected-error @+1 {{`linalg.copy` needs either tensors or memrefs among its operands}}
  linalg.copy ins(%v : tensor<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

// case: permutation: each dimension once
func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>, %w: tensor<8xf32>, %m: memref<4xf32>, %x: f32) {
  // expected-error @+1 {{`linalg.transpose` needs a permutation of the dimensions of its input}}
  %0 = linalg.transpose ins(%t : tensor<4x8xf32>) outs(%t : tensor<4x8xf32>) permutation = [0, 0]
  return
}

// -----

// case: index-outside: it needs a nest
func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>, %w: tensor<8xf32>, %m: memref<4xf32>, %x: f32) {
  // expected-error @+1 {{`linalg.index` must be directly inside a `linalg` op with loops}}
  %0 = linalg.index 0 : index
  return
}
