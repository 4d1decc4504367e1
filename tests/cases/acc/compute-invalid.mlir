// case: parallel-four-gang-sizes: gangs have three dimensions
func.func @f(%i: i32) {
  // expected-error @+1 {{field `num_gangs` takes at most 3 values for `#acc.device_type<host>`, but has 4}}
  acc.parallel num_gangs({%i : i32, %i : i32, %i : i32, %i : i32} [#acc.device_type<host>]) {
    acc.yield
  }
  return
}

// -----

// case: parallel-yields: it has no result
func.func @f(%i: i32) {
  // expected-error @+1 {{passes `(i32)` to values of the types `()`}}
  acc.parallel {
    acc.yield %i : i32
  }
  return
}

// -----

// case: parallel-private-source: a private operand comes from acc.private
func.func @f(%a: memref<f32>) {
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32>
  // expected-error @+1 {{needs each `private` operand to come from `acc.private`}}
  acc.parallel private(%0 : memref<f32>) {
    acc.yield
  }
  return
}

// -----

// case: parallel-private-twice: and is listed once
acc.private.recipe @private : memref<f32> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
}
func.func @f(%a: memref<f32>) {
  %0 = acc.private varPtr(%a : memref<f32>) recipe(@private) -> memref<f32>
  // expected-error @+1 {{lists a `private` operand twice}}
  acc.parallel private(%0, %0 : memref<f32>, memref<f32>) {
    acc.yield
  }
  return
}

// -----

// case: parallel-clause-twice: a clause is written once, with all its entries
func.func @f() {
  // expected-error @+1 {{the clause `async` is given twice}}
  acc.parallel async async {
    acc.yield
  }
  return
}

// -----

// case: parallel-segment-sum: the segments cover the operands
func.func @f(%i: i32) {
  // expected-error @+1 {{field `num_gangs` has 1 operand, but its segment sizes add up to 2}}
  "acc.parallel"(%i) <{numGangsDeviceType = [#acc.device_type<none>], numGangsSegments = array<i32: 2>, operandSegmentSizes = array<i32: 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0>}> ({
    acc.yield
  }) : (i32) -> ()
  return
}

// -----

// case: serial-both-waits: wait with and without values for one device
func.func @f(%i: i32) {
  // expected-error @+1 {{field `wait` is given both with and without values for `#acc.device_type<host>`}}
  acc.serial wait([#acc.device_type<host>], {%i : i32} [#acc.device_type<host>]) {
    acc.yield
  }
  return
}

// -----

// case: serial-empty-keywords: a list of device types is not empty
func.func @f(%i: i32) {
  // expected-error @+1 {{expected an attribute, found `]`}}
  acc.serial wait([], {%i : i32}) {
    acc.yield
  }
  return
}

// -----

// case: serial-key: a key is a device type
func.func @f(%i: i32) {
  // expected-error @+1 {{expected a `#acc.device_type`}}
  acc.serial async(%i : i32 ["nvidia"]) {
    acc.yield
  }
  return
}

// -----

// case: kernels-data-source: use_device is for host_data
func.func @f(%a: memref<f32>) {
  %0 = acc.use_device varPtr(%a : memref<f32>) -> memref<f32>
  // expected-error @+1 {{needs each data operand to come from `acc.copyin`, `acc.create`, `acc.present`,}}
  acc.kernels dataOperands(%0 : memref<f32>) {
    acc.terminator
  }
  return
}

// -----

// case: kernels-float-size: a size is an integer
func.func @f(%x: f32) {
  // expected-error @+1 {{operand `vector_length` must be an integer or `index`, not `f32`}}
  acc.kernels vector_length(%x : f32) {
    acc.terminator
  }
  return
}

// -----

// case: kernel-environment-blocks: it has one block
func.func @f() {
  // expected-error @+1 {{takes at most 1 block in its region `body`}}
  acc.kernel_environment {
    cf.br ^next
  ^next:
    acc.terminator
  }
  return
}

// -----

// case: yield-in-kernels: kernels ends in acc.terminator
func.func @f() {
  acc.kernels {
    // expected-error @+1 {{must be directly inside `acc.firstprivate.recipe` or `acc.loop` or}}
    acc.yield
  }
  return
}

// -----

// case: terminator-not-last: it ends its block
func.func @f() {
  acc.kernels {
    // expected-error @+1 {{must be the last operation of its block}}
    acc.terminator
    acc.terminator
  }
  return
}

// -----

// case: loop-without-mode: a loop says whether its iterations are independent
func.func @f(%n: index) {
  // expected-error @+1 {{needs one of `seq`, `independent` and `auto` for the device type `none`}}
  acc.loop control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {seq = [#acc.device_type<host>]}
  return
}

// -----

// case: loop-two-modes: but only once for a device
func.func @f(%n: index) {
  // expected-error @+1 {{has more than one of `seq`, `independent` and `auto` for `host`}}
  acc.loop control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {auto_ = [#acc.device_type<none>, #acc.device_type<host>], seq = [#acc.device_type<host>]}
  return
}

// -----

// case: loop-seq-vector: seq excludes each level
func.func @f(%i: i32, %n: index) {
  // expected-error @+1 {{has both `seq` and `vector` for `host`}}
  acc.loop vector(%i : i32 [#acc.device_type<host>]) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {auto_ = [#acc.device_type<none>], seq = [#acc.device_type<host>]}
  return
}

// -----

// case: loop-gang-twice: the keyword once for a device
func.func @f(%n: index) {
  // expected-error @+1 {{has `gang` twice for `host`}}
  acc.loop gang([#acc.device_type<host>, #acc.device_type<host>]) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

// case: loop-worker-twice: one size for a device
func.func @f(%i: i32, %j: i64, %n: index) {
  // expected-error @+1 {{field `worker` is given twice for `#acc.device_type<none>`}}
  acc.loop worker(%i : i32, %j : i64) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

// case: loop-gang-argument: the arguments of gang have names
func.func @f(%i: i32, %n: index) {
  // expected-error @+1 {{expected `num`, `dim` or `static`, found `%i`}}
  acc.loop gang({%i : i32}) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

// case: loop-bound-count: a bound for each variable
func.func @f(%n: index) {
  // expected-error @+1 {{expected one value for each induction variable}}
  acc.loop control(%iv : index) = (%n : index) to (%n, %n : index, index) step (%n : index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

// case: loop-inclusive-count: a flag for each bound
func.func @f(%n: index) {
  // expected-error @+1 {{needs one item of `inclusiveUpperbound` for each upper bound}}
  acc.loop control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {inclusiveUpperbound = array<i1: true, true>, seq = [#acc.device_type<none>]}
  return
}

// -----

// case: loop-unstructured-control: an unstructured loop counts by itself
func.func @f(%n: index) {
  // expected-error @+1 {{is `unstructured`, so it takes no induction variable}}
  acc.loop control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {seq = [#acc.device_type<none>], unstructured}
  return
}

// -----

// case: loop-structured-results: only an unstructured loop has results
func.func @f(%i: i32, %n: index) {
  // expected-error @+1 {{can have results only if it is `unstructured`}}
  %0 = acc.loop control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield %i : i32
  } (i32) attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

// case: loop-terminator-results: acc.terminator yields nothing
func.func @f() {
  // expected-error @+1 {{passes `()` to values of the types `(i32)`}}
  %0 = acc.loop {
    acc.terminator
  } (i32) attributes {seq = [#acc.device_type<none>], unstructured}
  return
}

// -----

// case: loop-combined-with: only with a compute construct
func.func @f(%n: index) {
  // expected-error @+1 {{expected `kernels`, `parallel` or `serial`, found `loop`}}
  acc.loop combined(loop) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

// case: loop-nest-shallow: a container holds what it collapses
func.func @f(%n: index) {
  // expected-error @+1 {{has no induction variable, so it needs loops nested 2 deep in it, not 1}}
  acc.loop {
    scf.for %outer = %n to %n step %n {
    }
    acc.yield
  } attributes {collapse = [2], collapseDeviceType = [#acc.device_type<radeon>], seq = [#acc.device_type<none>]}
  return
}

// -----

// case: loop-nest-siblings: one inside the other
func.func @f(%n: index) {
  // expected-error @+1 {{collapses 2 loops, so each must be inside the one before}}
  acc.loop {
    scf.for %first = %n to %n step %n {
    }
    scf.for %second = %n to %n step %n {
    }
    acc.yield
  } attributes {collapse = [2], collapseDeviceType = [#acc.device_type<none>], seq = [#acc.device_type<none>]}
  return
}

// -----

// case: read-into-itself: the two variables differ
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{cannot read a variable into itself}}
  acc.atomic.read %a = %a : memref<f32>, memref<f32>, f32
  return
}

// -----

// case: write-other-type: the value fits the variable
func.func @f(%i: i32, %a: memref<f32>) {
  // expected-error @+1 {{has a value of type `i32`, which `memref<f32>` does not hold}}
  acc.atomic.write %a = %i : memref<f32>, i32
  return
}

// -----

// case: update-without-argument: the region takes the old value
func.func @f(%x: f32, %a: memref<f32>) {
  // expected-error @+1 {{needs its region to take one argument, the old value}}
  acc.atomic.update %a : memref<f32> {
    acc.yield %x : f32
  }
  return
}

// -----

// case: update-other-type: and yields one of its type
func.func @f(%i: i32, %a: memref<f32>) {
  // expected-error @+1 {{needs its region to yield one `f32`, the new value}}
  acc.atomic.update %a : memref<f32> {
  ^bb0(%old: f32):
    acc.yield %i : i32
  }
  return
}

// -----

// case: capture-one-op: a capture has two ops
func.func @f(%a: memref<f32>, %b: memref<f32>) {
  // expected-error @+1 {{needs exactly two operations before its terminator}}
  acc.atomic.capture {
    acc.atomic.read %b = %a : memref<f32>, memref<f32>, f32
  }
  return
}

// -----

// case: capture-two-reads: one of them changes the variable
func.func @f(%a: memref<f32>, %b: memref<f32>) {
  acc.atomic.capture {
    // expected-error @+1 {{and `acc.atomic.read` do not form a capture}}
    acc.atomic.read %b = %a : memref<f32>, memref<f32>, f32
    acc.atomic.read %b = %a : memref<f32>, memref<f32>, f32
  }
  return
}

// -----

// case: capture-two-variables: both access the same one
func.func @f(%x: f32, %a: memref<f32>, %b: memref<f32>) {
  acc.atomic.capture {
    // expected-error @+1 {{must access the same variable as the other half of the capture}}
    acc.atomic.read %b = %a : memref<f32>, memref<f32>, f32
    acc.atomic.write %b = %x : memref<f32>, f32
  }
  return
}
