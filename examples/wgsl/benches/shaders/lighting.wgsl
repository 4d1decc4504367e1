// A skinned mesh under point lights, with a shadow map.
struct Camera { view_projection: mat4x4f, eye: vec3f, exposure: f32 }
struct Light { position: vec3f, range: f32, color: vec3f, strength: f32, to_shadow: mat4x4f }
struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage> lights: array<Light>;
@group(0) @binding(2) var<storage> joints: array<mat4x4f>;
@group(1) @binding(0) var albedo: texture_2d<f32>;
@group(1) @binding(1) var linear: sampler;
@group(1) @binding(2) var shadows: texture_depth_2d_array;
@group(1) @binding(3) var nearer: sampler_comparison;

@vertex
fn vertex(
    @location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f,
    @location(3) bones: vec4u, @location(4) weights: vec4f,
) -> Varyings {
    let skin = joints[bones.x] * weights.x + joints[bones.y] * weights.y + joints[bones.z] * weights.z;
    let world = skin * vec4f(position, 1.0);
    return Varyings(camera.view_projection * world, world.xyz, (skin * vec4f(normal, 0.0)).xyz, uv);
}

fn visibility(light: u32, world: vec3f) -> f32 {
    let place = lights[light].to_shadow * vec4f(world, 1.0);
    let uv = place.xy / place.w * vec2f(0.5, -0.5) + 0.5;
    var sum = 0.0;
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            let offset = vec2f(f32(x), f32(y)) / 1024.0;
            sum += textureSampleCompareLevel(shadows, nearer, uv + offset, light, place.z / place.w);
        }
    }
    return sum / 9.0;
}

@fragment
fn fragment(input: Varyings) -> @location(0) vec4f {
    let base = textureSample(albedo, linear, input.uv);
    let normal = normalize(input.normal);
    let to_eye = normalize(camera.eye - input.world);
    var color = base.rgb * 0.03;
    for (var index = 0u; index < arrayLength(&lights); index++) {
        let light = lights[index];
        let way = light.position - input.world;
        if length(way) > light.range {
            continue;
        }
        let to_light = normalize(way);
        let shine = pow(max(dot(normal, normalize(to_light + to_eye)), 0.0), 32.0);
        let lit = base.rgb * max(dot(normal, to_light), 0.0) + shine;
        color += lit * light.color * light.strength / dot(way, way) * visibility(index, input.world);
    }
    return vec4f(1.0 - exp(-color * camera.exposure), base.a);
}
