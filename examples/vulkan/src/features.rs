//! The optional features of a device, and the SPIR-V capabilities that they allow.
//!
//! A driver need not check a binary, so a capability that is not listed here is refused.

use std::ffi::CStr;

use ash::vk;
use spirv::{Capability, ExecutionMode};

/// The latest Vulkan that this crate knows.
pub(crate) const LATEST: u32 = vk::API_VERSION_1_3;

/// What a device has. All of it is turned on.
#[derive(Default)]
pub(crate) struct Features {
    /// The version of Vulkan that both the device and this crate have.
    pub(crate) version: u32,
    pub(crate) core: vk::PhysicalDeviceFeatures,
    extensions: Vec<&'static CStr>,
    storage16: vk::PhysicalDevice16BitStorageFeatures<'static>,
    storage8: Option<vk::PhysicalDevice8BitStorageFeatures<'static>>,
    narrow: Option<vk::PhysicalDeviceShaderFloat16Int8Features<'static>>,
    demote: Option<vk::PhysicalDeviceShaderDemoteToHelperInvocationFeatures<'static>>,
    floats: vk::PhysicalDeviceFloatControlsProperties<'static>,
}

impl Features {
    /// Opens a device of Vulkan 1.1 or later with all the features that it reports.
    pub(crate) fn open(
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        version: u32,
        queues: &[vk::DeviceQueueCreateInfo<'_>],
    ) -> crate::Result<(ash::Device, Self)> {
        let mut features = Self { version: version.min(LATEST), ..Self::default() };
        // SAFETY: this call only reads.
        let known = unsafe { instance.enumerate_device_extension_properties(physical) }?;
        // Each extension became a part of some later version.
        let mut has = |name: &'static CStr, part_of: u32| {
            let is_listed = known.iter().any(|known| known.extension_name_as_c_str() == Ok(name));
            features.extensions.extend(is_listed.then_some(name));
            is_listed || features.version >= part_of
        };
        features.storage8 = has(ash::khr::_8bit_storage::NAME, vk::API_VERSION_1_2).then(Default::default);
        features.narrow =
            has(ash::khr::shader_float16_int8::NAME, vk::API_VERSION_1_2).then(Default::default);
        features.demote = has(ash::ext::shader_demote_to_helper_invocation::NAME, vk::API_VERSION_1_3)
            .then(Default::default);
        if has(ash::khr::shader_float_controls::NAME, vk::API_VERSION_1_2) {
            let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut features.floats);
            // SAFETY: the device knows the structure.
            unsafe { instance.get_physical_device_properties2(physical, &mut properties) };
        }
        let mut all = vk::PhysicalDeviceFeatures2::default().push_next(&mut features.storage16);
        let optional: [Option<&mut dyn vk::ExtendsPhysicalDeviceFeatures2>; 3] = [
            features.storage8.as_mut().map(|it| it as _),
            features.narrow.as_mut().map(|it| it as _),
            features.demote.as_mut().map(|it| it as _),
        ];
        all = optional.into_iter().flatten().fold(all, |all, structure| all.push_next(structure));
        let names: Vec<_> = features.extensions.iter().map(|name| name.as_ptr()).collect();
        // SAFETY: only features and extensions that the device reports are asked for.
        let device = unsafe {
            instance.get_physical_device_features2(physical, &mut all);
            features.core = all.features;
            let info =
                vk::DeviceCreateInfo::default().queue_create_infos(queues).enabled_extension_names(&names);
            instance.create_device(physical, &info.push_next(&mut all), None)?
        };
        Ok((device, features))
    }

    /// The `x` of the latest SPIR-V 1.x that the device takes.
    pub(crate) fn spirv_minor_version(&self) -> u32 {
        match vk::api_version_minor(self.version) {
            0 | 1 => 3,
            2 => 5,
            _ => 6,
        }
    }

    /// Whether the device has a mode for floats of 16, 32 and 64 bits. `None` if the mode is not about floats.
    pub(crate) fn float_control(&self, mode: ExecutionMode) -> Option<[vk::Bool32; 3]> {
        let floats = &self.floats;
        Some(match mode {
            ExecutionMode::SignedZeroInfNanPreserve => [
                floats.shader_signed_zero_inf_nan_preserve_float16,
                floats.shader_signed_zero_inf_nan_preserve_float32,
                floats.shader_signed_zero_inf_nan_preserve_float64,
            ],
            ExecutionMode::DenormPreserve => [
                floats.shader_denorm_preserve_float16,
                floats.shader_denorm_preserve_float32,
                floats.shader_denorm_preserve_float64,
            ],
            ExecutionMode::RoundingModeRTE => [
                floats.shader_rounding_mode_rte_float16,
                floats.shader_rounding_mode_rte_float32,
                floats.shader_rounding_mode_rte_float64,
            ],
            _ => return None,
        })
    }

    /// Whether a binary may declare `capability`.
    pub(crate) fn allows(&self, capability: Capability) -> bool {
        use Capability::*;
        let Self { core, storage16, .. } = self;
        let storage8 = self.storage8.unwrap_or_default();
        let narrow = self.narrow.unwrap_or_default();
        let for_some_width =
            |mode| self.float_control(mode).is_some_and(|widths| widths.contains(&vk::TRUE)).into();
        let feature = match capability {
            Matrix
            | Shader
            | InputAttachment
            | Sampled1D
            | Image1D
            | SampledBuffer
            | ImageBuffer
            | ImageQuery
            | DerivativeControl
            | StorageImageExtendedFormats => vk::TRUE,
            Geometry => core.geometry_shader,
            Tessellation => core.tessellation_shader,
            ClipDistance => core.shader_clip_distance,
            CullDistance => core.shader_cull_distance,
            SampleRateShading | InterpolationFunction => core.sample_rate_shading,
            SampledCubeArray | ImageCubeArray => core.image_cube_array,
            ImageGatherExtended => core.shader_image_gather_extended,
            MinLod => core.shader_resource_min_lod,
            StorageImageMultisample | ImageMSArray => core.shader_storage_image_multisample,
            StorageImageReadWithoutFormat => core.shader_storage_image_read_without_format,
            StorageImageWriteWithoutFormat => core.shader_storage_image_write_without_format,
            Int8 => narrow.shader_int8,
            Int16 => core.shader_int16,
            Int64 => core.shader_int64,
            Float16 => narrow.shader_float16,
            Float64 => core.shader_float64,
            StorageBuffer8BitAccess => storage8.storage_buffer8_bit_access,
            UniformAndStorageBuffer8BitAccess => storage8.uniform_and_storage_buffer8_bit_access,
            StoragePushConstant8 => storage8.storage_push_constant8,
            StorageBuffer16BitAccess => storage16.storage_buffer16_bit_access,
            UniformAndStorageBuffer16BitAccess => storage16.uniform_and_storage_buffer16_bit_access,
            StoragePushConstant16 => storage16.storage_push_constant16,
            StorageInputOutput16 => storage16.storage_input_output16,
            DemoteToHelperInvocation => self.demote.unwrap_or_default().shader_demote_to_helper_invocation,
            SignedZeroInfNanPreserve => for_some_width(ExecutionMode::SignedZeroInfNanPreserve),
            DenormPreserve => for_some_width(ExecutionMode::DenormPreserve),
            RoundingModeRTE => for_some_width(ExecutionMode::RoundingModeRTE),
            _ => vk::FALSE,
        };
        feature != vk::FALSE
    }
}
