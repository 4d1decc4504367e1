// case: unary-floats: none takes an integer
func.func @f(%a: i32) {
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %0 = math.absf %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %1 = math.acos %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %2 = math.acosh %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %3 = math.asin %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %4 = math.asinh %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %5 = math.atan %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %6 = math.atanh %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %7 = math.cbrt %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %8 = math.ceil %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %9 = math.cos %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %10 = math.cosh %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %11 = math.erf %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %12 = math.erfc %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %13 = math.exp %a : i32
  // expected-error @+1 {{`math.exp2` operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %14 = math.exp2 %a : i32
  // expected-error @+1 {{`math.expm1` operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %15 = math.expm1 %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %16 = math.floor %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %17 = math.log %a : i32
  // expected-error @+1 {{`math.log10` operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %18 = math.log10 %a : i32
  // expected-error @+1 {{`math.log1p` operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %19 = math.log1p %a : i32
  // expected-error @+1 {{`math.log2` operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %20 = math.log2 %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %21 = math.round %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %22 = math.roundeven %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %23 = math.rsqrt %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %24 = math.sin %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %25 = math.sinh %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %26 = math.sqrt %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %27 = math.tan %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %28 = math.tanh %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %29 = math.trunc %a : i32
  return
}

// -----

// case: other-floats: none takes an integer
func.func @f(%a: i32) {
  // expected-error @+1 {{`math.atan2` operand `lhs` must be a float, or a vector or tensor of those, not `i32`}}
  %0 = math.atan2 %a, %a : i32
  // expected-error @+1 {{operand `lhs` must be a float, or a vector or tensor of those, not `i32`}}
  %1 = math.copysign %a, %a : i32
  // expected-error @+1 {{operand `lhs` must be a float, or a vector or tensor of those, not `i32`}}
  %2 = math.powf %a, %a : i32
  // expected-error @+1 {{operand `a` must be a float, or a vector or tensor of those, not `i32`}}
  %3 = math.fma %a, %a, %a : i32
  // expected-error @+1 {{operand `value` must be a float, or a vector or tensor of those, not `i32`}}
  %4 = math.clampf %a to [%a, %a] : i32
  // expected-error @+1 {{operand `lhs` must be a float, or a vector or tensor of those, not `i32`}}
  %5 = math.fpowi %a, %a : i32, i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %6:2 = math.sincos %a : i32
  return
}

// -----

// case: classes: none takes an integer
func.func @f(%a: i32) {
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %5 = math.isfinite %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %6 = math.isinf %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %7 = math.isnan %a : i32
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `i32`}}
  %8 = math.isnormal %a : i32
  return
}

// -----

// case: integers: they are signless
func.func @f(%a: si32) {
  // expected-error @+1 {{operand `operand` must be a signless integer or `index`, or a vector or tensor of those, not `si32`}}
  %0 = math.absi %a : si32
  // expected-error @+1 {{operand `operand` must be a signless integer or `index`, or a vector or tensor of those, not `si32`}}
  %1 = math.ctlz %a : si32
  // expected-error @+1 {{operand `operand` must be a signless integer or `index`, or a vector or tensor of those, not `si32`}}
  %2 = math.cttz %a : si32
  // expected-error @+1 {{operand `operand` must be a signless integer or `index`, or a vector or tensor of those, not `si32`}}
  %3 = math.ctpop %a : si32
  // expected-error @+1 {{operand `lhs` must be a signless integer or `index`, or a vector or tensor of those, not `si32`}}
  %4 = math.ipowi %a, %a : si32
  return
}

// -----

// case: memref-operand: a memref is no container of values
func.func @f(%a: memref<4xf32>) {
  // expected-error @+1 {{operand `operand` must be a float, or a vector or tensor of those, not `memref<4xf32>`}}
  %0 = math.exp %a : memref<4xf32>
  return
}

// -----

// case: result-type: it is exactly that of the operand
func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{result `result` must be `tensor<2xf32>` as `operand` is, not `tensor<?xf32>`}}
  %0 = "math.sin"(%a) : (tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----

// case: operand-types: they are the same
func.func @f(%a: f32, %b: f64) {
  // expected-error @+1 {{operand `c` must be `f32` as `a` is, not `f64`}}
  %0 = "math.fma"(%a, %a, %b) : (f32, f32, f64) -> f32
  return
}

// -----

// case: class-result: it has the shape of the operand
func.func @f(%a: vector<2xf32>) {
  // expected-error @+1 {{result `result` must be `vector<2xi1>` to go with `operand`, not `i1`}}
  %0 = "math.isnan"(%a) : (vector<2xf32>) -> i1
  return
}

// -----

// case: class-flags: they have no keyword
func.func @f(%a: f32) {
  // expected-error @+1 {{expected `:`, found `fastmath`}}
  %0 = math.isnan %a fastmath<fast> : f32
  return
}

// -----

// case: sincos-results: both have the type of the operand
func.func @f(%a: f32) {
  // expected-error @+1 {{result `cos` must be `f32` as `operand` is, not `f64`}}
  %0:2 = "math.sincos"(%a) : (f32) -> (f32, f64)
  return
}

// -----

// case: fpowi-float-exponent: the exponent is an integer
func.func @f(%a: f32) {
  // expected-error @+1 {{operand `rhs` must be a signless integer or `index`, or a vector or tensor of those, not `f32`}}
  %0 = math.fpowi %a, %a : f32, f32
  return
}

// -----

// case: fpowi-scalar-exponent: the exponent has the shape of the base
func.func @f(%a: vector<2xf32>, %n: i32) {
  // expected-error @+1 {{needs `vector<2xf32>` and `i32` to agree in shape}}
  %0 = math.fpowi %a, %n : vector<2xf32>, i32
  return
}

// -----

// case: fpowi-containers: a vector does not go with a tensor
func.func @f(%a: vector<2xf32>, %n: tensor<2xi32>) {
  // expected-error @+1 {{works element by element, but `vector<2xf32>` and `tensor<2xi32>` differ in shape}}
  %0 = math.fpowi %a, %n : vector<2xf32>, tensor<2xi32>
  return
}
