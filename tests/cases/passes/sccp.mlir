// flags: --sccp
// unlike mlir-opt: constants come in another order
// case: a value that only a dead edge would change is constant
func.func @f(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%one : i32)
^head(%x: i32):
  %is_one = arith.cmpi eq, %x, %one : i32
  cf.cond_br %is_one, ^latch(%x : i32), ^change
^change:
  %two = arith.addi %x, %one : i32
  cf.br ^latch(%two : i32)
^latch(%y: i32):
  cf.cond_br %c, ^head(%y : i32), ^end
^end:
  %sum = arith.addi %y, %y : i32
  return %sum : i32
}

// -----

// case: loops that run never, once and often
func.func @f(%n: index) -> (i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i32
  %never = scf.for %i = %c1 to %c0 step %c1 iter_args(%x = %three) -> i32 {
    %0 = "x.any"() : () -> i32
    scf.yield %0 : i32
  }
  %once = scf.for %i = %c0 to %c1 step %c1 iter_args(%x = %three) -> i32 {
    %0 = arith.muli %x, %x : i32
    scf.yield %0 : i32
  }
  %often = scf.for %i = %c0 to %n step %c1 iter_args(%x = %three) -> i32 {
    %0 = arith.muli %x, %x : i32
    scf.yield %0 : i32
  }
  return %never, %once, %often : i32, i32, i32
}

// -----

// case: calls: a parameter is constant only if all callers are known
func.func private @known(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}
func.func private @taken(%x: i32) -> i32 {
  return %x : i32
}
func.func @public(%x: i32) -> i32 {
  return %x : i32
}
func.func @f() -> (i32, i32, i32, (i32) -> i32) {
  %two = arith.constant 2 : i32
  %0 = call @known(%two) : (i32) -> i32
  %1 = call @taken(%two) : (i32) -> i32
  %2 = call @public(%two) : (i32) -> i32
  %3 = constant @taken : (i32) -> i32
  return %0, %1, %2, %3 : i32, i32, i32, (i32) -> i32
}

// -----

// case: a division by zero, a masked op and unknown regions stay
func.func @f(%mask: vector<2xi1>) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %ones = arith.constant dense<1> : vector<2xi32>
  %0 = arith.divsi %zero, %zero : i32
  %1 = vector.mask %mask { vector.reduction <add>, %ones : vector<2xi32> into i32 } : vector<2xi1> -> i32
  "x.loop"(%zero) ({
  ^bb0(%x: i32):
    %2 = arith.addi %x, %zero : i32
    %3 = arith.xori %zero, %zero : i32
    "x.yield"(%2, %3) : (i32, i32) -> ()
  }) : (i32) -> ()
  return %0, %1 : i32, i32
}

// -----

// case: an early return counts
func.func private @early(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  shader.if %c {
    shader.return %one : i32
  }
  return %two : i32
}
func.func @f(%c: i1) -> i32 {
  %0 = call @early(%c) : (i1) -> i32
  return %0 : i32
}
