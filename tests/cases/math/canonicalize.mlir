// flags: --canonicalize
// unlike mlir-opt: canonical forms need only mean the same
// case: functions: each is folded as `f64` and rounded to its format
func.func @f() -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %x = arith.constant 0.625 : f32
  %y = arith.constant 3.0 : f32
  %0 = math.acos %x : f32
  %1 = math.acosh %y : f32
  %2 = math.asin %x : f32
  %3 = math.asinh %x : f32
  %4 = math.atan %x : f32
  %5 = math.atanh %x : f32
  %6 = math.cbrt %x : f32
  %7 = math.cos %x : f32
  %8 = math.cosh %x : f32
  %9 = math.erf %x : f32
  %10 = math.erfc %x : f32
  %11 = math.exp %x : f32
  %12 = math.exp2 %x : f32
  %13 = math.expm1 %x : f32
  %14 = math.log %x : f32
  %15 = math.log10 %x : f32
  %16 = math.log1p %x : f32
  %17 = math.log2 %x : f32
  %18 = math.rsqrt %x : f32
  %19 = math.sin %x : f32
  %20 = math.sinh %x : f32
  %21 = math.sqrt %x : f32
  %22 = math.tan %x : f32
  %23 = math.tanh %x : f32
  %24 = math.atan2 %x, %y : f32
  %25 = math.powf %x, %y : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25 : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}

// -----

// case: formats: a wider one than `f64`, or one that lacks the result, keeps its op
func.func @f() -> (bf16, f128, f4E2M1FN, f8E4M3FN, f64, f64) {
  %a = arith.constant 2.0 : bf16
  %b = arith.constant 2.0 : f128
  %c = arith.constant -1.0 : f4E2M1FN
  %d = arith.constant 0.0 : f8E4M3FN
  %e = arith.constant 1.0 : f64
  %0 = math.sqrt %a : bf16
  %1 = math.sqrt %b : f128
  %2 = math.sqrt %c : f4E2M1FN
  %3 = math.log %d : f8E4M3FN
  %4:2 = math.sincos %e : f64
  return %0, %1, %2, %3, %4#0, %4#1 : bf16, f128, f4E2M1FN, f8E4M3FN, f64, f64
}

// -----

// case: rounding: each direction, with ties and signed zeros
func.func @f() -> (vector<4xf80>, vector<4xf80>, vector<4xf80>, vector<4xf80>, vector<4xf80>) {
  %x = arith.constant dense<[-2.5, -0.25, 0.5, 1.5]> : vector<4xf80>
  %0 = math.ceil %x : vector<4xf80>
  %1 = math.floor %x : vector<4xf80>
  %2 = math.round %x : vector<4xf80>
  %3 = math.roundeven %x : vector<4xf80>
  %4 = math.trunc %x : vector<4xf80>
  return %0, %1, %2, %3, %4 : vector<4xf80>, vector<4xf80>, vector<4xf80>, vector<4xf80>, vector<4xf80>
}

// -----

// case: exact: signs, a product that is rounded once, and a clamp
func.func @f() -> (f16, f16, f16, f16) {
  %a = arith.constant 1.0009765625 : f16
  %b = arith.constant -1.001953125 : f16
  %0 = math.absf %b : f16
  %1 = math.copysign %a, %b : f16
  %2 = math.fma %a, %a, %b : f16
  %3 = math.clampf %b to [%2, %a] : f16
  return %0, %1, %2, %3 : f16, f16, f16, f16
}

// -----

// case: classes: of zero, a subnormal, the least normal, infinity and NaN
func.func @f() -> (vector<5xi1>, vector<5xi1>, vector<5xi1>, vector<5xi1>) {
  %x = arith.constant dense<[0x0000, 0x83FF, 0x0400, 0x7C00, 0x7E00]> : vector<5xf16>
  %0 = math.isfinite %x : vector<5xf16>
  %1 = math.isinf %x : vector<5xf16>
  %2 = math.isnan %x : vector<5xf16>
  %3 = math.isnormal %x : vector<5xf16>
  return %0, %1, %2, %3 : vector<5xi1>, vector<5xi1>, vector<5xi1>, vector<5xi1>
}

// -----

// case: bits: counted at any width, and a splat stays one
func.func @f() -> (vector<3xi8>, i200, i200, tensor<1000000000000xi200>) {
  %a = arith.constant dense<[-128, -3, 0]> : vector<3xi8>
  %b = arith.constant 12 : i200
  %c = arith.constant dense<-1> : tensor<1000000000000xi200>
  %0 = math.absi %a : vector<3xi8>
  %1 = math.ctlz %b : i200
  %2 = math.cttz %b : i200
  %3 = math.ctpop %c : tensor<1000000000000xi200>
  return %0, %1, %2, %3 : vector<3xi8>, i200, i200, tensor<1000000000000xi200>
}

// -----

// case: integer-powers: they wrap, a negative one is rounded to zero, and that of zero stays
func.func @f() -> (vector<6xi8>, i8) {
  %a = arith.constant dense<[3, 0, 2, -1, -1, 1]> : vector<6xi8>
  %b = arith.constant dense<[5, 0, -1, -3, -128, -7]> : vector<6xi8>
  %zero = arith.constant 0 : i8
  %minus = arith.constant -1 : i8
  %0 = math.ipowi %a, %b : vector<6xi8>
  %1 = math.ipowi %zero, %minus : i8
  return %0, %1 : vector<6xi8>, i8
}

// -----

// case: identities: first powers, and what is done twice
func.func @f(%x: f32, %n: i32) -> (f32, i32, f32, f32, i32, f32) {
  %one = arith.constant 1 : i32
  %0 = math.fpowi %x, %one : f32, i32
  %1 = math.ipowi %n, %one : i32
  %2 = math.floor %x : f32
  %3 = math.round %2 : f32
  %4 = arith.negf %x : f32
  %5 = math.absf %4 : f32
  %6 = math.absf %5 : f32
  %7 = math.absi %n : i32
  %8 = math.absi %7 : i32
  %9 = ub.poison : f32
  %10 = math.exp %9 : f32
  return %0, %1, %3, %6, %8, %10 : f32, i32, f32, f32, i32, f32
}
