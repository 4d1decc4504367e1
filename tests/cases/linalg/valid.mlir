// case: forms: each kind of syntax
#a = affine_map<(i,j,k)->(k,i)>
#b = affine_map<(i,j,k)->(k,j)>
#c = affine_map<(i,j,k)->(i,j)>
#id = affine_map<(i,j)->(i,j)>
#t = affine_map<(i,j)->(j,i)>
func.func @f(%a: tensor<4x4xf32>, %m: memref<4x4xf32>, %v: tensor<4xf32>, %f: f32, %i: index, %x: tensor<1x4x4x1xf32>, %b: tensor<2x4x4xf32>, %y: tensor<1x1x1x1xf32>, %w: f64, %seed: i32, %tag: memref<1xi32>, %ii: tensor<4x4xi8>) {
  %0 = linalg.matmul {x} ins(%a, %a: tensor<4x4xf32>, tensor<4x4xf32>) outs(%a: tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.matmul indexing_maps=[#a,#b,#c] {cast = #linalg.type_fn<cast_signed>} ins(%a, %a: tensor<4x4xf32>, tensor<4x4xf32>) outs(%a: tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = linalg.contract indexing_maps=[#a,#b,#c] {cast = #linalg.type_fn<cast_unsigned>} ins(%ii, %a: tensor<4x4xi8>, tensor<4x4xf32>) outs(%a: tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%a: tensor<4x4xf32>) outs(%a: tensor<4x4xf32>) -> tensor<4x4xf32>
  %4 = linalg.elementwise kind=#linalg.elementwise_kind<add> indexing_maps=[#id,#t,#id] {x} ins(%a, %a: tensor<4x4xf32>, tensor<4x4xf32>) outs(%a: tensor<4x4xf32>) -> tensor<4x4xf32>
  %5 = linalg.map {arith.addf {fastmath = #arith.fastmath<fast>}} ins(%a, %a: tensor<4x4xf32>, tensor<4x4xf32>) outs(%a: tensor<4x4xf32>) {x}
  %6 = linalg.map ins(%a: tensor<4x4xf32>) outs(%a: tensor<4x4xf32>) {x} (%p: f32, %q: f32) { linalg.yield %p : f32 }
  %7 = linalg.reduce {arith.addf} ins(%a: tensor<4x4xf32>) outs(%v: tensor<4xf32>) dimensions = [1] {x}
  %8 = linalg.reduce ins(%a: tensor<4x4xf32>) outs(%v: tensor<4xf32>) dimensions = [1] (%p: f32, %q: f32) { %s = arith.addf %p, %q : f32  linalg.yield %s : f32 }
  %9 = linalg.transpose ins(%a: tensor<4x4xf32>) outs(%a: tensor<4x4xf32>) permutation = [1, 0] {x}
  %10 = linalg.broadcast ins(%v: tensor<4xf32>) outs(%a: tensor<4x4xf32>) dimensions = [1]
  linalg.transpose ins(%m: memref<4x4xf32>) outs(%m: memref<4x4xf32>) permutation = [1, 0]
  %11 = linalg.generic {indexing_maps=[#id,#id], iterator_types=["parallel","parallel"], doc="d", library_call="l", z} ins(%a: tensor<4x4xf32>) outs(%a: tensor<4x4xf32>) attrs = {x} { ^bb0(%p: f32, %q: f32): linalg.yield %p : f32 } -> tensor<4x4xf32>
  %12 = linalg.conv_2d_nhwc_hwcf {strides = dense<1> : tensor<2xi64>} ins(%x, %y: tensor<1x4x4x1xf32>, tensor<1x1x1x1xf32>) outs(%x: tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  linalg.fill ins(%f: f32) outs(%m: memref<4x4xf32>)
  %13 = linalg.batch_reduce_matmul ins(%b, %b: tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%a: tensor<4x4xf32>) -> tensor<4x4xf32>
  %14 = linalg.batch_matmul ins(%b, %b: tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%b: tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  linalg.fill_rng_2d ins(%w, %w, %seed: f64,f64,i32) outs(%m: memref<4x4xf32>)
  return
}
