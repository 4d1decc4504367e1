// flags: --canonicalize
// unlike mlir-opt: canonical forms need only mean the same
// case: if-constant: only the region that is taken stays
func.func @f(%x: i32) -> i32 {
  %false = arith.constant false
  scf.if %false {
    "other.never"() : () -> ()
  }
  %0 = scf.if %false -> i32 {
    scf.yield %x : i32
  } else {
    %1 = "other.make"() : () -> i32
    scf.yield %1 : i32
  }
  return %0 : i32
}

// -----

// case: if-results: unused, equal, repeated and outer ones go
func.func @f(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %0:5 = scf.if %c -> (i32, i32, i32, i32, i32) {
    %1 = "other.make"() : () -> i32
    scf.yield %1, %x, %x, %1, %1 : i32, i32, i32, i32, i32
  } else {
    scf.yield %x, %x, %y, %y, %y : i32, i32, i32, i32, i32
  }
  return %0#1, %0#2, %0#3, %0#4 : i32, i32, i32, i32
}

// -----

// case: if-condition: it is not inverted, and is known inside
func.func @f(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    "other.first"(%c) : (i1) -> ()
  } else {
    "other.second"(%c) : (i1) -> ()
  }
  return
}

// -----

// case: if-neighbours: those with the same or the opposite condition become one
func.func @f(%c: i1, %x: i32) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %0 = scf.if %c -> i32 {
    %1 = "other.make"() : () -> i32
    scf.yield %1 : i32
  } else {
    scf.yield %x : i32
  }
  scf.if %not {
    "other.use"(%0) : (i32) -> ()
  }
  %2 = scf.if %c -> i32 {
    %3 = arith.muli %0, %0 : i32
    scf.yield %3 : i32
  } else {
    scf.yield %0 : i32
  }
  return %2 : i32
}

// -----

// case: if-nested: two become one, unless the order of their conditions shows
func.func @f(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  scf.if %c {
    scf.if %d {
      "other.both"() : () -> ()
    } else {
    }
  }
  "other.between"() : () -> ()
  %0 = scf.if %c -> i32 {
    %1 = scf.if %d -> i32 {
      %2 = "other.make"() : () -> i32
      scf.yield %2 : i32
    } else {
      scf.yield %y : i32
    }
    scf.yield %1 : i32
  } else {
    scf.yield %x : i32
  }
  return %0 : i32
}

// -----

// case: switch-constant: the case, or else the default, stays
func.func @f(%x: i32, %y: i32) -> (i32, i32) {
  %c2 = arith.constant 2 : index
  %0 = scf.index_switch %c2 -> i32
  case 2 {
    scf.yield %x : i32
  }
  default {
    scf.yield %y : i32
  }
  %1 = scf.index_switch %c2 -> i32
  case 3 {
    scf.yield %x : i32
  }
  default {
    scf.yield %y : i32
  }
  return %0, %1 : i32, i32
}

// -----

// case: execute-region: it is inlined, unless it says no
func.func @f(%c: i1, %x: i32) -> i32 {
  scf.execute_region no_inline {
    "other.kept"() : () -> ()
    scf.yield
  }
  %0 = scf.execute_region -> i32 {
    cf.cond_br %c, ^a, ^b
  ^a:
    %1 = "other.make"() : () -> i32
    scf.yield %1 : i32
  ^b:
    %2 = scf.execute_region -> i32 {
      %3 = "other.make"(%x) : (i32) -> i32
      scf.yield %3 : i32
    }
    scf.yield %2 : i32
  }
  return %0 : i32
}

// -----

// case: for-trip-counts: none and one, signed and unsigned, and a step that would overflow
func.func @f(%n: i8, %x: i8) -> (i8, i8, i8, i8, i8) {
  %c1 = arith.constant 1 : i8
  %c100 = arith.constant 100 : i8
  %c200 = arith.constant 200 : i8
  %0 = scf.for %i = %c100 to %c200 step %c100 iter_args(%a = %x) -> i8 : i8 {
    %b = "other.never"(%i, %a) : (i8, i8) -> i8
    scf.yield %b : i8
  }
  %1 = scf.for unsigned %i = %c100 to %c200 step %c100 iter_args(%a = %x) -> i8 : i8 {
    %b = "other.once"(%i, %a) : (i8, i8) -> i8
    scf.yield %b : i8
  }
  %2 = scf.for %i = %c200 to %c100 step %c100 iter_args(%a = %x) -> i8 : i8 {
    "other.twice"(%i, %a) : (i8, i8) -> ()
    scf.yield %n : i8
  }
  %next = arith.addi %n, %c1 overflow<nsw> : i8
  %3 = scf.for %i = %n to %next step %c1 iter_args(%a = %x) -> i8 : i8 {
    scf.yield %i : i8
  }
  %wrapped = arith.addi %n, %c1 : i8
  %4 = scf.for %i = %n to %wrapped step %c1 iter_args(%a = %x) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}

// -----

// case: for-carried: values that never change, are unused or are repeated go, but swapped ones stay
func.func @f(%n: index, %m: index, %x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %0:6 = scf.for %i = %n to %m step %n iter_args(%same = %x, %unused = %x, %a = %x, %b = %x, %p = %x, %q = %y) -> (i32, i32, i32, i32, i32, i32) {
    %1 = "other.make"(%same, %a, %b) : (i32, i32, i32) -> i32
    scf.yield %same, %y, %1, %1, %q, %p : i32, i32, i32, i32, i32, i32
  }
  return %0#0, %0#2, %0#3, %0#4 : i32, i32, i32, i32
}

// -----

// case: dead-chains: a value that only an unused one needs goes too, unless an effect or a cycle keeps it
func.func @f(%n: index, %m: index, %x: i32, %y: i32) -> (i32, i32) {
  %0:5 = scf.for %i = %n to %m step %n iter_args(%a = %x, %b = %y, %c = %x, %d = %y, %e = %x) -> (i32, i32, i32, i32, i32) {
    %1 = "other.make"(%a) : (i32) -> i32
    %2:2 = arith.mulsi_extended %b, %b : i32
    %3 = arith.xori %2#0, %2#1 : i32
    %4 = arith.muli %e, %c : i32
    %5 = arith.subi %e, %a : i32
    scf.yield %1, %1, %3, %4, %5 : i32, i32, i32, i32, i32
  }
  %6:3 = scf.while (%a = %x, %b = %y, %c = %x) : (i32, i32, i32) -> (i32, i32, i32) {
    %more = "other.test"(%a) : (i32) -> i1
    %7 = arith.muli %c, %c : i32
    scf.condition(%more) %a, %7, %b : i32, i32, i32
  } do {
  ^bb0(%p: i32, %q: i32, %r: i32):
    %8 = "other.make"(%p) : (i32) -> i32
    %9 = arith.muli %r, %8 : i32
    scf.yield %8, %8, %9 : i32, i32, i32
  }
  return %0#0, %6#0 : i32, i32
}

// -----

// case: while-false: only the first region runs
func.func @f(%x: i32) -> i32 {
  %false = arith.constant false
  %0 = scf.while (%a = %x) : (i32) -> i32 {
    %1 = "other.make"(%a) : (i32) -> i32
    scf.condition(%false) %1 : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %b : i32
  }
  return %0 : i32
}

// -----

// case: while-values: an invariant, the condition and its comparison are known
func.func @f(%x: i32, %limit: i32) -> (i32, i32, i1) {
  %0:3 = scf.while (%a = %x, %fixed = %limit) : (i32, i32) -> (i32, i32, i1) {
    %more = arith.cmpi slt, %a, %fixed : i32
    scf.condition(%more) %a, %fixed, %more : i32, i32, i1
  } do {
  ^bb0(%b: i32, %end: i32, %flag: i1):
    %done = arith.cmpi sge, %b, %end : i32
    %next = "other.make"(%b, %flag, %done) : (i32, i1, i1) -> i32
    scf.yield %next, %end : i32, i32
  }
  return %0#0, %0#1, %0#2 : i32, i32, i1
}

// -----

// case: parallel-ranges: empty and single ones go, and nested loops become one
func.func @f(%n: index, %x: f32) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.parallel (%i, %j) = (%c0, %c1) to (%n, %c0) step (%c1, %c1) init (%x) -> f32 {
    %v = "other.never"() : () -> f32
    scf.reduce(%v : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %b : f32
    }
  }
  %1 = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%x) -> f32 {
    %v = "other.once"(%i) : (index) -> f32
    scf.reduce(%v : f32) {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }
  }
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    scf.parallel (%k) = (%c1) to (%n) step (%n) {
      scf.parallel (%l) = (%c0) to (%k) step (%c1) {
        "other.use"(%i, %j, %k, %l) : (index, index, index, index) -> ()
      }
    }
  }
  return %0, %1 : f32, f32
}

// -----

// case: forall-ranges: constants are taken in, and single ranges go unless they are mapped
func.func @f(%n: index, %t: tensor<4xf32>) -> tensor<4xf32> {
  %c4 = arith.constant 4 : index
  scf.forall (%i, %j, %k) = (0, 3, 0) to (%c4, %c4, %n) step (1, 1, 2) {
    "other.use"(%i, %j, %k) : (index, index, index) -> ()
  }
  scf.forall (%i) in (0) {
    "other.never"() : () -> ()
  }
  scf.forall (%i) in (1) {
    "other.mapped"(%i) : (index) -> ()
  } {mapping = [#other.thread<x>]}
  %0 = scf.forall (%i) in (1) shared_outs(%out = %t) -> tensor<4xf32> {
    "other.once"(%i, %out) : (index, tensor<4xf32>) -> ()
  }
  return %0 : tensor<4xf32>
}
