// flags: --sroa
// unlike mlir-opt: it splits no memref of more than 16 elements
// case: only the elements that are used get memory
func.func @f(%a: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %m = memref.alloca() : memref<10x1000xf32, 5>
  memref.store %a, %m[%c1, %c9] : memref<10x1000xf32, 5>
  memref.store %a, %m[%c9, %c1] : memref<10x1000xf32, 5>
  %0 = memref.load %m[%c1, %c9] : memref<10x1000xf32, 5>
  return %0 : f32
}

// -----

// case: an unknown index, one out of bounds, or a layout keeps it whole
func.func @f(%a: f32, %i: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %unknown = memref.alloca() : memref<2xf32>
  memref.store %a, %unknown[%c0] : memref<2xf32>
  memref.store %a, %unknown[%i] : memref<2xf32>
  %beyond = memref.alloca() : memref<2x2xf32>
  memref.store %a, %beyond[%c0, %c2] : memref<2x2xf32>
  %overlapping = memref.alloca() : memref<4xf32, affine_map<(i) -> (i mod 2)>>
  memref.store %a, %overlapping[%c2] : memref<4xf32, affine_map<(i) -> (i mod 2)>>
  return
}
