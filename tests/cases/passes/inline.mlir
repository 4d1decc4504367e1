// flags: --inline
// unlike mlir-opt: constants come in another order, and recursion is not unrolled

// case: chain: callees are simplified, copied and then removed
func.func private @square(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}
func.func private @apply(%f: (i32) -> i32, %x: i32) -> i32 {
  %0 = call_indirect %f(%x) : (i32) -> i32
  return %0 : i32
}
func.func @main() -> i32 {
  %f = func.constant @square : (i32) -> i32
  %c = arith.constant 3 : i32
  %0 = call @apply(%f, %c) : ((i32) -> i32, i32) -> i32
  %1 = call @square(%0) : (i32) -> i32
  return %1 : i32
}

// -----

// case: several-blocks: returns become branches, but not in a region that may take only one block
func.func @pick(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  %0 = arith.muli %x, %x : i32
  return %0 : i32
^b:
  return %x : i32
}
func.func @main(%c: i1, %x: i32) -> i32 {
  %0 = call @pick(%c, %x) : (i1, i32) -> i32
  "test.region"() ({
    // expected-remark @+1 {{its function has several blocks, and the region here takes no more}}
    %1 = func.call @pick(%c, %0) : (i1, i32) -> i32
    "test.use"(%1) : (i32) -> ()
  }) : () -> ()
  return %0 : i32
}

// -----

// case: refusals: recursion, `no_inline` on either side, and unknown ops
func.func private @forever() {
  // expected-remark @+1 {{its function is part of a cycle of calls}}
  call @forever() : () -> ()
  return
}
func.func private @marked() attributes {no_inline} {
  return
}
func.func private @plain() {
  return
}
func.func private @unknown() {
  "test.op"() : () -> ()
  return
}
func.func @main() {
  // expected-remark @+1 {{its function is part of a cycle of calls}}
  call @forever() : () -> ()
  call @marked() : () -> ()
  call @plain() {no_inline} : () -> ()
  // expected-remark @+1 {{its function holds an unregistered op}}
  call @unknown() : () -> ()
  return
}

// -----

// case: stack-memory: it is not moved into a loop
func.func private @scratch(%x: i32) -> i32 {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %0 = memref.load %m[] : memref<i32>
  return %0 : i32
}
func.func @main(%x: i32) {
  %0 = call @scratch(%x) : (i32) -> i32
  cf.br ^loop(%0 : i32)
^loop(%y: i32):
  // expected-remark @+1 {{an op in its function cannot stand here}}
  %1 = call @scratch(%y) : (i32) -> i32
  cf.br ^loop(%1 : i32)
}
