// flags: --acc-specialize-device-type=device-type=nvidia
// unlike mlir-opt: it has no such pass
// case: each-clause-by-itself: a clause keeps the device's entries in order, or else its default ones
func.func @f(%i: i32, %j: i64, %n: index) {
  acc.parallel num_gangs({%i : i32}, {%j : i64, %j : i64} [#acc.device_type<nvidia>]) num_workers(%i : i32, %j : i64 [#acc.device_type<radeon>]) vector_length(%i : i32 [#acc.device_type<host>]) async([#acc.device_type<nvidia>], %i : i32) wait([#acc.device_type<none>], {%j : i64} [#acc.device_type<nvidia>], {devnum: %i : i32, %n : index} [#acc.device_type<nvidia>]) {
    acc.yield
  }
  return
}

// -----

// case: star: it applies only where the directive does not name the device
func.func @f(%i: i32, %j: i64) {
  acc.kernels async(%i : i32, %j : i64 [#acc.device_type<star>]) {
    acc.terminator
  }
  acc.kernels async(%i : i32, %j : i64 [#acc.device_type<star>]) num_workers(%i : i32 [#acc.device_type<nvidia>]) {
    acc.terminator
  }
  return
}

// -----

// case: data-ops: they belong to their construct's directive, or else stand alone
func.func @f(%i: i32, %j: i64, %a: memref<f32>, %b: memref<f32>) {
  %0 = acc.copyin varPtr(%a : memref<f32>) async(%i : i32, %j : i64 [#acc.device_type<star>]) -> memref<f32>
  %1 = acc.create varPtr(%b : memref<f32>) async(%i : i32, %j : i64 [#acc.device_type<star>]) -> memref<f32>
  acc.data dataOperands(%0 : memref<f32>) async(%i : i32, %j : i64 [#acc.device_type<star>]) wait([#acc.device_type<nvidia>]) {
    acc.terminator
  }
  acc.copyout accPtr(%0 : memref<f32>) async(%i : i32, %j : i64 [#acc.device_type<star>]) to varPtr(%a : memref<f32>)
  return
}

// -----

// case: combined: its halves are one directive, and a loop inside is another
func.func @f(%i: i32, %j: i64, %n: index) {
  acc.parallel combined(loop) async(%i : i32, %j : i64 [#acc.device_type<star>]) {
    acc.loop combined(parallel) gang([#acc.device_type<nvidia>]) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
      acc.loop vector([#acc.device_type<star>]) control(%inner : index) = (%n : index) to (%n : index) step (%n : index) {
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: modes: seq, auto and independent are one clause
func.func @f(%n: index) {
  acc.loop control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {auto_ = [#acc.device_type<nvidia>], collapse = [1, 2], collapseDeviceType = [#acc.device_type<nvidia>, #acc.device_type<none>], independent = [#acc.device_type<none>], seq = [#acc.device_type<host>]}
  return
}

// -----

// case: default-seq: beside a selected level it becomes auto
func.func @f(%i: i32, %n: index) {
  acc.loop worker(%i : i32 [#acc.device_type<star>]) control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {seq = [#acc.device_type<none>]}
  return
}

// -----

// case: refused-selected-seq: a selected seq does not override a default level
func.func @f(%n: index) {
  // expected-error @+1 {{would have both `seq` and `vector` on this device}}
  acc.loop vector control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    acc.yield
  } attributes {auto_ = [#acc.device_type<none>], seq = [#acc.device_type<nvidia>]}
  return
}

// -----

// case: routine: the two forms of bind are one clause
acc.routine @a func(@f) bind(@any, "nv" [#acc.device_type<nvidia>]) gang(dim: 2 [#acc.device_type<nvidia>]) seq ([#acc.device_type<star>])
acc.routine @b func(@f) bind("any", @other [#acc.device_type<star>]) worker ([#acc.device_type<radeon>])

// -----

// case: runtime: a device type that is an argument stays
func.func @f() {
  acc.init attributes {device_types = [#acc.device_type<radeon>]}
  acc.set attributes {device_type = #acc.device_type<star>}
  return
}

// -----

// case: shared-data: an exit op that names the device does so for each construct that lists its entry op
func.func @f(%m: memref<i32>, %a: i32, %b: i32) {
  %0 = acc.copyin varPtr(%m : memref<i32>) -> memref<i32>
  acc.parallel dataOperands(%0 : memref<i32>) num_workers(%a : i32, %b : i32 [#acc.device_type<star>]) {
    acc.yield
  }
  acc.parallel dataOperands(%0 : memref<i32>) num_workers(%a : i32, %b : i32 [#acc.device_type<star>]) {
    acc.yield
  }
  acc.delete accPtr(%0 : memref<i32>) async(%a : i32 [#acc.device_type<nvidia>])
  return
}
