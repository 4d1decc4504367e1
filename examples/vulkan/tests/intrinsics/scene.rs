//! The resources that every check is given, and what the CPU knows of them.

use opweave::Context;
use opweave_vulkan::{Device, Image, ImageShape, Resource, Result, validate, vk};
use vk::{ImageUsageFlags as Usage, ImageViewType as Kind};

pub const DECLARATIONS: &str = include_str!("scene.wgsl");
/// The centre of the pixel whose values a fragment shader reports.
pub const PIXEL: [f32; 2] = [2.5, 1.5];
/// The width and the height of the 2D textures.
pub const SIZE: [u32; 2] = [16, 8];
/// The elements of `inputs.tail`.
pub const TAIL: usize = 5;

/// A colour texel says where it is. In a 3D texture the layer is the depth.
pub fn colour([x, y]: [u32; 2], layer: u32, level: u32) -> [f32; 4] {
    [x, y, layer, level].map(|number| number as f32)
}

/// No two depths are equal, and all are exact.
pub fn depth([x, y]: [u32; 2], layer: u32, level: u32) -> f32 {
    (x + 16 * y + 128 * layer + 256 * level) as f32 / 512.0
}

fn filled(device: &Device, shape: ImageShape) -> Result<Image<'_>> {
    let mut numbers = Vec::new();
    for level in 0..shape.levels {
        let [width, height, slices] = shape.size_of(level);
        for number in 0..width * height * slices * shape.layers {
            let (place, layer) = ([number % width, number / width % height], number / width / height);
            match shape.texel_size {
                4 => numbers.push(depth(place, layer, level)),
                _ => numbers.extend(colour(place, layer, level)),
            }
        }
    }
    let image = device.image(shape)?;
    image.write(&numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>())?;
    Ok(image)
}

/// Only drawing can fill it. Each sample has the colour of its place, with its number as the layer.
fn multisampled(device: &Device) -> Result<Image<'_>> {
    let source = format!(
        "{DECLARATIONS}
        @fragment fn fragment(@builtin(position) at: vec4f, @builtin(sample_index) n: u32) -> @location(0) vec4f {{
            return vec4f(floor(at.xy), f32(n), 0);
        }}"
    );
    let words =
        opweave_wgsl::compile(&Context::new(&[&opweave_spirv::DIALECT]), "fill.wgsl", &source).unwrap();
    validate(&words).unwrap();
    let shape = ImageShape::rgba32f(SIZE[0], SIZE[1], Usage::SAMPLED | Usage::COLOR_ATTACHMENT);
    let image = device.image(ImageShape { samples: vk::SampleCountFlags::TYPE_4, ..shape })?;
    device.draw(&words, &[], &image)?;
    Ok(image)
}

/// Runs a binary, and gives its `count` results.
pub fn run(device: &Device, words: &[u32], is_fragment: bool, count: usize) -> Result<Vec<[f32; 4]>> {
    // These bytes are NaN, which equals nothing that is expected.
    let results = device.buffer_with(&vec![0xFF; 16 * count])?;
    let (inputs, atomics) = (device.buffer(8 + 8 * TAIL)?, device.buffer(8)?);
    inputs.write(4, &1_f32.to_le_bytes());
    let plain = ImageShape { levels: 4, ..ImageShape::rgba32f(SIZE[0], SIZE[1], Usage::SAMPLED) };
    let layered = ImageShape { kind: Kind::TYPE_2D_ARRAY, layers: 3, ..plain };
    let shapes = [
        plain,
        layered,
        ImageShape { kind: Kind::TYPE_1D, size: [9, 1, 1], levels: 1, ..plain },
        ImageShape { kind: Kind::TYPE_3D, size: [8, 4, 6], levels: 2, ..plain },
        ImageShape { kind: Kind::CUBE_ARRAY, size: [3, 3, 1], layers: 12, levels: 1, ..plain },
        ImageShape { format: vk::Format::D32_SFLOAT, texel_size: 4, layers: 2, levels: 2, ..layered },
    ];
    let mut textures = shapes.into_iter().map(|shape| filled(device, shape)).collect::<Result<Vec<_>>>()?;
    textures.push(multisampled(device)?);
    let canvas = filled(device, ImageShape { levels: 1, usage: Usage::STORAGE, ..layered })?;
    let samplers = [
        device.sampler(vk::Filter::NEAREST, None)?,
        device.sampler(vk::Filter::NEAREST, Some(vk::CompareOp::LESS))?,
    ];

    let mut resources = Vec::from([&results, &inputs, &atomics].map(Resource::from));
    resources.extend(textures.iter().map(Resource::Texture).chain([Resource::StorageImage(&canvas)]));
    resources.extend(samplers.iter().map(Resource::Sampler));
    if is_fragment {
        device.draw(words, &resources, &device.image(ImageShape::rgba32f(4, 4, Usage::COLOR_ATTACHMENT))?)?;
    } else {
        device.kernel(words, "main", &resources)?.run(&resources, [1; 3])?;
    }
    let numbers: Vec<_> =
        results.to_vec().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    Ok(numbers.as_chunks().0.to_vec())
}
