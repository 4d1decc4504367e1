// case: masked-1: a tail of a vector of 1, with a value that the host broadcasts
// arg: 19 : index
// arg: 3 : i32
// arg: dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21]> : tensor<22xi32>
// after: dense<[0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45, 48, 51, 54, 19, 20, 21]> : tensor<22xi32>
func.func @kernel(%n: index, %a: i32, %y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i0 = arith.constant 0 : i32
  %factors = vector.broadcast %a : i32 to vector<1xi32>
  acc.parallel {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%n : index) step (%c1 : index) {
      %left = arith.subi %n, %i : index
      %mask = vector.create_mask %left : vector<1xi1>
      %v = vector.mask %mask { vector.transfer_read %y[%i], %i0 {in_bounds = [true]} : memref<?xi32>, vector<1xi32> } : vector<1xi1> -> vector<1xi32>
      %w = arith.muli %v, %factors : vector<1xi32>
      vector.mask %mask { vector.transfer_write %w, %y[%i] {in_bounds = [true]} : vector<1xi32>, memref<?xi32> } : vector<1xi1>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: masked-7: a tail of a vector of 7, with a value that the host broadcasts
// arg: 19 : index
// arg: 3 : i32
// arg: dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21]> : tensor<22xi32>
// after: dense<[0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45, 48, 51, 54, 19, 20, 21]> : tensor<22xi32>
func.func @kernel(%n: index, %a: i32, %y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %i0 = arith.constant 0 : i32
  %factors = vector.broadcast %a : i32 to vector<7xi32>
  acc.parallel {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%n : index) step (%c7 : index) {
      %left = arith.subi %n, %i : index
      %mask = vector.create_mask %left : vector<7xi1>
      %v = vector.mask %mask { vector.transfer_read %y[%i], %i0 {in_bounds = [true]} : memref<?xi32>, vector<7xi32> } : vector<7xi1> -> vector<7xi32>
      %w = arith.muli %v, %factors : vector<7xi32>
      vector.mask %mask { vector.transfer_write %w, %y[%i] {in_bounds = [true]} : vector<7xi32>, memref<?xi32> } : vector<7xi1>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: masked-16: a tail of a vector of 16, with a value that the host broadcasts
// arg: 19 : index
// arg: 3 : i32
// arg: dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21]> : tensor<22xi32>
// after: dense<[0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45, 48, 51, 54, 19, 20, 21]> : tensor<22xi32>
func.func @kernel(%n: index, %a: i32, %y: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %i0 = arith.constant 0 : i32
  %factors = vector.broadcast %a : i32 to vector<16xi32>
  acc.parallel {
    acc.loop gang vector control(%i : index) = (%c0 : index) to (%n : index) step (%c16 : index) {
      %left = arith.subi %n, %i : index
      %mask = vector.create_mask %left : vector<16xi1>
      %v = vector.mask %mask { vector.transfer_read %y[%i], %i0 {in_bounds = [true]} : memref<?xi32>, vector<16xi32> } : vector<16xi1> -> vector<16xi32>
      %w = arith.muli %v, %factors : vector<16xi32>
      vector.mask %mask { vector.transfer_write %w, %y[%i] {in_bounds = [true]} : vector<16xi32>, memref<?xi32> } : vector<16xi1>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: masked-sum: lanes that are off add nothing, whatever they hold
// arg: dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]> : tensor<13xi32>
// arg: dense<0> : tensor<i32>
// after: dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]> : tensor<13xi32>
// after: dense<55> : tensor<i32>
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
func.func @kernel(%x: memref<?xi32>, %s: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c10 = arith.constant 10 : index
  %i99 = arith.constant 99 : i32
  acc.parallel {
    %part = acc.reduction varPtr(%s : memref<i32>) recipe(@sum) -> memref<i32>
    acc.loop gang vector reduction(%part : memref<i32>) control(%i : index) = (%c0 : index) to (%c10 : index) step (%c8 : index) {
      %left = arith.subi %c10, %i : index
      %mask = vector.create_mask %left : vector<8xi1>
      %v = vector.transfer_read %x[%i], %i99 : memref<?xi32>, vector<8xi32>
      %sum = vector.mask %mask { vector.reduction <add>, %v : vector<8xi32> into i32 } : vector<8xi1> -> i32
      %old7 = memref.load %part[] : memref<i32>
      %new7 = arith.addi %old7, %sum : i32
      memref.store %new7, %part[] : memref<i32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: tiles: a transposed read under a mask, and tiles that overhang the edge
// arg: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// arg: dense<0> : tensor<7x5xi32>
// after: dense<[[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 32, 33, 34]]> : tensor<5x7xi32>
// after: dense<[[0, 7, 14, 21, 28], [1, 8, 15, 22, 29], [99, 99, 99, 99, 99], [3, 10, 17, 24, 31], [4, 11, 18, 25, 32], [99, 99, 99, 99, 99], [6, 13, 20, 27, 34]]> : tensor<7x5xi32>
func.func @kernel(%x: memref<?x?xi32>, %y: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  %i99 = arith.constant 99 : i32
  acc.parallel {
    acc.loop gang vector control(%i : index, %j : index) = (%c0, %c0 : index, index) to (%c5, %c7 : index, index) step (%c2, %c3 : index, index) {
      %mask = vector.constant_mask [2, 2] : vector<2x3xi1>
      %v = vector.transfer_read %x[%i, %j], %i99, %mask {permutation_map = affine_map<(r, c) -> (c, r)>} : memref<?x?xi32>, vector<3x2xi32>
      vector.transfer_write %v, %y[%j, %i] : vector<3x2xi32>, memref<?x?xi32>
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}
