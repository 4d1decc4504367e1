// case: own-copy: each gang changes its own
// arg: dense<10> : tensor<i32>
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<10> : tensor<i32>
// after: dense<[11, 11, 11, 11]> : tensor<4xi32>
func.func @kernel(%t: memref<i32>, %out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    %old = memref.load %t[] : memref<i32>
    %new = arith.addi %old, %i1 : i32
    memref.store %new, %t[] : memref<i32>
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %seen = memref.load %t[] : memref<i32>
      memref.store %seen, %out[%i] : memref<4xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: entered: `enter data` is no visible clause, so the value is the host's and the device's stays
// arg: dense<10> : tensor<i32>
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<10> : tensor<i32>
// after: dense<[21, 21, 21, 21]> : tensor<4xi32>
func.func @kernel(%t: memref<i32>, %out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  %i20 = arith.constant 20 : i32
  %in = acc.copyin varPtr(%t : memref<i32>) -> memref<i32> {structured = false}
  acc.enter_data dataOperands(%in : memref<i32>)
  memref.store %i20, %t[] : memref<i32>
  acc.parallel {
    %old = memref.load %t[] : memref<i32>
    %new = arith.addi %old, %i1 : i32
    memref.store %new, %t[] : memref<i32>
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %seen = memref.load %t[] : memref<i32>
      memref.store %seen, %out[%i] : memref<4xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  %d = acc.getdeviceptr varPtr(%t : memref<i32>) -> memref<i32> {structured = false}
  acc.exit_data dataOperands(%d : memref<i32>)
  acc.copyout accPtr(%d : memref<i32>) to varPtr(%t : memref<i32>) {structured = false}
  return
}

// -----

// case: in-a-caller: nor is the `data` construct of a caller
// arg: dense<10> : tensor<i32>
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<20> : tensor<i32>
// after: dense<[20, 20, 20, 20]> : tensor<4xi32>
func.func @fill(%t: memref<i32>, %out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  acc.parallel {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %seen = memref.load %t[] : memref<i32>
      memref.store %seen, %out[%i] : memref<4xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}
func.func @kernel(%t: memref<i32>, %out: memref<4xi32>) {
  %i20 = arith.constant 20 : i32
  %d = acc.copyin varPtr(%t : memref<i32>) -> memref<i32>
  acc.data dataOperands(%d : memref<i32>) {
    memref.store %i20, %t[] : memref<i32>
    func.call @fill(%t, %out) : (memref<i32>, memref<4xi32>) -> ()
    acc.terminator
  }
  acc.delete accPtr(%d : memref<i32>)
  return
}

// -----

// case: in-data: a `data` construct around it makes it shared
// arg: dense<10> : tensor<i32>
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<11> : tensor<i32>
// after: dense<[11, 11, 11, 11]> : tensor<4xi32>
func.func @kernel(%t: memref<i32>, %out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  %d = acc.copyin varPtr(%t : memref<i32>) -> memref<i32>
  acc.data dataOperands(%d : memref<i32>) {
    acc.serial {
      %old = memref.load %t[] : memref<i32>
      %new = arith.addi %old, %i1 : i32
      memref.store %new, %t[] : memref<i32>
      acc.yield
    }
    acc.parallel {
      acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
        %seen = memref.load %t[] : memref<i32>
        memref.store %seen, %out[%i] : memref<4xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    }
    acc.terminator
  }
  acc.copyout accPtr(%d : memref<i32>) to varPtr(%t : memref<i32>)
  return
}

// -----

// case: own-clause: so does a clause of the construct, whichever name the region uses
// arg: dense<10> : tensor<i32>
// after: dense<11> : tensor<i32>
func.func @kernel(%t: memref<i32>) {
  %i1 = arith.constant 1 : i32
  %d = acc.copyin varPtr(%t : memref<i32>) -> memref<i32>
  acc.serial dataOperands(%d : memref<i32>) {
    %old = memref.load %t[] : memref<i32>
    %new = arith.addi %old, %i1 : i32
    memref.store %new, %t[] : memref<i32>
    acc.yield
  }
  acc.copyout accPtr(%d : memref<i32>) to varPtr(%t : memref<i32>)
  return
}

// -----

// case: declared: and so does `declare`
// arg: dense<10> : tensor<i32>
// after: dense<11> : tensor<i32>
func.func @kernel(%t: memref<i32>) {
  %i1 = arith.constant 1 : i32
  %d = acc.copyin varPtr(%t : memref<i32>) -> memref<i32>
  %token = acc.declare_enter dataOperands(%d : memref<i32>)
  acc.serial {
    %old = memref.load %t[] : memref<i32>
    %new = arith.addi %old, %i1 : i32
    memref.store %new, %t[] : memref<i32>
    acc.yield
  }
  acc.declare_exit token(%token) dataOperands(%d : memref<i32>)
  acc.copyout accPtr(%d : memref<i32>) to varPtr(%t : memref<i32>)
  return
}

// -----

// case: global: two names of one scalar share a copy
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<[6, 6, 6, 6]> : tensor<4xi32>
memref.global "private" @g : memref<i32> = dense<5>
func.func @kernel(%out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i1 = arith.constant 1 : i32
  %a = memref.get_global @g : memref<i32>
  %b = memref.get_global @g : memref<i32>
  acc.parallel {
    %old = memref.load %a[] : memref<i32>
    %new = arith.addi %old, %i1 : i32
    memref.store %new, %a[] : memref<i32>
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %seen = memref.load %b[] : memref<i32>
      memref.store %seen, %out[%i] : memref<4xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: element: a view of one element of an array is no scalar, though a region yields it
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// arg: true
// after: dense<[0, 1, 0, 0]> : tensor<4xi32>
func.func @kernel(%a: memref<4xi32>, %first: i1) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %i1 = arith.constant 1 : i32
  %one = memref.subview %a[%c1] [1] [1] : memref<4xi32> to memref<i32, strided<[], offset: ?>>
  %two = memref.subview %a[%c2] [1] [1] : memref<4xi32> to memref<i32, strided<[], offset: ?>>
  %t = scf.if %first -> memref<i32, strided<[], offset: ?>> {
    scf.yield %one : memref<i32, strided<[], offset: ?>>
  } else {
    scf.yield %two : memref<i32, strided<[], offset: ?>>
  }
  acc.serial {
    memref.store %i1, %t[] : memref<i32, strided<[], offset: ?>>
    acc.yield
  }
  return
}

// -----

// case: temporary: the iterations of a loop do not share it
// arg: dense<7> : tensor<i32>
// arg: dense<3> : tensor<1000xi32>
// after: dense<7> : tensor<i32>
// after: dense<4> : tensor<1000xi32>
func.func @kernel(%t: memref<i32>, %y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1000 = arith.constant 1000 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c1000 : index) step (%c1 : index) {
      %x = memref.load %y[%i] : memref<?xi32>
      memref.store %x, %t[] : memref<i32>
      %old = memref.load %t[] : memref<i32>
      %new = arith.addi %old, %i1 : i32
      memref.store %new, %t[] : memref<i32>
      %z = memref.load %t[] : memref<i32>
      memref.store %z, %y[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: row-sums: the total of an inner loop is the gang's own
// arg: dense<7> : tensor<i32>
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<7> : tensor<i32>
// after: dense<[50, 51, 52, 53]> : tensor<4xi32>
acc.reduction.recipe @sum : memref<i32> reduction_operator <add> init {
^bb0(%original: memref<i32>):
  %unit = arith.constant 0 : i32
  %new = memref.alloca() : memref<i32>
  memref.store %unit, %new[] : memref<i32>
  acc.yield %new : memref<i32>
} combiner {
^bb0(%lhs: memref<i32>, %rhs: memref<i32>):
  %l = memref.load %lhs[] : memref<i32>
  %r = memref.load %rhs[] : memref<i32>
  %both = arith.addi %l, %r : i32
  memref.store %both, %lhs[] : memref<i32>
  acc.yield %lhs : memref<i32>
}
func.func @kernel(%t: memref<i32>, %out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c50 = arith.constant 50 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    acc.loop gang control(%row : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %start = arith.index_cast %row : index to i32
      memref.store %start, %t[] : memref<i32>
      %part = acc.reduction varPtr(%t : memref<i32>) recipe(@sum) -> memref<i32>
      acc.loop vector reduction(%part : memref<i32>) control(%i : index) = (%c0 : index) to (%c50 : index) step (%c1 : index) {
        %old = memref.load %part[] : memref<i32>
        %new = arith.addi %old, %i1 : i32
        memref.store %new, %part[] : memref<i32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      %total = memref.load %t[] : memref<i32>
      memref.store %total, %out[%row] : memref<4xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: other-types: the bits of each type arrive
// arg: dense<-2.5> : tensor<f64>
// arg: dense<-3> : tensor<i8>
// arg: dense<true> : tensor<i1>
// arg: dense<[0.0]> : tensor<1xf64>
// after: dense<-2.5> : tensor<f64>
// after: dense<-3> : tensor<i8>
// after: dense<true> : tensor<i1>
// after: dense<[7.5]> : tensor<1xf64>
func.func @kernel(%a: memref<f64>, %b: memref<i8>, %on: memref<i1>, %out: memref<1xf64>) {
  %c0 = arith.constant 0 : index
  acc.parallel {
    %x = memref.load %a[] : memref<f64>
    %n = memref.load %b[] : memref<i8>
    %is_on = memref.load %on[] : memref<i1>
    %y = arith.sitofp %n : i8 to f64
    %product = arith.mulf %x, %y : f64
    memref.store %product, %a[] : memref<f64>
    scf.if %is_on {
      %again = memref.load %a[] : memref<f64>
      memref.store %again, %out[%c0] : memref<1xf64>
    }
    acc.yield
  }
  return
}
