// case: symbol: a loop variable is none
func.func @f(%m: memref<4xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %0 = affine.load %m[symbol(%i)] : memref<4xf32>
  }
  return
}

// -----

// case: dimension: a loaded value is none
func.func @f(%m: memref<4xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %0 = "other.get"() : () -> index
    %1 = affine.load %m[%0] : memref<4xf32>
  }
  return
}

// -----

// case: rank: one result for each dimension
func.func @f(%m: memref<4xf32>, %n: index) {
  %0 = affine.load %m[%n, 0] : memref<4xf32>
  return
}

// -----

// case: operands: one for each dimension and symbol
func.func @f(%m: memref<4xf32>, %n: index) {
  %0 = "affine.apply"(%n) <{map = affine_map<(a, b) -> (a + b)>}> : (index) -> index
  return
}

// -----

// case: step: it is above zero
// unlike mlir-opt: it takes a loop that never ends
func.func @f(%m: memref<4xf32>, %n: index) {
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, operandSegmentSizes = array<i32: 0, 0, 0>, step = 0 : index, upperBoundMap = affine_map<() -> (4)>}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}
