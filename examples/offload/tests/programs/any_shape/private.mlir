// case: private-on-loop: scratch space of each thread, which the host does not see
// arg: dense<-1> : tensor<i32>
// arg: dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19]> : tensor<20xi32>
// after: dense<-1> : tensor<i32>
// after: dense<[0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38]> : tensor<20xi32>
acc.private.recipe @own : memref<i32> init {
^bb0(%original: memref<i32>):
  %new = memref.alloca() : memref<i32>
  acc.yield %new : memref<i32>
}
func.func @kernel(%t: memref<i32>, %y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  acc.parallel {
    %own = acc.private varPtr(%t : memref<i32>) recipe(@own) -> memref<i32>
    acc.loop gang vector private(%own : memref<i32>) control(%i : index) = (%c0 : index) to (%c20 : index) step (%c1 : index) {
      %value = memref.load %y[%i] : memref<?xi32>
      memref.store %value, %own[] : memref<i32>
      %old5 = memref.load %own[] : memref<i32>
      %new5 = arith.addi %old5, %value : i32
      memref.store %new5, %own[] : memref<i32>
      %twice = memref.load %own[] : memref<i32>
      memref.store %twice, %y[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: private-on-construct: scratch space of each thread, which the host does not see
// arg: dense<-1> : tensor<i32>
// arg: dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19]> : tensor<20xi32>
// after: dense<-1> : tensor<i32>
// after: dense<[0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38]> : tensor<20xi32>
acc.private.recipe @own : memref<i32> init {
^bb0(%original: memref<i32>):
  %new = memref.alloca() : memref<i32>
  acc.yield %new : memref<i32>
}
func.func @kernel(%t: memref<i32>, %y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %own = acc.private varPtr(%t : memref<i32>) recipe(@own) -> memref<i32>
  acc.parallel private(%own : memref<i32>) {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c20 : index) step (%c1 : index) {
      %value = memref.load %y[%i] : memref<?xi32>
      memref.store %value, %own[] : memref<i32>
      %old5 = memref.load %own[] : memref<i32>
      %new5 = arith.addi %old5, %value : i32
      memref.store %new5, %own[] : memref<i32>
      %twice = memref.load %own[] : memref<i32>
      memref.store %twice, %y[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: firstprivate: each gang begins with the value on the host, not the stale one on the device
// arg: dense<1> : tensor<i32>
// arg: dense<0> : tensor<5xi32>
// after: dense<40> : tensor<i32>
// after: dense<42> : tensor<5xi32>
acc.firstprivate.recipe @first : memref<i32> init {
^bb0(%original: memref<i32>):
  %new = memref.alloca() : memref<i32>
  acc.yield %new : memref<i32>
} copy {
^bb0(%from: memref<i32>, %to: memref<i32>):
  memref.copy %from, %to : memref<i32> to memref<i32>
  acc.terminator
}
func.func @kernel(%t: memref<i32>, %y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %i2 = arith.constant 2 : i32
  %i40 = arith.constant 40 : i32
  %stale = acc.copyin varPtr(%t : memref<i32>) -> memref<i32>
  acc.data dataOperands(%stale : memref<i32>) {
    memref.store %i40, %t[] : memref<i32>
    %own = acc.firstprivate varPtr(%t : memref<i32>) recipe(@first) -> memref<i32>
    acc.parallel firstprivate(%own : memref<i32>) {
      %old5 = memref.load %own[] : memref<i32>
      %new5 = arith.addi %old5, %i2 : i32
      memref.store %new5, %own[] : memref<i32>
      acc.loop gang vector control(%i : index) = (%c0 : index) to (%c5 : index) step (%c1 : index) {
        %value = memref.load %own[] : memref<i32>
        memref.store %value, %y[%i] : memref<?xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    }
    acc.terminator
  }
  acc.delete accPtr(%stale : memref<i32>)
  return
}

// -----

// case: firstprivate-table: an array of any size that is only read
// arg: dense<[5, 6, 7]> : tensor<3xi32>
// arg: dense<[2, 0, 1, 2]> : tensor<4xi32>
// after: dense<[5, 6, 7]> : tensor<3xi32>
// after: dense<[7, 5, 6, 7]> : tensor<4xi32>
acc.firstprivate.recipe @first : memref<?xi32> init {
^bb0(%original: memref<?xi32>):
  %c0 = arith.constant 0 : index
  %n = memref.dim %original, %c0 : memref<?xi32>
  %new = memref.alloca(%n) : memref<?xi32>
  acc.yield %new : memref<?xi32>
} copy {
^bb0(%from: memref<?xi32>, %to: memref<?xi32>):
  memref.copy %from, %to : memref<?xi32> to memref<?xi32>
  acc.terminator
}
func.func @kernel(%t: memref<?xi32>, %y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %own = acc.firstprivate varPtr(%t : memref<?xi32>) recipe(@first) -> memref<?xi32>
  acc.parallel firstprivate(%own : memref<?xi32>) {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %key = memref.load %y[%i] : memref<?xi32>
      %at = arith.index_cast %key : i32 to index
      %value = memref.load %own[%at] : memref<?xi32>
      memref.store %value, %y[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: row-sums: a reduction over lanes into a variable of the gang
// arg: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// arg: dense<0> : tensor<5xi32>
// after: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// after: dense<[22, 71, 120, 169, 218]> : tensor<5xi32>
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
func.func @kernel(%x: memref<?x?xi32>, %y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    acc.loop gang control(%row : index) = (%c0 : index) to (%c5 : index) step (%c1 : index) {
      %s = memref.alloca() : memref<i32>
      memref.store %i1, %s[] : memref<i32>
      %part = acc.reduction varPtr(%s : memref<i32>) recipe(@sum) -> memref<i32>
      acc.loop worker vector reduction(%part : memref<i32>) control(%i : index) = (%c0 : index) to (%c7 : index) step (%c1 : index) {
        %value = memref.load %x[%row, %i] : memref<?x?xi32>
        %old7 = memref.load %part[] : memref<i32>
        %new7 = arith.addi %old7, %value : i32
        memref.store %new7, %part[] : memref<i32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      %total = memref.load %s[] : memref<i32>
      memref.store %total, %y[%row] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: nested: each level reduces into the one around it
// arg: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// arg: dense<1000> : tensor<i32>
// after: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// after: dense<1600> : tensor<i32>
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
func.func @kernel(%x: memref<?x?xi32>, %s: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    %outer = acc.reduction varPtr(%s : memref<i32>) recipe(@sum) -> memref<i32>
    acc.loop gang reduction(%outer : memref<i32>) control(%row : index) = (%c0 : index) to (%c5 : index) step (%c1 : index) {
      %old3 = memref.load %outer[] : memref<i32>
      %new3 = arith.addi %old3, %i1 : i32
      memref.store %new3, %outer[] : memref<i32>
      %inner = acc.reduction varPtr(%outer : memref<i32>) recipe(@sum) -> memref<i32>
      acc.loop vector reduction(%inner : memref<i32>) control(%i : index) = (%c0 : index) to (%c7 : index) step (%c1 : index) {
        %value = memref.load %x[%row, %i] : memref<?x?xi32>
        %old9 = memref.load %inner[] : memref<i32>
        %new9 = arith.addi %old9, %value : i32
        memref.store %new9, %inner[] : memref<i32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: nested-same-variable: both levels name the shared variable
// arg: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// arg: dense<1000> : tensor<i32>
// after: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// after: dense<1600> : tensor<i32>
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
func.func @kernel(%x: memref<?x?xi32>, %s: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    %outer = acc.reduction varPtr(%s : memref<i32>) recipe(@sum) -> memref<i32>
    acc.loop gang reduction(%outer : memref<i32>) control(%row : index) = (%c0 : index) to (%c5 : index) step (%c1 : index) {
      %old3 = memref.load %outer[] : memref<i32>
      %new3 = arith.addi %old3, %i1 : i32
      memref.store %new3, %outer[] : memref<i32>
      %inner = acc.reduction varPtr(%s : memref<i32>) recipe(@sum) -> memref<i32>
      acc.loop vector reduction(%inner : memref<i32>) control(%i : index) = (%c0 : index) to (%c7 : index) step (%c1 : index) {
        %value = memref.load %x[%row, %i] : memref<?x?xi32>
        %old9 = memref.load %inner[] : memref<i32>
        %new9 = arith.addi %old9, %value : i32
        memref.store %new9, %inner[] : memref<i32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: nested-implied: the inner loop has no clause
// arg: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// arg: dense<1000> : tensor<i32>
// after: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// after: dense<1600> : tensor<i32>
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
func.func @kernel(%x: memref<?x?xi32>, %s: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    %outer = acc.reduction varPtr(%s : memref<i32>) recipe(@sum) -> memref<i32>
    acc.loop gang reduction(%outer : memref<i32>) control(%row : index) = (%c0 : index) to (%c5 : index) step (%c1 : index) {
      %old3 = memref.load %outer[] : memref<i32>
      %new3 = arith.addi %old3, %i1 : i32
      memref.store %new3, %outer[] : memref<i32>
      acc.loop vector control(%i : index) = (%c0 : index) to (%c7 : index) step (%c1 : index) {
        %value = memref.load %x[%row, %i] : memref<?x?xi32>
        %old8 = memref.load %outer[] : memref<i32>
        %new8 = arith.addi %old8, %value : i32
        memref.store %new8, %outer[] : memref<i32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: on-construct: reductions of several types and operators, named only by the construct
// arg: dense<[3, -8, 2, 7, 1]> : tensor<5xi32>
// arg: dense<5> : tensor<i32>
// arg: dense<0.5> : tensor<f64>
// arg: dense<true> : tensor<i1>
// after: dense<[3, -8, 2, 7, 1]> : tensor<5xi32>
// after: dense<7> : tensor<i32>
// after: dense<-168.0> : tensor<f64>
// after: dense<false> : tensor<i1>
acc.reduction.recipe @most : memref<i32> reduction_operator <max> init {
^bb0(%original: memref<i32>):
  %unit = arith.constant -2147483648 : i32
  %new = memref.alloca() : memref<i32>
  memref.store %unit, %new[] : memref<i32>
  acc.yield %new : memref<i32>
} combiner {
^bb0(%lhs: memref<i32>, %rhs: memref<i32>):
  %l = memref.load %lhs[] : memref<i32>
  %r = memref.load %rhs[] : memref<i32>
  %both = arith.maxsi %l, %r : i32
  memref.store %both, %lhs[] : memref<i32>
  acc.yield %lhs : memref<i32>
}
acc.reduction.recipe @product : memref<f64> reduction_operator <mul> init {
^bb0(%original: memref<f64>):
  %unit = arith.constant 1.0 : f64
  %new = memref.alloca() : memref<f64>
  memref.store %unit, %new[] : memref<f64>
  acc.yield %new : memref<f64>
} combiner {
^bb0(%lhs: memref<f64>, %rhs: memref<f64>):
  %l = memref.load %lhs[] : memref<f64>
  %r = memref.load %rhs[] : memref<f64>
  %both = arith.mulf %l, %r : f64
  memref.store %both, %lhs[] : memref<f64>
  acc.yield %lhs : memref<f64>
}
acc.reduction.recipe @all : memref<i1> reduction_operator <land> init {
^bb0(%original: memref<i1>):
  %unit = arith.constant true
  %new = memref.alloca() : memref<i1>
  memref.store %unit, %new[] : memref<i1>
  acc.yield %new : memref<i1>
} combiner {
^bb0(%lhs: memref<i1>, %rhs: memref<i1>):
  %l = memref.load %lhs[] : memref<i1>
  %r = memref.load %rhs[] : memref<i1>
  %both = arith.andi %l, %r : i1
  memref.store %both, %lhs[] : memref<i1>
  acc.yield %lhs : memref<i1>
}
func.func @kernel(%x: memref<?xi32>, %m: memref<i32>, %p: memref<f64>, %all: memref<i1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %i0 = arith.constant 0 : i32
  %most = acc.reduction varPtr(%m : memref<i32>) recipe(@most) -> memref<i32>
  %product = acc.reduction varPtr(%p : memref<f64>) recipe(@product) -> memref<f64>
  %positive = acc.reduction varPtr(%all : memref<i1>) recipe(@all) -> memref<i1>
  acc.parallel reduction(%most, %product, %positive : memref<i32>, memref<f64>, memref<i1>) {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c5 : index) step (%c1 : index) {
      %value = memref.load %x[%i] : memref<?xi32>
      %old6 = memref.load %most[] : memref<i32>
      %new6 = arith.maxsi %old6, %value : i32
      memref.store %new6, %most[] : memref<i32>
      %factor = arith.sitofp %value : i32 to f64
      %old10 = memref.load %product[] : memref<f64>
      %new10 = arith.mulf %old10, %factor : f64
      memref.store %new10, %product[] : memref<f64>
      %is_positive = arith.cmpi sgt, %value, %i0 : i32
      %old14 = memref.load %positive[] : memref<i1>
      %new14 = arith.andi %old14, %is_positive : i1
      memref.store %new14, %positive[] : memref<i1>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: array-reduction: a histogram without atomics
// arg: dense<[100, 0, 0]> : tensor<3xi32>
// after: dense<[117, 17, 16]> : tensor<3xi32>
acc.reduction.recipe @sum : memref<3xi32> reduction_operator <add> init {
^bb0(%original: memref<3xi32>):
  %c0 = arith.constant 0 : index
  %zeros = arith.constant dense<0> : vector<3xi32>
  %new = memref.alloca() : memref<3xi32>
  vector.store %zeros, %new[%c0] : memref<3xi32>, vector<3xi32>
  acc.yield %new : memref<3xi32>
} combiner {
^bb0(%lhs: memref<3xi32>, %rhs: memref<3xi32>):
  %c0 = arith.constant 0 : index
  %l = vector.load %lhs[%c0] : memref<3xi32>, vector<3xi32>
  %r = vector.load %rhs[%c0] : memref<3xi32>, vector<3xi32>
  %both = arith.addi %l, %r : vector<3xi32>
  vector.store %both, %rhs[%c0] : memref<3xi32>, vector<3xi32>
  acc.yield %rhs : memref<3xi32>
}
func.func @kernel(%bins: memref<3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c50 = arith.constant 50 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    %part = acc.reduction varPtr(%bins : memref<3xi32>) recipe(@sum) -> memref<3xi32>
    acc.loop gang vector reduction(%part : memref<3xi32>) control(%i : index) = (%c0 : index) to (%c50 : index) step (%c1 : index) {
      %bin = arith.remui %i, %c3 : index
      %old4 = memref.load %part[%bin] : memref<3xi32>
      %new4 = arith.addi %old4, %i1 : i32
      memref.store %new4, %part[%bin] : memref<3xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: into-element: gangs reduce into an element that the kernel picks
// arg: dense<[1, 2, 3]> : tensor<3xi32>
// after: dense<[11, 2, 3]> : tensor<3xi32>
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
func.func @kernel(%y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    %s = memref.reinterpret_cast %y to offset: [0], sizes: [], strides: [] : memref<?xi32> to memref<i32>
    %part = acc.reduction varPtr(%s : memref<i32>) recipe(@sum) -> memref<i32>
    acc.loop gang vector reduction(%part : memref<i32>) control(%i : index) = (%c0 : index) to (%c10 : index) step (%c1 : index) {
      %old4 = memref.load %part[] : memref<i32>
      %new4 = arith.addi %old4, %i1 : i32
      memref.store %new4, %part[] : memref<i32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: dynamic-private: each thread reverses a row in an array whose size only the host knows
// arg: dense<0> : tensor<7xi32>
// arg: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// after: dense<0> : tensor<7xi32>
// after: dense<[[6, 5, 4, 3, 2, 1, 0], [13, 12, 11, 10, 9, 8, 7], [20, 19, 18, 17, 16, 15, 14], [27, 26, 25, 24, 23, 22, 21], [34, 33, 32, 31, 30, 29, 28]]> : tensor<5x7xi32>
acc.private.recipe @own : memref<?xi32> init {
^bb0(%original: memref<?xi32>):
  %c0 = arith.constant 0 : index
  %n = memref.dim %original, %c0 : memref<?xi32>
  %new = memref.alloca(%n) : memref<?xi32>
  acc.yield %new : memref<?xi32>
}
func.func @kernel(%t: memref<?xi32>, %x: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  acc.parallel {
    %own = acc.private varPtr(%t : memref<?xi32>) recipe(@own) -> memref<?xi32>
    acc.loop gang vector private(%own : memref<?xi32>) control(%row : index) = (%c0 : index) to (%c5 : index) step (%c1 : index) {
      scf.for %i = %c0 to %c7 step %c1 {
        %value = memref.load %x[%row, %i] : memref<?x?xi32>
        memref.store %value, %own[%i] : memref<?xi32>
      }
      scf.for %i = %c0 to %c7 step %c1 {
        %mirror = arith.subi %c6, %i : index
        %value = memref.load %own[%mirror] : memref<?xi32>
        memref.store %value, %x[%row, %i] : memref<?x?xi32>
      }
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: dynamic-alloca: an array of each gang whose size is an argument
// arg: 7 : index
// arg: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// after: dense<[[6, 5, 4, 3, 2, 1, 0], [13, 12, 11, 10, 9, 8, 7], [20, 19, 18, 17, 16, 15, 14], [27, 26, 25, 24, 23, 22, 21], [34, 33, 32, 31, 30, 29, 28]]> : tensor<5x7xi32>
func.func @kernel(%n: index, %x: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  acc.parallel {
    acc.loop gang control(%row : index) = (%c0 : index) to (%c5 : index) step (%c1 : index) {
      %t = memref.alloca(%n) : memref<?xi32>
      acc.loop vector control(%i : index) = (%c0 : index) to (%n : index) step (%c1 : index) {
        %value = memref.load %x[%row, %i] : memref<?x?xi32>
        memref.store %value, %t[%i] : memref<?xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.loop vector control(%i : index) = (%c0 : index) to (%n : index) step (%c1 : index) {
        %mirror = arith.subi %c6, %i : index
        %value = memref.load %t[%mirror] : memref<?xi32>
        memref.store %value, %x[%row, %i] : memref<?x?xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: large-alloca: an array of each gang that no workgroup has room for
// arg: 7 : index
// arg: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// after: dense<[[6, 5, 4, 3, 2, 1, 0], [13, 12, 11, 10, 9, 8, 7], [20, 19, 18, 17, 16, 15, 14], [27, 26, 25, 24, 23, 22, 21], [34, 33, 32, 31, 30, 29, 28]]> : tensor<5x7xi32>
func.func @kernel(%n: index, %x: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  acc.parallel {
    acc.loop gang control(%row : index) = (%c0 : index) to (%c5 : index) step (%c1 : index) {
      %t = memref.alloca() : memref<20000xi32>
      acc.loop vector control(%i : index) = (%c0 : index) to (%n : index) step (%c1 : index) {
        %value = memref.load %x[%row, %i] : memref<?x?xi32>
        memref.store %value, %t[%i] : memref<20000xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.loop vector control(%i : index) = (%c0 : index) to (%n : index) step (%c1 : index) {
        %mirror = arith.subi %c6, %i : index
        %value = memref.load %t[%mirror] : memref<20000xi32>
        memref.store %value, %x[%row, %i] : memref<?x?xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: dynamic-reduction: the sums of columns, in an array of any size
// arg: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// arg: dense<1> : tensor<7xi32>
// after: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// after: dense<[71, 76, 81, 86, 91, 96, 101]> : tensor<7xi32>
acc.reduction.recipe @sum : memref<?xi32> reduction_operator <add> init {
^bb0(%original: memref<?xi32>):
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %n = memref.dim %original, %c0 : memref<?xi32>
  %new = memref.alloca(%n) : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %zero, %new[%i] : memref<?xi32>
  }
  acc.yield %new : memref<?xi32>
} combiner {
^bb0(%lhs: memref<?xi32>, %rhs: memref<?xi32>):
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %lhs, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %l = memref.load %lhs[%i] : memref<?xi32>
    %r = memref.load %rhs[%i] : memref<?xi32>
    %both = arith.addi %l, %r : i32
    memref.store %both, %lhs[%i] : memref<?xi32>
  }
  acc.yield %lhs : memref<?xi32>
}
func.func @kernel(%x: memref<?x?xi32>, %sums: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  %part = acc.reduction varPtr(%sums : memref<?xi32>) recipe(@sum) -> memref<?xi32>
  acc.parallel reduction(%part : memref<?xi32>) {
    acc.loop gang vector control(%row : index) = (%c0 : index) to (%c5 : index) step (%c1 : index) {
      scf.for %i = %c0 to %c7 step %c1 {
        %value = memref.load %x[%row, %i] : memref<?x?xi32>
        %old5 = memref.load %part[%i] : memref<?xi32>
        %new5 = arith.addi %old5, %value : i32
        memref.store %new5, %part[%i] : memref<?xi32>
      }
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: total-read-back: the construct uses the sum of a gang loop
// arg: dense<0> : tensor<1xi32>
// after: dense<10> : tensor<1xi32>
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
func.func @kernel(%y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  acc.parallel {
    %s = memref.alloca() : memref<i32>
    memref.store %i0, %s[] : memref<i32>
    %part = acc.reduction varPtr(%s : memref<i32>) recipe(@sum) -> memref<i32>
    acc.loop gang vector reduction(%part : memref<i32>) control(%i : index) = (%c0 : index) to (%c10 : index) step (%c1 : index) {
      %old5 = memref.load %part[] : memref<i32>
      %new5 = arith.addi %old5, %i1 : i32
      memref.store %new5, %part[] : memref<i32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    %total = memref.load %s[] : memref<i32>
    memref.store %total, %y[%c0] : memref<?xi32>
    acc.yield
  }
  return
}

// -----

// case: on-both-halves: the construct and its loop list one reduction
// arg: dense<5> : tensor<i32>
// after: dense<15> : tensor<i32>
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
func.func @kernel(%s: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %i1 = arith.constant 1 : i32
  %part = acc.reduction varPtr(%s : memref<i32>) recipe(@sum) -> memref<i32>
  acc.parallel reduction(%part : memref<i32>) {
    acc.loop gang vector reduction(%part : memref<i32>) control(%i : index) = (%c0 : index) to (%c10 : index) step (%c1 : index) {
      %old3 = memref.load %part[] : memref<i32>
      %new3 = arith.addi %old3, %i1 : i32
      memref.store %new3, %part[] : memref<i32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: two-loops: a gang loop and a sequential one reduce into one variable
// arg: dense<5> : tensor<i32>
// after: dense<18> : tensor<i32>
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
func.func @kernel(%s: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    %first = acc.reduction varPtr(%s : memref<i32>) recipe(@sum) -> memref<i32>
    acc.loop gang reduction(%first : memref<i32>) control(%i : index) = (%c0 : index) to (%c10 : index) step (%c1 : index) {
      %old3 = memref.load %first[] : memref<i32>
      %new3 = arith.addi %old3, %i1 : i32
      memref.store %new3, %first[] : memref<i32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    %second = acc.reduction varPtr(%s : memref<i32>) recipe(@sum) -> memref<i32>
    acc.loop reduction(%second : memref<i32>) control(%i : index) = (%c0 : index) to (%c3 : index) step (%c1 : index) {
      %old10 = memref.load %second[] : memref<i32>
      %new10 = arith.addi %old10, %i1 : i32
      memref.store %new10, %second[] : memref<i32>
      acc.yield
    } attributes {seq = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: infinite-neutral: a maximum of negative floats
// arg: dense<[-3.0, -1.5, -8.0]> : tensor<3xf32>
// arg: dense<-20.0> : tensor<f32>
// after: dense<[-3.0, -1.5, -8.0]> : tensor<3xf32>
// after: dense<-1.5> : tensor<f32>
acc.reduction.recipe @most : memref<f32> reduction_operator <max> init {
^bb0(%original: memref<f32>):
  %unit = arith.constant 0xFF800000 : f32
  %new = memref.alloca() : memref<f32>
  memref.store %unit, %new[] : memref<f32>
  acc.yield %new : memref<f32>
} combiner {
^bb0(%lhs: memref<f32>, %rhs: memref<f32>):
  %l = memref.load %lhs[] : memref<f32>
  %r = memref.load %rhs[] : memref<f32>
  %both = arith.maximumf %l, %r : f32
  memref.store %both, %lhs[] : memref<f32>
  acc.yield %lhs : memref<f32>
}
func.func @kernel(%x: memref<?xf32>, %m: memref<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  acc.parallel {
    %most = acc.reduction varPtr(%m : memref<f32>) recipe(@most) -> memref<f32>
    acc.loop gang vector reduction(%most : memref<f32>) control(%i : index) = (%c0 : index) to (%c3 : index) step (%c1 : index) {
      %value = memref.load %x[%i] : memref<?xf32>
      %old4 = memref.load %most[] : memref<f32>
      %new4 = arith.maximumf %old4, %value : f32
      memref.store %new4, %most[] : memref<f32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: skipped-level: the gang loop and a loop within the lanes name the shared variable
// arg: dense<0> : tensor<i32>
// after: dense<75> : tensor<i32>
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
func.func @kernel(%s: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    %outer = acc.reduction varPtr(%s : memref<i32>) recipe(@sum) -> memref<i32>
    acc.loop gang reduction(%outer : memref<i32>) control(%row : index) = (%c0 : index) to (%c5 : index) step (%c1 : index) {
      %old3 = memref.load %outer[] : memref<i32>
      %new3 = arith.addi %old3, %i1 : i32
      memref.store %new3, %outer[] : memref<i32>
      acc.loop vector control(%i : index) = (%c0 : index) to (%c7 : index) step (%c1 : index) {
        %inner = acc.reduction varPtr(%s : memref<i32>) recipe(@sum) -> memref<i32>
        acc.loop reduction(%inner : memref<i32>) control(%k : index) = (%c0 : index) to (%c2 : index) step (%c1 : index) {
          %old9 = memref.load %inner[] : memref<i32>
          %new9 = arith.addi %old9, %i1 : i32
          memref.store %new9, %inner[] : memref<i32>
          acc.yield
        } attributes {seq = [#acc.device_type<none>]}
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: moving-target: each round of a sequential loop reduces into another variable
// arg: dense<0> : tensor<3x1xi32>
// after: dense<[[0], [10], [20]]> : tensor<3x1xi32>
acc.reduction.recipe @sum : memref<i32, strided<[], offset: ?>> reduction_operator <add> init {
^bb0(%original: memref<i32, strided<[], offset: ?>>):
  %unit = arith.constant 0 : i32
  %plain = memref.alloca() : memref<i32>
  %new = memref.cast %plain : memref<i32> to memref<i32, strided<[], offset: ?>>
  memref.store %unit, %new[] : memref<i32, strided<[], offset: ?>>
  acc.yield %new : memref<i32, strided<[], offset: ?>>
} combiner {
^bb0(%lhs: memref<i32, strided<[], offset: ?>>, %rhs: memref<i32, strided<[], offset: ?>>):
  %l = memref.load %lhs[] : memref<i32, strided<[], offset: ?>>
  %r = memref.load %rhs[] : memref<i32, strided<[], offset: ?>>
  %both = arith.addi %l, %r : i32
  memref.store %both, %lhs[] : memref<i32, strided<[], offset: ?>>
  acc.yield %lhs : memref<i32, strided<[], offset: ?>>
}
func.func @kernel(%y: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  acc.parallel {
    scf.for %round = %c0 to %c3 step %c1 {
      %s = memref.subview %y[%round, 0] [1, 1] [1, 1] : memref<?x?xi32> to memref<i32, strided<[], offset: ?>>
      %part = acc.reduction varPtr(%s : memref<i32, strided<[], offset: ?>>) recipe(@sum) -> memref<i32, strided<[], offset: ?>>
      %amount = arith.index_cast %round : index to i32
      acc.loop gang vector reduction(%part : memref<i32, strided<[], offset: ?>>) control(%i : index) = (%c0 : index) to (%c10 : index) step (%c1 : index) {
        %old6 = memref.load %part[] : memref<i32, strided<[], offset: ?>>
        %new6 = arith.addi %old6, %amount : i32
        memref.store %new6, %part[] : memref<i32, strided<[], offset: ?>>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
    }
    acc.yield
  }
  return
}
