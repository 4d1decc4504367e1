// case: shuffle: unlike lengths, poison, rank 0 and rows
func.func @f(%v4: vector<4xf32>, %v2: vector<2xf32>, %v0d: vector<f32>, %w0d: vector<f32>, %v2x3: vector<2x3xf32>, %v1x3: vector<1x3xf32>) {
  %0 = vector.shuffle %v4, %v2 [5, -1, 0] {note} : vector<4xf32>, vector<2xf32>
  %1 = vector.shuffle %v0d, %w0d [1, 0, 1] : vector<f32>, vector<f32>
  %2 = vector.shuffle %v2x3, %v1x3 [2, 0] : vector<2x3xf32>, vector<1x3xf32>
  return
}

// -----

// case: shuffle-scalable: the operands are fixed
func.func @f(%vs4: vector<[4]xf32>) {
  // expected-error @+1 {{not scalable}}
  %0 = vector.shuffle %vs4, %vs4 [0] : vector<[4]xf32>, vector<[4]xf32>
  return
}

// -----

// case: shuffle-element: the operands have one element type
func.func @f(%v4: vector<4xf32>, %i4: vector<4xi32>) {
  // expected-error @+1 {{needs one element type}}
  %0 = vector.shuffle %v4, %i4 [0] : vector<4xf32>, vector<4xi32>
  return
}

// -----

// case: shuffle-rank: the operands have one rank
func.func @f(%v0d: vector<f32>, %v1: vector<1xf32>) {
  // expected-error @+1 {{differ only in their first dimension}}
  %0 = vector.shuffle %v0d, %v1 [0] : vector<f32>, vector<1xf32>
  return
}

// -----

// case: shuffle-trailing: the operands have like rows
func.func @f(%v2x3: vector<2x3xf32>, %v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{differ only in their first dimension}}
  %0 = vector.shuffle %v2x3, %v2x4 [0] : vector<2x3xf32>, vector<2x4xf32>
  return
}

// -----

// case: shuffle-empty: the mask picks something
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{at least one lane}}
  %0 = vector.shuffle %v4, %v4 [] : vector<4xf32>, vector<4xf32>
  return
}

// -----

// case: shuffle-range: a lane of neither operand
func.func @f(%v4: vector<4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{picks lane 6}}
  %0 = vector.shuffle %v4, %v2 [6] : vector<4xf32>, vector<2xf32>
  return
}

// -----

// case: shuffle-negative: only -1 is poison
func.func @f(%v4: vector<4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{picks lane -2}}
  %0 = vector.shuffle %v4, %v2 [-2] : vector<4xf32>, vector<2xf32>
  return
}

// -----

// case: shuffle-result: the result is as long as the mask
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{must be `vector<1xf32>`}}
  %0 = "vector.shuffle"(%v4, %v4) <{mask = array<i64: 0>}> : (vector<4xf32>, vector<4xf32>) -> vector<2xf32>
  return
}

// -----

// case: interleave: rank 0, and scalable rows
func.func @f(%v0d: vector<f32>, %w0d: vector<f32>, %v3xs2: vector<3x[2]xf32>, %w3xs2: vector<3x[2]xf32>) {
  %0 = vector.interleave %v0d, %w0d : vector<f32> -> vector<2xf32>
  %1 = vector.interleave %v3xs2, %w3xs2 {note} : vector<3x[2]xf32> -> vector<3x[4]xf32>
  %2:2 = vector.deinterleave %1 {note} : vector<3x[4]xf32> -> vector<3x[2]xf32>
  %3:2 = vector.deinterleave %0 : vector<2xf32> -> vector<1xf32>
  return
}

// -----

// case: interleave-operands: the operands have one type
func.func @f(%v2: vector<2xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{as `lhs` is}}
  %0 = "vector.interleave"(%v2, %v4) : (vector<2xf32>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

// case: interleave-result: the rows double
func.func @f(%v2: vector<2xf32>) {
  // expected-error @+1 {{must be `vector<4xf32>`}}
  %0 = vector.interleave %v2, %v2 : vector<2xf32> -> vector<[4]xf32>
  return
}

// -----

// case: deinterleave-zero-rank: the source has a dimension
func.func @f(%v0d: vector<f32>) {
  // expected-error @+1 {{rank 1 or more}}
  %0:2 = "vector.deinterleave"(%v0d) : (vector<f32>) -> (vector<1xf32>, vector<1xf32>)
  return
}

// -----

// case: deinterleave-odd: the rows have an even length
func.func @f(%v3: vector<3xf32>) {
  // expected-error @+1 {{has no type for `even`}}
  %0:2 = vector.deinterleave %v3 : vector<3xf32> -> vector<1xf32>
  return
}

// -----

// case: deinterleave-result: the rows halve
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{must be `vector<2xf32>`}}
  %0:2 = vector.deinterleave %v4 : vector<4xf32> -> vector<4xf32>
  return
}

// -----

// case: deinterleave-results: the results have one type
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{as `even` is}}
  %0:2 = "vector.deinterleave"(%v4) : (vector<4xf32>) -> (vector<2xf32>, vector<4xf32>)
  return
}
