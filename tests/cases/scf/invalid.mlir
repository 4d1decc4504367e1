// case: for-float-bounds: it counts in integers
func.func @f(%x: f32) {
  // expected-error @+1 {{operand `lower` must be a signless integer or `index`, not `f32`}}
  scf.for %i = %x to %x step %x : f32 {
  }
  return
}

// -----

// case: for-bound-types: they are the same
func.func @f(%n: index, %m: i32) {
  // expected-error @+1 {{operand `upper` must be `index` as `lower` is, not `i32`}}
  "scf.for"(%n, %m, %n) ({
  ^bb0(%i: index):
    scf.yield
  }) : (index, i32, index) -> ()
  return
}

// -----

// case: for-variable-type: it is that of the bounds
func.func @f(%n: index) {
  // expected-error @+1 {{has a body with the arguments `(i32)`, but the values that it passes are `(index)`}}
  "scf.for"(%n, %n, %n) ({
  ^bb0(%i: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

// case: for-no-variable: the body takes one
// unlike mlir-opt: it reads past the arguments
func.func @f(%n: index) {
  // expected-error @+1 {{has a body with the arguments `()`, but the values that it passes are `(index)`}}
  "scf.for"(%n, %n, %n) ({
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

// case: for-two-blocks: the body has one
func.func @f(%n: index) {
  // expected-error @+1 {{takes at most 1 block in its region `body`}}
  scf.for %i = %n to %n step %n {
    cf.br ^next
  ^next:
    scf.yield
  }
  return
}

// -----

// case: for-missing-types: each carried value has one
func.func @f(%n: index) {
  // expected-error @+1 {{needs a type for each initial value, but has 1 type for 2}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %n, %b = %n) -> (index) {
    scf.yield %a : index
  }
  return
}

// -----

// case: for-result-count: there is a result for each initial value
func.func @f(%n: index) {
  // expected-error @+1 {{has the initial values `(index)`, but its results are `()`}}
  "scf.for"(%n, %n, %n, %n) ({
  ^bb0(%i: index, %a: index):
    scf.yield %a : index
  }) : (index, index, index, index) -> ()
  return
}

// -----

// case: for-result-type: it is that of the initial value
func.func @f(%n: index) {
  // expected-error @+1 {{has the initial values `(index)`, but its results are `(i32)`}}
  %0 = "scf.for"(%n, %n, %n, %n) ({
  ^bb0(%i: index, %a: index):
    scf.yield %a : index
  }) : (index, index, index, index) -> i32
  return
}

// -----

// case: for-argument-type: it is that of the initial value
func.func @f(%n: index) {
  // expected-error @+1 {{passes `(index)` to values of the types `(i32)`}}
  %0 = "scf.for"(%n, %n, %n, %n) ({
  ^bb0(%i: index, %a: i32):
    scf.yield %n : index
  }) : (index, index, index, index) -> index
  return
}

// -----

// case: for-yield-count: each carried value is yielded
func.func @f(%n: index) {
  // expected-error @+1 {{passes `()` to values of the types `(index)`}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %n) -> (index) {
  }
  return
}

// -----

// case: for-yield-type: it is that of the carried value
func.func @f(%n: index, %x: f32) {
  // expected-error @+1 {{passes `(f32)` to values of the types `(index)`}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %n) -> (index) {
    scf.yield %x : f32
  }
  return
}

// -----

// case: for-terminator: it is a yield
func.func @f(%n: index) {
  // expected-error @+1 {{needs its region `body` to end in `scf.yield`}}
  scf.for %i = %n to %n step %n {
    ub.unreachable
  }
  return
}

// -----

// case: yield-parent: it ends only regions of this dialect
func.func @f() {
  // expected-error @+1 {{must be directly inside `scf.execute_region` or `scf.for` or `scf.if` or `scf.index_switch` or `scf.while`}}
  scf.yield
}

// -----

// case: if-condition: it is one bit
func.func @f(%n: i8) {
  // expected-error @+1 {{operand `condition` must be `i1`, not `i8`}}
  "scf.if"(%n) ({
    scf.yield
  }, {
  }) : (i8) -> ()
  return
}

// -----

// case: if-no-else: results need both regions
func.func @f(%c: i1) {
  // expected-error @+1 {{has results, so it needs an `else`}}
  %0 = scf.if %c -> i1 {
    scf.yield %c : i1
  }
  return
}

// -----

// case: if-no-then: the first region has a block
func.func @f(%c: i1) {
  // expected-error @+1 {{needs at least 1 block in its region `then_region`}}
  "scf.if"(%c) ({
  }, {
  }) : (i1) -> ()
  return
}

// -----

// case: if-arguments: its regions take none
func.func @f(%c: i1) {
  // expected-error @+1 {{takes no arguments in its region `then_region`}}
  scf.if %c {
  ^bb0(%a: i1):
  }
  return
}

// -----

// case: if-then-yield: it yields the results
func.func @f(%c: i1) {
  // expected-error @+1 {{passes `(i1)` to values of the types `()`}}
  scf.if %c {
    scf.yield %c : i1
  }
  return
}

// -----

// case: if-else-yield: it yields the results too
func.func @f(%c: i1, %x: f32) {
  // expected-error @+1 {{passes `(f32)` to values of the types `(i1)`}}
  %0 = scf.if %c -> i1 {
    scf.yield %c : i1
  } else {
    scf.yield %x : f32
  }
  return
}

// -----

// case: switch-case-count: there is a value for each case
func.func @f(%i: index) {
  // expected-error @+1 {{has 1 value for 0 cases}}
  "scf.index_switch"(%i) <{cases = array<i64: 1>}> ({
    scf.yield
  }) : (index) -> ()
  return
}

// -----

// case: switch-repeated-case: the values differ
func.func @f(%i: index) {
  // expected-error @+1 {{has the case 1 twice}}
  scf.index_switch %i
  case 1 {
    scf.yield
  }
  case 0 {
    scf.yield
  }
  case 1 {
    scf.yield
  }
  default {
  }
  return
}

// -----

// case: switch-empty-case: only the default implies its terminator
func.func @f(%i: index) {
  // expected-error @+1 {{needs at least 1 block in its region `case_regions`}}
  scf.index_switch %i
  case 1 {
  }
  default {
  }
  return
}

// -----

// case: switch-terminator: it is a yield
func.func @f(%i: index) {
  // expected-error @+1 {{needs each region to end in `scf.yield`}}
  scf.index_switch %i
  case 1 {
    ub.unreachable
  }
  default {
  }
  return
}

// -----

// case: switch-yield: each region yields the results
func.func @f(%i: index, %x: f32) {
  // expected-error @+1 {{has a region that yields `(f32)`, but its results are `(index)`}}
  %0 = scf.index_switch %i -> index
  case 1 {
    scf.yield %x : f32
  }
  default {
    scf.yield %i : index
  }
  return
}

// -----

// case: switch-arguments: its regions take none
// unlike mlir-opt: it accepts them, and then prints a case without them
func.func @f(%i: index) {
  // expected-error @+1 {{takes no arguments in its region `case_regions`}}
  scf.index_switch %i
  case 1 {
  ^bb0(%a: i1):
    scf.yield
  }
  default {
  }
  return
}

// -----

// case: execute-region-empty: it has a block
// expected-error @+1 {{needs at least 1 block in its region `body`}}
scf.execute_region {
}

// -----

// case: execute-region-arguments: it takes none
// expected-error @+1 {{takes no arguments in its region `body`}}
scf.execute_region {
^bb0(%a: i1):
  scf.yield
}

// -----

// case: execute-region-yield: each block that yields gives the results
func.func @f(%c: i1) {
  // expected-error @+1 {{passes `()` to values of the types `(i1)`}}
  %0 = scf.execute_region -> i1 {
    cf.cond_br %c, ^a, ^b
  ^a:
    scf.yield %c : i1
  ^b:
    scf.yield
  }
  return
}

// -----

// case: while-missing-types: each initial value has one
func.func @f(%c: i1) {
  // expected-error @+1 {{needs a type for each initial value, but has 0 types for 1}}
  scf.while (%a = %c) : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----

// case: while-first-terminator: it is a condition
// expected-error @+1 {{needs its first region to end in `scf.condition`}}
scf.while : () -> () {
  scf.yield
} do {
  scf.yield
}

// -----

// case: while-second-terminator: it is a yield
func.func @f(%c: i1) {
  // expected-error @+1 {{needs its second region to end in `scf.yield`}}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.condition(%c)
  }
  return
}

// -----

// case: while-empty-region: both have a block
func.func @f(%c: i1) {
  // expected-error @+1 {{needs at least 1 block in its region `after`}}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
  }
  return
}

// -----

// case: while-initial-values: they are the arguments of the first region
func.func @f(%c: i1) {
  // expected-error @+1 {{passes `(i1)` to values of the types `()`}}
  "scf.while"(%c) ({
    scf.condition(%c)
  }, {
    scf.yield
  }) : (i1) -> ()
  return
}

// -----

// case: while-results: the condition passes them
func.func @f(%c: i1) {
  // expected-error @+1 {{passes `()` to values of the types `(i1)`}}
  %0 = scf.while : () -> i1 {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----

// case: while-second-arguments: the condition passes them too
func.func @f(%c: i1) {
  // expected-error @+1 {{passes `(i1)` to values of the types `(i8)`}}
  %0 = scf.while : () -> i1 {
    scf.condition(%c) %c : i1
  } do {
  ^bb0(%a: i8):
    scf.yield
  }
  return
}

// -----

// case: while-yield: it gives the arguments of the first region
func.func @f(%c: i1) {
  // expected-error @+1 {{passes `()` to values of the types `(i1)`}}
  scf.while (%a = %c) : (i1) -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----

// case: condition-parent: it ends only a while loop
func.func @f(%c: i1) {
  // expected-error @+1 {{must be directly inside `scf.while`}}
  scf.condition(%c)
}

// -----

// case: parallel-no-range: it has at least one
// expected-error @+1 {{needs at least 1 value for `lower`}}
scf.parallel () = () to () step () {
}

// -----

// case: parallel-bound-count: there is one for each variable
func.func @f(%n: index) {
  // expected-error @+1 {{expected a value for each induction variable}}
  scf.parallel (%i, %j) = (%n, %n) to (%n) step (%n, %n) {
  }
  return
}

// -----

// case: parallel-uneven-bounds: nor may they differ in generic form
// unlike mlir-opt: it accepts them, and prints what it cannot read
func.func @f(%n: index) {
  // expected-error @+1 {{needs an upper bound and a step for each lower bound}}
  "scf.parallel"(%n, %n, %n, %n) <{operandSegmentSizes = array<i32: 2, 1, 1, 0>}> ({
  ^bb0(%i: index):
    scf.reduce
  }) : (index, index, index, index) -> ()
  return
}

// -----

// case: parallel-step: a constant one is positive
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  // expected-error @+1 {{needs positive steps, not 0}}
  scf.parallel (%i) = (%n) to (%n) step (%c0) {
  }
  return
}

// -----

// case: parallel-variables: there is an index for each range
func.func @f(%n: index) {
  // expected-error @+1 {{has a body with the arguments `(i32)`, but the values that it passes are `(index)`}}
  "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^bb0(%i: i32):
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

// case: parallel-terminator: it is a reduce
func.func @f(%n: index) {
  // expected-error @+1 {{needs its body to end in `scf.reduce`}}
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.yield
  }
  return
}

// -----

// case: parallel-missing-init: each result has an initial value
func.func @f(%n: index) {
  // expected-error @+1 {{needs an initial value for each result}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) -> index {
  }
  return
}

// -----

// case: parallel-missing-reduction: each result has a reduction
func.func @f(%n: index) {
  // expected-error @+1 {{has 1 result but 0 reductions}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
  }
  return
}

// -----

// case: reduce-operand-type: it is that of the result
func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    // expected-error @+1 {{has the operands `(f32)`, but the results of its loop are `(index)`}}
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}

// -----

// case: reduce-missing-region: each operand has one
func.func @f(%n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    // expected-error @+1 {{has the operands `(index)`, but the results of its loop are `()`}}
    scf.reduce(%n : index)
  }
  return
}

// -----

// case: reduce-arguments: a region takes two values
func.func @f(%n: index) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    // expected-error @+1 {{has a body with the arguments `(index)`, but the values that it passes are `(index, index)`}}
    scf.reduce(%n : index) {
    ^bb0(%a: index):
      scf.reduce.return %a : index
    }
  }
  return
}

// -----

// case: reduce-terminator: a region ends in a return
func.func @f(%n: index) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    // expected-error @+1 {{needs each region to end in `scf.reduce.return`}}
    scf.reduce(%n : index) {
    ^bb0(%a: index, %b: index):
      ub.unreachable
    }
  }
  return
}

// -----

// case: reduce-return-type: it is that of the arguments
func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%n : index) {
    ^bb0(%a: index, %b: index):
      // expected-error @+1 {{has the operand `(f32)`, but the values that are reduced are `(index)`}}
      scf.reduce.return %x : f32
    }
  }
  return
}

// -----

// case: reduce-parent: it ends only a parallel loop
func.func @f() {
  // expected-error @+1 {{must be directly inside `scf.parallel`}}
  scf.reduce
}

// -----

// case: reduce-return-parent: it ends only a reduction
func.func @f(%x: f32) {
  // expected-error @+1 {{must be directly inside `scf.reduce`}}
  scf.reduce.return %x : f32
}

// -----

// case: forall-uneven-bounds: there is one of each for each variable
// expected-error @+1 {{needs an upper bound and a step for each lower bound}}
scf.forall (%i) in (2, 3) {
}

// -----

// case: forall-variables: there is one for each range
// expected-error @+1 {{has a body with the arguments `(index)`, but the values that it passes are `(index, index)`}}
scf.forall (%i) = (0, 0) to (2, 3) step (1, 1) {
}

// -----

// case: forall-missing-bound: each dynamic place has an operand
// expected-error @+1 {{field `upper` has 1 dynamic place but 0 operands}}
"scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: -9223372036854775808>}> ({
^bb0(%i: index):
  scf.forall.in_parallel {
  }
}) : () -> ()

// -----

// case: forall-shared-memref: only tensors are shared
func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{operand `outputs` must be a ranked tensor, not `memref<4xf32>`}}
  %0 = scf.forall (%i) in (4) shared_outs(%a = %m) -> (memref<4xf32>) {
  }
  return
}

// -----

// case: forall-missing-types: each shared tensor has one
func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{needs a type for each initial value, but has 0 types for 1}}
  scf.forall (%i) in (4) shared_outs(%a = %t) -> () {
  }
  return
}

// -----

// case: forall-results: there is one for each shared tensor
func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{has the outputs `(tensor<4xf32>)`, but its results are `()`}}
  "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64>, staticStep = array<i64>, staticUpperBound = array<i64>}> ({
  ^bb0(%a: tensor<4xf32>):
    scf.forall.in_parallel {
    }
  }) : (tensor<4xf32>) -> ()
  return
}

// -----

// case: forall-mapping-kind: numbers name no part of a device
// expected-error @+1 {{needs a mapping of a device dialect's attributes}}
scf.forall (%i) in (4) {
} {mapping = [1]}

// -----

// case: forall-mapping-length: it covers each dimension
// unlike mlir-opt: nothing can be known about what is unregistered
// expected-error @+1 {{has rank 2, but a mapping of length 1}}
scf.forall (%i, %j) in (4, 4) {
} {mapping = [#other.thread<x>]}

// -----

// case: forall-terminator: it is an in_parallel
// expected-error @+1 {{needs its region `body` to end in `scf.forall.in_parallel`}}
scf.forall (%i) in (4) {
  ub.unreachable
}

// -----

// case: in-parallel-contents: they write shared tensors
scf.forall (%i) in (4) {
  // expected-error @+1 {{cannot hold `arith.constant`, which writes no shared tensor}}
  scf.forall.in_parallel {
    %c1 = arith.constant 1 : index
  }
}

// -----

// case: in-parallel-parent: it ends only a forall
func.func @f() {
  // expected-error @+1 {{must be directly inside `scf.forall`}}
  scf.forall.in_parallel {
  }
}
