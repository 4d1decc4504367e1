// case: integers: arithmetic needs floats
func.func @f(%z: complex<i32>) {
  // expected-error @+1 {{operand `lhs` must be a complex number of floats, not `complex<i32>`}}
  %0 = complex.add %z, %z : complex<i32>
  return
}
// -----
// case: part: it has the element type
func.func @f(%z: complex<f32>) {
  // expected-error @+1 {{result `result` must be `f32` to go with `operand`, not `f64`}}
  %0 = "complex.re"(%z) : (complex<f32>) -> f64
  return
}
// -----
// case: create: both parts have the element type
func.func @f(%a: f32, %b: f64) {
  // expected-error @+1 {{operand `imaginary` must be `f32` to go with `result`, not `f64`}}
  %0 = "complex.create"(%a, %b) : (f32, f64) -> complex<f32>
  return
}
// -----
// case: constant-count: there are two parts
func.func @f() {
  // expected-error @+1 {{needs two numbers that are parts of a `complex<f64>`}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}
// -----
// case: constant-type: the parts have the element type
func.func @f() {
  // expected-error @+1 {{needs two numbers that are parts of a `complex<f32>`}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}
// -----
// case: bitcast-width: the bits are as many
func.func @f(%z: complex<f32>) {
  // expected-error @+1 {{needs a complex number and an integer or float of as many bits, not `complex<f32>` and `i32`}}
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}
// -----
// case: bitcast-both: only one side is complex
func.func @f(%z: complex<f32>) {
  // expected-error @+1 {{needs a complex number and an integer or float of as many bits, not `complex<f32>` and `complex<i32>`}}
  %0 = complex.bitcast %z : complex<f32> to complex<i32>
  return
}
// -----
// case: bitcast-neither: one side is complex
func.func @f(%x: f32) {
  // expected-error @+1 {{needs a complex number and an integer or float of as many bits, not `f32` and `i32`}}
  %0 = complex.bitcast %x : f32 to i32
  return
}
// -----
// case: exponent: it is signless
func.func @f(%z: complex<f32>, %n: si32) {
  // expected-error @+1 {{operand `rhs` must be a signless integer, not `si32`}}
  %0 = complex.powi %z, %n : complex<f32>, si32
  return
}
// -----
// case: number-parts: they are floats
// unlike mlir-opt: it crashes
// expected-error @+1 {{the parts of this number are floats}}
"my.op"() {a = #complex.number<:i32 1.0, 2.0>} : () -> ()
// -----
// case: number-type: it is that of the parts
// unlike mlir-opt: it ignores the type
// expected-error @+1 {{this number is a `complex<f32>`, not a `complex<f64>`}}
"my.op"() {a = #complex.number<:f32 1.0, 2.0> : complex<f64>} : () -> ()
