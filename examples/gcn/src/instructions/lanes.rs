//! Moves, masks of lanes, and traffic between lanes.

use opweave::prelude::*;
use opweave_standard::arith::{FloatPredicate, IntPredicate};

use super::{Instruction, Word, instructions};
use crate::hardware::*;

/// Gives every lane the same bits.
///
/// ```mlir
/// func.func @example() {
///   %one = gcn.v_mov_b32 1065353216 : f32
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "gcn.v_mov_b32", traits(pure), format = "$bits attr-dict `:` type($result)")]
pub struct Move {
    /// The bits.
    #[attr]
    pub bits: i32,
    /// What they stand for.
    #[result(Word)]
    pub result: Type,
}

#[op_interface]
impl<'ir> Instruction<'ir> for MoveRef<'ir> {
    fn template(self) -> String {
        format!("v_mov_b32 $, {:#x}", self.bits())
    }
}

/// Declares an instruction that makes a mask, for one wave size.
macro_rules! comparison {
    ($op:ident, $view:ident = $name:literal, $wave:expr, $mask:literal, $ty:ident, $predicate:ty, $suffix:ident, $example:literal) => {
        /// The mask of the lanes in which a comparison holds.
        #[doc = concat!(
            "\n```mlir\nfunc.func @example(%a: ", super::type_text!($ty), ", %b: ", super::type_text!($ty),
            ") {\n  %mask = ", $name, " ", $example, ", %a, %b\n  return\n}\n```"
        )]
        #[derive(Op)]
        #[op(
            name = $name,
            traits(pure),
            requires = Control { wave_size: $wave, ..Control::ANY },
            format = "$predicate `,` operands attr-dict"
        )]
        pub struct $op {
            /// The comparison.
            #[attr]
            pub predicate: $predicate,
            /// Its left side.
            #[operand($ty)]
            pub a: Value,
            /// Its right side.
            #[operand($ty)]
            pub b: Value,
            /// Whether it holds.
            #[result(I1, default)]
            pub mask: Inferred,
        }

        #[op_interface]
        impl<'ir> Instruction<'ir> for $view<'ir> {
            fn template(self) -> String {
                match $suffix(self.predicate()) {
                    Ok(suffix) => format!("v_cmp_{suffix} ${}, $, $", $mask),
                    // Not every processor has comparisons with a fixed outcome.
                    Err(bits) => format!("s_mov_b{0} ${0}, {bits}", $mask),
                }
            }
        }
    };
}

comparison!(CmpInt32, CmpInt32Ref = "gcn.v_cmp_i32_w32", IS_WAVE32, 32, I32, IntPredicate, int_suffix, "slt");
comparison!(CmpInt64, CmpInt64Ref = "gcn.v_cmp_i32_w64", IS_WAVE64, 64, I32, IntPredicate, int_suffix, "slt");
comparison!(
    CmpFloat32,
    CmpFloat32Ref = "gcn.v_cmp_f32_w32",
    IS_WAVE32,
    32,
    F32,
    FloatPredicate,
    float_suffix,
    "olt"
);
comparison!(
    CmpFloat64,
    CmpFloat64Ref = "gcn.v_cmp_f32_w64",
    IS_WAVE64,
    64,
    F32,
    FloatPredicate,
    float_suffix,
    "olt"
);

/// The end of a comparison's mnemonic, or the mask that it always gives.
type Suffix = Result<&'static str, i8>;

fn int_suffix(predicate: IntPredicate) -> Suffix {
    Ok(match predicate {
        IntPredicate::Eq => "eq_u32",
        IntPredicate::Ne => "ne_u32",
        IntPredicate::Slt => "lt_i32",
        IntPredicate::Sle => "le_i32",
        IntPredicate::Sgt => "gt_i32",
        IntPredicate::Sge => "ge_i32",
        IntPredicate::Ult => "lt_u32",
        IntPredicate::Ule => "le_u32",
        IntPredicate::Ugt => "gt_u32",
        IntPredicate::Uge => "ge_u32",
    })
}

/// An unordered comparison is the negation of the opposite ordered one.
fn float_suffix(predicate: FloatPredicate) -> Suffix {
    Ok(match predicate {
        FloatPredicate::False => return Err(0),
        FloatPredicate::Oeq => "eq_f32",
        FloatPredicate::Ogt => "gt_f32",
        FloatPredicate::Oge => "ge_f32",
        FloatPredicate::Olt => "lt_f32",
        FloatPredicate::Ole => "le_f32",
        FloatPredicate::One => "lg_f32",
        FloatPredicate::Ord => "o_f32",
        FloatPredicate::Ueq => "nlg_f32",
        FloatPredicate::Ugt => "nle_f32",
        FloatPredicate::Uge => "nlt_f32",
        FloatPredicate::Ult => "nge_f32",
        FloatPredicate::Ule => "ngt_f32",
        FloatPredicate::Une => "neq_f32",
        FloatPredicate::Uno => "u_f32",
        FloatPredicate::True => return Err(-1),
    })
}

/// Declares an instruction that chooses by a mask, for one wave size.
macro_rules! choice {
    ($op:ident, $view:ident = $name:literal, $wave:expr, $template:literal) => {
        /// Chooses one of two values in each lane.
        #[doc = concat!(
                    "\n```mlir\nfunc.func @example(%a: f32, %b: f32, %mask: i1) {\n  %result = ", $name,
                    " %a, %b, %mask : f32\n  return\n}\n```"
                )]
        #[derive(Op)]
        #[op(
                    name = $name,
                    traits(pure),
                    requires = Control { wave_size: $wave, ..Control::ANY },
                    format = "operands attr-dict `:` type($result)"
                )]
        pub struct $op {
            /// The value where the mask is clear.
            #[operand(Word)]
            pub if_false: Value,
            /// The value where it is set.
            #[operand(same_as = if_false)]
            pub if_true: Value,
            /// The mask.
            #[operand(I1)]
            pub mask: Value,
            /// The chosen value.
            #[result(same_as = if_false)]
            pub result: Inferred,
        }

        #[op_interface]
        impl<'ir> Instruction<'ir> for $view<'ir> {
            fn template(self) -> String {
                $template.into()
            }
        }
    };
}

choice!(Choose32, Choose32Ref = "gcn.v_cndmask_b32_w32", IS_WAVE32, "v_cndmask_b32 $, $, $, $32");
choice!(Choose64, Choose64Ref = "gcn.v_cndmask_b32_w64", IS_WAVE64, "v_cndmask_b32 $, $, $, $64");

instructions! {
    requires Control::ANY => {
        /// The lanes that are in both of two masks of 32.
        MaskAnd32, MaskAnd32Ref = "gcn.s_and_b32" (a: I1, b: I1) -> result: I1 = "s_and_b32 $32, $32, $32";
        /// The lanes that are in both of two masks of 64.
        MaskAnd64, MaskAnd64Ref = "gcn.s_and_b64" (a: I1, b: I1) -> result: I1 = "s_and_b64 $64, $64, $64";
        /// The lanes that are in either of two masks of 32.
        MaskOr32, MaskOr32Ref = "gcn.s_or_b32" (a: I1, b: I1) -> result: I1 = "s_or_b32 $32, $32, $32";
        /// The lanes that are in either of two masks of 64.
        MaskOr64, MaskOr64Ref = "gcn.s_or_b64" (a: I1, b: I1) -> result: I1 = "s_or_b64 $64, $64, $64";
    }
    requires Control { assembler: IS_GFX8_GFX9, ..Control::on(HAS_DPP) } => {
        /// Gives each row of 16 lanes the value of the last lane of the row before it.
        RowBroadcast, RowBroadcastRef = "gcn.v_mov_b32_row_bcast15" (a: I32) -> result: I32 = "v_mov_b32_dpp $, $ row_bcast:15";
    }
    requires Control { assembler: IS_GFX10_PLUS, ..Control::on(HAS_DPP) } => {
        /// Gives each row of 16 lanes the value of its first lane.
        RowShare, RowShareRef = "gcn.v_mov_b32_row_share0" (a: I32) -> result: I32 = "v_mov_b32_dpp $, $ row_share:0";
    }
    requires Control::on(IS_GFX11_PLUS) => {
        /// Swaps the halves of a wave of 64.
        SwapHalves, SwapHalvesRef = "gcn.v_permlane64_b32" (a: I32) -> result: I32 = "v_permlane64_b32 $, $";
    }
}
