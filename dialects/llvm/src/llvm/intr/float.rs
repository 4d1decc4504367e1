//! Functions of floats, on scalars and lane by lane on vectors.

use opweave::prelude::*;
use opweave::schema::Flags;

use crate::llvm::table::ops;
use crate::llvm::*;

ops! {
    family [pure, speculatable, elementwise] (format = "`(` operands `)` attr-dict `:` functional-type(operands, results)") example ("%x: f32", "%0 = ", "(%x) : (f32) -> f32") {
        input: Value = operand(FLOATS), "The operand.";
        fastmath: Flags<FastMath> = attr(name = "fastmathFlags", default), "What it may assume.";
        result: Inferred = result(same_as = input), "Of the operand's type.";
    } {
        /// The angle that has this cosine.
        ACos = "llvm.intr.acos";
        /// The angle that has this sine.
        ASin = "llvm.intr.asin";
        /// The angle that has this tangent.
        ATan = "llvm.intr.atan";
        /// Rounds up.
        Ceil = "llvm.intr.ceil";
        /// The cosine.
        Cos = "llvm.intr.cos";
        /// The hyperbolic cosine.
        Cosh = "llvm.intr.cosh";
        /// The power of e.
        Exp = "llvm.intr.exp";
        /// The power of 10.
        Exp10 = "llvm.intr.exp10";
        /// The power of 2.
        Exp2 = "llvm.intr.exp2";
        /// Clears the sign.
        FAbs = "llvm.intr.fabs";
        /// Rounds down.
        Floor = "llvm.intr.floor";
        /// The logarithm to the base e.
        Log = "llvm.intr.log";
        /// The logarithm to the base 10.
        Log10 = "llvm.intr.log10";
        /// The logarithm to the base 2.
        Log2 = "llvm.intr.log2";
        /// Rounds to the nearest whole number, and raises no exception.
        NearbyInt = "llvm.intr.nearbyint";
        /// Rounds to the nearest whole number.
        RInt = "llvm.intr.rint";
        /// Rounds to the nearest whole number, and on a tie away from zero.
        Round = "llvm.intr.round";
        /// Rounds to the nearest whole number, and on a tie to the even one.
        RoundEven = "llvm.intr.roundeven";
        /// The sine.
        Sin = "llvm.intr.sin";
        /// The hyperbolic sine.
        Sinh = "llvm.intr.sinh";
        /// The square root.
        Sqrt = "llvm.intr.sqrt";
        /// The tangent.
        Tan = "llvm.intr.tan";
        /// The hyperbolic tangent.
        Tanh = "llvm.intr.tanh";
        /// Rounds towards zero.
        FTrunc = "llvm.intr.trunc";
    }

    family [pure, speculatable, elementwise] (format = "`(` operands `)` attr-dict `:` functional-type(operands, results)") example ("%a: f32, %b: f32", "%0 = ", "(%a, %b) : (f32, f32) -> f32") {
        lhs: Value = operand(FLOATS), "The first operand.";
        rhs: Value = operand(same_as = lhs), "The second.";
        fastmath: Flags<FastMath> = attr(name = "fastmathFlags", default), "What it may assume.";
        result: Inferred = result(same_as = lhs), "Of the operands' type.";
    } {
        /// The angle of the point whose `y` is the first operand and whose `x` is the second.
        ATan2 = "llvm.intr.atan2";
        /// The first operand with the sign of the second.
        CopySign = "llvm.intr.copysign";
        /// The greater, or NaN if one is.
        Maximum = "llvm.intr.maximum";
        /// The greater, passing over a NaN.
        MaxNum = "llvm.intr.maxnum";
        /// The lesser, or NaN if one is.
        Minimum = "llvm.intr.minimum";
        /// The lesser, passing over a NaN.
        MinNum = "llvm.intr.minnum";
        /// The first operand to the power of the second.
        Pow = "llvm.intr.pow";
    }

    family [pure, speculatable, elementwise] (format = "`(` operands `)` attr-dict `:` functional-type(operands, results)")
    example ("%a: f32, %b: f32, %c: f32", "%0 = ", "(%a, %b, %c) : (f32, f32, f32) -> f32") {
        lhs: Value = operand(FLOATS), "The first factor.";
        rhs: Value = operand(same_as = lhs), "The second.";
        addend: Value = operand(same_as = lhs), "What is added to their product.";
        fastmath: Flags<FastMath> = attr(name = "fastmathFlags", default), "What it may assume.";
        result: Inferred = result(same_as = lhs), "Of the operands' type.";
    } {
        /// A product and a sum, rounded once.
        Fma = "llvm.intr.fma";
        /// A product and a sum, rounded once or twice, whichever is faster.
        FMulAdd = "llvm.intr.fmuladd";
    }

    family [pure, speculatable] (format = "`(` operands `)` attr-dict `:` functional-type(operands, results)") example ("%x: f32, %n: i32", "%0 = ", "(%x, %n) : (f32, i32) -> f32") {
        input: Value = operand(FLOATS), "The float.";
        power: Value = operand(SignlessInteger), "A signed exponent.";
        fastmath: Flags<FastMath> = attr(name = "fastmathFlags", default), "What it may assume.";
        result: Type = result(LlvmType), "Of the float's type.";
    } {
        /// A float times a power of 2.
        LdExp = "llvm.intr.ldexp";
        /// A float to a whole power.
        PowI = "llvm.intr.powi";
    }

    family [pure, speculatable] (format = "`(` operands `)` attr-dict `:` functional-type(operands, results)") example ("%x: f32", "%0 = ", "(%x) : (f32) -> !llvm.struct<(f32, i32)>") {
        input: Value = operand(FLOATS), "The operand.";
        fastmath: Flags<FastMath> = attr(name = "fastmathFlags", default), "What it may assume.";
        result: Type = result(LlvmType), "A struct of the fraction and the exponent.";
    } {
        /// Splits a float into a fraction of at least one half and a power of 2.
        FrExp = "llvm.intr.frexp";
    }

    family [pure, speculatable] (verify, format = "`(` operands `)` attr-dict `:` functional-type(operands, results)") example ("%x: f32", "%0 = ", "(%x) : (f32) -> !llvm.struct<(f32, f32)>") {
        input: Value = operand(FLOATS), "The angle.";
        fastmath: Flags<FastMath> = attr(name = "fastmathFlags", default), "What it may assume.";
        result: Type = result(LlvmType), "A struct of both.";
    } {
        /// The sine and the cosine.
        SinCos = "llvm.intr.sincos";
    }

    family [pure, speculatable] (format = "`(` operands `)` attr-dict `:` functional-type(operands, results)") example ("%x: f32", "%0 = ", "(%x) : (f32) -> i64") {
        input: Value = operand(FLOATS), "The operand.";
        result: Type = result(LlvmType), "An integer for each lane.";
    } {
        /// Rounds to the nearest `long long`.
        LLRInt = "llvm.intr.llrint";
        /// Rounds to the nearest `long`.
        LRInt = "llvm.intr.lrint";
        /// Rounds to the nearest `long`, and on a tie away from zero.
        LRound = "llvm.intr.lround";
    }

    family [pure, speculatable] (format = "`(` operands `)` attr-dict `:` functional-type(operands, results)") example ("%x: f32", "%0 = ", "(%x) : (f32) -> i64") {
        input: Value = operand(LlvmFloat), "The operand.";
        result: Type = result(LlvmType), "An integer.";
    } {
        /// Rounds to the nearest `long long`, and on a tie away from zero.
        LLRound = "llvm.intr.llround";
    }

    family [pure, speculatable] () example ("%x: f32", "%0 = \"", "\"(%x) <{bit = 3 : i32}> : (f32) -> i1") {
        input: Value = operand(FLOATS), "The operand.";
        classes: i32 = attr(name = "bit"), "A bit for each class, as in `nofpclass`.";
        result: Type = result(LlvmType), "The answer for each lane.";
    } {
        /// Whether a float is of one of some classes, such as the NaNs.
        IsFPClass = "llvm.intr.is.fpclass";
    }

    family [pure] (format = "$input $rounding $exceptions attr-dict `:` type($input) `to` type($result)")
    example ("%x: f64, %n: i64", "%0 = ", " ") {
        input: Value = operand(LlvmType), "The operand.";
        rounding: RoundingMode = attr(name = "roundingmode"), "How to round.";
        exceptions: ExceptionBehavior = attr(name = "fpExceptionBehavior"), "What to do about float exceptions.";
        result: Type = result(LlvmType), "The converted value.";
    } {
        /// Rounds a float to a narrower type, in a given way.
        ConstrainedFPTrunc = "llvm.intr.experimental.constrained.fptrunc"("%x upward ignore : f64 to f32");
        /// Rounds a signed integer to a float, in a given way.
        ConstrainedSIToFP = "llvm.intr.experimental.constrained.sitofp"("%n upward ignore : i64 to f32");
        /// Rounds an unsigned integer to a float, in a given way.
        ConstrainedUIToFP = "llvm.intr.experimental.constrained.uitofp"("%n upward ignore : i64 to f32");
    }

    family [pure] (format = "$input $exceptions attr-dict `:` type($input) `to` type($result)")
    example ("%x: f32", "%0 = ", " %x strict : f32 to f64") {
        input: Value = operand(LlvmType), "The operand.";
        exceptions: ExceptionBehavior = attr(name = "fpExceptionBehavior"), "What to do about float exceptions.";
        result: Type = result(LlvmType), "The converted value.";
    } {
        /// Widens a float, with a given care for exceptions.
        ConstrainedFPExt = "llvm.intr.experimental.constrained.fpext";
    }
}

impl Verify for SinCosRef<'_> {
    fn verify(self) -> VerifyResult {
        let (ty, pair) =
            (self.type_of(self.input()), self.type_of(self.result()).get::<StructType>(self.ctx()));
        ensure!(
            self,
            pair.is_some_and(|pair| pair.types() == [ty, ty]),
            "must give a struct of two `{}`",
            self.show(ty)
        );
        Ok(())
    }
}
