//! Functions of integers, on scalars and lane by lane on vectors.

use opweave::prelude::*;

use crate::llvm::table::ops;
use crate::llvm::*;

ops! {
    family [pure, speculatable, elementwise] (format = "`(` operands `)` attr-dict `:` functional-type(operands, results)") example ("%x: i32", "%0 = ", "(%x) : (i32) -> i32") {
        input: Value = operand(INTEGERS), "The operand.";
        result: Inferred = result(same_as = input), "Of the operand's type.";
    } {
        /// The bits in the opposite order.
        BitReverse = "llvm.intr.bitreverse";
        /// The bytes in the opposite order.
        ByteSwap = "llvm.intr.bswap";
        /// The number of bits that are set.
        CtPop = "llvm.intr.ctpop";
    }

    family [pure, speculatable, elementwise] () example ("%x: i32", "%0 = \"", "\"(%x) <{is_zero_poison = false}> : (i32) -> i32") {
        input: Value = operand(INTEGERS), "The operand.";
        is_zero_poison: bool = attr, "Whether zero gives poison.";
        result: Inferred = result(same_as = input), "Of the operand's type.";
    } {
        /// The number of zeros above the highest bit that is set.
        Ctlz = "llvm.intr.ctlz";
        /// The number of zeros below the lowest bit that is set.
        Cttz = "llvm.intr.cttz";
    }

    family [pure, speculatable] () example ("%x: i32", "%0 = \"", "\"(%x) <{is_int_min_poison = false}> : (i32) -> i32") {
        input: Value = operand(INTEGERS), "The operand.";
        is_int_min_poison: bool = attr, "Whether the least integer gives poison, and not itself.";
        result: Type = result(LlvmType), "Of the operand's type.";
    } {
        /// The magnitude of a signed integer.
        Abs = "llvm.intr.abs";
    }

    family [pure, speculatable, elementwise] (format = "`(` operands `)` attr-dict `:` functional-type(operands, results)") example ("%a: i32, %b: i32", "%0 = ", "(%a, %b) : (i32, i32) -> i32") {
        lhs: Value = operand(INTEGERS), "The left operand.";
        rhs: Value = operand(same_as = lhs), "The right operand.";
        result: Inferred = result(same_as = lhs), "Of the operands' type.";
    } {
        /// The signed maximum.
        SMax = "llvm.intr.smax";
        /// The signed minimum.
        SMin = "llvm.intr.smin";
        /// The unsigned maximum.
        UMax = "llvm.intr.umax";
        /// The unsigned minimum.
        UMin = "llvm.intr.umin";
        /// The signed sum, or the nearest integer that fits.
        SAddSat = "llvm.intr.sadd.sat";
        /// The signed difference, or the nearest integer that fits.
        SSubSat = "llvm.intr.ssub.sat";
        /// A signed integer shifted left, or the nearest that fits.
        SShlSat = "llvm.intr.sshl.sat";
        /// The unsigned sum, or the nearest integer that fits.
        UAddSat = "llvm.intr.uadd.sat";
        /// The unsigned difference, or zero.
        USubSat = "llvm.intr.usub.sat";
        /// An unsigned integer shifted left, or the nearest that fits.
        UShlSat = "llvm.intr.ushl.sat";
    }

    family [pure, speculatable] () example ("%a: i32, %b: i32", "%0 = \"", "\"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>") {
        lhs: Value = operand(INTEGERS), "The left operand.";
        rhs: Value = operand(same_as = lhs), "The right operand.";
        result: Type = result(LlvmType), "A struct of the wrapped result, and whether it overflowed.";
    } {
        /// The signed sum, and whether it overflows.
        SAddWithOverflow = "llvm.intr.sadd.with.overflow";
        /// The signed difference, and whether it overflows.
        SSubWithOverflow = "llvm.intr.ssub.with.overflow";
        /// The signed product, and whether it overflows.
        SMulWithOverflow = "llvm.intr.smul.with.overflow";
        /// The unsigned sum, and whether it overflows.
        UAddWithOverflow = "llvm.intr.uadd.with.overflow";
        /// The unsigned difference, and whether it overflows.
        USubWithOverflow = "llvm.intr.usub.with.overflow";
        /// The unsigned product, and whether it overflows.
        UMulWithOverflow = "llvm.intr.umul.with.overflow";
    }

    family [pure, speculatable] (format = "`(` operands `)` attr-dict `:` functional-type(operands, results)") example ("%a: i32, %b: i32", "%0 = ", "(%a, %b) : (i32, i32) -> i2") {
        lhs: Value = operand(INTEGERS), "The left operand.";
        rhs: Value = operand(same_as = lhs), "The right operand.";
        result: Type = result(INTEGERS), "-1, 0 or 1, if the left is less, equal or greater.";
    } {
        /// The order of two signed integers.
        SCmp = "llvm.intr.scmp";
        /// The order of two unsigned integers.
        UCmp = "llvm.intr.ucmp";
    }

    family [pure, speculatable, elementwise] (format = "`(` operands `)` attr-dict `:` functional-type(operands, results)")
    example ("%a: i32, %b: i32, %n: i32", "%0 = ", "(%a, %b, %n) : (i32, i32, i32) -> i32") {
        high: Value = operand(INTEGERS), "The upper half.";
        low: Value = operand(same_as = high), "The lower half.";
        amount: Value = operand(same_as = high), "How far to shift, modulo the width.";
        result: Inferred = result(same_as = high), "Of the operands' type.";
    } {
        /// The upper half of two integers that are shifted left as one.
        Fshl = "llvm.intr.fshl";
        /// The lower half of two integers that are shifted right as one.
        Fshr = "llvm.intr.fshr";
    }
}
