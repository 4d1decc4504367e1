// flags: --lower-vector-mask
// unlike mlir-opt: it rewrites to other forms, and some of them wrongly

// case: own-masks: an op's own mask is combined with the outer one, unless it is all true
func.func @f(%v4: vector<4xf32>, %w4: vector<4xf32>, %m4: vector<4xi1>, %buf: memref<?xf32>, %n: index, %f: f32, %i4: vector<4xi32>, %ten: tensor<?xf32>) -> (tensor<?xf32>) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %other = arith.cmpf olt, %v4, %w4 : vector<4xf32>
  %0 = vector.mask %m4 { vector.transfer_read %buf[%n], %f, %other {note} : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %1 = vector.mask %m4 { vector.gather %buf[%n][%i4], %other, %0 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %2 = vector.mask %m4 { vector.transfer_write %1, %ten[%n], %all : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// case: read-passthru: the mask is turned and repeated as the window is
func.func @f(%m3xs4: vector<3x[4]xi1>, %vs4x2x3: vector<[4]x2x3xf32>, %mat: memref<?x?xf32>, %n: index, %k: index, %f: f32, %m1: vector<1xi1>, %v0d: vector<f32>, %cell: memref<f32>) -> (vector<[4]x2x3xf32>, vector<f32>) {
  %0 = vector.mask %m3xs4, %vs4x2x3 { vector.transfer_read %mat[%n, %k], %f {permutation_map = affine_map<(r, c) -> (c, 0, r)>} : memref<?x?xf32>, vector<[4]x2x3xf32> } : vector<3x[4]xi1> -> vector<[4]x2x3xf32>
  %1 = vector.mask %m1, %v0d { vector.transfer_read %cell[], %f : memref<f32>, vector<f32> } : vector<1xi1> -> vector<f32>
  return %0, %1 : vector<[4]x2x3xf32>, vector<f32>
}

// -----

// case: vector-elements: each element is behind a branch, so one that is off touches no memory
func.func @f(%m2: vector<2xi1>, %rows: memref<?xvector<4xf32>>, %n: index, %v4: vector<4xf32>, %k: index) {
  %0 = vector.mask %m2 { vector.transfer_read %rows[%n], %v4 {in_bounds = [true]} : memref<?xvector<4xf32>>, vector<2x4xf32> } : vector<2xi1> -> vector<2x4xf32>
  vector.mask %m2 { vector.transfer_write %0, %rows[%k] {in_bounds = [true]} : vector<2x4xf32>, memref<?xvector<4xf32>> } : vector<2xi1>
  return
}

// -----

// case: vector-elements-transposed: the mask has its dimensions in the order of the base
func.func @f(%mask: vector<1x2xi1>, %t: tensor<?x?xvector<4xf32>>, %i: index, %j: index, %v: vector<2x1x4xf32>) -> tensor<?x?xvector<4xf32>> {
  %0 = vector.mask %mask { vector.transfer_write %v, %t[%i, %j] {permutation_map = affine_map<(a, b) -> (b, a)>} : vector<2x1x4xf32>, tensor<?x?xvector<4xf32>> } : vector<1x2xi1> -> tensor<?x?xvector<4xf32>>
  return %0 : tensor<?x?xvector<4xf32>>
}

// -----

// case: vector-elements-one: a window without dimensions, and one that repeats its element
func.func @f(%mask: vector<1xi1>, %rows: memref<?xvector<4xf32>>, %i: index, %v: vector<4xf32>, %off: vector<2x4xf32>) -> vector<2x4xf32> {
  vector.mask %mask { vector.transfer_write %v, %rows[%i] : vector<4xf32>, memref<?xvector<4xf32>> } : vector<1xi1>
  %0 = vector.mask %mask, %off { vector.transfer_read %rows[%i], %v {permutation_map = affine_map<(a) -> (0)>, in_bounds = [true]} : memref<?xvector<4xf32>>, vector<2x4xf32> } : vector<1xi1> -> vector<2x4xf32>
  return %0 : vector<2x4xf32>
}

// -----

// case: vector-elements-in-a-loop: a window that is large or scalable
func.func @f(%large: vector<100x3xi1>, %scalable: vector<[2]xi1>, %m: memref<?x?xvector<4xf32>>, %i: index, %v: vector<100x3x4xf32>, %pad: vector<4xf32>) -> vector<[2]x4xf32> {
  vector.mask %large { vector.transfer_write %v, %m[%i, %i] : vector<100x3x4xf32>, memref<?x?xvector<4xf32>> } : vector<100x3xi1>
  %0 = vector.mask %scalable { vector.transfer_read %m[%i, %i], %pad : memref<?x?xvector<4xf32>>, vector<[2]x4xf32> } : vector<[2]xi1> -> vector<[2]x4xf32>
  return %0 : vector<[2]x4xf32>
}

// -----

// case: neutral-integers: the neutral value of each kind
func.func @f(%m4: vector<4xi1>, %i4: vector<4xi32>, %x4: vector<4xindex>, %ms4x2: vector<[4]x2xi1>, %is4x2: vector<[4]x2xi32>, %i2: vector<2xi32>) {
  %0 = vector.mask %m4 { vector.reduction <add>, %i4 : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %1 = vector.mask %m4 { vector.reduction <mul>, %i4 : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %2 = vector.mask %m4 { vector.reduction <minui>, %i4 : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %3 = vector.mask %m4 { vector.reduction <minsi>, %i4 : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %4 = vector.mask %m4 { vector.reduction <maxui>, %i4 : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %5 = vector.mask %m4 { vector.reduction <maxsi>, %x4 : vector<4xindex> into index } : vector<4xi1> -> index
  %6 = vector.mask %m4 { vector.reduction <and>, %i4 : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %7 = vector.mask %m4 { vector.reduction <or>, %i4 : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %8 = vector.mask %ms4x2 { vector.multi_reduction <xor>, %is4x2, %i2 [0] : vector<[4]x2xi32> to vector<2xi32> } : vector<[4]x2xi1> -> vector<2xi32>
  return
}

// -----

// case: neutral-floats: a neutral NaN or infinity takes away the flags that rule it out
func.func @f(%m4: vector<4xi1>, %v4: vector<4xf32>, %f: f32) {
  %0 = vector.mask %m4 { vector.reduction <add>, %v4, %f fastmath<fast> : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %1 = vector.mask %m4 { vector.reduction <maxnumf>, %v4 fastmath<nnan,nsz> : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %2 = vector.mask %m4 { vector.reduction <maximumf>, %v4 fastmath<ninf> : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

// case: outerproduct: lanes that are off keep the accumulator
func.func @f(%m2x3: vector<2x3xi1>, %v2: vector<2xf32>, %v3: vector<3xf32>, %v2x3: vector<2x3xf32>, %m2: vector<2xi1>, %f: f32) -> (vector<2x3xf32>, vector<2xf32>) {
  %0 = vector.mask %m2x3 { vector.outerproduct %v2, %v3, %v2x3 {kind = #vector.kind<mul>} : vector<2xf32>, vector<3xf32> } : vector<2x3xi1> -> vector<2x3xf32>
  %1 = vector.mask %m2 { vector.outerproduct %v2, %f : vector<2xf32>, f32 } : vector<2xi1> -> vector<2xf32>
  return %0, %1 : vector<2x3xf32>, vector<2xf32>
}

// -----

// case: contract: all products are made in the accumulator's type, and reduced
func.func @f(%m2x3x5: vector<2x3x5xi1>, %v2x5: vector<2x5xf32>, %v5x3: vector<5x3xf32>, %d3x2: vector<3x2xf64>, %m4: vector<4xi1>, %x4: vector<4xindex>, %f: f32, %m2x3: vector<2x3xi1>, %i2x3: vector<2x3xi32>, %i3: vector<3xi32>, %x0d: vector<index>) -> (vector<3x2xf64>, f32, vector<index>) {
  %0 = vector.mask %m2x3x5 { vector.contract {indexing_maps = [affine_map<(r, c, k) -> (r, k)>, affine_map<(r, c, k) -> (k, c)>, affine_map<(r, c, k) -> (c, r)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maximumf>} %v2x5, %v5x3, %d3x2 : vector<2x5xf32>, vector<5x3xf32> into vector<3x2xf64> } : vector<2x3x5xi1> -> vector<3x2xf64>
  %1 = vector.mask %m4 { vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %x4, %x4, %f : vector<4xindex>, vector<4xindex> into f32 } : vector<4xi1> -> f32
  %2 = vector.mask %m2x3 { vector.contract {indexing_maps = [affine_map<(r, k) -> (r, k)>, affine_map<(r, k) -> (k)>, affine_map<(r, k) -> ()>], iterator_types = ["parallel", "reduction"]} %i2x3, %i3, %x0d : vector<2x3xi32>, vector<3xi32> into vector<index> } : vector<2x3xi1> -> vector<index>
  return %0, %1, %2 : vector<3x2xf64>, f32, vector<index>
}

// -----

// case: empty-and-all-true: nothing to lower
func.func @f(%m4: vector<4xi1>, %w4: vector<4xf32>, %v4: vector<4xf32>) -> (f32) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %0 = vector.mask %m4, %w4 { vector.yield %v4 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %1 = vector.mask %m4 { vector.yield %0 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %2 = vector.mask %all { vector.reduction <add>, %1 : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %2 : f32
}

// -----

// case: unregistered: an unknown op may be maskable, and keeps its mask
func.func @f(%m4: vector<4xi1>, %v4: vector<4xf32>) -> (f32) {
  %0 = vector.mask %m4 { "x.op"(%v4) : (vector<4xf32>) -> f32 } : vector<4xi1> -> f32
  return %0 : f32
}

// -----

// case: own-result: in a graph region, a mask that yields its own result stays
%mask = vector.constant_mask [1] : vector<4xi1>
%0 = vector.mask %mask { vector.yield %0 : f32 } : vector<4xi1> -> f32
