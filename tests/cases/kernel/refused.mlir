// flags: --convert-acc-to-shader
// unlike mlir-opt: it has no such pass

// case: unknown-op: what cannot be compiled is an error at its op
func.func @kernel(%b: i1) {
  acc.serial {
    // expected-error @+1 {{shaders have no such operation}}
    cf.assert %b, "no"
    acc.yield
  }
  return
}

// -----

// case: no-instruction: what cannot be compiled is an error at its op
func.func @kernel(%x: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  acc.serial {
    %a = memref.load %x[%c0] : memref<?xf32>
    // expected-error @+1 {{SPIR-V}}
    %b = math.erf %a : f32
    memref.store %b, %x[%c0] : memref<?xf32>
    acc.yield
  }
  return
}

// -----

// case: no-such-type: what cannot be compiled is an error at its op
func.func @kernel(%x: memref<?xbf16>) {
  %c0 = arith.constant 0 : index
  acc.serial {
    // expected-error @+1 {{shaders have no values of type `bf16`}}
    %a = memref.load %x[%c0] : memref<?xbf16>
    acc.yield
  }
  return
}

// -----

// case: computed-size: what cannot be compiled is an error at its op
func.func @kernel(%x: memref<index>) {
  acc.serial {
    %n = memref.load %x[] : memref<index>
    // expected-error @+1 {{must be a constant or a value of the host}}
    %t = memref.alloca(%n) : memref<?xi32>
    acc.yield
  }
  return
}

// -----

// case: large-alloca: what cannot be compiled is an error at its op
func.func @kernel() {
  acc.serial {
    // expected-error @+1 {{from 0 to 2^32 elements}}
    %t = memref.alloca() : memref<9223372036854775807x4xi32>
    acc.yield
  }
  return
}

// -----

// case: wide-atomic: what cannot be compiled is an error at its op
func.func @kernel(%x: memref<1xi64>, %v: i64) {
  acc.serial {
    // expected-error @+1 {{Vulkan has no atomics for `i64`}}
    acc.atomic.write %x = %v : memref<1xi64>, i64
    acc.yield
  }
  return
}

// -----

// case: atomic-on-array: what cannot be compiled is an error at its op
func.func @kernel(%x: memref<?xi32>) {
  %i1 = arith.constant 1 : i32
  acc.serial {
    // expected-error @+1 {{needs a memref of one element}}
    acc.atomic.write %x = %i1 : memref<?xi32>, i32
    acc.yield
  }
  return
}

// -----

// case: chosen-memref: what cannot be compiled is an error at its op
func.func @kernel(%x: memref<?xi32>, %y: memref<?xi32>, %b: i1) {
  acc.serial {
    // expected-error @+1 {{cannot choose between memrefs}}
    %z = scf.if %b -> memref<?xi32> {
      scf.yield %x : memref<?xi32>
    } else {
      scf.yield %y : memref<?xi32>
    }
    acc.yield
  }
  return
}

// -----

// case: scalable: what cannot be compiled is an error at its op
func.func @kernel() {
  acc.serial {
    // expected-error @+1 {{a fixed number of lanes}}
    %v = vector.step : vector<[4]xindex>
    acc.yield
  }
  return
}

// -----

// case: zero-step: what cannot be compiled is an error at its op
func.func @kernel() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  acc.parallel {
    // expected-error @+1 {{its step is zero}}
    acc.loop control(%i : index) = (%c0 : index) to (%c1 : index) step (%c0 : index) {
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: no-gangs: what cannot be compiled is an error at its op
func.func @kernel() {
  %i0 = arith.constant 0 : i32
  // expected-error @+1 {{cannot run on 0 gangs}}
  acc.parallel num_gangs({%i0 : i32}) {
    acc.yield
  }
  return
}

// -----

// case: branches: what cannot be compiled is an error at its op
func.func @kernel() {
  // expected-error @+1 {{its region has several blocks}}
  acc.serial {
    cf.br ^next
  ^next:
    acc.yield
  }
  return
}

// -----

// case: nested-construct: what cannot be compiled is an error at its op
func.func @kernel() {
  acc.parallel {
    // expected-error @+1 {{shaders have no such operation}}
    acc.serial {
      acc.yield
    }
    acc.yield
  }
  return
}

// -----

// case: declared-callee: what cannot be compiled is an error at its op
func.func private @elsewhere()
func.func @kernel() {
  acc.serial {
    // expected-error @+1 {{the function has no body}}
    func.call @elsewhere() : () -> ()
    acc.yield
  }
  return
}

// -----

// case: recursion: what cannot be compiled is an error at its op
func.func @again() {
  // expected-error @+1 {{regions or calls deep}}
  func.call @again() : () -> ()
  return
}
func.func @kernel() {
  acc.serial {
    func.call @again() : () -> ()
    acc.yield
  }
  return
}

// -----

// case: swapped-memrefs: a loop cannot carry one array and then another
func.func @kernel(%x: memref<?xi32>, %y: memref<?xi32>, %n: index, %v: i32) {
  acc.serial {
    // expected-error @+1 {{cannot choose between memrefs}}
    %0:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %y) -> (memref<?xi32>, memref<?xi32>) {
      memref.store %v, %a[%i] : memref<?xi32>
      scf.yield %b, %a : memref<?xi32>, memref<?xi32>
    }
    acc.yield
  }
  return
}
