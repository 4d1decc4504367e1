// unlike mlir-opt: it crashes on these, loses information, misses an error or prints what it cannot read
// case: keywords-for-devices: keyword-only clauses for named devices read back
func.func @f(%i: i32, %n: index) {
  acc.parallel async([#acc.device_type<nvidia>]) wait([#acc.device_type<host>, #acc.device_type<star>]) {
    acc.loop worker([#acc.device_type<host>]) vector([#acc.device_type<none>], %i : i32 [#acc.device_type<radeon>]) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: routine-gang-for-device: the same on a routine
acc.routine @r func(@f) gang([#acc.device_type<nvidia>])

// -----

// case: gang-lists: several lists of arguments, with and without an empty list of keywords
func.func @f(%i: i32, %j: i64, %n: index) {
  acc.loop gang({num=%i : i32}, {static=%j : i64} [#acc.device_type<nvidia>]) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  acc.loop gang({num=%i : i32}, {dim=%i : i32} [#acc.device_type<host>]) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {gang = [], auto_ = [#acc.device_type<none>]}
  return
}

// -----

// case: empty-lists: lists without an item are no clause, and are kept
func.func @f() {
  acc.parallel {
    acc.yield
  } attributes {asyncOnly = [], numGangsDeviceType = [], numGangsSegments = array<i32>}
  acc.routine @r func(@f) attributes {bindIdName = [], worker = []}
  return
}

// -----

// case: unregistered-types: they may be pointers or mappable, and varType is never guessed
func.func @f(%x: f32, %p: !fir.ref<f32>, %box: !fir.box<f32>) {
  %0 = acc.copyin varPtr(%p : !fir.ref<f32>) varType(f32) -> !fir.ref<f32>
  %1 = acc.private var(%box : !fir.box<f32>) -> !fir.box<f32>
  acc.loop private(%1 : !fir.box<f32>) gang([#acc.device_type<nvidia>]) {
    "fir.do_loop"() ({
      acc.atomic.write %0 = %x : !fir.ref<f32>, f32
    }) : () -> ()
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

// case: refused-unregistered-pointer-without-type: what it points to is not guessed
func.func @f(%p: !fir.ref<f32>) {
  // expected-error @+1 {{expected `varType`}}
  %0 = acc.copyin varPtr(%p : !fir.ref<f32>) -> !fir.ref<f32>
  return
}

// -----

// case: refused-unregistered-reduction: no type knows how to reduce
func.func @f(%box: !fir.box<f32>) {
  // expected-error @+1 {{needs a `recipe` that names an `acc.reduction.recipe`}}
  %0 = acc.reduction var(%box : !fir.box<f32>) -> !fir.box<f32>
  return
}

// -----

// case: refused-argument-as-data: an argument comes from no data op
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{needs each data operand to come from `acc.use_device`}}
  acc.host_data dataOperands(%a : memref<f32>) {
    acc.terminator
  }
  return
}

// -----

// case: refused-argument-as-reduction: nor from acc.reduction
func.func @f(%n: index, %a: memref<f32>) {
  // expected-error @+1 {{needs each `reduction` operand to come from `acc.reduction`}}
  acc.loop reduction(%a : memref<f32>) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

// case: refused-operands-without-keys: counts are checked on every op
func.func @f(%i: i32, %a: memref<f32>) {
  // expected-error @+1 {{field `asynchronous` has 1 operand but 0 keys}}
  "acc.delete"(%a, %i) <{operandSegmentSizes = array<i32: 1, 0, 1>}> : (memref<f32>, i32) -> ()
  return
}

// -----

// case: refused-keys-without-values: and in both directions
func.func @f(%n: index) {
  // expected-error @+1 {{field `collapse` has 1 key but 0 values}}
  acc.loop control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {collapseDeviceType = [#acc.device_type<none>], seq = [#acc.device_type<none>]}
  return
}

// -----

// case: refused-wait-without-devnum: each list says whether it has a device number
func.func @f(%i: i32) {
  // expected-error @+1 {{field `wait` has 1 key but 0 tags}}
  acc.kernel_environment wait({%i : i32}) {
  } {hasWaitDevnum = []}
  return
}

// -----

// case: refused-negative-segment: even if the sum is right
func.func @f(%i: i32, %n: index) {
  // expected-error @+1 {{field `tile` has a segment of size -1}}
  acc.loop tile({%i : i32}, {%i : i32} [#acc.device_type<host>]) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {seq = [#acc.device_type<none>], tileOperandsSegments = array<i32: 3, -1>}
  return
}

// -----

// case: refused-empty-segment: a list has a value
func.func @f(%i: i32, %n: index) {
  // expected-error @+1 {{field `tile` has a segment of size 0}}
  acc.loop tile({%i : i32}, {%i : i32} [#acc.device_type<host>]) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {seq = [#acc.device_type<none>], tileOperandsSegments = array<i32: 2, 0>}
  return
}

// -----

// case: refused-both-forms: a keyword and a value for one device, in any clause
func.func @f(%i: i32, %n: index) {
  // expected-error @+1 {{field `worker` is given both with and without values for}}
  acc.loop worker([#acc.device_type<radeon>], %i : i32 [#acc.device_type<radeon>]) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

// case: refused-radeon-levels: the last device type is checked too
// expected-error @+1 {{takes one level of parallelism, but has `worker` for `radeon` and `vector` for}}
acc.routine @r func(@f) worker ([#acc.device_type<radeon>]) vector ([#acc.device_type<radeon>])

// -----

// case: refused-bind-number: a name is a symbol or a string
// expected-error @+1 {{expected a reference to a symbol or a string}}
acc.routine @r func(@f) bind(1)

// -----

// case: refused-bind-without-keys: and has a device type
// expected-error @+1 {{field `bind` has 0 keys but 1 value}}
acc.routine @r func(@f) attributes {bindIdName = [@g]}

// -----

// case: refused-variable-without-bounds: an induction variable has bounds
func.func @f() {
  // expected-error @+1 {{needs as many lower bounds, upper bounds and steps as induction variables, but}}
  acc.loop {
  ^bb0(%iv: index):
    acc.yield
  } attributes {seq = [#acc.device_type<none>], unstructured}
  return
}
