// case: reduction: every kind, an accumulator, flags, rank 0 and scalable
func.func @f(%v4: vector<4xf32>, %f: f32, %x0d: vector<index>, %is4: vector<[4]xi32>, %i: i32, %i4: vector<4xi32>, %m4: vector<4xi1>) {
  %0 = vector.reduction <add>, %v4, %f fastmath<reassoc,nnan> {note} : vector<4xf32> into f32
  %1 = vector.reduction <mul>, %x0d : vector<index> into index
  %2 = vector.reduction <minui>, %is4, %i : vector<[4]xi32> into i32
  %3 = vector.reduction <minsi>, %i4 : vector<4xi32> into i32
  %4 = vector.reduction <maxui>, %i4 : vector<4xi32> into i32
  %5 = vector.reduction <maxsi>, %i4 : vector<4xi32> into i32
  %6 = vector.reduction <and>, %m4 : vector<4xi1> into i1
  %7 = vector.reduction <or>, %i4 : vector<4xi32> into i32
  %8 = vector.reduction #vector.kind<xor>, %i4 : vector<4xi32> into i32
  %9 = vector.reduction <minnumf>, %v4 fastmath<none> : vector<4xf32> into f32
  %10 = vector.reduction <maxnumf>, %v4 : vector<4xf32> into f32
  %11 = vector.reduction <minimumf>, %v4 : vector<4xf32> into f32
  %12 = vector.reduction <maximumf>, %v4 : vector<4xf32> into f32
  return
}

// -----

// case: reduction-unknown-kind: a kind that does not exist
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{`sub` is none of}}
  %0 = vector.reduction <sub>, %v4 : vector<4xf32> into f32
  return
}

// -----

// case: reduction-rank: at most one dimension
func.func @f(%v2x2: vector<2x2xf32>) {
  // expected-error @+1 {{rank 0 or 1}}
  %0 = vector.reduction <add>, %v2x2 : vector<2x2xf32> into f32
  return
}

// -----

// case: reduction-result: the result is a lane
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{must be `f32`}}
  %0 = vector.reduction <add>, %v4 : vector<4xf32> into f64
  return
}

// -----

// case: reduction-accumulator: the accumulator has the result's type
func.func @f(%v4: vector<4xf32>, %i: i32) {
  // expected-error @+1 {{as `result` is}}
  %0 = "vector.reduction"(%v4, %i) <{kind = #vector.kind<add>}> : (vector<4xf32>, i32) -> f32
  return
}

// -----

// case: reduction-integer-kind: an integer kind on floats
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{cannot combine `f32` by `maxsi`}}
  %0 = vector.reduction <maxsi>, %v4 : vector<4xf32> into f32
  return
}

// -----

// case: reduction-float-kind: a float kind on integers
func.func @f(%i4: vector<4xi32>) {
  // expected-error @+1 {{cannot combine `i32` by `maximumf`}}
  %0 = vector.reduction <maximumf>, %i4 : vector<4xi32> into i32
  return
}

// -----

// case: multi-reduction: some dimensions in any order, all, and none
func.func @f(%v2xs3x4: vector<2x[3]x4xf32>, %vs3: vector<[3]xf32>, %v2xs4: vector<2x[4]xf32>, %f: f32, %i4: vector<4xi32>, %j4: vector<4xi32>) {
  %0 = vector.multi_reduction <mul>, %v2xs3x4, %vs3 {note} [2, 0] : vector<2x[3]x4xf32> to vector<[3]xf32>
  %1 = vector.multi_reduction <add>, %v2xs4, %f [0, 1] : vector<2x[4]xf32> to f32
  %2 = vector.multi_reduction <xor>, %i4, %j4 [] : vector<4xi32> to vector<4xi32>
  return
}

// -----

// case: multi-reduction-zero-rank: the source has a dimension
func.func @f(%v0d: vector<f32>, %f: f32) {
  // expected-error @+1 {{rank 1 or more}}
  %0 = vector.multi_reduction <add>, %v0d, %f [] : vector<f32> to f32
  return
}

// -----

// case: multi-reduction-result: the result lacks the reduced dimensions
func.func @f(%vs2x3: vector<[2]x3xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{needs a result of `vector<[2]xf32>`}}
  %0 = vector.multi_reduction <add>, %vs2x3, %v2 [1] : vector<[2]x3xf32> to vector<2xf32>
  return
}

// -----

// case: multi-reduction-to-zero-rank: without dimensions the result is a scalar
func.func @f(%v4: vector<4xf32>, %v0d: vector<f32>) {
  // expected-error @+1 {{needs a result of `f32`}}
  %0 = vector.multi_reduction <add>, %v4, %v0d [0] : vector<4xf32> to vector<f32>
  return
}

// -----

// case: multi-reduction-accumulator: the accumulator has the result's type
func.func @f(%v4: vector<4xf32>, %i: i32) {
  // expected-error @+1 {{as `acc` is}}
  %0 = "vector.multi_reduction"(%v4, %i) <{kind = #vector.kind<add>, reduction_dims = array<i64: 0>}> : (vector<4xf32>, i32) -> f32
  return
}

// -----

// case: multi-reduction-range: a dimension that does not exist
// unlike mlir-opt: it ignores the dimension
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{distinct dimensions below 1}}
  %0 = vector.multi_reduction <add>, %v4, %v4 [-1] : vector<4xf32> to vector<4xf32>
  return
}

// -----

// case: multi-reduction-repeat: a dimension given twice
// unlike mlir-opt: it accepts this, and then counts the dimension twice
func.func @f(%v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{distinct dimensions below 1}}
  %0 = vector.multi_reduction <add>, %v4, %f [0, 0] : vector<4xf32> to f32
  return
}

// -----

// case: multi-reduction-kind: a bitwise kind on floats
// unlike mlir-opt: it does not check the kind
func.func @f(%v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{cannot combine `f32` by `xor`}}
  %0 = vector.multi_reduction <xor>, %v4, %f [0] : vector<4xf32> to f32
  return
}

// -----

// case: scan: inclusive, and exclusive with an initial value of rank 0
func.func @f(%is2x3: vector<[2]x3xi32>, %is2: vector<[2]xi32>, %v4: vector<4xf32>, %v0d: vector<f32>) {
  %0:2 = vector.scan <add>, %is2x3, %is2 {inclusive = true, note, reduction_dim = 1} : vector<[2]x3xi32>, vector<[2]xi32>
  %1:2 = vector.scan <mul>, %v4, %v0d {inclusive = false, reduction_dim = 0} : vector<4xf32>, vector<f32>
  return
}

// -----

// case: scan-missing: `inclusive` is required
func.func @f(%v4: vector<4xf32>, %v0d: vector<f32>) {
  // expected-error @+1 {{inclusive}}
  %0:2 = vector.scan <add>, %v4, %v0d {reduction_dim = 0} : vector<4xf32>, vector<f32>
  return
}

// -----

// case: scan-dimension: the dimension exists
func.func @f(%v4: vector<4xf32>, %v0d: vector<f32>) {
  // expected-error @+1 {{distinct dimensions below 1}}
  %0:2 = vector.scan <add>, %v4, %v0d {inclusive = true, reduction_dim = 1} : vector<4xf32>, vector<f32>
  return
}

// -----

// case: scan-initial-rank: the initial value lacks the dimension
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{needs an initial value of `vector<f32>`}}
  %0:2 = vector.scan <add>, %v4, %v4 {inclusive = true, reduction_dim = 0} : vector<4xf32>, vector<4xf32>
  return
}

// -----

// case: scan-initial-shape: the initial value has the other dimensions
func.func @f(%v2x3: vector<2x3xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{needs an initial value of `vector<3xf32>`}}
  %0:2 = vector.scan <add>, %v2x3, %v2 {inclusive = true, reduction_dim = 0} : vector<2x3xf32>, vector<2xf32>
  return
}

// -----

// case: scan-kind: a bitwise kind on floats
func.func @f(%v4: vector<4xf32>, %v0d: vector<f32>) {
  // expected-error @+1 {{cannot combine `f32` by `and`}}
  %0:2 = vector.scan <and>, %v4, %v0d {inclusive = true, reduction_dim = 0} : vector<4xf32>, vector<f32>
  return
}

// -----

// case: scan-initial-element: the initial value has the element type
// unlike mlir-opt: it compares only the sizes
func.func @f(%v4: vector<4xf32>, %i0d: vector<i32>) {
  // expected-error @+1 {{needs an initial value of `vector<f32>`}}
  %0:2 = vector.scan <add>, %v4, %i0d {inclusive = true, reduction_dim = 0} : vector<4xf32>, vector<i32>
  return
}
