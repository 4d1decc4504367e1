// case: three-levels: a gang, a worker and a vector loop reach each element once
// arg: dense<1> : tensor<60xi32>
// after: dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60]> : tensor<60xi32>
func.func @kernel(%y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c20 = arith.constant 20 : index
  acc.parallel {
    acc.loop gang control(%g : index) = (%c0 : index) to (%c3 : index) step (%c1 : index) {
      acc.loop worker control(%w : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
        acc.loop vector control(%v : index) = (%c0 : index) to (%c5 : index) step (%c1 : index) {
          %a = arith.muli %g, %c20 : index
          %b = arith.muli %w, %c5 : index
          %ab = arith.addi %a, %b : index
          %at = arith.addi %ab, %v : index
          %value = arith.index_cast %at : index to i32
          %old9 = memref.load %y[%at] : memref<?xi32>
          %new9 = arith.addi %old9, %value : i32
          memref.store %new9, %y[%at] : memref<?xi32>
          acc.yield
        } attributes {independent = [#acc.device_type<none>]}
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: gang-only: no iteration is repeated by the levels that the loop does not name
// arg: dense<[0, 1, 2, 3, 4, 5, 6, 7, 8]> : tensor<9xi32>
// after: dense<[1, 2, 3, 4, 5, 6, 7, 8, 9]> : tensor<9xi32>
func.func @kernel(%y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    acc.loop gang control(%i : index) = (%c0 : index) to (%c9 : index) step (%c1 : index) {
      %old2 = memref.load %y[%i] : memref<?xi32>
      %new2 = arith.addi %old2, %i1 : i32
      memref.store %new2, %y[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: worker-only: no iteration is repeated by the levels that the loop does not name
// arg: dense<[0, 1, 2, 3, 4, 5, 6, 7, 8]> : tensor<9xi32>
// after: dense<[1, 2, 3, 4, 5, 6, 7, 8, 9]> : tensor<9xi32>
func.func @kernel(%y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    acc.loop worker control(%i : index) = (%c0 : index) to (%c9 : index) step (%c1 : index) {
      %old2 = memref.load %y[%i] : memref<?xi32>
      %new2 = arith.addi %old2, %i1 : i32
      memref.store %new2, %y[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: vector-only: no iteration is repeated by the levels that the loop does not name
// arg: dense<[0, 1, 2, 3, 4, 5, 6, 7, 8]> : tensor<9xi32>
// after: dense<[1, 2, 3, 4, 5, 6, 7, 8, 9]> : tensor<9xi32>
func.func @kernel(%y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    acc.loop vector control(%i : index) = (%c0 : index) to (%c9 : index) step (%c1 : index) {
      %old2 = memref.load %y[%i] : memref<?xi32>
      %new2 = arith.addi %old2, %i1 : i32
      memref.store %new2, %y[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: prefix-seq: a loop that is not independent runs in order, and once
// arg: dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>
// after: dense<[1, 3, 6, 10, 15, 21]> : tensor<6xi32>
func.func @kernel(%y: memref<?xi32>) {
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  acc.parallel {
    acc.loop control(%i : index) = (%c1 : index) to (%c6 : index) step (%c1 : index) {
      %before = arith.subi %i, %c1 : index
      %sum = memref.load %y[%before] : memref<?xi32>
      %old4 = memref.load %y[%i] : memref<?xi32>
      %new4 = arith.addi %old4, %sum : i32
      memref.store %new4, %y[%i] : memref<?xi32>
      acc.yield
    } attributes {seq = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: prefix-auto: a loop that is not independent runs in order, and once
// arg: dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>
// after: dense<[1, 3, 6, 10, 15, 21]> : tensor<6xi32>
func.func @kernel(%y: memref<?xi32>) {
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  acc.parallel {
    acc.loop control(%i : index) = (%c1 : index) to (%c6 : index) step (%c1 : index) {
      %before = arith.subi %i, %c1 : index
      %sum = memref.load %y[%before] : memref<?xi32>
      %old4 = memref.load %y[%i] : memref<?xi32>
      %new4 = arith.addi %old4, %sum : i32
      memref.store %new4, %y[%i] : memref<?xi32>
      acc.yield
    } attributes {auto_ = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: downwards: a negative step from an argument, with an inclusive bound
// arg: -3 : index
// arg: dense<0> : tensor<11xi32>
// after: dense<[0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]> : tensor<11xi32>
func.func @kernel(%step: index, %y: memref<?xi32>) {
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    acc.loop gang vector control(%i : index) = (%c10 : index) to (%c1 : index) step (%step : index) {
      %old2 = memref.load %y[%i] : memref<?xi32>
      %new2 = arith.addi %old2, %i1 : i32
      memref.store %new2, %y[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>], inclusiveUpperbound = array<i1: true>}
    acc.yield
  }
  return
}

// -----

// case: empty-ranges: two backward ranges do not multiply to a forward one
// arg: dense<5> : tensor<1xi32>
// after: dense<5> : tensor<1xi32>
func.func @kernel(%y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %i0 = arith.constant 0 : i32
  acc.parallel {
    acc.loop gang vector control(%i : index, %j : index) = (%c3, %c3 : index, index) to (%c0, %c1 : index, index) step (%c1, %c1 : index, index) {
      memref.store %i0, %y[%c0] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: collapse: two ranges with their own types, steps and kinds of bound
// arg: dense<0> : tensor<5x7xi32>
// after: dense<[[0, 0, 0, 0, 0, 0, 0], [1, 0, 0, 1, 0, 0, 1], [0, 0, 0, 0, 0, 0, 0], [1, 0, 0, 1, 0, 0, 1], [0, 0, 0, 0, 0, 0, 0]]> : tensor<5x7xi32>
func.func @kernel(%y: memref<?x?xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  %i3 = arith.constant 3 : i32
  %i6 = arith.constant 6 : i32
  acc.parallel {
    acc.loop gang worker vector control(%i : index, %j : i32) = (%c1, %i0 : index, i32) to (%c5, %i6 : index, i32) step (%c2, %i3 : index, i32) {
      %column = arith.index_cast %j : i32 to index
      %old3 = memref.load %y[%i, %column] : memref<?x?xi32>
      %new3 = arith.addi %old3, %i1 : i32
      memref.store %new3, %y[%i, %column] : memref<?x?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>], inclusiveUpperbound = array<i1: false, true>, collapse = [2], collapseDeviceType = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: container: the loop is an `scf.for` inside the `acc.loop`
// arg: dense<[0, 1, 2, 3, 4, 5, 6]> : tensor<7xi32>
// after: dense<[1, 1, 3, 3, 5, 5, 7]> : tensor<7xi32>
func.func @kernel(%y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    acc.loop gang vector {
      scf.for %i = %c0 to %c7 step %c2 {
        %old3 = memref.load %y[%i] : memref<?xi32>
        %new3 = arith.addi %old3, %i1 : i32
        memref.store %new3, %y[%i] : memref<?xi32>
      }
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: top-of-range: the last value is the largest `i32`
// arg: dense<0> : tensor<3xi32>
// after: dense<[2147483645, 2147483646, 2147483647]> : tensor<3xi32>
func.func @kernel(%y: memref<?xi32>) {
  %i1 = arith.constant 1 : i32
  %i2147483645 = arith.constant 2147483645 : i32
  %i2147483647 = arith.constant 2147483647 : i32
  acc.parallel {
    acc.loop gang vector control(%i : i32) = (%i2147483645 : i32) to (%i2147483647 : i32) step (%i1 : i32) {
      %offset = arith.subi %i, %i2147483645 : i32
      %at = arith.index_cast %offset : i32 to index
      %old4 = memref.load %y[%at] : memref<?xi32>
      %new4 = arith.addi %old4, %i : i32
      memref.store %new4, %y[%at] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>], inclusiveUpperbound = array<i1: true>}
    acc.yield
  }
  return
}

// -----

// case: wide-index: an index has 64 bits, as on the host
// arg: dense<0> : tensor<3xi64>
// after: dense<[0, 10000000000, 20000000000]> : tensor<3xi64>
func.func @kernel(%y: memref<?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c10000000000 = arith.constant 10000000000 : index
  acc.parallel {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c3 : index) step (%c1 : index) {
      %big = arith.muli %i, %c10000000000 : index
      %value = arith.index_cast %big : index to i64
      memref.store %value, %y[%i] : memref<?xi64>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: gang-scratch: lanes fill an array of their gang, one thread changes it, and other lanes read it
// arg: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// arg: dense<0> : tensor<5x7xi32>
// after: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// after: dense<[[6, 5, 4, 3, 2, 1, 100], [13, 12, 11, 10, 9, 8, 107], [20, 19, 18, 17, 16, 15, 114], [27, 26, 25, 24, 23, 22, 121], [34, 33, 32, 31, 30, 29, 128]]> : tensor<5x7xi32>
func.func @kernel(%x: memref<?x?xi32>, %y: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %i100 = arith.constant 100 : i32
  acc.parallel {
    acc.loop gang control(%row : index) = (%c0 : index) to (%c5 : index) step (%c1 : index) {
      %t = memref.alloca() : memref<7xi32>
      acc.loop vector control(%i : index) = (%c0 : index) to (%c7 : index) step (%c1 : index) {
        %value = memref.load %x[%row, %i] : memref<?x?xi32>
        memref.store %value, %t[%i] : memref<7xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      %old8 = memref.load %t[%c0] : memref<7xi32>
      %new8 = arith.addi %old8, %i100 : i32
      memref.store %new8, %t[%c0] : memref<7xi32>
      acc.loop vector control(%i : index) = (%c0 : index) to (%c7 : index) step (%c1 : index) {
        %mirror = arith.subi %c6, %i : index
        %value = memref.load %t[%mirror] : memref<7xi32>
        memref.store %value, %y[%row, %i] : memref<?x?xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: steps-in-time: a sequential loop around two vector loops
// arg: dense<[1, 0, 0, 0, 0]> : tensor<5xi32>
// arg: dense<0> : tensor<5xi32>
// after: dense<[1, 3, 3, 1, 0]> : tensor<5xi32>
// after: dense<[0, 1, 2, 1, 0]> : tensor<5xi32>
func.func @kernel(%x: memref<?xi32>, %t: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  acc.parallel {
    scf.for %time = %c0 to %c3 step %c1 {
      acc.loop vector control(%i : index) = (%c1 : index) to (%c5 : index) step (%c1 : index) {
        %before = arith.subi %i, %c1 : index
        %value = memref.load %x[%before] : memref<?xi32>
        memref.store %value, %t[%i] : memref<?xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.loop vector control(%i : index) = (%c1 : index) to (%c5 : index) step (%c1 : index) {
        %value = memref.load %t[%i] : memref<?xi32>
        %old10 = memref.load %x[%i] : memref<?xi32>
        %new10 = arith.addi %old10, %value : i32
        memref.store %new10, %x[%i] : memref<?xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
    }
    acc.yield
  }
  return
}

// -----

// case: single-with-result: one thread runs a branch that writes, and all get its result
// arg: dense<[1, 0, 1]> : tensor<3xi32>
// arg: dense<0> : tensor<3x4xi32>
// after: dense<0> : tensor<3xi32>
// after: dense<[[7, 7, 7, 7], [9, 9, 9, 9], [7, 7, 7, 7]]> : tensor<3x4xi32>
func.func @kernel(%flags: memref<?xi32>, %y: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %i0 = arith.constant 0 : i32
  %i7 = arith.constant 7 : i32
  %i9 = arith.constant 9 : i32
  acc.parallel {
    acc.loop gang control(%row : index) = (%c0 : index) to (%c3 : index) step (%c1 : index) {
      %flag = memref.load %flags[%row] : memref<?xi32>
      %is_set = arith.cmpi ne, %flag, %i0 : i32
      %value = scf.if %is_set -> i32 {
        memref.store %i0, %flags[%row] : memref<?xi32>
        scf.yield %i7 : i32
      } else {
        scf.yield %i9 : i32
      }
      acc.loop vector control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
        memref.store %value, %y[%row, %i] : memref<?x?xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: control-flow: a call, a while loop, a switch and a select
// arg: dense<[1, 2, 3, 6, 7]> : tensor<5xi32>
// after: dense<[100, 200, 7, 8, 16]> : tensor<5xi32>
func.func @collatz(%start: i32) -> i32 {
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  %i3 = arith.constant 3 : i32
  %last:2 = scf.while (%n = %start, %steps = %i0) : (i32, i32) -> (i32, i32) {
    %goes_on = arith.cmpi ne, %n, %i1 : i32
    scf.condition(%goes_on) %n, %steps : i32, i32
  } do {
  ^bb0(%n: i32, %steps: i32):
    %is_odd = arith.trunci %n : i32 to i1
    %half = arith.shrui %n, %i1 : i32
    %triple = arith.muli %n, %i3 : i32
    %up = arith.addi %triple, %i1 : i32
    %next = arith.select %is_odd, %up, %half : i32
    %more = arith.addi %steps, %i1 : i32
    scf.yield %next, %more : i32, i32
  }
  return %last#1 : i32
}
func.func @kernel(%y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %i100 = arith.constant 100 : i32
  %i200 = arith.constant 200 : i32
  acc.parallel {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c5 : index) step (%c1 : index) {
      %start = memref.load %y[%i] : memref<?xi32>
      %steps = func.call @collatz(%start) : (i32) -> i32
      %value = scf.index_switch %i -> i32
      case 0 {
        scf.yield %i100 : i32
      }
      case 1 {
        scf.yield %i200 : i32
      }
      default {
        scf.yield %steps : i32
      }
      memref.store %value, %y[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: number-types: narrow integers, booleans, halves and doubles, in memory and as arguments
// arg: -100 : i8
// arg: 0.1 : f64
// arg: true
// arg: dense<[-100, 5, 127]> : tensor<3xi8>
// arg: dense<[1.0, 2.0, 3.0]> : tensor<3xf64>
// arg: dense<[true, false, true]> : tensor<3xi1>
// arg: dense<[1.0, 2.5, -3.0]> : tensor<3xf16>
// after: dense<[56, -95, 27]> : tensor<3xi8>
// after: dense<[1.1, 2.1, 3.1]> : tensor<3xf64>
// after: dense<[false, true, false]> : tensor<3xi1>
// after: dense<[1.0, 6.25, 9.0]> : tensor<3xf16>
func.func @kernel(%a: i8, %b: f64, %on: i1, %p: memref<?xi8>, %q: memref<?xf64>, %r: memref<?xi1>, %h: memref<?xf16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  acc.parallel {
    %n = memref.dim %h, %c0 : memref<?xf16>
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%n : index) step (%c1 : index) {
      %old3 = memref.load %p[%i] : memref<?xi8>
      %new3 = arith.addi %old3, %a : i8
      memref.store %new3, %p[%i] : memref<?xi8>
      %old6 = memref.load %q[%i] : memref<?xf64>
      %new6 = arith.addf %old6, %b : f64
      memref.store %new6, %q[%i] : memref<?xf64>
      %old9 = memref.load %r[%i] : memref<?xi1>
      %new9 = arith.xori %old9, %on : i1
      memref.store %new9, %r[%i] : memref<?xi1>
      %half = memref.load %h[%i] : memref<?xf16>
      %old13 = memref.load %h[%i] : memref<?xf16>
      %new13 = arith.mulf %old13, %half : f16
      memref.store %new13, %h[%i] : memref<?xf16>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: views: a column that the host picks, and a transposed matrix
// arg: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// arg: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// after: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 10, 10, 11, 12, 13], [14, 15, 18, 17, 18, 19, 20], [21, 22, 26, 24, 25, 26, 27], [28, 29, 34, 31, 32, 33, 34]]> : tensor<5x7xi32>
// after: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
func.func @kernel(%x: memref<?x?xi32>, %z: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %rows = memref.dim %x, %c0 : memref<?x?xi32>
  %column = memref.subview %x[0, %c2] [%rows, 1] [1, 1] : memref<?x?xi32> to memref<?xi32, strided<[?], offset: ?>>
  acc.parallel {
    %t = memref.transpose %z (i, j) -> (j, i) : memref<?x?xi32> to memref<?x?xi32, strided<[1, ?]>>
    %n = memref.dim %column, %c0 : memref<?xi32, strided<[?], offset: ?>>
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%n : index) step (%c1 : index) {
      %value = memref.load %t[%i, %c0] : memref<?x?xi32, strided<[1, ?]>>
      %old7 = memref.load %column[%i] : memref<?xi32, strided<[?], offset: ?>>
      %new7 = arith.addi %old7, %value : i32
      memref.store %new7, %column[%i] : memref<?xi32, strided<[?], offset: ?>>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: reshapes: a matrix as a row, and that as another matrix
// arg: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// arg: dense<0> : tensor<3xi32>
// after: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// after: dense<[2, 4, 6]> : tensor<3xi32>
func.func @kernel(%x: memref<2x3xi32>, %y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  acc.parallel {
    %row = memref.collapse_shape %x [[0, 1]] : memref<2x3xi32> into memref<6xi32>
    %pairs = memref.expand_shape %row [[0, 1]] output_shape [3, 2] : memref<6xi32> into memref<3x2xi32>
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c3 : index) step (%c1 : index) {
      %value = memref.load %pairs[%i, %c1] : memref<3x2xi32>
      memref.store %value, %y[%i] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}
