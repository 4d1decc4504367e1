// case: integers: each update that is one instruction, and one that only looks like one
// arg: dense<[0, 5, -9, 9, 9, -9, 0, -1, 0, 7]> : tensor<10xi32>
// after: dense<[-660, 665, 36, -3, -1, 0, -1, 0, -40, 7]> : tensor<10xi32>
func.func @kernel(%y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %c9 = arith.constant 9 : index
  %c40 = arith.constant 40 : index
  %i1 = arith.constant 1 : i32
  %i3 = arith.constant 3 : i32
  acc.parallel {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c40 : index) step (%c1 : index) {
      %number = arith.index_cast %i : index to i32
      %v = arith.subi %number, %i3 : i32
      %y0 = memref.subview %y[%c0] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
      acc.atomic.update %y0 : memref<i32, strided<[], offset: ?>> {
      ^bb0(%was: i32):
        %now = arith.subi %was, %v : i32
        acc.yield %now : i32
      }
      %y1 = memref.subview %y[%c1] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
      acc.atomic.update %y1 : memref<i32, strided<[], offset: ?>> {
      ^bb0(%was: i32):
        %now = arith.addi %v, %was : i32
        acc.yield %now : i32
      }
      %y2 = memref.subview %y[%c2] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
      acc.atomic.update %y2 : memref<i32, strided<[], offset: ?>> {
      ^bb0(%was: i32):
        %now = arith.maxsi %was, %v : i32
        acc.yield %now : i32
      }
      %y3 = memref.subview %y[%c3] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
      acc.atomic.update %y3 : memref<i32, strided<[], offset: ?>> {
      ^bb0(%was: i32):
        %now = arith.minsi %was, %v : i32
        acc.yield %now : i32
      }
      %y4 = memref.subview %y[%c4] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
      acc.atomic.update %y4 : memref<i32, strided<[], offset: ?>> {
      ^bb0(%was: i32):
        %now = arith.maxui %was, %v : i32
        acc.yield %now : i32
      }
      %y5 = memref.subview %y[%c5] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
      acc.atomic.update %y5 : memref<i32, strided<[], offset: ?>> {
      ^bb0(%was: i32):
        %now = arith.minui %was, %v : i32
        acc.yield %now : i32
      }
      %y6 = memref.subview %y[%c6] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
      acc.atomic.update %y6 : memref<i32, strided<[], offset: ?>> {
      ^bb0(%was: i32):
        %now = arith.ori %was, %v : i32
        acc.yield %now : i32
      }
      %y7 = memref.subview %y[%c7] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
      acc.atomic.update %y7 : memref<i32, strided<[], offset: ?>> {
      ^bb0(%was: i32):
        %now = arith.andi %was, %v : i32
        acc.yield %now : i32
      }
      %y8 = memref.subview %y[%c8] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
      acc.atomic.update %y8 : memref<i32, strided<[], offset: ?>> {
      ^bb0(%was: i32):
        %now = arith.xori %was, %v : i32
        acc.yield %now : i32
      }
      %y9 = memref.subview %y[%c9] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
      acc.atomic.update %y9 : memref<i32, strided<[], offset: ?>> {
      ^bb0(%was: i32):
        %now = arith.subi %i1, %was : i32
        acc.yield %now : i32
      }
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: floats: updates of a matrix by compare-exchange
// arg: dense<[[0.5, -1.0], [0.0, 0.0]]> : tensor<2x2xf32>
// after: dense<[[780.5, 39.0], [40.0, 0.0]]> : tensor<2x2xf32>
func.func @kernel(%y: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c40 = arith.constant 40 : index
  acc.parallel {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c40 : index) step (%c1 : index) {
      %number = arith.index_cast %i : index to i32
      %v = arith.sitofp %number : i32 to f32
      %sum = memref.subview %y[%c0, %c0] [1, 1] [1, 1] : memref<?x?xf32> to memref<f32, strided<[], offset: ?>>
      acc.atomic.update %sum : memref<f32, strided<[], offset: ?>> {
      ^bb0(%was: f32):
        %now = arith.addf %was, %v : f32
        acc.yield %now : f32
      }
      %most = memref.subview %y[%c0, %c1] [1, 1] [1, 1] : memref<?x?xf32> to memref<f32, strided<[], offset: ?>>
      acc.atomic.update %most : memref<f32, strided<[], offset: ?>> {
      ^bb0(%was: f32):
        %now = arith.maximumf %was, %v : f32
        acc.yield %now : f32
      }
      %one = arith.constant 1.0 : f32
      %old = memref.atomic_rmw addf %one, %y[%c1, %c0] : (f32, memref<?x?xf32>) -> f32
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: capture-old: each iteration draws a ticket of its own
// arg: dense<0> : tensor<i32>
// arg: dense<0> : tensor<21xi32>
// after: dense<20> : tensor<i32>
// after: dense<[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0]> : tensor<21xi32>
func.func @kernel(%counter: memref<i32>, %seen: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %i1 = arith.constant 1 : i32
  %next = acc.copyin varPtr(%counter : memref<i32>) -> memref<i32>
  acc.parallel dataOperands(%next : memref<i32>) {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c20 : index) step (%c1 : index) {
      %mine = memref.alloca() : memref<i32>
      acc.atomic.capture {
        acc.atomic.read %mine = %next : memref<i32>, memref<i32>, i32
        acc.atomic.update %next : memref<i32> {
        ^bb0(%was: i32):
          %now = arith.addi %was, %i1 : i32
          acc.yield %now : i32
        }
      }
      %ticket = memref.load %mine[] : memref<i32>
      %at = arith.index_cast %ticket : i32 to index
      %old14 = memref.load %seen[%at] : memref<?xi32>
      %new14 = arith.addi %old14, %i1 : i32
      memref.store %new14, %seen[%at] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  acc.copyout accPtr(%next : memref<i32>) to varPtr(%counter : memref<i32>)
  return
}

// -----

// case: capture-new: each iteration draws a ticket of its own
// arg: dense<0> : tensor<i32>
// arg: dense<0> : tensor<21xi32>
// after: dense<20> : tensor<i32>
// after: dense<[0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]> : tensor<21xi32>
func.func @kernel(%counter: memref<i32>, %seen: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %i1 = arith.constant 1 : i32
  %next = acc.copyin varPtr(%counter : memref<i32>) -> memref<i32>
  acc.parallel dataOperands(%next : memref<i32>) {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c20 : index) step (%c1 : index) {
      %mine = memref.alloca() : memref<i32>
      acc.atomic.capture {
        acc.atomic.update %next : memref<i32> {
        ^bb0(%was: i32):
          %now = arith.addi %was, %i1 : i32
          acc.yield %now : i32
        }
        acc.atomic.read %mine = %next : memref<i32>, memref<i32>, i32
      }
      %ticket = memref.load %mine[] : memref<i32>
      %at = arith.index_cast %ticket : i32 to index
      %old14 = memref.load %seen[%at] : memref<?xi32>
      %new14 = arith.addi %old14, %i1 : i32
      memref.store %new14, %seen[%at] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  acc.copyout accPtr(%next : memref<i32>) to varPtr(%counter : memref<i32>)
  return
}

// -----

// case: exchange: one iteration sees the first value; a read and a write
// arg: dense<[5, 0, 0, 8]> : tensor<4xi32>
// after: dense<[1, 24, 8, 8]> : tensor<4xi32>
func.func @kernel(%y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c20 = arith.constant 20 : index
  %i1 = arith.constant 1 : i32
  acc.parallel {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%c20 : index) step (%c1 : index) {
      %mine = memref.alloca() : memref<i32>
      %flag = memref.subview %y[%c0] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
      acc.atomic.capture {
        acc.atomic.read %mine = %flag : memref<i32>, memref<i32, strided<[], offset: ?>>, i32
        acc.atomic.write %flag = %i1 : memref<i32, strided<[], offset: ?>>, i32
      }
      %seen = memref.load %mine[] : memref<i32>
      %sum = memref.subview %y[%c1] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
      acc.atomic.update %sum : memref<i32, strided<[], offset: ?>> {
      ^bb0(%was: i32):
        %now = arith.addi %was, %seen : i32
        acc.yield %now : i32
      }
      %from = memref.subview %y[%c3] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
      acc.atomic.read %mine = %from : memref<i32>, memref<i32, strided<[], offset: ?>>, i32
      %read = memref.load %mine[] : memref<i32>
      %to = memref.subview %y[%c2] [1] [1] : memref<?xi32> to memref<i32, strided<[], offset: ?>>
      acc.atomic.write %to = %read : memref<i32, strided<[], offset: ?>>, i32
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: in-a-gang: lanes count in a variable of their gang
// arg: dense<0> : tensor<4xi32>
// after: dense<[0, 1, 2, 3]> : tensor<4xi32>
func.func @kernel(%y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  acc.parallel {
    acc.loop gang control(%row : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %count = memref.alloca() : memref<i32>
      memref.store %i0, %count[] : memref<i32>
      acc.loop vector control(%i : index) = (%c0 : index) to (%row : index) step (%c1 : index) {
        acc.atomic.update %count : memref<i32> {
        ^bb0(%was: i32):
          %now = arith.addi %was, %i1 : i32
          acc.yield %now : i32
        }
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      %total = memref.load %count[] : memref<i32>
      memref.store %total, %y[%row] : memref<?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}
