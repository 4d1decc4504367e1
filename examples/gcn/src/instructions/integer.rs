//! Arithmetic on integers.

use opweave::prelude::*;

use super::{Instruction, V2I16, V4I8, instructions};
use crate::hardware::*;

/// Gfx10 spells these with `_nc`, and later assemblers take both spellings.
const NO_CARRY: Control = Control { assembler: IS_NOT_GFX10, ..Control::on(HAS_ADD_NO_CARRY) };

instructions! {
    requires Control::ANY => {
        /// `a & b`
        And, AndRef = "gcn.v_and_b32" (a: I32, b: I32) -> result: I32 = "v_and_b32 $, $, $";
        /// `a | b`
        Or, OrRef = "gcn.v_or_b32" (a: I32, b: I32) -> result: I32 = "v_or_b32 $, $, $";
        /// `a ^ b`
        Xor, XorRef = "gcn.v_xor_b32" (a: I32, b: I32) -> result: I32 = "v_xor_b32 $, $, $";
        /// `a << amount`
        ShiftLeft, ShiftLeftRef = "gcn.v_lshlrev_b32" (amount: I32, a: I32) -> result: I32 = "v_lshlrev_b32 $, $, $";
        /// `a >> amount`, unsigned.
        ShiftRightU, ShiftRightURef = "gcn.v_lshrrev_b32" (amount: I32, a: I32) -> result: I32 = "v_lshrrev_b32 $, $, $";
        /// `a >> amount`, signed.
        ShiftRightS, ShiftRightSRef = "gcn.v_ashrrev_i32" (amount: I32, a: I32) -> result: I32 = "v_ashrrev_i32 $, $, $";
        /// The low half of `a * b`.
        MulLo, MulLoRef = "gcn.v_mul_lo_u32" (a: I32, b: I32) -> result: I32 = "v_mul_lo_u32 $, $, $";
        /// The lesser, signed.
        MinS, MinSRef = "gcn.v_min_i32" (a: I32, b: I32) -> result: I32 = "v_min_i32 $, $, $";
        /// The greater, signed.
        MaxS, MaxSRef = "gcn.v_max_i32" (a: I32, b: I32) -> result: I32 = "v_max_i32 $, $, $";
        /// The lesser, unsigned.
        MinU, MinURef = "gcn.v_min_u32" (a: I32, b: I32) -> result: I32 = "v_min_u32 $, $, $";
        /// The greater, unsigned.
        MaxU, MaxURef = "gcn.v_max_u32" (a: I32, b: I32) -> result: I32 = "v_max_u32 $, $, $";
    }
    requires Control { wave_size: IS_WAVE64, ..Control::on(IS_GFX8_ONLY) } => {
        /// `a + b`. The carry goes to `vcc`, which holds no value.
        AddVcc, AddVccRef = "gcn.v_add_u32_vcc" (a: I32, b: I32) -> result: I32 = "v_add_u32 $, vcc, $, $";
        /// `a - b`. The borrow goes to `vcc`, which holds no value.
        SubVcc, SubVccRef = "gcn.v_sub_u32_vcc" (a: I32, b: I32) -> result: I32 = "v_sub_u32 $, vcc, $, $";
        /// `a + b` and its carry.
        AddCarryGfx8, AddCarryGfx8Ref = "gcn.v_add_u32_carry" (a: I32, b: I32) -> sum: I32, carry: I1 = "v_add_u32 $, $64, $, $";
    }
    requires NO_CARRY => {
        /// `a + b`
        Add, AddRef = "gcn.v_add_u32" (a: I32, b: I32) -> result: I32 = "v_add_u32 $, $, $";
        /// `a - b`
        Sub, SubRef = "gcn.v_sub_u32" (a: I32, b: I32) -> result: I32 = "v_sub_u32 $, $, $";
    }
    requires Control { assembler: IS_GFX10_PLUS, ..NO_CARRY } => {
        /// `a + b`
        AddNc, AddNcRef = "gcn.v_add_nc_u32" (a: I32, b: I32) -> result: I32 = "v_add_nc_u32 $, $, $";
        /// `a - b`
        SubNc, SubNcRef = "gcn.v_sub_nc_u32" (a: I32, b: I32) -> result: I32 = "v_sub_nc_u32 $, $, $";
    }
    requires Control { assembler: IS_GFX9_PLUS, wave_size: IS_WAVE64, ..Control::ANY } => {
        /// `a + b` and its carry, in a wave of 64.
        AddCarry64, AddCarry64Ref = "gcn.v_add_co_u32_w64" (a: I32, b: I32) -> sum: I32, carry: I1 = "v_add_co_u32 $, $64, $, $";
    }
    requires Control { assembler: IS_GFX9_PLUS, wave_size: IS_WAVE32, ..Control::ANY } => {
        /// `a + b` and its carry, in a wave of 32.
        AddCarry32, AddCarry32Ref = "gcn.v_add_co_u32_w32" (a: I32, b: I32) -> sum: I32, carry: I1 = "v_add_co_u32 $, $32, $, $";
    }
    requires Control::on(IS_GFX9_PLUS) => {
        /// `a + b + c`
        Add3, Add3Ref = "gcn.v_add3_u32" (a: I32, b: I32, c: I32) -> result: I32 = "v_add3_u32 $, $, $, $";
        /// `(a << b) + c`
        ShiftAdd, ShiftAddRef = "gcn.v_lshl_add_u32" (a: I32, b: I32, c: I32) -> result: I32 = "v_lshl_add_u32 $, $, $, $";
        /// `(a & b) | c`
        AndOr, AndOrRef = "gcn.v_and_or_b32" (a: I32, b: I32, c: I32) -> result: I32 = "v_and_or_b32 $, $, $, $";
    }
    requires Control::on(IS_GFX10_PLUS) => {
        /// `a ^ b ^ c`
        Xor3, Xor3Ref = "gcn.v_xor3_b32" (a: I32, b: I32, c: I32) -> result: I32 = "v_xor3_b32 $, $, $, $";
    }
    requires Control::on(IS_GFX11_PLUS) => {
        /// `min(max(a, b), c)`, signed.
        MaxMin, MaxMinRef = "gcn.v_maxmin_i32" (a: I32, b: I32, c: I32) -> result: I32 = "v_maxmin_i32 $, $, $, $";
    }
    requires Control::on(HAS_DL) => {
        /// `!(a ^ b)`
        Xnor, XnorRef = "gcn.v_xnor_b32" (a: I32, b: I32) -> result: I32 = "v_xnor_b32 $, $, $";
    }
    requires Control::on(HAS_VOP3P) => {
        /// `a + b`, half by half.
        PackedAdd, PackedAddRef = "gcn.v_pk_add_u16" (a: V2I16, b: V2I16) -> result: V2I16 = "v_pk_add_u16 $, $, $";
    }
    requires Control { others: &[HAS_VOP3P], ..Control::on(HAS_DOT2) } => {
        /// The dot product of `a` and `b`, signed, plus `c`.
        Dot2, Dot2Ref = "gcn.v_dot2_i32_i16" (a: V2I16, b: V2I16, c: I32) -> result: I32 = "v_dot2_i32_i16 $, $, $, $";
    }
    requires Control { others: &[HAS_VOP3P], ..Control::on(HAS_DOT7) } => {
        /// The dot product of `a` and `b`, unsigned, plus `c`.
        Dot4, Dot4Ref = "gcn.v_dot4_u32_u8" (a: V4I8, b: V4I8, c: I32) -> result: I32 = "v_dot4_u32_u8 $, $, $, $";
    }
}
