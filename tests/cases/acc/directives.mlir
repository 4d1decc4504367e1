// case: data: with every clause, and with only a default
func.func @f(%i: i32, %j: i64, %n: index, %c: i1, %a: memref<f32>) {
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32>
  acc.data wait([#acc.device_type<host>], {devnum: %i : i32, %j : i64} [#acc.device_type<nvidia>], {%n : index}, {%i : i32}) dataOperands(%0 : memref<f32>) async(%i : i32 [#acc.device_type<star>]) if(%c) {
    acc.terminator
  }
  acc.data {
    acc.terminator
  } attributes {defaultAttr = #acc<defaultvalue present>}
  return
}

// -----

// case: enter-data: async and wait bare and with values
func.func @f(%i: i32, %j: i64, %n: index, %c: i1, %a: memref<f32>) {
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32>
  acc.enter_data dataOperands(%0 : memref<f32>) wait async
  acc.enter_data wait(%i, %j : i32, i64) wait_devnum(%n : index) async(%i : i32) if(%c) dataOperands(%0 : memref<f32>)
  return
}

// -----

// case: exit-data: it takes any variable
func.func @f(%i: i32, %n: index, %c: i1, %a: memref<f32>, %b: memref<f32>) {
  %0 = acc.getdeviceptr varPtr(%a : memref<f32>) -> memref<f32>
  acc.exit_data async wait dataOperands(%0, %b : memref<f32>, memref<f32>) attributes {finalize}
  acc.exit_data if(%c) async(%n : index) wait(%i : i32) dataOperands(%0 : memref<f32>)
  return
}

// -----

// case: update: both directions
func.func @f(%i: i32, %j: i64, %n: index, %c: i1, %a: memref<f32>, %b: memref<f32>) {
  %0 = acc.getdeviceptr varPtr(%a : memref<f32>) -> memref<f32>
  %1 = acc.update_device varPtr(%b : memref<f32>) -> memref<f32>
  acc.update dataOperands(%0, %1 : memref<f32>, memref<f32>) wait([#acc.device_type<host>], {devnum: %i : i32, %j : i64} [#acc.device_type<nvidia>], {%n : index}, {%i : i32}) async if(%c) attributes {ifPresent}
  return
}

// -----

// case: host-data: under a condition
func.func @f(%c: i1, %a: memref<f32>) {
  %0 = acc.use_device varPtr(%a : memref<f32>) -> memref<f32>
  acc.host_data dataOperands(%0 : memref<f32>) if(%c) {
    acc.terminator
  } attributes {ifPresent}
  return
}

// -----

// case: declare: with a region, and with a token
func.func @f(%a: memref<f32>) {
  %0 = acc.copyin varPtr(%a : memref<f32>) -> memref<f32>
  acc.declare dataOperands(%0 : memref<f32>) {
    acc.terminator
  }
  %1 = acc.declare_enter dataOperands(%0 : memref<f32>)
  acc.declare_exit token(%1)
  acc.declare_exit dataOperands(%0 : memref<f32>) attributes {note}
  return
}

// -----

// case: global-hooks: a constructor and a destructor
acc.global_ctor @start {
  acc.terminator
} attributes {note}
acc.global_dtor @stop {
}

// -----

// case: routine-levels: each level, by default and for devices
acc.routine @a func(@f) implicit nohost gang
acc.routine @b func(@m::@f) worker nohost
acc.routine @c func(@f) seq ([#acc.device_type<host>, #acc.device_type<multicore>]) vector ([#acc.device_type<nvidia>])
acc.routine @d func(@f) gang([#acc.device_type<host>], dim: 2 [#acc.device_type<radeon>]) attributes {note}
acc.routine @e func(@f) gang([#acc.device_type<nvidia>], dim: 1 [#acc.device_type<nvidia>])

// -----

// case: routine-bind: symbols are printed before strings
acc.routine @a func(@f) bind("any", @g [#acc.device_type<nvidia>], "amd" [#acc.device_type<radeon>], @m::@h [#acc.device_type<host>])
acc.routine @b func(@f) bind(@g) seq

// -----

// case: init-shutdown-set: device types are arguments here
func.func @f(%i: i32, %j: i64, %c: i1) {
  acc.init if(%c) device_num(%i : i32) attributes {device_types = [#acc.device_type<host>, #acc.device_type<star>]}
  acc.set device_num(%j : i64) default_async(%i : i32) if(%c)
  acc.set attributes {device_type = #acc.device_type<nvidia>}
  acc.shutdown
  return
}

// -----

// case: wait: for all queues and for some
func.func @f(%i: i32, %j: i64, %n: index, %c: i1) {
  acc.wait
  acc.wait async
  acc.wait(%i, %n : i32, index) if(%c) wait_devnum(%j : i64) async(%i : i32)
  return
}
