//! Vector operations that act only on the lanes that a mask selects and that come before a given length.
//!
//! The other lanes of a result are poison, unless the op says otherwise.

use opweave::prelude::*;

use crate::llvm::table::ops;
use crate::llvm::*;

/// Declares families whose last operands are a mask and a length. Their example has its operands, their types, and
/// in each row the type of the result.
macro_rules! predicated {
    ($(family $traits:tt $options:tt $operands:literal {$($fields:tt)*} {$($results:tt)*} $rows:tt)*) => {
        ops! {$(
            family $traits $options example (
                "%i: vector<4xi32>, %f: vector<4xf32>, %a: vector<4x!llvm.ptr>, %p: !llvm.ptr, %x: f32, %m: vector<4xi1>, %n: i32",
                "\"", $operands
            ) {
                $($fields)*
                mask: Value = operand(MASK), "The lanes that are on.";
                len: Value = operand(I32), "The lanes from this one on are off.";
                $($results)*
            } $rows
        )*}
    };
}

predicated! {
    family [pure] () "\"(%i, %i, %m, %n) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>" {
        lhs: Value = operand(Lanes(SignlessInteger)), "The left operand.";
        rhs: Value = operand(Lanes(SignlessInteger)), "The right operand.";
    } { result: Type = result(LlvmType), "Of the operands' type."; } {
        /// `llvm.add` on some lanes.
        VpAdd = "llvm.intr.vp.add";
        /// `llvm.sub` on some lanes.
        VpSub = "llvm.intr.vp.sub";
        /// `llvm.mul` on some lanes.
        VpMul = "llvm.intr.vp.mul";
        /// `llvm.sdiv` on some lanes.
        VpSDiv = "llvm.intr.vp.sdiv";
        /// `llvm.udiv` on some lanes.
        VpUDiv = "llvm.intr.vp.udiv";
        /// `llvm.srem` on some lanes.
        VpSRem = "llvm.intr.vp.srem";
        /// `llvm.urem` on some lanes.
        VpURem = "llvm.intr.vp.urem";
        /// `llvm.shl` on some lanes.
        VpShl = "llvm.intr.vp.shl";
        /// `llvm.ashr` on some lanes.
        VpAShr = "llvm.intr.vp.ashr";
        /// `llvm.lshr` on some lanes.
        VpLShr = "llvm.intr.vp.lshr";
        /// `llvm.and` on some lanes.
        VpAnd = "llvm.intr.vp.and";
        /// `llvm.or` on some lanes.
        VpOr = "llvm.intr.vp.or";
        /// `llvm.xor` on some lanes.
        VpXor = "llvm.intr.vp.xor";
        /// `llvm.intr.smax` on some lanes.
        VpSMax = "llvm.intr.vp.smax";
        /// `llvm.intr.smin` on some lanes.
        VpSMin = "llvm.intr.vp.smin";
        /// `llvm.intr.umax` on some lanes.
        VpUMax = "llvm.intr.vp.umax";
        /// `llvm.intr.umin` on some lanes.
        VpUMin = "llvm.intr.vp.umin";
    }

    family [pure] () "\"(%f, %f, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>" {
        lhs: Value = operand(Lanes(Float)), "The left operand.";
        rhs: Value = operand(Lanes(Float)), "The right operand.";
    } { result: Type = result(LlvmType), "Of the operands' type."; } {
        /// `llvm.fadd` on some lanes.
        VpFAdd = "llvm.intr.vp.fadd";
        /// `llvm.fsub` on some lanes.
        VpFSub = "llvm.intr.vp.fsub";
        /// `llvm.fmul` on some lanes.
        VpFMul = "llvm.intr.vp.fmul";
        /// `llvm.fdiv` on some lanes.
        VpFDiv = "llvm.intr.vp.fdiv";
        /// `llvm.frem` on some lanes.
        VpFRem = "llvm.intr.vp.frem";
    }

    family [pure] ()
    "\"(%f, %f, %f, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>" {
        lhs: Value = operand(Lanes(Float)), "The first factor.";
        rhs: Value = operand(Lanes(Float)), "The second.";
        addend: Value = operand(Lanes(Float)), "What is added to their product.";
    } { result: Type = result(LlvmType), "Of the operands' type."; } {
        /// `llvm.intr.fma` on some lanes.
        VpFma = "llvm.intr.vp.fma";
        /// `llvm.intr.fmuladd` on some lanes.
        VpFMulAdd = "llvm.intr.vp.fmuladd";
    }

    family [pure] () "\"(%f, %m, %n) : (vector<4xf32>, vector<4xi1>, i32) -> " {
        input: Value = operand(Lanes(Float)), "The operand.";
    } { result: Type = result(LlvmType), "It has as many lanes."; } {
        /// `llvm.fneg` on some lanes.
        VpFNeg = "llvm.intr.vp.fneg"("vector<4xf32>");
        /// `llvm.fpext` on some lanes.
        VpFPExt = "llvm.intr.vp.fpext"("vector<4xf64>");
        /// `llvm.fptrunc` on some lanes.
        VpFPTrunc = "llvm.intr.vp.fptrunc"("vector<4xf16>");
        /// `llvm.fptosi` on some lanes.
        VpFPToSI = "llvm.intr.vp.fptosi"("vector<4xi32>");
        /// `llvm.fptoui` on some lanes.
        VpFPToUI = "llvm.intr.vp.fptoui"("vector<4xi32>");
    }

    family [pure] () "\"(%i, %m, %n) : (vector<4xi32>, vector<4xi1>, i32) -> " {
        input: Value = operand(Lanes(SignlessInteger)), "The operand.";
    } { result: Type = result(LlvmType), "It has as many lanes."; } {
        /// `llvm.sext` on some lanes.
        VpSExt = "llvm.intr.vp.sext"("vector<4xi64>");
        /// `llvm.zext` on some lanes.
        VpZExt = "llvm.intr.vp.zext"("vector<4xi64>");
        /// `llvm.trunc` on some lanes.
        VpTrunc = "llvm.intr.vp.trunc"("vector<4xi8>");
        /// `llvm.sitofp` on some lanes.
        VpSIToFP = "llvm.intr.vp.sitofp"("vector<4xf32>");
        /// `llvm.uitofp` on some lanes.
        VpUIToFP = "llvm.intr.vp.uitofp"("vector<4xf32>");
        /// `llvm.inttoptr` on some lanes.
        VpIntToPtr = "llvm.intr.vp.inttoptr"("vector<4x!llvm.ptr>");
    }

    family [pure] () "\"(%a, %m, %n) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi64>" {
        input: Value = operand(Lanes(Pointer)), "The operand.";
    } { result: Type = result(LlvmType), "It has as many lanes."; } {
        /// `llvm.ptrtoint` on some lanes.
        VpPtrToInt = "llvm.intr.vp.ptrtoint";
    }

    family [pure] () "\"(%n, %i, %m, %n) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32" {
        start: Value = operand(SignlessInteger), "What to begin with.";
        input: Value = operand(Lanes(SignlessInteger)), "The vector.";
    } { result: Type = result(LlvmType), "Of a lane's type."; } {
        /// `llvm.intr.vector.reduce.add` on some lanes.
        VpReduceAdd = "llvm.intr.vp.reduce.add";
        /// `llvm.intr.vector.reduce.mul` on some lanes.
        VpReduceMul = "llvm.intr.vp.reduce.mul";
        /// `llvm.intr.vector.reduce.and` on some lanes.
        VpReduceAnd = "llvm.intr.vp.reduce.and";
        /// `llvm.intr.vector.reduce.or` on some lanes.
        VpReduceOr = "llvm.intr.vp.reduce.or";
        /// `llvm.intr.vector.reduce.xor` on some lanes.
        VpReduceXor = "llvm.intr.vp.reduce.xor";
        /// `llvm.intr.vector.reduce.smax` on some lanes.
        VpReduceSMax = "llvm.intr.vp.reduce.smax";
        /// `llvm.intr.vector.reduce.smin` on some lanes.
        VpReduceSMin = "llvm.intr.vp.reduce.smin";
        /// `llvm.intr.vector.reduce.umax` on some lanes.
        VpReduceUMax = "llvm.intr.vp.reduce.umax";
        /// `llvm.intr.vector.reduce.umin` on some lanes.
        VpReduceUMin = "llvm.intr.vp.reduce.umin";
    }

    family [pure] () "\"(%x, %f, %m, %n) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32" {
        start: Value = operand(AnyOf(Float, PpcFp128Type)), "What to begin with.";
        input: Value = operand(Lanes(Float)), "The vector.";
    } { result: Type = result(LlvmType), "Of a lane's type."; } {
        /// `llvm.intr.vector.reduce.fadd` on some lanes.
        VpReduceFAdd = "llvm.intr.vp.reduce.fadd";
        /// `llvm.intr.vector.reduce.fmul` on some lanes.
        VpReduceFMul = "llvm.intr.vp.reduce.fmul";
        /// `llvm.intr.vector.reduce.fmax` on some lanes.
        VpReduceFMax = "llvm.intr.vp.reduce.fmax";
        /// `llvm.intr.vector.reduce.fmin` on some lanes.
        VpReduceFMin = "llvm.intr.vp.reduce.fmin";
    }

    family [] () "\"(%p, %m, %n) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xf32>" {
        address: Value = operand(Pointer, effects(read)), "Where lane 0 lies.";
    } { result: Type = result(LlvmType), "The vector."; } {
        /// Reads some lanes of a vector.
        VpLoad = "llvm.intr.vp.load";
    }

    family [] () "\"(%p, %n, %m, %n) : (!llvm.ptr, i32, vector<4xi1>, i32) -> vector<4xf32>" {
        address: Value = operand(Pointer, effects(read)), "Where lane 0 lies.";
        stride: Value = operand(SignlessInteger), "The bytes from one lane to the next.";
    } { result: Type = result(LlvmType), "The vector."; } {
        /// Reads some lanes of a vector whose lanes lie apart.
        VpStridedLoad = "llvm.intr.experimental.vp.strided.load";
    }

    family [] () "\"(%f, %p, %m, %n) : (vector<4xf32>, !llvm.ptr, vector<4xi1>, i32) -> ()" {
        value: Value = operand(LlvmVector), "The vector.";
        address: Value = operand(Pointer, effects(write)), "Where lane 0 lies.";
    } {} {
        /// Writes some lanes of a vector.
        VpStore = "llvm.intr.vp.store";
    }

    family [] () "\"(%f, %p, %n, %m, %n) : (vector<4xf32>, !llvm.ptr, i32, vector<4xi1>, i32) -> ()" {
        value: Value = operand(LlvmVector), "The vector.";
        address: Value = operand(Pointer, effects(write)), "Where lane 0 lies.";
        stride: Value = operand(SignlessInteger), "The bytes from one lane to the next.";
    } {} {
        /// Writes some lanes of a vector whose lanes lie apart.
        VpStridedStore = "llvm.intr.experimental.vp.strided.store";
    }
}

ops! {
    family [pure] ()
    example (
        "%m: vector<4xi1>, %f: vector<4xf32>, %n: i32", "%0 = \"",
        "\"(%m, %f, %f, %n) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>"
    ) {
        condition: Value = operand(MASK), "What decides for each lane.";
        if_true: Value = operand(LlvmVector), "The result where it is true.";
        if_false: Value = operand(LlvmVector), "The result where it is false.";
        len: Value = operand(I32), "The lanes from this one on are off.";
        result: Type = result(LlvmType), "The chosen lanes.";
    } {
        /// `llvm.select` on the first lanes.
        VpSelect = "llvm.intr.vp.select";
        /// `llvm.select` on the first lanes, and the second vector in the others.
        VpMerge = "llvm.intr.vp.merge";
    }
}
