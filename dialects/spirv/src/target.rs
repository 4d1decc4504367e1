//! The versions of Vulkan and SPIR-V, and SPIR-V's capabilities, as processors and features.
//!
//! Without a target, every capability is allowed and the binary is SPIR-V 1.3 for Vulkan 1.1.

use opweave::prelude::*;
use opweave::target::{Feature, Predicate, Processor, has, not};
use spirv::{Capability, ExecutionMode};

/// `spirv1.4`
pub const SPIRV_1_4: Feature = Feature::new("spirv1.4");
/// `spirv1.5`
pub const SPIRV_1_5: Feature = Feature::new("spirv1.5").implies(&[SPIRV_1_4]);
/// `spirv1.6`
pub const SPIRV_1_6: Feature = Feature::new("spirv1.6").implies(&[SPIRV_1_5]);

/// Holds where a select of vectors needs a condition for each lane.
pub const BEFORE_SPIRV_1_4: Predicate = Predicate::new("BeforeSpirv1.4", not(&has(SPIRV_1_4)));

macro_rules! capabilities {
    ($($feature:ident $name:literal $capability:ident $($extension:literal)?;)*) => {
        $(
            #[doc = concat!("`", $name, "`: the capability `", stringify!($capability), "`.")]
            pub const $feature: Feature = Feature::new($name);
        )*

        pub(crate) const FEATURES: &[Feature] = &[SPIRV_1_6, $($feature),*];

        /// The feature that stands for `capability`, if there is one.
        pub fn feature(capability: Capability) -> Option<Feature> {
            match capability {
                $(Capability::$capability => Some($feature),)*
                _ => None,
            }
        }

        /// The extension that brings `capability` to SPIR-V 1.3.
        pub(crate) fn extension(capability: Capability) -> Option<&'static str> {
            match capability {
                $($(Capability::$capability => Some($extension),)?)*
                _ => None,
            }
        }
    };
}

capabilities! {
    IMAGE_QUERY "image_query" ImageQuery;
    SAMPLED_1D "sampled_1d" Sampled1D;
    IMAGE_1D "image_1d" Image1D;
    DERIVATIVE_CONTROL "derivative_control" DerivativeControl;
    STORAGE_IMAGE_EXTENDED_FORMATS "storage_image_extended_formats" StorageImageExtendedFormats;
    SAMPLED_CUBE_ARRAY "sampled_cube_array" SampledCubeArray;
    SAMPLE_RATE_SHADING "sample_rate_shading" SampleRateShading;
    CLIP_DISTANCE "clip_distance" ClipDistance;
    GEOMETRY "geometry" Geometry;
    FLOAT16 "float16" Float16;
    FLOAT64 "float64" Float64;
    INT8 "int8" Int8;
    INT16 "int16" Int16;
    INT64 "int64" Int64;
    STORAGE_BUFFER_16BIT "storage_buffer_16bit" StorageBuffer16BitAccess;
    UNIFORM_BUFFER_16BIT "uniform_buffer_16bit" UniformAndStorageBuffer16BitAccess;
    PUSH_CONSTANT_16BIT "push_constant_16bit" StoragePushConstant16;
    INPUT_OUTPUT_16BIT "input_output_16bit" StorageInputOutput16;
    STORAGE_BUFFER_8BIT "storage_buffer_8bit" StorageBuffer8BitAccess "SPV_KHR_8bit_storage";
    UNIFORM_BUFFER_8BIT "uniform_buffer_8bit" UniformAndStorageBuffer8BitAccess "SPV_KHR_8bit_storage";
    PUSH_CONSTANT_8BIT "push_constant_8bit" StoragePushConstant8 "SPV_KHR_8bit_storage";
    DEMOTE_TO_HELPER "demote_to_helper" DemoteToHelperInvocation "SPV_EXT_demote_to_helper_invocation";
    SIGNED_ZERO_INF_NAN_PRESERVE "signed_zero_inf_nan_preserve" SignedZeroInfNanPreserve "SPV_KHR_float_controls";
    DENORM_PRESERVE "denorm_preserve" DenormPreserve "SPV_KHR_float_controls";
    ROUNDING_MODE_RTE "rounding_mode_rte" RoundingModeRTE "SPV_KHR_float_controls";
}

macro_rules! vulkan {
    ($name:literal $(, $feature:ident)*) => {
        Processor::new(
            $name,
            &[IMAGE_QUERY, SAMPLED_1D, IMAGE_1D, DERIVATIVE_CONTROL, STORAGE_IMAGE_EXTENDED_FORMATS $(, $feature)*],
        )
    };
}

/// Each has what every device of its version has.
pub(crate) const PROCESSORS: &[Processor] = &[
    vulkan!("vulkan1.1"),
    vulkan!("vulkan1.2", SPIRV_1_5),
    vulkan!("vulkan1.3", SPIRV_1_6, DEMOTE_TO_HELPER),
];

/// The `x` of the SPIR-V 1.x that the target takes.
pub(crate) fn minor_version(ctx: &Context) -> u32 {
    let later = |target: &opweave::target::Target| {
        [SPIRV_1_4, SPIRV_1_5, SPIRV_1_6].into_iter().filter(|&version| target.has(version)).count() as u32
    };
    3 + ctx.target().map_or(0, later)
}

/// The float controls of the target. Without a target there is only the first, since many devices lack the others.
pub(crate) fn float_controls(ctx: &Context) -> impl Iterator<Item = (Capability, ExecutionMode)> {
    let controls = [
        (Capability::SignedZeroInfNanPreserve, ExecutionMode::SignedZeroInfNanPreserve),
        (Capability::DenormPreserve, ExecutionMode::DenormPreserve),
        (Capability::RoundingModeRTE, ExecutionMode::RoundingModeRTE),
    ];
    controls.into_iter().filter(move |&(capability, _)| match ctx.target().zip(feature(capability)) {
        Some((target, feature)) => target.has(feature),
        None => capability == Capability::SignedZeroInfNanPreserve,
    })
}

/// Checks that the target has a capability that `op` needs.
pub(crate) fn check(op: OpRef<'_>, capability: Capability) -> VerifyResult {
    let needed =
        op.ctx().target().and_then(|target| feature(capability).filter(|&needed| !target.has(needed)));
    needed.map_or(Ok(()), |needed| {
        op.expect_target(format_args!("a need for the capability {capability:?}"), &needed)
    })
}
