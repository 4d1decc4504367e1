// case: functions: every op
func.func @f(%z: complex<f32>, %n: i8) {
  %neg = complex.neg %z : complex<f32>
  %conj = complex.conj %z : complex<f32>
  %sign = complex.sign %z : complex<f32>
  %sqrt = complex.sqrt %z : complex<f32>
  %rsqrt = complex.rsqrt %z : complex<f32>
  %exp = complex.exp %z : complex<f32>
  %expm1 = complex.expm1 %z : complex<f32>
  %log = complex.log %z : complex<f32>
  %log1p = complex.log1p %z : complex<f32>
  %sin = complex.sin %z : complex<f32>
  %cos = complex.cos %z : complex<f32>
  %tan = complex.tan %z : complex<f32>
  %tanh = complex.tanh %z : complex<f32>
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %abs = complex.abs %z : complex<f32>
  %angle = complex.angle %z : complex<f32>
  %add = complex.add %z, %z : complex<f32>
  %sub = complex.sub %z, %z : complex<f32>
  %mul = complex.mul %z, %z : complex<f32>
  %div = complex.div %z, %z : complex<f32>
  %pow = complex.pow %z, %z : complex<f32>
  %atan2 = complex.atan2 %z, %z : complex<f32>
  %eq = complex.eq %z, %z : complex<f32>
  %neq = complex.neq %z, %z : complex<f32>
  %powi = complex.powi %z, %n : complex<f32>, i8
  return
}
// -----
// case: flags: those of `arith`
func.func @f(%z: complex<f16>, %n: i32) {
  %0 = complex.abs %z fastmath<nnan,contract> {my.note} : complex<f16>
  %1 = complex.mul %z, %z fastmath<fast> : complex<f16>
  %2 = complex.mul %z, %z fastmath<none> : complex<f16>
  %3 = complex.powi %z, %n fastmath<afn> : complex<f16>, i32
  %4 = complex.powi %z, %n fastmath<none> : complex<f16>, i32
  return
}
// -----
// case: parts: constants, pairs and bits
func.func @f(%x: f64, %i: complex<i32>, %v: vector<2xf32>) {
  %0 = complex.constant [0.1, -1.0] : complex<f64>
  %1 = complex.constant [0x7FC00000 : f32, 2.0 : f32] {my.note} : complex<f32>
  %2 = complex.constant [1 : i32, 2 : i32] : complex<i32>
  %3 = complex.create %x, %x : complex<f64>
  %4 = complex.bitcast %x : f64 to complex<f32>
  %5 = complex.bitcast %i : complex<i32> to si64
  %6 = complex.bitcast %v : vector<2xf32> to vector<2xf32>
  return
}
// -----
// case: number: its type follows from its parts
"my.op"() {a = #complex.number<:f32 1.1, -2.0> : complex<f32>, b = [#complex.number<:f64 1.0, 0x7FF0000000000000>]} : () -> ()
