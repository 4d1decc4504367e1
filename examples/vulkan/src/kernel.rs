//! Compute shaders.

use std::ffi::CString;

use ash::vk;

use crate::device::Owned;
use crate::resources::Bindings;
use crate::{Device, Error, Resource, Result};

/// A compute shader that the driver has compiled.
pub struct Kernel<'d> {
    pipeline: Owned<'d, vk::Pipeline>,
    bindings: Bindings<'d>,
}

impl Device {
    /// Compiles the entry point `name` of a binary, for resources of the same kinds as `resources`.
    pub fn kernel(&self, words: &[u32], name: &str, resources: &[Resource<'_>]) -> Result<Kernel<'_>> {
        let name = CString::new(name).map_err(|_| Error::Unsupported("a zero byte in a name".into()))?;
        self.check_workgroup(words, &name)?;
        let (shader, bindings) = (self.shader(words)?, Bindings::like(self, resources)?);
        let stage = vk::PipelineShaderStageCreateInfo::default().stage(vk::ShaderStageFlags::COMPUTE);
        let info = vk::ComputePipelineCreateInfo::default()
            .stage(stage.module(shader.handle).name(&name))
            .layout(bindings.layout.handle);
        // SAFETY: the caller answers for the binary.
        let created = unsafe { self.raw.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) };
        let pipeline = self.own(created.map_err(|(_, code)| code)?[0], ash::Device::destroy_pipeline);
        Ok(Kernel { pipeline, bindings })
    }
}

impl Kernel<'_> {
    /// Runs a grid of workgroups, and waits for them.
    ///
    /// # Panics
    /// If the resources are of other kinds than it was compiled for.
    pub fn run(&self, resources: &[Resource<'_>], [x, y, z]: [u32; 3]) -> Result<()> {
        let device = self.pipeline.device;
        if [x, y, z]
            .into_iter()
            .zip(device.limits().max_compute_work_group_count)
            .any(|(count, most)| count > most)
        {
            return Err(Error::Unsupported(format!("a grid of {x} by {y} by {z} workgroups")));
        }
        device.submit(|commands| {
            self.bindings.bind(commands, vk::PipelineBindPoint::COMPUTE, self.pipeline.handle, resources);
            // SAFETY: a pipeline is bound, and the grid is within the limits.
            unsafe { device.raw.cmd_dispatch(commands, x, y, z) }
        })
    }
}
