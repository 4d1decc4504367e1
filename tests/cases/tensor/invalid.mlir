// case: empty-sizes: one operand for each `?`
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----

// case: extract-rank: one index for each dimension
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  %0 = tensor.extract %t[%i] : tensor<4x8xf32>
  return
}

// -----

// case: cast-sizes: static sizes agree
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  %0 = tensor.cast %t : tensor<4x8xf32> to tensor<4x9xf32>
  return
}

// -----

// case: slice-bounds: it stays inside
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  %0 = tensor.extract_slice %t[2, 0] [4, 8] [1, 1] : tensor<4x8xf32> to tensor<4x8xf32>
  return
}

// -----

// case: slice-type: the result has the sizes
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  %0 = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<4x8xf32> to tensor<4xf32>
  return
}

// -----

// case: collapse-product: sizes multiply
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x8xf32> into tensor<31xf32>
  return
}

// -----

// case: concat-sum: sizes add
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  %0 = tensor.concat dim(0) %t, %t : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<9x8xf32>
  return
}

// -----

// case: expand-rank-zero: one element makes one
// unlike mlir-opt: it lets the size be unknown
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  %0 = "tensor.empty"() : () -> tensor<f32>
  %1 = "tensor.expand_shape"(%0) <{reassociation = [], static_output_shape = array<i64: 1>}> : (tensor<f32>) -> tensor<?xf32>
  return
}
