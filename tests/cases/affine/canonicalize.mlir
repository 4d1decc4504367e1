// flags: --canonicalize
// unlike mlir-opt: canonical forms need only mean the same
// case: compose: applications join, and go into accesses
func.func @f(%m: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    %0 = affine.apply affine_map<(a) -> (a * 2)>(%i)
    %1 = affine.apply affine_map<(a, b) -> (a + b + 1)>(%0, %i)
    affine.store %x, %m[%1] : memref<64xf32>
  }
  return
}

// -----

// case: rounding: towards minus infinity, and never by zero
func.func @f() -> (index, index, index, index) {
  %c = arith.constant -7 : index
  %c0 = arith.constant 0 : index
  %0 = affine.apply affine_map<(a) -> (a floordiv 2)>(%c)
  %1 = affine.apply affine_map<(a) -> (a ceildiv 2)>(%c)
  %2 = affine.apply affine_map<(a) -> (a mod 4)>(%c)
  %3 = affine.apply affine_map<(a)[s] -> (a mod s)>(%c)[%c0]
  return %0, %1, %2, %3 : index, index, index, index
}

// -----

// case: never: a loop that does not run gives its first values
func.func @f(%x: f32) -> f32 {
  %0 = affine.for %i = 4 to 4 iter_args(%a = %x) -> f32 {
    %1 = arith.addf %a, %a : f32
    affine.yield %1 : f32
  }
  return %0 : f32
}
