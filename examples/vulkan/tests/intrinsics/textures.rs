//! Textures. The samplers take the nearest texel of the nearest level, so every value is exact.

use spirv::Op::*;

use crate::Check;
use crate::scene::{PIXEL, SIZE, colour, depth};

/// Where the checks sample. It is on no border between texels at any level.
const UV: [f32; 2] = [0.359375, 0.34375];

fn at_uv(mut check: Check) -> Check {
    check.run(format_args!("let uv = vec2f({}, {}) * inputs.one", UV[0], UV[1]));
    check
}

fn nearest(uv: [f32; 2], level: u32, offset: [i32; 2]) -> [u32; 2] {
    [0, 1].map(|axis| {
        let size = SIZE[axis] >> level;
        ((uv[axis] * size as f32).floor() as i32 + offset[axis]).clamp(0, size as i32 - 1) as u32
    })
}

/// The four texels of a gather, in its order.
fn around(offset: [i32; 2]) -> [[u32; 2]; 4] {
    let [x, y] = nearest([0, 1].map(|axis| UV[axis] - 0.5 / SIZE[axis] as f32), 0, offset);
    [[x, y + 1], [x + 1, y + 1], [x + 1, y], [x, y]]
}

/// References just below a depth and equal to it, with what the comparison "less" gives for each.
fn references(depth: f32) -> [(f32, f32); 2] {
    [(depth - 1.0 / 1024.0, 1.0), (depth, 0.0)]
}

pub fn fetches() -> Check {
    let mut check = Check::compute(&[ImageFetch]);
    check.run("let at = vec2i(3, 1) + inputs.zero");
    check.expect("textureLoad(plain, at, 2)", &colour([3, 1], 0, 2));
    check.expect("textureLoad(layered, at, 2u, 1)", &colour([3, 1], 2, 1));
    check.expect("textureLoad(layered, vec2u(at), 1i, 2u)", &colour([3, 1], 1, 2));
    check.expect("textureLoad(line, at.x, 0)", &colour([3, 0], 0, 0));
    check.expect("textureLoad(volume, vec3(at, 2), 1)", &colour([3, 1], 2, 1));
    check.expect("textureLoad(depths, at, 0, 1)", &[depth([3, 1], 0, 1)]);
    (0..4).for_each(|sample| {
        check.expect(format!("textureLoad(samples, at, {sample})"), &colour([3, 1], sample, 0))
    });
    check
}

pub fn writes() -> Check {
    let mut check = Check::compute(&[ImageWrite]);
    check.run("textureStore(canvas, vec2i(5, 2), 1u, vec4f(-1, -2, -3, -4) * inputs.one)");
    check.run("textureStore(canvas, vec2u(2, 5), 2i, vec4f(0.5, 1.5, 2.5, 3.5))");
    check.run("textureBarrier()");
    check.expect("textureLoad(canvas, vec2(5, 2), 1)", &[-1.0, -2.0, -3.0, -4.0]);
    check.expect("textureLoad(canvas, vec2(2, 5), 2)", &[0.5, 1.5, 2.5, 3.5]);
    check.expect("textureLoad(canvas, vec2(5, 2), 0)", &colour([5, 2], 0, 0));
    check.expect("textureLoad(canvas, vec2(2, 5), 1)", &colour([2, 5], 1, 0));
    check
}

pub fn sizes() -> Check {
    let mut check = Check::compute(&[ImageQuerySize, ImageQuerySizeLod]);
    let size = |level: u32| SIZE.map(|size| (size >> level) as f32);
    for texture in ["plain", "layered", "depths", "samples", "canvas"] {
        check.expect(format!("textureDimensions({texture})"), &size(0));
    }
    check.expect("textureDimensions(plain, inputs.zero + 2)", &size(2));
    check.expect("textureDimensions(layered, 1u)", &size(1));
    check.expect("textureDimensions(line)", &[9.0]);
    check.expect("textureDimensions(volume, 1)", &[4.0, 2.0, 3.0]);
    check.expect(
        "vec3(textureNumLayers(layered), textureNumLayers(depths), textureNumLayers(canvas))",
        &[3.0, 2.0, 3.0],
    );
    check.expect("vec2(textureNumLevels(depths), textureNumSamples(samples))", &[2.0, 4.0]);
    check
}

pub fn explicit_levels() -> Check {
    let mut check = at_uv(Check::compute(&[SampledImage, ImageSampleExplicitLod]));
    let texel = |layer, level, offset| colour(nearest(UV, level, offset), layer, level);
    check.expect("textureSampleLevel(plain, nearest, uv, 1)", &texel(0, 1, [0, 0]));
    check.expect("textureSampleLevel(layered, nearest, uv, 2u, 1, vec2(3, -1))", &texel(2, 1, [3, -1]));
    check.expect("textureSampleLevel(layered, nearest, uv, 1i, 2)", &texel(1, 2, [0, 0]));
    check.expect(
        "textureSampleLevel(depths, nearest, uv, 0, inputs.zero + 1)",
        &[depth(nearest(UV, 1, [0, 0]), 0, 1)],
    );
    // Four texels for each step along one axis, and fewer along the other, is level 2.
    check
        .expect("textureSampleGrad(plain, nearest, uv, vec2(0.25, 0), vec2(0, 0.125))", &texel(0, 2, [0, 0]));
    check.expect(
        "textureSampleGrad(layered, nearest, uv, 2, vec2(0.0625, 0), vec2(0, 0.25), vec2(-1, 2))",
        &texel(2, 1, [-1, 2]),
    );
    check.expect("textureSampleBaseClampToEdge(plain, nearest, uv + vec2(1, 0))", &colour([15, 2], 0, 0));
    check
}

pub fn implicit_levels() -> Check {
    let mut check = Check::fragment(&[ImageSampleImplicitLod, ImageSampleDrefImplicitLod]);
    // Two texels for each pixel is level 1.
    check.run(format_args!("let uv = pixel * 2 / vec2f({}, {})", SIZE[0], SIZE[1]));
    let uv = [0, 1].map(|axis| PIXEL[axis] * 2.0 / SIZE[axis] as f32);
    let texel = |layer, level, offset| colour(nearest(uv, level, offset), layer, level);
    check.expect("textureSample(plain, nearest, uv)", &texel(0, 1, [0, 0]));
    check.expect("textureSample(layered, nearest, uv, 2, vec2(3, 1))", &texel(2, 1, [3, 1]));
    check.expect("textureSampleBias(plain, nearest, uv, inputs.one)", &texel(0, 2, [0, 0]));
    check.expect("textureSampleBias(layered, nearest, uv, 1u, 1, vec2(2, 1))", &texel(1, 2, [2, 1]));
    check.expect("textureSample(depths, nearest, uv, 1)", &[depth(nearest(uv, 1, [0, 0]), 1, 1)]);
    for (reference, passes) in references(depth(nearest(uv, 1, [1, 2]), 1, 1)) {
        check
            .expect(format!("textureSampleCompare(depths, less, uv, 1, {reference}, vec2(1, 2))"), &[passes]);
    }
    check
}

pub fn comparisons() -> Check {
    let mut check = at_uv(Check::compute(&[ImageSampleDrefExplicitLod]));
    for (layer, offset @ [x, y]) in [(0, [0, 0]), (1, [-2, 3])] {
        for (reference, passes) in references(depth(nearest(UV, 0, offset), layer, 0)) {
            let offset = if layer == 0 { "".into() } else { format!(", vec2({x}, {y})") };
            check.expect(
                format!("textureSampleCompareLevel(depths, less, uv, {layer}, {reference}{offset})"),
                &[passes],
            );
        }
    }
    check
}

pub fn gathers() -> Check {
    let mut check = at_uv(Check::compute(&[ImageGather, ImageDrefGather]));
    for component in 0..4 {
        let lanes = |layer, offset| around(offset).map(|place| colour(place, layer, 0)[component]);
        check.expect(format!("textureGather({component}, plain, nearest, uv)"), &lanes(0, [0, 0]));
        check.expect(
            format!("textureGather({component}, layered, nearest, uv, 2, vec2(-2, 1))"),
            &lanes(2, [-2, 1]),
        );
    }
    check.expect("textureGather(depths, nearest, uv, 1)", &around([0, 0]).map(|place| depth(place, 1, 0)));
    let depths = around([1, -1]).map(|place| depth(place, 1, 0));
    for reference in depths {
        let passes = depths.map(|depth| f32::from(reference < depth));
        check.expect(format!("textureGatherCompare(depths, less, uv, 1, {reference}, vec2(1, -1))"), &passes);
    }
    check
}

pub fn cube_arrays() -> Check {
    let mut check = Check::compute(&[]);
    for (face, direction) in (0..).zip(["1, 0, 0", "-1, 0, 0", "0, 1, 0", "0, -1, 0", "0, 0, 1", "0, 0, -1"])
    {
        let cube = face % 2;
        check.expect(
            format!("textureSampleLevel(cubes, nearest, vec3f({direction}), {cube}, 0)"),
            &colour([1, 1], 6 * cube + face, 0),
        );
    }
    check.expect("vec3(textureDimensions(cubes), textureNumLayers(cubes))", &[3.0, 3.0, 2.0]);
    check
}
