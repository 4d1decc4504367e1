//! The one table of intrinsics: each kind's name, opcode, signature, effects and needs.

use opweave::effects::Effects;
use opweave::prelude::*;
use spirv::{Capability, GlslStd450Op, Op};

use super::signatures::*;
use crate::shader::Stage;
use crate::signature::*;

/// How an instruction is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opcode {
    /// In SPIR-V itself.
    Core(Op),
    /// In the extended set `GLSL.std.450`.
    Glsl(GlslStd450Op),
}

struct Row {
    opcode: Opcode,
    signature: Signature,
    effects: Effects,
    mask_after: Option<usize>,
    stage: Option<Stage>,
    capability: Option<Capability>,
}

macro_rules! intrinsics {
    (@opcode $kind:ident) => { Opcode::Core(Op::$kind) };
    (@opcode $kind:ident glsl) => { Opcode::Glsl(GlslStd450Op::$kind) };
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
    ($($effects:expr => {$(
        $kind:ident $($set:ident)? : $name:literal, $signature:expr
        $(, mask after $mask:literal)? $(, only $stage:ident)? $(, needs $capability:ident)?;
    )*})*) => {
        /// A kind of intrinsic call. It has the name of its instruction, which the SPIR-V specification describes.
        #[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[attr(name = "spv.intrinsic", bare)]
        pub enum Intrinsic {
            $($(#[doc = concat!("`", $name, "`")] #[attr(name = $name)] $kind,)*)*
        }

        static TABLE: &[Row] = &[$($(Row {
            opcode: intrinsics!(@opcode $kind $($set)?),
            signature: $signature,
            effects: $effects,
            mask_after: intrinsics!(@option $($mask)?),
            stage: intrinsics!(@option $(Stage::$stage)?),
            capability: intrinsics!(@option $(Capability::$capability)?),
        },)*)*];
    };
}

intrinsics! {
    Effects::empty() => {
        ArrayLength: "array_length", array_length;
        Dot: "dot", dot;
        ImageQuerySize: "image_query_size", query_size, needs ImageQuery;
        ImageQuerySizeLod: "image_query_size_lod", query_size_lod, needs ImageQuery;
        ImageQueryLevels: "image_query_levels", level_count, needs ImageQuery;
        ImageQuerySamples: "image_query_samples", sample_count, needs ImageQuery;
        MatrixTimesMatrix: "matrix_times_matrix", matrix_times_matrix;
        MatrixTimesScalar: "matrix_times_scalar", matrix_times_scalar;
        MatrixTimesVector: "matrix_times_vector", matrix_times_vector;
        VectorTimesMatrix: "vector_times_matrix", vector_times_matrix;
        VectorTimesScalar: "vector_times_scalar", vector_times_scalar;
        Select: "select", select;
        Transpose: "transpose", transpose;
        QuantizeToF16: "quantize_to_f16", single_precision;
        BitReverse: "bit_reverse", bits;
        BitFieldSExtract: "bit_field_sextract", bit_field::<1>;
        BitFieldUExtract: "bit_field_uextract", bit_field::<1>;
        BitFieldInsert: "bit_field_insert", bit_field::<2>;
        FindILsb glsl: "find_ilsb", bits;
        FindSMsb glsl: "find_smsb", bits;
        FindUMsb glsl: "find_umsb", bits;
        Cross glsl: "cross", cross;
        Length glsl: "length", measure::<1>;
        Distance glsl: "distance", measure::<2>;
        Normalize glsl: "normalize", floats::<1>;
        FaceForward glsl: "face_forward", floats::<3>;
        Reflect glsl: "reflect", floats::<2>;
        Refract glsl: "refract", refract;
        Determinant glsl: "determinant", determinant;
        Degrees glsl: "degrees", single_or_half;
        Radians glsl: "radians", single_or_half;
        Fract glsl: "fract", floats::<1>;
        FSign glsl: "fsign", floats::<1>;
        Step glsl: "step", floats::<2>;
        FMix glsl: "fmix", floats::<3>;
        FrexpStruct glsl: "frexp_struct", frexp;
        Ldexp glsl: "ldexp", ldexp;
        PackSnorm4x8 glsl: "pack_snorm4x8", pack::<4>;
        PackUnorm4x8 glsl: "pack_unorm4x8", pack::<4>;
        PackSnorm2x16 glsl: "pack_snorm2x16", pack::<2>;
        PackUnorm2x16 glsl: "pack_unorm2x16", pack::<2>;
        PackHalf2x16 glsl: "pack_half2x16", pack::<2>;
        UnpackSnorm4x8 glsl: "unpack_snorm4x8", unpack::<4>;
        UnpackUnorm4x8 glsl: "unpack_unorm4x8", unpack::<4>;
        UnpackSnorm2x16 glsl: "unpack_snorm2x16", unpack::<2>;
        UnpackUnorm2x16 glsl: "unpack_unorm2x16", unpack::<2>;
        UnpackHalf2x16 glsl: "unpack_half2x16", unpack::<2>;
    }
    // A sampled image must stay in the block of its user. As an allocation it is neither merged nor moved.
    Effects::ALLOCATE => {
        SampledImage: "sampled_image", sampled_image;
    }
    Effects::READ => {
        ImageFetch: "image_fetch", fetch, mask after 2;
        ImageRead: "image_read", read, mask after 2;
        ImageGather: "image_gather", gather, mask after 3;
        ImageDrefGather: "image_dref_gather", dref_gather, mask after 3;
        ImageSampleImplicitLod: "image_sample_implicit_lod", sample::<false>, mask after 2, only Fragment;
        ImageSampleExplicitLod: "image_sample_explicit_lod", sample::<true>, mask after 2;
        ImageSampleDrefImplicitLod: "image_sample_dref_implicit_lod", dref_sample::<false>, mask after 3, only Fragment;
        ImageSampleDrefExplicitLod: "image_sample_dref_explicit_lod", dref_sample::<true>, mask after 3;
        DPdx: "dpdx", single_precision, only Fragment;
        DPdy: "dpdy", single_precision, only Fragment;
        Fwidth: "fwidth", single_precision, only Fragment;
        DPdxCoarse: "dpdx_coarse", single_precision, only Fragment, needs DerivativeControl;
        DPdyCoarse: "dpdy_coarse", single_precision, only Fragment, needs DerivativeControl;
        FwidthCoarse: "fwidth_coarse", single_precision, only Fragment, needs DerivativeControl;
        DPdxFine: "dpdx_fine", single_precision, only Fragment, needs DerivativeControl;
        DPdyFine: "dpdy_fine", single_precision, only Fragment, needs DerivativeControl;
        FwidthFine: "fwidth_fine", single_precision, only Fragment, needs DerivativeControl;
    }
    Effects::READ.union(Effects::WRITE) => {
        ImageWrite: "image_write", write, mask after 3;
        AtomicLoad: "atomic_load", atomic::<1, 0>;
        AtomicStore: "atomic_store", atomic_store;
        AtomicExchange: "atomic_exchange", atomic::<1, 1>;
        AtomicCompareExchange: "atomic_compare_exchange", atomic::<2, 2>;
        AtomicIAdd: "atomic_iadd", atomic::<1, 1>;
        AtomicISub: "atomic_isub", atomic::<1, 1>;
        AtomicSMax: "atomic_smax", atomic_extreme::<true>;
        AtomicSMin: "atomic_smin", atomic_extreme::<true>;
        AtomicUMax: "atomic_umax", atomic_extreme::<false>;
        AtomicUMin: "atomic_umin", atomic_extreme::<false>;
        AtomicAnd: "atomic_and", atomic::<1, 1>;
        AtomicOr: "atomic_or", atomic::<1, 1>;
        AtomicXor: "atomic_xor", atomic::<1, 1>;
        ControlBarrier: "control_barrier", control_barrier, only Compute;
    }
}

impl Intrinsic {
    fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    /// Its instruction.
    pub fn opcode(self) -> Opcode {
        self.row().opcode
    }

    /// For an instruction that takes image operands, how many arguments come before their mask.
    pub fn mask_position(self) -> Option<usize> {
        self.row().mask_after
    }

    /// The only stage that may reach it, if not all may.
    pub fn stage(self) -> Option<Stage> {
        self.row().stage
    }

    /// What a target needs for it, besides what the types of its arguments need.
    pub fn capability(self) -> Option<Capability> {
        self.row().capability
    }

    /// Whether it may change memory. An atomic load only counts as a write, so that two are not merged.
    pub(crate) fn updates_memory(self) -> bool {
        self.effects().contains(Effects::WRITE) && self != Self::AtomicLoad
    }

    pub(super) fn signature(self) -> Signature {
        self.row().signature
    }

    pub(super) fn effects(self) -> Effects {
        self.row().effects
    }
}

impl From<Op> for Opcode {
    fn from(op: Op) -> Self {
        Self::Core(op)
    }
}

impl From<GlslStd450Op> for Opcode {
    fn from(op: GlslStd450Op) -> Self {
        Self::Glsl(op)
    }
}
