// flags: --target=gfx1030,+wavefrontsize64 --gcn-select
// unlike mlir-opt: it has no `gcn` dialect
// case: fusions: an inner op is taken in on either side
func.func @f(%a: i32, %b: i32, %c: i32) -> (i32, i32, i32, i32) {
  %ones = arith.constant -1 : i32
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %c, %0 : i32
  %2 = arith.andi %a, %b : i32
  %3 = arith.ori %2, %c : i32
  %4 = arith.xori %a, %b : i32
  %5 = arith.xori %4, %ones : i32
  %6 = arith.shli %b, %a : i32
  %7 = arith.addi %c, %6 : i32
  return %1, %3, %5, %7 : i32, i32, i32, i32
}

// -----

// case: no-fusion: a value with two uses stays, and floats are fused only if both ops allow it
func.func @f(%a: i32, %x: f32, %y: f32) -> (i32, i32, f32) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %0, %a : i32
  %2 = arith.mulf %x, %y : f32
  %3 = arith.addf %2, %y fastmath<contract> : f32
  return %0, %1, %3 : i32, i32, f32
}

// -----

// case: operand-order: the hardware takes the amount of a shift first, and the false side of a choice
func.func @f(%a: i32, %amount: i32, %mask: i1) -> i32 {
  %0 = arith.shrsi %a, %amount : i32
  %1 = arith.select %mask, %0, %a : i32
  return %1 : i32
}

// -----

// case: no-instruction: for the type, for the target, and for the rounding
func.func @f(%wide: i64, %x: f32) -> (i64, f32, f16) {
  // expected-error @+1 {{of `i64` has no instruction on `gfx1030,+wavefrontsize64`}}
  %0 = arith.addi %wide, %wide : i64
  // expected-error @+1 {{of `f32` has no instruction}}
  %1 = arith.minimumf %x, %x : f32
  // expected-error @+1 {{of `f32` has no instruction}}
  %2 = arith.truncf %x downward : f32 to f16
  return %0, %1, %2 : i64, f32, f16
}
