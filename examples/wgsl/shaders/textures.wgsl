// Every builtin on textures, and the inputs and outputs of the two drawing stages.

@group(0) @binding(0) var filtering: sampler;
@group(0) @binding(1) var comparison: sampler_comparison;
@group(0) @binding(2) var line: texture_1d<f32>;
@group(0) @binding(3) var plane: texture_2d<f32>;
@group(0) @binding(4) var layers: texture_2d_array<i32>;
@group(0) @binding(5) var volume: texture_3d<f32>;
@group(0) @binding(6) var cubes: texture_cube_array<f32>;
@group(0) @binding(7) var depth: texture_depth_2d;
@group(0) @binding(8) var depths: texture_depth_2d_array;
@group(0) @binding(9) var samples: texture_multisampled_2d<u32>;
@group(0) @binding(10) var screen: texture_storage_2d<bgra8unorm, write>;
@group(0) @binding(11) var counts: texture_storage_2d_array<rg32sint, read_write>;
@group(0) @binding(12) var video: texture_external;

struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @location(0) @interpolate(linear, centroid) uv: vec2f,
  @location(1) @interpolate(flat) layer: i32,
  @location(2) @interpolate(flat) level: u32,
}

struct Outputs {
  @location(0) color: vec4f,
  @location(1) id: vec4i,
  @builtin(frag_depth) depth: f32,
  @builtin(sample_mask) mask: u32,
}

fn shade(image: texture_2d<f32>, how: sampler, uv: vec2f) -> vec4f {
  return textureSampleLevel(image, how, uv, 1.5, vec2(-8, 7));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32, @location(0) at: vec2i) -> Varyings {
  let size = textureDimensions(layers, index) + textureDimensions(samples) + textureDimensions(cubes);
  let count = textureNumLayers(cubes) + textureNumLevels(plane) + textureNumSamples(samples);
  return Varyings(shade(plane, filtering, vec2f(size)), vec2f(at), at.x, count + instance);
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) is_front: bool, @builtin(sample_index) sample: u32,
            @builtin(sample_mask) mask: u32) -> Outputs {
  let uv = in.uv;
  let texel = vec2i(in.position.xy);
  if !is_front { discard; }
  var color = textureSample(line, filtering, uv.x) + textureSample(cubes, filtering, uv.xyy, in.level);
  color += textureSampleBias(volume, filtering, uv.xyx, uv.y, vec3(1, 0, -1));
  color += textureSampleGrad(plane, filtering, uv, dpdx(uv) + dpdxFine(uv), dpdyCoarse(uv) + fwidth(uv));
  color += textureSampleBaseClampToEdge(video, filtering, uv) + textureLoad(plane, texel, in.level);
  color += textureGather(depth, filtering, uv) + textureGatherCompare(depths, comparison, uv, in.layer, 0.5, vec2i());
  var z = textureSample(depth, filtering, uv) + textureSampleLevel(depths, filtering, uv, in.layer, in.level);
  z += textureSampleCompare(depth, comparison, uv, z) + textureSampleCompareLevel(depth, comparison, uv, z, vec2(1));
  let id = textureGather(2, layers, filtering, uv, in.level) + textureLoad(counts, vec2u(texel), in.layer);
  textureStore(screen, texel, color);
  textureStore(counts, texel, in.level, id + textureLoad(layers, texel, 1, 0));
  return Outputs(color, id, z + textureLoad(depth, texel, 0), mask & textureLoad(samples, texel, sample).x);
}
