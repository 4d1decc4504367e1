//! The numeric builtins. Each is an op of `math` or `arith` if one says the same, and otherwise a builtin call.

use naga::{DerivativeAxis, DerivativeControl, MathFunction, RelationalFunction, ScalarKind};
use opweave::prelude::*;
use opweave_spirv::shader::{self, Builtin, StructType};
use opweave_standard::{arith, math};
use opweave_vector::{CombiningKind, Reduction};

use super::operators::{approximate, by_kind};
use super::{Expr, Imported, Importer};

impl Importer<'_, '_> {
    pub(super) fn relational(&mut self, function: RelationalFunction, argument: Expr) -> Imported {
        let value = self.value(argument)?;
        Ok(match function {
            RelationalFunction::IsNan => self.b.emit(math::IsNan::new(value)),
            RelationalFunction::IsInf => self.b.emit(math::IsInf::new(value)),
            _ if self.lane_count(value) == 1 => value,
            RelationalFunction::All => self.b.emit(Reduction::new(CombiningKind::And, value)),
            RelationalFunction::Any => self.b.emit(Reduction::new(CombiningKind::Or, value)),
        })
    }

    pub(super) fn derivative(
        &mut self,
        axis: DerivativeAxis,
        control: DerivativeControl,
        argument: Expr,
    ) -> Imported {
        let [x, y, width] = match control {
            DerivativeControl::None => [Builtin::Dpdx, Builtin::Dpdy, Builtin::Fwidth],
            DerivativeControl::Coarse => [Builtin::DpdxCoarse, Builtin::DpdyCoarse, Builtin::FwidthCoarse],
            DerivativeControl::Fine => [Builtin::DpdxFine, Builtin::DpdyFine, Builtin::FwidthFine],
        };
        let builtin = match axis {
            DerivativeAxis::X => x,
            DerivativeAxis::Y => y,
            DerivativeAxis::Width => width,
        };
        self.value(argument).and_then(|value| self.call(builtin, &[value]))
    }

    /// `kind` is that of the first argument.
    pub(super) fn math(&mut self, function: MathFunction, kind: ScalarKind, arguments: &[Value]) -> Imported {
        use MathFunction::*;
        let a = arguments[0];
        macro_rules! unary {
            ($($function:ident $op:ident),*) => {
                match function {
                    $($function => return Ok(self.b.emit(math::$op::new(a))),)*
                    _ => {}
                }
            };
        }
        unary! {
            Cos Cos, Cosh Cosh, Sin Sin, Sinh Sinh, Tan Tan, Tanh Tanh, Acos Acos, Asin Asin, Atan Atan, Asinh Asinh,
            Acosh Acosh, Atanh Atanh, Ceil Ceil, Floor Floor, Round RoundEven, Trunc Trunc, Exp Exp, Exp2 Exp2, Log Log,
            Log2 Log2, Sqrt Sqrt, InverseSqrt Rsqrt, CountTrailingZeros Cttz, CountLeadingZeros Ctlz, CountOneBits Ctpop
        }
        if let Some(builtin) = same_builtin(function, kind) {
            return self.call(builtin, arguments);
        }
        Ok(match (function, arguments) {
            (Abs, _) if kind == ScalarKind::Float => self.b.emit(math::AbsF::new(a)),
            (Abs, _) if kind == ScalarKind::Sint => self.b.emit(math::AbsI::new(a)),
            (Abs, _) => a,
            (Sign, _) => self.clamp_to(a, -1.0, 1.0, kind),
            (Saturate, _) => self.clamp_to(a, 0.0, 1.0, kind),
            (Min, &[_, b]) => by_kind!(self, kind, MinNumF | MinSI | MinUI(a, b)),
            (Max, &[_, b]) => by_kind!(self, kind, MaxNumF | MaxSI | MaxUI(a, b)),
            (Clamp, &[_, low, high]) => self.clamp(a, low, high, kind),
            (Atan2, &[_, b]) => self.b.emit(math::Atan2::new(a, b)),
            (Pow, &[_, b]) => self.b.emit(approximate!(math::PowF, a, b)),
            (Fma, &[_, b, c]) => self.b.emit(approximate!(math::Fma, a, b, c)),
            (Mix, &[_, b, weight]) => {
                let weight = self.splat(weight, self.lane_count(a));
                self.call(Builtin::Mix, &[a, b, weight])?
            }
            (SmoothStep, &[_, high, x]) => self.smooth_step(a, high, x),
            (Modf, _) => {
                let whole = self.b.emit(math::Trunc::new(a));
                let fraction = self.b.emit(arith::SubF::new(a, whole));
                let ty = StructType::new(self.ctx, &[self.b.type_of(a); 2]).map_err(|why| self.error(why))?;
                self.b.emit(shader::Construct::new(vec![fraction, whole], self.ctx.ty(ty)))
            }
            (ExtractBits, _) if kind == ScalarKind::Sint => {
                self.bit_field(Builtin::ExtractBitsSigned, arguments)?
            }
            (ExtractBits, _) => self.bit_field(Builtin::ExtractBitsUnsigned, arguments)?,
            (InsertBits, _) => self.bit_field(Builtin::InsertBits, arguments)?,
            (Pack4xI8 | Pack4xU8, _) => self.pack_bytes(a),
            (Pack4xI8Clamp | Pack4xU8Clamp, _) => {
                let (low, high) = if function == Pack4xI8Clamp { (-128.0, 127.0) } else { (0.0, 255.0) };
                let clamped = self.clamp_to(a, low, high, kind);
                self.pack_bytes(clamped)
            }
            (Unpack4xI8, _) => self.unpack_bytes(a, ScalarKind::Sint),
            (Unpack4xU8, _) => self.unpack_bytes(a, ScalarKind::Uint),
            (Dot4I8Packed | Dot4U8Packed, &[_, b]) => {
                let kind = if function == Dot4I8Packed { ScalarKind::Sint } else { ScalarKind::Uint };
                let bytes = [a, b].map(|word| self.unpack_bytes(word, kind));
                self.call(Builtin::Dot, &bytes)?
            }
            _ => return self.unsupported("builtin"),
        })
    }

    /// Unlike SPIR-V's clamps, this is defined when `low` is above `high`.
    fn clamp(&mut self, value: Value, low: Value, high: Value, kind: ScalarKind) -> Value {
        let raised = by_kind!(self, kind, MaxNumF | MaxSI | MaxUI(value, low));
        by_kind!(self, kind, MinNumF | MinSI | MinUI(raised, high))
    }

    pub(super) fn clamp_to(&mut self, value: Value, low: f64, high: f64, kind: ScalarKind) -> Value {
        let (low, high) = (self.like(value, low), self.like(value, high));
        self.clamp(value, low, high, kind)
    }

    /// Spelled out, because WGSL allows the edges in either order.
    fn smooth_step(&mut self, low: Value, high: Value, x: Value) -> Value {
        let [distance, width] = [x, high].map(|end| self.b.emit(arith::SubF::new(end, low)));
        let ratio = self.b.emit(arith::DivF::new(distance, width));
        let (t, minus_two, three) =
            (self.clamp_to(ratio, 0.0, 1.0, ScalarKind::Float), self.like(x, -2), self.like(x, 3));
        let (square, slope) =
            (self.b.emit(arith::MulF::new(t, t)), self.b.emit(approximate!(math::Fma, t, minus_two, three)));
        self.b.emit(arith::MulF::new(square, slope))
    }

    /// Cuts the field, which the last two arguments give, off at the end of the word.
    fn bit_field(&mut self, builtin: Builtin, arguments: &[Value]) -> Imported {
        let (mut arguments, width) = (arguments.to_vec(), self.number(Type::I32, 32));
        if let [.., offset, count] = &mut arguments[..] {
            *offset = self.b.emit(arith::MinUI::new(*offset, width));
            let room = self.b.emit(arith::SubI::new(width, *offset));
            *count = self.b.emit(arith::MinUI::new(*count, room));
        }
        self.call(builtin, &arguments)
    }

    fn pack_bytes(&mut self, lanes: Value) -> Value {
        let (mask, places) = (self.like(lanes, 0xFF), self.words([0, 8, 16, 24]));
        let bytes = self.b.emit(arith::AndI::new(lanes, mask));
        let placed = self.b.emit(arith::ShLI::new(bytes, places));
        self.b.emit(Reduction::new(CombiningKind::Or, placed))
    }

    fn unpack_bytes(&mut self, word: Value, kind: ScalarKind) -> Value {
        let (copies, to_top, to_bottom) =
            (self.splat(word, 4), self.words([24, 16, 8, 0]), self.words([24; 4]));
        let raised = self.b.emit(arith::ShLI::new(copies, to_top));
        self.shift_right(raised, to_bottom, kind)
    }
}

/// The builtin that takes the arguments of `function` as they are.
fn same_builtin(function: MathFunction, kind: ScalarKind) -> Option<Builtin> {
    macro_rules! same {
        ($($name:ident)*) => {
            match function {
                $(MathFunction::$name => return Some(Builtin::$name),)*
                _ => {}
            }
        };
    }
    same! {
        Dot Cross Distance Length Normalize FaceForward Reflect Refract Transpose Determinant Radians Degrees Fract Step
        Frexp Ldexp QuantizeToF16 ReverseBits FirstTrailingBit
    }
    Some(match function {
        MathFunction::Sign if kind == ScalarKind::Float => Builtin::Sign,
        MathFunction::FirstLeadingBit if kind == ScalarKind::Sint => Builtin::FirstLeadingBitSigned,
        MathFunction::FirstLeadingBit => Builtin::FirstLeadingBitUnsigned,
        MathFunction::Pack4x8snorm => Builtin::Pack4x8Snorm,
        MathFunction::Pack4x8unorm => Builtin::Pack4x8Unorm,
        MathFunction::Pack2x16snorm => Builtin::Pack2x16Snorm,
        MathFunction::Pack2x16unorm => Builtin::Pack2x16Unorm,
        MathFunction::Pack2x16float => Builtin::Pack2x16Float,
        MathFunction::Unpack4x8snorm => Builtin::Unpack4x8Snorm,
        MathFunction::Unpack4x8unorm => Builtin::Unpack4x8Unorm,
        MathFunction::Unpack2x16snorm => Builtin::Unpack2x16Snorm,
        MathFunction::Unpack2x16unorm => Builtin::Unpack2x16Unorm,
        MathFunction::Unpack2x16float => Builtin::Unpack2x16Float,
        _ => return None,
    })
}
