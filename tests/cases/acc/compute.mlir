// case: parallel: every clause, in another order than the printed one
acc.private.recipe @private : memref<f32> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
}
acc.firstprivate.recipe @first : memref<f32> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
} copy {
^bb0(%from: memref<f32>, %to: memref<f32>):
  acc.terminator
}
acc.reduction.recipe @sum : memref<f32> reduction_operator <add> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
} combiner {
^bb0(%left: memref<f32>, %right: memref<f32>):
  acc.yield %left : memref<f32>
}
func.func @f(%i: i32, %j: i64, %n: index, %c: i1, %a: memref<f32>) {
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.private varPtr(%a : memref<f32>) recipe(@private) -> memref<f32>
  %2 = acc.firstprivate varPtr(%a : memref<f32>) recipe(@first) -> memref<f32>
  %3 = acc.reduction varPtr(%a : memref<f32>) recipe(@sum) -> memref<f32>
  acc.parallel if(%c) self(%c) wait([#acc.device_type<host>], {devnum: %i : i32, %j : i64} [#acc.device_type<nvidia>], {%n : index}, {%i : i32}) vector_length(%i : i32, %j : i64 [#acc.device_type<radeon>]) num_workers(%n : index [#acc.device_type<star>]) num_gangs({%i : i32, %j : i64, %n : index} [#acc.device_type<nvidia>], {%i : i32}) reduction(%3 : memref<f32>) private(%1 : memref<f32>) firstprivate(%2 : memref<f32>) async(%i : i32, %j : i64 [#acc.device_type<host>]) dataOperands(%0 : memref<f32>) {
    acc.yield
  } attributes {defaultAttr = #acc<defaultvalue none>, note}
  return
}

// -----

// case: kernels: every clause
acc.private.recipe @private : memref<f32> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
}
acc.firstprivate.recipe @first : memref<f32> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
} copy {
^bb0(%from: memref<f32>, %to: memref<f32>):
  acc.terminator
}
acc.reduction.recipe @sum : memref<f32> reduction_operator <add> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
} combiner {
^bb0(%left: memref<f32>, %right: memref<f32>):
  acc.yield %left : memref<f32>
}
func.func @f(%i: i32, %j: i64, %n: index, %c: i1, %a: memref<f32>) {
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.private varPtr(%a : memref<f32>) recipe(@private) -> memref<f32>
  %2 = acc.firstprivate varPtr(%a : memref<f32>) recipe(@first) -> memref<f32>
  %3 = acc.reduction varPtr(%a : memref<f32>) recipe(@sum) -> memref<f32>
  acc.kernels vector_length(%i : i32, %j : i64 [#acc.device_type<radeon>]) num_workers(%n : index [#acc.device_type<star>]) num_gangs({%i : i32, %j : i64, %n : index} [#acc.device_type<nvidia>], {%i : i32}) async wait reduction(%3 : memref<f32>) private(%1 : memref<f32>) firstprivate(%2 : memref<f32>) if(%c) dataOperands(%0 : memref<f32>) {
    acc.terminator
  } attributes {selfAttr}
  return
}

// -----

// case: serial: every clause
acc.private.recipe @private : memref<f32> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
}
acc.firstprivate.recipe @first : memref<f32> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
} copy {
^bb0(%from: memref<f32>, %to: memref<f32>):
  acc.terminator
}
acc.reduction.recipe @sum : memref<f32> reduction_operator <add> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
} combiner {
^bb0(%left: memref<f32>, %right: memref<f32>):
  acc.yield %left : memref<f32>
}
func.func @f(%i: i32, %j: i64, %n: index, %c: i1, %a: memref<f32>) {
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.private varPtr(%a : memref<f32>) recipe(@private) -> memref<f32>
  %2 = acc.firstprivate varPtr(%a : memref<f32>) recipe(@first) -> memref<f32>
  %3 = acc.reduction varPtr(%a : memref<f32>) recipe(@sum) -> memref<f32>
  acc.serial wait([#acc.device_type<host>], {devnum: %i : i32, %j : i64} [#acc.device_type<nvidia>], {%n : index}, {%i : i32}) async reduction(%3 : memref<f32>) private(%1 : memref<f32>) firstprivate(%2 : memref<f32>) self(%c) dataOperands(%0 : memref<f32>) {
    acc.yield
  }
  return
}

// -----

// case: loose-regions: a region may have no block, arguments or the other terminator
func.func @f() {
  acc.parallel {
  }
  acc.serial {
  ^bb0(%unused: i32):
    acc.terminator
  }
  return
}

// -----

// case: kernel-environment: its block has no terminator
func.func @f(%i: i32, %j: i64, %n: index, %a: memref<f32>) {
  acc.kernel_environment wait([#acc.device_type<host>], {devnum: %i : i32, %j : i64} [#acc.device_type<nvidia>], {%n : index}, {%i : i32}) async dataOperands(%a : memref<f32>) {
  } {note}
  return
}

// -----

// case: loop: every clause
acc.private.recipe @private : memref<f32> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
}
acc.firstprivate.recipe @first : memref<f32> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
} copy {
^bb0(%from: memref<f32>, %to: memref<f32>):
  acc.terminator
}
acc.reduction.recipe @sum : memref<f32> reduction_operator <add> init {
^bb0(%host: memref<f32>):
  acc.yield %host : memref<f32>
} combiner {
^bb0(%left: memref<f32>, %right: memref<f32>):
  acc.yield %left : memref<f32>
}
func.func @f(%i: i32, %j: i64, %n: index, %a: memref<f32>) {
  %1 = acc.private varPtr(%a : memref<f32>) recipe(@private) -> memref<f32>
  %2 = acc.firstprivate varPtr(%a : memref<f32>) recipe(@first) -> memref<f32>
  %3 = acc.reduction varPtr(%a : memref<f32>) recipe(@sum) -> memref<f32>
  %4 = acc.cache varPtr(%a : memref<f32>) -> memref<f32>
  acc.loop cache(%4 : memref<f32>) tile({%i : i32, %i : i32}, {%j : i64} [#acc.device_type<host>]) reduction(%3 : memref<f32>) private(%1 : memref<f32>) firstprivate(%2 : memref<f32>) vector(%i : i32 [#acc.device_type<radeon>]) worker gang([#acc.device_type<host>], {dim=%i : i32, static=%n : index, num=%j : i64}) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {auto_ = [#acc.device_type<none>], collapse = [1], collapseDeviceType = [#acc.device_type<star>], independent = [#acc.device_type<host>], seq = [#acc.device_type<multicore>]}
  return
}

// -----

// case: loop-variables: two induction variables of different types
func.func @f(%i: i32, %j: i64, %n: index) {
  acc.loop gang([#acc.device_type<nvidia>, #acc.device_type<star>]) control(%outer : i32, %inner : index) = (%i, %n : i32, index) to (%j, %n : i64, index) step (%i, %n : i32, index) {
    acc.yield
  } attributes {inclusiveUpperbound = array<i1: false, true>, seq = [#acc.device_type<none>]}
  return
}

// -----

// case: loop-nest: a container around as many loops as any device collapses
func.func @f(%n: index, %c: i1) {
  acc.loop {
    scf.if %c {
      scf.for %outer = %n to %n step %n {
        acc.loop control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
          acc.yield
        } attributes {independent = [#acc.device_type<none>]}
      }
    }
    acc.yield
  } attributes {collapse = [2], collapseDeviceType = [#acc.device_type<nvidia>], seq = [#acc.device_type<none>]}
  return
}

// -----

// case: loop-results: an unstructured loop may yield values
func.func @f(%i: i32, %c: i1) {
  %0 = acc.loop {
    cf.br ^again
  ^again:
    cf.cond_br %c, ^again, ^done
  ^done:
    acc.yield %i : i32
  } (i32) attributes {seq = [#acc.device_type<none>], unstructured}
  return
}

// -----

// case: combined: the two halves
func.func @f(%n: index) {
  acc.kernels combined(loop) {
    acc.loop combined(kernels) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.terminator
  }
  return
}

// -----

// case: atomics: each op, with and without a condition
func.func @f(%c: i1, %x: f32, %a: memref<f32>, %b: memref<f32>) {
  acc.atomic.read %b = %a : memref<f32>, memref<f32>, f32
  acc.atomic.write if(%c) %a = %x : memref<f32>, f32 {note}
  acc.atomic.update if(%c) %a : memref<f32> {
  ^bb0(%old: f32):
    %new = arith.mulf %old, %x : f32
    acc.yield %new : f32
  }
  return
}

// -----

// case: captures: the three pairs
func.func @f(%c: i1, %x: f32, %a: memref<f32>, %b: memref<f32>) {
  acc.atomic.capture if(%c) {
    acc.atomic.read %b = %a : memref<f32>, memref<f32>, f32
    acc.atomic.write %a = %x : memref<f32>, f32
  }
  acc.atomic.capture {
    acc.atomic.read %b = %a : memref<f32>, memref<f32>, f32
    acc.atomic.update %a : memref<f32> {
    ^bb0(%old: f32):
      acc.yield %x : f32
    }
  }
  acc.atomic.capture {
    acc.atomic.update %a : memref<f32> {
    ^bb0(%old: f32):
      acc.yield %x : f32
    }
    acc.atomic.read %b = %a : memref<f32>, memref<f32>, f32
    acc.terminator {note}
  }
  return
}
