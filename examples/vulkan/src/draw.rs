//! Fragment shaders, without a display.

use ash::vk;

use crate::device::Owned;
use crate::resources::Bindings;
use crate::{Device, Error, Image, Resource, Result};

impl Device {
    /// Draws one triangle into `target`, with the entry points `vertex` and `fragment` of a binary.
    pub fn draw(&self, words: &[u32], resources: &[Resource<'_>], target: &Image<'_>) -> Result<()> {
        if self.features.core.fragment_stores_and_atomics == vk::FALSE {
            return Err(Error::Unsupported("fragment shaders that write to memory".into()));
        }
        let [width, height, _] = target.shape.size;
        let area = vk::Rect2D::from(vk::Extent2D { width, height });
        let (bindings, pass) = (Bindings::like(self, resources)?, self.render_pass(target)?);
        let pipeline = self.graphics_pipeline(words, &bindings, pass.handle, area, target.shape.samples)?;
        let views = [target.view.handle];
        let info = vk::FramebufferCreateInfo::default().render_pass(pass.handle).attachments(&views);
        // SAFETY: the pass, the framebuffer and the pipeline were all made for `target`.
        unsafe {
            let frame = self.raw.create_framebuffer(&info.width(width).height(height).layers(1), None)?;
            let frame = self.own(frame, ash::Device::destroy_framebuffer);
            let clear = [vk::ClearValue::default()];
            let begin = vk::RenderPassBeginInfo::default().render_pass(pass.handle).framebuffer(frame.handle);
            let begin = begin.render_area(area).clear_values(&clear);
            self.submit(|commands| {
                self.raw.cmd_begin_render_pass(commands, &begin, vk::SubpassContents::INLINE);
                bindings.bind(commands, vk::PipelineBindPoint::GRAPHICS, pipeline.handle, resources);
                self.raw.cmd_draw(commands, 3, 1, 0, 0);
                self.raw.cmd_end_render_pass(commands);
            })
        }
    }

    fn render_pass(&self, target: &Image<'_>) -> Result<Owned<'_, vk::RenderPass>> {
        let attachments = [vk::AttachmentDescription::default()
            .format(target.shape.format)
            .samples(target.shape.samples)
            .load_op(vk::AttachmentLoadOp::CLEAR)
            .initial_layout(vk::ImageLayout::GENERAL)
            .final_layout(vk::ImageLayout::GENERAL)];
        let colours = [vk::AttachmentReference { attachment: 0, layout: vk::ImageLayout::GENERAL }];
        let subpasses = [vk::SubpassDescription::default().color_attachments(&colours)];
        let info = vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpasses);
        // SAFETY: the subpass names the only attachment.
        Ok(self.own(unsafe { self.raw.create_render_pass(&info, None) }?, ash::Device::destroy_render_pass))
    }

    fn graphics_pipeline(
        &self,
        words: &[u32],
        bindings: &Bindings<'_>,
        pass: vk::RenderPass,
        area: vk::Rect2D,
        samples: vk::SampleCountFlags,
    ) -> Result<Owned<'_, vk::Pipeline>> {
        let shader = self.shader(words)?;
        let stages =
            [(vk::ShaderStageFlags::VERTEX, c"vertex"), (vk::ShaderStageFlags::FRAGMENT, c"fragment")].map(
                |(stage, name)| {
                    vk::PipelineShaderStageCreateInfo::default().stage(stage).module(shader.handle).name(name)
                },
            );
        let input = vk::PipelineVertexInputStateCreateInfo::default();
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport =
            vk::Viewport::default().width(area.extent.width as f32).height(area.extent.height as f32);
        let (viewports, scissors) = ([viewport.max_depth(1.0)], [area]);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(samples);
        let writes =
            [vk::PipelineColorBlendAttachmentState::default()
                .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&writes);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&multisample)
            .color_blend_state(&blend)
            .layout(bindings.layout.handle)
            .render_pass(pass);
        // SAFETY: the caller answers for the binary.
        let created = unsafe { self.raw.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) };
        Ok(self.own(created.map_err(|(_, code)| code)?[0], ash::Device::destroy_pipeline))
    }
}
