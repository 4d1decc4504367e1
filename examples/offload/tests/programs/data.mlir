// case: nested-copies: an inner `copy` of data that is present moves nothing
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// arg: dense<0> : tensor<i32>
// after: dense<[21, 22, 23, 24]> : tensor<4xi32>
// after: dense<1> : tensor<i32>
func.func @kernel(%x: memref<?xi32>, %seen: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i10 = arith.constant 10 : i32
  %i99 = arith.constant 99 : i32
  %outer = acc.copyin varPtr(%x : memref<?xi32>) -> memref<?xi32>
  acc.data dataOperands(%outer : memref<?xi32>) {
    memref.store %i99, %x[%c1] : memref<?xi32>
    %inner = acc.copyin varPtr(%x : memref<?xi32>) -> memref<?xi32>
    acc.parallel dataOperands(%inner : memref<?xi32>) {
      acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
        %old6 = memref.load %inner[%i] : memref<?xi32>
        %new6 = arith.addi %old6, %i10 : i32
        memref.store %new6, %inner[%i] : memref<?xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    }
    acc.copyout accPtr(%inner : memref<?xi32>) to varPtr(%x : memref<?xi32>)
    %first = memref.load %x[%c0] : memref<?xi32>
    memref.store %first, %seen[] : memref<i32>
    acc.parallel {
      acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
        %old18 = memref.load %x[%i] : memref<?xi32>
        %new18 = arith.addi %old18, %i10 : i32
        memref.store %new18, %x[%i] : memref<?xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    }
    acc.terminator
  }
  acc.copyout accPtr(%outer : memref<?xi32>) to varPtr(%x : memref<?xi32>)
  return
}

// -----

// case: enter-and-exit: two `enter data` need two `exit data`, unless one is final
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[11, 12, 13, 14]> : tensor<4xi32>
func.func @kernel(%x: memref<?xi32>, %y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i10 = arith.constant 10 : i32
  %x1 = acc.copyin varPtr(%x : memref<?xi32>) -> memref<?xi32> {structured = false}
  acc.enter_data dataOperands(%x1 : memref<?xi32>)
  %x2 = acc.copyin varPtr(%x : memref<?xi32>) -> memref<?xi32> {structured = false}
  acc.enter_data dataOperands(%x2 : memref<?xi32>)
  %y1 = acc.copyin varPtr(%y : memref<?xi32>) -> memref<?xi32> {structured = false}
  acc.enter_data dataOperands(%y1 : memref<?xi32>)
  %y2 = acc.copyin varPtr(%y : memref<?xi32>) -> memref<?xi32> {structured = false}
  acc.enter_data dataOperands(%y2 : memref<?xi32>)
  acc.parallel {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %old10 = memref.load %x[%i] : memref<?xi32>
      %new10 = arith.addi %old10, %i10 : i32
      memref.store %new10, %x[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  acc.parallel {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %old19 = memref.load %y[%i] : memref<?xi32>
      %new19 = arith.addi %old19, %i10 : i32
      memref.store %new19, %y[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  %x3 = acc.getdeviceptr varPtr(%x : memref<?xi32>) -> memref<?xi32> {structured = false}
  acc.exit_data dataOperands(%x3 : memref<?xi32>)
  acc.copyout accPtr(%x3 : memref<?xi32>) to varPtr(%x : memref<?xi32>) {structured = false}
  %y3 = acc.getdeviceptr varPtr(%y : memref<?xi32>) -> memref<?xi32> {structured = false}
  acc.exit_data dataOperands(%y3 : memref<?xi32>) attributes {finalize}
  acc.copyout accPtr(%y3 : memref<?xi32>) to varPtr(%y : memref<?xi32>) {structured = false}
  return
}

// -----

// case: update: copies both ways while the data stays present
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[11, 109, 13, 14]> : tensor<4xi32>
func.func @kernel(%x: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i10 = arith.constant 10 : i32
  %i99 = arith.constant 99 : i32
  %d = acc.create varPtr(%x : memref<?xi32>) -> memref<?xi32>
  acc.data dataOperands(%d : memref<?xi32>) {
    memref.store %i99, %x[%c1] : memref<?xi32>
    %up = acc.update_device varPtr(%x : memref<?xi32>) -> memref<?xi32>
    acc.update dataOperands(%up : memref<?xi32>)
    %here = acc.present varPtr(%x : memref<?xi32>) -> memref<?xi32>
    acc.parallel dataOperands(%here : memref<?xi32>) {
      acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
        %old8 = memref.load %here[%i] : memref<?xi32>
        %new8 = arith.addi %old8, %i10 : i32
        memref.store %new8, %here[%i] : memref<?xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    }
    %down = acc.getdeviceptr varPtr(%x : memref<?xi32>) -> memref<?xi32>
    acc.update dataOperands(%down : memref<?xi32>)
    acc.update_host accPtr(%down : memref<?xi32>) to varPtr(%x : memref<?xi32>)
    acc.parallel {
      acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
        %old20 = memref.load %d[%i] : memref<?xi32>
        %new20 = arith.addi %old20, %i10 : i32
        memref.store %new20, %d[%i] : memref<?xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    }
    acc.terminator
  }
  acc.delete accPtr(%d : memref<?xi32>)
  return
}

// -----

// case: section: only the elements within the bounds come back
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[1, 12, 13, 4]> : tensor<4xi32>
func.func @kernel(%x: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %i10 = arith.constant 10 : i32
  %b = acc.bounds lowerbound(%c1 : index) upperbound(%c2 : index)
  %d = acc.copyin varPtr(%x : memref<?xi32>) bounds(%b) -> memref<?xi32>
  acc.parallel dataOperands(%d : memref<?xi32>) {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %old4 = memref.load %d[%i] : memref<?xi32>
      %new4 = arith.addi %old4, %i10 : i32
      memref.store %new4, %d[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  acc.copyout accPtr(%d : memref<?xi32>) to varPtr(%x : memref<?xi32>)
  return
}

// -----

// case: block: the first bounds are those of the innermost dimension
// arg: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// after: dense<[[1, 2, 3], [0, 0, 6]]> : tensor<2x3xi32>
func.func @kernel(%x: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %columns = acc.bounds lowerbound(%c0 : index) extent(%c2 : index)
  %rows = acc.bounds lowerbound(%c1 : index) extent(%c1 : index)
  %d = acc.create varPtr(%x : memref<?x?xi32>) bounds(%columns, %rows) -> memref<?x?xi32> {dataClause = #acc<data_clause acc_create_zero>}
  acc.data dataOperands(%d : memref<?x?xi32>) {
    acc.terminator
  }
  acc.copyout accPtr(%d : memref<?x?xi32>) to varPtr(%x : memref<?x?xi32>)
  return
}

// -----

// case: if-false: the construct works on the host's memory, and its clauses do nothing
// arg: false
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[11, 12, 13, 14]> : tensor<4xi32>
func.func @kernel(%on: i1, %x: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i10 = arith.constant 10 : i32
  %d = acc.copyin varPtr(%x : memref<?xi32>) -> memref<?xi32>
  acc.parallel dataOperands(%d : memref<?xi32>) if(%on) {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %old3 = memref.load %d[%i] : memref<?xi32>
      %new3 = arith.addi %old3, %i10 : i32
      memref.store %new3, %d[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  acc.delete accPtr(%d : memref<?xi32>)
  return
}

// -----

// case: if-true: the construct works on a copy
// arg: true
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[1, 2, 3, 4]> : tensor<4xi32>
func.func @kernel(%on: i1, %x: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i10 = arith.constant 10 : i32
  %d = acc.copyin varPtr(%x : memref<?xi32>) -> memref<?xi32>
  acc.parallel dataOperands(%d : memref<?xi32>) if(%on) {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %old3 = memref.load %d[%i] : memref<?xi32>
      %new3 = arith.addi %old3, %i10 : i32
      memref.store %new3, %d[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  acc.delete accPtr(%d : memref<?xi32>)
  return
}

// -----

// case: always: a modifier copies although the data is present
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[11, 109, 13, 14]> : tensor<4xi32>
func.func @kernel(%x: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i10 = arith.constant 10 : i32
  %i99 = arith.constant 99 : i32
  %outer = acc.create varPtr(%x : memref<?xi32>) -> memref<?xi32>
  acc.data dataOperands(%outer : memref<?xi32>) {
    memref.store %i99, %x[%c1] : memref<?xi32>
    %d = acc.copyin varPtr(%x : memref<?xi32>) -> memref<?xi32> {modifiers = #acc<data_clause_modifier always>}
    acc.parallel dataOperands(%d : memref<?xi32>) {
      acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
        %old6 = memref.load %d[%i] : memref<?xi32>
        %new6 = arith.addi %old6, %i10 : i32
        memref.store %new6, %d[%i] : memref<?xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    }
    acc.copyout accPtr(%d : memref<?xi32>) to varPtr(%x : memref<?xi32>) {modifiers = #acc<data_clause_modifier always>}
    acc.terminator
  }
  acc.delete accPtr(%outer : memref<?xi32>)
  return
}

// -----

// case: no-create: data that is absent is used where it is
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[11, 12, 13, 14]> : tensor<4xi32>
func.func @kernel(%x: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i10 = arith.constant 10 : i32
  %d = acc.nocreate varPtr(%x : memref<?xi32>) -> memref<?xi32>
  acc.parallel dataOperands(%d : memref<?xi32>) {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %old3 = memref.load %d[%i] : memref<?xi32>
      %new3 = arith.addi %old3, %i10 : i32
      memref.store %new3, %d[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  acc.delete accPtr(%d : memref<?xi32>) {dataClause = #acc<data_clause acc_no_create>}
  return
}

// -----

// case: implied-scalar: `serial` works on a copy of a scalar that no clause names, and `kernels` on the scalar
// arg: dense<1> : tensor<i32>
// arg: dense<1> : tensor<i32>
// after: dense<1> : tensor<i32>
// after: dense<2> : tensor<i32>
func.func @kernel(%a: memref<i32>, %b: memref<i32>) {
  %i1 = arith.constant 1 : i32
  acc.serial {
    %old1 = memref.load %a[] : memref<i32>
    %new1 = arith.addi %old1, %i1 : i32
    memref.store %new1, %a[] : memref<i32>
    acc.yield
  }
  acc.kernels {
    %old7 = memref.load %b[] : memref<i32>
    %new7 = arith.addi %old7, %i1 : i32
    memref.store %new7, %b[] : memref<i32>
    acc.terminator
  }
  return
}

// -----

// case: host-code: a host loop launches kernels of growing length, on memory that the host allocates
// arg: dense<0> : tensor<4xi32>
// after: dense<[31, 22, 13, 4]> : tensor<4xi32>
memref.global "private" constant @table : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @kernel(%y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %i10 = arith.constant 10 : i32
  %table = memref.get_global @table : memref<4xi32>
  %t = memref.alloc() : memref<4xi32>
  memref.copy %table, %t : memref<4xi32> to memref<4xi32>
  scf.for %k = %c0 to %c6 step %c2 {
    %half = arith.divui %k, %c2 : index
    %n = arith.addi %half, %c1 : index
    acc.parallel {
      acc.loop gang vector control(%i : index) = (%c0 : index) to (%n : index) step (%c1 : index) {
        %old8 = memref.load %t[%i] : memref<4xi32>
        %new8 = arith.addi %old8, %i10 : i32
        memref.store %new8, %t[%i] : memref<4xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    }
  }
  memref.copy %t, %y : memref<4xi32> to memref<?xi32>
  memref.dealloc %t : memref<4xi32>
  return
}

// -----

// case: empty: arrays without elements
// arg: dense<> : tensor<0xi32>
// arg: dense<9> : tensor<1xindex>
// after: dense<> : tensor<0xi32>
// after: dense<0> : tensor<1xindex>
func.func @kernel(%x: memref<?xi32>, %n: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  acc.serial {
    %size = memref.dim %x, %c0 : memref<?xi32>
    memref.store %size, %n[%c0] : memref<?xindex>
    acc.yield
  }
  return
}

// -----

// case: each-gang: code outside loops runs once in each gang
// arg: 3 : i32
// arg: dense<0> : tensor<1xi32>
// arg: dense<10> : tensor<i32>
// after: dense<6> : tensor<1xi32>
// after: dense<16> : tensor<i32>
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
func.func @kernel(%g: i32, %count: memref<?xi32>, %s: memref<i32>) {
  %c0 = arith.constant 0 : index
  %i1 = arith.constant 1 : i32
  %i2 = arith.constant 2 : i32
  %i8 = arith.constant 8 : i32
  %part = acc.reduction varPtr(%s : memref<i32>) recipe(@sum) -> memref<i32>
  acc.parallel num_gangs({%g : i32, %i2 : i32}) vector_length(%i8 : i32) reduction(%part : memref<i32>) {
    %counter = memref.subview %count[%c0] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
    acc.atomic.update %counter : memref<i32, strided<[], offset: ?>> {
    ^bb0(%was: i32):
      %now = arith.addi %was, %i1 : i32
      acc.yield %now : i32
    }
    %old8 = memref.load %part[] : memref<i32>
    %new8 = arith.addi %old8, %i1 : i32
    memref.store %new8, %part[] : memref<i32>
    acc.yield
  }
  return
}
