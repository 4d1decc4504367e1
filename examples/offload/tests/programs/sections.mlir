// case: bounds-as-flang-writes-them: the extent is the whole array's, and the upper bound decides
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[9, 9, 3, 4]> : tensor<4xi32>
func.func @kernel(%a: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %b = acc.bounds lowerbound(%c0 : index) upperbound(%c1 : index) extent(%c4 : index) stride(%c1 : index) startIdx(%c1 : index)
  %d = acc.create varPtr(%a : memref<4xi32>) bounds(%b) -> memref<4xi32> {dataClause = #acc<data_clause acc_copyout>}
  %nine = arith.constant 9 : i32
  acc.serial dataOperands(%d : memref<4xi32>) {
    memref.store %nine, %d[%c0] : memref<4xi32>
    memref.store %nine, %d[%c1] : memref<4xi32>
    acc.yield
  }
  acc.copyout accPtr(%d : memref<4xi32>) bounds(%b) to varPtr(%a : memref<4xi32>)
  return
}

// -----

// case: block-as-flang-writes-it: with strides in bytes, and arrays that begin at any index
// arg: dense<1> : tensor<3x4xi32>
// after: dense<[[1, 1, 1, 1], [1, 1, 0, 0], [1, 1, 0, 0]]> : tensor<3x4xi32>
func.func @kernel(%a: memref<3x4xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c16 = arith.constant 16 : index
  %inner = acc.bounds lowerbound(%c2 : index) upperbound(%c3 : index) extent(%c4 : index) stride(%c4 : index) startIdx(%c5 : index) {strideInBytes = true}
  %outer = acc.bounds lowerbound(%c1 : index) upperbound(%c2 : index) extent(%c3 : index) stride(%c16 : index) startIdx(%c1 : index) {strideInBytes = true}
  %d = acc.create varPtr(%a : memref<3x4xi32>) bounds(%inner, %outer) -> memref<3x4xi32> {dataClause = #acc<data_clause acc_copyout_zero>}
  acc.data dataOperands(%d : memref<3x4xi32>) {
    acc.terminator
  }
  acc.copyout accPtr(%d : memref<3x4xi32>) bounds(%inner, %outer) to varPtr(%a : memref<3x4xi32>)
  return
}

// -----

// case: empty-section: an upper bound below the lower one names nothing
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[1, 2, 3, 4]> : tensor<4xi32>
func.func @kernel(%a: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %i9 = arith.constant 9 : i32
  %all_part = acc.bounds lowerbound(%c0 : index) upperbound(%c3 : index) extent(%c4 : index)
  %all = acc.copyin varPtr(%a : memref<4xi32>) bounds(%all_part) -> memref<4xi32> {structured = false}
  acc.enter_data dataOperands(%all : memref<4xi32>)
  acc.serial {
    scf.for %k = %c0 to %c4 step %c1 {
      memref.store %i9, %a[%k] : memref<4xi32>
    }
    acc.yield
  }
  %none_part = acc.bounds lowerbound(%c2 : index) upperbound(%c1 : index) extent(%c4 : index)
  %none = acc.getdeviceptr varPtr(%a : memref<4xi32>) bounds(%none_part) -> memref<4xi32> {structured = false}
  acc.exit_data dataOperands(%none : memref<4xi32>)
  acc.copyout accPtr(%none : memref<4xi32>) bounds(%none_part) to varPtr(%a : memref<4xi32>) {structured = false}
  return
}

// -----

// case: counts-belong-to-sections: entering a part of present data counts for all of it
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[1, 2, 3, 4]> : tensor<4xi32>
func.func @kernel(%a: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %d = acc.copyin varPtr(%a : memref<4xi32>) -> memref<4xi32> {structured = false}
  acc.enter_data dataOperands(%d : memref<4xi32>)
  %b = acc.bounds lowerbound(%c1 : index) extent(%c2 : index)
  %e = acc.copyin varPtr(%a : memref<4xi32>) bounds(%b) -> memref<4xi32> {structured = false}
  acc.enter_data dataOperands(%e : memref<4xi32>)
  %g = acc.getdeviceptr varPtr(%a : memref<4xi32>) -> memref<4xi32> {structured = false}
  acc.exit_data dataOperands(%g : memref<4xi32>)
  acc.delete accPtr(%g : memref<4xi32>) {structured = false}
  %p = acc.present varPtr(%a : memref<4xi32>) -> memref<4xi32>
  acc.data dataOperands(%p : memref<4xi32>) {
    acc.terminator
  }
  acc.delete accPtr(%p : memref<4xi32>) {dataClause = #acc<data_clause acc_present>}
  return
}

// -----

// case: part-keeps-all: the last exit copies all that it names
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[9, 9, 9, 9]> : tensor<4xi32>
func.func @kernel(%a: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %i9 = arith.constant 9 : i32
  %all_part = acc.bounds lowerbound(%c0 : index) upperbound(%c3 : index) extent(%c4 : index)
  %all = acc.copyin varPtr(%a : memref<4xi32>) bounds(%all_part) -> memref<4xi32> {structured = false}
  acc.enter_data dataOperands(%all : memref<4xi32>)
  %middle_part = acc.bounds lowerbound(%c1 : index) upperbound(%c2 : index) extent(%c4 : index)
  %middle = acc.copyin varPtr(%a : memref<4xi32>) bounds(%middle_part) -> memref<4xi32> {structured = false}
  acc.enter_data dataOperands(%middle : memref<4xi32>)
  acc.serial {
    scf.for %k = %c0 to %c4 step %c1 {
      memref.store %i9, %a[%k] : memref<4xi32>
    }
    acc.yield
  }
  %first_part = acc.bounds lowerbound(%c1 : index) upperbound(%c2 : index) extent(%c4 : index)
  %first = acc.getdeviceptr varPtr(%a : memref<4xi32>) bounds(%first_part) -> memref<4xi32> {structured = false}
  acc.exit_data dataOperands(%first : memref<4xi32>)
  acc.copyout accPtr(%first : memref<4xi32>) bounds(%first_part) to varPtr(%a : memref<4xi32>) {structured = false}
  %last_part = acc.bounds lowerbound(%c0 : index) upperbound(%c3 : index) extent(%c4 : index)
  %last = acc.getdeviceptr varPtr(%a : memref<4xi32>) bounds(%last_part) -> memref<4xi32> {structured = false}
  acc.exit_data dataOperands(%last : memref<4xi32>)
  acc.copyout accPtr(%last : memref<4xi32>) bounds(%last_part) to varPtr(%a : memref<4xi32>) {structured = false}
  return
}

// -----

// case: exit-of-a-part-counts: so the exit of the whole is the last
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[9, 9, 9, 9]> : tensor<4xi32>
func.func @kernel(%a: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %i9 = arith.constant 9 : i32
  %once_part = acc.bounds lowerbound(%c0 : index) upperbound(%c3 : index) extent(%c4 : index)
  %once = acc.copyin varPtr(%a : memref<4xi32>) bounds(%once_part) -> memref<4xi32> {structured = false}
  acc.enter_data dataOperands(%once : memref<4xi32>)
  %twice_part = acc.bounds lowerbound(%c0 : index) upperbound(%c3 : index) extent(%c4 : index)
  %twice = acc.copyin varPtr(%a : memref<4xi32>) bounds(%twice_part) -> memref<4xi32> {structured = false}
  acc.enter_data dataOperands(%twice : memref<4xi32>)
  acc.serial {
    scf.for %k = %c0 to %c4 step %c1 {
      memref.store %i9, %a[%k] : memref<4xi32>
    }
    acc.yield
  }
  %first_part = acc.bounds lowerbound(%c0 : index) upperbound(%c0 : index) extent(%c4 : index)
  %first = acc.getdeviceptr varPtr(%a : memref<4xi32>) bounds(%first_part) -> memref<4xi32> {structured = false}
  acc.exit_data dataOperands(%first : memref<4xi32>)
  acc.copyout accPtr(%first : memref<4xi32>) bounds(%first_part) to varPtr(%a : memref<4xi32>) {structured = false}
  %last_part = acc.bounds lowerbound(%c0 : index) upperbound(%c3 : index) extent(%c4 : index)
  %last = acc.getdeviceptr varPtr(%a : memref<4xi32>) bounds(%last_part) -> memref<4xi32> {structured = false}
  acc.exit_data dataOperands(%last : memref<4xi32>)
  acc.copyout accPtr(%last : memref<4xi32>) bounds(%last_part) to varPtr(%a : memref<4xi32>) {structured = false}
  return
}

// -----

// case: last-exit-of-a-part: it copies only that part
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[1, 9, 9, 4]> : tensor<4xi32>
func.func @kernel(%a: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %i9 = arith.constant 9 : i32
  %all_part = acc.bounds lowerbound(%c0 : index) upperbound(%c3 : index) extent(%c4 : index)
  %all = acc.copyin varPtr(%a : memref<4xi32>) bounds(%all_part) -> memref<4xi32> {structured = false}
  acc.enter_data dataOperands(%all : memref<4xi32>)
  acc.serial {
    scf.for %k = %c0 to %c4 step %c1 {
      memref.store %i9, %a[%k] : memref<4xi32>
    }
    acc.yield
  }
  %middle_part = acc.bounds lowerbound(%c1 : index) upperbound(%c2 : index) extent(%c4 : index)
  %middle = acc.getdeviceptr varPtr(%a : memref<4xi32>) bounds(%middle_part) -> memref<4xi32> {structured = false}
  acc.exit_data dataOperands(%middle : memref<4xi32>)
  acc.copyout accPtr(%middle : memref<4xi32>) bounds(%middle_part) to varPtr(%a : memref<4xi32>) {structured = false}
  %again_part = acc.bounds lowerbound(%c0 : index) upperbound(%c3 : index) extent(%c4 : index)
  %again = acc.getdeviceptr varPtr(%a : memref<4xi32>) bounds(%again_part) -> memref<4xi32> {structured = false}
  acc.exit_data dataOperands(%again : memref<4xi32>)
  acc.copyout accPtr(%again : memref<4xi32>) bounds(%again_part) to varPtr(%a : memref<4xi32>) {structured = false}
  return
}

// -----

// case: finalize-of-a-part: the rest leaves with it
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// error: is not present
func.func @kernel(%a: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %once_part = acc.bounds lowerbound(%c0 : index) upperbound(%c3 : index) extent(%c4 : index)
  %once = acc.copyin varPtr(%a : memref<4xi32>) bounds(%once_part) -> memref<4xi32> {structured = false}
  acc.enter_data dataOperands(%once : memref<4xi32>)
  %twice_part = acc.bounds lowerbound(%c0 : index) upperbound(%c3 : index) extent(%c4 : index)
  %twice = acc.copyin varPtr(%a : memref<4xi32>) bounds(%twice_part) -> memref<4xi32> {structured = false}
  acc.enter_data dataOperands(%twice : memref<4xi32>)
  %middle_part = acc.bounds lowerbound(%c1 : index) upperbound(%c2 : index) extent(%c4 : index)
  %middle = acc.getdeviceptr varPtr(%a : memref<4xi32>) bounds(%middle_part) -> memref<4xi32> {structured = false}
  acc.exit_data dataOperands(%middle : memref<4xi32>) attributes {finalize}
  acc.copyout accPtr(%middle : memref<4xi32>) bounds(%middle_part) to varPtr(%a : memref<4xi32>) {structured = false}
  %p_part = acc.bounds lowerbound(%c3 : index) upperbound(%c3 : index) extent(%c4 : index)
  %p = acc.present varPtr(%a : memref<4xi32>) bounds(%p_part) -> memref<4xi32>
  return
}

// -----

// case: neighbours: two sections of one array have counts of their own
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[1, 2, 9, 9]> : tensor<4xi32>
func.func @kernel(%a: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %i9 = arith.constant 9 : i32
  %low_part = acc.bounds lowerbound(%c0 : index) upperbound(%c1 : index) extent(%c4 : index)
  %low = acc.copyin varPtr(%a : memref<4xi32>) bounds(%low_part) -> memref<4xi32> {structured = false}
  acc.enter_data dataOperands(%low : memref<4xi32>)
  %again_part = acc.bounds lowerbound(%c1 : index) upperbound(%c1 : index) extent(%c4 : index)
  %again = acc.copyin varPtr(%a : memref<4xi32>) bounds(%again_part) -> memref<4xi32> {structured = false}
  acc.enter_data dataOperands(%again : memref<4xi32>)
  %high_part = acc.bounds lowerbound(%c2 : index) upperbound(%c3 : index) extent(%c4 : index)
  %high = acc.copyin varPtr(%a : memref<4xi32>) bounds(%high_part) -> memref<4xi32> {structured = false}
  acc.enter_data dataOperands(%high : memref<4xi32>)
  acc.serial {
    scf.for %k = %c0 to %c4 step %c1 {
      memref.store %i9, %a[%k] : memref<4xi32>
    }
    acc.yield
  }
  %first_part = acc.bounds lowerbound(%c0 : index) upperbound(%c1 : index) extent(%c4 : index)
  %first = acc.getdeviceptr varPtr(%a : memref<4xi32>) bounds(%first_part) -> memref<4xi32> {structured = false}
  acc.exit_data dataOperands(%first : memref<4xi32>)
  acc.copyout accPtr(%first : memref<4xi32>) bounds(%first_part) to varPtr(%a : memref<4xi32>) {structured = false}
  %second_part = acc.bounds lowerbound(%c2 : index) upperbound(%c3 : index) extent(%c4 : index)
  %second = acc.getdeviceptr varPtr(%a : memref<4xi32>) bounds(%second_part) -> memref<4xi32> {structured = false}
  acc.exit_data dataOperands(%second : memref<4xi32>)
  acc.copyout accPtr(%second : memref<4xi32>) bounds(%second_part) to varPtr(%a : memref<4xi32>) {structured = false}
  %p_part = acc.bounds lowerbound(%c0 : index) upperbound(%c1 : index) extent(%c4 : index)
  %p = acc.present varPtr(%a : memref<4xi32>) bounds(%p_part) -> memref<4xi32>
  return
}

// -----

// case: structured-part: it holds all of the section until it ends
// arg: dense<[1, 2, 3, 4]> : tensor<4xi32>
// after: dense<[1, 9, 9, 4]> : tensor<4xi32>
func.func @kernel(%a: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %i9 = arith.constant 9 : i32
  %all_part = acc.bounds lowerbound(%c0 : index) upperbound(%c3 : index) extent(%c4 : index)
  %all = acc.copyin varPtr(%a : memref<4xi32>) bounds(%all_part) -> memref<4xi32> {structured = false}
  acc.enter_data dataOperands(%all : memref<4xi32>)
  acc.serial {
    scf.for %k = %c0 to %c4 step %c1 {
      memref.store %i9, %a[%k] : memref<4xi32>
    }
    acc.yield
  }
  %d_part = acc.bounds lowerbound(%c1 : index) upperbound(%c2 : index) extent(%c4 : index)
  %d = acc.copyin varPtr(%a : memref<4xi32>) bounds(%d_part) -> memref<4xi32>
  acc.data dataOperands(%d : memref<4xi32>) {
    %early_part = acc.bounds lowerbound(%c0 : index) upperbound(%c3 : index) extent(%c4 : index)
    %early = acc.getdeviceptr varPtr(%a : memref<4xi32>) bounds(%early_part) -> memref<4xi32> {structured = false}
    acc.exit_data dataOperands(%early : memref<4xi32>)
    acc.copyout accPtr(%early : memref<4xi32>) bounds(%early_part) to varPtr(%a : memref<4xi32>) {structured = false}
    acc.terminator
  }
  acc.copyout accPtr(%d : memref<4xi32>) bounds(%d_part) to varPtr(%a : memref<4xi32>)
  return
}
