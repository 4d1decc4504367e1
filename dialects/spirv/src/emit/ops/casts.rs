//! The casts of `arith`, and all casts of bits.

use opweave::prelude::*;
use opweave_standard::arith::*;
use spirv::{Op, Word};

use crate::emit::{EmitResult, EmitSpirv, Writer};
use crate::shader::BitcastRef as ShaderBitcastRef;

emitters! { |op, w|
    ExtSIRef = resize(w, Op::SConvert);
    ExtUIRef = resize(w, Op::UConvert);
    TruncIRef = resize(w, Op::UConvert);
    IndexCastRef = resize(w, Op::SConvert);
    IndexCastUIRef = resize(w, Op::UConvert);
    SIToFPRef = to_float(w, Op::ConvertSToF, -1.0);
    UIToFPRef = to_float(w, Op::ConvertUToF, 1.0);
    FPToSIRef = from_float(w, Op::ConvertFToS);
    FPToUIRef = from_float(w, Op::ConvertFToU);
    ExtFRef = w.as_one(Op::FConvert);
    TruncFRef = match op.rounding() {
        None => w.as_one(Op::FConvert),
        Some(_) => Err(w.refuse("a conversion has no choice of rounding")),
    };
    BitcastRef = bitcast(w);
    ShaderBitcastRef = bitcast_as_stored(w);
}

/// Whether the operand and the result are of one type in SPIR-V.
fn changes_nothing(w: &mut Writer<'_>) -> EmitResult<bool> {
    Ok(w.ty(w.input())? == w.ty(w.result())?)
}

pub(super) fn bitcast(w: &mut Writer<'_>) -> EmitResult<Word> {
    if changes_nothing(w)? {
        return Ok(w.operands::<1>()[0]);
    }
    w.with_width(8..=64)?;
    if gives_bools(w)? { Err(w.refuse("`i1` has no bits")) } else { w.as_one(Op::Bitcast) }
}

/// `shader.bitcast` sees an `index` as a buffer holds it.
fn bitcast_as_stored(w: &mut Writer<'_>) -> EmitResult<Word> {
    let (from, to, [input]) = (w.with_narrow_index(w.input()), w.with_narrow_index(w.result()), w.operands());
    let mut bits = w.resize_index(input, w.input(), from)?;
    if w.ty(from)? != w.ty(to)? {
        bits = w.compute(Op::Bitcast, to, &[bits])?;
    }
    w.resize_index(bits, to, w.result())
}

fn gives_bools(w: &Writer<'_>) -> EmitResult<bool> {
    Ok(w.lanes(w.result())?.scalar == Type::I1)
}

fn resize(w: &mut Writer<'_>, conversion: Op) -> EmitResult<Word> {
    let (from, to, [input]) = (w.input(), w.result(), w.operands());
    if changes_nothing(w)? {
        Ok(input)
    } else if w.input_width()? == 1 {
        let choice =
            [input, w.splat(to, if conversion == Op::SConvert { u64::MAX } else { 1 })?, w.splat(to, 0)?];
        w.compute(Op::Select, to, &choice)
    } else if gives_bools(w)? {
        let one = w.splat(from, 1)?;
        let lowest = w.compute(Op::BitwiseAnd, from, &[input, one])?;
        w.compute(Op::IEqual, to, &[lowest, one])
    } else {
        w.as_one(conversion)
    }
}

fn to_float(w: &mut Writer<'_>, conversion: Op, if_true: f64) -> EmitResult<Word> {
    if w.input_width()? > 1 {
        return w.as_one(conversion);
    }
    let (to, [input]) = (w.result(), w.operands());
    let choice = [input, w.float(to, if_true)?, w.float(to, 0.0)?];
    w.compute(Op::Select, to, &choice)
}

fn from_float(w: &mut Writer<'_>, conversion: Op) -> EmitResult<Word> {
    if gives_bools(w)? { Err(w.refuse("a float does not convert to `i1`")) } else { w.as_one(conversion) }
}
