// case: unary-floats: each function of one float
func.func @f(%a: f32) {
  %0 = math.absf %a : f32
  %1 = math.acos %a : f32
  %2 = math.acosh %a : f32
  %3 = math.asin %a : f32
  %4 = math.asinh %a : f32
  %5 = math.atan %a : f32
  %6 = math.atanh %a : f32
  %7 = math.cbrt %a : f32
  %8 = math.ceil %a : f32
  %9 = math.cos %a : f32
  %10 = math.cosh %a : f32
  %11 = math.erf %a : f32
  %12 = math.erfc %a : f32
  %13 = math.exp %a : f32
  %14 = math.exp2 %a : f32
  %15 = math.expm1 %a : f32
  %16 = math.floor %a : f32
  %17 = math.log %a : f32
  %18 = math.log10 %a : f32
  %19 = math.log1p %a : f32
  %20 = math.log2 %a : f32
  %21 = math.round %a : f32
  %22 = math.roundeven %a : f32
  %23 = math.rsqrt %a : f32
  %24 = math.sin %a : f32
  %25 = math.sinh %a : f32
  %26 = math.sqrt %a : f32
  %27 = math.tan %a : f32
  %28 = math.tanh %a : f32
  %29 = math.trunc %a : f32
  return
}

// -----

// case: unary-floats-flags: each takes flags and shaped operands
func.func @f(%a: vector<[4]xbf16>) {
  %0 = math.absf %a fastmath<nnan,afn> : vector<[4]xbf16>
  %1 = math.acos %a fastmath<nnan,afn> : vector<[4]xbf16>
  %2 = math.acosh %a fastmath<nnan,afn> : vector<[4]xbf16>
  %3 = math.asin %a fastmath<nnan,afn> : vector<[4]xbf16>
  %4 = math.asinh %a fastmath<nnan,afn> : vector<[4]xbf16>
  %5 = math.atan %a fastmath<nnan,afn> : vector<[4]xbf16>
  %6 = math.atanh %a fastmath<nnan,afn> : vector<[4]xbf16>
  %7 = math.cbrt %a fastmath<nnan,afn> : vector<[4]xbf16>
  %8 = math.ceil %a fastmath<nnan,afn> : vector<[4]xbf16>
  %9 = math.cos %a fastmath<nnan,afn> : vector<[4]xbf16>
  %10 = math.cosh %a fastmath<nnan,afn> : vector<[4]xbf16>
  %11 = math.erf %a fastmath<nnan,afn> : vector<[4]xbf16>
  %12 = math.erfc %a fastmath<nnan,afn> : vector<[4]xbf16>
  %13 = math.exp %a fastmath<nnan,afn> : vector<[4]xbf16>
  %14 = math.exp2 %a fastmath<nnan,afn> : vector<[4]xbf16>
  %15 = math.expm1 %a fastmath<nnan,afn> : vector<[4]xbf16>
  %16 = math.floor %a fastmath<nnan,afn> : vector<[4]xbf16>
  %17 = math.log %a fastmath<nnan,afn> : vector<[4]xbf16>
  %18 = math.log10 %a fastmath<nnan,afn> : vector<[4]xbf16>
  %19 = math.log1p %a fastmath<nnan,afn> : vector<[4]xbf16>
  %20 = math.log2 %a fastmath<nnan,afn> : vector<[4]xbf16>
  %21 = math.round %a fastmath<nnan,afn> : vector<[4]xbf16>
  %22 = math.roundeven %a fastmath<nnan,afn> : vector<[4]xbf16>
  %23 = math.rsqrt %a fastmath<nnan,afn> : vector<[4]xbf16>
  %24 = math.sin %a fastmath<nnan,afn> : vector<[4]xbf16>
  %25 = math.sinh %a fastmath<nnan,afn> : vector<[4]xbf16>
  %26 = math.sqrt %a fastmath<nnan,afn> : vector<[4]xbf16>
  %27 = math.tan %a fastmath<nnan,afn> : vector<[4]xbf16>
  %28 = math.tanh %a fastmath<nnan,afn> : vector<[4]xbf16>
  %29 = math.trunc %a fastmath<nnan,afn> : vector<[4]xbf16>
  return
}

// -----

// case: several-floats: functions of two and three floats
func.func @f(%a: f64, %t: tensor<*xf16>) {
  %0 = math.atan2 %a, %a : f64
  %1 = math.atan2 %t, %t fastmath<fast> : tensor<*xf16>
  %2 = math.copysign %a, %a {note} : f64
  %3 = math.copysign %a, %a fastmath<nsz> : f64
  %4 = math.powf %a, %a : f64
  %5 = math.powf %t, %t fastmath<none> : tensor<*xf16>
  %6 = math.fma %a, %a, %a : f64
  %7 = math.fma %a, %a, %a fastmath<contract> : f64
  %8 = math.clampf %a to [%0, %2] : f64
  %9 = math.clampf %a to [%0, %2] fastmath<nnan> {note} : f64
  return
}

// -----

// case: classes: their flags are in the dictionary
func.func @f(%a: f32, %v: vector<f16>) {
  %0 = math.isfinite %a : f32
  %1 = math.isinf %v : vector<f16>
  %2 = math.isnan %a {fastmath = #arith.fastmath<ninf>} : f32
  %3 = math.isnormal %v : vector<f16>
  return
}

// -----

// case: sincos: the results have names
func.func @f(%a: f32) {
  %0:2 = math.sincos %a : f32
  %1:2 = math.sincos %0#1 fastmath<afn> : f32
  return
}

// -----

// case: integer-powers: the shapes need only be compatible
func.func @f(%a: f32, %n: index, %t: tensor<?xf32>, %u: tensor<4xi8>) {
  %0 = math.fpowi %a, %n : f32, index
  %1 = math.fpowi %t, %u fastmath<afn> : tensor<?xf32>, tensor<4xi8>
  return
}

// -----

// case: integers: functions of integers and indices
func.func @f(%a: i7, %v: vector<2xindex>) {
  %0 = math.absi %a : i7
  %1 = math.ctlz %v : vector<2xindex>
  %2 = math.cttz %a {note} : i7
  %3 = math.ctpop %a : i7
  %4 = math.ipowi %v, %v : vector<2xindex>
  return
}
