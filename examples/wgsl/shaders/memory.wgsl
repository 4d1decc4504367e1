// Layouts, uniform buffers off Vulkan's grid, workgroup memory and atomics.
enable f16;

struct Inner { @size(20) a: f32, @align(32) b: vec3h, m: mat2x2h, }
struct Uniforms { narrow: mat3x2f, @align(32) inner: array<Inner, 2>, wide: mat4x3f, }
struct Plain { scale: vec4f, turns: array<mat4x4f, 2>, }
struct Counters { total: atomic<u32>, least: atomic<i32>, rest: array<mat2x3f>, }
struct Flags { is_set: bool, lanes: vec3<bool>, count: atomic<u32>, }

override tile = 70u;

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var<uniform> plain: Plain;
@group(0) @binding(2) var<storage, read_write> counters: Counters;
@group(0) @binding(3) var<storage> copies: array<Inner>;
@group(1) @binding(0) var<storage, read_write> out: Uniforms;
var<workgroup> flags: Flags;
var<workgroup> sums: array<atomic<i32>, tile>;
var<workgroup> leader: u32;

@compute @workgroup_size(8, 2)
fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) group: vec3u) {
  out = uniforms;
  out.inner[i] = copies[group.x];
  out.inner[0].b.y = uniforms.inner[i].m[i][i] * f16(plain.turns[i][i].w);
  out.narrow = mat3x2f(mat3x2h(uniforms.narrow)) - uniforms.narrow * plain.scale.x + 2.0 * out.narrow;
  counters.rest[i][1] = (out.wide * plain.scale) * 2.0 + (vec3f(1) * out.wide).xyz;
  let before = atomicAdd(&counters.total, atomicSub(&flags.count, 1u));
  atomicMin(&counters.least, atomicMax(&sums[i], 3));
  atomicMin(&counters.total, atomicMax(&flags.count, before));
  atomicAnd(&sums[0], atomicOr(&sums[1], atomicXor(&sums[2], atomicExchange(&sums[3], 1))));
  storageBarrier();
  let outcome = atomicCompareExchangeWeak(&counters.total, before, workgroupUniformLoad(&leader));
  flags.is_set = outcome.exchanged && any(flags.lanes);
  atomicStore(&counters.total, outcome.old_value + atomicLoad(&flags.count) + arrayLength(&counters.rest));
}
