// case: small: an access outside function or workgroup memory stays in its array
// arg: 100000000 : index
// arg: -1 : index
// arg: -9223372036854775808 : index
// arg: 64 : index
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<[3, 3, 3, 3]> : tensor<4xi32>
func.func @kernel(%far: index, %before: index, %lowest: index, %n: index, %out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c1000000 = arith.constant 1000000 : index
  %i1 = arith.constant 1 : i32
  %i2 = arith.constant 2 : i32
  %i9 = arith.constant 9 : i32
  %ones = arith.constant dense<1> : vector<4xi32>
  %all = arith.constant dense<true> : vector<4xi1>
  %offsets = arith.constant dense<[-2000000000, 70000, 2000000000, -1]> : vector<4xi32>
  acc.parallel {
    acc.loop gang control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %gang = memref.alloca() : memref<64xi32>
      memref.store %i1, %gang[%c0] : memref<64xi32>
      memref.store %i9, %gang[%far] : memref<64xi32>
      memref.store %i9, %gang[%n] : memref<64xi32>
      memref.store %i9, %gang[%c1000000] : memref<64xi32>
      acc.loop vector control(%j : index) = (%c0 : index) to (%c3 : index) step (%c1 : index) {
        %own = memref.alloca() : memref<64xi32>
        memref.store %i2, %own[%c0] : memref<64xi32>
        memref.store %i9, %own[%before] : memref<64xi32>
        memref.store %i9, %own[%n] : memref<64xi32>
        %stray = memref.load %own[%lowest] : memref<64xi32>
        memref.store %stray, %own[%far] : memref<64xi32>
        %was = memref.atomic_rmw addi %i1, %gang[%far] : (i32, memref<64xi32>) -> i32
        vector.store %ones, %own[%far] : memref<64xi32>, vector<4xi32>
        vector.scatter %own[%c0] [%offsets], %all, %ones : memref<64xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
        %changed = vector.insert %was, %ones[%far] : i32 into vector<4xi32>
        %lane = vector.extract %changed[%before] : i32 from vector<4xi32>
        memref.store %lane, %own[%c1] : memref<64xi32>
        %x = memref.load %own[%c0] : memref<64xi32>
        %y = memref.load %gang[%c0] : memref<64xi32>
        %sum = arith.addi %x, %y : i32
        memref.store %sum, %out[%i] : memref<4xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: in-a-buffer: an access outside a slice reaches no other thread's
// arg: 100000000 : index
// arg: -1 : index
// arg: -9223372036854775808 : index
// arg: 64 : index
// arg: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<[3, 3, 3, 3]> : tensor<4xi32>
func.func @kernel(%far: index, %before: index, %lowest: index, %n: index, %out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c1000000 = arith.constant 1000000 : index
  %i1 = arith.constant 1 : i32
  %i2 = arith.constant 2 : i32
  %i9 = arith.constant 9 : i32
  %ones = arith.constant dense<1> : vector<4xi32>
  %all = arith.constant dense<true> : vector<4xi1>
  %offsets = arith.constant dense<[-2000000000, 70000, 2000000000, -1]> : vector<4xi32>
  acc.parallel {
    acc.loop gang control(%i : index) = (%c0 : index) to (%c4 : index) step (%c1 : index) {
      %gang = memref.alloca(%n) : memref<?xi32>
      memref.store %i1, %gang[%c0] : memref<?xi32>
      memref.store %i9, %gang[%far] : memref<?xi32>
      memref.store %i9, %gang[%n] : memref<?xi32>
      memref.store %i9, %gang[%c1000000] : memref<?xi32>
      acc.loop vector control(%j : index) = (%c0 : index) to (%c3 : index) step (%c1 : index) {
        %own = memref.alloca(%n) : memref<?xi32>
        memref.store %i2, %own[%c0] : memref<?xi32>
        memref.store %i9, %own[%before] : memref<?xi32>
        memref.store %i9, %own[%n] : memref<?xi32>
        %stray = memref.load %own[%lowest] : memref<?xi32>
        memref.store %stray, %own[%far] : memref<?xi32>
        %was = memref.atomic_rmw addi %i1, %gang[%far] : (i32, memref<?xi32>) -> i32
        vector.store %ones, %own[%far] : memref<?xi32>, vector<4xi32>
        vector.scatter %own[%c0] [%offsets], %all, %ones : memref<?xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
        %changed = vector.insert %was, %ones[%far] : i32 into vector<4xi32>
        %lane = vector.extract %changed[%before] : i32 from vector<4xi32>
        memref.store %lane, %own[%c1] : memref<?xi32>
        %x = memref.load %own[%c0] : memref<?xi32>
        %y = memref.load %gang[%c0] : memref<?xi32>
        %sum = arith.addi %x, %y : i32
        memref.store %sum, %out[%i] : memref<4xi32>
        acc.yield
      } attributes {independent = [#acc.device_type<none>]}
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

// -----

// case: of-the-host: an access outside a buffer reaches no other
// arg: 100000000 : index
// arg: -1 : index
// arg: dense<0> : tensor<4xi32>
// arg: dense<[5]> : tensor<1xi32>
// after: dense<[0, 0, 0, 0]> : tensor<4xi32>
// after: dense<[6]> : tensor<1xi32>
func.func @kernel(%far: index, %before: index, %a: memref<4xi32>, %b: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %i1 = arith.constant 1 : i32
  %i9 = arith.constant 9 : i32
  %d = acc.copyin varPtr(%a : memref<4xi32>) -> memref<4xi32>
  acc.serial dataOperands(%d : memref<4xi32>) {
    memref.store %i9, %d[%far] : memref<4xi32>
    %stray = memref.load %d[%before] : memref<4xi32>
    memref.store %stray, %d[%before] : memref<4xi32>
    %was = memref.atomic_rmw addi %i1, %d[%far] : (i32, memref<4xi32>) -> i32
    %old = memref.load %b[%c0] : memref<1xi32>
    %new = arith.addi %old, %i1 : i32
    memref.store %new, %b[%c0] : memref<1xi32>
    acc.yield
  }
  acc.delete accPtr(%d : memref<4xi32>)
  return
}
