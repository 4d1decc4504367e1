// case: for: with and without carried values, a type, signedness and attributes
func.func @f(%n: index, %m: i16, %x: f32) {
  scf.for %i = %n to %n step %n {
  }
  scf.for unsigned %i = %m to %m step %m : i16 {
    scf.yield
  } {note}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
    scf.yield %a : f32
  }
  %1:2 = scf.for %i = %m to %m step %m iter_args(%a = %x, %b = %m) -> (f32, i16) : i16 {
    scf.yield %a, %i : f32, i16
  }
  scf.for %i = %n to %n step %n iter_args() -> () : index {
  }
  return
}

// -----

// case: for-zero-step: only running it is wrong
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  scf.for %i = %n to %n step %c0 {
  }
  return
}

// -----

// case: terminator-attributes: an implied terminator is printed if it has any
// unlike mlir-opt: it drops them
func.func @f(%n: index, %c: i1) {
  scf.for %i = %n to %n step %n {
    scf.yield {kept}
  }
  scf.if %c {
    scf.yield {kept}
  }
  scf.forall (%i) in (2) {
    scf.forall.in_parallel {
    } {kept}
  }
  return
}

// -----

// case: if: with and without results, an else and attributes
func.func @f(%c: i1, %x: f32) {
  scf.if %c {
  }
  scf.if %c {
    scf.yield
  } else {
  } {note}
  scf.if %c -> () {
  } {note}
  %0 = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield {note} %x : f32
  }
  %1:2 = scf.if %c -> (f32, i1) {
    scf.yield %x, %c : f32, i1
  } else {
    scf.yield %0, %c : f32, i1
  }
  return
}

// -----

// case: index-switch: with and without cases, results and attributes
func.func @f(%i: index, %x: f32) {
  scf.index_switch %i
  default {
  }
  scf.index_switch %i {note}
  case 7 {
    scf.yield
  }
  case -2 {
    scf.yield
  }
  default {
    scf.yield
  }
  %0:2 = scf.index_switch %i -> f32, index
  case 0 {
    scf.yield %x, %i : f32, index
  }
  default {
    scf.yield %x, %i : f32, index
  }
  return
}

// -----

// case: execute-region: with many blocks, results and `no_inline`
func.func @f(%c: i1, %x: f32) {
  scf.execute_region {
    scf.yield
  } {note}
  %0 = scf.execute_region -> f32 no_inline {
    cf.cond_br %c, ^a, ^b
  ^a:
    scf.yield %x : f32
  ^b:
    ub.unreachable
  }
  %1:2 = scf.execute_region -> (f32, i1) {
    scf.yield %x, %c : f32, i1
  }
  return
}

// -----

// case: while: the two regions may take different values
func.func @f(%c: i1, %x: f32, %n: index) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  %0:2 = scf.while (%a = %x) : (f32) -> (index, f32) {
    scf.condition(%c) {note} %n, %a : index, f32
  } do {
  ^bb0(%b: index, %d: f32):
    scf.yield %d : f32
  } attributes {note}
  return
}

// -----

// case: parallel: with and without reductions
func.func @f(%n: index, %x: f32) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
  } {note}
  %0:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %n) -> (f32, index) {
    scf.reduce(%x, %i : f32, index) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a {note} : f32
    }, {
    ^bb0(%a: index, %b: index):
      scf.reduce.return %b : index
    } {note}
  }
  %1 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}

// -----

// case: reduce-attributes: with no operand, a brace begins the attributes
// unlike mlir-opt: it prints this but cannot read it
func.func @f(%n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.reduce {note}
  }
  return
}

// -----

// case: forall: both forms of bounds, and shared tensors
func.func @f(%n: index, %t: tensor<?xf32>) {
  scf.forall (%i, %j) in (%n, 4) {
  } {note}
  scf.forall (%i, %j) = (0, %n) to (%n, 8) step (2, %n) {
    scf.forall.in_parallel {
    }
  }
  scf.forall (%i) = (0) to (3) step (1) {
  } {mapping = []}
  scf.forall () in () {
  }
  %0:2 = scf.forall (%i) in (%n) shared_outs(%a = %t, %b = %t) -> (tensor<?xf32>, tensor<?xf32>) {
  }
  return
}

// -----

// case: forall-unregistered: a mapping and a combining op of other dialects
// unlike mlir-opt: nothing can be known about what is unregistered
func.func @f(%t: tensor<4xf32>) {
  %0 = scf.forall (%i) in (4) shared_outs(%a = %t) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      "other.insert"(%t, %a, %i) : (tensor<4xf32>, tensor<4xf32>, index) -> ()
    }
  } {mapping = [#other.thread<x>]}
  return
}
