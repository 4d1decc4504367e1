// Every numeric builtin, operator and conversion.
enable f16;

@group(0) @binding(0) var<storage, read_write> f: array<vec4f, 16>;
@group(0) @binding(1) var<storage, read_write> i: array<vec4i, 8>;
@group(0) @binding(2) var<storage, read_write> u: array<vec4u, 8>;

@compute @workgroup_size(1)
fn main() {
  let a = f[0];
  let b = f[1];
  let s = i[0];
  let w = u[0];
  f[2] = abs(a) + acos(a) + acosh(a) + asin(a) + asinh(a) + atan(a) + atanh(a) + atan2(a, b) + ceil(a) + cos(a);
  f[3] = cosh(a) + degrees(a) + exp(a) + exp2(a) + floor(a) + fma(a, b, a) + fract(a) + inverseSqrt(a) + log(a);
  f[4] = log2(a) + max(a, b) + min(a, b) + mix(a, b, a) + mix(a, b, a.x) + pow(a, b) + radians(a) + round(a);
  f[5] = saturate(a) + sign(a) + sin(a) + sinh(a) + smoothstep(a, b, a) + sqrt(a) + step(a, b) + tan(a) + tanh(a);
  f[6] = trunc(a) + clamp(a, b, a) + ldexp(a, s) + quantizeToF16(a) + modf(a).fract + modf(a.x).whole - a % b;
  f[7] = vec4(cross(a.xyz, b.zyx), length(a) + distance(a.x, b.y) + dot(a, b)) / normalize(-a) / b.x;
  f[8] = faceForward(a, b, a) + reflect(a, b) + refract(a, b, b.w) + frexp(a).fract + f32(frexp(f16(a.x)).fract) + vec4f(frexp(b).exp);
  let m = mat4x4(a, b, f[2], f[3]);
  f[9] = (transpose(m) * m)[s.x] * determinant(m) + vec4f(s) + vec4f(w) + vec4f(a < b) + vec4f(vec4h(a) * 2h);
  f[10] = unpack4x8snorm(w.x) + unpack4x8unorm(w.y) + vec4(unpack2x16snorm(w.z), unpack2x16unorm(w.w));
  f[11] = select(a, b, a.x == b.x) + select(a, b, a != b) + unpack2x16float(w.x).xyxy + bitcast<vec4f>(s) + a[s.y];
  i[1] = abs(s) + sign(s) + clamp(s, i[2], i[3]) + min(s, i[2]) + max(s, i[2]) + countLeadingZeros(s) + ~s;
  i[2] = countOneBits(s) + countTrailingZeros(s) + firstLeadingBit(s) + firstTrailingBit(s) + reverseBits(s);
  i[3] = extractBits(s, w.x, w.y) + insertBits(s, i[1], w.x, w.y) + unpack4xI8(w.x) + dot(s, i[1]) * s;
  i[4] = (s / i[1] % 3) + (s << w) + (s >> vec4(2u)) + vec4i(a) + vec4i(vec4h(a)) + dot4I8Packed(w.x, w.y);
  u[1] = abs(w) + clamp(w, u[2], u[3]) + firstLeadingBit(w) + extractBits(w, 3, w.y) + unpack4xU8(w.x) + 5 / w;
  u[2] = vec4(pack4x8snorm(a), pack4x8unorm(a), pack2x16snorm(a.xy), pack2x16unorm(a.zw)) ^ vec4u(a) ^ (w >> w);
  u[3] = vec4(pack4xI8(s), pack4xU8(w), pack4xI8Clamp(s), pack4xU8Clamp(w)) | vec4(pack2x16float(a.xy));
  u[4] = vec4u(vec4<bool>(s) & !vec4<bool>(a)) + u32(all(w >= u[1]) == any(s <= i[1])) + dot4U8Packed(w.x, w.y);
  u[5].x = bitcast<u32>(vec2h(a.xy)) + u32(f16(w.x));
}
