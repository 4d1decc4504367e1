// flags: --control-flow-sink
// unlike mlir-opt: it sinks the symbol, and then refuses its own result
// case: symbol: it stays at the top of its scope
func.func @f(%m: memref<4xf32>, %s: memref<index>, %c: i1, %t: tensor<index>, %x: f32) {
  %0 = tensor.extract %t[] : tensor<index>
  scf.if %c {
    affine.store %x, %m[symbol(%0)] : memref<4xf32>
  }
  return
}
