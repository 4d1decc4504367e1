struct Inputs {
  // Always zero and one, but no compiler knows that.
  zero: i32,
  one: f32,
  tail: array<vec2f>,
}

struct Atomics {
  i32_cell: atomic<i32>,
  u32_cell: atomic<u32>,
}

@group(0) @binding(0) var<storage, read_write> results: array<vec4f>;
@group(0) @binding(1) var<storage> inputs: Inputs;
@group(0) @binding(2) var<storage, read_write> in_storage: Atomics;
@group(0) @binding(3) var plain: texture_2d<f32>;
@group(0) @binding(4) var layered: texture_2d_array<f32>;
@group(0) @binding(5) var line: texture_1d<f32>;
@group(0) @binding(6) var volume: texture_3d<f32>;
@group(0) @binding(7) var cubes: texture_cube_array<f32>;
@group(0) @binding(8) var depths: texture_depth_2d_array;
@group(0) @binding(9) var samples: texture_multisampled_2d<f32>;
@group(0) @binding(10) var canvas: texture_storage_2d_array<rgba32float, read_write>;
@group(0) @binding(11) var nearest: sampler;
@group(0) @binding(12) var less: sampler_comparison;
var<workgroup> in_workgroup: Atomics;

// One triangle that covers the target.
@vertex fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return vec4f(f32(corner & 1) * 4 - 1, f32(corner >> 1) * 4 - 1, 0, 1);
}
