// flags: --inline
// unlike mlir-opt: stack memory never piles up
// case: scope-in-a-loop: it stays, also if a loop lies between it and the allocation
func.func private @use(memref<1024xi32>)
func.func private @scoped(%n: index) {
  memref.alloca_scope {
    %m = memref.alloca() : memref<1024xi32>
    func.call @use(%m) : (memref<1024xi32>) -> ()
  }
  return
}
func.func @f(%z: index, %n: index) {
  scf.for %i = %z to %n step %n {
    // expected-remark @+1 {{an op in its function cannot stand here}}
    func.call @scoped(%n) : (index) -> ()
    memref.alloca_scope {
      scf.for %j = %z to %n step %n {
        %m = memref.alloca() : memref<1024xi32>
        func.call @use(%m) : (memref<1024xi32>) -> ()
      }
    }
    memref.alloca_scope {
      %m = memref.alloca() : memref<1024xi32>
      func.call @use(%m) : (memref<1024xi32>) -> ()
    }
  }
  return
}

// -----

// case: many-calls: a frame grows by 64 KiB at most, and not at all if it may recurse
func.func private @use(memref<10000xi32>)
func.func private @scratch() {
  %m = memref.alloca() : memref<10000xi32>
  call @use(%m) : (memref<10000xi32>) -> ()
  return
}
func.func @twice() {
  // expected-remark @+1 {{the caller's stack frame could grow too large}}
  call @scratch() : () -> ()
  call @scratch() : () -> ()
  return
}
func.func @recursive(%again: i1) {
  // expected-remark @+1 {{the caller's stack frame could grow too large}}
  call @scratch() : () -> ()
  scf.if %again {
    // expected-remark @+1 {{its function is part of a cycle of calls}}
    func.call @recursive(%again) : (i1) -> ()
  }
  return
}
