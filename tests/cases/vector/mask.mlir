// case: make-mask: rank 0, fixed and scalable
func.func @f(%n: index, %k: index) {
  %0 = vector.create_mask %n : vector<i1>
  %1 = vector.create_mask %n, %k {note} : vector<3x[2]xi1>
  %2 = vector.constant_mask [1] : vector<i1>
  %3 = vector.constant_mask [2, 4] {note} : vector<3x[4]xi1>
  %4 = vector.constant_mask [0, 0] : vector<3x[4]xi1>
  return
}

// -----

// case: create-mask-count: a bound for each dimension
func.func @f(%n: index) {
  // expected-error @+1 {{needs 2 bounds, but has 1}}
  %0 = vector.create_mask %n : vector<2x2xi1>
  return
}

// -----

// case: create-mask-zero-rank: one bound for rank 0
func.func @f() {
  // expected-error @+1 {{needs 1 bound, but has 0}}
  %0 = vector.create_mask : vector<i1>
  return
}

// -----

// case: create-mask-element: the lanes are bits
func.func @f(%n: index) {
  // expected-error @+1 {{each lane is `i1`}}
  %0 = vector.create_mask %n : vector<4xi32>
  return
}

// -----

// case: constant-mask-count: a bound for each dimension
func.func @f() {
  // expected-error @+1 {{needs 1 bound, but has 2}}
  %0 = vector.constant_mask [1, 1] : vector<4xi1>
  return
}

// -----

// case: constant-mask-zero-rank: the bound for rank 0 is 0 or 1
func.func @f() {
  // expected-error @+1 {{not from 0 to 1}}
  %0 = vector.constant_mask [2] : vector<i1>
  return
}

// -----

// case: constant-mask-negative: a bound is not negative
func.func @f() {
  // expected-error @+1 {{not from 0 to 4}}
  %0 = vector.constant_mask [-1] : vector<4xi1>
  return
}

// -----

// case: constant-mask-scalable: a scalable dimension is set whole
func.func @f() {
  // expected-error @+1 {{part of a scalable dimension}}
  %0 = vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----

// case: constant-mask-zero: an empty box has only zeros
func.func @f() {
  // expected-error @+1 {{all bounds to be 0}}
  %0 = vector.constant_mask [2, 0] : vector<2x2xi1>
  return
}

// -----

// case: mask-each-op: the seven ops, each with the mask that it expects
func.func @f(%m3xs4: vector<3x[4]xi1>, %vs4x2x3: vector<[4]x2x3xf32>, %mat: memref<?x?xf32>, %n: index, %k: index, %f: f32, %m4: vector<4xi1>, %v4: vector<4xf32>, %buf: memref<?xf32>, %i4: vector<4xi32>, %m2x3: vector<2x3xi1>, %v2x3: vector<2x3xf32>, %v2: vector<2xf32>, %ms2x3: vector<[2]x3xi1>, %v3xs2: vector<3x[2]xf32>, %v3: vector<3xf32>, %vs2: vector<[2]xf32>) {
  %0 = vector.mask %m3xs4, %vs4x2x3 { vector.transfer_read %mat[%n, %k], %f {permutation_map = affine_map<(r, c) -> (c, 0, r)>} : memref<?x?xf32>, vector<[4]x2x3xf32> } : vector<3x[4]xi1> -> vector<[4]x2x3xf32>
  vector.mask %m4 { vector.transfer_write %v4, %buf[%n], %m4 : vector<4xf32>, memref<?xf32> } {note} : vector<4xi1>
  %1 = vector.mask %m4 { vector.gather %buf[%n][%i4], %m4, %v4 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %2 = vector.mask %m4 { vector.reduction <add>, %v4 : vector<4xf32> into f32 } : vector<4xi1> -> (f32)
  %3 = vector.mask %m2x3 { vector.multi_reduction <add>, %v2x3, %v2 [1] : vector<2x3xf32> to vector<2xf32> } : vector<2x3xi1> -> vector<2xf32>
  %4 = vector.mask %ms2x3 { vector.contract {indexing_maps = [affine_map<(r, k) -> (k, r)>, affine_map<(r, k) -> (k)>, affine_map<(r, k) -> (r)>], iterator_types = ["parallel", "reduction"]} %v3xs2, %v3, %vs2 : vector<3x[2]xf32>, vector<3xf32> into vector<[2]xf32> } : vector<[2]x3xi1> -> vector<[2]xf32>
  %5 = vector.mask %m2x3 { vector.outerproduct %v2, %v3 : vector<2xf32>, vector<3xf32> } : vector<2x3xi1> -> vector<2x3xf32>
  return
}

// -----

// case: mask-odd-transfers: a read of rank 0, and one of vectors as elements
func.func @f(%m1: vector<1xi1>, %cell: memref<f32>, %f: f32, %m2: vector<2xi1>, %rows: memref<?xvector<4xf32>>, %n: index, %v4: vector<4xf32>) {
  %0 = vector.mask %m1 { vector.transfer_read %cell[], %f : memref<f32>, vector<f32> } : vector<1xi1> -> vector<f32>
  %1 = vector.mask %m2 { vector.transfer_read %rows[%n], %v4 : memref<?xvector<4xf32>>, vector<2x4xf32> } : vector<2xi1> -> vector<2x4xf32>
  return
}

// -----

// case: mask-empty: nothing to mask, with and without a result and a passthru
func.func @f(%m4: vector<4xi1>, %f: f32, %w4: vector<4xf32>, %v4: vector<4xf32>) {
  vector.mask %m4 { } : vector<4xi1>
  %0 = vector.mask %m4 { vector.yield %f : f32 } : vector<4xi1> -> f32
  %1 = vector.mask %m4, %w4 { vector.yield {note} %v4 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

// case: mask-spelled-out: the yield may be written
func.func @f(%m4: vector<4xi1>, %v4: vector<4xf32>) {
  %0 = vector.mask %m4 { %1 = vector.reduction <add>, %v4 : vector<4xf32> into f32 vector.yield %1 : f32 } : vector<4xi1> -> f32
  return
}

// -----

// case: mask-two-results: an empty mask with two results
// unlike mlir-opt: it prints them without parentheses
func.func @f(%m4: vector<4xi1>, %v4: vector<4xf32>, %f: f32) {
  %0:2 = vector.mask %m4 { vector.yield %v4, %f : vector<4xf32>, f32 } : vector<4xi1> -> (vector<4xf32>, f32)
  return
}

// -----

// case: mask-yield-attribute: an attribute on the yield
// unlike mlir-opt: it does not print the yield
func.func @f(%m4: vector<4xi1>, %v4: vector<4xf32>) {
  %0 = vector.mask %m4 { %1 = vector.reduction <add>, %v4 : vector<4xf32> into f32 vector.yield {note} %1 : f32 } : vector<4xi1> -> f32
  return
}

// -----

// case: mask-type: the mask has a dimension
func.func @f(%m0d: vector<i1>) {
  // expected-error @+1 {{of rank 1 or more}}
  vector.mask %m0d { vector.yield } : vector<i1>
  return
}

// -----

// case: mask-arguments: the region has no arguments
func.func @f(%m4: vector<4xi1>) {
  // expected-error @+1 {{takes no arguments}}
  vector.mask %m4 { ^bb0(%a: f32): vector.yield } : vector<4xi1>
  return
}

// -----

// case: mask-two-ops: one op at most
func.func @f(%m4: vector<4xi1>, %v4: vector<4xf32>, %buf: memref<?xf32>, %n: index, %k: index) {
  // expected-error @+1 {{one operation at most}}
  vector.mask %m4 { vector.transfer_write %v4, %buf[%n] : vector<4xf32>, memref<?xf32> vector.transfer_write %v4, %buf[%k] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  return
}

// -----

// case: mask-terminator: the region ends in a yield
func.func @f(%m4: vector<4xi1>) {
  // expected-error @+1 {{end in `vector.yield`}}
  "vector.mask"(%m4) ({ ub.unreachable }) : (vector<4xi1>) -> ()
  return
}

// -----

// case: mask-not-maskable: the op implements `Maskable`
func.func @f(%m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{cannot mask `vector.fma`}}
  %0 = vector.mask %m4 { vector.fma %v4, %v4, %v4 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

// case: mask-yields-other: the yield hands on the op's results
func.func @f(%m4: vector<4xi1>, %v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{must yield the results}}
  %0 = vector.mask %m4 { %1 = vector.reduction <add>, %v4 : vector<4xf32> into f32 vector.yield %f : f32 } : vector<4xi1> -> f32
  return
}

// -----

// case: mask-result: the results are the op's
func.func @f(%m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{the yielded values are `(f32)`}}
  %0 = vector.mask %m4 { vector.reduction <add>, %v4 : vector<4xf32> into f32 } : vector<4xi1> -> i32
  return
}

// -----

// case: mask-empty-result: an empty mask yields its result type
// unlike mlir-opt: it only counts them
func.func @f(%m4: vector<4xi1>, %f: f32) {
  // expected-error @+1 {{the yielded values are `(f32)`}}
  %0 = vector.mask %m4 { vector.yield %f : f32 } : vector<4xi1> -> i32
  return
}

// -----

// case: mask-shape: the op says which mask it needs
func.func @f(%m4: vector<4xi1>, %vs4: vector<[4]xf32>) {
  // expected-error @+1 {{needs a mask of `vector<[4]xi1>`}}
  %0 = vector.mask %m4 { vector.reduction <add>, %vs4 : vector<[4]xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

// case: mask-passthru-unsupported: only a read takes a passthru
func.func @f(%m4: vector<4xi1>, %v4: vector<4xf32>, %buf: memref<?xf32>, %n: index, %i4: vector<4xi32>) {
  // expected-error @+1 {{cannot give a passthru to `vector.gather`}}
  %0 = vector.mask %m4, %v4 { vector.gather %buf[%n][%i4], %m4, %v4 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

// case: mask-passthru-type: the passthru has the result's type
func.func @f(%m4: vector<4xi1>, %v2: vector<2xf32>, %buf: memref<?xf32>, %n: index, %f: f32) {
  // expected-error @+1 {{operand `passthru` must be}}
  %0 = "vector.mask"(%m4, %v2) ({ %1 = vector.transfer_read %buf[%n], %f : memref<?xf32>, vector<4xf32> vector.yield %1 : vector<4xf32> }) : (vector<4xi1>, vector<2xf32>) -> vector<4xf32>
  return
}

// -----

// case: mask-passthru-no-result: a passthru needs a result
func.func @f(%m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{has no type for its operand `passthru`}}
  vector.mask %m4, %v4 { vector.yield } : vector<4xi1>
  return
}

// -----

// case: mask-empty-passthru-shape: the mask chooses between lanes of the two
// unlike mlir-opt: it accepts this, and folds it to an invalid select
func.func @f(%m4: vector<4xi1>, %w2: vector<2xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{needs a mask of `vector<2xi1>`}}
  %0 = vector.mask %m4, %w2 { vector.yield %v2 : vector<2xf32> } : vector<4xi1> -> vector<2xf32>
  return
}

// -----

// case: yield-not-last: a yield ends its block
func.func @f() {
  // expected-error @+1 {{must be the last operation}}
  vector.yield
  return
}
