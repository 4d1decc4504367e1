// case: sizes: one operand for each `?`
func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>, %c: i1) {
  %0 = bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

// case: shape: the buffer has the tensor's
func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>, %c: i1) {
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<5xf32>
  return
}

// -----

// case: conditions: one for each buffer
func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>, %c: i1) {
  bufferization.dealloc (%m : memref<4xf32>) if (%c, %c)
  return
}
