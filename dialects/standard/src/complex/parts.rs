//! Making a complex number: from constants, from two values, or from bits.

use opweave::constraints::catalog::AnyComplex;
use opweave::prelude::*;
use opweave::text::{Parameter, ResultNames};
use opweave::types::ComplexType;

use super::{ComplexFloat, part_of};

/// A complex number as an attribute: `#complex.number<:f32 1.0, 2.0> : complex<f32>`.
#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "complex.number", syntax, verify = Self::verify)]
pub struct NumberAttr {
    /// The real part.
    pub real: ApFloat,
    /// The imaginary part, of the same format.
    pub imaginary: ApFloat,
    /// The complex type of that format.
    #[param(self_type)]
    pub ty: Type,
}

impl NumberAttr {
    /// The number with these parts, which have one format.
    pub fn new(ctx: &Context, real: ApFloat, imaginary: ApFloat) -> Self {
        Self { real, imaginary, ty: ctx.ty(ComplexType(Type::float(real.format()))) }
    }

    fn verify(&self, ctx: &Context) -> Result<(), String> {
        match Self::new(ctx, self.real, self.imaginary).ty {
            own if own == self.ty => Ok(()),
            own => Err(format!("this number is a `{}`, not a `{}`", ctx.show(own), ctx.show(self.ty))),
        }
    }
}

impl Parameter for NumberAttr {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        p.expect("<")?;
        p.expect(":")?;
        let start = p.mark();
        let format = p.ty()?.float_format();
        let format = format.ok_or_else(|| p.error_at(start, "the parts of this number are floats"))?;
        let real = p.literal()?.to_float(p, format)?;
        p.expect(",")?;
        let imaginary = p.literal()?.to_float(p, format)?;
        p.expect(">").map(|()| Self::new(p.ctx(), real, imaginary))
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<:").ty(Type::float(self.real.format())).text(" ");
        p.float(self.real).text(", ").float(self.imaginary).text(">");
    }
}

/// A complex number that is known.
///
/// ```mlir
/// %cst = complex.constant [0.5 : f32, -1.0 : f32] : complex<f32>
/// ```
#[derive(Op)]
#[op(
    name = "complex.constant",
    traits(pure, constant),
    verify,
    format = "$value attr-dict `:` type($result)"
)]
pub struct Constant {
    /// The real and the imaginary part.
    #[attr]
    pub value: ArrayOf<Attr>,
    /// The number.
    #[result(AnyComplex)]
    pub result: Type,
}

impl Constant {
    /// The number with these parts, which have one format.
    pub fn of_parts(ctx: &Context, parts: [ApFloat; 2]) -> Self {
        let result = ctx.ty(ComplexType(Type::float(parts[0].format())));
        Self { value: parts.into_iter().map(|part| ctx.attr(FloatAttr(part))).collect(), result }
    }
}

fn are_parts_of(ctx: &Context, parts: &[Attr], ty: Type) -> bool {
    let is_part = |part: &Attr| part.ty(ctx).is_some_and(|own| Some(own) == part_of(ctx, ty));
    parts.len() == 2 && parts.iter().all(is_part)
}

impl Verify for ConstantRef<'_> {
    fn verify(self) -> VerifyResult {
        let ty = self.type_of(self.result());
        ensure!(
            self,
            are_parts_of(self.ctx(), self.value().attrs(), ty),
            "needs two numbers that are parts of a `{}`",
            self.show(ty)
        );
        Ok(())
    }
}

#[op_interface]
impl<'ir> ResultNames<'ir> for ConstantRef<'ir> {
    fn result_name(self, _: usize, name: &mut String) {
        name.push_str("cst");
    }
}

pub(super) fn materialize(b: &mut Builder<'_, '_>, value: Attr, ty: Type) -> Option<Value> {
    let ArrayAttr(parts) = value.get(b.ctx())?;
    are_parts_of(b.ctx(), parts, ty).then(|| b.emit(Constant { value: ArrayOf(parts.clone()), result: ty }))
}

/// The complex number with two given parts.
///
/// ```mlir
/// %a = arith.constant 1.5 : f32
/// %0 = complex.create %a, %a : complex<f32>
/// ```
#[derive(Op)]
#[op(
    name = "complex.create",
    traits(pure, speculatable),
    format = "$real `,` $imaginary attr-dict `:` type($result)"
)]
pub struct Create {
    /// The real part.
    #[operand(from(result, part_of))]
    pub real: Value,
    /// The imaginary part.
    #[operand(from(result, part_of))]
    pub imaginary: Value,
    /// The number.
    #[result(ComplexFloat)]
    pub result: Type,
}

/// Reads a complex number as an integer or a float of as many bits, or the reverse. The real part is the low half.
///
/// ```mlir
/// %z = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
/// %0 = complex.bitcast %z : complex<f32> to i64
/// ```
#[derive(Op)]
#[op(
    name = "complex.bitcast",
    traits(pure, speculatable),
    verify,
    format = "$operand attr-dict `:` type($operand) `to` type($result)"
)]
pub struct Bitcast {
    /// What has the bits.
    #[operand]
    pub operand: Value,
    /// How to read them. It may also be the operand's own type, whatever that is.
    #[result]
    pub result: Type,
}

impl Verify for BitcastRef<'_> {
    fn verify(self) -> VerifyResult {
        let (from, to) = (self.type_of(self.operand()), self.type_of(self.result()));
        let packs = |complex, plain: Type| {
            let half = part_of(self.ctx(), complex).and_then(Type::bit_width);
            half.is_some_and(|half| plain.bit_width() == Some(2 * half))
        };
        ensure!(
            self,
            from == to || packs(from, to) || packs(to, from),
            "needs a complex number and an integer or float of as many bits, not `{}` and `{}`",
            self.show(from),
            self.show(to)
        );
        Ok(())
    }
}
