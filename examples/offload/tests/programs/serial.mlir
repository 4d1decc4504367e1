// case: masked-memory: each op with a mask leaves the lanes that are off alone
// arg: dense<[10, 11, 12, 13, 14, 15, 16, 17]> : tensor<8xi32>
// arg: dense<0> : tensor<6x5xi32>
// after: dense<[10, 11, 12, 13, 14, 15, 16, 17]> : tensor<8xi32>
// after: dense<[[11, -1, 13, 14, -1], [15, -1, 11, 12, -1], [11, -1, 12, 13, -1], [1, 0, 3, 4, 0], [0, 3, 4, 0, 1], [1, 3, 4, 0, 0]]> : tensor<6x5xi32>
func.func @kernel(%x: memref<?xi32>, %y: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  acc.serial {
    %mask = arith.constant dense<[true, false, true, true, false]> : vector<5xi1>
    %other = arith.constant dense<-1> : vector<5xi32>
    %offsets = arith.constant dense<[4, 1000000, 0, 1, -1000000]> : vector<5xi32>
    %places = arith.constant dense<[4, 0, 1, 2, 3]> : vector<5xindex>
    %values = arith.constant dense<[1, 2, 3, 4, 5]> : vector<5xi32>
    %loaded = vector.maskedload %x[%c1], %mask, %other : memref<?xi32>, vector<5xi1>, vector<5xi32> into vector<5xi32>
    %gathered = vector.gather %x[%c1] [%offsets], %mask, %other : memref<?xi32>, vector<5xi32>, vector<5xi1>, vector<5xi32> into vector<5xi32>
    %expanded = vector.expandload %x[%c1], %mask, %other : memref<?xi32>, vector<5xi1>, vector<5xi32> into vector<5xi32>
    vector.store %loaded, %y[%c0, %c0] : memref<?x?xi32>, vector<5xi32>
    vector.store %gathered, %y[%c1, %c0] : memref<?x?xi32>, vector<5xi32>
    vector.store %expanded, %y[%c2, %c0] : memref<?x?xi32>, vector<5xi32>
    vector.maskedstore %y[%c3, %c0], %mask, %values : memref<?x?xi32>, vector<5xi1>, vector<5xi32>
    vector.scatter %y[%c4, %c0] [%places], %mask, %values : memref<?x?xi32>, vector<5xindex>, vector<5xi1>, vector<5xi32>
    vector.compressstore %y[%c5, %c0], %mask, %values : memref<?x?xi32>, vector<5xi1>, vector<5xi32>
    acc.yield
  }
  return
}

// -----

// case: lanes: the ops that move and combine lanes
// arg: 4 : index
// arg: dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>
// arg: dense<0> : tensor<10x6xi32>
// after: dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>
// after: dense<[[1, 4, 2, 5, 3, 6], [4, 5, 6, 1, 2, 3], [6, 1, 6, 1, 5, 2], [1, 2, 3, 4, 2, 3], [1, 2, 3, 4, 9, 6], [1, 3, 5, 2, 4, 6], [0, 5, 10, 15, 20, 25], [7, 17, 7, 17, 7, 17], [1, 2, 3, 2, 4, 6], [15, 34, 35, 81, 0, 0]]> : tensor<10x6xi32>
func.func @kernel(%at: index, %x: memref<?xi32>, %y: memref<?x?xi32>) {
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
  %i9 = arith.constant 9 : i32
  acc.serial {
    %v = vector.load %x[%c0] : memref<?xi32>, vector<6xi32>
    %m = vector.shape_cast %v : vector<6xi32> to vector<2x3xi32>
    %t = vector.transpose %m, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
    %r0 = vector.shape_cast %t : vector<3x2xi32> to vector<6xi32>
    %swapped = vector.shuffle %m, %m [3, 0] : vector<2x3xi32>, vector<2x3xi32>
    %r1 = vector.shape_cast %swapped : vector<2x3xi32> to vector<6xi32>
    %ends = vector.shuffle %v, %v [5, 5, 4] : vector<6xi32>, vector<6xi32>
    %starts = vector.shuffle %v, %v [0, 6, 1] : vector<6xi32>, vector<6xi32>
    %r2 = vector.interleave %ends, %starts : vector<3xi32> -> vector<6xi32>
    %pair = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<6xi32> to vector<2xi32>
    %r3 = vector.insert_strided_slice %pair, %v {offsets = [4], strides = [1]} : vector<2xi32> into vector<6xi32>
    %r4 = vector.insert %i9, %v[%at] : i32 into vector<6xi32>
    %even, %odd = vector.deinterleave %v : vector<6xi32> -> vector<3xi32>
    %r5 = vector.shuffle %even, %odd [0, 1, 2, 3, 4, 5] : vector<3xi32>, vector<3xi32>
    %five = vector.extract %v[%at] : i32 from vector<6xi32>
    %fives = vector.broadcast %five : i32 to vector<6xi32>
    %steps = vector.step : vector<6xindex>
    %numbers = arith.index_cast %steps : vector<6xindex> to vector<6xi32>
    %r6 = arith.muli %numbers, %fives : vector<6xi32>
    %low = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<6xi32> to vector<2xi32>
    %sums = vector.multi_reduction <add>, %m, %low [1] : vector<2x3xi32> to vector<2xi32>
    %thrice = vector.broadcast %sums : vector<2xi32> to vector<3x2xi32>
    %r7 = vector.shape_cast %thrice : vector<3x2xi32> to vector<6xi32>
    %top = vector.extract %m[0] : vector<3xi32> from vector<2x3xi32>
    %outer = vector.outerproduct %low, %top : vector<2xi32>, vector<3xi32>
    %r8 = vector.shape_cast %outer : vector<2x3xi32> to vector<6xi32>
    %acc = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
    %product = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %m, %t, %acc : vector<2x3xi32>, vector<3x2xi32> into vector<2x2xi32>
    %r9 = vector.shape_cast %product : vector<2x2xi32> to vector<4xi32>
    vector.store %r0, %y[%c0, %c0] : memref<?x?xi32>, vector<6xi32>
    vector.store %r1, %y[%c1, %c0] : memref<?x?xi32>, vector<6xi32>
    vector.store %r2, %y[%c2, %c0] : memref<?x?xi32>, vector<6xi32>
    vector.store %r3, %y[%c3, %c0] : memref<?x?xi32>, vector<6xi32>
    vector.store %r4, %y[%c4, %c0] : memref<?x?xi32>, vector<6xi32>
    vector.store %r5, %y[%c5, %c0] : memref<?x?xi32>, vector<6xi32>
    vector.store %r6, %y[%c6, %c0] : memref<?x?xi32>, vector<6xi32>
    vector.store %r7, %y[%c7, %c0] : memref<?x?xi32>, vector<6xi32>
    vector.store %r8, %y[%c8, %c0] : memref<?x?xi32>, vector<6xi32>
    vector.store %r9, %y[%c9, %c0] : memref<?x?xi32>, vector<4xi32>
    acc.yield
  }
  return
}

// -----

// case: rounding: each float operation rounds, so the driver must not cancel a term
// arg: dense<[100000000.0, 1.0, 7.0]> : tensor<3xf32>
// after: dense<[100000000.0, 1.0, 0.0]> : tensor<3xf32>
func.func @kernel(%x: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  acc.serial {
    %a = memref.load %x[%c0] : memref<?xf32>
    %b = memref.load %x[%c1] : memref<?xf32>
    %sum = arith.addf %a, %b : f32
    %lost = arith.subf %sum, %a : f32
    memref.store %lost, %x[%c2] : memref<?xf32>
    acc.yield
  }
  return
}
