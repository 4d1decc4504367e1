//! Arithmetic, comparisons and choices, on scalars and lane by lane on vectors.

use opweave::prelude::*;
use opweave::schema::{Enumeration, Flags};
pub use opweave_standard::arith::IntPredicate;

use crate::llvm::table::ops;
use crate::llvm::*;

ops! {
    family [pure, speculatable, elementwise] (format = "$lhs `,` $rhs (`overflow` `` $overflow^)? attr-dict `:` type($result)")
    example ("%a: i32, %b: i32", "%0 = ", " %a, %b overflow<nsw> : i32") {
        lhs: Value = operand(INTEGERS), "The left operand.";
        rhs: Value = operand(same_as = lhs), "The right operand.";
        overflow: Flags<Overflow> = prop(integer = 32, name = "overflowFlags", default), "Which overflows give poison.";
        result: Inferred = result(same_as = lhs), "Of the operands' type.";
    } {
        /// The sum.
        Add = "llvm.add" + commutative;
        /// The difference.
        Sub = "llvm.sub";
        /// The product.
        Mul = "llvm.mul" + commutative;
        /// Shifts left. Shifting by the width or more gives poison.
        Shl = "llvm.shl";
    }

    family [pure, elementwise] (format = "(`exact` $exact^)? $lhs `,` $rhs attr-dict `:` type($result)")
    example ("%a: i32, %b: i32", "%0 = ", " exact %a, %b : i32") {
        lhs: Value = operand(INTEGERS), "The left operand.";
        rhs: Value = operand(same_as = lhs), "The right operand.";
        exact: bool = attr(unit, name = "isExact"), "Whether a remainder, or a bit that is shifted out, gives poison.";
        result: Inferred = result(same_as = lhs), "Of the operands' type.";
    } {
        /// The signed quotient, rounded towards zero. Dividing by zero, or an overflow, is undefined.
        SDiv = "llvm.sdiv";
        /// The unsigned quotient, rounded down. Dividing by zero is undefined.
        UDiv = "llvm.udiv";
        /// Shifts right, and repeats the top bit.
        AShr = "llvm.ashr" + speculatable;
        /// Shifts right, and fills with zeros.
        LShr = "llvm.lshr" + speculatable;
    }

    family [pure, elementwise] (format = "$lhs `,` $rhs attr-dict `:` type($result)")
    example ("%a: i32, %b: i32", "%0 = ", " %a, %b : i32") {
        lhs: Value = operand(INTEGERS), "The left operand.";
        rhs: Value = operand(same_as = lhs), "The right operand.";
        result: Inferred = result(same_as = lhs), "Of the operands' type.";
    } {
        /// The signed remainder, which has the sign of the left operand. It is undefined where the quotient is.
        SRem = "llvm.srem";
        /// The unsigned remainder. Dividing by zero is undefined.
        URem = "llvm.urem";
        /// The bits that both operands have.
        And = "llvm.and" + speculatable + commutative;
        /// The bits that exactly one operand has.
        XOr = "llvm.xor" + speculatable + commutative;
    }

    family [pure, speculatable, elementwise] (format = "(`disjoint` $disjoint^)? $lhs `,` $rhs attr-dict `:` type($result)")
    example ("%a: i32, %b: i32", "%0 = ", " disjoint %a, %b : i32") {
        lhs: Value = operand(INTEGERS), "The left operand.";
        rhs: Value = operand(same_as = lhs), "The right operand.";
        disjoint: bool = attr(unit, name = "isDisjoint"), "Whether a bit that both have gives poison.";
        result: Inferred = result(same_as = lhs), "Of the operands' type.";
    } {
        /// The bits that either operand has.
        Or = "llvm.or" + commutative;
    }

    family [pure, speculatable, elementwise] (format = "$lhs `,` $rhs attr-dict `:` type($result)")
    example ("%a: f32, %b: f32", "%0 = ", " %a, %b {fastmathFlags = #llvm.fastmath<nnan>} : f32") {
        lhs: Value = operand(FLOATS), "The left operand.";
        rhs: Value = operand(same_as = lhs), "The right operand.";
        fastmath: Flags<FastMath> = attr(name = "fastmathFlags", default), "What it may assume.";
        result: Inferred = result(same_as = lhs), "Of the operands' type.";
    } {
        /// The sum of floats.
        FAdd = "llvm.fadd";
        /// The difference of floats.
        FSub = "llvm.fsub";
        /// The product of floats.
        FMul = "llvm.fmul";
        /// The quotient of floats.
        FDiv = "llvm.fdiv";
        /// The remainder of floats, which has the sign of the left operand.
        FRem = "llvm.frem";
    }

    family [pure, speculatable, elementwise] (format = "$input attr-dict `:` type($result)")
    example ("%a: f32", "%0 = ", " %a : f32") {
        input: Value = operand(FLOATS), "The operand.";
        fastmath: Flags<FastMath> = attr(name = "fastmathFlags", default), "What it may assume.";
        result: Inferred = result(same_as = input), "Of the operand's type.";
    } {
        /// Flips the sign of a float.
        FNeg = "llvm.fneg";
    }

    family [pure, speculatable, elementwise] (format = "custom<IntCondition>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)")
    example ("%a: i32, %b: i32", "%0 = ", r#" "slt" %a, %b : i32"#) {
        predicate: IntPredicate = attr, "What is asked.";
        lhs: Value = operand(OrLanes(AnyOf(SignlessInteger, Pointer))), "The left operand.";
        rhs: Value = operand(same_as = lhs), "The right operand.";
        result: Inferred = result(from(lhs, bool_like)), "The answer for each lane.";
    } {
        /// Compares integers or pointers.
        ICmp = "llvm.icmp";
    }

    family [pure, speculatable, elementwise] (format = "custom<FloatCondition>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)")
    example ("%a: f32, %b: f32", "%0 = ", r#" "olt" %a, %b : f32"#) {
        predicate: FloatPredicate = attr, "What is asked.";
        lhs: Value = operand(FLOATS), "The left operand.";
        rhs: Value = operand(same_as = lhs), "The right operand.";
        fastmath: Flags<FastMath> = attr(name = "fastmathFlags", default), "What it may assume.";
        result: Inferred = result(from(lhs, bool_like)), "The answer for each lane.";
    } {
        /// Compares floats.
        FCmp = "llvm.fcmp";
    }

    family [pure, speculatable] (format = "$condition `,` $if_true `,` $if_false attr-dict `:` type($condition) `,` type($result)")
    example ("%c: i1, %a: i32, %b: i32", "%0 = ", " %c, %a, %b : i1, i32") {
        condition: Value = operand(OrLanes(I1)), "What decides, for all lanes or for each.";
        if_true: Value = operand(LlvmType), "The result where it is true.";
        if_false: Value = operand(same_as = if_true), "The result elsewhere.";
        fastmath: Flags<FastMath> = attr(name = "fastmathFlags", default), "What it may assume.";
        result: Inferred = result(same_as = if_true), "The chosen value.";
    } {
        /// Chooses one of two values without a branch.
        Select = "llvm.select";
    }

    family [pure, speculatable] (format = "$input attr-dict `:` type($input)")
    example ("%a: i32", "%0 = ", " %a : i32") {
        input: Value = operand(LlvmType), "Any value.";
        result: Inferred = result(same_as = input), "That value, with any fixed bits in the place of poison.";
    } {
        /// Stops poison and undefined bits from spreading.
        Freeze = "llvm.freeze";
    }
}

/// The case of an enum in quotes.
struct Quoted<E>(std::marker::PhantomData<E>);

impl<E: Enumeration + for<'c> AttrValue<View<'c> = E>> Directive<1> for Quoted<E> {
    fn parse(p: &mut OpParser<'_, '_>, [field]: [Field; 1]) -> ParseResult {
        let (start, text) = (p.mark(), p.string()?);
        let name = String::from_utf8_lossy(&text);
        let case = E::from_name(&name).ok_or_else(|| {
            let known = E::CASES.iter().map(|&(_, name)| name);
            p.error_at(start, format_args!("there is no predicate `{name}`")).suggest(&name, known)
        })?;
        p.set_attr(field, case.to_attr(p.ctx()));
        Ok(())
    }

    fn print(p: &mut Printer<'_>, op: OpRef<'_>, [field]: [Field; 1]) {
        let case = op.field_attr(field).and_then(|attr| E::view(op.ctx(), attr));
        p.text("\"").text(case.map_or("", E::name)).text("\"");
    }
}

type IntCondition = Quoted<IntPredicate>;
type FloatCondition = Quoted<FloatPredicate>;
