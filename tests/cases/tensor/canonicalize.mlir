// flags: --canonicalize
// unlike mlir-opt: canonical forms need only mean the same
// case: dim: it looks through what made the tensor
func.func @f(%d: tensor<?xf32>, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %0 = tensor.empty(%n) : tensor<?xf32>
  %1 = tensor.extract_slice %d[1] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %2 = tensor.dim %0, %c0 : tensor<?xf32>
  %3 = tensor.dim %1, %c0 : tensor<?xf32>
  return %2, %3 : index, index
}

// -----

// case: elements: only the same indices give what was inserted
func.func @f(%t: tensor<4xf32>, %x: f32, %y: f32, %i: index, %j: index) -> (f32, f32, f32) {
  %c1 = arith.constant 1 : index
  %0 = tensor.insert %x into %t[%i] : tensor<4xf32>
  %1 = tensor.extract %0[%i] : tensor<4xf32>
  %2 = tensor.extract %0[%j] : tensor<4xf32>
  %3 = tensor.from_elements %x, %y : tensor<2xf32>
  %4 = tensor.extract %3[%c1] : tensor<2xf32>
  return %1, %2, %4 : f32, f32, f32
}

// -----

// case: slices: constants go into the type, and what is put back is unchanged
func.func @f(%t: tensor<4xf32>, %i: index) -> (tensor<?xf32>, tensor<4xf32>) {
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %t[%i] [%c2] [1] : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %t[%i] [%c2] [1] : tensor<?xf32> into tensor<4xf32>
  return %0, %1 : tensor<?xf32>, tensor<4xf32>
}

// -----

// case: casts: a chain keeps the check that its middle makes
func.func @f(%t: tensor<4xf32>, %d: tensor<?xf32>) -> (tensor<4xf32>, tensor<*xf32>) {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<4xf32>
  %2 = tensor.cast %d : tensor<?xf32> to tensor<4xf32>
  %3 = tensor.cast %2 : tensor<4xf32> to tensor<*xf32>
  return %1, %3 : tensor<4xf32>, tensor<*xf32>
}

// -----

// case: reshapes: opposite ones cancel
func.func @f(%t: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [4, 8] : tensor<32xf32> into tensor<4x8xf32>
  return %1 : tensor<4x8xf32>
}
