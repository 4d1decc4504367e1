// case: extract: static, dynamic, poison and empty positions
func.func @f(%v2x3: vector<2x3xf32>, %n: index, %v2xs4: vector<2x[4]xf32>, %v0d: vector<f32>, %v4: vector<4xf32>) {
  %0 = vector.extract %v2x3[1, %n] {note} : f32 from vector<2x3xf32>
  %1 = vector.extract %v2xs4[-1] : vector<[4]xf32> from vector<2x[4]xf32>
  %2 = vector.extract %v0d[] : f32 from vector<f32>
  %3 = vector.extract %v4[] : vector<4xf32> from vector<4xf32>
  return
}

// -----

// case: extract-one-lane: a scalar and a vector of one lane stand for each other
func.func @f(%v4: vector<4xf32>, %v2x1: vector<2x1xf32>) {
  %0 = vector.extract %v4[0] : vector<1xf32> from vector<4xf32>
  %1 = vector.extract %v2x1[0] : f32 from vector<2x1xf32>
  return
}

// -----

// case: extract-zero-rank-result: a lane is a scalar
func.func @f(%v0d: vector<f32>) {
  // expected-error @+1 {{needs a result of `f32`}}
  %0 = vector.extract %v0d[] : vector<f32> from vector<f32>
  return
}

// -----

// case: extract-long-position: no more indices than dimensions
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{more than 1 dimension}}
  %0 = vector.extract %v4[0, 0] : f32 from vector<4xf32>
  return
}

// -----

// case: extract-range: an index lies inside its dimension
func.func @f(%vs4: vector<[4]xf32>) {
  // expected-error @+1 {{has the position 4}}
  %0 = vector.extract %vs4[4] : f32 from vector<[4]xf32>
  return
}

// -----

// case: extract-negative: only -1 is poison
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{has the position -2}}
  %0 = vector.extract %v4[-2] : f32 from vector<4xf32>
  return
}

// -----

// case: extract-result: the result has the trailing dimensions
func.func @f(%v2x3: vector<2x3xf32>) {
  // expected-error @+1 {{needs a result of `vector<3xf32>`}}
  %0 = vector.extract %v2x3[0] : vector<2xf32> from vector<2x3xf32>
  return
}

// -----

// case: extract-spare-operand: an operand that no index stands for
func.func @f(%v4: vector<4xf32>, %n: index) {
  // expected-error @+1 {{0 dynamic places but 1 operand}}
  %0 = "vector.extract"(%v4, %n) <{static_position = array<i64: 0>}> : (vector<4xf32>, index) -> f32
  return
}

// -----

// case: insert: static, dynamic, poison and empty positions
func.func @f(%f: f32, %v2x3: vector<2x3xf32>, %n: index, %w3: vector<3xf32>, %v0d: vector<f32>) {
  %0 = vector.insert %f, %v2x3[%n, 2] {note} : f32 into vector<2x3xf32>
  %1 = vector.insert %w3, %0[-1] : vector<3xf32> into vector<2x3xf32>
  %2 = vector.insert %f, %v0d[] : f32 into vector<f32>
  %3 = vector.insert %1, %0[] : vector<2x3xf32> into vector<2x3xf32>
  return
}

// -----

// case: insert-zero-rank-value: a lane is a scalar
func.func @f(%v0d: vector<f32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{needs a value of `f32`}}
  %0 = vector.insert %v0d, %v4[0] : vector<f32> into vector<4xf32>
  return
}

// -----

// case: insert-long-position: no more indices than dimensions
func.func @f(%f: f32, %v4: vector<4xf32>) {
  // expected-error @+1 {{more than 1 dimension}}
  %0 = vector.insert %f, %v4[0, 0] : f32 into vector<4xf32>
  return
}

// -----

// case: insert-short-position: a scalar needs every index
func.func @f(%f: f32, %v2x3: vector<2x3xf32>) {
  // expected-error @+1 {{needs a value of `vector<3xf32>`}}
  %0 = vector.insert %f, %v2x3[0] : f32 into vector<2x3xf32>
  return
}

// -----

// case: insert-rank: the position and the value make up the rank
func.func @f(%v3: vector<3xf32>, %v2x3: vector<2x3xf32>) {
  // expected-error @+1 {{needs a value of `f32`}}
  %0 = vector.insert %v3, %v2x3[0, 0] : vector<3xf32> into vector<2x3xf32>
  return
}

// -----

// case: insert-range: an index lies inside its dimension
func.func @f(%f: f32, %v4: vector<4xf32>) {
  // expected-error @+1 {{has the position 4}}
  %0 = vector.insert %f, %v4[4] : f32 into vector<4xf32>
  return
}

// -----

// case: insert-element: the element type stays
func.func @f(%i: i32, %v4: vector<4xf32>) {
  // expected-error @+1 {{needs a value of `f32`}}
  %0 = vector.insert %i, %v4[0] : i32 into vector<4xf32>
  return
}

// -----

// case: insert-result: the result has the vector's type
func.func @f(%f: f32, %v4: vector<4xf32>) {
  // expected-error @+1 {{as `dest` is}}
  %0 = "vector.insert"(%f, %v4) <{static_position = array<i64: 0>}> : (f32, vector<4xf32>) -> vector<2xf32>
  return
}

// -----

// case: insert-shape: a row of another length
// unlike mlir-opt: it compares only the ranks
func.func @f(%v3: vector<3xf32>, %v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{needs a value of `vector<4xf32>`}}
  %0 = vector.insert %v3, %v2x4[0] : vector<3xf32> into vector<2x4xf32>
  return
}

// -----

// case: insert-spare-operand: an operand that no index stands for
// unlike mlir-opt: it drops the operand when it prints
func.func @f(%f: f32, %v4: vector<4xf32>, %n: index) {
  // expected-error @+1 {{0 dynamic places but 1 operand}}
  %0 = "vector.insert"(%f, %v4, %n) <{static_position = array<i64: 0>}> : (f32, vector<4xf32>, index) -> vector<4xf32>
  return
}

// -----

// case: elements: lanes in row-major order, and rank 0
func.func @f(%f: f32, %g: f32) {
  %0 = vector.from_elements %f, %g, %g, %f {note} : vector<2x2xf32>
  %1:4 = vector.to_elements %0 {note} : vector<2x2xf32>
  %2 = vector.from_elements %1#3 : vector<f32>
  %3 = vector.to_elements %2 : vector<f32>
  return
}

// -----

// case: from-elements-count: an operand for each lane
func.func @f(%f: f32) {
  // expected-error @+1 {{has 1 operand but 2 types}}
  %0 = vector.from_elements %f : vector<2xf32>
  return
}

// -----

// case: from-elements-type: each has the element type
func.func @f(%i: i32) {
  // expected-error @+1 {{to go with `result`}}
  %0 = "vector.from_elements"(%i) : (i32) -> vector<1xf32>
  return
}

// -----

// case: from-elements-scalable: the number of lanes is known
func.func @f(%f: f32) {
  // expected-error @+1 {{not scalable}}
  %0 = vector.from_elements %f : vector<[1]xf32>
  return
}

// -----

// case: to-elements-count: a result for each lane
func.func @f(%v2: vector<2xf32>) {
  // expected-error @+1 {{to go with `source`}}
  %0 = "vector.to_elements"(%v2) : (vector<2xf32>) -> f32
  return
}

// -----

// case: to-elements-scalar: the source is a vector
func.func @f(%f: f32) {
  // expected-error @+1 {{must be a vector}}
  %0 = "vector.to_elements"(%f) : (f32) -> f32
  return
}

// -----

// case: to-elements-huge: more results than memory holds
// unlike mlir-opt: it runs out of memory
func.func @f(%v1000000000000: vector<1000000000000xf32>) {
  // expected-error @+1 {{has no type for `elements`}}
  vector.to_elements %v1000000000000 : vector<1000000000000xf32>
  return
}
