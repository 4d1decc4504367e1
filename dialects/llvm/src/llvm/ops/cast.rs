//! Conversions between types.

use opweave::interfaces::ViewLike;
use opweave::prelude::*;
use opweave::schema::Flags;

use crate::llvm::table::ops;
use crate::llvm::*;

/// Declares casts that have no flag: each row has the constraints on the operand and on the result.
macro_rules! casts {
    ($($(#[$doc:meta])* $op:ident = $name:literal $(($check:ident))?: $from:ident => $to:ident, $source:literal, $rest:literal;)*) => {
        ops! {$(
            family [pure, speculatable] (checks($($check)?), format = "$input attr-dict `:` type($input) `to` type($result)")
            example ($source, "%0 = ", " %a : ") {
                input: Value = operand($from), "The operand.";
                result: Type = result($to), "The converted value.";
            } {
                $(#[$doc])*
                $op = $name($rest);
            }
        )*}
    };
}

casts! {
    /// Widens an integer, and repeats its top bit.
    SExt = "llvm.sext"(check_widens): INTEGERS => INTEGERS, "%a: i32", "i32 to i64";
    /// Widens a float.
    FPExt = "llvm.fpext": FLOATS => FLOATS, "%a: f32", "f32 to f64";
    /// Rounds a float to a narrower type.
    FPTrunc = "llvm.fptrunc": FLOATS => FLOATS, "%a: f32", "f32 to f16";
    /// Rounds a float towards zero, to a signed integer. One that does not fit gives poison.
    FPToSI = "llvm.fptosi": FLOATS => INTEGERS, "%a: f32", "f32 to i32";
    /// Rounds a float towards zero, to an unsigned integer. One that does not fit gives poison.
    FPToUI = "llvm.fptoui": FLOATS => INTEGERS, "%a: f32", "f32 to i32";
    /// Rounds a signed integer to a float.
    SIToFP = "llvm.sitofp": INTEGERS => FLOATS, "%a: i32", "i32 to f32";
    /// The bits of an address.
    PtrToInt = "llvm.ptrtoint": POINTERS => INTEGERS, "%a: !llvm.ptr", "!llvm.ptr to i64";
    /// The address of the same memory in another address space.
    AddrSpaceCast = "llvm.addrspacecast": POINTERS => POINTERS, "%a: !llvm.ptr", "!llvm.ptr to !llvm.ptr<1>";
    /// The same bits at another type.
    Bitcast = "llvm.bitcast"(check_keeps_pointers): NonAggregate => NonAggregate, "%a: f32", "f32 to i32";
}

ops! {
    family [pure, speculatable] (checks(check_widens), format = "(`nneg` $non_negative^)? $input attr-dict `:` type($input) `to` type($result)")
    example ("%a: i32", "%0 = ", " nneg %a : i32 to i64") {
        input: Value = operand(INTEGERS), "The operand.";
        non_negative: bool = attr(unit, name = "nonNeg"), "Whether a top bit that is set gives poison.";
        result: Type = result(INTEGERS), "The converted value.";
    } {
        /// Widens an integer with zeros.
        ZExt = "llvm.zext";
    }

    family [pure, speculatable] (format = "(`nneg` $non_negative^)? $input attr-dict `:` type($input) `to` type($result)")
    example ("%a: i32", "%0 = ", " %a : i32 to f32") {
        input: Value = operand(INTEGERS), "The operand.";
        non_negative: bool = attr(unit, name = "nonNeg"), "Whether a top bit that is set gives poison.";
        result: Type = result(FLOATS), "The converted value.";
    } {
        /// Rounds an unsigned integer to a float.
        UIToFP = "llvm.uitofp";
    }

    family [pure, speculatable] (format = "$input (`overflow` `` $overflow^)? attr-dict `:` type($input) `to` type($result)")
    example ("%a: i32", "%0 = ", " %a overflow<nuw> : i32 to i8") {
        input: Value = operand(INTEGERS), "The operand.";
        overflow: Flags<Overflow> = prop(integer = 32, name = "overflowFlags", default), "Which losses give poison.";
        result: Type = result(INTEGERS), "The converted value.";
    } {
        /// The low bits of an integer.
        Trunc = "llvm.trunc";
    }

    family [pure, speculatable] (
        verify,
        format = "$input (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($input) `to` type($result)"
    )
    example ("%a: i64", "%0 = ", " %a dereferenceable<bytes = 8> : i64 to !llvm.ptr") {
        input: Value = operand(INTEGERS), "The operand.";
        dereferenceable: Option<Dereferenceable> = attr(default), "How much can be read through the result.";
        result: Type = result(POINTERS), "The converted value.";
    } {
        /// The address that has these bits.
        IntToPtr = "llvm.inttoptr";
    }
}

impl Verify for IntToPtrRef<'_> {
    fn verify(self) -> VerifyResult {
        check_dereferenceable(*self, self.dereferenceable())
    }
}

#[op_interface]
impl<'ir> ViewLike<'ir> for AddrSpaceCastRef<'ir> {}

/// The types of the operand and of the result.
pub(crate) fn ends_of(cast: OpRef<'_>) -> (Type, Type) {
    (cast.type_of(cast.operands().at(0)), cast.type_of(cast.results().at(0)))
}

fn check_widens(op: OpRef<'_>) -> VerifyResult {
    let (ctx, (from, to)) = (op.ctx(), ends_of(op));
    let (from_shown, to_shown) = (op.show(from), op.show(to));
    ensure!(
        op,
        from.dims(ctx) == to.dims(ctx),
        "must keep the number of lanes, unlike `{from_shown}` to `{to_shown}`"
    );
    let widens = from.element(ctx).int_width() < to.element(ctx).int_width();
    ensure!(op, widens, "must widen, unlike `{from_shown}` to `{to_shown}`");
    Ok(())
}

fn check_keeps_pointers(op: OpRef<'_>) -> VerifyResult {
    let (ctx, (from, to)) = (op.ctx(), ends_of(op));
    match [from, to].map(|ty| ty.element(ctx).get::<PointerType>(ctx)) {
        [None, None] => {}
        [Some(source), Some(target)] => {
            ensure!(
                op,
                from.is_shaped(ctx) == to.is_shaped(ctx),
                "cannot cast between a pointer and a vector of pointers"
            );
            ensure!(op, source == target, "cannot change the address space; `llvm.addrspacecast` does");
        }
        _ => {
            return Err(op.error(
                "casts a pointer only to a pointer; `llvm.ptrtoint` and `llvm.inttoptr` do the rest",
            ));
        }
    }
    Ok(())
}
