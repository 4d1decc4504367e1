// flags: --canonicalize --cse
// unlike mlir-opt: it rewrites to other forms, and some of them wrongly

// case: splats: no splat is written out
func.func @f(%n: index) -> (vector<2x1000000xf32>, vector<1000000x1000000xf32>, vector<500000xi64>, vector<[4]xf32>) {
  %a = arith.constant dense<1.5> : vector<1000000x1000000xf32>
  %b = arith.constant dense<2.5> : vector<1000000x1000000xf32>
  %x = arith.constant 2.0 : f32
  %0 = vector.transpose %a, [1, 0] : vector<1000000x1000000xf32> to vector<1000000x1000000xf32>
  %1 = vector.shuffle %0, %b [0, 1000000] : vector<1000000x1000000xf32>, vector<1000000x1000000xf32>
  %2 = vector.insert %x, %a[0, 0] : f32 into vector<1000000x1000000xf32>
  %3 = vector.extract %a[%n] : vector<1000000xf32> from vector<1000000x1000000xf32>
  %4 = vector.bitcast %3 : vector<1000000xf32> to vector<500000xi64>
  %5 = vector.broadcast %x : f32 to vector<[4]xf32>
  return %1, %2, %4, %5 : vector<2x1000000xf32>, vector<1000000x1000000xf32>, vector<500000xi64>, vector<[4]xf32>
}

// -----

// case: constants: lanes of constants are moved
func.func @f() -> (vector<2xf32>, vector<2xf32>, vector<2x3xf32>, index) {
  %a = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : vector<2x3xf32>
  %one = arith.constant 1 : index
  %0 = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %1 = vector.extract %0[%one] : vector<2xf32> from vector<3x2xf32>
  %2:2 = vector.to_elements %1 : vector<2xf32>
  %3 = vector.from_elements %2#1, %2#0 : vector<2xf32>
  %4 = vector.fma %1, %3, %3 : vector<2xf32>
  %5 = vector.insert %2#0, %4[%one] : f32 into vector<2xf32>
  %6 = vector.insert_strided_slice %4, %a {offsets = [1, 1], strides = [1]} : vector<2xf32> into vector<2x3xf32>
  %steps = vector.step : vector<[4]xindex>
  %7 = vector.extract %steps[3] : index from vector<[4]xindex>
  return %4, %5, %6, %7 : vector<2xf32>, vector<2xf32>, vector<2x3xf32>, index
}

// -----

// case: poison: poison positions and operands
func.func @f(%v4: vector<4xf32>, %f: f32) -> (f32, vector<2xf32>, vector<4xf32>, vector<4xf32>) {
  %u = ub.poison : vector<4xf32>
  %0 = vector.extract %v4[-1] : f32 from vector<4xf32>
  %1 = vector.shuffle %u, %v4 [0, -1] : vector<4xf32>, vector<4xf32>
  %2 = vector.shuffle %u, %v4 [4, 0, 6, -1] : vector<4xf32>, vector<4xf32>
  %3 = vector.insert %f, %v4[-1] : f32 into vector<4xf32>
  return %0, %1, %2, %3 : f32, vector<2xf32>, vector<4xf32>, vector<4xf32>
}

// -----

// case: cast-chains: chains shrink, and round trips go
func.func @f(%v4: vector<4xf32>, %v2x3x4: vector<2x3x4xf32>, %vs1x4: vector<[1]x4xf32>) -> (vector<2x3x4xf32>, vector<4x2x3xf32>, vector<4x[1]xf32>) {
  %0 = vector.bitcast %v4 : vector<4xf32> to vector<2xf64>
  %1 = vector.bitcast %0 : vector<2xf64> to vector<4xf32>
  %2 = vector.shape_cast %1 : vector<4xf32> to vector<1x4xf32>
  %3 = vector.broadcast %2 : vector<1x4xf32> to vector<3x4xf32>
  %4 = vector.broadcast %3 : vector<3x4xf32> to vector<2x3x4xf32>
  %5 = vector.transpose %v2x3x4, [1, 2, 0] : vector<2x3x4xf32> to vector<3x4x2xf32>
  %6 = vector.transpose %5, [1, 2, 0] : vector<3x4x2xf32> to vector<4x2x3xf32>
  %7 = vector.transpose %vs1x4, [1, 0] : vector<[1]x4xf32> to vector<4x[1]xf32>
  return %4, %6, %7 : vector<2x3x4xf32>, vector<4x2x3xf32>, vector<4x[1]xf32>
}

// -----

// case: elements: inserts that fill a vector, and lanes that stay where they were
func.func @f(%f: f32, %v2: vector<2xf32>, %g: f32, %v4: vector<4xf32>, %n: index, %vs4: vector<[4]xf32>) -> (vector<2xf32>, vector<2x2xf32>, vector<4xf32>, vector<2xf32>) {
  %0 = vector.insert %f, %v2[1] : f32 into vector<2xf32>
  %1 = vector.insert %g, %0[0] : f32 into vector<2xf32>
  %2:4 = vector.to_elements %v4 : vector<4xf32>
  %3 = vector.from_elements %2#0, %2#1, %2#2, %2#3 : vector<2x2xf32>
  %4 = vector.extract %v4[%n] : f32 from vector<4xf32>
  %5 = vector.insert %f, %v4[%n] : f32 into vector<4xf32>
  %6 = vector.insert %4, %5[%n] : f32 into vector<4xf32>
  %7 = vector.scalable.insert %v2, %vs4[2] : vector<2xf32> into vector<[4]xf32>
  %8 = vector.scalable.extract %7[2] : vector<2xf32> from vector<[4]xf32>
  return %1, %3, %6, %8 : vector<2xf32>, vector<2x2xf32>, vector<4xf32>, vector<2xf32>
}

// -----

// case: shuffles: kinds that have a simpler op, and lookalikes that have none
func.func @f(%v4: vector<4xf32>, %v2: vector<2xf32>, %w4: vector<4xf32>, %v3: vector<3xf32>, %w3: vector<3xf32>, %v0d: vector<f32>, %w0d: vector<f32>) -> (vector<2xf32>, vector<2xf32>, vector<4xf32>, vector<2xf32>, vector<6xf32>, vector<1xf32>, vector<3xf32>, vector<4xf32>) {
  %0 = vector.shuffle %v4, %v2 [4, -1] : vector<4xf32>, vector<2xf32>
  %1 = vector.shuffle %v4, %w4 [5, 6] : vector<4xf32>, vector<4xf32>
  %2 = vector.shuffle %v4, %w4 [4, 4, -1, 4] : vector<4xf32>, vector<4xf32>
  %3 = vector.shuffle %v4, %w4 [1, 3] : vector<4xf32>, vector<4xf32>
  %4 = vector.shuffle %v3, %w3 [3, 0, 4, -1, 5, 2] : vector<3xf32>, vector<3xf32>
  %5 = vector.shuffle %v0d, %w0d [1] : vector<f32>, vector<f32>
  %6 = vector.shuffle %v4, %w4 [-1, 0, 2] : vector<4xf32>, vector<4xf32>
  %7 = vector.shuffle %v2, %v3 [0, 2, 1, 3] : vector<2xf32>, vector<3xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7 : vector<2xf32>, vector<2xf32>, vector<4xf32>, vector<2xf32>, vector<6xf32>, vector<1xf32>, vector<3xf32>, vector<4xf32>
}

// -----

// case: reductions: a reduction with nothing to reduce keeps its accumulator and its mask
func.func @f(%i2: vector<2xi32>, %j2: vector<2xi32>, %v2x1: vector<2x1xf32>, %v2: vector<2xf32>, %v0d: vector<f32>, %f: f32, %m1: vector<1xi1>, %i1: vector<1xi32>, %vs1: vector<[1]xf32>) -> (vector<2xi32>, vector<2xf32>, f32, i32, f32) {
  %0 = vector.multi_reduction <add>, %i2, %j2 [] : vector<2xi32> to vector<2xi32>
  %1 = vector.multi_reduction <maxnumf>, %v2x1, %v2 [1] : vector<2x1xf32> to vector<2xf32>
  %2 = vector.reduction <mul>, %v0d, %f fastmath<nnan> : vector<f32> into f32
  %3 = vector.mask %m1 { vector.reduction <minsi>, %i1 : vector<1xi32> into i32 } : vector<1xi1> -> i32
  %4 = vector.reduction <add>, %vs1 : vector<[1]xf32> into f32
  return %0, %1, %2, %3, %4 : vector<2xi32>, vector<2xf32>, f32, i32, f32
}

// -----

// case: masked-twins: an op under a mask is not merged with the same op elsewhere
func.func @f(%i4: vector<4xi32>, %m4: vector<4xi1>) -> (i32, i32) {
  %0 = vector.reduction <add>, %i4 : vector<4xi32> into i32
  %1 = vector.mask %m4 { vector.reduction <add>, %i4 : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %0, %1 : i32, i32
}

// -----

// case: contraction-sums: only an exact sum goes into a contraction, and only into one that sums
func.func @f(%i2: vector<2xi32>, %j2: vector<2xi32>, %i: i32, %v2: vector<2xf32>, %f: f32, %w2: vector<2xf32>) -> (i32, i32, f32, f32) {
  %zero = arith.constant 0 : i32
  %fzero = arith.constant 0.0 : f32
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %i2, %j2, %zero : vector<2xi32>, vector<2xi32> into i32
  %1 = arith.addi %i, %0 : i32
  %2 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %i2, %j2, %zero : vector<2xi32>, vector<2xi32> into i32
  %3 = arith.addi %2, %i : i32
  %4 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v2, %v2, %fzero : vector<2xf32>, vector<2xf32> into f32
  %5 = arith.addf %4, %f : f32
  %6 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %w2, %w2, %fzero : vector<2xf32>, vector<2xf32> into f32
  %7 = arith.addf %6, %f fastmath<fast> : f32
  return %1, %3, %5, %7 : i32, i32, f32, f32
}

// -----

// case: made-masks: constant bounds, which a scalable dimension needs as a multiple of `vscale`
func.func @f() -> (vector<[4]x8xi1>, vector<2x[4]xi1>, vector<[4]xi1>, vector<3xi1>) {
  %four = arith.constant 4 : index
  %scale = vector.vscale
  %whole = arith.muli %scale, %four : index
  %0 = vector.create_mask %four, %whole : vector<8x[4]xi1>
  %1 = vector.transpose %0, [1, 0] : vector<8x[4]xi1> to vector<[4]x8xi1>
  %2 = vector.extract_strided_slice %0 {offsets = [3], sizes = [2], strides = [1]} : vector<8x[4]xi1> to vector<2x[4]xi1>
  %3 = vector.create_mask %four : vector<[4]xi1>
  %4 = vector.create_mask %four : vector<3xi1>
  return %1, %2, %3, %4 : vector<[4]x8xi1>, vector<2x[4]xi1>, vector<[4]xi1>, vector<3xi1>
}

// -----

// case: masks-on: an all-true mask goes, unless a plain access could not have the layout
func.func @f(%buf: memref<?xf32>, %n: index, %v4: vector<4xf32>, %k: index, %w4: vector<4xf32>, %f: f32, %a: memref<?xf32, strided<[2]>>) -> (vector<4xf32>) {
  %on = vector.constant_mask [4] : vector<4xi1>
  %0 = vector.maskedload %buf[%n], %on, %v4 {alignment = 8} : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %buf[%k], %on, %0 : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.maskedstore %a[%n], %on, %0 : memref<?xf32, strided<[2]>>, vector<4xi1>, vector<4xf32>
  %1 = vector.mask %on, %w4 { vector.transfer_read %buf[%n], %f, %on : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %2 = vector.mask %on, %w4 { vector.yield %1 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %2 : vector<4xf32>
}

// -----

// case: masks-off: an all-false mask leaves the passthru or the padding
func.func @f(%buf: memref<?xf32>, %n: index, %v4: vector<4xf32>, %i4: vector<4xi32>, %m4: vector<4xi1>, %f: f32, %ten: tensor<?xf32>) -> (vector<4xf32>, vector<4xf32>, tensor<?xf32>) {
  %off = arith.constant dense<false> : vector<4xi1>
  %0 = vector.expandload %buf[%n], %off, %v4 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %1 = vector.mask %off { vector.gather %buf[%n][%i4], %m4, %0 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %2 = vector.mask %off { vector.transfer_read %buf[%n], %f : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %off { vector.transfer_write %v4, %buf[%n] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  %3 = vector.scatter %ten[%n][%i4], %off, %v4 : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  return %1, %2, %3 : vector<4xf32>, vector<4xf32>, tensor<?xf32>
}

// -----

// case: neighbours: offsets that count up are a masked load or store, but not on a tensor
func.func @f(%buf: memref<?xf32>, %n: index, %m4: vector<4xi1>, %v4: vector<4xf32>, %ten: tensor<?xf32>) {
  %steps = vector.step : vector<4xindex>
  %up = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %0 = vector.gather %buf[%n][%steps], %m4, %v4 : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %1 = vector.gather %ten[%n][%up], %m4, %0 : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %buf[%n][%up], %m4, %1 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

// case: memref-casts: an access looks through a cast, unless it needs the layout that the cast promises
func.func @f(%n: index, %f: f32, %m4: vector<4xi1>, %a: memref<8xf32>, %b: memref<8xf32, strided<[?]>>) {
  %0 = memref.cast %a : memref<8xf32> to memref<?xf32>
  %1 = memref.cast %b : memref<8xf32, strided<[?]>> to memref<?xf32>
  %2 = vector.load %0[%n] : memref<?xf32>, vector<4xf32>
  %3 = vector.transfer_read %0[%n], %f : memref<?xf32>, vector<4xf32>
  vector.maskedstore %0[%n], %m4, %3 : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.store %2, %1[%n] : memref<?xf32>, vector<4xf32>
  return
}

// -----

// case: bounds: constant indices show what is inside, but not of a scalable or wider lane
func.func @f(%f: f32, %a: memref<4x8xf32>) -> (vector<4x4xf32>, vector<[4]xf32>, vector<2xf64>) {
  %zero = arith.constant 0 : index
  %six = arith.constant 6 : index
  %0 = vector.transfer_read %a[%zero, %six], %f : memref<4x8xf32>, vector<4x4xf32>
  %1 = vector.transfer_read %a[%zero, %zero], %f : memref<4x8xf32>, vector<[4]xf32>
  %2 = vector.transfer_read %a[%zero, %six], %f : memref<4x8xf32>, vector<2xf64>
  return %0, %1, %2 : vector<4x4xf32>, vector<[4]xf32>, vector<2xf64>
}

// -----

// case: forwarding: a read takes what was written, past other writes, but not with a mask
func.func @f(%v4: vector<4xf32>, %w4: vector<4xf32>, %f: f32, %m4: vector<4xi1>, %a: tensor<8xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %0 = vector.transfer_write %v4, %a[%zero] : vector<4xf32>, tensor<8xf32>
  %1 = vector.transfer_write %w4, %0[%four] : vector<4xf32>, tensor<8xf32>
  %2 = vector.transfer_read %1[%zero], %f : tensor<8xf32>, vector<4xf32>
  %3 = vector.mask %m4 { vector.transfer_read %0[%zero], %f {in_bounds = [true]} : tensor<8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %2, %3 : vector<4xf32>, vector<4xf32>
}

// -----

// case: copies: a copy of a whole tensor is that tensor, but not with a mask; a write that is written over goes
func.func @f(%f: f32, %m4: vector<4xi1>, %v4: vector<4xf32>, %ten: tensor<?xf32>, %n: index, %w4: vector<4xf32>, %a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<?xf32>) {
  %zero = arith.constant 0 : index
  %0 = vector.transfer_read %a[%zero], %f : tensor<4xf32>, vector<4xf32>
  %1 = vector.transfer_write %0, %b[%zero] : vector<4xf32>, tensor<4xf32>
  %2 = vector.transfer_write %0, %b[%zero], %m4 : vector<4xf32>, tensor<4xf32>
  %3 = vector.transfer_write %v4, %ten[%n], %m4 : vector<4xf32>, tensor<?xf32>
  %4 = vector.transfer_write %w4, %3[%n] : vector<4xf32>, tensor<?xf32>
  %5 = vector.transfer_write %v4, %4[%n], %m4 : vector<4xf32>, tensor<?xf32>
  return %1, %2, %5 : tensor<4xf32>, tensor<4xf32>, tensor<?xf32>
}
