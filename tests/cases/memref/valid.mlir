// case: allocations: with sizes, symbols and an alignment
func.func @f(%n: index) {
  %0 = memref.alloc() : memref<f32>
  %1 = memref.alloc(%n, %n) {alignment = 64} : memref<?x4x?xi8, 1>
  %2 = memref.alloc()[%n, %n] : memref<4xf32, strided<[?], offset: ?>>
  %3 = memref.alloca() : memref<4xf32>
  %4 = memref.alloca(%n)[%n] {alignment = 8, note} : memref<?xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
  %5 = memref.realloc %3 : memref<4xf32> to memref<8xf32>
  %6 = memref.realloc %5(%n) {alignment = 16} : memref<8xf32> to memref<?xf32>
  memref.dealloc %6 {note} : memref<?xf32>
  return
}

// -----

// case: alloca-scopes: a loop is one too
%c1 = arith.constant 1 : index
memref.alloca_scope {
  %0 = memref.alloca() : memref<f32>
} {note}
%1 = memref.alloca_scope -> index {
  memref.alloca_scope.return {note} %c1 : index
}
scf.for %i = %c1 to %c1 step %c1 {
  %0 = memref.alloca() : memref<f32>
}

// -----

// case: alloca-unregistered-scope: an unregistered op may be one
// unlike mlir-opt: nothing can be known about what is unregistered
"other.function"() ({
  %0 = memref.alloca() : memref<f32>
}) : () -> ()

// -----

// case: accesses: loads, stores, copies and prefetches
func.func @f(%m: memref<4x?xf32>, %s: memref<f32>, %u: memref<*xf32, 1>, %i: index) {
  %0 = memref.load %m[%i, %i] : memref<4x?xf32>
  %1 = memref.load %s[] {alignment = 4, nontemporal = true} : memref<f32>
  %2 = memref.load %s[] {nontemporal = false} : memref<f32>
  memref.store %0, %s[] : memref<f32>
  memref.store %1, %m[%i, %i] {alignment = 4, nontemporal = true} : memref<4x?xf32>
  memref.copy %m, %u {note} : memref<4x?xf32> to memref<*xf32, 1>
  memref.prefetch %m[%i, %i], read, locality<0>, data : memref<4x?xf32>
  memref.prefetch %s[], write, locality<3>, instr : memref<f32>
  return
}

// -----

// case: attributes-after-clauses: those of a prefetch and of a copy that starts are read back
// unlike mlir-opt: it prints them but cannot read them
func.func @f(%s: memref<f32>, %n: index) {
  memref.prefetch %s[], write, locality<3>, instr {note} : memref<f32>
  memref.dma_start %s[], %s[], %n, %s[] {note} : memref<f32>, memref<f32>, memref<f32>
  return
}

// -----

// case: atomics: each kind, and a region
func.func @f(%f: memref<4xf32>, %m: memref<i8>, %x: f32, %n: i8, %i: index) {
  %0 = memref.atomic_rmw addf %x, %f[%i] {note} : (f32, memref<4xf32>) -> f32
  %1 = memref.atomic_rmw assign %x, %f[%i] : (f32, memref<4xf32>) -> f32
  %2 = memref.atomic_rmw maximumf %x, %f[%i] : (f32, memref<4xf32>) -> f32
  %3 = memref.atomic_rmw maxnumf %x, %f[%i] : (f32, memref<4xf32>) -> f32
  %4 = memref.atomic_rmw minimumf %x, %f[%i] : (f32, memref<4xf32>) -> f32
  %5 = memref.atomic_rmw minnumf %x, %f[%i] : (f32, memref<4xf32>) -> f32
  %6 = memref.atomic_rmw "mulf" %x, %f[%i] : (f32, memref<4xf32>) -> f32
  %7 = memref.atomic_rmw addi %n, %m[] : (i8, memref<i8>) -> i8
  %8 = memref.atomic_rmw andi %n, %m[] : (i8, memref<i8>) -> i8
  %9 = memref.atomic_rmw maxs %n, %m[] : (i8, memref<i8>) -> i8
  %10 = memref.atomic_rmw maxu %n, %m[] : (i8, memref<i8>) -> i8
  %11 = memref.atomic_rmw mins %n, %m[] : (i8, memref<i8>) -> i8
  %12 = memref.atomic_rmw minu %n, %m[] : (i8, memref<i8>) -> i8
  %13 = memref.atomic_rmw muli %n, %m[] : (i8, memref<i8>) -> i8
  %14 = memref.atomic_rmw ori %n, %m[] : (i8, memref<i8>) -> i8
  %15 = memref.atomic_rmw xori %n, %m[] : (i8, memref<i8>) -> i8
  %16 = memref.generic_atomic_rmw %f[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    %new = arith.addf %old, %x : f32
    memref.atomic_yield %new {note} : f32
  } {note}
  return
}

// -----

// case: dma: with and without a stride
func.func @f(%a: memref<4x4xf32>, %b: memref<16xf32, 1>, %tag: memref<i32>, %i: index, %n: index) {
  memref.dma_start %a[%i, %i], %b[%i], %n, %tag[] : memref<4x4xf32>, memref<16xf32, 1>, memref<i32>
  memref.dma_start %b[%i], %a[%i, %i], %n, %b[%i], %n, %i : memref<16xf32, 1>, memref<4x4xf32>, memref<16xf32, 1>
  memref.dma_wait %tag[], %n : memref<i32>
  memref.dma_wait %b[%i], %n {note} : memref<16xf32, 1>
  return
}

// -----

// case: globals: declared, uninitialized, and with each kind of elements
memref.global @a : memref<f32>
memref.global "private" @b : memref<2xf32, 1> = uninitialized {alignment = 64}
memref.global constant @c : memref<2x2xi8> = dense<[[1, 2], [3, 4]]> {note}
memref.global "nested" constant @"d e" : memref<1000000xf16> = dense<1.5>
memref.global "public" @f : memref<4xi32> = sparse<[[1]], [7]>
memref.global @g : memref<2xi8, affine_map<(d0) -> (d0 * 2)>> = dense_resource<blob>
%0 = memref.get_global @b : memref<2xf32, 1> {note}
{-# dialect_resources: {builtin: {blob: "0x010000000102"}} #-}

// -----

// case: queries: sizes, ranks, addresses, metadata and promises
func.func @f(%m: memref<?x4xf32, strided<[?, 2], offset: 3>, 1>, %u: memref<*xf32>, %s: memref<f32>, %i: index) {
  %0 = memref.dim %m, %i : memref<?x4xf32, strided<[?, 2], offset: 3>, 1>
  %1 = memref.dim {note} %u, %i : memref<*xf32>
  %2 = memref.rank %u {note} : memref<*xf32>
  %3 = memref.extract_aligned_pointer_as_index %u : memref<*xf32> -> index {note}
  %4:6 = memref.extract_strided_metadata %m : memref<?x4xf32, strided<[?, 2], offset: 3>, 1> -> memref<f32, 1>, index, index, index, index, index
  %5:2 = memref.extract_strided_metadata %s : memref<f32> -> memref<f32>, index {note}
  %6 = memref.assume_alignment %s, 16 {note} : memref<f32>
  %7:2 = memref.distinct_objects %s, %6 {note} : memref<f32>, memref<f32>
  return
}

// -----

// case: casts: of sizes, layouts, ranks and memory spaces
func.func @f(%m: memref<1x4xf32>) {
  %0 = memref.cast %m {note} : memref<1x4xf32> to memref<?x4xf32>
  %1 = memref.cast %m : memref<1x4xf32> to memref<1x4xf32, strided<[?, 1], offset: ?>>
  %2 = memref.cast %m : memref<1x4xf32> to memref<1x4xf32, affine_map<(d0, d1)[s0] -> (d0 * s0 + d1)>>
  %3 = memref.cast %m : memref<1x4xf32> to memref<*xf32>
  %4 = memref.cast %3 : memref<*xf32> to memref<f32>
  %5 = memref.memory_space_cast %m : memref<1x4xf32> to memref<1x4xf32, 3>
  %6 = memref.memory_space_cast %3 {note} : memref<*xf32> to memref<*xf32, "shared">
  return
}

// -----

// case: unit-stride: `strided<[1]>` counts as the default layout
func.func @f(%m: memref<4xi8, strided<[1]>>, %i: index) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 2] : memref<4xi8, strided<[1]>> into memref<2x2xi8>
  %1 = memref.view %m[%i][] : memref<4xi8, strided<[1]>> to memref<f32>
  %2 = memref.realloc %m : memref<4xi8, strided<[1]>> to memref<8xi8>
  return
}

// -----

// case: subviews: static, dynamic, and without dimensions of size one
func.func @f(%m: memref<8x16xf32>, %s: memref<f32>, %i: index) {
  %0 = memref.subview %m[1, 2] [2, 3] [2, 2] {note} : memref<8x16xf32> to memref<2x3xf32, strided<[32, 2], offset: 18>>
  %1 = memref.subview %m[%i, 0] [%i, 4] [1, %i] : memref<8x16xf32> to memref<?x4xf32, strided<[16, ?], offset: ?>>
  %2 = memref.subview %m[0, 0] [1, 4] [1, 1] : memref<8x16xf32> to memref<4xf32>
  %3 = memref.subview %m[0, 3] [1, 1] [1, 1] : memref<8x16xf32> to memref<1xf32, strided<[1], offset: 3>>
  %4 = memref.subview %m[7, 0] [8, 1] [-1, 1] : memref<8x16xf32> to memref<8xf32, affine_map<(d0) -> (112 - d0 * 16)>>
  %5 = memref.subview %s[] [] [] : memref<f32> to memref<f32>
  return
}

// -----

// case: views: of bytes, with a new layout, and transposed
func.func @f(%b: memref<64xi8>, %m: memref<2x?xf32>, %u: memref<*xf32>, %i: index) {
  %0 = memref.view %b[%i][] {note} : memref<64xi8> to memref<4xf32>
  %1 = memref.view %b[%i][%i, %i] : memref<64xi8> to memref<?x2x?xi16>
  %2 = memref.reinterpret_cast %u to offset: [0], sizes: [], strides: [] {note} : memref<*xf32> to memref<f32>
  %3 = memref.reinterpret_cast %m to offset: [%i], sizes: [%i, 4], strides: [-4, %i] : memref<2x?xf32> to memref<?x?xf32, strided<[-4, ?], offset: ?>>
  %4 = memref.transpose %m (i, j) -> (j, i) {note} : memref<2x?xf32> to memref<?x2xf32, strided<[1, ?]>>
  %5 = memref.transpose %1 (i, j, k) -> (i, k, j) : memref<?x2x?xi16> to memref<?x?x2xi16, affine_map<(d0, d1, d2)[s0, s1] -> (d0 * s0 + d1 + d2 * s1)>>
  return
}

// -----

// case: reshapes: merged, split, and by a shape in memory
func.func @f(%m: memref<2x3x?xf32>, %s: memref<2x1x3xf32, strided<[6, 99, 2], offset: 5>>, %o: memref<1x1xf32>, %i: index, %d: memref<?xi32>, %r: memref<1xindex>) {
  %0 = memref.collapse_shape %m [[0, 1], [2]] {note} : memref<2x3x?xf32> into memref<6x?xf32>
  %1 = memref.collapse_shape %s [[0, 1, 2]] : memref<2x1x3xf32, strided<[6, 99, 2], offset: 5>> into memref<6xf32, strided<[2], offset: 5>>
  %2 = memref.collapse_shape %o [] : memref<1x1xf32> into memref<f32>
  %3 = memref.expand_shape %0 [[0], [1, 2]] output_shape [6, %i, %i] {note} : memref<6x?xf32> into memref<6x?x?xf32>
  %4 = memref.expand_shape %1 [[0, 1]] output_shape [3, 2] : memref<6xf32, strided<[2], offset: 5>> into memref<3x2xf32, strided<[4, 2], offset: 5>>
  %5 = memref.expand_shape %2 [] output_shape [1] : memref<f32> into memref<1xf32>
  %6 = memref.reshape %m(%d) : (memref<2x3x?xf32>, memref<?xi32>) -> memref<*xf32>
  %7 = memref.reshape %6(%r) {note} : (memref<*xf32>, memref<1xindex>) -> memref<?xf32>
  return
}
