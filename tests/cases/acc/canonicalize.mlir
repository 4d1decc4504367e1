// flags: --canonicalize
// unlike mlir-opt: canonical forms need only mean the same
// case: true-condition: it is dropped
func.func @f(%c: i1, %a: memref<f32>) {
  %true = arith.constant true
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32>
  acc.enter_data if(%true) dataOperands(%0 : memref<f32>)
  %1 = acc.update_device varPtr(%a : memref<f32>) -> memref<f32>
  acc.update if(%true) dataOperands(%1 : memref<f32>)
  %2 = acc.use_device varPtr(%a : memref<f32>) -> memref<f32>
  acc.host_data if(%true) dataOperands(%2 : memref<f32>) {
    acc.terminator
  }
  acc.exit_data if(%c) dataOperands(%0 : memref<f32>)
  return
}

// -----

// case: false-condition: the directive goes with its data ops
func.func @f(%a: memref<f32>) {
  %false = arith.constant false
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32>
  acc.enter_data if(%false) dataOperands(%0, %0 : memref<f32>, memref<f32>)
  %1 = acc.getdeviceptr varPtr(%a : memref<f32>) -> memref<f32>
  acc.exit_data if(%false) dataOperands(%1 : memref<f32>)
  acc.copyout accPtr(%1 : memref<f32>) to varPtr(%a : memref<f32>)
  return
}

// -----

// case: false-condition-shared: a data op that another directive lists stays
func.func @f(%c: i1, %a: memref<f32>) {
  %false = arith.constant false
  %0 = acc.getdeviceptr varPtr(%a : memref<f32>) -> memref<f32>
  acc.update if(%false) dataOperands(%0 : memref<f32>)
  acc.update if(%c) dataOperands(%0 : memref<f32>)
  acc.update_host accPtr(%0 : memref<f32>) to varPtr(%a : memref<f32>)
  return
}

// -----

// case: false-host-data: the region runs with the host's address
func.func @f(%x: f32, %a: memref<f32>) {
  %false = arith.constant false
  %0 = acc.use_device varPtr(%a : memref<f32>) -> memref<f32>
  acc.host_data if(%false) dataOperands(%0 : memref<f32>) {
    memref.store %x, %0[] : memref<f32>
    acc.terminator
  }
  return
}

// -----

// case: empty-kernel-environment: only its waiting stays, where acc.wait can say it
func.func @f(%i: i32, %j: i64, %n: index) {
  acc.kernel_environment async {
  }
  acc.kernel_environment wait {
  }
  acc.kernel_environment async(%j : i64) wait({devnum: %i : i32, %n : index}) {
  }
  acc.kernel_environment wait({%i : i32} [#acc.device_type<nvidia>]) {
  }
  return
}

// -----

// case: updates: one that changes nothing goes, and one that ignores the old value is a write
func.func @f(%c: i1, %x: f32, %a: memref<f32>, %b: memref<f32>) {
  acc.atomic.update %a : memref<f32> {
  ^bb0(%old: f32):
    acc.yield %old : f32
  }
  acc.atomic.update if(%c) %b : memref<f32> {
  ^bb0(%old: f32):
    acc.yield %x : f32
  }
  return
}

// -----

// case: capture: both of its ops stay as they are
func.func @f(%x: f32, %a: memref<f32>, %b: memref<f32>) {
  acc.atomic.capture {
    acc.atomic.update %a : memref<f32> {
    ^bb0(%old: f32):
      acc.yield %x : f32
    }
    acc.atomic.read %b = %a : memref<f32>, memref<f32>, f32
  }
  return
}

// -----

// case: container: its nest stays though it does nothing, and what lies deeper goes
func.func @f(%n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  acc.loop {
    scf.for %outer = %zero to %one step %one {
      scf.for %inner = %n to %n step %one {
        scf.for %dead = %zero to %n step %one {
        }
      }
    }
    acc.yield
  } attributes {collapse = [2], collapseDeviceType = [#acc.device_type<host>], seq = [#acc.device_type<none>]}
  return
}

// -----

// case: getters: a bound that is given as an index is the result
func.func @f(%i: i32, %n: index) {
  %0 = acc.bounds lowerbound(%n : index) upperbound(%i : i32) stride(%n : index) {strideInBytes = true}
  %1 = acc.get_lowerbound %0 : (!acc.data_bounds_ty) -> index
  %2 = acc.get_upperbound %0 : (!acc.data_bounds_ty) -> index
  %3 = acc.get_stride %0 : (!acc.data_bounds_ty) -> index
  %4 = acc.get_extent %0 : (!acc.data_bounds_ty) -> index
  "x.use"(%1, %2, %3, %4) : (index, index, index, index) -> ()
  return
}

// -----

// case: effects: unused look-ups go, and whatever moves data stays
func.func @f(%a: memref<f32>) {
  %0 = acc.getdeviceptr varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.cache varPtr(%a : memref<f32>) -> memref<f32>
  %2 = acc.present varPtr(%a : memref<f32>) -> memref<f32>
  %3 = acc.update_device varPtr(%a : memref<f32>) -> memref<f32>
  acc.serial {
    acc.yield
  }
  return
}

// -----

// case: false-condition-repeated: a data op that is listed twice goes once
func.func @f(%m: memref<i32>) {
  %false = arith.constant false
  %0 = acc.getdeviceptr varPtr(%m : memref<i32>) -> memref<i32>
  acc.exit_data if(%false) dataOperands(%0, %0 : memref<i32>, memref<i32>)
  acc.delete accPtr(%0 : memref<i32>)
  return
}
