// case: fma: rank 0 and scalable
func.func @f(%v0d: vector<f32>, %w0d: vector<f32>, %v2xs4: vector<2x[4]xf32>, %w2xs4: vector<2x[4]xf32>) {
  %0 = vector.fma %v0d, %v0d, %w0d {note} : vector<f32>
  %1 = vector.fma %v2xs4, %v2xs4, %w2xs4 : vector<2x[4]xf32>
  return
}

// -----

// case: fma-integers: the lanes are floats
func.func @f(%i4: vector<4xi32>) {
  // expected-error @+1 {{each lane is a float}}
  %0 = vector.fma %i4, %i4, %i4 : vector<4xi32>
  return
}

// -----

// case: fma-types: the operands have one type
func.func @f(%v4: vector<4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{as `lhs` is}}
  %0 = "vector.fma"(%v4, %v4, %v2) : (vector<4xf32>, vector<4xf32>, vector<2xf32>) -> vector<4xf32>
  return
}

// -----

// case: outerproduct: with and without an accumulator, with a scalar, and scalable
func.func @f(%v2: vector<2xf32>, %vs4: vector<[4]xf32>, %f: f32, %is2: vector<[2]xi32>) {
  %0 = vector.outerproduct %v2, %vs4 : vector<2xf32>, vector<[4]xf32>
  %1 = vector.outerproduct %v2, %vs4, %0 {note} : vector<2xf32>, vector<[4]xf32>
  %2 = vector.outerproduct %vs4, %f, %vs4 {kind = #vector.kind<minnumf>} : vector<[4]xf32>, f32
  %3 = vector.outerproduct %is2, %is2 : vector<[2]xi32>, vector<[2]xi32>
  return
}

// -----

// case: outerproduct-attributes: attributes without an accumulator
// unlike mlir-opt: it does not print them
func.func @f(%v2: vector<2xf32>, %v3: vector<3xf32>) {
  %0 = vector.outerproduct %v2, %v3 {kind = #vector.kind<mul>, note} : vector<2xf32>, vector<3xf32>
  return
}

// -----

// case: outerproduct-one-operand: two operands at least
func.func @f(%v2: vector<2xf32>) {
  // expected-error @+1 {{expected `,`}}
  %0 = vector.outerproduct %v2 : vector<2xf32>, vector<3xf32>
  return
}

// -----

// case: outerproduct-left: the left is a row
func.func @f(%f: f32, %v3: vector<3xf32>) {
  // expected-error @+1 {{rank 1 on the left}}
  %0 = vector.outerproduct %f, %v3 : f32, vector<3xf32>
  return
}

// -----

// case: outerproduct-right: the right is a row
func.func @f(%v2: vector<2xf32>, %v2x2: vector<2x2xf32>) {
  // expected-error @+1 {{needs on the right}}
  %0 = vector.outerproduct %v2, %v2x2 : vector<2xf32>, vector<2x2xf32>
  return
}

// -----

// case: outerproduct-zero-rank: the right is no vector of rank 0
// unlike mlir-opt: it crashes
func.func @f(%v2: vector<2xf32>, %v0d: vector<f32>) {
  // expected-error @+1 {{needs on the right}}
  %0 = vector.outerproduct %v2, %v0d : vector<2xf32>, vector<f32>
  return
}

// -----

// case: outerproduct-element: the operands have one element type
func.func @f(%v2: vector<2xf32>, %i: i32) {
  // expected-error @+1 {{needs on the right}}
  %0 = vector.outerproduct %v2, %i : vector<2xf32>, i32
  return
}

// -----

// case: outerproduct-scalable: scalable rows need scalable columns
func.func @f(%vs2: vector<[2]xf32>, %v3: vector<3xf32>) {
  // expected-error @+1 {{scalable rows with fixed columns}}
  %0 = vector.outerproduct %vs2, %v3 : vector<[2]xf32>, vector<3xf32>
  return
}

// -----

// case: outerproduct-result: rows by columns
func.func @f(%v2: vector<2xf32>, %v3: vector<3xf32>) {
  // expected-error @+1 {{must be `vector<2x3xf32>`}}
  %0 = "vector.outerproduct"(%v2, %v3) : (vector<2xf32>, vector<3xf32>) -> vector<3x2xf32>
  return
}

// -----

// case: outerproduct-scalable-result: the result is as scalable as the operands
// unlike mlir-opt: it accepts this, and prints an op of another type
func.func @f(%vs2: vector<[2]xf32>, %vs3: vector<[3]xf32>) {
  // expected-error @+1 {{must be `vector<[2]x[3]xf32>`}}
  %0 = "vector.outerproduct"(%vs2, %vs3) : (vector<[2]xf32>, vector<[3]xf32>) -> vector<2x3xf32>
  return
}

// -----

// case: outerproduct-accumulator: the accumulator has the result's type
func.func @f(%v2: vector<2xf32>, %f: f32, %v3: vector<3xf32>) {
  // expected-error @+1 {{needs an accumulator of `vector<2xf32>`}}
  %0 = "vector.outerproduct"(%v2, %f, %v3) : (vector<2xf32>, f32, vector<3xf32>) -> vector<2xf32>
  return
}

// -----

// case: outerproduct-kind: a float kind on integers
func.func @f(%i2: vector<2xi32>, %i: i32) {
  // expected-error @+1 {{cannot combine `i32` by `minimumf`}}
  %0 = vector.outerproduct %i2, %i, %i2 {kind = #vector.kind<minimumf>} : vector<2xi32>, i32
  return
}
