// case: broadcast: from a scalar, from rank 0, and along a dimension of one lane
func.func @f(%f: f32, %v3x1: vector<3x1xf32>, %vs4: vector<[4]xf32>) {
  %0 = vector.broadcast %f : f32 to vector<f32>
  %1 = vector.broadcast %0 {note} : vector<f32> to vector<[4]xf32>
  %2 = vector.broadcast %v3x1 : vector<3x1xf32> to vector<2x3x[4]xf32>
  %3 = vector.broadcast %vs4 : vector<[4]xf32> to vector<2x[4]xf32>
  return
}

// -----

// case: broadcast-result: the result is a vector
func.func @f(%f: f32) {
  // expected-error @+1 {{must be a vector}}
  %0 = vector.broadcast %f : f32 to f32
  return
}

// -----

// case: broadcast-element: the element type stays
func.func @f(%i: i32) {
  // expected-error @+1 {{needs one element type}}
  %0 = vector.broadcast %i : i32 to vector<4xf32>
  return
}

// -----

// case: broadcast-tensor: a tensor is no scalar
func.func @f(%ten: tensor<?xf32>) {
  // expected-error @+1 {{cannot repeat}}
  %0 = vector.broadcast %ten : tensor<?xf32> to vector<4xf32>
  return
}

// -----

// case: broadcast-rank: the rank cannot fall
func.func @f(%v1x4: vector<1x4xf32>) {
  // expected-error @+1 {{cannot repeat}}
  %0 = vector.broadcast %v1x4 : vector<1x4xf32> to vector<4xf32>
  return
}

// -----

// case: broadcast-size: only one lane stretches
func.func @f(%v2: vector<2xf32>) {
  // expected-error @+1 {{cannot repeat}}
  %0 = vector.broadcast %v2 : vector<2xf32> to vector<4xf32>
  return
}

// -----

// case: broadcast-scalable-one: a scalable dimension does not stretch
func.func @f(%vs1: vector<[1]xf32>) {
  // expected-error @+1 {{cannot repeat}}
  %0 = vector.broadcast %vs1 : vector<[1]xf32> to vector<[4]xf32>
  return
}

// -----

// case: broadcast-to-scalable: a fixed dimension does not become scalable
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{cannot repeat}}
  %0 = vector.broadcast %v4 : vector<4xf32> to vector<[4]xf32>
  return
}

// -----

// case: shape-cast: across borders, to rank 0, and scalable
func.func @f(%v2x3: vector<2x3xf32>, %v1x1: vector<1x1xf32>, %vs2x4: vector<[2]x4xf32>) {
  %0 = vector.shape_cast %v2x3 {note} : vector<2x3xf32> to vector<3x2xf32>
  %1 = vector.shape_cast %v1x1 : vector<1x1xf32> to vector<f32>
  %2 = vector.shape_cast %vs2x4 : vector<[2]x4xf32> to vector<2x[4]xf32>
  return
}

// -----

// case: shape-cast-scalar: the source is a vector
func.func @f(%f: f32) {
  // expected-error @+1 {{must be a vector}}
  %0 = "vector.shape_cast"(%f) : (f32) -> vector<1xf32>
  return
}

// -----

// case: shape-cast-element: the element type stays
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{needs one element type}}
  %0 = vector.shape_cast %v4 : vector<4xf32> to vector<4xi32>
  return
}

// -----

// case: shape-cast-lanes: the number of lanes stays
func.func @f(%v2x3: vector<2x3xf32>) {
  // expected-error @+1 {{cannot turn 6 lanes into 4}}
  %0 = vector.shape_cast %v2x3 : vector<2x3xf32> to vector<4xf32>
  return
}

// -----

// case: shape-cast-scalable: the number of scalable dimensions stays
func.func @f(%vs2xs4: vector<[2]x[4]xf32>) {
  // expected-error @+1 {{from 2 to 1}}
  %0 = vector.shape_cast %vs2xs4 : vector<[2]x[4]xf32> to vector<[8]xf32>
  return
}

// -----

// case: shape-cast-overflow: products that agree only once they have wrapped
// unlike mlir-opt: it lets the product overflow
func.func @f(%v4294967296x4294967296: vector<4294967296x4294967296xf32>) {
  // expected-error @+1 {{more lanes than can be counted}}
  %0 = vector.shape_cast %v4294967296x4294967296 : vector<4294967296x4294967296xf32> to vector<4294967296x8589934592xf32>
  return
}

// -----

// case: bitcast: narrower, wider, rank 0, index and single bits
func.func @f(%v2xs4: vector<2x[4]xf32>, %v0d: vector<f32>, %x4: vector<4xindex>, %m8: vector<8xi1>) {
  %0 = vector.bitcast %v2xs4 {note} : vector<2x[4]xf32> to vector<2x[16]xi8>
  %1 = vector.bitcast %v0d : vector<f32> to vector<i32>
  %2 = vector.bitcast %x4 : vector<4xindex> to vector<8xi32>
  %3 = vector.bitcast %m8 : vector<8xi1> to vector<1xi8>
  return
}

// -----

// case: bitcast-rank: the rank stays
func.func @f(%v0d: vector<f32>) {
  // expected-error @+1 {{only the size of the last dimension}}
  %0 = vector.bitcast %v0d : vector<f32> to vector<1xi32>
  return
}

// -----

// case: bitcast-leading: the leading dimensions stay
func.func @f(%v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{only the size of the last dimension}}
  %0 = vector.bitcast %v2x4 : vector<2x4xf32> to vector<4x4xi32>
  return
}

// -----

// case: bitcast-bits: a row keeps its bits
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{rows of 128 bits into rows of 256}}
  %0 = vector.bitcast %v4 : vector<4xf32> to vector<4xf64>
  return
}

// -----

// case: bitcast-zero-rank: the one lane keeps its bits
func.func @f(%v0d: vector<f32>) {
  // expected-error @+1 {{rows of 32 bits into rows of 64}}
  %0 = vector.bitcast %v0d : vector<f32> to vector<f64>
  return
}

// -----

// case: bitcast-scalable: a scalable row stays scalable
// unlike mlir-opt: it ignores which dimensions are scalable
func.func @f(%vs4: vector<[4]xf32>) {
  // expected-error @+1 {{only the size of the last dimension}}
  %0 = vector.bitcast %vs4 : vector<[4]xf32> to vector<4xi32>
  return
}

// -----

// case: type-cast: all dimensions, some, back again, and layouts that are contiguous
func.func @f(%a: memref<2x3xf32, 1>, %b: memref<2x3xf32, strided<[3, 1]>>, %e: memref<2x3xf32, affine_map<(r, c) -> (r * 3 + c)>>) {
  %0 = vector.type_cast %a {note} : memref<2x3xf32, 1> to memref<vector<2x3xf32>, 1>
  %1 = vector.type_cast %0 : memref<vector<2x3xf32>, 1> to memref<2xvector<3xf32>, 1>
  %2 = vector.type_cast %b : memref<2x3xf32, strided<[3, 1]>> to memref<2xvector<3xf32>, strided<[1]>>
  %3 = vector.type_cast %e : memref<2x3xf32, affine_map<(r, c) -> (r * 3 + c)>> to memref<vector<2x3xf32>>
  return
}

// -----

// case: type-cast-dynamic: the source has a static shape
func.func @f(%buf: memref<?xf32>) {
  // expected-error @+1 {{needs a static shape}}
  %0 = vector.type_cast %buf : memref<?xf32> to memref<?xf32>
  return
}

// -----

// case: type-cast-strided: the source is contiguous
func.func @f(%a: memref<2xf32, strided<[1], offset: 1>>) {
  // expected-error @+1 {{needs a contiguous source}}
  %0 = vector.type_cast %a : memref<2xf32, strided<[1], offset: 1>> to memref<vector<2xf32>>
  return
}

// -----

// case: type-cast-layout: the result has no layout
func.func @f(%a: memref<2x3xf32>) {
  // expected-error @+1 {{without a layout}}
  %0 = vector.type_cast %a : memref<2x3xf32> to memref<2x3xf32, strided<[3, 1]>>
  return
}

// -----

// case: type-cast-space: the memory space stays
func.func @f(%a: memref<2xf32>) {
  // expected-error @+1 {{memory space}}
  %0 = vector.type_cast %a : memref<2xf32> to memref<vector<2xf32>, 1>
  return
}

// -----

// case: type-cast-scalar: the scalar type stays
func.func @f(%a: memref<2xf32>) {
  // expected-error @+1 {{scalar type}}
  %0 = vector.type_cast %a : memref<2xf32> to memref<vector<2xi32>>
  return
}

// -----

// case: type-cast-shape: the dimensions stay
func.func @f(%a: memref<2x3xf32>) {
  // expected-error @+1 {{the same dimensions}}
  %0 = vector.type_cast %a : memref<2x3xf32> to memref<vector<6xf32>>
  return
}

// -----

// case: transpose: rank 0, and a scalable dimension that moves
func.func @f(%v0d: vector<f32>, %v2x3xs4: vector<2x3x[4]xf32>) {
  %0 = vector.transpose %v0d, [] : vector<f32> to vector<f32>
  %1 = vector.transpose %v2x3xs4, [2, 0, 1] {note} : vector<2x3x[4]xf32> to vector<[4]x2x3xf32>
  return
}

// -----

// case: transpose-length: a number for each dimension
func.func @f(%v2x3: vector<2x3xf32>) {
  // expected-error @+1 {{each of its 2 dimensions once}}
  %0 = vector.transpose %v2x3, [0] : vector<2x3xf32> to vector<2x3xf32>
  return
}

// -----

// case: transpose-range: the numbers lie below the rank
func.func @f(%v2x3: vector<2x3xf32>) {
  // expected-error @+1 {{each of its 2 dimensions once}}
  %0 = vector.transpose %v2x3, [0, -1] : vector<2x3xf32> to vector<2x3xf32>
  return
}

// -----

// case: transpose-repeat: no number repeats
func.func @f(%v2x2: vector<2x2xf32>) {
  // expected-error @+1 {{each of its 2 dimensions once}}
  %0 = vector.transpose %v2x2, [0, 0] : vector<2x2xf32> to vector<2x2xf32>
  return
}

// -----

// case: transpose-result: the result has the permuted shape
func.func @f(%v2x3: vector<2x3xf32>) {
  // expected-error @+1 {{must be `vector<3x2xf32>`}}
  %0 = vector.transpose %v2x3, [1, 0] : vector<2x3xf32> to vector<2x3xf32>
  return
}

// -----

// case: transpose-element: the element type stays
func.func @f(%v2x3: vector<2x3xf32>) {
  // expected-error @+1 {{must be `vector<3x2xf32>`}}
  %0 = vector.transpose %v2x3, [1, 0] : vector<2x3xf32> to vector<3x2xi32>
  return
}

// -----

// case: transpose-scalable: a dimension stays scalable
// unlike mlir-opt: it ignores which dimensions are scalable
func.func @f(%vs2x3: vector<[2]x3xf32>) {
  // expected-error @+1 {{must be `vector<3x[2]xf32>`}}
  %0 = vector.transpose %vs2x3, [1, 0] : vector<[2]x3xf32> to vector<[3]x2xf32>
  return
}
