// case: symbol: a loop variable is none
func.func @f(%m: memref<4xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{has a symbol that may change while the loops around it run}}
    %0 = affine.load %m[symbol(%i)] : memref<4xf32>
  }
  return
}

// -----

// case: dimension: a loaded value is none
func.func @f(%m: memref<4xf32>, %s: memref<index>) {
  affine.for %i = 0 to 4 {
    %0 = memref.load %s[] : memref<index>
    // expected-error @+1 {{has an index that is no affine function of symbols}}
    %1 = affine.load %m[%0] : memref<4xf32>
  }
  return
}

// -----

// case: rank: one result for each dimension
func.func @f(%m: memref<4xf32>, %n: index) {
  // expected-error @+1 {{`affine.load` needs an index for each dimension of `memref<4xf32>`, but has 2}}
  %0 = affine.load %m[%n, 0] : memref<4xf32>
  return
}

// -----

// case: operands: one for each dimension and symbol
func.func @f(%m: memref<4xf32>, %n: index) {
  // expected-error @+1 {{`affine.apply` needs an operand for each of 2 dimensions and symbols, but has 1}}
  %0 = "affine.apply"(%n) <{map = affine_map<(a, b) -> (a + b)>}> : (index) -> index
  return
}

// -----

// case: step: it is above zero
// unlike mlir-opt: it takes a loop that never ends
func.func @f(%m: memref<4xf32>, %n: index) {
  // expected-error @+1 {{`affine.for` attribute `step` must be above zero, not `0 : index`}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, operandSegmentSizes = array<i32: 0, 0, 0>, step = 0 : index, upperBoundMap = affine_map<() -> (4)>}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}
