// case: transfer-implied: a minor identity and an all-false `in_bounds` are left out
func.func @f(%mat: memref<?x?xf32>, %n: index, %k: index, %f: f32) {
  %0 = vector.transfer_read %mat[%n, %k], %f {in_bounds = [false], permutation_map = affine_map<(r, c) -> (c)>} : memref<?x?xf32>, vector<4xf32>
  vector.transfer_write %0, %mat[%n, %k] {note} : vector<4xf32>, memref<?x?xf32>
  return
}

// -----

// case: transfer-masks: a mask has the moving dimensions, in the order of the base
func.func @f(%mat: memref<?x?xf32>, %n: index, %k: index, %f: f32, %ms4x2: vector<[4]x2xi1>, %v2x4: vector<2x4xf32>, %ten2: tensor<?x?xf32>, %m4x2: vector<4x2xi1>) {
  %0 = vector.transfer_read %mat[%n, %k], %f, %ms4x2 {in_bounds = [true, true, false], permutation_map = affine_map<(r, c) -> (c, 0, r)>} : memref<?x?xf32>, vector<2x3x[4]xf32>
  %1 = vector.transfer_write %v2x4, %ten2[%n, %k], %m4x2 {permutation_map = affine_map<(r, c) -> (c, r)>} : vector<2x4xf32>, tensor<?x?xf32>
  return
}

// -----

// case: transfer-zero-rank: without a moving dimension the mask has one lane
func.func @f(%cell: memref<f32>, %f: f32, %m1: vector<1xi1>, %buf: memref<?xf32>, %n: index) {
  %0 = vector.transfer_read %cell[], %f, %m1 : memref<f32>, vector<f32>
  vector.transfer_write %0, %buf[%n], %m1 : vector<f32>, memref<?xf32>
  %1 = vector.transfer_read %cell[], %f, %m1 {permutation_map = affine_map<() -> (0)>} : memref<f32>, vector<4xf32>
  return
}

// -----

// case: transfer-other-elements: vectors as elements, and lanes of another type
func.func @f(%rows: memref<?xvector<4xf32>>, %n: index, %v4: vector<4xf32>, %ten: tensor<?xf32>, %f: f32) {
  %0 = vector.transfer_read %rows[%n], %v4 : memref<?xvector<4xf32>>, vector<2x4xf32>
  vector.transfer_write %v4, %rows[%n] : vector<4xf32>, memref<?xvector<4xf32>>
  %1 = vector.transfer_read %ten[%n], %f : tensor<?xf32>, vector<8xi8>
  return
}

// -----

// case: transfer-base: the base is a ranked memref or tensor
func.func @f(%v4: vector<4xf32>, %n: index, %f: f32) {
  // expected-error @+1 {{expected a vector type, and a ranked}}
  %0 = vector.transfer_read %v4[%n], %f : vector<4xf32>, vector<4xf32>
  return
}

// -----

// case: transfer-scalar: a vector is transferred
func.func @f(%f: f32, %buf: memref<?xf32>, %n: index) {
  // expected-error @+1 {{expected a vector type, and a ranked}}
  vector.transfer_write %f, %buf[%n] : f32, memref<?xf32>
  return
}

// -----

// case: transfer-one-type: two types
func.func @f(%buf: memref<?xf32>, %n: index, %f: f32) {
  // expected-error @+1 {{expected `,`}}
  %0 = vector.transfer_read %buf[%n], %f : memref<?xf32>
  return
}

// -----

// case: transfer-needs-map: a vector of higher rank needs a map
func.func @f(%v2x2: vector<2x2xf32>, %buf: memref<?xf32>, %n: index) {
  // expected-error @+1 {{need a `permutation_map`}}
  vector.transfer_write %v2x2, %buf[%n] : vector<2x2xf32>, memref<?xf32>
  return
}

// -----

// case: transfer-not-a-map: the map is an affine map
// unlike mlir-opt: it crashes
func.func @f(%buf: memref<?xf32>, %n: index, %f: f32) {
  // expected-error @+1 {{must be an affine map}}
  %0 = vector.transfer_read %buf[%n], %f {permutation_map = 1} : memref<?xf32>, vector<4xf32>
  return
}

// -----

// case: transfer-indices: an index for each dimension
func.func @f(%mat: memref<?x?xf32>, %n: index, %f: f32) {
  // expected-error @+1 {{each of 2 dimensions}}
  %0 = vector.transfer_read %mat[%n], %f : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

// case: transfer-outdated: the attribute `masked`
func.func @f(%buf: memref<?xf32>, %n: index, %f: f32) {
  // expected-error @+1 {{has the attribute `masked`}}
  %0 = vector.transfer_read %buf[%n], %f {masked = [true]} : memref<?xf32>, vector<4xf32>
  return
}

// -----

// case: transfer-bits: a row is a whole number of elements
func.func @f(%buf: memref<?xf32>, %n: index, %f: f32) {
  // expected-error @+1 {{rows of 24 bits}}
  %0 = vector.transfer_read %buf[%n], %f : memref<?xf32>, vector<3xi8>
  return
}

// -----

// case: transfer-no-bits: elements without bits
// unlike mlir-opt: it divides by zero
func.func @f(%v1: vector<1xf32>, %n: index, %a: memref<?xi0>) {
  // expected-error @+1 {{rows of 32 bits}}
  vector.transfer_write %v1, %a[%n] : vector<1xf32>, memref<?xi0>
  return
}

// -----

// case: transfer-vector-bits: a row is a whole number of the elements' rows
func.func @f(%v2x3: vector<2x3xf32>, %rows: memref<?xvector<4xf32>>, %n: index) {
  // expected-error @+1 {{no multiple of the 128}}
  vector.transfer_write %v2x3, %rows[%n] : vector<2x3xf32>, memref<?xvector<4xf32>>
  return
}

// -----

// case: transfer-vector-rank: the vector holds whole elements
func.func @f(%v4: vector<4xf32>, %n: index, %a: memref<?xvector<2x4xf32>>) {
  // expected-error @+1 {{at least the rank}}
  vector.transfer_write %v4, %a[%n] {permutation_map = affine_map<(r) -> (r)>} : vector<4xf32>, memref<?xvector<2x4xf32>>
  return
}

// -----

// case: transfer-memrefs: memrefs as elements
// unlike mlir-opt: it crashes
func.func @f(%v4: vector<4xf32>, %n: index, %a: memref<?xmemref<f32>>) {
  // expected-error @+1 {{cannot transfer memrefs}}
  vector.transfer_write %v4, %a[%n] : vector<4xf32>, memref<?xmemref<f32>>
  return
}

// -----

// case: transfer-complex: complex padding
func.func @f(%n: index, %a: memref<?xcomplex<f32>>, %z: complex<f32>) {
  // expected-error @+1 {{complex number}}
  %0 = vector.transfer_read %a[%n], %z : memref<?xcomplex<f32>>, vector<4xf32>
  return
}

// -----

// case: transfer-map-results: a result for each dimension
func.func @f(%mat: memref<?x?xf32>, %n: index, %f: f32) {
  // expected-error @+1 {{a result for each of 1}}
  %0 = vector.transfer_read %mat[%n, %n], %f {permutation_map = affine_map<(r, c) -> (r, c)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

// case: transfer-map-symbols: the map has no symbols
func.func @f(%v4: vector<4xf32>, %buf: memref<?xf32>, %n: index) {
  // expected-error @+1 {{no symbols}}
  vector.transfer_write %v4, %buf[%n] {permutation_map = affine_map<(r)[s] -> (r)>} : vector<4xf32>, memref<?xf32>
  return
}

// -----

// case: transfer-map-inputs: an input for each index
func.func @f(%mat: memref<?x?xf32>, %n: index, %f: f32) {
  // expected-error @+1 {{an input for each index}}
  %0 = vector.transfer_read %mat[%n, %n], %f {permutation_map = affine_map<(r) -> (r)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

// case: transfer-map-constant: the only constant is 0
func.func @f(%buf: memref<?xf32>, %n: index, %f: f32) {
  // expected-error @+1 {{0 or distinct dimensions}}
  %0 = vector.transfer_read %buf[%n], %f {permutation_map = affine_map<(r) -> (1)>} : memref<?xf32>, vector<4xf32>
  return
}

// -----

// case: transfer-map-repeat: no dimension repeats
func.func @f(%v2x2: vector<2x2xf32>, %mat: memref<?x?xf32>, %n: index) {
  // expected-error @+1 {{0 or distinct dimensions}}
  vector.transfer_write %v2x2, %mat[%n, %n] {permutation_map = affine_map<(r, c) -> (c, c)>} : vector<2x2xf32>, memref<?x?xf32>
  return
}

// -----

// case: transfer-masked-bad-map: a mask with a map that cannot be inverted
// unlike mlir-opt: it crashes
func.func @f(%mat: memref<?x?xf32>, %n: index, %f: f32, %m1: vector<1xi1>) {
  // expected-error @+1 {{0 or distinct dimensions}}
  %0 = vector.transfer_read %mat[%n, %n], %f, %m1 {permutation_map = affine_map<(r, c) -> (r + c)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

// case: transfer-in-bounds: a flag for each dimension
func.func @f(%mat: memref<?x?xf32>, %n: index, %f: f32) {
  // expected-error @+1 {{an `in_bounds` for each of 2}}
  %0 = vector.transfer_read %mat[%n, %n], %f {in_bounds = [true]} : memref<?x?xf32>, vector<2x2xf32>
  return
}

// -----

// case: transfer-in-bounds-type: the flags are booleans
func.func @f(%buf: memref<?xf32>, %n: index, %f: f32) {
  // expected-error @+1 {{`in_bounds` must be a list}}
  %0 = vector.transfer_read %buf[%n], %f {in_bounds = [1]} : memref<?xf32>, vector<4xf32>
  return
}

// -----

// case: transfer-mask-rank: a mask with a map of another rank
func.func @f(%mat: memref<?x?xf32>, %n: index, %k: index, %f: f32, %m2: vector<2xi1>) {
  // expected-error @+1 {{a mask needs a map}}
  %0 = vector.transfer_read %mat[%n, %k], %f, %m2 {permutation_map = affine_map<(r, c) -> (c)>} : memref<?x?xf32>, vector<2x4xf32>
  return
}

// -----

// case: transfer-read-vector-mask: a mask operand in the text of a read of vectors
func.func @f(%rows: memref<?xvector<4xf32>>, %n: index, %v4: vector<4xf32>, %m2: vector<2xi1>) {
  // expected-error @+1 {{takes no mask}}
  %0 = vector.transfer_read %rows[%n], %v4, %m2 : memref<?xvector<4xf32>>, vector<2x4xf32>
  return
}

// -----

// case: transfer-vector-mask: vectors as elements take no mask operand
func.func @f(%v2x4: vector<2x4xf32>, %rows: memref<?xvector<4xf32>>, %n: index, %m2: vector<2xi1>) {
  // expected-error @+1 {{takes no mask}}
  "vector.transfer_write"(%v2x4, %rows, %n, %m2) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = affine_map<(r) -> (r)>}> : (vector<2x4xf32>, memref<?xvector<4xf32>>, index, vector<2xi1>) -> ()
  return
}

// -----

// case: transfer-mask-type: the mask suits the window
func.func @f(%v4: vector<4xf32>, %buf: memref<?xf32>, %n: index, %m2: vector<2xi1>) {
  // expected-error @+1 {{needs a mask of `vector<4xi1>`}}
  "vector.transfer_write"(%v4, %buf, %n, %m2) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = affine_map<(r) -> (r)>}> : (vector<4xf32>, memref<?xf32>, index, vector<2xi1>) -> ()
  return
}

// -----

// case: transfer-padding: the padding is an element
func.func @f(%buf: memref<?xf32>, %n: index, %i: i32) {
  // expected-error @+1 {{must be `f32`}}
  %0 = "vector.transfer_read"(%buf, %n, %i) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(r) -> (r)>}> : (memref<?xf32>, index, i32) -> vector<4xf32>
  return
}

// -----

// case: transfer-write-repeat: a write does not broadcast
func.func @f(%v4: vector<4xf32>, %buf: memref<?xf32>, %n: index) {
  // expected-error @+1 {{several lanes to one place}}
  vector.transfer_write %v4, %buf[%n] {permutation_map = affine_map<(r) -> (0)>} : vector<4xf32>, memref<?xf32>
  return
}

// -----

// case: transfer-write-no-result: a write to a tensor has a result
func.func @f(%v4: vector<4xf32>, %ten: tensor<?xf32>, %n: index) {
  // expected-error @+1 {{the tensors that it writes}}
  "vector.transfer_write"(%v4, %ten, %n) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(r) -> (r)>}> : (vector<4xf32>, tensor<?xf32>, index) -> ()
  return
}

// -----

// case: transfer-write-result: a write to a memref has none
func.func @f(%v4: vector<4xf32>, %buf: memref<?xf32>, %n: index) {
  // expected-error @+1 {{the tensors that it writes}}
  %0 = "vector.transfer_write"(%v4, %buf, %n) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(r) -> (r)>}> : (vector<4xf32>, memref<?xf32>, index) -> tensor<?xf32>
  return
}
