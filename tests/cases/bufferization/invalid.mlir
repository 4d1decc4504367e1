// case: sizes: one operand for each `?`
func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>, %c: i1) {
  // expected-error @+1 {{`bufferization.alloc_tensor` needs 1 size for `tensor<?xf32>`, but has 0}}
  %0 = bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

// case: shape: the buffer has the tensor's
func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>, %c: i1) {
  // expected-error @+1 {{`bufferization.to_buffer` needs `tensor<4xf32>` and `memref<5xf32>` to agree in shape}}
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<5xf32>
  return
}

// -----

// case: conditions: one for each buffer
func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>, %c: i1) {
  // expected-error @+1 {{`bufferization.dealloc` needs a condition for each memref}}
  bufferization.dealloc (%m : memref<4xf32>) if (%c, %c)
  return
}
