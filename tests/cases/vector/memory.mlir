// case: load-store: rank 0, options, vectors as elements, and one lane with any stride
func.func @f(%cell: memref<f32>, %buf: memref<?xf32>, %n: index, %rows: memref<?xvector<4xf32>>, %a: memref<?xf32, strided<[2]>>, %b: memref<4x4xf32, affine_map<(r, c)[s] -> (r * s + c)>>) {
  %0 = vector.load %cell[] : memref<f32>, vector<f32>
  vector.store %0, %buf[%n] {nontemporal = true} : memref<?xf32>, vector<f32>
  %1 = vector.load %rows[%n] {alignment = 16, nontemporal = false} : memref<?xvector<4xf32>>, vector<4xf32>
  vector.store %1, %rows[%n] {alignment = 1} : memref<?xvector<4xf32>>, vector<4xf32>
  %2 = vector.load %a[%n] : memref<?xf32, strided<[2]>>, vector<1xf32>
  %3 = vector.load %b[%n, %n] : memref<4x4xf32, affine_map<(r, c)[s] -> (r * s + c)>>, vector<2x[4]xf32>
  return
}

// -----

// case: load-tensor: the base is a memref
func.func @f(%ten: tensor<?xf32>, %n: index) {
  // expected-error @+1 {{a ranked memref}}
  %0 = vector.load %ten[%n] : tensor<?xf32>, vector<4xf32>
  return
}

// -----

// case: load-stride: the last stride is 1
func.func @f(%n: index, %a: memref<?xf32, strided<[?]>>) {
  // expected-error @+1 {{whose last stride is 1}}
  %0 = vector.load %a[%n] : memref<?xf32, strided<[?]>>, vector<[1]xf32>
  return
}

// -----

// case: load-rank: the memref has the vector's rank at least
func.func @f(%buf: memref<?xf32>, %n: index) {
  // expected-error @+1 {{at least the vector's rank}}
  %0 = vector.load %buf[%n] : memref<?xf32>, vector<2x2xf32>
  return
}

// -----

// case: load-element: the element type stays
func.func @f(%buf: memref<?xf32>, %n: index) {
  // expected-error @+1 {{needs one element type}}
  %0 = vector.load %buf[%n] : memref<?xf32>, vector<4xi32>
  return
}

// -----

// case: load-vector-element: an element is read whole
func.func @f(%rows: memref<?xvector<4xf32>>, %n: index) {
  // expected-error @+1 {{needs a vector of `vector<4xf32>`}}
  %0 = vector.load %rows[%n] : memref<?xvector<4xf32>>, vector<2xf32>
  return
}

// -----

// case: load-indices: an index for each dimension
func.func @f(%mat: memref<?x?xf32>, %n: index) {
  // expected-error @+1 {{each of 2 dimensions, but has 1}}
  %0 = vector.load %mat[%n] : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

// case: load-alignment: an alignment is a power of two
func.func @f(%buf: memref<?xf32>, %n: index) {
  // expected-error @+1 {{a power of two}}
  %0 = vector.load %buf[%n] {alignment = 0} : memref<?xf32>, vector<4xf32>
  return
}

// -----

// case: store-stride: the last stride is 1
func.func @f(%v4: vector<4xf32>, %n: index, %a: memref<4x4xf32, affine_map<(r, c) -> (c, r)>>) {
  // expected-error @+1 {{whose last stride is 1}}
  vector.store %v4, %a[%n, %n] : memref<4x4xf32, affine_map<(r, c) -> (c, r)>>, vector<4xf32>
  return
}

// -----

// case: store-rank: the memref has the vector's rank at least
func.func @f(%v1: vector<1xf32>, %cell: memref<f32>) {
  // expected-error @+1 {{at least the vector's rank}}
  vector.store %v1, %cell[] : memref<f32>, vector<1xf32>
  return
}

// -----

// case: store-element: the element type stays
func.func @f(%i4: vector<4xi32>, %buf: memref<?xf32>, %n: index) {
  // expected-error @+1 {{needs one element type}}
  vector.store %i4, %buf[%n] : memref<?xf32>, vector<4xi32>
  return
}

// -----

// case: store-vector-element: an element is written whole
func.func @f(%v2: vector<2xf32>, %rows: memref<?xvector<4xf32>>, %n: index) {
  // expected-error @+1 {{needs a vector of `vector<4xf32>`}}
  vector.store %v2, %rows[%n] : memref<?xvector<4xf32>>, vector<2xf32>
  return
}

// -----

// case: store-indices: an index for each dimension
func.func @f(%v4: vector<4xf32>, %rows: memref<?xvector<4xf32>>) {
  // expected-error @+1 {{each of 1 dimension, but has 0}}
  vector.store %v4, %rows[] : memref<?xvector<4xf32>>, vector<4xf32>
  return
}

// -----

// case: store-alignment: an alignment is a power of two
func.func @f(%v4: vector<4xf32>, %buf: memref<?xf32>, %n: index) {
  // expected-error @+1 {{a power of two}}
  vector.store %v4, %buf[%n] {alignment = -4} : memref<?xf32>, vector<4xf32>
  return
}

// -----

// case: masked: scalable, of rank 2, and aligned
func.func @f(%buf: memref<?xf32>, %n: index, %ms4: vector<[4]xi1>, %vs4: vector<[4]xf32>, %mat: memref<?x?xf32>, %k: index, %m2x2: vector<2x2xi1>, %v2x2: vector<2x2xf32>, %m4: vector<4xi1>, %v4: vector<4xf32>) {
  %0 = vector.maskedload %buf[%n], %ms4, %vs4 : memref<?xf32>, vector<[4]xi1>, vector<[4]xf32> into vector<[4]xf32>
  vector.maskedstore %buf[%n], %ms4, %0 {alignment = 8} : memref<?xf32>, vector<[4]xi1>, vector<[4]xf32>
  %1 = vector.maskedload %mat[%n, %k], %m2x2, %v2x2 {alignment = 4} : memref<?x?xf32>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
  %2 = vector.expandload %mat[%n, %k], %m4, %v4 {alignment = 4} : memref<?x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %buf[%n], %m4, %2 : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

// case: maskedload-zero-rank: the vector has a dimension
func.func @f(%buf: memref<?xf32>, %n: index, %m0d: vector<i1>, %v0d: vector<f32>) {
  // expected-error @+1 {{rank 1 or more}}
  %0 = vector.maskedload %buf[%n], %m0d, %v0d : memref<?xf32>, vector<i1>, vector<f32> into vector<f32>
  return
}

// -----

// case: maskedload-element: the element type stays
func.func @f(%rows: memref<?xvector<4xf32>>, %n: index, %m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{needs one element type}}
  %0 = vector.maskedload %rows[%n], %m4, %v4 : memref<?xvector<4xf32>>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

// case: maskedload-indices: an index for each dimension
func.func @f(%mat: memref<?x?xf32>, %n: index, %m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{each of 2 dimensions}}
  %0 = vector.maskedload %mat[%n], %m4, %v4 : memref<?x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

// case: maskedload-mask: a bit for each lane
func.func @f(%buf: memref<?xf32>, %n: index, %i4: vector<4xi32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{must be `vector<4xi1>`}}
  %0 = vector.maskedload %buf[%n], %i4, %v4 : memref<?xf32>, vector<4xi32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

// case: maskedload-passthru: the result has the passthru's type
func.func @f(%buf: memref<?xf32>, %n: index, %m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{as `passthru` is}}
  %0 = vector.maskedload %buf[%n], %m4, %v4 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<2xf32>
  return
}

// -----

// case: maskedstore-element: the element type stays
func.func @f(%buf: memref<?xf32>, %n: index, %m4: vector<4xi1>, %i4: vector<4xi32>) {
  // expected-error @+1 {{needs one element type}}
  vector.maskedstore %buf[%n], %m4, %i4 : memref<?xf32>, vector<4xi1>, vector<4xi32>
  return
}

// -----

// case: maskedstore-indices: an index for each dimension
func.func @f(%mat: memref<?x?xf32>, %n: index, %m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{each of 2 dimensions}}
  vector.maskedstore %mat[%n], %m4, %v4 : memref<?x?xf32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

// case: maskedstore-mask: a bit for each lane
func.func @f(%buf: memref<?xf32>, %n: index, %m2: vector<2xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{must be `vector<4xi1>`}}
  vector.maskedstore %buf[%n], %m2, %v4 : memref<?xf32>, vector<2xi1>, vector<4xf32>
  return
}

// -----

// case: maskedstore-scalable: a fixed mask on a scalable vector
// unlike mlir-opt: it ignores which dimensions are scalable
func.func @f(%buf: memref<?xf32>, %n: index, %m4: vector<4xi1>, %vs4: vector<[4]xf32>) {
  // expected-error @+1 {{must be `vector<[4]xi1>`}}
  vector.maskedstore %buf[%n], %m4, %vs4 : memref<?xf32>, vector<4xi1>, vector<[4]xf32>
  return
}

// -----

// case: expandload-scalable: the vector is fixed
func.func @f(%buf: memref<?xf32>, %n: index, %ms4: vector<[4]xi1>, %vs4: vector<[4]xf32>) {
  // expected-error @+1 {{not scalable}}
  %0 = vector.expandload %buf[%n], %ms4, %vs4 : memref<?xf32>, vector<[4]xi1>, vector<[4]xf32> into vector<[4]xf32>
  return
}

// -----

// case: expandload-element: the element type stays
func.func @f(%buf: memref<?xf32>, %n: index, %m4: vector<4xi1>, %i4: vector<4xi32>) {
  // expected-error @+1 {{needs one element type}}
  %0 = vector.expandload %buf[%n], %m4, %i4 : memref<?xf32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return
}

// -----

// case: expandload-passthru: the result has the passthru's type
func.func @f(%buf: memref<?xf32>, %n: index, %m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{as `passthru` is}}
  %0 = vector.expandload %buf[%n], %m4, %v4 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<2xf32>
  return
}

// -----

// case: expandload-mask: a bit for each lane
// unlike mlir-opt: it compares only the first dimension
func.func @f(%buf: memref<?xf32>, %n: index, %m4: vector<4xi1>, %v4x2: vector<4x2xf32>) {
  // expected-error @+1 {{must be `vector<4x2xi1>`}}
  %0 = vector.expandload %buf[%n], %m4, %v4x2 : memref<?xf32>, vector<4xi1>, vector<4x2xf32> into vector<4x2xf32>
  return
}

// -----

// case: compressstore-scalable: the vector is fixed
func.func @f(%buf: memref<?xf32>, %n: index, %ms4: vector<[4]xi1>, %vs4: vector<[4]xf32>) {
  // expected-error @+1 {{not scalable}}
  vector.compressstore %buf[%n], %ms4, %vs4 : memref<?xf32>, vector<[4]xi1>, vector<[4]xf32>
  return
}

// -----

// case: compressstore-indices: an index for each dimension
func.func @f(%buf: memref<?xf32>, %m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{each of 1 dimension}}
  vector.compressstore %buf[], %m4, %v4 : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

// case: compressstore-mask: a bit for each lane
func.func @f(%buf: memref<?xf32>, %n: index, %m8: vector<8xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{must be `vector<4xi1>`}}
  vector.compressstore %buf[%n], %m8, %v4 : memref<?xf32>, vector<8xi1>, vector<4xf32>
  return
}

// -----

// case: gather-scatter: on a memref and on a tensor
func.func @f(%mat: memref<?x?xf32>, %n: index, %k: index, %x2x3: vector<2x3xindex>, %m2x3: vector<2x3xi1>, %v2x3: vector<2x3xf32>, %ten: tensor<?xf32>, %is2: vector<[2]xi32>, %ms2: vector<[2]xi1>, %vs2: vector<[2]xf32>) {
  %0 = vector.gather %mat[%n, %k][%x2x3], %m2x3, %v2x3 {alignment = 8} : memref<?x?xf32>, vector<2x3xindex>, vector<2x3xi1>, vector<2x3xf32> into vector<2x3xf32>
  vector.scatter %mat[%n, %k][%x2x3], %m2x3, %0 {alignment = 4} : memref<?x?xf32>, vector<2x3xindex>, vector<2x3xi1>, vector<2x3xf32>
  %1 = vector.gather %ten[%n][%is2], %ms2, %vs2 : tensor<?xf32>, vector<[2]xi32>, vector<[2]xi1>, vector<[2]xf32> into vector<[2]xf32>
  %2 = vector.scatter %ten[%n][%is2], %ms2, %1 : tensor<?xf32>, vector<[2]xi32>, vector<[2]xi1>, vector<[2]xf32> -> tensor<?xf32>
  return
}

// -----

// case: gather-unranked: the base has a rank
func.func @f(%n: index, %i4: vector<4xi32>, %m4: vector<4xi1>, %v4: vector<4xf32>, %a: tensor<*xf32>) {
  // expected-error @+1 {{a ranked memref or a ranked tensor}}
  %0 = vector.gather %a[%n][%i4], %m4, %v4 : tensor<*xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

// case: gather-float-offsets: the offsets are integers
func.func @f(%buf: memref<?xf32>, %n: index, %v4: vector<4xf32>, %m4: vector<4xi1>) {
  // expected-error @+1 {{each lane is an integer}}
  %0 = vector.gather %buf[%n][%v4], %m4, %v4 : memref<?xf32>, vector<4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

// case: gather-element: the element type stays
func.func @f(%buf: memref<?xf32>, %n: index, %i4: vector<4xi32>, %m4: vector<4xi1>) {
  // expected-error @+1 {{needs one element type}}
  %0 = vector.gather %buf[%n][%i4], %m4, %i4 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return
}

// -----

// case: gather-indices: an index for each dimension
func.func @f(%ten2: tensor<?x?xf32>, %n: index, %i4: vector<4xi32>, %m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{each of 2 dimensions}}
  %0 = vector.gather %ten2[%n][%i4], %m4, %v4 : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

// case: gather-offsets: an offset for each lane
func.func @f(%buf: memref<?xf32>, %n: index, %i2: vector<2xi32>, %m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{an offset for each lane}}
  %0 = vector.gather %buf[%n][%i2], %m4, %v4 : memref<?xf32>, vector<2xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

// case: gather-mask: a bit for each lane
func.func @f(%buf: memref<?xf32>, %n: index, %i4: vector<4xi32>, %m2: vector<2xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{must be `vector<4xi1>`}}
  %0 = vector.gather %buf[%n][%i4], %m2, %v4 : memref<?xf32>, vector<4xi32>, vector<2xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

// case: gather-passthru: the result has the passthru's type
func.func @f(%buf: memref<?xf32>, %n: index, %i4: vector<4xi32>, %m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{as `passthru` is}}
  %0 = vector.gather %buf[%n][%i4], %m4, %v4 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<2xf32>
  return
}

// -----

// case: gather-scalable: fixed offsets for a scalable vector
// unlike mlir-opt: it ignores which dimensions are scalable
func.func @f(%buf: memref<?xf32>, %n: index, %i4: vector<4xi32>, %ms4: vector<[4]xi1>, %vs4: vector<[4]xf32>) {
  // expected-error @+1 {{an offset for each lane}}
  %0 = vector.gather %buf[%n][%i4], %ms4, %vs4 : memref<?xf32>, vector<4xi32>, vector<[4]xi1>, vector<[4]xf32> into vector<[4]xf32>
  return
}

// -----

// case: scatter-element: the element type stays
func.func @f(%buf: memref<?xf32>, %n: index, %i4: vector<4xi32>, %m4: vector<4xi1>) {
  // expected-error @+1 {{needs one element type}}
  vector.scatter %buf[%n][%i4], %m4, %i4 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  return
}

// -----

// case: scatter-offsets: an offset for each lane
func.func @f(%buf: memref<?xf32>, %n: index, %i2: vector<2xi32>, %m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{an offset for each lane}}
  vector.scatter %buf[%n][%i2], %m4, %v4 : memref<?xf32>, vector<2xi32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

// case: scatter-mask: a bit for each lane
func.func @f(%buf: memref<?xf32>, %n: index, %i4: vector<4xi32>, %m2: vector<2xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{must be `vector<4xi1>`}}
  vector.scatter %buf[%n][%i4], %m2, %v4 : memref<?xf32>, vector<4xi32>, vector<2xi1>, vector<4xf32>
  return
}

// -----

// case: scatter-memref-result: only a tensor is a result
func.func @f(%buf: memref<?xf32>, %n: index, %i4: vector<4xi32>, %m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{must be a tensor}}
  %0 = vector.scatter %buf[%n][%i4], %m4, %v4 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> memref<?xf32>
  return
}

// -----

// case: scatter-result: the result has the base's type
// unlike mlir-opt: it accepts any tensor
func.func @f(%ten: tensor<?xf32>, %n: index, %i4: vector<4xi32>, %m4: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{as `base` is}}
  %0 = vector.scatter %ten[%n][%i4], %m4, %v4 : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?x?xf32>
  return
}
