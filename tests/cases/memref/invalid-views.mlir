// case: dim-rank-zero: there is no dimension
func.func @f(%m: memref<f32>, %i: index) {
  // expected-error @+1 {{operand `source` must be a memref of a rank other than zero, not `memref<f32>`}}
  %0 = memref.dim %m, %i : memref<f32>
  return
}

// -----

// case: rank-tensor: it takes a memref
func.func @f(%t: tensor<*xf32>) {
  // expected-error @+1 {{operand `memref` must be a memref, not `tensor<*xf32>`}}
  %0 = "memref.rank"(%t) : (tensor<*xf32>) -> index
  return
}

// -----

// case: pointer-result: it is an index
func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{result `result` must be `index`, not `i64`}}
  %0 = memref.extract_aligned_pointer_as_index %m : memref<f32> -> i64
  return
}

// -----

// case: metadata-layout: it has strides
func.func @f(%m: memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>) {
  // expected-error @+1 {{operand `source` must be a ranked memref with strides, not `memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>`}}
  %0:4 = memref.extract_strided_metadata %m : memref<4xf32, affine_map<(d0) -> (d0 mod 2)>> -> memref<f32>, index, index, index
  return
}

// -----

// case: metadata-base: it keeps the memory space
func.func @f(%m: memref<f32, 1>) {
  // expected-error @+1 {{result `base` must be `memref<f32, 1>` to go with `source`, not `memref<f32>`}}
  %0:2 = memref.extract_strided_metadata %m : memref<f32, 1> -> memref<f32>, index
  return
}

// -----

// case: metadata-count: each dimension has a size and a stride
func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{result `sizes` must be `(index)` to go with `source`, not `()`}}
  %0:2 = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index
  return
}

// -----

// case: assumed-alignment: it is a power of two
func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{attribute `alignment` must be a power of two, not `12 : i32`}}
  %0 = memref.assume_alignment %m, 12 : memref<f32>
  return
}

// -----

// case: distinct-none: there is a memref
// expected-error @+1 {{needs at least 1 value for `memrefs`}}
"memref.distinct_objects"() : () -> ()

// -----

// case: distinct-results: they have the types of the operands
func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{result `results` must be `(memref<f32>)` as `memrefs` is, not `(memref<f64>)`}}
  %0 = "memref.distinct_objects"(%m) : (memref<f32>) -> memref<f64>
  return
}

// -----

// case: casts: the element, space, rank, sizes, strides and offset stay
func.func @f(%m: memref<2x4xf32>, %u: memref<*xf32>) {
  // expected-error @+1 {{the element types differ}}
  %0 = memref.cast %m : memref<2x4xf32> to memref<2x4xi32>
  // expected-error @+1 {{the memory spaces differ}}
  %1 = memref.cast %m : memref<2x4xf32> to memref<*xf32, 1>
  // expected-error @+1 {{the shapes cannot be the same}}
  %2 = memref.cast %m : memref<2x4xf32> to memref<?xf32>
  // expected-error @+1 {{the shapes cannot be the same}}
  %3 = memref.cast %m : memref<2x4xf32> to memref<?x5xf32>
  // expected-error @+1 {{the layouts cannot be the same}}
  %4 = memref.cast %m : memref<2x4xf32> to memref<2x4xf32, strided<[5, 1]>>
  // expected-error @+1 {{the layouts cannot be the same}}
  %5 = memref.cast %m : memref<2x4xf32> to memref<2x4xf32, strided<[4, 1], offset: 1>>
  // expected-error @+1 {{the layouts cannot be the same}}
  %6 = memref.cast %m : memref<2x4xf32> to memref<2x4xf32, affine_map<(d0, d1) -> (d1, d0)>>
  // expected-error @+1 {{one of them needs a rank}}
  %7 = memref.cast %u : memref<*xf32> to memref<*xf32>
  return
}

// -----

// case: space-casts: all else stays
func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{the element types differ}}
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<4xi32, 1>
  // expected-error @+1 {{only the memory space may differ}}
  %1 = memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1>
  // expected-error @+1 {{only the memory space may differ}}
  %2 = memref.memory_space_cast %m : memref<4xf32> to memref<*xf32, 1>
  // expected-error @+1 {{only the memory space may differ}}
  %3 = memref.memory_space_cast %m : memref<4xf32> to memref<4xf32, strided<[1]>, 1>
  return
}

// -----

// case: subview-lists: each dimension has an offset, a size and a stride, and only the last may be negative
func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{needs 1 offset, but has 0}}
  %0 = memref.subview %m[] [4] [1] : memref<8xf32> to memref<4xf32>
  // expected-error @+1 {{needs 1 size, but has 2}}
  %1 = memref.subview %m[0] [4, 1] [1] : memref<8xf32> to memref<4xf32>
  // expected-error @+1 {{needs 1 stride, but has 0}}
  %2 = memref.subview %m[0] [4] [] : memref<8xf32> to memref<4xf32>
  // expected-error @+1 {{takes no negative offset or size}}
  %3 = memref.subview %m[-1] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: -1>>
  // expected-error @+1 {{takes no negative offset or size}}
  %4 = memref.subview %m[0] [-4] [1] : memref<8xf32> to memref<?xf32>
  return
}

// -----

// case: subview-extra-operand: each operand has a dynamic place
func.func @f(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{field `offsets` has 0 dynamic places but 1 operand}}
  %0 = "memref.subview"(%m, %i) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 4>, static_strides = array<i64: 1>}> : (memref<8xf32>, index) -> memref<4xf32>
  return
}

// -----

// case: subview-results: the type follows from the operands
func.func @f(%m: memref<8x8xf32>, %i: index) {
  // expected-error @+1 {{the memory spaces differ}}
  %0 = memref.subview %m[0, 0] [1, 4] [1, 1] : memref<8x8xf32> to memref<4xf32, 1>
  // expected-error @+1 {{the element types differ}}
  %1 = memref.subview %m[0, 0] [1, 4] [1, 1] : memref<8x8xf32> to memref<4xi32>
  // expected-error @+1 {{its dimensions must be the given sizes, less some that are one}}
  %2 = memref.subview %m[0, 0] [2, 4] [1, 1] : memref<8x8xf32> to memref<4xf32>
  // expected-error @+1 {{its dimensions must be the given sizes, less some that are one}}
  %3 = memref.subview %m[0, 0] [1, 4] [1, 1] : memref<8x8xf32> to memref<1x1x4xf32>
  // expected-error @+1 {{its dimensions must be the given sizes, less some that are one}}
  %4 = memref.subview %m[0, 0] [1, 4] [1, 1] : memref<8x8xf32> to memref<?xf32>
  // expected-error @+1 {{with all dimensions, its layout is `strided<[8, 1], offset: ?>`}}
  %5 = memref.subview %m[%i, 0] [1, 4] [1, 1] : memref<8x8xf32> to memref<4xf32>
  // expected-error @+1 {{with all dimensions, its layout is `strided<[8, 1]>`}}
  %6 = memref.subview %m[0, 0] [4, 1] [1, 1] : memref<8x8xf32> to memref<4xf32>
  return
}

// -----

// case: subview-bounds: the first and last element are in the source
func.func @f(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{reaches beyond dimension 0 of `memref<8xf32>`}}
  %0 = memref.subview %m[8] [%i] [1] : memref<8xf32> to memref<?xf32, strided<[1], offset: 8>>
  // expected-error @+1 {{reaches beyond dimension 0 of `memref<8xf32>`}}
  %1 = memref.subview %m[2] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2], offset: 2>>
  return
}

// -----

// case: subview-overflow: a huge stride does not wrap into the source
// unlike mlir-opt: its sum overflows
func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{reaches beyond dimension 0 of `memref<8xf32>`}}
  %0 = memref.subview %m[0] [5] [4611686018427387904] : memref<8xf32> to memref<5xf32, strided<[4611686018427387904]>>
  return
}

// -----

// case: subview-layout: the source has strides
func.func @f(%m: memref<8xf32, affine_map<(d0) -> (d0 floordiv 2)>>) {
  // expected-error @+1 {{operand `source` must be a ranked memref with strides, not `memref<8xf32, affine_map<(d0) -> (d0 floordiv 2)>>`}}
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32, affine_map<(d0) -> (d0 floordiv 2)>> to memref<4xf32>
  return
}

// -----

// case: views: contiguous bytes become contiguous elements
func.func @f(%b: memref<64xi8>, %w: memref<64xi16>, %s: memref<64xi8, strided<[2]>>, %i: index) {
  // expected-error @+1 {{operand `source` must be a memref of `i8` of rank 1 with the default layout, not `memref<64xi16>`}}
  %0 = memref.view %w[%i][] : memref<64xi16> to memref<4xf32>
  // expected-error @+1 {{operand `source` must be a memref of `i8` of rank 1 with the default layout, not `memref<64xi8, strided<[2]>>`}}
  %1 = memref.view %s[%i][] : memref<64xi8, strided<[2]>> to memref<4xf32>
  // expected-error @+1 {{result `result` must be a ranked memref with the default layout, not `memref<4xf32, strided<[2]>>`}}
  %2 = memref.view %b[%i][] : memref<64xi8> to memref<4xf32, strided<[2]>>
  // expected-error @+1 {{the memory spaces differ}}
  %3 = memref.view %b[%i][] : memref<64xi8> to memref<4xf32, 1>
  // expected-error @+1 {{needs 1 size for `memref<?xf32>`, but has 0}}
  %4 = memref.view %b[%i][] : memref<64xi8> to memref<?xf32>
  return
}

// -----

// case: reinterpret-casts: the type agrees with the operands
func.func @f(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{needs 1 offset, but has 2}}
  %0 = memref.reinterpret_cast %m to offset: [0, 0], sizes: [4], strides: [1] : memref<8xf32> to memref<4xf32>
  // expected-error @+1 {{needs 2 sizes, but has 1}}
  %1 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<8xf32> to memref<2x2xf32>
  // expected-error @+1 {{the memory spaces differ}}
  %2 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<8xf32> to memref<4xf32, 1>
  // expected-error @+1 {{the element types differ}}
  %3 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<8xf32> to memref<4xi32>
  // expected-error @+1 {{the type states other sizes}}
  %4 = memref.reinterpret_cast %m to offset: [0], sizes: [%i], strides: [1] : memref<8xf32> to memref<4xf32>
  // expected-error @+1 {{the type states another offset}}
  %5 = memref.reinterpret_cast %m to offset: [1], sizes: [4], strides: [1] : memref<8xf32> to memref<4xf32>
  // expected-error @+1 {{the type states other strides}}
  %6 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [2] : memref<8xf32> to memref<4xf32>
  return
}

// -----

// case: transposes: the map permutes the sizes and the strides
func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{needs a permutation of the 2 dimensions of its source}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<2x3xf32> to memref<2x2xf32>
  // expected-error @+1 {{needs a permutation of the 2 dimensions of its source}}
  %1 = memref.transpose %m (i) -> (i) : memref<2x3xf32> to memref<2xf32>
  // expected-error @+1 {{the sizes are not those of the permutation}}
  %2 = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<2x3xf32, strided<[1, 3]>>
  // expected-error @+1 {{the layout must be `strided<[1, 3]>`}}
  %3 = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----

// case: transpose-dynamic-stride: it may leave gaps, so it is not the default layout
func.func @f(%m: memref<2x?xf32, strided<[?, 1]>>) {
  // expected-error @+1 {{the layout must be `strided<[?, 1]>`}}
  %0 = memref.transpose %m (i, j) -> (i, j) : memref<2x?xf32, strided<[?, 1]>> to memref<2x?xf32>
  return
}

// -----

// case: collapses: the groups cover the dimensions, and have no gaps
func.func @f(%m: memref<2x3x?xf32>, %s: memref<2x3xf32, strided<[4, 1]>>, %t: memref<2x3xf32, strided<[3, 1]>>) {
  // expected-error @+1 {{the rank changes in the wrong direction}}
  %0 = memref.collapse_shape %m [[0], [1], [2], []] : memref<2x3x?xf32> into memref<2x3x?x1xf32>
  // expected-error @+1 {{it needs a group for each dimension of the lower rank}}
  %1 = memref.collapse_shape %m [[0, 1, 2]] : memref<2x3x?xf32> into memref<6x?xf32>
  // expected-error @+1 {{the groups must list each dimension of the higher rank, in order}}
  %2 = memref.collapse_shape %m [[1, 0], [2]] : memref<2x3x?xf32> into memref<6x?xf32>
  // expected-error @+1 {{the groups must list each dimension of the higher rank, in order}}
  %3 = memref.collapse_shape %m [[0, 1]] : memref<2x3x?xf32> into memref<6xf32>
  // expected-error @+1 {{the sizes of group 0 do not multiply to the size beside it}}
  %4 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x?xf32> into memref<5x?xf32>
  // expected-error @+1 {{the sizes of group 0 do not multiply to the size beside it}}
  %5 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x?xf32> into memref<?x?xf32>
  // expected-error @+1 {{rank zero goes only with sizes of one}}
  %6 = memref.collapse_shape %m [] : memref<2x3x?xf32> into memref<f32>
  // expected-error @+1 {{the layout must stay the default one}}
  %7 = memref.collapse_shape %m [[0, 1, 2]] : memref<2x3x?xf32> into memref<?xf32, strided<[1]>>
  // expected-error @+1 {{there are gaps between the dimensions that it merges}}
  %8 = memref.collapse_shape %s [[0, 1]] : memref<2x3xf32, strided<[4, 1]>> into memref<6xf32, strided<[1]>>
  // expected-error @+1 {{the layout must be `strided<[1]>`}}
  %9 = memref.collapse_shape %t [[0, 1]] : memref<2x3xf32, strided<[3, 1]>> into memref<6xf32>
  return
}

// -----

// case: expansions: the groups, the layout and the output shape agree with the type
func.func @f(%m: memref<6xf32>, %s: memref<6xf32, strided<[2]>>, %i: index) {
  // expected-error @+1 {{the rank changes in the wrong direction}}
  %0 = memref.expand_shape %m [[0]] output_shape [] : memref<6xf32> into memref<f32>
  // expected-error @+1 {{the sizes of group 0 do not multiply to the size beside it}}
  %1 = memref.expand_shape %m [[0, 1]] output_shape [2, 2] : memref<6xf32> into memref<2x2xf32>
  // expected-error @+1 {{the sizes of group 0 do not multiply to the size beside it}}
  %2 = memref.expand_shape %m [[0, 1]] output_shape [%i, 2] : memref<6xf32> into memref<?x2xf32>
  // expected-error @+1 {{`output_shape` gives another shape}}
  %3 = memref.expand_shape %m [[0, 1]] output_shape [6] : memref<6xf32> into memref<3x2xf32>
  // expected-error @+1 {{`output_shape` gives another shape}}
  %4 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32> into memref<3x2xf32>
  // expected-error @+1 {{the element types differ}}
  %5 = memref.expand_shape %m [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<3x2xi32>
  // expected-error @+1 {{the layout must be `strided<[4, 2]>`}}
  %6 = memref.expand_shape %s [[0, 1]] output_shape [3, 2] : memref<6xf32, strided<[2]>> into memref<3x2xf32, strided<[2, 1]>>
  return
}

// -----

// case: reshapes: both sides are contiguous, and the shape has the rank as its length
func.func @f(%m: memref<6xf32>, %s: memref<6xf32, strided<[2]>>, %r: memref<2xindex>, %d: memref<?xindex>) {
  // expected-error @+1 {{the element types differ}}
  %0 = memref.reshape %m(%r) : (memref<6xf32>, memref<2xindex>) -> memref<?x?xi32>
  // expected-error @+1 {{operand `source` must be a memref with the default layout, not `memref<6xf32, strided<[2]>>`}}
  %1 = memref.reshape %s(%r) : (memref<6xf32, strided<[2]>>, memref<2xindex>) -> memref<?x?xf32>
  // expected-error @+1 {{result `result` must be a memref with the default layout, not `memref<?x?xf32, strided<[?, 1]>>`}}
  %2 = memref.reshape %m(%r) : (memref<6xf32>, memref<2xindex>) -> memref<?x?xf32, strided<[?, 1]>>
  // expected-error @+1 {{the shape must have its rank as a static length}}
  %3 = memref.reshape %m(%r) : (memref<6xf32>, memref<2xindex>) -> memref<?xf32>
  // expected-error @+1 {{the shape must have its rank as a static length}}
  %4 = memref.reshape %m(%d) : (memref<6xf32>, memref<?xindex>) -> memref<?xf32>
  // expected-error @+1 {{operand `shape` must be a memref of rank 1 of signless integers or indices, not `memref<6xf32>`}}
  %5 = memref.reshape %m(%m) : (memref<6xf32>, memref<6xf32>) -> memref<*xf32>
  return
}
