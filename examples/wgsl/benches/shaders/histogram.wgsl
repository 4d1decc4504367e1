// A histogram of brightness, and a blur.
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var blurred: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(2) var<storage, read_write> totals: array<atomic<u32>, 256>;
var<workgroup> bins: array<atomic<u32>, 256>;

@compute @workgroup_size(16, 16)
fn count(@builtin(global_invocation_id) pixel: vec3u, @builtin(local_invocation_index) lane: u32) {
    if all(pixel.xy < textureDimensions(picture)) {
        let brightness = dot(textureLoad(picture, pixel.xy, 0).rgb, vec3f(0.2126, 0.7152, 0.0722));
        atomicAdd(&bins[u32(saturate(brightness) * 255.0)], 1u);
    }
    workgroupBarrier();
    atomicAdd(&totals[lane], atomicLoad(&bins[lane]));
}

@compute @workgroup_size(8, 8)
fn blur(@builtin(global_invocation_id) pixel: vec3u) {
    let last = vec2i(textureDimensions(picture)) - 1;
    var weights = array(0.06, 0.24, 0.4, 0.24, 0.06);
    var color = vec4f();
    for (var tap = 0; tap < 25; tap++) {
        let offset = vec2i(tap % 5, tap / 5);
        let place = clamp(vec2i(pixel.xy) + offset - 2, vec2i(), last);
        color += textureLoad(picture, place, 0) * weights[offset.x] * weights[offset.y];
    }
    textureStore(blurred, pixel.xy, color);
}
