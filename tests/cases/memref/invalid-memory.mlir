// case: alloc-sizes: each dynamic dimension has one
// expected-error @+1 {{needs 1 size for `memref<?xf32>`, but has 0}}
%0 = memref.alloc() : memref<?xf32>

// -----

// case: alloc-symbols: each symbol of the layout has one
// expected-error @+1 {{needs 1 symbol for its layout, but has 0}}
%0 = memref.alloc() : memref<4xf32, strided<[?]>>

// -----

// case: alloc-unranked: the rank is known
// expected-error @+1 {{result `memref` must be a ranked memref, not `memref<*xf32>`}}
%0 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<*xf32>

// -----

// case: alloc-alignment: it is a power of two
// expected-error @+1 {{must be a power of two, not `3 : i64`}}
%0 = memref.alloc() {alignment = 3} : memref<4xf32>

// -----

// case: alloca-sizes: no static dimension has one
func.func @f(%n: index) {
  // expected-error @+1 {{needs 0 sizes for `memref<4xf32>`, but has 1}}
  %0 = memref.alloca(%n) : memref<4xf32>
  return
}

// -----

// case: alloca-symbols: the default layout has none
func.func @f(%n: index) {
  // expected-error @+1 {{needs 0 symbols for its layout, but has 1}}
  %0 = memref.alloca()[%n] : memref<4xf32>
  return
}

// -----

// case: alloca-outside: something must free it
// expected-error @+1 {{must be inside a function, or another op that frees what is on the stack}}
%0 = memref.alloca() : memref<4xf32>

// -----

// case: realloc-rank: it is one
func.func @f(%m: memref<2x2xf32>) {
  // expected-error @+1 {{operand `source` must be a memref of rank 1 with the default layout, not `memref<2x2xf32>`}}
  %0 = memref.realloc %m : memref<2x2xf32> to memref<8xf32>
  return
}

// -----

// case: realloc-source-layout: it is the default
func.func @f(%m: memref<2xf32, strided<[2]>>) {
  // expected-error @+1 {{operand `source` must be a memref of rank 1 with the default layout, not `memref<2xf32, strided<[2]>>`}}
  %0 = memref.realloc %m : memref<2xf32, strided<[2]>> to memref<8xf32>
  return
}

// -----

// case: realloc-result-layout: it is the default
func.func @f(%m: memref<2xf32>) {
  // expected-error @+1 {{result `result` must be a memref of rank 1 with the default layout, not `memref<8xf32, strided<[2]>>`}}
  %0 = memref.realloc %m : memref<2xf32> to memref<8xf32, strided<[2]>>
  return
}

// -----

// case: realloc-space: it stays
func.func @f(%m: memref<2xf32>) {
  // expected-error @+1 {{the memory spaces differ}}
  %0 = memref.realloc %m : memref<2xf32> to memref<8xf32, 1>
  return
}

// -----

// case: realloc-element: it stays
func.func @f(%m: memref<2xf32>) {
  // expected-error @+1 {{the element types differ}}
  %0 = memref.realloc %m : memref<2xf32> to memref<8xi32>
  return
}

// -----

// case: realloc-sizes: only a dynamic result has one
func.func @f(%m: memref<2xf32>, %n: index) {
  // expected-error @+1 {{needs 1 size for `memref<?xf32>`, but has 0}}
  %0 = memref.realloc %m : memref<2xf32> to memref<?xf32>
  // expected-error @+1 {{needs 0 sizes for `memref<8xf32>`, but has 1}}
  %1 = memref.realloc %m(%n) : memref<2xf32> to memref<8xf32>
  return
}

// -----

// case: dealloc-tensor: only memory is freed
func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{operand `memref` must be a memref, not `tensor<2xf32>`}}
  "memref.dealloc"(%t) : (tensor<2xf32>) -> ()
  return
}

// -----

// case: scope-results: the region returns them
// expected-error @+1 {{passes `()` to values of the types `(i32)`}}
%0 = memref.alloca_scope -> (i32) {
}

// -----

// case: scope-arguments: the region takes none
// expected-error @+1 {{takes no arguments in its region `body`}}
memref.alloca_scope {
^bb0(%a: i32):
}

// -----

// case: scope-return-parent: it ends only a scope
func.func @f() {
  // expected-error @+1 {{must be directly inside `memref.alloca_scope`}}
  memref.alloca_scope.return
}

// -----

// case: load-indices: each dimension has one
func.func @f(%m: memref<2xf32>) {
  // expected-error @+1 {{needs an index for each dimension of `memref<2xf32>`, but has 0}}
  %0 = memref.load %m[] : memref<2xf32>
  return
}

// -----

// case: load-result: it is an element
func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{result `result` must be `f32` to go with `memref`, not `i32`}}
  %0 = "memref.load"(%m) : (memref<f32>) -> i32
  return
}

// -----

// case: load-unranked: the rank is known
func.func @f(%m: memref<*xf32>) {
  // expected-error @+1 {{operand `memref` must be a ranked memref, not `memref<*xf32>`}}
  %0 = memref.load %m[] : memref<*xf32>
  return
}

// -----

// case: load-alignment: it is a power of two
func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{must be a power of two, not `0 : i64`}}
  %0 = memref.load %m[] {alignment = 0} : memref<f32>
  return
}

// -----

// case: store-indices: each dimension has one
func.func @f(%m: memref<f32>, %x: f32, %i: index) {
  // expected-error @+1 {{needs an index for each dimension of `memref<f32>`, but has 1}}
  memref.store %x, %m[%i] : memref<f32>
  return
}

// -----

// case: store-value: it is an element
func.func @f(%m: memref<f32>, %x: f64) {
  // expected-error @+1 {{operand `value` must be `f32` to go with `memref`, not `f64`}}
  "memref.store"(%x, %m) : (f64, memref<f32>) -> ()
  return
}

// -----

// case: copy-shape: both have one
func.func @f(%a: memref<2xf32>, %b: memref<3xf32>) {
  // expected-error @+1 {{needs `memref<2xf32>` and `memref<3xf32>` to agree in shape}}
  memref.copy %a, %b : memref<2xf32> to memref<3xf32>
  return
}

// -----

// case: copy-element: both have one
func.func @f(%a: memref<2xf32>, %b: memref<2xi32>) {
  // expected-error @+1 {{cannot copy `f32` elements to `i32` ones}}
  memref.copy %a, %b : memref<2xf32> to memref<2xi32>
  return
}

// -----

// case: prefetch-indices: each dimension has one
func.func @f(%m: memref<2xf32>) {
  // expected-error @+1 {{needs an index for each dimension of `memref<2xf32>`, but has 0}}
  memref.prefetch %m[], read, locality<1>, data : memref<2xf32>
  return
}

// -----

// case: prefetch-access: it reads or writes
func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{expected `read` or `write`, found `peek`}}
  memref.prefetch %m[], peek, locality<1>, data : memref<f32>
  return
}

// -----

// case: prefetch-locality: it is at most three
func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{attribute `localityHint` must be between 0 and 3, not `4 : i32`}}
  memref.prefetch %m[], read, locality<4>, data : memref<f32>
  return
}

// -----

// case: prefetch-cache: there are two
func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{expected `instr` or `data`, found `disk`}}
  memref.prefetch %m[], read, locality<1>, disk : memref<f32>
  return
}

// -----

// case: atomic-indices: each dimension has one
func.func @f(%m: memref<2xf32>, %x: f32) {
  // expected-error @+1 {{needs an index for each dimension of `memref<2xf32>`, but has 0}}
  %0 = memref.atomic_rmw addf %x, %m[] : (f32, memref<2xf32>) -> f32
  return
}

// -----

// case: atomic-float-kind: it takes floats
func.func @f(%m: memref<i32>, %x: i32) {
  // expected-error @+1 {{needs a float for this kind, not `i32`}}
  %0 = memref.atomic_rmw mulf %x, %m[] : (i32, memref<i32>) -> i32
  return
}

// -----

// case: atomic-integer-kind: it takes integers
func.func @f(%m: memref<f32>, %x: f32) {
  // expected-error @+1 {{needs an integer for this kind, not `f32`}}
  %0 = memref.atomic_rmw xori %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

// case: atomic-index: an index has no fixed width
func.func @f(%m: memref<index>, %x: index) {
  // expected-error @+1 {{operand `memref` must be a ranked memref of signless integers or floats, not `memref<index>`}}
  %0 = memref.atomic_rmw addi %x, %m[] : (index, memref<index>) -> index
  return
}

// -----

// case: atomic-value: it is an element
func.func @f(%m: memref<f32>, %x: f64) {
  // expected-error @+1 {{operand `value` must be `f32` to go with `memref`, not `f64`}}
  %0 = memref.atomic_rmw addf %x, %m[] : (f64, memref<f32>) -> f64
  return
}

// -----

// case: atomic-result: it is an element
func.func @f(%m: memref<f32>, %x: f32) {
  // expected-error @+1 {{result `result` must be `f32` as `value` is, not `f64`}}
  %0 = memref.atomic_rmw addf %x, %m[] : (f32, memref<f32>) -> f64
  return
}

// -----

// case: generic-atomic-arguments: the body takes the element
func.func @f(%m: memref<f32>, %x: f32) {
  // expected-error @+1 {{has a body with the arguments `(f64)`, but its results are `(f32)`}}
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f64):
    memref.atomic_yield %x : f32
  }
  return
}

// -----

// case: generic-atomic-effects: the body has none
func.func @f(%m: memref<f32>) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    // expected-error @+1 {{may have effects, so it cannot be inside `memref.generic_atomic_rmw`}}
    %new = memref.load %m[] : memref<f32>
    memref.atomic_yield %new : f32
  }
  return
}

// -----

// case: generic-atomic-terminator: it is a yield
func.func @f(%m: memref<f32>) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    // expected-error @+1 {{ends a block, but is no terminator}}
    %new = arith.negf %old : f32
  }
  return
}

// -----

// case: atomic-yield-type: it is an element
func.func @f(%m: memref<f32>, %x: f64) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    // expected-error @+1 {{has the operand `(f64)`, but the elements are `(f32)`}}
    memref.atomic_yield %x : f64
  }
  return
}

// -----

// case: atomic-yield-parent: it ends only an atomic region
func.func @f(%x: f32) {
  // expected-error @+1 {{must be directly inside `memref.generic_atomic_rmw`}}
  memref.atomic_yield %x : f32
}

// -----

// case: dma-too-few: it has three memrefs and a length
func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{needs a source, a target, a length and a tag, each memref with an index for each dimension}}
  "memref.dma_start"(%m, %m) : (memref<f32>, memref<f32>) -> ()
  return
}

// -----

// case: dma-source: it is a memref
func.func @f(%m: memref<f32>, %n: index) {
  // expected-error @+1 {{needs a source, a target, a length and a tag, each memref with an index for each dimension}}
  memref.dma_start %n[], %m[], %n, %m[] : index, memref<f32>, memref<f32>
  return
}

// -----

// case: dma-indices: each dimension has one
func.func @f(%m: memref<2xf32>, %n: index) {
  // expected-error @+1 {{needs a source, a target, a length and a tag, each memref with an index for each dimension}}
  memref.dma_start %m[%n], %m[], %n, %m[%n] : memref<2xf32>, memref<2xf32>, memref<2xf32>
  return
}

// -----

// case: dma-length: it is an index
func.func @f(%m: memref<f32>, %n: i32) {
  // expected-error @+1 {{needs `index` for all operands but its three memrefs}}
  "memref.dma_start"(%m, %m, %n, %m) : (memref<f32>, memref<f32>, i32, memref<f32>) -> ()
  return
}

// -----

// case: dma-half-stride: it has two parts
func.func @f(%m: memref<f32>, %n: index) {
  // expected-error @+1 {{needs both a stride and its number of elements, or neither}}
  memref.dma_start %m[], %m[], %n, %m[], %n : memref<f32>, memref<f32>, memref<f32>
  return
}

// -----

// case: dma-half-stride-generic: also in generic form
func.func @f(%m: memref<f32>, %n: index) {
  // expected-error @+1 {{needs both a stride and its number of elements, or neither}}
  "memref.dma_start"(%m, %m, %n, %m, %n) : (memref<f32>, memref<f32>, index, memref<f32>, index) -> ()
  return
}

// -----

// case: dma-wait-indices: each dimension has one
func.func @f(%m: memref<2xi32>, %n: index) {
  // expected-error @+1 {{needs an index for each dimension of `memref<2xi32>`, but has 0}}
  memref.dma_wait %m[], %n : memref<2xi32>
  return
}

// -----

// case: global-dynamic: the shape is static
// expected-error @+1 {{needs a memref of static shape}}
memref.global @a : memref<?xf32>

// -----

// case: global-dynamic-generic: also in generic form
// expected-error @+1 {{needs a memref of static shape}}
"memref.global"() <{sym_name = "a", type = memref<?xf32>}> : () -> ()

// -----

// case: global-tensor: it is a memref
// expected-error @+1 {{needs a memref of static shape}}
memref.global @a : tensor<2xf32>

// -----

// case: global-scalar-value: it is given as elements
// expected-error @+1 {{needs elements or `uninitialized` after `=`}}
memref.global @a : memref<f32> = "one"

// -----

// case: global-value-kind: also in generic form
// expected-error @+1 {{needs as its initial value `unit`, or elements of its own shape and element type}}
"memref.global"() <{initial_value = 1 : i32, sym_name = "a", type = memref<i32>}> : () -> ()

// -----

// case: global-value-shape: it is that of the memref
// expected-error @+1 {{needs as its initial value `unit`, or elements of its own shape and element type}}
"memref.global"() <{initial_value = dense<1> : tensor<3xi32>, sym_name = "a", type = memref<2xi32>}> : () -> ()

// -----

// case: global-value-element: it is that of the memref
// expected-error @+1 {{needs as its initial value `unit`, or elements of its own shape and element type}}
"memref.global"() <{initial_value = dense<1> : tensor<2xi8>, sym_name = "a", type = memref<2xi32>}> : () -> ()

// -----

// case: global-visibility: there are three
// expected-error @+1 {{needs the visibility `public`, `private` or `nested`}}
memref.global "secret" @a : memref<f32>

// -----

// case: global-alignment: it is a power of two
// expected-error @+1 {{must be a power of two, not `6 : i64`}}
memref.global @a : memref<f32> {alignment = 6}

// -----

// case: global-in-function: it is in a symbol table
func.func @f() {
  // expected-error @+1 {{defines a symbol, so it must be directly inside a symbol table such as a module}}
  memref.global @a : memref<f32>
  return
}

// -----

// case: get-global-undefined: the symbol exists
// expected-error @+1 {{refers to `@a`, which is not defined}}
%0 = memref.get_global @a : memref<f32>

// -----

// case: get-global-function: the symbol is a global
func.func private @a()
// expected-error @+1 {{refers to `@a`, which is not a `memref.global`}}
%0 = memref.get_global @a : memref<f32>

// -----

// case: get-global-type: it is that of the global
memref.global @a : memref<f32>
// expected-error @+1 {{must have the type of `@a`, which is `memref<f32>`}}
%0 = memref.get_global @a : memref<f32, 1>

// -----

// case: get-global-dynamic: the shape is static
// expected-error @+1 {{result `result` must be a memref of static shape, not `memref<?xf32>`}}
%0 = memref.get_global @a : memref<?xf32>
