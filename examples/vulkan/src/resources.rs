//! What a shader is given. The resource at position `n` of a list is binding `n` of descriptor set 0.

use ash::vk;

use crate::device::Owned;
use crate::{Buffer, Device, Error, Image, Result, Sampler};

/// One binding.
#[derive(Clone, Copy)]
pub enum Resource<'a> {
    /// As many bytes from the start of a buffer, as a storage buffer.
    Storage(&'a Buffer<'a>, usize),
    /// A uniform buffer.
    Uniform(&'a Buffer<'a>),
    /// An image to sample or fetch from.
    Texture(&'a Image<'a>),
    /// An image to read or write.
    StorageImage(&'a Image<'a>),
    /// A sampler.
    Sampler(&'a Sampler<'a>),
}

impl<'a> From<&'a Buffer<'a>> for Resource<'a> {
    fn from(buffer: &'a Buffer<'a>) -> Self {
        Self::Storage(buffer, buffer.size())
    }
}

impl Resource<'_> {
    fn kind(&self) -> vk::DescriptorType {
        match self {
            Self::Storage(..) => vk::DescriptorType::STORAGE_BUFFER,
            Self::Uniform(_) => vk::DescriptorType::UNIFORM_BUFFER,
            Self::Texture(_) => vk::DescriptorType::SAMPLED_IMAGE,
            Self::StorageImage(_) => vk::DescriptorType::STORAGE_IMAGE,
            Self::Sampler(_) => vk::DescriptorType::SAMPLER,
        }
    }

    /// What Vulkan must know of it. Its kind says which half counts.
    fn describe(&self) -> ([vk::DescriptorBufferInfo; 1], [vk::DescriptorImageInfo; 1]) {
        let (mut bytes, mut texels) =
            (vk::DescriptorBufferInfo::default(), vk::DescriptorImageInfo::default());
        match *self {
            // A range cannot be empty, but one byte holds no element either.
            Self::Storage(buffer, len) => {
                bytes = bytes.buffer(buffer.raw.handle).range(len.min(buffer.size()).max(1) as u64)
            }
            Self::Uniform(buffer) => bytes = bytes.buffer(buffer.raw.handle).range(vk::WHOLE_SIZE),
            Self::Texture(image) | Self::StorageImage(image) => {
                texels = texels.image_view(image.view.handle).image_layout(vk::ImageLayout::GENERAL);
            }
            Self::Sampler(sampler) => texels = texels.sampler(sampler.0.handle),
        }
        ([bytes], [texels])
    }
}

/// The kinds of resources that a pipeline takes, and the descriptor set that holds them.
pub(crate) struct Bindings<'d> {
    pub(crate) layout: Owned<'d, vk::PipelineLayout>,
    kinds: Vec<vk::DescriptorType>,
    set: vk::DescriptorSet,
    _pool: Owned<'d, vk::DescriptorPool>,
    _set_layout: Owned<'d, vk::DescriptorSetLayout>,
}

impl<'d> Bindings<'d> {
    pub(crate) fn like(device: &'d Device, resources: &[Resource<'_>]) -> Result<Self> {
        let (raw, kinds) = (&device.raw, resources.iter().map(Resource::kind).collect::<Vec<_>>());
        let buffers = kinds.iter().filter(|&&kind| kind == vk::DescriptorType::STORAGE_BUFFER).count();
        if buffers > device.limits().max_per_stage_descriptor_storage_buffers as usize {
            return Err(Error::Unsupported(format!("{buffers} buffers in one shader")));
        }
        let binding = vk::DescriptorSetLayoutBinding::default()
            .descriptor_count(1)
            .stage_flags(vk::ShaderStageFlags::ALL);
        let bindings: Vec<_> =
            (0..).zip(&kinds).map(|(at, &kind)| binding.binding(at).descriptor_type(kind)).collect();
        // A pool cannot be empty.
        let sizes = kinds.iter().chain([&vk::DescriptorType::SAMPLER]);
        let sizes: Vec<_> = sizes.map(|&ty| vk::DescriptorPoolSize { ty, descriptor_count: 1 }).collect();
        // SAFETY: the pool has room for just this set.
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            let set_layout = raw.create_descriptor_set_layout(&info, None)?;
            let (layouts, set_layout) =
                ([set_layout], device.own(set_layout, ash::Device::destroy_descriptor_set_layout));
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool =
                device.own(raw.create_descriptor_pool(&info, None)?, ash::Device::destroy_descriptor_pool);
            let info =
                vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool.handle).set_layouts(&layouts);
            let set = raw.allocate_descriptor_sets(&info)?[0];
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts);
            let layout =
                device.own(raw.create_pipeline_layout(&info, None)?, ash::Device::destroy_pipeline_layout);
            Ok(Self { layout, kinds, set, _pool: pool, _set_layout: set_layout })
        }
    }

    /// Records the choice of a pipeline that has this layout, and of its resources.
    pub(crate) fn bind(
        &self,
        commands: vk::CommandBuffer,
        point: vk::PipelineBindPoint,
        pipeline: vk::Pipeline,
        resources: &[Resource<'_>],
    ) {
        assert!(
            resources.iter().map(Resource::kind).eq(self.kinds.iter().copied()),
            "the kinds of resources changed"
        );
        let described: Vec<_> = resources.iter().map(Resource::describe).collect();
        let writes = (0..).zip(&self.kinds).zip(&described).map(|((at, &kind), (bytes, texels))| {
            let write = vk::WriteDescriptorSet::default().dst_set(self.set).dst_binding(at);
            write.descriptor_type(kind).buffer_info(bytes).image_info(texels)
        });
        let raw = &self.layout.device.raw;
        // SAFETY: the resources have the kinds of the layout, and no pending command uses the set.
        unsafe {
            raw.update_descriptor_sets(&writes.collect::<Vec<_>>(), &[]);
            raw.cmd_bind_pipeline(commands, point, pipeline);
            raw.cmd_bind_descriptor_sets(commands, point, self.layout.handle, 0, &[self.set], &[]);
        }
    }
}
