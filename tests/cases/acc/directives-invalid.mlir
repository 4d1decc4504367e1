// case: data-empty: it says nothing
func.func @f() {
  // expected-error @+1 {{needs an operand or a `defaultAttr`}}
  acc.data async {
    acc.terminator
  }
  return
}

// -----

// case: data-source: a data operand comes from a data op
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{needs each data operand to come from `acc.copyin`, `acc.create`, `acc.present`,}}
  acc.data dataOperands(%a : memref<f32>) {
    acc.terminator
  }
  return
}

// -----

// case: enter-data-empty: it needs a variable
func.func @f() {
  // expected-error @+1 {{needs at least one data operand}}
  acc.enter_data async
  return
}

// -----

// case: enter-data-source: and makes it present
func.func @f(%a: memref<f32>) {
  %0 = acc.getdeviceptr varPtr(%a : memref<f32>) -> memref<f32>
  // expected-error @+1 {{needs each data operand to come from `acc.copyin`, `acc.create` or `acc.attach`}}
  acc.enter_data dataOperands(%0 : memref<f32>)
  return
}

// -----

// case: enter-data-both-asyncs: with and without a queue
func.func @f(%i: i32, %a: memref<f32>) {
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32>
  // expected-error @+1 {{has `async` both with and without a queue}}
  acc.enter_data async(%i : i32) dataOperands(%0 : memref<f32>) attributes {async}
  return
}

// -----

// case: exit-data-both-waits: with and without queues
func.func @f(%i: i32, %a: memref<f32>) {
  // expected-error @+1 {{has `wait` both with and without queues}}
  acc.exit_data wait(%i : i32) dataOperands(%a : memref<f32>) attributes {wait}
  return
}

// -----

// case: exit-data-empty-wait: parentheses hold a queue
func.func @f(%a: memref<f32>) {
  // expected-error @+1 {{expected a value such as `%name`, found `)`}}
  acc.exit_data wait() dataOperands(%a : memref<f32>)
  return
}

// -----

// case: update-source: it updates the device or the host
func.func @f(%a: memref<f32>) {
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32>
  // expected-error @+1 {{needs each data operand to come from `acc.update_device` or `acc.getdeviceptr`}}
  acc.update dataOperands(%0 : memref<f32>)
  return
}

// -----

// case: host-data-source: it takes use_device
func.func @f(%a: memref<f32>) {
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32>
  // expected-error @+1 {{needs each data operand to come from `acc.use_device`}}
  acc.host_data dataOperands(%0 : memref<f32>) {
    acc.terminator
  }
  return
}

// -----

// case: declare-source: use_device is no clause of declare
func.func @f(%a: memref<f32>) {
  %0 = acc.use_device varPtr(%a : memref<f32>) -> memref<f32>
  // expected-error @+1 {{needs each data operand to come from `acc.copyin`, `acc.create`, `acc.present`,}}
  acc.declare dataOperands(%0 : memref<f32>) {
    acc.terminator
  }
  return
}

// -----

// case: declare-enter-empty: it needs a variable
func.func @f() {
  // expected-error @+1 {{needs at least one data operand}}
  %0 = acc.declare_enter
  return
}

// -----

// case: declare-exit-empty: or a token
func.func @f() {
  // expected-error @+1 {{needs at least one data operand}}
  acc.declare_exit
  return
}

// -----

// case: global-ctor-in-function: it is a symbol
func.func @f() {
  // expected-error @+1 {{defines a symbol, so it must be directly inside a symbol table such as a module}}
  acc.global_ctor @start {
    acc.terminator
  }
  return
}

// -----

// case: global-dtor-twice: its name is unique
acc.global_dtor @stop {
  acc.terminator
}
// expected-error @+1 {{defines `@stop` a second time}}
acc.global_dtor @stop {
  acc.terminator
}

// -----

// case: routine-two-levels: one level for a device
// expected-error @+1 {{takes one level of parallelism, but has `gang` for `host` and `seq` for `host`}}
acc.routine @r func(@f) gang(dim: 1 [#acc.device_type<host>]) seq ([#acc.device_type<host>])

// -----

// case: routine-default-and-device: a default level counts for every device
// expected-error @+1 {{takes one level of parallelism, but has `worker` for `none` and `vector` for}}
acc.routine @r func(@f) worker vector ([#acc.device_type<nvidia>])

// -----

// case: routine-dim-type: a dimension is an i64
// expected-error @+1 {{expected an `i64`}}
acc.routine @r func(@f) gang(dim: 1 : i32)

// -----

// case: init-in-serial: it runs on the host
func.func @f() {
  acc.serial {
    // expected-error @+1 {{runs on the host, so it cannot be inside `acc.serial`}}
    acc.init
    acc.yield
  }
  return
}

// -----

// case: shutdown-in-loop: at any depth
func.func @f(%n: index, %c: i1) {
  acc.loop control(%iv : index) = (%n : index) to (%n : index) step (%n : index) {
    scf.if %c {
      // expected-error @+1 {{runs on the host, so it cannot be inside `acc.loop`}}
      acc.shutdown
    }
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

// case: set-nothing: it sets something
func.func @f(%c: i1) {
  // expected-error @+1 {{needs a `device_type`, a `default_async` or a `device_num`}}
  acc.set if(%c)
  return
}

// -----

// case: wait-devnum-alone: a device number goes with queues
func.func @f(%i: i32) {
  // expected-error @+1 {{has `wait_devnum`, but no queue to wait for}}
  acc.wait wait_devnum(%i : i32)
  return
}

// -----

// case: stray-parenthesis: what begins no op is reported where the op before it ends
func.func @f(%c: i1) {
  // expected-error @+1 {{expected an operation, found `)`}}
  acc.init if(%c)
  )
  return
}
