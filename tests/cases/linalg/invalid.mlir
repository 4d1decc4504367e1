// case: matmul-sizes: the inner sizes agree
func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>, %w: tensor<8xf32>, %m: memref<4xf32>, %x: f32) {
  %0 = linalg.matmul ins(%t, %t : tensor<4x8xf32>, tensor<4x8xf32>) outs(%t : tensor<4x8xf32>) -> tensor<4x8xf32>
  return
}

// -----

// case: map-count: one for each operand
func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>, %w: tensor<8xf32>, %m: memref<4xf32>, %x: f32) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// case: loop-sizes: operands agree on a loop
func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>, %w: tensor<8xf32>, %m: memref<4xf32>, %x: f32) {
  %0 = linalg.add ins(%v, %w : tensor<4xf32>, tensor<8xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// case: mixed: tensors or memrefs
func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>, %w: tensor<8xf32>, %m: memref<4xf32>, %x: f32) {
  linalg.copy ins(%v : tensor<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

// case: permutation: each dimension once
func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>, %w: tensor<8xf32>, %m: memref<4xf32>, %x: f32) {
  %0 = linalg.transpose ins(%t : tensor<4x8xf32>) outs(%t : tensor<4x8xf32>) permutation = [0, 0]
  return
}

// -----

// case: index-outside: it needs a nest
func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>, %w: tensor<8xf32>, %m: memref<4xf32>, %x: f32) {
  %0 = linalg.index 0 : index
  return
}
