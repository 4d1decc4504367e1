// flags: --canonicalize
// unlike mlir-opt: canonical forms need only mean the same
// case: round-trip: the buffer of a buffer's tensor
func.func @f(%m: memref<4xf32>) -> memref<4xf32> {
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %1 = bufferization.to_buffer %0 : tensor<4xf32> to memref<4xf32>
  %2 = bufferization.alloc_tensor() : tensor<4xf32>
  return %1 : memref<4xf32>
}
