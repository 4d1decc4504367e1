// flags: --loop-invariant-code-motion
// unlike mlir-opt: it moves no load, no division by a variable, and any `scf.if` without effects
// case: each op goes as far out as its operands allow
func.func @f(%n: index, %a: index) {
  scf.for %i = %n to %n step %n {
    scf.parallel (%j) = (%n) to (%n) step (%n) {
      %0 = arith.muli %a, %a : index
      %1 = arith.addi %0, %i : index
      %2 = arith.addi %1, %j : index
      "x.use"(%2) : (index) -> ()
    }
  }
  return
}

// -----

// case: a loop that may never run keeps all that could trap
func.func @f(%lower: index, %upper: index, %a: i32, %b: i32, %c: i1, %m: memref<i32>) {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %minus_one = arith.constant -1 : i32
  scf.for %i = %lower to %upper step %c1 {
    %0 = arith.divsi %a, %b : i32
    %1 = arith.divsi %a, %seven : i32
    %2 = arith.remsi %a, %minus_one : i32
    %3 = arith.divui %a, %minus_one : i32
    %4 = math.ipowi %a, %b : i32
    %5 = memref.load %m[] : memref<i32>
    %6 = scf.if %c -> i32 {
      scf.yield %a : i32
    } else {
      scf.yield %b : i32
    }
  }
  return
}

// -----

// case: a loop that is certain to run does not, up to an op that may end the program
func.func @f(%a: i32, %b: i32, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %c0 to %c9 step %c1 {
    %0 = arith.divsi %a, %b : i32
    %1 = scf.if %c -> i32 {
      %guarded = arith.divsi %b, %a : i32
      scf.yield %guarded : i32
    } else {
      scf.yield %0 : i32
    }
    cf.assert %c, "not zero"
    %2 = arith.remsi %a, %1 : i32
  }
  return
}

// -----

// case: a load moves if nothing in the loop can write its memory
memref.global @a : memref<i32>
memref.global @b : memref<i32>
func.func @f(%n: index, %m: memref<i32>, %x: i32) {
  %private = memref.alloca() : memref<i32>
  %escaped = memref.alloca() : memref<i32>
  %viewed = memref.alloca() : memref<i32>
  %view = memref.reinterpret_cast %viewed to offset: [0], sizes: [], strides: [] : memref<i32> to memref<i32>
  %a = memref.get_global @a : memref<i32>
  %b = memref.get_global @b : memref<i32>
  "x.keep"(%escaped) : (memref<i32>) -> ()
  scf.for %i = %n to %n step %n {
    %0 = memref.load %private[] : memref<i32>
    %1 = memref.load %escaped[] : memref<i32>
    "x.anything"() : () -> ()
    scf.for %j = %n to %n step %n {
      %2 = memref.load %a[] : memref<i32>
      %3 = memref.load %viewed[] : memref<i32>
      memref.store %x, %b[] : memref<i32>
      memref.store %x, %view[] : memref<i32>
    }
    scf.for %j = %n to %n step %n {
      memref.store %x, %m[] : memref<i32>
      %4 = memref.load %a[] : memref<i32>
      %5 = memref.load %escaped[] : memref<i32>
    }
  }
  return
}

// -----

// case: another thread may write during a barrier
func.func @f(%n: index, %x: i32) {
  %shared = memref.alloca() : memref<i32>
  scf.parallel (%thread) = (%n) to (%n) step (%n) {
    memref.store %x, %shared[] : memref<i32>
    scf.for %i = %n to %n step %n {
      "x.barrier"() : () -> ()
      %0 = memref.load %shared[] : memref<i32>
    }
  }
  return
}

// -----

// case: masked ops and OpenACC loops stay as they are
func.func @f(%n: index, %v: vector<2xi32>, %mask: vector<2xi1>) {
  scf.for %i = %n to %n step %n {
    %0 = vector.mask %mask { vector.reduction <add>, %v : vector<2xi32> into i32 } : vector<2xi1> -> i32
  }
  acc.loop {
    scf.for %i = %n to %n step %n {
      %1 = arith.muli %n, %n : index
    }
    acc.yield
  } attributes {seq = [#acc.device_type<none>]}
  return
}
