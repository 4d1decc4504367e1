//! The processors, their features, and the predicates by which instructions and patterns ask about them.
//!
//! Features have LLVM's names, and processors have the defaults of LLVM 22's assembler.

use opweave::target::{Feature, Predicate, Processor, all, any, has, not};

const INSTS_16_BIT: Feature = Feature::new("16-bit-insts");
const ADD_NO_CARRY: Feature = Feature::new("add-no-carry-insts");
const DL: Feature = Feature::new("dl-insts");
const DOT2: Feature = Feature::new("dot2-insts");
const DOT7: Feature = Feature::new("dot7-insts");
const DOT10: Feature = Feature::new("dot10-insts");
const DPP: Feature = Feature::new("dpp");
const FMA_MIX: Feature = Feature::new("fma-mix-insts");
const MAD_F32: Feature = Feature::new("mad-mac-f32-insts");
const MAD_MIX: Feature = Feature::new("mad-mix-insts");
const PACKED_F32: Feature = Feature::new("packed-fp32-ops");
const SDWA: Feature = Feature::new("sdwa");
const TRUE16: Feature = Feature::new("true16");
const VOP3P: Feature = Feature::new("vop3p");

const GFX8: Feature = Feature::new("gfx8-insts").implies(&[INSTS_16_BIT, DPP]);
const GFX9: Feature = Feature::new("gfx9-insts").implies(&[GFX8, ADD_NO_CARRY, VOP3P]);
const GFX10: Feature = Feature::new("gfx10-insts").implies(&[GFX9, DL, FMA_MIX]);
const GFX11: Feature = Feature::new("gfx11-insts").implies(&[GFX10, TRUE16]);
const GFX12: Feature = Feature::new("gfx12-insts").implies(&[GFX11]);

const WAVE32: Feature = Feature::new("wavefrontsize32").one_of("wave size");
const WAVE64: Feature = Feature::new("wavefrontsize64").one_of("wave size");
const REAL_TRUE16: Feature = Feature::new("real-true16");

const RULES: &[Predicate] = &[
    Predicate::new("HasWaveSize", any(&[IS_WAVE64, all(&[IS_WAVE32, IS_GFX10_PLUS])])),
    Predicate::new("HasTrue16IfReal", any(&[not(&has(REAL_TRUE16)), has(TRUE16)])),
];

pub(crate) const PROCESSORS: &[Processor] = &[
    Processor::new("gfx803", &[GFX8, WAVE64, SDWA, MAD_F32]).keeps(RULES),
    Processor::new("gfx900", &[GFX9, WAVE64, SDWA, MAD_F32, MAD_MIX]).keeps(RULES),
    Processor::new("gfx906", &[GFX9, WAVE64, SDWA, MAD_F32, FMA_MIX, DL, DOT2, DOT7, DOT10]).keeps(RULES),
    Processor::new("gfx90a", &[GFX9, WAVE64, SDWA, MAD_F32, FMA_MIX, DL, DOT2, DOT7, DOT10, PACKED_F32])
        .keeps(RULES),
    Processor::new("gfx1010", &[GFX10, WAVE32, SDWA, MAD_F32]).keeps(RULES),
    Processor::new("gfx1030", &[GFX10, WAVE32, SDWA, DOT2, DOT7, DOT10]).keeps(RULES),
    Processor::new("gfx1100", &[GFX11, WAVE32, DOT7, DOT10, REAL_TRUE16]).keeps(RULES),
    Processor::new("gfx1200", &[GFX12, WAVE32, DOT7, DOT10]).keeps(RULES),
];

/// The class of predicates about how the halves of a register are named.
#[derive(Debug)]
pub enum True16 {}

opweave::slots! {
    /// What an instruction or a pattern requires.
    pub struct Control {
        /// The hardware can do it.
        pub subtarget: Predicate,
        /// The assembler of that hardware spells it this way.
        pub assembler: Predicate,
        /// A mask of lanes has the size that it assumes.
        pub wave_size: Predicate,
        /// Half a register is named as it assumes.
        pub true16: Predicate<True16>,
    }
}

impl Control {
    /// Requires nothing but `subtarget`.
    pub const fn on(subtarget: Predicate) -> Self {
        Self { subtarget, ..Self::ANY }
    }
}

macro_rules! predicates {
    ($class:ty: $($(#[$doc:meta])* $constant:ident = $name:literal, $condition:expr;)*) => {
        $($(#[$doc])* pub const $constant: $class = Predicate::new($name, $condition);)*
    };
}

predicates! {
    Predicate:
    /// Before gfx9.
    IS_GFX8_ONLY = "isGFX8Only", all(&[has(GFX8), not(&IS_GFX9_PLUS)]);
    /// Before gfx10.
    IS_GFX8_GFX9 = "isGFX8GFX9", all(&[has(GFX8), not(&IS_GFX10_PLUS)]);
    /// From gfx9 on.
    IS_GFX9_PLUS = "isGFX9Plus", has(GFX9);
    /// From gfx10 on.
    IS_GFX10_PLUS = "isGFX10Plus", has(GFX10);
    /// Before or after gfx10.
    IS_NOT_GFX10 = "isNotGFX10", any(&[not(&IS_GFX10_PLUS), IS_GFX11_PLUS]);
    /// From gfx11 on.
    IS_GFX11_PLUS = "isGFX11Plus", has(GFX11);
    /// From gfx12 on.
    IS_GFX12_PLUS = "isGFX12Plus", has(GFX12);
    /// There is arithmetic on 16 bits.
    HAS_16_BIT = "Has16BitInsts", has(INSTS_16_BIT);
    /// A sum need not write its carry.
    HAS_ADD_NO_CARRY = "HasAddNoCarryInsts", has(ADD_NO_CARRY);
    /// There are the first instructions for deep learning.
    HAS_DL = "HasDLInsts", has(DL);
    /// There are dot products of 16-bit integers.
    HAS_DOT2 = "HasDot2Insts", has(DOT2);
    /// There are dot products of unsigned bytes.
    HAS_DOT7 = "HasDot7Insts", has(DOT7);
    /// There is a dot product of 16-bit floats.
    HAS_DOT10 = "HasDot10Insts", has(DOT10);
    /// An operand may come from another lane.
    HAS_DPP = "HasDPP", has(DPP);
    /// A fused product and sum may mix precisions.
    HAS_FMA_MIX = "HasFmaMixInsts", has(FMA_MIX);
    /// There is a product and sum that rounds twice.
    HAS_MAD_F32 = "HasMadMacF32Insts", has(MAD_F32);
    /// A product and sum that rounds twice may mix precisions.
    HAS_MAD_MIX = "HasMadMixInsts", has(MAD_MIX);
    /// There is arithmetic on pairs of 32-bit floats.
    HAS_PACKED_F32 = "HasPackedFP32Ops", has(PACKED_F32);
    /// An operand may be a part of a register.
    HAS_SDWA = "HasSDWA", has(SDWA);
    /// Each half of a register can be written by itself.
    HAS_TRUE16 = "HasTrue16BitInsts", has(TRUE16);
    /// There is arithmetic on pairs of 16-bit values.
    HAS_VOP3P = "HasVOP3PInsts", has(VOP3P);
    /// A wave has 32 lanes.
    IS_WAVE32 = "isWave32", has(WAVE32);
    /// A wave has 64 lanes.
    IS_WAVE64 = "isWave64", has(WAVE64);
}

predicates! {
    Predicate<True16>:
    /// A 16-bit value is in half a register, such as `v0.l`.
    USE_REAL_TRUE16 = "UseRealTrue16Insts", has(REAL_TRUE16);
    /// A 16-bit value takes a whole register.
    NOT_REAL_TRUE16 = "NotUseRealTrue16Insts", not(&has(REAL_TRUE16));
}
