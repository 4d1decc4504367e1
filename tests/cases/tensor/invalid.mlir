// case: empty-sizes: one operand for each `?`
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{`tensor.empty` needs 1 size for `tensor<?xf32>`, but has 0}}
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----

// case: extract-rank: one index for each dimension
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{`tensor.extract` needs an index for each dimension of `tensor<4x8xf32>`, but has 1}}
  %0 = tensor.extract %t[%i] : tensor<4x8xf32>
  return
}

// -----

// case: cast-sizes: static sizes agree
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{`tensor.cast` cannot make `tensor<4x9xf32>` from `tensor<4x8xf32>`: the shapes cannot be the same}}
  %0 = tensor.cast %t : tensor<4x8xf32> to tensor<4x9xf32>
  return
}

// -----

// case: slice-bounds: it stays inside
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{`tensor.extract_slice` reaches beyond dimension 0 of `tensor<4x8xf32>`}}
  %0 = tensor.extract_slice %t[2, 0] [4, 8] [1, 1] : tensor<4x8xf32> to tensor<4x8xf32>
  return
}

// -----

// case: slice-type: the result has the sizes
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{`tensor.extract_slice` needs the given sizes, less some that are one, as those of `tensor<4xf32>`}}
  %0 = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<4x8xf32> to tensor<4xf32>
  return
}

// -----

// case: collapse-product: sizes multiply
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{`tensor.collapse_shape` cannot make `tensor<31xf32>` from `tensor<4x8xf32>`: the sizes of group 0 do not multiply to the size beside it}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x8xf32> into tensor<31xf32>
  return
}

// -----

// case: concat-sum: sizes add
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{`tensor.concat` needs a result in the shape of `tensor<8x8xf32>`, not `tensor<9x8xf32>`}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<9x8xf32>
  return
}

// -----

// case: expand-rank-zero: one element makes one
// unlike mlir-opt: it lets the size be unknown
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32) {
  %0 = "tensor.empty"() : () -> tensor<f32>
  // expected-error @+1 {{`tensor.expand_shape` cannot make `tensor<?xf32>` from `tensor<f32>`: rank zero goes only with sizes of one}}
  %1 = "tensor.expand_shape"(%0) <{reassociation = [], static_output_shape = array<i64: 1>}> : (tensor<f32>) -> tensor<?xf32>
  return
}
