//! Images and samplers. An image is always in the general layout, which serves every use.

use ash::vk;

use crate::device::Owned;
use crate::{Device, Result};

/// All that describes an image.
#[derive(Clone, Copy, Debug)]
pub struct ImageShape {
    /// How a shader sees it.
    pub kind: vk::ImageViewType,
    /// What a texel holds.
    pub format: vk::Format,
    /// The bytes of a texel.
    pub texel_size: u32,
    /// Its width, height and depth.
    pub size: [u32; 3],
    /// Its layers, six for each cube.
    pub layers: u32,
    /// Its mipmap levels.
    pub levels: u32,
    /// The samples of a texel.
    pub samples: vk::SampleCountFlags,
    /// What it is for, besides being copied.
    pub usage: vk::ImageUsageFlags,
}

impl ImageShape {
    /// A plain 2D image of four `f32` for each texel.
    pub fn rgba32f(width: u32, height: u32, usage: vk::ImageUsageFlags) -> Self {
        Self {
            kind: vk::ImageViewType::TYPE_2D,
            format: vk::Format::R32G32B32A32_SFLOAT,
            texel_size: 16,
            size: [width, height, 1],
            layers: 1,
            levels: 1,
            samples: vk::SampleCountFlags::TYPE_1,
            usage,
        }
    }

    /// The size of a mipmap level.
    pub fn size_of(&self, level: u32) -> [u32; 3] {
        self.size.map(|size| (size >> level).max(1))
    }

    fn aspect(&self) -> vk::ImageAspectFlags {
        let is_depth = matches!(self.format, vk::Format::D16_UNORM | vk::Format::D32_SFLOAT);
        if is_depth { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR }
    }

    /// Where each level is in a buffer, and the size of that buffer.
    fn copies(&self) -> (Vec<vk::BufferImageCopy>, usize) {
        let mut end = 0;
        let copies = (0..self.levels).map(|level| {
            let ([width, height, depth], offset) = (self.size_of(level), end);
            end +=
                [width, height, depth, self.layers, self.texel_size].map(u64::from).iter().product::<u64>();
            let layers = vk::ImageSubresourceLayers::default().mip_level(level).layer_count(self.layers);
            vk::BufferImageCopy::default()
                .buffer_offset(offset)
                .image_subresource(layers.aspect_mask(self.aspect()))
                .image_extent(vk::Extent3D { width, height, depth })
        });
        (copies.collect(), end as usize)
    }
}

/// Texels on the device. As bytes they go by level, layer, depth, row and column.
pub struct Image<'d> {
    pub(crate) view: Owned<'d, vk::ImageView>,
    raw: Owned<'d, vk::Image>,
    _memory: Owned<'d, vk::DeviceMemory>,
    pub(crate) shape: ImageShape,
}

/// How an image is sampled.
pub struct Sampler<'d>(pub(crate) Owned<'d, vk::Sampler>);

impl Device {
    /// An image whose texels are undefined.
    pub fn image(&self, shape: ImageShape) -> Result<Image<'_>> {
        use vk::{ImageCreateFlags as Flags, ImageUsageFlags as Usage, ImageViewType as Kind};
        let (dimensions, flags) = match shape.kind {
            Kind::TYPE_1D => (vk::ImageType::TYPE_1D, Flags::empty()),
            Kind::TYPE_3D => (vk::ImageType::TYPE_3D, Flags::empty()),
            Kind::CUBE | Kind::CUBE_ARRAY => (vk::ImageType::TYPE_2D, Flags::CUBE_COMPATIBLE),
            _ => (vk::ImageType::TYPE_2D, Flags::empty()),
        };
        let [width, height, depth] = shape.size;
        let info = vk::ImageCreateInfo::default()
            .flags(flags)
            .image_type(dimensions)
            .format(shape.format)
            .extent(vk::Extent3D { width, height, depth })
            .mip_levels(shape.levels)
            .array_layers(shape.layers)
            .samples(shape.samples)
            .usage(shape.usage | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        let whole = vk::ImageSubresourceRange::default().level_count(shape.levels).layer_count(shape.layers);
        let whole = whole.aspect_mask(shape.aspect());
        // SAFETY: the image is new, and has its memory before it is used.
        unsafe {
            let raw = self.own(self.raw.create_image(&info, None)?, ash::Device::destroy_image);
            let memory =
                self.allocate(self.raw.get_image_memory_requirements(raw.handle), Default::default())?;
            self.raw.bind_image_memory(raw.handle, memory.handle, 0)?;
            let info = vk::ImageViewCreateInfo::default().image(raw.handle).view_type(shape.kind);
            let info = info.format(shape.format).subresource_range(whole);
            let view = self.own(self.raw.create_image_view(&info, None)?, ash::Device::destroy_image_view);
            let barrier = vk::ImageMemoryBarrier::default().image(raw.handle).subresource_range(whole);
            let (barrier, all) =
                (barrier.new_layout(vk::ImageLayout::GENERAL), vk::PipelineStageFlags::ALL_COMMANDS);
            self.submit(|commands| {
                self.raw.cmd_pipeline_barrier(commands, all, all, Default::default(), &[], &[], &[barrier]);
            })?;
            Ok(Image { view, raw, _memory: memory, shape })
        }
    }

    /// A sampler that clamps to the edge and takes the nearest level. With `comparison` it is for depths.
    pub fn sampler(&self, filter: vk::Filter, comparison: Option<vk::CompareOp>) -> Result<Sampler<'_>> {
        let clamp = vk::SamplerAddressMode::CLAMP_TO_EDGE;
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(filter)
            .min_filter(filter)
            .address_mode_u(clamp)
            .address_mode_v(clamp)
            .address_mode_w(clamp)
            .compare_enable(comparison.is_some())
            .compare_op(comparison.unwrap_or_default())
            .max_lod(vk::LOD_CLAMP_NONE);
        // SAFETY: every device has such samplers.
        Ok(Sampler(self.own(unsafe { self.raw.create_sampler(&info, None) }?, ash::Device::destroy_sampler)))
    }
}

impl Image<'_> {
    /// Sets all texels of an image with one sample.
    ///
    /// # Panics
    /// If `bytes` has not the image's size.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let (device, (copies, size)) = (self.raw.device, self.shape.copies());
        assert_eq!(bytes.len(), size, "the bytes must fill the image");
        let buffer = device.buffer_with(bytes)?;
        // SAFETY: the copies lie within the buffer and the image.
        device.submit(|commands| unsafe {
            let layout = vk::ImageLayout::GENERAL;
            device.raw.cmd_copy_buffer_to_image(
                commands,
                buffer.raw.handle,
                self.raw.handle,
                layout,
                &copies,
            );
        })
    }

    /// All texels of an image with one sample.
    pub fn to_vec(&self) -> Result<Vec<u8>> {
        let (device, (copies, size)) = (self.raw.device, self.shape.copies());
        let buffer = device.buffer(size)?;
        // SAFETY: the copies lie within the buffer and the image.
        device.submit(|commands| unsafe {
            let layout = vk::ImageLayout::GENERAL;
            device.raw.cmd_copy_image_to_buffer(
                commands,
                self.raw.handle,
                layout,
                buffer.raw.handle,
                &copies,
            );
        })?;
        Ok(buffer.to_vec())
    }
}
