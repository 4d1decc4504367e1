// flags: --cse
// case: commutative: the order of operands matters only where it should
func.func @f(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.subi %a, %b : i32
  %3 = arith.subi %b, %a : i32
  %4 = arith.addi %a, %b overflow<nsw> : i32
  %unused = arith.muli %a, %b : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

// -----

// case: dominance: one branch cannot lend its value to the other, or to the join
func.func @f(%c: i1, %a: i32) -> (i32, i32, i32) {
  %0 = arith.addi %a, %a : i32
  cf.cond_br %c, ^left, ^right
^left:
  %1 = arith.muli %0, %a : i32
  cf.br ^end(%1 : i32)
^right:
  %2 = arith.addi %a, %a : i32
  %3 = arith.muli %2, %a : i32
  cf.br ^end(%3 : i32)
^end(%r: i32):
  %4 = arith.muli %0, %a : i32
  return %r, %0, %4 : i32, i32, i32
}

// -----

// case: unregistered: such ops are not merged, and nothing is merged into them
func.func @f() -> (i32, i32, i32) {
  %0 = "test.make"() : () -> i32
  %1 = "test.make"() : () -> i32
  %2 = arith.constant 1 : i32
  "test.region"() ({
    %3 = arith.constant 1 : i32
    %4 = arith.constant 1 : i32
    "test.use"(%3, %4) : (i32, i32) -> ()
  }) : () -> ()
  return %0, %1, %2 : i32, i32, i32
}

// -----

// case: reads: they are merged up to a write, also one in a region
func.func @f(%m: memref<i32>, %c: i1) -> (i32, i32, i32) {
  %0 = memref.load %m[] : memref<i32>
  %1 = memref.load %m[] : memref<i32>
  scf.if %c {
    %sum = arith.addi %0, %1 : i32
    memref.store %sum, %m[] : memref<i32>
  }
  %2 = memref.load %m[] : memref<i32>
  return %0, %1, %2 : i32, i32, i32
}

// -----

// case: regions: ops with equal contents are merged
func.func @f(%c: i1, %a: i32, %b: i32) -> (i32, i32, i32) {
  %0 = scf.if %c -> i32 {
    %x = arith.muli %a, %b : i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  %1 = scf.if %c -> i32 {
    %x = arith.muli %a, %b : i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  %2 = scf.if %c -> i32 {
    %x = arith.muli %a, %b : i32
    scf.yield %x : i32
  } else {
    scf.yield %b : i32
  }
  return %0, %1, %2 : i32, i32, i32
}

// -----

// case: masks: an op under a mask is not the same op, but two equal masks are
// unlike mlir-opt: it merges the masked sum with the plain one
func.func @f(%m: vector<4xi1>, %v: vector<4xi32>) -> (i32, i32, i32) {
  %0 = vector.reduction <add>, %v : vector<4xi32> into i32
  %1 = vector.mask %m { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %2 = vector.mask %m { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %0, %1, %2 : i32, i32, i32
}
