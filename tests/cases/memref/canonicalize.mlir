// flags: --canonicalize
// unlike mlir-opt: canonical forms need only mean the same
// case: constant-sizes: they go into the type, unless they are negative
func.func @f(%n: index, %bytes: memref<64xi8>) -> (memref<?x?xf32>, f32, memref<?xf32>, memref<?xf32>) {
  %c4 = arith.constant 4 : index
  %minus = arith.constant -1 : index
  %0 = memref.alloc(%c4, %n) : memref<?x?xf32>
  %1 = memref.alloca(%c4) : memref<?xf32>
  %2 = memref.load %1[%n] : memref<?xf32>
  %3 = memref.alloc(%minus) : memref<?xf32>
  %4 = memref.view %bytes[%c4][%c4] : memref<64xi8> to memref<?xf32>
  return %0, %2, %3, %4 : memref<?x?xf32>, f32, memref<?xf32>, memref<?xf32>
}

// -----

// case: unread: memory that is only stored to goes, but not memory that is itself stored
func.func @f(%x: f32, %slot: memref<memref<?xf32>>, %i: index) {
  %0 = memref.alloc() : memref<f32>
  memref.store %x, %0[] : memref<f32>
  %unused = memref.load %0[] : memref<f32>
  memref.dealloc %0 : memref<f32>
  %1 = memref.alloc() : memref<4xf32>
  %2 = memref.cast %1 : memref<4xf32> to memref<?xf32>
  memref.store %2, %slot[] : memref<memref<?xf32>>
  return
}

// -----

// case: scopes: one stays only while it frees something early
func.func @f(%m: memref<f32>) -> f32 {
  %0 = memref.alloca_scope -> f32 {
    %1 = memref.load %m[] : memref<f32>
    memref.alloca_scope.return %1 : f32
  }
  memref.alloca_scope {
    %1 = memref.alloca() : memref<f32>
    memref.copy %1, %m : memref<f32> to memref<f32>
  }
  memref.alloca_scope {
    %1 = memref.alloca() : memref<f32>
    memref.copy %m, %1 : memref<f32> to memref<f32>
  }
  return %0 : f32
}

// -----

// case: copies: idle ones go, and casts too unless they hide a clash
func.func @f(%a: memref<4xf32>, %b: memref<5xf32>, %e: memref<0xf32>, %d: memref<?xf32>) {
  memref.copy %a, %a : memref<4xf32> to memref<4xf32>
  memref.copy %e, %d : memref<0xf32> to memref<?xf32>
  %0 = memref.cast %a : memref<4xf32> to memref<?xf32>
  memref.copy %0, %d : memref<?xf32> to memref<?xf32>
  memref.copy %0, %b : memref<?xf32> to memref<5xf32>
  return
}

// -----

// case: casts: two become one where one is allowed
func.func @f(%a: memref<4xf32>, %u: memref<*xf32>) -> (memref<4xf32>, memref<5xf32>, memref<*xf32>, memref<4xf32>) {
  %0 = memref.cast %a : memref<4xf32> to memref<*xf32>
  %1 = memref.cast %0 : memref<*xf32> to memref<4xf32>
  %2 = memref.cast %0 : memref<*xf32> to memref<5xf32>
  %3 = memref.cast %u : memref<*xf32> to memref<?xf32>
  %4 = memref.cast %3 : memref<?xf32> to memref<*xf32>
  %5 = memref.memory_space_cast %a : memref<4xf32> to memref<4xf32, 1>
  %6 = memref.memory_space_cast %5 : memref<4xf32, 1> to memref<4xf32>
  return %1, %2, %4, %6 : memref<4xf32>, memref<5xf32>, memref<*xf32>, memref<4xf32>
}

// -----

// case: sizes: they come from the type or from the op that was given them
func.func @f(%m: memref<?x?x?xf32>, %a: index, %b: index) -> (index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = memref.alloc(%a, %b) : memref<?x7x?xf32>
  %1 = memref.dim %0, %c1 : memref<?x7x?xf32>
  %2 = memref.dim %0, %c2 : memref<?x7x?xf32>
  %3 = memref.subview %m[0, 0, 0] [1, %a, %b] [1, 1, 1] : memref<?x?x?xf32> to memref<?x?xf32, strided<[?, 1]>>
  %4 = memref.dim %3, %c0 : memref<?x?xf32, strided<[?, 1]>>
  %5 = memref.dim %3, %c2 : memref<?x?xf32, strided<[?, 1]>>
  %6 = memref.cast %m : memref<?x?x?xf32> to memref<*xf32>
  %7 = memref.rank %6 : memref<*xf32>
  return %1, %2, %4, %5, %7 : index, index, index, index, index
}

// -----

// case: metadata: what the type states is constant, and the parts make the same memref
func.func @f(%m: memref<?x4xf32>) -> (index, index, memref<?x4xf32>) {
  %cast = memref.cast %m : memref<?x4xf32> to memref<?x?xf32>
  %0:6 = memref.extract_strided_metadata %cast : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  %1 = memref.reinterpret_cast %0#0 to offset: [0], sizes: [%0#2, 4], strides: [4, 1] : memref<f32> to memref<?x4xf32>
  return %0#2, %0#4, %1 : index, index, memref<?x4xf32>
}

// -----

// case: reinterpretations: only the memory of the source matters, and constants are taken in
func.func @f(%m: memref<8xf32>, %n: index) -> memref<?xf32, strided<[?], offset: 1>> {
  %c2 = arith.constant 2 : index
  %0 = memref.reinterpret_cast %m to offset: [3], sizes: [4], strides: [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 3>>
  %1 = memref.reinterpret_cast %0 to offset: [1], sizes: [%n], strides: [%c2] : memref<4xf32, strided<[1], offset: 3>> to memref<?xf32, strided<[?], offset: 1>>
  return %1 : memref<?xf32, strided<[?], offset: 1>>
}

// -----

// case: subviews: constants and casts are taken in, unless that would reach out of bounds, and a whole one goes
func.func @f(%m: memref<8x8xf32>, %d: memref<?xf32>) -> (f32, f32, memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %cast = memref.cast %m : memref<8x8xf32> to memref<?x?xf32>
  %0 = memref.subview %cast[%c2, %c2] [1, %c2] [1, %c2] : memref<?x?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %1 = memref.load %0[%c0] : memref<?xf32, strided<[?], offset: ?>>
  %2 = memref.subview %m[%c9, 0] [1, 1] [1, 1] : memref<8x8xf32> to memref<f32, strided<[], offset: ?>>
  %3 = memref.load %2[] : memref<f32, strided<[], offset: ?>>
  %n = memref.dim %d, %c0 : memref<?xf32>
  %4 = memref.subview %d[0] [%n] [1] : memref<?xf32> to memref<?xf32>
  return %1, %3, %4 : f32, f32, memref<?xf32>
}

// -----

// case: transposes: two become one, or none
func.func @f(%m: memref<2x3x4xf32>) -> (memref<4x2x3xf32, strided<[1, 12, 4]>>, memref<2x3x4xf32>) {
  %0 = memref.transpose %m (i, j, k) -> (j, i, k) : memref<2x3x4xf32> to memref<3x2x4xf32, strided<[4, 12, 1]>>
  %1 = memref.transpose %0 (i, j, k) -> (k, j, i) : memref<3x2x4xf32, strided<[4, 12, 1]>> to memref<4x2x3xf32, strided<[1, 12, 4]>>
  %2 = memref.transpose %0 (i, j, k) -> (j, i, k) : memref<3x2x4xf32, strided<[4, 12, 1]>> to memref<2x3x4xf32>
  return %1, %2 : memref<4x2x3xf32, strided<[1, 12, 4]>>, memref<2x3x4xf32>
}

// -----

// case: reshapes: they compose, but two dynamic sizes are not restored by their product
func.func @f(%m: memref<2x3x4xf32>, %d: memref<?x?xf32>, %n: index) -> (memref<24xf32>, memref<2x12xf32>, memref<2x3x4xf32>, memref<?x?xf32>, memref<?xf32>) {
  %0 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  %2 = memref.expand_shape %1 [[0, 1]] output_shape [2, 12] : memref<24xf32> into memref<2x12xf32>
  %3 = memref.expand_shape %2 [[0], [1, 2]] output_shape [2, 3, 4] : memref<2x12xf32> into memref<2x3x4xf32>
  %4 = memref.collapse_shape %d [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %5 = memref.expand_shape %4 [[0, 1]] output_shape [%n, %n] : memref<?xf32> into memref<?x?xf32>
  %6 = memref.collapse_shape %5 [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  return %1, %2, %3, %5, %6 : memref<24xf32>, memref<2x12xf32>, memref<2x3x4xf32>, memref<?x?xf32>, memref<?xf32>
}

// -----

// case: reshapes-of-casts: they take the more static source
func.func @f(%m: memref<2x4xf32>, %i: index) -> (f32, f32) {
  %c2 = arith.constant 2 : index
  %cast = memref.cast %m : memref<2x4xf32> to memref<2x?xf32>
  %0 = memref.collapse_shape %cast [[0, 1]] : memref<2x?xf32> into memref<?xf32>
  %1 = memref.load %0[%i] : memref<?xf32>
  %2 = memref.expand_shape %cast [[0], [1, 2]] output_shape [2, %c2, 2] : memref<2x?xf32> into memref<2x?x2xf32>
  %3 = memref.load %2[%i, %i, %i] : memref<2x?x2xf32>
  return %1, %3 : f32, f32
}

// -----

// case: alignments: a weaker promise adds nothing
func.func @f(%m: memref<f32>) -> memref<f32> {
  %0 = memref.assume_alignment %m, 8 : memref<f32>
  %1 = memref.assume_alignment %0, 64 : memref<f32>
  %2 = memref.assume_alignment %1, 16 : memref<f32>
  return %2 : memref<f32>
}
