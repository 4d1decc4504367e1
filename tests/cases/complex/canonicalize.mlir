// flags: --canonicalize
// unlike mlir-opt: it cancels and drops operands without the flags that allow that
// case: constants: what has one right answer is folded
func.func @f() -> (complex<f32>, complex<f32>, complex<f32>, f32, i1, i64, complex<f32>, complex<f32>) {
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %three = arith.constant 3.0 : f32
  %bits = arith.constant 0x3F80000040000000 : i64
  %w = complex.create %three, %three : complex<f32>
  %0 = complex.add %z, %w : complex<f32>
  %1 = complex.mul %z, %w : complex<f32>
  %2 = complex.conj %z : complex<f32>
  %3 = complex.im %z : complex<f32>
  %4 = complex.neq %z, %w : complex<f32>
  %5 = complex.bitcast %z : complex<f32> to i64
  %6 = complex.bitcast %bits : i64 to complex<f32>
  %7 = complex.sqrt %z : complex<f32>
  return %0, %1, %2, %3, %4, %5, %6, %7 : complex<f32>, complex<f32>, complex<f32>, f32, i1, i64, complex<f32>, complex<f32>
}
// -----
// case: parts: taking apart undoes putting together
func.func @f(%z: complex<f32>, %a: f32, %b: f32) -> (complex<f32>, f32, f32, complex<f32>) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %pair = complex.create %a, %b : complex<f32>
  %negated = complex.neg %pair : complex<f32>
  %mirrored = complex.conj %z : complex<f32>
  %0 = complex.create %re, %im : complex<f32>
  %1 = complex.re %pair : complex<f32>
  %2 = complex.im %negated : complex<f32>
  %3 = complex.conj %mirrored : complex<f32>
  return %0, %1, %2, %3 : complex<f32>, f32, f32, complex<f32>
}
// -----
// case: flags: without them, a zero may change its sign and an infinity become NaN
func.func @f(%z: complex<f64>, %w: complex<f64>) {
  %zero = complex.constant [0.0, 0.0] : complex<f64>
  %one = complex.constant [1.0, 0.0] : complex<f64>
  %0 = complex.add %z, %zero : complex<f64>
  %1 = complex.mul %z, %one : complex<f64>
  %difference = complex.sub %z, %w fastmath<fast> : complex<f64>
  %2 = complex.add %difference, %w : complex<f64>
  "my.kept"(%0, %1, %2) : (complex<f64>, complex<f64>, complex<f64>) -> ()
  %3 = complex.sub %z, %zero : complex<f64>
  %4 = complex.add %z, %zero fastmath<nsz> : complex<f64>
  %5 = complex.div %z, %one fastmath<fast> : complex<f64>
  %6 = complex.add %difference, %w fastmath<fast> : complex<f64>
  "my.folded"(%3, %4, %5, %6) : (complex<f64>, complex<f64>, complex<f64>, complex<f64>) -> ()
  return
}
// -----
// case: bitcasts: a chain becomes one
func.func @f(%i: i64, %z: complex<f32>) -> (i64, f64, complex<f32>, f64, complex<i32>) {
  %pair = complex.bitcast %i : i64 to complex<f32>
  %float = arith.bitcast %i : i64 to f64
  %bits = complex.bitcast %z : complex<f32> to i64
  %0 = complex.bitcast %pair : complex<f32> to i64
  %1 = complex.bitcast %pair : complex<f32> to f64
  %2 = complex.bitcast %float : f64 to complex<f32>
  %3 = arith.bitcast %bits : i64 to f64
  %4 = complex.bitcast %bits : i64 to complex<i32>
  return %0, %1, %2, %3, %4 : i64, f64, complex<f32>, f64, complex<i32>
}
