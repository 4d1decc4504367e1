//! A discarded invocation helps its neighbours, and leaves no trace.

use opweave_vulkan::{Device, ImageShape, Resource, vk};

use crate::{VERSIONS, from_wgsl, to_words};

const SHADER: &str = "
    struct Counts { stored: array<u32, 4>, added: atomic<u32>, exchanged: atomic<u32> }
    @group(0) @binding(0) var<storage, read_write> counts: Counts;
    @vertex fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
        return vec4f(f32(corner & 1) * 4 - 1, f32(corner >> 1) * 4 - 1, 0, 1);
    }
    fn keep_only_last(pixel: u32) { if pixel != 3 { discard; } }
    fn leave_traces(pixel: u32) {
        counts.stored[pixel] = 1;
        atomicAdd(&counts.added, 1u);
        atomicCompareExchangeWeak(&counts.exchanged, 0u, pixel + 4);
    }
    @fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
        let pixel = u32(at.x) + 2 * u32(at.y);
        keep_only_last(pixel);
        leave_traces(pixel);
        var square = 0.0;
        for (var turn = 0u; turn < pixel; turn++) { square += f32(pixel); }
        return vec4f(dpdxFine(square), dpdyFine(square), 0, 1);
    }";

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn derivatives_survive_and_writes_do_not() {
    let device = Device::open().unwrap_or_else(|why| panic!("{why}"));
    for version in VERSIONS {
        let counts = device.buffer(24).unwrap();
        let target = device.image(ImageShape::rgba32f(2, 2, vk::ImageUsageFlags::COLOR_ATTACHMENT)).unwrap();
        device.draw(&from_wgsl(Some(version), SHADER, ""), &[Resource::from(&counts)], &target).unwrap();
        let colours: Vec<_> = to_words(&target.to_vec().unwrap()).into_iter().map(f32::from_bits).collect();
        assert_eq!(colours[..12], [0.0; 12], "{version}");
        assert_eq!(colours[12..], [9.0 - 4.0, 9.0 - 1.0, 0.0, 1.0], "{version}");
        assert_eq!(to_words(&counts.to_vec()), [0, 0, 0, 1, 1, 7], "{version}");
    }
}
