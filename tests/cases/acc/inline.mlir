// flags: --inline --symbol-dce
// unlike mlir-opt: passes need only keep the meaning
// case: host-only: a function that starts a device is inlined only outside compute constructs
func.func private @start() {
  acc.init
  return
}
func.func @f() {
  call @start() : () -> ()
  acc.serial {
    // expected-remark @+1 {{an op in its function cannot stand here}}
    func.call @start() : () -> ()
    acc.yield
  }
  return
}

// -----

// case: container: no loop is inlined beside the one that an acc.loop is about
func.func private @fill(%n: index, %a: memref<index>) {
  %one = arith.constant 1 : index
  scf.for %i = %one to %n step %one {
    acc.atomic.write %a = %i : memref<index>, index
  }
  return
}
func.func @f(%first: index, %n: index, %a: memref<index>) {
  acc.loop {
    // expected-remark @+1 {{an op around it has rules on what it holds}}
    func.call @fill(%n, %a) : (index, memref<index>) -> ()
    scf.for %i = %first to %n step %n {
    }
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}

// -----

// case: references: a function stays if a routine or one of the dialect's attributes names it
func.func private @routine()
func.func private @bound()
func.func private @after_allocation()
func.func private @needless()
acc.routine @r func(@routine) bind(@bound)
func.func private @declared() attributes {acc.declare_action = #acc.declare_action<postAlloc = @after_allocation>}
func.func @f() {
  call @declared() : () -> ()
  return
}
