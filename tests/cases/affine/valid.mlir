// case: forms: each kind of syntax
#s = affine_set<(i)[n]: (i - n >= 0)>
func.func @f(%m: memref<4x4xf32>, %f: f32, %n: index, %tag: memref<1xi32>, %t: tensor<?xf32>, %m2: memref<4x4xf32,1>) {
  %r = affine.for %i = max affine_map<()[s]->(s, 0)>()[%n] to %n step 2 iter_args(%a = %f) -> f32 {
    affine.for %j = affine_map<(d)->(d)>(%i) to 10 { } {x}
    affine.if #s(%i)[%n] { } {x}
    %q = affine.if #s(%i)[%n] -> f32 { affine.yield %f : f32 } else { affine.yield %f : f32 }
    %l = affine.load %m[%i + 1, symbol(%n)] {x} : memref<4x4xf32>
    affine.store %l, %m[0, %n] : memref<4x4xf32>
    %v = affine.vector_load %m[%i, 0] : memref<4x4xf32>, vector<4xf32>
    affine.prefetch %m[%i, 0], read, locality<3>, data {x} : memref<4x4xf32>
    affine.dma_start %m[%i, 0], %m2[0, %i], %tag[0], %n, %n, %n : memref<4x4xf32>, memref<4x4xf32,1>, memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
    %k = affine.apply affine_map<(d)[s]->(d+s)>(%i)[%n] {x}
    %k2 = affine.min affine_map<()->(1,2)>() {x}
    %p:2 = affine.parallel (%a1, %b) = (0, max(%i, 1)) to (min(symbol(%n), %i, 4), symbol(%n)+%i) step (1, 2) reduce ("addf", "mulf") -> (f32, f32) { affine.yield %f, %f : f32, f32 } {x}
    affine.parallel (%z) = (0) to (4) { }
    affine.parallel () = () to () { }
    %d:2 = affine.delinearize_index %n into (%n, 4) : index, index
    %e = affine.linearize_index disjoint [%n, %n] by (4) : index
    %e2 = affine.linearize_index [%n, %n] by (4) : index
    affine.yield %l : f32
  }
  %0 = bufferization.alloc_tensor(%n) size_hint=%n {memory_space = 1} : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  %c = arith.constant true
  %2 = bufferization.dealloc (%m : memref<4x4xf32>) if (%c) retain (%m : memref<4x4xf32>)
  bufferization.dealloc
  %3 = tensor.pad %t low[1] high[%n] { ^bb0(%i: index): tensor.yield %f : f32 } : tensor<?xf32> to tensor<?xf32>
  return
}

// -----

// case: launch: its body is a scope, so a thread's position is a symbol
func.func @f(%m: memref<4xf32>, %n: index) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%x, %y, %z) in (%g = %n, %h = %n, %i = %n) {
    %0 = affine.load %m[symbol(%x)] : memref<4xf32>
    gpu.terminator
  }
  return
}
