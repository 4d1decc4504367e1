// case: slices: static, dynamic and of lower rank
func.func @f(%t: tensor<4x8xf32>, %i: index) {
  %0 = tensor.extract_slice %t[%i, 0] [1, 4] [1, 2] : tensor<4x8xf32> to tensor<4xf32>
  %1 = tensor.extract_slice %t[0, 0] [%i, 8] [1, %i] {note} : tensor<4x8xf32> to tensor<?x8xf32>
  %2 = tensor.insert_slice %0 into %t[0, %i] [4, 1] [1, 1] : tensor<4xf32> into tensor<4x8xf32>
  %3 = scf.forall (%j) in (4) shared_outs(%o = %t) -> tensor<4x8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %o[%j, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<4x8xf32>
    }
  }
  return
}

// -----

// case: shapes: reshapes, padding and joining
func.func @f(%t: tensor<4x8xf32>, %d: tensor<?xf32>, %i: index, %x: f32, %s: tensor<?xindex>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
  %1 = tensor.expand_shape %d [[0, 1]] output_shape [%i, 2] : tensor<?xf32> into tensor<?x2xf32>
  %2 = tensor.reshape %t(%s) : (tensor<4x8xf32>, tensor<?xindex>) -> tensor<*xf32>
  %3 = tensor.concat dim(0) %d, %0 : (tensor<?xf32>, tensor<32xf32>) -> tensor<?xf32>
  %4 = tensor.pad %t nofold low[1, %i] high[0, 2] {
  ^bb0(%a: index, %b: index):
    tensor.yield %x : f32
  } : tensor<4x8xf32> to tensor<5x?xf32>
  %5 = tensor.splat %x[%i] : tensor<?xf32>
  %6 = tensor.bitcast %t : tensor<4x8xf32> to tensor<4x8xi32>
  %7 = tensor.rank %2 : tensor<*xf32>
  return
}
